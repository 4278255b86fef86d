//! The exact odds of an expression. A total's weight is its number of equally likely outcomes.

mod cost;
mod dice_sum;
mod die;
mod distribution;
mod fraction;
mod group;
mod keep;
mod mean;
mod series;
mod size;

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use self::dice_sum::DiceSum;
use self::distribution::Distribution;
pub use self::fraction::Fraction;
use super::notation::{DicePool, Expression, Operator, RollList, Term};
use super::probability::DiceOutcomeProbabilities;

pub const MAX_ODDS_DICE_COUNT: u32 = 1_000;
pub const MAX_OUTCOME_COUNT: usize = 20_000;

/// The limit that computing an expression's odds would exceed. It can still be rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OddsError {
    /// The expression has too many dice for an exact calculation.
    TooManyDice,
    /// The expression, or a part of it, has more than 20,000 possible totals.
    TooManyOutcomes,
    /// The exact fractions would take more than about a second to compute.
    TooExpensive,
}

impl std::error::Error for OddsError {}

/// Every possible total of an expression, with its exact probability. They add up to 1.
pub struct Odds {
    possible_totals: Vec<i64>,
    /// The weight of the totals below each total, followed by the total weight.
    cumulative_weights: Vec<BigUint>,
    distinct_throw_weights: Vec<u64>,
    /// If any die explodes, the weight of the rolls in which no chain is truncated.
    untruncated_rolls_weight: Option<BigUint>,
}

impl Expression {
    /// Computes the exact probability of every total.
    ///
    /// # Errors
    /// If it exceeds one of the limits on odds.
    pub fn odds(&self) -> Result<Odds, OddsError> {
        self.compute_odds_within_cost(cost::MAX_COMPUTATION_COST)
    }

    /// [`Expression::odds`] with a far lower cost limit, for processing many rolls.
    ///
    /// # Errors
    /// If it exceeds one of those limits.
    pub fn compute_cheap_odds(&self) -> Result<Odds, OddsError> {
        self.compute_odds_within_cost(cost::MAX_CHEAP_COMPUTATION_COST)
    }

    fn compute_odds_within_cost(&self, max_cost: u128) -> Result<Odds, OddsError> {
        if self.count_dice() > MAX_ODDS_DICE_COUNT {
            return Err(OddsError::TooManyDice);
        }
        cost::check_computation_cost(&self.root_term, max_cost)?;
        let (distribution, pools) =
            (compute_distribution(&self.root_term)?, self.root_term.list_pools());
        let compute_untruncated_rolls_weight = || {
            pools
                .iter()
                .map(|pool| die::compute_untruncated_chains_weight(pool).pow(pool.die_count))
                .product()
        };
        Ok(Odds {
            possible_totals: distribution.0.iter().map(|(total, _)| *total).collect(),
            cumulative_weights: distribution.compute_cumulative_weights(),
            distinct_throw_weights: list_distinct_throw_weights(self),
            untruncated_rolls_weight: pools
                .iter()
                .any(|pool| pool.can_explode())
                .then(compute_untruncated_rolls_weight),
        })
    }
}

impl RollList {
    /// Computes the odds of one roll of each item. The items share one work limit equally.
    ///
    /// # Errors
    /// If an item exceeds one of the limits on odds.
    pub fn compute_odds(&self) -> Result<Vec<Odds>, OddsError> {
        let max_cost = cost::MAX_COMPUTATION_COST / self.items().len() as u128;
        self.items().iter().map(|item| item.expression.compute_odds_within_cost(max_cost)).collect()
    }
}

/// Returns numbers such that every prime factor of the total weight divides one of them.
fn list_distinct_throw_weights(expression: &Expression) -> Vec<u64> {
    let unique_throw_weights: BTreeSet<_> =
        expression.root_term.list_pools().into_iter().map(die::get_total_throw_weight).collect();
    unique_throw_weights.into_iter().collect()
}

fn compute_distribution(expression_term: &Term) -> Result<Distribution, OddsError> {
    if let Some(dice_sum) = DiceSum::from_term(expression_term) {
        return Ok(series::compute_sum_distribution(&dice_sum.list_die_distributions_and_counts())
            .into_shifted(dice_sum.constant));
    }
    Ok(match expression_term {
        Term::Number(constant_value) => Distribution(vec![(*constant_value, BigUint::one())]),
        Term::Pool(pool) => compute_pool_distribution(pool),
        Term::Group(term_group) => {
            let member_distributions: Vec<_> = term_group
                .member_terms
                .iter()
                .map(compute_distribution)
                .collect::<Result<_, _>>()?;
            if term_group.count_kept_members() < term_group.member_terms.len() {
                group::compute_group_distribution(term_group, &member_distributions)?
            } else {
                (member_distributions[1..].iter()).try_fold(
                    member_distributions[0].clone(),
                    |sum_distribution, member_distribution| {
                        sum_distribution.convolve(member_distribution)
                    },
                )?
            }
        }
        Term::Negation(negated_term) => compute_distribution(negated_term)?.into_negated(),
        Term::BinaryOperation(left_term, operator, right_term) => {
            let (left_distribution, right_distribution) =
                (compute_distribution(left_term)?, compute_distribution(right_term)?);
            match operator {
                Operator::Plus => left_distribution.convolve(&right_distribution)?,
                Operator::Minus => {
                    left_distribution.convolve(&right_distribution.into_negated())?
                }
                Operator::Times | Operator::Divide => left_distribution.combine_pairwise(
                    &right_distribution,
                    |left_total, right_total| {
                        operator.apply(left_total.into(), right_total.into()) as i64
                    },
                )?,
            }
        }
        Term::TotalComparison(left_term, comparison_operator, right_term) => compute_distribution(
            left_term,
        )?
        .compute_pass_fail_distribution(*comparison_operator, &compute_distribution(right_term)?),
    })
}

fn compute_pool_distribution(pool: &DicePool) -> Distribution {
    let mut ranked_score_weights = die::list_score_weights_by_rank(pool);
    let (die_count, kept_count) = (pool.die_count, pool.count_kept_dice());
    match (pool.drop_lowest_count, pool.drop_highest_count) {
        (0, 0) => series::compute_sum_distribution(&[(
            ranked_score_weights.into_iter().collect(),
            die_count,
        )]),
        (_, 0) => keep::compute_keep_top_distribution(&ranked_score_weights, die_count, kept_count),
        (0, _) => {
            ranked_score_weights.reverse();
            keep::compute_keep_top_distribution(&ranked_score_weights, die_count, kept_count)
        }
        (drop_lowest_count, _) => keep::compute_keep_middle_distribution(
            &ranked_score_weights,
            die_count,
            drop_lowest_count..drop_lowest_count + kept_count,
        ),
    }
}

/// Returns the indices of the ascending `sorted_totals` that are within `total_range`.
fn find_total_index_range(
    sorted_totals: &[i64],
    total_range: &RangeInclusive<i64>,
) -> Range<usize> {
    let start_index = sorted_totals.partition_point(|total| total < total_range.start());
    start_index..sorted_totals.partition_point(|total| total <= total_range.end()).max(start_index)
}

impl Odds {
    /// The possible totals, in ascending order. There is at least one.
    pub fn totals(&self) -> &[i64] {
        &self.possible_totals
    }

    /// Returns the probability of exactly `total`, which is 0 if it cannot be rolled.
    pub fn get_probability(&self, total: i64) -> Fraction {
        self.get_probability_within(total..=total)
    }

    /// Returns the probability of `min_total` or more.
    pub fn at_least(&self, min_total: i64) -> Fraction {
        self.get_probability_within(min_total..=i64::MAX)
    }

    /// Returns the probability of `max_total` or less.
    pub fn get_probability_at_most(&self, max_total: i64) -> Fraction {
        self.get_probability_within(i64::MIN..=max_total)
    }

    /// Returns the probability of any of `total_range`, including both ends.
    pub fn get_probability_within(&self, total_range: RangeInclusive<i64>) -> Fraction {
        let Range { start: start_index, end: end_index } =
            find_total_index_range(&self.possible_totals, &total_range);
        self.divide_by_total_weight(
            (&self.cumulative_weights[end_index] - &self.cumulative_weights[start_index]).into(),
        )
    }

    /// Returns the probability of a total that satisfies `predicate`.
    pub(crate) fn get_probability_where(&self, predicate: impl Fn(i64) -> bool) -> Fraction {
        let weighted_totals = self.iter_weights().zip(&self.possible_totals);
        self.divide_by_total_weight(
            weighted_totals.filter(|&(_, &total)| predicate(total)).map(|(weight, _)| weight).sum(),
        )
    }

    /// Returns the exact expected value of the total.
    pub fn compute_mean(&self) -> Fraction {
        self.divide_by_total_weight(
            self.iter_weights()
                .zip(&self.possible_totals)
                .map(|(weight, total)| weight * total)
                .sum(),
        )
    }

    /// Converts the odds to floating point.
    pub(crate) fn to_probabilities(&self) -> DiceOutcomeProbabilities<i64> {
        let to_probability =
            |weight| Fraction::new_reduced(weight, self.get_total_weight().clone(), &[]).to_f64();
        DiceOutcomeProbabilities(
            self.possible_totals
                .iter()
                .copied()
                .zip(self.iter_weights().map(to_probability))
                .collect(),
        )
    }

    /// If dice explode, returns the probability that some chain is truncated at its maximum length.
    /// Such rolls are among the totals, as truncated; all other rolls are the same as with no limit.
    pub fn get_truncation_probability(&self) -> Option<Fraction> {
        self.untruncated_rolls_weight.as_ref().map(|untruncated_rolls_weight| {
            self.divide_by_total_weight((self.get_total_weight() - untruncated_rolls_weight).into())
        })
    }

    /// Returns the weight of each total.
    fn iter_weights(&self) -> impl Iterator<Item = BigInt> {
        self.cumulative_weights.windows(2).map(|cumulative_weight_pair| {
            BigInt::from(&cumulative_weight_pair[1] - &cumulative_weight_pair[0])
        })
    }

    fn get_total_weight(&self) -> &BigUint {
        &self.cumulative_weights[self.possible_totals.len()]
    }

    fn divide_by_total_weight(&self, outcome_weight: BigInt) -> Fraction {
        let total_weight =
            if outcome_weight.is_zero() { BigUint::one() } else { self.get_total_weight().clone() };
        Fraction::new_reduced(outcome_weight, total_weight, &self.distinct_throw_weights)
    }
}
