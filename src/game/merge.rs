//! Merges records from another copy or a packet. Only new records are audited, and merging is
//! idempotent.

use super::Game;
use super::dealing::{DealOptions, DealStepRequest, ProofVerificationScope, TurnInterruption};
use super::error::{Fork, MergeError};
use crate::format::{AuditErrorKind, Flaw, GameKind, Log, RecordBody, SignedRecord, SigningKey};
use crate::protocol::Turn;

impl Game {
    /// Adds the records of `other_log` that this copy lacks.
    ///
    /// # Errors
    /// If `other_log` is another game, fails its audit, or conflicts with this copy. Its records before
    /// the invalid one remain merged.
    pub fn merge(&mut self, other_log: &Log) -> Result<(), MergeError> {
        if other_log.game_id() != self.log.game_id() {
            return Err(MergeError::GameIdMismatch);
        }
        if other_log.get_turn_text(0) != self.log.get_turn_text(0) {
            super::header_validation::authenticate_header_and_load_rules(other_log.signed_header())
                .map_err(|error_kind| error_kind.into_flaw_at_turn(0))?;
        }
        for turn_number in 1..=other_log.closed() + 1 {
            if other_log.get_turn_text(turn_number) != self.log.get_turn_text(turn_number) {
                self.merge_turn_records(
                    turn_number,
                    other_log.parse_records_of_turn(turn_number)?,
                )?;
            }
        }
        Ok(self.check_luck_reuse()?)
    }

    /// Merges the lines of a decoded packet, which may belong to any turns, in any order.
    ///
    /// # Errors
    /// As [`Game::merge`], or if earlier records are missing.
    pub fn merge_packet(&mut self, packet_text: &str) -> Result<(), MergeError> {
        let mut packet_records: Vec<SignedRecord> = Vec::new();
        for (line_index, record_line) in packet_text.lines().enumerate() {
            if !record_line.starts_with(r#"{"record":{"act":"#)
                && let Ok(header_only_log) = Log::parse(record_line.into())
            {
                self.merge(&header_only_log)?;
                continue;
            }
            let to_malformed_line_flaw = |record_error| {
                AuditErrorKind::MalformedLine { line_number: line_index + 1, cause: record_error }
                    .into_flaw_at_turn(self.open_turn.number)
            };
            packet_records.push(SignedRecord::parse(record_line).map_err(to_malformed_line_flaw)?);
        }
        if packet_records
            .iter()
            .any(|signed_record| signed_record.record().game_id != self.log.game_id())
        {
            return Err(MergeError::GameIdMismatch);
        }
        packet_records.sort_by_key(|signed_record| signed_record.record().turn_number);
        for turn_records in packet_records.chunk_by(|left_record, right_record| {
            left_record.record().turn_number == right_record.record().turn_number
        }) {
            let turn_number = turn_records[0].record().turn_number.max(1);
            self.merge_turn_records(turn_number, turn_records.to_vec()).map_err(|merge_error| {
                match merge_error {
                    // A packet has only part of a turn, so a mismatch is no evidence against its signer.
                    MergeError::Audit(flaw)
                        if matches!(
                            flaw.kind,
                            AuditErrorKind::CommittedHashMismatch(_)
                                | AuditErrorKind::DealHashMismatch(_)
                                | AuditErrorKind::WrongSequenceNumber(_)
                        ) =>
                    {
                        MergeError::RecordGap { turn: turn_number }
                    }
                    merge_error => merge_error,
                }
            })?;
        }
        Ok(self.check_luck_reuse()?)
    }

    fn merge_turn_records(
        &mut self,
        turn_number: u32,
        mut incoming_records: Vec<SignedRecord>,
    ) -> Result<(), MergeError> {
        let is_open_turn = turn_number == self.open_turn.number;
        if incoming_records.is_empty() {
            return Ok(());
        } else if turn_number > self.open_turn.number {
            return Err(MergeError::TurnGap {
                missing_turn: self.open_turn.number,
                found_turn: turn_number,
            });
        }
        let mut local_turn =
            if is_open_turn { self.open_turn.clone() } else { self.replay_turn(turn_number)?.turn };
        let known_records = self.log.parse_records_of_turn(turn_number)?;
        incoming_records.retain(|signed_record| {
            !known_records.iter().any(|known_record| known_record.is_identical_to(signed_record))
        });
        incoming_records
            .sort_by_key(|signed_record| local_turn.get_record_sort_key(signed_record.record()));
        find_fork(&local_turn, &known_records, &incoming_records)
            .map(MergeError::Fork)
            .map_or(Ok(()), Err)?;
        let is_result_record = |signed_record: &SignedRecord| {
            matches!(signed_record.record().body, RecordBody::Result(_))
        };
        let has_result_record = incoming_records.iter().any(is_result_record);
        let to_flaw = |error_kind: AuditErrorKind| error_kind.into_flaw_at_turn(turn_number);
        let (proof_scope, mut previous_record) =
            (ProofVerificationScope::ListedRecords(&incoming_records), None);
        for signed_record in &incoming_records {
            let is_duplicate = known_records
                .iter()
                .chain(previous_record)
                .any(|known_record| known_record.record_json() == signed_record.record_json());
            previous_record = Some(signed_record);
            if is_result_record(signed_record) {
                self.verify_turn_result(&local_turn, signed_record, proof_scope)
                    .map_err(to_flaw)?;
                if turn_number == self.open_turn.number {
                    self.set_open_turn(&local_turn);
                    self.close_turn_with_trusted_result(signed_record)?;
                }
            } else if is_duplicate {
                local_turn.authenticate_record(signed_record).map_err(to_flaw)?;
            } else if local_turn.game_kind == GameKind::Peer
                || has_result_record
                || !local_turn.get_record_sort_key(signed_record.record()).reveals_secret
            {
                // A host's reveal without its result comes from a truncated file, and is skipped.
                self.validate_and_append_to_turn(&mut local_turn, signed_record.clone())
                    .map_err(to_flaw)?;
            }
        }
        let is_turn_ready_to_resolve =
            local_turn.are_all_secrets_revealed() && self.get_exact_revision_rules().is_some();
        if turn_number != self.open_turn.number {
            // The recorded result is not affected by a surplus deal, but that deal is a fault.
            if is_turn_ready_to_resolve
                && !has_result_record
                && incoming_records
                    .iter()
                    .any(|incoming_record| incoming_record.record().body.as_deal().is_some())
            {
                (self.resolve_turn(&local_turn, None, proof_scope.into()))
                    .map_err(|interruption| to_flaw(interruption.into_error_kind()))?;
            }
        } else if is_turn_ready_to_resolve {
            self.resolve_open_turn(local_turn, None, proof_scope.into())?;
        } else {
            self.set_open_turn(&local_turn);
        }
        Ok(())
    }

    pub(crate) fn set_open_turn(&mut self, turn_state: &Turn) {
        self.log.set_open_turn_records(turn_state.records());
        self.open_turn = turn_state.clone();
    }

    /// Replaces the open turn with its complete version `turn_state`, unless that is invalid. Returns the
    /// deals that it waits for. If there are none it is closed, with a result that is signed with
    /// any `host_signing_key`.
    pub(crate) fn resolve_open_turn(
        &mut self,
        mut turn_state: Turn,
        host_signing_key: Option<&SigningKey>,
        deal_options: DealOptions,
    ) -> Result<Vec<DealStepRequest>, Flaw> {
        turn_state.seats_due_to_deal.clear();
        let turn_result = match self.resolve_turn(&turn_state, None, deal_options) {
            Ok(turn_result) => turn_result,
            Err(TurnInterruption::Invalid(error_kind)) => {
                return Err(error_kind.into_flaw_at_turn(turn_state.number));
            }
            Err(TurnInterruption::AwaitingDeals(deal_requests)) => {
                turn_state
                    .seats_due_to_deal
                    .extend(deal_requests.iter().map(|deal_request| deal_request.seat_index));
                self.set_open_turn(&turn_state);
                return Ok(deal_requests);
            }
        };
        let unsigned_result_record = turn_state.create_record(
            RecordBody::Result(Box::new(turn_result.clone())),
            turn_state.find_host_index(),
            turn_state.get_latest_timestamp(),
        );
        self.log.set_open_turn_records(turn_state.records());
        self.cached_resolved_turn =
            Some(super::replay::VerifiedTurn { turn: turn_state, turn_result });
        self.close_turn_with_trusted_result(&SignedRecord::serialize_and_sign(
            unsigned_result_record,
            host_signing_key,
        ))?;
        Ok(Vec::new())
    }
}

/// Finds the seats that validly signed both one of `known_records` and a different one of `incoming_records`
/// with the same sequence number.
fn find_fork(
    local_turn: &Turn,
    known_records: &[SignedRecord],
    incoming_records: &[SignedRecord],
) -> Option<Fork> {
    let mut fork =
        Fork { turn: local_turn.number, signers: Vec::new(), conflicting_joins: Vec::new() };
    for signed_record in incoming_records {
        let incoming_record = signed_record.record();
        let has_same_signer_and_number = |known_record: &&SignedRecord| {
            (&known_record.record().signer_name, known_record.record().sequence_number)
                == (&incoming_record.signer_name, incoming_record.sequence_number)
        };
        let Some(conflicting_record) = known_records
            .iter()
            .find(has_same_signer_and_number)
            .filter(|known_record| known_record.record_json() != signed_record.record_json())
        else {
            continue;
        };
        let (Some(signer_name), Ok(()), Ok(signer_index)) = (
            &incoming_record.signer_name,
            local_turn.check_game_turn_and_history(incoming_record),
            local_turn.authenticate_record(signed_record),
        ) else {
            continue;
        };
        let implicated_seats = match (&incoming_record.body, &conflicting_record.record().body) {
            (RecordBody::Join { public_key, .. }, RecordBody::Join { .. })
                if local_turn.seats()[signer_index].public_key != Some(*public_key) =>
            {
                &mut fork.conflicting_joins
            }
            // Anyone can sign a `join`, so one with another key proves nothing against the seat.
            (RecordBody::Join { public_key, .. }, _)
                if local_turn.seats()[signer_index].public_key != Some(*public_key) =>
            {
                continue;
            }
            _ => &mut fork.signers,
        };
        if !implicated_seats.contains(signer_name) {
            implicated_seats.push(signer_name.clone());
        }
    }
    if fork.signers.is_empty() {
        fork.signers.clone_from(&fork.conflicting_joins);
    }
    (!fork.signers.is_empty()).then_some(fork)
}
