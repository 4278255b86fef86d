//! The linear relation of a shuffle, shared by the prover and the verifier.

use std::iter::{once, zip};

use curve25519_dalek::Scalar;

use super::super::group::PointWithEncoding;
use super::super::hash::Transcript;
use super::super::schnorr::{PointIndex, ProofStatement};
use super::{Ciphertext, JointKey};

// Witness indices. The permuted weights follow these four, and then the chain blindings.
const BLINDING_SUM_WITNESS_INDEX: usize = 0;
const PRODUCT_BLINDING_WITNESS_INDEX: usize = 1;
const WEIGHTED_BLINDING_WITNESS_INDEX: usize = 2;
const RANDOMIZER_WITNESS_INDEX: usize = 3;
const FIRST_WEIGHT_WITNESS_INDEX: usize = 4;

/// Hashed points with no known discrete-logarithm relation to each other or to `G`.
pub(super) struct Generators {
    /// `F`, the start of the commitment chain.
    pub chain_base: PointWithEncoding,
    /// `H[i]`, one for each output.
    pub permutation_generators: Vec<PointWithEncoding>,
}

impl Generators {
    pub fn new(output_ciphertext_count: usize) -> Self {
        let derive_generator = |generator_index| {
            PointWithEncoding::from_point(
                Transcript::new("generator").append_index(generator_index).into_point(),
            )
        };
        Self {
            chain_base: derive_generator(0),
            permutation_generators: (1..=output_ciphertext_count).map(derive_generator).collect(),
        }
    }
}

/// A shuffle statement before its commitment chain, which depends on `challenge_weights`.
pub(super) struct ShuffleStatement<'a> {
    /// The first challenge `u[j]`, one scalar for each input.
    pub challenge_weights: Vec<Scalar>,
    partial_statement: ProofStatement<'a>,
    chain_base_point_index: PointIndex,
}

impl<'a> ShuffleStatement<'a> {
    /// Derives the weights from all parameters, and adds the equations that need no chain.
    /// `input_ciphertexts`, `output_ciphertexts` and `permutation_commitments` must have the length
    /// that `generators` was built for.
    pub fn new(
        proof_context: &'a [u8],
        joint_key: &JointKey,
        input_ciphertexts: &[Ciphertext],
        output_ciphertexts: &[Ciphertext],
        generators: &Generators,
        permutation_commitments: &[PointWithEncoding],
    ) -> Self {
        let mut proof_statement = ProofStatement::new("shuffle", proof_context);
        let joint_key_index = proof_statement.add_point(joint_key.0);
        let chain_base_point_index = proof_statement.add_point(generators.chain_base);
        let generator_point_indices =
            proof_statement.add_points(generators.permutation_generators.iter().copied());
        let input_ephemeral_key_indices = proof_statement.add_points(
            input_ciphertexts.iter().map(|input_ciphertext| input_ciphertext.ephemeral_key),
        );
        let input_masked_message_indices = proof_statement.add_points(
            input_ciphertexts.iter().map(|input_ciphertext| input_ciphertext.masked_message),
        );
        let output_ephemeral_key_indices = proof_statement.add_points(
            output_ciphertexts.iter().map(|output_ciphertext| output_ciphertext.ephemeral_key),
        );
        let output_masked_message_indices = proof_statement.add_points(
            output_ciphertexts.iter().map(|output_ciphertext| output_ciphertext.masked_message),
        );
        let commitment_point_indices =
            proof_statement.add_points(permutation_commitments.iter().copied());
        let challenge_weights =
            proof_statement.create_transcript("weight").into_scalars(input_ciphertexts.len());

        // Each row of the committed matrix sums to 1.
        let minus_one = -Scalar::ONE;
        let commitment_terms = commitment_point_indices
            .iter()
            .map(|&commitment_point_index| (Scalar::ONE, commitment_point_index));
        let negated_generator_terms = generator_point_indices
            .iter()
            .map(|&generator_point_index| (minus_one, generator_point_index));
        proof_statement.add_equation(
            commitment_terms.chain(negated_generator_terms),
            [(BLINDING_SUM_WITNESS_INDEX, PointIndex::GENERATOR_INDEX)],
        );
        // The permuted weights are the committed matrix times `challenge_weights`, and they
        // relate both components of the outputs to those of the inputs.
        for (input_point_indices, output_point_indices, blinding_term) in [
            (
                commitment_point_indices,
                generator_point_indices,
                (WEIGHTED_BLINDING_WITNESS_INDEX, PointIndex::GENERATOR_INDEX),
            ),
            (
                input_ephemeral_key_indices,
                output_ephemeral_key_indices,
                (RANDOMIZER_WITNESS_INDEX, PointIndex::GENERATOR_INDEX),
            ),
            (
                input_masked_message_indices,
                output_masked_message_indices,
                (RANDOMIZER_WITNESS_INDEX, joint_key_index),
            ),
        ] {
            proof_statement.add_equation(
                zip(challenge_weights.iter().copied(), input_point_indices),
                once(blinding_term).chain(zip(FIRST_WEIGHT_WITNESS_INDEX.., output_point_indices)),
            );
        }
        Self { challenge_weights, partial_statement: proof_statement, chain_base_point_index }
    }

    /// Completes the statement with `commitment_chain`, which has one commitment for each output and shows
    /// that the permuted weights have the same product as `challenge_weights`.
    pub fn finish_with_commitment_chain(
        self,
        commitment_chain: &[PointWithEncoding],
    ) -> ProofStatement<'a> {
        let Self {
            challenge_weights: challenge_weight_scalars,
            partial_statement: mut proof_statement,
            chain_base_point_index,
        } = self;
        let mut previous_commitment_index = chain_base_point_index;
        for (output_index, &commitment_point) in commitment_chain.iter().enumerate() {
            let commitment_point_index = proof_statement.add_point(commitment_point);
            let permuted_weight_witness_index = FIRST_WEIGHT_WITNESS_INDEX + output_index;
            let blinding_witness_index =
                permuted_weight_witness_index + challenge_weight_scalars.len();
            proof_statement.add_equation(
                [(Scalar::ONE, commitment_point_index)],
                [
                    (blinding_witness_index, PointIndex::GENERATOR_INDEX),
                    (permuted_weight_witness_index, previous_commitment_index),
                ],
            );
            previous_commitment_index = commitment_point_index;
        }
        let challenge_weight_product: Scalar = challenge_weight_scalars.iter().product();
        proof_statement.add_equation(
            [
                (Scalar::ONE, previous_commitment_index),
                (-challenge_weight_product, chain_base_point_index),
            ],
            [(PRODUCT_BLINDING_WITNESS_INDEX, PointIndex::GENERATOR_INDEX)],
        );
        proof_statement
    }
}

/// The values that determine the witnesses. `challenge_weights` and `commitment_blindings`
/// are indexed by input, and the other fields by output.
pub(super) struct WitnessInputs<'a> {
    pub challenge_weights: &'a [Scalar],
    pub permuted_weights: &'a [Scalar],
    pub randomizers: &'a [Scalar],
    pub commitment_blindings: &'a [Scalar],
    pub chain_blindings: &'a [Scalar],
}

impl WitnessInputs<'_> {
    pub fn count_scalars(input_count: usize) -> usize {
        FIRST_WEIGHT_WITNESS_INDEX + 2 * input_count
    }

    /// Returns the witnesses in the order that the equations index them.
    pub fn to_scalars(&self) -> Vec<Scalar> {
        let mut aggregate_witnesses = [Scalar::ZERO; FIRST_WEIGHT_WITNESS_INDEX];
        aggregate_witnesses[BLINDING_SUM_WITNESS_INDEX] = self.commitment_blindings.iter().sum();
        aggregate_witnesses[PRODUCT_BLINDING_WITNESS_INDEX] = zip(
            self.permuted_weights,
            self.chain_blindings,
        )
        .fold(Scalar::ZERO, |accumulated_blinding, (permuted_weight, chain_blinding)| {
            accumulated_blinding * permuted_weight + chain_blinding
        });
        aggregate_witnesses[WEIGHTED_BLINDING_WITNESS_INDEX] =
            compute_inner_product(self.challenge_weights, self.commitment_blindings);
        aggregate_witnesses[RANDOMIZER_WITNESS_INDEX] =
            -compute_inner_product(self.permuted_weights, self.randomizers);
        [&aggregate_witnesses, self.permuted_weights, self.chain_blindings].concat()
    }
}

pub(super) fn compute_inner_product(left_scalars: &[Scalar], right_scalars: &[Scalar]) -> Scalar {
    zip(left_scalars, right_scalars)
        .map(|(left_scalar, right_scalar)| left_scalar * right_scalar)
        .sum()
}
