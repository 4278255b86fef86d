//! Moves that do not end in contact: pivot, go straight, pivot again (BQ4).

use super::collision::{MovePath, PathSegment};
use super::resolved_move::{MoveKind, PivotCategory, ResolvedMove};
use crate::input::Keyword;
use crate::rules::{Bounds, Facing, INCH, Length, PathPoints, PathQuery, Point, Shape};
use crate::rulesets::trial_by_battle::model::{
    OrderError, Passability, Pose, TerrainAccess, UnitIndex, View,
};

/// A unit that goes as far as it can stops at a multiple of this.
const MOVE_DISTANCE_STEP: Length = INCH / 10;
/// No feature extends this far off the table.
const TERRAIN_SEARCH_MARGIN: Length = 12 * INCH;

/// The facing at the end of a move.
#[derive(Clone, Copy)]
pub enum FinalFacing {
    /// The direction of travel.
    TravelDirection,
    Fixed(Facing),
    TowardPoint(Point),
}

impl View<'_> {
    /// # Errors
    /// If the unit cannot move by exactly `displacement`.
    pub fn plan_exact_move(
        self,
        unit_index: UnitIndex,
        displacement: Point,
        final_facing: FinalFacing,
    ) -> Result<ResolvedMove, OrderError> {
        let resolved_move =
            self.plan_move_ignoring_enemy_distance(unit_index, displacement, final_facing)?;
        self.check_enemy_distance(unit_index, resolved_move.end_pose).map(|()| resolved_move)
    }

    /// Plans a move without checking the distance to enemies at its end. A base travels at whichever
    /// of the eight facings is nearest to its course.
    fn plan_move_ignoring_enemy_distance(
        self,
        unit_index: UnitIndex,
        displacement: Point,
        final_facing: FinalFacing,
    ) -> Result<ResolvedMove, OrderError> {
        let (start_pose, travel_facing) =
            (self.get_unit(unit_index).get_pose(), Facing::from_vector(displacement));
        let end_position = start_pose.position + displacement;
        let end_facing = match final_facing {
            FinalFacing::TravelDirection => travel_facing,
            FinalFacing::Fixed(facing) => Some(facing),
            FinalFacing::TowardPoint(point_to_face) => {
                Facing::from_vector(point_to_face - end_position).or(travel_facing)
            }
        };
        let end_pose =
            Pose { position: end_position, facing: end_facing.unwrap_or(start_pose.facing) };
        let travel_facing = travel_facing.unwrap_or(end_pose.facing);
        let (move_distance, pivot_category) = (
            displacement.length(),
            self.get_pivot_category([start_pose.facing, travel_facing, end_pose.facing]),
        );
        self.check_move_allowance(unit_index, move_distance, None, pivot_category)?;
        let travel_path_segment = PathSegment {
            start_base_shape: self
                .get_base_shape_at(unit_index, Pose { facing: travel_facing, ..start_pose }),
            displacement,
        };
        let swept_move_path = MovePath([
            travel_path_segment,
            PathSegment {
                start_base_shape: self.get_base_shape_at(unit_index, end_pose),
                displacement: Point::ZERO,
            },
        ]);
        let slowdown_cause = self.check_move_allowance(
            unit_index,
            move_distance,
            self.check_path_collisions(unit_index, &swept_move_path, |_| false)?,
            pivot_category,
        )?;
        Ok(ResolvedMove {
            end_pose,
            path: swept_move_path,
            distance: move_distance,
            slowdown_cause,
            kind: MoveKind::PlainMove,
        })
    }

    /// Returns the longest legal move of up to `max_distance` along `move_direction`, if any.
    pub fn find_longest_move(
        self,
        unit_index: UnitIndex,
        move_direction: Point,
        max_distance: Length,
        final_facing: FinalFacing,
    ) -> Option<ResolvedMove> {
        let max_distance = max_distance.min(self.get_unit_type(unit_index).move_allowance);
        let convert_steps_to_displacement = |step_count: Length| {
            move_direction.with_length((step_count * MOVE_DISTANCE_STEP).min(max_distance))
        };
        // Whatever blocks a move also blocks every longer one, so a binary search finds the limit.
        let (mut legal_step_count, mut illegal_step_count) =
            (0, (max_distance + MOVE_DISTANCE_STEP - 1) / MOVE_DISTANCE_STEP + 1);
        let mut trial_step_count = illegal_step_count - 1;
        while trial_step_count > legal_step_count {
            if self
                .plan_move_ignoring_enemy_distance(
                    unit_index,
                    convert_steps_to_displacement(trial_step_count),
                    FinalFacing::TravelDirection,
                )
                .is_ok()
            {
                legal_step_count = trial_step_count
            } else {
                illegal_step_count = trial_step_count
            }
            trial_step_count = (legal_step_count + illegal_step_count) / 2;
        }
        (1..=legal_step_count).rev().find_map(|step_count| {
            self.plan_exact_move(
                unit_index,
                convert_steps_to_displacement(step_count),
                final_facing,
            )
            .ok()
        })
    }

    /// Returns the shapes of all terrain that the unit cannot enter.
    pub fn list_impassable_shapes(self, unit_index: UnitIndex) -> Vec<Shape> {
        let non_clear_terrain = self.iter_difficult_or_impassable_terrain(
            self.get_terrain_access(unit_index),
            self.rules.get_table_bounds().with_margin(TERRAIN_SEARCH_MARGIN),
        );
        non_clear_terrain
            .filter(|(passability, ..)| *passability == Passability::Impassable)
            .map(|(.., terrain_shape)| terrain_shape)
            .collect()
    }

    /// Returns the first waypoint of a path to `goal_position` that avoids `obstacle_shapes`.
    pub fn find_first_waypoint(
        self,
        unit_index: UnitIndex,
        goal_position: Point,
        obstacle_shapes: &[Shape],
    ) -> Point {
        let (start_position, clearance_radius, mut waypoints) = (
            self.get_unit(unit_index).position,
            self.get_unit_type(unit_index).base_width / 2,
            PathPoints::new(),
        );
        PathQuery {
            start_point: start_position,
            goal_point: goal_position,
            clearance_radius,
            table_bounds: self.rules.get_table_bounds(),
        }
        .find_path(obstacle_shapes.iter().copied(), &mut waypoints);
        waypoints[0]
    }

    /// Returns the move of up to `max_distance` that best approaches `goal_position`, avoiding impassable
    /// terrain. If `final_facing` is `None`, the unit ends facing `goal_position` where it can.
    pub fn plan_move_toward(
        self,
        unit_index: UnitIndex,
        goal_position: Point,
        max_distance: Length,
        final_facing: Option<FinalFacing>,
    ) -> Option<ResolvedMove> {
        let (start_position, max_distance) = (
            self.get_unit(unit_index).position,
            max_distance.min(self.get_unit_type(unit_index).move_allowance),
        );
        let mut obstacle_shapes = self.list_impassable_shapes(unit_index);
        let plan_move_around_obstacles = |obstacle_shapes: &[Shape]| {
            let first_waypoint =
                self.find_first_waypoint(unit_index, goal_position, obstacle_shapes);
            self.find_closest_move(
                unit_index,
                first_waypoint,
                max_distance,
                final_facing.unwrap_or(FinalFacing::TravelDirection),
            )
        };
        let mut best_move = plan_move_around_obstacles(&obstacle_shapes);
        // Units usually move on, so they count as obstacles only if the move is otherwise short.
        if best_move.as_ref().is_none_or(|resolved_move| {
            resolved_move.distance < max_distance / 2 - MOVE_DISTANCE_STEP
        }) && (goal_position - start_position).length()
            > self.get_unit_type(unit_index).base_width + INCH
        {
            obstacle_shapes.extend(
                self.state
                    .iter_troops()
                    .filter(|&(other_unit_index, _)| other_unit_index != unit_index)
                    .map(|(other_unit_index, _)| self.get_base_shape(other_unit_index)),
            );
            best_move = plan_move_around_obstacles(&obstacle_shapes)
                .filter(|resolved_move| {
                    best_move.as_ref().is_none_or(|previous_best_move| {
                        resolved_move.distance > previous_best_move.distance
                    })
                })
                .or(best_move);
        }
        let best_move_displacement = best_move
            .as_ref()
            .map_or(Point::ZERO, |resolved_move| resolved_move.end_pose.position - start_position);
        let move_with_final_facing = self
            .plan_exact_move(
                unit_index,
                best_move_displacement,
                final_facing.unwrap_or(FinalFacing::TowardPoint(goal_position)),
            )
            .ok();
        move_with_final_facing
            .filter(|resolved_move| resolved_move.end_pose != self.get_unit(unit_index).get_pose())
            .or(best_move)
    }

    /// Returns the move that ends nearest to `waypoint`: direct, or along one of the eight facings.
    fn find_closest_move(
        self,
        unit_index: UnitIndex,
        waypoint: Point,
        max_distance: Length,
        final_facing: FinalFacing,
    ) -> Option<ResolvedMove> {
        let vector_to_waypoint = waypoint - self.get_unit(unit_index).position;
        let direct_move = self.find_longest_move(
            unit_index,
            vector_to_waypoint,
            max_distance.min(vector_to_waypoint.length()),
            final_facing,
        );
        let is_direct_move_obstructed = direct_move.as_ref().is_none_or(|resolved_move| {
            resolved_move.distance
                < max_distance.min(vector_to_waypoint.length()) - MOVE_DISTANCE_STEP
        });
        let detour_moves =
            Facing::ALL.iter().filter(|_| is_direct_move_obstructed).filter_map(|travel_facing| {
                self.find_longest_move(
                    unit_index,
                    travel_facing.to_direction_vector(),
                    max_distance
                        .min(travel_facing.measure_forward_component(vector_to_waypoint))
                        .max(0),
                    final_facing,
                )
            });
        // Ties go to the more central move, which treats both wings and both sides alike.
        let get_sort_key = |candidate_move: &ResolvedMove| {
            (
                (waypoint - candidate_move.end_pose.position).length(),
                (self.rules.get_table_bounds().get_centre() - candidate_move.end_pose.position)
                    .length(),
            )
        };
        direct_move.into_iter().chain(detour_moves).min_by_key(get_sort_key).filter(
            |resolved_move| {
                get_sort_key(resolved_move).0 < vector_to_waypoint.length() - MOVE_DISTANCE_STEP
            },
        )
    }

    /// Plans a General's move to the nearest point of the host unit, which he joins (BQ17).
    ///
    /// # Errors
    /// If he cannot reach the host, or it stands in terrain that he cannot enter (BQ39).
    pub fn plan_general_join(
        self,
        general_index: UnitIndex,
        host_index: UnitIndex,
        is_unit_ignored: impl Fn(UnitIndex) -> bool,
    ) -> Result<ResolvedMove, OrderError> {
        let (start_position, host_base, terrain_access) = (
            self.get_unit(general_index).position,
            self.get_base_shape(host_index),
            self.get_terrain_access(general_index),
        );
        let mut impassable_terrain_under_host = self
            .iter_difficult_or_impassable_terrain(terrain_access, host_base.bounds)
            .filter(|(passability, _, terrain_shape)| {
                *passability == Passability::Impassable && terrain_shape.overlaps(&host_base)
            });
        if let Some((_, feature_name, _)) = impassable_terrain_under_host
            .next()
            .filter(|_| self.get_unit_type(host_index).terrain_access == TerrainAccess::All)
        {
            return Err(OrderError::ImpassableTerrain { feature_name, terrain_access });
        }
        let displacement = if host_base.contains(start_position) {
            Point::ZERO
        } else {
            host_base.get_offset_to_boundary(start_position)
        };
        // The path has nonzero width, so that it cannot pass between two features that touch.
        let move_path = MovePath(
            [PathSegment {
                start_base_shape: Bounds::from_centre(start_position, 1).into(),
                displacement: displacement.with_length((displacement.length() - 2).max(0)),
            }; 2],
        );
        self.check_move_allowance(
            general_index,
            displacement.length(),
            None,
            PivotCategory::NoPivot,
        )?;
        let slowdown_cause = self.check_move_allowance(
            general_index,
            displacement.length(),
            self.check_path_collisions(general_index, &move_path, is_unit_ignored)?,
            PivotCategory::NoPivot,
        )?;
        Ok(ResolvedMove {
            end_pose: self.get_unit(host_index).get_pose(),
            path: move_path,
            distance: displacement.length(),
            slowdown_cause,
            kind: MoveKind::GeneralJoinUnit(host_index),
        })
    }
}
