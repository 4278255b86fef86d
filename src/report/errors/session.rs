//! Messages for starting a game, taking a seat and making a ruling.

use std::fmt;

use crate::format::HeaderError;
use crate::game::{RefereeError, RepeatedDecision, SeatError, SetupError, quote_shell_path};

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NothingToResume { name: game_name } => {
                write!(f, "{game_name} is over, so there is nothing to resume")
            }
            Self::TurnCanBeFinished { file_name, turn: turn_number } => write!(
                f,
                "this machine has all that the dice of turn {turn_number} depend on, so resuming would roll \
                 them again; finish the turn with `turnseal apply {}` and any orders that were refused",
                quote_shell_path(file_name)
            ),
            Self::PracticeArmies => write!(
                f,
                "the armies of a practice game cannot enter a real one; add `--seed TEXT`"
            ),
            Self::UnsupportedScenario { file_name } => write!(
                f,
                "this release cannot read the scenario of {file_name}; install the latest"
            ),
            Self::ConflictingRoles { side } => {
                write!(f, "`{side}` is given two parts; a side is your own, a guest's or the bot's")
            }
            Self::FounderIsOut { side } => write!(f, "`{side}` is out of that game"),
            Self::NoGuest => write!(
                f,
                "{}. To play the bot, start a practice game with `--seed TEXT`",
                HeaderError::NoGuest
            ),
            Self::InvalidHeader(header_error) => write!(f, "{header_error}"),
        }
    }
}

impl fmt::Display for SeatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MissingKey { seat: seat_name, file_name } => write!(
                f,
                "this machine does not hold the key of {}, who must apply this. If that is you, \
                 run `turnseal key import {file} BACKUP`; with no backup, `turnseal new \
                 NEW.turnseal --resume {file}`",
                seat_name.to_display_name(),
                file = quote_shell_path(file_name)
            ),
            Self::NothingHidden => f.write_str("this game has no private views. Hands and secret rolls need free play, with a referee or between peers"),
            Self::NoPrivateView { side, key_holder } => write!(f, "the private view of `{side}` needs the key of `{key_holder}`, which this machine does not have"),
            Self::NotAPeerGame => write!(
                f,
                "only a game between peers is joined. In this one, guests send their orders to \
                 the host"
            ),
            Self::SideIsOut { side } => write!(f, "{} is out of the game", side.to_display_name()),
            Self::AlreadyJoined { seat: seat_name, file_name } => write!(
                f,
                "the seat of {} is taken. If it is yours, run `turnseal key import {} BACKUP`",
                seat_name.to_display_name(),
                quote_shell_path(file_name)
            ),
            Self::BackupOfOtherGame { backup_game_id, game_id } => write!(
                f,
                "that backup is for another game: its game id begins {}, and this game's begins \
                 {}",
                backup_game_id.to_short_hex(),
                game_id.to_short_hex()
            ),
            Self::NotJoined { seat: seat_name } => write!(
                f,
                "{} has not joined in this file. Give the last file that you sent",
                seat_name.to_display_name()
            ),
            Self::BackupKeyMismatch { seat: seat_name } => write!(
                f,
                "that backup does not give the key of {}; check it for a copying error",
                seat_name.to_display_name()
            ),
        }
    }
}

impl fmt::Display for RefereeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoReferee { file_name } => write!(
                f,
                "this game has no referee. Put a ruling to the vote by adding it to your \
                 orders, as in `propose: draw`. If someone has vanished, `turnseal new \
                 NEW.turnseal --resume {}` goes on without them",
                quote_shell_path(file_name)
            ),
            Self::IllegalRuling(cause) => write!(f, "{cause}"),
            Self::GameOver => write!(f, "the game is over"),
            Self::PracticeGame => write!(f, "a practice game has no deadlines"),
            Self::FirstComeTurn { file_name } => write!(
                f,
                "any side may play this turn, so it has no deadline and no side is late. To give \
                 it to one side, set `next` with `turnseal ruling {} edit`",
                quote_shell_path(file_name)
            ),
            Self::NothingPending { side, pending: pending_actions } => {
                write!(f, "{} owes nothing now. {pending_actions}", side.to_display_name())
            }
            Self::DeadlinePaused { file_name } => write!(
                f,
                "the deadline is paused. Set a new one with `turnseal ruling {} extend 24h \
                 --why TEXT`",
                quote_shell_path(file_name)
            ),
            Self::NotLate { side, grace_end: grace_end_time } => write!(
                f,
                "{} is not late until {grace_end_time}, when any grace period ends",
                side.to_display_name()
            ),
            Self::DuplicateDecision { decision, file_name } => write!(
                f,
                "{decision}; `turnseal show {}` prints it. To rule again, give another reason",
                quote_shell_path(file_name)
            ),
        }
    }
}

impl fmt::Display for RepeatedDecision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ruling => write!(f, "that ruling has just been made"),
            Self::Extension { until: extended_deadline } => {
                write!(f, "this turn was already extended to {extended_deadline} for that reason")
            }
            Self::Pause => write!(f, "this turn's deadline is already paused for that reason"),
        }
    }
}
