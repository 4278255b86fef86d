//! Text and pictures.

mod combat_log;
mod descriptions;
mod errors_in_orders;
mod errors_in_scenarios;
mod event_text;
mod odds;
mod order_menu;
mod orders;
mod roll_samples;
mod roster;
mod scene;
mod summary;
