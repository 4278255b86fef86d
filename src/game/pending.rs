//! A snapshot of a game's pending actions, for errors and reports.

use super::Game;
use crate::format::{ActionKind, Outcome, Seat, SeatIndex, UnixTime};

/// What the open turn waits for, or how the game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingActions {
    /// The number of the open turn.
    pub turn: u32,
    /// Whether the open turn is a vote on a ruling.
    pub is_vote: bool,
    /// Whether orders from any one of the seats suffice.
    pub is_first_come: bool,
    /// All the game's seats, in seat order.
    pub seats: Vec<Seat>,
    /// The pending actions, in the order of the protocol's steps. Empty if there is an `outcome`.
    pub groups: Vec<PendingGroup>,
    /// How the game ended, if it is over.
    pub outcome: Option<Outcome>,
}

/// The seats that must all take the same action.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingGroup {
    /// What each of the seats must do.
    pub action_kind: ActionKind,
    /// Indices into [`PendingActions::seats`].
    pub seat_indices: Vec<SeatIndex>,
    /// When the action became pending, according to the records' timestamps.
    pub start_time: Option<UnixTime>,
}

impl Game {
    /// The snapshot is boxed to keep the errors that contain it small.
    pub(crate) fn get_pending_actions(&self) -> Box<PendingActions> {
        let (open_turn, mut pending_seats) = (&self.open_turn, self.open_turn.list_pending_seats());
        pending_seats.sort_by_key(|&(_, action_kind)| action_kind as u8);
        let pending_groups = pending_seats
            .chunk_by(|left_pending_seat, right_pending_seat| {
                left_pending_seat.1 == right_pending_seat.1
            })
            .map(|seats_with_same_action| PendingGroup {
                action_kind: seats_with_same_action[0].1,
                seat_indices: seats_with_same_action
                    .iter()
                    .map(|&(seat_index, _)| seat_index)
                    .collect(),
                start_time: open_turn
                    .compute_deadline_times(seats_with_same_action[0].1, None)
                    .start_time,
            });
        Box::new(PendingActions {
            turn: open_turn.number,
            is_vote: open_turn.get_starting_game_state().pending_proposal.is_some(),
            is_first_come: open_turn.is_first_come(),
            seats: open_turn.seats().to_vec(),
            groups: pending_groups.collect(),
            outcome: open_turn.get_starting_game_state().outcome.clone(),
        })
    }
}
