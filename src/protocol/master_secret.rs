//! A keyholder's master secret for one game, and the values that are derived from it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dice::{Digest, HexBytes, SeedSecret};
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{SeatName, SigningKey};

/// The root of a seat's key, secrets and salts. It has no `Debug` or `Display`, so that it cannot
/// leak into a message.
#[derive(Clone, Serialize, Deserialize)]
pub struct MasterSecret(HexBytes<32>);

impl MasterSecret {
    pub fn generate_random(clock_and_entropy: &ClockAndEntropyEnvironment) -> Self {
        Self(HexBytes(clock_and_entropy.generate_random_bytes()))
    }

    /// Derives the master secret of a practice game from its public `practice_seed`.
    pub fn from_practice_seed(practice_seed: &str) -> Self {
        Self(Digest::from_text(&format!("turnseal/1 practice {practice_seed}")))
    }

    fn derive_digest(&self, derivation_label: fmt::Arguments) -> Digest {
        Digest::from_text(&format!("turnseal/1 {derivation_label} {}", self.0))
    }

    pub fn derive_signing_key(&self) -> SigningKey {
        SigningKey::new(self.derive_digest(format_args!("key")))
    }

    pub fn derive_turn_secret(&self, turn_number: u32) -> SeedSecret {
        SeedSecret(self.derive_digest(format_args!("secret {turn_number}")))
    }

    /// Derives the salt for the seal in record `sequence_number` of `turn_number`.
    pub fn derive_salt(&self, turn_number: u32, sequence_number: u32) -> Digest {
        self.derive_digest(format_args!("salt {turn_number} {sequence_number}"))
    }

    /// Derives the secret that determines a referee's shuffles and secret rolls.
    pub fn derive_deck_secret(&self) -> SeedSecret {
        SeedSecret(self.derive_digest(format_args!("deck-secret")))
    }

    /// Derives the seed of a peer's keys for hidden cards and secret rolls.
    pub fn derive_card_key_seed(&self) -> Digest {
        self.derive_digest(format_args!("card-key"))
    }

    /// Derives the seed of a bot's choices, so that nobody else can predict its sealed orders.
    pub fn derive_bot_seed(&self, turn_number: u32, side: &SeatName) -> Digest {
        self.derive_digest(format_args!("bot {turn_number} {side}"))
    }
}

const KEY_BACKUP_PREFIX: &str = "turnseal-key/1";

/// A master secret as `key export` writes it.
pub struct KeyBackup {
    /// The only game in which the secret is valid.
    pub game_id: Digest,
    /// The seat that the secret signs for.
    pub seat: SeatName,
    #[doc(hidden)]
    pub master_secret: MasterSecret,
}

impl KeyBackup {
    /// Returns the backup's text. This is the only way in which a master secret leaves the store.
    pub fn to_plaintext(&self) -> String {
        format!("{KEY_BACKUP_PREFIX} {}\n{}\n{}\n", self.seat, self.game_id, self.master_secret.0)
    }

    /// Whether `candidate_text` starts with the prefix of a backup.
    pub fn is_backup_text(candidate_text: &str) -> bool {
        candidate_text.starts_with(KEY_BACKUP_PREFIX)
    }

    /// Parses every backup in `text_with_backups`.
    pub fn parse_all(text_with_backups: &str) -> Vec<Self> {
        text_with_backups
            .split(KEY_BACKUP_PREFIX)
            .skip(1)
            .filter_map(Self::parse_after_prefix)
            .collect()
    }

    /// Parses the text that follows [`KEY_BACKUP_PREFIX`], skipping quote marks.
    fn parse_after_prefix(text_after_prefix: &str) -> Option<Self> {
        let mut backup_words = text_after_prefix
            .split_whitespace()
            .filter(|backup_word| !backup_word.starts_with('>'));
        Some(Self {
            seat: backup_words.next()?.parse().ok()?,
            game_id: backup_words.next()?.parse().ok()?,
            master_secret: MasterSecret(backup_words.next()?.parse().ok()?),
        })
    }
}
