//! The messages of the errors of `explain`, `simulate`, `standings` and `verify --against`.

use std::fmt;

use crate::analysis::{
    AwardError, ExplainError, SimulationError, StandingsError, ThreadAuditError,
};
use crate::document::format_count;
use crate::game::Comparison;
use crate::input::DomainErrorKind;
use crate::report::describe_outcome;

impl DomainErrorKind for ExplainError {}

impl fmt::Display for ExplainError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TurnZero => write!(f, "there is no turn 0: turns are numbered from 1"),
            Self::TurnClosedWithoutRolling { turn_number } => {
                write!(f, "a ruling closed turn {turn_number} unrolled, so it has no dice")
            }
            Self::UnknownDie { turn_number, die_number, die_count } => {
                let die_count_text = format_count(*die_count, "die", "dice");
                write!(
                    f,
                    "there is no die {turn_number}.{die_number}: turn {turn_number} rolled {die_count_text}"
                )
            }
        }
    }
}

impl DomainErrorKind for SimulationError {}

impl fmt::Display for SimulationError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::NotAWargame { rule_set_name } = self;
        write!(f, "`{rule_set_name}` has no armies and no bots, so there is nothing to simulate")
    }
}

impl DomainErrorKind for ThreadAuditError {}

impl fmt::Display for ThreadAuditError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InputIsGameFile { input_name } => write!(
                f,
                "{input_name} is a game file, not a thread. To compare two copies, give it before \
                 `--against`"
            ),
            Self::SideIsNotGuest { side } => {
                write!(
                    f,
                    "`--side {side}` is not a guest, so it has no messages to check; leave `--side` out"
                )
            }
        }
    }
}

impl DomainErrorKind for StandingsError {}

impl fmt::Display for StandingsError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DuplicateGame { game_paths: [first_path, second_path], copy_comparison } => {
                write!(f, "the same game is listed twice: ")?;
                match copy_comparison {
                    Comparison::Same if first_path == second_path => {
                        write!(f, "{first_path}. List it once")
                    }
                    Comparison::Same => {
                        write!(f, "{first_path} and {second_path} are copies of it. List only one")
                    }
                    _ => f.write_str(&copy_comparison.format_message(first_path, second_path)),
                }
            }
            Self::InvalidAward { game_name, award_error } => {
                write!(f, "{game_name} cannot be awarded: {award_error}")
            }
            Self::ConflictingAwards { game_name } => write!(f, "{game_name} is awarded twice"),
        }
    }
}

impl fmt::Display for AwardError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AmbiguousGame => write!(f, "two games have that name; give its file"),
            Self::UnknownGame => write!(f, "it is not among the games counted"),
            Self::GameIsExcluded(exclusion_reason) => {
                write!(f, "it is not counted. {exclusion_reason}")
            }
            Self::GameIsOver { outcome, game_seats } => {
                write!(f, "only an open game can be. {}", describe_outcome(outcome, game_seats))
            }
            Self::SideIsEliminated(side) => write!(f, "`{side}` is out of it"),
            Self::UnknownWinningSide(unknown_side_error) => {
                write!(f, "{unknown_side_error}, or write `draw`")
            }
        }
    }
}
