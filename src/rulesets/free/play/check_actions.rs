//! Validates one side's rolls and actions before any die exists.

use std::collections::BTreeMap;

use super::check_components::check_integer_magnitude;
use super::check_text::{find_item_text_error, find_text_error};
use super::dry_run::list_dry_run_failures;
use crate::dice::NotationRevision;
use crate::input::{Diagnostic, find_closest_spelling, normalize_key};
use crate::rules::{SideId, SlotKnowledge};
use crate::rulesets::free::model::{
    Action, ActionCondition, ActionError, ActionKind, CONDITION_SYNTAX, ComponentError, Components,
    CounterChange, DeckOperation, DiceTotalRange, HandOperation, MAX_ACTIONS_PER_TURN,
    MAX_DECK_CARD_COUNT, MAX_DICE_PER_TURN, MAX_LIST_ITEM_COUNT, MAX_PURPOSE_LENGTH,
    MAX_SYMBOL_DIE_COUNT, Options, OrderError, PASS_FAIL_RESULT_NAMES, RollDrawOrShuffle,
    RollTextField, State, SyntaxError, SyntaxHint,
};

pub fn list_action_diagnostics(
    scenario_options: &Options,
    component_definitions: &Components,
    notation_revision: NotationRevision,
    state: &State,
    side: SideId,
    actions: &[Action],
) -> Vec<Diagnostic> {
    let (mut diagnostics, mut cumulative_die_count) = (Vec::new(), 0);
    for (action_index, action) in actions.iter().enumerate() {
        let mut current_action_errors =
            Vec::from_iter(action.purpose.as_ref().and_then(|purpose| {
                find_text_error(RollTextField::Purpose, purpose, MAX_PURPOSE_LENGTH)
            }));
        if let ActionKind::Randomize(roll_kind) = &action.kind {
            current_action_errors.extend(list_roll_or_list_errors(roll_kind, notation_revision));
        }
        current_action_errors
            .extend((action_index == MAX_ACTIONS_PER_TURN).then_some(OrderError::TooManyActions));
        if cumulative_die_count <= MAX_DICE_PER_TURN {
            cumulative_die_count += get_max_action_die_count(component_definitions, &action.kind);
            current_action_errors.extend(
                (cumulative_die_count > MAX_DICE_PER_TURN).then_some(OrderError::TooManyDice),
            );
        }
        diagnostics.extend(
            current_action_errors
                .into_iter()
                .map(|action_error| Diagnostic::new(action.line_number, action_error)),
        );
        if action_index < MAX_ACTIONS_PER_TURN {
            diagnostics.extend(check_operands(component_definitions, action).err());
            let hidden_action_error = find_dealer_action_error(
                scenario_options,
                state,
                side,
                action,
                &actions[..action_index],
            );
            diagnostics.extend(hidden_action_error.map(|dealer_action_error| {
                Diagnostic::new(action.line_number, dealer_action_error)
            }));
            diagnostics.extend(action.condition.as_ref().and_then(|condition| {
                check_condition(
                    component_definitions,
                    condition,
                    action.line_number,
                    &actions[..action_index],
                )
                .err()
            }));
        }
    }
    if diagnostics.is_empty() {
        list_dry_run_failures(scenario_options, component_definitions, state, side, actions)
    } else {
        diagnostics
    }
}

fn get_max_action_die_count(component_definitions: &Components, action_kind: &ActionKind) -> u64 {
    match action_kind {
        ActionKind::Randomize(RollDrawOrShuffle::Dice { expression })
        | ActionKind::RollSecretly { expression } => expression.get_max_throw_count().into(),
        ActionKind::Randomize(RollDrawOrShuffle::Shuffle { items }) => items.len() as u64,
        ActionKind::Randomize(RollDrawOrShuffle::DrawFromList {
            draw_count: required_die_count,
            ..
        })
        | ActionKind::RollSymbolDice { die_count: required_die_count, .. }
        | ActionKind::ChangeDeck {
            operation: DeckOperation::Reveal { card_count: required_die_count },
            ..
        } => (*required_die_count).into(),
        ActionKind::RollTable { table_name, .. } => component_definitions
            .tables
            .get(table_name)
            .map_or(0, |lookup_table| lookup_table.expression.get_max_throw_count().into()),
        ActionKind::ChangeHand { operation, .. } => operation.get_card_count().unwrap_or(0).into(),
        ActionKind::ChangeCounter { .. }
        | ActionKind::ChangeDeck { .. }
        | ActionKind::OpenRoll { .. } => 0,
    }
}

fn list_roll_or_list_errors(
    roll_kind: &RollDrawOrShuffle,
    notation_revision: NotationRevision,
) -> Vec<OrderError> {
    let list_items = match roll_kind {
        RollDrawOrShuffle::Dice { expression }
            if expression.is_valid_in_revision(notation_revision) =>
        {
            return Vec::new();
        }
        RollDrawOrShuffle::Dice { .. } => return vec![OrderError::NotationNeedsNewerRevision],
        RollDrawOrShuffle::DrawFromList { items, .. } | RollDrawOrShuffle::Shuffle { items } => {
            items
        }
    };
    let (mut errors, item_count) =
        (Vec::from_iter(find_item_text_error(list_items)), list_items.len());
    if !(2..=MAX_LIST_ITEM_COUNT).contains(&item_count) {
        errors.push(OrderError::InvalidListLength { list_item_count: item_count });
    } else if let RollDrawOrShuffle::DrawFromList { draw_count, .. } = *roll_kind
        && !(1..=item_count).contains(&(draw_count as usize))
    {
        errors.push(OrderError::InvalidListDrawCount { draw_count, list_item_count: item_count });
    }
    errors
}

/// Checks the names and numbers in `action`.
fn check_operands(component_definitions: &Components, action: &Action) -> Result<(), Diagnostic> {
    let to_diagnostic =
        |action_error: ActionError| Diagnostic::new(action.line_number, action_error);
    let check_amount = |counter_operand| {
        check_integer_magnitude(counter_operand)
            .map(drop)
            .map_err(|error| Diagnostic::new(action.line_number, error))
    };
    let check_count_in_range = |die_or_card_count, max_count| match (1..=max_count)
        .contains(&die_or_card_count)
    {
        true => Ok(()),
        false => {
            Err(to_diagnostic(ActionError::InvalidCount { count: die_or_card_count, max_count }))
        }
    };
    let check_card_in_any_deck =
        |card_name| check_card_is_defined(component_definitions, card_name, action.line_number);
    for (component_kind, component_name) in action.list_used_components() {
        let known_names = component_definitions.list_names_of_kind(component_kind);
        if !known_names.contains(&component_name.as_str()) {
            let unknown_name_error = ComponentError::UnknownName {
                component_kind,
                component_name: component_name.clone(),
            };
            return Err(Diagnostic::new(action.line_number, unknown_name_error)
                .with_suggestion_or_choices(component_name, &known_names));
        }
    }
    match &action.kind {
        ActionKind::Randomize(_)
        | ActionKind::RollTable { .. }
        | ActionKind::RollSymbolDice { .. }
        | ActionKind::RollSecretly { .. }
            if action.purpose.is_none() =>
        {
            let missing_purpose_error = SyntaxError::MissingPurpose { is_mapping_form: false };
            Err(Diagnostic::new(action.line_number, missing_purpose_error)
                .with_hint(SyntaxHint::AppendPurpose.to_string()))
        }
        ActionKind::Randomize(_)
        | ActionKind::RollSecretly { .. }
        | ActionKind::OpenRoll { .. } => Ok(()),
        ActionKind::RollTable { table_name, column_name, modifier } => {
            let lookup_table = &component_definitions.tables[table_name];
            if lookup_table.find_column_index(column_name.as_deref()).is_none() {
                let invalid_column_error = ActionError::InvalidColumn {
                    table_name: table_name.clone(),
                    column_name: column_name.clone(),
                };
                // An empty text resembles no column, so the hint lists them all.
                let column_names: Vec<_> =
                    lookup_table.column_names.iter().map(String::as_str).collect();
                return Err(to_diagnostic(invalid_column_error)
                    .with_suggestion_or_choices("", &column_names));
            }
            check_amount(*modifier)
        }
        ActionKind::RollSymbolDice { die_count, .. } => {
            check_count_in_range(*die_count, MAX_SYMBOL_DIE_COUNT)
        }
        ActionKind::ChangeCounter {
            change: CounterChange::Add(counter_operand) | CounterChange::Set(counter_operand),
            ..
        } => check_amount(*counter_operand),
        ActionKind::ChangeDeck { operation: DeckOperation::Reveal { card_count }, .. } => {
            check_count_in_range(*card_count, MAX_DECK_CARD_COUNT as u32)
        }
        ActionKind::ChangeDeck { deck_name, operation: DeckOperation::Merge { target_deck } }
            if deck_name == target_deck =>
        {
            Err(to_diagnostic(ActionError::MergeIntoSameDeck))
        }
        ActionKind::ChangeDeck { operation, .. } => {
            operation.get_card().map_or(Ok(()), check_card_in_any_deck)
        }
        ActionKind::ChangeHand { operation, .. } => {
            operation.get_card_count().map_or(Ok(()), |card_count| {
                check_count_in_range(card_count, MAX_DECK_CARD_COUNT as u32)
            })?;
            operation.get_face_up_card().map_or(Ok(()), check_card_in_any_deck)
        }
    }
}

pub fn check_card_is_defined(
    component_definitions: &Components,
    card_name: &String,
    line_number: u32,
) -> Result<(), Diagnostic> {
    if component_definitions.iter_all_cards().any(|known_card| known_card == card_name) {
        return Ok(());
    }
    let diagnostic =
        Diagnostic::new(line_number, ActionError::UnknownCard { card: card_name.clone() });
    Err(add_spelling_suggestion(
        diagnostic,
        card_name,
        component_definitions.iter_all_cards().map(String::as_str),
    ))
}

/// Checks what a hidden `action` requires of the game and of the `earlier_actions`.
fn find_dealer_action_error(
    scenario_options: &Options,
    state: &State,
    side: SideId,
    action: &Action,
    earlier_actions: &[Action],
) -> Option<ActionError> {
    if action.kind.requires_dealer()
        && matches!(state.viewer_slot_knowledge, SlotKnowledge::GameHasNoDealer)
    {
        return Some(ActionError::NoDealer);
    }
    let (deck_name, hand_operation) = action.kind.as_hand_operation()?;
    if let Some(other_side) = hand_operation.get_target_side() {
        let is_named_side_allowed = *other_side != scenario_options.side_names[side]
            || matches!(hand_operation, HandOperation::Deal { .. });
        if !is_named_side_allowed
            || !scenario_options
                .list_active_sides(state)
                .any(|active_side_name| active_side_name == other_side)
        {
            return Some(ActionError::InvalidOtherSide { side_name: other_side.to_string() });
        }
    }
    let follows_random_discard = earlier_actions.iter().any(|earlier_action| {
        matches!(earlier_action.kind.as_hand_operation(), Some((earlier_deck, HandOperation::DiscardRandom { .. })) if earlier_deck == deck_name)
    });
    let specifies_card_or_slot =
        hand_operation.get_face_up_card().is_some() || hand_operation.get_slot().is_some();
    (follows_random_discard && specifies_card_or_slot)
        .then_some(ActionError::CardAfterRandomDiscard)
}

/// A shorter name occurs inside other text by chance.
const MIN_SUBSTRING_MATCH_LENGTH: usize = 4;

/// Suggests the closest of `known_spellings`, which may be too many to list.
fn add_spelling_suggestion<'a>(
    diagnostic: Diagnostic,
    misspelled_text: &str,
    known_spellings: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let choice_by_key: BTreeMap<_, _> = known_spellings
        .into_iter()
        .map(|known_spelling| (normalize_key(known_spelling), known_spelling))
        .collect();
    let normalized_misspelled_text = normalize_key(misspelled_text);
    // `the Blockade`, `Blockade (slot 2.11)` or the first words of a long name.
    let find_overlapping_key = || {
        choice_by_key
            .keys()
            .map(String::as_str)
            .filter(|normalized_spelling| {
                normalized_spelling.len().min(normalized_misspelled_text.len())
                    >= MIN_SUBSTRING_MATCH_LENGTH
                    && (normalized_misspelled_text.contains(normalized_spelling)
                        || normalized_spelling.contains(&normalized_misspelled_text))
            })
            .max_by_key(|normalized_spelling| normalized_spelling.len())
    };
    match find_closest_spelling(misspelled_text, choice_by_key.keys().map(String::as_str))
        .or_else(find_overlapping_key)
    {
        Some(closest_normalized_spelling) => {
            diagnostic.with_suggestion(choice_by_key[closest_normalized_spelling])
        }
        None => diagnostic,
    }
}

/// Returns the named results that `action` can have. A roll with a numeric total has none.
pub fn list_possible_result_names<'a>(
    component_definitions: &'a Components,
    action: &'a Action,
) -> Vec<&'a str> {
    let to_strs =
        |owned_strings: &'a Vec<String>| owned_strings.iter().map(String::as_str).collect();
    match &action.kind {
        ActionKind::Randomize(RollDrawOrShuffle::Dice { expression }) if expression.is_test() => {
            PASS_FAIL_RESULT_NAMES.into()
        }
        ActionKind::Randomize(RollDrawOrShuffle::DrawFromList { items, .. }) => to_strs(items),
        ActionKind::RollSymbolDice { die_name, .. } => {
            component_definitions.symbol_dice.get(die_name).map(to_strs).unwrap_or_default()
        }
        ActionKind::RollTable { table_name, column_name, .. } => {
            let list_results = || {
                let lookup_table = component_definitions.tables.get(table_name)?;
                let column_index = lookup_table.find_column_index(column_name.as_deref())?;
                Some(
                    lookup_table
                        .rows
                        .iter()
                        .map(|row| row.results[column_index].as_str())
                        .collect(),
                )
            };
            list_results().unwrap_or_default()
        }
        ActionKind::ChangeDeck { .. } => {
            component_definitions.iter_all_cards().map(String::as_str).collect()
        }
        _ => Vec::new(),
    }
}

fn check_condition(
    component_definitions: &Components,
    ActionCondition { source_action_label: source_label, expected_results }: &ActionCondition,
    line_number: u32,
    earlier_actions: &[Action],
) -> Result<(), Diagnostic> {
    let source_actions: Vec<_> = earlier_actions
        .iter()
        .filter(|earlier_action| earlier_action.get_result_label() == Some(source_label))
        .collect();
    let [source_action] = source_actions[..] else {
        let match_count = source_actions.len();
        let source_not_unique_error = ActionError::ConditionSourceNotUnique {
            source_action_label: source_label.clone(),
            match_count,
        };
        return Err(Diagnostic::new(line_number, source_not_unique_error));
    };
    if !(1..=MAX_LIST_ITEM_COUNT).contains(&expected_results.len()) {
        return Err(Diagnostic::new(
            line_number,
            ActionError::InvalidSyntax { expected_syntax: CONDITION_SYNTAX },
        ));
    } else if let Some(item_text_error) = find_item_text_error(expected_results) {
        return Err(Diagnostic::new(line_number, item_text_error));
    }
    let possible_result_names = list_possible_result_names(component_definitions, source_action);
    let can_source_produce_result = |expected_result: &str| match &source_action.kind {
        ActionKind::Randomize(RollDrawOrShuffle::Dice { expression }) if !expression.is_test() => {
            let (min_total, max_total) = expression.get_range().into_inner();
            DiceTotalRange::parse(expected_result).is_some_and(|expected_total_range| {
                expected_total_range.get_lower_bound() <= max_total
                    && min_total <= expected_total_range.get_upper_bound()
            })
        }
        _ => possible_result_names.contains(&expected_result),
    };
    expected_results
        .iter()
        .find(|expected_result| !can_source_produce_result(expected_result))
        .map_or(Ok(()), |expected_result| {
            let impossible_result_error = ActionError::ImpossibleConditionResult {
                source_action_label: source_label.clone(),
                expected_result: expected_result.clone(),
            };
            Err(add_spelling_suggestion(
                Diagnostic::new(line_number, impossible_result_error),
                expected_result,
                possible_result_names.iter().copied(),
            ))
        })
}
