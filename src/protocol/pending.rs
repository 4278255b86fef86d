//! The pending actions of a turn, and their deadlines.

use super::turn::Turn;
use crate::format::{
    ActionKind, Deadline, GameKind, PendingAction, RecordBody, SeatIndex, SeatRole, UnixTime,
};

/// The times of one pending action. All are computed from the records' unverified timestamps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActionDeadlineTimes {
    pub start_time: Option<UnixTime>,
    pub due_time: Option<UnixTime>,
    /// When the grace period ends, and a referee may rule the turn missed.
    pub grace_end_time: Option<UnixTime>,
    /// If the deadline is paused, the number of seconds that remained.
    pub paused_remaining_seconds: Option<u32>,
}

impl Turn {
    /// Returns the index and action of each seat that can act now, in seat order. The list is empty
    /// if the game is over or the turn needs only its result.
    pub(crate) fn list_pending_seats(&self) -> Vec<(SeatIndex, ActionKind)> {
        if self.game_state.outcome.is_some() || self.referee_ruling.is_some() {
            return Vec::new();
        }
        let seats_to_claim_or_yield = self.list_seats_to_claim_or_yield();
        if !seats_to_claim_or_yield.is_empty() {
            return seats_to_claim_or_yield;
        }
        let all_seats = self.seats();
        let list_seats_with_action =
            |action_kind, seat_owes_action: &dyn Fn(SeatIndex) -> bool| -> Vec<_> {
                self.filter_seat_indices(seat_owes_action)
                    .map(|seat_index| (seat_index, action_kind))
                    .collect()
            };
        let mut pending_seats = list_seats_with_action(ActionKind::Join, &|seat_index| {
            all_seats[seat_index].is_keyholder() && all_seats[seat_index].public_key.is_none()
        });
        if pending_seats.is_empty() {
            pending_seats = list_seats_with_action(ActionKind::Orders, &|seat_index| {
                self.lacks_host_controlled_orders(seat_index)
            });
        }
        if pending_seats.is_empty() {
            pending_seats = list_seats_with_action(ActionKind::Orders, &|seat_index| {
                self.lacks_orders(seat_index)
            });
            let luck_provider_indices = self.list_luck_providers();
            if self.game_kind == GameKind::Hosted && luck_provider_indices.is_empty() {
                return self
                    .find_host_index()
                    .map(|host_index| (host_index, ActionKind::Ruling))
                    .into_iter()
                    .collect();
            }
            let lacks_luck = |&seat_index: &SeatIndex| {
                self.get_luck_of_seat(seat_index).is_none() && !self.lacks_orders(seat_index)
            };
            pending_seats.extend(
                luck_provider_indices
                    .into_iter()
                    .filter(lacks_luck)
                    .map(|seat_index| (seat_index, ActionKind::Luck)),
            );
            pending_seats.sort_by_key(|&(seat_index, _)| seat_index);
        }
        if pending_seats.is_empty() {
            pending_seats = list_seats_with_action(ActionKind::Reveal, &|seat_index| {
                all_seats[seat_index].is_keyholder()
                    && self.get_revealed_secret(seat_index).is_none()
            });
        }
        pending_seats.extend(
            self.seats_due_to_deal.iter().map(|&seat_index| (seat_index, ActionKind::Deal)),
        );
        pending_seats
    }

    /// Returns each seat that can act now, by name, with the action that it must take.
    pub fn list_pending_actions(&self) -> Vec<PendingAction> {
        let get_seat_name = |seat_index: SeatIndex| self.seats()[seat_index].name.clone();
        self.list_pending_seats()
            .into_iter()
            .map(|(seat_index, action_kind)| PendingAction {
                seat: get_seat_name(seat_index),
                kind: action_kind,
            })
            .collect()
    }

    /// Returns the seats that must send orders or luck now.
    pub(crate) fn list_seats_due_to_submit(&self) -> Vec<SeatIndex> {
        let pending_seats = self.list_pending_seats().into_iter();
        pending_seats
            .filter(|(_, action_kind)| matches!(action_kind, ActionKind::Orders | ActionKind::Luck))
            .map(|(seat_index, _)| seat_index)
            .collect()
    }

    /// Returns the action that the seat at `seat_index` can and must take now.
    pub(crate) fn get_pending_action(&self, seat_index: SeatIndex) -> Option<ActionKind> {
        self.list_pending_seats()
            .into_iter()
            .find(|&(pending_index, _)| pending_index == seat_index)
            .map(|(_, action_kind)| action_kind)
    }

    pub(crate) fn lacks_orders(&self, seat_index: SeatIndex) -> bool {
        self.must_submit_orders(seat_index) && self.get_committed_orders(seat_index).is_none()
    }

    /// Whether the host has yet to commit its own or a bot's orders. Until it has, a guest's luck
    /// would let it predict the dice for any orders that it chose.
    pub(crate) fn is_awaiting_host(&self) -> bool {
        self.filter_seat_indices(|seat_index| self.lacks_host_controlled_orders(seat_index))
            .next()
            .is_some()
    }

    fn lacks_host_controlled_orders(&self, seat_index: SeatIndex) -> bool {
        let is_host_controlled =
            matches!(self.seats()[seat_index].role, SeatRole::Host | SeatRole::Bot);
        is_host_controlled && !self.is_first_come() && self.lacks_orders(seat_index)
    }

    /// Returns the guests whose luck is used in this turn. The host cannot influence the selection.
    pub(crate) fn list_luck_providers(&self) -> Vec<SeatIndex> {
        if self.game_kind != GameKind::Hosted
            || (self.needs_claim_before_luck() && self.is_unclaimed())
        {
            return Vec::new();
        }
        let is_active_guest = |guest_seat_index: SeatIndex| {
            let seat = &self.seats()[guest_seat_index];
            seat.role == SeatRole::Guest
                && seat.is_in_play()
                && !self.has_missed_turn(guest_seat_index)
        };
        let provides_luck = |seat_index| {
            is_active_guest(seat_index)
                && (self.is_setup_turn() || self.must_submit_orders(seat_index))
        };
        let provider_indices: Vec<_> = self.filter_seat_indices(provides_luck).collect();
        if provider_indices.is_empty() {
            self.filter_seat_indices(is_active_guest).take(1).collect()
        } else {
            provider_indices
        }
    }

    /// Returns the latest timestamp among this turn's records.
    pub(crate) fn get_latest_timestamp(&self) -> Option<UnixTime> {
        self.records.iter().filter_map(|signed_record| signed_record.record().timestamp).max()
    }

    /// Computes the times for a pending action of `action_kind`. Its period starts at the last
    /// record that it had to wait for.
    #[doc(hidden)]
    pub fn compute_deadline_times(
        &self,
        action_kind: ActionKind,
        deadline_settings: Option<Deadline>,
    ) -> ActionDeadlineTimes {
        self.compute_deadline_times_before_record(
            self.records.len(),
            action_kind,
            deadline_settings,
        )
    }

    /// Returns when the guest's message in the record at `record_index` was due.
    pub(crate) fn get_due_time_of_record(
        &self,
        record_index: usize,
        deadline_settings: Option<Deadline>,
    ) -> Option<UnixTime> {
        self.compute_deadline_times_before_record(
            record_index,
            ActionKind::Orders,
            deadline_settings,
        )
        .due_time
    }

    fn compute_deadline_times_before_record(
        &self,
        record_index: usize,
        action_kind: ActionKind,
        deadline_settings: Option<Deadline>,
    ) -> ActionDeadlineTimes {
        let (mut start_time, mut extended_due_time, mut paused_remaining_seconds) =
            (self.start_time, None, None);
        // No side is obliged to claim a turn, so none can be late.
        if self.is_unclaimed_before_record(record_index) {
            return ActionDeadlineTimes { start_time, ..ActionDeadlineTimes::default() };
        }
        let get_default_due_time = |period_start_time: Option<UnixTime>| {
            period_start_time.zip(deadline_settings).map(|(start_time, deadline_settings)| {
                start_time.add_seconds(deadline_settings.period_seconds)
            })
        };
        for record in
            self.records[..record_index].iter().map(|signed_record| signed_record.record())
        {
            let restarts_deadline_period = match &record.body {
                RecordBody::ExtendDeadline { new_deadline, .. } => {
                    let seconds_left_at_extension = extended_due_time
                        .unwrap_or(get_default_due_time(start_time))
                        .zip(record.timestamp)
                        .map(|(due_time, extension_time)| {
                            extension_time.count_seconds_until(due_time)
                        });
                    paused_remaining_seconds = new_deadline.is_none().then(|| {
                        paused_remaining_seconds.or(seconds_left_at_extension).unwrap_or(0)
                    });
                    extended_due_time = Some(*new_deadline);
                    false
                }
                RecordBody::MissedTurn { .. } => {
                    (extended_due_time, paused_remaining_seconds) = (None, None);
                    true
                }
                RecordBody::SubmitOrdersAndLuck(order_commit) => {
                    let seat_role = self
                        .game_state
                        .find_seat_index_by_name(&order_commit.side)
                        .map(|seat_index| self.seats()[seat_index].role);
                    action_kind == ActionKind::Reveal
                        || (self.is_first_come() && order_commit.unsealed_orders.is_some())
                        || matches!(seat_role, Some(SeatRole::Host | SeatRole::Bot))
                }
                RecordBody::Join { .. } => action_kind == ActionKind::Reveal,
                RecordBody::RevealSecret { .. } | RecordBody::Deal(_) => {
                    action_kind == ActionKind::Deal
                }
                _ => false,
            };
            if restarts_deadline_period {
                start_time = start_time.max(record.timestamp);
            }
        }
        let due_time = extended_due_time.unwrap_or(get_default_due_time(start_time));
        let grace_end_time = due_time.map(|due_time| {
            due_time.add_seconds(
                deadline_settings.map_or(0, |deadline_settings| deadline_settings.grace_seconds),
            )
        });
        ActionDeadlineTimes { start_time, due_time, grace_end_time, paused_remaining_seconds }
    }
}
