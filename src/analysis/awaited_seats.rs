//! The pending actions of the open turn.

use serde::Serialize;

use crate::format::{ActionKind, SeatIndex, SeatName};
use crate::game::Game;

/// A seat that can act now. The times come from the records, and are not verified.
#[derive(Serialize)]
pub struct AwaitedSeat {
    /// The side's name, or `referee`.
    pub seat: SeatName,
    /// The number of the open turn.
    pub turn: u32,
    /// What the seat must do.
    #[serde(rename = "needs")]
    pub action_kind: ActionKind,
    /// Whether this turn's orders stay hidden until every side has committed.
    #[serde(rename = "sealed")]
    pub is_sealed: bool,
    /// Whether the seat is one of several that may take the turn, so that it need not act.
    #[serde(rename = "optional", skip_serializing_if = "std::ops::Not::not")]
    pub is_optional: bool,
    /// When the action became pending, in RFC 3339 format.
    #[serde(rename = "since")]
    pub waiting_since: Option<String>,
    /// The deadline in RFC 3339 format, if one applies.
    #[serde(rename = "due")]
    pub due_time: Option<String>,
}

/// Returns the seats that can act now.
pub fn list_awaited_seats(game: &Game) -> Vec<AwaitedSeat> {
    let open_turn = &game.open_turn;
    let to_awaited_seat = |(seat_index, action_kind): (SeatIndex, ActionKind)| {
        let deadline_times = open_turn.compute_deadline_times(action_kind, game.header().deadline);
        AwaitedSeat {
            seat: open_turn.seats()[seat_index].name.clone(),
            turn: open_turn.number,
            action_kind,
            is_sealed: open_turn.is_sealed(),
            is_optional: open_turn.is_unclaimed(),
            waiting_since: deadline_times.start_time.and_then(|start_time| start_time.to_rfc3339()),
            due_time: deadline_times.due_time.and_then(|due_time| due_time.to_rfc3339()),
        }
    };
    open_turn.list_pending_seats().into_iter().map(to_awaited_seat).collect()
}
