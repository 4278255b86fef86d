//! Scenarios and orders as YAML.

mod kit;
mod names;
mod position;
mod read_orders;
mod read_plan;
mod schema;
mod write_orders;
pub mod yaml;

pub use self::write_orders::format_plan;
