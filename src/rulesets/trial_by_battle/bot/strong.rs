//! The strong bot's candidate actions and evaluation function.

use super::simple::{find_move_toward_goal, iter_legal_charges, iter_troops_nearest_enemy_first};
use crate::rules::{
    INCH, Length, OrderSearchStrategy, Point, RollContext, Rules, SideColor, SideId,
    play_rollout_with_planner, score_win_or_loss,
};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    Event, FireFallback, FireOrder, MoveOrder, MoveTarget, Order, Orders, State, Unit, UnitAction,
    UnitIndex, View,
};
use crate::rulesets::trial_by_battle::play::{ValidatedTurnPlan, get_initial_facing};

/// How many enemies a unit considers for shooting, and for charging.
const MAX_CANDIDATE_TARGET_COUNT: usize = 3;
const ROLLOUT_TURN_COUNT: u32 = 3;
/// A unit within this distance of where the scenario puts it has not advanced.
const MAX_STATIONARY_DISPLACEMENT: Length = 3 * INCH;

/// The base score of a unit on the table. A point of stamina adds about 80.
const BASE_UNIT_SCORE: i64 = 300;
const GENERAL_SCORE: i64 = 150;
const VICTORY_SCORE: i64 = 1500;
/// Divided by the remaining rounds, so that it counts for more toward the end.
const HELD_OBJECTIVE_SCORE: i64 = 2000;
/// For each inch that a unit is out of range of the enemy.
const OUT_OF_RANGE_PENALTY_PER_INCH: i64 = 3;

impl View<'_> {
    /// Returns the enemy's troops, nearest first.
    fn list_enemies_by_distance(self, unit_index: UnitIndex) -> Vec<UnitIndex> {
        let reference_unit = self.get_unit(unit_index);
        let mut enemy_indices: Vec<_> = self
            .state
            .iter_side_troops(reference_unit.side.get_enemy())
            .map(|indexed_enemy| indexed_enemy.0)
            .collect();
        enemy_indices.sort_by_key(|&enemy_index| {
            (self.get_unit(enemy_index).position - reference_unit.position).length_squared()
        });
        enemy_indices
    }

    /// Returns the unit's candidate actions, excluding the empty one.
    fn list_candidate_actions(self, unit_index: UnitIndex) -> Vec<UnitAction> {
        let (acting_unit, unit_type, enemy_indices) = (
            self.get_unit(unit_index),
            self.get_unit_type(unit_index),
            self.list_enemies_by_distance(unit_index),
        );
        let mut candidate_actions: Vec<_> = iter_legal_charges(self, unit_index)
            .take(MAX_CANDIDATE_TARGET_COUNT)
            .map(|(_, legal_move)| legal_move.0)
            .collect();
        if self.check_can_shoot(unit_index, false).is_ok() {
            let fire_orders = self
                .iter_shootable_targets(unit_index)
                .take(MAX_CANDIDATE_TARGET_COUNT)
                .map(|(target_index, _)| FireOrder {
                    target_names: vec![self.get_unit_name(target_index)],
                    fallback: Some(FireFallback::Nearest),
                });
            candidate_actions.extend(fire_orders.map(|fire_order| UnitAction {
                fire_order: Some(fire_order),
                ..UnitAction::default()
            }));
        }
        let Some(&nearest_enemy_index) = enemy_indices.first() else { return candidate_actions };
        let (nearest_enemy, enemy_distance) = (
            self.get_unit(nearest_enemy_index),
            self.get_vector_to_enemy_unit(unit_index, nearest_enemy_index).length(),
        );
        let mut goals_with_max_distances = vec![
            (nearest_enemy.position, enemy_distance - 2 * INCH),
            (
                nearest_enemy.position,
                enemy_distance - self.get_unit_type(nearest_enemy_index).move_allowance - INCH / 2,
            ),
        ];
        goals_with_max_distances.extend(enemy_indices.get(1).map(|&second_nearest_index| {
            (self.get_unit(second_nearest_index).position, unit_type.move_allowance)
        }));
        goals_with_max_distances.extend(self.find_nearest_objective_position(unit_index).map(
            |objective_position| {
                (objective_position, (objective_position - acting_unit.position).length())
            },
        ));
        candidate_actions.extend(goals_with_max_distances.into_iter().filter_map(
            |(goal_position, max_distance)| {
                Some(find_move_toward_goal(self, unit_index, goal_position, max_distance)?.0)
            },
        ));
        let face_enemy_action = UnitAction {
            facing_target: Some(MoveTarget::Named(nearest_enemy.name)),
            ..UnitAction::default()
        };
        if !self.is_in_arc(unit_index, nearest_enemy_index) {
            candidate_actions.push(face_enemy_action.clone());
        }
        // Move to the enemy's nearer flank, or retreat out of its charge range.
        let flank_positions = [2, 6].map(|rotation_step_count| {
            nearest_enemy.position
                + nearest_enemy
                    .facing
                    .rotate_clockwise(rotation_step_count)
                    .to_vector_of_length(5 * INCH)
        });
        let flank_position = flank_positions
            .into_iter()
            .min_by_key(|&flank_position| (flank_position - acting_unit.position).length_squared());
        let retreat_position =
            (enemy_distance <= self.get_unit_type(nearest_enemy_index).move_allowance).then(|| {
                acting_unit.position
                    + (acting_unit.position - nearest_enemy.position)
                        .with_length(unit_type.move_allowance)
            });
        let flank_and_retreat_positions = flank_position
            .filter(|_| enemy_distance <= 2 * unit_type.move_allowance)
            .into_iter()
            .chain(retreat_position);
        let flank_and_retreat_moves =
            flank_and_retreat_positions.filter_map(|flank_or_retreat_position| {
                find_move_toward_goal(
                    self,
                    unit_index,
                    flank_or_retreat_position,
                    (flank_or_retreat_position - acting_unit.position).length(),
                )
            });
        candidate_actions.extend(flank_and_retreat_moves.map(|(action, _)| UnitAction {
            move_order: action.move_order,
            ..face_enemy_action.clone()
        }));
        candidate_actions
    }

    fn find_nearest_objective_position(self, unit_index: UnitIndex) -> Option<Point> {
        let (unit_position, rules) = (self.get_unit(unit_index).position, self.rules);
        let objective_features = rules
            .terrain_features
            .iter()
            .filter(|terrain_feature| rules.objective_names.contains(&terrain_feature.name));
        objective_features
            .map(|objective_feature| objective_feature.get_centre_rounded_toward(unit_position))
            .min_by_key(|&objective_centre| (objective_centre - unit_position).length_squared())
    }

    /// Returns alternative deployments: at the front of the unit's zone, and to either side.
    fn list_unit_deployment_actions(self, unit_index: UnitIndex) -> Vec<UnitAction> {
        let (deploying_unit, unit_type) =
            (self.get_unit(unit_index), self.get_unit_type(unit_index));
        let (deployment_zone, forward_facing) = (
            self.rules.get_deployment_zone(deploying_unit.side, false),
            get_initial_facing(deploying_unit.side),
        );
        let front_y = if deploying_unit.side == SideColor::Red {
            deployment_zone.max_corner.y
        } else {
            deployment_zone.min_corner.y
        };
        let front_line_unit_position = Point { y: front_y, ..deploying_unit.position }
            - forward_facing.to_vector_of_length(unit_type.base_depth / 2);
        let candidate_positions = [0, -1, 1].map(|column_offset| {
            front_line_unit_position
                + forward_facing
                    .rotate_clockwise(2)
                    .to_vector_of_length(column_offset * unit_type.base_width)
        });
        candidate_positions
            .map(|candidate_position| UnitAction {
                facing_target: Some(MoveTarget::Direction(forward_facing)),
                ..UnitAction::from_move(MoveOrder::ToPoint(candidate_position))
            })
            .into()
    }

    /// Scores a unit by its attack and save, weighted by its stamina.
    fn evaluate_unit(self, unit_index: UnitIndex) -> i64 {
        let (evaluated_unit, unit_type) =
            (self.get_unit(unit_index), self.get_unit_type(unit_index));
        if evaluated_unit.is_general() {
            return GENERAL_SCORE;
        }
        let best_shoot_or_melee_modifier = unit_type
            .melee_modifier
            .max(unit_type.shoot_modifier.map(|shoot_modifier| shoot_modifier + 1))
            .unwrap_or(-3)
            .max(-3);
        let combat_quality_score = 12 + 2 * i64::from(best_shoot_or_melee_modifier) + 7
            - i64::from(unit_type.save_threshold);
        BASE_UNIT_SCORE + combat_quality_score * i64::from(evaluated_unit.stamina) * 6
    }
}

impl TrialByBattle {
    /// Whether `side` has had a turn, and its troops still stand where the scenario puts them.
    fn has_side_held_start_positions(&self, state: &State, side: SideColor) -> bool {
        let is_unit_near_start = |(_, unit): (UnitIndex, &Unit)| {
            self.initial_state.find_unit_index(side, unit.name).is_some_and(|unit_index| {
                (self.initial_state.units[unit_index].position - unit.position)
                    .is_no_longer_than(MAX_STATIONARY_DISPLACEMENT)
            })
        };
        state.round_number > self.initial_state.round_number.max(1)
            && state.iter_side_troops(side).all(is_unit_near_start)
    }

    /// Returns the score of `state` for `side`.
    fn evaluate_state(&self, state: &State, side: SideId) -> i64 {
        let (battle_view, side_color) = (self.make_view(state), SideColor::from_side_id(side));
        let get_score_sign =
            |scored_item_owner: SideColor| if scored_item_owner == side_color { 1 } else { -1 };
        let surviving_units =
            state.units.iter().enumerate().filter(|(_, candidate_unit)| !candidate_unit.is_lost);
        let unit_score_lead: i64 = surviving_units
            .map(|(unit_index, surviving_unit)| {
                get_score_sign(surviving_unit.side) * battle_view.evaluate_unit(unit_index)
            })
            .sum();
        let remaining_round_count =
            i64::from(self.scenario_options.round_limit.saturating_sub(state.round_number));
        let objective_count_lead: i64 = self
            .objective_names
            .iter()
            .filter_map(|&objective_name| battle_view.find_objective_holder(objective_name))
            .map(get_score_sign)
            .sum();
        // Without a distance penalty, two strong bots would each wait for the other.
        let get_distance_out_of_range = |(unit_index, unit): (UnitIndex, &Unit)| {
            let vectors_to_enemies = state
                .iter_side_troops(side_color.get_enemy())
                .map(|(_, enemy_unit)| enemy_unit.position - unit.position);
            let nearest_distance = vectors_to_enemies
                .min_by_key(|vector_to_enemy| vector_to_enemy.length_squared())
                .map_or(0, Point::length);
            i64::from(Length::max(
                nearest_distance - battle_view.get_unit_type(unit_index).shooting_range,
                0,
            ))
        };
        let total_distance_beyond_range: i64 =
            state.iter_side_troops(side_color).map(get_distance_out_of_range).sum();
        unit_score_lead
            + objective_count_lead * (HELD_OBJECTIVE_SCORE / (remaining_round_count + 2))
            - total_distance_beyond_range * OUT_OF_RANGE_PENALTY_PER_INCH / i64::from(INCH)
    }
}

impl OrderSearchStrategy for TrialByBattle {
    /// The unit whose action is being chosen.
    type Decision = UnitIndex;

    fn list_decisions(&self, state: &State, side: SideId) -> Vec<UnitIndex> {
        iter_troops_nearest_enemy_first(state, SideColor::from_side_id(side)).collect()
    }

    fn list_candidate_orders(
        &self,
        state: &State,
        _: SideId,
        baseline_orders: &Orders,
        &unit_index: &UnitIndex,
    ) -> Vec<Orders> {
        let (battle_view, unit_name) = (self.make_view(state), state.units[unit_index].name);
        let mut other_units_orders = baseline_orders.clone();
        let varied_unit_order_index = other_units_orders
            .unit_orders
            .iter()
            .position(|unit_order| unit_order.unit_name == unit_name)
            .unwrap_or(other_units_orders.unit_orders.len());
        other_units_orders.unit_orders.retain(|unit_order| unit_order.unit_name != unit_name);
        let candidate_actions = if state.is_deploying() {
            battle_view.list_unit_deployment_actions(unit_index)
        } else {
            // Candidates are generated in the state that the preceding orders produce.
            let preceding_units_orders = Orders {
                unit_orders: other_units_orders.unit_orders[..varied_unit_order_index].to_vec(),
                general_refuge_unit_name: None,
            };
            let preceding_units_plan_result =
                self.build_validated_plan(state, state.active_side, &preceding_units_orders);
            preceding_units_plan_result
                .map(|preceding_units_plan| {
                    self.make_view(&preceding_units_plan.state_after_moves)
                        .list_candidate_actions(unit_index)
                })
                .unwrap_or_default()
        };
        let candidate_orders = candidate_actions.into_iter().map(|action| {
            let mut orders_with_action = other_units_orders.clone();
            orders_with_action
                .unit_orders
                .insert(varied_unit_order_index, Order::from_action(unit_name, action));
            orders_with_action
        });
        [other_units_orders.clone()].into_iter().chain(candidate_orders).collect()
    }

    fn get_rollout_budget(&self, state: &State) -> usize {
        // Rollout time is quadratic in the number of objects on the table.
        let weighted_object_count = (state.iter_troops().count()
            + state.defences.len() / 2
            + self.terrain_features.len() / 4)
            .max(16);
        600 * 16 * 16 / (weighted_object_count * weighted_object_count)
    }

    fn run_rollout(
        &self,
        state: &State,
        own_plan: &(SideId, ValidatedTurnPlan),
        choose_random_index: &mut impl FnMut(u32) -> u32,
        roll_context: &mut impl RollContext<Event>,
    ) -> i64 {
        let turn_count =
            if state.is_deploying() { 2 * ROLLOUT_TURN_COUNT + 1 } else { ROLLOUT_TURN_COUNT };

        // An enemy who has stood still will probably do so again.
        let enemy_side = SideColor::from_side_id(own_plan.0).get_enemy();
        let is_enemy_passive =
            self.has_side_held_start_positions(state, enemy_side) && choose_random_index(4) > 1;
        let mut choose_plan =
            |simulated_turn_state: &State, side| match SideColor::from_side_id(side) {
                side if side == enemy_side && is_enemy_passive => {
                    ValidatedTurnPlan::new(simulated_turn_state, side, None)
                }
                _ => self.choose_simple_plan(simulated_turn_state, side, choose_random_index),
            };
        let final_state = play_rollout_with_planner(
            self,
            state,
            own_plan,
            turn_count,
            &mut choose_plan,
            roll_context,
        );
        self.evaluate_state(&final_state, own_plan.0)
            + VICTORY_SCORE * score_win_or_loss(self, &final_state, own_plan.0)
    }
}
