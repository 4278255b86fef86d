//! Text and pictures.

mod actions;
mod combat_log;
mod component_errors;
mod components;
mod descriptions;
mod die_meanings;
mod errors;
mod item_counts;
mod odds;
mod order_menu;
mod position_tiles;
mod private_slots;
mod quote;
mod roll_samples;

pub use self::private_slots::PrivateSlots;
pub use self::quote::quote_report_text;
