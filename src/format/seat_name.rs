//! The names of seats.

use std::cmp::Ordering;
use std::sync::Arc;
use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const REFEREE_NAME: &str = "referee";

/// A seat's name: 1 to 32 of `a-z`, `0-9` and `-`, so that it is safe in a seed text or a command.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct SeatName {
    id: Box<str>,
    /// The scenario's name for the side. It is not stored with the id, and comparisons ignore it.
    display_name: Option<Arc<str>>,
}

impl PartialEq for SeatName {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for SeatName {}

impl Ord for SeatName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(&other.id)
    }
}

impl PartialOrd for SeatName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Serialize for SeatName {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.id)
    }
}

impl SeatName {
    /// Returns `referee`, the name that is reserved for a host who plays no side.
    pub fn referee() -> Self {
        Self { id: REFEREE_NAME.into(), display_name: None }
    }

    /// Whether this is the reserved name `referee`, and so not a side.
    pub fn is_referee(&self) -> bool {
        self.as_str() == REFEREE_NAME
    }

    /// Returns the lower-case form that orders and game files use.
    pub fn as_str(&self) -> &str {
        &self.id
    }

    /// Returns the name for use in a sentence: "Red", "York", or "the referee".
    pub fn to_display_name(&self) -> String {
        self.display_name.as_deref().map_or_else(|| self.to_default_display_name(), Into::into)
    }

    pub(crate) fn with_display_name(self, display_name: &str) -> Self {
        Self {
            display_name: (display_name != self.to_default_display_name())
                .then(|| display_name.into()),
            ..self
        }
    }

    /// Returns the equal name in `known_names`, which has any display name, or else this one.
    pub(crate) fn with_display_name_from<'a>(
        &'a self,
        known_names: impl IntoIterator<Item = &'a Self>,
    ) -> &'a Self {
        known_names.into_iter().find(|&known_name| known_name == self).unwrap_or(self)
    }

    /// Whether the display name differs from the id in more than letter case.
    pub(crate) fn has_custom_display_name(&self) -> bool {
        self.display_name
            .as_ref()
            .is_some_and(|display_name| !display_name.eq_ignore_ascii_case(&self.id))
    }

    /// Returns the display name that applies if the scenario gives none.
    pub(crate) fn to_default_display_name(&self) -> String {
        if self.is_referee() {
            return "the referee".into();
        }
        self.id[..1].to_ascii_uppercase() + &self.id[1..]
    }
}

/// `text` is not a valid [`SeatName`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatNameError {
    /// The rejected name, after any normalization.
    pub text: String,
}

impl TryFrom<String> for SeatName {
    type Error = SeatNameError;

    fn try_from(seat_name_text: String) -> Result<Self, SeatNameError> {
        let is_allowed_byte = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        if (1..=32).contains(&seat_name_text.len()) && seat_name_text.bytes().all(is_allowed_byte) {
            Ok(Self { id: seat_name_text.into(), display_name: None })
        } else {
            Err(SeatNameError { text: seat_name_text })
        }
    }
}

impl FromStr for SeatName {
    type Err = SeatNameError;

    /// Parses a name from user input, in any letter case.
    fn from_str(seat_name_text: &str) -> Result<Self, SeatNameError> {
        deunicode::deunicode(seat_name_text)
            .trim()
            .to_ascii_lowercase()
            .replace([' ', '_'], "-")
            .try_into()
    }
}

impl fmt::Display for SeatName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.id.fmt(f)
    }
}
