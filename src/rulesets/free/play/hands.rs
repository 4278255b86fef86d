//! Moves cards into, out of and between private hands.

use super::action_context::ActionContext;
use super::decks::{draw_slots_from_pile, require_unmerged_deck};
use crate::format::{CardReference, SeatName, SlotId};
use crate::rules::{DealInterrupted, RollContext, SlotValue};
use crate::rulesets::free::model::{
    ActionFailure, ComponentState, DeckState, Event, ExecutionError, HandOperation, HiddenPiles,
    PrivatelyShownCard,
};

/// Applies `operation` to `deck_name`, and returns the cards that it turned face up at random. A
/// failure rolls no die and moves no card.
pub fn apply_hand_operation(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    component_state: &mut ComponentState,
    deck_name: &str,
    operation: &HandOperation,
) -> Result<Vec<String>, ExecutionError> {
    let mut deck_state = require_unmerged_deck(component_state, deck_name)?.clone();
    let unrevealed_deck_cards =
        component_state.list_face_down_cards(action_context.component_definitions, deck_name);
    let (side, side_name) = (action_context.acting_side, action_context.get_acting_side_name());
    let hand_slots = deck_state.get_hand(side_name).to_vec();
    if operation.get_slot().is_some_and(|slot_id| !hand_slots.contains(&slot_id)) {
        return Err(ActionFailure::CardNotInHand.into());
    } else if let Some(vacated_slot_id) = operation.get_vacated_slot() {
        get_hidden_piles_mut(&mut deck_state).remove_from_hand(side_name, vacated_slot_id);
    }
    let mut randomly_discarded_cards = Vec::new();
    match operation {
        HandOperation::Draw { card_count } => deal_cards(
            action_context,
            &mut deck_state,
            &unrevealed_deck_cards,
            &[side_name],
            *card_count,
        )?,
        HandOperation::Deal { card_count, recipient } => {
            let deal_recipients = recipient
                .as_ref()
                .map_or(action_context.active_side_names.clone(), |recipient_name| {
                    vec![recipient_name]
                });
            deal_cards(
                action_context,
                &mut deck_state,
                &unrevealed_deck_cards,
                &deal_recipients,
                *card_count,
            )?;
        }
        HandOperation::Play { card }
        | HandOperation::DiscardHeld { card }
        | HandOperation::RemoveHeld { card } => {
            let claimed_values = action_context.get_dealer()?.get_revealed_claim_values();
            let slot_holds_card = |hand_slot_id: &SlotId| {
                claimed_values.get(*hand_slot_id).and_then(SlotValue::as_card) == Some(card)
            };
            let claimed_card_slot = hand_slots
                .into_iter()
                .find(slot_holds_card)
                .filter(|_| unrevealed_deck_cards.contains(&card));
            let claimed_card_slot = claimed_card_slot.ok_or(ActionFailure::CardNotInHand)?;
            get_hidden_piles_mut(&mut deck_state).remove_from_hand(side_name, claimed_card_slot);
            match operation {
                HandOperation::RemoveHeld { .. } => deck_state.removed_cards.push(card.clone()),
                _ => deck_state.discards.push(card.clone()),
            }
        }
        HandOperation::DiscardRandom { card_count } => {
            let randomly_discarded_slots =
                take_random_slots(action_context, &mut deck_state, side_name, *card_count)?;
            randomly_discarded_cards = action_context
                .get_dealer()?
                .open_cards(&randomly_discarded_slots, &unrevealed_deck_cards)?;
            deck_state.discards.extend_from_slice(&randomly_discarded_cards);
        }
        HandOperation::DiscardFaceDown { slot } => {
            get_hidden_piles_mut(&mut deck_state).face_down_discards.push(*slot)
        }
        HandOperation::ReturnHeld { slot } => {
            get_hidden_piles_mut(&mut deck_state).add_to_draw_pile([CardReference::Hidden(*slot)]);
            deck_state.draw_pile_size += 1;
        }
        HandOperation::Give { slot, recipient } => {
            let duplicate_card_slots =
                action_context.get_dealer()?.copy_cards_to_new_slots(&[*slot], side)?;
            add_to_hand(action_context, &mut deck_state, recipient, &duplicate_card_slots)?;
        }
        HandOperation::ShowPrivately { recipient, .. }
        | HandOperation::ShowHandPrivately { recipient } => {
            let shown_slots =
                operation.get_slot().map_or(hand_slots, |shown_slot_id| vec![shown_slot_id]);
            if shown_slots.is_empty() {
                return Err(ActionFailure::NotEnoughCardsInHand { hand_size: 0 }.into());
            }
            let recipient_side = action_context.get_side_id_by_name(recipient);
            let duplicate_card_slots =
                action_context.get_dealer()?.copy_cards_to_new_slots(&shown_slots, side)?;
            action_context
                .get_dealer()?
                .disclose_cards_privately(&duplicate_card_slots, recipient_side)?;
            let create_shown_card = |copy_slot_id| PrivatelyShownCard {
                copy_slot_id,
                owner: side_name.clone(),
                recipient: recipient.clone(),
            };
            component_state
                .privately_shown_cards
                .extend(duplicate_card_slots.into_iter().map(create_shown_card));
        }
        HandOperation::Steal { card_count, owner } => {
            let stolen_slots =
                take_random_slots(action_context, &mut deck_state, owner, *card_count)?;
            add_to_hand(action_context, &mut deck_state, side_name, &stolen_slots)?;
        }
    }
    component_state.decks.insert(deck_name.into(), deck_state);
    Ok(randomly_discarded_cards)
}

fn get_hidden_piles_mut(deck_state: &mut DeckState) -> &mut HiddenPiles {
    deck_state.hidden_piles.as_mut().expect("a deck with a held card has hidden piles")
}

fn add_to_hand(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    deck_state: &mut DeckState,
    recipient_name: &SeatName,
    added_slot_ids: &[SlotId],
) -> Result<(), DealInterrupted> {
    let recipient_side = action_context.get_side_id_by_name(recipient_name);
    action_context.get_dealer()?.disclose_cards_privately(added_slot_ids, recipient_side)?;
    get_hidden_piles_mut(deck_state).add_to_hand(recipient_name, added_slot_ids);
    Ok(())
}

fn deal_cards(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    deck_state: &mut DeckState,
    unrevealed_deck_cards: &[&String],
    recipient_names: &[&SeatName],
    count_per_recipient: u32,
) -> Result<(), ExecutionError> {
    let drawn_slot_ids = draw_slots_from_pile(
        action_context,
        deck_state,
        unrevealed_deck_cards,
        count_per_recipient * recipient_names.len() as u32,
    )?;
    for (recipient_name, recipient_slots) in
        recipient_names.iter().zip(drawn_slot_ids.chunks(count_per_recipient as usize))
    {
        add_to_hand(action_context, deck_state, recipient_name, recipient_slots)?;
    }
    Ok(())
}

/// Removes `card_count` random cards from the hand of `hand_owner_name`, and returns their undisclosed slots.
/// The hand is shuffled first, or its owner could choose the card by choosing which copy to play.
fn take_random_slots(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    deck_state: &mut DeckState,
    hand_owner_name: &SeatName,
    card_count: u32,
) -> Result<Vec<SlotId>, ExecutionError> {
    let (hand_size, acting_side) =
        (deck_state.get_hand(hand_owner_name).len(), action_context.acting_side);
    if hand_size < card_count as usize {
        return Err(ActionFailure::NotEnoughCardsInHand { hand_size }.into());
    }
    let held_cards: Vec<_> = get_hidden_piles_mut(deck_state)
        .take_hand(hand_owner_name)
        .into_iter()
        .map(CardReference::Hidden)
        .collect();
    let mut shuffled_hand_slots =
        action_context.get_dealer()?.shuffle_cards(&held_cards, acting_side)?;
    let taken_slots = action_context.take_random_items(&mut shuffled_hand_slots, card_count);
    add_to_hand(action_context, deck_state, hand_owner_name, &shuffled_hand_slots)?;
    Ok(taken_slots)
}
