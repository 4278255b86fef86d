//! Display text for the standings' player labels, exclusions, flags and notes.

use std::fmt;

use super::describe_disproved_resumption_claim;
use crate::analysis::{ExclusionReason, PlayerId, StandingsNote, StandingsWarning};
use crate::document::{capitalize, format_list};
use crate::format::{AuditErrorKind, Flaw};

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(player_name) => f.write_str(player_name),
            Self::Bot => write!(f, "The bot"),
            Self::UnnamedPlayer { side, game_path } => {
                write!(f, "{} in {game_path}", side.to_display_name())
            }
        }
    }
}

impl fmt::Display for ExclusionReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(read_error) => write!(f, "It cannot be read: {read_error}."),
            Self::FailedAudit(Flaw { kind: AuditErrorKind::NotAGame, .. }) => {
                write!(f, "It is not a game file.")
            }
            Self::FailedAudit(flaw) => write!(f, "It fails its audit: {flaw}."),
            Self::PracticeGame => write!(f, "It is a practice game, whose dice could be foreseen."),
            Self::PracticeAncestor => {
                write!(f, "It descends from a practice game, whose dice could be foreseen.")
            }
            Self::RulesUnavailable => write!(
                f,
                "This release lacks its revision of the rules, and so cannot audit it in full."
            ),
            Self::OlderCopy { newer_copy_path } => {
                write!(f, "It is an older copy of {newer_copy_path}.")
            }
            Self::DuplicateResumption { counted_game_path } => {
                write!(f, "It is the same battle as {counted_game_path}, which counts.")
            }
            Self::ResumesExcludedGame {
                earlier_game_path,
                earlier_exclusion_reason: exclusion_reason,
            } => {
                write!(f, "It resumes {earlier_game_path}. {exclusion_reason}")
            }
            Self::InconsistentAncestry { game_path, earlier_game_path, ancestry_comparison } => {
                f.write_str(&ancestry_comparison.format_message(game_path, earlier_game_path))
            }
            Self::AncestryCheckFailed(flaw) => write!(f, "{}.", capitalize(&flaw.to_string())),
        }
    }
}

impl fmt::Display for StandingsWarning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AncestorCopyLacksTurn {
                descendant_game_path: game_path,
                earlier_game_path,
                required_turn_number: claimed_turn_number,
                last_closed_turn_number: last_closed_turn,
            } => write!(
                f,
                "{game_path} goes on from turn {claimed_turn_number} of {earlier_game_path}, but this copy ends at turn \
                 {last_closed_turn}, so that is not checked. Ask for a newer copy."
            ),
            Self::ResumedWithKnownDice { game_path, earlier_game_path, ancestry_comparison } => {
                f.write_str(&ancestry_comparison.format_message(game_path, earlier_game_path))
            }
            Self::PendingMessageWasPosted { game_path, message_location } => {
                f.write_str(&describe_disproved_resumption_claim(game_path, message_location))
            }
            Self::RepeatedResumption { game_paths } => write!(
                f,
                "{} resume the same game, so someone may have started again for better dice.",
                format_list(game_paths.clone())
            ),
            Self::ReusedArmy {
                source_side: side,
                source_game_id,
                source_game_path,
                game_paths,
            } => {
                let army_source_game_label = source_game_path
                    .clone()
                    .unwrap_or_else(|| format!("the game {}", source_game_id.to_short_hex()));
                let army_use_count_text = match game_paths.len() {
                    2 => "twice".into(),
                    use_count => format!("{use_count} times"),
                };
                let (side_display_name, game_paths_text) =
                    (side.to_display_name(), format_list(game_paths.clone()));
                write!(
                    f,
                    "{side_display_name}'s army from {army_source_game_label} is used {army_use_count_text}, in {game_paths_text}."
                )
            }
            Self::PlayerOnSeveralSides { player_id, game_path } => {
                write!(f, "{player_id} holds more than one side in {game_path}.")
            }
        }
    }
}

impl fmt::Display for StandingsNote {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const UNCHECKED_ORIGIN_TEXT: &str =
            "comes from a game that is missing here, or is not sound";
        match self {
            Self::UncheckedArmy { game_path, side } => {
                write!(
                    f,
                    "In {game_path}, {}'s army {UNCHECKED_ORIGIN_TEXT}.",
                    side.to_display_name()
                )
            }
            Self::UncheckedStartPosition { game_path } => {
                write!(f, "In {game_path}, the position {UNCHECKED_ORIGIN_TEXT}.")
            }
            Self::MissingPlayerName => write!(
                f,
                "A side with no player's name has a row of its own. `new` and `join` take names \
                 with `--player`."
            ),
        }
    }
}
