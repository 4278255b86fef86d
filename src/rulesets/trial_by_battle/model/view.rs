//! Queries on a state together with its scenario: units, their bases and their types.

use super::error::OrderError;
use super::state::{Pose, Unit, UnitIndex};
use super::terrain::{BattleTerrainFeature, TerrainKind};
use super::unit_types::{TerrainAccess, UnitType};
use crate::rules::{Bounds, Identifier, Length, Point, Shape, StateView};
use crate::rulesets::trial_by_battle::TrialByBattle;

pub type View<'a> = StateView<'a, TrialByBattle>;

impl Unit {
    /// # Errors
    /// If it is lost, or has not arrived.
    pub fn check_on_table(&self) -> Result<(), OrderError> {
        match self.arrival_round {
            _ if self.is_lost => Err(OrderError::UnitLost(self.name)),
            Some(arrival_round) => {
                Err(OrderError::UnitNotArrived { unit_name: self.name, arrival_round })
            }
            None => Ok(()),
        }
    }
}

impl<'a> View<'a> {
    pub fn get_unit(self, unit_index: UnitIndex) -> &'a Unit {
        &self.state.units[unit_index]
    }

    pub fn get_unit_name(self, unit_index: UnitIndex) -> Identifier {
        self.get_unit(unit_index).name
    }

    #[inline]
    pub fn get_unit_type(self, unit_index: UnitIndex) -> &'a UnitType {
        self.rules.unit_types.get_definition(&self.get_unit(unit_index).type_name)
    }

    #[inline(always)]
    pub fn get_base_shape_at(
        self,
        unit_index: UnitIndex,
        Pose { position, facing }: Pose,
    ) -> Shape {
        let unit_type = self.get_unit_type(unit_index);
        Shape::from_unit_base(position, facing, unit_type.base_width, unit_type.base_depth)
    }

    #[inline(always)]
    pub fn get_base_shape(self, unit_index: UnitIndex) -> Shape {
        self.get_base_shape_at(unit_index, self.get_unit(unit_index).get_pose())
    }

    /// Returns the other troops that may overlap `search_bounds`, without computing their bases.
    pub fn iter_troops_near_bounds(
        self,
        unit_index: UnitIndex,
        search_bounds: Bounds,
    ) -> impl Iterator<Item = UnitIndex> + Clone {
        let (expanded_bounds, all_units) =
            (search_bounds.with_margin(self.rules.get_max_base_radius()), self.state.units.iter());
        all_units.enumerate().filter_map(move |(other_unit_index, other_unit)| {
            (expanded_bounds.contains(other_unit.position)
                && other_unit_index != unit_index
                && other_unit.is_troop())
            .then_some(other_unit_index)
        })
    }

    /// Returns the enemy troops that may be within `max_distance` of the unit's front centre.
    pub fn iter_enemies_near(
        self,
        unit_index: UnitIndex,
        max_distance: Length,
    ) -> impl Iterator<Item = (UnitIndex, &'a Unit)> {
        let (front_centre, search_radius) =
            (self.get_front_centre(unit_index), max_distance + self.rules.get_max_base_radius());
        let enemy_troops = self.state.iter_side_troops(self.get_unit(unit_index).side.get_enemy());
        enemy_troops.filter(move |(_, enemy_unit)| {
            (enemy_unit.position - front_centre).is_no_longer_than(search_radius)
        })
    }

    pub fn get_front_centre(self, unit_index: UnitIndex) -> Point {
        self.get_unit(unit_index).position
            + self
                .get_unit(unit_index)
                .facing
                .to_vector_of_length(self.get_unit_type(unit_index).base_depth / 2)
    }

    /// Returns the vector from the unit's front centre to the nearest point of the target, which is
    /// how both shots and charges are measured (BQ6).
    pub fn get_vector_to_enemy_unit(self, unit_index: UnitIndex, target_index: UnitIndex) -> Point {
        self.get_base_shape(target_index).get_offset_to_boundary(self.get_front_centre(unit_index))
    }

    /// Whether any part of the target is within 45° of the unit's facing (BQ5, BQ6).
    pub fn is_in_arc(self, unit_index: UnitIndex, target_index: UnitIndex) -> bool {
        self.get_base_shape(target_index)
            .is_in_front_arc_of(self.get_front_centre(unit_index), self.get_unit(unit_index).facing)
    }

    /// Returns the type, and so the bonuses, of the General who is with the unit, if any (BQ17).
    pub fn get_attached_general_type(self, unit_index: UnitIndex) -> Option<&'a UnitType> {
        self.state
            .find_attached_general(unit_index)
            .map(|general_index| self.get_unit_type(general_index))
    }

    /// A unit cannot take its General where he could not go alone (BQ39).
    pub fn get_terrain_access(self, unit_index: UnitIndex) -> TerrainAccess {
        match self.get_unit_type(unit_index).terrain_access {
            TerrainAccess::All => self
                .get_attached_general_type(unit_index)
                .map_or(TerrainAccess::All, |general_type| general_type.terrain_access),
            own_terrain_access => own_terrain_access,
        }
    }

    /// Returns the features whose kind satisfies `kind_filter`.
    pub fn filter_features(
        self,
        kind_filter: impl Fn(TerrainKind) -> bool + Clone,
    ) -> impl Iterator<Item = &'a BattleTerrainFeature> + Clone {
        self.rules
            .terrain_features
            .iter()
            .filter(move |terrain_feature| kind_filter(terrain_feature.kind))
    }
}
