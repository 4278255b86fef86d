//! The odds in a preview of orders.

use std::fmt;

use super::combat_log;
use crate::document::BoardAnnotation;
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::UnitIndex;
use crate::rulesets::trial_by_battle::play::{
    AttackOdds, DefenceCrossingOdds, MoveKind, ValidatedTurnPlan,
};

impl fmt::Display for AttackOdds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} to take stamina and {} to remove the unit; {:.2} stamina on average",
            self.damage_probability, self.removal_probability, self.mean_stamina_loss
        )
    }
}

impl fmt::Display for DefenceCrossingOdds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}: {} to pass the test to cross {}.",
            self.unit_name, self.pass_probability, self.defence_name
        )
    }
}

impl TrialByBattle {
    /// Returns the map mark and description of the attack that the unit will make after the moves.
    pub(super) fn preview_attack(
        &self,
        side_turn_plan: &ValidatedTurnPlan,
        unit_index: UnitIndex,
    ) -> Option<(BoardAnnotation, String)> {
        let view_after_moves = self.make_view(&side_turn_plan.state_after_moves);
        let planned_move = side_turn_plan
            .planned_moves
            .iter()
            .find(|planned_move| planned_move.unit_index == unit_index);
        let resolved_move =
            planned_move.and_then(|planned_move| planned_move.resolved_move.as_ref());
        let submitted_fire_order = planned_move.and_then(|planned_move| {
            planned_move.submitted_order.primary_action.fire_order.as_ref()
        });
        let target_and_distance =
            view_after_moves.check_can_shoot(unit_index, resolved_move.is_some()).ok().and_then(
                |()| view_after_moves.choose_shooting_target(unit_index, submitted_fire_order),
            );
        let shot_verb_target_and_modifiers = target_and_distance.and_then(|(target_index, _)| {
            Some((
                "shoots",
                target_index,
                view_after_moves.get_shot_modifiers(unit_index, target_index)?,
            ))
        });
        let has_charged = resolved_move
            .is_some_and(|resolved_move| matches!(resolved_move.kind, MoveKind::Charge(_)));
        let (attack_verb, target_index, attack_modifiers) = shot_verb_target_and_modifiers
            .or_else(|| {
                let target_index =
                    side_turn_plan.state_after_moves.find_melee_opponent(unit_index)?;
                Some((
                    "strikes",
                    target_index,
                    view_after_moves.get_melee_modifiers(unit_index, target_index, has_charged)?,
                ))
            })?;
        let attack_description = format!(
            "{} {attack_verb} {}{}, which {}. Odds: {}.",
            view_after_moves.get_unit_name(unit_index),
            view_after_moves.get_unit_name(target_index),
            combat_log::explain_hits(&attack_modifiers, "1d6"),
            combat_log::describe_save_threshold(&attack_modifiers),
            self.compute_single_attack_odds(
                side_turn_plan,
                [unit_index, target_index],
                attack_modifiers,
                target_and_distance.map(|(_, shot_distance)| shot_distance)
            )
        );
        Some((
            view_after_moves.make_attack_annotation(
                unit_index,
                target_index,
                shot_verb_target_and_modifiers.is_some(),
            ),
            attack_description,
        ))
    }
}
