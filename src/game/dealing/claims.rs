//! What a reveal must publish about hidden values, and its verification.

use super::deck_secret::compute_slot_commitment;
use super::peer_slots::{
    ProofPurpose, build_proof_context, build_vrf_input, decrypt_disclosed_slot, encode_card_name,
    find_ciphertext,
};
use crate::dice::HexBytes;
use crate::format::{
    DealViolation, GameKind, PublishedDealingKeyMaterial, RecordBody, SeatIndex, SeatName,
    SlotClaim,
};
use crate::game::Game;
use crate::mixnet::{DecryptionSharePoint, MixnetPublicKey, decode_unverified_vrf_output};
use crate::protocol::Turn;
use crate::rules::{RequiredClaim, SlotValue, SlotValues};

/// Returns the values that the validated reveals of `turn_state` have opened.
pub fn read_claimed_values(turn_state: &Turn) -> SlotValues {
    let slot_claims =
        turn_state.records().iter().flat_map(|signed_record| match &signed_record.record().body {
            RecordBody::RevealSecret { slot_claims, .. } => slot_claims.as_slice(),
            _ => &[],
        });
    let decode_slot_claim =
        |SlotClaim { card_name, slot_value_proof: claim_proof, slot }: &SlotClaim| {
            let claimed_slot_value = match (card_name, turn_state.game_kind) {
                (Some(card_name), _) => SlotValue::Card(card_name.clone()),
                (None, GameKind::Peer) => SlotValue::RollSeed(HexBytes(
                    decode_unverified_vrf_output(&claim_proof.0).ok()?,
                )),
                (None, _) => {
                    SlotValue::RollSeed(HexBytes(claim_proof.0.as_slice().try_into().ok()?))
                }
            };
            Some((*slot, claimed_slot_value))
        };
    SlotValues(slot_claims.filter_map(decode_slot_claim).collect())
}

impl Game {
    /// Whether more than two peers are in play in a game with decks, so that the others would
    /// continue without one that leaves, and need its key.
    pub(crate) fn needs_key_of_leaving_peer(&self, turn_state: &Turn) -> bool {
        turn_state.game_kind == GameKind::Peer
            && turn_state.seats().iter().filter(|seat_state| seat_state.is_in_play()).count() > 2
            && self
                .get_exact_revision_rules()
                .is_some_and(|rules| !rules.list_card_names().is_empty())
    }

    /// Whether the reveal of `signer_index`, whose seals are open in `turn_state`, must release its key.
    pub(crate) fn must_release_key(&self, turn_state: &Turn, signer_index: SeatIndex) -> bool {
        // A concession that loses a first-come turn is not played, so that peer keeps its hand.
        self.needs_key_of_leaving_peer(turn_state)
            && turn_state.must_submit_orders(signer_index)
            && self
                .get_effective_orders(turn_state, signer_index)
                .is_some_and(|effective_orders| effective_orders.concedes)
    }

    /// Returns the claims that the reveal of `signer_index`, whose seals are open in `turn_state`, must make.
    pub(crate) fn list_required_claims(
        &self,
        turn_state: &Turn,
        signer_index: SeatIndex,
    ) -> Vec<RequiredClaim> {
        let Some(decoded_position) =
            self.has_dealer().then(|| self.decode_turn_position(turn_state)).flatten()
        else {
            return Vec::new();
        };
        let seat_indices = turn_state.filter_seat_indices(|seat_index| {
            turn_state.must_submit_orders(seat_index)
                && turn_state.get_signer_index_for_side(seat_index) == signer_index
                && !decoded_position
                    .list_private_slots(self.get_side_id_of_seat(seat_index))
                    .is_empty()
        });
        let list_claims = |seat_index| {
            let effective_orders =
                self.get_effective_orders(turn_state, seat_index).unwrap_or_default();
            decoded_position.list_required_claims(
                self.get_side_id_of_seat(seat_index),
                effective_orders.rule_set_orders.as_ref(),
            )
        };
        seat_indices.flat_map(list_claims).collect()
    }

    /// Checks the `dealing_key_material` and `slot_claims` of the reveal that `signer_index` has
    /// just added to `turn_state`. A false claim invalidates the reveal, and does not void the
    /// orders: the last peer to reveal could otherwise choose between two results.
    pub(crate) fn validate_key_and_claims(
        &self,
        turn_state: &Turn,
        signer_index: SeatIndex,
        dealing_key_material: Option<&PublishedDealingKeyMaterial>,
        slot_claims: &[SlotClaim],
    ) -> Result<(), DealViolation> {
        if self.get_exact_revision_rules().is_none() {
            return Ok(());
        } else if !self.is_dealing_key_field_valid(turn_state, signer_index, dealing_key_material) {
            return Err(DealViolation::InvalidCardKey);
        }
        let required_claims = self.list_required_claims(turn_state, signer_index);
        let is_required_and_unique_claim =
            |(claim_index, (slot_claim, required_claim)): (usize, (&SlotClaim, &RequiredClaim))| {
                slot_claim.card_name == required_claim.card
                    && required_claim.candidate_slots.contains(&slot_claim.slot)
                    && slot_claims[..claim_index]
                        .iter()
                        .all(|earlier_claim| earlier_claim.slot != slot_claim.slot)
            };
        if slot_claims.len() != required_claims.len()
            || !slot_claims
                .iter()
                .zip(&required_claims)
                .enumerate()
                .all(is_required_and_unique_claim)
        {
            return Err(DealViolation::ClaimsMismatch);
        }
        let signer_name = &turn_state.seats()[signer_index].name;
        slot_claims.iter().try_for_each(|slot_claim| {
            self.verify_claim(turn_state, signer_name, slot_claim)
                .ok_or(DealViolation::FalseClaim(slot_claim.slot))
        })
    }

    fn is_dealing_key_field_valid(
        &self,
        turn_state: &Turn,
        signer_index: SeatIndex,
        dealing_key_material: Option<&PublishedDealingKeyMaterial>,
    ) -> bool {
        let (signer_name, is_key_due) = (
            &turn_state.seats()[signer_index].name,
            turn_state.is_setup_turn() && self.has_dealer(),
        );
        match dealing_key_material {
            None => !is_key_due && !self.must_release_key(turn_state, signer_index),
            Some(PublishedDealingKeyMaterial::DeckSecretCommitment(_)) => {
                is_key_due && turn_state.game_kind != GameKind::Peer
            }
            Some(PublishedDealingKeyMaterial::PeerPublicKey {
                public_key: public_key_bytes,
                possession_proof,
            }) => {
                let proof_context =
                    build_proof_context(turn_state, signer_name, ProofPurpose::KeyPossession);
                is_key_due
                    && turn_state.game_kind == GameKind::Peer
                    && MixnetPublicKey::from_bytes(&public_key_bytes.0)
                        .and_then(|public_key| {
                            public_key.verify_possession(&proof_context, &possession_proof.0)
                        })
                        .is_ok()
            }
            Some(PublishedDealingKeyMaterial::ReleasedDecryptionKey(decryption_key)) => {
                self.must_release_key(turn_state, signer_index)
                    && (self.get_deal_lookup().public_keys.get(signer_name)).is_some_and(
                        |public_key| public_key.verify_decryption_scalar(&decryption_key.0).is_ok(),
                    )
            }
        }
    }

    /// Returns `None` if `claim` is false.
    fn verify_claim(
        &self,
        turn_state: &Turn,
        signer_name: &SeatName,
        SlotClaim { card_name: claimed_card_name, slot_value_proof: claim_proof, slot }: &SlotClaim,
    ) -> Option<()> {
        let deal_lookup = self.get_deal_lookup();
        if turn_state.game_kind != GameKind::Peer {
            let commitment_salt = HexBytes(claim_proof.0.as_slice().try_into().ok()?);
            return (*deal_lookup.commitments_by_slot.get(slot)?
                == compute_slot_commitment(
                    turn_state.game_id,
                    *slot,
                    commitment_salt,
                    claimed_card_name.as_ref(),
                ))
            .then_some(());
        }
        let (public_key, proof_context) = (
            deal_lookup.public_keys.get(signer_name)?,
            build_proof_context(turn_state, signer_name, ProofPurpose::Claim(*slot)),
        );
        let Some(claimed_card_name) = claimed_card_name else {
            return public_key
                .verify_vrf_proof(&proof_context, &build_vrf_input(self, *slot)?, &claim_proof.0)
                .ok();
        };
        let slot_ciphertext =
            find_ciphertext(&deal_lookup.shuffled_ciphertexts_by_first_slot, *slot)?;
        public_key.verify_share(&proof_context, &slot_ciphertext, &claim_proof.0).ok()?;
        let card_plaintext = decrypt_disclosed_slot(
            &deal_lookup,
            *slot,
            &slot_ciphertext,
            signer_name,
            DecryptionSharePoint::decode_without_verifying(&claim_proof.0).ok()?,
        )?;
        (card_plaintext == encode_card_name(turn_state.game_id, claimed_card_name)).then_some(())
    }
}
