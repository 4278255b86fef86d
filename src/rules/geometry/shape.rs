//! Bases and terrain, all as parallelograms. Shapes that only touch do not overlap.

use super::bounds::Bounds;
use super::length::Length;
use super::point::{Facing, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// Its bounding box, which has the same centre.
    pub bounds: Bounds,
    /// Its front edge from left to right, and its right edge from front to back.
    edge_vectors: [Point; 2],
}

impl From<Bounds> for Shape {
    fn from(bounds: Bounds) -> Self {
        let Point { x: width, y: depth } = bounds.max_corner - bounds.min_corner;
        Self { bounds, edge_vectors: [Point { x: width, y: 0 }, Point { x: 0, y: -depth }] }
    }
}

impl Shape {
    #[inline(always)]
    pub fn from_unit_base(centre: Point, facing: Facing, width: Length, depth: Length) -> Self {
        let (half_depth_vector, half_width_vector) = (
            Point::ZERO - facing.to_vector_of_length(depth / 2),
            facing.to_vector_of_length(width / 2).to_perpendicular(),
        );
        let half_bounds_size_vector = half_depth_vector.abs() + half_width_vector.abs();
        let bounds = Bounds {
            min_corner: centre - half_bounds_size_vector,
            max_corner: centre + half_bounds_size_vector,
        };
        Self {
            bounds,
            edge_vectors: [
                half_width_vector + half_width_vector,
                half_depth_vector + half_depth_vector,
            ],
        }
    }

    pub fn from_line(line_start: Point, line_end: Point, thickness: Length) -> Self {
        let half_thickness_vector =
            (line_end - line_start).to_perpendicular().with_length(thickness / 2);
        let Bounds { min_corner, max_corner } = Bounds::from_corners(line_start, line_end);
        let bounds = Bounds {
            min_corner: min_corner - half_thickness_vector.abs(),
            max_corner: max_corner + half_thickness_vector.abs(),
        };
        Self {
            bounds,
            edge_vectors: [half_thickness_vector + half_thickness_vector, line_start - line_end],
        }
    }

    /// Returns the corners, clockwise from the front left. A line or a point has duplicates.
    pub fn get_corners(&self) -> [Point; 4] {
        let [front_edge, side_edge] = self.edge_vectors;
        let front_left_corner =
            (self.get_doubled_centre() - front_edge - side_edge).scale_by_ratio(1, 2);
        [
            front_left_corner,
            front_left_corner + front_edge,
            front_left_corner + front_edge + side_edge,
            front_left_corner + side_edge,
        ]
    }

    /// Returns twice the centre, since the centre itself may not have integer coordinates.
    fn get_doubled_centre(&self) -> Point {
        self.bounds.min_corner + self.bounds.max_corner
    }

    /// Returns the front edge of a base.
    pub fn get_front_edge(&self) -> Self {
        let [front_left_corner, front_right_corner, ..] = self.get_corners();
        Self {
            bounds: Bounds::from_corners(front_left_corner, front_right_corner),
            edge_vectors: [front_right_corner - front_left_corner, Point::ZERO],
        }
    }

    /// Whether its edges are parallel to the table's, so that it fills its bounding box.
    #[inline(always)]
    fn is_axis_aligned(&self) -> bool {
        let is_edge_aligned = |edge_vector: Point| (edge_vector.x == 0) | (edge_vector.y == 0);
        is_edge_aligned(self.edge_vectors[0]) & is_edge_aligned(self.edge_vectors[1])
    }

    /// Whether this overlaps `other_shape` at any moment of a straight move by `move_offset`.
    #[inline(always)]
    pub fn overlaps_during_move(&self, move_offset: Point, other_shape: &Self) -> bool {
        self.bounds.get_swept_bounds(move_offset).overlaps(other_shape.bounds)
            && !self.has_separating_axis(move_offset, other_shape)
    }

    /// The separating axis test: convex shapes are disjoint if and only if their projections onto
    /// the normal of some edge are. A move adds `move_offset` as an edge. Projections of edges add up.
    #[inline(always)]
    fn has_separating_axis(&self, move_offset: Point, other_shape: &Self) -> bool {
        let centre_offset =
            other_shape.get_doubled_centre() - self.get_doubled_centre() - move_offset;
        let edge_vectors = [
            move_offset,
            self.edge_vectors[0],
            self.edge_vectors[1],
            other_shape.edge_vectors[0],
            other_shape.edge_vectors[1],
        ];
        let is_separating_axis = |edge_direction: Point| {
            let projection_sum: i64 = edge_vectors
                .iter()
                .map(|edge_vector| edge_vector.cross(edge_direction).abs())
                .sum();
            (centre_offset.cross(edge_direction).abs() >= projection_sum)
                & (edge_direction != Point::ZERO)
        };
        // The bounding box test has already covered axis-aligned edges.
        is_separating_axis(move_offset)
            || (!self.is_axis_aligned()
                && (is_separating_axis(edge_vectors[1]) | is_separating_axis(edge_vectors[2])))
            || (!other_shape.is_axis_aligned()
                && (is_separating_axis(edge_vectors[3]) | is_separating_axis(edge_vectors[4])))
    }

    #[inline(always)]
    pub fn overlaps(&self, other_shape: &Self) -> bool {
        self.overlaps_during_move(Point::ZERO, other_shape)
    }

    /// Whether the line between two points passes through this.
    #[inline(always)]
    pub fn intersects_segment(&self, segment_start: Point, segment_end: Point) -> bool {
        self.bounds.intersects_segment(segment_start, segment_end)
            && (self.is_axis_aligned()
                || Self::from(Bounds::from_centre(segment_start, 0))
                    .overlaps_during_move(segment_end - segment_start, self))
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.intersects_segment(point, point)
    }

    /// Returns the vector from `point` to the nearest point on this shape's boundary.
    #[inline]
    pub fn get_offset_to_boundary(&self, point: Point) -> Point {
        let Bounds { min_corner, max_corner } = self.bounds;
        if self.is_axis_aligned() && !self.bounds.contains(point) {
            let nearest_point = Point {
                x: point.x.max(min_corner.x).min(max_corner.x),
                y: point.y.max(min_corner.y).min(max_corner.y),
            };
            return nearest_point - point;
        }
        let corners = self.get_corners();
        let get_edge_offset = |corner_index: usize| {
            let (edge_start, edge_end) =
                (corners[corner_index] - point, corners[(corner_index + 1) % 4] - point);
            let edge_vector = edge_end - edge_start;
            match (edge_start.dot(edge_vector), edge_end.dot(edge_vector)) {
                (0.., _) => edge_start,
                (_, ..=0) => edge_end,
                _ => edge_vector
                    .to_perpendicular()
                    .scale_by_ratio(edge_start.cross(edge_vector), edge_vector.length_squared()),
            }
        };
        // Tie-breaking must not depend on the winding order of the corners.
        let edge_offset_vectors = [0, 1, 2, 3].map(get_edge_offset);
        edge_offset_vectors
            .into_iter()
            .min_by_key(|edge_offset_vector| {
                (edge_offset_vector.length_squared(), edge_offset_vector.x.abs())
            })
            .unwrap_or_default()
    }

    /// Whether this and `other_shape` are less than `distance_limit` apart, which must be more than 0.
    #[inline]
    pub fn is_within_distance(&self, distance_limit: Length, other_shape: &Self) -> bool {
        let has_corner_near_shape = |source_shape: &Self, target_shape: &Self| {
            let search_bounds = target_shape.bounds.with_margin(distance_limit + 1);
            let is_corner_near_target = |corner| {
                target_shape.get_offset_to_boundary(corner).is_no_longer_than(distance_limit - 1)
            };
            source_shape
                .get_corners()
                .into_iter()
                .any(|corner| search_bounds.contains(corner) && is_corner_near_target(corner))
        };
        self.bounds.with_margin(distance_limit).overlaps(other_shape.bounds)
            && (self.overlaps(other_shape)
                || has_corner_near_shape(self, other_shape)
                || has_corner_near_shape(other_shape, self))
    }

    /// Whether any of this is within 45° of `facing`, as seen from `viewpoint`.
    pub fn is_in_front_arc_of(&self, viewpoint: Point, facing: Facing) -> bool {
        self.get_corners().iter().any(|&corner| (corner - viewpoint).is_in_front_arc(facing))
            || self.get_offset_to_boundary(viewpoint).is_in_front_arc(facing)
    }
}

/// A line that grazes an obstacle is retested at this distance to each side.
const GRAZING_LINE_RETEST_OFFSET: Length = 2;

impl Point {
    /// Returns the first of `keyed_obstacles` that blocks the line from here along `line_vector`. The line may
    /// graze one obstacle, but not pass between two that touch.
    pub fn find_blocking_obstacle<T>(
        self,
        line_vector: Self,
        keyed_obstacles: impl Iterator<Item = (T, Shape)> + Clone,
    ) -> Option<T> {
        let mut was_any_obstacle_near = false;
        for (obstacle_key, obstacle_shape) in keyed_obstacles.clone() {
            if obstacle_shape
                .bounds
                .with_margin(GRAZING_LINE_RETEST_OFFSET + 1)
                .intersects_segment(self, self + line_vector)
            {
                if obstacle_shape.intersects_segment(self, self + line_vector) {
                    return Some(obstacle_key);
                }
                was_any_obstacle_near = true;
            }
        }
        let retest_offset_vector = was_any_obstacle_near
            .then(|| line_vector.to_perpendicular().with_length(GRAZING_LINE_RETEST_OFFSET))?;
        let find_first_crossed_obstacle = |line_start| {
            keyed_obstacles.clone().find(|(_, obstacle_shape)| {
                obstacle_shape.intersects_segment(line_start, line_start + line_vector)
            })
        };
        find_first_crossed_obstacle(self + retest_offset_vector)
            .and_then(|_| find_first_crossed_obstacle(self - retest_offset_vector))
            .map(|(obstacle_key, _)| obstacle_key)
    }
}
