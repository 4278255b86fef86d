//! Means without full distributions. Operands are independent, so their means add and multiply.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::fraction::Fraction;
use super::{die, list_distinct_throw_weights};
use crate::dice::notation::{DicePool, Expression, Operator, Term, ValueSet};

/// The weighted sum of the totals, and the total weight.
type MeanRatio = (BigInt, BigInt);

impl Expression {
    /// Returns the exact mean. Plain sums and products have one at any size; an expression that
    /// keeps, clamps, divides or compares dice has one only within the limits of
    /// [`Expression::compute_cheap_odds`].
    pub fn compute_mean(&self) -> Option<Fraction> {
        match compute_term_mean(&self.root_term) {
            Some((weighted_sum, total_weight)) => Some(Fraction::new_reduced(
                weighted_sum,
                total_weight.into_parts().1,
                &list_distinct_throw_weights(self),
            )),
            None => self.compute_cheap_odds().ok().map(|odds| odds.compute_mean()),
        }
    }
}

fn compute_term_mean(expression_term: &Term) -> Option<MeanRatio> {
    match expression_term {
        Term::Number(constant_value) => Some(((*constant_value).into(), BigInt::one())),
        Term::Pool(pool) => compute_pool_mean(pool),
        Term::Negation(negated_term) => compute_term_mean(negated_term)
            .map(|(weighted_sum, total_weight)| (-weighted_sum, total_weight)),
        Term::BinaryOperation(left_term, operator, right_term) => {
            let ((left_sum, left_weight), (right_sum, right_weight)) =
                (compute_term_mean(left_term)?, compute_term_mean(right_term)?);
            let weighted_sum = match operator {
                Operator::Plus => left_sum * &right_weight + right_sum * &left_weight,
                Operator::Minus => left_sum * &right_weight - right_sum * &left_weight,
                Operator::Times => left_sum * right_sum,
                Operator::Divide => return None,
            };
            Some((weighted_sum, left_weight * right_weight))
        }
        Term::Group(_) | Term::TotalComparison(..) => None,
    }
}

fn compute_pool_mean(pool: &DicePool) -> Option<MeanRatio> {
    if pool.count_kept_dice() < pool.die_count
        || pool.clamp_min_value.or(pool.clamp_max_value).is_some()
        || (pool.success_test.is_some() && !pool.is_tested_per_throw())
    {
        return None;
    }
    let (values_after_rerolls, total_throw_weight) =
        (pool.get_values_after_rerolls(), BigUint::from(die::get_total_throw_weight(pool)));
    let weighted_throw_sum: BigInt = match pool.success_test {
        Some(_) => {
            let get_face_set_weight = |face_set: ValueSet| {
                BigInt::from(die::get_values_weight(
                    pool,
                    &values_after_rerolls.intersection(&face_set),
                ))
            };
            get_face_set_weight(pool.get_passing_values())
                - get_face_set_weight(pool.get_failing_values())
        }
        None => {
            // The faces of each of these intervals are equally likely, so its mean is its midpoint.
            let equally_likely_face_sets = [
                values_after_rerolls.difference(&pool.rerolled_values),
                values_after_rerolls.intersection(&pool.rerolled_values),
            ];
            let doubled_interval_sums = equally_likely_face_sets
                .iter()
                .flat_map(|face_set| face_set.iter_intervals())
                .map(|(min_face, max_face)| {
                    BigInt::from(die::get_values_weight(
                        pool,
                        &ValueSet::from_bounds(min_face, max_face),
                    )) * (min_face + max_face)
                });
            doubled_interval_sums.sum::<BigInt>() / 2
        }
    };
    // A chain has a further throw only if all those before it exploded.
    let (exploding_weight, last_throw_index) = (
        BigUint::from(die::get_values_weight(pool, &pool.exploding_values)),
        pool.get_max_chain_length() - 1,
    );
    let weighted_throw_count: BigUint = (0..=last_throw_index)
        .map(|throw_index| {
            exploding_weight.pow(throw_index)
                * total_throw_weight.pow(last_throw_index - throw_index)
        })
        .sum();
    Some((
        weighted_throw_sum * BigInt::from(weighted_throw_count) * pool.die_count,
        total_throw_weight.pow(pool.get_max_chain_length()).into(),
    ))
}
