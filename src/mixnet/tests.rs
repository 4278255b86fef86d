//! Round trips and rejected inputs.

use std::collections::BTreeSet;
use std::iter::zip;

use curve25519_dalek::{RistrettoPoint, Scalar};

use super::ProofError::{Invalid, Malformed};
use super::elgamal::encode_ciphertexts;
use super::group::PointWithEncoding;
use super::hash::Transcript;
use super::*;

pub(super) const TEST_PROOF_CONTEXT: &[u8] = b"game 1, turn 2, signer red";
const VRF_INPUT: &[u8] = b"turn seed";

pub(super) struct KeysAndDeckFixture {
    pub secret_keys: Vec<SecretKey>,
    pub public_keys: Vec<MixnetPublicKey>,
    pub joint_key: JointKey,
    pub plaintexts: Vec<Plaintext>,
    pub unshuffled_deck_ciphertexts: Vec<Ciphertext>,
}

impl KeysAndDeckFixture {
    pub fn new(key_count: u8, card_count: u8) -> Self {
        let secret_keys: Vec<_> =
            (0..key_count).map(|key_index| SecretKey::from_seed([key_index; 32])).collect();
        let public_keys: Vec<_> = secret_keys
            .iter()
            .map(|secret_key| {
                MixnetPublicKey::from_bytes(
                    &secret_key.encode_public_key_with_proof(TEST_PROOF_CONTEXT).0,
                )
                .unwrap()
            })
            .collect();
        let joint_key = JointKey::from_keys(&public_keys);
        let card_plaintexts: Vec<_> =
            (0..card_count).map(|card_index| Plaintext::from_label(&[card_index])).collect();
        let unshuffled_deck_ciphertexts =
            card_plaintexts.iter().copied().map(Ciphertext::from_plaintext).collect();
        Self {
            secret_keys,
            public_keys,
            joint_key,
            plaintexts: card_plaintexts,
            unshuffled_deck_ciphertexts,
        }
    }

    pub fn shuffle_deck(&self) -> (Vec<u8>, Vec<u8>) {
        self.secret_keys[0].shuffle(
            TEST_PROOF_CONTEXT,
            &self.joint_key,
            &self.unshuffled_deck_ciphertexts,
        )
    }

    pub fn decrypt_card_indices(&self, ciphertexts: &[Ciphertext]) -> Vec<usize> {
        let decrypt_index = |ciphertext: &Ciphertext| {
            let decryption_shares =
                self.secret_keys.iter().map(|secret_key| secret_key.compute_share(ciphertext));
            let plaintext = ciphertext.decrypt(decryption_shares);
            self.plaintexts
                .iter()
                .position(|&candidate_plaintext| candidate_plaintext == plaintext)
                .unwrap()
        };
        ciphertexts.iter().map(decrypt_index).collect()
    }

    fn create_card_ciphertext(&self) -> Ciphertext {
        decode_ciphertexts(&self.shuffle_deck().0)[0]
    }
}

pub(super) fn decode_ciphertexts(bytes: &[u8]) -> Vec<Ciphertext> {
    let ciphertext_byte_chunks = bytes.chunks(Ciphertext::ENCODED_LENGTH);
    ciphertext_byte_chunks
        .map(|ciphertext_bytes| Ciphertext::from_bytes(ciphertext_bytes).unwrap())
        .collect()
}

type ProofVerifierFn<'a> = &'a dyn Fn(&[u8], &[u8]) -> Result<(), ProofError>;

/// Calls `check_proof` for each proof kind, with a valid proof, its count of leading points, and a
/// verifier of `(proof_context, proof)`.
fn check_each_proof_kind(mut check_proof: impl FnMut(&[u8], usize, ProofVerifierFn)) {
    let fixture = KeysAndDeckFixture::new(2, 2);
    let (secret_key, public_key) = (&fixture.secret_keys[0], &fixture.public_keys[0]);
    let ciphertext = fixture.create_card_ciphertext();
    let (encoded_outputs, shuffle_proof) = fixture.shuffle_deck();
    check_proof(
        &secret_key.encode_public_key_with_proof(TEST_PROOF_CONTEXT).1,
        0,
        &|proof_context, encoded_proof| public_key.verify_possession(proof_context, encoded_proof),
    );
    check_proof(
        &secret_key.encode_share_with_proof(TEST_PROOF_CONTEXT, &ciphertext),
        1,
        &|proof_context, encoded_proof| {
            public_key.verify_share(proof_context, &ciphertext, encoded_proof)
        },
    );
    check_proof(
        &secret_key.create_vrf_proof(TEST_PROOF_CONTEXT, VRF_INPUT),
        1,
        &|proof_context, encoded_proof| {
            public_key.verify_vrf_proof(proof_context, VRF_INPUT, encoded_proof)
        },
    );
    check_proof(&shuffle_proof, 4, &|proof_context, encoded_proof| {
        fixture.joint_key.verify_shuffle(
            proof_context,
            &fixture.unshuffled_deck_ciphertexts,
            &encoded_outputs,
            encoded_proof,
        )
    });
}

/// Adds the group order to the little-endian scalar in `scalar_bytes`, which preserves its residue.
fn add_group_order_to_scalar(scalar_bytes: &mut [u8]) {
    let mut addition_carry = 1;
    for (scalar_byte, addend_byte) in zip(scalar_bytes, (-Scalar::ONE).to_bytes()) {
        addition_carry += u16::from(*scalar_byte) + u16::from(addend_byte);
        *scalar_byte = addition_carry as u8;
        addition_carry >>= 8;
    }
}

#[test]
fn decks_round_trip_through_every_peer() {
    for (key_count, card_count) in [(2, 1), (2, 2), (2, 30), (6, 1), (6, 2), (6, 30)] {
        let fixture = KeysAndDeckFixture::new(key_count, card_count);
        let mut deck_ciphertexts = fixture.unshuffled_deck_ciphertexts.clone();
        for secret_key in &fixture.secret_keys {
            let (encoded_outputs, encoded_shuffle_proof) =
                secret_key.shuffle(TEST_PROOF_CONTEXT, &fixture.joint_key, &deck_ciphertexts);
            assert_eq!(
                encoded_outputs.len() + encoded_shuffle_proof.len(),
                192 * deck_ciphertexts.len() + 160
            );
            assert_eq!(
                fixture.joint_key.verify_shuffle(
                    TEST_PROOF_CONTEXT,
                    &deck_ciphertexts,
                    &encoded_outputs,
                    &encoded_shuffle_proof
                ),
                Ok(())
            );
            deck_ciphertexts = decode_ciphertexts(&encoded_outputs);
        }
        let mut card_indices = fixture.decrypt_card_indices(&deck_ciphertexts);
        let decryption_shares =
            zip(&fixture.secret_keys, &fixture.public_keys).map(|(secret_key, public_key)| {
                let share_with_proof =
                    secret_key.encode_share_with_proof(TEST_PROOF_CONTEXT, &deck_ciphertexts[0]);
                assert_eq!(
                    public_key.verify_share(
                        TEST_PROOF_CONTEXT,
                        &deck_ciphertexts[0],
                        &share_with_proof
                    ),
                    Ok(())
                );
                DecryptionSharePoint::decode_without_verifying(&share_with_proof).unwrap()
            });
        assert_eq!(
            deck_ciphertexts[0].decrypt(decryption_shares),
            fixture.plaintexts[card_indices[0]]
        );
        card_indices.sort_unstable();
        assert_eq!(card_indices, Vec::from_iter(0..deck_ciphertexts.len()));
    }
}

#[test]
fn tampered_shuffle_outputs_and_inputs_are_rejected() {
    let fixture = KeysAndDeckFixture::new(2, 3);
    let (encoded_outputs, encoded_shuffle_proof) = fixture.shuffle_deck();
    let [first_output_ciphertext, second_output_ciphertext, third_output_ciphertext] =
        decode_ciphertexts(&encoded_outputs)[..]
    else {
        unreachable!()
    };
    let non_deck_ciphertext = Ciphertext::from_plaintext(Plaintext::from_label(b"extra"));
    let verify_shuffle = |input_ciphertexts: &[Ciphertext], encoded_outputs: &[u8]| {
        fixture.joint_key.verify_shuffle(
            TEST_PROOF_CONTEXT,
            input_ciphertexts,
            encoded_outputs,
            &encoded_shuffle_proof,
        )
    };
    for (tampered_outputs, expected_result) in [
        (vec![first_output_ciphertext, second_output_ciphertext, third_output_ciphertext], Ok(())),
        (
            vec![first_output_ciphertext, second_output_ciphertext, non_deck_ciphertext],
            Err(Invalid),
        ),
        (
            vec![first_output_ciphertext, second_output_ciphertext, second_output_ciphertext],
            Err(Invalid),
        ),
        (
            vec![second_output_ciphertext, first_output_ciphertext, third_output_ciphertext],
            Err(Invalid),
        ),
        (vec![first_output_ciphertext, second_output_ciphertext], Err(Malformed)),
        (
            vec![
                first_output_ciphertext,
                second_output_ciphertext,
                third_output_ciphertext,
                non_deck_ciphertext,
            ],
            Err(Malformed),
        ),
    ] {
        assert_eq!(
            verify_shuffle(
                &fixture.unshuffled_deck_ciphertexts,
                &encode_ciphertexts(&tampered_outputs)
            ),
            expected_result
        );
    }
    assert_eq!(verify_shuffle(&fixture.unshuffled_deck_ciphertexts, &[0xff; 192]), Err(Malformed));
    assert_eq!(
        verify_shuffle(
            &[
                fixture.unshuffled_deck_ciphertexts[0],
                fixture.unshuffled_deck_ciphertexts[1],
                non_deck_ciphertext
            ],
            &encoded_outputs
        ),
        Err(Invalid)
    );
    let single_peer_joint_key = JointKey::from_keys(&fixture.public_keys[..1]);
    assert_eq!(
        single_peer_joint_key.verify_shuffle(
            TEST_PROOF_CONTEXT,
            &fixture.unshuffled_deck_ciphertexts,
            &encoded_outputs,
            &encoded_shuffle_proof
        ),
        Err(Invalid)
    );
}

#[test]
fn proofs_verify_only_under_their_context() {
    check_each_proof_kind(|encoded_proof, _, verify_proof| {
        assert_eq!(verify_proof(TEST_PROOF_CONTEXT, encoded_proof), Ok(()));
        assert_eq!(verify_proof(b"game 1, turn 3, signer red", encoded_proof), Err(Invalid));
    });
}

#[test]
fn proofs_of_the_wrong_length_are_malformed() {
    check_each_proof_kind(|encoded_proof, _, verify_proof| {
        for byte_count in
            (0..=encoded_proof.len() + 128).filter(|&byte_count| byte_count != encoded_proof.len())
        {
            let mut resized_proof = encoded_proof.to_vec();
            resized_proof.resize(byte_count, 0);
            assert_eq!(
                verify_proof(TEST_PROOF_CONTEXT, &resized_proof),
                Err(Malformed),
                "length {byte_count}"
            );
        }
    });
}

#[test]
fn every_proof_element_is_verified_and_must_be_canonical() {
    check_each_proof_kind(|encoded_proof, point_count, verify_proof| {
        for element_index in 0..encoded_proof.len() / 32 {
            let mut tampered_proof = encoded_proof.to_vec();
            let element_bytes = &mut tampered_proof[32 * element_index..][..32];
            if element_index < point_count {
                element_bytes[31] |= 0x80;
            } else {
                add_group_order_to_scalar(element_bytes);
            }
            assert_eq!(
                verify_proof(TEST_PROOF_CONTEXT, &tampered_proof),
                Err(Malformed),
                "element {element_index}"
            );
            tampered_proof[32 * element_index..][..32].fill(0);
            assert_eq!(
                verify_proof(TEST_PROOF_CONTEXT, &tampered_proof),
                Err(Invalid),
                "element {element_index}"
            );
        }
    });
}

#[test]
fn decoders_reject_wrong_lengths_and_non_canonical_points() {
    for byte_count in [0, 32, 63, 65, 95, 97, 128] {
        assert_eq!(Ciphertext::from_bytes(&vec![0; byte_count]).err(), Some(Malformed));
        assert_eq!(
            DecryptionSharePoint::decode_without_verifying(&vec![0; byte_count]).err(),
            Some(Malformed)
        );
        assert_eq!(decode_unverified_vrf_output(&vec![0; byte_count]), Err(Malformed));
    }
    for byte_index in [31, 63] {
        let (mut public_key_bytes, _) =
            SecretKey::from_seed([0; 32]).encode_public_key_with_proof(TEST_PROOF_CONTEXT);
        public_key_bytes[byte_index] |= 0x80;
        assert_eq!(MixnetPublicKey::from_bytes(&public_key_bytes).err(), Some(Malformed));
        assert_eq!(Ciphertext::from_bytes(&public_key_bytes).err(), Some(Malformed));
    }
}

#[test]
fn identity_keys_are_malformed() {
    let fixture = KeysAndDeckFixture::new(1, 2);
    for key_byte_offset in [0, 32] {
        let (mut public_key_bytes, _) =
            fixture.secret_keys[0].encode_public_key_with_proof(TEST_PROOF_CONTEXT);
        public_key_bytes[key_byte_offset..][..32].fill(0);
        assert_eq!(MixnetPublicKey::from_bytes(&public_key_bytes).err(), Some(Malformed));
    }
    let identity_key = JointKey::from_keys([]);
    let (encoded_outputs, encoded_shuffle_proof) = fixture.secret_keys[0].shuffle(
        TEST_PROOF_CONTEXT,
        &identity_key,
        &fixture.unshuffled_deck_ciphertexts,
    );
    assert_eq!(
        identity_key.verify_shuffle(
            TEST_PROOF_CONTEXT,
            &fixture.unshuffled_deck_ciphertexts,
            &encoded_outputs,
            &encoded_shuffle_proof
        ),
        Err(Malformed)
    );
}

#[test]
fn rogue_keys_fail_the_possession_proof() {
    let fixture = KeysAndDeckFixture::new(2, 0);
    let (honest_key, rogue_secret_key) = (&fixture.public_keys[0], &fixture.secret_keys[1]);
    let cancelling_key =
        rogue_secret_key.public_key.encryption_key.point - honest_key.encryption_key.point;
    for rogue_key in [
        MixnetPublicKey {
            encryption_key: PointWithEncoding::from_point(cancelling_key),
            ..rogue_secret_key.public_key
        },
        MixnetPublicKey { vrf_key: honest_key.vrf_key, ..rogue_secret_key.public_key },
    ] {
        let (_, encoded_possession_proof) =
            SecretKey { public_key: rogue_key.clone(), ..*rogue_secret_key }
                .encode_public_key_with_proof(TEST_PROOF_CONTEXT);
        assert_eq!(
            rogue_key.verify_possession(TEST_PROOF_CONTEXT, &encoded_possession_proof),
            Err(Invalid)
        );
    }
}

#[test]
fn false_shares_are_rejected() {
    let fixture = KeysAndDeckFixture::new(2, 1);
    let (secret_key, public_key) = (&fixture.secret_keys[0], &fixture.public_keys[0]);
    let ciphertext = fixture.create_card_ciphertext();
    let false_scalar = fixture.secret_keys[1].decryption_scalar;
    let false_share = PointWithEncoding::from_point(ciphertext.ephemeral_key.point * false_scalar);
    // Each witness satisfies one of the two DLEQ equations.
    for witness_scalar in [secret_key.decryption_scalar, false_scalar] {
        let share_statement =
            public_key.build_share_statement(TEST_PROOF_CONTEXT, &ciphertext, false_share);
        let false_share_proof = share_statement
            .create_proof(&[0; 32], &[witness_scalar])
            .encode_with_leading_points(&[false_share]);
        assert_eq!(
            public_key.verify_share(TEST_PROOF_CONTEXT, &ciphertext, &false_share_proof),
            Err(Invalid)
        );
    }
    let share_with_proof = secret_key.encode_share_with_proof(TEST_PROOF_CONTEXT, &ciphertext);
    let tampered_ciphertext =
        Ciphertext { masked_message: PointWithEncoding::BASE_POINT, ..ciphertext };
    assert_eq!(
        public_key.verify_share(TEST_PROOF_CONTEXT, &tampered_ciphertext, &share_with_proof),
        Err(Invalid)
    );
}

#[test]
fn unshuffled_cards_have_valid_shares() {
    let fixture = KeysAndDeckFixture::new(1, 1);
    let card_ciphertext = &fixture.unshuffled_deck_ciphertexts[0];
    let share_with_proof =
        fixture.secret_keys[0].encode_share_with_proof(TEST_PROOF_CONTEXT, card_ciphertext);
    assert_eq!(
        fixture.public_keys[0].verify_share(TEST_PROOF_CONTEXT, card_ciphertext, &share_with_proof),
        Ok(())
    );
    assert_eq!(
        card_ciphertext.decrypt(DecryptionSharePoint::decode_without_verifying(&share_with_proof)),
        fixture.plaintexts[0]
    );
}

#[test]
fn all_shares_but_one_do_not_decrypt() {
    let fixture = KeysAndDeckFixture::new(6, 1);
    let ciphertext = fixture.create_card_ciphertext();
    for omitted_index in 0..6 {
        let mut decryption_shares: Vec<_> = fixture
            .secret_keys
            .iter()
            .map(|secret_key| secret_key.compute_share(&ciphertext))
            .collect();
        decryption_shares.remove(omitted_index);
        assert_ne!(ciphertext.decrypt(decryption_shares), fixture.plaintexts[0]);
    }
}

#[test]
fn exported_scalar_replaces_a_share() {
    let fixture = KeysAndDeckFixture::new(2, 1);
    let ciphertext = fixture.create_card_ciphertext();
    let exported_scalar_bytes = fixture.secret_keys[0].export_decryption_scalar();
    assert_eq!(fixture.public_keys[0].verify_decryption_scalar(&exported_scalar_bytes), Ok(()));
    assert_eq!(
        fixture.public_keys[1].verify_decryption_scalar(&exported_scalar_bytes),
        Err(Invalid)
    );
    let derived_public_point =
        RistrettoPoint::mul_base(&Scalar::from_bytes_mod_order(exported_scalar_bytes));
    assert_ne!(derived_public_point, fixture.public_keys[0].vrf_key.point);
    let decryption_shares = [
        DecryptionSharePoint::from_decryption_scalar(&exported_scalar_bytes, &ciphertext).unwrap(),
        fixture.secret_keys[1].compute_share(&ciphertext),
    ];
    assert_eq!(ciphertext.decrypt(decryption_shares), fixture.plaintexts[0]);

    let mut non_canonical_scalar = exported_scalar_bytes;
    add_group_order_to_scalar(&mut non_canonical_scalar);
    for malformed_scalar_bytes in [non_canonical_scalar, [0; 32]] {
        assert_eq!(
            fixture.public_keys[0].verify_decryption_scalar(&malformed_scalar_bytes),
            Err(Malformed)
        );
        assert_eq!(
            DecryptionSharePoint::from_decryption_scalar(&malformed_scalar_bytes, &ciphertext)
                .err(),
            Some(Malformed)
        );
    }
}

#[test]
fn equal_cards_give_unrelated_ciphertexts() {
    let fixture = KeysAndDeckFixture::new(2, 2);
    let single_peer_joint_key = JointKey::from_keys(&fixture.public_keys[..1]);
    let mut seen_encoded_elements = BTreeSet::new();
    // A repeated randomizer or blinding, within or between these calls, repeats an element.
    for (key_index, proof_context, joint_key, card_index) in [
        (0, TEST_PROOF_CONTEXT, &fixture.joint_key, 0),
        (1, TEST_PROOF_CONTEXT, &fixture.joint_key, 0),
        (0, b"other context", &fixture.joint_key, 0),
        (0, TEST_PROOF_CONTEXT, &single_peer_joint_key, 0),
        (0, TEST_PROOF_CONTEXT, &fixture.joint_key, 1),
    ] {
        let deck_ciphertexts = [fixture.unshuffled_deck_ciphertexts[card_index]; 4];
        let (encoded_outputs, encoded_shuffle_proof) =
            fixture.secret_keys[key_index].shuffle(proof_context, joint_key, &deck_ciphertexts);
        for element_bytes in encoded_outputs.chunks(32).chain(encoded_shuffle_proof.chunks(32)) {
            assert!(
                seen_encoded_elements.insert(element_bytes.to_vec()),
                "repeated element {element_bytes:?}"
            );
        }
    }
}

#[test]
fn vrf_output_depends_only_on_key_and_input() {
    let fixture = KeysAndDeckFixture::new(2, 0);
    let secret_key = &fixture.secret_keys[0];
    let vrf_output = secret_key.compute_vrf_output(VRF_INPUT);
    for proof_context in [TEST_PROOF_CONTEXT, b"other context"] {
        assert_eq!(
            decode_unverified_vrf_output(&secret_key.create_vrf_proof(proof_context, VRF_INPUT)),
            Ok(vrf_output)
        );
    }
    assert_ne!(secret_key.compute_vrf_output(b"other input"), vrf_output);
    assert_ne!(fixture.secret_keys[1].compute_vrf_output(VRF_INPUT), vrf_output);
    let encoded_vrf_proof = secret_key.create_vrf_proof(TEST_PROOF_CONTEXT, VRF_INPUT);
    assert_eq!(
        fixture.public_keys[0].verify_vrf_proof(
            TEST_PROOF_CONTEXT,
            b"other input",
            &encoded_vrf_proof
        ),
        Err(Invalid)
    );
    assert_eq!(
        fixture.public_keys[1].verify_vrf_proof(TEST_PROOF_CONTEXT, VRF_INPUT, &encoded_vrf_proof),
        Err(Invalid)
    );
}

#[test]
fn vrf_point_from_another_scalar_is_rejected() {
    let secret_key = SecretKey::from_seed([0; 32]);
    let dishonest_key = SecretKey { vrf_scalar: Scalar::ONE, ..secret_key };
    let encoded_vrf_proof = dishonest_key.create_vrf_proof(TEST_PROOF_CONTEXT, VRF_INPUT);
    assert_eq!(
        dishonest_key.public_key.verify_vrf_proof(
            TEST_PROOF_CONTEXT,
            VRF_INPUT,
            &encoded_vrf_proof
        ),
        Err(Invalid)
    );
}

/// Stored proofs must stay verifiable, so a change of these values needs a new protocol label.
#[test]
fn proof_bytes_are_stable() {
    let mut checksums = Vec::new();
    check_each_proof_kind(|encoded_proof, _, _| {
        let digest = Transcript::new("test").append_bytes(encoded_proof).into_digest();
        checksums.push(u32::from_le_bytes(*digest.first_chunk().unwrap()));
    });
    assert_eq!(checksums, [2657700258, 327013572, 1223591597, 3521003625]);
}
