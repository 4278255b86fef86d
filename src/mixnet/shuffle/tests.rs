//! Provers that commit to arbitrary matrices, and the distribution of permutations.

use std::collections::BTreeMap;

use super::super::Plaintext;
use super::super::tests::{KeysAndDeckFixture, TEST_PROOF_CONTEXT, decode_ciphertexts};
use super::statement::compute_inner_product;
use super::*;

type ScalarMatrix2x2 = [[Scalar; 2]; 2];

const IDENTITY_MATRIX: ScalarMatrix2x2 = [[Scalar::ONE, Scalar::ZERO], [Scalar::ZERO, Scalar::ONE]];
const SWAP_PERMUTATION_MATRIX: ScalarMatrix2x2 = [IDENTITY_MATRIX[1], IDENTITY_MATRIX[0]];

/// A prover for two cards. For each shuffle equation, some test violates only that equation.
struct TamperingProver {
    /// The matrix inside the permutation commitments.
    committed_matrix: ScalarMatrix2x2,
    /// The matrix that maps the weights to the permuted weights.
    weight_matrix: ScalarMatrix2x2,
    /// The matrix that maps the inputs to the outputs.
    input_to_output_matrix: ScalarMatrix2x2,
    /// Points added to `A` and `B` of the first output.
    first_output_offset_points: [RistrettoPoint; 2],
    /// Whether the last chain commitment is shifted to satisfy the product equation.
    forges_chain: bool,
}

impl TamperingProver {
    fn from_matrix(scalar_matrix: ScalarMatrix2x2) -> Self {
        Self {
            committed_matrix: scalar_matrix,
            weight_matrix: scalar_matrix,
            input_to_output_matrix: transpose_inverse(scalar_matrix),
            first_output_offset_points: Default::default(),
            forges_chain: false,
        }
    }

    fn prove_and_verify(&self) -> Result<(), ProofError> {
        let fixture = KeysAndDeckFixture::new(2, 2);
        let joint_key = &fixture.joint_key;
        let input_ciphertexts = decode_ciphertexts(&fixture.shuffle_deck().0);
        let [randomizers, commitment_blindings, chain_blindings] = ["a", "b", "c"]
            .map(|derivation_label| Transcript::new(derivation_label).into_scalars(2));
        let mut output_ciphertexts = [0, 1].map(|output_index| {
            let [first_coefficient, second_coefficient] = self.input_to_output_matrix[output_index];
            Ciphertext::from_points(
                first_coefficient * input_ciphertexts[0].ephemeral_key.point
                    + second_coefficient * input_ciphertexts[1].ephemeral_key.point,
                first_coefficient * input_ciphertexts[0].masked_message.point
                    + second_coefficient * input_ciphertexts[1].masked_message.point,
            )
            .rerandomize(joint_key, &randomizers[output_index])
        });
        output_ciphertexts[0] = Ciphertext::from_points(
            output_ciphertexts[0].ephemeral_key.point + self.first_output_offset_points[0],
            output_ciphertexts[0].masked_message.point + self.first_output_offset_points[1],
        );
        let generators = Generators::new(2);
        let permutation_commitments = [0, 1].map(|column_index| {
            let matrix_rows_with_generators =
                zip(self.committed_matrix, &generators.permutation_generators);
            let unblinded_commitment: RistrettoPoint = matrix_rows_with_generators
                .map(|(committed_matrix_row, permutation_generator)| {
                    committed_matrix_row[column_index] * permutation_generator.point
                })
                .sum();
            PointWithEncoding::from_point(
                unblinded_commitment
                    + RistrettoPoint::mul_base(&commitment_blindings[column_index]),
            )
        });
        let shuffle_statement = ShuffleStatement::new(
            TEST_PROOF_CONTEXT,
            joint_key,
            &input_ciphertexts,
            &output_ciphertexts,
            &generators,
            &permutation_commitments,
        );
        let challenge_weights = shuffle_statement.challenge_weights.clone();
        let permuted_weights = self
            .weight_matrix
            .map(|weight_matrix_row| compute_inner_product(&weight_matrix_row, &challenge_weights));
        let mut commitment_chain =
            compute_commitment_chain(&generators, &permuted_weights, &chain_blindings);
        if self.forges_chain {
            let weight_product_difference = challenge_weights[0] * challenge_weights[1]
                - permuted_weights[0] * permuted_weights[1];
            commitment_chain[1] = PointWithEncoding::from_point(
                commitment_chain[1].point + weight_product_difference * generators.chain_base.point,
            );
        }
        let witness_inputs = WitnessInputs {
            challenge_weights: &challenge_weights,
            permuted_weights: &permuted_weights,
            randomizers: &randomizers,
            commitment_blindings: &commitment_blindings,
            chain_blindings: &chain_blindings,
        };
        let shuffle_proof = shuffle_statement
            .finish_with_commitment_chain(&commitment_chain)
            .create_proof(&[0; 32], &witness_inputs.to_scalars());
        let encoded_proof = shuffle_proof.encode_with_leading_points(
            &[&permutation_commitments, &commitment_chain[..]].concat(),
        );
        joint_key.verify_shuffle(
            TEST_PROOF_CONTEXT,
            &input_ciphertexts,
            &encode_ciphertexts(&output_ciphertexts),
            &encoded_proof,
        )
    }
}

/// Returns the output matrix that satisfies both ciphertext equations for a weight matrix.
fn transpose_inverse(
    [[top_left, top_right], [bottom_left, bottom_right]]: ScalarMatrix2x2,
) -> ScalarMatrix2x2 {
    let inverse_determinant = (top_left * bottom_right - top_right * bottom_left).invert();
    [
        [bottom_right * inverse_determinant, -bottom_left * inverse_determinant],
        [-top_right * inverse_determinant, top_left * inverse_determinant],
    ]
}

#[test]
fn permutation_matrices_are_accepted() {
    for matrix in [IDENTITY_MATRIX, SWAP_PERMUTATION_MATRIX] {
        assert_eq!(TamperingProver::from_matrix(matrix).prove_and_verify(), Ok(()));
    }
}

#[test]
fn matrix_that_preserves_only_the_weight_product_is_rejected() {
    let scalar_two = Scalar::from(2u8);
    let matrix = [[scalar_two, Scalar::ZERO], [Scalar::ZERO, scalar_two.invert()]];
    for committed_matrix in [matrix, IDENTITY_MATRIX] {
        let prover = TamperingProver { committed_matrix, ..TamperingProver::from_matrix(matrix) };
        assert_eq!(prover.prove_and_verify(), Err(ProofError::Invalid));
    }
}

#[test]
fn matrix_that_preserves_only_the_row_sums_is_rejected() {
    let matrix = [[Scalar::from(2u8), -Scalar::ONE], IDENTITY_MATRIX[1]];
    for forges_chain in [false, true] {
        let prover = TamperingProver { forges_chain, ..TamperingProver::from_matrix(matrix) };
        assert_eq!(prover.prove_and_verify(), Err(ProofError::Invalid));
    }
}

#[test]
fn prover_that_substitutes_a_card_is_rejected() {
    let offset_point =
        Ciphertext::from_plaintext(Plaintext::from_label(b"extra")).masked_message.point;
    for first_output_offset_points in
        [[offset_point, Default::default()], [Default::default(), offset_point]]
    {
        let prover = TamperingProver {
            first_output_offset_points,
            ..TamperingProver::from_matrix(SWAP_PERMUTATION_MATRIX)
        };
        assert_eq!(prover.prove_and_verify(), Err(ProofError::Invalid));
    }
}

#[test]
fn prover_that_copies_one_card_and_drops_the_other_is_rejected() {
    let input_to_output_matrix = [IDENTITY_MATRIX[0], IDENTITY_MATRIX[0]];
    for matrix in [IDENTITY_MATRIX, input_to_output_matrix] {
        let prover = TamperingProver {
            committed_matrix: matrix,
            weight_matrix: matrix,
            input_to_output_matrix,
            ..TamperingProver::from_matrix(IDENTITY_MATRIX)
        };
        assert_eq!(prover.prove_and_verify(), Err(ProofError::Invalid));
    }
}

#[test]
fn shuffle_weights_depend_on_every_point() {
    let compute_weights = |statement_points: [PointWithEncoding; 6]| {
        let [
            joint_key_point,
            commitment_point,
            input_ephemeral_key,
            input_masked_message,
            output_ephemeral_key,
            output_masked_message,
        ] = statement_points;
        let input_ciphertexts = [Ciphertext {
            ephemeral_key: input_ephemeral_key,
            masked_message: input_masked_message,
        }];
        let output_ciphertexts = [Ciphertext {
            ephemeral_key: output_ephemeral_key,
            masked_message: output_masked_message,
        }];
        let generators = Generators::new(1);
        ShuffleStatement::new(
            TEST_PROOF_CONTEXT,
            &JointKey(joint_key_point),
            &input_ciphertexts,
            &output_ciphertexts,
            &generators,
            &[commitment_point],
        )
        .challenge_weights
    };
    let original_points = [PointWithEncoding::BASE_POINT; 6];
    for modified_point_index in 0..original_points.len() {
        let mut modified_points = original_points;
        modified_points[modified_point_index] = Generators::new(0).chain_base;
        assert_ne!(
            compute_weights(modified_points),
            compute_weights(original_points),
            "point {modified_point_index}"
        );
    }
}

/// Returns Pearson's statistic for `permutations` against `outcome_count` equally likely outcomes.
fn compute_chi_square(permutations: Vec<Vec<usize>>, outcome_count: usize) -> usize {
    let expected_count_per_permutation = permutations.len() / outcome_count;
    let mut counts_by_permutation = BTreeMap::<_, usize>::new();
    for permutation in permutations {
        *counts_by_permutation.entry(permutation).or_default() += 1;
    }
    assert_eq!(counts_by_permutation.len(), outcome_count);
    counts_by_permutation
        .values()
        .map(|observed_count| observed_count.abs_diff(expected_count_per_permutation).pow(2))
        .sum::<usize>()
        / expected_count_per_permutation
}

#[test]
fn derived_permutations_are_uniform() {
    let permutations = (0..12_000).map(|sample_index| {
        derive_permutation(&Transcript::new("test").append_index(sample_index), 4)
    });
    // The 99.9th percentile for 23 degrees of freedom is 49.7.
    assert!(compute_chi_square(permutations.collect(), 24) < 50);
}

#[test]
fn shuffles_are_uniform_over_contexts() {
    let fixture = KeysAndDeckFixture::new(1, 3);
    let observed_permutations = (0..120u8).map(|context_byte| {
        let (encoded_outputs, _) = fixture.secret_keys[0].shuffle(
            &[context_byte],
            &fixture.joint_key,
            &fixture.unshuffled_deck_ciphertexts,
        );
        fixture.decrypt_card_indices(&decode_ciphertexts(&encoded_outputs))
    });
    // The 99.9th percentile for 5 degrees of freedom is 20.5.
    assert!(compute_chi_square(observed_permutations.collect(), 6) < 21);
}
