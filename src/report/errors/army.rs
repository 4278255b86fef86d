//! Messages for errors in exporting and importing armies.

use std::fmt;

use crate::game::{ArmyExportError, ArmyImportError, ArmyOriginError, quote_shell_path};
use crate::input::DomainErrorKind;

impl fmt::Display for ArmyExportError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::RulesMismatch {
                source_rules: source_rule_set_name,
                target_rules: target_rule_set_name,
            } => write!(
                f,
                "it is a game of `{source_rule_set_name}`, and the new one is of `{target_rule_set_name}`"
            ),
            Self::RulesUnavailable => write!(
                f,
                "this release lacks its revision of the rules, and so cannot audit it in full"
            ),
            Self::NotAWargame { rules: rule_set_name } => {
                write!(f, "`{rule_set_name}` has no armies")
            }
            Self::Unfinished { file_name, pending: pending_actions } => write!(
                f,
                "it is not finished. {pending_actions} If a player has left, go on with `turnseal new \
                 NEW.turnseal --resume {}`, rule a forfeit there, and take the armies from that \
                 game",
                quote_shell_path(file_name)
            ),
            Self::PracticeGame => write!(
                f,
                "it is a practice game, whose dice could be foreseen, so its armies can enter \
                 only another practice game"
            ),
            Self::NotSetUp => write!(
                f,
                "it ended before its armies were set up. Take them from the games that it took \
                 them from"
            ),
            Self::NoSurvivors { side } => write!(
                f,
                "{}'s army has no survivors. Bring only the other with `--army`, and its enemy \
                 will field the scenario's force",
                side.to_display_name()
            ),
            Self::UnknownSide(cause) => write!(f, "{cause}"),
            Self::Rules(cause) => write!(f, "{cause}"),
        }
    }
}

impl fmt::Display for ArmyImportError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DuplicateSide { side } => write!(f, "`{side}` is given two armies"),
            Self::DuplicateArmy => {
                write!(f, "both sides are given the same army, and it cannot fight itself")
            }
            Self::RelatedArmies => {
                write!(f, "one army is what the other became, and it cannot fight itself")
            }
            Self::UnknownSide(cause) => write!(f, "{cause}"),
            Self::Rules(cause) => write!(f, "{cause}"),
        }
    }
}

impl fmt::Display for ArmyOriginError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OutdatedCopy { last_closed_turn, claimed_turn } => write!(
                f,
                "this copy ends at turn {last_closed_turn}, and not {claimed_turn}. Ask for a \
                 newer one"
            ),
            Self::FingerprintMismatch { turn: turn_number } => {
                write!(f, "it has another fingerprint after turn {turn_number}")
            }
            Self::GameContinued { turn: turn_number } => {
                write!(f, "the army was taken after turn {turn_number}, and it went on")
            }
            Self::ArmyMismatch { side } => {
                write!(f, "{}'s army is not the one that it left", side.to_display_name())
            }
            Self::Export(cause) => write!(f, "{cause}"),
        }
    }
}

impl DomainErrorKind for ArmyImportError {}
