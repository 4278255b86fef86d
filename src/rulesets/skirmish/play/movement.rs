//! One Move action (C10, CQ5 to CQ7): the path around walls and enemies, and how far along it a
//! figure gets. It may pass through friends, but not stop on one.

use arrayvec::ArrayVec;

use crate::input::Keyword;
use crate::rules::{Bounds, Facing, INCH, Length, PathPoints, PathQuery, Point, SideColor};
use crate::rulesets::skirmish::model::{
    BASE_DIAMETER, CONTACT_DISTANCE, FigureId, MAX_FIGURES_PER_SIDE, SPEAR_REACH_DISTANCE, View,
};

/// A path is sampled at points this far apart.
const PATH_SAMPLE_INTERVAL: Length = INCH / 4;

/// The maximum number of points on its own edge that a fleeing figure tries.
const MAX_TABLE_EXIT_CANDIDATE_COUNT: usize = 6;

#[derive(Clone, Copy)]
pub struct Movement {
    pub destination: Point,
    pub distance: Length,
    pub is_straight: bool,
    /// Whether it reached its goal, with some of its move to spare.
    pub has_reached_goal_early: bool,
    /// Whether a wall or an occupied position stopped it short.
    is_blocked: bool,
}

impl View<'_> {
    /// How far one Move takes a figure over open ground.
    pub fn get_distance_per_move_action(self, figure_id: FigureId) -> Length {
        if self.get_figure(figure_id).is_mounted {
            self.get_figure_type(figure_id).mounted_move_distance
        } else {
            self.get_figure_type(figure_id).move_distance
        }
    }

    /// Returns the part of the path to `goal_position` that one Move covers, or `None` if it cannot move.
    pub fn plan_move(self, figure_id: FigureId, goal_position: Point) -> Option<Movement> {
        self.plan_move_and_check_route(figure_id, goal_position).1
    }

    /// Returns whether any path leads to `goal_position`, and the result of [`Self::plan_move`].
    #[inline(always)]
    fn plan_move_and_check_route(
        self,
        figure_id: FigureId,
        goal_position: Point,
    ) -> (bool, Option<Movement>) {
        let (start_position, move_distance) =
            (self.get_figure(figure_id).position, self.get_distance_per_move_action(figure_id));
        let enemy_positions =
            self.iter_enemies(figure_id).map(|enemy_id| self.get_figure(enemy_id).position);
        let nearby_enemy_positions: ArrayVec<_, MAX_FIGURES_PER_SIDE> = enemy_positions
            .filter(|&enemy_position| {
                (enemy_position - start_position)
                    .is_no_longer_than(move_distance + 2 * BASE_DIAMETER)
            })
            .collect();
        let mut waypoints = PathPoints::new();
        let has_route =
            self.find_path(start_position, goal_position, &nearby_enemy_positions, &mut waypoints);
        (has_route, self.plan_move_along_waypoints(figure_id, &waypoints, &nearby_enemy_positions))
    }

    /// Returns how far along `waypoints` one Move takes the figure.
    fn plan_move_along_waypoints(
        self,
        figure_id: FigureId,
        waypoints: &[Point],
        nearby_enemy_positions: &[Point],
    ) -> Option<Movement> {
        let (start_position, goal_position, move_distance) = (
            self.get_figure(figure_id).position,
            *waypoints.last()?,
            self.get_distance_per_move_action(figure_id),
        );
        let (mut leg_start, mut travelled_distance, mut max_distance) =
            (start_position, 0, move_distance);
        let starts_on_difficult_ground = self.is_difficult_ground(start_position);
        // The steps so far. The figure stops at the last free one, so most are never tested.
        let mut sampled_partial_movements =
            Vec::with_capacity((move_distance / PATH_SAMPLE_INTERVAL) as usize + 4);
        let find_last_free_step = |candidate_steps: &[Movement], is_blocked| {
            let last_free_step = candidate_steps.iter().rfind(|candidate_step| {
                candidate_step.destination != start_position
                    && self.can_stand_at(figure_id, candidate_step.destination)
            });
            last_free_step.map(|&free_step_movement| Movement { is_blocked, ..free_step_movement })
        };
        for (leg_index, &waypoint) in waypoints.iter().enumerate() {
            let (leg_vector, mut distance_along_leg) = (waypoint - leg_start, 0);
            let leg_length = leg_vector.length();
            // A leg whose bounds miss a kind of obstacle need not test for it at each step.
            let leg_end = leg_start
                + leg_vector
                    .scale_by_ratio(leg_length.min(move_distance).into(), leg_length.into());
            let leg_swept_bounds =
                Bounds::from_corners(leg_start, leg_end).with_margin(BASE_DIAMETER / 2);
            let leg_overlaps_difficult_ground = self
                .rules
                .get_terrain_layout()
                .difficult_areas
                .iter()
                .any(|difficult_area| leg_swept_bounds.overlaps(difficult_area.bounds));
            let is_leg_near_obstacle = !leg_swept_bounds.is_inside(self.rules.get_table_bounds())
                || self
                    .rules
                    .get_terrain_layout()
                    .wall_and_building_bounds
                    .iter()
                    .any(|&obstacle_bounds| leg_swept_bounds.overlaps(obstacle_bounds));
            while distance_along_leg < leg_length {
                let next_distance_along_leg = (distance_along_leg + PATH_SAMPLE_INTERVAL)
                    .min(leg_length)
                    .min(max_distance - travelled_distance);
                let step_position = leg_start
                    + leg_vector.scale_by_ratio(next_distance_along_leg.into(), leg_length.into());
                if starts_on_difficult_ground
                    || (leg_overlaps_difficult_ground && self.is_difficult_ground(step_position))
                {
                    max_distance = move_distance / 2;
                }
                if next_distance_along_leg <= distance_along_leg
                    || travelled_distance + next_distance_along_leg > max_distance
                {
                    return find_last_free_step(&sampled_partial_movements, false);
                } else if is_leg_near_obstacle && !self.is_position_passable(step_position) {
                    return find_last_free_step(&sampled_partial_movements, true);
                }
                // It stops on meeting an enemy, and is then put in contact.
                let contacted_enemy_position =
                    nearby_enemy_positions.iter().find(|&&enemy_position| {
                        (enemy_position - step_position).is_no_longer_than(CONTACT_DISTANCE)
                            && ((enemy_position - step_position)
                                .is_no_longer_than(BASE_DIAMETER - 1)
                                || !(enemy_position - start_position)
                                    .is_no_longer_than(CONTACT_DISTANCE))
                    });
                let step_position = contacted_enemy_position
                    .filter(|&&enemy_position| {
                        (enemy_position - step_position).is_no_longer_than(BASE_DIAMETER - 1)
                    })
                    .map_or(step_position, |&enemy_position| {
                        offset_point_along_direction(
                            enemy_position,
                            step_position - enemy_position,
                            CONTACT_DISTANCE,
                        )
                    });
                let step_candidate = Movement {
                    destination: step_position,
                    distance: travelled_distance + next_distance_along_leg,
                    is_straight: leg_index == 0,
                    has_reached_goal_early: step_position == goal_position
                        && travelled_distance + next_distance_along_leg < max_distance,
                    is_blocked: false,
                };
                if contacted_enemy_position.is_some() {
                    return find_last_free_step(&[step_candidate], false)
                        .or_else(|| find_last_free_step(&sampled_partial_movements, true));
                }
                sampled_partial_movements.push(step_candidate);
                distance_along_leg = next_distance_along_leg;
            }
            (leg_start, travelled_distance) = (waypoint, travelled_distance + leg_length);
        }
        find_last_free_step(&sampled_partial_movements, false)
    }

    /// Writes to `output_waypoints` the waypoints from `start_position` to `goal_position`, around
    /// walls and `enemy_positions`. Returns false if there is no such path, and the straight line
    /// is written instead.
    fn find_path(
        self,
        start_position: Point,
        goal_position: Point,
        enemy_positions: &[Point],
        output_waypoints: &mut PathPoints,
    ) -> bool {
        let enemy_bounding_boxes = enemy_positions.iter().map(|&enemy_position| {
            Bounds::from_centre(enemy_position, CONTACT_DISTANCE - BASE_DIAMETER / 2)
        });
        let obstacle_shapes = self
            .rules
            .get_terrain_layout()
            .wall_and_building_bounds
            .iter()
            .copied()
            .chain(enemy_bounding_boxes)
            .map(Into::into);
        let path_query = PathQuery {
            start_point: start_position,
            goal_point: goal_position,
            clearance_radius: BASE_DIAMETER / 2,
            table_bounds: self.rules.get_table_bounds(),
        };
        let has_route = path_query.find_path(obstacle_shapes.clone(), output_waypoints);
        // A path may clip an obstacle next to its start, so next to an enemy it sidesteps first.
        let is_point_beside_enemy = |mover_position: Point, tested_enemy_position: Point| {
            Bounds::from_centre(tested_enemy_position, CONTACT_DISTANCE).contains(mover_position)
        };
        let would_collide_with_enemy = |first_leg_end: Point, blocking_enemy_position: Point| {
            start_position.is_point_near_segment(
                first_leg_end - start_position,
                blocking_enemy_position,
                BASE_DIAMETER - 1,
            )
        };
        if !enemy_positions.iter().any(|&enemy_position| {
            is_point_beside_enemy(start_position, enemy_position)
                && would_collide_with_enemy(output_waypoints[0], enemy_position)
                && !(goal_position - enemy_position).is_no_longer_than(CONTACT_DISTANCE)
        }) {
            return has_route;
        }
        let positions_adjacent_to_start = Facing::ALL
            .iter()
            .map(|direction| start_position + direction.to_vector_of_length(BASE_DIAMETER));
        let clear_sidesteps = positions_adjacent_to_start.filter(|&sidestep_position| {
            self.is_position_passable(sidestep_position)
                && enemy_positions.iter().all(|&enemy_position| {
                    !is_point_beside_enemy(sidestep_position, enemy_position)
                        && !would_collide_with_enemy(sidestep_position, enemy_position)
                })
        });
        let best_sidestep = clear_sidesteps.min_by_key(|&sidestep_position| {
            (
                (goal_position - sidestep_position).length_squared(),
                (self.rules.get_table_bounds().get_centre() - sidestep_position).length_squared(),
            )
        });
        let Some(sidestep_position) = best_sidestep else { return has_route };
        output_waypoints.clear();
        output_waypoints.push(sidestep_position);
        PathQuery { start_point: sidestep_position, ..path_query }
            .find_path(obstacle_shapes, output_waypoints)
    }

    /// Returns the first Move toward one of `goal_positions` that is not blocked, or else the longest.
    /// If `are_goals_clustered`, walls that cut off one goal cut off all, so the rest are not tried.
    fn plan_first_unblocked_move(
        self,
        figure_id: FigureId,
        goal_positions: impl Iterator<Item = Point>,
        are_goals_clustered: bool,
    ) -> Option<Movement> {
        let mut farthest_blocked_move: Option<Movement> = None;
        for goal_position in goal_positions {
            let (has_route, planned_movement) =
                self.plan_move_and_check_route(figure_id, goal_position);
            match planned_movement {
                Some(planned_movement) if !planned_movement.is_blocked => {
                    return Some(planned_movement);
                }
                Some(planned_movement)
                    if farthest_blocked_move.is_none_or(|longest_move| {
                        longest_move.distance < planned_movement.distance
                    }) =>
                {
                    farthest_blocked_move = Some(planned_movement);
                }
                _ => {}
            }
            if are_goals_clustered
                && !has_route
                && !self.is_line_clear(self.get_figure(figure_id).position, goal_position)
            {
                break;
            }
        }
        farthest_blocked_move
    }

    fn is_difficult_ground(self, position: Point) -> bool {
        let base_bounds = Bounds::from_centre(position, BASE_DIAMETER / 2).into();
        self.rules
            .get_terrain_layout()
            .difficult_areas
            .iter()
            .any(|difficult_area| difficult_area.overlaps(&base_bounds))
    }

    /// Returns the first Move toward the nearest free position at `stopping_distance` from `target_id`.
    pub fn plan_approach(
        self,
        figure_id: FigureId,
        target_id: FigureId,
        stopping_distance: Length,
    ) -> Option<Movement> {
        let (start_position, target_position) =
            (self.get_figure(figure_id).position, self.get_figure(target_id).position);
        let is_position_available = |&position: &Point| {
            self.can_stand_at(figure_id, position) && self.is_line_clear(position, target_position)
        };
        let direct_goal = Some(offset_point_along_direction(
            target_position,
            start_position - target_position,
            stopping_distance,
        ))
        .filter(is_position_available);
        let fallback_goals = std::iter::once_with(|| {
            let mut free_positions = self
                .iter_points_nearest_first(
                    start_position,
                    iter_ring_points(target_position, stopping_distance),
                )
                .filter(is_position_available)
                .peekable();
            let is_target_surrounded = free_positions.peek().is_none()
                && !self.are_figures_within(
                    figure_id,
                    target_id,
                    SPEAR_REACH_DISTANCE + BASE_DIAMETER,
                );
            free_positions.chain(is_target_surrounded.then(|| {
                offset_point_along_direction(
                    target_position,
                    start_position - target_position,
                    SPEAR_REACH_DISTANCE,
                )
            }))
        });
        self.plan_first_unblocked_move(
            figure_id,
            direct_goal.into_iter().chain(fallback_goals.flatten()),
            self.rules.revision_rulings.abandons_unreachable_target,
        )
    }

    /// Ties go to the more central point. Few points are consumed, so they are not sorted up front.
    fn iter_points_nearest_first(
        self,
        reference_point: Point,
        points: impl Iterator<Item = Point>,
    ) -> impl Iterator<Item = Point> {
        let table_centre = self.rules.get_table_bounds().get_centre();
        let get_sort_key = |candidate_point: Point| {
            (candidate_point - reference_point).length_squared() << 32
                | (candidate_point - table_centre).length_squared()
        };
        let mut remaining_keyed_points: Vec<_> =
            points.map(|position| (get_sort_key(position), position)).collect();
        std::iter::from_fn(move || {
            let nearest_index = (0..remaining_keyed_points.len())
                .min_by_key(|&keyed_point_index| remaining_keyed_points[keyed_point_index].0)?;
            Some(remaining_keyed_points.remove(nearest_index).1)
        })
    }

    /// Returns a Move toward the side's own edge, by the shortest open path (CQ33).
    pub fn plan_flight(self, figure_id: FigureId) -> Option<Movement> {
        let (figure_position, edge_y) =
            (self.get_figure(figure_id).position, self.get_home_edge_y(figure_id));
        let obstacle_end_xs =
            self.rules.get_terrain_layout().wall_and_building_bounds.iter().flat_map(
                |obstacle_bounds| {
                    [
                        obstacle_bounds.min_corner.x - BASE_DIAMETER,
                        obstacle_bounds.max_corner.x + BASE_DIAMETER,
                    ]
                },
            );
        let exit_xs = (-4..=4)
            .map(|lateral_step_count| {
                figure_position.x + lateral_step_count * 3 * BASE_DIAMETER / 2
            })
            .chain(obstacle_end_xs);
        let exit_points = self
            .iter_points_nearest_first(figure_position, exit_xs.map(|x| Point { x, y: edge_y }));
        self.plan_first_unblocked_move(
            figure_id,
            exit_points
                .filter(|&exit_point| self.can_stand_at(figure_id, exit_point))
                .take(MAX_TABLE_EXIT_CANDIDATE_COUNT),
            false,
        )
    }

    /// Returns the `y` of a figure's centre when its base touches its own edge.
    pub fn get_home_edge_y(self, figure_id: FigureId) -> Length {
        if self.get_figure(figure_id).side == SideColor::Red {
            BASE_DIAMETER / 2
        } else {
            self.rules.get_table_bounds().max_corner.y - BASE_DIAMETER / 2
        }
    }

    /// The Move that takes a figure farthest from all enemies, if any is within `retreat_trigger_distance`.
    pub fn plan_retreat(
        self,
        figure_id: FigureId,
        retreat_trigger_distance: Length,
    ) -> Option<Movement> {
        let get_squared_clearance = |candidate_position: Point| {
            self.iter_enemies(figure_id)
                .map(|enemy_id| {
                    (self.get_figure(enemy_id).position - candidate_position).length_squared()
                })
                .min()
                .unwrap_or(i64::MAX)
        };
        let (figure_position, figure_type) =
            (self.get_figure(figure_id).position, self.get_figure_type(figure_id));
        self.iter_enemies(figure_id).find(|&enemy_id| {
            self.are_figures_within(figure_id, enemy_id, retreat_trigger_distance)
        })?;
        let goal_positions = Facing::ALL.iter().map(|direction| {
            figure_position
                + direction.to_vector_of_length(
                    figure_type.move_distance.max(figure_type.mounted_move_distance),
                )
        });
        let candidate_movements = goal_positions
            .filter_map(|goal_position| self.plan_move(figure_id, goal_position))
            .filter(|candidate_movement| {
                get_squared_clearance(candidate_movement.destination)
                    > get_squared_clearance(figure_position)
            });
        candidate_movements.max_by_key(|candidate_movement| {
            (
                get_squared_clearance(candidate_movement.destination),
                -(candidate_movement.destination - self.rules.get_table_bounds().get_centre())
                    .length_squared(),
            )
        })
    }
}

/// Returns the point just inside `offset_distance` from `start_point`, along `direction_vector`.
pub fn offset_point_along_direction(
    start_point: Point,
    direction_vector: Point,
    offset_distance: Length,
) -> Point {
    start_point + direction_vector.with_length(offset_distance - 2)
}

/// Sixteen points just inside `radius` from `centre`, clockwise from the north.
fn iter_ring_points(centre: Point, radius: Length) -> impl Iterator<Item = Point> {
    let [north_vector, north_east, east_vector] = [Facing::North, Facing::NorthEast, Facing::East]
        .map(|compass_facing| compass_facing.to_vector_of_length(INCH));
    let mut current_quadrant_offsets =
        [north_vector, north_vector + north_east, north_east, north_east + east_vector].map(
            |direction_vector| offset_point_along_direction(Point::ZERO, direction_vector, radius),
        );
    (0..16).map(move |point_index| {
        let offset_from_centre = current_quadrant_offsets[point_index % 4];
        current_quadrant_offsets[point_index % 4] = offset_from_centre.to_perpendicular();
        centre + offset_from_centre
    })
}
