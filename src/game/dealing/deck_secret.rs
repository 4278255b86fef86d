//! The slot values that follow from a referee's deck secret.

use std::collections::BTreeMap;

use crate::dice::{DiceStream, Digest, SeedSecret, shuffle_items};
use crate::format::{CardReference, RefereeDealRecord, RefereeShuffleInput, SlotId};
use crate::rules::SlotValue;

/// Returns the hash that binds a referee to the value of `slot_id`. `card_name` is `None` for a roll.
pub fn compute_slot_commitment(
    game_id: Digest,
    slot_id: SlotId,
    salt: Digest,
    card_name: Option<&String>,
) -> Digest {
    let card_name = card_name.map_or("", String::as_str);
    Digest::from_text(&format!("turnseal/1 slot {game_id} {slot_id} {salt} {card_name}"))
}

/// The card in each slot of a refereed game.
pub struct RefereeSlotCardTable {
    deck_secret: SeedSecret,
    /// The output of each shuffle, by its first slot.
    shuffled_cards_by_first_slot: BTreeMap<SlotId, Vec<String>>,
}

impl RefereeSlotCardTable {
    pub fn new<'a>(
        deck_secret: SeedSecret,
        referee_deals: impl IntoIterator<Item = &'a RefereeDealRecord>,
    ) -> Self {
        let mut slot_card_table =
            Self { deck_secret, shuffled_cards_by_first_slot: BTreeMap::new() };
        referee_deals
            .into_iter()
            .flat_map(|referee_deal| &referee_deal.shuffles)
            .for_each(|recorded_shuffle| slot_card_table.add_shuffle(recorded_shuffle));
        slot_card_table
    }

    /// The inputs are sorted, so that which copy of a card was played earlier has no effect.
    pub fn add_shuffle(
        &mut self,
        RefereeShuffleInput { input_cards, first_slot_id }: &RefereeShuffleInput,
    ) {
        let resolve_card_reference = |card_reference: &CardReference| match card_reference {
            CardReference::Hidden(slot_id) => {
                self.find_card_in_slot(*slot_id).cloned().unwrap_or_default()
            }
            CardReference::Known { card_name } => card_name.clone(),
        };
        let mut card_names: Vec<_> = input_cards.iter().map(resolve_card_reference).collect();
        card_names.sort_unstable();
        let mut dice_stream =
            DiceStream::new(self.derive_digest(format_args!("shuffle {first_slot_id}")));
        shuffle_items(&mut card_names, |face_count| dice_stream.roll_die(face_count));
        self.shuffled_cards_by_first_slot.insert(*first_slot_id, card_names);
    }

    fn derive_digest(&self, domain_separation_label: std::fmt::Arguments) -> Digest {
        Digest::from_text(&format!("turnseal/1 {domain_separation_label} {}", self.deck_secret))
    }

    pub fn find_card_in_slot(&self, slot_id: SlotId) -> Option<&String> {
        let (shuffled_card_names, card_index) =
            slot_id.find_entry_and_offset(&self.shuffled_cards_by_first_slot)?;
        shuffled_card_names.get(card_index)
    }

    /// Returns the value of `slot_id` and the salt of its commitment. A slot that no shuffle created is
    /// a secret roll, for which `find_turn_seed` returns the seed of the slot's turn.
    pub fn get_value_and_salt(
        &self,
        slot_id: SlotId,
        find_turn_seed: impl FnOnce(u32) -> Option<Digest>,
    ) -> Option<(SlotValue, Digest)> {
        if let Some(card_name) = self.find_card_in_slot(slot_id) {
            return Some((
                SlotValue::Card(card_name.clone()),
                self.derive_digest(format_args!("card-salt {slot_id}")),
            ));
        }
        let turn_seed = find_turn_seed(slot_id.turn_number)?;
        let roll_seed = self.derive_digest(format_args!("secret-roll {slot_id} {turn_seed}"));
        Some((SlotValue::RollSeed(roll_seed), roll_seed))
    }
}
