//! Executes one side's rolls and actions.

use std::collections::BTreeMap;

use super::action_context::ActionContext;
use super::decks::apply_deck_operation;
use super::hands::apply_hand_operation;
use super::secret_rolls::{create_secret_roll, open_secret_roll};
use crate::dice::shuffle_items;
use crate::rules::{DealInterrupted, RollContext};
use crate::rulesets::free::model::{
    Action, ActionCondition, ActionFailure, ActionKind, ComponentState, CounterChange,
    DeckOperation, DiceTotalRange, Event, ExecutionError, PASS_FAIL_RESULT_NAMES,
    RollDrawOrShuffle,
};

/// Executes the validated `actions`, and emits one event for each. Those that satisfy
/// `should_defer_fn` and their condition are returned instead, with no condition.
pub fn execute_actions(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    component_state: &mut ComponentState,
    actions: &[Action],
    should_defer_fn: impl Fn(&Action) -> bool,
) -> Result<Vec<Action>, DealInterrupted> {
    let (mut events_by_label, mut deferred_actions) = (BTreeMap::new(), Vec::new());
    for action in actions {
        let is_condition_met = action.condition.as_ref().is_none_or(|condition| {
            (events_by_label.get(&condition.source_action_label))
                .is_some_and(|source_event| is_condition_satisfied(condition, source_event))
        });
        let execution_result = match is_condition_met {
            true if should_defer_fn(action) => {
                deferred_actions.push(Action { condition: None, ..action.clone() });
                continue;
            }
            true => execute_action(action_context, component_state, action),
            false => Err(ActionFailure::ConditionNotMet.into()),
        };
        let event = match execution_result {
            Ok(event) => event,
            Err(ExecutionError::ActionFailed(failure)) => Event::ActionFailedOrSkipped {
                side: action_context.get_acting_side_name().clone(),
                action: action.clone(),
                failure,
            },
            Err(ExecutionError::DealInterrupted) => return Err(DealInterrupted),
        };
        events_by_label
            .extend(action.get_result_label().map(|result_label| (result_label, event.clone())));
        action_context.roll_context.emit_event(event);
    }
    Ok(deferred_actions)
}

fn is_condition_satisfied(condition: &ActionCondition, source_event: &Event) -> bool {
    condition.expected_results.iter().any(|expected_result| match source_event {
        Event::DiceRolled { expression, total, .. } if expression.is_test() => {
            expected_result == PASS_FAIL_RESULT_NAMES[usize::from(*total == 1)]
        }
        Event::DiceRolled { total, .. } => DiceTotalRange::parse(expected_result)
            .is_some_and(|expected_total_range| expected_total_range.contains(*total)),
        Event::TableRolled { table_result, .. } => table_result == expected_result,
        Event::ItemsDrawn { drawn_list_items: actual_results, .. }
        | Event::SymbolDiceRolled { symbols: actual_results, .. }
        | Event::CardsRevealed { cards: actual_results, .. } => {
            actual_results.contains(expected_result)
        }
        _ => false,
    })
}

/// Executes `action` regardless of its condition. A failure rolls no die, and changes no card or counter.
pub fn execute_action(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    component_state: &mut ComponentState,
    action: &Action,
) -> Result<Event, ExecutionError> {
    let (component_definitions, side) =
        (action_context.component_definitions, action_context.get_acting_side_name().clone());
    let purpose = action.purpose.clone().unwrap_or_default();
    Ok(match &action.kind {
        ActionKind::Randomize(RollDrawOrShuffle::Dice { expression }) => {
            let roll_total =
                expression.roll(|face_count| action_context.roll_die(face_count, "declared")).total;
            Event::DiceRolled { side, purpose, expression: expression.clone(), total: roll_total }
        }
        ActionKind::Randomize(RollDrawOrShuffle::DrawFromList { draw_count, items }) => {
            let drawn_items = action_context.take_random_items(&mut items.clone(), *draw_count);
            Event::ItemsDrawn {
                side,
                purpose,
                drawn_list_items: drawn_items,
                source_list_length: items.len(),
            }
        }
        ActionKind::Randomize(RollDrawOrShuffle::Shuffle { items }) => {
            let mut shuffled_items = items.clone();
            shuffle_items(&mut shuffled_items, |face_count| {
                action_context.roll_die(face_count, "shuffle")
            });
            Event::ItemsShuffled { side, purpose, shuffled_items }
        }
        ActionKind::RollTable { table_name, column_name, modifier } => {
            let lookup_table = &component_definitions.tables[table_name];
            let column_index = lookup_table
                .find_column_index(column_name.as_deref())
                .expect("the column is validated");
            let modified_roll_total = lookup_table
                .expression
                .roll(|face_count| action_context.roll_die(face_count, "table"))
                .total
                + modifier;
            Event::TableRolled {
                side,
                purpose,
                table_name: table_name.clone(),
                column_name: column_name.clone(),
                expression: lookup_table.expression.clone(),
                modifier: *modifier,
                modified_total: modified_roll_total,
                table_result: lookup_table.get_result(column_index, modified_roll_total).clone(),
            }
        }
        ActionKind::RollSymbolDice { die_count, die_name } => {
            let face_symbols = &component_definitions.symbol_dice[die_name];
            let roll_symbol = |_| {
                face_symbols
                    [action_context.roll_die(face_symbols.len() as u32, "symbol") as usize - 1]
                    .clone()
            };
            let rolled_symbols = (0..*die_count).map(roll_symbol).collect();
            Event::SymbolDiceRolled {
                side,
                purpose,
                die_name: die_name.clone(),
                symbols: rolled_symbols,
            }
        }
        ActionKind::ChangeCounter { counter_name, change } => {
            let previous_value = component_state.counter_values_by_name[counter_name];
            let new_counter_value = match *change {
                CounterChange::Add(counter_delta) => previous_value + counter_delta,
                CounterChange::Set(assigned_value) => assigned_value,
            };
            let (counter_min, counter_max) =
                component_definitions.counters[counter_name].get_bounds().into_inner();
            if !(counter_min..=counter_max).contains(&new_counter_value) {
                return Err(ActionFailure::CounterOutOfBounds {
                    attempted_value: new_counter_value,
                    min: counter_min,
                    max: counter_max,
                }
                .into());
            }
            component_state.counter_values_by_name.insert(counter_name.clone(), new_counter_value);
            Event::CounterChanged {
                side,
                action: action.clone(),
                previous_value,
                new_value: new_counter_value,
            }
        }
        ActionKind::ChangeHand { deck_name, operation } => {
            let randomly_discarded_cards =
                apply_hand_operation(action_context, component_state, deck_name, operation)?;
            let (hand_size, draw_pile_size) = (
                component_state.decks[deck_name].get_hand(&side).len(),
                component_state.decks[deck_name].draw_pile_size,
            );
            Event::HandChanged {
                side,
                action: action.clone(),
                randomly_discarded_cards,
                hand_size,
                draw_pile_size,
            }
        }
        ActionKind::RollSecretly { expression } => {
            let secret_roll_slot =
                create_secret_roll(action_context, component_state, expression, purpose)?;
            Event::RolledSecretly { side, action: action.clone(), slot: secret_roll_slot }
        }
        ActionKind::OpenRoll { secret_roll_purpose: roll_purpose } => {
            open_secret_roll(action_context, component_state, roll_purpose)?
        }
        ActionKind::ChangeDeck { deck_name, operation } => {
            let previous_draw_pile_size = component_state.decks[deck_name].draw_pile_size;
            let revealed_cards =
                apply_deck_operation(action_context, component_state, deck_name, operation)?;
            let changed_deck_name =
                component_state.decks[deck_name].merged_into.as_ref().unwrap_or(deck_name);
            match operation {
                DeckOperation::Reveal { .. } => Event::CardsRevealed {
                    side,
                    purpose: action.purpose.clone(),
                    deck_name: deck_name.clone(),
                    cards: revealed_cards,
                    previous_draw_pile_size,
                    is_from_hidden_pile: component_state.decks[deck_name].hidden_piles.is_some(),
                },
                _ => Event::PublicCardsMoved {
                    side,
                    action: action.clone(),
                    draw_pile_size: component_state.decks[changed_deck_name].draw_pile_size,
                },
            }
        }
    })
}
