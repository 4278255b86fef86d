//! The public state of hidden cards and secret rolls: which slots exist, and who has each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dice::{DiceStream, Digest, Expression, RollResult};
use crate::format::{CardReference, SeatName, SlotId, is_default};

/// The limit on the cards that one side's orders shuffle or copy, each of which gets a new slot.
pub const MAX_NEW_SLOTS_PER_TURN: u32 = 5_000;
/// The limit on one side's unopened secret rolls.
pub const MAX_SECRET_ROLLS_PER_SIDE: usize = 100;

/// The face-down cards of a deck from which a card has been drawn into a hand.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct HiddenPiles {
    pub draw_pile: Vec<CardReference>,
    /// Whether no side knows any slot of `draw_pile`. If not, it is shuffled before the next draw.
    #[serde(default, rename = "shuffled", skip_serializing_if = "is_default")]
    pub is_shuffled: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub face_down_discards: Vec<SlotId>,
    /// No hand is empty.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hands: BTreeMap<SeatName, Vec<SlotId>>,
}

impl HiddenPiles {
    pub fn from_known_cards<'a>(card_names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut hidden_piles = Self::default();
        hidden_piles.add_known_draw_pile_cards(card_names.into_iter().cloned());
        hidden_piles
    }

    /// Returns the number of hidden cards that are not in the draw pile.
    pub fn count_hidden_drawn_cards(&self) -> usize {
        self.face_down_discards.len() + self.hands.values().map(Vec::len).sum::<usize>()
    }

    pub fn add_to_draw_pile(&mut self, card_references: impl IntoIterator<Item = CardReference>) {
        let previous_card_count = self.draw_pile.len();
        self.draw_pile.extend(card_references);
        self.is_shuffled &= self.draw_pile.len() == previous_card_count;
    }

    pub fn add_known_draw_pile_cards(&mut self, card_names: impl IntoIterator<Item = String>) {
        self.add_to_draw_pile(
            card_names.into_iter().map(|card_name| CardReference::Known { card_name }),
        );
    }

    /// Returns the cards that were put in the draw pile face up since it was shuffled.
    pub fn iter_known_cards(&self) -> impl Iterator<Item = &String> {
        self.draw_pile.iter().filter_map(|draw_pile_card| match draw_pile_card {
            CardReference::Known { card_name } => Some(card_name),
            CardReference::Hidden(_) => None,
        })
    }

    /// Returns the slots of the draw pile, or `None` if it must be shuffled before a draw.
    pub fn list_draw_slots_if_shuffled(&self) -> Option<Vec<SlotId>> {
        let get_slot_if_shuffled = |draw_pile_card: &CardReference| match draw_pile_card {
            CardReference::Hidden(slot_id) if self.is_shuffled => Some(*slot_id),
            _ => None,
        };
        self.draw_pile.iter().map(get_slot_if_shuffled).collect()
    }

    pub fn append_piles(&mut self, other_piles: Self) {
        self.add_to_draw_pile(other_piles.draw_pile);
        self.face_down_discards.extend(other_piles.face_down_discards);
        other_piles
            .hands
            .iter()
            .for_each(|(side, hand_slot_ids)| self.add_to_hand(side, hand_slot_ids));
    }

    pub fn add_to_hand(&mut self, side: &SeatName, added_slot_ids: &[SlotId]) {
        if !added_slot_ids.is_empty() {
            self.hands.entry(side.clone()).or_default().extend(added_slot_ids);
        }
    }

    pub fn take_hand(&mut self, side: &SeatName) -> Vec<SlotId> {
        self.hands.remove(side).unwrap_or_default()
    }

    pub fn remove_from_hand(&mut self, side: &SeatName, removed_slot: SlotId) {
        let mut hand_slot_ids = self.take_hand(side);
        hand_slot_ids.retain(|&hand_slot_id| hand_slot_id != removed_slot);
        self.add_to_hand(side, &hand_slot_ids);
    }
}

/// A copy of a card, which `recipient` can read until it next plays a turn.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PrivatelyShownCard {
    #[serde(rename = "slot")]
    pub copy_slot_id: SlotId,
    #[serde(rename = "by")]
    pub owner: SeatName,
    #[serde(rename = "to")]
    pub recipient: SeatName,
}

/// A roll that only `side` can read until it opens it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SecretRoll {
    pub slot: SlotId,
    pub side: SeatName,
    #[serde(rename = "for")]
    pub purpose: String,
    pub expression: Expression,
}

impl SecretRoll {
    pub fn roll_from_seed(&self, seed: Digest) -> RollResult {
        let mut dice_stream = DiceStream::new(seed);
        self.expression.roll(|face_count| dice_stream.roll_die(face_count))
    }
}
