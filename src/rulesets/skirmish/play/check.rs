//! Validates orders. An intention that proves impossible is skipped during play, so only those
//! that the figure could never carry out are rejected.

use crate::input::Diagnostic;
use crate::rules::{INCH, Identifier, Length, SideColor};
use crate::rulesets::skirmish::model::{
    Ability, ActivationQueueEntry, FigureId, FigurePlanAssignment, Intention, OrderError, Orders,
    Pace, PlanError, TargetPreferences, UnavailableAction, View,
};

const MAX_BRANCHES_PER_PLAN: usize = 6;
pub const MAX_INTENTIONS_PER_BRANCH: usize = 8;
const MAX_TARGETS_PER_INTENTION: usize = 12;
const MAX_DIAGNOSTIC_COUNT: usize = 100;
/// An exclusive limit, longer than any table.
const EXCLUSIVE_MAX_KEEP_AWAY_DISTANCE: Length = 1000 * INCH;

impl View<'_> {
    pub fn validate_orders(self, side: SideColor, orders: &Orders) -> Vec<Diagnostic> {
        let must_be_unactivated = self.rules.scenario_options.pace == Pace::Activation;
        let submitted_standing_queue =
            orders.standing_orders_change.activation_queue.as_deref().unwrap_or_default();
        let follow_up_diagnostics =
            orders.follow_up_figure_names.iter().chain(&orders.break_off_figure_names).filter_map(
                |&figure_name| {
                    let both_follows_and_breaks_off =
                        orders.follow_up_figure_names.contains(&figure_name)
                            && orders.break_off_figure_names.contains(&figure_name);
                    self.validate_ordered_figure(
                        side,
                        figure_name,
                        0,
                        both_follows_and_breaks_off,
                        false,
                    )
                    .err()
                },
            );
        self.validate_plans(side, &orders.current_round_plans, must_be_unactivated)
            .chain(self.validate_plans(side, &orders.standing_plans, false))
            .chain(self.validate_activation_queue(
                side,
                &orders.activation_queue,
                must_be_unactivated,
            ))
            .chain(self.validate_activation_queue(side, submitted_standing_queue, false))
            .chain(follow_up_diagnostics)
            .take(MAX_DIAGNOSTIC_COUNT)
            .collect()
    }

    fn validate_plans(
        self,
        side: SideColor,
        plan_assignments: &[FigurePlanAssignment],
        must_be_unactivated: bool,
    ) -> impl Iterator<Item = Diagnostic> {
        plan_assignments.iter().enumerate().filter_map(
            move |(assignment_index, plan_assignment)| {
                let is_duplicate =
                    plan_assignments[..assignment_index].iter().any(|earlier_assignment| {
                        earlier_assignment.figure_name == plan_assignment.figure_name
                    });
                let figure_id_result = self.validate_ordered_figure(
                    side,
                    plan_assignment.figure_name,
                    plan_assignment.line_number,
                    is_duplicate,
                    must_be_unactivated,
                );
                figure_id_result
                    .and_then(|figure_id| self.check_plan(figure_id, plan_assignment))
                    .err()
            },
        )
    }

    fn validate_activation_queue(
        self,
        side: SideColor,
        activation_queue: &[ActivationQueueEntry],
        must_be_unactivated: bool,
    ) -> impl Iterator<Item = Diagnostic> {
        activation_queue.iter().enumerate().filter_map(move |(entry_index, queue_entry)| {
            let is_duplicate = activation_queue[..entry_index]
                .iter()
                .any(|earlier_entry| earlier_entry.figure_name == queue_entry.figure_name);
            self.validate_ordered_figure(
                side,
                queue_entry.figure_name,
                queue_entry.line_number,
                is_duplicate,
                must_be_unactivated,
            )
            .err()
        })
    }

    /// A figure that has been lost may still be named, so that last round's message can be sent again.
    fn validate_ordered_figure(
        self,
        side: SideColor,
        figure_name: Identifier,
        line_number: u32,
        is_duplicate: bool,
        must_be_unactivated: bool,
    ) -> Result<FigureId, Diagnostic> {
        let order_error = match self
            .state
            .find_figure_id(figure_name)
            .filter(|&figure_id| self.get_figure(figure_id).side == side)
        {
            None => OrderError::NotOwnFigure { figure_name, side },
            Some(_) if is_duplicate => OrderError::DuplicateFigure { figure_name },
            Some(figure_id)
                if must_be_unactivated
                    && (self.get_figure(figure_id).has_acted
                        || !self.get_figure(figure_id).is_on_table()) =>
            {
                OrderError::FigureCannotActThisRound { figure_name }
            }
            Some(figure_id) => return Ok(figure_id),
        };
        Err(Diagnostic::new(line_number, order_error))
    }

    /// Returns the action in `intention` that figure `figure_id` can never take, if there is one.
    pub fn find_unavailable_action(
        self,
        figure_id: FigureId,
        intention: &Intention,
    ) -> Option<UnavailableAction> {
        let figure_type = self.get_figure_type(figure_id);
        Some(match intention {
            Intention::Shoot(_) if figure_type.missile_weapon_name.is_none() => {
                UnavailableAction::Shoot
            }
            Intention::Rally
                if !self.get_figure(figure_id).is_leader
                    && !figure_type.has_ability(Ability::Rally) =>
            {
                UnavailableAction::Rally
            }
            Intention::Challenge(_) if !figure_type.has_ability(Ability::Challenge) => {
                UnavailableAction::Challenge
            }
            Intention::Dismount | Intention::RidePast if figure_type.mounted_move_distance == 0 => {
                UnavailableAction::Ride
            }
            Intention::Pray if !figure_type.has_ability(Ability::Pray) => UnavailableAction::Pray,
            Intention::OfferPeace if !figure_type.has_ability(Ability::Peace) => {
                UnavailableAction::OfferPeace
            }
            _ => return None,
        })
    }

    fn check_plan(
        self,
        figure_id: FigureId,
        plan_assignment: &FigurePlanAssignment,
    ) -> Result<(), Diagnostic> {
        let FigurePlanAssignment { figure_name, plan, line_number } = plan_assignment;
        let make_diagnostic = |plan_error| {
            Diagnostic::new(
                *line_number,
                OrderError::InvalidPlan { figure_name: *figure_name, plan_error },
            )
        };
        let is_branch_list_valid = plan.is_sorted_by(|earlier_branch, later_branch| {
            earlier_branch.min_action_count < later_branch.min_action_count
        }) && plan.len() <= MAX_BRANCHES_PER_PLAN;
        if !is_branch_list_valid
            || plan.iter().any(|branch| branch.intentions.len() > MAX_INTENTIONS_PER_BRANCH)
        {
            return Err(make_diagnostic(PlanError::InvalidBranches {
                max_branch_count: MAX_BRANCHES_PER_PLAN,
                max_intention_count: MAX_INTENTIONS_PER_BRANCH,
            }));
        }
        let mut all_branch_intentions = plan.iter().flat_map(|branch| &branch.intentions);
        all_branch_intentions
            .find_map(|intention| self.find_intention_error(figure_id, intention))
            .map(make_diagnostic)
            .map_or(Ok(()), Err)
    }

    fn find_intention_error(self, figure_id: FigureId, intention: &Intention) -> Option<PlanError> {
        let (ordered_figure, far_corner) =
            (self.get_figure(figure_id), self.rules.get_table_bounds().max_corner);
        let is_figure_on_side = |referenced_figure_name: Identifier, expected_side: SideColor| {
            self.state
                .find_figure_id(referenced_figure_name)
                .is_some_and(|other_id| self.get_figure(other_id).side == expected_side)
        };
        let are_valid_enemy_targets =
            |TargetPreferences { enemy_names, .. }: &TargetPreferences| {
                enemy_names.len() <= MAX_TARGETS_PER_INTENTION
                    && enemy_names.iter().all(|&figure_name| {
                        is_figure_on_side(figure_name, ordered_figure.side.get_enemy())
                    })
            };
        let are_all_targets_knights = |target_preferences: &TargetPreferences| {
            let mut target_ids = target_preferences
                .enemy_names
                .iter()
                .filter_map(|&figure_name| self.state.find_figure_id(figure_name));
            target_ids
                .all(|target_id| self.get_figure_type(target_id).has_ability(Ability::Challenge))
        };
        let has_terrain_feature_named = |feature_name: Identifier| {
            self.rules
                .terrain_features
                .iter()
                .any(|terrain_feature| terrain_feature.name == feature_name)
        };
        Some(match *intention {
            _ if !intention.get_target_preferences().is_none_or(are_valid_enemy_targets) => {
                PlanError::InvalidTargets { max_target_count: MAX_TARGETS_PER_INTENTION }
            }
            _ if let Some(unavailable_action) =
                self.find_unavailable_action(figure_id, intention) =>
            {
                PlanError::MissingAbility(unavailable_action)
            }
            Intention::Challenge(ref target_preferences)
                if !are_all_targets_knights(target_preferences) =>
            {
                PlanError::TargetIsNotKnight
            }
            Intention::GoToFriendOrFeature(destination_name)
                if destination_name == ordered_figure.name =>
            {
                PlanError::DestinationIsSelf
            }
            Intention::KeepAway(keep_away_distance)
                if !(1..EXCLUSIVE_MAX_KEEP_AWAY_DISTANCE).contains(&keep_away_distance) =>
            {
                PlanError::InvalidDistance { distance: keep_away_distance }
            }
            Intention::GoToPoint(destination)
                if destination.x > far_corner.x || destination.y > far_corner.y =>
            {
                PlanError::DestinationOffTable { destination, table_size: far_corner }
            }
            Intention::GoToFriendOrFeature(destination_name)
                if !is_figure_on_side(destination_name, ordered_figure.side)
                    && !has_terrain_feature_named(destination_name) =>
            {
                PlanError::UnknownDestinationName { destination_name }
            }
            _ => return None,
        })
    }
}
