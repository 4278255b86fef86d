//! Parses the modifiers that keep or drop the dice of a pool, or the members of a group.

use super::error::NotationErrorKind;
use super::scan::{NotationScanner, ParseResult};

#[derive(Clone, Copy)]
pub enum KeepDropMode {
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
}

/// A bare `d` also drops the lowest, but is not listed, because it can be the start of a die.
pub const KEEP_DROP_TOKENS: [(&str, KeepDropMode); 5] = [
    ("kh", KeepDropMode::KeepHighest),
    ("kl", KeepDropMode::KeepLowest),
    ("k", KeepDropMode::KeepHighest),
    ("dh", KeepDropMode::DropHighest),
    ("dl", KeepDropMode::DropLowest),
];

/// Parses the number after a modifier's token. Returns how many of the lowest, and how many of the
/// highest, it drops from `available_count` values.
pub fn parse_drop_counts(
    scanner: &mut NotationScanner,
    modifier_start_index: usize,
    keep_drop_mode: KeepDropMode,
    available_count: u32,
) -> ParseResult<(u32, u32)> {
    use KeepDropMode::{DropHighest, DropLowest, KeepHighest, KeepLowest};
    let (modifier_count_argument, available_count) =
        (scanner.take_number()?.unwrap_or(1), i64::from(available_count));
    let dropped_count = match keep_drop_mode {
        KeepHighest | KeepLowest => available_count - modifier_count_argument,
        DropHighest | DropLowest => modifier_count_argument,
    };
    if !(0..available_count).contains(&dropped_count) {
        let modifier_text = scanner.get_text_since(modifier_start_index);
        let error_kind = if dropped_count < 0 {
            NotationErrorKind::TooManyDiceKept { modifier: modifier_text, available_count }
        } else {
            NotationErrorKind::NoDiceKept { modifier: modifier_text, available_count }
        };
        return Err(scanner.make_error_at_index(modifier_start_index, error_kind));
    }
    Ok(match keep_drop_mode {
        KeepHighest | DropLowest => (dropped_count as u32, 0),
        KeepLowest | DropHighest => (0, dropped_count as u32),
    })
}
