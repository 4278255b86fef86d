//! The assessment of a side as a whole, which all its figures share.

use super::factors::{FIXED_POINT_ONE, FeatureVector, PolicyFactor};
use super::heuristics::TacticalRole;
use crate::rules::{INCH, Length, Point, SideColor};
use crate::rulesets::skirmish::model::View;

/// The rounds after this one are late.
const LAST_EARLY_ROUND: u32 = 5;
/// After this round a side that is not ahead ends a stand-off, or two such bots would wait for ever.
const STAND_OFF_ROUNDS_BEFORE_ADVANCING: u32 = 2;

/// A figure within this distance of where the scenario puts it has not advanced.
const MAX_STATIONARY_DISPLACEMENT: Length = 3 * INCH;

pub struct SideAssessment {
    /// Where each figure is, or has been told to go.
    pub planned_positions: Vec<Point>,
    pub own_centroid: Point,
    pub enemy_centroid: Point,
    pub centroid_distance: Length,
    pub is_enemy_static: bool,
    round_number: u32,
    /// The side's lead in figures lost, fleeing enemies and shots. Each is up to `FIXED_POINT_ONE`.
    scaled_loss_lead: i32,
    scaled_fleeing_lead: i32,
    pub scaled_firepower_lead: i32,
    pub must_end_stand_off: bool,
}

impl View<'_> {
    /// Whether most of the melee fighters of `side` have had a round to advance, and have not.
    pub fn has_side_stayed_near_start(self, side: SideColor) -> bool {
        let initial_state = &self.rules.initial_state;
        let melee_fighters =
            self.state.iter_side_figures_on_table(side).filter(|&(figure_id, side_figure)| {
                !side_figure.is_fleeing
                    && !matches!(
                        self.classify_role(figure_id),
                        TacticalRole::Shooter | TacticalRole::Priest
                    )
            });
        let static_count_lead: i32 = melee_fighters
            .filter_map(|(_, melee_fighter)| {
                Some(
                    melee_fighter.position
                        - initial_state.figures
                            [initial_state.find_figure_id(melee_fighter.name)?]
                        .position,
                )
            })
            .map(|displacement_from_start| {
                if displacement_from_start.is_no_longer_than(MAX_STATIONARY_DISPLACEMENT) {
                    1
                } else {
                    -1
                }
            })
            .sum();
        self.state.round_number > initial_state.round_number && static_count_lead >= 0
    }

    pub fn assess_side(self, side: SideColor) -> SideAssessment {
        let compute_count_difference = |count_for_side: &dyn Fn(SideColor) -> u32| {
            count_for_side(side) as i32 - count_for_side(side.get_enemy()) as i32
        };
        let scaled_loss_lead =
            -compute_count_difference(&|side| self.count_remaining_and_lost(side).lost_count)
                .clamp(-2, 2)
                * FIXED_POINT_ONE
                / 2;
        let count_fleeing = |side| {
            self.state
                .iter_side_figures_on_table(side)
                .filter(|(_, side_figure)| side_figure.is_fleeing)
                .count() as u32
        };
        let is_near_enemy = |(figure_id, _)| {
            self.iter_enemies(figure_id)
                .any(|enemy_id| self.are_figures_within(figure_id, enemy_id, 8 * INCH))
        };
        let is_stand_off = self.state.round_number > STAND_OFF_ROUNDS_BEFORE_ADVANCING
            && !self.state.iter_side_figures_on_table(side).any(is_near_enemy);
        let [own_centroid, enemy_centroid] =
            [side, side.get_enemy()].map(|side| self.compute_side_centroid(side));
        SideAssessment {
            planned_positions: self.state.figures.iter().map(|figure| figure.position).collect(),
            own_centroid,
            enemy_centroid,
            centroid_distance: (enemy_centroid - own_centroid).length(),
            is_enemy_static: self.has_side_stayed_near_start(side.get_enemy()),
            round_number: self.state.round_number,
            scaled_loss_lead,
            scaled_fleeing_lead: (-compute_count_difference(&count_fleeing)).clamp(0, 3)
                * FIXED_POINT_ONE
                / 3,
            scaled_firepower_lead: compute_count_difference(&|side| {
                self.estimate_side_shots_per_round(side)
            })
            .clamp(-2, 2)
                * FIXED_POINT_ONE
                / 2,
            must_end_stand_off: is_stand_off && scaled_loss_lead <= 0,
        }
    }
}

impl SideAssessment {
    /// Returns `possible_enemy_approach_distance`, by which an enemy may come nearer, or 0 if the
    /// enemy is static.
    pub fn get_expected_enemy_approach(&self, possible_enemy_approach_distance: Length) -> Length {
        if self.is_enemy_static { 0 } else { possible_enemy_approach_distance }
    }

    /// Adds `unscaled_feature_amount` to `factor_for_each_situation`: unconditionally, in the first
    /// round, in a late round, scaled by `scaled_fleeing_lead`, and by `scaled_loss_lead`.
    pub fn add_situation_scaled_features(
        &self,
        feature_vector: &mut FeatureVector,
        factor_for_each_situation: [PolicyFactor; 5],
        unscaled_feature_amount: i32,
    ) {
        let [first_round_scale, late_round_scale] =
            [self.round_number == 1, self.round_number > LAST_EARLY_ROUND]
                .map(|is_current_phase| FIXED_POINT_ONE * i32::from(is_current_phase));
        for (situation_factor, phase_scale) in factor_for_each_situation.into_iter().zip([
            FIXED_POINT_ONE,
            first_round_scale,
            late_round_scale,
            self.scaled_fleeing_lead,
            self.scaled_loss_lead,
        ]) {
            feature_vector.add_amount(
                situation_factor,
                unscaled_feature_amount * phase_scale / FIXED_POINT_ONE,
            );
        }
    }
}
