//! How a peer game's cards, slots and proofs map to the terms of [`crate::mixnet`].

use std::collections::BTreeMap;

use super::index::DealLookup;
use crate::dice::Digest;
use crate::format::{SeatName, SlotId};
use crate::game::Game;
use crate::mixnet::{Ciphertext, DecryptionSharePoint, Plaintext};
use crate::protocol::Turn;

#[derive(Clone, Copy)]
pub enum ProofPurpose {
    KeyPossession,
    Shuffle(SlotId),
    Share(SlotId),
    Claim(SlotId),
}

/// Returns the text that binds a proof to one use, so that it cannot be replayed in another.
pub fn build_proof_context(
    turn_state: &Turn,
    signer_name: &SeatName,
    purpose_kind: ProofPurpose,
) -> Vec<u8> {
    let purpose_text = match purpose_kind {
        ProofPurpose::KeyPossession => "key".into(),
        ProofPurpose::Shuffle(slot_id) => format!("shuffle {slot_id}"),
        ProofPurpose::Share(slot_id) => format!("share {slot_id}"),
        ProofPurpose::Claim(slot_id) => format!("claim {slot_id}"),
    };
    format!("turnseal/1 {} {} {signer_name} {purpose_text}", turn_state.game_id, turn_state.number)
        .into_bytes()
}

pub fn encode_card_name(game_id: Digest, card_name: &str) -> Plaintext {
    Plaintext::from_label(format!("{game_id} {card_name}").as_bytes())
}

pub fn find_ciphertext(
    outputs_by_first_slot: &BTreeMap<SlotId, impl AsRef<[u8]>>,
    slot_id: SlotId,
) -> Option<Ciphertext> {
    let (shuffle_output_bytes, output_index) =
        slot_id.find_entry_and_offset(outputs_by_first_slot)?;
    Ciphertext::from_bytes(
        shuffle_output_bytes.as_ref().chunks(Ciphertext::ENCODED_LENGTH).nth(output_index)?,
    )
    .ok()
}

/// Returns the input of the VRF for the secret roll in `secret_roll_slot`, whose turn is closed.
pub fn build_vrf_input(game: &Game, secret_roll_slot: SlotId) -> Option<Vec<u8>> {
    Some(
        format!("{secret_roll_slot} {}", game.find_turn_seed(secret_roll_slot.turn_number)?)
            .into_bytes(),
    )
}

/// Decrypts `slot_id`, which was disclosed to `owner_name`, with `owner_share` and the other peers' shares.
pub fn decrypt_disclosed_slot(
    deal_lookup: &DealLookup,
    slot_id: SlotId,
    slot_ciphertext: &Ciphertext,
    owner_name: &SeatName,
    owner_share: DecryptionSharePoint,
) -> Option<Plaintext> {
    let get_share = |share_provider_name: &SeatName| match deal_lookup
        .encoded_shares_with_proofs
        .get(&(slot_id, share_provider_name.clone()))
    {
        _ if share_provider_name == owner_name => Some(owner_share),
        Some(share_with_proof) => {
            DecryptionSharePoint::decode_without_verifying(share_with_proof).ok()
        }
        None => DecryptionSharePoint::from_decryption_scalar(
            &deal_lookup.released_keys_by_seat.get(share_provider_name)?.1,
            slot_ciphertext,
        )
        .ok(),
    };
    Some(
        slot_ciphertext
            .decrypt(deal_lookup.public_keys.keys().map(get_share).collect::<Option<Vec<_>>>()?),
    )
}

/// Finds the cards of plaintexts, encoding each candidate at most once.
pub struct CardDecoder<'a> {
    game_id: Digest,
    candidate_card_encodings: Vec<(&'a String, Option<Plaintext>)>,
}

impl<'a> CardDecoder<'a> {
    pub fn new(game_id: Digest, candidate_card_names: &[&'a String]) -> Self {
        Self {
            game_id,
            candidate_card_encodings: candidate_card_names
                .iter()
                .map(|&card_name| (card_name, None))
                .collect(),
        }
    }

    fn find_candidate_index(&mut self, card_plaintext: Plaintext) -> Option<usize> {
        (self.candidate_card_encodings.iter_mut()).position(|(card_name, cached_card_encoding)| {
            *cached_card_encoding.get_or_insert_with(|| encode_card_name(self.game_id, card_name))
                == card_plaintext
        })
    }

    pub fn find_card_name(&mut self, card_plaintext: Plaintext) -> Option<&'a String> {
        self.find_candidate_index(card_plaintext)
            .map(|card_index| self.candidate_card_encodings[card_index].0)
    }

    /// Like [`Self::find_card_name`], but each candidate is returned at most once.
    pub fn take_card_name(&mut self, card_plaintext: Plaintext) -> Option<&'a String> {
        self.find_candidate_index(card_plaintext)
            .map(|card_index| self.candidate_card_encodings.swap_remove(card_index).0)
    }
}
