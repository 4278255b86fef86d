//! Executes the orders, and passes the turn on.

use std::collections::BTreeSet;

use super::action_context::ActionContext;
use super::actions::execute_actions;
use super::slots::discard_hands_face_down;
use crate::format::SeatName;
use crate::rules::{DealInterrupted, RollContext, SideId};
use crate::rulesets::free::model::{
    Action, Components, EVERYONE_KEYWORD, Event, HandOperation, Options, Orders, State, TurnOrder,
};

pub fn list_due_sides(scenario_options: &Options, state: &State) -> impl Iterator<Item = SideId> {
    let is_first_come = scenario_options.is_any_side_keyword(&state.next_side);
    let is_side_due = |side: &SeatName| {
        (is_first_come || state.next_side == *side || state.next_side.as_str() == EVERYONE_KEYWORD)
            && !state.withdrawn_sides.contains(side)
    };
    let mut due_side_ids: Vec<_> = SideId::iter_all(scenario_options.side_names.len()).collect();
    // The side that played last has the lowest priority, so that it cannot block every response.
    if is_first_come {
        due_side_ids
            .rotate_left(get_following_side_index(scenario_options, state.last_solo_side.as_ref()));
    }
    due_side_ids.retain(|&side| is_side_due(&scenario_options.side_names[side]));
    due_side_ids.into_iter()
}

pub fn play_turn(
    scenario_options: &Options,
    component_definitions: &Components,
    state: &mut State,
    orders_by_side: &[(SideId, Orders)],
    roll_context: &mut impl RollContext<Event>,
) {
    if execute_all_actions(
        scenario_options,
        component_definitions,
        state,
        orders_by_side,
        roll_context,
    )
    .is_err()
    {
        return;
    }
    if scenario_options.is_any_side_keyword(&state.next_side) {
        state.last_solo_side =
            orders_by_side.first().map(|(side, _)| scenario_options.side_names[*side].clone());
    } else if state.next_side.as_str() != EVERYONE_KEYWORD {
        state.last_solo_side = Some(state.next_side.clone());
    }
    let requested_next_sides: BTreeSet<_> =
        orders_by_side.iter().filter_map(|(_, orders)| orders.next_side.as_ref()).collect();
    let agreed_next_side = requested_next_sides.first().filter(|_| requested_next_sides.len() == 1);
    if scenario_options.turn_order != TurnOrder::Sealed {
        state.next_side = agreed_next_side.map_or_else(
            || find_next_side(scenario_options, state, state.last_solo_side.as_ref()),
            |&next_side| next_side.clone(),
        );
    }
    roll_context.emit_event(Event::NextSideChosen {
        next_side: state.next_side.clone(),
        is_disputed: requested_next_sides.len() > 1,
    });
}

fn execute_all_actions(
    scenario_options: &Options,
    component_definitions: &Components,
    state: &mut State,
    orders_by_side: &[(SideId, Orders)],
    roll_context: &mut impl RollContext<Event>,
) -> Result<(), DealInterrupted> {
    let is_ordering = |side_name: &SeatName| {
        orders_by_side.iter().any(|(side, _)| scenario_options.side_names[*side] == *side_name)
    };
    state
        .component_state
        .privately_shown_cards
        .retain(|shown_card| !is_ordering(&shown_card.recipient));
    // A steal must not take a card that simultaneous orders name, so it follows all other actions.
    let is_steal_in_simultaneous_turn = |action: &Action| {
        orders_by_side.len() > 1
            && matches!(action.kind.as_hand_operation(), Some((_, HandOperation::Steal { .. })))
    };
    let mut actions_by_side: Vec<_> = orders_by_side
        .iter()
        .map(|(side, orders)| (*side, orders.list_rolls_and_actions()))
        .collect();
    for is_first_pass in [true, false] {
        for (side, pending_actions) in &mut actions_by_side {
            let mut action_context = ActionContext::new(
                scenario_options,
                component_definitions,
                state,
                *side,
                roll_context,
            );
            *pending_actions = execute_actions(
                &mut action_context,
                &mut state.component_state,
                pending_actions,
                |action| is_first_pass && is_steal_in_simultaneous_turn(action),
            )?;
        }
    }
    Ok(())
}

pub fn withdraw_side(scenario_options: &Options, state: &mut State, side: SideId) {
    let side_name = &scenario_options.side_names[side];
    state.withdrawn_sides.insert(side_name.clone());
    discard_hands_face_down(&mut state.component_state, side_name);
    if state.next_side == *side_name {
        state.next_side = find_next_side(scenario_options, state, Some(side_name));
    }
}

/// Returns the index that follows that of `previous_side`, or 0 if there is no such side.
fn get_following_side_index(scenario_options: &Options, previous_side: Option<&SeatName>) -> usize {
    let previous_side_index =
        scenario_options.side_names.iter().position(|side| Some(side) == previous_side);
    previous_side_index.map_or(0, |previous_side_index| previous_side_index + 1)
}

/// Returns the turn order's default, or else the first active side after `previous_side`, wrapping around.
fn find_next_side(
    scenario_options: &Options,
    state: &State,
    previous_side: Option<&SeatName>,
) -> SeatName {
    if let Some(default_next_side) = scenario_options.turn_order.get_default_next_side() {
        return default_next_side;
    }
    let (side_names, start_index) =
        (&scenario_options.side_names, get_following_side_index(scenario_options, previous_side));
    let mut sides_in_turn_order =
        side_names.iter().cycle().skip(start_index).take(side_names.len());
    sides_in_turn_order
        .find(|side| !state.withdrawn_sides.contains(side))
        .unwrap_or(&side_names[0])
        .clone()
}
