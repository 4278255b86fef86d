//! Reads a side's hidden cards and secret rolls with the secrets that this machine has.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::format::{SeatIndex, SeatName};
use crate::game::{Game, SlotReadingKey};
use crate::mixnet::SecretKey;
use crate::protocol::{GameSecrets, MasterSecret};
use crate::rules::{Position, SlotKnowledge, SlotValues};

pub(super) fn derive_slot_reading_key(
    seat_name: &SeatName,
    master_secret: &MasterSecret,
) -> SlotReadingKey {
    match seat_name.is_referee() {
        true => SlotReadingKey::DeckSecret(master_secret.derive_deck_secret()),
        false => SlotReadingKey::Peer(
            seat_name.clone(),
            Box::new(SecretKey::from_seed(master_secret.derive_card_key_seed().0)),
        ),
    }
}

/// The default has no secrets, and reads only a game whose referee has published its deck secret.
#[derive(Clone, Default)]
pub struct SlotReader {
    master_secrets: Arc<BTreeMap<SeatName, MasterSecret>>,
}

impl SlotReader {
    pub fn new(game_secrets: &GameSecrets) -> Self {
        Self { master_secrets: Arc::new(game_secrets.master_secrets.clone()) }
    }

    /// Returns the key that reads the slots of the side at `seat_index`.
    pub fn find_slot_reading_key(
        &self,
        game: &Game,
        seat_index: SeatIndex,
    ) -> Option<SlotReadingKey> {
        let signing_seat_name =
            &game.open_turn.seats()[game.open_turn.get_signer_index_for_side(seat_index)].name;
        match self.master_secrets.get(signing_seat_name) {
            Some(master_secret) => Some(derive_slot_reading_key(signing_seat_name, master_secret)),
            None => {
                game.find_deck_secret_published_before(u32::MAX).map(SlotReadingKey::DeckSecret)
            }
        }
    }

    /// Gives `position_to_update` the values of the slots of the side at `seat_index`, if there is a key.
    pub fn set_private_values_on_position(
        &self,
        game: &Game,
        position_to_update: &mut dyn Position,
        seat_index: SeatIndex,
    ) {
        if !game.has_dealer() {
            return;
        }
        let private_slots =
            position_to_update.list_private_slots(game.get_side_id_of_seat(seat_index));
        if private_slots.is_empty() {
            position_to_update
                .set_slot_knowledge(SlotKnowledge::OneSideValues(SlotValues::default()));
        } else if let Some(slot_reading_key) = self.find_slot_reading_key(game, seat_index) {
            position_to_update.set_slot_knowledge(SlotKnowledge::OneSideValues(
                slot_reading_key.read_values(game, &private_slots),
            ));
        }
    }
}
