//! The names of units, types and terrain.

use std::{cmp::Ordering, fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::error::RulesError;
use crate::document::capitalize;
use crate::input::{Diagnostic, TokenStream, YamlNode};

const MAX_IDENTIFIER_LENGTH: usize = 24;

/// Words of `a-z` and `0-9`, joined by hyphens. It is stored inline, so that states and events copy
/// without allocating.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Identifier([u8; MAX_IDENTIFIER_LENGTH]);

impl Identifier {
    /// Does not validate `identifier_text`, which must be a valid identifier.
    pub const fn new_unchecked(identifier_text: &str) -> Self {
        let mut padded_bytes = [0; MAX_IDENTIFIER_LENGTH];
        padded_bytes
            .split_at_mut(identifier_text.len())
            .0
            .copy_from_slice(identifier_text.as_bytes());
        Self(padded_bytes)
    }

    /// Parses and normalizes a name from user input.
    ///
    /// # Errors
    /// If `name_node` is not a valid name.
    pub fn read(name_node: &YamlNode) -> Result<Self, Diagnostic> {
        let normalized_name = TokenStream::new(name_node)?.iter().collect::<Vec<_>>().join("-");
        let raw_name = name_node.as_text()?;
        normalized_name.parse().map_err(|_| {
            name_node.create_diagnostic(RulesError::InvalidName { raw_name: raw_name.into() })
        })
    }

    /// Returns the name in title case, as in "Mounted Knights".
    pub fn to_title_case(&self) -> String {
        self.as_str().split('-').map(capitalize).collect::<Vec<_>>().join(" ")
    }

    /// Returns this name with the suffix `suffix_number`, which replaces any numeric suffix.
    pub(super) fn with_numeric_suffix(self, suffix_number: u32) -> Self {
        let (identifier_text, suffix_text) = (self.as_str(), format!("-{suffix_number}"));
        let name_stem = identifier_text
            .rsplit_once('-')
            .filter(|(_, last_word)| last_word.parse::<u32>().is_ok());
        let name_stem = name_stem.map_or(identifier_text, |(name_stem, _)| name_stem);
        let name_stem = name_stem[..name_stem.len().min(MAX_IDENTIFIER_LENGTH - suffix_text.len())]
            .trim_end_matches('-');
        Self::new_unchecked(&format!("{name_stem}{suffix_text}"))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    /// Returns the name as integers that sort in the same order, and are far faster to compare.
    fn to_u64_chunks(self) -> [u64; 3] {
        let (byte_chunks, _) = self.0.as_chunks();
        [byte_chunks[0], byte_chunks[1], byte_chunks[2]].map(u64::from_be_bytes)
    }

    /// Returns an 8-bit hash of the first 8 bytes.
    pub(super) fn compute_hash(&self) -> u8 {
        (self.to_u64_chunks()[0].swap_bytes().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as u8
    }
}

impl Ord for Identifier {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_u64_chunks().cmp(&other.to_u64_chunks())
    }
}

impl PartialOrd for Identifier {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Identifier {
    type Err = RulesError;

    fn from_str(identifier_text: &str) -> Result<Self, Self::Err> {
        let is_valid_identifier_word = |identifier_word: &str| {
            !identifier_word.is_empty()
                && identifier_word
                    .bytes()
                    .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        let is_valid_identifier = identifier_text.len() <= MAX_IDENTIFIER_LENGTH
            && identifier_text.starts_with(char::is_alphabetic)
            && identifier_text != "null"
            && identifier_text.split('-').all(is_valid_identifier_word);
        is_valid_identifier
            .then(|| Self::new_unchecked(identifier_text))
            .ok_or_else(|| RulesError::InvalidName { raw_name: identifier_text.into() })
    }
}

impl fmt::Display for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Identifier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Identifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
