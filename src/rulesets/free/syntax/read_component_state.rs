//! Parses the `counters` and `decks` of a position.

use std::collections::BTreeMap;

use super::scalars::{read_bounded_integer, read_text_list, resolve_spelling};
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode, normalize_key};
use crate::rulesets::free::model::{
    ComponentError, ComponentKind, ComponentState, Components, DeckState,
};
use crate::rulesets::free::play;

/// Returns `base_state`, with each counter and deck that `position_fields` names replaced.
pub fn read_component_state(
    component_definitions: &Components,
    base_state: &ComponentState,
    position_fields: &mut FieldReader,
    diagnostics: &mut Diagnostics,
) -> ComponentState {
    let mut component_state = base_state.clone();
    for (component_name, (line_number, value_node)) in read_component_entries(
        component_definitions,
        ComponentKind::Counter,
        position_fields,
        diagnostics,
    ) {
        let counter_entry_result = read_bounded_integer(value_node).and_then(|counter_value| {
            play::check_counter_value(
                &component_definitions.counters[&component_name],
                counter_value,
            )
            .map_err(|error| Diagnostic::new(line_number, error))?;
            Ok((component_name, counter_value))
        });
        component_state
            .counter_values_by_name
            .extend(diagnostics.ok_or_record(counter_entry_result));
    }
    let deck_entries = read_component_entries(
        component_definitions,
        ComponentKind::Deck,
        position_fields,
        diagnostics,
    );
    for (deck_name, (_, deck_node)) in &deck_entries {
        component_state.decks.insert(
            deck_name.clone(),
            read_deck_state(component_definitions, deck_node, diagnostics),
        );
    }
    for deck_name in component_definitions.cards_by_deck.keys() {
        let line_number = (deck_entries.get(deck_name))
            .map_or(position_fields.get_key_line_number("decks"), |&(line_number, _)| line_number);
        diagnostics.ok_or_record(
            derive_draw_pile_size(
                component_definitions,
                base_state,
                &mut component_state,
                deck_name,
            )
            .and_then(|()| {
                play::check_deck_state(component_definitions, &component_state, deck_name)
            })
            .map_err(|error| Diagnostic::new(line_number, error)),
        );
    }
    component_state
}

/// Derives the size of the draw pile of `deck_name` from its face-up cards in `component_state`. Its hidden
/// cards are those of `base_state`, so an edit may only move cards between the face-up piles.
fn derive_draw_pile_size(
    component_definitions: &Components,
    base_state: &ComponentState,
    component_state: &mut ComponentState,
    deck_name: &str,
) -> Result<(), ComponentError> {
    let base_deck_state = &base_state.decks[deck_name];
    component_state
        .decks
        .entry(deck_name.into())
        .or_default()
        .hidden_piles
        .clone_from(&base_deck_state.hidden_piles);
    let get_deck_comparison_key = |compared_component_state: &ComponentState| {
        (
            compared_component_state.list_deck_cards(component_definitions, deck_name),
            compared_component_state.list_face_down_cards(component_definitions, deck_name),
            compared_component_state.decks[deck_name].iter_known_cards().count(),
        )
    };
    if get_deck_comparison_key(component_state) == get_deck_comparison_key(base_state) {
        component_state.decks.entry(deck_name.into()).or_default().draw_pile_size =
            base_deck_state.draw_pile_size;
        return Ok(());
    } else if base_deck_state.count_hidden_drawn_cards() > 0 {
        return Err(ComponentError::HiddenDeckEdited { deck_name: deck_name.into() });
    }
    component_state
        .decks
        .entry(deck_name.into())
        .and_modify(DeckState::drop_hidden_piles_if_deducible);
    let draw_pile_size =
        component_state.list_face_down_cards(component_definitions, deck_name).len();
    component_state.decks.entry(deck_name.into()).or_default().draw_pile_size = draw_pile_size;
    Ok(())
}

/// Returns the line number and value of each entry that names a component of `component_kind`.
fn read_component_entries<'a>(
    component_definitions: &Components,
    component_kind: ComponentKind,
    position_fields: &mut FieldReader<'a>,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<String, (u32, &'a YamlNode)> {
    let section_entries = position_fields.read_field(
        component_kind.get_scenario_key(),
        diagnostics,
        YamlNode::iter_entries,
    );
    let (known_names, mut entries_by_name) =
        (component_definitions.list_names_of_kind(component_kind), BTreeMap::new());
    for (name_node, value_node) in section_entries.into_iter().flatten() {
        let component_name = normalize_key(name_node.as_text().unwrap_or_default());
        if known_names.contains(&component_name.as_str()) {
            entries_by_name.insert(component_name, (name_node.line_number, value_node));
        } else {
            let unknown_name_error = ComponentError::UnknownName {
                component_kind,
                component_name: component_name.clone(),
            };
            diagnostics.add(
                name_node
                    .create_diagnostic(unknown_name_error)
                    .with_suggestion_or_choices(&component_name, &known_names),
            );
        }
    }
    entries_by_name
}

fn read_deck_state(
    component_definitions: &Components,
    deck_node: &YamlNode,
    diagnostics: &mut Diagnostics,
) -> DeckState {
    let mut deck_fields = FieldReader::from_optional(Some(deck_node), diagnostics);
    let [discards, removed_cards] = ["discards", "removed"].map(|pile_key| {
        let card_names =
            deck_fields.read_field(pile_key, diagnostics, read_text_list).unwrap_or_default();
        card_names
            .iter()
            .map(|typed_card_name| {
                resolve_spelling(
                    typed_card_name,
                    component_definitions.iter_all_cards().map(String::as_str),
                )
            })
            .collect()
    });
    let merged_into =
        deck_fields.read_field("merged-into", diagnostics, YamlNode::as_text).map(normalize_key);
    deck_fields.diagnose_unknown_keys(diagnostics);
    DeckState { discards, removed_cards, merged_into, ..DeckState::default() }
}
