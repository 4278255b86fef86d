//! What the trainer in `tests/training` needs from the skirmish.

pub use super::factors::{
    FACTOR_COUNT, FIXED_POINT_ONE, FeatureVector, ROLE_COUNT, WEIGHT_COLUMN_COUNT,
};
pub use super::outcome_features::{
    FEATURE_FIXED_POINT_SCALE, OutcomeFeatures, SIDE_AND_SHARED_FEATURE_COUNT,
};
pub use super::outcome_network::{
    ENCODER_WEIGHT_COUNT, FIGURE_ENCODING_WIDTH, HIDDEN_LAYER_WIDTH, HIDDEN_WEIGHT_OFFSET,
    NON_LEADER_ENCODING_DIVISOR, OUTCOME_WEIGHT_COUNT, OUTPUT_WEIGHT_OFFSET, POOLED_ENCODING_WIDTH,
    WEIGHT_FIXED_POINT_SCALE, get_pooled_encoding_offset,
};
pub use super::weights::POLICY_WEIGHTS;
pub use crate::rulesets::skirmish::Skirmish;
pub use crate::rulesets::skirmish::model::{Event, Orders, State};
