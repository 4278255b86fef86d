//! The simple bot. Shooters shoot, a defender keeps a good position, and the rest close and charge.

use std::cmp::Reverse;

use crate::rules::{Facing, INCH, Length, Point, SideColor};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    MoveOrder, MoveTarget, Order, OrderError, State, UnitAction, UnitIndex, View,
};
use crate::rulesets::trial_by_battle::play::{ResolvedMove, ValidatedTurnPlan};

/// A unit within this distance of its own defences counts as behind them.
const MAX_DISTANCE_BEHIND_DEFENCE: Length = 3 * INCH;
/// How far short of an enemy a unit stops when it cannot charge. The rules require an inch.
const STOPPING_DISTANCE_FROM_ENEMY: Length = 3 * INCH / 2;

/// A legal action, and the move that it resolves to.
pub type ActionWithResolvedMove = (UnitAction, ResolvedMove);

/// Returns the bot's plan for `side`.
pub fn plan_simple_bot_moves(
    rules: &TrialByBattle,
    state: &State,
    side: SideColor,
    choose_random_index: &mut impl FnMut(u32) -> u32,
) -> ValidatedTurnPlan {
    let mut turn_plan = ValidatedTurnPlan::new(state, side, None);
    if state.is_deploying() {
        return turn_plan;
    }
    // The General joins before his unit leaves, and the foremost units make room for the others.
    let lone_general_index = state
        .find_general_index(side)
        .filter(|&general_index| state.units[general_index].joined_unit_name.is_none());
    for unit_index in
        lone_general_index.into_iter().chain(iter_troops_nearest_enemy_first(state, side))
    {
        let battle_view = rules.make_view(&turn_plan.state_after_moves);
        let legal_move = if Some(unit_index) == lone_general_index {
            choose_general_move(battle_view, unit_index)
        } else {
            choose_unit_move(battle_view, unit_index, choose_random_index)
        };
        if let Some((action, resolved_move)) = legal_move {
            let unit_order = Order::from_action(battle_view.get_unit_name(unit_index), action);
            rules.append_validated_move(
                &mut turn_plan,
                unit_index,
                unit_order,
                Some(resolved_move),
            );
        }
    }
    turn_plan
}

/// Returns the troops of `side` that are not in a melee, nearest to an enemy first.
pub fn iter_troops_nearest_enemy_first(
    state: &State,
    side: SideColor,
) -> impl Iterator<Item = UnitIndex> {
    let unengaged_troops =
        state.iter_side_troops(side).filter(|&(unit_index, _)| !state.is_in_melee(unit_index));
    let enemy_positions: Vec<_> = state
        .iter_side_troops(side.get_enemy())
        .map(|(_, enemy_unit)| enemy_unit.position)
        .collect();
    let get_squared_enemy_distance = |own_unit_position: Point| {
        enemy_positions
            .iter()
            .map(|&enemy_position| (enemy_position - own_unit_position).length_squared())
            .min()
    };
    let mut distances_and_indices: Vec<_> = unengaged_troops
        .map(|(unit_index, unengaged_unit)| {
            (get_squared_enemy_distance(unengaged_unit.position), unit_index)
        })
        .collect();
    distances_and_indices.sort_unstable();
    distances_and_indices.into_iter().map(|(_, unit_index)| unit_index)
}

fn try_resolve_action(
    battle_view: View,
    unit_index: UnitIndex,
    action: UnitAction,
) -> Option<ActionWithResolvedMove> {
    battle_view
        .resolve_action(unit_index, &action)
        .ok()
        .flatten()
        .map(|resolved_move| (action, resolved_move))
}

/// The General joins the strongest unit that he can reach, preferring cavalry.
fn choose_general_move(
    battle_view: View,
    general_index: UnitIndex,
) -> Option<ActionWithResolvedMove> {
    let mut candidate_host_units: Vec<_> =
        battle_view.state.iter_side_troops(battle_view.get_unit(general_index).side).collect();
    candidate_host_units.sort_by_key(|&(unit_index, candidate_host)| {
        (
            battle_view.get_unit_type(unit_index).is_cavalry,
            battle_view.get_unit_type(unit_index).melee_modifier,
            candidate_host.stamina,
        )
    });
    candidate_host_units.iter().rev().find_map(|(_, host_unit)| {
        try_resolve_action(
            battle_view,
            general_index,
            UnitAction::from_move(MoveOrder::GeneralJoinUnit(host_unit.name)),
        )
    })
}

/// Returns the charges that the unit can make, with their targets.
pub fn iter_legal_charges(
    battle_view: View<'_>,
    unit_index: UnitIndex,
) -> impl Iterator<Item = (UnitIndex, ActionWithResolvedMove)> {
    battle_view
        .iter_enemies_near(unit_index, battle_view.get_unit_type(unit_index).move_allowance)
        .filter_map(move |(enemy_index, enemy_unit)| {
            Some((
                enemy_index,
                (
                    UnitAction::from_move(MoveOrder::Charge(enemy_unit.name)),
                    battle_view.try_plan_charge(unit_index, enemy_index)?,
                ),
            ))
        })
}

/// Prefers a flank, then the worst save, then the lowest stamina. Shooters charge only flanks.
fn choose_charge(
    battle_view: View,
    unit_index: UnitIndex,
    is_holding_position: bool,
) -> Option<ActionWithResolvedMove> {
    let (unit_type, mut best_charge) = (battle_view.get_unit_type(unit_index), None::<(_, _, _)>);
    for (enemy_index, target_unit) in
        battle_view.iter_enemies_near(unit_index, unit_type.move_allowance)
    {
        let is_flank = battle_view.get_attacker_contact_facing(unit_index, enemy_index)
            != target_unit.facing.to_opposite();
        let charge_priority = (
            is_flank,
            battle_view.get_unit_type(enemy_index).save_threshold,
            Reverse(target_unit.stamina),
        );
        let leaves_held_position_over_defence = |resolved_move: &ResolvedMove| {
            is_holding_position
                && battle_view
                    .state
                    .defences
                    .iter()
                    .any(|defence| resolved_move.path.intersects(&defence.get_shape()))
        };
        if (is_flank || unit_type.shoot_modifier.is_none())
            && best_charge
                .as_ref()
                .is_none_or(|(best_priority, ..)| charge_priority >= *best_priority)
            && let Some(resolved_move) = battle_view.try_plan_charge(unit_index, enemy_index)
            && !leaves_held_position_over_defence(&resolved_move)
        {
            best_charge = Some((charge_priority, target_unit.name, resolved_move));
        }
    }
    best_charge.map(|(_, target_name, resolved_move)| {
        (UnitAction::from_move(MoveOrder::Charge(target_name)), resolved_move)
    })
}

fn choose_unit_move(
    battle_view: View,
    unit_index: UnitIndex,
    choose_random_index: &mut impl FnMut(u32) -> u32,
) -> Option<ActionWithResolvedMove> {
    let (unit_type, moving_unit) =
        (battle_view.get_unit_type(unit_index), battle_view.get_unit(unit_index));
    if unit_type.shoot_modifier.is_some()
        && battle_view.iter_shootable_targets(unit_index).next().is_some()
    {
        return None;
    }
    let is_holding_position = moving_unit.side != battle_view.rules.scenario_options.attacker
        && is_in_defensive_position(battle_view, unit_index);
    if let Some(charge_move) = choose_charge(battle_view, unit_index, is_holding_position) {
        return Some(charge_move);
    }
    // A little randomness in the choice of enemy makes battles differ.
    let (enemy_index, target_unit) = battle_view
        .state
        .iter_side_troops(moving_unit.side.get_enemy())
        .min_by_key(|(_, enemy_unit)| {
            let target_selection_penalty_inches =
                4 * Length::from(enemy_unit.melee_opponent_name.is_some())
                    + choose_random_index(4) as Length;
            (enemy_unit.position - moving_unit.position).length()
                + if is_holding_position { 0 } else { target_selection_penalty_inches * INCH }
        })?;
    let chosen_target_distance =
        battle_view.get_vector_to_enemy_unit(unit_index, enemy_index).length();
    let is_target_in_shooting_range =
        unit_type.shoot_modifier.is_some() && chosen_target_distance <= unit_type.shooting_range;
    let is_stationary = is_holding_position || unit_type.melee_modifier.is_none();
    if (is_stationary
        || is_target_in_shooting_range
        || chosen_target_distance <= unit_type.move_allowance)
        && !battle_view.is_in_arc(unit_index, enemy_index)
    {
        let facing_target = Some(MoveTarget::Named(target_unit.name));
        let pivot_move = try_resolve_action(
            battle_view,
            unit_index,
            UnitAction { facing_target, ..UnitAction::default() },
        );
        if is_stationary || pivot_move.is_some() {
            return pivot_move;
        }
    }
    let stopping_distance = if unit_type.shoot_modifier.is_some() && !is_target_in_shooting_range {
        unit_type.shooting_range - 2 * INCH
    } else {
        STOPPING_DISTANCE_FROM_ENEMY
    };
    if is_stationary {
        None
    } else {
        find_move_toward_goal(
            battle_view,
            unit_index,
            target_unit.position,
            chosen_target_distance - stopping_distance,
        )
    }
}

/// Returns a move of up to `max_distance` toward `goal_position`, which ends facing it. A few directions are
/// tried, as that is far faster than `move toward`; pathfinding is used only around terrain.
pub fn find_move_toward_goal(
    battle_view: View,
    unit_index: UnitIndex,
    goal_position: Point,
    max_distance: Length,
) -> Option<ActionWithResolvedMove> {
    let (start_position, max_distance) = (
        battle_view.get_unit(unit_index).position,
        max_distance.min(battle_view.get_unit_type(unit_index).move_allowance),
    );
    let try_move = |direction_vector: Point, max_distance: Length| {
        let Point { x: displacement_x, y: displacement_y } =
            direction_vector.with_length(max_distance);
        let destination =
            start_position + Point { x: displacement_x / 10 * 10, y: displacement_y / 10 * 10 };
        let move_and_face_action = UnitAction {
            facing_target: Facing::from_vector(goal_position - destination)
                .map(MoveTarget::Direction),
            ..UnitAction::from_move(MoveOrder::ToPoint(destination))
        };
        battle_view.resolve_action(unit_index, &move_and_face_action).map(|resolved_move| {
            resolved_move.map(|resolved_move| (move_and_face_action, resolved_move))
        })
    };
    let try_full_or_half_move = |direction_vector: Point, max_distance: Length| {
        try_move(direction_vector, max_distance)
            .or_else(|_| try_move(direction_vector, max_distance / 2))
    };
    let mut direction_vector = goal_position - start_position;
    match try_move(
        direction_vector,
        Some(max_distance).filter(|&max_distance| max_distance >= INCH / 2)?,
    ) {
        Ok(legal_move) => return legal_move,
        Err(OrderError::ImpassableTerrain { .. }) => {
            direction_vector = battle_view.find_first_waypoint(
                unit_index,
                goal_position,
                &battle_view.list_impassable_shapes(unit_index),
            ) - start_position;
            if let Ok(legal_move) =
                try_full_or_half_move(direction_vector, max_distance.min(direction_vector.length()))
            {
                return legal_move;
            }
        }
        Err(_) => {
            if let Ok(legal_move) = try_move(direction_vector, max_distance / 2) {
                return legal_move;
            }
        }
    }
    // Sidestep the obstacle, first on the side nearer to the centre of the table.
    let vector_to_table_centre = battle_view.rules.get_table_bounds().get_centre() - start_position;
    let sideways_vector = direction_vector.to_perpendicular().scale_by_ratio(
        if direction_vector.to_perpendicular().dot(vector_to_table_centre) < 0 { -1 } else { 1 },
        1,
    );
    let detour_vectors = [
        direction_vector + sideways_vector,
        direction_vector - sideways_vector,
        sideways_vector,
        Point::ZERO - sideways_vector,
    ];
    detour_vectors.into_iter().find_map(|direction_vector| {
        try_move(
            direction_vector,
            max_distance.min(battle_view.get_unit_type(unit_index).move_allowance / 2),
        )
        .ok()?
    })
}

/// Whether the unit holds an objective, or stands behind its side's defences.
fn is_in_defensive_position(battle_view: View, unit_index: UnitIndex) -> bool {
    let (unit_base, rules) = (battle_view.get_base_shape(unit_index), battle_view.rules);

    let objective_features = rules
        .terrain_features
        .iter()
        .filter(|terrain_feature| rules.objective_names.contains(&terrain_feature.name));
    let mut occupied_objectives = objective_features
        .filter(|objective_feature| objective_feature.compute_shape().overlaps(&unit_base));
    let mut own_defences = battle_view
        .state
        .defences
        .iter()
        .filter(|defence| defence.side == battle_view.get_unit(unit_index).side);
    own_defences.any(|own_defence| {
        own_defence.get_shape().is_within_distance(MAX_DISTANCE_BEHIND_DEFENCE, &unit_base)
    }) || occupied_objectives.any(|objective_feature| {
        battle_view.find_objective_holder(objective_feature.name).is_some()
    })
}
