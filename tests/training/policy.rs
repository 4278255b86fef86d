//! The policy in floating point: samples a choice, and gives the gradient of its log-probability.

use turnseal::internals::training::{
    FACTOR_COUNT, FIXED_POINT_ONE, FeatureVector, WEIGHT_COLUMN_COUNT,
};

/// A value for each weight, by factor and column.
pub type WeightMatrix = Vec<[f32; WEIGHT_COLUMN_COUNT]>;
/// A gradient as a sum of scaled feature vectors.
pub type ScaledFeatureVectors = Vec<(f32, FeatureVector)>;

/// Less likely candidates are left out of gradients.
const MIN_RELEVANT_PROBABILITY: f32 = 1e-3;

pub fn make_zero_matrix() -> WeightMatrix {
    vec![[0.0; WEIGHT_COLUMN_COUNT]; FACTOR_COUNT]
}

fn iter_feature_values(features: &FeatureVector) -> impl Iterator<Item = (usize, f32)> {
    features.factor_amount_pairs.iter().map(|&(policy_factor, fixed_point_feature_value)| {
        (policy_factor as usize, f32::from(fixed_point_feature_value) / FIXED_POINT_ONE as f32)
    })
}

pub fn add_scaled_features(weight_matrix: &mut WeightMatrix, features: &FeatureVector, scale: f32) {
    for (factor_index, feature_value) in iter_feature_values(features) {
        weight_matrix[factor_index][features.role_weight_column_index] += scale * feature_value;
    }
}

pub struct Policy<'a> {
    pub weights: &'a WeightMatrix,
    /// The weight of the entropy bonus, which encourages exploration.
    pub entropy_coefficient: f32,
}

impl Policy<'_> {
    fn compute_probabilities(&self, candidate_features: &[FeatureVector]) -> Vec<f32> {
        let compute_score = |features: &FeatureVector| {
            iter_feature_values(features)
                .map(|(factor_index, feature_value)| {
                    self.weights[factor_index][features.role_weight_column_index] * feature_value
                })
                .sum()
        };
        let mut probabilities: Vec<f32> = candidate_features.iter().map(compute_score).collect();
        let max_score = probabilities.iter().copied().fold(f32::MIN, f32::max);
        probabilities.iter_mut().for_each(|score| *score = (*score - max_score).exp());
        let softmax_denominator: f32 = probabilities.iter().sum();
        probabilities.iter_mut().for_each(|probability| *probability /= softmax_denominator);
        probabilities
    }

    /// Returns the index of the candidate that `random_fraction` (0 to 1) selects, and the gradient
    /// of its log-probability. Adds the gradient of the entropy bonus to `entropy_gradient`.
    pub fn sample_choice(
        &self,
        candidate_features: &[FeatureVector],
        mut random_fraction: f32,
        entropy_gradient: &mut WeightMatrix,
    ) -> (usize, ScaledFeatureVectors) {
        let probabilities = self.compute_probabilities(candidate_features);
        let picked_index = probabilities.iter().position(|probability| {
            random_fraction -= probability;
            random_fraction <= 0.0
        });
        let picked_index = picked_index.unwrap_or(candidate_features.len() - 1);
        let candidates_in_gradient = probabilities
            .iter()
            .zip(candidate_features)
            .filter(|(probability, _)| **probability > MIN_RELEVANT_PROBABILITY);
        let entropy: f32 = candidates_in_gradient
            .clone()
            .map(|(probability, _)| -probability * probability.ln())
            .sum();
        for (probability, features) in candidates_in_gradient.clone() {
            let entropy_gradient_coefficient =
                -self.entropy_coefficient * probability * (probability.ln() + entropy);
            add_scaled_features(entropy_gradient, features, entropy_gradient_coefficient);
        }
        let gradient_terms =
            candidates_in_gradient.map(|(probability, features)| (-probability, features.clone()));
        (
            picked_index,
            gradient_terms.chain([(1.0, candidate_features[picked_index].clone())]).collect(),
        )
    }
}
