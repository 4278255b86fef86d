//! The sequence of play: set-up, initiative and each side's turn.

use super::combat;
use super::deployment::deploy_armies;
use super::plan::Plan;
use crate::rules::{BySide, RollContext, RollSideAndPurpose, SideColor};
use crate::rulesets::no_brain::model::{
    Event, Move, ScenarioConfig, StandingOrders, StartPosition, State,
};

pub fn create_initial_state(
    scenario_config: &ScenarioConfig,
    start_position: Option<&StartPosition>,
    roll_context: &mut impl RollContext<Event>,
) -> State {
    let create_random_start_position = || StartPosition {
        board: deploy_armies(scenario_config, roll_context),
        ..StartPosition::default()
    };
    let start_position = start_position.cloned().unwrap_or_else(create_random_start_position);
    let first_side = start_position
        .initiative_winner
        .unwrap_or_else(|| roll_initiative(start_position.round, roll_context));
    let standing_orders = StandingOrders::new(scenario_config.get_type_names());
    start_position.to_state(first_side, BySide { red: standing_orders, blue: standing_orders })
}

/// Rolls for both sides until one is higher, and returns that side, which must go first (A8, AQ3).
fn roll_initiative(round_number: u32, roll_context: &mut impl RollContext<Event>) -> SideColor {
    loop {
        let [red_roll, blue_roll] = [SideColor::Red, SideColor::Blue].map(|side| {
            roll_context.roll_die_without_thresholds(
                6,
                RollSideAndPurpose(Some(side.to_side_id()), "initiative"),
            )
        });
        let first_side = (red_roll != blue_roll).then_some(if red_roll > blue_roll {
            SideColor::Red
        } else {
            SideColor::Blue
        });
        roll_context.emit_event(Event::InitiativeRolled {
            round: round_number,
            initiative_winner: first_side,
        });
        if let Some(first_side) = first_side {
            return first_side;
        }
    }
}

/// One side moves and then fights (A7). After the second side's turn the next round begins.
pub fn play_one_side_turn(
    scenario_config: &ScenarioConfig,
    state: &mut State,
    plan: &Plan,
    roll_context: &mut impl RollContext<Event>,
) {
    let side = plan.side;
    state.standing_orders[side] =
        plan.changed_standing_orders.unwrap_or(state.standing_orders[side]);
    state.board = plan.board_after_moves;
    for &Move { from_square, to_square, figures, .. } in &plan.moves {
        roll_context.emit_event(Event::Moved {
            side,
            from_square,
            to_square,
            figure_group: figures,
        });
    }
    combat::resolve_combat(scenario_config, state, plan, roll_context);
    if state.find_end_condition(&scenario_config.options).is_some() {
        return;
    }
    if side == state.initiative_winner {
        state.next_side = side.get_enemy();
        return;
    }
    state.round += 1;
    if state.find_end_condition(&scenario_config.options).is_none() {
        state.initiative_winner = roll_initiative(state.round, roll_context);
        state.next_side = state.initiative_winner;
    }
}
