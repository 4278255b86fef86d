//! The odds of attacks and tests before they are rolled.

use super::check::{PlannedMove, ValidatedTurnPlan};
use super::turn::TurnResolver;
use crate::dice::{DiceOutcomeProbabilities, FloatProbability};
use crate::rules::{Identifier, Length};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    AttackModifiers, CourageTestCause, State, UnitIndex,
};

pub struct AttackOdds {
    pub damage_probability: FloatProbability,
    pub removal_probability: FloatProbability,
    pub mean_stamina_loss: f64,
}

/// The odds of the courage test that `unit_name` takes to cross `defence_name`.
pub struct DefenceCrossingOdds {
    pub unit_name: Identifier,
    pub defence_name: Identifier,
    pub pass_probability: FloatProbability,
}

impl TrialByBattle {
    /// Returns the odds of one attack after the moves of `side_turn_plan`. Only a shot has a `shot_distance`.
    pub fn compute_single_attack_odds(
        &self,
        side_turn_plan: &ValidatedTurnPlan,
        [unit_index, target_index]: [UnitIndex; 2],
        attack_modifiers: AttackModifiers,
        shot_distance: Option<Length>,
    ) -> AttackOdds {
        let mut trial_state = side_turn_plan.state_after_moves.clone();
        let outcome_probabilities =
            DiceOutcomeProbabilities::from_dice_enumeration(|dice_enumerator| {
                trial_state.clone_from(&side_turn_plan.state_after_moves);
                let stamina_lost =
                    TurnResolver::new(self, &mut trial_state, side_turn_plan, dice_enumerator)
                        .resolve_isolated_attack(
                            unit_index,
                            target_index,
                            attack_modifiers,
                            shot_distance,
                        );
                (stamina_lost, trial_state.units[target_index].is_lost)
            });
        AttackOdds {
            damage_probability: outcome_probabilities
                .sum_probability_where(|&(stamina_lost, _)| stamina_lost > 0),
            removal_probability: outcome_probabilities
                .sum_probability_where(|&(_, is_removed)| is_removed),
            mean_stamina_loss: outcome_probabilities
                .compute_mean(|&(stamina_lost, _)| stamina_lost.into()),
        }
    }

    /// Returns the odds of each courage test that the moves of `side_turn_plan` require.
    pub fn compute_crossing_odds(
        &self,
        state: &State,
        side_turn_plan: &ValidatedTurnPlan,
    ) -> Vec<DefenceCrossingOdds> {
        let (mut trial_state, mut crossing_odds) = (state.clone(), Vec::new());
        for PlannedMove {
            unit_index,
            submitted_order: unit_order,
            resolved_move,
            crossing_test_defence_name,
            ..
        } in &side_turn_plan.planned_moves
        {
            crossing_odds.extend(crossing_test_defence_name.map(|defence_name| {
                let outcome_probabilities =
                    DiceOutcomeProbabilities::from_dice_enumeration(|dice_enumerator| {
                        TurnResolver::new(self, &mut trial_state, side_turn_plan, dice_enumerator)
                            .roll_courage_test(
                                *unit_index,
                                CourageTestCause::DefenceCrossing(defence_name),
                            )
                    });
                DefenceCrossingOdds {
                    unit_name: unit_order.unit_name,
                    defence_name,
                    pass_probability: outcome_probabilities
                        .sum_probability_where(|&has_passed| has_passed),
                }
            }));
            resolved_move.iter().for_each(|resolved_move| {
                self.apply_move(&mut trial_state, *unit_index, resolved_move, &mut |_| {})
            });
        }
        crossing_odds
    }
}
