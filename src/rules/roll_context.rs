//! The only side effects that rules have: rolling dice and emitting events. Dice are never part of
//! the state, so a bot cannot read them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::dealer::Dealer;
use super::side_id::SideId;
use crate::dice::DiceEnumerator;
use crate::format::{RolledDie, SeatName};

/// Returns a face from 1 to the face count that it is passed.
pub type RollFn<'a> = &'a mut dyn FnMut(u32) -> u32;

/// The side that rolls a die, and a one-word label for its purpose.
#[derive(Clone, Copy)]
pub struct RollSideAndPurpose(pub Option<SideId>, pub &'static str);

/// The dice source and event sink of the rules.
pub trait RollContext<Event> {
    /// Rolls one die. For a test, `success_thresholds` has the lowest face for each grade of success.
    fn roll_die(
        &mut self,
        die_face_count: u32,
        success_thresholds: &[u32],
        side_and_purpose: RollSideAndPurpose,
    ) -> u32;

    fn emit_event(&mut self, event: Event);

    /// Returns `None` if nothing can be hidden in this context.
    fn get_dealer(&mut self) -> Option<&mut dyn Dealer> {
        None
    }

    /// Rolls one die that is not a test. If `die_face_count` is below 2, returns 1 without rolling.
    fn roll_die_without_thresholds(
        &mut self,
        die_face_count: u32,
        side_and_purpose: RollSideAndPurpose,
    ) -> u32 {
        if die_face_count < 2 { 1 } else { self.roll_die(die_face_count, &[], side_and_purpose) }
    }

    /// Rolls `die_count` d6, and counts them by the highest of the ascending `success_thresholds` met.
    fn roll_and_count_passes<const N: usize>(
        &mut self,
        die_count: u32,
        success_thresholds: [u32; N],
        side_and_purpose: RollSideAndPurpose,
    ) -> [u32; N] {
        let mut pass_counts_by_threshold = [0; N];
        for _ in 0..die_count {
            let rolled_face = self.roll_die(6, &success_thresholds, side_and_purpose);
            if let Some(threshold_index) = success_thresholds
                .iter()
                .rposition(|&success_threshold| rolled_face >= success_threshold)
            {
                pass_counts_by_threshold[threshold_index] += 1;
            }
        }
        pass_counts_by_threshold
    }
}

/// An event with the 1-based numbers of the dice rolled since the previous event, so that every die
/// belongs to exactly one event.
#[derive(Debug, Serialize, Deserialize)]
pub struct LoggedEvent<Event> {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "dice")]
    pub die_numbers: Vec<usize>,
    #[serde(flatten)]
    pub event: Event,
}

impl<Event> LoggedEvent<Event> {
    /// Returns the indices of this event's dice in the turn's list.
    pub fn get_die_index_range(&self) -> Range<usize> {
        let first_die_index = self
            .die_numbers
            .first()
            .map_or(0, |first_die_number| first_die_number.saturating_sub(1));
        first_die_index..first_die_index + self.die_numbers.len()
    }

    /// Returns this event's slice of `turn_rolled_dice`.
    pub fn get_dice<'a>(&self, turn_rolled_dice: &'a [RolledDie]) -> &'a [RolledDie] {
        turn_rolled_dice.get(self.get_die_index_range()).unwrap_or_default()
    }
}

/// The context for real turns. It records every die and event.
pub struct TurnRecordingContext<'a, Event> {
    roll_fn: RollFn<'a>,
    side_names: &'a [SeatName],
    logged_die_count: usize,
    pub dealer: Option<&'a mut dyn Dealer>,
    pub rolled_dice: Vec<RolledDie>,
    pub events: Vec<LoggedEvent<Event>>,
}

impl<'a, Event> TurnRecordingContext<'a, Event> {
    pub fn new(roll_fn: RollFn<'a>, side_names: &'a [SeatName]) -> Self {
        Self {
            roll_fn,
            side_names,
            logged_die_count: 0,
            dealer: None,
            rolled_dice: Vec::new(),
            events: Vec::new(),
        }
    }
}

impl<Event> RollContext<Event> for TurnRecordingContext<'_, Event> {
    fn roll_die(
        &mut self,
        die_face_count: u32,
        success_thresholds: &[u32],
        RollSideAndPurpose(side, purpose_label): RollSideAndPurpose,
    ) -> u32 {
        let rolled_face = (self.roll_fn)(die_face_count);
        let side = side.map(|side| self.side_names[side].clone());
        self.rolled_dice.push(RolledDie {
            rolled_face,
            success_thresholds: success_thresholds.into(),
            purpose: purpose_label.into(),
            rolling_side: side,
            face_count: die_face_count,
        });
        rolled_face
    }

    fn emit_event(&mut self, event: Event) {
        self.events.push(LoggedEvent {
            die_numbers: (self.logged_die_count + 1..=self.rolled_dice.len()).collect(),
            event,
        });
        self.logged_die_count = self.rolled_dice.len();
    }

    fn get_dealer(&mut self) -> Option<&mut dyn Dealer> {
        self.dealer.as_deref_mut().map(|dealer| dealer as _)
    }
}

/// The context for simulations. It records nothing and allocates nothing.
pub struct DiscardingContext<F>(pub F);

impl<Event, F: FnMut(u32) -> u32> RollContext<Event> for DiscardingContext<F> {
    fn roll_die(&mut self, die_face_count: u32, _: &[u32], _: RollSideAndPurpose) -> u32 {
        (self.0)(die_face_count)
    }

    fn emit_event(&mut self, _: Event) {}
}

/// The context that computes exact odds, by enumerating every outcome of the dice.
impl<Event> RollContext<Event> for DiceEnumerator {
    fn roll_die(&mut self, die_face_count: u32, _: &[u32], _: RollSideAndPurpose) -> u32 {
        self.roll_face(die_face_count)
    }

    fn emit_event(&mut self, _: Event) {}

    fn roll_and_count_passes<const N: usize>(
        &mut self,
        die_count: u32,
        success_thresholds: [u32; N],
        _: RollSideAndPurpose,
    ) -> [u32; N] {
        let (mut pass_counts_by_threshold, mut remaining_die_count, mut highest_face) =
            ([0; N], die_count, 6);
        for threshold_index in (0..N).rev() {
            let failing_face_count =
                success_thresholds[threshold_index].saturating_sub(1).min(highest_face);
            pass_counts_by_threshold[threshold_index] = self.roll_and_count_passes(
                remaining_die_count,
                highest_face - failing_face_count,
                highest_face,
            );
            (remaining_die_count, highest_face) = (
                remaining_die_count - pass_counts_by_threshold[threshold_index],
                failing_face_count,
            );
        }
        pass_counts_by_threshold
    }
}
