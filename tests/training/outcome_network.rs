//! Fits the network that scores a rollout, in floating point, by temporal differences.

use rayon::prelude::*;
use turnseal::internals::training::{
    ENCODER_WEIGHT_COUNT, FEATURE_FIXED_POINT_SCALE, FIGURE_ENCODING_WIDTH, HIDDEN_LAYER_WIDTH,
    HIDDEN_WEIGHT_OFFSET, NON_LEADER_ENCODING_DIVISOR, OUTCOME_WEIGHT_COUNT, OUTPUT_WEIGHT_OFFSET,
    OutcomeFeatures, POOLED_ENCODING_WIDTH, SIDE_AND_SHARED_FEATURE_COUNT,
    WEIGHT_FIXED_POINT_SCALE, get_pooled_encoding_offset, make_simulation_roll_fn,
};

use crate::adam::AdamMoments;

const GAMES_PER_BATCH: usize = 128;
/// Each chunk has its own gradient, so that the result does not depend on the thread count.
const GAMES_PER_CHUNK: usize = 64;
const LEARNING_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.01;
/// The share of a round's target that comes from the next round's target, and not from its estimate.
const TRACE_DECAY: f32 = 0.3;
const HIDDEN_INPUT_COUNT: usize = POOLED_ENCODING_WIDTH + SIDE_AND_SHARED_FEATURE_COUNT;

/// A rollout of each round of a game, and the game's result.
pub struct OutcomeTrainingGame {
    pub rollout_features_by_round: Vec<OutcomeFeatures>,
    pub has_won: bool,
}

fn convert_fixed_point_to_float(fixed_point_value: i16) -> f32 {
    f32::from(fixed_point_value) / FEATURE_FIXED_POINT_SCALE as f32
}

fn get_pooling_weight(is_leader: bool) -> f32 {
    if is_leader { 1.0 } else { 1.0 / NON_LEADER_ENCODING_DIVISOR as f32 }
}

fn compute_relu_layer<const WIDTH: usize>(inputs: &[f32], weights: &[f32]) -> [f32; WIDTH] {
    let mut weighted_sums = [0.0_f32; WIDTH];
    for (input, weight_row) in inputs.iter().zip(weights.as_chunks::<WIDTH>().0) {
        weighted_sums
            .iter_mut()
            .zip(weight_row)
            .for_each(|(weighted_sum, weight)| *weighted_sum += input * weight);
    }
    weighted_sums.map(|weighted_sum| weighted_sum.max(0.0))
}

fn add_outer_product<const WIDTH: usize>(
    gradient_accumulator: &mut [f32],
    inputs: &[f32],
    output_gradients: &[f32; WIDTH],
) {
    for (input, gradient_row) in inputs.iter().zip(gradient_accumulator.as_chunks_mut::<WIDTH>().0)
    {
        gradient_row.iter_mut().zip(output_gradients).for_each(
            |(weight_gradient, output_gradient)| *weight_gradient += input * output_gradient,
        );
    }
}

/// Returns the estimated probability of winning, and adds the step toward `target_win_probability`
/// to `gradient_accumulator`.
fn backpropagate_rollout(
    weights: &[f32],
    rollout_features: &OutcomeFeatures,
    target_win_probability: f32,
    gradient_accumulator: &mut [f32],
) -> f32 {
    let mut pooled_and_battle_features = [0.0; HIDDEN_INPUT_COUNT];
    pooled_and_battle_features[POOLED_ENCODING_WIDTH..].copy_from_slice(
        &rollout_features.side_and_shared_features.map(convert_fixed_point_to_float),
    );
    let mut encoding_per_figure = Vec::with_capacity(rollout_features.figure_features.len());
    for figure_features in &rollout_features.figure_features {
        let figure_encoding: [_; FIGURE_ENCODING_WIDTH] = compute_relu_layer(
            &figure_features.feature_values.map(convert_fixed_point_to_float),
            &weights[usize::from(figure_features.is_enemy) * ENCODER_WEIGHT_COUNT..],
        );
        let pooled_activations = &mut pooled_and_battle_features
            [get_pooled_encoding_offset(figure_features.is_enemy, figure_features.is_leader)..];
        for (pooled_activation, activation) in pooled_activations.iter_mut().zip(figure_encoding) {
            *pooled_activation += activation * get_pooling_weight(figure_features.is_leader);
        }
        encoding_per_figure.push(figure_encoding);
    }
    let (hidden_weights, output_weights) =
        (&weights[HIDDEN_WEIGHT_OFFSET..], &weights[OUTPUT_WEIGHT_OFFSET..]);
    let hidden_activations: [_; HIDDEN_LAYER_WIDTH] =
        compute_relu_layer(&pooled_and_battle_features, hidden_weights);
    let log_odds = compute_dot_product(&hidden_activations, output_weights);
    let win_probability = 1.0 / (1.0 + (-log_odds).exp());

    let prediction_error = target_win_probability - win_probability;
    add_outer_product(
        &mut gradient_accumulator[OUTPUT_WEIGHT_OFFSET..],
        &hidden_activations,
        &[prediction_error],
    );
    let hidden_gradients: [_; HIDDEN_LAYER_WIDTH] = std::array::from_fn(|unit_index| {
        prediction_error
            * output_weights[unit_index]
            * f32::from(hidden_activations[unit_index] > 0.0)
    });
    add_outer_product(
        &mut gradient_accumulator[HIDDEN_WEIGHT_OFFSET..],
        &pooled_and_battle_features,
        &hidden_gradients,
    );
    let pooled_gradients: [_; POOLED_ENCODING_WIDTH] = std::array::from_fn(|input_index| {
        compute_dot_product(&hidden_gradients, &hidden_weights[input_index * HIDDEN_LAYER_WIDTH..])
    });
    for (figure_features, figure_encoding) in
        rollout_features.figure_features.iter().zip(encoding_per_figure)
    {
        let pool_offset =
            get_pooled_encoding_offset(figure_features.is_enemy, figure_features.is_leader);
        let encoding_gradients: [_; FIGURE_ENCODING_WIDTH] = std::array::from_fn(|unit_index| {
            pooled_gradients[pool_offset + unit_index]
                * get_pooling_weight(figure_features.is_leader)
                * f32::from(figure_encoding[unit_index] > 0.0)
        });
        add_outer_product(
            &mut gradient_accumulator
                [usize::from(figure_features.is_enemy) * ENCODER_WEIGHT_COUNT..],
            &figure_features.feature_values.map(convert_fixed_point_to_float),
            &encoding_gradients,
        );
    }
    win_probability
}

pub fn compute_dot_product(left_vector: &[f32], right_vector: &[f32]) -> f32 {
    left_vector.iter().zip(right_vector).map(|(left, right)| left * right).sum()
}

fn compute_outcome_network_gradient(
    weights: &[f32],
    training_games: &[OutcomeTrainingGame],
) -> Vec<f32> {
    let mut gradient = vec![0.0; OUTCOME_WEIGHT_COUNT];
    for training_game in training_games {
        let mut target_win_probability = f32::from(training_game.has_won);
        for rollout_features in training_game.rollout_features_by_round.iter().rev() {
            let win_probability = backpropagate_rollout(
                weights,
                rollout_features,
                target_win_probability,
                &mut gradient,
            );
            target_win_probability =
                win_probability + TRACE_DECAY * (target_win_probability - win_probability);
        }
    }
    gradient
}

/// Returns weights fitted to `training_games` in `epoch_count` passes, from small random ones.
pub fn fit_outcome_weights(training_games: &[OutcomeTrainingGame], epoch_count: usize) -> Vec<f32> {
    let mut roll_die = make_simulation_roll_fn(0, 0);
    let mut weights: Vec<_> =
        (0..OUTCOME_WEIGHT_COUNT).map(|_| (roll_die(401) as f32 - 201.0) / 1000.0).collect();
    let mut adam_moments_per_weight = vec![AdamMoments::default(); OUTCOME_WEIGHT_COUNT];
    let batch_count = epoch_count * training_games.len().div_ceil(GAMES_PER_BATCH);
    let game_batches = training_games.chunks(GAMES_PER_BATCH).cycle().take(batch_count);
    for (batch_index, batch_games) in game_batches.enumerate() {
        let learning_rate = LEARNING_RATE * (1.0 - batch_index as f32 / batch_count as f32);
        let gradient_per_chunk: Vec<_> = batch_games
            .par_chunks(GAMES_PER_CHUNK)
            .map(|chunk_games| compute_outcome_network_gradient(&weights, chunk_games))
            .collect();
        for (weight_index, (weight, adam_moments)) in
            weights.iter_mut().zip(&mut adam_moments_per_weight).enumerate()
        {
            let weight_gradient =
                gradient_per_chunk.iter().map(|chunk_gradient| chunk_gradient[weight_index]).sum();
            let adam_weight_update =
                adam_moments.compute_adam_step(weight_gradient, batch_index as u64);
            *weight += learning_rate * (adam_weight_update - WEIGHT_DECAY * *weight);
        }
    }
    weights
}

pub fn quantize_weight(weight: f32) -> i16 {
    (weight * WEIGHT_FIXED_POINT_SCALE as f32).round() as i16
}
