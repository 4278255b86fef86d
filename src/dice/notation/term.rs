//! The syntax tree of an expression.

use num_integer::Integer;

use super::comparison::Comparison;
use super::pool::DicePool;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i64),
    Pool(Box<DicePool>),
    Group(RankedTermGroup),
    Negation(Box<Self>),
    BinaryOperation(Box<Self>, Operator, Box<Self>),
    /// 1 if the two totals satisfy the comparison, and otherwise 0.
    TotalComparison(Box<Self>, Comparison, Box<Self>),
}

/// Two or more totals, which are ranked. Those that are not dropped are added up.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedTermGroup {
    pub member_terms: Vec<Term>,
    pub drop_lowest_count: u32,
    pub drop_highest_count: u32,
}

impl RankedTermGroup {
    pub fn count_kept_members(&self) -> usize {
        self.member_terms.len() - (self.drop_lowest_count + self.drop_highest_count) as usize
    }

    /// Returns the indices of the kept members. Of equal `member_totals`, the earlier ranks lower.
    pub fn list_kept_indices(&self, member_totals: &[impl Ord]) -> Vec<usize> {
        let mut ranked_member_indices: Vec<_> = (0..member_totals.len()).collect();
        ranked_member_indices.sort_by_key(|&member_index| &member_totals[member_index]);
        ranked_member_indices[self.drop_lowest_count as usize..][..self.count_kept_members()]
            .to_vec()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    /// Rounds toward negative infinity. The parser rejects a divisor whose range includes 0.
    Divide,
}

impl Operator {
    pub fn apply(self, left_operand: i128, right_operand: i128) -> i128 {
        match self {
            Self::Plus => left_operand + right_operand,
            Self::Minus => left_operand - right_operand,
            Self::Times => left_operand * right_operand,
            Self::Divide => Integer::div_floor(&left_operand, &right_operand),
        }
    }
}

impl Term {
    /// Returns the minimum and maximum total. The parser keeps every operand below 2^53, so the
    /// product of two operands fits.
    pub fn get_bounds(&self) -> (i128, i128) {
        match self {
            Self::Number(constant_value) => ((*constant_value).into(), (*constant_value).into()),
            Self::Pool(pool) => (pool.total_bounds.0.into(), pool.total_bounds.1.into()),
            Self::Group(term_group) => {
                let (member_minimums, member_maximums): (Vec<_>, Vec<_>) =
                    term_group.member_terms.iter().map(Self::get_bounds).unzip();
                let sum_kept_members = |bound_per_member: Vec<i128>| {
                    term_group
                        .list_kept_indices(&bound_per_member)
                        .into_iter()
                        .map(|member_index| bound_per_member[member_index])
                        .sum()
                };
                (sum_kept_members(member_minimums), sum_kept_members(member_maximums))
            }
            Self::Negation(negated_term) => {
                let (operand_min, operand_max) = negated_term.get_bounds();
                (-operand_max, -operand_min)
            }
            Self::BinaryOperation(left_term, operator, right_term) => {
                let ((left_min, left_max), (right_min, right_max)) =
                    (left_term.get_bounds(), right_term.get_bounds());
                let mut operand_bound_combinations = [
                    (left_min, right_min),
                    (left_min, right_max),
                    (left_max, right_min),
                    (left_max, right_max),
                ]
                .map(|(left_value, right_value)| operator.apply(left_value, right_value));
                operand_bound_combinations.sort_unstable();
                (operand_bound_combinations[0], operand_bound_combinations[3])
            }
            Self::TotalComparison(..) => (0, 1),
        }
    }

    /// Whether it only adds and subtracts numbers and pools that count successes.
    pub fn is_sum_of_success_counts(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Pool(pool) => pool.success_test.is_some(),
            Self::BinaryOperation(left_term, Operator::Plus | Operator::Minus, right_term) => {
                left_term.is_sum_of_success_counts() && right_term.is_sum_of_success_counts()
            }
            _ => false,
        }
    }

    /// Returns its pools, from left to right.
    pub fn list_pools(&self) -> Vec<&DicePool> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Pool(pool) => vec![pool],
            Self::Group(term_group) => {
                term_group.member_terms.iter().flat_map(Self::list_pools).collect()
            }
            Self::Negation(negated_term) => negated_term.list_pools(),
            Self::BinaryOperation(left_term, _, right_term)
            | Self::TotalComparison(left_term, _, right_term) => {
                [left_term.list_pools(), right_term.list_pools()].concat()
            }
        }
    }
}
