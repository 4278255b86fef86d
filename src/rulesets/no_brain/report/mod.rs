//! Text and pictures.

mod attack_dice;
mod combat_log;
mod descriptions;
mod errors;
mod house_rules;
mod odds;
mod order_hints;
mod order_menu;
mod scene;
mod summary;
mod type_errors;

pub use self::house_rules::describe_moves_per_turn;
