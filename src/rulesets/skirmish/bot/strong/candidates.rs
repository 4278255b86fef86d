//! The candidate stances of a figure, each with its features.

use super::evaluator::FigureEvaluator;
use super::factors::PolicyFactor::*;
use super::factors::{FIXED_POINT_ONE, FeatureVector};
use super::heuristics::TacticalRole;
use super::stance::{FigureStance, STEP_BACK_DISTANCE};
use crate::rules::{INCH, Point};
use crate::rulesets::skirmish::model::BASE_DIAMETER;

/// How many of the nearest enemies are evaluated as targets of a charge.
const MAX_CHARGE_TARGET_COUNT: usize = 7;

impl FigureEvaluator<'_> {
    /// Returns the candidate stances and their features for each of `possible_action_counts`.
    pub fn list_candidate_stances(
        &self,
        possible_action_counts: &[u8],
    ) -> Vec<(Vec<FigureStance>, Vec<FeatureVector>)> {
        let (position_features, candidate_moves) =
            (self.compute_position_features(self.position), self.list_candidate_moves());
        let permitted_target_assessments =
            self.enemy_assessments.iter().filter(|enemy_assessment| {
                self.view.may_attack(self.figure_id, enemy_assessment.figure_id)
            });
        let compute_approach_features = |enemy_assessment| {
            (
                enemy_assessment,
                self.compute_position_features(self.predict_approach_position(enemy_assessment, 2)),
            )
        };
        let charge_targets_with_features: Vec<_> = permitted_target_assessments
            .take(MAX_CHARGE_TARGET_COUNT)
            .map(compute_approach_features)
            .collect();
        let is_shooter = self.role == TacticalRole::Shooter;
        let can_attack_before_moving = position_features.get_amount(if is_shooter {
            HasShootingTarget
        } else {
            EnemyWithin13Inches
        }) > 0;
        let list_for_action_count = |&action_count: &u8| {
            let (action_count, mut stances_and_features) =
                (i32::from(action_count), (Vec::new(), Vec::new()));
            let mut add_candidate = |stance, candidate_features| {
                stances_and_features.extend([(stance, candidate_features)])
            };
            let add_spare_actions_feature =
                |mut stance_features: FeatureVector, unspent_action_count: i32| {
                    stance_features.add_amount(
                        SpareActionsNearEnemy,
                        unspent_action_count.min(2)
                            * stance_features.get_amount(if is_shooter {
                                HasShootingTarget
                            } else {
                                EnemyWithin8Inches
                            }),
                    );
                    stance_features
                };
            let must_advance = self.side_assessment.must_end_stand_off
                && !(is_shooter && can_attack_before_moving);
            for &(move_count, destination, ref move_features) in
                candidate_moves.iter().filter(|(move_count, ..)| *move_count <= action_count)
            {
                if !must_advance || move_features.get_amount(Advances) > FIXED_POINT_ONE / 4 {
                    let move_features =
                        add_spare_actions_feature(move_features.clone(), action_count - move_count);
                    if can_attack_before_moving || is_shooter {
                        add_candidate(
                            FigureStance::MoveToPoint { destination, attacks_before_moving: true },
                            move_features.with_indicator_set(AttacksBeforeMoving),
                        );
                    }
                    add_candidate(
                        FigureStance::MoveToPoint { destination, attacks_before_moving: false },
                        move_features,
                    );
                }
            }
            for (enemy_assessment, target_features) in &charge_targets_with_features {
                let (enemy_id, charge_features) = (
                    enemy_assessment.figure_id,
                    self.add_charge_features(
                        enemy_assessment,
                        action_count,
                        target_features.clone(),
                    ),
                );
                if can_attack_before_moving && !is_shooter {
                    add_candidate(
                        FigureStance::Charge { enemy_id, attacks_before_moving: true },
                        charge_features.with_indicator_set(FightsBeforeCharging),
                    );
                }
                add_candidate(
                    FigureStance::Charge { enemy_id, attacks_before_moving: false },
                    charge_features,
                );
            }
            if !must_advance || charge_targets_with_features.is_empty() {
                add_candidate(
                    FigureStance::Stay,
                    add_spare_actions_feature(
                        position_features.with_indicator_set(HoldsPosition),
                        action_count,
                    ),
                );
                for (keep_away_factor, keep_away_distance) in
                    [(StepsBack, STEP_BACK_DISTANCE), (KeepsAway, 8 * INCH)]
                {
                    let mut keep_away_features =
                        position_features.with_indicator_set(keep_away_factor);
                    keep_away_features
                        .add_indicator(LeavesMelee, self.view.is_engaged(self.figure_id));
                    add_candidate(FigureStance::KeepAway(keep_away_distance), keep_away_features);
                }
            }
            stances_and_features
        };
        possible_action_counts.iter().map(list_for_action_count).collect()
    }

    /// Returns the figure's approximate position after two actions of `stance`.
    pub fn predict_end_position(&self, stance: FigureStance) -> Point {
        match stance {
            FigureStance::MoveToPoint { destination, attacks_before_moving: false } => destination,
            FigureStance::Charge { enemy_id, .. } => self
                .enemy_assessments
                .iter()
                .find(|enemy_assessment| enemy_assessment.figure_id == enemy_id)
                .map_or(self.position, |enemy_assessment| {
                    self.predict_approach_position(enemy_assessment, 2)
                }),
            _ => self.position,
        }
    }

    /// Returns candidate moves: the number of Moves needed, the destination and its features.
    fn list_candidate_moves(&self) -> Vec<(i32, Point, FeatureVector)> {
        let vector_toward_enemy =
            (self.side_assessment.enemy_centroid - self.position).with_length(10 * INCH);
        let (backward_vector, right_vector) =
            (Point::ZERO - vector_toward_enemy, vector_toward_enemy.to_perpendicular());
        let direction_vectors = [
            vector_toward_enemy,
            backward_vector,
            vector_toward_enemy + right_vector,
            vector_toward_enemy - right_vector,
            right_vector,
            backward_vector.to_perpendicular(),
            backward_vector + right_vector,
            backward_vector - right_vector,
        ];
        let move_distance = self.view.get_distance_per_move_action(self.figure_id) - INCH / 10;
        let move_distances_and_directions = [
            (1, move_distance / 2, &direction_vectors[..2]),
            (1, move_distance, &direction_vectors),
            (2, 2 * move_distance, &direction_vectors[..6]),
            (3, 3 * move_distance, &direction_vectors[..4]),
        ];
        let move_counts_and_destinations = move_distances_and_directions.into_iter().flat_map(
            |(move_count, travel_distance, direction_vectors)| {
                direction_vectors.iter().map(move |direction_vector| {
                    (
                        move_count,
                        self.view.clamp_to_table(
                            self.position + direction_vector.with_length(travel_distance),
                        ),
                    )
                })
            },
        );
        let move_counts_and_destinations =
            move_counts_and_destinations.filter(|&(_, destination)| {
                !(destination - self.position).is_no_longer_than(BASE_DIAMETER)
                    && self.view.is_position_passable(destination)
            });
        let attach_features = |(move_count, destination)| {
            let mut destination_features = self.compute_position_features(destination);
            destination_features.add_amount(
                RunsUnderFire,
                i32::from(move_count > 1) * destination_features.get_amount(IncomingMissileDamage),
            );
            self.add_departure_features(&mut destination_features, destination);
            (move_count, destination, destination_features)
        };
        move_counts_and_destinations.map(attach_features).collect()
    }
}
