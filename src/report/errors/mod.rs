//! The message and the hint of every error. Lower layers only return typed values.

mod analysis;
mod army;
mod audit;
mod dice;
mod format;
mod game;
mod input;
mod input_hints;
mod merge;
mod session;
mod store;
mod submission;
#[cfg(feature = "cli")]
mod ticket;

use crate::document::sanitize_user_text;

/// The maximum number of characters of an invalid value that a message includes.
const MAX_QUOTED_VALUE_LENGTH: usize = 60;

/// Returns `invalid_value_text` in backticks, sanitized and truncated.
fn quote_invalid_value(invalid_value_text: &str) -> String {
    let truncated_value: String =
        invalid_value_text.chars().take(MAX_QUOTED_VALUE_LENGTH).collect();
    format!(
        "`{}{}`",
        sanitize_user_text(&truncated_value),
        if truncated_value.len() < invalid_value_text.len() { "…" } else { "" }
    )
}
