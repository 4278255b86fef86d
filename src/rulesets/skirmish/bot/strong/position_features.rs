//! Computes one figure's features for standing at a position.

use super::evaluator::{FigureEvaluator, compute_linear_ramp, scale_length_to_fixed_point};
use super::factors::PolicyFactor::*;
use super::factors::{FIXED_POINT_ONE, FeatureVector};
use super::heuristics::TacticalRole;
use crate::rules::{INCH, Point};
use crate::rulesets::skirmish::model::{BASE_DIAMETER, FigureId};

impl FigureEvaluator<'_> {
    pub fn compute_position_features(&self, evaluated_position: Point) -> FeatureVector {
        let (battle_view, side_assessment, mut feature_vector) =
            (self.view, self.side_assessment, self.create_empty_features());
        self.add_threat_features(&mut feature_vector, evaluated_position);
        let home_edge_distance =
            (evaluated_position.y - battle_view.get_home_edge_y(self.figure_id)).abs();
        feature_vector.add_amount(
            HomeEdgeDistanceUpTo6Inches,
            compute_linear_ramp(home_edge_distance, 0, 6 * INCH),
        );
        feature_vector.add_amount(
            HomeEdgeDistanceUpTo18Inches,
            compute_linear_ramp(home_edge_distance, 0, 18 * INCH),
        );
        feature_vector.add_amount(
            OwnCentroidDistance,
            scale_length_to_fixed_point(
                (evaluated_position - side_assessment.own_centroid).length(),
                10,
            ),
        );
        feature_vector.add_amount(
            CentreLineDistance,
            scale_length_to_fixed_point(
                (evaluated_position.x - battle_view.rules.get_table_bounds().get_centre().x).abs(),
                12,
            ),
        );
        let (mut crowding_amount, get_friend_offset) = (0, |friend_id: FigureId| {
            side_assessment.planned_positions[friend_id] - evaluated_position
        });
        for friend_id in battle_view.iter_friends(self.figure_id) {
            crowding_amount += FIXED_POINT_ONE / 2
                * i32::from(get_friend_offset(friend_id).is_no_longer_than(3 * INCH));
            if battle_view.get_figure(friend_id).is_leader {
                feature_vector.add_amount(
                    OwnLeaderDistance,
                    scale_length_to_fixed_point(get_friend_offset(friend_id).length(), 12),
                );
            }
        }
        feature_vector.add_amount(CrowdedByFriends, crowding_amount);
        let advance_distance = self.measure_advance_toward_enemy(evaluated_position);
        feature_vector.add_amount(
            DistanceAheadOfFriends,
            scale_length_to_fixed_point(
                advance_distance - self.measure_advance_toward_enemy(side_assessment.own_centroid),
                8,
            )
            .max(0),
        );
        self.side_assessment.add_situation_scaled_features(
            &mut feature_vector,
            [
                Advances,
                AdvancesInFirstRound,
                AdvancesInLateRound,
                AdvanceTimesFleeingLead,
                AdvanceTimesLossLead,
            ],
            scale_length_to_fixed_point(advance_distance, 8),
        );
        for (advance_factor, advance_multiplier) in [
            (AdvanceTimesFirepowerLead, side_assessment.scaled_firepower_lead),
            (
                AdvancesWhileMounted,
                FIXED_POINT_ONE * i32::from(battle_view.get_figure(self.figure_id).is_mounted),
            ),
            (
                AdvanceTimesCentroidDistance,
                compute_linear_ramp(side_assessment.centroid_distance, 10 * INCH, 30 * INCH),
            ),
        ] {
            feature_vector.add_amount(
                advance_factor,
                scale_length_to_fixed_point(advance_distance, 8) * advance_multiplier
                    / FIXED_POINT_ONE,
            );
        }
        feature_vector
    }

    fn add_threat_features(&self, feature_vector: &mut FeatureVector, evaluated_position: Point) {
        let (battle_view, [short_range, max_range]) =
            (self.view, self.short_and_full_missile_ranges);
        let (mut nearest_attacker_distance, hit_cost) =
            (1000 * INCH, battle_view.estimate_hit_cost(self.figure_id));
        let [mut has_shot, mut has_short_range_shot, mut can_shoot_leader] = [false; 3];
        let [
            mut melee_threat,
            mut damage_dealt,
            mut damage_taken,
            mut incoming_fire,
            mut fire_as_nearest_target,
        ] = [0; 5];
        for enemy_assessment in &self.enemy_assessments {
            let enemy_distance = (enemy_assessment.position - evaluated_position).length();
            let is_in_range_and_sight = |range_limit| {
                enemy_distance < range_limit
                    && battle_view.is_line_clear(evaluated_position, enemy_assessment.position)
            };
            if self.role == TacticalRole::Shooter
                && is_in_range_and_sight(
                    max_range + self.side_assessment.get_expected_enemy_approach(2 * INCH),
                )
            {
                has_shot = true;
                has_short_range_shot |= enemy_distance < short_range;
                can_shoot_leader |= enemy_assessment.is_leader;
            }
            if enemy_assessment.is_leader {
                feature_vector.add_amount(
                    EnemyLeaderDistance,
                    scale_length_to_fixed_point(enemy_distance, 12),
                );
            }
            if !enemy_assessment.is_free_to_attack {
                continue;
            }
            nearest_attacker_distance = nearest_attacker_distance.min(enemy_distance);
            let nearest_target_likelihood = compute_linear_ramp(
                enemy_assessment.nearest_other_target_distance - enemy_distance,
                -3 * INCH / 2,
                3 * INCH / 2,
            );
            if !enemy_assessment.is_shooter {
                let reach_likelihood = compute_linear_ramp(
                    enemy_distance - BASE_DIAMETER,
                    5 * enemy_assessment.move_distance / 2,
                    enemy_assessment.move_distance / 2,
                );
                melee_threat += reach_likelihood * enemy_assessment.expected_damage_taken
                    / (3 * FIXED_POINT_ONE);
                damage_dealt += reach_likelihood
                    * nearest_target_likelihood
                    * enemy_assessment.expected_damage_dealt
                    / (2 * FIXED_POINT_ONE * FIXED_POINT_ONE);
                damage_taken += reach_likelihood
                    * nearest_target_likelihood
                    * enemy_assessment.expected_damage_taken
                    / (2 * FIXED_POINT_ONE * FIXED_POINT_ONE);
            } else if is_in_range_and_sight(
                enemy_assessment.missile_range
                    + self
                        .side_assessment
                        .get_expected_enemy_approach(enemy_assessment.move_distance),
            ) {
                let shot_damage = hit_cost
                    / if enemy_distance < enemy_assessment.missile_range { 10 } else { 20 };
                (incoming_fire, fire_as_nearest_target) = (
                    incoming_fire + shot_damage,
                    fire_as_nearest_target
                        + 2 * shot_damage * nearest_target_likelihood / FIXED_POINT_ONE,
                );
            }
        }
        for (ramp_factor, ramp_start, ramp_end) in [
            (EnemyWithin4Inches, 4, 1),
            (EnemyWithin8Inches, 8, 4),
            (EnemyWithin13Inches, 13, 8),
            (EnemyWithin21Inches, 21, 13),
        ] {
            feature_vector.add_amount(
                ramp_factor,
                compute_linear_ramp(nearest_attacker_distance, ramp_start * INCH, ramp_end * INCH),
            );
        }
        for (threat_factor, threat_amount) in [
            (MeleeThreat, melee_threat),
            (DamageToAttackers, damage_dealt),
            (DamageFromAttackers, damage_taken),
            (IncomingMissileDamage, incoming_fire),
            (MissileDamageAsNearestTarget, fire_as_nearest_target),
        ] {
            feature_vector.add_amount(threat_factor, threat_amount);
        }
        feature_vector.add_indicator(HasShootingTarget, has_shot);
        feature_vector.add_indicator(HasShortRangeTarget, has_short_range_shot);
        feature_vector.add_indicator(CanShootLeader, can_shoot_leader);
    }
}
