//! Selects the figure that takes a die. The choice follows the roll (CQ2).

use crate::rules::SideColor;
use crate::rulesets::skirmish::model::{
    ActivationDie, ActivationQueueEntry, FigureId, MAX_FIGURES_PER_SIDE, Orders, Pace, View,
};

const UNQUEUED_PRIORITY: usize = usize::MAX;

/// A side's activation priorities, indexed by `FigureId`. The lowest value acts first.
pub struct ActivationQueue {
    priority_by_figure: [usize; 2 * MAX_FIGURES_PER_SIDE],
    min_action_count_by_figure: [u8; 2 * MAX_FIGURES_PER_SIDE],
    /// If false, only a figure that the orders name acts, or one that leaves nothing to decide.
    activates_unlisted_figures: bool,
}

impl View<'_> {
    pub fn build_activation_queue(
        self,
        side: SideColor,
        orders: Option<&Orders>,
        activates_unlisted_figures: bool,
    ) -> ActivationQueue {
        let round_queue: &[ActivationQueueEntry] =
            orders.map_or(&[], |orders| &orders.activation_queue);
        let standing_queue =
            self.state.band_state_by_side[side].standing_orders.activation_queue.as_deref();
        let standing_queue = standing_queue
            .filter(|_| activates_unlisted_figures && round_queue.is_empty())
            .unwrap_or_default();
        // At the activation pace, this message's plans come before a standing queue.
        let single_activation_orders =
            orders.filter(|_| self.rules.scenario_options.pace == Pace::Activation);
        let entries_from_plans = single_activation_orders
            .into_iter()
            .flat_map(|orders| &orders.current_round_plans)
            .map(|plan_assignment| (plan_assignment.figure_name, 0));
        let get_name_and_min_actions = |queue_entry: &ActivationQueueEntry| {
            (queue_entry.figure_name, queue_entry.min_action_count)
        };
        let figure_names_and_min_actions = round_queue
            .iter()
            .map(get_name_and_min_actions)
            .chain(entries_from_plans)
            .chain(standing_queue.iter().map(get_name_and_min_actions));
        let mut queue_priority_tables = ActivationQueue {
            priority_by_figure: [UNQUEUED_PRIORITY; _],
            min_action_count_by_figure: [0; _],
            activates_unlisted_figures,
        };
        for (queue_index, (figure_name, min_action_count)) in
            figure_names_and_min_actions.enumerate()
        {
            if let Some(figure_id) = self.state.find_figure_id(figure_name) {
                queue_priority_tables.priority_by_figure[figure_id] =
                    queue_priority_tables.priority_by_figure[figure_id].min(queue_index);
                queue_priority_tables.min_action_count_by_figure[figure_id] = queue_priority_tables
                    .min_action_count_by_figure[figure_id]
                    .max(min_action_count);
            }
        }
        queue_priority_tables
    }

    pub fn select_next_figure(
        self,
        ActivationDie { side, action_roll }: ActivationDie,
        activation_queue: &ActivationQueue,
    ) -> Option<FigureId> {
        let unactivated_figures = self.state.iter_unactivated_figures(side);
        let has_enough_actions_for = |figure_id: FigureId| {
            activation_queue.min_action_count_by_figure[figure_id] == 0
                || self.count_actions(figure_id, action_roll)
                    >= activation_queue.min_action_count_by_figure[figure_id]
        };
        let may_auto_select_figure = activation_queue.activates_unlisted_figures
            || unactivated_figures.clone().all(|(_, unactivated_figure)| {
                unactivated_figure.is_fleeing && !unactivated_figure.is_leader
            })
            || self.state.iter_side_figures_on_table(side.get_enemy()).next().is_none();
        let is_requested_by_orders = |candidate_id: FigureId| {
            activation_queue.priority_by_figure[candidate_id] != UNQUEUED_PRIORITY
                && (has_enough_actions_for(candidate_id)
                    || unactivated_figures.clone().count() == 1)
        };
        let candidate_ids = unactivated_figures
            .clone()
            .map(|(figure_id, _)| figure_id)
            .filter(|&figure_id| may_auto_select_figure || is_requested_by_orders(figure_id));
        candidate_ids.min_by_key(|&figure_id| {
            (!has_enough_actions_for(figure_id), activation_queue.priority_by_figure[figure_id])
        })
    }
}
