//! Scenarios and orders as YAML.

mod action_short_form;
mod card_list;
mod component_schema;
mod csv_import;
mod hand_short_form;
mod order_grammar;
mod purpose_check;
mod read_actions;
mod read_component_state;
mod read_components;
mod read_hand_action;
mod read_rolls;
mod scalars;
mod write_actions;
mod write_components;
mod yaml;
