//! Messages and hints for submissions, and the layout of an input's diagnostics.

use std::fmt::{self, Write};

use super::quote_invalid_value;
use crate::document::wrap::wrap_text;
use crate::document::{format_list, to_single_line};
use crate::format::MoveFileReference;
use crate::game::{InputDiagnostics, quote_shell_path};
use crate::input::{AttachmentNames, DomainErrorKind, OrderSets};
use crate::session::{
    InputHint, MAX_TOTAL_MOVE_FILE_BYTES, MoveFileError, PickError, ProposalError,
};

/// A message may include raw input, which can be of any length.
const MAX_DIAGNOSTIC_MESSAGE_LENGTH: usize = 400;

impl fmt::Display for InputDiagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (diagnostic, source_line) in self.diagnostics.iter().zip(&self.line_excerpts) {
            let mut location_and_message = self.source_name.clone();
            if diagnostic.line > 0 {
                write!(location_and_message, ", line {}", diagnostic.line)?;
            }
            location_and_message.push_str(": ");
            location_and_message
                .extend(diagnostic.get_message().chars().take(MAX_DIAGNOSTIC_MESSAGE_LENGTH));
            location_and_message
                .extend(diagnostic.rule.map(|rule_reference| format!(" (rule {rule_reference})")));
            writeln!(f, "{}", wrap_text(&location_and_message, "", "  "))?;
            if !source_line.is_empty() {
                writeln!(f, "  {:>4} | {source_line}", diagnostic.line)?;
            }
            if let Some(hint) = &diagnostic.get_hint() {
                writeln!(f, "{}", wrap_text(hint, "  ", "  "))?;
            }
            writeln!(f)?;
        }
        match self.diagnostics.len() - self.line_excerpts.len() {
            0 => Ok(()),
            omitted_error_count => writeln!(
                f,
                "{}: and {omitted_error_count} more errors\n",
                to_single_line(&self.source_name)
            ),
        }
    }
}

impl fmt::Display for AttachmentNames {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format_list(
            self.0.iter().map(|attachment_name| format!("`{attachment_name}`")),
        ))
    }
}

impl fmt::Display for OrderSets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format_list(self.sets.iter().zip(1..).map(|(order_set, set_number)| {
            let side_possessive = order_set
                .side
                .as_ref()
                .map(|side| format!(" {}'s", side.to_display_name()))
                .unwrap_or_default();
            let source_suffix = if self.has_one_source {
                String::new()
            } else {
                format!(" of {}", order_set.source_name)
            };
            format!(
                "({set_number}){side_possessive} from line {}{source_suffix}",
                order_set.first_line
            )
        })))
    }
}

impl fmt::Display for ProposalError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnrecognizedRuling { raw_text: raw_proposal } => {
                write!(f, "`{raw_proposal}` is not a proposal")
            }
            Self::RuleSetMismatch { expected_rule_set_name } => {
                write!(f, "this game is played by `{expected_rule_set_name}`")
            }
        }
    }
}

impl DomainErrorKind for ProposalError {
    fn get_hint(&self) -> Option<String> {
        matches!(self, Self::UnrecognizedRuling { .. })
            .then(|| InputHint::ProposalSyntax.to_string())
    }
}

impl fmt::Display for MoveFileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooManyFiles { file_count } => {
                write!(
                    f,
                    "{file_count} files are attached, and the limit is {}",
                    MoveFileReference::MAX_COUNT_PER_SIDE
                )
            }
            Self::TooManyBytes { byte_count } => write!(
                f,
                "the attached files have {byte_count} bytes, and the limit is {MAX_TOTAL_MOVE_FILE_BYTES} ({} MiB)",
                MAX_TOTAL_MOVE_FILE_BYTES >> 20
            ),
            Self::ForbiddenFileExtension { file_name } => {
                write!(
                    f,
                    "`{file_name}` cannot be a move file: it is a program, a web page or a game file"
                )
            }
            Self::OutlookContainer => f.write_str("the attachment `winmail.dat` cannot be read"),
        }
    }
}

impl DomainErrorKind for MoveFileError {
    fn get_hint(&self) -> Option<String> {
        let hint = match self {
            Self::TooManyFiles { .. } => {
                "Send the orders again, with the files in one zip archive."
            }
            Self::TooManyBytes { .. } => "Send the orders again, with fewer or smaller files.",
            Self::ForbiddenFileExtension { .. } => "Send the orders again without it.",
            Self::OutlookContainer => {
                "In Outlook, send the mail again as plain text or HTML, not as rich text."
            }
        };
        Some(hint.into())
    }
}

impl fmt::Display for PickError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "write `first`, `last` or a number, not {}", quote_invalid_value(&self.raw))
    }
}

impl std::error::Error for PickError {}

impl fmt::Display for InputHint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PendingActionList(pending_actions) => write!(f, "{pending_actions}"),
            Self::WaitForReport { pending_actions, needs_fresh_luck } => write!(
                f,
                "{pending_actions} Check the number, or wait for that report{}.",
                if *needs_fresh_luck { " and send fresh luck" } else { "" }
            ),
            Self::ResendAfterClaimedTurn {
                claimed_turn_number,
                pending_actions,
                needs_fresh_luck,
            } => {
                if *claimed_turn_number == pending_actions.turn {
                    write!(f, "{pending_actions} ")?;
                }
                write!(
                    f,
                    "Read the report of turn {claimed_turn_number}. If you still mean these orders, send them \
                     again with `turn: {}`{}.",
                    pending_actions.turn.max(claimed_turn_number + 1),
                    if *needs_fresh_luck { " and fresh luck" } else { "" }
                )
            }
            Self::SuggestShowingTurn { game_file_name: file_name, turn_number } => write!(
                f,
                "There is no need to send it again; `turnseal show {} --turn {turn_number}` prints the \
                 report.",
                quote_shell_path(file_name)
            ),
            Self::SuggestShowingOutcome { game_file_name: file_name } => {
                write!(f, "`turnseal show {}` prints how it ended.", quote_shell_path(file_name))
            }
            Self::SuggestExpectedSideName(side) => write!(f, "Write `side: {side}`."),
            Self::ExpectedTurn(turn_number) => write!(f, "Write `turn: {turn_number}`."),
            Self::AllowedSubmitValues => write!(f, "Write `submit: yes` or `submit: no`."),
            Self::ProposalSyntax => write!(
                f,
                "Write `propose: draw`, `propose: forfeit SIDE`, `propose: rewind to TURN`, or \
                 `edit:` under `propose:` with what `turnseal show GAME --format scenario` \
                 prints."
            ),
            Self::RemoveLinesAboveScenario => {
                write!(f, "If it is yours, remove the lines above it.")
            }
        }
    }
}
