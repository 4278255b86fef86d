//! Text and pictures.

mod combat_log;
mod deployment_menu;
mod descriptions;
mod input_errors;
mod odds;
mod order_menu;
mod orders;
mod roll_samples;
mod roster;
mod rule_errors;
mod scene;
mod summary;
