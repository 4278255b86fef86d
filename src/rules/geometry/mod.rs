//! Geometry for games on a measured table. It uses only integers, so every platform agrees, and it
//! rounds toward zero, so that a mirrored position produces a mirrored result.

mod bounds;
mod feature;
mod length;
mod pathfinding;
mod point;
mod read;
mod shape;

pub use self::bounds::Bounds;
pub use self::feature::{Feature, MAX_FEATURE_COUNT, TerrainProperties};
pub use self::length::{INCH, InchesDisplay, Length, round_up_to_tenth_inch};
pub use self::pathfinding::{PathPoints, PathQuery};
pub use self::point::{Facing, Point, list_points_around_entry};
pub use self::read::{
    NUMBER_WORDS, read_length, read_point, take_length, take_point, take_point_or_reject_number,
};
pub use self::shape::Shape;
