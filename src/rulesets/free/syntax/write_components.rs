//! Writes components and their state as the YAML of a scenario.

use super::card_list::compress_card_list;
use super::scalars::write_text_list;
use crate::rules::append_yaml_section;
use crate::rulesets::free::model::{
    ComponentState, Components, CounterDefinition, DeckState, LookupTable,
};

pub fn write_components_yaml(component_definitions: &Components) -> String {
    let write_card_list = |(component_name, cards_or_faces): (&String, &Vec<String>)| {
        format!("  {component_name}: {}", write_text_list(&compress_card_list(cards_or_faces)))
    };
    let mut yaml = String::new();
    append_yaml_section(
        &mut yaml,
        "decks:",
        component_definitions.cards_by_deck.iter().map(write_card_list),
    );
    append_yaml_section(
        &mut yaml,
        "tables:",
        component_definitions.tables.iter().map(write_lookup_table_yaml),
    );
    append_yaml_section(
        &mut yaml,
        "counters:",
        component_definitions.counters.iter().map(write_counter_definition_yaml),
    );
    append_yaml_section(
        &mut yaml,
        "dice:",
        component_definitions.symbol_dice.iter().map(write_card_list),
    );
    yaml
}

fn write_lookup_table_yaml((table_name, table): (&String, &LookupTable)) -> String {
    let mut yaml = format!("  {table_name}:\n    dice: \"{}\"", table.expression);
    if !table.column_names.is_empty() {
        yaml += &format!("\n    columns: {}", write_text_list(&table.column_names));
    }
    yaml += "\n    rows:";
    yaml.extend(
        table.rows.iter().map(|row| {
            format!("\n      \"{}\": {}", row.total_range, write_text_list(&row.results))
        }),
    );
    yaml
}

fn write_counter_definition_yaml(
    (counter_name, counter_definition): (&String, &CounterDefinition),
) -> String {
    let bounds_yaml: String = [("min", counter_definition.min), ("max", counter_definition.max)]
        .into_iter()
        .filter_map(|(bound_key, bound_value)| Some(format!(", {bound_key}: {}", bound_value?)))
        .collect();
    format!("  {counter_name}: {{start: {}{bounds_yaml}}}", counter_definition.initial_value)
}

/// Writes the keys that are nested under `position`.
pub fn write_component_state_yaml(component_state: &ComponentState) -> String {
    let write_deck_state = |(deck_name, deck_state): (&String, &DeckState)| {
        let mut deck_yaml =
            format!("    {deck_name}:\n      discards: {}", write_text_list(&deck_state.discards));
        if !deck_state.removed_cards.is_empty() {
            deck_yaml +=
                &format!("\n      removed: {}", write_text_list(&deck_state.removed_cards));
        }
        deck_yaml.extend(
            deck_state
                .merged_into
                .iter()
                .map(|target_name| format!("\n      merged-into: {target_name}")),
        );
        deck_yaml
    };
    let counter_lines = component_state
        .counter_values_by_name
        .iter()
        .map(|(counter_name, counter_value)| format!("    {counter_name}: {counter_value}"));
    let mut yaml = String::new();
    append_yaml_section(&mut yaml, "  counters:", counter_lines);
    append_yaml_section(&mut yaml, "  decks:", component_state.decks.iter().map(write_deck_state));
    yaml
}
