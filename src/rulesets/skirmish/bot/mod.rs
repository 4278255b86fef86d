//! The bots.

mod passive;
mod simple;
mod strong;

pub use self::simple::choose_simple_bot_orders;
pub use self::strong::training;
