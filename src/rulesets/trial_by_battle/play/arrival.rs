//! Units that arrive during the battle (BQ43).

use super::deploy::get_initial_facing;
use crate::rules::{RollContext, list_points_around_entry};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{Event, Pose, State, UnitIndex};

impl TrialByBattle {
    /// Places the active side's units that are due, in roster order, before it gives its orders.
    pub fn place_arriving_units(
        &self,
        state: &mut State,
        roll_context: &mut impl RollContext<Event>,
    ) {
        for unit_index in 0..state.units.len() {
            let arriving_unit = &state.units[unit_index];
            let is_arrival_due = arriving_unit
                .arrival_round
                .is_some_and(|arrival_round| arrival_round <= state.round_number)
                && arriving_unit.side == state.active_side
                && arriving_unit.joined_unit_name.is_none();
            if is_arrival_due && self.make_view(state).get_outcome().is_none() {
                self.place_arriving_unit(state, unit_index, roll_context);
            }
        }
    }

    /// A unit that finds no room waits for its side's next turn.
    fn place_arriving_unit(
        &self,
        state: &mut State,
        unit_index: UnitIndex,
        roll_context: &mut impl RollContext<Event>,
    ) {
        let (arriving_unit, mut trial_state) = (state.units[unit_index], state.clone());
        for other_unit in &mut trial_state.units {
            if other_unit.side == arriving_unit.side
                && [Some(other_unit.name), other_unit.joined_unit_name]
                    .contains(&Some(arriving_unit.name))
            {
                other_unit.arrival_round = None;
            }
        }
        let battle_view = self.make_view(&trial_state);
        let free_pose = list_points_around_entry(
            arriving_unit.position,
            get_initial_facing(arriving_unit.side),
        )
        .into_iter()
        .map(|candidate_position| Pose {
            position: candidate_position,
            facing: arriving_unit.facing,
        })
        .find(|&candidate_pose| {
            battle_view.check_unit_fits(unit_index, candidate_pose).is_ok()
                && battle_view.check_enemy_distance(unit_index, candidate_pose).is_ok()
        });
        if let Some(arrival_pose) = free_pose {
            *state = trial_state;
            state.set_pose(unit_index, arrival_pose);
            roll_context.emit_event(Event::Arrived {
                side: arriving_unit.side,
                unit_name: arriving_unit.name,
                position: arrival_pose.position,
            });
        }
    }
}
