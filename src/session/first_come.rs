//! A desk's decisions in a first-come turn.

use super::desk::Desk;
use crate::format::{OrdersAndLuckSubmission, SeatIndex};
use crate::game::Error;

impl Desk {
    /// Whether the peer at `seat_index` yields without a further command. It does not if it could
    /// override the claim, and its player has yet to see the previous turn's report. Otherwise the
    /// peer who closes each turn could always claim the next.
    pub(super) fn should_yield_to_claimant(&self, seat_index: SeatIndex) -> bool {
        let open_turn = &self.game.open_turn;
        self.turn_number_accepting_luck == Some(open_turn.number)
            || !open_turn.can_seat_override_claim(seat_index)
    }

    pub(super) fn yield_turn_to_claimant(&mut self, seat_index: SeatIndex) -> Result<(), Error> {
        let side = self.game.open_turn.seats()[seat_index].name.clone();
        self.append_orders_record(seat_index, OrdersAndLuckSubmission::new_empty(side), None)
    }

    /// Whether the host has seen luck with which one guest's claim would complete the open turn.
    pub(super) fn has_seen_luck_to_complete_claim(&self) -> bool {
        let open_turn = &self.game.open_turn;
        open_turn.is_unclaimed()
            && open_turn.list_luck_providers().into_iter().any(|seat_index| {
                self.secrets
                    .has_seen_valid_luck_from(&open_turn.seats()[seat_index].name, open_turn.number)
            })
    }
}
