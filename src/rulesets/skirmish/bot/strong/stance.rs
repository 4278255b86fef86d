//! A figure's tactical options for one round, and their conversion to intentions.

use super::heuristics::TacticalRole;
use crate::rules::{INCH, Length, Point};
use crate::rulesets::skirmish::model::{
    BASE_DIAMETER, FigureId, Intention, RALLY_RANGE, SPEAR_REACH_DISTANCE, TargetPreferences, View,
};

/// How far a figure gets from the enemy if it only steps back.
pub const STEP_BACK_DISTANCE: Length = 2 * INCH;

#[derive(Clone, Copy, PartialEq)]
pub enum FigureStance {
    Stay,
    /// Unless it `attacks_before_moving`, it goes even if it could attack from where it is.
    MoveToPoint {
        destination: Point,
        attacks_before_moving: bool,
    },
    KeepAway(Length),
    Charge {
        enemy_id: FigureId,
        attacks_before_moving: bool,
    },
}

impl View<'_> {
    pub fn build_intentions(self, figure_id: FigureId, stance: FigureStance) -> Vec<Intention> {
        let immediate_attack =
            self.choose_attack_intention(figure_id, self.get_figure(figure_id).position);
        let optional_intentions = match stance {
            FigureStance::Stay => [immediate_attack, Some(Intention::Hold), None, None],
            FigureStance::MoveToPoint { destination, attacks_before_moving: strikes_first } => [
                immediate_attack.filter(|_| strikes_first),
                Some(Intention::GoToPoint(destination)),
                self.choose_attack_intention(figure_id, destination),
                Some(Intention::Hold),
            ],
            FigureStance::KeepAway(keep_away_distance) => {
                let shoots_first = keep_away_distance > STEP_BACK_DISTANCE
                    && self.classify_role(figure_id) == TacticalRole::Shooter;
                [
                    immediate_attack.clone().filter(|_| shoots_first),
                    Some(Intention::KeepAway(keep_away_distance)),
                    immediate_attack,
                    None,
                ]
            }
            FigureStance::Charge { enemy_id, attacks_before_moving: strikes_first } => {
                let charge_target_preferences = TargetPreferences {
                    enemy_names: vec![self.get_figure(enemy_id).name],
                    is_limited_to_names: false,
                };
                [
                    immediate_attack.filter(|_| strikes_first),
                    Some(Intention::Charge(charge_target_preferences)),
                    None,
                    None,
                ]
            }
        };
        let mut intentions: Vec<_> = optional_intentions.into_iter().flatten().collect();
        // A plan that names the only enemies to fight is followed by no other Fight anyway.
        if let [.., Intention::Fight(_), Intention::Hold] = intentions[..] {
            intentions.pop();
        }
        intentions
    }

    /// A shooter targets the most valuable enemies. Any other figure fights only at favourable
    /// odds, and only if such an enemy could reach `position`.
    fn choose_attack_intention(self, figure_id: FigureId, position: Point) -> Option<Intention> {
        let is_enemy_within = |candidate_enemy_id: FigureId, max_distance| {
            (self.get_figure(candidate_enemy_id).position - position)
                .is_no_longer_than(max_distance)
        };
        if self.classify_role(figure_id) != TacticalRole::Shooter {
            let enemies_able_to_approach = self.iter_enemies(figure_id).filter(|&enemy_id| {
                is_enemy_within(
                    enemy_id,
                    3 * self.get_distance_per_move_action(enemy_id) + SPEAR_REACH_DISTANCE,
                )
            });
            let favourable_targets = enemies_able_to_approach.filter(|&enemy_id| {
                self.has_spear(figure_id) || self.estimate_melee_advantage(figure_id, enemy_id) > 0
            });
            let target_names = self.rank_targets(favourable_targets, |enemy_id| {
                self.estimate_melee_advantage(figure_id, enemy_id)
                    - self.measure_distance(figure_id, enemy_id)
            });
            return (!target_names.is_empty()).then_some(Intention::Fight(TargetPreferences {
                enemy_names: target_names,
                is_limited_to_names: true,
            }));
        }
        let [short_range, max_range] = self.get_missile_ranges(figure_id);
        let nearby_enemies = self
            .iter_enemies(figure_id)
            .filter(|&enemy_id| is_enemy_within(enemy_id, max_range + 10 * INCH));
        let target_names = self.rank_targets(nearby_enemies, |enemy_id| {
            let enemy_shooter_multiplier =
                if self.get_figure_type(enemy_id).missile_weapon_name.is_some() { 7 } else { 5 };
            self.estimate_hit_cost(enemy_id)
                * enemy_shooter_multiplier
                * if is_enemy_within(enemy_id, short_range) { 5 } else { 4 }
        });
        Some(Intention::Shoot(TargetPreferences {
            enemy_names: target_names,
            is_limited_to_names: false,
        }))
    }

    /// Returns the intentions that come first in any stance: rallying and praying.
    pub fn list_rally_and_prayer_intentions(self, figure_id: FigureId) -> Vec<Intention> {
        let (acting_figure, mut intentions) = (self.get_figure(figure_id), Vec::new());
        if let Some(fleeing_friend_id) = self
            .iter_friends_to_rally(figure_id)
            .min_by_key(|&friend_id| self.measure_distance(figure_id, friend_id))
        {
            let (friend_offset, rally_distance) = (
                self.get_figure(fleeing_friend_id).position - acting_figure.position,
                RALLY_RANGE - 2 * INCH,
            );
            if acting_figure.is_leader && self.is_engaged(figure_id) {
                intentions.push(Intention::KeepAway(BASE_DIAMETER * 11 / 10));
            } else if acting_figure.is_leader && !friend_offset.is_no_longer_than(RALLY_RANGE) {
                let position_within_rally_range = acting_figure.position
                    + friend_offset.with_length(friend_offset.length() - rally_distance);
                intentions
                    .push(Intention::GoToPoint(self.clamp_to_table(position_within_rally_range)));
            }
            intentions.extend([Intention::Rally, Intention::Rally]);
        }
        intentions.extend(
            (self.classify_role(figure_id) == TacticalRole::Priest).then_some(Intention::Pray),
        );
        intentions
    }

    /// Returns the nearest point, in tenths of an inch, that is a base's width inside the table.
    pub fn clamp_to_table(self, point: Point) -> Point {
        let (far_corner, Point { x, y }) =
            (self.rules.get_table_bounds().max_corner, point.round_to_tenths());
        Point {
            x: x.clamp(BASE_DIAMETER, far_corner.x - BASE_DIAMETER),
            y: y.clamp(BASE_DIAMETER, far_corner.y - BASE_DIAMETER),
        }
    }
}
