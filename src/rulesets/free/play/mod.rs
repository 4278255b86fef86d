//! Checking orders and playing a turn.

mod action_context;
mod actions;
mod check;
mod check_actions;
mod check_components;
mod check_text;
mod decks;
mod dry_run;
mod hands;
mod secret_rolls;
mod slots;
mod turn;

pub use self::check::{check_next_side, check_orders, check_scenario_options, check_state};
pub use self::check_actions::{check_card_is_defined, list_possible_result_names};
pub use self::check_components::{
    check_component_name, check_component_state, check_components, check_counter_value, check_deck,
    check_deck_state, check_integer_magnitude, check_item_texts, check_no_slots, check_symbol_die,
    check_table,
};
pub use self::slots::{list_private_slots, list_required_claims, reset_slots_on_restart};
pub use self::turn::{list_due_sides, play_turn, withdraw_side};
