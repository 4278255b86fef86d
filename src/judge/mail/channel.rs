//! Mail as a [`Channel`].

use super::config::{InboxOrOutboxConfig, MailConfig};
use super::inbound_queue::InboundQueue;
use super::outgoing::OutgoingMailParameters;
use super::{InboxCursor, Outbox, open_inbox};
use crate::dice::Digest;
use crate::document::Document;
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{SeatName, UnixTime};
use crate::game::{Error, Game};
use crate::judge::channel::{Channel, ChannelKind, ConfiguredGame, ReceivedMessages};
use crate::judge::delivery_state::{DeliveryState, PlayerDeliveryState, ReportDestination};
use crate::judge::error::TransportError;
use crate::judge::event::{JudgeEvent, PollReport};
use crate::judge::message::{IncomingMessage, JudgeReply, ReportNotification, Sender};
use crate::judge::move_files::{ForwardedFile, load_move_files_to_forward, split_into_batches};
use crate::judge::order_page::create_order_page_file;
use crate::judge::state_directory::StateDirectory;
use crate::judge::templates;
use crate::judge::token::MessageIdKind;
use crate::render::PictureCache;
use crate::report::OrderDeliveryChannel;
use crate::storage::MoveFileDirectory;

pub struct MailChannel<'a> {
    mail_config: &'a MailConfig,
    clock_and_entropy: &'a ClockAndEntropyEnvironment,
    inbox_cursor: &'a mut InboxCursor,
    inbound_queue: InboundQueue,
    outbox: Outbox<'a>,
    picture_cache: PictureCache,
    has_sent_report: bool,
}

impl<'a> MailChannel<'a> {
    /// Reads all pending mail.
    pub fn open_and_read_inbox(
        mail_config: &'a MailConfig,
        state_directory: &StateDirectory,
        clock_and_entropy: &'a ClockAndEntropyEnvironment,
        inbox_cursor: &'a mut InboxCursor,
        poll_report: &mut PollReport,
    ) -> Self {
        let inbound_queue = InboundQueue::from_inbox(
            mail_config,
            state_directory,
            clock_and_entropy,
            inbox_cursor,
            poll_report,
        );
        Self {
            mail_config,
            clock_and_entropy,
            inbox_cursor,
            inbound_queue,
            outbox: Outbox::new(
                &mail_config.outbox_config,
                &mail_config.judge_address,
                clock_and_entropy,
            ),
            picture_cache: PictureCache::default(),
            has_sent_report: false,
        }
    }

    /// Sends `move_files`, which do not fit in the notification's report, in a mail of their own.
    fn send_move_files(
        &mut self,
        game: &Game,
        ReportNotification {
            seat_name,
            recipient_state,
            sent_report_metadata: report_metadata,
            created_at,
            ..
        }: &ReportNotification,
        move_files: &[ForwardedFile],
    ) -> Result<(), TransportError<Error>> {
        // If it is resent after a crash it has the same id, as a report has.
        let report_number = report_metadata.total_sent_report_count.to_string();
        let reply_id_hash_inputs = move_files
            .iter()
            .map(|forwarded_file| &*forwarded_file.attachment_file_name)
            .chain([&*report_number]);
        let mail_properties = OutgoingMailParameters {
            message_id_kind: MessageIdKind::Reply {
                reply_id: &Digest::hash_lines(reply_id_hash_inputs).to_short_hex(),
            },
            in_reply_to: None,
            sent_at: *created_at,
            attached_files: iter_file_names_and_bytes(move_files).collect(),
            picture_cache: &mut self.picture_cache,
        };
        let (from_address, file_list_document) =
            (&self.mail_config.judge_address, templates::render_forwarded_files(move_files));
        let raw_mail = mail_properties.build_mime_message(
            from_address,
            game,
            seat_name,
            recipient_state,
            &file_list_document,
        );
        self.outbox
            .send_mail(&recipient_state.address, &raw_mail)
            .map_err(TransportError::convert_cause_type)
    }

    fn compose_reply_mail(
        &mut self,
        game: &Game,
        (seat_name, recipient_state): (&SeatName, &PlayerDeliveryState),
        outgoing_reply_id: &str,
        in_reply_to: Option<&str>,
        reply_document: &Document,
    ) -> String {
        let mail_properties = OutgoingMailParameters {
            message_id_kind: MessageIdKind::Reply { reply_id: outgoing_reply_id },
            in_reply_to,
            sent_at: UnixTime::now(self.clock_and_entropy),
            attached_files: Vec::new(),
            picture_cache: &mut self.picture_cache,
        };
        mail_properties.build_mime_message(
            &self.mail_config.judge_address,
            game,
            seat_name,
            recipient_state,
            reply_document,
        )
    }

    pub fn close_and_report_errors(self, poll_report: &mut PollReport) {
        // A mail that this listing lacks arrives after the reports, whatever any clock says.
        if self.has_sent_report
            && !poll_report.has_outage()
            && let Ok((mut inbox, pending_mail_ids)) = open_inbox(
                &self.mail_config.inbox_config,
                self.clock_and_entropy,
                self.inbox_cursor,
            )
        {
            inbox.close_and_take_alerts();
            self.inbox_cursor.advance_epoch_after_report(pending_mail_ids);
        }
        self.inbound_queue.report_unprocessed_mail(poll_report);
        if let Err(outbox_error) = self.outbox.close() {
            poll_report.record_event(JudgeEvent::OutboxUnavailable(outbox_error));
        }
    }
}

fn iter_file_names_and_bytes(
    forwarded_files: &[ForwardedFile],
) -> impl Iterator<Item = (&str, &[u8])> {
    forwarded_files.iter().filter_map(|forwarded_file| {
        Some((&*forwarded_file.attachment_file_name, forwarded_file.content.as_deref()?))
    })
}

impl Channel for MailChannel<'_> {
    fn get_kind(&self) -> ChannelKind {
        ChannelKind::Mail
    }

    fn get_report_destination(&self, _: &ConfiguredGame) -> ReportDestination {
        match self.mail_config.outbox_config {
            InboxOrOutboxConfig::Maildir(_) => ReportDestination::Maildir,
            InboxOrOutboxConfig::Server(_) => ReportDestination::MailServer,
        }
    }

    fn receive_messages(
        &mut self,
        game: &Game,
        configured_game: &ConfiguredGame,
        delivery_state: &DeliveryState,
    ) -> Result<ReceivedMessages, Error> {
        let is_mail_from_unconfigured_seat = |incoming_message: &IncomingMessage| {
            matches!(incoming_message.sender_identity, Sender::TokenHolder { token, .. }
                if delivery_state.find_seat_by_token(token).is_some_and(|seat_name| !configured_game.player_addresses.contains_key(seat_name)))
        };
        let game_id = game.log().game_id();
        let mut incoming_messages =
            self.inbound_queue.take_game_mail(&game_id, is_mail_from_unconfigured_seat);
        for received_message in &mut incoming_messages {
            received_message.report_epoch_at_arrival = Some(
                self.inbox_cursor
                    .get_report_epoch_at_arrival(&received_message.inbox_mail_or_channel_id),
            );
        }
        Ok(ReceivedMessages {
            messages: incoming_messages,
            is_complete: self.inbound_queue.was_all_game_mail_read(&game_id),
        })
    }

    fn acknowledge_message(&mut self, inbox_id: String) {
        self.inbox_cursor.mark_processed(inbox_id);
    }

    fn get_current_report_epoch(&self) -> Option<u64> {
        Some(self.inbox_cursor.current_report_epoch)
    }

    fn can_send_messages(&mut self) -> bool {
        self.outbox.can_send_messages()
    }

    fn compose_reply(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        recipient_state: &PlayerDeliveryState,
        judge_reply: &JudgeReply,
    ) -> String {
        self.compose_reply_mail(
            game,
            (seat_name, recipient_state),
            &judge_reply.get_id(),
            judge_reply.answered_message.message_id.as_deref(),
            judge_reply.document,
        )
    }

    fn compose_private_view(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        recipient_state: &PlayerDeliveryState,
        private_view_id: &str,
        private_view_document: &Document,
    ) -> String {
        self.compose_reply_mail(
            game,
            (seat_name, recipient_state),
            private_view_id,
            None,
            private_view_document,
        )
    }

    fn send_reply(
        &mut self,
        _: &Game,
        recipient_state: &PlayerDeliveryState,
        raw_mail: &str,
    ) -> Result<(), TransportError<Error>> {
        self.outbox
            .send_mail(&recipient_state.address, raw_mail)
            .map_err(TransportError::convert_cause_type)
    }

    fn send_report(
        &mut self,
        game: &Game,
        notifications: &[ReportNotification],
        move_file_directory: &MoveFileDirectory,
    ) -> Result<(), TransportError<Error>> {
        for notification @ ReportNotification {
            seat_name,
            recipient_state,
            sent_report_metadata: report_metadata,
            ..
        } in notifications
        {
            let move_file_turn_numbers = notification.get_turn_range_for_move_files();
            let move_files = load_move_files_to_forward(
                game,
                move_file_directory,
                move_file_turn_numbers,
                Some(seat_name),
            )
            .map_err(TransportError::Transient)?;
            let mut file_batches = split_into_batches(&move_files);
            let last_file_batch = file_batches.pop().unwrap_or_default();
            for file_batch in file_batches {
                self.send_move_files(game, notification, file_batch)?;
            }
            let report_document =
                templates::render_report_mail_body(game, notification, last_file_batch)
                    .map_err(TransportError::Transient)?;
            let order_page_file = create_order_page_file(
                game,
                notification.seat_index,
                OrderDeliveryChannel::JudgeReply,
            )
            .filter(|_| !recipient_state.is_removed_from_seat);
            // If it is resent after a crash it has the same id, so mail clients drop the duplicate.
            let message_id_suffix = &format!(
                "{}-{}",
                report_metadata.total_sent_report_count, report_metadata.notifiable_state_hash
            );
            let mail_properties = OutgoingMailParameters {
                message_id_kind: MessageIdKind::Report {
                    seed_inputs_hash: report_metadata.seed_inputs_hash,
                    unique_suffix: message_id_suffix,
                },
                in_reply_to: None,
                sent_at: notification.created_at,
                attached_files: [(game.file_name(), game.log().text().as_bytes())]
                    .into_iter()
                    .chain(
                        order_page_file
                            .as_ref()
                            .map(|(file_name, page_html)| (&**file_name, page_html.as_bytes())),
                    )
                    .chain(iter_file_names_and_bytes(last_file_batch))
                    .collect(),
                picture_cache: &mut self.picture_cache,
            };
            let from_address = &self.mail_config.judge_address;
            let raw_mail = mail_properties.build_mime_message(
                from_address,
                game,
                seat_name,
                recipient_state,
                &report_document,
            );
            self.outbox
                .send_mail(&recipient_state.address, &raw_mail)
                .map_err(TransportError::convert_cause_type)?;
            self.has_sent_report = true;
        }
        Ok(())
    }
}

/// Logs in to both servers, and reports the result for each. No mail is read or sent.
pub fn check_mail_servers(
    mail_config: &MailConfig,
    clock_and_entropy: &ClockAndEntropyEnvironment,
    poll_report: &mut PollReport,
) {
    match open_inbox(&mail_config.inbox_config, clock_and_entropy, &mut InboxCursor::default()) {
        Ok((mut inbox, _)) => {
            poll_report.record_event(JudgeEvent::InboxCheckPassed);
            inbox.close_and_take_alerts().into_iter().for_each(|alert_text| {
                poll_report.record_event(JudgeEvent::ServerAlert(alert_text))
            });
        }
        Err(inbox_error) => poll_report.record_event(JudgeEvent::InboxUnavailable(inbox_error)),
    }
    let mut outbox =
        Outbox::new(&mail_config.outbox_config, &mail_config.judge_address, clock_and_entropy);
    let check_result = outbox.check_sender().and(outbox.close());
    poll_report.record_event(
        check_result.map_or_else(JudgeEvent::OutboxUnavailable, |()| JudgeEvent::OutboxCheckPassed),
    );
}
