//! Hidden cards and secret rolls, as the rules see them: slots whose contents only a dealer knows.

use super::side_id::SideId;
use crate::dice::Digest;
use crate::format::{CardReference, SlotId};

#[derive(Clone, Debug, PartialEq)]
pub enum SlotValue {
    Card(String),
    /// The seed of a secret roll's dice.
    RollSeed(Digest),
}

impl SlotValue {
    pub fn as_card(&self) -> Option<&String> {
        if let Self::Card(card_name) = self { Some(card_name) } else { None }
    }
}

/// A side's values are in a secret order, which decides between equal cards. Any public order
/// would tell the others which of its slots do not hold the card that it plays.
#[derive(Clone, Default)]
pub struct SlotValues(pub Vec<(SlotId, SlotValue)>);

impl SlotValues {
    pub fn get(&self, slot_id: SlotId) -> Option<&SlotValue> {
        self.0
            .iter()
            .find(|(other_slot, _)| *other_slot == slot_id)
            .map(|(_, slot_value)| slot_value)
    }

    /// Returns the slots that have `card_name`, or for `None` a secret roll.
    pub fn iter_slots_with_card(
        &self,
        card_name: Option<&String>,
    ) -> impl DoubleEndedIterator<Item = SlotId> {
        self.0
            .iter()
            .filter(move |(_, slot_value)| slot_value.as_card() == card_name)
            .map(|(slot_id, _)| *slot_id)
    }
}

/// What the user of a position knows of its slots.
#[derive(Clone, Default)]
pub enum SlotKnowledge {
    /// The game has no dealer, so nothing in it can be hidden.
    GameHasNoDealer,
    #[default]
    NoPrivateValues,
    /// The values of one side's slots.
    OneSideValues(SlotValues),
}

impl SlotKnowledge {
    pub fn get_values(&self) -> Option<&SlotValues> {
        if let Self::OneSideValues(slot_values) = self { Some(slot_values) } else { None }
    }
}

/// The dealer lacks a record, or has an invalid one. The rules stop, and their state is discarded.
#[derive(Clone, Copy, Debug)]
pub struct DealInterrupted;

/// A referee, or all peers together.
pub trait Dealer {
    /// Puts `card_references` into new slots, in an order that no side knows or can choose.
    fn shuffle_cards(
        &mut self,
        card_references: &[CardReference],
        acting_side: SideId,
    ) -> Result<Vec<SlotId>, DealInterrupted>;

    /// Puts the cards in `source_slot_ids`, which `current_owner` knows, into new slots that can be disclosed again.
    fn copy_cards_to_new_slots(
        &mut self,
        source_slot_ids: &[SlotId],
        current_owner: SideId,
    ) -> Result<Vec<SlotId>, DealInterrupted>;

    /// Makes the cards in `slot_ids` public. Each must be a different element of `possible_cards`.
    fn open_cards(
        &mut self,
        slot_ids: &[SlotId],
        possible_cards: &[&String],
    ) -> Result<Vec<String>, DealInterrupted>;

    /// Lets `recipient_side` alone read the cards in `slot_ids`, none of which has been disclosed before.
    fn disclose_cards_privately(
        &mut self,
        slot_ids: &[SlotId],
        recipient_side: SideId,
    ) -> Result<(), DealInterrupted>;

    /// Returns a new slot, with a seed that only the acting side will read, and nobody could foresee.
    fn create_secret_roll(&mut self) -> Result<SlotId, DealInterrupted>;

    /// Returns the slots that were opened for this turn's [`RequiredClaim`]s.
    fn get_revealed_claim_values(&self) -> &SlotValues;
}

/// A hidden value that a side's orders make public, so that the side must prove that it holds it.
pub struct RequiredClaim {
    /// `None` for a secret roll.
    pub card: Option<String>,
    /// The slots that may be opened for it.
    pub candidate_slots: Vec<SlotId>,
}

/// Returns, for each of `required_claims`, the first unused candidate in `slot_values` that has its
/// value. With no `slot_values`, every candidate is assumed to have it.
pub fn select_claimed_slots<'a>(
    required_claims: impl IntoIterator<Item = &'a RequiredClaim>,
    slot_values: Option<&SlotValues>,
) -> Vec<Option<SlotId>> {
    let mut selected_slots = Vec::new();
    for RequiredClaim { card, candidate_slots } in required_claims {
        let matching_slots = slot_values.map_or(candidate_slots.clone(), |slot_values| {
            slot_values.iter_slots_with_card(card.as_ref()).collect()
        });
        let selected_slot = matching_slots.into_iter().find(|slot_id| {
            candidate_slots.contains(slot_id) && !selected_slots.contains(&Some(*slot_id))
        });
        selected_slots.push(selected_slot);
    }
    selected_slots
}

/// How a position with slots enters a game other than by play.
#[derive(Clone, Copy, PartialEq)]
pub enum PositionRestartCause {
    /// Some side may since have seen cards that are in its draw piles.
    Rewind,
    /// Its slots belong to another game, whose secrets cannot be used.
    Resume,
}
