//! The bots.

mod simple;
mod strong;

pub use self::simple::choose_simple_orders;
