//! Changes to a game from outside its rules, and why one is not allowed.

use serde::{Deserialize, Serialize};

use super::canonical::RawJson;
use super::seat_name::SeatName;
use crate::domain_error::DomainError;

/// A change to the game from outside its rules, made by a referee or by a unanimous vote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    /// Ends the game with no winner.
    Draw,
    /// Removes a side from the game, as if it had conceded.
    Forfeit {
        /// The side to remove, which must be in play.
        side: SeatName,
    },
    /// Play continues from the position after `target_turn`.
    Rewind {
        /// The number of a closed turn.
        #[serde(rename = "to")]
        target_turn: u32,
    },
    /// Replaces the current position. [`Game::read_edit`](crate::Game::read_edit) creates one.
    Edit {
        /// The new position, in the rule set's format.
        position: RawJson,
    },
    /// Assigns a guest's seat to the bot, or a seat to a person.
    Replace {
        /// Whether the bot plays the side from now on.
        #[serde(rename = "bot")]
        is_bot: bool,
        /// The new player's display name, if there is one.
        #[serde(skip_serializing_if = "Option::is_none")]
        player: Option<String>,
        /// The side whose player changes.
        side: SeatName,
    },
}

/// Why a ruling cannot be made or proposed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulingError {
    /// The ruling names a side that is unknown or out of the game.
    SideNotInPlay {
        /// The side that the ruling names.
        side: SeatName,
    },
    /// The target of a rewind is not a closed turn.
    TurnNotClosed {
        /// The target turn.
        turn: u32,
        /// The number of the last closed turn.
        last_closed_turn: u32,
    },
    /// An edit precedes the set-up, so there is no position to edit.
    NoPosition,
    /// The rule set cannot decode the edited position.
    InvalidPosition(DomainError),
    /// An edited position has state that its scenario form omits.
    HiddenState,
    /// The game is over, and the ruling is neither a rewind nor an edit.
    GameOver,
    /// The side to assign to the bot is not a guest.
    AlreadyBot {
        /// The side to replace.
        side: SeatName,
    },
    /// The side to assign to the bot is the last guest, so nobody would supply luck.
    LastGuest {
        /// The side to replace.
        side: SeatName,
    },
    /// A side proposes a ruling in a game that has a referee.
    ProposalWithReferee,
    /// A side proposes a replacement, which only a referee can make.
    ProposedReplacement,
    /// The referee has published its deck secret, so no card can be hidden again.
    DeckSecretPublished,
    /// A peer is to forfeit a game with decks, which the others could not continue without its key.
    ForfeitWithDecks,
}
