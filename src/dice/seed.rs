//! The contributions to a turn's seed. The seed must have no other input: the last writer of any
//! other input could vary it until the dice favoured them.

use std::fmt::{self, Display, Write};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::hexadecimal::{Digest, HexBytes};

/// The allowed number of letters and digits in luck.
pub const LUCK_LENGTH_RANGE: RangeInclusive<usize> = 8..=200;

/// A keyholder's contribution to one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeedSecret(pub HexBytes<32>);

impl SeedSecret {
    /// Returns the hash of the secret's 64 hex digits, which is published before the turn's orders.
    pub fn compute_commitment(&self) -> Digest {
        Digest::from_text(&self.to_string())
    }
}

impl Display for SeedSecret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A guest's contribution to one turn, normalized so that no mail program or forum can change it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Luck(String);

/// Text with too few or too many letters and digits to be luck. The field is their count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LuckError(pub usize);

impl std::error::Error for LuckError {}

/// Returns the ASCII letters and digits of `luck_text` in Unicode NFKD, in lower case.
pub fn normalize_luck_text(luck_text: &str) -> String {
    luck_text
        .nfkd()
        .filter(char::is_ascii_alphanumeric)
        .map(|character| character.to_ascii_lowercase())
        .collect()
}

impl Luck {
    /// Keeps the ASCII letters and digits of the NFKD form of `raw_luck`, in lower case.
    ///
    /// ```
    /// # use turnseal::internals::dice::Luck;
    /// assert_eq!(Luck::normalize("Café olé 1066").unwrap().to_string(), "cafeole1066");
    /// ```
    ///
    /// # Errors
    /// Unless 8 to 200 characters remain.
    pub fn normalize(raw_luck: &str) -> Result<Self, LuckError> {
        let normalized_luck = normalize_luck_text(raw_luck);
        let normalized_length = normalized_luck.len();
        if LUCK_LENGTH_RANGE.contains(&normalized_length) {
            Ok(Self(normalized_luck))
        } else {
            Err(LuckError(normalized_length))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether this is the manual's example, which a host could guess.
    pub fn is_documentation_example(&self) -> bool {
        self.0 == "crowsoverthebarley"
    }
}

impl TryFrom<String> for Luck {
    type Error = LuckError;

    fn try_from(raw_luck: String) -> Result<Self, LuckError> {
        Self::normalize(&raw_luck)
    }
}

impl Display for Luck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Returns the text whose hash seeds a turn. `seat_contributions` are seats with their secrets or luck,
/// in seat order.
pub fn build_seed_text(
    game_id: &Digest,
    turn_number: u32,
    seat_contributions: impl IntoIterator<Item = (impl Display, impl Display)>,
) -> String {
    let mut seed_text = format!("turnseal/1 {game_id} {turn_number}");
    for (seat_name, secret_or_luck) in seat_contributions {
        let _ = write!(seed_text, " {seat_name}={secret_or_luck}");
    }
    seed_text
}
