//! Selects, validates and signs the submissions of one command or one mail, atomically.

use super::first_come::is_for_already_claimed_turn;
use super::message::{ParsedMessage, is_submission_for_game, parse_message};
use super::orders::list_order_lines;
use super::raw::UnvalidatedSubmission;
use super::selection::{Pick, SubmissionSelection, select_submissions};
use super::validation::{LuckRequirement, ValidatedSubmission, validate_submission};
use crate::dice::{Digest, Luck};
use crate::document::to_single_line;
use crate::format::{
    GameKind, Orders, OrdersAndLuckSubmission, RawJson, SeatIndex, SeatName, SeatRole,
};
use crate::game::Error;
use crate::input::{AttachedFile, DiagnosticKind, OrderBlock, Source, scan_values_of_key};
use crate::protocol::{CommittedOrders, LuckSeenByHost};
use crate::session::{Desk, InputHint};

/// The maximum number of `luck` lines recorded from a text that has no readable orders.
const MAX_LUCK_LINES_PER_SOURCE: usize = 100;

/// Options for the messages that are passed to [`crate::GameFile::apply`].
#[derive(Clone, Copy, Default)]
pub struct Handling<'a> {
    /// Why the host corrected the guests' messages, if it did.
    pub correction_reason: Option<&'a str>,
    /// Which set of orders to use if several conflict. With `None`, a conflict is an error.
    pub pick: Option<Pick>,
    /// Whether the user has read the messages, so that lines outside the orders are not queried.
    pub orders_only: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum SubmitMode {
    #[default]
    Play,
    /// Validates as [`SubmitMode::Play`] does, and signs nothing.
    ValidateOnly,
    /// Validates and signs nothing. Luck may be absent, and queries are returned, not errors.
    HoldForConfirmation,
    /// Plays orders that were held, ignoring their `submit` value.
    PlayHeldOrders,
    /// Only marks the luck as spent, for a message that the host has seen but will not process.
    DiscardAndSpendLuck,
}

/// A guest that the host has authenticated independently of the message's content.
#[derive(Clone, Copy)]
pub struct AuthenticatedSender {
    pub seat_index: SeatIndex,
    /// Whether the current state was sent to this guest before the message arrived.
    pub was_sent_current_state: bool,
}

#[derive(Clone, Copy, Default)]
pub struct SubmitOptions<'a> {
    pub message_handling_options: Handling<'a>,
    pub submit_mode: SubmitMode,
    pub authenticated_sender: Option<AuthenticatedSender>,
    /// Submissions for later turns than this are skipped if the game already has them, as when a
    /// command that was killed is run again.
    pub deduplicate_after_turn_number: Option<u32>,
}

/// One submission that was accepted.
pub struct SubmissionReceipt {
    pub turn_number: u32,
    pub order_block: OrderBlock,
    pub validated_submission: ValidatedSubmission,
    /// Whether the submission replaces the side's sealed orders.
    pub replaces_sealed_orders: bool,
    /// The lines of the sealed orders that it does not repeat, if this desk can open them.
    pub discarded_sealed_order_lines: Vec<String>,
    /// The files that came with the submission, whether or not its orders record them.
    pub attached_files: Vec<AttachedFile>,
}

impl SubmissionReceipt {
    /// Whether the orders record `attached_files`. Luck, a vote and some rule sets record none.
    pub fn has_move_files(&self) -> bool {
        self.validated_submission
            .orders
            .as_ref()
            .is_some_and(|orders| !orders.move_files.is_empty())
    }
}

#[derive(Default)]
pub struct SubmitOutcome {
    pub receipts: Vec<SubmissionReceipt>,
    /// Rolled dice are never rolled back, so `receipts` may still have entries for turns that were
    /// closed before this error.
    pub error: Option<Error>,
}

impl Desk {
    /// Applies the orders in `message_text` (a mail, a post or plain YAML), and rolls any turn that they
    /// complete. The guests must have been shown the current state.
    ///
    /// # Errors
    /// If `message_text` has no orders, has conflicting sets of orders, or has invalid orders.
    pub fn apply(&mut self, message_text: &str) -> Result<(), Error> {
        self.mark_published();
        let message_source = Source::new("the message", message_text);
        let parsed_message = parse_message(&self.game, &message_source)?;
        self.submit_messages(vec![parsed_message], SubmitOptions::default())
            .error
            .map_or(Ok(()), Err)
    }

    /// Accepts all of a turn's submissions in `parsed_messages` or none, and rolls any turn that they
    /// complete. Even on error, luck that the host has now seen is recorded in the secrets.
    #[doc(hidden)]
    pub fn submit_messages(
        &mut self,
        mut parsed_messages: Vec<ParsedMessage>,
        submit_options: SubmitOptions,
    ) -> SubmitOutcome {
        parsed_messages
            .iter_mut()
            .for_each(|parsed_message| parsed_message.attach_slot_reader(&self.secrets));
        if let Some(authenticated_sender) = submit_options.authenticated_sender {
            self.mark_published();
            self.turn_number_accepting_luck = self
                .turn_number_accepting_luck
                .filter(|_| authenticated_sender.was_sent_current_state);
        }
        let mut submission_processor = SubmissionProcessor { desk: self, submit_options };
        let mut submit_outcome = submission_processor.process_messages(parsed_messages);
        if let Some(submit_error) =
            submit_outcome.error.as_mut().filter(|_| submit_options.authenticated_sender.is_some())
        {
            submit_error.adapt_hints_for_guest();
        }
        submit_outcome
    }

    /// Whether `parsed_message` has legal orders that leave out some of what its side has sealed.
    pub(crate) fn would_discard_sealed_orders(&self, parsed_message: &ParsedMessage) -> bool {
        let mut valid_submissions =
            parsed_message.current_submissions.iter().flat_map(|raw_submission| {
                validate_submission(&self.game, raw_submission, LuckRequirement::Optional)
            });
        self.game.open_turn.is_sealed()
            && valid_submissions.any(|validated_submission| {
                !self.list_discarded_sealed_order_lines(&validated_submission).is_empty()
            })
    }

    /// Returns the lines of the side's sealed orders that `replacing_submission` would replace and does not
    /// repeat, if this desk can open them.
    fn list_discarded_sealed_order_lines(
        &self,
        replacing_submission: &ValidatedSubmission,
    ) -> Vec<String> {
        let (game, open_turn) = (&self.game, &self.game.open_turn);
        let (Some(CommittedOrders::Sealed(seal_hash, _)), Some(new_orders)) = (
            open_turn.get_committed_orders(replacing_submission.seat_index),
            &replacing_submission.orders,
        ) else {
            return Vec::new();
        };
        let sealed_orders = self
            .secrets
            .find_seal_opening(open_turn, seal_hash)
            .and_then(|seal_opening| seal_opening.orders_json.decode().ok());
        let (mut sealed_order_lines, new_order_lines) = (
            list_order_lines(game, open_turn, &sealed_orders.unwrap_or_default()),
            list_order_lines(game, open_turn, new_orders),
        );
        sealed_order_lines.retain(|sealed_order_line| !new_order_lines.contains(sealed_order_line));
        sealed_order_lines
    }
}

struct SubmissionProcessor<'a> {
    desk: &'a mut Desk,
    submit_options: SubmitOptions<'a>,
}

/// Why luck is known to the host without being in the game file.
#[derive(Clone, Copy, PartialEq)]
enum LuckExposureReason {
    MessageRejected,
    /// The orders are held for confirmation. The value is their hash.
    OrdersHeld(Digest),
    /// The luck can never be used.
    LuckPermanentlyUnusable,
}

fn hash_orders(orders: Option<&Orders>) -> Digest {
    Digest::from_text(RawJson::from_value(&orders).as_str())
}

impl SubmissionProcessor<'_> {
    fn process_messages(&mut self, parsed_messages: Vec<ParsedMessage>) -> SubmitOutcome {
        let is_discarded = self.submit_options.submit_mode == SubmitMode::DiscardAndSpendLuck;
        let side_mismatch_error = parsed_messages
            .iter()
            .find_map(|parsed_message| self.check_sides_match_sender(parsed_message).err());
        for parsed_message in &parsed_messages {
            let luck_exposure_reason = if is_discarded {
                LuckExposureReason::LuckPermanentlyUnusable
            } else {
                LuckExposureReason::MessageRejected
            };
            if parsed_message.is_empty() {
                parsed_message.input_source.iter_parts().for_each(|message_part| {
                    self.mark_source_luck_seen(message_part, luck_exposure_reason)
                });
            } else if is_discarded || side_mismatch_error.is_some() {
                parsed_message.iter_submissions().for_each(|submission| {
                    self.mark_submission_luck_seen(submission, luck_exposure_reason)
                });
            }
        }
        if is_discarded || side_mismatch_error.is_some() {
            return SubmitOutcome {
                receipts: Vec::new(),
                error: side_mismatch_error.filter(|_| !is_discarded),
            };
        }
        let SubmissionSelection { selected_submissions, skipped_submissions, selection_error } =
            select_submissions(
                &self.desk.game,
                parsed_messages,
                self.submit_options.message_handling_options.pick,
            );
        skipped_submissions.iter().for_each(|submission| {
            self.mark_submission_luck_seen(submission, LuckExposureReason::MessageRejected)
        });
        let mut submit_outcome = SubmitOutcome { receipts: Vec::new(), error: selection_error };
        let mut turn_checkpoint = self.desk.game.open_turn.clone();
        for submission in &selected_submissions {
            if submit_outcome.error.is_none()
                && submission.parse_turn_number() > Some(turn_checkpoint.number)
            {
                submit_outcome.error = self.advance_game_if_signing().err();
                if self.desk.game.open_turn.number > turn_checkpoint.number {
                    turn_checkpoint = self.desk.game.open_turn.clone();
                }
            }
            match self.accept_submission(submission) {
                Ok(receipt) => submit_outcome.receipts.extend(receipt),
                Err(submission_error) => {
                    submit_outcome.error =
                        Some(submission_error.combine_with_earlier(submit_outcome.error.take()))
                }
            }
        }
        if submit_outcome.error.is_some() {
            self.desk.game.set_open_turn(&turn_checkpoint);
            submit_outcome.receipts.retain(|receipt| receipt.turn_number < turn_checkpoint.number);
            selected_submissions.iter().for_each(|submission| {
                self.mark_submission_luck_seen(submission, LuckExposureReason::MessageRejected)
            });
        } else {
            submit_outcome.error = self.advance_game_if_signing().err();
        }
        submit_outcome
    }

    fn should_sign(&self) -> bool {
        matches!(self.submit_options.submit_mode, SubmitMode::Play | SubmitMode::PlayHeldOrders)
    }

    fn advance_game_if_signing(&mut self) -> Result<(), Error> {
        if self.should_sign() { self.desk.advance() } else { Ok(()) }
    }

    fn get_sender_name(&self) -> Option<&SeatName> {
        self.submit_options.authenticated_sender.map(|authenticated_sender| {
            &self.desk.game.open_turn.seats()[authenticated_sender.seat_index].name
        })
    }

    /// Rejects orders for another side without validating them: their errors could reveal a seal.
    fn check_sides_match_sender(&self, parsed_message: &ParsedMessage) -> Result<(), Error> {
        let Some(sender_name) = self.get_sender_name() else { return Ok(()) };
        let mut submissions = parsed_message.current_submissions.iter().chain(
            parsed_message
                .stale_submission
                .iter()
                .filter(|_| parsed_message.current_submissions.is_empty()),
        );
        submissions
            .find(|submission| {
                submission.parse_side_name().is_some_and(|side| side != *sender_name)
            })
            .map_or(Ok(()), |mismatched_submission| {
                let diagnostic = mismatched_submission.create_diagnostic_at_key(
                    "side",
                    DiagnosticKind::OtherSide { sender: sender_name.clone() },
                );
                Err(mismatched_submission.to_error(
                    diagnostic.with_hint(InputHint::SuggestExpectedSideName(sender_name.clone())),
                ))
            })
    }

    /// Returns `None` if the game already has the content of `raw_submission`.
    fn accept_submission(
        &mut self,
        raw_submission: &UnvalidatedSubmission,
    ) -> Result<Option<SubmissionReceipt>, Error> {
        let may_skip_duplicate = self
            .submit_options
            .deduplicate_after_turn_number
            .is_some_and(|turn_number| raw_submission.parse_turn_number() > Some(turn_number));
        if may_skip_duplicate && self.desk.has_accepted_same_submission(raw_submission) {
            self.mark_submission_luck_seen(
                raw_submission,
                LuckExposureReason::LuckPermanentlyUnusable,
            );
            return Ok(None);
        } else if self.should_sign() && self.desk.restore_seal_opening(raw_submission)? {
            return Ok(None);
        }
        let receipt = self.validate_and_create_receipt(raw_submission).inspect_err(|_| {
            self.mark_submission_luck_seen(raw_submission, LuckExposureReason::MessageRejected)
        })?;
        if self.should_sign() {
            self.sign_submission(receipt.validated_submission.clone())?;
        }
        // A side's second luck in a turn is not used, and so is not in the game file.
        let is_held = self.submit_options.submit_mode == SubmitMode::HoldForConfirmation;
        self.mark_submission_luck_seen(
            raw_submission,
            if is_held {
                LuckExposureReason::OrdersHeld(hash_orders(
                    receipt.validated_submission.orders.as_ref(),
                ))
            } else {
                LuckExposureReason::MessageRejected
            },
        );
        Ok(Some(receipt))
    }

    fn validate_and_create_receipt(
        &self,
        raw_submission: &UnvalidatedSubmission,
    ) -> Result<SubmissionReceipt, Error> {
        let (game_session, open_turn, submit_mode) =
            (&*self.desk, &self.desk.game.open_turn, self.submit_options.submit_mode);
        let luck_validation_requirement = if submit_mode == SubmitMode::HoldForConfirmation {
            LuckRequirement::Optional
        } else {
            LuckRequirement::Required
        };
        let validation_result =
            validate_submission(&game_session.game, raw_submission, luck_validation_requirement);
        let treats_queries_as_errors = submit_mode != SubmitMode::HoldForConfirmation
            && !self.submit_options.message_handling_options.orders_only;
        let mut validated_submission = match (
            validation_result,
            Error::from_confirmation_queries(&raw_submission.order_block.confirmation_queries)
                .filter(|_| treats_queries_as_errors),
        ) {
            (Ok(validated_submission), None) => validated_submission,
            (Ok(_), Some(error)) | (Err(error), None) => return Err(error),
            (Err(validation_error), Some(query_error)) => {
                return Err(query_error.combine_with_earlier(Some(validation_error)));
            }
        };
        game_session.strip_resent_final_orders(raw_submission, &mut validated_submission)?;
        if submit_mode == SubmitMode::Play && raw_submission.get_submit_flag() == Some(false) {
            return Err(raw_submission.to_error(
                raw_submission.create_diagnostic_at_key("submit", DiagnosticKind::NotSubmitted),
            ));
        }
        let spent_luck_predicate = |luck: &Luck| {
            game_session.turn_number_accepting_luck != Some(open_turn.number)
                || game_session.secrets.was_luck_exposed_early(luck, open_turn.number)
        };
        if validated_submission.luck.as_ref().is_some_and(spent_luck_predicate) {
            return Err(raw_submission.to_error(
                raw_submission.create_diagnostic_at_key("luck", DiagnosticKind::SpentLuck),
            ));
        }
        let replaces_sealed_orders = validated_submission.orders.is_some()
            && matches!(
                open_turn.get_committed_orders(validated_submission.seat_index),
                Some(CommittedOrders::Sealed(..))
            );
        let discarded_sealed_order_lines =
            game_session.list_discarded_sealed_order_lines(&validated_submission);
        Ok(SubmissionReceipt {
            turn_number: open_turn.number,
            order_block: raw_submission.order_block.clone(),
            validated_submission,
            replaces_sealed_orders,
            discarded_sealed_order_lines,
            attached_files: raw_submission.attached_files.clone(),
        })
    }

    fn sign_submission(
        &mut self,
        ValidatedSubmission { seat_index, orders, luck, player_comment }: ValidatedSubmission,
    ) -> Result<(), Error> {
        let (open_turn, correction_reason) = (
            &self.desk.game.open_turn,
            self.submit_options.message_handling_options.correction_reason,
        );
        let seat_details = &open_turn.seats()[seat_index];
        // Held orders that are played unchanged gave the host no choice between two outcomes.
        let luck_with_orders_hash = luck.as_ref().map(|luck| (luck, hash_orders(orders.as_ref())));
        let orders_record_body = OrdersAndLuckSubmission {
            host_correction_reason: correction_reason
                .filter(|_| seat_details.role == SeatRole::Guest)
                .map(to_single_line),
            is_resent_after_rejection: self.desk.secrets.has_unrecorded_message_from(
                &seat_details.name,
                open_turn.number,
                luck_with_orders_hash,
            ),
            luck,
            player_comment,
            ..OrdersAndLuckSubmission::new_empty(seat_details.name.clone())
        };
        self.desk.append_orders_record(seat_index, orders_record_body, orders.as_ref())
    }

    fn mark_submission_luck_seen(
        &mut self,
        submission: &UnvalidatedSubmission,
        luck_exposure_reason: LuckExposureReason,
    ) {
        let luck_exposure_reason = match is_for_already_claimed_turn(&self.desk.game, submission) {
            true => LuckExposureReason::LuckPermanentlyUnusable,
            false => luck_exposure_reason,
        };
        match submission.parse_luck().filter(|_| submission.diagnostics.is_empty()) {
            _ if !is_submission_for_game(&self.desk.game, submission) => {}
            Some(luck) => {
                self.record_luck_exposure(luck, submission.parse_side_name(), luck_exposure_reason)
            }
            // Invalid orders may have several lines of luck.
            None => self.mark_source_luck_seen(submission.extracted_source(), luck_exposure_reason),
        }
    }

    fn mark_source_luck_seen(
        &mut self,
        input_source: &Source,
        luck_exposure_reason: LuckExposureReason,
    ) {
        let named_side = scan_values_of_key("side", &input_source.text)
            .next()
            .and_then(|side_name| side_name.parse().ok());
        for luck in scan_values_of_key("luck", &input_source.text)
            .flat_map(Luck::normalize)
            .take(MAX_LUCK_LINES_PER_SOURCE)
        {
            self.record_luck_exposure(luck, named_side.clone(), luck_exposure_reason);
        }
    }

    fn record_luck_exposure(
        &mut self,
        luck: Luck,
        named_side: Option<SeatName>,
        luck_exposure_reason: LuckExposureReason,
    ) {
        let game = &self.desk.game;
        if game.open_turn.game_kind != GameKind::Hosted
            || game.log.iter_luck_values().any(|(_, used_luck)| used_luck == luck.as_str())
        {
            return;
        }
        let turn_number_accepting_luck =
            self.desk.turn_number_accepting_luck.filter(|&turn_number| {
                turn_number == game.open_turn.number
                    && luck_exposure_reason != LuckExposureReason::LuckPermanentlyUnusable
            });
        let sender_side = self.get_sender_name().cloned().or(named_side);
        let held_orders_hash =
            if let LuckExposureReason::OrdersHeld(orders_hash) = luck_exposure_reason {
                Some(orders_hash)
            } else {
                None
            };
        self.desk.secrets.add_luck_seen_by_host(LuckSeenByHost {
            luck_text: luck,
            sender_side,
            valid_turn_number: turn_number_accepting_luck,
            held_orders_hash,
        });
    }
}
