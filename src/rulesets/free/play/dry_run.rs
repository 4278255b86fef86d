//! Finds the actions that would fail however the dice fall, by executing them with placeholders.

use super::action_context::ActionContext;
use super::actions::execute_action;
use super::slots::list_required_claims;
use crate::dice::Digest;
use crate::format::{CardReference, SlotId};
use crate::input::Diagnostic;
use crate::rules::{
    DealInterrupted, Dealer, RollContext, RollSideAndPurpose, SideId, SlotValue, SlotValues,
    select_claimed_slots,
};
use crate::rulesets::free::model::{
    Action, ActionError, ActionFailure, ActionKind, ComponentState, Components, DeckOperation,
    Event, ExecutionError, HandOperation, MAX_NEW_SLOTS_PER_TURN, Options, State,
};

/// Rolls 1 on every die, and deals slots of turn 0.
#[derive(Default)]
struct DryRunRollContext {
    created_slot_count: u32,
    claimed_slot_values: SlotValues,
}

impl DryRunRollContext {
    fn create_slot(&mut self) -> SlotId {
        self.created_slot_count += 1;
        SlotId { turn_number: 0, number_in_turn: self.created_slot_count }
    }
}

impl RollContext<Event> for DryRunRollContext {
    fn roll_die(&mut self, _: u32, _: &[u32], _: RollSideAndPurpose) -> u32 {
        1
    }

    fn emit_event(&mut self, _: Event) {}

    fn get_dealer(&mut self) -> Option<&mut dyn Dealer> {
        Some(self)
    }
}

impl Dealer for DryRunRollContext {
    fn shuffle_cards(
        &mut self,
        card_references: &[CardReference],
        _: SideId,
    ) -> Result<Vec<SlotId>, DealInterrupted> {
        Ok(card_references.iter().map(|_| self.create_slot()).collect())
    }

    fn copy_cards_to_new_slots(
        &mut self,
        source_slot_ids: &[SlotId],
        _: SideId,
    ) -> Result<Vec<SlotId>, DealInterrupted> {
        Ok(source_slot_ids.iter().map(|_| self.create_slot()).collect())
    }

    /// Prefers unclaimed cards, so that a later claim does not fail.
    fn open_cards(
        &mut self,
        opened_slot_ids: &[SlotId],
        possible_cards: &[&String],
    ) -> Result<Vec<String>, DealInterrupted> {
        let claimed_cards: Vec<_> = self
            .claimed_slot_values
            .0
            .iter()
            .filter_map(|(_, slot_value)| slot_value.as_card())
            .collect();
        let mut candidate_card_names = possible_cards.to_vec();
        for claimed_card in claimed_cards {
            if let Some(card_index) = candidate_card_names
                .iter()
                .position(|candidate_card_name| *candidate_card_name == claimed_card)
            {
                candidate_card_names[card_index..].rotate_left(1);
            }
        }
        Ok(candidate_card_names.into_iter().take(opened_slot_ids.len()).cloned().collect())
    }

    fn disclose_cards_privately(&mut self, _: &[SlotId], _: SideId) -> Result<(), DealInterrupted> {
        Ok(())
    }

    fn create_secret_roll(&mut self) -> Result<SlotId, DealInterrupted> {
        Ok(self.create_slot())
    }

    fn get_revealed_claim_values(&self) -> &SlotValues {
        &self.claimed_slot_values
    }
}

/// Returns the values that the claims of `actions` would open, or a diagnostic for each claim that
/// the side cannot make.
fn resolve_claimed_slot_values(
    scenario_options: &Options,
    state: &State,
    side: SideId,
    actions: &[Action],
) -> Result<SlotValues, Vec<Diagnostic>> {
    let claims_with_actions =
        list_required_claims(&state.component_state, &scenario_options.side_names[side], actions);
    let claimed_slots = select_claimed_slots(
        claims_with_actions.iter().map(|(_, claim)| claim),
        state.viewer_slot_knowledge.get_values(),
    );
    let (mut claimed_slot_values, mut diagnostics) = (SlotValues::default(), Vec::new());
    for ((action, claim), claimed_slot_id) in claims_with_actions.into_iter().zip(claimed_slots) {
        match (claimed_slot_id, claim.card) {
            (Some(claimed_slot_id), claimed_card_name) => {
                let placeholder_secret_roll_seed = SlotValue::RollSeed(Digest::from_text(""));
                claimed_slot_values.0.push((
                    claimed_slot_id,
                    claimed_card_name.map_or(placeholder_secret_roll_seed, SlotValue::Card),
                ));
            }
            (None, Some(claimed_card_name))
                if claimed_slot_values
                    .iter_slots_with_card(Some(&claimed_card_name))
                    .next()
                    .is_some() =>
            {
                diagnostics
                    .push(Diagnostic::new(action.line_number, ActionError::CardUsedByEarlierAction))
            }
            (None, Some(_)) => {
                diagnostics.push(Diagnostic::new(action.line_number, ActionFailure::CardNotInHand))
            }
            (None, None) => diagnostics
                .push(Diagnostic::new(action.line_number, ActionFailure::UnknownSecretRoll)),
        }
    }
    if diagnostics.is_empty() { Ok(claimed_slot_values) } else { Err(diagnostics) }
}

fn find_dry_run_failure(
    action_context: &mut ActionContext<DryRunRollContext>,
    component_state: &mut ComponentState,
    action: &Action,
) -> Option<ActionFailure> {
    match execute_action(action_context, component_state, action) {
        Err(ExecutionError::ActionFailed(failure)) => Some(failure),
        _ => None,
    }
}

/// Executes the actions on two copies of `state`, one in which no earlier condition was met and one
/// in which all were, and reports each action that fails in both.
pub fn list_dry_run_failures(
    scenario_options: &Options,
    component_definitions: &Components,
    state: &State,
    side: SideId,
    actions: &[Action],
) -> Vec<Diagnostic> {
    let mut placeholder_roll_context =
        match resolve_claimed_slot_values(scenario_options, state, side, actions) {
            Ok(claimed_slot_values) => {
                DryRunRollContext { claimed_slot_values, ..DryRunRollContext::default() }
            }
            Err(diagnostics) => return diagnostics,
        };
    let mut action_context = ActionContext::new(
        scenario_options,
        component_definitions,
        state,
        side,
        &mut placeholder_roll_context,
    );
    let (mut state_without_conditional_actions, mut state_with_conditional_actions) =
        (state.component_state.clone(), state.component_state.clone());
    // The decks in which the pile that holds a card depends on this turn's dice.
    let mut dice_dependent_deck_names = Vec::new();
    let (mut diagnostics, mut new_slot_count) = (Vec::new(), 0);
    for action in actions {
        match &action.kind {
            ActionKind::ChangeDeck { deck_name, operation: DeckOperation::Reveal { .. } }
            | ActionKind::ChangeHand {
                deck_name,
                operation: HandOperation::DiscardRandom { .. },
            } => dice_dependent_deck_names.push(deck_name),
            ActionKind::ChangeDeck {
                deck_name,
                operation: DeckOperation::Merge { target_deck },
            } if dice_dependent_deck_names.contains(&deck_name) => {
                dice_dependent_deck_names.push(target_deck);
            }
            ActionKind::Randomize(_)
            | ActionKind::RollTable { .. }
            | ActionKind::RollSymbolDice { .. } => continue,
            _ => {}
        }
        let failure_without_conditional_actions = match action.condition {
            Some(_) => find_dry_run_failure(
                &mut action_context,
                &mut state_without_conditional_actions.clone(),
                action,
            ),
            None => find_dry_run_failure(
                &mut action_context,
                &mut state_without_conditional_actions,
                action,
            ),
        };
        let slot_count_before_action = action_context.roll_context.created_slot_count;
        let failure =
            find_dry_run_failure(&mut action_context, &mut state_with_conditional_actions, action)
                .and(failure_without_conditional_actions);
        new_slot_count += action_context.roll_context.created_slot_count - slot_count_before_action;
        if new_slot_count > MAX_NEW_SLOTS_PER_TURN {
            return vec![Diagnostic::new(action.line_number, ActionError::TooManyNewSlots)];
        }
        let depends_on_dice = match (&action.kind, &failure) {
            (
                ActionKind::ChangeDeck { deck_name, .. },
                Some(
                    ActionFailure::CardNotInDrawPile
                    | ActionFailure::CardAlreadyInDrawPile
                    | ActionFailure::CardNotFaceUp,
                ),
            )
            | (
                ActionKind::ChangeDeck { deck_name, operation: DeckOperation::Remove { .. } },
                Some(ActionFailure::DrawPileHidden),
            ) => dice_dependent_deck_names.contains(&deck_name),
            _ => false,
        };
        diagnostics.extend(
            failure
                .filter(|_| !depends_on_dice)
                .map(|failure| Diagnostic::new(action.line_number, failure)),
        );
    }
    diagnostics
}
