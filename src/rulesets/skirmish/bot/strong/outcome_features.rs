//! The inputs of the network that scores a rollout: the position after the round, and the wounds that
//! each figure risked in it.

use arrayvec::ArrayVec;

use super::heuristics::TacticalRole;
use crate::rules::{INCH, Length, Point, SideColor, score_win_or_loss};
use crate::rulesets::skirmish::model::{
    CONTACT_DISTANCE, FigureId, Health, MAX_FIGURES_PER_SIDE, RALLY_RANGE, View,
};

/// The value of a feature that is true, or certain.
pub const FEATURE_FIXED_POINT_SCALE: i32 = 1024;
pub const FIGURE_FEATURE_COUNT: usize = 42;
const SIDE_FEATURE_COUNT: usize = 10;
pub const SIDE_AND_SHARED_FEATURE_COUNT: usize = 2 * SIDE_FEATURE_COUNT + 7;
/// Inputs are clamped to this magnitude, so that no scenario can overflow a sum.
const MAX_FEATURE_VALUE: i32 = 4 * FEATURE_FIXED_POINT_SCALE;

/// The expected numbers of wounds that a figure takes in a round, in units of `1 / FEATURE_FIXED_POINT_SCALE`.
#[derive(Clone, Copy, Default)]
pub struct ExpectedWounds {
    pub scaled_expected_wound_count: i32,
    /// Those that would kill it.
    pub scaled_expected_fatal_wound_count: i32,
}

pub type ExpectedWoundsByFigure = [ExpectedWounds; 2 * MAX_FIGURES_PER_SIDE];

pub struct FigureFeatures {
    pub is_enemy: bool,
    pub is_leader: bool,
    pub feature_values: [i16; FIGURE_FEATURE_COUNT],
}

pub struct OutcomeFeatures {
    /// For each figure on the table.
    pub figure_features: Vec<FigureFeatures>,
    pub side_and_shared_features: [i16; SIDE_AND_SHARED_FEATURE_COUNT],
}

/// What the features of other figures need to know about one figure on the table.
struct FigureFeatureInputs {
    figure_id: FigureId,
    position: Point,
    is_leader: bool,
    is_fleeing: bool,
    role: TacticalRole,
    melee_bonus: i32,
    /// How far it can shoot, or charge with two Moves.
    threat_range: Length,
    is_engaged: bool,
    nearest_enemy_id: Option<FigureId>,
}

struct SideFeatureInputs {
    figure_inputs: ArrayVec<FigureFeatureInputs, MAX_FIGURES_PER_SIDE>,
    dead_count: i32,
    /// The probability that the side tests Bravery after this round (C40).
    bravery_test_trigger_probability: i32,
}

fn encode_flag(is_set: bool) -> i32 {
    FEATURE_FIXED_POINT_SCALE * i32::from(is_set)
}

/// Returns `FEATURE_FIXED_POINT_SCALE` at no distance, falling linearly to 0 at `max_inches`.
fn encode_proximity(distance: Length, max_inches: i32) -> i32 {
    (FEATURE_FIXED_POINT_SCALE
        - distance.min(max_inches * INCH) * FEATURE_FIXED_POINT_SCALE / (max_inches * INCH))
        .max(0)
}

/// Approximates the probability of at least one event from their `expected_count`.
fn estimate_at_least_one_probability(expected_count: i32) -> i32 {
    let expected_count = expected_count.min(2 * FEATURE_FIXED_POINT_SCALE);
    expected_count - expected_count * expected_count / (4 * FEATURE_FIXED_POINT_SCALE)
}

fn clamp_feature(feature_value: i32) -> i16 {
    feature_value.clamp(-MAX_FEATURE_VALUE, MAX_FEATURE_VALUE) as i16
}

impl View<'_> {
    pub fn compute_outcome_features(
        self,
        side: SideColor,
        expected_wounds_by_figure: &ExpectedWoundsByFigure,
    ) -> OutcomeFeatures {
        let own_and_enemy_sides = [side, side.get_enemy()];
        let side_summaries = own_and_enemy_sides
            .map(|side| self.compute_side_feature_inputs(side, expected_wounds_by_figure));
        let mut all_figure_features = Vec::with_capacity(self.state.figures.len());
        for is_enemy in [false, true] {
            let [friendly_side_summary, enemy_side_summary] = [is_enemy, !is_enemy]
                .map(|is_second_side| &side_summaries[usize::from(is_second_side)]);
            all_figure_features.extend(friendly_side_summary.figure_inputs.iter().map(
                |figure_summary| {
                    let figure_feature_values = self.compute_figure_features(
                        figure_summary,
                        friendly_side_summary,
                        enemy_side_summary,
                        expected_wounds_by_figure,
                    );
                    FigureFeatures {
                        is_enemy,
                        is_leader: figure_summary.is_leader,
                        feature_values: figure_feature_values.map(clamp_feature),
                    }
                },
            ));
        }
        let side_features = [0, 1].map(|side_index| {
            self.compute_side_features(
                own_and_enemy_sides[side_index],
                &side_summaries[side_index],
                expected_wounds_by_figure,
            )
        });
        let remaining_round_count =
            self.rules.scenario_options.round_limit.saturating_sub(self.state.round_number).min(12)
                as i32;
        let verdict_score = score_win_or_loss(self.rules, self.state, side.to_side_id());
        let shared_features: [i32; SIDE_AND_SHARED_FEATURE_COUNT - 2 * SIDE_FEATURE_COUNT] = [
            FEATURE_FIXED_POINT_SCALE,
            encode_flag(self.has_side_stayed_near_start(side.get_enemy())),
            FEATURE_FIXED_POINT_SCALE * (12 - remaining_round_count) / 12,
            FEATURE_FIXED_POINT_SCALE * (3 - remaining_round_count).max(0) / 3,
            encode_flag(verdict_score > 0),
            encode_flag(verdict_score <= 0 && self.state.ending.is_some()),
            FEATURE_FIXED_POINT_SCALE
                * self.rules.get_terrain_layout().wall_and_building_bounds.len().min(4) as i32
                / 4,
        ];
        let mut battle_feature_values = side_features.into_iter().flatten().chain(shared_features);
        let side_and_shared_features =
            std::array::from_fn(|_| battle_feature_values.next().map_or(0, clamp_feature));
        OutcomeFeatures { figure_features: all_figure_features, side_and_shared_features }
    }

    fn compute_side_feature_inputs(
        self,
        side: SideColor,
        expected_wounds_by_figure: &ExpectedWoundsByFigure,
    ) -> SideFeatureInputs {
        let (mut figure_inputs, mut no_test_probability) =
            (ArrayVec::new(), FEATURE_FIXED_POINT_SCALE);
        for (figure_id, side_figure) in self.state.iter_side_figures_on_table(side) {
            let nearest_enemy = self
                .state
                .iter_side_figures_on_table(side.get_enemy())
                .map(|(enemy_id, enemy_figure)| {
                    ((enemy_figure.position - side_figure.position).length_squared(), enemy_id)
                })
                .min();
            let (tactical_role, expected_wounds) =
                (self.classify_role(figure_id), expected_wounds_by_figure[figure_id]);
            let figure_expected_bravery_triggers = match side_figure.is_leader {
                true => expected_wounds.scaled_expected_wound_count,
                false => expected_wounds.scaled_expected_fatal_wound_count,
            };
            no_test_probability -= no_test_probability
                * estimate_at_least_one_probability(figure_expected_bravery_triggers)
                / FEATURE_FIXED_POINT_SCALE;
            figure_inputs.push(FigureFeatureInputs {
                figure_id,
                position: side_figure.position,
                is_leader: side_figure.is_leader,
                is_fleeing: side_figure.is_fleeing,
                role: tactical_role,
                melee_bonus: self.estimate_melee_bonus(figure_id),
                threat_range: self.get_threat_range(figure_id),
                is_engaged: nearest_enemy.is_some_and(|(squared_distance, _)| {
                    squared_distance <= i64::from(CONTACT_DISTANCE).pow(2)
                }),
                nearest_enemy_id: nearest_enemy.map(|(_, enemy_id)| enemy_id),
            });
        }
        SideFeatureInputs {
            figure_inputs,
            dead_count: self.state.count_dead(side) as i32,
            bravery_test_trigger_probability: FEATURE_FIXED_POINT_SCALE - no_test_probability,
        }
    }

    fn compute_side_features(
        self,
        side: SideColor,
        side_summary: &SideFeatureInputs,
        expected_wounds_by_figure: &ExpectedWoundsByFigure,
    ) -> [i32; SIDE_FEATURE_COUNT] {
        let figure_inputs = &side_summary.figure_inputs;
        let remaining_and_lost_counts = self.count_remaining_and_lost(side);
        let non_fleeing_figures =
            figure_inputs.iter().filter(|figure_summary| !figure_summary.is_fleeing);
        let non_fleeing_count = non_fleeing_figures.clone().count() as i32;
        [
            side_summary.bravery_test_trigger_probability,
            figure_inputs
                .iter()
                .map(|figure_summary| {
                    expected_wounds_by_figure[figure_summary.figure_id]
                        .scaled_expected_fatal_wound_count
                })
                .sum(),
            FEATURE_FIXED_POINT_SCALE * side_summary.dead_count / 3,
            FEATURE_FIXED_POINT_SCALE * remaining_and_lost_counts.lost_count as i32
                / remaining_and_lost_counts.get_total_count().max(1) as i32,
            FEATURE_FIXED_POINT_SCALE * remaining_and_lost_counts.get_total_count() as i32
                / MAX_FIGURES_PER_SIDE as i32,
            FEATURE_FIXED_POINT_SCALE * non_fleeing_count / 6,
            2 * FEATURE_FIXED_POINT_SCALE / (1 + non_fleeing_count),
            encode_flag(
                non_fleeing_figures
                    .clone()
                    .any(|figure_summary| self.has_rally_authority(figure_summary.figure_id)),
            ),
            encode_flag(figure_inputs.iter().any(|figure_summary| figure_summary.is_leader)),
            encode_flag(self.state.band_state_by_side[side].has_unspent_prayer_reroll),
        ]
    }

    fn compute_figure_features(
        self,
        figure_summary: &FigureFeatureInputs,
        friendly_side_summary: &SideFeatureInputs,
        enemy_side_summary: &SideFeatureInputs,
        expected_wounds_by_figure: &ExpectedWoundsByFigure,
    ) -> [i32; FIGURE_FEATURE_COUNT] {
        let FigureFeatureInputs { figure_id, position, role, .. } = *figure_summary;
        let (evaluated_figure, expected_wounds) =
            (self.get_figure(figure_id), expected_wounds_by_figure[figure_id]);
        let measure_distance = |other_figure_summary: Option<&FigureFeatureInputs>| {
            other_figure_summary.map_or(Length::MAX, |other_figure_summary| {
                (other_figure_summary.position - position).length()
            })
        };
        let is_within = |other_figure_summary: &FigureFeatureInputs, max_distance| {
            (other_figure_summary.position - position).is_no_longer_than(max_distance)
        };
        let non_fleeing_enemies = enemy_side_summary
            .figure_inputs
            .iter()
            .filter(|enemy_feature_inputs| !enemy_feature_inputs.is_fleeing);
        let non_fleeing_friends =
            friendly_side_summary.figure_inputs.iter().filter(|friend_feature_inputs| {
                !friend_feature_inputs.is_fleeing && friend_feature_inputs.figure_id != figure_id
            });
        let nearest_enemy = non_fleeing_enemies.clone().min_by_key(|enemy_feature_inputs| {
            (enemy_feature_inputs.position - position).length_squared()
        });
        let [enemy_distance, own_leader_distance, enemy_leader_distance] = [
            nearest_enemy,
            friendly_side_summary
                .figure_inputs
                .iter()
                .find(|friend_feature_inputs| friend_feature_inputs.is_leader),
            enemy_side_summary
                .figure_inputs
                .iter()
                .find(|enemy_feature_inputs| enemy_feature_inputs.is_leader),
        ]
        .map(measure_distance);
        // Index 0 is for melee, and 1 for shooting. An enemy with no plan attacks the nearest.
        let [mut threat_counts, mut targeting_counts, mut attacker_strengths] = [[0; 2]; 3];
        for enemy_feature_inputs in non_fleeing_enemies.clone().filter(|enemy_feature_inputs| {
            is_within(enemy_feature_inputs, enemy_feature_inputs.threat_range)
        }) {
            let is_enemy_free_to_shoot = enemy_feature_inputs.role == TacticalRole::Shooter
                && !enemy_feature_inputs.is_engaged;
            let (attack_index, is_target) = (
                usize::from(is_enemy_free_to_shoot),
                enemy_feature_inputs.nearest_enemy_id == Some(figure_id),
            );
            threat_counts[attack_index] += 1;
            targeting_counts[attack_index] += i32::from(is_target);
            attacker_strengths[attack_index] +=
                i32::from(is_target) * enemy_feature_inputs.melee_bonus;
        }
        let home_edge_distance = (position.y - self.get_home_edge_y(figure_id)).abs();
        let can_be_rallied_by_friend = non_fleeing_friends.clone().any(|friend_feature_inputs| {
            is_within(friend_feature_inputs, RALLY_RANGE)
                && !friend_feature_inputs.is_engaged
                && self.has_rally_authority(friend_feature_inputs.figure_id)
        });
        let is_slow_shooter = self
            .get_missile_weapon(figure_id)
            .is_some_and(|(_, missile_weapon)| missile_weapon.shoots_once_per_activation);
        let capped_bravery = self.get_figure_type(figure_id).bravery.min(20) as i32;
        [
            FEATURE_FIXED_POINT_SCALE,
            estimate_at_least_one_probability(expected_wounds.scaled_expected_wound_count),
            estimate_at_least_one_probability(expected_wounds.scaled_expected_fatal_wound_count)
                * 2,
            friendly_side_summary.bravery_test_trigger_probability,
            encode_flag(evaluated_figure.is_leader),
            encode_flag(self.has_rally_authority(figure_id)),
            encode_flag(role == TacticalRole::Shooter),
            encode_flag(is_slow_shooter),
            encode_flag(role == TacticalRole::Priest),
            encode_flag(self.has_spear(figure_id)),
            encode_flag(evaluated_figure.is_mounted),
            FEATURE_FIXED_POINT_SCALE * figure_summary.melee_bonus / 2,
            FEATURE_FIXED_POINT_SCALE * self.count_unsaved_hit_outcomes(figure_id, 0) / 36,
            FEATURE_FIXED_POINT_SCALE * (capped_bravery - friendly_side_summary.dead_count - 7) / 3,
            encode_flag(evaluated_figure.health == Health::Light),
            encode_flag(evaluated_figure.health == Health::Serious),
            encode_flag(evaluated_figure.is_prone),
            encode_flag(evaluated_figure.is_fleeing),
            encode_flag(evaluated_figure.duel_opponent_name.is_some()),
            encode_flag(figure_summary.is_engaged),
            encode_flag(can_be_rallied_by_friend),
            encode_proximity(home_edge_distance, 8),
            encode_proximity(home_edge_distance, 16),
            encode_proximity(home_edge_distance, 32),
            encode_proximity(enemy_distance, 4),
            encode_proximity(enemy_distance, 9),
            encode_proximity(enemy_distance, 18),
            encode_proximity(enemy_distance, 36),
            encode_flag(enemy_distance <= figure_summary.threat_range),
            encode_proximity(own_leader_distance, 24),
            encode_proximity(enemy_leader_distance, 8),
            encode_proximity(enemy_leader_distance, 24),
            nearest_enemy.map_or(0, |enemy_feature_inputs| {
                FEATURE_FIXED_POINT_SCALE * enemy_feature_inputs.melee_bonus / 2
            }),
            encode_flag(nearest_enemy.is_some_and(|enemy_feature_inputs| {
                enemy_feature_inputs.role == TacticalRole::Shooter
            })),
            encode_flag(nearest_enemy.is_some_and(|enemy_feature_inputs| {
                !self.is_line_clear(position, enemy_feature_inputs.position)
            })),
            FEATURE_FIXED_POINT_SCALE * threat_counts[0] / 4,
            FEATURE_FIXED_POINT_SCALE * threat_counts[1] / 3,
            FEATURE_FIXED_POINT_SCALE * targeting_counts[0] / 2,
            FEATURE_FIXED_POINT_SCALE * targeting_counts[1] / 2,
            FEATURE_FIXED_POINT_SCALE * attacker_strengths[0] / 4,
            FEATURE_FIXED_POINT_SCALE
                * non_fleeing_friends
                    .filter(|friend_feature_inputs| is_within(friend_feature_inputs, 4 * INCH))
                    .count() as i32
                / 3,
            FEATURE_FIXED_POINT_SCALE
                * non_fleeing_enemies
                    .filter(|enemy_feature_inputs| is_within(enemy_feature_inputs, 4 * INCH))
                    .count() as i32
                / 3,
        ]
    }
}
