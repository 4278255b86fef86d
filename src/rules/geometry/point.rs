//! Points, vectors and the eight facings.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::length::{INCH, InchesDisplay, Length};
use crate::input::{Keyword, TokenStream, keywords};
use crate::rules::error::RulesError;

/// A position east and north of the south-west corner, or a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[Length; 2]", into = "[Length; 2]")]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

/// The exclusive limit of a stored coordinate, so that no sum of a few overflows.
const MAX_COORDINATE_EXCLUSIVE: Length = 100_000;

impl TryFrom<[Length; 2]> for Point {
    type Error = RulesError;

    fn try_from([x, y]: [Length; 2]) -> Result<Self, Self::Error> {
        let is_in_range =
            [x, y].iter().all(|coordinate| (0..MAX_COORDINATE_EXCLUSIVE).contains(coordinate));
        let point = Self { x, y };
        if is_in_range { Ok(point) } else { Err(RulesError::PointOutOfRange { point }) }
    }
}

impl From<Point> for [Length; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Point {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    pub fn to_yaml(self) -> String {
        format!("[{}, {}]", InchesDisplay(self.x), InchesDisplay(self.y))
    }

    pub fn dot(self, other_vector: Self) -> i64 {
        i64::from(self.x) * i64::from(other_vector.x)
            + i64::from(self.y) * i64::from(other_vector.y)
    }

    /// Returns this vector's component to the right of `other_vector`, times the length of `other_vector`.
    pub fn cross(self, other_vector: Self) -> i64 {
        self.dot(other_vector.to_perpendicular())
    }

    /// Returns the component-wise absolute value.
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    pub fn length_squared(self) -> i64 {
        self.dot(self)
    }

    /// Whether this vector is no longer than `max_length`.
    pub fn is_no_longer_than(self, max_length: Length) -> bool {
        self.length_squared() <= i64::from(max_length).pow(2)
    }

    /// Rounds to the nearest tenth of an inch, for display.
    pub fn round_to_tenths(self) -> Self {
        Self { x: self.x.saturating_add(5) / 10 * 10, y: self.y.saturating_add(5) / 10 * 10 }
    }

    /// Whether `point` is beside the segment from here by `segment_vector`, and nearer than `max_distance`.
    pub fn is_point_near_segment(
        self,
        segment_vector: Self,
        point: Self,
        max_distance: Length,
    ) -> bool {
        let (parallel_component, perpendicular_component) =
            ((point - self).dot(segment_vector), (point - self).cross(segment_vector));
        (0..segment_vector.length_squared()).contains(&parallel_component)
            & (i128::from(perpendicular_component).pow(2)
                < i128::from(i64::from(max_distance).pow(2) * segment_vector.length_squared()))
    }

    /// Returns this vector rotated 90° clockwise.
    pub fn to_perpendicular(self) -> Self {
        Self { x: self.y, y: -self.x }
    }

    /// Returns the length rounded up, so that comparing it with a maximum distance is exact.
    pub fn length(self) -> Length {
        // The float estimate is the root rounded down or up, and integer arithmetic corrects it.
        let length_squared = self.length_squared();
        let mut square_root = (length_squared as f64).sqrt() as i64;
        square_root += i64::from(square_root * square_root < length_squared);
        debug_assert!(
            square_root * square_root >= length_squared
                && (square_root == 0 || (square_root - 1).pow(2) < length_squared)
        );
        square_root as Length
    }

    /// Returns this vector times `numerator / denominator`.
    pub fn scale_by_ratio(self, numerator: i64, denominator: i64) -> Self {
        let scale_component = |component: Length| {
            (i64::from(component) * numerator).checked_div(denominator).unwrap_or(0) as Length
        };
        Self { x: scale_component(self.x), y: scale_component(self.y) }
    }

    /// Returns the longest vector in this direction that is no longer than `target_length`.
    pub fn with_length(self, target_length: Length) -> Self {
        // Measuring a longer vector in the same direction reduces the rounding error.
        let magnified_vector = self
            .scale_by_ratio(i64::from(1_000_000 / self.x.abs().max(self.y.abs()).max(1)).max(1), 1);
        magnified_vector.scale_by_ratio(target_length.into(), magnified_vector.length().into())
    }

    /// Whether this vector is within 45° of `facing`.
    pub fn is_in_front_arc(self, facing: Facing) -> bool {
        self.dot(facing.to_direction_vector())
            >= self.dot(facing.to_direction_vector().to_perpendicular()).abs()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// Formats as "12 20.5", which is also valid in orders.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", InchesDisplay(self.x), InchesDisplay(self.y))
    }
}

keywords! {
    Facing, "a facing" {
        North = "north", NorthEast = "north-east", East = "east", SouthEast = "south-east",
        South = "south", SouthWest = "south-west", West = "west", NorthWest = "north-west",
    }
}

impl Facing {
    /// Returns the facing nearest to the direction of `direction_vector`, or `None` if `direction_vector` is zero.
    pub fn from_vector(direction_vector: Point) -> Option<Self> {
        // tan 22.5° is √2 - 1.
        let [absolute_x, absolute_y] = [direction_vector.x, direction_vector.y]
            .map(|vector_component| i64::from(vector_component).abs());
        let get_zero_or_one_axis_step = |component_magnitude: i64, other_component: i64| {
            Length::from(
                (component_magnitude + other_component).pow(2) > 2 * other_component.pow(2),
            )
        };
        let facings_by_axis_signs = [
            [Some(Self::SouthWest), Some(Self::South), Some(Self::SouthEast)],
            [Some(Self::West), None, Some(Self::East)],
            [Some(Self::NorthWest), Some(Self::North), Some(Self::NorthEast)],
        ];
        let (x_sign, y_sign) = (
            direction_vector.x.signum() * get_zero_or_one_axis_step(absolute_x, absolute_y),
            direction_vector.y.signum() * get_zero_or_one_axis_step(absolute_y, absolute_x),
        );
        facings_by_axis_signs[(y_sign + 1) as usize][(x_sign + 1) as usize]
    }

    /// Reads a facing such as `north east`, `northeast` or `NE`, if one comes next.
    pub fn take_from_tokens(tokens: &mut TokenStream) -> Option<Self> {
        tokens.take_matching_phrase_value(Self::ALL.iter().flat_map(|&facing| {
            let facing_spellings = [
                facing.name().into(),
                facing.name().replace('-', ""),
                facing.get_abbreviation().to_lowercase(),
            ];
            facing_spellings.map(|facing_spelling| (facing_spelling, facing))
        }))
    }

    pub fn get_abbreviation(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }

    pub fn to_direction_vector(self) -> Point {
        static DIRECTION_VECTORS: [(Length, Length); 8] =
            [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
        let (x, y) = DIRECTION_VECTORS[self as usize];
        Point { x, y }
    }

    /// Returns a vector of at most `length` in this direction.
    pub fn to_vector_of_length(self, length: Length) -> Point {
        let fixed_point_axis_scale = [100_000, 70_710][self as usize % 2];
        let (Point { x, y }, axis_length) = (
            self.to_direction_vector(),
            (i64::from(length) * fixed_point_axis_scale / 100_000) as Length,
        );
        Point { x: x * axis_length, y: y * axis_length }
    }

    /// Returns the component of `offset_vector` in this direction.
    pub fn measure_forward_component(self, offset_vector: Point) -> Length {
        (offset_vector.dot(self.to_vector_of_length(100_000)) / 100_000) as Length
    }

    /// Returns this facing rotated clockwise by `step_count` times 45°.
    pub fn rotate_clockwise(self, step_count: usize) -> Self {
        Self::ALL[(self as usize + step_count) % 8]
    }

    pub fn to_opposite(self) -> Self {
        self.rotate_clockwise(4)
    }

    /// Returns the minimum number of 45° turns from this facing to `target_facing`.
    pub fn count_rotation_steps_to(self, target_facing: Self) -> u8 {
        let rotation_step_count = (self as u8).abs_diff(target_facing as u8);
        rotation_step_count.min(8 - rotation_step_count)
    }
}

/// How many inches from its entry point an arriving piece may be placed.
const MAX_INCHES_FROM_ENTRY_POINT: Length = 12;

/// Returns the points an inch apart around `entry_point`, nearest first. Ties go to the one that is
/// farther back, and then farther left, for a piece that has `forward_facing`.
pub fn list_points_around_entry(entry_point: Point, forward_facing: Facing) -> Vec<Point> {
    let axis_offset_range_inches = -MAX_INCHES_FROM_ENTRY_POINT..=MAX_INCHES_FROM_ENTRY_POINT;
    let mut offsets_from_entry_point: Vec<_> = axis_offset_range_inches
        .clone()
        .flat_map(|forward_inches| {
            axis_offset_range_inches.clone().map(move |right_inches| {
                forward_facing.to_vector_of_length(forward_inches * INCH)
                    + forward_facing.rotate_clockwise(2).to_vector_of_length(right_inches * INCH)
            })
        })
        .filter(|offset_vector| offset_vector.is_no_longer_than(MAX_INCHES_FROM_ENTRY_POINT * INCH))
        .collect();
    offsets_from_entry_point.sort_by_key(|offset_vector| offset_vector.length_squared());
    offsets_from_entry_point.into_iter().map(|offset_vector| entry_point + offset_vector).collect()
}
