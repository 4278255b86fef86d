//! The acting side, and the dice and dealer that its actions use.

use crate::format::SeatName;
use crate::rules::{DealInterrupted, Dealer, RollContext, RollSideAndPurpose, SideId};
use crate::rulesets::free::model::{Components, Event, Options, State};

pub struct ActionContext<'a, Context> {
    pub component_definitions: &'a Components,
    pub acting_side: SideId,
    side_names: &'a [SeatName],
    pub active_side_names: Vec<&'a SeatName>,
    pub roll_context: &'a mut Context,
}

impl<'a, Context: RollContext<Event>> ActionContext<'a, Context> {
    pub fn new(
        scenario_options: &'a Options,
        component_definitions: &'a Components,
        state: &State,
        side: SideId,
        roll_context: &'a mut Context,
    ) -> Self {
        let side_names = &scenario_options.side_names;
        let active_side_names = side_names
            .iter()
            .filter(|side_name| !state.withdrawn_sides.contains(side_name))
            .collect();
        Self {
            component_definitions,
            acting_side: side,
            side_names,
            active_side_names,
            roll_context,
        }
    }

    pub fn get_acting_side_name(&self) -> &'a SeatName {
        &self.side_names[self.acting_side]
    }

    pub fn get_side_id_by_name(&self, side_name: &SeatName) -> SideId {
        SideId::new(
            self.side_names
                .iter()
                .position(|candidate_name| candidate_name == side_name)
                .expect("the side is validated"),
        )
    }

    pub fn roll_die(&mut self, face_count: u32, purpose_label: &'static str) -> u32 {
        self.roll_context.roll_die_without_thresholds(
            face_count,
            RollSideAndPurpose(Some(self.acting_side), purpose_label),
        )
    }

    /// Removes and returns `draw_count` of `remaining_items`. Each die indexes the remaining items, from 1.
    pub fn take_random_items<T>(
        &mut self,
        remaining_items: &mut Vec<T>,
        draw_count: u32,
    ) -> Vec<T> {
        (0..draw_count)
            .map(|_| {
                remaining_items
                    .remove(self.roll_die(remaining_items.len() as u32, "draw") as usize - 1)
            })
            .collect()
    }

    pub fn get_dealer(&mut self) -> Result<&mut dyn Dealer, DealInterrupted> {
        self.roll_context.get_dealer().ok_or(DealInterrupted)
    }
}
