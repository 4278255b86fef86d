//! Reads the slots of closed turns with a secret that the caller supplies.

use std::collections::BTreeMap;

use super::deck_secret::RefereeSlotCardTable;
use super::peer_slots::{
    CardDecoder, ProofPurpose, build_proof_context, build_vrf_input, decrypt_disclosed_slot,
    find_ciphertext,
};
use crate::dice::{Digest, HexBytes, SeedSecret};
use crate::format::{SeatName, SlotId};
use crate::game::Game;
use crate::mixnet::SecretKey;
use crate::rules::{SlotValue, SlotValues};

pub enum SlotReadingKey {
    /// A referee's, which reads every slot.
    DeckSecret(SeedSecret),
    /// Reads the slots that were disclosed to this peer, and its own rolls.
    Peer(SeatName, Box<SecretKey>),
}

impl SlotReadingKey {
    /// Returns the values of those `slot_ids` that this key can read.
    pub fn read_values(&self, game: &Game, slot_ids: &[SlotId]) -> SlotValues {
        let Self::Peer(peer_name, secret_key) = self else {
            let mut salted_values: Vec<_> = self.read_referee_slots(game, slot_ids).collect();
            salted_values.sort_by_key(|(_, (_, commitment_salt))| *commitment_salt);
            return SlotValues(
                salted_values
                    .into_iter()
                    .map(|(slot_id, (slot_value, _))| (slot_id, slot_value))
                    .collect(),
            );
        };
        let deal_lookup = game.get_deal_lookup();
        let all_card_names =
            game.rules_engine.as_ref().map(|rules| rules.list_card_names()).unwrap_or_default();
        let mut card_decoder = CardDecoder::new(game.log.game_id(), &all_card_names);
        let read_slot = |&slot_id: &SlotId| {
            let Some(slot_ciphertext) =
                find_ciphertext(&deal_lookup.shuffled_ciphertexts_by_first_slot, slot_id)
            else {
                return Some((
                    slot_id,
                    SlotValue::RollSeed(HexBytes(
                        secret_key.compute_vrf_output(&build_vrf_input(game, slot_id)?),
                    )),
                ));
            };
            let card_plaintext = decrypt_disclosed_slot(
                &deal_lookup,
                slot_id,
                &slot_ciphertext,
                peer_name,
                secret_key.compute_share(&slot_ciphertext),
            )?;
            Some((slot_id, SlotValue::Card(card_decoder.find_card_name(card_plaintext)?.clone())))
        };
        let mut slot_values: Vec<_> = slot_ids.iter().filter_map(read_slot).collect();
        slot_values.sort_by_cached_key(|(slot_id, _)| {
            secret_key.compute_vrf_output(format!("order {slot_id}").as_bytes())
        });
        SlotValues(slot_values)
    }

    /// Returns the salts of a referee's commitments to `slot_ids`. A peer has none.
    pub fn read_commitment_salts(
        &self,
        game: &Game,
        slot_ids: &[SlotId],
    ) -> BTreeMap<SlotId, Digest> {
        self.read_referee_slots(game, slot_ids)
            .map(|(slot_id, (_, commitment_salt))| (slot_id, commitment_salt))
            .collect()
    }

    fn read_referee_slots(
        &self,
        game: &Game,
        slot_ids: &[SlotId],
    ) -> impl Iterator<Item = (SlotId, (SlotValue, Digest))> {
        let slot_table = match self {
            Self::DeckSecret(deck_secret) => Some(RefereeSlotCardTable::new(
                *deck_secret,
                game.get_deal_lookup().iter_referee_deals_before(u32::MAX),
            )),
            Self::Peer(..) => None,
        };
        slot_ids.iter().filter_map(move |&slot_id| {
            Some((
                slot_id,
                slot_table
                    .as_ref()?
                    .get_value_and_salt(slot_id, |turn_number| game.find_turn_seed(turn_number))?,
            ))
        })
    }

    /// Returns the proofs that open `slot_ids` in the open turn.
    pub fn create_claim_proofs(&self, game: &Game, slot_ids: &[SlotId]) -> Vec<Vec<u8>> {
        let Self::Peer(peer_name, secret_key) = self else {
            return self
                .read_referee_slots(game, slot_ids)
                .map(|(_, (_, commitment_salt))| commitment_salt.0.to_vec())
                .collect();
        };
        let deal_lookup = game.get_deal_lookup();
        let create_proof = |&slot_id: &SlotId| {
            let proof_context =
                build_proof_context(&game.open_turn, peer_name, ProofPurpose::Claim(slot_id));
            match find_ciphertext(&deal_lookup.shuffled_ciphertexts_by_first_slot, slot_id) {
                Some(slot_ciphertext) => {
                    Some(secret_key.encode_share_with_proof(&proof_context, &slot_ciphertext))
                }
                None => Some(
                    secret_key.create_vrf_proof(&proof_context, &build_vrf_input(game, slot_id)?),
                ),
            }
        };
        slot_ids.iter().filter_map(create_proof).collect()
    }
}
