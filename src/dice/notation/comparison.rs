//! Comparison operators.

use std::fmt;

use super::value_set::{INFINITE_BOUND, ValueSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    LessThan,
    AtMost,
    Equal,
    NotEqual,
    AtLeast,
    GreaterThan,
}

impl Comparison {
    /// Returns the values that satisfy this comparison with `target_number`.
    pub fn to_value_set(self, target_number: i64) -> ValueSet {
        match self {
            Self::LessThan => ValueSet::from_bounds(-INFINITE_BOUND, target_number - 1),
            Self::AtMost => ValueSet::from_bounds(-INFINITE_BOUND, target_number),
            Self::Equal => ValueSet::from_bounds(target_number, target_number),
            Self::NotEqual => Self::LessThan
                .to_value_set(target_number)
                .union(&Self::GreaterThan.to_value_set(target_number)),
            Self::AtLeast => ValueSet::from_bounds(target_number, INFINITE_BOUND),
            Self::GreaterThan => ValueSet::from_bounds(target_number + 1, INFINITE_BOUND),
        }
    }

    pub fn is_satisfied(self, tested_value: i64, target_number: i64) -> bool {
        match self {
            Self::LessThan => tested_value < target_number,
            Self::AtMost => tested_value <= target_number,
            Self::Equal => tested_value == target_number,
            Self::NotEqual => tested_value != target_number,
            Self::AtLeast => tested_value >= target_number,
            Self::GreaterThan => tested_value > target_number,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::LessThan => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::AtLeast => ">=",
            Self::GreaterThan => ">",
        })
    }
}
