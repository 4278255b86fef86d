//! Finds the shortest path around obstacles.

use arrayvec::ArrayVec;

use super::bounds::Bounds;
use super::length::Length;
use super::point::Point;
use super::shape::Shape;

/// The maximum number of obstacles in one search, which bounds its cost.
const MAX_SEARCH_OBSTACLE_COUNT: usize = 16;
/// The corners of all the obstacles, and both ends of the path.
const MAX_SEARCH_WAYPOINT_COUNT: usize = 4 * MAX_SEARCH_OBSTACLE_COUNT + 2;

/// The waypoints of a path, ending with its goal.
pub type PathPoints = ArrayVec<Point, MAX_SEARCH_WAYPOINT_COUNT>;

/// A pathfinding query for a piece that needs a clearance of `clearance_radius`.
#[derive(Clone, Copy)]
pub struct PathQuery {
    pub start_point: Point,
    pub goal_point: Point,
    pub clearance_radius: Length,
    pub table_bounds: Bounds,
}

impl PathQuery {
    /// Appends the shortest path around `obstacles` to `output_path_points`. If there is none, it appends
    /// the straight one and returns false.
    pub fn find_path(
        self,
        obstacles: impl Iterator<Item = Shape> + Clone,
        output_path_points: &mut PathPoints,
    ) -> bool {
        let (initial_point_count, mut active_obstacles) =
            (output_path_points.len(), ArrayVec::<Shape, MAX_SEARCH_OBSTACLE_COUNT>::new());
        output_path_points.push(self.goal_point);
        // Most obstacles are irrelevant, so each is added to the search only when a path hits it.
        while !active_obstacles.is_full() {
            let (previous_obstacle_count, waypoints) =
                (active_obstacles.len(), &output_path_points[initial_point_count..]);
            let blocks_path = |obstacle: &Shape| {
                let mut segment_start = self.start_point;
                waypoints.iter().any(|&segment_end| {
                    self.is_segment_blocked(
                        std::mem::replace(&mut segment_start, segment_end),
                        segment_end,
                        obstacle,
                    )
                })
            };
            obstacles.clone().for_each(|obstacle| {
                if blocks_path(&obstacle)
                    && !obstacle.contains(self.goal_point)
                    && !active_obstacles[..previous_obstacle_count].contains(&obstacle)
                {
                    let _ = active_obstacles.try_push(obstacle);
                }
            });
            if active_obstacles.len() == previous_obstacle_count {
                return true;
            }
            output_path_points.truncate(initial_point_count);
            if self
                .search_shortest_path(&active_obstacles, output_path_points, SearchOrder::AStar)
                .is_none()
            {
                output_path_points.push(self.goal_point);
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn is_segment_blocked(
        self,
        segment_start: Point,
        segment_end: Point,
        obstacle: &Shape,
    ) -> bool {
        let inflated_obstacle_bounds = obstacle.bounds.with_margin(self.clearance_radius);
        // A piece that starts close to an obstacle must still be able to move away from it.
        let is_endpoint_near_obstacle = |endpoint| {
            ((endpoint == self.start_point) | (endpoint == self.goal_point))
                & inflated_obstacle_bounds.contains(endpoint)
        };
        inflated_obstacle_bounds.intersects_segment(segment_start, segment_end)
            && (!(is_endpoint_near_obstacle(segment_start)
                | is_endpoint_near_obstacle(segment_end))
                || (obstacle.intersects_segment(segment_start, segment_end)
                    && !obstacle.contains(self.goal_point)))
    }

    /// Searches the corners of `obstacles`, from the goal outward. Of paths with equal lengths, the
    /// one nearer to the table's centre is chosen.
    fn search_shortest_path(
        self,
        obstacles: &[Shape],
        output_path_points: &mut PathPoints,
        search_order: SearchOrder,
    ) -> Option<()> {
        let Self { start_point, goal_point, clearance_radius, table_bounds } = self;
        let mut unexpanded_waypoints = ArrayVec::<Waypoint, MAX_SEARCH_WAYPOINT_COUNT>::new();
        for inflated_obstacle_corner in obstacles.iter().flat_map(|obstacle| {
            obstacle.bounds.with_margin(clearance_radius + clearance_radius / 5).get_corners()
        }) {
            if table_bounds.with_margin(-clearance_radius).contains(inflated_obstacle_corner)
                && !(inflated_obstacle_corner - start_point).is_no_longer_than(clearance_radius / 4)
            {
                unexpanded_waypoints.push(Waypoint {
                    position: inflated_obstacle_corner,
                    heuristic_distance_to_start: if search_order == SearchOrder::Dijkstra {
                        0
                    } else {
                        (inflated_obstacle_corner - start_point).length()
                    },
                    best_known_cost_to_goal: PathCost::UNREACHABLE,
                    next_waypoint_index: 0,
                });
            }
        }
        unexpanded_waypoints.push(Waypoint {
            position: start_point,
            heuristic_distance_to_start: 0,
            best_known_cost_to_goal: PathCost::UNREACHABLE,
            next_waypoint_index: 0,
        });
        let mut closed_waypoints = ArrayVec::<Waypoint, MAX_SEARCH_WAYPOINT_COUNT>::new();
        closed_waypoints.push(Waypoint {
            position: goal_point,
            heuristic_distance_to_start: 0,
            best_known_cost_to_goal: PathCost::default(),
            next_waypoint_index: 0,
        });
        loop {
            let expanded_waypoint_index = closed_waypoints.len() - 1;
            let Waypoint {
                position: expanded_position,
                best_known_cost_to_goal: expanded_path_cost,
                ..
            } = closed_waypoints[expanded_waypoint_index];
            let next_waypoint_centre_distance =
                (expanded_position - table_bounds.get_centre()).length();
            for unexpanded_waypoint in &mut unexpanded_waypoints {
                let path_length = expanded_path_cost.path_length
                    + (expanded_position - unexpanded_waypoint.position).length();
                let candidate_cost = PathCost {
                    path_length,
                    next_waypoint_centre_distance,
                    length_from_next_waypoint: expanded_path_cost.path_length,
                };
                if candidate_cost > unexpanded_waypoint.best_known_cost_to_goal
                    || obstacles.iter().any(|obstacle| {
                        self.is_segment_blocked(
                            unexpanded_waypoint.position,
                            expanded_position,
                            obstacle,
                        )
                    })
                {
                    continue;
                } else if candidate_cost < unexpanded_waypoint.best_known_cost_to_goal {
                    (
                        unexpanded_waypoint.best_known_cost_to_goal,
                        unexpanded_waypoint.next_waypoint_index,
                    ) = (candidate_cost, expanded_waypoint_index);
                } else if search_order == SearchOrder::AStar {
                    return self.search_shortest_path(
                        obstacles,
                        output_path_points,
                        SearchOrder::Dijkstra,
                    );
                }
            }
            let best_waypoint_index =
                (0..unexpanded_waypoints.len()).min_by_key(|&waypoint_index| {
                    unexpanded_waypoints[waypoint_index].get_search_priority()
                })?;
            let mut best_waypoint = unexpanded_waypoints.swap_remove(best_waypoint_index);
            if best_waypoint.best_known_cost_to_goal == PathCost::UNREACHABLE {
                return None;
            } else if best_waypoint.position == start_point {
                while best_waypoint.next_waypoint_index > 0 {
                    best_waypoint = closed_waypoints[best_waypoint.next_waypoint_index];
                    output_path_points.push(best_waypoint.position);
                }
                output_path_points.push(goal_point);
                return Some(());
            }
            closed_waypoints.push(best_waypoint);
        }
    }
}

/// The order in which a search expands waypoints.
#[derive(Clone, Copy, PartialEq)]
enum SearchOrder {
    /// The faster order.
    AStar,
    /// Of two paths that tie in every cost, the rules use the one that this order finds first.
    Dijkstra,
}

#[derive(Clone, Copy)]
struct Waypoint {
    position: Point,
    /// The straight-line distance to the start of the path.
    heuristic_distance_to_start: Length,
    best_known_cost_to_goal: PathCost,
    /// The index of the next waypoint in the closed set, in which the goal is first.
    next_waypoint_index: usize,
}

impl Waypoint {
    /// Returns the A* priority: a lower bound on the path's length, then the distance to the goal.
    fn get_search_priority(self) -> i64 {
        i64::from(self.best_known_cost_to_goal.path_length + self.heuristic_distance_to_start) << 32
            | i64::from(self.best_known_cost_to_goal.path_length)
    }
}

/// The cost of the best known path from a waypoint to the goal.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct PathCost {
    path_length: Length,
    /// The distance from the next waypoint to the centre of the table.
    next_waypoint_centre_distance: Length,
    /// The path length from the next waypoint to the goal.
    length_from_next_waypoint: Length,
}

impl PathCost {
    const UNREACHABLE: Self = Self {
        path_length: Length::MAX / 2,
        next_waypoint_centre_distance: 0,
        length_from_next_waypoint: 0,
    };
}
