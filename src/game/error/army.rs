//! Errors in transferring an army from one game to another.

use super::UnknownSideError;
use crate::format::SeatName;
use crate::game::PendingActions;
use crate::input::DomainError;

/// Why an army cannot be exported from a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArmyExportError {
    /// The two games use different rule sets.
    RulesMismatch {
        /// The rule set of the game that has the army.
        source_rules: String,
        /// The rule set of the new game.
        target_rules: String,
    },
    /// This release lacks the source game's revision of its rules, and cannot audit it in full.
    RulesUnavailable,
    /// The rule set has no armies.
    NotAWargame {
        /// The name of the rule set.
        rules: String,
    },
    /// The source game is not over.
    Unfinished {
        /// The name of its game file.
        file_name: String,
        /// The actions that it is waiting for.
        pending: Box<PendingActions>,
    },
    /// The source is a practice game, and the target is not.
    PracticeGame,
    /// The source game ended before its set-up.
    NotSetUp,
    /// The army has no surviving pieces.
    NoSurvivors {
        /// The army's side in the source game.
        side: SeatName,
    },
    /// The source game has no such side.
    UnknownSide(UnknownSideError),
    /// The rule set cannot extract the army from the game's positions.
    Rules(DomainError),
}

/// Why armies cannot be imported into a scenario.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArmyImportError {
    /// Two armies are assigned to one side.
    DuplicateSide {
        /// The side that has two armies.
        side: SeatName,
    },
    /// One army is assigned to two sides.
    DuplicateArmy,
    /// One army is a later state of another.
    RelatedArmies,
    /// The scenario has no such side.
    UnknownSide(UnknownSideError),
    /// The rule set rejects an army.
    Rules(DomainError),
}

/// Why an imported army does not match the earlier game that it claims to come from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArmyOriginError {
    /// The copy of the earlier game ends before the turn that the army comes from.
    OutdatedCopy {
        /// The last turn in the copy.
        last_closed_turn: u32,
        /// The turn that the newer game's header names.
        claimed_turn: u32,
    },
    /// The earlier game's hash differs from the one that the newer game records.
    FingerprintMismatch {
        /// The turn whose hashes were compared.
        turn: u32,
    },
    /// The earlier game has turns after the army was exported.
    GameContinued {
        /// The turn that the army was exported after.
        turn: u32,
    },
    /// Exporting the army again produces a different one.
    ArmyMismatch {
        /// The side whose army differs.
        side: SeatName,
    },
    /// The army cannot be exported from the earlier game.
    Export(ArmyExportError),
}
