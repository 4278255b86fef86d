//! Sends a game's pending messages to its guests: queued replies, then the report or a reminder.

use super::channel::ChannelKind;
use super::deadline::find_last_missed_turn;
use super::deadline_schedule::DeadlineSchedule;
use super::delivery_state::{SentReportMetadata, UndeliveredReport};
use super::error::TransportError;
use super::event::{JudgeEvent, OutgoingMessageKind};
use super::game_processor::GameProcessor;
use super::message::{NotificationKind, ReportNotification};
use super::state_version::GameStateVersion;
use crate::format::{SeatName, UnixTime};
use crate::game::{Error, Game};

enum SendOutcome {
    Sent,
    /// It is sent in a later poll.
    Deferred,
    /// It will never be accepted, for the given reason.
    Rejected(String),
}

impl GameProcessor<'_, '_> {
    /// The caller must then save the delivery state.
    pub fn send_pending_messages(&mut self, game: &Game) -> Result<(), Error> {
        let mut seat_names: Vec<_> =
            self.delivery_state.player_delivery_states.keys().cloned().collect();
        seat_names
            .retain(|seat_name| self.configured_game.player_addresses.contains_key(seat_name));
        let is_report_shared = self.poll_context.channel.get_kind() == ChannelKind::Discord;
        let state_version = GameStateVersion::from_game(game);
        for recipient_seat_names in seat_names.chunks(if is_report_shared { usize::MAX } else { 1 })
        {
            self.save_delivery_state()?;
            let (mut notifications, mut deferred_seat_names) = (Vec::new(), Vec::new());
            for seat_name in recipient_seat_names {
                let are_replies_sent = self.send_replies_queued_for_seat(game, seat_name)?;
                deferred_seat_names.extend((!are_replies_sent).then(|| seat_name.clone()));
                // A player's own report is never sent before a reply.
                if are_replies_sent || is_report_shared {
                    notifications.extend(self.create_due_notification(
                        game,
                        seat_name,
                        state_version,
                    )?);
                }
            }
            if !notifications.is_empty() && self.poll_context.channel.can_send_messages() {
                deferred_seat_names.extend(self.send_report(game, &notifications));
            }
            for seat_name in recipient_seat_names {
                self.report_delivery_problems(
                    game,
                    seat_name,
                    deferred_seat_names.contains(seat_name),
                )?;
            }
        }
        Ok(())
    }

    fn report_delivery_problems(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        has_deferred_message: bool,
    ) -> Result<(), Error> {
        let (seat_index, now) = (
            game.find_seat_index_of_side(seat_name)?,
            UnixTime::now(self.poll_context.clock_and_entropy),
        );
        if has_deferred_message
            && DeadlineSchedule::for_seat(game, seat_index, now).is_some()
            && self.poll_context.channel.can_send_messages()
        {
            self.record_event(seat_name, JudgeEvent::DeadlineSuspended);
        }
        let player_delivery_state = &self.delivery_state.player_delivery_states[seat_name];
        if let Some(undelivered_report) = &player_delivery_state.undelivered_report {
            let (recipient_address, failure_reason) =
                (player_delivery_state.address.clone(), undelivered_report.failure_reason.clone());
            self.record_event(
                seat_name,
                JudgeEvent::ReportUndeliverable { recipient_address, failure_reason },
            );
        }
        Ok(())
    }

    /// Records the event for `send_result`, unless it is an outage or a permanent failure.
    fn log_and_classify_send_result(
        &mut self,
        seat_name: &SeatName,
        message_kind: OutgoingMessageKind,
        send_result: &Result<(), TransportError<Error>>,
    ) -> SendOutcome {
        let player_delivery_state = &self.delivery_state.player_delivery_states[seat_name];
        let recipient_address = player_delivery_state.address.clone();
        // A server may quote the token from the mail's id or subject.
        let redact_token = |send_error: &Error| {
            send_error.to_string().replace(&player_delivery_state.seat_token.to_string(), "…")
        };
        let (judge_event, send_outcome) = match send_result {
            Ok(()) => {
                (JudgeEvent::MessageSent { message_kind, recipient_address }, SendOutcome::Sent)
            }
            Err(TransportError::Transient(transient_error)) => (
                JudgeEvent::SendDeferred {
                    message_kind,
                    recipient_address,
                    failure_reason: redact_token(transient_error),
                },
                SendOutcome::Deferred,
            ),
            Err(TransportError::ServerUnavailable(_)) => return SendOutcome::Deferred,
            Err(TransportError::Permanent(permanent_error)) => {
                return SendOutcome::Rejected(redact_token(permanent_error));
            }
        };
        self.record_event(seat_name, judge_event);
        send_outcome
    }

    /// Returns whether the queue is now empty.
    fn send_replies_queued_for_seat(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
    ) -> Result<bool, Error> {
        loop {
            let player_delivery_state = &self.delivery_state.player_delivery_states[seat_name];
            let Some(composed_reply) = player_delivery_state.queued_replies.first() else {
                return Ok(true);
            };
            let send_result =
                self.poll_context.channel.send_reply(game, player_delivery_state, composed_reply);
            match self.log_and_classify_send_result(
                seat_name,
                OutgoingMessageKind::Reply,
                &send_result,
            ) {
                SendOutcome::Sent => {}
                SendOutcome::Deferred => return Ok(false),
                SendOutcome::Rejected(rejection_reason) => {
                    let is_mail = self.poll_context.channel.get_kind() == ChannelKind::Mail;
                    let undeliverable_reply_path =
                        self.poll_context.state_directory.save_undeliverable_reply(
                            &self.delivery_state.player_delivery_states[seat_name].queued_replies
                                [0],
                            if is_mail { "eml" } else { "json" },
                        )?;
                    self.record_event(
                        seat_name,
                        JudgeEvent::ReplyUndeliverable {
                            saved_reply_path: undeliverable_reply_path,
                            failure_reason: rejection_reason,
                        },
                    );
                }
            }
            self.delivery_state.get_player_mut(seat_name).queued_replies.remove(0);
            // After a crash, Discord's own log shows which replies were posted.
            if send_result.is_err() || self.poll_context.channel.get_kind() == ChannelKind::Mail {
                self.save_delivery_state()?;
            }
        }
    }

    /// Returns the kind of report that is due for `seat_name`, if any.
    fn find_due_notification_kind(
        &self,
        game: &Game,
        seat_name: &SeatName,
        state_version: GameStateVersion,
    ) -> Option<NotificationKind> {
        let player_delivery_state = &self.delivery_state.player_delivery_states[seat_name];
        let Some(last_report) = player_delivery_state.last_report else {
            return (!player_delivery_state.is_removed_from_seat)
                .then_some(NotificationKind::Invitation);
        };
        if player_delivery_state.is_removed_from_seat {
            return (!player_delivery_state.is_removal_notice_sent)
                .then_some(NotificationKind::FinalReportToReplacedPlayer);
        } else if last_report.notifiable_state_hash != state_version.notifiable_state_hash {
            return Some(NotificationKind::UpdatedStateReport);
        } else if player_delivery_state.is_report_requested {
            return Some(NotificationKind::RequestedReportCopy);
        }
        let deadline_schedule = DeadlineSchedule::for_seat(
            game,
            game.find_seat_index_of_side(seat_name).ok()?,
            last_report.first_sent_at,
        )?;
        let is_reminder_due = deadline_schedule.get_reminder_time(
            self.poll_context.judge_config.deadline_policy.reminder_lead_seconds,
        ) <= self.all_messages_read_until?;
        let is_reminder_sent = player_delivery_state.last_reminder_hash_and_time.is_some_and(
            |(reminded_state_hash, _)| reminded_state_hash == state_version.notifiable_state_hash,
        );
        (is_reminder_due && !is_reminder_sent).then_some(NotificationKind::DeadlineReminder)
    }

    /// Returns the report that is due for `seat_name`, unless it is set aside as undeliverable.
    fn create_due_notification(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        state_version: GameStateVersion,
    ) -> Result<Option<ReportNotification>, Error> {
        let GameStateVersion { seed_inputs_hash, notifiable_state_hash } = state_version;
        let now = UnixTime::now(self.poll_context.clock_and_entropy);
        let player_delivery_state = self.delivery_state.get_player_mut(seat_name);
        if let Some(undelivered_report) = &player_delivery_state.undelivered_report {
            if undelivered_report.notifiable_state_hash == notifiable_state_hash
                && !self.poll_context.should_resend_undelivered
                && undelivered_report.retry_at.is_none_or(|retry_at| now < retry_at)
            {
                return Ok(None);
            }
            player_delivery_state.request_report();
        }
        let Some(notification_kind) =
            self.find_due_notification_kind(game, seat_name, state_version)
        else {
            return Ok(None);
        };
        let recipient_state = self.delivery_state.player_delivery_states[seat_name].clone();
        let last_report = recipient_state.last_report;
        let (first_sent_at, report_epoch_when_sent) = last_report
            .filter(|last_report| last_report.seed_inputs_hash == seed_inputs_hash)
            .map_or((now, self.poll_context.channel.get_current_report_epoch()), |last_report| {
                (last_report.first_sent_at, last_report.report_epoch_when_sent)
            });
        let new_report_metadata = SentReportMetadata {
            closed_turn_count: game.log().closed(),
            seed_inputs_hash,
            first_sent_at,
            report_epoch_when_sent,
            notifiable_state_hash,
            total_sent_report_count: last_report
                .map_or(1, |last_report_metadata| last_report_metadata.total_sent_report_count + 1),
            last_missed_turn: last_report.and_then(|last_report_metadata| {
                find_last_missed_turn(game, seat_name, last_report_metadata.closed_turn_count)
            }),
        };
        Ok(Some(ReportNotification {
            kind: notification_kind,
            seat_name: seat_name.clone(),
            seat_index: game.find_seat_index_of_side(seat_name)?,
            recipient_state,
            sent_report_metadata: new_report_metadata,
            created_at: now,
        }))
    }

    /// Sends one report for `notifications`. Returns the seats whose deadlines must wait for it.
    fn send_report(&mut self, game: &Game, notifications: &[ReportNotification]) -> Vec<SeatName> {
        let move_file_directory =
            self.poll_context.store.get_move_file_directory(&game.log().game_id());
        let send_result =
            self.poll_context.channel.send_report(game, notifications, &move_file_directory);
        let mut deferred_seat_names = Vec::new();
        for &ReportNotification {
            kind: notification_kind,
            ref seat_name,
            sent_report_metadata: report_metadata,
            created_at,
            ..
        } in notifications
        {
            let SentReportMetadata { closed_turn_count, notifiable_state_hash, .. } =
                report_metadata;
            let message_kind = OutgoingMessageKind::Report { notification_kind, closed_turn_count };
            let send_outcome =
                self.log_and_classify_send_result(seat_name, message_kind, &send_result);
            let player_delivery_state = self.delivery_state.get_player_mut(seat_name);
            match send_outcome {
                SendOutcome::Sent => {
                    player_delivery_state.last_report = Some(report_metadata);
                    (
                        player_delivery_state.is_report_requested,
                        player_delivery_state.is_token_new,
                    ) = (false, false);
                    player_delivery_state.is_removal_notice_sent =
                        notification_kind == NotificationKind::FinalReportToReplacedPlayer;
                    if notification_kind == NotificationKind::DeadlineReminder {
                        player_delivery_state.last_reminder_hash_and_time =
                            Some((notifiable_state_hash, created_at));
                    }
                }
                SendOutcome::Deferred
                    if notification_kind == NotificationKind::RequestedReportCopy => {}
                SendOutcome::Deferred => deferred_seat_names.push(seat_name.clone()),
                SendOutcome::Rejected(failure_reason) => {
                    player_delivery_state.undelivered_report = Some(UndeliveredReport {
                        notifiable_state_hash,
                        failure_reason,
                        retry_at: None,
                    })
                }
            }
        }
        deferred_seat_names
    }
}
