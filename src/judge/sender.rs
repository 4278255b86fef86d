//! Decides whether a message speaks for a seat: retired tokens, copied tokens and other addresses.

use super::alias::{AliasConfirmationCode, HeldAliasMail, MailContent};
use super::command::PlayerCommand;
use super::event::{IgnoreReason, JudgeEvent};
use super::game_processor::GameProcessor;
use super::message::{ClassifiedMessageBody, IncomingMessage, Sender};
use super::message_handler::MessageHandler;
use super::templates;
use crate::dice::{Digest, HexBytes};
use crate::format::SeatName;
use crate::game::Error;
use crate::input::Source;
use crate::session::{ParsedMessage, SubmitMode, parse_message};
use crate::storage::GameFile;

impl GameProcessor<'_, '_> {
    /// Applies `incoming_message` to the game and to the delivery state, unless it was handled before.
    pub fn handle_message(
        &mut self,
        game_file: &mut GameFile,
        incoming_message: &IncomingMessage,
    ) -> Result<(), Error> {
        let seat_name = match &incoming_message.sender_identity {
            Sender::Seat(seat_name) => Some(seat_name),
            Sender::TokenHolder { token: seat_token, .. } => {
                self.delivery_state.find_seat_by_token(*seat_token)
            }
        };
        let Some(seat_name) = seat_name.cloned() else {
            let (inbox_id, ignore_reason) =
                (incoming_message.inbox_mail_or_channel_id.clone(), IgnoreReason::NoValidToken);
            self.poll_context.poll_report.record_event(JudgeEvent::MailIgnored {
                inbox_mail_id: inbox_id,
                reason: ignore_reason,
            });
            return Ok(());
        };
        if !self
            .delivery_state
            .handled_deduplication_keys
            .insert(incoming_message.deduplication_digest)
        {
            self.record_event(&seat_name, JudgeEvent::DuplicateMessageIgnored);
            return Ok(());
        }
        let Sender::TokenHolder { token: seat_token, address: sender_address, other_recipients } =
            &incoming_message.sender_identity
        else {
            return self.handle_and_queue_reply(
                game_file,
                &seat_name,
                incoming_message,
                |handler| handler.handle_body(None),
            );
        };
        let sender_delivery_state = self.delivery_state.get_player_mut(&seat_name);
        if sender_delivery_state.seat_token != *seat_token {
            if matches!(
                incoming_message.body,
                ClassifiedMessageBody::Bounce { .. } | ClassifiedMessageBody::MailingListPost
            ) {
                return Ok(());
            }
            self.delivery_state.retired_tokens.remove(seat_token);
            return self.handle_and_queue_reply(
                game_file,
                &seat_name,
                incoming_message,
                |handler| {
                    handler.reply_document = templates::render_retired_token_notice();
                    handler.record_event(JudgeEvent::RetiredTokenRejected);
                    Ok(())
                },
            );
        }
        // The token is replaced first, so that every reply has the new one.
        if matches!(incoming_message.body, ClassifiedMessageBody::MailingListPost)
            || other_recipients
                .iter()
                .any(|recipient_address| !sender_delivery_state.has_address(recipient_address))
        {
            sender_delivery_state.renew_token(self.poll_context.clock_and_entropy);
            self.delivery_state.retired_tokens.insert(*seat_token, seat_name.clone());
            self.record_event(&seat_name, JudgeEvent::ExposedTokenReplaced);
        }
        let has_only_alias_code =
            self.confirm_aliases_and_handle_held_mail(game_file, &seat_name, incoming_message)?;
        let is_address_of_seat =
            self.delivery_state.get_player_mut(&seat_name).has_address(sender_address);
        self.handle_and_queue_reply(game_file, &seat_name, incoming_message, |handler| {
            match &incoming_message.body {
                ClassifiedMessageBody::Bounce { .. } | ClassifiedMessageBody::MailingListPost => {
                    handler.handle_body(None)
                }
                ClassifiedMessageBody::Text(message_source)
                    if is_address_of_seat && has_only_alias_code =>
                {
                    handler.commands = PlayerCommand::split_commands_from_source(message_source).1;
                    Ok(())
                }
                _ if is_address_of_seat => handler.handle_body(None),
                _ if has_only_alias_code => Ok(()),
                _ => handler.hold_alias_mail(sender_address),
            }
        })
    }

    /// Confirms the aliases whose codes are in `incoming_message`, and handles their held mail unless
    /// `incoming_message` has orders to replace it. Returns whether it has a valid code and no orders.
    fn confirm_aliases_and_handle_held_mail(
        &mut self,
        game_file: &mut GameFile,
        seat_name: &SeatName,
        incoming_message: &IncomingMessage,
    ) -> Result<bool, Error> {
        let ClassifiedMessageBody::Text(message_source) = &incoming_message.body else {
            return Ok(false);
        };
        if self.delivery_state.get_player_mut(seat_name).address_aliases.is_empty() {
            return Ok(false);
        }
        let (source_without_commands, commands) =
            PlayerCommand::split_commands_from_source(message_source);
        let mut has_only_alias_code = false;
        for command in commands {
            let seat_address_aliases =
                &mut self.delivery_state.get_player_mut(seat_name).address_aliases;
            let PlayerCommand::ConfirmAlias(confirmation_code) = command else { continue };
            let Some((alias_address, held_mails)) =
                seat_address_aliases.confirm_address(confirmation_code)
            else {
                continue;
            };
            self.record_event(seat_name, JudgeEvent::AliasConfirmed { alias_address });
            // A line of just `submit: yes` adds nothing to the code.
            has_only_alias_code = parse_message(&game_file.desk.game, &source_without_commands)
                .is_ok_and(|parsed_message| {
                    parsed_message.iter_submissions().all(|submission| {
                        submission.has_only_submit_key()
                            && submission.get_submit_flag() == Some(true)
                    })
                });
            for held_mail in held_mails.into_iter().filter(|_| has_only_alias_code) {
                let released_message = held_mail.into_message(seat_name);
                self.handle_and_queue_reply(game_file, seat_name, &released_message, |handler| {
                    handler.handle_body(Some(&source_without_commands))
                })?;
            }
        }
        Ok(has_only_alias_code)
    }
}

impl HeldAliasMail {
    fn into_message(self, seat_name: &SeatName) -> IncomingMessage {
        IncomingMessage {
            inbox_mail_or_channel_id: String::new(),
            message_id: self.message_id,
            sender_identity: Sender::Seat(seat_name.clone()),
            arrived_at: self.arrived_at,
            // The request for confirmation has the reply id that the mail's own digest gives.
            deduplication_digest: Digest::from_text(&self.deduplication_digest.to_string()),
            preceding_report_hashes: self.preceding_report_hash.into_iter().collect(),
            report_epoch_at_arrival: None,
            referenced_reply_id: self.referenced_reply_id,
            referenced_report_hash: self.referenced_report_hash,
            body: ClassifiedMessageBody::Text(self.decoded_content.into_source().into()),
        }
    }
}

impl MessageHandler<'_> {
    /// Holds a mail from the unconfirmed `alias_address`, and asks the seat once whether that is its own.
    fn hold_alias_mail(&mut self, alias_address: &str) -> Result<(), Error> {
        let (incoming_message, unreadable_source) = (self.message, Source::default());
        let body_source = match &incoming_message.body {
            ClassifiedMessageBody::Text(message_source) => message_source,
            _ => &unreadable_source,
        };
        let is_held = matches!(incoming_message.body, ClassifiedMessageBody::Text(_))
            && self.sender_delivery_state.address_aliases.hold_mail(HeldAliasMail {
                sender_address: alias_address.into(),
                message_id: incoming_message.message_id.clone(),
                arrived_at: incoming_message.arrived_at,
                deduplication_digest: incoming_message.deduplication_digest,
                preceding_report_hash: self
                    .was_sent_current_state
                    .then_some(self.initial_state_version.seed_inputs_hash),
                referenced_reply_id: incoming_message.referenced_reply_id.clone(),
                referenced_report_hash: incoming_message.referenced_report_hash,
                decoded_content: MailContent::from_source(body_source),
            });
        self.record_event(match is_held {
            true => JudgeEvent::AliasMailHeld { alias_address: alias_address.into() },
            false => {
                JudgeEvent::AliasMailUnreadableOrOversized { alias_address: alias_address.into() }
            }
        });
        // This records that the host has seen the mail's luck.
        let (source_without_commands, _) = PlayerCommand::split_commands_from_source(body_source);
        let parsed_message = parse_message(&self.game_file.desk.game, &source_without_commands)
            .unwrap_or_else(|_| {
                ParsedMessage::from_source_without_parsing(&source_without_commands)
            });
        let submit_outcome = self.submit_message(
            parsed_message,
            SubmitMode::HoldForConfirmation,
            self.was_sent_current_state,
        )?;
        if !self.sender_delivery_state.address_aliases.has_sent_code(alias_address)
            && self.has_reply_quota_left()
        {
            let confirmation_code: AliasConfirmationCode =
                HexBytes(self.clock_and_entropy.generate_random_bytes());
            self.sender_delivery_state
                .address_aliases
                .record_sent_code(alias_address, confirmation_code);
            self.reply_document = templates::render_alias_confirmation_request(
                &self.game_file.desk.game,
                alias_address,
                confirmation_code,
                submit_outcome.receipts.first().filter(|_| is_held),
            );
            self.extend_deadline_after_rejection();
        }
        Ok(())
    }
}
