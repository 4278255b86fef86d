//! Predicts the result from a position and from the dice, so that a choice is credited only with
//! the remainder.

use crate::games::{Opponent, ROLL_DEVIATION_FEATURE_COUNT, RoundSample, TrainingGameRecord};
use crate::outcome_network::compute_dot_product;
use crate::policy::WeightMatrix;

/// The fraction of a round's credit that propagates to the previous round.
const ADVANTAGE_DECAY: f32 = 0.6;

pub struct ValueModel {
    state_weights_by_opponent: [Vec<f32>; Opponent::COUNT],
    roll_deviation_weights: [f32; ROLL_DEVIATION_FEATURE_COUNT],
}

fn add_scaled_vector(target_vector: &mut [f32], added_vector: &[f32], scale: f32) {
    target_vector
        .iter_mut()
        .zip(added_vector)
        .for_each(|(target_element, addend)| *target_element += scale * addend);
}

impl ValueModel {
    pub fn new() -> Self {
        Self { state_weights_by_opponent: Default::default(), roll_deviation_weights: [0.0; _] }
    }

    /// Updates the model, and adds the game's policy gradient to `policy_gradient`.
    pub fn learn_from_game(
        &mut self,
        game_record: &TrainingGameRecord,
        policy_gradient: &mut WeightMatrix,
    ) {
        let policy_gradient = policy_gradient.as_flattened_mut();
        add_scaled_vector(policy_gradient, game_record.shaping_gradient.as_flattened(), 1.0);
        let state_weights = &mut self.state_weights_by_opponent[game_record.opponent_kind as usize];
        let win_indicator = f32::from(game_record.has_won);
        let (mut next_win_probability, mut discounted_advantage) = (win_indicator, 0.0);
        for RoundSample {
            state_features,
            roll_deviations,
            log_probability_gradient: round_policy_gradient,
        } in game_record.round_samples.iter().rev()
        {
            state_weights.resize(state_features.len(), 0.0);
            let win_probability =
                1.0 / (1.0 + (-compute_dot_product(state_features, state_weights)).exp());
            let sigmoid_slope = 4.0 * win_probability * (1.0 - win_probability);
            let prediction_error = next_win_probability
                - win_probability
                - sigmoid_slope
                    * compute_dot_product(roll_deviations, &self.roll_deviation_weights);
            next_win_probability = win_probability;
            discounted_advantage = prediction_error + ADVANTAGE_DECAY * discounted_advantage;
            add_scaled_vector(
                &mut self.roll_deviation_weights,
                roll_deviations,
                1e-4 * prediction_error * sigmoid_slope,
            );
            add_scaled_vector(
                state_weights,
                state_features,
                2e-3 * (win_indicator - win_probability),
            );
            add_scaled_vector(
                policy_gradient,
                round_policy_gradient.as_flattened(),
                discounted_advantage,
            );
        }
    }
}
