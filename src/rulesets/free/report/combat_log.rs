//! Describes the results of rolls and actions.

use super::actions::{
    describe_symbol_dice, describe_table_lookup, describe_verb_and_object, format_roll_total,
};
use super::item_counts::format_item_counts;
use super::odds::describe_expression_meaning;
use super::quote::{quote_list, quote_report_text};
use crate::dice::{Expression, RollResult};
use crate::document::{CombatLog, CombatLogRow, format_count};
use crate::format::{RolledDie, SeatName};
use crate::rules::{LoggedEvent, format_die_faces};
use crate::rulesets::free::model::{Action, Event, HandOperation, Options, SecretRoll};

const SHUFFLED_PILE_CAPTION: &str =
    "A die that picks from a shuffled pile does not tell which card it picks.";
const MAX_SUMMARIZED_ROLL_COUNT: usize = 3;
const MAX_SUMMARY_PURPOSE_LENGTH: usize = 36;

pub fn build_combat_log(
    scenario_options: &Options,
    events: &[LoggedEvent<Event>],
    turn_dice: &[RolledDie],
) -> CombatLog {
    let (mut log_rows, mut roll_results, mut caption_notes) = (Vec::new(), Vec::new(), Vec::new());
    for logged_event in events {
        let event_dice = logged_event.get_dice(turn_dice);
        let mut add_row = |side: &SeatName,
                           action_phrase: String,
                           purpose: Option<&String>,
                           faces_text: String,
                           result_text: String| {
            let mut action_text =
                format!("{} {action_phrase}", scenario_options.get_side_display_name(side));
            action_text
                .extend(purpose.map(|purpose| format!(" for {}", quote_report_text(purpose))));
            log_rows.push(CombatLogRow {
                dice_index_range: logged_event.get_die_index_range(),
                action_text,
                rolled_faces_text: faces_text,
                result_text,
            });
        };
        let replay_roll = |expression: &Expression| {
            let mut die_faces = event_dice.iter().map(|rolled_die| rolled_die.rolled_face);
            expression.roll(|_| die_faces.next().unwrap_or(1))
        };
        match &logged_event.event {
            Event::DiceRolled { side, purpose, expression, total: roll_total } => {
                let roll_result = replay_roll(expression);
                let result_text = describe_roll_result(expression, &roll_result, *roll_total);
                add_row(
                    side,
                    format!("rolls {expression}"),
                    Some(purpose),
                    roll_result.format_faces(),
                    result_text,
                );
                roll_results.push(roll_result);
            }
            Event::ItemsDrawn {
                side,
                purpose,
                drawn_list_items: drawn_items,
                source_list_length,
            } => {
                let list_item_draw_phrase =
                    format!("draws {} of {source_list_length}", drawn_items.len());
                add_row(
                    side,
                    list_item_draw_phrase,
                    Some(purpose),
                    format_die_faces(event_dice),
                    quote_list(drawn_items),
                );
                caption_notes
                    .push("In a draw, each die picks one of the remaining items: 1 is the first in the list.");
            }
            Event::ItemsShuffled { side, purpose, shuffled_items } => {
                add_row(
                    side,
                    format!("shuffles {}", shuffled_items.len()),
                    Some(purpose),
                    format_die_faces(event_dice),
                    quote_list(shuffled_items),
                );
                caption_notes.push(
                    "In a shuffle, each item from the last to the second is swapped with the one \
                     that its die names.",
                );
            }
            Event::TableRolled {
                side,
                purpose,
                table_name,
                column_name,
                expression,
                modifier,
                modified_total: roll_total,
                table_result,
            } => {
                let roll_result = replay_roll(expression);
                let action_phrase = format!(
                    "rolls {expression} {}",
                    describe_table_lookup(table_name, column_name.as_deref(), *modifier)
                );
                let result_text =
                    format!("Total {roll_total}: {}", quote_report_text(table_result));
                add_row(
                    side,
                    action_phrase,
                    Some(purpose),
                    roll_result.format_faces(),
                    result_text,
                );
                roll_results.push(roll_result);
            }
            Event::SymbolDiceRolled { side, purpose, die_name, symbols } => {
                let action_phrase =
                    format!("rolls {}", describe_symbol_dice(symbols.len(), die_name));
                add_row(
                    side,
                    action_phrase,
                    Some(purpose),
                    format_die_faces(event_dice),
                    format_item_counts(symbols),
                );
            }
            Event::CardsRevealed {
                side,
                purpose,
                deck_name,
                cards,
                previous_draw_pile_size,
                is_from_hidden_pile,
            } => {
                let action_phrase = format!(
                    "reveals {} of {previous_draw_pile_size} from {}",
                    cards.len(),
                    quote_report_text(deck_name)
                );
                add_row(
                    side,
                    action_phrase,
                    purpose.as_ref(),
                    format_die_faces(event_dice),
                    quote_list(cards),
                );
                caption_notes.push(
                    match is_from_hidden_pile {
 true => SHUFFLED_PILE_CAPTION,
 false => "In a reveal, each die picks a card of the draw pile, in the scenario's order.",
 },
                );
            }
            Event::CounterChanged { side, action, previous_value, new_value } => {
                let result_text = format!("From {previous_value} to {new_value}");
                add_row(
                    side,
                    format_action_phrase(scenario_options, action),
                    action.purpose.as_ref(),
                    String::new(),
                    result_text,
                );
            }
            Event::PublicCardsMoved { side, action, draw_pile_size } => {
                let result_text =
                    format!("{} to draw", format_count(*draw_pile_size, "card", "cards"));
                add_row(
                    side,
                    format_action_phrase(scenario_options, action),
                    action.purpose.as_ref(),
                    String::new(),
                    result_text,
                );
            }
            Event::HandChanged {
                side,
                action,
                randomly_discarded_cards: face_up_cards,
                hand_size,
                draw_pile_size,
            } => {
                let result_text = match action.kind.as_hand_operation() {
                    _ if !face_up_cards.is_empty() => quote_list(face_up_cards),
                    Some((_, HandOperation::Deal { .. })) => {
                        format!("{} to draw", format_count(*draw_pile_size, "card", "cards"))
                    }
                    _ => format!("Holds {}", format_count(*hand_size, "card", "cards")),
                };
                add_row(
                    side,
                    format_action_phrase(scenario_options, action),
                    action.purpose.as_ref(),
                    format_die_faces(event_dice),
                    result_text,
                );
                caption_notes.extend((!event_dice.is_empty()).then_some(SHUFFLED_PILE_CAPTION));
            }
            Event::RolledSecretly { side, action, slot } => {
                add_row(
                    side,
                    format_action_phrase(scenario_options, action),
                    action.purpose.as_ref(),
                    String::new(),
                    format!("Hidden in slot {slot}"),
                );
            }
            Event::SecretRollOpened {
                secret_roll: SecretRoll { side, purpose, expression, slot },
                faces_text,
                total: roll_total,
            } => {
                let action_phrase =
                    format!("opens its secret {expression} of turn {}", slot.turn_number);
                add_row(
                    side,
                    action_phrase,
                    Some(purpose),
                    String::new(),
                    format!("{}, from {faces_text}", format_roll_total(expression, *roll_total)),
                );
            }
            Event::ActionFailedOrSkipped { side, action, failure } => {
                let (verb, object_text) = describe_verb_and_object(scenario_options, &action.kind);
                let action_phrase = format!("does not {verb} {object_text}");
                add_row(
                    side,
                    action_phrase,
                    action.purpose.as_ref(),
                    String::new(),
                    format!("Skipped: {failure}"),
                );
            }
            Event::NextSideChosen { is_disputed: true, .. } => {
                caption_notes
                    .push("The sides disagreed on who is next, so the usual turn order applies.");
            }
            Event::NextSideChosen { .. } => {}
        }
    }
    caption_notes.sort_unstable();
    caption_notes.dedup();
    let legend_entries = RollResult::list_legend_entries(&roll_results);
    let legend_text =
        (!legend_entries.is_empty()).then(|| format!("Marks: {}.", legend_entries.join("; ")));
    let caption_sentences: Vec<_> =
        legend_text.as_deref().into_iter().chain(caption_notes).collect();
    CombatLog {
        dice_legend_text: (!caption_sentences.is_empty()).then(|| caption_sentences.join(" ")),
        rows: log_rows,
    }
}

fn format_action_phrase(scenario_options: &Options, action: &Action) -> String {
    let (verb, object_text) = describe_verb_and_object(scenario_options, &action.kind);
    format!("{verb}s {object_text}")
}

fn describe_roll_result(
    expression: &Expression,
    roll_result: &RollResult,
    roll_total: i64,
) -> String {
    let total_text = format_roll_total(expression, roll_total);
    match (roll_result.compared_totals, describe_expression_meaning(expression)) {
        (Some((left_total, right_total)), _) => {
            format!("{total_text}, with {left_total} against {right_total}")
        }
        (None, Some(expression_meaning)) if !expression.is_test() => {
            format!("{total_text}: {expression_meaning}")
        }
        _ => total_text,
    }
}

/// Returns the results of the first few rolls among `events`, and a count of the others. No line
/// starts with a side's name, after which an audit would read a purpose as a statement.
pub fn list_roll_summary_lines(
    scenario_options: &Options,
    events: &[LoggedEvent<Event>],
) -> Vec<String> {
    let describe_result = |logged_event: &LoggedEvent<Event>| {
        let (side, purpose_or_deck_name, result_text) = match &logged_event.event {
            Event::DiceRolled { side, purpose, expression, total: roll_total }
                if expression.is_test() =>
            {
                (side, purpose, if *roll_total == 1 { "passed" } else { "failed" }.into())
            }
            Event::DiceRolled { side, purpose, expression, total: roll_total } => {
                let result_text = (expression.format_success_count(*roll_total)).map_or_else(
                    || format!("rolled {roll_total}"),
                    |count_text| format!("scored {count_text}"),
                );
                (side, purpose, result_text)
            }
            Event::ItemsDrawn { side, purpose, drawn_list_items: drawn_items, .. } => {
                (side, purpose, format!("drew {}", quote_list(drawn_items)))
            }
            Event::ItemsShuffled { side, purpose, shuffled_items } => {
                (side, purpose, format!("shuffled to {}", quote_list(shuffled_items)))
            }
            Event::TableRolled { side, purpose, table_result, .. } => {
                (side, purpose, format!("rolled {}", quote_report_text(table_result)))
            }
            Event::SymbolDiceRolled { side, purpose, symbols, .. } => {
                (side, purpose, format!("rolled {}", format_item_counts(symbols)))
            }
            Event::CardsRevealed { side, purpose, deck_name, cards, .. } => (
                side,
                purpose.as_ref().unwrap_or(deck_name),
                format!("revealed {}", quote_list(cards)),
            ),
            Event::SecretRollOpened { secret_roll, total: roll_total, .. } => (
                &secret_roll.side,
                &secret_roll.purpose,
                format!(
                    "opened its secret roll: {}",
                    format_roll_total(&secret_roll.expression, *roll_total).to_lowercase()
                ),
            ),
            Event::HandChanged {
                side, action, randomly_discarded_cards: face_up_cards, ..
            } => {
                let (deck_name, result_text) = match action.kind.as_hand_operation()? {
                    (deck_name, HandOperation::Play { card }) => {
                        (deck_name, format!("played {}", quote_report_text(card)))
                    }
                    (deck_name, HandOperation::DiscardRandom { .. }) => {
                        (deck_name, format!("discarded {}", quote_list(face_up_cards)))
                    }
                    (deck_name, HandOperation::Steal { card_count, owner }) => (
                        deck_name,
                        format!(
                            "stole {card_count} from {}",
                            scenario_options.get_side_display_name(owner)
                        ),
                    ),
                    _ => return None,
                };
                (side, action.purpose.as_ref().unwrap_or(deck_name), result_text)
            }
            Event::NextSideChosen { .. }
            | Event::RolledSecretly { .. }
            | Event::CounterChanged { .. }
            | Event::PublicCardsMoved { .. }
            | Event::ActionFailedOrSkipped { .. } => return None,
        };
        // With no purpose, the deck is named instead.
        let preposition = match &logged_event.event {
            Event::CardsRevealed { purpose: None, .. } => "From",
            Event::HandChanged { action, .. } if action.purpose.is_none() => "From",
            _ => "For",
        };
        let mut short_purpose: String =
            purpose_or_deck_name.chars().take(MAX_SUMMARY_PURPOSE_LENGTH).collect();
        short_purpose.extend((short_purpose.len() < purpose_or_deck_name.len()).then_some('…'));
        Some(format!(
            "{preposition} {}, {} {result_text}.",
            quote_report_text(&short_purpose),
            scenario_options.get_side_display_name(side)
        ))
    };
    let mut result_lines: Vec<_> = events.iter().filter_map(describe_result).collect();
    if result_lines.len() > MAX_SUMMARIZED_ROLL_COUNT {
        let omitted_count = result_lines.split_off(MAX_SUMMARIZED_ROLL_COUNT - 1).len();
        result_lines
            .push(format!("And {}.", format_count(omitted_count, "more result", "more results")));
    }
    result_lines
}
