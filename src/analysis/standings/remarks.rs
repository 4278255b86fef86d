//! Exclusion reasons, flags and notes that accompany the standings.

use std::sync::Arc;

use super::player::PlayerId;
use crate::analysis::thread_audit::DisplayableThreadLocation;
use crate::dice::Digest;
use crate::format::{Flaw, SeatName};
use crate::game::Comparison;
use crate::input::ReadError;

pub struct ExcludedGame {
    pub path: String,
    pub reason: ExclusionReason,
}

#[derive(Clone, Debug)]
pub enum ExclusionReason {
    Unreadable(Arc<ReadError>),
    FailedAudit(Flaw),
    PracticeGame,
    PracticeAncestor,
    /// This release lacks the game's revision of the rules.
    RulesUnavailable,
    OlderCopy {
        newer_copy_path: String,
    },
    /// Another resumption of the same battle counts instead.
    DuplicateResumption {
        counted_game_path: String,
    },
    /// The game resumes `earlier_game_path`, which is excluded for `earlier_exclusion_reason`.
    ResumesExcludedGame {
        earlier_game_path: String,
        earlier_exclusion_reason: Box<Self>,
    },
    /// The earlier game contradicts the position or the army that `game_path` claims from it.
    InconsistentAncestry {
        game_path: String,
        earlier_game_path: String,
        ancestry_comparison: Box<Comparison>,
    },
    AncestryCheckFailed(Flaw),
}

/// Something that the organiser should investigate.
pub enum StandingsWarning {
    /// `descendant_game_path` continues from `required_turn_number` of `earlier_game_path`,
    /// which ends at `last_closed_turn_number`.
    AncestorCopyLacksTurn {
        descendant_game_path: String,
        earlier_game_path: String,
        required_turn_number: u32,
        last_closed_turn_number: u32,
    },
    /// The founder of `game_path` could have known the dice that it abandoned in `earlier_game_path`.
    ResumedWithKnownDice {
        game_path: String,
        earlier_game_path: String,
        ancestry_comparison: Box<Comparison>,
    },
    /// The thread has, at `message_location`, a message that `game_path` lists as owed.
    PendingMessageWasPosted { game_path: String, message_location: DisplayableThreadLocation },
    /// All of `game_paths` resume one game.
    RepeatedResumption { game_paths: Vec<String> },
    /// All of `game_paths` import one army. `source_game_path` is `None` if its game is not counted.
    ReusedArmy {
        source_side: SeatName,
        source_game_id: Digest,
        source_game_path: Option<String>,
        game_paths: Vec<String>,
    },
    /// One player controls several sides in `game_path`.
    PlayerOnSeveralSides { player_id: PlayerId, game_path: String },
}

pub enum StandingsNote {
    /// The army of `source_side` comes from a game that is missing or excluded.
    UncheckedArmy { game_path: String, side: SeatName },
    /// The starting position comes from a game that is missing or excluded.
    UncheckedStartPosition { game_path: String },
    /// At least one side has no player name.
    MissingPlayerName,
}
