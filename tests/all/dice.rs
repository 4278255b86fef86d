//! Seed derivation and dice, against test vectors that were generated independently.

use serde_json::{Value, from_value};
use turnseal::Digest;
use turnseal::internals::dice::{DiceStream, Luck, SeedSecret, build_seed_text, shuffle_items};

fn load_test_vectors(vector_kind: &str) -> Vec<Value> {
    let vectors_by_kind: Value =
        serde_json::from_str(include_str!("../vectors/dice.json")).unwrap();
    let test_vectors = vectors_by_kind[vector_kind].as_array().unwrap().clone();
    assert!(!test_vectors.is_empty());
    test_vectors
}

fn parse_digest(hex_json: &Value) -> Digest {
    hex_json.as_str().unwrap().parse().unwrap()
}

#[test]
fn luck_is_normalized() {
    for test_vector in load_test_vectors("luck") {
        assert_eq!(
            Luck::normalize(test_vector["typed"].as_str().unwrap()).unwrap().as_str(),
            test_vector["folded"]
        );
    }
    for raw_luck in load_test_vectors("luck_too_short") {
        assert!(Luck::normalize(raw_luck.as_str().unwrap()).is_err(), "{raw_luck}");
    }
    assert!(Luck::normalize(&"a".repeat(200)).is_ok());
    assert!(Luck::normalize(&"a".repeat(201)).is_err());
}

#[test]
fn a_commitment_is_the_hash_of_the_secrets_digits() {
    for test_vector in load_test_vectors("promises") {
        assert_eq!(
            SeedSecret(parse_digest(&test_vector["secret"])).compute_commitment(),
            parse_digest(&test_vector["promise"])
        );
    }
}

#[test]
fn contributions_determine_the_seed_and_the_faces() {
    for test_vector in load_test_vectors("turns") {
        let contributions: Vec<(String, String)> =
            from_value(test_vector["contributions"].clone()).unwrap();
        let seed_text = build_seed_text(
            &parse_digest(&test_vector["game"]),
            test_vector["turn"].as_u64().unwrap() as u32,
            contributions,
        );
        assert_eq!(seed_text, test_vector["seed_text"]);
        assert_eq!(Digest::from_text(&seed_text), parse_digest(&test_vector["seed"]));
        let mut dice_stream = DiceStream::new(Digest::from_text(&seed_text));
        let side_counts: Vec<u32> = from_value(test_vector["sides"].clone()).unwrap();
        let rolled_faces: Value =
            side_counts.into_iter().map(|side_count| dice_stream.roll_die(side_count)).collect();
        assert_eq!(rolled_faces, test_vector["faces"], "{}", test_vector["name"]);
    }
}

#[test]
fn shuffles_match_the_vectors() {
    for test_vector in load_test_vectors("shuffles") {
        let mut dice_stream = DiceStream::new(parse_digest(&test_vector["seed"]));
        let mut shuffled_numbers: Vec<_> = (1..=test_vector["count"].as_u64().unwrap()).collect();
        shuffle_items(&mut shuffled_numbers, |side_count| dice_stream.roll_die(side_count));
        assert_eq!(Value::from(shuffled_numbers), test_vector["order"]);
    }
}

#[test]
fn the_smallest_biased_stream_value_is_rejected() {
    // By `openssl`, this stream begins 4294341638 and 1877731049. The first is 4922 * 872479, the
    // last multiple below 2^32.
    let mut dice_stream = DiceStream::new(Digest::from_text("edge 5556"));
    assert_eq!(dice_stream.roll_die(872_479), 1_877_731_049 % 872_479 + 1);
}
