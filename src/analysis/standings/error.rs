//! The errors that prevent computing the standings.

use super::remarks::ExclusionReason;
use crate::format::{Outcome, Seat, SeatName};
use crate::game::{Comparison, Error};

#[derive(Debug)]
pub enum StandingsError {
    /// Both `game_paths` contain the same game, and neither is a newer copy of the other.
    DuplicateGame {
        game_paths: [String; 2],
        copy_comparison: Comparison,
    },
    InvalidAward {
        game_name: String,
        award_error: AwardError,
    },
    ConflictingAwards {
        game_name: String,
    },
}

#[derive(Debug)]
pub enum AwardError {
    AmbiguousGame,
    UnknownGame,
    GameIsExcluded(ExclusionReason),
    GameIsOver { outcome: Outcome, game_seats: Vec<Seat> },
    SideIsEliminated(SeatName),
    UnknownWinningSide(Box<Error>),
}
