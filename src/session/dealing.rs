//! Creates the parts of records that need a key for hidden cards: card keys, claims and deals.

use super::desk::Desk;
use super::slot_reader::derive_slot_reading_key;
use crate::dice::HexBytes;
use crate::format::{
    Base64Bytes, DealContent, DealStep, DecryptionShare, PublishedDealingKeyMaterial, RecordBody,
    SealOpening, SeatIndex, ShufflePass, SlotClaim,
};
use crate::game::{
    DealStepRequest, DealTask, Error, ProofPurpose, SlotReadingKey, build_proof_context,
};
use crate::protocol::{MasterSecret, Turn};
use crate::rules::{SlotValue, select_claimed_slots};

impl Desk {
    /// Returns the `card_key` and `claims` of the reveal by `signer_index` that has `seal_openings`.
    pub(super) fn create_card_key_and_claims(
        &self,
        signer_index: SeatIndex,
        signer_master_secret: &MasterSecret,
        seal_openings: &[SealOpening],
    ) -> (Option<PublishedDealingKeyMaterial>, Vec<SlotClaim>) {
        if !self.game.has_dealer() {
            return (None, Vec::new());
        }
        let turn_with_opened_seals = &self.game.open_turn.with_opened_seals(seal_openings);
        let derive_signer_reading_key = || {
            derive_slot_reading_key(
                &turn_with_opened_seals.seats()[signer_index].name,
                signer_master_secret,
            )
        };
        let key_material_to_publish = (turn_with_opened_seals.is_setup_turn()
            || self.game.must_release_key(turn_with_opened_seals, signer_index))
        .then(|| {
            create_key_material_to_publish(turn_with_opened_seals, &derive_signer_reading_key())
        });
        let required_claims = self.game.list_required_claims(turn_with_opened_seals, signer_index);
        if required_claims.is_empty() {
            return (key_material_to_publish, Vec::new());
        }
        let mut candidate_slots: Vec<_> =
            required_claims.iter().flat_map(|claim| claim.candidate_slots.clone()).collect();
        candidate_slots.sort_unstable();
        candidate_slots.dedup();
        let slot_reading_key = derive_signer_reading_key();
        let slot_values = slot_reading_key.read_values(&self.game, &candidate_slots);
        let claimed_slots: Vec<_> = select_claimed_slots(&required_claims, Some(&slot_values))
            .into_iter()
            .flatten()
            .collect();
        let claim_proofs = slot_reading_key.create_claim_proofs(&self.game, &claimed_slots);
        let create_claim = |(slot_id, claim_proof)| SlotClaim {
            card_name: slot_values.get(slot_id).and_then(SlotValue::as_card).cloned(),
            slot_value_proof: Base64Bytes(claim_proof),
            slot: slot_id,
        };
        (
            key_material_to_publish,
            claimed_slots.into_iter().zip(claim_proofs).map(create_claim).collect(),
        )
    }

    /// Signs the first of `deal_requests` whose key this desk has. Returns whether there was one.
    pub(super) fn sign_first_pending_deal(
        &mut self,
        deal_requests: Vec<DealStepRequest>,
    ) -> Result<bool, Error> {
        let open_turn = &self.game.open_turn;
        let create_deal = |DealStepRequest { seat_index, step_number, task }| {
            let master_secret = self.get_master_secret(seat_index)?;
            let deal_content = perform_deal_task(
                open_turn,
                &derive_slot_reading_key(&open_turn.seats()[seat_index].name, master_secret),
                task,
            )?;
            let deal_step = DealStep {
                step_number,
                preceding_records_hash: open_turn.hash_records_before_deal_step(step_number),
                content: deal_content,
            };
            Some((seat_index, master_secret.clone(), deal_step))
        };
        let Some((seat_index, master_secret, deal_step_to_sign)) =
            deal_requests.into_iter().find_map(create_deal)
        else {
            return Ok(false);
        };
        self.sign_and_append_record(seat_index, &master_secret, RecordBody::Deal(deal_step_to_sign))
            .map(|()| true)
    }
}

fn create_key_material_to_publish(
    open_turn_state: &Turn,
    slot_reading_key: &SlotReadingKey,
) -> PublishedDealingKeyMaterial {
    match slot_reading_key {
        SlotReadingKey::DeckSecret(deck_secret) => {
            PublishedDealingKeyMaterial::DeckSecretCommitment(deck_secret.compute_commitment())
        }
        SlotReadingKey::Peer(peer_name, secret_key) if open_turn_state.is_setup_turn() => {
            let (public_key, key_possession_proof) = secret_key.encode_public_key_with_proof(
                &build_proof_context(open_turn_state, peer_name, ProofPurpose::KeyPossession),
            );
            PublishedDealingKeyMaterial::PeerPublicKey {
                public_key: HexBytes(public_key),
                possession_proof: Base64Bytes(key_possession_proof),
            }
        }
        SlotReadingKey::Peer(_, secret_key) => PublishedDealingKeyMaterial::ReleasedDecryptionKey(
            HexBytes(secret_key.export_decryption_scalar()),
        ),
    }
}

fn perform_deal_task(
    turn_state: &Turn,
    slot_reading_key: &SlotReadingKey,
    deal_task: DealTask,
) -> Option<DealContent> {
    match (deal_task, slot_reading_key) {
        (DealTask::Referee(referee_deal), _) => referee_deal.map(DealContent::Referee),
        (
            DealTask::Shuffle { first_slot_id: first_slot, input_ciphertexts, joint_key },
            SlotReadingKey::Peer(peer_name, secret_key),
        ) => {
            let proof_context =
                build_proof_context(turn_state, peer_name, ProofPurpose::Shuffle(first_slot));
            let (shuffled_ciphertexts, shuffle_proof) =
                secret_key.shuffle(&proof_context, &joint_key, &input_ciphertexts);
            Some(DealContent::Shuffle(ShufflePass {
                ciphertexts: Base64Bytes(shuffled_ciphertexts),
                shuffle_proof: Base64Bytes(shuffle_proof),
                first_slot_id: first_slot,
            }))
        }
        (DealTask::Shares(slot_ciphertext_pairs), SlotReadingKey::Peer(peer_name, secret_key)) => {
            let encode_share_with_proof = |(slot_id, ciphertext)| {
                let proof_context =
                    build_proof_context(turn_state, peer_name, ProofPurpose::Share(slot_id));
                DecryptionShare {
                    share_with_proof: Base64Bytes(
                        secret_key.encode_share_with_proof(&proof_context, &ciphertext),
                    ),
                    slot: slot_id,
                }
            };
            Some(DealContent::Shares(
                slot_ciphertext_pairs.into_iter().map(encode_share_with_proof).collect(),
            ))
        }
        (_, SlotReadingKey::DeckSecret(_)) => None,
    }
}
