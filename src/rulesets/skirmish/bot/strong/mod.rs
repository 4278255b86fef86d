//! The strong bot. It builds baseline orders with a linear policy, and then evaluates variations
//! of each figure's orders by rollouts of one round, whose outcomes a small network scores.

mod candidates;
mod charge_features;
mod evaluator;
mod factors;
mod heuristics;
mod outcome_features;
mod outcome_network;
mod outcome_weights;
mod policy;
mod position_features;
mod rollout;
mod situation;
mod stance;
#[cfg(test)]
mod tests;
pub mod training;
mod variations;
mod weights;

use self::factors::pick_near_best_candidate_index;
use self::variations::OrderPart;
use super::simple as bot;
use crate::rules::{OrderSearchStrategy, RollContext, SideColor, SideId};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{Event, FigureId, Orders, Pace, State};

/// The unit is the cost of one figure in one rollout. The slowest search takes one or two seconds.
const SEARCH_BUDGET_PER_GAME_ROUND: usize = 230_000;

impl OrderSearchStrategy for Skirmish {
    type Decision = (FigureId, OrderPart);

    const MIN_SCORE_IMPROVEMENT: i64 = 1;

    fn choose_baseline_orders(
        &self,
        state: &State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        self.make_view(state).build_policy_orders(
            SideColor::from_side_id(side),
            &mut |_, candidate_features| {
                pick_near_best_candidate_index(candidate_features, random_number_fn)
            },
        )
    }

    fn list_decisions(&self, state: &State, side: SideId) -> Vec<Self::Decision> {
        let battle_view = self.make_view(state);
        let mut figure_ids = battle_view.list_in_planning_order(SideColor::from_side_id(side));
        figure_ids.retain(|&figure_id| {
            battle_view.needs_plan(figure_id) && !battle_view.get_figure(figure_id).is_fleeing
        });
        OrderPart::SEARCH_SEQUENCE
            .into_iter()
            .flat_map(|order_part| figure_ids.iter().map(move |&figure_id| (figure_id, order_part)))
            .filter(|&(figure_id, order_part)| {
                battle_view.is_order_part_relevant(figure_id, order_part)
            })
            .collect()
    }

    fn list_candidate_orders(
        &self,
        state: &State,
        _: SideId,
        baseline_orders: &Orders,
        &(figure_id, order_part): &Self::Decision,
    ) -> Vec<Orders> {
        self.make_view(state).list_order_variations(baseline_orders, figure_id, order_part)
    }

    fn get_rollout_budget(&self, state: &State) -> usize {
        // At the activation pace the search runs several times a round.
        let searches_per_round = if self.scenario_options.pace == Pace::Planned { 1 } else { 6 };
        // Each figure that flees looks for several paths around the obstacles.
        let fleeing_count = state
            .iter_figures_on_table()
            .filter(|(_, figure_on_table)| figure_on_table.is_fleeing)
            .count();
        let obstacle_count = self.get_terrain_layout().wall_and_building_bounds.len();
        let rollout_cost = state.figures.len().max(16)
            + self.terrain_features.len() / 4
            + obstacle_count * (1 + fleeing_count) / 3;
        // More than six obstacles can form a maze, in which every path is slow to find.
        let maze_cost_factor = 1 + (obstacle_count.clamp(6, 12) - 6) / 2;
        SEARCH_BUDGET_PER_GAME_ROUND / (rollout_cost * maze_cost_factor) / searches_per_round
    }

    /// Both sides keep to their plans until the round ends.
    fn run_rollout(
        &self,
        initial_state: &State,
        (side, own_orders): &(SideId, Orders),
        roll_die: &mut impl FnMut(u32) -> u32,
        roll_context: &mut impl RollContext<Event>,
    ) -> i64 {
        let (battle_view, side) = (self.make_view(initial_state), SideColor::from_side_id(*side));
        // An enemy who has stood still will probably do so again.
        let is_enemy_stationary =
            battle_view.has_side_stayed_near_start(side.get_enemy()) && roll_die(4) > 1;
        let enemy_orders = if is_enemy_stationary {
            battle_view.build_stationary_orders(side.get_enemy())
        } else {
            bot::choose_simple_bot_orders(battle_view, side.get_enemy(), roll_die)
        };
        let round_outcome_features =
            battle_view.roll_out_round(side, [own_orders, &enemy_orders], roll_context);
        round_outcome_features.estimate_win_log_odds().into()
    }
}
