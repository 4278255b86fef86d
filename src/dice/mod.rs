//! Dice generation: contributions are hashed into a seed, which keys a stream of dice.
//! Also dice notation, and its exact odds.

mod hexadecimal;
mod notation;
mod odds;
mod probability;
mod seed;
mod stream;

pub use self::hexadecimal::{Digest, HexBytes, HexError};
pub use self::notation::{
    ExpectedSyntax, Expression, MAX_DIE_CHAIN_LENGTH, Meaning, NotationError, NotationErrorKind,
    NotationRevision, RollList, RollListItem, RollResult, starts_with_dice,
    starts_with_optionally_labelled_dice,
};
pub use self::odds::{Fraction, MAX_ODDS_DICE_COUNT, MAX_OUTCOME_COUNT, Odds, OddsError};
pub use self::probability::{DiceEnumerator, DiceOutcomeProbabilities, FloatProbability};
pub use self::seed::{
    LUCK_LENGTH_RANGE, Luck, LuckError, SeedSecret, build_seed_text, normalize_luck_text,
};
pub use self::stream::{DiceStream, MAX_DIE_SIDE_COUNT, shuffle_items};
