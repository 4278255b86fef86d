//! What a roll is for: free text, which forums and mail programs alter in small ways.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::document::sanitize_user_text;
use crate::input::{normalize_spaces_and_invisibles, undo_autocorrect};

/// In characters.
pub const MAX_PURPOSE_LENGTH: usize = 200;
/// A forum may remove these from the text that it displays, or add a backslash before them.
const MARKDOWN_CHARACTERS: [char; 4] = ['*', '_', '~', '|'];

/// One non-empty line with single spaces and no control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purpose(String);

#[derive(Debug)]
pub struct PurposeTooLongError {
    pub character_count: usize,
}

impl Purpose {
    /// Normalizes `raw_text`. Blank text gives the default purpose.
    ///
    /// # Errors
    /// If it has more than [`MAX_PURPOSE_LENGTH`] characters.
    pub fn new(raw_text: &str) -> Result<Self, PurposeTooLongError> {
        let text_without_autocorrect: String =
            normalize_spaces_and_invisibles(raw_text).chars().map(undo_autocorrect).collect();
        let normalized_text = sanitize_user_text(&text_without_autocorrect)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        match normalized_text.chars().count() {
            0 => Ok(Self::default()),
            1..=MAX_PURPOSE_LENGTH => Ok(Self(normalized_text)),
            character_count => Err(PurposeTooLongError { character_count }),
        }
    }

    /// Whether the two are equal but for letter case, spaces and Markdown's emphasis.
    pub fn is_equivalent_to(&self, other_purpose: &Self) -> bool {
        let [own_text, other_text] = [self, other_purpose].map(|purpose| {
            // A strikethrough, and a space between two numbers, change the meaning.
            let lowercase_text =
                purpose.0.to_lowercase().replace('…', "...").replace('\\', "").replace("~~", "\n");
            lowercase_text.replace(MARKDOWN_CHARACTERS, "").split(' ').fold(
                String::new(),
                |joined_words, word| {
                    let is_space_between_digits = joined_words.ends_with(char::is_numeric)
                        && word.starts_with(char::is_numeric);
                    joined_words + if is_space_between_digits { " " } else { "" } + word
                },
            )
        });
        own_text == other_text
    }

    /// Whether it is `other_purpose`, then punctuation and any more text, as in "Attack - your go".
    pub fn is_extension_of(&self, other_purpose: &Self) -> bool {
        self.0.strip_prefix(&other_purpose.0).is_some_and(|trailing_text| {
            !trailing_text.trim_start().starts_with(char::is_alphanumeric)
        })
    }

    /// Returns only the letters and digits, in lower case.
    pub fn to_alphanumeric_key(&self) -> String {
        self.0.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
    }
}

impl Default for Purpose {
    fn default() -> Self {
        Self("no stated purpose".into())
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
