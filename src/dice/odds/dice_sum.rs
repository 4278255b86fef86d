//! Recognizes a sum of a few kinds of dice, such as `500d20-300d12+4`. One recurrence gives its
//! distribution far faster than a convolution of its pools.

use super::die;
use super::distribution::Distribution;
use crate::dice::notation::{DicePool, Operator, Term};

/// The number of terms in the recurrence grows exponentially with the number of kinds.
const MAX_DIE_KIND_COUNT: usize = 4;

#[derive(Default)]
pub struct DiceSum {
    /// Each kind as a pool of one die, with whether it is subtracted and the number of such dice.
    die_kinds: Vec<(DicePool, bool, u32)>,
    pub constant: i64,
}

impl DiceSum {
    /// Returns `None` unless `expression_term` only adds and subtracts numbers and dice that neither explode nor
    /// are dropped.
    pub fn from_term(expression_term: &Term) -> Option<Self> {
        let mut dice_sum = Self::default();
        dice_sum.add_term(expression_term, false)?;
        (1..=MAX_DIE_KIND_COUNT).contains(&dice_sum.die_kinds.len()).then_some(dice_sum)
    }

    fn add_term(&mut self, expression_term: &Term, is_negated: bool) -> Option<()> {
        match expression_term {
            Term::Number(constant_value) => {
                self.constant += if is_negated { -constant_value } else { *constant_value }
            }
            Term::Negation(negated_term) => self.add_term(negated_term, !is_negated)?,
            Term::BinaryOperation(
                left_term,
                operator @ (Operator::Plus | Operator::Minus),
                right_term,
            ) => {
                self.add_term(left_term, is_negated)?;
                self.add_term(right_term, is_negated != (*operator == Operator::Minus))?;
            }
            Term::Pool(pool) if !pool.can_explode() && pool.count_kept_dice() == pool.die_count => {
                let single_die_pool =
                    DicePool { die_count: 1, total_bounds: (0, 0), ..(**pool).clone() };
                let matching_die_kind =
                    (self.die_kinds.iter_mut()).find(|(other_die, is_subtracted, _)| {
                        (other_die, *is_subtracted) == (&single_die_pool, is_negated)
                    });
                match matching_die_kind {
                    Some((.., die_count)) => *die_count += pool.die_count,
                    None => self.die_kinds.push((single_die_pool, is_negated, pool.die_count)),
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Returns the distribution of one die of each kind, with the number of such dice.
    pub fn list_die_distributions_and_counts(&self) -> Vec<(Distribution, u32)> {
        let convert_die_kind_to_distribution =
            |(single_die_pool, is_subtracted, die_count): &(DicePool, bool, u32)| {
                let die_distribution: Distribution =
                    die::list_score_weights_by_rank(single_die_pool).into_iter().collect();
                (
                    if *is_subtracted { die_distribution.into_negated() } else { die_distribution },
                    *die_count,
                )
            };
        self.die_kinds.iter().map(convert_die_kind_to_distribution).collect()
    }
}
