//! The bots.

mod simple;
mod strong;

pub use self::simple::plan_simple_bot_moves;
