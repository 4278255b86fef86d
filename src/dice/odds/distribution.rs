//! The weight (number of outcomes) of each total, and arithmetic on two independent rolls.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::size::DistributionSize;
use super::{MAX_OUTCOME_COUNT, OddsError, find_total_index_range};
use crate::dice::notation::Comparison;

/// Totals in ascending order, each with a non-zero weight.
#[derive(Clone, Default)]
pub struct Distribution(pub Vec<(i64, BigUint)>);

/// Adds the weight of `next_weighted_total` to `merged_weighted_total` if their totals are equal,
/// and returns whether they were.
pub fn merge_equal_totals(
    next_weighted_total: &mut (i64, BigUint),
    merged_weighted_total: &mut (i64, BigUint),
) -> bool {
    if next_weighted_total.0 == merged_weighted_total.0 {
        merged_weighted_total.1 += &next_weighted_total.1;
    }
    next_weighted_total.0 == merged_weighted_total.0
}

impl FromIterator<(i64, BigUint)> for Distribution {
    /// The totals may come in any order, and more than once.
    fn from_iter<I: IntoIterator<Item = (i64, BigUint)>>(weighted_totals: I) -> Self {
        let mut sorted_weighted_totals: Vec<_> =
            weighted_totals.into_iter().filter(|(_, weight)| !weight.is_zero()).collect();
        sorted_weighted_totals.sort_by_key(|(total, _)| *total);
        sorted_weighted_totals.dedup_by(merge_equal_totals);
        Self(sorted_weighted_totals)
    }
}

impl Distribution {
    pub fn get_min_total(&self) -> i64 {
        self.0.first().map_or(0, |(total, _)| *total)
    }

    /// Returns the difference between the maximum and minimum totals.
    pub fn get_total_span(&self) -> usize {
        self.0.last().map_or(0, |(total, _)| total.abs_diff(self.get_min_total()) as usize)
    }

    pub fn get_size_metrics(&self) -> DistributionSize {
        let (outcome_count, total_span) = (self.0.len() as u128, self.get_total_span() as u128);
        DistributionSize {
            outcome_count,
            total_span,
            weight_bit_count: self.get_total_weight().bits().into(),
            contains_multiplication: false,
        }
    }

    pub fn get_total_weight(&self) -> BigUint {
        self.0.iter().map(|(_, outcome_weight)| outcome_weight).sum()
    }

    /// Returns the weight of the totals below each total, followed by the total weight.
    pub fn compute_cumulative_weights(&self) -> Vec<BigUint> {
        let mut cumulative_weights = vec![BigUint::zero()];
        for (total_index, (_, outcome_weight)) in self.0.iter().enumerate() {
            cumulative_weights.push(&cumulative_weights[total_index] + outcome_weight);
        }
        cumulative_weights
    }

    pub fn into_shifted(self, total_offset: i64) -> Self {
        Self(self.0.into_iter().map(|(total, weight)| (total + total_offset, weight)).collect())
    }

    pub fn into_negated(self) -> Self {
        Self(self.0.into_iter().rev().map(|(total, weight)| (-total, weight)).collect())
    }

    pub fn convolve(&self, other_distribution: &Self) -> Result<Self, OddsError> {
        if self.get_size_metrics().is_packing_cheaper(&other_distribution.get_size_metrics()) {
            Ok(self.convolve_packed(other_distribution))
        } else {
            self.combine_pairwise(other_distribution, |left_total, right_total| {
                left_total + right_total
            })
        }
    }

    /// Applies `combine_totals` to every pair of totals.
    pub fn combine_pairwise(
        &self,
        other_distribution: &Self,
        combine_totals: impl Fn(i64, i64) -> i64,
    ) -> Result<Self, OddsError> {
        let mut weights_by_total = BTreeMap::<_, BigUint>::new();
        for (left_total, left_weight) in &self.0 {
            for (right_total, right_weight) in &other_distribution.0 {
                *weights_by_total.entry(combine_totals(*left_total, *right_total)).or_default() +=
                    left_weight * right_weight;
            }
            if weights_by_total.len() > MAX_OUTCOME_COUNT {
                return Err(OddsError::TooManyOutcomes);
            }
        }
        Ok(Self(weights_by_total.into_iter().collect()))
    }

    /// Convolves by one big multiplication (Kronecker substitution): each total's weight is a digit,
    /// in a base so large that nothing carries.
    pub fn convolve_packed(&self, other_distribution: &Self) -> Self {
        let limbs_per_digit = (self.get_total_weight().bits()
            + other_distribution.get_total_weight().bits())
        .div_ceil(32)
        .max(1) as usize;
        let pack_weights = |distribution_to_pack: &Self| {
            let mut packed_limbs =
                vec![0; (distribution_to_pack.get_total_span() + 1) * limbs_per_digit];
            for (total, weight) in &distribution_to_pack.0 {
                let weight_destination_limbs = &mut packed_limbs
                    [(total - distribution_to_pack.get_min_total()) as usize * limbs_per_digit..];
                weight_destination_limbs
                    .iter_mut()
                    .zip(weight.iter_u32_digits())
                    .for_each(|(target_limb, weight_limb)| *target_limb = weight_limb);
            }
            BigUint::new(packed_limbs)
        };
        let product_limbs = (pack_weights(self) * pack_weights(other_distribution)).to_u32_digits();
        (self.get_min_total() + other_distribution.get_min_total()..)
            .zip(product_limbs.chunks(limbs_per_digit).map(BigUint::from_slice))
            .collect()
    }

    /// Returns the distribution of `comparison_operator` between this total and `right_distribution`: 1 if
    /// true, else 0.
    pub fn compute_pass_fail_distribution(
        &self,
        comparison_operator: Comparison,
        right_distribution: &Self,
    ) -> Self {
        let left_operand_totals: Vec<_> = self.0.iter().map(|(total, _)| *total).collect();
        let cumulative_weights = self.compute_cumulative_weights();
        let get_passing_weight = |(other_total, other_weight): &(i64, BigUint)| {
            let get_interval_weight = |(min_total, max_total)| {
                let interval_index_range =
                    find_total_index_range(&left_operand_totals, &(min_total..=max_total));
                &cumulative_weights[interval_index_range.end]
                    - &cumulative_weights[interval_index_range.start]
            };
            let passing_totals = comparison_operator.to_value_set(*other_total);
            passing_totals.iter_intervals().map(get_interval_weight).sum::<BigUint>() * other_weight
        };
        let total_passing_weight: BigUint =
            right_distribution.0.iter().map(get_passing_weight).sum();
        [
            (
                0,
                self.get_total_weight() * right_distribution.get_total_weight()
                    - &total_passing_weight,
            ),
            (1, total_passing_weight),
        ]
        .into_iter()
        .collect()
    }
}
