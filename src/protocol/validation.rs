//! Validates a turn's records. Locally signed and received records pass the same checks.

use super::turn::{CommittedOrders, Turn};
use crate::dice::{Digest, SeedSecret};
use crate::format::{
    ActionKind, AuditErrorKind, GameKind, OrdersAndLuckSubmission, RawJson, Record, RecordBody,
    SealOpening, SeatIndex, SeatName, SeatRole, SignedRecord, Violation,
};

impl Turn {
    /// Validates and inserts a record other than the result.
    ///
    /// # Errors
    /// If it is not signed by its seat, belongs to another game, turn or history, or is not allowed
    /// at this step. The turn is then unchanged.
    pub(crate) fn validate_and_insert_record(
        &mut self,
        signed_record: SignedRecord,
    ) -> Result<(), AuditErrorKind> {
        let record = signed_record.record();
        let signer_index = self.authenticate_record(&signed_record)?;
        self.check_game_turn_and_history(record)?;
        if record.sequence_number != self.get_next_sequence_number(signer_index) {
            return Err(AuditErrorKind::WrongSequenceNumber(self.get_seat_name(signer_index)));
        }
        if self.get_revealed_secret(signer_index).is_some() && record.body.as_deal().is_none() {
            return Err(self.create_violation_error(signer_index, Violation::RecordAfterReveal));
        }
        match &record.body {
            RecordBody::Join {
                public_key,
                player_name,
                first_secret_commitment: commitment_hash,
            } => {
                if self.seats().iter().any(|seat| seat.public_key == Some(*public_key)) {
                    return Err(self.create_violation_error(signer_index, Violation::DuplicateKey));
                }
                self.check_action_is_pending(
                    signer_index,
                    ActionKind::Join,
                    Violation::SeatNotFree,
                )?;
                let joining_seat = &mut self.game_state.seats[signer_index];
                (joining_seat.public_key, joining_seat.commitment) =
                    (Some(*public_key), Some(*commitment_hash));
                joining_seat.player = player_name.clone().or(joining_seat.player.take());
            }
            RecordBody::SubmitOrdersAndLuck(order_commit) => self.apply_orders_and_luck_commit(
                signer_index,
                order_commit,
                record.sequence_number,
            )?,
            RecordBody::MissedTurn { side, .. } => self.apply_missed_turn(signer_index, side)?,
            RecordBody::ExtendDeadline { .. } => self.check_signer_is_referee(signer_index)?,
            RecordBody::RevealSecret {
                pre_reveal_records_hash,
                seal_openings,
                next_commitment,
                secret,
                ..
            } => {
                self.apply_secret_reveal(
                    signer_index,
                    pre_reveal_records_hash,
                    seal_openings,
                    secret,
                )?;
                self.seat_states[signer_index].secret_and_next_commitment =
                    Some((*secret, *next_commitment));
            }
            RecordBody::RefereeRuling { next_commitment, ruling, secret, .. } => {
                self.check_signer_is_referee(signer_index)?;
                self.verify_commitment(signer_index, secret)?;
                self.seat_states[signer_index].secret_and_next_commitment =
                    Some((*secret, *next_commitment));
                self.referee_ruling = Some(ruling.clone());
            }
            // Only playing the turn shows whether its content is right.
            RecordBody::Deal(deal_step) => {
                if !self.are_all_secrets_revealed()
                    || deal_step.preceding_records_hash
                        != self.hash_records_before_deal_step(deal_step.step_number)
                {
                    return Err(AuditErrorKind::DealHashMismatch(self.get_seat_name(signer_index)));
                }
            }
            RecordBody::Result(_) => return Err(AuditErrorKind::EarlyResult),
        }
        self.seat_states[signer_index].signed_record_count += 1;
        let sort_key = self.get_record_sort_key(record);
        let insertion_index = self.records.partition_point(|existing_signed_record| {
            self.get_record_sort_key(existing_signed_record.record()) < sort_key
        });
        self.records.insert(insertion_index, signed_record);
        Ok(())
    }

    /// Verifies `signed_record`, and returns its signer's seat index. A `join` is verified with the
    /// key that it contains.
    ///
    /// # Errors
    /// If the signature does not match that seat's key.
    pub(crate) fn authenticate_record(
        &self,
        signed_record: &SignedRecord,
    ) -> Result<SeatIndex, AuditErrorKind> {
        let record = signed_record.record();
        let signer_index = record
            .signer_name
            .as_ref()
            .and_then(|signer_name| self.game_state.find_seat_index_by_name(signer_name));
        let signer_index = signer_index.ok_or(AuditErrorKind::MissingSignerKey)?;
        let public_key = match record.body {
            RecordBody::Join { public_key, .. } => public_key,
            _ => self.seats()[signer_index].public_key.ok_or(AuditErrorKind::MissingSignerKey)?,
        };
        if signed_record.is_signed_by(&public_key) {
            Ok(signer_index)
        } else {
            Err(AuditErrorKind::InvalidSignature(self.get_seat_name(signer_index)))
        }
    }

    /// # Errors
    /// If `record` names another game, turn or history.
    pub(crate) fn check_game_turn_and_history(
        &self,
        record: &Record,
    ) -> Result<(), AuditErrorKind> {
        if record.game_id != self.game_id {
            Err(AuditErrorKind::GameIdMismatch)
        } else if record.turn_number != self.number {
            Err(AuditErrorKind::TurnMismatch(record.turn_number))
        } else if record.previous_turn_hash != self.previous_hash {
            Err(AuditErrorKind::PreviousHashMismatch)
        } else {
            Ok(())
        }
    }

    fn apply_orders_and_luck_commit(
        &mut self,
        signer_index: SeatIndex,
        commit_record_body: &OrdersAndLuckSubmission,
        signer_sequence_number: u32,
    ) -> Result<(), AuditErrorKind> {
        let seat_index = self
            .game_state
            .find_seat_index_by_name(&commit_record_body.side)
            .filter(|&seat_index| self.get_signer_index_for_side(seat_index) == signer_index);
        let seat_index = seat_index
            .ok_or_else(|| self.create_violation_error(signer_index, Violation::WrongSigner))?;
        let is_guest = self.seats()[seat_index].role == SeatRole::Guest;
        if is_guest && self.is_awaiting_host() {
            return Err(self.create_violation_error(signer_index, Violation::EarlyLuck));
        }
        let committed_orders = match (
            &commit_record_body.unsealed_orders,
            commit_record_body.seal_hash,
            self.is_sealed(),
        ) {
            (Some(orders_json), None, false) => {
                Some(CommittedOrders::Unsealed(orders_json.clone()))
            }
            (None, Some(seal_hash), true) => {
                Some(CommittedOrders::Sealed(seal_hash, signer_sequence_number))
            }
            (None, None, _) => None,
            _ => return Err(self.create_violation_error(signer_index, Violation::SealMismatch)),
        };
        // A guest may replace its orders until the report; a keyholder's and a bot's are final.
        let can_replace_orders =
            is_guest && self.must_submit_orders(seat_index) && !self.has_missed_turn(seat_index);
        if committed_orders.is_none() {
            if !self.has_claimant_if_seat_yields(seat_index) {
                self.check_action_is_pending(seat_index, ActionKind::Luck, Violation::LuckNotDue)?;
            }
        } else if !can_replace_orders && !self.is_peer_without_claim_or_yield(seat_index) {
            self.check_action_is_pending(seat_index, ActionKind::Orders, Violation::OrdersNotDue)?;
        }
        let is_luck_due = self.get_luck_of_seat(seat_index).is_none()
            && self.list_luck_providers().contains(&seat_index);
        match &commit_record_body.luck {
            None if is_luck_due => {
                return Err(self.create_violation_error(seat_index, Violation::MissingLuck));
            }
            Some(_) if !is_luck_due => {
                return Err(self.create_violation_error(seat_index, Violation::ExtraLuck));
            }
            Some(guest_luck) if guest_luck.is_documentation_example() => {
                return Err(AuditErrorKind::ReusedLuck);
            }
            _ => {}
        }
        let seat_state = &mut self.seat_states[seat_index];
        seat_state.committed_orders = committed_orders.or(seat_state.committed_orders.take());
        seat_state.guest_luck =
            seat_state.guest_luck.take().or_else(|| commit_record_body.luck.clone());
        Ok(())
    }

    fn apply_missed_turn(
        &mut self,
        signer_index: SeatIndex,
        late_side: &SeatName,
    ) -> Result<(), AuditErrorKind> {
        self.check_signer_is_referee(signer_index)?;
        let late_seat_index =
            self.game_state.find_seat_index_by_name(late_side).filter(|&seat_index| {
                self.game_kind == GameKind::Hosted
                    && !self.is_first_come()
                    && self.seats()[seat_index].role == SeatRole::Guest
                    && self.get_pending_action(seat_index).is_some()
            });
        let late_seat_index = late_seat_index
            .ok_or_else(|| self.create_violation_error(signer_index, Violation::SideNotLate))?;
        if self.lacks_orders(late_seat_index) {
            self.seat_states[late_seat_index].committed_orders =
                Some(CommittedOrders::MissedTurnDefaults);
        }
        self.seat_states[late_seat_index].has_missed_turn = true;
        // Discard all luck: the referee has seen it, and could predict the dice after this ruling.
        self.seat_states.iter_mut().for_each(|seat_state| seat_state.guest_luck = None);
        Ok(())
    }

    fn apply_secret_reveal(
        &mut self,
        signer_index: SeatIndex,
        pre_reveal_records_hash: &Digest,
        seal_openings: &[SealOpening],
        seed_secret: &SeedSecret,
    ) -> Result<(), AuditErrorKind> {
        // Check this first, or a deleted record would be reported as an honest seat's early reveal.
        if *pre_reveal_records_hash != self.hash_committed_records() {
            return Err(AuditErrorKind::CommittedHashMismatch(self.get_seat_name(signer_index)));
        }
        self.check_action_is_pending(signer_index, ActionKind::Reveal, Violation::EarlyReveal)?;
        self.verify_commitment(signer_index, seed_secret)?;
        let mut unchecked_openings = seal_openings.iter();
        let mut revealed_orders: Vec<(SeatIndex, RawJson)> = Vec::new();
        for (seat_index, seal_hash) in self.iter_seals_of_signer(signer_index) {
            let sealed_orders_side = self.get_seat_name(seat_index);
            let seal_opening = unchecked_openings.next().filter(|seal_opening| {
                seal_opening.side == sealed_orders_side
                    && seal_opening.compute_seal(&self.game_id, self.number) == seal_hash
            });
            revealed_orders.push((
                seat_index,
                seal_opening
                    .ok_or(AuditErrorKind::InvalidOpening(sealed_orders_side))?
                    .orders_json
                    .clone(),
            ));
        }
        if let Some(extra_opening) = unchecked_openings.next() {
            return Err(AuditErrorKind::InvalidOpening(extra_opening.side.clone()));
        }
        for (seat_index, orders_json) in revealed_orders {
            self.seat_states[seat_index].committed_orders =
                Some(CommittedOrders::Revealed(orders_json));
        }
        Ok(())
    }

    fn verify_commitment(
        &self,
        signer_index: SeatIndex,
        seed_secret: &SeedSecret,
    ) -> Result<(), AuditErrorKind> {
        let matches_commitment =
            self.seats()[signer_index].commitment == Some(seed_secret.compute_commitment());
        if matches_commitment {
            Ok(())
        } else {
            Err(AuditErrorKind::CommitmentMismatch(self.get_seat_name(signer_index)))
        }
    }

    fn check_action_is_pending(
        &self,
        seat_index: SeatIndex,
        action_kind: ActionKind,
        violation: Violation,
    ) -> Result<(), AuditErrorKind> {
        if self.get_pending_action(seat_index) == Some(action_kind) {
            Ok(())
        } else {
            Err(self.create_violation_error(seat_index, violation))
        }
    }

    fn check_signer_is_referee(&self, signer_index: SeatIndex) -> Result<(), AuditErrorKind> {
        let is_signer_referee = self.seats()[signer_index].name.is_referee();
        if is_signer_referee {
            Ok(())
        } else {
            Err(self.create_violation_error(signer_index, Violation::RulingWithoutVote))
        }
    }

    fn create_violation_error(
        &self,
        seat_index: SeatIndex,
        violation: Violation,
    ) -> AuditErrorKind {
        AuditErrorKind::ProtocolViolation { seat: self.get_seat_name(seat_index), violation }
    }

    fn get_seat_name(&self, seat_index: SeatIndex) -> SeatName {
        self.seats()[seat_index].name.clone()
    }
}
