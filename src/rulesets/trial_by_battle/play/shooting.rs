//! Who can shoot whom (BQ6 to BQ8).

use crate::rules::{Bounds, Facing, INCH, Identifier, Length};
use crate::rulesets::trial_by_battle::model::{
    FireFallback, FireOrder, LapsedShotCause, OrderError, TerrainKind, UnitIndex, View,
};

impl View<'_> {
    /// # Errors
    /// If the unit cannot shoot this turn at all.
    pub fn check_can_shoot(self, unit_index: UnitIndex, has_moved: bool) -> Result<(), OrderError> {
        let unit_type = self.get_unit_type(unit_index);
        if unit_type.shoot_modifier.is_none() || self.get_unit(unit_index).is_general() {
            Err(OrderError::NoMissileWeapon)
        } else if self.state.is_in_melee(unit_index) {
            Err(OrderError::InMelee(self.get_unit_name(unit_index)))
        } else if self.get_unit(unit_index).is_reloading {
            Err(OrderError::Reloading)
        } else if has_moved && !unit_type.can_move_and_shoot {
            Err(OrderError::ShootingAfterMove)
        } else {
            Ok(())
        }
    }

    /// Returns the range to the target.
    ///
    /// # Errors
    /// If the unit cannot shoot it from where it stands.
    pub fn check_shot(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Result<Length, OrderError> {
        let (vector_to_target, target_name, max_range) = (
            self.get_vector_to_enemy_unit(unit_index, target_index),
            self.get_unit_name(target_index),
            self.get_unit_type(unit_index).shooting_range,
        );
        if vector_to_target.length() > max_range {
            return Err(OrderError::OutOfRange {
                target_name,
                target_distance: vector_to_target.length(),
                shooter_type_name: self.get_unit(unit_index).type_name,
                max_range,
            });
        } else if !self.is_in_arc(unit_index, target_index) {
            let facing_toward_target = Facing::from_vector(
                self.get_unit(target_index).position - self.get_unit(unit_index).position,
            )
            .unwrap_or_default();
            return Err(OrderError::OutOfArc {
                target_name,
                direction_to_target: facing_toward_target,
                is_charge: false,
            });
        } else if self.state.is_in_melee(target_index) {
            return Err(OrderError::InMelee(target_name));
        }
        let shooter_front_centre = self.get_front_centre(unit_index);
        let sight_bounds =
            Bounds::from_corners(shooter_front_centre, shooter_front_centre + vector_to_target)
                .with_margin(INCH);
        let nearby_unit_indices =
            self.iter_troops_near_bounds(unit_index, sight_bounds).filter(|&other_unit_index| {
                other_unit_index != target_index
                    && !self.can_shoot_over_unit(unit_index, other_unit_index)
            });
        let blocker_names_and_bases = nearby_unit_indices.map(|other_unit_index| {
            (self.get_unit_name(other_unit_index), self.get_base_shape(other_unit_index))
        });
        // Terrain that either base touches does not block sight.
        let named_feature_shapes = self
            .filter_features(TerrainKind::blocks_sight)
            .map(|terrain_feature| (terrain_feature.name, terrain_feature.compute_shape()));
        let obscuring_feature_shapes = named_feature_shapes.filter(|(_, feature_shape)| {
            feature_shape.bounds.overlaps(sight_bounds)
                && ![unit_index, target_index].iter().any(|&shooter_or_target_index| {
                    self.get_base_shape(shooter_or_target_index).overlaps(feature_shape)
                })
        });
        let blocker_name = shooter_front_centre.find_blocking_obstacle(
            vector_to_target,
            blocker_names_and_bases.chain(obscuring_feature_shapes),
        );
        blocker_name.map_or(Ok(vector_to_target.length()), |blocker_name| {
            Err(OrderError::SightBlocked { target_name, blocker_name })
        })
    }

    /// A unit on a hill shoots over friends who are not on one (BQ6).
    fn can_shoot_over_unit(self, shooter_index: UnitIndex, other_unit_index: UnitIndex) -> bool {
        self.rules.revision.allows_overhead_shots
            && self.get_unit(other_unit_index).side == self.get_unit(shooter_index).side
            && self.is_on_terrain(shooter_index, TerrainKind::Hill)
            && !self.is_on_terrain(other_unit_index, TerrainKind::Hill)
    }

    /// Returns why the unit cannot shoot `target_name` or, without a name, any enemy.
    pub fn find_lapsed_shot_cause(
        self,
        unit_index: UnitIndex,
        target_name: Option<Identifier>,
        has_moved: bool,
    ) -> LapsedShotCause {
        let enemy_side = self.get_unit(unit_index).side.get_enemy();
        let target_index =
            target_name.and_then(|target_name| self.state.find_unit_index(enemy_side, target_name));
        match (self.check_can_shoot(unit_index, has_moved), target_index) {
            (Err(OrderError::InMelee(_)), _) => LapsedShotCause::ShooterInMelee,
            (Err(OrderError::Reloading), _) => LapsedShotCause::Reloading,
            (Err(OrderError::ShootingAfterMove), _) => LapsedShotCause::ShooterMoved,
            (Err(_), _) | (_, None) => LapsedShotCause::NoShootableEnemy,
            (Ok(()), Some(target_index)) if self.get_unit(target_index).stamina == 0 => {
                LapsedShotCause::TargetDestroyed
            }
            (Ok(()), Some(target_index)) => match self.check_shot(unit_index, target_index) {
                Err(OrderError::OutOfRange { .. }) => LapsedShotCause::OutOfRange,
                Err(OrderError::OutOfArc { .. }) => LapsedShotCause::OutOfArc,
                Err(OrderError::InMelee(_)) => LapsedShotCause::TargetInMelee,
                Err(OrderError::SightBlocked { blocker_name, .. }) => {
                    LapsedShotCause::SightBlocked(blocker_name)
                }
                _ => LapsedShotCause::NoShootableEnemy,
            },
        }
    }

    /// Returns the enemies that the unit could shoot from its position, with their ranges.
    pub fn iter_shootable_targets(
        self,
        unit_index: UnitIndex,
    ) -> impl Iterator<Item = (UnitIndex, Length)> {
        self.iter_candidate_targets(unit_index).filter_map(move |target_index| {
            Some((target_index, self.check_shot(unit_index, target_index).ok()?))
        })
    }

    fn iter_candidate_targets(self, unit_index: UnitIndex) -> impl Iterator<Item = UnitIndex> {
        let nearby_enemies =
            self.iter_enemies_near(unit_index, self.get_unit_type(unit_index).shooting_range);
        nearby_enemies
            .filter(|(_, enemy_unit)| {
                enemy_unit.stamina > 0 && enemy_unit.melee_opponent_name.is_none()
            })
            .map(|(target_index, _)| target_index)
    }

    /// Returns the first target of `fire_order` that the unit can shoot, or else the nearest.
    pub fn choose_shooting_target(
        self,
        unit_index: UnitIndex,
        fire_order: Option<&FireOrder>,
    ) -> Option<(UnitIndex, Length)> {
        let get_preference_rank = |candidate_target_index: UnitIndex| {
            fire_order.and_then(|fire_order| {
                fire_order.target_names.iter().position(|&target_name| {
                    target_name == self.get_unit_name(candidate_target_index)
                })
            })
        };
        let shoots_only_listed_targets =
            fire_order.is_some_and(|fire_order| fire_order.fallback == Some(FireFallback::Hold));
        let get_sort_key = |target_index| {
            (
                get_preference_rank(target_index).unwrap_or(usize::MAX),
                self.get_vector_to_enemy_unit(unit_index, target_index).length(),
                target_index,
            )
        };
        let order_permitted_target_indices =
            self.iter_candidate_targets(unit_index).filter(|&target_index| {
                !shoots_only_listed_targets || get_preference_rank(target_index).is_some()
            });
        let mut target_sort_keys: Vec<_> =
            order_permitted_target_indices.map(get_sort_key).collect();
        target_sort_keys.sort_unstable();
        target_sort_keys.into_iter().find_map(|(.., target_index)| {
            Some((target_index, self.check_shot(unit_index, target_index).ok()?))
        })
    }
}
