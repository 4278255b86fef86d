//! Verifies records by replaying each turn from the previous turn's result.

use super::Game;
use super::dealing::{ProofVerificationScope, TurnInterruption};
use super::names::is_valid_player_name;
use crate::format::{
    AuditErrorKind, Flaw, GameKind, GameState, Log, Orders, OrdersError, RawJson, Record,
    RecordBody, ResultField, Seat, SeatIndex, SignedRecord, TurnResult,
};
use crate::input::SizeLimit;
use crate::protocol::{MasterSecret, Turn};
use crate::rules::{Engine, Position};

/// A closed turn whose records and result have been verified.
#[derive(Clone)]
pub struct VerifiedTurn {
    pub turn: Turn,
    pub turn_result: TurnResult,
}

impl Game {
    /// Returns the recorded state after the closed turn `turn_number`, without replaying it.
    pub(crate) fn read_recorded_state_after(&self, turn_number: u32) -> Result<GameState, Flaw> {
        Ok(self.create_empty_turn(turn_number + 1)?.get_starting_game_state().clone())
    }

    /// Creates turn `turn_number` in its initial state, with no records.
    pub(crate) fn create_empty_turn(&self, turn_number: u32) -> Result<Turn, Flaw> {
        let (header, previous_turn_number) = (self.header(), turn_number - 1);
        if previous_turn_number == 0 {
            return Ok(create_first_turn(&self.log, self.rules_engine.as_deref()));
        }
        let (mut game_state, previous_result_time) =
            self.log.parse_state_after_turn(previous_turn_number)?;
        if !game_state
            .seats
            .iter()
            .map(|seat_state| &seat_state.name)
            .eq(header.seats.iter().map(|header_seat| &header_seat.name))
        {
            return Err(AuditErrorKind::WrongResult(ResultField::SeatNames)
                .into_flaw_at_turn(previous_turn_number));
        }
        copy_display_names_to_seats(&mut game_state.seats, self.rules_engine.as_deref());
        Ok(Turn::new(
            self.log.game_id(),
            header.kind,
            turn_number,
            self.log.hash_turn(previous_turn_number),
            game_state,
            previous_result_time,
        ))
    }

    /// Builds turn `turn_number` from `signed_records`, which must be in canonical order.
    pub(crate) fn build_turn_from_records(
        &self,
        turn_number: u32,
        signed_records: Vec<SignedRecord>,
    ) -> Result<Turn, Flaw> {
        let mut turn_state = self.create_empty_turn(turn_number)?;
        let is_in_canonical_order = signed_records.is_sorted_by_key(|signed_record| {
            turn_state.get_record_sort_key(signed_record.record())
        });
        for signed_record in signed_records {
            self.validate_and_append_to_turn(&mut turn_state, signed_record)
                .map_err(|error_kind| error_kind.into_flaw_at_turn(turn_number))?;
        }
        if is_in_canonical_order {
            Ok(turn_state)
        } else {
            Err(AuditErrorKind::WrongRecordOrder.into_flaw_at_turn(turn_number))
        }
    }

    /// Verifies the closed turn `turn_number`: its signatures, commitments, seed, dice, orders and
    /// result. It does not verify the proofs of peers' deals.
    ///
    /// # Errors
    /// The first flaw in the turn.
    pub(crate) fn replay_turn(&self, turn_number: u32) -> Result<VerifiedTurn, Flaw> {
        if let Some(cached_turn) = self
            .cached_resolved_turn
            .as_ref()
            .filter(|cached_turn| cached_turn.turn.number == turn_number)
        {
            return Ok(cached_turn.clone());
        }
        self.verify_closed_turn(turn_number, ProofVerificationScope::None)
    }

    pub(super) fn verify_closed_turn(
        &self,
        turn_number: u32,
        proof_verification_scope: ProofVerificationScope,
    ) -> Result<VerifiedTurn, Flaw> {
        let mut signed_records = self.log.parse_records_of_turn(turn_number)?;
        let result_record =
            signed_records.pop().ok_or(AuditErrorKind::Truncated.into_flaw_at_turn(turn_number))?;
        let turn_state = self.build_turn_from_records(turn_number, signed_records)?;
        let turn_result = self
            .verify_turn_result(&turn_state, &result_record, proof_verification_scope)
            .map_err(|error_kind| error_kind.into_flaw_at_turn(turn_number))?;
        Ok(VerifiedTurn { turn: turn_state, turn_result })
    }

    /// Calls [`Turn::validate_and_insert_record`], and then runs the checks that need the rules. After an error,
    /// `turn_state` may contain the invalid record and must be discarded.
    pub(crate) fn validate_and_append_to_turn(
        &self,
        turn_state: &mut Turn,
        signed_record: SignedRecord,
    ) -> Result<(), AuditErrorKind> {
        if signed_record.record().body.as_deal().is_some() {
            return turn_state.validate_and_insert_record(signed_record);
        }
        let Record { body: record_body, signer_name, .. } = signed_record.record().clone();
        turn_state.validate_and_insert_record(signed_record)?;
        match &record_body {
            RecordBody::RevealSecret { dealing_key_material, slot_claims, .. } => {
                let signer_seat_name = signer_name.ok_or(AuditErrorKind::MissingSignerKey)?;
                let signer_index = turn_state
                    .get_starting_game_state()
                    .find_seat_index_by_name(&signer_seat_name)
                    .ok_or(AuditErrorKind::MissingSignerKey)?;
                self.validate_key_and_claims(
                    turn_state,
                    signer_index,
                    dealing_key_material.as_ref(),
                    slot_claims,
                )
                .map_err(|violation| AuditErrorKind::InvalidDeal {
                    seat: signer_seat_name,
                    violation,
                })?;
            }
            RecordBody::SubmitOrdersAndLuck(order_commit) => {
                if let Some((orders_json, seat_index)) = order_commit.unsealed_orders.as_ref().zip(
                    turn_state
                        .get_starting_game_state()
                        .find_seat_index_by_name(&order_commit.side),
                ) {
                    let to_illegal_orders_error = |orders_error| AuditErrorKind::IllegalOrders {
                        side: order_commit.side.clone(),
                        cause: orders_error,
                    };
                    self.validate_orders(turn_state, seat_index, orders_json)
                        .map_err(to_illegal_orders_error)?;
                }
            }
            RecordBody::Join { player_name: Some(player_name), .. }
                if !is_valid_player_name(Some(player_name)) =>
            {
                return Err(AuditErrorKind::InvalidPlayerName { player: player_name.clone() });
            }
            RecordBody::RefereeRuling { ruling, .. } => {
                self.validate_ruling(turn_state, ruling).map_err(AuditErrorKind::IllegalRuling)?
            }
            _ => {}
        }
        if let (
            RecordBody::RevealSecret { secret, .. } | RecordBody::RefereeRuling { secret, .. },
            Some(practice_seed),
        ) = (&record_body, &self.header().practice_seed)
            && *secret
                != MasterSecret::from_practice_seed(practice_seed)
                    .derive_turn_secret(turn_state.number)
        {
            return Err(AuditErrorKind::CommitmentMismatch(self.header().founder.clone()));
        }
        Ok(())
    }

    /// Decodes stored `orders_json`, and checks that they are legal for `seat_index` in `turn_state`.
    pub(crate) fn validate_orders(
        &self,
        turn_state: &Turn,
        seat_index: SeatIndex,
        orders_json: &RawJson,
    ) -> Result<Orders, OrdersError> {
        let decoded_position = self
            .decode_position(turn_state.get_starting_game_state().position.as_ref())
            .map_err(OrdersError::InvalidPosition)?;
        self.validate_orders_in_position(
            turn_state,
            decoded_position.as_deref(),
            seat_index,
            orders_json,
        )
    }

    /// [`Game::validate_orders`], for a caller that has already decoded the turn's `decoded_position`.
    pub(crate) fn validate_orders_in_position(
        &self,
        turn_state: &Turn,
        decoded_position: Option<&dyn Position>,
        seat_index: SeatIndex,
        orders_json: &RawJson,
    ) -> Result<Orders, OrdersError> {
        let decoded_orders: Orders = orders_json.decode_canonical().map_err(OrdersError::Json)?;
        let (comment_length, max_comment_length) = (
            decoded_orders
                .player_comment
                .as_ref()
                .map_or(0, |player_comment| player_comment.chars().count()),
            SizeLimit::ORDERS.max_bytes(),
        );
        if comment_length > max_comment_length {
            return Err(OrdersError::CommentTooLong {
                length: comment_length,
                limit: max_comment_length,
            });
        }
        self.validate_move_file_references(turn_state, &decoded_orders.move_files)?;
        if turn_state.get_starting_game_state().pending_proposal.is_some() {
            let is_vote_only = decoded_orders.rule_set_orders.is_none()
                && decoded_orders.proposed_ruling.is_none();
            return if is_vote_only { Ok(decoded_orders) } else { Err(OrdersError::PlayInVote) };
        }
        if decoded_orders.has_agreed_to_proposal {
            return Err(OrdersError::NoVote);
        }
        if let Some(proposed_ruling) = &decoded_orders.proposed_ruling {
            self.validate_proposal(turn_state, proposed_ruling).map_err(OrdersError::Proposal)?;
        }
        decoded_position
            .map_or(Ok(()), |decoded_position| {
                decoded_position.check_orders(
                    self.get_side_id_of_seat(seat_index),
                    decoded_orders.rule_set_orders.as_ref(),
                )
            })
            .map_err(OrdersError::Rules)?;
        Ok(decoded_orders)
    }

    /// Recomputes the result of `turn_state`, and checks that `signed_record` matches it.
    pub(super) fn verify_turn_result(
        &self,
        turn_state: &Turn,
        signed_record: &SignedRecord,
        proof_verification_scope: ProofVerificationScope,
    ) -> Result<TurnResult, AuditErrorKind> {
        let result_record = signed_record.record();
        let signer_index = match turn_state.game_kind {
            GameKind::Peer if result_record.signer_name.is_none() && !signed_record.is_signed() => {
                None
            }
            _ => Some(turn_state.authenticate_record(signed_record)?),
        };
        turn_state.check_game_turn_and_history(result_record)?;
        let (RecordBody::Result(claimed_turn_result), true) =
            (&result_record.body, turn_state.are_all_secrets_revealed())
        else {
            return Err(AuditErrorKind::EarlyResult);
        };
        let recomputed_turn_result = self
            .resolve_turn(turn_state, Some(claimed_turn_result), proof_verification_scope.into())
            .map_err(TurnInterruption::into_error_kind)?;
        if recomputed_turn_result != **claimed_turn_result {
            return Err(find_turn_result_mismatch(claimed_turn_result, &recomputed_turn_result));
        }
        let expected_sequence_number = signer_index
            .map_or(0, |signer_index| turn_state.get_next_sequence_number(signer_index));
        if (signer_index, result_record.sequence_number, result_record.timestamp)
            != (
                turn_state.find_host_index(),
                expected_sequence_number,
                turn_state.get_latest_timestamp(),
            )
        {
            return Err(AuditErrorKind::WrongResult(ResultField::Metadata));
        }
        Ok(recomputed_turn_result)
    }
}

fn copy_display_names_to_seats(seat_states: &mut [Seat], rules_engine: Option<&dyn Engine>) {
    for seat_state in seat_states {
        seat_state.name = seat_state
            .name
            .with_display_name_from(rules_engine.into_iter().flat_map(Engine::sides))
            .clone();
    }
}

pub(crate) fn create_first_turn(
    game_log: &Log,
    display_name_source_engine: Option<&dyn Engine>,
) -> Turn {
    let header = game_log.header();
    let mut seat_states = header.seats.clone();
    copy_display_names_to_seats(&mut seat_states, display_name_source_engine);
    let pre_setup_game_state = GameState {
        is_first_come_first_served: false,
        sides_due_to_order: Vec::new(),
        outcome: None,
        position: None,
        seats: seat_states,
        pending_proposal: None,
    };
    Turn::new(
        game_log.game_id(),
        header.kind,
        1,
        game_log.game_id(),
        pre_setup_game_state,
        header.timestamp,
    )
}

fn find_turn_result_mismatch(
    claimed_turn_result: &TurnResult,
    recomputed_turn_result: &TurnResult,
) -> AuditErrorKind {
    let mut die_pairs =
        claimed_turn_result.dice.iter().zip(&recomputed_turn_result.dice).enumerate();
    if claimed_turn_result.seed_preimage_text != recomputed_turn_result.seed_preimage_text {
        return AuditErrorKind::WrongResult(ResultField::SeedText);
    }
    match die_pairs.find(|(_, (claimed_die, recomputed_die))| claimed_die != recomputed_die) {
        Some((die_index, (claimed_die, recomputed_die)))
            if claimed_die.rolled_face != recomputed_die.rolled_face =>
        {
            AuditErrorKind::WrongDie {
                die_number: die_index + 1,
                recorded_face: claimed_die.rolled_face,
                expected_face: recomputed_die.rolled_face,
            }
        }
        _ if claimed_turn_result.dice != recomputed_turn_result.dice => {
            AuditErrorKind::WrongResult(ResultField::Dice)
        }
        _ if claimed_turn_result.rule_set_events != recomputed_turn_result.rule_set_events => {
            AuditErrorKind::WrongResult(ResultField::Events)
        }
        _ if claimed_turn_result.game_state_after_turn.position
            != recomputed_turn_result.game_state_after_turn.position =>
        {
            AuditErrorKind::WrongResult(ResultField::Position)
        }
        _ if claimed_turn_result.game_state_after_turn.outcome
            != recomputed_turn_result.game_state_after_turn.outcome =>
        {
            AuditErrorKind::WrongResult(ResultField::Outcome)
        }
        _ => AuditErrorKind::WrongResult(ResultField::Status),
    }
}
