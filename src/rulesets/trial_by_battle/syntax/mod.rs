//! Scenarios and orders as YAML.

mod names;
mod position;
mod read_orders;
mod scenario;
mod schema;
mod types;
mod write_orders;
mod yaml;

pub use self::types::HitDieDisplay;
