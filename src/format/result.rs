//! The result of a turn. It contains all the state that the next turn depends on, so any turn can
//! be audited from the previous one.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::canonical::RawJson;
use super::header::Seat;
use super::is_default;
use super::ruling::Ruling;
use super::seat_index::SeatIndex;
use super::seat_name::SeatName;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnResult {
    pub dice: Vec<RolledDie>,
    /// The rule set's list of events.
    #[serde(rename = "events")]
    pub rule_set_events: RawJson,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "marks")]
    pub protocol_events: Vec<ProtocolEvent>,
    /// `None` if a ruling closed the turn with no dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "seed_text")]
    pub seed_preimage_text: Option<String>,
    #[serde(rename = "status")]
    pub game_state_after_turn: GameState,
}

/// The game's state between two turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameState {
    /// Whether only one of `sides_due_to_order` plays the next turn. They are then in order of priority.
    #[serde(default, rename = "any", skip_serializing_if = "is_default")]
    pub is_first_come_first_served: bool,
    /// The sides from which the rules require orders.
    #[serde(rename = "due")]
    pub sides_due_to_order: Vec<SeatName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// `None` until the set-up has been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<RawJson>,
    pub seats: Vec<Seat>,
    /// `Some` if the next turn is a vote.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "vote")]
    pub pending_proposal: Option<RulingProposal>,
}

impl GameState {
    /// Returns the index of the seat called `seat_name`.
    pub fn find_seat_index_by_name(&self, seat_name: &SeatName) -> Option<SeatIndex> {
        self.seats.iter().position(|seat_state| seat_state.name == *seat_name).map(SeatIndex::new)
    }
}

/// One rolled die. Its number is its 1-based index in the turn's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RolledDie {
    #[serde(rename = "face")]
    pub rolled_face: u32,
    /// The lowest face for each grade of success, if the die was a test.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "needs")]
    pub success_thresholds: Vec<u32>,
    pub purpose: Cow<'static, str>,
    /// The side that rolled the die, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "side")]
    pub rolling_side: Option<SeatName>,
    #[serde(rename = "sides")]
    pub face_count: u32,
}

/// An event of a turn that is outside the rules of its game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProtocolEvent {
    /// A side left the game by its own orders.
    Conceded {
        /// The side that is now out.
        side: SeatName,
    },
    /// The sealed orders were illegal, so the side played the default orders.
    Voided {
        /// The side whose orders were discarded.
        side: SeatName,
    },
    /// A vote was held. The ruling took effect if nobody was against it.
    Voted {
        /// The sides that voted against the ruling.
        #[serde(rename = "against")]
        opposing_sides: Vec<SeatName>,
        /// The proposal that was voted on.
        ruling: Ruling,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulingProposal {
    #[serde(rename = "by")]
    pub proposing_side: SeatName,
    pub ruling: Ruling,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Whether the rules or an event outside them ended the game.
    #[serde(rename = "ending")]
    pub end_reason: EndReason,
    /// `None` in a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<SeatName>,
}

/// The cause of an [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EndReason {
    /// The rules of the game ended it.
    #[serde(rename = "played")]
    Rules,
    /// Concessions or forfeits left one side, or none.
    LastSide,
    /// Every guest is out, so nobody is left to supply luck.
    NoGuest,
    /// A draw was ruled or agreed.
    #[serde(rename = "ruled")]
    DrawRuling,
}
