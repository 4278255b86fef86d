//! Dice notation, such as `4d6dl1+2`. A parsed [`Expression`] can be rolled, described and analysed
//! for its odds. `docs/dice-notation.md` states the rules.

mod arithmetic;
mod check_pool;
mod comparison;
mod description;
mod dialect;
mod error;
mod keep_drop;
mod label;
mod parse;
mod pool;
mod prefix;
mod read_group;
mod read_pool;
mod roll;
mod roll_list;
mod scan;
mod split;
mod term;
mod value_set;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use self::comparison::Comparison;
use self::dialect::DiceNotationDialect;
pub use self::dialect::NotationRevision;
pub use self::error::{ExpectedSyntax, Meaning, NotationError, NotationErrorKind};
pub use self::pool::{DicePool, RerollMode};
pub use self::roll::RollResult;
pub use self::roll_list::{RollList, RollListItem};
pub use self::split::{starts_with_dice, starts_with_optionally_labelled_dice};
pub use self::term::{Operator, RankedTermGroup, Term};
pub use self::value_set::ValueSet;

/// The maximum number of dice in one expression.
pub const MAX_DICE_COUNT: u32 = 10_000;
/// The maximum number of dice in an exploding die's chain, and of throws of one die for `r`.
pub const MAX_DIE_CHAIN_LENGTH: u32 = 10;

/// A dice expression that is within every limit, so that rolling it always ends and cannot fail.
///
/// ```
/// let attack: turnseal::Expression = "2D6 + 1".parse()?;
/// assert_eq!(attack.roll(|_sides| 4).total, 9);
/// assert_eq!(attack.words(), "the sum of 2d6, plus 1");
/// assert_eq!(attack.odds()?.at_least(12).to_string(), "1/12");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Expression {
    /// The input, normalized to lower case, with ASCII signs and no spaces.
    #[serde(rename = "text")]
    normalized_notation: String,
    #[serde(rename = "term")]
    pub(super) root_term: Term,
}

impl Expression {
    fn parse_in_dialect(
        raw_notation: &str,
        dialect: DiceNotationDialect,
    ) -> Result<Self, NotationError> {
        parse::parse_expression(scan::NotationScanner::new(raw_notation, dialect)?)
    }

    /// Parses user input for a game whose notation is `notation_revision`.
    pub(crate) fn parse_in_revision(
        raw_notation: &str,
        notation_revision: NotationRevision,
    ) -> Result<Self, NotationError> {
        Self::parse_in_dialect(
            raw_notation,
            DiceNotationDialect { notation_revision, is_from_game_file: false },
        )
    }

    /// Whether a game whose notation is `notation_revision` can store this expression.
    pub(crate) fn is_valid_in_revision(&self, notation_revision: NotationRevision) -> bool {
        notation_revision == NotationRevision::default()
            || Self::parse_in_dialect(
                &self.normalized_notation,
                DiceNotationDialect { notation_revision, is_from_game_file: true },
            )
            .is_ok()
    }

    /// Returns the lowest and highest totals. If a comparison's result is certain, they are bounds.
    pub fn get_range(&self) -> RangeInclusive<i64> {
        let (min_total, max_total) = self.root_term.get_bounds();
        min_total as i64..=max_total as i64
    }

    /// Returns the number of dice, without rerolls and explosions.
    pub fn count_dice(&self) -> u32 {
        self.root_term.list_pools().iter().map(|pool| pool.die_count).sum()
    }

    /// Returns the maximum number of throws in one roll, with every reroll and explosion.
    pub fn get_max_throw_count(&self) -> u32 {
        self.root_term.list_pools().iter().map(|pool| pool.get_max_throw_count()).sum()
    }

    /// Whether it is a pass-or-fail test, whose total is 1 or 0.
    pub fn is_test(&self) -> bool {
        match &self.root_term {
            Term::TotalComparison(..) => true,
            Term::Pool(pool) => pool.success_test.is_some() && self.get_range() == (0..=1),
            _ => false,
        }
    }

    /// Whether its total is a number of successes, perhaps with constants added, and it is not a test.
    pub fn is_success_count(&self) -> bool {
        !self.is_test() && self.root_term.is_sum_of_success_counts()
    }
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(raw_notation: &str) -> Result<Self, NotationError> {
        Self::parse_in_dialect(raw_notation, DiceNotationDialect::default())
    }
}

/// Reads a stored expression, in which `!=` is an explosion and "not equal" is `<>`.
impl TryFrom<String> for Expression {
    type Error = NotationError;

    fn try_from(stored_notation: String) -> Result<Self, NotationError> {
        Self::parse_in_dialect(
            &stored_notation,
            DiceNotationDialect { is_from_game_file: true, ..DiceNotationDialect::default() },
        )
    }
}

impl From<Expression> for String {
    fn from(expression: Expression) -> Self {
        expression.normalized_notation
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.normalized_notation)
    }
}
