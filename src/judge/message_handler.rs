//! Handles one player's message, and queues the reply.

use super::channel::ChannelKind;
use super::command::PlayerCommand;
use super::delivery_state::{PlayerDeliveryState, SECONDS_PER_DAY, UndeliveredReport};
use super::event::JudgeEvent;
use super::game_processor::GameProcessor;
use super::message::{ClassifiedMessageBody, IncomingMessage, JudgeReply, MessageOutcome};
use super::state_version::GameStateVersion;
use super::templates;
use crate::document::{Document, DocumentBlock};
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{SeatIndex, SeatName, UnixTime};
use crate::game::{Error, Game};
use crate::input::Source;
use crate::render::ColourMode;
use crate::storage::GameFile;

/// The maximum number of reply ids that are stored for one set of held orders.
const MAX_HELD_ORDERS_REPLY_IDS: usize = 100;
/// How long a bounce can delay one turn. It is limited, as a player could forge a bounce.
const MAX_BOUNCE_RETRY_WINDOW_SECONDS: u32 = 7 * SECONDS_PER_DAY;
/// The time between retries of a report that bounced because of the account's sending limit.
const SENDING_LIMIT_RETRY_DELAY_SECONDS: u32 = 6 * 3600;

/// The state for handling one incoming message.
pub struct MessageHandler<'a> {
    pub message: &'a IncomingMessage,
    pub game_file: &'a mut GameFile,
    pub sender_delivery_state: &'a mut PlayerDeliveryState,
    pub clock_and_entropy: &'a ClockAndEntropyEnvironment,
    channel_kind: ChannelKind,
    max_replies_per_day: usize,
    pub sender_seat_index: SeatIndex,
    /// The version of the game before the message was handled.
    pub initial_state_version: GameStateVersion,
    /// Whether the current game state was sent to this guest before the message arrived.
    pub was_sent_current_state: bool,
    has_arrived_by_grace_end: bool,
    pub commands: Vec<PlayerCommand>,
    pub outcome: MessageOutcome,
    pub reply_document: Document,
    /// The value for [`JudgeReply::is_confidential`].
    pub is_reply_confidential: bool,
    events: Vec<JudgeEvent>,
}

impl GameProcessor<'_, '_> {
    /// Calls `handle_message` for a `incoming_message` from `seat_name`, runs the commands that it finds, and queues
    /// any reply within the seat's quota.
    pub fn handle_and_queue_reply(
        &mut self,
        game_file: &mut GameFile,
        seat_name: &SeatName,
        incoming_message: &IncomingMessage,
        handle_message: impl FnOnce(&mut MessageHandler) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (game, sender_delivery_state) =
            (&game_file.desk.game, self.delivery_state.get_player_mut(seat_name));
        let (seat_index, state_version) =
            (game.find_seat_index_of_side(seat_name)?, GameStateVersion::from_game(game));
        let (initial_token, seed_inputs_hash) =
            (sender_delivery_state.seat_token, state_version.seed_inputs_hash);
        let mut handler = MessageHandler {
            was_sent_current_state: incoming_message
                .preceding_report_hashes
                .contains(&seed_inputs_hash)
                || sender_delivery_state.last_report.is_some_and(|last_report| {
                    last_report.seed_inputs_hash == seed_inputs_hash
                        && incoming_message.has_arrived_after_report(&last_report)
                }),
            has_arrived_by_grace_end: get_grace_period_end(game, seat_index)
                .is_some_and(|grace_period_end| incoming_message.arrived_at <= grace_period_end),
            message: incoming_message,
            game_file,
            sender_delivery_state,
            clock_and_entropy: self.poll_context.clock_and_entropy,
            channel_kind: self.poll_context.channel.get_kind(),
            max_replies_per_day: self.poll_context.judge_config.max_replies_per_day,
            sender_seat_index: seat_index,
            initial_state_version: state_version,
            commands: Vec::new(),
            outcome: MessageOutcome::NotPlayed,
            reply_document: Document::default(),
            is_reply_confidential: false,
            events: Vec::new(),
        };
        handle_message(&mut handler)?;
        let should_reply = handler.run_commands();
        let MessageHandler {
            sender_delivery_state,
            game_file,
            outcome,
            mut reply_document,
            events,
            ..
        } = handler;
        if should_reply {
            // A picture costs more than the rest of a message, and this one is already out of date.
            if self.has_newer_orders_from_sender {
                replace_boards_with_text(&mut reply_document);
            }
            let is_confidential = handler.is_reply_confidential;
            let judge_reply = JudgeReply {
                answered_message: incoming_message,
                document: &reply_document,
                is_confidential,
                outcome,
            };
            if let Some(held_orders) = &mut sender_delivery_state.held_orders
                && held_orders.reply_ids_since_held.len() < MAX_HELD_ORDERS_REPLY_IDS
            {
                held_orders.reply_ids_since_held.push(judge_reply.get_id());
            }
            let transport_channel = &mut self.poll_context.channel;
            let composed_reply = transport_channel.compose_reply(
                &game_file.desk.game,
                seat_name,
                sender_delivery_state,
                &judge_reply,
            );
            sender_delivery_state.queued_replies.push(composed_reply);
        } else if outcome == MessageOutcome::HeldForConfirmation {
            // Orders that were never echoed cannot be confirmed.
            sender_delivery_state.held_orders = None;
        }
        if sender_delivery_state.seat_token != initial_token {
            self.delivery_state.retired_tokens.insert(initial_token, seat_name.clone());
        }
        events.into_iter().for_each(|judge_event| self.record_event(seat_name, judge_event));
        Ok(())
    }
}

fn replace_boards_with_text(document: &mut Document) {
    for block in document.blocks.iter_mut().filter(|block| matches!(block, DocumentBlock::Board(_)))
    {
        let board_text = Document::from(block.clone()).to_text(ColourMode::Off);
        *block = DocumentBlock::Code(board_text.trim_end().into());
    }
}

fn get_grace_period_end(game: &Game, seat_index: SeatIndex) -> Option<UnixTime> {
    game.turn()
        .compute_deadline_times(game.turn().get_pending_action(seat_index)?, game.header().deadline)
        .grace_end_time
}

impl MessageHandler<'_> {
    /// Acts on the message of an authenticated player. `alias_code_reply_source` may amend its
    /// orders.
    pub fn handle_body(&mut self, alias_code_reply_source: Option<&Source>) -> Result<(), Error> {
        match &self.message.body {
            ClassifiedMessageBody::Text(message_source) => {
                let source_without_commands;
                (source_without_commands, self.commands) =
                    PlayerCommand::split_commands_from_source(message_source);
                // A code that is still here was not valid, and its mail needs an answer.
                let has_commands_besides_confirm = self
                    .commands
                    .iter()
                    .any(|command| !matches!(command, PlayerCommand::ConfirmAlias(_)));
                return self.handle_orders(
                    &source_without_commands,
                    has_commands_besides_confirm,
                    alias_code_reply_source,
                );
            }
            ClassifiedMessageBody::RejectedWithError(rejection_error, message_source) => {
                self.record_exposed_luck(message_source)?;
                return self.drop_held_orders_and_handle(|handler| {
                    handler.reject_message(rejection_error);
                    Ok(())
                });
            }
            ClassifiedMessageBody::Edit(message_source) => {
                self.record_exposed_luck(message_source)?;
                self.record_event(JudgeEvent::MessageEditRejected);
                // The edit shows that the held orders may no longer be meant.
                return self.drop_held_orders_and_handle(|handler| {
                    handler.reply_document =
                        templates::render_message_edit_notice(&handler.game_file.desk.game);
                    handler.extend_deadline_after_rejection();
                    Ok(())
                });
            }
            ClassifiedMessageBody::Bounce { is_sending_limit } => {
                self.record_bounce(*is_sending_limit)
            }
            ClassifiedMessageBody::MailingListPost => {}
        }
        Ok(())
    }

    pub fn record_event(&mut self, judge_event: JudgeEvent) {
        self.events.push(judge_event);
    }

    pub fn has_reply_quota_left(&mut self) -> bool {
        self.sender_delivery_state.prune_and_count_replies(UnixTime::now(self.clock_and_entropy))
            < self.max_replies_per_day
    }

    /// Replies with `rejection_error`, which quotes nothing but the message.
    pub fn reject_message(&mut self, rejection_error: &Error) {
        self.reply_document = templates::render_rejection(
            &self.game_file.desk.game,
            rejection_error,
            self.channel_kind,
        );
        self.record_event(JudgeEvent::MessageRejected);
        self.extend_deadline_after_rejection();
    }

    /// Gives the sender more time if the message arrived by the end of the grace period but was not played.
    pub fn extend_deadline_after_rejection(&mut self) {
        if self.has_arrived_by_grace_end {
            self.sender_delivery_state.last_rejected_or_held_at =
                Some(UnixTime::now(self.clock_and_entropy));
        }
    }

    fn record_bounce(&mut self, is_sending_limit: bool) {
        self.record_event(JudgeEvent::BounceReceived);
        let (incoming_message, state_version) = (self.message, self.initial_state_version);
        // A bounce that quotes no id of the judge's may be that of the current report.
        let is_of_current_report = match incoming_message.referenced_report_hash {
            Some(_) => {
                incoming_message.preceding_report_hashes.contains(&state_version.seed_inputs_hash)
            }
            None => incoming_message.referenced_reply_id.is_none() && self.was_sent_current_state,
        };
        if !is_of_current_report {
            return;
        }
        let (notifiable_state_hash, now) =
            (state_version.notifiable_state_hash, UnixTime::now(self.clock_and_entropy));
        let previous_bounce_hash_and_time = self
            .sender_delivery_state
            .bounced_report_hash_and_time
            .filter(|&(bounced_state_hash, _)| bounced_state_hash == notifiable_state_hash);
        let (_, first_bounced_at) =
            *self.sender_delivery_state.bounced_report_hash_and_time.insert(
                previous_bounce_hash_and_time
                    .unwrap_or((notifiable_state_hash, incoming_message.arrived_at)),
            );
        let retry_deadline = first_bounced_at.add_seconds(MAX_BOUNCE_RETRY_WINDOW_SECONDS);
        if now < retry_deadline {
            let retry_at = match is_sending_limit {
                true => retry_deadline.min(now.add_seconds(SENDING_LIMIT_RETRY_DELAY_SECONDS)),
                false => retry_deadline,
            };
            self.sender_delivery_state.undelivered_report = Some(UndeliveredReport {
                notifiable_state_hash,
                failure_reason: format!("it came back, and is sent again after {retry_at}"),
                retry_at: Some(retry_at),
            });
            self.sender_delivery_state.last_reminder_hash_and_time = None;
        }
    }

    fn replace_token(&mut self) {
        let (max_replies_per_day, now) =
            (self.max_replies_per_day, UnixTime::now(self.clock_and_entropy));
        // One above the limit, or the thief of a token could keep it by exhausting the quota.
        if self.sender_delivery_state.consume_reply_quota(max_replies_per_day + 1, now).is_none() {
            return self
                .record_event(JudgeEvent::TokenRenewalLimitExceeded { max_replies_per_day });
        }
        self.sender_delivery_state.renew_token(self.clock_and_entropy);
        // Earlier orders and addresses may be those of whoever had the old token.
        self.sender_delivery_state
            .held_orders
            .take_if(|_| self.outcome == MessageOutcome::NotPlayed);
        self.sender_delivery_state.address_aliases = Default::default();
        self.record_event(JudgeEvent::TokenReplacedOnRequest);
    }

    /// Runs the commands within the seat's quota. Returns whether the reply is to be sent.
    fn run_commands(&mut self) -> bool {
        if self.commands.contains(&PlayerCommand::RequestNewToken)
            && self.channel_kind == ChannelKind::Mail
        {
            self.replace_token();
        }
        if self.commands.contains(&PlayerCommand::Help) {
            self.reply_document.append(templates::render_help(self.channel_kind));
            self.record_event(JudgeEvent::HelpRequested);
        }
        let is_report_requested = self.commands.contains(&PlayerCommand::RequestReport);
        if self.reply_document.blocks.is_empty() && !is_report_requested {
            return false;
        }
        let (max_replies_per_day, now) =
            (self.max_replies_per_day, UnixTime::now(self.clock_and_entropy));
        let Some(remaining_reply_count) =
            self.sender_delivery_state.consume_reply_quota(max_replies_per_day, now)
        else {
            self.record_event(JudgeEvent::ReplyLimitExceeded { max_replies_per_day });
            return false;
        };
        if is_report_requested {
            self.sender_delivery_state.request_report();
            self.record_event(JudgeEvent::ReportRequested);
        }
        if remaining_reply_count == 0 {
            self.reply_document
                .add_text(templates::describe_daily_reply_limit(max_replies_per_day));
        }
        !self.reply_document.blocks.is_empty()
    }
}
