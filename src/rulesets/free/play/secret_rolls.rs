//! Makes and opens secret rolls.

use super::action_context::ActionContext;
use crate::dice::Expression;
use crate::format::SlotId;
use crate::rules::{RollContext, SlotValue};
use crate::rulesets::free::model::{
    ActionFailure, ComponentState, Event, ExecutionError, MAX_SECRET_ROLLS_PER_SIDE, SecretRoll,
};

pub fn create_secret_roll(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    component_state: &mut ComponentState,
    expression: &Expression,
    purpose: String,
) -> Result<SlotId, ExecutionError> {
    let side_name = action_context.get_acting_side_name();
    if component_state.find_secret_roll_by_purpose(side_name, &purpose).is_some() {
        return Err(ActionFailure::DuplicateSecretRoll.into());
    } else if component_state
        .secret_rolls
        .iter()
        .filter(|secret_roll| secret_roll.side == *side_name)
        .count()
        >= MAX_SECRET_ROLLS_PER_SIDE
    {
        return Err(ActionFailure::TooManySecretRolls.into());
    }
    let roll_slot_id = action_context.get_dealer()?.create_secret_roll()?;
    component_state.secret_rolls.push(SecretRoll {
        slot: roll_slot_id,
        side: side_name.clone(),
        purpose,
        expression: expression.clone(),
    });
    Ok(roll_slot_id)
}

pub fn open_secret_roll(
    action_context: &mut ActionContext<impl RollContext<Event>>,
    component_state: &mut ComponentState,
    purpose: &str,
) -> Result<Event, ExecutionError> {
    let secret_roll = component_state
        .find_secret_roll_by_purpose(action_context.get_acting_side_name(), purpose)
        .cloned()
        .ok_or(ActionFailure::UnknownSecretRoll)?;
    let Some(SlotValue::RollSeed(seed)) =
        action_context.get_dealer()?.get_revealed_claim_values().get(secret_roll.slot)
    else {
        return Err(ActionFailure::UnknownSecretRoll.into());
    };
    let roll_result = secret_roll.roll_from_seed(*seed);
    component_state.secret_rolls.retain(|other_roll| other_roll.slot != secret_roll.slot);
    Ok(Event::SecretRollOpened {
        secret_roll,
        faces_text: roll_result.format_faces(),
        total: roll_result.total,
    })
}
