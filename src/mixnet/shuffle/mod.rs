//! The Terelius-Wikström verifiable shuffle, as presented by Haenni, Locher, Koenig and Dubuis in
//! "Pseudo-Code Algorithms for Verifiable Re-Encryption Mix-Nets" (2017).

mod statement;
#[cfg(test)]
mod tests;

use std::iter::zip;

use curve25519_dalek::{RistrettoPoint, Scalar};

use super::elgamal::encode_ciphertexts;
use super::group::PointWithEncoding;
use super::hash::Transcript;
use super::schnorr::Proof;
use super::{Ciphertext, JointKey, ProofError, SecretKey};
use statement::{Generators, ShuffleStatement, WitnessInputs};

impl SecretKey {
    /// Permutes and re-randomises `input_ciphertexts`. Returns the concatenated output ciphertexts,
    /// and a proof of `128 * input_ciphertexts.len() + 160` bytes.
    pub fn shuffle(
        &self,
        proof_context: &[u8],
        joint_key: &JointKey,
        input_ciphertexts: &[Ciphertext],
    ) -> (Vec<u8>, Vec<u8>) {
        let ciphertext_count = input_ciphertexts.len();
        let secret_transcript = Transcript::new("shuffle-secret")
            .append_bytes(&self.seed)
            .append_bytes(proof_context)
            .append_bytes(&joint_key.0.bytes)
            .append_bytes(&encode_ciphertexts(input_ciphertexts));
        let fork_secret_transcript = |derivation_label: &str| {
            secret_transcript.clone().append_bytes(derivation_label.as_bytes())
        };
        // Output `i` re-encrypts input `permutation[i]`.
        let permutation =
            derive_permutation(&fork_secret_transcript("permutation"), ciphertext_count);
        let [randomizers, commitment_blindings, chain_blindings] =
            ["randomizer", "commitment-blinding", "chain-blinding"].map(|derivation_label| {
                fork_secret_transcript(derivation_label).into_scalars(ciphertext_count)
            });

        let output_ciphertexts: Vec<_> = zip(&permutation, &randomizers)
            .map(|(&input_index, randomizer)| {
                input_ciphertexts[input_index].rerandomize(joint_key, randomizer)
            })
            .collect();
        let generators = Generators::new(ciphertext_count);
        let permutation_commitments =
            commit_permutation(&generators, &permutation, &commitment_blindings);
        let shuffle_statement = ShuffleStatement::new(
            proof_context,
            joint_key,
            input_ciphertexts,
            &output_ciphertexts,
            &generators,
            &permutation_commitments,
        );
        let permuted_weights: Vec<_> = permutation
            .iter()
            .map(|&input_index| shuffle_statement.challenge_weights[input_index])
            .collect();
        let commitment_chain =
            compute_commitment_chain(&generators, &permuted_weights, &chain_blindings);
        let witness_scalars = WitnessInputs {
            challenge_weights: &shuffle_statement.challenge_weights,
            permuted_weights: &permuted_weights,
            randomizers: &randomizers,
            commitment_blindings: &commitment_blindings,
            chain_blindings: &chain_blindings,
        }
        .to_scalars();
        let shuffle_proof = shuffle_statement
            .finish_with_commitment_chain(&commitment_chain)
            .create_proof(&self.seed, &witness_scalars);
        (
            encode_ciphertexts(&output_ciphertexts),
            shuffle_proof
                .encode_with_leading_points(&[permutation_commitments, commitment_chain].concat()),
        )
    }
}

impl JointKey {
    /// Verifies that `encoded_outputs` re-encrypts a permutation of `input_ciphertexts` under this key, which
    /// must not be the identity.
    pub fn verify_shuffle(
        &self,
        proof_context: &[u8],
        input_ciphertexts: &[Ciphertext],
        encoded_outputs: &[u8],
        encoded_proof: &[u8],
    ) -> Result<(), ProofError> {
        let ciphertext_count = input_ciphertexts.len();
        if self.0.is_identity()
            || encoded_outputs.len() != ciphertext_count * Ciphertext::ENCODED_LENGTH
        {
            return Err(ProofError::Malformed);
        }
        let (leading_points, decoded_proof) = Proof::decode_with_leading_points(
            encoded_proof,
            2 * ciphertext_count,
            WitnessInputs::count_scalars(ciphertext_count),
        )?;
        let (permutation_commitments, commitment_chain) = leading_points.split_at(ciphertext_count);
        let output_ciphertexts: Vec<_> = encoded_outputs
            .chunks(Ciphertext::ENCODED_LENGTH)
            .map(Ciphertext::from_bytes)
            .collect::<Result<_, _>>()?;
        ShuffleStatement::new(
            proof_context,
            self,
            input_ciphertexts,
            &output_ciphertexts,
            &Generators::new(ciphertext_count),
            permutation_commitments,
        )
        .finish_with_commitment_chain(commitment_chain)
        .verify_proof(&decoded_proof)
    }
}

/// Runs Fisher-Yates on `0..count`. Each swap reduces 128 bits, so modulo bias is negligible.
fn derive_permutation(secret_transcript: &Transcript, element_count: usize) -> Vec<usize> {
    let mut permutation: Vec<_> = (0..element_count).collect();
    for swap_index in 1..element_count {
        let digest = secret_transcript.clone().append_index(swap_index).into_digest();
        let random_u128 = u128::from_le_bytes(std::array::from_fn(|byte_index| digest[byte_index]));
        permutation.swap(swap_index, (random_u128 % (swap_index as u128 + 1)) as usize);
    }
    permutation
}

/// Returns `C[j] = blindings[j] · G + H[i]` for each input `j = permutation[i]`.
fn commit_permutation(
    generators: &Generators,
    permutation: &[usize],
    commitment_blindings: &[Scalar],
) -> Vec<PointWithEncoding> {
    let mut permutation_commitments: Vec<_> =
        commitment_blindings.iter().map(RistrettoPoint::mul_base).collect();
    for (&input_index, generator) in zip(permutation, &generators.permutation_generators) {
        permutation_commitments[input_index] += generator.point;
    }
    permutation_commitments.into_iter().map(PointWithEncoding::from_point).collect()
}

/// Returns `K[i] = blindings[i] · G + permuted_weights[i] · K[i - 1]`, starting at the chain base.
fn compute_commitment_chain(
    generators: &Generators,
    permuted_weights: &[Scalar],
    chain_blindings: &[Scalar],
) -> Vec<PointWithEncoding> {
    let mut latest_chain_point = generators.chain_base.point;
    zip(permuted_weights, chain_blindings)
        .map(|(permuted_weight, chain_blinding)| {
            latest_chain_point =
                RistrettoPoint::mul_base(chain_blinding) + latest_chain_point * permuted_weight;
            PointWithEncoding::from_point(latest_chain_point)
        })
        .collect()
}
