//! The sum of many rolls' scores, compared with its distribution under fair dice.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::dice::{DiceOutcomeProbabilities, FloatProbability};
use crate::rules::{RollMetric, RollSample};

/// The maximum number of multiplications for an exact distribution. Beyond it, there are so many
/// rolls or totals that the normal approximation is accurate.
const MAX_MULTIPLICATION_COUNT: usize = 20_000_000;
/// Each possible score takes memory, so a roll with a wider range is approximated too.
const MAX_SCORE_SPAN: usize = MAX_MULTIPLICATION_COUNT / 100;
/// Sums with a lower probability are trimmed after each convolution.
const MIN_RETAINED_PROBABILITY: f64 = 1e-18;

#[derive(Serialize)]
pub struct ScoreSumStatistics {
    #[serde(rename = "measure")]
    pub metric_name: String,
    /// Whether a higher score is known to favour the side.
    #[serde(rename = "is_wanted")]
    pub is_higher_better: bool,
    #[serde(rename = "rolls")]
    pub roll_count: usize,
    #[serde(rename = "dice")]
    pub die_count: usize,
    #[serde(rename = "actual")]
    pub actual_sum: i128,
    #[serde(rename = "expected")]
    pub expected_sum: f64,
    /// The probabilities that fair dice total at most, and at least, `actual_sum`.
    #[serde(rename = "at_most")]
    pub probability_at_most: FloatProbability,
    #[serde(rename = "at_least")]
    pub probability_at_least: FloatProbability,
}

impl ScoreSumStatistics {
    pub fn new(roll_metric: &RollMetric, roll_samples: &[RollSample]) -> Self {
        let actual_score_sum =
            roll_samples.iter().map(|roll_sample| i128::from(roll_sample.actual_score)).sum();
        let expected_score_sum = roll_samples
            .iter()
            .map(|roll_sample| {
                roll_sample.score_distribution.compute_mean(|&possible_score| possible_score)
            })
            .sum();
        let [probability_at_most, probability_at_least] =
            match compute_score_sum_distribution(roll_samples) {
                Some(sum_distribution) => [
                    sum_distribution
                        .sum_probability_where(|&score_sum| score_sum <= actual_score_sum),
                    sum_distribution
                        .sum_probability_where(|&score_sum| score_sum >= actual_score_sum),
                ],
                None => approximate_tail_probabilities(
                    roll_samples,
                    actual_score_sum as f64 - expected_score_sum,
                ),
            };
        Self {
            metric_name: roll_metric.name.to_string(),
            is_higher_better: roll_metric.is_higher_better,
            roll_count: roll_samples.len(),
            die_count: roll_samples
                .iter()
                .map(|roll_sample| roll_sample.die_index_range.len())
                .sum(),
            actual_sum: actual_score_sum,
            expected_sum: expected_score_sum,
            probability_at_most,
            probability_at_least,
        }
    }

    /// Returns the two-sided p-value: the probability of deviating as far in either direction.
    pub fn compute_p_value(&self) -> f64 {
        (2.0 * self.probability_at_most.0.min(self.probability_at_least.0)).min(1.0)
    }
}

fn compute_score_sum_distribution(
    roll_samples: &[RollSample],
) -> Option<DiceOutcomeProbabilities<i128>> {
    let (mut min_sum, mut sum_probabilities, mut multiplication_count) =
        (0_i128, vec![1.0], 0_usize);
    for DiceOutcomeProbabilities(score_probabilities) in
        roll_samples.iter().map(|roll_sample| &roll_sample.score_distribution)
    {
        let (min_score, max_score) =
            (score_probabilities.first()?.0, score_probabilities.last()?.0);
        let score_span = usize::try_from(max_score.abs_diff(min_score)).ok()?;
        multiplication_count = multiplication_count
            .checked_add(score_span)?
            .checked_add(sum_probabilities.len() * score_probabilities.len())?;
        if multiplication_count > MAX_MULTIPLICATION_COUNT || score_span > MAX_SCORE_SPAN {
            return None;
        }
        let mut convolved_probabilities = vec![0.0; sum_probabilities.len() + score_span];
        for &(possible_score, score_probability) in score_probabilities {
            let destination_probabilities =
                convolved_probabilities[(possible_score - min_score) as usize..].iter_mut();
            destination_probabilities.zip(&sum_probabilities).for_each(
                |(new_probability, old_probability)| {
                    *new_probability += old_probability * score_probability
                },
            );
        }
        let first_retained_index = convolved_probabilities
            .iter()
            .position(|&sum_probability| sum_probability > MIN_RETAINED_PROBABILITY)?;
        let last_retained_index = convolved_probabilities
            .iter()
            .rposition(|&sum_probability| sum_probability > MIN_RETAINED_PROBABILITY)?;
        (min_sum, sum_probabilities) = (
            min_sum + i128::from(min_score) + first_retained_index as i128,
            convolved_probabilities[first_retained_index..=last_retained_index].into(),
        );
    }
    Some(DiceOutcomeProbabilities((min_sum..).zip(sum_probabilities).collect()))
}

fn approximate_tail_probabilities(
    roll_samples: &[RollSample],
    deviation_from_mean: f64,
) -> [FloatProbability; 2] {
    let compute_roll_variance = |RollSample { score_distribution, .. }: &RollSample| {
        let single_roll_mean_score =
            score_distribution.compute_mean(|&possible_score| possible_score);
        score_distribution
            .0
            .iter()
            .map(|&(possible_score, score_probability)| {
                (possible_score as f64 - single_roll_mean_score).powi(2) * score_probability
            })
            .sum::<f64>()
    };
    let normal_distribution =
        Normal::new(0.0, roll_samples.iter().map(compute_roll_variance).sum::<f64>().sqrt());
    // Continuity correction: each integer sum covers 0.5 on either side of it.
    normal_distribution
        .map_or([1.0; 2], |normal_distribution| {
            [
                normal_distribution.cdf(deviation_from_mean + 0.5),
                normal_distribution.sf(deviation_from_mean - 0.5),
            ]
        })
        .map(FloatProbability)
}
