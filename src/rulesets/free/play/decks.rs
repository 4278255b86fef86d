//! Moves cards between the piles of a deck.

use super::action_context::ActionContext;
use crate::format::{CardReference, SlotId};
use crate::rules::RollContext;
use crate::rulesets::free::model::{
    ActionFailure, ComponentState, Components, DeckOperation, DeckState, Event, ExecutionError,
    HiddenPiles, MAX_DECK_CARD_COUNT,
};

/// Applies `operation` to `deck_name`, and returns the cards that it revealed. A failure rolls no
/// die and moves no card.
pub fn apply_deck_operation(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    component_state: &mut ComponentState,
    deck_name: &str,
    operation: &DeckOperation,
) -> Result<Vec<String>, ExecutionError> {
    let component_definitions = action_context.component_definitions;
    require_unmerged_deck(component_state, deck_name)?;
    component_state
        .decks
        .entry(deck_name.into())
        .and_modify(DeckState::drop_hidden_piles_if_deducible);
    if let Some(card_name) = operation.get_card()
        && !component_state.list_deck_cards(component_definitions, deck_name).contains(&card_name)
    {
        return Err(ActionFailure::CardNotInDeck.into());
    }
    let mut deck_state = component_state.decks[deck_name].clone();
    let mut face_down_cards =
        component_state.list_face_down_cards(component_definitions, deck_name);
    let mut revealed_cards = Vec::new();
    match operation {
        DeckOperation::Reveal { card_count } if deck_state.hidden_piles.is_some() => {
            // The shuffle hides any cards that were returned face up.
            let known_draw_pile_cards: Vec<_> = deck_state
                .hidden_piles
                .iter()
                .flat_map(HiddenPiles::iter_known_cards)
                .cloned()
                .collect();
            let possible_revealed_cards: Vec<_> =
                face_down_cards.into_iter().chain(&known_draw_pile_cards).collect();
            let drawn_slots =
                draw_slots_from_pile(action_context, &mut deck_state, &[], *card_count)?;
            revealed_cards =
                action_context.get_dealer()?.open_cards(&drawn_slots, &possible_revealed_cards)?;
        }
        DeckOperation::Reveal { card_count } => {
            reduce_draw_pile_size(&mut deck_state, *card_count)?;
            revealed_cards.extend(
                action_context
                    .take_random_items(&mut face_down_cards, *card_count)
                    .into_iter()
                    .cloned(),
            );
        }
        DeckOperation::Discard { card } => {
            remove_from_draw_pile(
                &mut deck_state,
                &face_down_cards,
                card,
                ActionFailure::CardNotInDrawPile,
            )?;
            deck_state.discards.push(card.clone());
        }
        DeckOperation::Remove { card } => {
            if take_last_copy(&mut deck_state.discards, card).is_none() {
                remove_from_draw_pile(
                    &mut deck_state,
                    &face_down_cards,
                    card,
                    ActionFailure::CardAlreadyRemoved,
                )?;
            }
            deck_state.removed_cards.push(card.clone());
        }
        DeckOperation::Return { card } => {
            let returned_card = take_last_copy(&mut deck_state.discards, card)
                .or_else(|| take_last_copy(&mut deck_state.removed_cards, card))
                .ok_or(match deck_state.hidden_piles {
                    Some(_) => ActionFailure::CardNotFaceUp,
                    None => ActionFailure::CardAlreadyInDrawPile,
                })?;
            deck_state.draw_pile_size += 1;
            if let Some(hidden_piles) = &mut deck_state.hidden_piles {
                hidden_piles.add_known_draw_pile_cards([returned_card]);
            }
        }
        DeckOperation::Reshuffle => {
            let face_up_discards = std::mem::take(&mut deck_state.discards);
            deck_state.draw_pile_size += face_up_discards.len();
            if let Some(hidden_piles) = &mut deck_state.hidden_piles {
                let face_down_discard_slots = std::mem::take(&mut hidden_piles.face_down_discards);
                deck_state.draw_pile_size += face_down_discard_slots.len();
                hidden_piles.add_known_draw_pile_cards(face_up_discards);
                hidden_piles.add_to_draw_pile(
                    face_down_discard_slots.into_iter().map(CardReference::Hidden),
                );
            }
        }
        DeckOperation::Merge { target_deck } => {
            merge_decks(component_definitions, component_state, deck_name, target_deck)?;
            return Ok(Vec::new());
        }
    }
    deck_state.discards.extend_from_slice(&revealed_cards);
    component_state.decks.insert(deck_name.into(), deck_state);
    Ok(revealed_cards)
}

fn reduce_draw_pile_size(deck_state: &mut DeckState, card_count: u32) -> Result<(), ActionFailure> {
    deck_state.draw_pile_size = (deck_state.draw_pile_size.checked_sub(card_count as usize))
        .ok_or(ActionFailure::NotEnoughCardsToDraw { draw_pile_size: deck_state.draw_pile_size })?;
    Ok(())
}

/// Removes `card_count` random slots from the draw pile of `deck_state`, shuffling it first if any
/// side knows one. If the deck has no slots yet, its draw pile is `initial_draw_pile_cards`.
pub fn draw_slots_from_pile(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    deck_state: &mut DeckState,
    initial_draw_pile_cards: &[&String],
    card_count: u32,
) -> Result<Vec<SlotId>, ExecutionError> {
    reduce_draw_pile_size(deck_state, card_count)?;
    let hidden_piles = deck_state.hidden_piles.get_or_insert_with(|| {
        HiddenPiles::from_known_cards(initial_draw_pile_cards.iter().copied())
    });
    let acting_side = action_context.acting_side;
    let mut shuffled_slots = match hidden_piles.list_draw_slots_if_shuffled() {
        Some(draw_pile_slot_ids) => draw_pile_slot_ids,
        None => action_context.get_dealer()?.shuffle_cards(&hidden_piles.draw_pile, acting_side)?,
    };
    let drawn_slots = action_context.take_random_items(&mut shuffled_slots, card_count);
    (hidden_piles.draw_pile, hidden_piles.is_shuffled) =
        (shuffled_slots.into_iter().map(CardReference::Hidden).collect(), true);
    Ok(drawn_slots)
}

/// Takes `card_name` from the draw pile of `deck_state`, or returns `absence_failure`.
fn remove_from_draw_pile(
    deck_state: &mut DeckState,
    draw_pile_cards: &[&String],
    card_name: &String,
    absence_failure: ActionFailure,
) -> Result<(), ActionFailure> {
    if deck_state.hidden_piles.is_some() {
        Err(ActionFailure::DrawPileHidden)
    } else if draw_pile_cards.contains(&card_name) {
        reduce_draw_pile_size(deck_state, 1)
    } else {
        Err(absence_failure)
    }
}

pub fn require_unmerged_deck<'a>(
    component_state: &'a ComponentState,
    deck_name: &str,
) -> Result<&'a DeckState, ActionFailure> {
    let deck_state = &component_state.decks[deck_name];
    match deck_state.merged_into.clone() {
        Some(merged_into) => {
            Err(ActionFailure::DeckMerged { deck_name: deck_name.into(), merged_into })
        }
        None => Ok(deck_state),
    }
}

fn take_last_copy(pile: &mut Vec<String>, card_name: &str) -> Option<String> {
    pile.iter()
        .rposition(|pile_card| pile_card == card_name)
        .map(|card_index| pile.remove(card_index))
}

fn merge_decks(
    component_definitions: &Components,
    component_state: &mut ComponentState,
    source_name: &str,
    target_name: &str,
) -> Result<(), ActionFailure> {
    let mut target_deck = require_unmerged_deck(component_state, target_name)?.clone();
    let card_count = [source_name, target_name]
        .map(|deck_name| component_state.list_deck_cards(component_definitions, deck_name).len())
        .iter()
        .sum();
    if card_count > MAX_DECK_CARD_COUNT {
        return Err(ActionFailure::MergedDeckTooLarge { card_count });
    }
    let deck_names = [target_name, source_name];
    let has_drawn_cards = deck_names
        .iter()
        .any(|deck_name| component_state.decks[*deck_name].count_hidden_drawn_cards() > 0);
    target_deck.hidden_piles = has_drawn_cards.then(|| {
        let [mut target_piles, source_piles] = deck_names.map(|deck_name| {
            (component_state.decks[deck_name].hidden_piles.clone()).unwrap_or_else(|| {
                HiddenPiles::from_known_cards(
                    component_state.list_face_down_cards(component_definitions, deck_name),
                )
            })
        });
        target_piles.append_piles(source_piles);
        target_piles
    });
    for (deck_name, deck_state) in &mut component_state.decks {
        if deck_name == source_name || deck_state.merged_into.as_deref() == Some(source_name) {
            target_deck.draw_pile_size += std::mem::take(&mut deck_state.draw_pile_size);
            target_deck.discards.append(&mut deck_state.discards);
            target_deck.removed_cards.append(&mut deck_state.removed_cards);
            (deck_state.merged_into, deck_state.hidden_piles) = (Some(target_name.into()), None);
        }
    }
    component_state.decks.insert(target_name.into(), target_deck);
    Ok(())
}
