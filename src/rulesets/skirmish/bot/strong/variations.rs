//! The variations of a side's orders that the search compares.

use super::heuristics::TacticalRole;
use crate::rulesets::skirmish::model::{FigureId, FigurePlan, Intention, Orders, Pace, View};

/// How many other plans are tried for a figure.
const MAX_ALTERNATIVE_PLAN_COUNT: usize = 15;
/// How many other first targets are tried for a shooter.
const MAX_FIRST_TARGET_VARIATION_COUNT: usize = 3;

/// A part of one figure's orders.
#[derive(Clone, Copy)]
pub enum OrderPart {
    Plan,
    FirstShotTarget,
    /// Its position in the queue, and the actions that it `wants`.
    QueueEntry,
    /// Whether it follows up or breaks off after a win, or rides past.
    ResponseToMeleeWin,
    /// Whether it begins with a challenge, by dismounting, or with neither.
    ChallengeOrDismount,
}

#[derive(Clone, Copy, PartialEq)]
enum QueuePosition {
    First,
    Last,
    Unchanged,
}

impl OrderPart {
    /// Plans and the queue matter most, and depend on each other, so each is searched twice.
    pub const SEARCH_SEQUENCE: [Self; 7] = [
        Self::Plan,
        Self::QueueEntry,
        Self::Plan,
        Self::FirstShotTarget,
        Self::ResponseToMeleeWin,
        Self::ChallengeOrDismount,
        Self::QueueEntry,
    ];
}

impl View<'_> {
    /// Whether `order_part` of the figure is likely to affect this round.
    pub fn is_order_part_relevant(self, figure_id: FigureId, order_part: OrderPart) -> bool {
        let is_shooter = self.classify_role(figure_id) == TacticalRole::Shooter;
        match order_part {
            OrderPart::Plan | OrderPart::QueueEntry => true,
            OrderPart::FirstShotTarget => is_shooter && self.may_exchange_attacks(figure_id),
            OrderPart::ResponseToMeleeWin => !is_shooter && self.may_exchange_attacks(figure_id),
            OrderPart::ChallengeOrDismount => {
                self.get_figure(figure_id).is_mounted
                    || self
                        .iter_enemies(figure_id)
                        .any(|enemy_id| self.may_challenge(figure_id, enemy_id))
            }
        }
    }

    /// Returns copies of `base_orders` that differ in `order_part` of the figure.
    pub fn list_order_variations(
        self,
        base_orders: &Orders,
        figure_id: FigureId,
        order_part: OrderPart,
    ) -> Vec<Orders> {
        match order_part {
            OrderPart::Plan => {
                let alternative_plans = self
                    .list_alternative_plans(figure_id)
                    .into_iter()
                    .take(MAX_ALTERNATIVE_PLAN_COUNT);
                alternative_plans
                    .map(|new_plan| {
                        self.copy_orders_with_edited_plan(base_orders, figure_id, |edited_plan| {
                            *edited_plan = new_plan
                        })
                    })
                    .collect()
            }
            OrderPart::FirstShotTarget => self.list_first_target_variations(base_orders, figure_id),
            OrderPart::QueueEntry => self.list_queue_variations(base_orders, figure_id),
            OrderPart::ResponseToMeleeWin => {
                self.list_melee_win_response_variations(base_orders, figure_id)
            }
            OrderPart::ChallengeOrDismount => {
                self.list_opening_action_variations(base_orders, figure_id)
            }
        }
    }

    fn copy_orders_with_edited_plan(
        self,
        base_orders: &Orders,
        figure_id: FigureId,
        apply_edit: impl FnOnce(&mut FigurePlan),
    ) -> Orders {
        let mut edited_orders = base_orders.clone();
        let figure_name = self.get_figure(figure_id).name;
        if let Some(plan_assignment) = edited_orders
            .current_round_plans
            .iter_mut()
            .find(|plan_assignment| plan_assignment.figure_name == figure_name)
        {
            apply_edit(&mut plan_assignment.plan);
        }
        edited_orders
    }

    fn list_first_target_variations(
        self,
        base_orders: &Orders,
        figure_id: FigureId,
    ) -> Vec<Orders> {
        let rotate_target_names_in_place = |plan: &mut FigurePlan, promoted_target_index: usize| {
            for intention in plan.iter_mut().flat_map(|branch| &mut branch.intentions) {
                if let Intention::Shoot(target_preferences) = intention {
                    // With no names he shoots the nearest.
                    match target_preferences.enemy_names.get_mut(..=promoted_target_index) {
                        Some(enemy_names) => enemy_names.rotate_right(1),
                        None => target_preferences.enemy_names.clear(),
                    }
                }
            }
        };
        (1..=MAX_FIRST_TARGET_VARIATION_COUNT)
            .map(|promoted_target_index| {
                self.copy_orders_with_edited_plan(base_orders, figure_id, |edited_plan| {
                    rotate_target_names_in_place(edited_plan, promoted_target_index)
                })
            })
            .collect()
    }

    fn list_opening_action_variations(
        self,
        base_orders: &Orders,
        figure_id: FigureId,
    ) -> Vec<Orders> {
        let set_plan_opening_action =
            |plan: &mut FigurePlan, new_opening_action: Option<Intention>| {
                for branch in plan {
                    let branch_intentions = &mut branch.intentions;
                    branch_intentions.retain(|intention| {
                        !matches!(intention, Intention::Challenge(_) | Intention::Dismount)
                    });
                    let opening_action_insertion_index = branch_intentions
                        .iter()
                        .rposition(|intention| *intention == Intention::Rally)
                        .map_or(0, |rally_index| rally_index + 1);
                    branch_intentions.splice(
                        opening_action_insertion_index..opening_action_insertion_index,
                        new_opening_action.clone(),
                    );
                }
            };
        let side_assessment = self.assess_side(self.get_figure(figure_id).side);
        self.make_figure_evaluator(figure_id, &side_assessment)
            .list_opening_action_candidates()
            .into_iter()
            .map(|(intention, _)| Some(intention))
            .chain([None])
            .map(|opening_action| {
                self.copy_orders_with_edited_plan(base_orders, figure_id, |edited_plan| {
                    set_plan_opening_action(edited_plan, opening_action)
                })
            })
            .collect()
    }

    fn list_queue_variations(self, base_orders: &Orders, figure_id: FigureId) -> Vec<Orders> {
        use QueuePosition::*;
        let figure_name = self.get_figure(figure_id).name;
        let build_queue_variation = |(queue_position, min_action_count): (QueuePosition, u8)| {
            let mut edited_orders = base_orders.clone();
            let activation_queue = &mut edited_orders.activation_queue;
            if queue_position != Unchanged {
                activation_queue.sort_by_key(|queue_entry| {
                    (queue_entry.figure_name == figure_name) == (queue_position == Last)
                });
            }
            for queue_entry in activation_queue.iter_mut().filter(|queue_entry| {
                queue_entry.figure_name == figure_name
                    && self.rules.scenario_options.pace == Pace::Planned
            }) {
                queue_entry.min_action_count = min_action_count;
            }
            edited_orders
        };
        let [medium_count, max_count] =
            [2, 3].map(|action_roll| self.count_actions(figure_id, action_roll));
        let position_and_min_action_pairs = [
            (First, 0),
            (First, medium_count),
            (First, max_count),
            (Last, 0),
            (Unchanged, 0),
            (Unchanged, medium_count),
            (Unchanged, max_count),
        ];
        position_and_min_action_pairs.map(build_queue_variation).into()
    }

    fn list_melee_win_response_variations(
        self,
        base_orders: &Orders,
        figure_id: FigureId,
    ) -> Vec<Orders> {
        let (varied_figure, mut toggled_orders) = (self.get_figure(figure_id), base_orders.clone());
        match self.should_follow_up(figure_id) {
            true => toggled_orders.break_off_figure_names.push(varied_figure.name),
            false => toggled_orders.follow_up_figure_names.push(varied_figure.name),
        }
        let append_ride_past_intention = |plan: &mut FigurePlan| {
            for branch in plan
                .iter_mut()
                .filter(|branch| matches!(branch.intentions.last(), Some(Intention::Charge(_))))
            {
                branch.intentions.push(Intention::RidePast);
            }
        };
        let ride_past_orders = varied_figure.is_mounted.then(|| {
            self.copy_orders_with_edited_plan(base_orders, figure_id, append_ride_past_intention)
        });
        [toggled_orders].into_iter().chain(ride_past_orders).collect()
    }
}
