//! Messages for records that cannot be merged.

use std::fmt;

use crate::document::format_list;
use crate::format::SeatName;
use crate::game::{Fork, MergeError, MergeFailure, MergeOperation, quote_shell_path};

impl fmt::Display for MergeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::GameIdMismatch => write!(f, "it belongs to another game"),
            Self::TurnGap { missing_turn, found_turn } => write!(
                f,
                "it holds records of turn {found_turn}, but something of turn {missing_turn} has not \
                 arrived"
            ),
            Self::RecordGap { turn } => {
                write!(f, "it depends on records of turn {turn} that this copy does not have")
            }
            Self::Fork(fork) => write!(f, "{fork}"),
            Self::Audit(flaw) => write!(f, "{flaw}"),
        }
    }
}

impl fmt::Display for Fork {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [signers_text, conflicting_joins_text] = [&self.signers, &self.conflicting_joins]
            .map(|seat_names| format_list(seat_names.iter().map(SeatName::to_display_name)));
        let double_signing_text = (self.signers != self.conflicting_joins)
            .then(|| format!("{signers_text} signed two different versions of it"));
        let conflicting_join_keys_text = (!conflicting_joins_text.is_empty())
            .then(|| format!("two different keys have joined as {conflicting_joins_text}"));
        let detected_conflicts_text =
            format_list(double_signing_text.into_iter().chain(conflicting_join_keys_text));
        write!(f, "there is a fork at turn {}: {detected_conflicts_text}", self.turn)
    }
}

impl fmt::Display for MergeFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is refused: {}. ", self.source_name, self.cause)?;
        if let Some(evidence_path) = &self.evidence_path {
            write!(f, "It is kept as evidence in {}. ", evidence_path.display())?;
        }
        match (&self.operation, &self.cause) {
            (MergeOperation::Import, _) => write!(f, "Ask its sender for the game file"),
            (MergeOperation::Open { path: game_path }, _) => write!(
                f,
                "`turnseal apply {} --restore` puts your own copy back",
                quote_shell_path(&game_path.to_string_lossy())
            ),
            (_, MergeError::GameIdMismatch) => write!(f, "Apply it to that game's file"),
            (
                MergeOperation::Apply { file_name },
                MergeError::TurnGap { missing_turn, .. }
                | MergeError::RecordGap { turn: missing_turn },
            ) => {
                write!(
                    f,
                    "A packet was lost: ask its sender for the one that `turnseal send {} --from \
                 {missing_turn}` prints, or for the game file",
                    quote_shell_path(file_name)
                )
            }
            (_, MergeError::Fork(_)) => write!(
                f,
                "Your own copy stands. Ask its sender to play on from that, or show both to an \
                 organiser"
            ),
            (_, MergeError::Audit(_)) => {
                write!(f, "Your own copy stands. Ask its sender for a good one")
            }
        }
    }
}

impl std::error::Error for MergeError {}
