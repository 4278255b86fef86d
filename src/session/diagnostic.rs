//! The input errors and hints that depend on a game's state.

use crate::format::SeatName;
use crate::game::PendingActions;

/// Why a proposal or an edited position cannot be read.
#[derive(Debug)]
pub enum ProposalError {
    UnrecognizedRuling {
        raw_text: String,
    },
    /// `rules` does not name the game's rule set.
    RuleSetMismatch {
        expected_rule_set_name: String,
    },
}

/// Why the files of a message cannot be recorded.
#[derive(Debug)]
pub enum MoveFileError {
    TooManyFiles {
        file_count: usize,
    },
    TooManyBytes {
        byte_count: usize,
    },
    /// The file could run code, or pass for a file of this program.
    ForbiddenFileExtension {
        file_name: String,
    },
    /// Outlook has wrapped the attachments in a format of its own.
    OutlookContainer,
}

/// `raw` does not parse as a [`Pick`](crate::Pick).
#[derive(Debug, PartialEq)]
pub struct PickError {
    /// The rejected text.
    pub raw: String,
}

/// A hint that replaces the default one of a diagnostic's kind.
#[derive(Debug)]
pub enum InputHint {
    PendingActionList(Box<PendingActions>),
    /// The orders are for a later turn than the open one.
    WaitForReport {
        pending_actions: Box<PendingActions>,
        needs_fresh_luck: bool,
    },
    /// Another side has claimed `claimed_turn_number`.
    ResendAfterClaimedTurn {
        claimed_turn_number: u32,
        pending_actions: Box<PendingActions>,
        needs_fresh_luck: bool,
    },
    SuggestShowingTurn {
        game_file_name: String,
        turn_number: u32,
    },
    SuggestShowingOutcome {
        game_file_name: String,
    },
    SuggestExpectedSideName(SeatName),
    ExpectedTurn(u32),
    AllowedSubmitValues,
    ProposalSyntax,
    /// The lines above a scenario look like the start of a quotation.
    RemoveLinesAboveScenario,
}
