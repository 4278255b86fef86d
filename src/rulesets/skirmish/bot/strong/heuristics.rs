//! The strong bot's heuristics for figures and fights. A death, or any wound to the leader, makes a
//! whole side test Bravery (C40), so vulnerability matters most.

use std::cmp::Reverse;

use crate::rules::{INCH, Identifier, Length, NO_SAVE_THRESHOLD, Point, SideColor};
use crate::rulesets::skirmish::model::{Ability, CONTACT_DISTANCE, FigureId, Health, View};
use crate::rulesets::skirmish::play::MIN_MELEE_TOTAL_TO_HIT;

/// How many enemies an intention names.
const MAX_NAMED_TARGET_COUNT: usize = 3;
/// The value of preventing an enemy from rallying his friends, or from shooting.
const SHOOTER_OR_RALLIER_TARGET_BONUS: i32 = 2500;

/// A figure's tactical role.
#[derive(Clone, Copy, PartialEq)]
pub enum TacticalRole {
    Shooter,
    Priest,
    /// He stands in front, and seeks fights.
    Champion,
    /// He avoids danger, to rally the others.
    Leader,
    /// He strikes from behind the line, where he risks nothing.
    Spearman,
    /// He fights, but only where the odds are good.
    Supporter,
}

/// Counts the rolls, of a Fight's 36, in which a figure with `own_bonus` damages its enemy.
pub fn count_damaging_roll_pairs(own_bonus: i32, enemy_bonus: i32) -> i32 {
    let damaging_totals = (1..=6)
        .map(|die_face| die_face + own_bonus)
        .filter(|&roll_total| roll_total >= MIN_MELEE_TOTAL_TO_HIT);
    damaging_totals.map(|roll_total| (roll_total - enemy_bonus - 1).clamp(0, 6)).sum()
}

impl View<'_> {
    pub fn classify_role(self, figure_id: FigureId) -> TacticalRole {
        match self.get_figure_type(figure_id) {
            figure_type if figure_type.missile_weapon_name.is_some() => TacticalRole::Shooter,
            figure_type if figure_type.has_ability(Ability::Pray) => TacticalRole::Priest,
            _ if self.get_figure(figure_id).is_leader
                && self.iter_friends(figure_id).nth(1).is_some() =>
            {
                TacticalRole::Leader
            }
            _ if self.estimate_melee_bonus(figure_id) >= 2 => TacticalRole::Champion,
            _ if self.has_spear(figure_id) => TacticalRole::Spearman,
            _ => TacticalRole::Supporter,
        }
    }

    /// Roughly what a figure adds to its die in a Fight.
    pub fn estimate_melee_bonus(self, figure_id: FigureId) -> i32 {
        let fighting_figure = self.get_figure(figure_id);
        let status_penalty = 2 * i32::from(fighting_figure.is_prone)
            + i32::from(fighting_figure.health == Health::Serious);
        i32::from(self.get_figure_type(figure_id).melee_skill) - status_penalty
    }

    /// Counts the rolls, of 36 for the location and the save, in which a hit wounds the figure.
    pub fn count_unsaved_hit_outcomes(self, figure_id: FigureId, save_modifier: i8) -> i32 {
        let [head_count, arms_count, body_count, legs_count] =
            self.get_armour_saves(figure_id).map(|save_threshold| match save_threshold {
                NO_SAVE_THRESHOLD => 6,
                _ => (save_threshold as i32 - 1 - i32::from(save_modifier)).clamp(0, 6),
            });
        head_count + 2 * arms_count + 2 * body_count + legs_count
    }

    /// Returns a value proportional to the cost to its side of a hit on the figure.
    pub fn estimate_hit_cost(self, figure_id: FigureId) -> i32 {
        let target_figure = self.get_figure(figure_id);
        let severity_weight = [10, 13, 24, 0][target_figure.health as usize]
            + 25 * i32::from(target_figure.is_leader);
        self.count_unsaved_hit_outcomes(figure_id, 0) * severity_weight
    }

    /// Returns the expected damage that the figure deals by attacking `enemy_id`, minus what it takes.
    pub fn estimate_melee_advantage(self, figure_id: FigureId, enemy_id: FigureId) -> i32 {
        let attacks_at_spear_reach = self.has_spear(figure_id)
            && !self.are_figures_within(figure_id, enemy_id, CONTACT_DISTANCE);
        let is_lance_charge = self.get_figure(figure_id).is_mounted
            && !self.are_figures_within(figure_id, enemy_id, 4 * INCH);
        let (own_bonus, enemy_bonus) = (
            self.estimate_melee_bonus(figure_id) - i32::from(attacks_at_spear_reach),
            self.estimate_melee_bonus(enemy_id),
        );
        let enemy_damaging_outcome_count = if attacks_at_spear_reach || is_lance_charge {
            0
        } else {
            count_damaging_roll_pairs(enemy_bonus, own_bonus)
        };
        let is_enemy_shooter_or_rallier =
            self.get_figure_type(enemy_id).missile_weapon_name.is_some()
                || (self.has_rally_authority(enemy_id) && !self.get_figure(enemy_id).is_fleeing);
        count_damaging_roll_pairs(own_bonus, enemy_bonus) * self.estimate_hit_cost(enemy_id)
            - enemy_damaging_outcome_count * self.estimate_hit_cost(figure_id)
            + SHOOTER_OR_RALLIER_TARGET_BONUS * i32::from(is_enemy_shooter_or_rallier)
    }

    /// Returns the fleeing friends that the figure has authority to rally, at any distance.
    pub fn iter_friends_to_rally(self, figure_id: FigureId) -> impl Iterator<Item = FigureId> {
        self.iter_friends(figure_id).filter(move |&friend_id| {
            self.get_figure(friend_id).is_fleeing && self.has_rally_authority(figure_id)
        })
    }

    /// Returns how far the figure can shoot, or else charge with two Moves.
    pub fn get_threat_range(self, figure_id: FigureId) -> Length {
        match self.get_figure_type(figure_id).missile_weapon_name {
            Some(_) => self.get_missile_ranges(figure_id)[1],
            None => 2 * self.get_distance_per_move_action(figure_id),
        }
    }

    /// Whether the figure and some enemy are likely to fight or shoot each other this round.
    pub fn may_exchange_attacks(self, figure_id: FigureId) -> bool {
        self.iter_enemies(figure_id).any(|enemy_id| {
            self.are_figures_within(
                figure_id,
                enemy_id,
                self.get_threat_range(figure_id) + self.get_threat_range(enemy_id),
            )
        })
    }

    /// The shots that a side can expect to make in a round.
    pub fn estimate_side_shots_per_round(self, side: SideColor) -> u32 {
        let non_fleeing_figures = self
            .state
            .iter_side_figures_on_table(side)
            .filter(|(_, side_figure)| !side_figure.is_fleeing);
        non_fleeing_figures
            .filter_map(|(figure_id, _)| self.get_missile_weapon(figure_id))
            .map(|(_, missile_weapon)| 2 - u32::from(missile_weapon.shoots_once_per_activation))
            .sum()
    }

    /// Returns the names of the best of `enemy_ids`, by descending `get_score`.
    pub fn rank_targets(
        self,
        enemy_ids: impl Iterator<Item = FigureId>,
        get_score: impl Fn(FigureId) -> i32,
    ) -> Vec<Identifier> {
        let mut enemy_ids: Vec<_> = enemy_ids.collect();
        enemy_ids.sort_by_cached_key(|&enemy_id| Reverse(get_score(enemy_id)));
        enemy_ids
            .into_iter()
            .take(MAX_NAMED_TARGET_COUNT)
            .map(|enemy_id| self.get_figure(enemy_id).name)
            .collect()
    }

    /// Returns the centroid of the side's combatants or, if it has none, of all its figures.
    pub fn compute_side_centroid(self, side: SideColor) -> Point {
        let present_figures = self.state.iter_side_figures_on_table(side);
        let is_combatant = |possible_combatant_id: FigureId| {
            !self.get_figure(possible_combatant_id).is_fleeing
                && self.classify_role(possible_combatant_id) != TacticalRole::Priest
        };
        let has_combatants = present_figures.clone().any(|(figure_id, _)| is_combatant(figure_id));
        let figure_positions = present_figures
            .filter(|&(figure_id, _)| !has_combatants || is_combatant(figure_id))
            .map(|(_, side_figure)| side_figure.position);
        // Measuring from the centre of the table makes rounding symmetric for both sides.
        let table_centre_origin = self.rules.get_table_bounds().get_centre();
        let (offset_sum, figure_count) = figure_positions.fold(
            (Point::ZERO, 0),
            |(offset_sum, figure_count), figure_position| {
                (offset_sum + figure_position - table_centre_origin, figure_count + 1)
            },
        );
        table_centre_origin + offset_sum.scale_by_ratio(1, figure_count)
    }
}
