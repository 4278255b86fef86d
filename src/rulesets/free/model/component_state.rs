//! The public state of the counters and decks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::components::Components;
use super::hidden_state::{HiddenPiles, PrivatelyShownCard, SecretRoll};
use crate::format::{SeatName, SlotId};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ComponentState {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "counters")]
    pub counter_values_by_name: BTreeMap<String, i64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub decks: BTreeMap<String, DeckState>,
    #[serde(default, rename = "shown", skip_serializing_if = "Vec::is_empty")]
    pub privately_shown_cards: Vec<PrivatelyShownCard>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub secret_rolls: Vec<SecretRoll>,
}

/// Only face-up cards are named, and every draw is picked by a die, so no deck has a stored order.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DeckState {
    /// The number of cards in the draw pile.
    #[serde(rename = "draw_count")]
    pub draw_pile_size: usize,
    /// The oldest first.
    pub discards: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "removed")]
    pub removed_cards: Vec<String>,
    /// The deck that now has all of this deck's cards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merged_into: Option<String>,
    /// `None` if the draw pile is all the cards that are not listed here.
    #[serde(rename = "hidden", skip_serializing_if = "Option::is_none")]
    pub hidden_piles: Option<HiddenPiles>,
}

impl DeckState {
    pub fn get_hand(&self, side: &SeatName) -> &[SlotId] {
        self.hidden_piles
            .as_ref()
            .and_then(|hidden_piles| hidden_piles.hands.get(side))
            .map_or(&[], Vec::as_slice)
    }

    /// Returns the number of cards in hands and in the face-down discards.
    pub fn count_hidden_drawn_cards(&self) -> usize {
        self.hidden_piles.as_ref().map_or(0, HiddenPiles::count_hidden_drawn_cards)
    }

    /// Returns the cards whose pile is public.
    pub fn iter_known_cards(&self) -> impl Iterator<Item = &String> {
        let known_draw_pile_cards =
            self.hidden_piles.iter().flat_map(HiddenPiles::iter_known_cards);
        self.discards.iter().chain(&self.removed_cards).chain(known_draw_pile_cards)
    }

    /// Drops the slots of a draw pile whose content anybody can deduce, so that face-up draws from
    /// it need no dealer.
    pub fn drop_hidden_piles_if_deducible(&mut self) {
        self.hidden_piles.take_if(|hidden_piles| hidden_piles.count_hidden_drawn_cards() == 0);
    }
}

impl ComponentState {
    pub fn from_components(component_definitions: &Components) -> Self {
        let counter_definitions = component_definitions.counters.iter();
        let create_deck_state = |card_names: &[String]| DeckState {
            draw_pile_size: card_names.len(),
            ..DeckState::default()
        };
        Self {
            counter_values_by_name: counter_definitions
                .map(|(counter_name, counter_definition)| {
                    (counter_name.clone(), counter_definition.initial_value)
                })
                .collect(),
            decks: (component_definitions.cards_by_deck.iter())
                .map(|(deck_name, card_names)| (deck_name.clone(), create_deck_state(card_names)))
                .collect(),
            ..Self::default()
        }
    }

    pub fn find_secret_roll_by_purpose(
        &self,
        side: &SeatName,
        purpose: &str,
    ) -> Option<&SecretRoll> {
        self.secret_rolls
            .iter()
            .find(|secret_roll| secret_roll.side == *side && secret_roll.purpose == purpose)
    }

    /// Returns the cards in all piles of `deck_name`: its own in declared order, and then those of
    /// each deck that is merged into it, by deck name.
    pub fn list_deck_cards<'a>(
        &self,
        component_definitions: &'a Components,
        deck_name: &str,
    ) -> Vec<&'a String> {
        let deck_name_if_unmerged =
            self.decks[deck_name].merged_into.is_none().then_some(deck_name);
        let merged_deck_names = (self.decks.iter())
            .filter(|(_, deck_state)| deck_state.merged_into.as_deref() == Some(deck_name))
            .map(|(merged_name, _)| merged_name.as_str());
        deck_name_if_unmerged
            .into_iter()
            .chain(merged_deck_names)
            .flat_map(|source_deck_name| &component_definitions.cards_by_deck[source_deck_name])
            .collect()
    }

    /// Returns [`Self::list_deck_cards`] without the first copy of each of [`DeckState::iter_known_cards`].
    pub fn list_face_down_cards<'a>(
        &self,
        component_definitions: &'a Components,
        deck_name: &str,
    ) -> Vec<&'a String> {
        let deck_state = &self.decks[deck_name];
        let mut known_copy_counts_by_card = BTreeMap::<&String, usize>::new();
        for known_card_name in deck_state.iter_known_cards() {
            *known_copy_counts_by_card.entry(known_card_name).or_default() += 1;
        }
        let mut face_down_card_names = self.list_deck_cards(component_definitions, deck_name);
        face_down_card_names.retain(|card_name| {
            match known_copy_counts_by_card.get_mut(card_name) {
                Some(known_copy_count @ 1..) => {
                    *known_copy_count -= 1;
                    false
                }
                _ => true,
            }
        });
        face_down_card_names
    }
}
