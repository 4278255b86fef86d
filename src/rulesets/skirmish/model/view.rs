//! Queries on a state and its scenario: contact, reach and line of sight.

use super::kit::{Ability, FigureType, Weapon};
use super::options::Options;
use super::orders::TargetPreferences;
use super::state::{Figure, FigureId};
use crate::rules::{Bounds, INCH, Identifier, Length, NO_SAVE_THRESHOLD, Point, StateView};
use crate::rulesets::skirmish::Skirmish;

/// Bases are round and an inch across (CQ5). All distances are between centres.
pub const BASE_DIAMETER: Length = INCH;
/// Bases within this distance touch. The margin lets contact survive rounding.
pub const CONTACT_DISTANCE: Length = BASE_DIAMETER + INCH / 20;
/// A long spear's gap of an inch (C52), and a pavisier's (CQ41).
pub const SPEAR_REACH_DISTANCE: Length = CONTACT_DISTANCE + INCH;
/// C65
pub const RALLY_RANGE: Length = 12 * INCH;

pub type View<'a> = StateView<'a, Skirmish>;

impl<'a> View<'a> {
    pub fn get_figure(self, figure_id: FigureId) -> &'a Figure {
        &self.state.figures[figure_id]
    }

    pub fn get_figure_type(self, figure_id: FigureId) -> &'a FigureType {
        self.rules.catalogues.figure_types.get_definition(&self.get_figure(figure_id).type_name)
    }

    /// Returns the figure's save at each hit location (CQ23).
    pub fn get_armour_saves(self, figure_id: FigureId) -> [u32; 4] {
        match self.rules.scenario_options.uses_armour {
            true => self.get_figure_type(figure_id).armour_saves_by_location,
            false => [NO_SAVE_THRESHOLD; 4],
        }
    }

    #[inline(always)]
    pub fn get_weapon_name_and_definition(self, weapon_name: Identifier) -> (Identifier, Weapon) {
        (weapon_name, *self.rules.catalogues.weapons.get_definition(&weapon_name))
    }

    /// Returns the melee weapon that the figure uses on foot.
    #[inline(always)]
    pub fn get_foot_weapon(self, figure_id: FigureId) -> (Identifier, Weapon) {
        self.get_weapon_name_and_definition(
            self.get_figure(figure_id)
                .weapon_override
                .unwrap_or(self.get_figure_type(figure_id).melee_weapon_name),
        )
    }

    #[inline(always)]
    pub fn get_missile_weapon(self, figure_id: FigureId) -> Option<(Identifier, Weapon)> {
        self.get_figure_type(figure_id)
            .missile_weapon_name
            .map(|weapon_name| self.get_weapon_name_and_definition(weapon_name))
    }

    /// Returns the action count for a d3 `action_roll`: at least 1, then capped by wounds (C8, C9, CQ3).
    pub fn count_actions(self, figure_id: FigureId, action_roll: u8) -> u8 {
        action_roll
            .saturating_add_signed(self.sum_type_and_weapon_initiative(figure_id))
            .max(1)
            .min(self.get_figure(figure_id).get_max_action_count())
    }

    pub fn sum_type_and_weapon_initiative(self, figure_id: FigureId) -> i8 {
        self.get_figure_type(figure_id).initiative_modifier
            + self.get_foot_weapon(figure_id).1.initiative_modifier
            + self
                .get_missile_weapon(figure_id)
                .map_or(0, |(_, missile_weapon)| missile_weapon.initiative_modifier)
    }

    pub fn are_figures_within(
        self,
        first_id: FigureId,
        second_id: FigureId,
        max_distance: Length,
    ) -> bool {
        (self.get_figure(first_id).position - self.get_figure(second_id).position)
            .is_no_longer_than(max_distance)
    }

    pub fn measure_distance(self, first_id: FigureId, second_id: FigureId) -> Length {
        (self.get_figure(first_id).position - self.get_figure(second_id).position).length()
    }

    pub fn iter_enemies(self, figure_id: FigureId) -> impl Iterator<Item = FigureId> + Clone {
        self.state
            .iter_side_figures_on_table(self.get_figure(figure_id).side.get_enemy())
            .map(|(enemy_id, _)| enemy_id)
    }

    pub fn iter_friends(self, figure_id: FigureId) -> impl Iterator<Item = FigureId> + Clone {
        self.state
            .iter_side_figures_on_table(self.get_figure(figure_id).side)
            .map(|(friend_id, _)| friend_id)
            .filter(move |&friend_id| friend_id != figure_id)
    }

    pub fn iter_touching_enemies(
        self,
        figure_id: FigureId,
    ) -> impl Iterator<Item = FigureId> + Clone {
        let Figure { position, side, .. } = *self.get_figure(figure_id);
        let touching_enemies = self
            .state
            .iter_figures_near(position, CONTACT_DISTANCE)
            .filter(move |(_, nearby_figure)| nearby_figure.side != side);
        touching_enemies.map(|(enemy_id, _)| enemy_id)
    }

    pub fn is_engaged(self, figure_id: FigureId) -> bool {
        self.iter_touching_enemies(figure_id).next().is_some()
    }

    /// Duellists who have met attack only each other, and nobody else attacks them (C64, CQ45).
    #[inline]
    pub fn may_attack(self, figure_id: FigureId, enemy_id: FigureId) -> bool {
        let (attacking_figure, enemy_figure) =
            (self.get_figure(figure_id), self.get_figure(enemy_id));
        (attacking_figure.duel_opponent_name.is_none() && enemy_figure.duel_opponent_name.is_none())
            || attacking_figure.duel_opponent_name == Some(enemy_figure.name)
            || !(self.is_protected_by_duel(figure_id) || self.is_protected_by_duel(enemy_id))
    }

    /// A push parts two duellists by an inch, so they count as having met while within reach.
    pub fn is_protected_by_duel(self, figure_id: FigureId) -> bool {
        self.get_figure(figure_id).duel_opponent_name.is_some_and(|opponent_name| {
            !self.rules.revision_rulings.restricts_duels_by_position
                || self.state.find_figure_id(opponent_name).is_some_and(|opponent_id| {
                    self.are_figures_within(figure_id, opponent_id, SPEAR_REACH_DISTANCE)
                })
        })
    }

    /// Returns the short range and the full range of the figure's missile weapon (CQ10).
    pub fn get_missile_ranges(self, figure_id: FigureId) -> [Length; 2] {
        let missile_weapon = self
            .get_missile_weapon(figure_id)
            .map(|(_, missile_weapon)| missile_weapon)
            .unwrap_or_default();
        let Options { short_range, missile_range, .. } = self.rules.scenario_options;
        [
            missile_weapon.short_range.unwrap_or(short_range as Length * INCH),
            missile_weapon.max_range.unwrap_or(missile_range as Length * INCH),
        ]
    }

    pub fn has_spear(self, figure_id: FigureId) -> bool {
        self.get_foot_weapon(figure_id).1.has_reach && !self.get_figure(figure_id).is_mounted
    }

    /// Whether no wall or building stands between two points.
    pub fn is_line_clear(self, line_start: Point, line_end: Point) -> bool {
        let all_obstacle_rectangles =
            self.rules.get_terrain_layout().wall_and_building_bounds.iter();
        line_start
            .find_blocking_obstacle(
                line_end - line_start,
                all_obstacle_rectangles.map(|&obstacle_bounds| ((), obstacle_bounds.into())),
            )
            .is_none()
    }

    /// Whether a Fight is possible: in contact, or with a long spear at reach (CQ39).
    pub fn can_strike_enemy(self, figure_id: FigureId, enemy_id: FigureId) -> bool {
        let is_within_spear_reach = || {
            self.are_figures_within(figure_id, enemy_id, SPEAR_REACH_DISTANCE)
                && self.has_spear(figure_id)
                && self.is_line_clear(
                    self.get_figure(figure_id).position,
                    self.get_figure(enemy_id).position,
                )
        };
        self.may_attack(figure_id, enemy_id)
            && (self.are_figures_within(figure_id, enemy_id, CONTACT_DISTANCE)
                || is_within_spear_reach())
    }

    /// Returns the first of `preferred_enemies` that `is_eligible`, or else the nearest enemy that is.
    pub fn choose_target(
        self,
        figure_id: FigureId,
        preferred_enemies: &TargetPreferences,
        is_eligible: impl Fn(FigureId) -> bool,
    ) -> Option<FigureId> {
        let is_eligible =
            |enemy_id: FigureId| self.may_attack(figure_id, enemy_id) && is_eligible(enemy_id);
        let named_target_id = preferred_enemies
            .enemy_names
            .iter()
            .filter_map(|&target_name| self.state.find_figure_id(target_name))
            .find(|&enemy_id| self.get_figure(enemy_id).is_on_table() && is_eligible(enemy_id));
        let get_squared_distance = |&enemy_id: &FigureId| {
            (self.get_figure(enemy_id).position - self.get_figure(figure_id).position)
                .length_squared()
        };
        if named_target_id.is_some() || preferred_enemies.is_limited_to_names {
            return named_target_id;
        }
        // `is_eligible` may be slow, so it is called only for an enemy nearer than the best so far.
        let mut nearest_squared_distance_and_id = (i64::MAX, None);
        for enemy_id in self.iter_enemies(figure_id) {
            if get_squared_distance(&enemy_id) < nearest_squared_distance_and_id.0
                && is_eligible(enemy_id)
            {
                nearest_squared_distance_and_id = (get_squared_distance(&enemy_id), Some(enemy_id));
            }
        }
        nearest_squared_distance_and_id.1
    }

    /// Whether the figure is allowed to rally others at all (CQ30, C63).
    pub fn has_rally_authority(self, figure_id: FigureId) -> bool {
        (self.get_figure(figure_id).is_leader
            || self.get_figure_type(figure_id).has_ability(Ability::Rally))
            && !self.get_figure(figure_id).is_disgraced
    }

    /// Returns the fleeing friends that the figure can rally now (CQ34).
    pub fn list_rally_targets(self, figure_id: FigureId) -> Vec<FigureId> {
        if !self.has_rally_authority(figure_id) || self.is_engaged(figure_id) {
            return Vec::new();
        }
        self.iter_friends(figure_id)
            .filter(|&friend_id| {
                self.get_figure(friend_id).is_fleeing
                    && self.are_figures_within(figure_id, friend_id, RALLY_RANGE)
            })
            .collect()
    }

    /// Returns the figure that `pavisier_id` shields: the nearest friend that uses a pavise.
    pub fn find_pavise_user(self, pavisier_id: FigureId) -> Option<FigureId> {
        if !self.get_figure_type(pavisier_id).has_ability(Ability::Pavise) {
            return None;
        }
        let friends_with_pavise_ability = self
            .iter_friends(pavisier_id)
            .filter(|&friend_id| self.get_figure_type(friend_id).has_ability(Ability::UsesPavise));
        friends_with_pavise_ability
            .min_by_key(|&friend_id| self.measure_distance(pavisier_id, friend_id))
    }

    /// The pavisier who shields a figure now (CQ41).
    pub fn find_shielding_pavisier(self, figure_id: FigureId) -> Option<FigureId> {
        let mut nearby_friends = self.iter_friends(figure_id).filter(|&friend_id| {
            self.are_figures_within(figure_id, friend_id, SPEAR_REACH_DISTANCE)
        });
        let is_shielding_pavisier = |&friend_id: &FigureId| {
            self.get_figure(friend_id).is_upright_and_not_fleeing()
                && self.find_pavise_user(friend_id) == Some(figure_id)
                && !self.is_engaged(friend_id)
        };
        self.get_figure_type(figure_id)
            .has_ability(Ability::UsesPavise)
            .then(|| nearby_friends.find(is_shielding_pavisier))?
    }

    /// Whether a base fits at `position`, ignoring other figures. Against walls it counts as
    /// square, as it does in pathfinding.
    pub fn is_position_passable(self, position: Point) -> bool {
        let base_bounds = Bounds::from_centre(position, BASE_DIAMETER / 2);
        base_bounds.is_inside(self.rules.get_table_bounds())
            && self
                .rules
                .get_terrain_layout()
                .wall_and_building_bounds
                .iter()
                .all(|&obstacle_bounds| !base_bounds.overlaps(obstacle_bounds))
    }

    /// Whether `position` is passable and no figure but `figure_id` overlaps it.
    pub fn can_stand_at(self, figure_id: FigureId, position: Point) -> bool {
        self.state
            .iter_figures_near(position, BASE_DIAMETER - 1)
            .all(|(other_id, _)| other_id == figure_id)
            && self.is_position_passable(position)
    }
}
