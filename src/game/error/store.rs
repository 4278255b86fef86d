//! Why a game file cannot be created or restored.

use std::path::PathBuf;

use crate::format::{Seat, UnixTime};

/// An error in the store's contents, or a conflict with an existing file.
#[derive(Debug)]
#[non_exhaustive]
pub enum StoreError {
    /// The game file to create already exists.
    FileExists {
        /// The path of the existing file.
        path: PathBuf,
    },
    /// The store's secrets file cannot be parsed.
    CorruptSecrets {
        /// The path of the secrets file.
        path: PathBuf,
    },
    /// A ticket's file in the store cannot be parsed.
    CorruptTicket {
        /// The path of the file.
        path: PathBuf,
    },
    /// The store's copy of the game is invalid.
    CorruptCopy {
        /// The path of the copy.
        path: PathBuf,
    },
    /// The store has no copy of the game to restore.
    NoCopy {
        /// The name of the game.
        name: String,
        /// The store's directory.
        directory: PathBuf,
    },
    /// The store has several games with the name to restore.
    AmbiguousCopy {
        /// The name of the game.
        name: String,
        /// The path of the game file to restore.
        path: PathBuf,
        /// The path and the summary of each copy. A corrupt copy has no summary.
        copies: Vec<(PathBuf, Option<GameSummary>)>,
    },
}

/// The properties that distinguish a game from others with the same name.
#[derive(Debug)]
pub struct GameSummary {
    /// The name of the rule set.
    pub rules: String,
    /// The sides and their players, then the referee if there is one.
    pub seats: Vec<Seat>,
    /// The header's timestamp, which a practice game lacks.
    pub start_time: Option<UnixTime>,
    /// The number of turns that the copy has results for.
    pub last_closed_turn: u32,
}
