//! A first-come turn: any one of several sides may claim it, by committing unsealed orders.
//!
//! Whoever could claim the turn must not know its dice until the claim is final:
//!
//! - A referee claims nothing, so a guest's orders come with their luck.
//! - A playing host could discard a guest's known dice by claiming the turn itself. So it publishes
//!   every claim before it accepts luck.
//! - A peer could do the same with another's secret. So every peer signs a claim or a yield before
//!   any of them reveals, and priority decides between several claims.

use super::turn::Turn;
use crate::format::{ActionKind, GameKind, RecordBody, SeatIndex, SeatRole};

impl Turn {
    /// Whether only one of the due sides plays this turn. A vote takes precedence.
    pub(crate) fn is_first_come(&self) -> bool {
        self.game_state.is_first_come_first_served && self.game_state.pending_proposal.is_none()
    }

    /// Whether this is a first-come turn in which no side has committed orders.
    pub(crate) fn is_unclaimed(&self) -> bool {
        self.is_first_come() && self.find_claiming_seat().is_none()
    }

    /// Whether luck is valid only after a claim has been published.
    pub(crate) fn needs_claim_before_luck(&self) -> bool {
        self.is_first_come() && self.game_kind == GameKind::Hosted && !self.has_referee()
    }

    /// Whether the host has committed everything that must precede a guest's luck.
    pub(crate) fn is_ready_for_guest_luck(&self) -> bool {
        !self.is_awaiting_host() && !(self.needs_claim_before_luck() && self.is_unclaimed())
    }

    /// Returns the seats that could claim this turn at its start, highest priority first. A bot
    /// never claims a turn, since it would always be first.
    fn iter_seats_eligible_to_claim(&self) -> impl Iterator<Item = SeatIndex> {
        let due_sides = self.game_state.sides_due_to_order.iter().filter(|_| self.is_first_come());
        due_sides.filter_map(|side| self.game_state.find_seat_index_by_name(side)).filter(
            |&seat_index| {
                let seat = &self.seats()[seat_index];
                seat.is_in_play() && seat.role != SeatRole::Bot
            },
        )
    }

    /// Whether this is a first-come turn that `seat_index` could claim at its start.
    pub(crate) fn is_eligible_to_claim(&self, seat_index: SeatIndex) -> bool {
        self.iter_seats_eligible_to_claim().any(|candidate_index| candidate_index == seat_index)
    }

    /// Returns the seat whose orders are played in a first-come turn, given the records so far.
    pub(crate) fn find_claiming_seat(&self) -> Option<SeatIndex> {
        self.iter_seats_eligible_to_claim()
            .find(|&seat_index| self.get_committed_orders(seat_index).is_some())
    }

    /// Returns the seat that has claimed this turn, if that is not `seat_index`.
    pub(crate) fn find_claiming_seat_other_than(&self, seat_index: SeatIndex) -> Option<SeatIndex> {
        self.find_claiming_seat().filter(|&claiming_index| claiming_index != seat_index)
    }

    /// Whether `seat_index` is a peer that has signed neither a claim nor a yield.
    pub(super) fn is_peer_without_claim_or_yield(&self, seat_index: SeatIndex) -> bool {
        self.game_kind == GameKind::Peer
            && self.is_eligible_to_claim(seat_index)
            && self.iter_submissions_of_seat(seat_index).next().is_none()
    }

    /// Whether `seat_index` is an undecided peer with a higher priority than every claim so far.
    pub(crate) fn can_seat_override_claim(&self, seat_index: SeatIndex) -> bool {
        self.is_peer_without_claim_or_yield(seat_index)
            && self
                .iter_seats_eligible_to_claim()
                .take_while(|&candidate_index| self.get_committed_orders(candidate_index).is_none())
                .any(|candidate_index| candidate_index == seat_index)
    }

    /// Whether the turn still has a claim, or can get one, if the peer at `seat_index` yields.
    /// Records are stored in seat order, so a yield may precede the claim that caused it.
    pub(super) fn has_claimant_if_seat_yields(&self, seat_index: SeatIndex) -> bool {
        let is_other_undecided_peer = |other_index| {
            other_index != seat_index && self.is_peer_without_claim_or_yield(other_index)
        };
        self.is_peer_without_claim_or_yield(seat_index)
            && (!self.is_unclaimed()
                || self.iter_seats_eligible_to_claim().any(is_other_undecided_peer))
    }

    /// Returns the seats that may claim the turn or must yield it. After that the list is empty,
    /// and the turn proceeds as one in which only the claiming side was due.
    pub(super) fn list_seats_to_claim_or_yield(&self) -> Vec<(SeatIndex, ActionKind)> {
        let is_turn_unclaimed = self.is_unclaimed();
        let may_claim_or_yield = |seat_index| match self.game_kind {
            GameKind::Peer => self.is_peer_without_claim_or_yield(seat_index),
            _ => is_turn_unclaimed && self.is_eligible_to_claim(seat_index),
        };
        let action_kind = if is_turn_unclaimed { ActionKind::Orders } else { ActionKind::Yield };
        self.filter_seat_indices(may_claim_or_yield)
            .map(|seat_index| (seat_index, action_kind))
            .collect()
    }

    /// Whether this is a first-come turn with no claim among its first `record_count` records.
    pub(super) fn is_unclaimed_before_record(&self, record_count: usize) -> bool {
        self.is_first_come()
            && !self.records[..record_count].iter().any(|signed_record| {
                matches!(&signed_record.record().body, RecordBody::SubmitOrdersAndLuck(commit) if commit.unsealed_orders.is_some())
            })
    }
}
