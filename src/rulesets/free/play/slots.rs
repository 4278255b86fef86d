//! Which slots a side may read, which it must open, and what becomes of them outside play.

use crate::format::{SeatName, SlotId};
use crate::rules::{PositionRestartCause, RequiredClaim};
use crate::rulesets::free::model::{Action, ActionKind, ComponentState, HandOperation};

pub fn list_private_slots(component_state: &ComponentState, side: &SeatName) -> Vec<SlotId> {
    let held_slots =
        component_state.decks.values().flat_map(|deck_state| deck_state.get_hand(side)).copied();
    let shown_slots = component_state
        .privately_shown_cards
        .iter()
        .filter(|shown_card| shown_card.recipient == *side)
        .map(|shown_card| shown_card.copy_slot_id);
    let roll_slots = component_state
        .secret_rolls
        .iter()
        .filter(|secret_roll| secret_roll.side == *side)
        .map(|secret_roll| secret_roll.slot);
    held_slots.chain(shown_slots).chain(roll_slots).collect()
}

/// Returns the claim that each of `actions` requires, if any, whether or not its condition is met.
pub fn list_required_claims<'a>(
    component_state: &ComponentState,
    side: &SeatName,
    actions: &'a [Action],
) -> Vec<(&'a Action, RequiredClaim)> {
    let iter_hand_operations = |actions: &'a [Action]| {
        actions.iter().filter_map(|action| Some(action.kind.as_hand_operation()?.1))
    };
    let create_claim = |(action_index, action): (usize, &'a Action)| {
        let required_claim = match &action.kind {
            ActionKind::OpenRoll { secret_roll_purpose: roll_purpose } => RequiredClaim {
                card: None,
                candidate_slots: Vec::from_iter(
                    component_state
                        .find_secret_roll_by_purpose(side, roll_purpose)
                        .map(|secret_roll| secret_roll.slot),
                ),
            },
            ActionKind::ChangeHand { deck_name, operation } => {
                let claimed_card_name = Some(operation.get_face_up_card()?.clone());
                // The slot is chosen once the dice may be known, so it must affect no other action.
                let slots_used_by_other_actions: Vec<_> = (iter_hand_operations(actions)
                    .filter_map(HandOperation::get_vacated_slot))
                .chain(
                    iter_hand_operations(&actions[action_index..])
                        .filter_map(HandOperation::get_slot),
                )
                .collect();
                let mut candidate_slots = component_state.decks[deck_name].get_hand(side).to_vec();
                candidate_slots.retain(|slot_id| !slots_used_by_other_actions.contains(slot_id));
                RequiredClaim { card: claimed_card_name, candidate_slots }
            }
            _ => return None,
        };
        Some((action, required_claim))
    };
    actions.iter().enumerate().filter_map(create_claim).collect()
}

pub fn reset_slots_on_restart(
    component_state: &mut ComponentState,
    restart_cause: PositionRestartCause,
) {
    for deck_state in component_state.decks.values_mut() {
        if restart_cause == PositionRestartCause::Resume {
            deck_state.draw_pile_size += deck_state.count_hidden_drawn_cards();
            deck_state.hidden_piles = None;
        } else if let Some(hidden_piles) = &mut deck_state.hidden_piles {
            hidden_piles.is_shuffled = false;
        }
    }
    if restart_cause == PositionRestartCause::Resume {
        (component_state.privately_shown_cards, component_state.secret_rolls) = Default::default();
    }
}

/// Discards the hands of `side` face down, so that a reshuffle returns them to play.
pub fn discard_hands_face_down(component_state: &mut ComponentState, side: &SeatName) {
    for hidden_piles in
        component_state.decks.values_mut().filter_map(|deck_state| deck_state.hidden_piles.as_mut())
    {
        let hand_slot_ids = hidden_piles.take_hand(side);
        hidden_piles.face_down_discards.extend(hand_slot_ids);
    }
}
