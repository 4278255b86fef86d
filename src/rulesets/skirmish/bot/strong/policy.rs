//! The linear policy: builds a side's orders from the features of each choice, without lookahead.

use std::cmp::Reverse;

use super::evaluator::FigureEvaluator;
use super::factors::{FeatureVector, find_best_candidate_index};
use super::heuristics::TacticalRole;
use super::stance::FigureStance;
use crate::rules::{INCH, Length, SideColor};
use crate::rulesets::skirmish::model::{
    ActivationQueueEntry, FigureId, FigurePlan, FigurePlanAssignment, Intention, Orders, Pace,
    PlanBranch, View,
};
use crate::rulesets::skirmish::play::MAX_INTENTIONS_PER_BRANCH;

/// A shorter component of a move counts as none.
const MIN_MOVE_COMPONENT_LENGTH: Length = 3 * INCH / 2;

/// The figure and action count that a choice is for, if it takes effect only in that case.
pub type ChoicePrecondition = Option<(FigureId, u8)>;

/// Stances so similar that only the best of them is evaluated by rollouts.
#[derive(Clone, Copy, PartialEq)]
enum SimilarStanceGroup {
    Stay,
    KeepAway,
    /// The signs of a move's components toward the enemy and across, and whether it advances by
    /// more than one Move.
    Move {
        forward_sign: i32,
        lateral_sign: i32,
        is_long_advance: bool,
    },
    Charge(FigureId),
}

impl View<'_> {
    /// `pick_candidate_index` returns the index of the chosen candidate.
    pub fn build_policy_orders(
        self,
        side: SideColor,
        pick_candidate_index: &mut impl FnMut(ChoicePrecondition, &[FeatureVector]) -> usize,
    ) -> Orders {
        let (mut side_assessment, mut policy_orders) = (self.assess_side(side), Orders::default());
        let (mut unactivated_figure_ids, mut activation_features) =
            (self.list_in_planning_order(side), Vec::new());
        for &figure_id in &unactivated_figure_ids {
            let (figure_evaluator, planned_figure) = (
                self.make_figure_evaluator(figure_id, &side_assessment),
                self.get_figure(figure_id),
            );
            activation_features.push(figure_evaluator.compute_activation_features());
            if !self.needs_plan(figure_id) {
                continue;
            }
            let challenge_or_dismount =
                choose_challenge_or_dismount(&figure_evaluator, |candidate_features| {
                    pick_candidate_index(None, candidate_features)
                });
            let possible_action_counts = self.list_possible_action_counts(figure_id);
            let choose_stance = |(&action_count, (candidate_stances, candidate_features)): (
                &u8,
                (Vec<FigureStance>, Vec<FeatureVector>),
            )| {
                (
                    action_count,
                    candidate_stances[pick_candidate_index(
                        Some((figure_id, action_count)),
                        &candidate_features,
                    )],
                )
            };
            let chosen_stance_per_action_count: Vec<_> = possible_action_counts
                .iter()
                .zip(figure_evaluator.list_candidate_stances(&possible_action_counts))
                .map(choose_stance)
                .collect();
            if !planned_figure.is_fleeing {
                side_assessment.planned_positions[figure_id] = figure_evaluator
                    .predict_end_position(
                        chosen_stance_per_action_count[chosen_stance_per_action_count.len() / 2].1,
                    );
            }
            let figure_plan =
                self.build_plan(figure_id, &chosen_stance_per_action_count, challenge_or_dismount);
            policy_orders.current_round_plans.push(FigurePlanAssignment {
                figure_name: planned_figure.name,
                plan: figure_plan,
                line_number: 0,
            });
        }
        while !unactivated_figure_ids.is_empty() {
            let picked_unactivated_figure_index = pick_candidate_index(None, &activation_features);
            let (figure_id, _) = (
                unactivated_figure_ids.remove(picked_unactivated_figure_index),
                activation_features.remove(picked_unactivated_figure_index),
            );
            policy_orders.activation_queue.push(ActivationQueueEntry {
                figure_name: self.get_figure(figure_id).name,
                min_action_count: self.choose_queue_min_action_count(figure_id),
                line_number: 0,
            });
        }
        policy_orders
    }

    /// Returns the figure's best plan in each stance group, by descending score.
    pub fn list_alternative_plans(self, figure_id: FigureId) -> Vec<FigurePlan> {
        let side_assessment = self.assess_side(self.get_figure(figure_id).side);
        let (figure_evaluator, action_counts) = (
            self.make_figure_evaluator(figure_id, &side_assessment),
            self.list_possible_action_counts(figure_id),
        );
        let stance_candidates_by_action_count =
            figure_evaluator.list_candidate_stances(&action_counts);
        // The fewest actions allow the fewest stances.
        let mut distinct_stance_groups = Vec::new();
        for stance_group in stance_candidates_by_action_count[0]
            .0
            .iter()
            .map(|&stance| get_similar_stance_group(stance, &figure_evaluator))
        {
            if !distinct_stance_groups.contains(&stance_group) {
                distinct_stance_groups.push(stance_group);
            }
        }
        let challenge_or_dismount =
            choose_challenge_or_dismount(&figure_evaluator, find_best_candidate_index);
        let build_stance_group_plan = |stance_group| {
            let best_stance_per_action_count = stance_candidates_by_action_count.iter().filter_map(
                |(candidate_stances, candidate_features)| {
                    let stances_in_group =
                        candidate_stances.iter().zip(candidate_features).filter(|&(&stance, _)| {
                            get_similar_stance_group(stance, &figure_evaluator) == stance_group
                        });
                    stances_in_group
                        .map(|(&stance, stance_features)| (stance, stance_features.compute_score()))
                        .min_by_key(|&(_, stance_score)| Reverse(stance_score))
                },
            );
            let (best_stances, best_stance_scores): (Vec<_>, Vec<_>) =
                best_stance_per_action_count.unzip();
            let chosen_stance_per_action_count: Vec<_> =
                action_counts.iter().copied().zip(best_stances).collect();
            (
                best_stance_scores.iter().sum::<i32>(),
                self.build_plan(
                    figure_id,
                    &chosen_stance_per_action_count,
                    challenge_or_dismount.clone(),
                ),
            )
        };
        let mut scored_plans: Vec<_> =
            distinct_stance_groups.into_iter().map(build_stance_group_plan).collect();
        scored_plans.sort_by_key(|&(plan_score, _)| Reverse(plan_score));
        scored_plans.into_iter().map(|(_, alternative_plan)| alternative_plan).collect()
    }

    /// Front-line figures come first, since the others choose their positions relative to them.
    pub fn list_in_planning_order(self, side: SideColor) -> Vec<FigureId> {
        let mut unactivated_figure_ids: Vec<_> =
            self.state.iter_unactivated_figures(side).map(|(figure_id, _)| figure_id).collect();
        let role_planning_order = [
            TacticalRole::Champion,
            TacticalRole::Supporter,
            TacticalRole::Spearman,
            TacticalRole::Leader,
            TacticalRole::Shooter,
            TacticalRole::Priest,
        ];
        unactivated_figure_ids.sort_by_cached_key(|&figure_id| {
            role_planning_order
                .iter()
                .position(|&tactical_role| tactical_role == self.classify_role(figure_id))
        });
        unactivated_figure_ids
    }

    /// A duellist has no choice, and a pavisier's default behaviour keeps him by his crossbowman.
    pub fn needs_plan(self, figure_id: FigureId) -> bool {
        self.get_figure(figure_id).duel_opponent_name.is_none()
            && self.find_pavise_user(figure_id).is_none()
    }

    fn list_possible_action_counts(self, figure_id: FigureId) -> Vec<u8> {
        let mut figure_action_counts: Vec<_> =
            (1..=3).map(|action_roll| self.count_actions(figure_id, action_roll)).collect();
        figure_action_counts.dedup();
        figure_action_counts
    }

    /// Reserves high rolls for the figures that gain most from them.
    fn choose_queue_min_action_count(self, figure_id: FigureId) -> u8 {
        match self.classify_role(figure_id) {
            _ if self.rules.scenario_options.pace != Pace::Planned
                || self.iter_friends_to_rally(figure_id).next().is_some() =>
            {
                0
            }
            TacticalRole::Shooter
                if self.get_missile_weapon(figure_id).is_some_and(|(_, missile_weapon)| {
                    !missile_weapon.shoots_once_per_activation
                }) =>
            {
                2
            }
            TacticalRole::Champion => self.count_actions(figure_id, 3),
            _ => 0,
        }
    }

    /// Builds a plan with a branch for each action count whose intentions differ.
    fn build_plan(
        self,
        figure_id: FigureId,
        stances_by_action_count: &[(u8, FigureStance)],
        challenge_or_dismount: Option<Intention>,
    ) -> FigurePlan {
        let (mut priority_intentions, mut figure_plan) =
            (self.list_rally_and_prayer_intentions(figure_id), FigurePlan::new());
        priority_intentions.extend(challenge_or_dismount);
        for &(action_count, stance) in stances_by_action_count {
            let mut branch_intentions =
                [priority_intentions.clone(), self.build_intentions(figure_id, stance)].concat();
            branch_intentions.truncate(MAX_INTENTIONS_PER_BRANCH);
            if figure_plan
                .last()
                .is_none_or(|last_branch| last_branch.intentions != branch_intentions)
            {
                figure_plan.push(PlanBranch {
                    min_action_count: action_count,
                    intentions: branch_intentions,
                });
            }
        }
        if let [only_branch] = &mut figure_plan[..] {
            only_branch.min_action_count = 0;
        }
        figure_plan
    }
}

/// Doing nothing is also a candidate, with empty features.
fn choose_challenge_or_dismount(
    figure_evaluator: &FigureEvaluator,
    pick_candidate_index: impl FnOnce(&[FeatureVector]) -> usize,
) -> Option<Intention> {
    let (mut opening_intentions, mut candidate_features): (Vec<_>, Vec<_>) =
        figure_evaluator.list_opening_action_candidates().into_iter().unzip();
    candidate_features.push(figure_evaluator.create_empty_features());
    let picked_index = pick_candidate_index(&candidate_features);
    (picked_index < opening_intentions.len()).then(|| opening_intentions.swap_remove(picked_index))
}

fn get_similar_stance_group(
    stance: FigureStance,
    figure_evaluator: &FigureEvaluator,
) -> SimilarStanceGroup {
    match stance {
        FigureStance::Stay => SimilarStanceGroup::Stay,
        FigureStance::KeepAway(_) => SimilarStanceGroup::KeepAway,
        FigureStance::MoveToPoint { destination, .. } => {
            let [enemy_offset, move_offset] =
                [figure_evaluator.side_assessment.enemy_centroid, destination]
                    .map(|point| point - figure_evaluator.position);
            let forward_distance = figure_evaluator.measure_advance_toward_enemy(destination);
            let lateral_distance =
                enemy_offset.cross(move_offset) / i64::from(enemy_offset.length().max(1));
            SimilarStanceGroup::Move {
                forward_sign: (forward_distance / MIN_MOVE_COMPONENT_LENGTH).signum(),
                lateral_sign: (lateral_distance as Length / MIN_MOVE_COMPONENT_LENGTH).signum(),
                is_long_advance: forward_distance
                    > figure_evaluator
                        .view
                        .get_distance_per_move_action(figure_evaluator.figure_id),
            }
        }
        FigureStance::Charge { enemy_id, .. } => SimilarStanceGroup::Charge(enemy_id),
    }
}
