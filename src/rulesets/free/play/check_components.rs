//! Validates components and their state, whether parsed from YAML or loaded from a game file.

use super::check_text::find_item_text_error;
use crate::dice::starts_with_dice;
use crate::input::{DomainError, normalize_key};
use crate::rulesets::free::model::{
    ComponentError, ComponentKind, ComponentState, Components, CounterDefinition,
    HIDDEN_ACTION_VERBS, LookupTable, MAX_COMPONENT_NAME_LENGTH, MAX_DECK_CARD_COUNT,
    MAX_INTEGER_MAGNITUDE, MAX_TABLE_COLUMN_COUNT, MAX_TABLE_ROW_COUNT, PUBLIC_ACTION_VERBS,
    SYMBOL_FACE_COUNT_RANGE,
};

/// Keywords of actions other than verbs, and YAML keys whose value is parsed as free text or null.
const RESERVED_COMPONENT_NAMES: [&str; 9] =
    ["for", "from", "to", "into", "is", "then", "say", "luck", "null"];

pub fn check_components(component_definitions: &Components) -> Result<(), DomainError> {
    let mut earlier_names = Vec::new();
    for component_kind in ComponentKind::ALL {
        for (component_index, component_name) in
            component_definitions.list_names_of_kind(component_kind).into_iter().enumerate()
        {
            check_component_name(component_kind, component_index, component_name, &earlier_names)?;
            earlier_names.push(component_name.into());
        }
    }
    component_definitions
        .cards_by_deck
        .values()
        .try_for_each(|card_names| check_deck(card_names))?;
    component_definitions
        .symbol_dice
        .values()
        .try_for_each(|face_symbols| check_symbol_die(face_symbols))?;
    (component_definitions.counters.values()).try_for_each(|counter_definition| {
        check_counter_value(counter_definition, counter_definition.initial_value)
    })?;
    component_definitions
        .tables
        .values()
        .try_for_each(|lookup_table| check_table(lookup_table).map_err(|(_, error)| error))
}

/// Checks the `name` of the component of `component_kind` at `component_index`.
pub fn check_component_name(
    component_kind: ComponentKind,
    component_index: usize,
    name: &str,
    earlier_names: &[String],
) -> Result<(), ComponentError> {
    let is_identifier = name.len() <= MAX_COMPONENT_NAME_LENGTH
        && name.starts_with(|first_character: char| first_character.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && name == normalize_key(name);
    let is_rollable = matches!(component_kind, ComponentKind::Table | ComponentKind::SymbolDie);
    let is_reserved = PUBLIC_ACTION_VERBS
        .iter()
        .chain(&HIDDEN_ACTION_VERBS)
        .chain(&RESERVED_COMPONENT_NAMES)
        .any(|reserved_word| *reserved_word == name)
        || (is_rollable && starts_with_dice(name));
    if component_index >= component_kind.get_max_count() {
        Err(ComponentError::TooManyComponents { component_kind })
    } else if !is_identifier {
        Err(ComponentError::InvalidName { component_name: name.into() })
    } else if is_reserved {
        Err(ComponentError::ReservedName { component_name: name.into() })
    } else if earlier_names.iter().any(|earlier_name| earlier_name == name) {
        Err(ComponentError::DuplicateName { component_name: name.into() })
    } else {
        Ok(())
    }
}

pub fn check_item_texts(items: &[String]) -> Result<(), DomainError> {
    find_item_text_error(items).map_or(Ok(()), |error| Err(error.into()))
}

pub fn check_deck(card_names: &[String]) -> Result<(), DomainError> {
    if !(1..=MAX_DECK_CARD_COUNT).contains(&card_names.len()) {
        return Err(ComponentError::InvalidDeckSize { card_count: card_names.len() }.into());
    }
    check_item_texts(card_names)
}

pub fn check_symbol_die(face_symbols: &[String]) -> Result<(), DomainError> {
    if !SYMBOL_FACE_COUNT_RANGE.contains(&face_symbols.len()) {
        return Err(ComponentError::InvalidFaceCount { face_count: face_symbols.len() }.into());
    }
    check_item_texts(face_symbols)
}

pub fn check_integer_magnitude(integer: i64) -> Result<i64, ComponentError> {
    match (-MAX_INTEGER_MAGNITUDE..=MAX_INTEGER_MAGNITUDE).contains(&integer) {
        true => Ok(integer),
        false => Err(ComponentError::InvalidInteger { integer_text: integer.to_string() }),
    }
}

pub fn check_counter_value(
    counter_definition: &CounterDefinition,
    counter_value: i64,
) -> Result<(), ComponentError> {
    let (counter_min, counter_max) = counter_definition.get_bounds().into_inner();
    match (check_integer_magnitude(counter_min)?..=check_integer_magnitude(counter_max)?)
        .contains(&counter_value)
    {
        true => Ok(()),
        false => Err(ComponentError::CounterOutOfBounds {
            counter_value,
            min: counter_min,
            max: counter_max,
        }),
    }
}

/// # Errors
/// The first error, with the index of its row if it has one.
pub fn check_table(table: &LookupTable) -> Result<(), (Option<usize>, DomainError)> {
    let LookupTable { expression, column_names, rows } = table;
    if !(1..=MAX_TABLE_ROW_COUNT).contains(&rows.len())
        || column_names.len() > MAX_TABLE_COLUMN_COUNT
    {
        return Err((None, ComponentError::InvalidTableSize.into()));
    }
    check_item_texts(column_names).map_err(|error| (None, error))?;
    for (column_index, column_name) in column_names.iter().enumerate() {
        if column_names[..column_index].contains(column_name) {
            return Err((
                None,
                ComponentError::DuplicateColumn { column_name: column_name.clone() }.into(),
            ));
        }
    }
    for row_index in 0..rows.len() {
        check_table_row(table, row_index).map_err(|error| (Some(row_index), error))?;
    }
    let (min_total, max_total) = expression.get_range().into_inner();
    let has_row_for_total = |dice_total: i64| {
        check_integer_magnitude(dice_total).is_ok()
            && rows.iter().any(|row| row.total_range.contains(dice_total))
    };
    match [min_total, max_total].into_iter().find(|&dice_total| !has_row_for_total(dice_total)) {
        Some(uncovered_total) => Err((None, ComponentError::MissingRow { uncovered_total }.into())),
        None => Ok(()),
    }
}

fn check_table_row(table: &LookupTable, row_index: usize) -> Result<(), DomainError> {
    let row = &table.rows[row_index];
    let (row_total_range, result_count, column_count) =
        (row.total_range, row.results.len(), table.column_names.len().max(1));
    if result_count != column_count {
        return Err(ComponentError::RowWidthMismatch { result_count, column_count }.into());
    } else if row_total_range.get_lower_bound() > row_total_range.get_upper_bound() {
        return Err(
            ComponentError::InvalidTotalRange { range_text: row_total_range.to_string() }.into()
        );
    }
    if let Some(previous_row_total_range) =
        table.rows[..row_index].last().map(|previous_row| previous_row.total_range)
    {
        if row_total_range.get_lower_bound() <= previous_row_total_range.get_upper_bound() {
            return Err(ComponentError::OverlappingRows {
                previous_row_total_range,
                row_total_range,
            }
            .into());
        }
        let expected_lower_bound = previous_row_total_range.get_upper_bound() + 1;
        if !row_total_range.contains(expected_lower_bound) {
            return Err(ComponentError::MissingRow { uncovered_total: expected_lower_bound }.into());
        }
    }
    check_item_texts(&row.results)
}

pub fn check_component_state(
    component_definitions: &Components,
    component_state: &ComponentState,
) -> Result<(), ComponentError> {
    if !component_state.counter_values_by_name.keys().eq(component_definitions.counters.keys())
        || !component_state.decks.keys().eq(component_definitions.cards_by_deck.keys())
    {
        return Err(ComponentError::InconsistentState);
    }
    for (counter_name, counter_definition) in &component_definitions.counters {
        check_counter_value(
            counter_definition,
            component_state.counter_values_by_name[counter_name],
        )?;
    }
    component_state.decks.keys().try_for_each(|deck_name| {
        check_deck_state(component_definitions, component_state, deck_name)
    })
}

/// Checks the position of a scenario, which precedes every deal.
pub fn check_no_slots(component_state: &ComponentState) -> Result<(), ComponentError> {
    let has_slots =
        component_state.decks.values().any(|deck_state| deck_state.hidden_piles.is_some())
            || !component_state.privately_shown_cards.is_empty()
            || !component_state.secret_rolls.is_empty();
    if has_slots { Err(ComponentError::InconsistentState) } else { Ok(()) }
}

pub fn check_deck_state(
    component_definitions: &Components,
    component_state: &ComponentState,
    deck_name: &str,
) -> Result<(), ComponentError> {
    let deck_state = &component_state.decks[deck_name];
    if let Some(target_name) = &deck_state.merged_into
        && component_state
            .decks
            .get(target_name)
            .is_none_or(|target_deck| target_deck.merged_into.is_some())
    {
        return Err(ComponentError::InvalidMergeTarget { deck_name: deck_name.into() });
    }
    let mut remaining_deck_cards =
        component_state.list_deck_cards(component_definitions, deck_name);
    if remaining_deck_cards.len() > MAX_DECK_CARD_COUNT {
        return Err(ComponentError::InvalidDeckSize { card_count: remaining_deck_cards.len() });
    }
    for known_card_name in deck_state.iter_known_cards() {
        let matching_card_index =
            (remaining_deck_cards.iter().position(|deck_card| *deck_card == known_card_name))
                .ok_or_else(|| ComponentError::TooManyCardCopies {
                    deck_name: deck_name.into(),
                    card: known_card_name.clone(),
                })?;
        remaining_deck_cards.swap_remove(matching_card_index);
    }
    let is_consistent = match &deck_state.hidden_piles {
        Some(hidden_piles) => {
            hidden_piles.draw_pile.len() == deck_state.draw_pile_size
                && remaining_deck_cards.len() + hidden_piles.iter_known_cards().count()
                    == deck_state.draw_pile_size + hidden_piles.count_hidden_drawn_cards()
        }
        None => remaining_deck_cards.len() == deck_state.draw_pile_size,
    };
    if is_consistent { Ok(()) } else { Err(ComponentError::InconsistentState) }
}
