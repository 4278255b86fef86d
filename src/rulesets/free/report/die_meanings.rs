//! Says what one die of a table, a symbol roll or a draw meant.

use super::actions::describe_table_lookup;
use super::quote::quote_report_text;
use crate::rules::LoggedEvent;
use crate::rulesets::free::model::{Event, HandOperation, Options};

/// Returns a sentence on the turn's die at `die_index_in_turn`, unless its face is just a number.
pub fn describe_event_die_meaning(
    scenario_options: &Options,
    events: &[LoggedEvent<Event>],
    die_index_in_turn: usize,
) -> Option<String> {
    let logged_event = events.iter().find(|candidate_event| {
        candidate_event.get_die_index_range().contains(&die_index_in_turn)
    })?;
    let index_in_event = die_index_in_turn - logged_event.get_die_index_range().start;
    let quote_picked_item =
        |picked_items: &[String]| Some(quote_report_text(picked_items.get(index_in_event)?));
    Some(match &logged_event.event {
        Event::TableRolled {
            table_name,
            column_name,
            modifier,
            modified_total,
            table_result,
            ..
        } => format!(
            "It was rolled {}, where the total {modified_total} gives {}.",
            describe_table_lookup(table_name, column_name.as_deref(), *modifier),
            quote_report_text(table_result)
        ),
        Event::SymbolDiceRolled { die_name, symbols, .. } => {
            format!(
                "On a {} die, that face is {}.",
                quote_report_text(die_name),
                quote_picked_item(symbols)?
            )
        }
        Event::ItemsDrawn { drawn_list_items: drawn_items, .. } => {
            format!("It picked {} from the list.", quote_picked_item(drawn_items)?)
        }
        Event::CardsRevealed { deck_name, cards, .. } => {
            format!(
                "It picked {} from the draw pile of {}.",
                quote_picked_item(cards)?,
                quote_report_text(deck_name)
            )
        }
        Event::HandChanged { side, action, randomly_discarded_cards: face_up_cards, .. } => {
            match action.kind.as_hand_operation()? {
                (_, HandOperation::DiscardRandom { .. }) => format!(
                    "It picked {} from the hand of {}.",
                    quote_picked_item(face_up_cards)?,
                    scenario_options.get_side_display_name(side)
                ),
                (_, HandOperation::Steal { owner, .. }) => format!(
                    "It picked a hidden card from the hand of {}.",
                    scenario_options.get_side_display_name(owner)
                ),
                (deck_name, _) => {
                    format!(
                        "It picked a hidden card from the draw pile of {}.",
                        quote_report_text(deck_name)
                    )
                }
            }
        }
        _ => return None,
    })
}
