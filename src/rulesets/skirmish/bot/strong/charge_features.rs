//! Computes one figure's features for charging an enemy.

use super::evaluator::{EnemyFigureAssessment, FigureEvaluator, scale_length_to_fixed_point};
use super::factors::PolicyFactor::*;
use super::factors::{FIXED_POINT_ONE, FeatureVector};
use crate::rules::{INCH, Length, Point};
use crate::rulesets::skirmish::model::{CONTACT_DISTANCE, Health};

impl FigureEvaluator<'_> {
    /// Adds a charge at `target_enemy_assessment` to the `feature_vector` of the position where the charge ends.
    pub fn add_charge_features(
        &self,
        target_enemy_assessment: &EnemyFigureAssessment,
        action_count: i32,
        mut feature_vector: FeatureVector,
    ) -> FeatureVector {
        let (battle_view, figure_id, enemy_figure) =
            (self.view, self.figure_id, self.view.get_figure(target_enemy_assessment.figure_id));
        let (enemy_distance, move_distance) = (
            (target_enemy_assessment.position - self.position).length(),
            battle_view.get_distance_per_move_action(figure_id).max(1),
        );
        let (travel_distance, count_actions_left) =
            ((enemy_distance - self.get_melee_reach()).max(0), |distance_to_travel: Length| {
                action_count - (distance_to_travel.max(0) + move_distance - 1) / move_distance
            });
        let will_enemy_approach = target_enemy_assessment.is_free_to_attack
            && !self.side_assessment.is_enemy_static
            && !target_enemy_assessment.is_shooter
            && !battle_view.is_engaged(target_enemy_assessment.figure_id);
        let scaled_certain_fight_count =
            count_actions_left(travel_distance).clamp(0, 2) * FIXED_POINT_ONE;
        let scaled_expected_fight_count = (scaled_certain_fight_count
            + count_actions_left(
                travel_distance
                    - target_enemy_assessment.move_distance * i32::from(will_enemy_approach),
            )
            .clamp(0, 2)
                * FIXED_POINT_ONE)
            / 2;
        let (attacks_at_spear_reach, can_arrive) = (
            battle_view.has_spear(figure_id) && enemy_distance > CONTACT_DISTANCE,
            count_actions_left(travel_distance) >= 0,
        );
        let damage_dealt = if attacks_at_spear_reach {
            battle_view.estimate_fight_damage(figure_id, -1, target_enemy_assessment.figure_id)
        } else {
            target_enemy_assessment.expected_damage_dealt
        };
        // A spear at reach risks nothing, and nor does the first blow of a lance.
        let is_lance_charge =
            battle_view.get_figure(figure_id).is_mounted && travel_distance >= 3 * INCH;
        let scaled_counterattacked_fight_count = if attacks_at_spear_reach {
            0
        } else {
            (scaled_expected_fight_count - FIXED_POINT_ONE * i32::from(is_lance_charge)).max(0)
        };
        self.side_assessment.add_situation_scaled_features(
            &mut feature_vector,
            [
                Charges,
                ChargesInFirstRound,
                ChargesInLateRound,
                ChargeTimesFleeingLead,
                ChargeTimesLossLead,
            ],
            FIXED_POINT_ONE,
        );
        feature_vector.add_indicator(
            ChargesWhileWounded,
            battle_view.get_figure(figure_id).health != Health::Unwounded,
        );
        feature_vector.add_amount(
            ExpectedDamageDealt,
            damage_dealt * scaled_expected_fight_count / (2 * FIXED_POINT_ONE),
        );
        feature_vector.add_amount(
            DamageDealtIfEnemyStays,
            damage_dealt * scaled_certain_fight_count / (2 * FIXED_POINT_ONE),
        );
        feature_vector.add_amount(
            ExpectedDamageTaken,
            target_enemy_assessment.expected_damage_taken * scaled_counterattacked_fight_count
                / (2 * FIXED_POINT_ONE),
        );
        feature_vector.add_amount(ChargeDistance, scale_length_to_fixed_point(travel_distance, 12));
        feature_vector.add_indicator(NoFightUnlessEnemyApproaches, scaled_certain_fight_count == 0);
        feature_vector.add_indicator(ChargeFallsShort, !can_arrive);
        for (indicator_factor, is_applicable) in [
            (FightsAtSpearReach, attacks_at_spear_reach),
            (ChargesWithLance, is_lance_charge),
            (TargetIsFleeing, enemy_figure.is_fleeing),
            (TargetIsLeader, enemy_figure.is_leader),
            (TargetIsWounded, enemy_figure.health != Health::Unwounded),
        ] {
            feature_vector.add_amount(
                indicator_factor,
                scaled_expected_fight_count.min(FIXED_POINT_ONE) * i32::from(is_applicable),
            );
        }
        feature_vector.add_indicator(
            TargetIsNearest,
            target_enemy_assessment.figure_id == self.enemy_assessments[0].figure_id,
        );
        feature_vector.add_indicator(
            TargetIsEngaged,
            battle_view
                .iter_touching_enemies(target_enemy_assessment.figure_id)
                .any(|friend_id| friend_id != figure_id),
        );
        feature_vector.add_indicator(
            EngagesEnemyRallier,
            can_arrive
                && battle_view
                    .iter_friends_to_rally(target_enemy_assessment.figure_id)
                    .next()
                    .is_some(),
        );
        let is_near_target = |other_figure_position: &Point| {
            (*other_figure_position - target_enemy_assessment.position).is_no_longer_than(4 * INCH)
        };
        let friend_positions = battle_view
            .iter_friends(figure_id)
            .map(|friend_id| self.side_assessment.planned_positions[friend_id]);
        let enemy_positions = self.enemy_assessments.iter().map(|other_enemy| other_enemy.position);
        for (nearby_count_factor, nearby_count) in [
            (FriendsNearTarget, friend_positions.filter(is_near_target).count()),
            (EnemiesNearTarget, enemy_positions.filter(is_near_target).count() - 1),
        ] {
            feature_vector
                .add_amount(nearby_count_factor, nearby_count.min(4) as i32 * FIXED_POINT_ONE / 2);
        }
        feature_vector
            .add_indicator(EngagesEnemyShooter, can_arrive && target_enemy_assessment.is_shooter);
        if enemy_distance > CONTACT_DISTANCE {
            self.add_departure_features(&mut feature_vector, target_enemy_assessment.position);
        }
        feature_vector
    }
}
