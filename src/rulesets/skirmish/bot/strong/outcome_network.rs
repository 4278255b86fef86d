//! The network that scores a rollout, in integers. Its first layer encodes each figure alone. The
//! second takes the sums of those encodings for each side's leader and for each side's other figures.

use super::outcome_features::{
    FEATURE_FIXED_POINT_SCALE, FIGURE_FEATURE_COUNT, OutcomeFeatures, SIDE_AND_SHARED_FEATURE_COUNT,
};
use super::outcome_weights::OUTCOME_WEIGHTS;

/// The value of a weight of 1.
pub const WEIGHT_FIXED_POINT_SCALE: i32 = 1024;
pub const FIGURE_ENCODING_WIDTH: usize = 32;
pub const HIDDEN_LAYER_WIDTH: usize = 32;
/// A follower's encoding is divided by this, so that their sum is on the scale of the leader's.
pub const NON_LEADER_ENCODING_DIVISOR: i32 = 6;
pub const POOLED_ENCODING_WIDTH: usize = 4 * FIGURE_ENCODING_WIDTH;

/// The weights are row-major matrices with a row for each input, in this order: the encoders of own
/// and of enemy figures, the hidden layer, and the output.
pub const ENCODER_WEIGHT_COUNT: usize = FIGURE_FEATURE_COUNT * FIGURE_ENCODING_WIDTH;
pub const HIDDEN_WEIGHT_OFFSET: usize = 2 * ENCODER_WEIGHT_COUNT;
pub const OUTPUT_WEIGHT_OFFSET: usize = HIDDEN_WEIGHT_OFFSET
    + (POOLED_ENCODING_WIDTH + SIDE_AND_SHARED_FEATURE_COUNT) * HIDDEN_LAYER_WIDTH;
pub const OUTCOME_WEIGHT_COUNT: usize = OUTPUT_WEIGHT_OFFSET + HIDDEN_LAYER_WIDTH;
const _: () = assert!(OUTCOME_WEIGHTS.len() == OUTCOME_WEIGHT_COUNT);

/// Returns the index at which a figure's encoding is added to the second layer's inputs.
pub fn get_pooled_encoding_offset(is_enemy: bool, is_leader: bool) -> usize {
    (2 * usize::from(is_enemy) + usize::from(is_leader)) * FIGURE_ENCODING_WIDTH
}

/// Multiplies `inputs` by the matrix at `weight_offset`.
fn multiply_by_weights<const WIDTH: usize>(inputs: &[i16], weight_offset: usize) -> [i32; WIDTH] {
    let mut sums = [0_i32; WIDTH];
    let (weight_rows, _) = OUTCOME_WEIGHTS[weight_offset..].as_chunks::<WIDTH>();
    // About half of the inputs are 0.
    for (&input_activation, weight_row) in
        inputs.iter().zip(weight_rows).filter(|&(&input_activation, _)| input_activation != 0)
    {
        for (sum, &weight) in sums.iter_mut().zip(weight_row) {
            *sum = sum.wrapping_add(i32::from(input_activation) * i32::from(weight));
        }
    }
    sums.map(|sum| sum / WEIGHT_FIXED_POINT_SCALE)
}

fn rectify_activation(activation: i32) -> i16 {
    activation.clamp(0, 16 * FEATURE_FIXED_POINT_SCALE) as i16
}

impl OutcomeFeatures {
    /// Returns the log-odds that the side wins the battle, in units of `1 / FEATURE_FIXED_POINT_SCALE`.
    pub fn estimate_win_log_odds(&self) -> i32 {
        let mut pooled_encodings = [0; POOLED_ENCODING_WIDTH];
        for figure_features in &self.figure_features {
            let figure_encoding: [_; FIGURE_ENCODING_WIDTH] = multiply_by_weights(
                &figure_features.feature_values,
                usize::from(figure_features.is_enemy) * ENCODER_WEIGHT_COUNT,
            );
            let pooled_encoding_slice = &mut pooled_encodings
                [get_pooled_encoding_offset(figure_features.is_enemy, figure_features.is_leader)..];
            for (pooled_sum, encoder_output) in
                pooled_encoding_slice.iter_mut().zip(figure_encoding)
            {
                *pooled_sum += match figure_features.is_leader {
                    true => encoder_output.max(0),
                    false => encoder_output.max(0) / NON_LEADER_ENCODING_DIVISOR,
                };
            }
        }
        let mut hidden_layer_inputs = [0; POOLED_ENCODING_WIDTH + SIDE_AND_SHARED_FEATURE_COUNT];
        hidden_layer_inputs[..POOLED_ENCODING_WIDTH]
            .copy_from_slice(&pooled_encodings.map(rectify_activation));
        hidden_layer_inputs[POOLED_ENCODING_WIDTH..]
            .copy_from_slice(&self.side_and_shared_features);
        let hidden_activations: [_; HIDDEN_LAYER_WIDTH] =
            multiply_by_weights(&hidden_layer_inputs, HIDDEN_WEIGHT_OFFSET).map(rectify_activation);
        let [log_odds] = multiply_by_weights(&hidden_activations, OUTPUT_WEIGHT_OFFSET);
        log_odds
    }
}
