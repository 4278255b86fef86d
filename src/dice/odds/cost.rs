//! Estimates the cost of computing odds in advance, so that an expensive request fails at once.
//! The unit is about one multiplication of two 64-bit words. The small factors below are rough
//! weights: they decide only what is rejected and which method is used, never what the odds are.

use num_bigint::BigUint;

use super::dice_sum::DiceSum;
use super::distribution::Distribution;
use super::size::{
    BIG_INTEGER_BASE_COST, DistributionSize, MAX_OUTCOME_COUNT_U128, estimate_multiplication_cost,
};
use super::{OddsError, die, group, series};
use crate::dice::notation::{DicePool, Operator, RankedTermGroup, Term};

/// Less than a second of CPU time.
pub const MAX_COMPUTATION_COST: u128 = 1_000_000_000;
pub const MAX_CHEAP_COMPUTATION_COST: u128 = 80_000_000;

/// # Errors
/// If the odds of `expression_term` have too many outcomes, or cost more than `max_cost` to compute and format.
pub fn check_computation_cost(expression_term: &Term, max_cost: u128) -> Result<(), OddsError> {
    let mut remaining_cost_budget = CostBudget(max_cost);
    let DistributionSize { outcome_count, weight_bit_count, .. } =
        remaining_cost_budget.estimate_term_size(expression_term)?;
    remaining_cost_budget.deduct_cost(
        outcome_count * 10 * estimate_multiplication_cost(weight_bit_count, weight_bit_count),
    )
}

/// The cost of listing one total of a die, for each throw of its chain.
const FACE_ENUMERATION_COST: u128 = 20 * BIG_INTEGER_BASE_COST;

struct CostBudget(u128);

impl CostBudget {
    fn deduct_cost(&mut self, cost: u128) -> Result<(), OddsError> {
        self.0 = self.0.checked_sub(cost).ok_or(OddsError::TooExpensive)?;
        Ok(())
    }

    fn estimate_term_size(
        &mut self,
        expression_term: &Term,
    ) -> Result<DistributionSize, OddsError> {
        let (min_total, max_total) = expression_term.get_bounds();
        let total_span = max_total.abs_diff(min_total);
        if let Some(dice_sum) = DiceSum::from_term(expression_term) {
            if total_span >= MAX_OUTCOME_COUNT_U128 {
                return Err(OddsError::TooManyOutcomes);
            }
            let die_distributions_and_counts = dice_sum.list_die_distributions_and_counts();
            let outcome_count: usize = die_distributions_and_counts
                .iter()
                .map(|(die_distribution, _)| die_distribution.0.len())
                .sum();
            self.deduct_cost(outcome_count as u128 * FACE_ENUMERATION_COST)?;
            return self.estimate_sum_size(&die_distributions_and_counts, total_span);
        }
        match expression_term {
            Term::Number(_) => Ok(DistributionSize {
                outcome_count: 1,
                total_span,
                weight_bit_count: 1,
                contains_multiplication: false,
            }),
            Term::Pool(pool) => self.estimate_pool_size(pool, total_span),
            Term::Group(term_group) => self.estimate_group_size(term_group, total_span),
            Term::Negation(negated_term) => self.estimate_term_size(negated_term),
            Term::BinaryOperation(left_term, operator, right_term) => {
                let (left_size, right_size) =
                    (self.estimate_term_size(left_term)?, self.estimate_term_size(right_term)?);
                self.estimate_operation_size(&left_size, *operator, &right_size, total_span)
            }
            Term::TotalComparison(left_term, _, right_term) => {
                let (left_size, right_size) =
                    (self.estimate_term_size(left_term)?, self.estimate_term_size(right_term)?);
                self.deduct_cost(
                    (left_size.outcome_count + right_size.outcome_count)
                        * estimate_multiplication_cost(
                            left_size.weight_bit_count,
                            right_size.weight_bit_count,
                        ),
                )?;
                Ok(DistributionSize {
                    outcome_count: 2,
                    total_span,
                    weight_bit_count: left_size.weight_bit_count + right_size.weight_bit_count,
                    contains_multiplication: false,
                })
            }
        }
    }

    fn estimate_operation_size(
        &mut self,
        left_size: &DistributionSize,
        operator: Operator,
        right_size: &DistributionSize,
        total_span: u128,
    ) -> Result<DistributionSize, OddsError> {
        let is_plus_or_minus = matches!(operator, Operator::Plus | Operator::Minus);
        let has_product = !is_plus_or_minus
            || left_size.contains_multiplication
            || right_size.contains_multiplication;
        if !has_product && total_span >= MAX_OUTCOME_COUNT_U128 {
            return Err(OddsError::TooManyOutcomes);
        }
        let pairwise_cost = left_size.estimate_pairwise_cost(right_size);
        self.deduct_cost(if is_plus_or_minus {
            pairwise_cost.min(left_size.estimate_packed_convolution_cost(right_size))
        } else {
            pairwise_cost
        })?;
        Ok(DistributionSize {
            outcome_count: (left_size.outcome_count * right_size.outcome_count)
                .min(total_span + 1)
                .min(MAX_OUTCOME_COUNT_U128),
            total_span,
            weight_bit_count: left_size.weight_bit_count + right_size.weight_bit_count,
            contains_multiplication: has_product,
        })
    }

    fn estimate_group_size(
        &mut self,
        term_group: &RankedTermGroup,
        total_span: u128,
    ) -> Result<DistributionSize, OddsError> {
        let member_sizes: Vec<_> = (term_group.member_terms.iter())
            .map(|member_term| self.estimate_term_size(member_term))
            .collect::<Result<_, _>>()?;
        if term_group.count_kept_members() == term_group.member_terms.len() {
            return member_sizes[1..].iter().try_fold(member_sizes[0], |sum_size, member_size| {
                let sum_span = sum_size.total_span + member_size.total_span;
                self.estimate_operation_size(&sum_size, Operator::Plus, member_size, sum_span)
            });
        }
        let (kept_ranks, member_count) =
            (group::get_kept_ranks_and_direction(term_group).0, member_sizes.len() as u128);
        let member_outcome_count_sum: u128 =
            member_sizes.iter().map(|member_size| member_size.outcome_count).sum();
        let weight_bit_count =
            member_sizes.iter().map(|member_size| member_size.weight_bit_count).sum();
        let iter_member_total_bounds = || term_group.member_terms.iter().map(Term::get_bounds);
        let member_totals_union_span = (iter_member_total_bounds()
            .map(|member_total_bounds| member_total_bounds.1)
            .max()
            .unwrap_or(0))
        .abs_diff(
            iter_member_total_bounds()
                .map(|member_total_bounds| member_total_bounds.0)
                .min()
                .unwrap_or(0),
        );
        let count_partial_sums = |summed_member_count: usize| {
            (member_outcome_count_sum.saturating_pow(summed_member_count as u32))
                .min(member_totals_union_span * summed_member_count as u128 + 1)
        };
        let step_cost = BIG_INTEGER_BASE_COST
            + estimate_multiplication_cost(weight_bit_count / 2, weight_bit_count / 2);
        // At each rank, there is a state for each subset of that many members.
        let mut state_count: u128 = 1;
        for rank_index in 0..kept_ranks.end {
            let step_count =
                count_partial_sums(rank_index.saturating_sub(kept_ranks.start)) + member_count;
            self.deduct_cost(
                (state_count * member_outcome_count_sum).saturating_mul(step_count * step_cost),
            )?;
            state_count =
                state_count * (member_count - rank_index as u128) / (rank_index as u128 + 1);
        }
        Ok(DistributionSize {
            outcome_count: count_partial_sums(kept_ranks.len())
                .min(total_span + 1)
                .min(MAX_OUTCOME_COUNT_U128),
            total_span,
            weight_bit_count,
            contains_multiplication: member_sizes
                .iter()
                .any(|member_size| member_size.contains_multiplication),
        })
    }

    /// Estimates [`series::compute_sum_distribution`].
    fn estimate_sum_size(
        &mut self,
        die_distributions_and_counts: &[(Distribution, u32)],
        total_span: u128,
    ) -> Result<DistributionSize, OddsError> {
        let (mut recurrence_term_count, mut max_lag, mut factor_bit_count) = (2, 2, 0);
        let mut total_weight = BigUint::from(1u8);
        for (die_distribution, die_count) in die_distributions_and_counts {
            let die_size = die_distribution.get_size_metrics();
            recurrence_term_count *=
                series::compute_weight_differences(die_distribution).len() as u128;
            max_lag += die_size.total_span + 1;
            factor_bit_count += die_size.weight_bit_count;
            total_weight *= die_distribution.get_total_weight().pow(*die_count);
        }
        let weight_bit_count = u128::from(total_weight.bits());
        if !matches!(die_distributions_and_counts, [(_, 1)]) {
            let recurrence_term_cost = 2 * BIG_INTEGER_BASE_COST
                + estimate_multiplication_cost(weight_bit_count, factor_bit_count);
            self.deduct_cost(
                total_span * recurrence_term_count.min(max_lag) * recurrence_term_cost,
            )?;
        }
        Ok(DistributionSize {
            outcome_count: total_span + 1,
            total_span,
            weight_bit_count,
            contains_multiplication: false,
        })
    }

    fn estimate_pool_size(
        &mut self,
        pool: &DicePool,
        total_span: u128,
    ) -> Result<DistributionSize, OddsError> {
        // Unless each throw is tested, every total of one die has to be listed.
        let (min_chain_total, max_chain_total) =
            pool.get_chain_totals(|die_values| die_values).get_bounds();
        let enumerated_die_total_span = if pool.is_tested_per_throw() {
            0
        } else {
            max_chain_total.abs_diff(min_chain_total).into()
        };
        if total_span.max(enumerated_die_total_span) >= MAX_OUTCOME_COUNT_U128 {
            return Err(OddsError::TooManyOutcomes);
        }
        self.deduct_cost(
            enumerated_die_total_span
                * u128::from(pool.get_max_chain_length())
                * FACE_ENUMERATION_COST,
        )?;
        let ranked_score_weights = die::list_score_weights_by_rank(pool);
        let ranked_score_count = ranked_score_weights.len() as u128;
        let die_distribution: Distribution = ranked_score_weights.into_iter().collect();
        if pool.count_kept_dice() == pool.die_count {
            return self.estimate_sum_size(&[(die_distribution, pool.die_count)], total_span);
        }
        let (weight_difference_count, die_distribution_size) = (
            series::compute_weight_differences(&die_distribution).len() as u128,
            die_distribution.get_size_metrics(),
        );
        let (die_count, kept_count) =
            (u128::from(pool.die_count), u128::from(pool.count_kept_dice()));
        let weight_bit_count =
            u128::from(die_distribution.get_total_weight().pow(pool.die_count).bits());
        let multiplication_cost =
            estimate_multiplication_cost(weight_bit_count, die_distribution_size.weight_bit_count);
        self.deduct_cost(match (pool.drop_lowest_count, pool.drop_highest_count) {
            (_, 0) | (0, _) => {
                let convolution_cost = (kept_count * kept_count - 1)
                    * die_distribution_size.total_span
                    * (weight_difference_count + 1)
                    * multiplication_cost
                    / 4;
                ranked_score_count
                    * (convolution_cost
                        + kept_count
                            * estimate_multiplication_cost(
                                weight_bit_count,
                                die_count + weight_bit_count / 2,
                            ))
            }
            _ => {
                ranked_score_count
                    * die_count
                    * die_count
                    * (total_span / 4 + 2)
                    * (BIG_INTEGER_BASE_COST
                        + estimate_multiplication_cost(weight_bit_count / 2, weight_bit_count / 2))
            }
        })?;
        Ok(DistributionSize {
            outcome_count: total_span + 1,
            total_span,
            weight_bit_count,
            contains_multiplication: false,
        })
    }
}
