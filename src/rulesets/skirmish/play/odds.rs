//! The odds of Fights and shots before they are rolled.

use super::round::RoundResolver;
use crate::dice::{DiceOutcomeProbabilities, FloatProbability};
use crate::rules::{Identifier, SideColor};
use crate::rulesets::skirmish::model::{
    AttackKind, CONTACT_DISTANCE, FigureId, Health, Intention, Orders, TargetPreferences, View,
};

/// A Fight or, if `melee_kind` is `None`, a shot.
#[derive(Clone, Copy, PartialEq)]
struct AttackChoice {
    target_id: FigureId,
    melee_kind: Option<AttackKind>,
}

pub struct AttackOdds {
    pub attacker_name: Identifier,
    pub target_name: Identifier,
    /// Absent for a shot.
    pub melee_kind: Option<AttackKind>,
    /// Whether a shot is possible from the current position.
    pub can_shoot_now: bool,
    pub wound_probability: FloatProbability,
    pub kill_probability: FloatProbability,
    pub own_wound_probability: FloatProbability,
    pub own_death_probability: FloatProbability,
}

impl View<'_> {
    /// The odds of each attack that the side's plans call for, or that a figure with no plan could
    /// make from where it stands.
    pub fn compute_side_attack_odds(self, side: SideColor, orders: &Orders) -> Vec<AttackOdds> {
        let mut odds_per_attack = Vec::new();
        for (figure_id, unactivated_figure) in self
            .state
            .iter_unactivated_figures(side)
            .filter(|(_, unactivated_figure)| !unactivated_figure.is_fleeing)
        {
            let mut plan_assignments =
                orders.current_round_plans.iter().chain(&orders.standing_plans);
            let figure_plan = plan_assignments
                .find(|plan_assignment| plan_assignment.figure_name == unactivated_figure.name)
                .map_or(&unactivated_figure.standing_plan, |plan_assignment| &plan_assignment.plan);
            let mut figure_attacks = Vec::new();
            for intention in figure_plan.iter().flat_map(|branch| &branch.intentions) {
                figure_attacks.extend(
                    self.derive_attack_from_intention(figure_id, intention)
                        .filter(|derived_attack| !figure_attacks.contains(derived_attack)),
                );
            }
            if figure_plan.is_empty() {
                let default_intentions = [Intention::Fight, Intention::Shoot]
                    .map(|make_intention| make_intention(TargetPreferences::default()));
                let can_make_attack =
                    |default_attack_candidate: &AttackChoice| match default_attack_candidate
                        .melee_kind
                    {
                        Some(_) => {
                            self.can_strike_enemy(figure_id, default_attack_candidate.target_id)
                        }
                        None => {
                            self.can_shoot_target(figure_id, default_attack_candidate.target_id)
                        }
                    };
                figure_attacks.extend(
                    default_intentions
                        .iter()
                        .filter_map(|intention| {
                            self.derive_attack_from_intention(figure_id, intention)
                        })
                        .find(can_make_attack),
                );
            }
            odds_per_attack.extend(
                figure_attacks
                    .into_iter()
                    .map(|figure_attack| self.compute_attack_odds(figure_id, figure_attack)),
            );
        }
        odds_per_attack
    }

    /// Returns the odds of the attack that `intention` leads to, if it leads to one.
    pub fn compute_intention_odds(
        self,
        figure_id: FigureId,
        intention: &Intention,
    ) -> Option<AttackOdds> {
        Some(self.compute_attack_odds(
            figure_id,
            self.derive_attack_from_intention(figure_id, intention)?,
        ))
    }

    /// Returns the attack that `intention` leads to, if the figure can carry it out.
    fn derive_attack_from_intention(
        self,
        figure_id: FigureId,
        intention: &Intention,
    ) -> Option<AttackChoice> {
        let choose_preferred_target =
            |target_preferences, target_filter: &dyn Fn(FigureId) -> bool| {
                self.choose_target(figure_id, target_preferences, target_filter)
                    .or_else(|| self.choose_target(figure_id, target_preferences, |_| true))
            };
        let target_id = match intention {
            Intention::Shoot(target_preferences) => {
                let target_id = choose_preferred_target(target_preferences, &|enemy_id| {
                    self.can_shoot_target(figure_id, enemy_id)
                });
                return self
                    .get_missile_weapon(figure_id)
                    .and(target_id)
                    .map(|target_id| AttackChoice { target_id, melee_kind: None });
            }
            Intention::Fight(target_preferences) if target_preferences.enemy_names.is_empty() => {
                self.choose_target(figure_id, target_preferences, |enemy_id| {
                    self.can_strike_enemy(figure_id, enemy_id)
                })?
            }
            Intention::Challenge(_) => return None,
            _ => self.choose_target(figure_id, intention.get_target_preferences()?, |_| true)?,
        };
        let melee_kind = match intention {
            _ if self.are_figures_within(figure_id, target_id, CONTACT_DISTANCE) => {
                AttackKind::Close
            }
            _ if self.get_figure(figure_id).is_mounted
                && self.get_figure_type(figure_id).lance_weapon_name.is_some() =>
            {
                AttackKind::Lance
            }
            Intention::CloseToBaseContact(_) => AttackKind::Close,
            _ if self.has_spear(figure_id) => AttackKind::Reach,
            _ => AttackKind::Close,
        };
        Some(AttackChoice { target_id, melee_kind: Some(melee_kind) })
    }

    fn compute_attack_odds(
        self,
        figure_id: FigureId,
        AttackChoice { target_id, melee_kind }: AttackChoice,
    ) -> AttackOdds {
        let mut simulated_state = self.state.clone();
        (
            simulated_state.band_state_by_side.red.has_unspent_prayer_reroll,
            simulated_state.band_state_by_side.blue.has_unspent_prayer_reroll,
        ) = (false, false);
        let fighter_ids = [figure_id, target_id];
        let melee_kind_and_modifiers = melee_kind.map(|attack_kind| {
            (attack_kind, self.compute_both_fighters_modifiers(fighter_ids, attack_kind))
        });
        let outcome_distribution =
            DiceOutcomeProbabilities::from_dice_enumeration(|roll_context| {
                // Of all that a hit changes, only health affects the outcome of the next one.
                for fighter_id in fighter_ids {
                    simulated_state.figures[fighter_id].health = self.get_figure(fighter_id).health;
                }
                let mut resolver =
                    RoundResolver { rules: self.rules, state: &mut simulated_state, roll_context };
                match melee_kind_and_modifiers {
                    Some((attack_kind, modifiers_by_fighter)) => {
                        resolver.resolve_opposed_roll(
                            fighter_ids,
                            attack_kind,
                            modifiers_by_fighter,
                        );
                    }
                    None => resolver.resolve_shot(figure_id, target_id),
                }
                // Two light wounds make a serious one, but a light one adds nothing to that.
                [target_id, figure_id].map(|fighter_id| {
                    Some(simulated_state.figures[fighter_id].health).filter(|&simulated_health| {
                        simulated_health > self.get_figure(fighter_id).health
                    })
                })
            });
        let [wound_probability, own_wound_probability] = [0, 1].map(|fighter_index| {
            outcome_distribution
                .sum_probability_where(|worsened_healths| worsened_healths[fighter_index].is_some())
        });
        let [kill_probability, own_death_probability] = [0, 1].map(|fighter_index| {
            outcome_distribution.sum_probability_where(|worsened_healths| {
                worsened_healths[fighter_index] == Some(Health::Dead)
            })
        });
        AttackOdds {
            attacker_name: self.get_figure(figure_id).name,
            target_name: self.get_figure(target_id).name,
            melee_kind,
            can_shoot_now: melee_kind.is_none() && self.can_shoot_target(figure_id, target_id),
            wound_probability,
            kill_probability,
            own_wound_probability,
            own_death_probability,
        }
    }
}
