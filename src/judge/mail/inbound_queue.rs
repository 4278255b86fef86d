//! Pending inbound mail, grouped by game.

use std::collections::{BTreeMap, BTreeSet};

use super::config::MailConfig;
use super::incoming::MailHeaders;
use super::{FetchedMail, Inbox, InboxCursor, open_inbox};
use crate::dice::Digest;
use crate::env::ClockAndEntropyEnvironment;
use crate::format::UnixTime;
use crate::game::Error;
use crate::judge::catch_panic;
use crate::judge::error::{MailError, TransportError};
use crate::judge::event::{IgnoreReason, JudgeEvent, PollReport, UnreadableMail};
use crate::judge::message::{ClassifiedMessageBody, IncomingMessage};
use crate::judge::state_directory::StateDirectory;
use crate::judge::token::{ReplyToken, SeatToken};
use crate::render::is_mail_address;

#[derive(Default)]
pub struct InboundQueue {
    /// Each game's mail, in order of arrival.
    mails_by_game_id: BTreeMap<Digest, Vec<IncomingMessage>>,
    game_id_by_token: BTreeMap<SeatToken, Digest>,
    game_id_by_retired_token: BTreeMap<SeatToken, Digest>,
    /// The players' addresses, in lower case.
    player_addresses: BTreeSet<String>,
    /// Whether a delivery state could not be read, so that an unknown token may be valid.
    has_unreadable_delivery_state: bool,
    unassigned_mail_count: usize,
    /// Whether there is unreadable mail that may belong to any game.
    has_unassigned_unreadable_mail: bool,
    /// The games that are known to have unreadable mail.
    games_with_unreadable_mail: BTreeSet<Digest>,
}

enum MailClassification {
    /// The reply tokens all belong to one seat of the game.
    ForGame {
        game_id: Digest,
        reply_tokens: Vec<ReplyToken>,
        is_from_mailing_list: bool,
    },
    Ignored(IgnoreReason),
    GameUndetermined,
}

impl InboundQueue {
    /// Reads the mail that `inbox_cursor` has not marked as processed. Only ignored mail is marked here.
    pub fn from_inbox(
        mail_config: &MailConfig,
        state_directory: &StateDirectory,
        clock_and_entropy: &ClockAndEntropyEnvironment,
        inbox_cursor: &mut InboxCursor,
        poll_report: &mut PollReport,
    ) -> Self {
        let stored_game_ids_result = state_directory.list_game_ids();
        let mut inbound_queue = Self {
            has_unreadable_delivery_state: stored_game_ids_result.is_err(),
            ..Self::default()
        };
        for game_id in stored_game_ids_result.unwrap_or_default() {
            match state_directory.load_delivery_state(&game_id) {
                Ok(delivery_state) => {
                    inbound_queue.game_id_by_token.extend(
                        delivery_state
                            .iter_active_tokens()
                            .map(|(seat_token, _)| (seat_token, game_id)),
                    );
                    inbound_queue.game_id_by_retired_token.extend(
                        delivery_state
                            .retired_tokens
                            .keys()
                            .map(|&seat_token| (seat_token, game_id)),
                    );
                    let lowercase_player_addresses = delivery_state
                        .player_delivery_states
                        .values()
                        .map(|player_delivery_state| player_delivery_state.address.to_lowercase());
                    inbound_queue.player_addresses.extend(lowercase_player_addresses);
                }
                Err(_) => inbound_queue.has_unreadable_delivery_state = true,
            }
        }
        if let Err(inbox_error) =
            inbound_queue.read_inbox(mail_config, clock_and_entropy, inbox_cursor, poll_report)
        {
            inbound_queue.has_unassigned_unreadable_mail = true;
            poll_report.record_event(JudgeEvent::InboxUnavailable(inbox_error));
        }
        inbound_queue
    }

    fn read_inbox(
        &mut self,
        mail_config: &MailConfig,
        clock_and_entropy: &ClockAndEntropyEnvironment,
        inbox_cursor: &mut InboxCursor,
        poll_report: &mut PollReport,
    ) -> Result<(), MailError> {
        let (mut inbox, pending_mail_ids) =
            open_inbox(&mail_config.inbox_config, clock_and_entropy, inbox_cursor)?;
        for inbox_mail_id in pending_mail_ids {
            // No invitation has been sent yet, so the account's existing mail cannot be a reply.
            if self.game_id_by_token.is_empty() && !self.has_unreadable_delivery_state {
                inbox_cursor.mark_processed(inbox_mail_id);
                continue;
            }
            let ignore_reason_result = match inbox.fetch_mail(&inbox_mail_id) {
                Ok(fetched_mail) => catch_panic(|| {
                    Ok(self.enqueue_or_ignore_mail(
                        &inbox_mail_id,
                        &fetched_mail,
                        &mail_config.judge_address,
                    ))
                }),
                Err(TransportError::ServerUnavailable(server_error)) => return Err(server_error),
                Err(
                    TransportError::Transient(fetch_error) | TransportError::Permanent(fetch_error),
                ) => Err(fetch_error.into()),
            };
            let ignore_reason = ignore_reason_result.unwrap_or_else(|read_error| {
                self.report_or_ignore_unreadable_mail(
                    &inbox_mail_id,
                    read_error,
                    &mut *inbox,
                    &mail_config.judge_address,
                    poll_report,
                )
            });
            if let Some(ignore_reason) = ignore_reason {
                poll_report.record_event(JudgeEvent::MailIgnored {
                    inbox_mail_id: inbox_mail_id.clone(),
                    reason: ignore_reason,
                });
                inbox_cursor.mark_processed(inbox_mail_id);
            }
        }
        inbox
            .close_and_take_alerts()
            .into_iter()
            .for_each(|alert_text| poll_report.record_event(JudgeEvent::ServerAlert(alert_text)));
        Ok(())
    }

    /// Queues a mail under its game, or returns the reason to ignore it.
    fn enqueue_or_ignore_mail(
        &mut self,
        inbox_mail_id: &str,
        fetched_mail: &FetchedMail,
        judge_address: &str,
    ) -> Option<IgnoreReason> {
        let Some(mail_headers) = MailHeaders::parse(&fetched_mail.bytes) else {
            return Some(IgnoreReason::NotMail);
        };
        match self.classify_mail(&mail_headers, judge_address) {
            MailClassification::ForGame { game_id, reply_tokens, is_from_mailing_list } => {
                let mut incoming_mail = mail_headers.parse_incoming_message(
                    inbox_mail_id.into(),
                    fetched_mail.arrived_at,
                    &reply_tokens,
                    judge_address,
                );
                if is_from_mailing_list {
                    incoming_mail.body = ClassifiedMessageBody::MailingListPost;
                }
                self.mails_by_game_id.entry(game_id).or_default().push(incoming_mail);
            }
            MailClassification::GameUndetermined => self.unassigned_mail_count += 1,
            MailClassification::Ignored(ignore_reason) => return Some(ignore_reason),
        }
        None
    }

    /// Suspends the deadlines that an unreadable mail might meet, and notifies the operator. If
    /// its headers show that it would be ignored anyway, returns the reason instead.
    fn report_or_ignore_unreadable_mail(
        &mut self,
        inbox_mail_id: &str,
        read_error: Error,
        inbox: &mut dyn Inbox,
        judge_address: &str,
        poll_report: &mut PollReport,
    ) -> Option<IgnoreReason> {
        let fetched_headers = inbox.fetch_headers(inbox_mail_id);
        let classification_result = catch_panic(|| {
            Ok(fetched_headers.and_then(|fetched_headers| {
                self.read_sender_and_classify(&fetched_headers, judge_address)
            }))
        });
        let (sender_and_time, mail_classification) = classification_result.ok().flatten().unzip();
        let game_id = match mail_classification {
            Some(MailClassification::Ignored(ignore_reason)) => return Some(ignore_reason),
            Some(MailClassification::ForGame { game_id, .. }) => Some(game_id),
            _ => None,
        };
        self.games_with_unreadable_mail.extend(game_id);
        self.has_unassigned_unreadable_mail |= game_id.is_none();
        poll_report.record_event(JudgeEvent::MailUnreadable(Box::new(UnreadableMail {
            inbox_mail_id: inbox_mail_id.into(),
            cause: read_error,
            location_description: inbox.describe_mail_location(inbox_mail_id),
            sender_and_arrival_time: sender_and_time,
            is_game_known: game_id.is_some(),
        })));
        None
    }

    /// Returns a mail's sender and arrival time, and classifies it, from its headers alone. The
    /// subject is omitted, as it contains the token.
    fn read_sender_and_classify(
        &self,
        fetched_mail: &FetchedMail,
        judge_address: &str,
    ) -> Option<((String, UnixTime), MailClassification)> {
        let mail_headers = MailHeaders::parse(&fetched_mail.bytes)?;
        let sender_address = mail_headers
            .get_sender_address()
            .filter(|sender_address| is_mail_address(sender_address))?;
        let mail_classification = if mail_headers.may_be_bounce() {
            MailClassification::GameUndetermined
        } else {
            self.classify_mail(&mail_headers, judge_address)
        };
        Some(((sender_address.into(), fetched_mail.arrived_at), mail_classification))
    }

    fn classify_mail(&self, mail_headers: &MailHeaders, judge_address: &str) -> MailClassification {
        let (mut reply_tokens, automated_mail_kind) = (
            mail_headers.find_reply_tokens(),
            mail_headers.classify_automated_mail(judge_address, &self.player_addresses),
        );
        let matched_token_and_game = [&self.game_id_by_token, &self.game_id_by_retired_token]
            .into_iter()
            .find_map(|game_id_by_token| {
                reply_tokens.iter().find_map(|reply_token| {
                    Some((reply_token.seat_token, *game_id_by_token.get(&reply_token.seat_token)?))
                })
            });
        match (matched_token_and_game, automated_mail_kind) {
            (Some((seat_token, game_id)), _)
                if matches!(automated_mail_kind, None | Some(IgnoreReason::MailingList))
                    || mail_headers.is_bounce() =>
            {
                reply_tokens.retain(|reply_token| reply_token.seat_token == seat_token);
                let is_from_mailing_list = automated_mail_kind == Some(IgnoreReason::MailingList);
                MailClassification::ForGame { game_id, reply_tokens, is_from_mailing_list }
            }
            (_, Some(ignore_reason)) => MailClassification::Ignored(ignore_reason),
            _ if self.has_unreadable_delivery_state && !reply_tokens.is_empty() => {
                MailClassification::GameUndetermined
            }
            _ => MailClassification::Ignored(IgnoreReason::NoValidToken),
        }
    }

    /// Returns whether every pending mail that could belong to `game_id` was read.
    pub fn was_all_game_mail_read(&self, game_id: &Digest) -> bool {
        !self.has_unassigned_unreadable_mail && !self.games_with_unreadable_mail.contains(game_id)
    }

    /// Removes and returns the mail for `game_id`, except that for which `should_defer_mail` is true.
    pub fn take_game_mail(
        &mut self,
        game_id: &Digest,
        should_defer_mail: impl Fn(&IncomingMessage) -> bool,
    ) -> Vec<IncomingMessage> {
        self.mails_by_game_id
            .entry(*game_id)
            .or_default()
            .extract_if(.., |incoming_message| !should_defer_mail(incoming_message))
            .collect()
    }

    /// Reports how many mails no game has taken. A later poll reads them again.
    pub fn report_unprocessed_mail(self, poll_report: &mut PollReport) {
        let unprocessed_mail_count = self.unassigned_mail_count
            + self.mails_by_game_id.values().map(Vec::len).sum::<usize>();
        if unprocessed_mail_count > 0 {
            poll_report.record_event(JudgeEvent::MailLeftUnprocessed {
                mail_count: unprocessed_mail_count,
            });
        }
    }
}
