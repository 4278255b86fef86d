//! Plays a rollout of one round. One lucky wound can decide a skirmish, and that variance would hide
//! the difference between two plans. So a rollout sums the risk of each attack, and fixes the dice so
//! that no wound is serious.

use super::heuristics::count_damaging_roll_pairs;
use super::outcome_features::{ExpectedWoundsByFigure, FEATURE_FIXED_POINT_SCALE, OutcomeFeatures};
use crate::rules::{BySide, Identifier, RollContext, RollSideAndPurpose, SideColor};
use crate::rulesets::skirmish::model::{AttackKind, Event, FigureId, Health, Orders, View, Weapon};
use crate::rulesets::skirmish::play::RoundResolver;

/// A roll context that sums each figure's risk of wounds.
struct ExpectedWoundsRecorder<'a, T> {
    inner_roll_context: &'a mut T,
    /// The position before the round.
    initial_view: View<'a>,
    expected_wounds_by_figure: ExpectedWoundsByFigure,
    is_round_over: bool,
}

impl View<'_> {
    /// Plays the rest of the round, and returns the features of its outcome for `side`.
    pub fn roll_out_round(
        self,
        side: SideColor,
        [own_orders, enemy_orders]: [&Orders; 2],
        roll_context: &mut impl RollContext<Event>,
    ) -> OutcomeFeatures {
        let mut orders_by_side = BySide { red: Some(enemy_orders), blue: Some(enemy_orders) };
        orders_by_side[side] = Some(own_orders);
        let (rules, simulated_state) = (self.rules, &mut self.state.clone());
        let expected_wounds_recorder = &mut ExpectedWoundsRecorder {
            inner_roll_context: roll_context,
            initial_view: self,
            expected_wounds_by_figure: ExpectedWoundsByFigure::default(),
            is_round_over: false,
        };
        while !expected_wounds_recorder.is_round_over && simulated_state.ending.is_none() {
            RoundResolver { rules, state: simulated_state, roll_context: expected_wounds_recorder }
                .play_orders_until_decision(orders_by_side);
        }
        // The risks stand for the wounds that the fixed dice dealt.
        for (simulated_figure, initial_figure) in
            simulated_state.figures.iter_mut().zip(&self.state.figures)
        {
            simulated_figure.health = initial_figure.health;
        }
        rules
            .make_view(simulated_state)
            .compute_outcome_features(side, &expected_wounds_recorder.expected_wounds_by_figure)
    }
}

impl<T> ExpectedWoundsRecorder<'_, T> {
    /// `hitting_outcome_count` is the number of the 36 possible rolls that hit.
    fn record_attack_expected_wounds(
        &mut self,
        target_id: FigureId,
        hitting_outcome_count: i32,
        weapon: Weapon,
    ) {
        let target_health = self.initial_view.get_figure(target_id).health;
        let is_fatal_wound_roll = |wound_roll_face: &i32| {
            let rolled_wound =
                Health::from_wound_roll_total(wound_roll_face + i32::from(weapon.damage_modifier));
            target_health.combine_with_wound(rolled_wound) == Health::Dead
        };
        let scaled_expected_wound_count = FEATURE_FIXED_POINT_SCALE
            * hitting_outcome_count
            * self.initial_view.count_unsaved_hit_outcomes(target_id, weapon.save_modifier)
            / (36 * 36);
        let target_expected_wounds = &mut self.expected_wounds_by_figure[target_id];
        target_expected_wounds.scaled_expected_wound_count += scaled_expected_wound_count;
        target_expected_wounds.scaled_expected_fatal_wound_count +=
            scaled_expected_wound_count * (1..=6).filter(is_fatal_wound_roll).count() as i32 / 6;
    }
}

impl<T: RollContext<Event>> RollContext<Event> for ExpectedWoundsRecorder<'_, T> {
    fn roll_die(
        &mut self,
        face_count: u32,
        thresholds: &[u32],
        purpose: RollSideAndPurpose,
    ) -> u32 {
        match purpose.1 {
            "save" => 6,
            "wound" => 1,
            "bravery" if self.is_round_over => 1,
            _ => self.inner_roll_context.roll_die(face_count, thresholds, purpose),
        }
    }

    fn emit_event(&mut self, event: Event) {
        let battle_view = self.initial_view;
        let find_figure_id = |figure_name: Identifier| {
            battle_view.state.find_figure_id(figure_name).expect("events name figures")
        };
        match event {
            Event::RoundEnded { .. } => self.is_round_over = true,
            Event::MeleeFought {
                fighter_names,
                attack_kind,
                modifiers_by_fighter: both_fighters_modifiers,
                ..
            } => {
                let ([attacker_id, defender_id], [attack_bonus, defence_bonus]) = (
                    fighter_names.map(find_figure_id),
                    both_fighters_modifiers
                        .map(|fighter_modifiers| fighter_modifiers.compute_roll_total(0)),
                );
                let (_, melee_weapon) =
                    battle_view.get_melee_weapon(attacker_id, attack_kind == AttackKind::Lance);
                self.record_attack_expected_wounds(
                    defender_id,
                    count_damaging_roll_pairs(attack_bonus, defence_bonus),
                    melee_weapon,
                );
                if attack_kind == AttackKind::Close {
                    self.record_attack_expected_wounds(
                        attacker_id,
                        count_damaging_roll_pairs(defence_bonus, attack_bonus),
                        battle_view.get_melee_weapon(defender_id, false).1,
                    );
                }
            }
            Event::ShotFired { shooter_name, target_name, modifiers, .. } => {
                let hit_face_count = 7_u32.saturating_sub(modifiers.get_min_hit_face());
                let missile_weapon = battle_view.get_missile_weapon(find_figure_id(shooter_name));
                self.record_attack_expected_wounds(
                    find_figure_id(target_name),
                    6 * hit_face_count as i32,
                    missile_weapon
                        .map(|(_, weapon_definition)| weapon_definition)
                        .unwrap_or_default(),
                );
            }
            _ => {}
        }
    }
}
