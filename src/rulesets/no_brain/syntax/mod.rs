//! Scenarios and orders as YAML.

mod house_rules;
mod read_combat;
mod read_figures;
mod read_moves;
mod read_orders;
mod scenario;
mod schema;
mod short_forms;
mod yaml;
