//! The part of a rule set that has hidden cards or secret rolls.

use super::dealer::{PositionRestartCause, RequiredClaim, SlotKnowledge};
use super::side_id::SideId;
use super::traits::Rules;
use crate::document::Document;
use crate::format::SlotId;

/// The defaults are for a rule set that hides nothing.
pub trait HiddenInformation: Rules {
    /// Whether orders may use a [`Dealer`](super::dealer::Dealer).
    fn uses_dealer(&self) -> bool {
        false
    }

    /// Returns every card of the scenario.
    fn list_card_names(&self) -> Vec<&String> {
        Vec::new()
    }

    /// Stores `_slot_knowledge` in `_state` for reading and checking orders. It is never serialized.
    fn set_slot_knowledge(&self, _state: &mut Self::State, _slot_knowledge: SlotKnowledge) {}

    /// Returns the slots that `_side` may read.
    fn list_private_slots(&self, _state: &Self::State, _side: SideId) -> Vec<SlotId> {
        Vec::new()
    }

    fn list_required_claims(
        &self,
        _state: &Self::State,
        _side: SideId,
        _plan: &Self::Plan,
    ) -> Vec<RequiredClaim> {
        Vec::new()
    }

    fn reset_hidden_slots(&self, _state: &mut Self::State, _restart_cause: PositionRestartCause) {}

    /// Describes the private slots of `_side`, whose values `_state` has access to.
    fn describe_private_slots(&self, _state: &Self::State, _side: SideId) -> Document {
        Document::default()
    }

    /// Returns the JSON object with the content of [`Self::describe_private_slots`].
    fn serialize_private_slots(&self, _state: &Self::State, _side: SideId) -> serde_json::Value {
        serde_json::json!({"hand": {}})
    }
}
