//! Moves into contact: charges (BQ5), and turning to face an attacker (BQ11).

use super::collision::{MovePath, PathSegment};
use super::resolved_move::{MoveKind, PivotCategory, ResolvedMove};
use crate::rules::{Bounds, Facing, INCH, Identifier, Length, Point, Shape};
use crate::rulesets::trial_by_battle::model::{
    BaseFace, OrderError, Pose, SlowdownCause, UnitIndex, View,
};

/// The spacing of the candidate positions along a face.
const CONTACT_SEARCH_STEP: Length = INCH / 4;

/// How far beyond its move allowance a charger may go, to square up and find room (BQ5).
const SQUARING_UP_ALLOWANCE: Length = INCH;

/// A charge that would be legal over an empty table.
#[derive(Clone, Copy)]
struct ChargeGeometry {
    distance_to_target: Length,
    pivot_category: PivotCategory,
    attack_facing: Facing,
}

impl View<'_> {
    /// Returns the unit's position against the middle of the face that `attack_facing` strikes, and
    /// half the length of that face.
    fn get_contact_position_and_half_length(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        attack_facing: Facing,
    ) -> (Point, Length) {
        let (unit_type, target_type, target_centre) = (
            self.get_unit_type(unit_index),
            self.get_unit_type(target_index),
            self.get_unit(target_index).position,
        );
        let is_flank = BaseFace::from_attack(self.get_unit(target_index).facing, attack_facing)
            == BaseFace::Flank;
        let (centre_to_face_distance, half_face_length) = if is_flank {
            (target_type.base_width / 2, target_type.base_depth / 2)
        } else {
            (target_type.base_depth / 2, target_type.base_width / 2)
        };
        (
            target_centre
                - attack_facing.to_vector_of_length(centre_to_face_distance)
                - attack_facing.to_vector_of_length(unit_type.base_depth / 2),
            half_face_length,
        )
    }

    /// Returns the poses, nearest first, in which the unit is square to the target at
    /// `attack_facing`, with its front centre on the face.
    fn iter_contact_poses(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        attack_facing: Facing,
    ) -> impl Iterator<Item = Pose> + use<> {
        let ((face_midpoint, half_face_length), target_centre) = (
            self.get_contact_position_and_half_length(unit_index, target_index, attack_facing),
            self.get_unit(target_index).position,
        );
        let facing_along_face = attack_facing.rotate_clockwise(2);
        let nearest_face_offset = facing_along_face
            .measure_forward_component(self.get_front_centre(unit_index) - target_centre)
            .clamp(-half_face_length, half_face_length);
        let (table_centre, max_step_count) =
            (self.rules.get_table_bounds().get_centre(), half_face_length / CONTACT_SEARCH_STEP);
        let get_position = move |offset_along_face: Length| {
            face_midpoint + facing_along_face.to_vector_of_length(offset_along_face)
        };
        let get_sort_key = move |offset_along_face: Length| {
            (
                (offset_along_face - nearest_face_offset).abs(),
                offset_along_face.abs(),
                (get_position(offset_along_face) - table_centre).length(),
            )
        };
        // The first pose is nearly always legal, so the others are sorted lazily.
        let other_offsets = std::iter::once_with(move || {
            let step_offsets = (-max_step_count..=max_step_count)
                .map(|step_index| step_index * CONTACT_SEARCH_STEP);
            let mut sorted_offsets: Vec<_> = step_offsets
                .filter(|&offset_along_face| offset_along_face != nearest_face_offset)
                .collect();
            sorted_offsets.sort_by_cached_key(|&offset_along_face| get_sort_key(offset_along_face));
            sorted_offsets
        });
        let candidate_offsets = std::iter::once(nearest_face_offset).chain(other_offsets.flatten());
        candidate_offsets.map(move |offset_along_face| Pose {
            position: get_position(offset_along_face),
            facing: attack_facing,
        })
    }

    /// Returns the facing at which the unit would strike the target: toward the face that its centre
    /// is farthest out from, with the front or rear preferred on a tie.
    pub fn get_attacker_contact_facing(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Facing {
        let (vector_from_target, target_facing, target_type) = (
            self.get_unit(unit_index).position - self.get_unit(target_index).position,
            self.get_unit(target_index).facing,
            self.get_unit_type(target_index),
        );
        let face_normals_and_offsets = [
            (0, target_type.base_depth),
            (4, target_type.base_depth),
            (2, target_type.base_width),
            (6, target_type.base_width),
        ]
        .map(|(rotation_step_count, base_dimension)| {
            (target_facing.rotate_clockwise(rotation_step_count), base_dimension / 2)
        });
        let target_face_toward_attacker = face_normals_and_offsets.into_iter().min_by_key(
            |(outward_facing, centre_to_face_distance)| {
                centre_to_face_distance
                    - outward_facing.measure_forward_component(vector_from_target)
            },
        );
        target_face_toward_attacker
            .map_or(target_facing, |(outward_facing, _)| outward_facing.to_opposite())
    }

    /// # Errors
    /// If the unit cannot charge the target.
    pub fn plan_charge(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Result<ResolvedMove, OrderError> {
        self.resolve_charge_move(
            unit_index,
            target_index,
            self.check_charge_range_arc_and_face(unit_index, target_index)?,
        )
    }

    /// A faster [`View::plan_charge`] for bots, which try many charges and need no error.
    pub fn try_plan_charge(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Option<ResolvedMove> {
        let charge_distance_and_facing =
            self.check_charge_range_arc_and_face(unit_index, target_index).ok()?;
        let difficult_terrain_name = self.find_unavoidable_terrain(
            unit_index,
            target_index,
            charge_distance_and_facing.attack_facing,
        );
        if self
            .check_move_allowance(
                unit_index,
                charge_distance_and_facing.distance_to_target,
                difficult_terrain_name,
                charge_distance_and_facing.pivot_category,
            )
            .is_err()
        {
            debug_assert!(
                self.resolve_charge_move(unit_index, target_index, charge_distance_and_facing)
                    .is_err()
            );
            return None;
        }
        self.resolve_charge_move(unit_index, target_index, charge_distance_and_facing).ok()
    }

    /// Returns terrain that is not clear, and is under the unit or crosses the lines to both ends of
    /// the face. Terrain is convex, so it then crosses every line between those.
    fn find_unavoidable_terrain(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        attack_facing: Facing,
    ) -> Option<Identifier> {
        let (start_position, unit_base) =
            (self.get_unit(unit_index).position, self.get_base_shape(unit_index));
        let (face_midpoint, half_face_length) =
            self.get_contact_position_and_half_length(unit_index, target_index, attack_facing);
        let face_endpoints = [-half_face_length, half_face_length].map(|offset_along_face| {
            face_midpoint + attack_facing.rotate_clockwise(2).to_vector_of_length(offset_along_face)
        });
        let search_bounds = unit_base.bounds.union(Bounds::from_centre(face_midpoint, 0));
        let is_terrain_unavoidable = |terrain_shape: &Shape| {
            unit_base.overlaps(terrain_shape)
                || face_endpoints.iter().all(|&face_endpoint| {
                    terrain_shape.intersects_segment(start_position, face_endpoint)
                })
        };
        let mut nearby_terrain = self.iter_difficult_or_impassable_terrain(
            self.get_terrain_access(unit_index),
            search_bounds,
        );
        nearby_terrain
            .find(|(.., terrain_shape)| is_terrain_unavoidable(terrain_shape))
            .map(|(_, terrain_name, _)| terrain_name)
    }

    fn check_charge_range_arc_and_face(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Result<ChargeGeometry, OrderError> {
        let (start_pose, target_unit) =
            (self.get_unit(unit_index).get_pose(), self.get_unit(target_index));
        if self.get_unit_type(unit_index).melee_modifier.is_none() {
            return Err(OrderError::CannotFight);
        }
        let vector_to_target = self.get_vector_to_enemy_unit(unit_index, target_index);
        let distance_to_target = vector_to_target.length();
        let travel_facing = Facing::from_vector(vector_to_target).unwrap_or(start_pose.facing);
        if !self.is_in_arc(unit_index, target_index) {
            return Err(OrderError::OutOfArc {
                target_name: target_unit.name,
                direction_to_target: Facing::from_vector(
                    target_unit.position - start_pose.position,
                )
                .unwrap_or_default(),
                is_charge: true,
            });
        }
        let attack_facing = self.get_attacker_contact_facing(unit_index, target_index);
        let counted_end_facing = if self.rules.revision.counts_only_largest_pivot {
            attack_facing
        } else {
            travel_facing
        };
        let pivot_category =
            self.get_pivot_category([start_pose.facing, travel_facing, counted_end_facing]);
        self.check_move_allowance(unit_index, distance_to_target, None, pivot_category)?;
        let target_face = BaseFace::from_attack(target_unit.facing, attack_facing);
        let face_attacker_name = self
            .state
            .iter_attackers(target_index)
            .find(|(_, attacking_unit)| attacking_unit.facing == attack_facing)
            .map(|(_, attacking_unit)| attacking_unit.name);
        if let Some(occupant_name) = face_attacker_name
            .or(target_unit.melee_opponent_name.filter(|_| target_face == BaseFace::Front))
        {
            return Err(OrderError::FaceOccupied {
                target_name: target_unit.name,
                target_face,
                occupant_name,
            });
        }
        Ok(ChargeGeometry { distance_to_target, pivot_category, attack_facing })
    }

    fn resolve_charge_move(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        charge_distance_and_facing: ChargeGeometry,
    ) -> Result<ResolvedMove, OrderError> {
        let (ChargeGeometry { distance_to_target, pivot_category, attack_facing }, target_unit) =
            (charge_distance_and_facing, self.get_unit(target_index));
        let target_face = BaseFace::from_attack(target_unit.facing, attack_facing);
        let get_charge_distance = |end_position: Point| {
            if self.rules.revision.limits_charge_distance {
                (end_position - self.get_unit(unit_index).position).length()
            } else {
                distance_to_target
            }
        };
        let check_allowance = |end_position, difficult_terrain_name| {
            let slowdown_cause = self.check_move_allowance(
                unit_index,
                distance_to_target,
                difficult_terrain_name,
                pivot_category,
            )?;
            let (move_allowance, _) =
                self.get_move_allowance(unit_index, difficult_terrain_name, pivot_category);
            match get_charge_distance(end_position) {
                required_distance if required_distance > move_allowance + SQUARING_UP_ALLOWANCE => {
                    Err(OrderError::ChargeTooLong {
                        target_name: target_unit.name,
                        required_distance,
                        move_allowance,
                    })
                }
                _ => Ok(slowdown_cause),
            }
        };
        let (end_pose, move_path, slowdown_cause) = self
            .find_charge_path(unit_index, target_index, attack_facing, check_allowance)
            .map_err(|optional_path_error| {
                optional_path_error.unwrap_or(OrderError::NoRoomOnFace {
                    target_name: target_unit.name,
                    target_face,
                })
            })?;
        Ok(ResolvedMove {
            end_pose,
            path: move_path,
            distance: get_charge_distance(end_pose.position),
            slowdown_cause,
            kind: MoveKind::Charge(target_index),
        })
    }

    /// Returns the first contact pose that the charge can reach, with its path and the slowdown
    /// from `check_allowance`.
    ///
    /// # Errors
    /// The error on the path to the first unoccupied contact pose, or `None` if all are occupied.
    fn find_charge_path(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        attack_facing: Facing,
        check_allowance: impl Fn(Point, Option<Identifier>) -> Result<Option<SlowdownCause>, OrderError>,
    ) -> Result<(Pose, MovePath, Option<SlowdownCause>), Option<OrderError>> {
        let (start_position, unit_base, unit_type) = (
            self.get_unit(unit_index).position,
            self.get_base_shape(unit_index),
            self.get_unit_type(unit_index),
        );
        let contact_search_bounds = self
            .get_base_shape(target_index)
            .bounds
            .with_margin(unit_type.base_depth / 2 + CONTACT_SEARCH_STEP);
        let obstacles = self.collect_obstacles(
            unit_index,
            contact_search_bounds
                .union(Bounds::from_centre(start_position, 0))
                .with_margin(unit_type.get_base_bounding_radius()),
        );
        // Every path touches the terrain under its two ends, so most failures need no path check.
        check_allowance(
            start_position,
            obstacles.check_stationary_base(unit_base).unwrap_or(None),
        )?;
        let mut first_error = None;
        for end_pose in self.iter_contact_poses(unit_index, target_index, attack_facing) {
            let Ok(difficult_terrain_name) =
                obstacles.check_stationary_base(self.get_base_shape_at(unit_index, end_pose))
            else {
                continue;
            };
            let check_allowance = |terrain_name| check_allowance(end_pose.position, terrain_name);
            if let Err(allowance_error) = check_allowance(difficult_terrain_name) {
                first_error.get_or_insert(allowance_error);
                continue;
            }
            // Squaring up may be done at the end, the middle or the start of the move.
            for halves_before_pivot in [2, 1, 0] {
                let first_segment = PathSegment {
                    start_base_shape: unit_base,
                    displacement: (end_pose.position - start_position)
                        .scale_by_ratio(halves_before_pivot, 2),
                };
                let pivot_position = start_position + first_segment.displacement;
                let second_segment = PathSegment {
                    start_base_shape: self.get_base_shape_at(
                        unit_index,
                        Pose { position: pivot_position, ..end_pose },
                    ),
                    displacement: end_pose.position - pivot_position,
                };
                let move_path = MovePath([first_segment, second_segment]);
                match obstacles
                    .check_path_collisions(&move_path, target_index)
                    .and_then(check_allowance)
                {
                    Ok(slowdown_cause) => return Ok((end_pose, move_path, slowdown_cause)),
                    Err(charge_path_error) => first_error.get_or_insert(charge_path_error),
                };
            }
        }
        Err(first_error)
    }

    /// Returns the default turn of a unit with a free front: toward the attacker with the most
    /// stamina that it has room to face.
    pub fn plan_default_turn_to_attacker(self, unit_index: UnitIndex) -> Option<ResolvedMove> {
        let attacker_stamina_pivot_pairs =
            self.state.iter_attackers(unit_index).filter_map(|(attacker_index, attacking_unit)| {
                Some((
                    attacking_unit.stamina,
                    self.plan_turn_to_attacker(unit_index, attacker_index).ok()?,
                ))
            });
        attacker_stamina_pivot_pairs
            .min_by_key(|(attacker_stamina, _)| std::cmp::Reverse(*attacker_stamina))
            .map(|(_, resolved_move)| resolved_move)
    }

    /// # Errors
    /// If the unit cannot turn to face the attacker while every other attacker stays in contact.
    pub fn plan_turn_to_attacker(
        self,
        unit_index: UnitIndex,
        attacker_index: UnitIndex,
    ) -> Result<ResolvedMove, OrderError> {
        let (turning_unit, facing_toward_attacker) =
            (self.get_unit(unit_index), self.get_unit(attacker_index).facing.to_opposite());
        if turning_unit.melee_opponent_name.is_some()
            || self.get_unit(attacker_index).melee_opponent_name != Some(turning_unit.name)
        {
            return Err(self.make_melee_lock_error(unit_index));
        }
        let build_pivot_move = |end_pose, other_attacker_poses| {
            let move_path =
                MovePath::from_stationary_base(self.get_base_shape_at(unit_index, end_pose));
            ResolvedMove {
                end_pose,
                path: move_path,
                distance: 0,
                slowdown_cause: None,
                kind: MoveKind::TurnToAttacker { attacker_index, other_attacker_poses },
            }
        };
        if facing_toward_attacker == turning_unit.facing.to_opposite() {
            return Ok(build_pivot_move(
                Pose { position: turning_unit.position, facing: facing_toward_attacker },
                Vec::new(),
            ));
        }
        let other_attacker_indices: Vec<_> = self
            .state
            .iter_attackers(unit_index)
            .map(|(other_attacker_index, _)| other_attacker_index)
            .filter(|&other_attacker_index| other_attacker_index != attacker_index)
            .collect();
        let try_reposition_other_attackers = |end_pose: Pose| {
            let mut trial_state = self.state.clone();
            other_attacker_indices.iter().for_each(|&other_attacker_index| {
                trial_state.units[other_attacker_index].is_lost = true
            });
            self.rules.make_view(&trial_state).check_unit_fits(unit_index, end_pose).ok()?;
            trial_state.set_pose(unit_index, end_pose);
            let new_other_attacker_poses =
                other_attacker_indices.iter().map(|&other_attacker_index| {
                    let battle_view = self.rules.make_view(&trial_state);
                    let other_attacker_pose = battle_view
                        .iter_contact_poses(
                            other_attacker_index,
                            unit_index,
                            battle_view.get_unit(other_attacker_index).facing,
                        )
                        .find(|&candidate_pose| {
                            battle_view
                                .check_unit_fits(other_attacker_index, candidate_pose)
                                .is_ok()
                        })?;
                    trial_state.units[other_attacker_index].is_lost = false;
                    trial_state.set_pose(other_attacker_index, other_attacker_pose);
                    Some((other_attacker_index, other_attacker_pose))
                });
            Some(build_pivot_move(end_pose, new_other_attacker_poses.collect::<Option<_>>()?))
        };
        // Other attackers that are themselves attacked from a flank or the rear cannot be moved.
        let can_other_attackers_move = other_attacker_indices.iter().all(|&other_attacker_index| {
            self.state.iter_attackers(other_attacker_index).next().is_none()
        });
        let mut contact_poses: Vec<_> =
            self.iter_contact_poses(unit_index, attacker_index, facing_toward_attacker).collect();
        contact_poses.sort_by_cached_key(|candidate_pose| {
            (candidate_pose.position - turning_unit.position).length()
        });
        contact_poses
            .into_iter()
            .filter(|_| can_other_attackers_move)
            .find_map(try_reposition_other_attackers)
            .ok_or(OrderError::NoRoomToTurn(self.get_unit_name(attacker_index)))
    }

    /// Returns the error for an order that a unit in a melee cannot take.
    pub fn make_melee_lock_error(self, unit_index: UnitIndex) -> OrderError {
        let attacker_name = self
            .state
            .iter_attackers(unit_index)
            .next()
            .map(|(_, attacking_unit)| attacking_unit.name);
        OrderError::LockedInMelee {
            enemy_name: self
                .get_unit(unit_index)
                .melee_opponent_name
                .or(attacker_name)
                .unwrap_or(self.get_unit_name(unit_index)),
            can_turn: self.get_unit(unit_index).melee_opponent_name.is_none(),
        }
    }
}
