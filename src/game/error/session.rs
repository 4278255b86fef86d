//! Why a game cannot be started, a seat used or a ruling made.

use crate::dice::Digest;
use crate::format::{AuditErrorKind, RulingError, SeatName, UnixTime};
use crate::game::PendingActions;

/// Why a game cannot be started or resumed.
#[derive(Debug)]
#[non_exhaustive]
pub enum SetupError {
    /// The game to resume is over.
    NothingToResume {
        /// The name of that game.
        name: String,
    },
    /// This machine has everything that the dice of the open turn depend on.
    TurnCanBeFinished {
        /// The name of the file of the game to resume.
        file_name: String,
        /// The number of its open turn.
        turn: u32,
    },
    /// A real game would resume a practice game that has imported armies.
    PracticeArmies,
    /// This release cannot load the scenario of the game to resume.
    UnsupportedScenario {
        /// The name of that game's file.
        file_name: String,
    },
    /// A side is assigned more than one role.
    ConflictingRoles {
        /// The side that has several roles.
        side: SeatName,
    },
    /// The founder's side is out of the game to resume.
    FounderIsOut {
        /// The founder's side.
        side: SeatName,
    },
    /// A hosted game would have no guest.
    NoGuest,
    /// The new header fails validation.
    InvalidHeader(AuditErrorKind),
}

/// Why a seat cannot be joined, imported or signed for.
#[derive(Debug)]
#[non_exhaustive]
pub enum SeatError {
    /// This machine does not have the key of `seat`, which must sign.
    MissingKey {
        /// The seat that must sign.
        seat: SeatName,
        /// The name of the game file.
        file_name: String,
    },
    /// The game has no hands or secret rolls, so no side has a private view.
    NothingHidden,
    /// This machine does not have the key that reads the hidden cards of `side`.
    NoPrivateView {
        /// The side whose view was requested.
        side: SeatName,
        /// The seat that has the key.
        key_holder: SeatName,
    },
    /// Only a peer game can be joined.
    NotAPeerGame,
    /// `side` is out of the game.
    SideIsOut {
        /// The side that was to be joined.
        side: SeatName,
    },
    /// `seat` already has a key.
    AlreadyJoined {
        /// The seat that was to be joined.
        seat: SeatName,
        /// The name of the game file.
        file_name: String,
    },
    /// The key backup has the id of another game.
    BackupOfOtherGame {
        /// The id in the backup.
        backup_game_id: Digest,
        /// The id of the game that it was imported into.
        game_id: Digest,
    },
    /// `seat` has no key in this game file.
    NotJoined {
        /// The seat that the backup names.
        seat: SeatName,
    },
    /// The key that is derived from the backup is not the key of `seat`.
    BackupKeyMismatch {
        /// The seat that the backup names.
        seat: SeatName,
    },
}

/// Why a referee's decision is rejected.
#[derive(Debug)]
#[non_exhaustive]
pub enum RefereeError {
    /// The game has no referee.
    NoReferee {
        /// The name of the game file.
        file_name: String,
    },
    /// The ruling is not allowed.
    IllegalRuling(RulingError),
    /// The game is over.
    GameOver,
    /// A practice game has no deadline to miss or extend.
    PracticeGame,
    /// Any side may play the open turn, so it has no deadline to miss or extend.
    FirstComeTurn {
        /// The name of the game file.
        file_name: String,
    },
    /// The side to rule late has no pending action.
    NothingPending {
        /// The side to rule late.
        side: SeatName,
        /// The actions that the game is waiting for.
        pending: Box<PendingActions>,
    },
    /// No side can be ruled late while the deadline is paused.
    DeadlinePaused {
        /// The name of the game file.
        file_name: String,
    },
    /// The deadline and its grace period have not passed.
    NotLate {
        /// The side to rule late.
        side: SeatName,
        /// When the grace period ends.
        grace_end: UnixTime,
    },
    /// The same decision is already recorded with the same reason.
    DuplicateDecision {
        /// The recorded decision.
        decision: RepeatedDecision,
        /// The name of the game file.
        file_name: String,
    },
}

/// A decision that is already recorded with the same reason.
#[derive(Debug)]
#[non_exhaustive]
pub enum RepeatedDecision {
    /// A ruling that closed the previous turn.
    Ruling,
    /// An extension of the deadline to `until`.
    Extension {
        /// The deadline that the recorded extension set.
        until: UnixTime,
    },
    /// A pause of the deadline.
    Pause,
}
