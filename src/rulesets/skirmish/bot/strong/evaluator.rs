//! Assesses one figure's enemies, and computes its features for activating, challenging and dismounting.

use super::factors::PolicyFactor::*;
use super::factors::{FIXED_POINT_ONE, FeatureVector, get_role_weight_column_index};
use super::heuristics::{TacticalRole, count_damaging_roll_pairs};
use super::situation::SideAssessment;
use crate::rules::{INCH, Length, Point};
use crate::rulesets::skirmish::model::{
    CONTACT_DISTANCE, FigureId, Intention, SPEAR_REACH_DISTANCE, TargetPreferences, View,
};

/// One enemy, assessed relative to the evaluated figure.
pub struct EnemyFigureAssessment {
    pub figure_id: FigureId,
    pub position: Point,
    pub move_distance: Length,
    pub is_shooter: bool,
    pub is_leader: bool,
    pub missile_range: Length,
    /// Whether he is free and willing to attack.
    pub is_free_to_attack: bool,
    /// How far he is from the nearest of the figure's friends.
    pub nearest_other_target_distance: Length,
    /// The expected damage that the figure deals in one Fight, and that it takes.
    pub expected_damage_dealt: i32,
    pub expected_damage_taken: i32,
}

pub struct FigureEvaluator<'a> {
    pub view: View<'a>,
    pub side_assessment: &'a SideAssessment,
    pub figure_id: FigureId,
    pub position: Point,
    pub role: TacticalRole,
    /// The short range and the full range of its missile weapon.
    pub short_and_full_missile_ranges: [Length; 2],
    /// The nearest first.
    pub enemy_assessments: Vec<EnemyFigureAssessment>,
}

/// Maps `measured_distance` linearly from `ramp_start..ramp_end` to `0..FIXED_POINT_ONE`, with clamping.
pub fn compute_linear_ramp(measured_distance: Length, ramp_start: Length, ramp_end: Length) -> i32 {
    ((measured_distance - ramp_start) * FIXED_POINT_ONE / (ramp_end - ramp_start))
        .clamp(0, FIXED_POINT_ONE)
}

/// Returns `length` in hundredths of `inches_per_feature_unit`, clamped to two units either way.
pub fn scale_length_to_fixed_point(length: Length, inches_per_feature_unit: Length) -> i32 {
    (length * FIXED_POINT_ONE / (inches_per_feature_unit * INCH))
        .clamp(-2 * FIXED_POINT_ONE, 2 * FIXED_POINT_ONE)
}

impl<'a> View<'a> {
    pub fn make_figure_evaluator(
        self,
        figure_id: FigureId,
        side_assessment: &'a SideAssessment,
    ) -> FigureEvaluator<'a> {
        let assess_enemy = |enemy_id: FigureId| {
            let (enemy_figure, enemy_role) =
                (self.get_figure(enemy_id), self.classify_role(enemy_id));
            let offsets_to_planned_friend_positions =
                self.iter_friends(figure_id).map(|friend_id| {
                    side_assessment.planned_positions[friend_id] - enemy_figure.position
                });
            EnemyFigureAssessment {
                figure_id: enemy_id,
                position: enemy_figure.position,
                move_distance: self.get_distance_per_move_action(enemy_id).max(1),
                is_shooter: enemy_role == TacticalRole::Shooter,
                is_leader: enemy_figure.is_leader,
                missile_range: self.get_missile_ranges(enemy_id)[1],
                is_free_to_attack: !enemy_figure.is_fleeing
                    && enemy_figure.duel_opponent_name.is_none()
                    && enemy_role != TacticalRole::Priest,
                nearest_other_target_distance: offsets_to_planned_friend_positions
                    .min_by_key(|offset_to_friend| offset_to_friend.length_squared())
                    .map_or(1000 * INCH, Point::length),
                expected_damage_dealt: self.estimate_fight_damage(figure_id, 0, enemy_id),
                expected_damage_taken: self.estimate_fight_damage(enemy_id, 0, figure_id),
            }
        };
        let (figure_position, mut enemy_assessments) = (
            self.get_figure(figure_id).position,
            self.iter_enemies(figure_id).map(assess_enemy).collect::<Vec<_>>(),
        );
        enemy_assessments.sort_by_key(|enemy_assessment| {
            (enemy_assessment.position - figure_position).length_squared()
        });
        FigureEvaluator {
            view: self,
            side_assessment,
            figure_id,
            position: figure_position,
            role: self.classify_role(figure_id),
            short_and_full_missile_ranges: self.get_missile_ranges(figure_id),
            enemy_assessments,
        }
    }

    /// Returns the expected damage of one Fight with `extra_melee_bonus`: about one unit between
    /// ordinary men.
    pub fn estimate_fight_damage(
        self,
        figure_id: FigureId,
        extra_melee_bonus: i32,
        enemy_id: FigureId,
    ) -> i32 {
        count_damaging_roll_pairs(
            self.estimate_melee_bonus(figure_id) + extra_melee_bonus,
            self.estimate_melee_bonus(enemy_id),
        ) * self.estimate_hit_cost(enemy_id)
            / 60
    }
}

impl FigureEvaluator<'_> {
    pub fn create_empty_features(&self) -> FeatureVector {
        FeatureVector::new(get_role_weight_column_index(
            self.role,
            self.side_assessment.is_enemy_static,
        ))
    }

    /// Returns how much nearer to the enemy's centroid `destination` is than the figure.
    pub fn measure_advance_toward_enemy(&self, destination: Point) -> Length {
        let enemy_centroid = self.side_assessment.enemy_centroid;
        (self.position - enemy_centroid).length() - (destination - enemy_centroid).length()
    }

    /// Returns the features for assigning the next die to the figure.
    pub fn compute_activation_features(&self) -> FeatureVector {
        let (battle_view, position_features) =
            (self.view, self.compute_position_features(self.position));
        let (evaluated_figure, mut activation_features) = (
            battle_view.get_figure(self.figure_id),
            self.create_empty_features().with_indicator_set(ActivatesNext),
        );
        activation_features.add_indicator(InFirstRound, battle_view.state.round_number == 1);
        activation_features.add_indicator(
            CanRallyFleeingFriend,
            battle_view.iter_friends_to_rally(self.figure_id).next().is_some(),
        );
        activation_features.add_indicator(IsFleeing, evaluated_figure.is_fleeing);
        activation_features.add_indicator(IsEngaged, battle_view.is_engaged(self.figure_id));
        activation_features
            .add_amount(IsCurrentlyNearEnemy, position_features.get_amount(EnemyWithin13Inches));
        activation_features
            .add_amount(IsThreatened, position_features.get_amount(DamageFromAttackers));
        activation_features
            .add_amount(HasCurrentShootingTarget, position_features.get_amount(HasShootingTarget));
        activation_features.add_indicator(
            PriestHasUnspentPrayer,
            self.role == TacticalRole::Priest
                && battle_view.state.band_state_by_side[evaluated_figure.side]
                    .has_unspent_prayer_reroll,
        );
        activation_features
    }

    /// Returns the intentions that may precede its stance, each with its features.
    pub fn list_opening_action_candidates(&self) -> Vec<(Intention, FeatureVector)> {
        let (battle_view, evaluated_figure, mut opening_actions) =
            (self.view, self.view.get_figure(self.figure_id), Vec::new());
        for enemy_assessment in self.enemy_assessments.iter().filter(|enemy_assessment| {
            battle_view.may_challenge(self.figure_id, enemy_assessment.figure_id)
        }) {
            let (enemy_figure, mut challenge_features) = (
                battle_view.get_figure(enemy_assessment.figure_id),
                self.create_empty_features().with_indicator_set(Challenges),
            );
            challenge_features.add_indicator(ChallengesLeader, enemy_figure.is_leader);
            challenge_features.add_indicator(
                ChallengesEnemyRallier,
                battle_view.iter_friends_to_rally(enemy_assessment.figure_id).next().is_some(),
            );
            challenge_features.add_amount(
                DistanceToChallengedEnemy,
                scale_length_to_fixed_point(
                    (enemy_assessment.position - self.position).length(),
                    12,
                ),
            );
            challenge_features.add_amount(
                ChallengesMoreWoundedEnemy,
                FIXED_POINT_ONE * (enemy_figure.health as i32 - evaluated_figure.health as i32),
            );
            challenge_features.add_indicator(
                ChallengesInsteadOfRallying,
                battle_view.iter_friends_to_rally(self.figure_id).next().is_some(),
            );
            opening_actions.push((
                Intention::Challenge(TargetPreferences {
                    enemy_names: vec![enemy_figure.name],
                    is_limited_to_names: true,
                }),
                challenge_features,
            ));
        }
        if evaluated_figure.is_mounted {
            let mut dismount_features = self.create_empty_features().with_indicator_set(Dismounts);
            dismount_features.add_amount(
                DismountsNearEnemy,
                self.compute_position_features(self.position).get_amount(EnemyWithin8Inches),
            );
            opening_actions.push((Intention::Dismount, dismount_features));
        }
        opening_actions
    }

    pub fn get_melee_reach(&self) -> Length {
        if self.view.has_spear(self.figure_id) { SPEAR_REACH_DISTANCE } else { CONTACT_DISTANCE }
    }

    pub fn predict_approach_position(
        &self,
        target_enemy_assessment: &EnemyFigureAssessment,
        move_count: i32,
    ) -> Point {
        let offset_to_enemy = target_enemy_assessment.position - self.position;
        self.position
            + offset_to_enemy.with_length(
                (offset_to_enemy.length() - self.get_melee_reach())
                    .clamp(0, move_count * self.view.get_distance_per_move_action(self.figure_id)),
            )
    }

    pub fn add_departure_features(&self, feature_vector: &mut FeatureVector, destination: Point) {
        let touching_enemies = self.enemy_assessments.iter().take_while(|enemy_assessment| {
            (enemy_assessment.position - self.position).is_no_longer_than(CONTACT_DISTANCE)
        });
        let parting_blow_count = touching_enemies
            .filter(|enemy_assessment| {
                self.view.get_figure(enemy_assessment.figure_id).is_upright_and_not_fleeing()
            })
            .count() as i32;
        feature_vector.add_amount(
            PartingBlows,
            parting_blow_count * self.view.estimate_hit_cost(self.figure_id) / 5,
        );
        feature_vector
            .add_indicator(PathBlocked, !self.view.is_line_clear(self.position, destination));
    }
}
