//! Axis-aligned bounding boxes, which answer most geometric queries cheaply.
//! Boxes that only touch do not overlap.

use super::length::{INCH, Length};
use super::point::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The south-west corner.
    pub min_corner: Point,
    /// The north-east corner.
    pub max_corner: Point,
}

impl Bounds {
    /// Returns the bounds of a table whose `width_in_inches` and `depth_in_inches` are in inches.
    pub fn from_table_size(width_in_inches: u32, depth_in_inches: u32) -> Self {
        let max_corner =
            Point { x: width_in_inches as Length * INCH, y: depth_in_inches as Length * INCH };
        Self { min_corner: Point::ZERO, max_corner }
    }

    /// Returns the square that extends `margin` from `centre`.
    pub fn from_centre(centre: Point, margin: Length) -> Self {
        Self { min_corner: centre, max_corner: centre }.with_margin(margin)
    }

    /// Returns the box with two opposite corners.
    pub fn from_corners(first_corner: Point, opposite_corner: Point) -> Self {
        Self::from_centre(first_corner, 0).union(Self::from_centre(opposite_corner, 0))
    }

    /// Returns the smallest box that contains this and `other_bounds`.
    pub fn union(self, other_bounds: Self) -> Self {
        Self {
            min_corner: Point {
                x: self.min_corner.x.min(other_bounds.min_corner.x),
                y: self.min_corner.y.min(other_bounds.min_corner.y),
            },
            max_corner: Point {
                x: self.max_corner.x.max(other_bounds.max_corner.x),
                y: self.max_corner.y.max(other_bounds.max_corner.y),
            },
        }
    }

    /// Returns this box, extended by `margin` on every side.
    pub fn with_margin(self, margin: Length) -> Self {
        let margin_vector = Point { x: margin, y: margin };
        Self {
            min_corner: self.min_corner - margin_vector,
            max_corner: self.max_corner + margin_vector,
        }
    }

    /// Returns the bounds of the area that this box covers in a straight move by `move_offset`.
    pub fn get_swept_bounds(self, move_offset: Point) -> Self {
        self.union(Self {
            min_corner: self.min_corner + move_offset,
            max_corner: self.max_corner + move_offset,
        })
    }

    pub fn get_centre(self) -> Point {
        (self.min_corner + self.max_corner).scale_by_ratio(1, 2)
    }

    /// Returns the corners, clockwise from the north-west.
    pub fn get_corners(self) -> [Point; 4] {
        let Self { min_corner, max_corner } = self;
        [
            Point { y: max_corner.y, ..min_corner },
            max_corner,
            Point { y: min_corner.y, ..max_corner },
            min_corner,
        ]
    }

    pub fn overlaps(self, other_bounds: Self) -> bool {
        (self.min_corner.x < other_bounds.max_corner.x)
            & (self.min_corner.y < other_bounds.max_corner.y)
            & (self.max_corner.x > other_bounds.min_corner.x)
            & (self.max_corner.y > other_bounds.min_corner.y)
    }

    pub fn contains(self, point: Point) -> bool {
        self.overlaps(Self::from_centre(point, 0))
    }

    /// Whether none of this is outside `outer_bounds`.
    pub fn is_inside(self, outer_bounds: Self) -> bool {
        (self.min_corner.x >= outer_bounds.min_corner.x)
            & (self.min_corner.y >= outer_bounds.min_corner.y)
            & (self.max_corner.x <= outer_bounds.max_corner.x)
            & (self.max_corner.y <= outer_bounds.max_corner.y)
    }

    /// Whether the line between two points passes through this.
    #[inline]
    pub fn intersects_segment(self, segment_start: Point, segment_end: Point) -> bool {
        // Both sides of the comparison are twice a perpendicular distance, times the line's length.
        let (segment_vector, box_size) =
            (segment_end - segment_start, self.max_corner - self.min_corner);
        let scaled_centre_distance =
            (self.min_corner + self.max_corner - segment_start - segment_start)
                .cross(segment_vector)
                .abs();
        let projected_box_size =
            box_size.dot(Point { x: segment_vector.y.abs(), y: segment_vector.x.abs() });
        self.overlaps(Self::from_corners(segment_start, segment_end))
            & ((scaled_centre_distance < projected_box_size) | (segment_vector == Point::ZERO))
    }

    /// Returns the boxes that remain of this one when `removed_box` is removed.
    pub fn subtract_box(self, removed_box: Self) -> Vec<Self> {
        if !self.overlaps(removed_box) {
            return vec![self];
        }
        let Self { min_corner, max_corner } = self;
        let (removed_min_x, removed_max_x) = (
            removed_box.min_corner.x.max(min_corner.x),
            removed_box.max_corner.x.min(max_corner.x),
        );
        let remainder_extents = [
            (min_corner.x, removed_min_x, min_corner.y, max_corner.y),
            (removed_max_x, max_corner.x, min_corner.y, max_corner.y),
            (removed_min_x, removed_max_x, min_corner.y, removed_box.min_corner.y),
            (removed_min_x, removed_max_x, removed_box.max_corner.y, max_corner.y),
        ];
        let remainder_boxes =
            remainder_extents.into_iter().map(|(min_x, max_x, min_y, max_y)| Self {
                min_corner: Point { x: min_x, y: min_y },
                max_corner: Point { x: max_x, y: max_y },
            });
        remainder_boxes
            .filter(|remainder_box| {
                remainder_box.min_corner.x < remainder_box.max_corner.x
                    && remainder_box.min_corner.y < remainder_box.max_corner.y
            })
            .collect()
    }
}
