//! Plays a turn against its peers' `deal` records, one step at a time.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::index::DealLookup;
use super::peer_slots::{
    CardDecoder, ProofPurpose, build_proof_context, encode_card_name, find_ciphertext,
};
use super::request::{
    DealBackend, DealStepRequest, DealTask, ProofVerificationScope, Shufflers, TurnInterruption,
};
use crate::format::{
    CardReference, DealContent, DealViolation, DecryptionShare, PublishedDealingKeyMaterial,
    RecordBody, SeatIndex, SeatName, SlotId,
};
use crate::game::Game;
use crate::mixnet::{Ciphertext, DecryptionSharePoint, JointKey, MixnetPublicKey};
use crate::protocol::Turn;

/// The keys of the peers, as they are once the turn's reveals are in.
struct PeerDealingKeys {
    deal_lookup: Arc<DealLookup>,
    released_keys: BTreeMap<SeatName, [u8; 32]>,
    /// The peers that have a key and have not released it, in seat order.
    active_public_keys: Vec<(SeatIndex, MixnetPublicKey)>,
}

impl PeerDealingKeys {
    fn new(game: &Game, turn_state: &Turn) -> Self {
        let deal_lookup = game.get_deal_lookup();
        let previously_released_keys = deal_lookup
            .released_keys_by_seat
            .iter()
            .filter(|(_, (turn_number, _))| *turn_number < turn_state.number);
        let mut released_keys: BTreeMap<_, _> = previously_released_keys
            .map(|(seat_name, (_, decryption_key))| (seat_name.clone(), *decryption_key))
            .collect();
        for turn_record in turn_state.records().iter().map(|signed_record| signed_record.record()) {
            if let RecordBody::RevealSecret {
                dealing_key_material:
                    Some(PublishedDealingKeyMaterial::ReleasedDecryptionKey(decryption_key)),
                ..
            } = &turn_record.body
            {
                released_keys.extend(
                    turn_record
                        .signer_name
                        .clone()
                        .map(|signer_name| (signer_name, decryption_key.0)),
                );
            }
        }
        let active_public_keys = (turn_state.iter_seat_indices().zip(turn_state.seats()))
            .filter(|(_, seat_state)| !released_keys.contains_key(&seat_state.name))
            .filter_map(|(seat_index, seat_state)| {
                Some((seat_index, deal_lookup.public_keys.get(&seat_state.name)?.clone()))
            })
            .collect();
        Self { deal_lookup, released_keys, active_public_keys }
    }
}

pub struct PeerDealer<'a> {
    turn: &'a Turn,
    proof_verification_scope: ProofVerificationScope<'a>,
    peer_keys: LazyCell<PeerDealingKeys, Box<dyn FnOnce() -> PeerDealingKeys + 'a>>,
    step_number: u32,
    /// The step and signer of each deal that has been used.
    consumed_steps_and_signers: Vec<(u32, &'a SeatName)>,
    /// The output of each of this turn's shuffles so far, by its first slot.
    shuffle_outputs: BTreeMap<SlotId, &'a [u8]>,
    /// The rules do not wait for these, so they are all settled by the last step.
    pending_slot_recipients: Vec<(SlotId, SeatIndex)>,
}

impl<'a> PeerDealer<'a> {
    pub fn new(
        game: &'a Game,
        turn_state: &'a Turn,
        proof_verification_scope: ProofVerificationScope<'a>,
    ) -> Self {
        Self {
            turn: turn_state,
            proof_verification_scope,
            peer_keys: LazyCell::new(Box::new(move || PeerDealingKeys::new(game, turn_state))),
            step_number: 0,
            consumed_steps_and_signers: Vec::new(),
            shuffle_outputs: BTreeMap::new(),
            pending_slot_recipients: Vec::new(),
        }
    }

    fn get_ciphertext(&self, slot_id: SlotId) -> Result<Ciphertext, TurnInterruption> {
        let ciphertext = match slot_id.turn_number == self.turn.number {
            true => find_ciphertext(&self.shuffle_outputs, slot_id),
            false => find_ciphertext(
                &self.peer_keys.deal_lookup.shuffled_ciphertexts_by_first_slot,
                slot_id,
            ),
        };
        ciphertext.ok_or_else(TurnInterruption::from_nonexistent_slot)
    }

    /// Returns this step's deal by `seat_index`, and whether its proofs must be verified.
    fn consume_current_step_deal(
        &mut self,
        seat_index: SeatIndex,
    ) -> Option<(&'a DealContent, bool)> {
        let seat_name = &self.turn.seats()[seat_index].name;
        let (_, recorded_deal_step, signed_record) =
            (self.turn.iter_deals()).find(|(signer_name, deal_step, _)| {
                *signer_name == seat_name && deal_step.step_number == self.step_number
            })?;
        self.consumed_steps_and_signers.push((self.step_number, seat_name));
        Some((
            &recorded_deal_step.content,
            self.proof_verification_scope.includes_record(signed_record),
        ))
    }

    fn create_violation_interruption(
        &self,
        violating_seat_index: SeatIndex,
        violation: DealViolation,
    ) -> TurnInterruption {
        TurnInterruption::from_violation(&self.turn.seats()[violating_seat_index].name, violation)
    }

    fn check_all_deals_used(&self) -> Result<(), TurnInterruption> {
        let mut recorded_deal_ids = self
            .turn
            .iter_deals()
            .map(|(signer_name, deal_step, _)| (deal_step.step_number, signer_name));
        let mut consumed_steps_and_signers = self.consumed_steps_and_signers.iter();
        // Both are in order of step and seat.
        match recorded_deal_ids
            .find(|recorded_deal_id| consumed_steps_and_signers.next() != Some(recorded_deal_id))
        {
            Some((_, signer_name)) => {
                Err(TurnInterruption::from_violation(signer_name, DealViolation::UnexpectedDeal))
            }
            None => Ok(()),
        }
    }

    fn create_waiting_interruption(
        &self,
        tasks_by_seat: Vec<(SeatIndex, DealTask)>,
    ) -> TurnInterruption {
        let create_request = |(seat_index, deal_task)| DealStepRequest {
            seat_index,
            step_number: self.step_number,
            task: deal_task,
        };
        self.check_all_deals_used().err().unwrap_or_else(|| {
            TurnInterruption::AwaitingDeals(tasks_by_seat.into_iter().map(create_request).collect())
        })
    }

    /// Runs a step in which each active peer publishes its shares of the slots that `list_slots`
    /// returns for it. Returns the shares of each peer that had any.
    fn collect_shares(
        &mut self,
        list_slots: impl Fn(SeatIndex) -> Vec<SlotId>,
    ) -> Result<Vec<(SeatIndex, &'a [DecryptionShare])>, TurnInterruption> {
        self.step_number += 1;
        let (mut shares_by_seat, mut tasks_by_seat) = (Vec::new(), Vec::new());
        for (seat_index, public_key) in self.peer_keys.active_public_keys.clone() {
            let slot_ids = list_slots(seat_index);
            if slot_ids.is_empty() {
                continue;
            }
            match self.consume_current_step_deal(seat_index) {
                Some((DealContent::Shares(decryption_shares), should_verify))
                    if decryption_shares
                        .iter()
                        .map(|decryption_share| &decryption_share.slot)
                        .eq(&slot_ids) =>
                {
                    for DecryptionShare { share_with_proof, slot } in
                        decryption_shares.iter().filter(|_| should_verify)
                    {
                        let proof_context = build_proof_context(
                            self.turn,
                            &self.turn.seats()[seat_index].name,
                            ProofPurpose::Share(*slot),
                        );
                        (public_key.verify_share(
                            &proof_context,
                            &self.get_ciphertext(*slot)?,
                            &share_with_proof.0,
                        ))
                        .map_err(|_| {
                            self.create_violation_interruption(
                                seat_index,
                                DealViolation::InvalidShare(*slot),
                            )
                        })?;
                    }
                    shares_by_seat.push((seat_index, decryption_shares.as_slice()));
                }
                Some(_) => {
                    return Err(self
                        .create_violation_interruption(seat_index, DealViolation::UnexpectedDeal));
                }
                None => {
                    let slot_ciphertext_results = slot_ids
                        .into_iter()
                        .map(|slot_id| Ok((slot_id, self.get_ciphertext(slot_id)?)));
                    tasks_by_seat.push((
                        seat_index,
                        DealTask::Shares(
                            slot_ciphertext_results.collect::<Result<_, TurnInterruption>>()?,
                        ),
                    ));
                }
            }
        }
        if tasks_by_seat.is_empty() {
            Ok(shares_by_seat)
        } else {
            Err(self.create_waiting_interruption(tasks_by_seat))
        }
    }

    /// Returns the inputs of the next pass of the shuffle of `card_references` into `first_slot_id`.
    fn list_shuffle_pass_inputs(
        &self,
        card_references: &[CardReference],
        first_slot_id: SlotId,
    ) -> Result<Vec<Ciphertext>, TurnInterruption> {
        if let Some(previous_pass_output_bytes) = self.shuffle_outputs.get(&first_slot_id) {
            let previous_pass_ciphertexts = previous_pass_output_bytes
                .chunks(Ciphertext::ENCODED_LENGTH)
                .map(Ciphertext::from_bytes);
            return previous_pass_ciphertexts
                .collect::<Result<_, _>>()
                .map_err(|_| TurnInterruption::from_nonexistent_slot());
        }
        let get_ciphertext = |card_reference: &CardReference| match card_reference {
            CardReference::Hidden(slot_id) => self.get_ciphertext(*slot_id),
            CardReference::Known { card_name } => {
                Ok(Ciphertext::from_plaintext(encode_card_name(self.turn.game_id, card_name)))
            }
        };
        card_references.iter().map(get_ciphertext).collect()
    }
}

impl DealBackend for PeerDealer<'_> {
    fn shuffle_cards(
        &mut self,
        card_references: &[CardReference],
        first_slot_id: SlotId,
        shuffler_selection: Shufflers,
    ) -> Result<(), TurnInterruption> {
        let mut seat_indices: Vec<_> =
            self.peer_keys.active_public_keys.iter().map(|(seat_index, _)| *seat_index).collect();
        match shuffler_selection {
            Shufflers::Owner(owner_index) if seat_indices.contains(&owner_index) => {
                seat_indices = vec![owner_index]
            }
            Shufflers::Owner(acting_index) | Shufflers::AllStartingAfter(acting_index) => {
                seat_indices.sort_by_key(|&seat_index| seat_index <= acting_index);
            }
        }
        for seat_index in seat_indices {
            self.step_number += 1;
            let create_joint_key = |peer_keys: &PeerDealingKeys| {
                JointKey::from_keys(peer_keys.deal_lookup.public_keys.values())
            };
            match self.consume_current_step_deal(seat_index) {
                Some((DealContent::Shuffle(shuffle_pass), should_verify))
                    if shuffle_pass.first_slot_id == first_slot_id =>
                {
                    if should_verify {
                        let proof_context = build_proof_context(
                            self.turn,
                            &self.turn.seats()[seat_index].name,
                            ProofPurpose::Shuffle(first_slot_id),
                        );
                        let input_ciphertexts =
                            self.list_shuffle_pass_inputs(card_references, first_slot_id)?;
                        (create_joint_key(&self.peer_keys).verify_shuffle(
                            &proof_context,
                            &input_ciphertexts,
                            &shuffle_pass.ciphertexts.0,
                            &shuffle_pass.shuffle_proof.0,
                        ))
                        .map_err(|_| {
                            self.create_violation_interruption(
                                seat_index,
                                DealViolation::InvalidShuffle(first_slot_id),
                            )
                        })?;
                    }
                    self.shuffle_outputs.insert(first_slot_id, &shuffle_pass.ciphertexts.0);
                }
                Some(_) => {
                    return Err(self
                        .create_violation_interruption(seat_index, DealViolation::UnexpectedDeal));
                }
                None => {
                    let (input_ciphertexts, joint_key) = (
                        self.list_shuffle_pass_inputs(card_references, first_slot_id)?,
                        Box::new(create_joint_key(&self.peer_keys)),
                    );
                    return Err(self.create_waiting_interruption(vec![(
                        seat_index,
                        DealTask::Shuffle { first_slot_id, input_ciphertexts, joint_key },
                    )]));
                }
            }
        }
        Ok(())
    }

    fn open_cards(
        &mut self,
        slot_ids: &[SlotId],
        possible_cards: &[&String],
    ) -> Result<Vec<String>, TurnInterruption> {
        let shares_by_seat = self.collect_shares(|_| slot_ids.to_vec())?;
        let mut card_decoder = CardDecoder::new(self.turn.game_id, possible_cards);
        let open_card = |(slot_index, &slot_id): (usize, &SlotId)| {
            let slot_ciphertext = self.get_ciphertext(slot_id)?;
            let published_shares = shares_by_seat.iter().map(|(_, seat_shares)| {
                DecryptionSharePoint::decode_without_verifying(
                    &seat_shares[slot_index].share_with_proof.0,
                )
            });
            let shares_from_released_keys =
                self.peer_keys.released_keys.values().map(|decryption_key| {
                    DecryptionSharePoint::from_decryption_scalar(decryption_key, &slot_ciphertext)
                });
            let card_name = card_decoder.take_card_name(
                slot_ciphertext
                    .decrypt(published_shares.chain(shares_from_released_keys).flatten()),
            );
            card_name.cloned().ok_or_else(TurnInterruption::from_nonexistent_slot)
        };
        slot_ids.iter().enumerate().map(open_card).collect()
    }

    fn disclose_card(
        &mut self,
        slot_id: SlotId,
        recipient_index: SeatIndex,
    ) -> Result<(), TurnInterruption> {
        self.pending_slot_recipients.push((slot_id, recipient_index));
        Ok(())
    }

    /// The owner's VRF determines the roll, so no record is needed until it is opened.
    fn create_secret_roll(&mut self, _: SlotId) -> Result<(), TurnInterruption> {
        Ok(())
    }

    fn finish_turn_deals(&mut self, _: bool) -> Result<(), TurnInterruption> {
        let pending_slot_recipients = std::mem::take(&mut self.pending_slot_recipients);
        if !pending_slot_recipients.is_empty() {
            self.collect_shares(|seat_index| {
                pending_slot_recipients
                    .iter()
                    .filter(|(_, recipient_index)| *recipient_index != seat_index)
                    .map(|(slot_id, _)| *slot_id)
                    .collect()
            })?;
        }
        self.check_all_deals_used()
    }
}
