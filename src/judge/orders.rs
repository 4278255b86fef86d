//! Plays, holds or rejects the orders in one message.

use super::delivery_state::HeldOrders;
use super::error::JudgeError;
use super::event::JudgeEvent;
use super::message::MessageOutcome;
use super::message_handler::MessageHandler;
use super::state_version::GameStateVersion;
use super::{templates, token};
use crate::game::Error;
use crate::input::{AttachedFile, Source, find_amendment_queries};
use crate::report::{describe_ignored_files, describe_replaced_orders, render_receipt};
use crate::session::{
    AuthenticatedSender, HoldReason, ParsedMessage, SubmitMode, SubmitOptions, SubmitOutcome,
    UnvalidatedSubmission, find_amendments_in_confirmation, find_hold_reason, needs_luck_from,
    parse_message,
};

impl HeldOrders {
    fn to_input_source(&self) -> Source {
        Source {
            line_offset: self.line_offset,
            attached_files: self.attached_files.clone(),
            ..Source::new("your held orders", &self.orders_text)
        }
    }
}

impl MessageHandler<'_> {
    /// If `has_commands` is true, a message without orders gets no reply here. Orders that a line of
    /// `alias_code_reply_source` may amend are held.
    pub fn handle_orders(
        &mut self,
        message_source: &Source,
        has_commands: bool,
        alias_code_reply_source: Option<&Source>,
    ) -> Result<(), Error> {
        let game = &self.game_file.desk.game;
        let mut parsed_message = match parse_message(game, message_source) {
            Ok(parsed_message) if parsed_message.is_empty() && has_commands => return Ok(()),
            Ok(parsed_message) => parsed_message,
            Err(parse_error) => {
                self.record_exposed_luck(message_source)?;
                return self.drop_held_orders_and_handle(|handler| {
                    handler.reject_message(&parse_error);
                    Ok(())
                });
            }
        };
        if let Some(alias_code_reply_source) = alias_code_reply_source {
            let turn_lexicon = game.get_turn_lexicon(game.turn());
            for UnvalidatedSubmission { order_block, .. } in &mut parsed_message.current_submissions
            {
                let amendment_queries =
                    find_amendment_queries(alias_code_reply_source, order_block, &turn_lexicon);
                order_block.confirmation_queries.extend(amendment_queries);
            }
        }
        // The commands have been removed from the text.
        parsed_message.has_text_outside_orders |= has_commands;
        if parsed_message.iter_submissions().any(|submission| {
            let contains_token_in_text = |text_that_may_leak_token: &str| {
                token::contains_seat_token(
                    text_that_may_leak_token,
                    self.sender_delivery_state.seat_token,
                )
            };
            let contains_token_in_file = |attached_file: &AttachedFile| {
                contains_token_in_text(&attached_file.sanitized_file_name)
                    || attached_file.content_bytes.iter().any(|file_bytes| {
                        contains_token_in_text(&String::from_utf8_lossy(file_bytes))
                    })
            };
            contains_token_in_text(&submission.extracted_source().text)
                || (game.accepts_move_files(game.turn())
                    && submission.attached_files.iter().any(contains_token_in_file))
        }) {
            return self.drop_held_orders_and_handle(|handler| {
                handler.spend_luck_and_reject(parsed_message, JudgeError::TokenInOrders)
            });
        }
        // A message that could not be fetched at first must not replace orders that followed it.
        if self.sender_delivery_state.last_accepted_hash_and_time.is_some_and(
            |(accepted_seed_inputs_hash, last_accepted_at)| {
                accepted_seed_inputs_hash == self.initial_state_version.seed_inputs_hash
                    && self.message.arrived_at < last_accepted_at
            },
        ) {
            return self.spend_luck_and_reject(parsed_message, JudgeError::SupersededMessage);
        }
        match &parsed_message.current_submissions[..] {
            [confirmation_submission] if confirmation_submission.has_only_submit_key() => {
                return self.handle_confirmation(message_source, confirmation_submission);
            }
            _ if !parsed_message.is_empty() => {
                return self.drop_held_orders_and_handle(|handler| {
                    handler.play_or_hold_for_confirmation(parsed_message)
                });
            }
            _ => self.play_orders(parsed_message, SubmitMode::Play, self.was_sent_current_state)?,
        }
        if self.has_current_held_orders() {
            self.reply_document.add_text(templates::ORDERS_STILL_HELD_NOTICE);
        } else if !self.game_file.desk.game.is_over() {
            // "I resign" is not an order, and a guest has no manual.
            self.reply_document.add_text(templates::CONCEDE_INSTRUCTIONS);
        }
        Ok(())
    }

    /// Drops any held orders and calls `handle_new_message`. Unless that plays or holds other
    /// orders, the reply says that they were dropped.
    pub fn drop_held_orders_and_handle(
        &mut self,
        handle_new_message: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let had_held_orders = self.has_current_held_orders();
        self.sender_delivery_state.held_orders = None;
        handle_new_message(self)?;
        if had_held_orders && self.outcome == MessageOutcome::NotPlayed {
            self.reply_document.add_text(templates::HELD_ORDERS_DROPPED_NOTICE);
        }
        Ok(())
    }

    fn play_or_hold_for_confirmation(
        &mut self,
        mut parsed_message: ParsedMessage,
    ) -> Result<(), Error> {
        parsed_message.attach_slot_reader(&self.game_file.desk.secrets);
        let (game, discards_sealed_orders) = (
            &self.game_file.desk.game,
            self.game_file.desk.would_discard_sealed_orders(&parsed_message),
        );
        match find_hold_reason(
            game,
            game.turn(),
            self.sender_seat_index,
            &parsed_message,
            discards_sealed_orders,
        ) {
            Some(hold_reason) => self.hold_orders(parsed_message, hold_reason),
            None => self.play_orders(parsed_message, SubmitMode::Play, self.was_sent_current_state),
        }
    }

    fn record_orders_received(&mut self, answered_message_outcome: MessageOutcome) {
        (self.sender_delivery_state.last_accepted_hash_and_time, self.outcome) = (
            Some((self.initial_state_version.seed_inputs_hash, self.message.arrived_at)),
            answered_message_outcome,
        );
    }

    fn has_current_held_orders(&self) -> bool {
        self.sender_delivery_state
            .has_held_orders_for_state(self.initial_state_version.seed_inputs_hash)
    }

    /// Records that the host has seen any luck in `message_source`, which is not played.
    pub fn record_exposed_luck(&mut self, message_source: &Source) -> Result<(), Error> {
        let unparsed_message = ParsedMessage::from_source_without_parsing(message_source);
        self.submit_message(unparsed_message, SubmitMode::ValidateOnly, self.was_sent_current_state)
            .map(drop)
    }

    pub fn submit_message(
        &mut self,
        parsed_message: ParsedMessage,
        submit_mode: SubmitMode,
        was_sent_current_state: bool,
    ) -> Result<SubmitOutcome, Error> {
        let authenticated_sender = Some(AuthenticatedSender {
            seat_index: self.sender_seat_index,
            was_sent_current_state,
        });
        // A poll that crashed may have played any of the message's orders.
        let submit_options = SubmitOptions {
            submit_mode,
            authenticated_sender,
            deduplicate_after_turn_number: Some(0),
            ..SubmitOptions::default()
        };
        self.game_file.submit_message(parsed_message, submit_options)
    }

    fn spend_luck_and_reject(
        &mut self,
        parsed_message: ParsedMessage,
        rejection_error: JudgeError,
    ) -> Result<(), Error> {
        self.submit_message(parsed_message, SubmitMode::DiscardAndSpendLuck, false)?;
        self.reject_message(&rejection_error.into());
        Ok(())
    }

    fn play_orders(
        &mut self,
        parsed_message: ParsedMessage,
        submit_mode: SubmitMode,
        was_sent_current_state: bool,
    ) -> Result<(), Error> {
        let (open_turn_number, already_played_turn) = (
            self.game_file.desk.game.turn().number,
            self.find_already_played_turn(&parsed_message),
        );
        let SubmitOutcome { receipts, error } =
            self.submit_message(parsed_message, submit_mode, was_sent_current_state)?;
        match (receipts.first(), error) {
            (Some(submission_receipt), error) => {
                self.record_orders_received(MessageOutcome::Accepted);
                self.record_event(JudgeEvent::SubmissionAccepted {
                    turn_number: open_turn_number,
                    has_orders: submission_receipt.validated_submission.orders.is_some(),
                });
                let game = &self.game_file.desk.game;
                if let Some(error) = error {
                    self.reply_document =
                        templates::render_partial_acceptance_notice(open_turn_number, &error);
                } else if game.turn().number == open_turn_number {
                    self.is_reply_confidential |= game.turn().is_sealed();
                    describe_replaced_orders(game, submission_receipt).into_iter().for_each(
                        |replacement_warning| self.reply_document.add_text(replacement_warning),
                    );
                    self.reply_document
                        .append(render_receipt(game, &submission_receipt.validated_submission));
                }
                describe_ignored_files(game, submission_receipt)
                    .into_iter()
                    .for_each(|warning_text| self.reply_document.add_text(warning_text));
            }
            (None, Some(error)) => {
                self.reject_message(&error);
                if let Some(played_turn_number) = already_played_turn {
                    self.reply_document =
                        templates::render_partial_acceptance_notice(played_turn_number, &error);
                }
            }
            (None, None) => self.reply_to_duplicate(),
        }
        Ok(())
    }

    fn reply_to_duplicate(&mut self) {
        self.record_event(JudgeEvent::DuplicateOrdersIgnored);
        let game = &self.game_file.desk.game;
        // Otherwise the report that is about to be sent has the same information.
        if self.sender_delivery_state.last_report.is_some_and(|last_report| {
            last_report.notifiable_state_hash
                == GameStateVersion::from_game(game).notifiable_state_hash
        }) {
            self.reply_document = templates::render_duplicate_notice(game);
        }
    }

    /// Returns the closed turn whose luck is in `parsed_message`, as after a crash just after playing it.
    fn find_already_played_turn(&self, parsed_message: &ParsedMessage) -> Option<u32> {
        let (game, stale_submission) =
            (&self.game_file.desk.game, parsed_message.stale_submission.as_ref()?);
        let (turn_number, stale_submission_luck) = stale_submission
            .parse_turn_number()
            .filter(|turn_number| (1..game.turn().number).contains(turn_number))
            .zip(stale_submission.parse_luck())?;
        (game.replay_turn(turn_number).ok()?.turn.get_luck_of_seat(self.sender_seat_index)
            == Some(&stale_submission_luck))
        .then_some(turn_number)
    }

    fn hold_orders(
        &mut self,
        parsed_message: ParsedMessage,
        hold_reason: HoldReason,
    ) -> Result<(), Error> {
        let confirmation_queries: Vec<_> = parsed_message
            .current_submissions
            .iter()
            .flat_map(|submission| submission.order_block.confirmation_queries.clone())
            .collect();
        let SubmitOutcome { receipts, error } = self.submit_message(
            parsed_message,
            SubmitMode::HoldForConfirmation,
            self.was_sent_current_state,
        )?;
        let game = &self.game_file.desk.game;
        match (receipts.first(), error) {
            (_, Some(error)) => self.reject_message(&error),
            (Some(submission_receipt), None) => {
                let has_required_luck = submission_receipt.validated_submission.luck.is_some()
                    || !needs_luck_from(game, self.sender_seat_index);
                self.is_reply_confidential = game.turn().is_sealed();
                self.reply_document = templates::render_hold_notice(
                    game,
                    submission_receipt,
                    hold_reason,
                    &confirmation_queries,
                    has_required_luck,
                );
                if has_required_luck {
                    let Source { text: orders_text, line_offset, .. } =
                        submission_receipt.order_block.extracted_source.clone();
                    self.sender_delivery_state.held_orders = Some(HeldOrders {
                        orders_text,
                        line_offset,
                        attached_files: submission_receipt
                            .attached_files
                            .iter()
                            .filter(|_| submission_receipt.has_move_files())
                            .map(AttachedFile::clone_without_content)
                            .collect(),
                        seed_inputs_hash: self.initial_state_version.seed_inputs_hash,
                        reply_ids_since_held: Vec::new(),
                    });
                    self.record_orders_received(MessageOutcome::HeldForConfirmation);
                    self.record_event(JudgeEvent::OrdersHeld {
                        turn_number: submission_receipt.turn_number,
                    });
                } else {
                    self.record_event(JudgeEvent::EchoedOrdersMissingLuck);
                }
                self.extend_deadline_after_rejection();
            }
            (None, None) => self.reply_to_duplicate(),
        }
        Ok(())
    }

    /// Handles a message whose `confirmation_submission` has only the `submit` key.
    fn handle_confirmation(
        &mut self,
        message_source: &Source,
        confirmation_submission: &UnvalidatedSubmission,
    ) -> Result<(), Error> {
        let game = &self.game_file.desk.game;
        let Some(held_orders) = self.sender_delivery_state.held_orders.clone() else {
            self.reject_message(&JudgeError::NoHeldOrders.into());
            if self.sender_delivery_state.address_aliases.has_unconfirmed_mail() {
                self.reply_document.add_text(templates::ALIAS_MAIL_STILL_HELD_NOTICE);
            }
            return Ok(());
        };
        // The held orders may have been sent in private.
        self.is_reply_confidential = true;
        let held_orders_input = held_orders.to_input_source();
        let parsed_held_orders = ParsedMessage::from_order_block(&held_orders_input);
        let parsed_held_order_block = &parsed_held_orders.current_submissions[0].order_block;
        let mut confirmation_queries = find_amendments_in_confirmation(
            message_source,
            confirmation_submission,
            parsed_held_order_block,
            &game.get_turn_lexicon(game.turn()),
        );
        confirmation_queries.extend(
            confirmation_submission
                .order_block
                .confirmation_queries
                .iter()
                .filter(|confirmation_query| confirmation_query.is_uncertain_author())
                .cloned(),
        );
        let is_for_other_orders = self
            .message
            .referenced_reply_id
            .as_ref()
            .is_some_and(|reply_id| !held_orders.reply_ids_since_held.contains(reply_id))
            || self.message.referenced_report_hash.is_some_and(|referenced_report_hash| {
                referenced_report_hash != held_orders.seed_inputs_hash
            });
        let adds_files = game.accepts_move_files(game.turn())
            && confirmation_submission
                .has_file_missing_from(&parsed_held_orders.current_submissions[0]);
        if confirmation_submission.get_submit_flag() == Some(true)
            && !adds_files
            && confirmation_queries.is_empty()
            && !is_for_other_orders
        {
            self.sender_delivery_state.held_orders = None;
            return self.play_orders(
                parsed_held_orders,
                SubmitMode::PlayHeldOrders,
                held_orders.seed_inputs_hash == self.initial_state_version.seed_inputs_hash,
            );
        }
        let are_held_orders_current = self.has_current_held_orders();
        let SubmitOutcome { receipts, .. } = self.submit_message(
            parsed_held_orders,
            SubmitMode::HoldForConfirmation,
            are_held_orders_current,
        )?;
        match receipts.first() {
            Some(submission_receipt) => {
                self.reply_document = templates::render_orders_still_held(
                    &self.game_file.desk.game,
                    submission_receipt,
                    &confirmation_queries,
                    is_for_other_orders,
                );
                if adds_files {
                    self.reply_document.add_text(templates::FILE_NOT_IN_HELD_ORDERS_NOTICE);
                }
                self.record_event(JudgeEvent::OrdersStillHeld {
                    turn_number: submission_receipt.turn_number,
                });
            }
            None => {
                self.sender_delivery_state.held_orders = None;
                self.reject_message(&JudgeError::NoHeldOrders.into());
            }
        }
        Ok(())
    }
}
