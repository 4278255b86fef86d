//! Validates scenarios, positions and orders.

use std::collections::BTreeSet;

use super::check_actions::list_action_diagnostics;
use crate::dice::NotationRevision;
use crate::format::SeatName;
use crate::input::{Diagnostic, DomainError};
use crate::rules::SideId;
use crate::rulesets::free::model::{
    ANY_SIDE_KEYWORD, ActionError, ComponentState, Components, EVERYONE_KEYWORD, Options,
    OrderError, Orders, SIDE_COUNT_RANGE, ScenarioError, State, TurnOrder,
};

pub fn check_scenario_options(scenario_options: &Options) -> Result<(), DomainError> {
    let side_names = &scenario_options.side_names;
    if !SIDE_COUNT_RANGE.contains(&side_names.len()) {
        Err(ScenarioError::InvalidSideCount { side_count: side_names.len() }.into())
    } else if BTreeSet::from_iter(side_names).len() < side_names.len() {
        Err(ScenarioError::DuplicateSide.into())
    } else if side_names.iter().any(|side| side.is_referee() || side.as_str() == EVERYONE_KEYWORD) {
        Err(ScenarioError::ReservedSideName.into())
    } else if side_names.iter().any(|side| scenario_options.is_any_side_keyword(side)) {
        Err(ScenarioError::SideNamedAny.into())
    } else {
        check_state(
            scenario_options,
            &scenario_options.get_initial_state(ComponentState::default()),
        )
    }
}

pub fn check_state(scenario_options: &Options, state: &State) -> Result<(), DomainError> {
    check_no_solo_sealed_turn(scenario_options, &state.next_side)?;
    let has_non_withdrawn_side = scenario_options.list_active_sides(state).next().is_some();
    if has_non_withdrawn_side
        && !list_next_side_choices(scenario_options, state).contains(&state.next_side.as_str())
    {
        return Err(OrderError::NextSideNotInPlay { side_name: state.next_side.clone() }.into());
    }
    Ok(())
}

fn check_no_solo_sealed_turn(
    scenario_options: &Options,
    next_side: &SeatName,
) -> Result<(), OrderError> {
    if scenario_options.turn_order == TurnOrder::Sealed && next_side.as_str() != EVERYONE_KEYWORD {
        return Err(OrderError::SoloTurnInSealedGame { side_name: next_side.clone() });
    }
    Ok(())
}

/// Checks that the turn can pass to `next_side`, which is named on `line_number`.
pub fn check_next_side(
    scenario_options: &Options,
    state: &State,
    next_side: &SeatName,
    line_number: u32,
) -> Result<(), Diagnostic> {
    check_no_solo_sealed_turn(scenario_options, next_side)
        .map_err(|error| Diagnostic::new(line_number, error))?;
    let next_side_choices = list_next_side_choices(scenario_options, state);
    if next_side_choices.contains(&next_side.as_str()) {
        return Ok(());
    }
    let side_not_in_play_error = OrderError::NextSideNotInPlay { side_name: next_side.clone() };
    Err(Diagnostic::new(line_number, side_not_in_play_error)
        .with_suggestion_or_choices(next_side.as_str(), &next_side_choices))
}

fn list_next_side_choices<'a>(scenario_options: &'a Options, state: &'a State) -> Vec<&'a str> {
    let active_side_names = scenario_options.list_active_sides(state).map(SeatName::as_str);
    let any_side_name = (scenario_options.turn_order == TurnOrder::Any).then_some(ANY_SIDE_KEYWORD);
    active_side_names.chain([EVERYONE_KEYWORD]).chain(any_side_name).collect()
}

pub fn check_orders(
    scenario_options: &Options,
    component_definitions: &Components,
    notation_revision: NotationRevision,
    state: &State,
    side: SideId,
    orders: &Orders,
) -> Result<(), Vec<Diagnostic>> {
    let Orders { next_side, actions, next_side_line_number, .. } = orders;
    let mut diagnostics = match actions.first() {
        Some(first_action) if notation_revision == NotationRevision::First => {
            vec![Diagnostic::new(first_action.line_number, ActionError::NeedsNewerRevision)]
        }
        _ => list_action_diagnostics(
            scenario_options,
            component_definitions,
            notation_revision,
            state,
            side,
            &orders.list_rolls_and_actions(),
        ),
    };
    diagnostics.extend(next_side.as_ref().and_then(|next_side| {
        check_next_side(scenario_options, state, next_side, *next_side_line_number).err()
    }));
    if diagnostics.is_empty() { Ok(()) } else { Err(diagnostics) }
}
