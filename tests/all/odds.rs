//! Exact odds, compared with icepool's and with an enumeration of every possible roll.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use serde_json::json;
use turnseal::internals::dice::DiceStream;
use turnseal::internals::document::REPORT_LINE_WIDTH;
use turnseal::{Digest, Expression};

use crate::support::TestEnv;

fn compute_probabilities_by_total(dice_notation: &str) -> Vec<(i64, String)> {
    let total_distribution = dice_notation.parse::<Expression>().unwrap().odds().unwrap();
    total_distribution
        .totals()
        .iter()
        .map(|&roll_total| (roll_total, total_distribution.get_probability(roll_total).to_string()))
        .collect()
}

fn convert_to_fractions(outcome_counts: &BTreeMap<i64, BigUint>) -> Vec<(i64, String)> {
    let denominator: BigUint = outcome_counts.values().sum();
    let format_fraction = |numerator: &BigUint| {
        format!(
            "{}/{}",
            numerator / numerator.gcd(&denominator),
            &denominator / numerator.gcd(&denominator)
        )
    };
    outcome_counts
        .iter()
        .map(|(roll_total, outcome_count)| (*roll_total, format_fraction(outcome_count)))
        .collect()
}

#[test]
fn odds_match_icepool_test_vectors() {
    let test_vectors: Vec<_> = include_str!("../vectors/odds.txt").split("\n\n").skip(1).collect();
    assert!(test_vectors.len() >= 90);
    for test_vector in test_vectors {
        let [dice_notation, _, icepool_counts_text] = test_vector.lines().collect::<Vec<_>>()[..]
        else {
            panic!("{test_vector}")
        };
        let total_count_pairs =
            icepool_counts_text.split(' ').map(|pair_text| pair_text.split_once(':').unwrap());
        let outcome_counts = total_count_pairs.map(|(total_text, outcome_count_text)| {
            (total_text.parse().unwrap(), outcome_count_text.parse().unwrap())
        });
        assert_eq!(
            compute_probabilities_by_total(dice_notation),
            convert_to_fractions(&outcome_counts.collect()),
            "{dice_notation}"
        );
    }
}

/// Returns the weight of each total, by enumerating every sequence of faces that a roll can use.
/// Returns `None` if there are more than `max_sequence_count` sequences.
fn compute_total_weights_by_enumeration(
    dice_expression: &Expression,
    max_sequence_count: usize,
) -> Option<BTreeMap<i64, BigUint>> {
    let (mut complete_rolls, mut pending_sequences) =
        (Vec::new(), vec![(Vec::new(), BigUint::from(1u8))]);
    while let Some((face_sequence, probability_denominator)) = pending_sequences.pop() {
        let (mut scripted_faces, mut next_side_count) = (face_sequence.iter().copied(), None);
        let roll_result = dice_expression.roll(|side_count| {
            scripted_faces.next().unwrap_or_else(|| *next_side_count.get_or_insert(side_count))
        });
        match next_side_count {
            None if complete_rolls.len() == max_sequence_count => return None,
            None => complete_rolls.push((roll_result.total, probability_denominator)),
            Some(side_count) => pending_sequences.extend((1..=side_count).map(|face| {
                ([&face_sequence[..], &[face]].concat(), &probability_denominator * side_count)
            })),
        }
    }
    let common_denominator = complete_rolls.iter().fold(
        BigUint::from(1u8),
        |common_denominator, (_, probability_denominator)| {
            common_denominator.lcm(probability_denominator)
        },
    );
    let mut outcome_counts = BTreeMap::<_, BigUint>::new();
    complete_rolls.iter().for_each(|(roll_total, probability_denominator)| {
        *outcome_counts.entry(*roll_total).or_default() +=
            &common_denominator / probability_denominator
    });
    Some(outcome_counts)
}

#[test]
fn rolling_and_odds_agree_on_every_roll() {
    let dice_notations = "2d6+1 4d4dl1 3d5kl2 4d4dl1dh1 3dF d4*d4-d3 -d6 2d3! 3d2!kh2 2d3!3t2 2d3!!3t5 \
                 d3!>=2 2dF!0 2d4r1 d4r1r3 d3r<3 3d4ro<3kh2 d3ro1! 4d4kh2cs=3 2d3!kl1>3 (2d6)<=7 \
                 2d4=d8 (3d4>=3)*2 2d3*2d4 3d4t3f1 2d3et2f1 3d4min2max3kh2 2d3!max2 (d6-3)/d2 d4!=d4 \
                 {d4,2d3,3}dl1dh1 {d3!,d4}kh1 min(d4,d6)-max(d2,d3) 2d4ro2-d3+d4ro2";
    for dice_notation in dice_notations.split_whitespace() {
        let outcome_counts =
            compute_total_weights_by_enumeration(&dice_notation.parse().unwrap(), 10_000).unwrap();
        assert_eq!(
            compute_probabilities_by_total(dice_notation),
            convert_to_fractions(&outcome_counts),
            "{dice_notation}"
        );
    }
}

#[test]
fn rolling_and_odds_agree_on_random_modifiers() {
    let (mut dice_stream, mut checked_expression_count) =
        (DiceStream::new(Digest::from_text("modifiers")), 0);
    let fragment_choices = [
        "1d|2d|3d|4d",
        "2|3|4|F",
        "|||r1|r2|ro1|ro>1",
        "|||!1|!2|!!2",
        "||||min2|max2|mi2ma3",
        "||kh1|kl2|dl1|dh1|dl1dh1",
        "|||>=2|cs=1|cs<2|t3|cs!=2|t2f1|cs<2f>2",
        "|||+d2|*-2|/2|/-2|-2d3",
    ];
    for _ in 0..2_000 {
        let chosen_notation_fragments = fragment_choices.map(|joined_choices| {
            let fragment_alternatives: Vec<_> = joined_choices.split('|').collect();
            fragment_alternatives
                [dice_stream.roll_die(fragment_alternatives.len() as u32) as usize - 1]
        });
        let Ok(dice_expression) = chosen_notation_fragments.concat().parse::<Expression>() else {
            continue;
        };
        let Some(outcome_counts) = compute_total_weights_by_enumeration(&dice_expression, 300)
        else {
            continue;
        };
        assert_eq!(
            compute_probabilities_by_total(&chosen_notation_fragments.concat()),
            convert_to_fractions(&outcome_counts),
            "{dice_expression}"
        );
        let (min_total, max_total) =
            (*outcome_counts.keys().next().unwrap(), *outcome_counts.keys().last().unwrap());
        assert_eq!(dice_expression.get_range(), min_total..=max_total, "{dice_expression}");
        assert_eq!(
            dice_expression.compute_mean(),
            Some(dice_expression.odds().unwrap().compute_mean()),
            "{dice_expression}"
        );
        checked_expression_count += 1;
    }
    assert!(checked_expression_count > 100, "{checked_expression_count}");
}

#[test]
fn means_and_cumulative_probabilities_are_exact() {
    let compute_distribution =
        |dice_notation: &str| dice_notation.parse::<Expression>().unwrap().odds().unwrap();
    let two_dice_distribution = compute_distribution("2d6");
    let queried_probabilities = [
        two_dice_distribution.at_least(10),
        two_dice_distribution.get_probability_at_most(4),
        two_dice_distribution.get_probability(13),
        two_dice_distribution.at_least(-5),
    ];
    assert_eq!(
        queried_probabilities.map(|probability| probability.to_string()),
        ["1/6", "1/6", "0/1", "1/1"]
    );
    assert_eq!(compute_distribution("4d6dl1").compute_mean().to_string(), "15869/1296");
    assert_eq!(compute_distribution("1-d4").compute_mean().format_decimal(), "-1.5");
    assert_eq!(compute_distribution("d6-d6").compute_mean().to_string(), "0/1");
    assert_eq!(two_dice_distribution.get_truncation_probability(), None);
    // 1 - (1 - 2^-10)^2
    assert_eq!(
        compute_distribution("2d2!").get_truncation_probability().unwrap().to_string(),
        "2047/1048576"
    );
    assert_eq!(compute_distribution("2d1000000cs>500000").get_probability(2).to_string(), "1/4");
    let huge_expression: Expression = "10000d1000000+1".parse().unwrap();
    assert_eq!(huge_expression.compute_mean().unwrap().format_decimal(), "5000005001");
}

#[test]
fn odds_command_prints_json_and_size_limited_text() {
    let env = TestEnv::new();
    let odds_json = env.run_ok("odds 2D2 + 1 --format json").parse_json();
    let make_outcome = |dice_total: i64, expected_probability_text: &str| json!({"value": dice_total, "probability": expected_probability_text});
    assert_eq!(
        odds_json["outcomes"],
        json!([make_outcome(3, "1/4"), make_outcome(4, "1/2"), make_outcome(5, "1/4")])
    );
    assert_eq!(odds_json["mean"], "4/1");
    env.run_ok("odds 2d6").assert_contains("7 1/6 16.67% 58.33% █");
    env.run_ok("odds -d4").assert_contains("is -4 to -1");
    env.run_ok("odds d6!").assert_contains("cuts a roll short is 1/60466176");
    env.run_ok("odds 100d6")
        .assert_contains("The average is 350.")
        .assert_contains("too long for this table");
    assert!(env.run_ok("odds 100d6 --all").stdout.lines().count() > 501);
    for dice_notation in ["d%", "100d6", "3d6!", "d20000", "2d1000", "-d200*40000000000000", "14d6"]
    {
        let stdout = env.run_ok(&format!("odds {dice_notation}")).stdout;
        assert!(stdout.lines().count() < 115, "{stdout}");
        assert!(stdout.lines().all(|line| line.chars().count() <= REPORT_LINE_WIDTH), "{stdout}");
    }
}

#[test]
fn means_are_exact_and_percentages_never_round_to_certainty() {
    let parse_expression =
        |dice_notation: &str| dice_notation.parse::<turnseal::Expression>().unwrap();
    // 3.5 - 2.5, -3.5 * (2.5 - 9), and 2.5 - 4/3.
    for (dice_notation, expected_mean) in
        [("d6-d4", "1/1"), ("-d6*(d4-2d8)", "91/4"), ("d4-(4d6t5)", "7/6")]
    {
        assert_eq!(
            parse_expression(dice_notation).compute_mean().unwrap().to_string(),
            expected_mean,
            "{dice_notation}"
        );
    }
    let total_distribution = parse_expression("6d6").odds().unwrap();
    assert_eq!(
        [6, 7, 36, 37].map(|total| total_distribution.at_least(total).format_percent()),
        ["100.00%", ">99.99%", "<0.01%", "0.00%"]
    );
    // Of 46,656 outcomes, 1, 21 and 56 produce these totals.
    assert_eq!(
        [6, 8, 9].map(|total| total_distribution.get_probability(total).format_reciprocal()),
        ["46656", "2222", "833"]
    );
    assert!(
        (parse_expression("1000d6>=4").odds().unwrap().get_probability_at_most(499).to_f64()
            - 0.487_387)
            .abs()
            < 1e-6
    );
}

#[test]
fn long_fractions_and_negative_zero_are_not_printed() {
    let compute_distribution =
        |dice_notation: &str| dice_notation.parse::<Expression>().unwrap().odds().unwrap();
    assert_eq!(
        compute_distribution("29d6").get_probability(29).format_if_short(),
        Some(format!("1/{}", 6u128.pow(29)))
    );
    assert_eq!(compute_distribution("30d6").get_probability(30).format_if_short(), None);
    assert_eq!(compute_distribution("-(d10000=1)").compute_mean().format_decimal(), "about 0");
}

#[test]
fn odds_command_prints_each_item_of_a_list() {
    let env = TestEnv::new();
    let odds_json = env.run_ok("odds '3#2d2 volley, Coup: d2+4' --format json").parse_json();
    let actual_fields_per_roll = [0, 1].map(|item_index| {
        ["expression", "label", "repeat", "mean"]
            .map(|json_key| &odds_json["rolls"][item_index][json_key])
    });
    assert_eq!(
        json!(actual_fields_per_roll),
        json!([["2d2", "volley", 3, "3/1"], ["d2+4", "Coup", null, "11/2"]])
    );
    assert_eq!(env.run_ok("odds 3#2d2 --format json").parse_json()["mean"], "3/1");
    env.run_ok("odds '3#2d2 volley, d2+4'")
        .assert_contains("The odds of 2d2 for “volley”")
        .assert_contains("Each of the 3 rolls has these odds.")
        .assert_contains("The odds of d2+4");
}
