//! Movement paths, and their collisions with terrain and units.

use crate::rules::{Bounds, INCH, Identifier, Length, Point, Shape};
use crate::rulesets::trial_by_battle::model::{
    OrderError, Passability, Pose, TerrainAccess, UnitIndex, View,
};

/// A base translated in a straight line, without rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathSegment {
    pub start_base_shape: Shape,
    pub displacement: Point,
}

impl PathSegment {
    #[inline(always)]
    pub fn intersects(&self, obstacle_shape: &Shape) -> bool {
        self.start_base_shape.overlaps_during_move(self.displacement, obstacle_shape)
    }
}

/// The area that a move sweeps. Pivots sweep none: only their final pose must fit (BQ4).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovePath(pub [PathSegment; 2]);

impl MovePath {
    pub fn from_stationary_base(base_shape: Shape) -> Self {
        Self([PathSegment { start_base_shape: base_shape, displacement: Point::ZERO }; 2])
    }

    /// Returns the bounding box of both segments.
    pub fn get_bounds(&self) -> Bounds {
        let [first_segment, second_segment] = &self.0;
        first_segment.start_base_shape.bounds.get_swept_bounds(first_segment.displacement).union(
            second_segment.start_base_shape.bounds.get_swept_bounds(second_segment.displacement),
        )
    }

    pub fn intersects(&self, obstacle_shape: &Shape) -> bool {
        self.0.iter().any(|path_segment| path_segment.intersects(obstacle_shape))
    }

    /// Whether the front edge passes over any of `obstacle_shape`.
    pub fn front_edge_intersects(&self, obstacle_shape: &Shape) -> bool {
        self.0.iter().any(|path_segment| {
            path_segment.displacement != Point::ZERO
                && path_segment
                    .start_base_shape
                    .get_front_edge()
                    .overlaps_during_move(path_segment.displacement, obstacle_shape)
        })
    }
}

/// Terrain that is not clear, with its name.
type TerrainObstacle = (Passability, Identifier, Shape);

pub struct NearbyObstacles<'a> {
    view: View<'a>,
    terrain_access: TerrainAccess,
    terrain_obstacles: Vec<TerrainObstacle>,
    blocking_units: Vec<(UnitIndex, Shape)>,
}

impl NearbyObstacles<'_> {
    /// [`View::check_path_collisions`], but the path may pass through `ignored_unit_index`.
    pub fn check_path_collisions(
        &self,
        move_path: &MovePath,
        ignored_unit_index: UnitIndex,
    ) -> Result<Option<Identifier>, OrderError> {
        let (terrain_obstacles, blocking_units) =
            (self.terrain_obstacles.iter().copied(), self.blocking_units.iter().copied());
        let blocking_units =
            blocking_units.filter(|&(other_unit_index, _)| other_unit_index != ignored_unit_index);
        self.view.check_terrain_and_unit_collisions(
            move_path.get_bounds(),
            |obstacle_shape| move_path.intersects(obstacle_shape),
            self.terrain_access,
            terrain_obstacles,
            blocking_units,
        )
    }

    /// [`View::check_path_collisions`], for a stationary `base_shape`.
    pub fn check_stationary_base(
        &self,
        base_shape: Shape,
    ) -> Result<Option<Identifier>, OrderError> {
        let (terrain_obstacles, blocking_units) =
            (self.terrain_obstacles.iter().copied(), self.blocking_units.iter().copied());
        self.view.check_terrain_and_unit_collisions(
            base_shape.bounds,
            |obstacle_shape| base_shape.overlaps(obstacle_shape),
            self.terrain_access,
            terrain_obstacles,
            blocking_units,
        )
    }
}

impl<'a> View<'a> {
    /// Returns the terrain and defences near `search_bounds` that are not clear for `terrain_access`.
    pub fn iter_difficult_or_impassable_terrain(
        self,
        terrain_access: TerrainAccess,
        search_bounds: Bounds,
    ) -> impl Iterator<Item = TerrainObstacle> {
        let nearby_patches = self
            .rules
            .get_terrain_patches()
            .iter()
            .filter(move |patch| patch.shape.bounds.overlaps(search_bounds));
        let feature_obstacles = nearby_patches.map(move |patch| {
            (patch.feature.kind.get_passability(terrain_access), patch.feature.name, patch.shape)
        });
        let nearby_defences = self
            .state
            .defences
            .iter()
            .filter(move |defence| defence.may_overlap_bounds(search_bounds));
        let defence_obstacles = nearby_defences.map(move |defence| {
            (
                Passability::from_difficult_terrain_access(terrain_access),
                defence.name,
                defence.get_shape(),
            )
        });
        feature_obstacles
            .chain(defence_obstacles)
            .filter(|(passability, ..)| *passability != Passability::Clear)
    }

    /// Returns the troops near `search_bounds` that block the unit. A General may pass through his own,
    /// and nobody blocks the entry point of a unit that has yet to arrive.
    fn iter_blocking_units(
        self,
        unit_index: UnitIndex,
        search_bounds: Bounds,
    ) -> impl Iterator<Item = (UnitIndex, Shape)> {
        let moving_unit = self.get_unit(unit_index);
        let can_block_moving_unit = move |&other_unit_index: &UnitIndex| {
            moving_unit.arrival_round.is_none()
                && !(moving_unit.is_general()
                    && self.get_unit(other_unit_index).side == moving_unit.side)
        };
        self.iter_troops_near_bounds(unit_index, search_bounds)
            .filter(can_block_moving_unit)
            .map(move |other_unit_index| (other_unit_index, self.get_base_shape(other_unit_index)))
    }

    /// Collects the unit's obstacles within `search_bounds`, so that many moves can be checked quickly.
    pub fn collect_obstacles(
        self,
        unit_index: UnitIndex,
        search_bounds: Bounds,
    ) -> NearbyObstacles<'a> {
        let unit_terrain_access = self.get_terrain_access(unit_index);
        let blocking_units = self
            .iter_blocking_units(unit_index, search_bounds)
            .filter(|(_, base_shape)| base_shape.bounds.overlaps(search_bounds));
        NearbyObstacles {
            view: self,
            terrain_access: unit_terrain_access,
            terrain_obstacles: self
                .iter_difficult_or_impassable_terrain(unit_terrain_access, search_bounds)
                .collect(),
            blocking_units: blocking_units.collect(),
        }
    }

    /// Returns the name of the difficult terrain on `move_path`, if any. The path may pass through units
    /// that satisfy `is_unit_ignored`.
    ///
    /// # Errors
    /// If `move_path` leaves the table, or meets a unit or terrain that this unit cannot enter.
    pub fn check_path_collisions(
        self,
        unit_index: UnitIndex,
        move_path: &MovePath,
        is_unit_ignored: impl Fn(UnitIndex) -> bool,
    ) -> Result<Option<Identifier>, OrderError> {
        let (path_bounds, terrain_access) =
            (move_path.get_bounds(), self.get_terrain_access(unit_index));
        let blocking_units = self
            .iter_blocking_units(unit_index, path_bounds)
            .filter(|&(other_unit_index, _)| !is_unit_ignored(other_unit_index));
        self.check_terrain_and_unit_collisions(
            path_bounds,
            |obstacle_shape| move_path.intersects(obstacle_shape),
            terrain_access,
            self.iter_difficult_or_impassable_terrain(terrain_access, path_bounds),
            blocking_units,
        )
    }

    #[inline(always)]
    fn check_terrain_and_unit_collisions(
        self,
        path_bounds: Bounds,
        path_intersects: impl Fn(&Shape) -> bool,
        terrain_access: TerrainAccess,
        non_clear_terrain: impl Iterator<Item = TerrainObstacle>,
        mut blocking_units: impl Iterator<Item = (UnitIndex, Shape)>,
    ) -> Result<Option<Identifier>, OrderError> {
        if !path_bounds.is_inside(self.rules.get_table_bounds()) {
            return Err(OrderError::OffTable);
        }
        let mut difficult_terrain_name = None;
        for (passability, feature_name, _) in
            non_clear_terrain.filter(|(.., obstacle_shape)| path_intersects(obstacle_shape))
        {
            if passability == Passability::Impassable {
                return Err(OrderError::ImpassableTerrain { feature_name, terrain_access });
            }
            difficult_terrain_name = difficult_terrain_name.or(Some(feature_name));
        }
        match blocking_units.find(|(_, base_shape)| path_intersects(base_shape)) {
            Some((other_unit_index, _)) => {
                Err(OrderError::BlockedByUnit(self.get_unit_name(other_unit_index)))
            }
            None => Ok(difficult_terrain_name),
        }
    }

    /// # Errors
    /// If the unit could not stand at `pose`.
    pub fn check_unit_fits(self, unit_index: UnitIndex, pose: Pose) -> Result<(), OrderError> {
        self.check_path_collisions(
            unit_index,
            &MovePath::from_stationary_base(self.get_base_shape_at(unit_index, pose)),
            |_| false,
        )
        .map(drop)
    }

    /// # Errors
    /// If the unit would end a move at `pose` less than an inch from an enemy (BQ4).
    pub fn check_enemy_distance(self, unit_index: UnitIndex, pose: Pose) -> Result<(), OrderError> {
        const MIN_ENEMY_DISTANCE: Length = INCH;
        let base_shape = self.get_base_shape_at(unit_index, pose);
        let is_enemy_too_close = |&other_unit_index: &UnitIndex| {
            self.get_unit(other_unit_index).side != self.get_unit(unit_index).side
                && base_shape
                    .is_within_distance(MIN_ENEMY_DISTANCE, &self.get_base_shape(other_unit_index))
        };
        let too_close_enemy_index = self
            .iter_troops_near_bounds(unit_index, base_shape.bounds.with_margin(MIN_ENEMY_DISTANCE))
            .find(is_enemy_too_close);
        too_close_enemy_index.map_or(Ok(()), |enemy_index| {
            Err(OrderError::TooCloseToEnemy(self.get_unit_name(enemy_index)))
        })
    }
}
