//! Describes a scenario's components and their state.

use super::item_counts::{MAX_LISTED_CARD_COUNT, count_occurrences_by_item, format_item_counts};
use super::position_tiles::list_position_tile_groups;
use super::quote::{quote_list, quote_report_text};
use crate::document::{Document, format_count};
use crate::rulesets::free::model::{ComponentState, Components, DeckState, LookupTable, Options};

pub fn describe_components(component_definitions: &Components) -> Vec<String> {
    let deck_definition_lines =
        component_definitions.cards_by_deck.iter().map(|(deck_name, card_names)| {
            let mut deck_definition_line = format!(
                "Deck {} has {}",
                quote_report_text(deck_name),
                format_count(card_names.len(), "card", "cards")
            );
            if count_occurrences_by_item(card_names).len() <= MAX_LISTED_CARD_COUNT {
                deck_definition_line += &format!(": {}", format_item_counts(card_names));
            }
            deck_definition_line + "."
        });
    let counter_definition_lines =
        component_definitions.counters.iter().map(|(counter_name, counter_definition)| {
            let mut counter_definition_line = format!(
                "Counter {} starts at {}",
                quote_report_text(counter_name),
                counter_definition.initial_value
            );
            counter_definition_line.extend(
                counter_definition.min.map(|counter_min| format!(", minimum {counter_min}")),
            );
            counter_definition_line.extend(
                counter_definition.max.map(|counter_max| format!(", maximum {counter_max}")),
            );
            counter_definition_line + "."
        });
    let die_lines = (component_definitions.symbol_dice.iter()).map(|(die_name, face_symbols)| {
        format!("Die {} has the faces {}.", quote_report_text(die_name), quote_list(face_symbols))
    });
    deck_definition_lines
        .chain(component_definitions.tables.iter().map(describe_lookup_table))
        .chain(counter_definition_lines)
        .chain(die_lines)
        .collect()
}

fn describe_lookup_table((table_name, table): (&String, &LookupTable)) -> String {
    let mut table_description =
        format!("Table {} uses {}", quote_report_text(table_name), table.expression);
    if !table.column_names.is_empty() {
        table_description += &format!(", with the columns {}", quote_list(&table.column_names));
    }
    table_description.extend(
        table
            .rows
            .iter()
            .map(|row| format!(". On {}: {}", row.total_range, quote_list(&row.results))),
    );
    table_description + "."
}

/// No line starts with a name, which an audit could read as the side that makes a statement.
pub fn describe_component_state(
    scenario_options: &Options,
    component_state: &ComponentState,
) -> Document {
    let counter_lines =
        component_state.counter_values_by_name.iter().map(|(counter_name, counter_value)| {
            format!("Counter {} is {counter_value}.", quote_report_text(counter_name))
        });
    let deck_lines = component_state.decks.iter().map(|(deck_name, deck_state)| {
        describe_deck_state(scenario_options, deck_name, deck_state)
    });
    let secret_roll_lines = component_state.secret_rolls.iter().map(|secret_roll| {
        format!(
            "Secret roll {} of {} is not opened: {}.",
            quote_report_text(&secret_roll.purpose),
            scenario_options.get_side_display_name(&secret_roll.side),
            secret_roll.expression
        )
    });
    let mut document = Document::default();
    document.add_tiles_with_list_fallback(
        "The position:",
        counter_lines.chain(deck_lines).chain(secret_roll_lines).collect(),
        list_position_tile_groups(scenario_options, component_state),
    );
    document
}

fn describe_deck_state(
    scenario_options: &Options,
    deck_name: &str,
    deck_state: &DeckState,
) -> String {
    if let Some(target_name) = &deck_state.merged_into {
        return format!(
            "Deck {} is merged into {}.",
            quote_report_text(deck_name),
            quote_report_text(target_name)
        );
    }
    let mut deck_description = format!(
        "Deck {} has {} to draw.",
        quote_report_text(deck_name),
        format_count(deck_state.draw_pile_size, "card", "cards")
    );
    if let Some(hidden_piles) = &deck_state.hidden_piles {
        let hand_size_texts = scenario_options.side_names.iter().filter_map(|side| {
            Some(format!("{} {}", side.to_display_name(), hidden_piles.hands.get(side)?.len()))
        });
        if !hidden_piles.hands.is_empty() {
            deck_description +=
                &format!(" Hands: {}.", hand_size_texts.collect::<Vec<_>>().join(", "));
        }
        if !hidden_piles.face_down_discards.is_empty() {
            deck_description +=
                &format!(" Face-down discards: {}.", hidden_piles.face_down_discards.len());
        }
    }
    for (pile_name, pile_card_names) in
        [("Discards", &deck_state.discards), ("Removed", &deck_state.removed_cards)]
    {
        let omitted_count = pile_card_names.len().saturating_sub(MAX_LISTED_CARD_COUNT);
        let omitted_text = if omitted_count > 0 {
            format!("{omitted_count} earlier cards, then ")
        } else {
            String::new()
        };
        if !pile_card_names.is_empty() {
            deck_description += &format!(
                " {pile_name}: {omitted_text}{}.",
                quote_list(&pile_card_names[omitted_count..])
            );
        }
    }
    deck_description
}
