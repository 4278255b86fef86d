//! Why records cannot be merged into a game.

use std::path::PathBuf;

use serde::Serialize;

use crate::format::{Flaw, SeatName};

/// Why records cannot be merged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MergeError {
    /// The records have the id of another game.
    GameIdMismatch,
    /// The records belong to a turn after the open one.
    TurnGap {
        /// The open turn, which is incomplete.
        missing_turn: u32,
        /// The turn of the records.
        found_turn: u32,
    },
    /// A record of a packet depends on other records of its turn than this copy has.
    RecordGap {
        /// The turn of the records.
        turn: u32,
    },
    /// A record conflicts with one in this copy.
    Fork(Fork),
    /// A record fails its audit.
    Audit(Flaw),
}

impl From<Flaw> for MergeError {
    fn from(flaw: Flaw) -> Self {
        Self::Audit(flaw)
    }
}

/// Two different records with the same signer, turn and sequence number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fork {
    /// The turn in which the copies diverge.
    pub turn: u32,
    /// The seats whose keys signed twice or, if there are none, those with conflicting joins.
    pub signers: Vec<SeatName>,
    /// The seats that two different keys have joined. The keys may belong to different people.
    #[serde(rename = "rival_joins")]
    pub conflicting_joins: Vec<SeatName>,
}

/// A [`MergeError`] with its context.
#[derive(Debug)]
pub struct MergeFailure {
    /// The name of the input that has the records.
    pub source_name: String,
    /// Why the merge failed.
    pub cause: MergeError,
    /// The operation that attempted the merge.
    pub operation: MergeOperation,
    /// The store's copy of the input, if it may be evidence of cheating.
    pub evidence_path: Option<PathBuf>,
}

/// The operation that merged the records.
#[derive(Debug)]
#[non_exhaustive]
pub enum MergeOperation {
    /// Creating a game file from a message.
    Import,
    /// Merging the game file at `path` into the store's copy.
    Open {
        /// The game file that was being opened.
        path: PathBuf,
    },
    /// Merging a message into the game in `file_name`.
    Apply {
        /// The name of the game file that was to receive the records.
        file_name: String,
    },
}
