//! Decides which Discord messages are for the judge, and converts them for it.

use jiff::Timestamp;

use super::api::{AttachmentMetadata, DiscordMessage, Snowflake};
use super::game_log::{GameMessageLog, LoggedMessageKind, MessageLogEntry};
use crate::dice::Digest;
use crate::format::{SeatName, UnixTime};
use crate::input::{
    DiscordMessageIntent, DiscordMetadata, MailMetadata, Source, classify_discord_message,
    convert_discord_text_to_markdown, normalize_key, scan_values_of_key, strip_leading_mention,
};
use crate::judge::command::PlayerCommand;
use crate::judge::delivery_state::DeliveryState;
use crate::judge::error::JudgeError;
use crate::judge::message::{ClassifiedMessageBody, IncomingMessage, Sender};

/// Returns the normalized text of `discord_message`, without a mention of the judge at its start.
pub fn get_text_without_mention(
    discord_message: &DiscordMessage,
    own_user_id: Snowflake,
) -> String {
    convert_discord_text_to_markdown(strip_leading_mention(
        &discord_message.content,
        &format!("<@{own_user_id}>"),
    ))
}

/// Returns what a player's `discord_message` asks for, or `None` if it is chat.
pub fn classify_player_message(
    discord_message: &DiscordMessage,
    own_user_id: Snowflake,
    is_direct_message: bool,
) -> Option<LoggedMessageKind> {
    let request_text = get_text_without_mention(discord_message, own_user_id);
    let is_direct_or_mentions_judge =
        is_direct_message || discord_message.content.starts_with(&format!("<@{own_user_id}>"));
    let is_command = matches!(
        PlayerCommand::parse_line(request_text.trim()),
        Some(PlayerCommand::Help | PlayerCommand::RequestReport)
    );
    let has_orders_file = discord_message.attachments.iter().any(|attachment_metadata| {
        let file_name = attachment_metadata.filename.to_lowercase();
        file_name == "message.txt"
            || file_name.ends_with(".yaml")
            || file_name.ends_with(".yml")
            || (is_direct_or_mentions_judge
                && (file_name.ends_with(".txt")
                    || attachment_metadata.to_move_file_metadata().is_some()))
    });
    match classify_discord_message(&request_text) {
        DiscordMessageIntent::Submission => Some(LoggedMessageKind::Submission),
        DiscordMessageIntent::UnfencedOrders => Some(LoggedMessageKind::UnfencedOrders),
        DiscordMessageIntent::Chat if is_direct_or_mentions_judge && is_command => {
            Some(LoggedMessageKind::Command)
        }
        DiscordMessageIntent::Chat => {
            has_orders_file.then_some(LoggedMessageKind::AttachmentWithoutInlineOrders)
        }
    }
}

/// Returns the players' messages in `message_log` that `delivery_state` has not handled, oldest first.
pub fn list_unhandled_messages(
    message_log: &GameMessageLog,
    delivery_state: &DeliveryState,
    own_user_id: Snowflake,
) -> Vec<IncomingMessage> {
    let mut unhandled_log_entries: Vec<_> = message_log
        .entries
        .iter()
        .filter(|log_entry| {
            !matches!(log_entry.message_kind, LoggedMessageKind::JudgePost(_))
                && !delivery_state
                    .handled_deduplication_keys
                    .contains(&log_entry.compute_deduplication_digest())
        })
        .collect();
    unhandled_log_entries
        .sort_by_key(|log_entry| (log_entry.get_timestamp(), log_entry.message.id));
    let convert_entry = |unhandled_entry: &MessageLogEntry| {
        unhandled_entry.to_incoming_message(message_log, delivery_state, own_user_id)
    };
    unhandled_log_entries.into_iter().filter_map(convert_entry).collect()
}

impl MessageLogEntry {
    fn get_edit_timestamp(&self) -> Option<&str> {
        self.message
            .edited_timestamp
            .as_deref()
            .filter(|_| self.message_kind == LoggedMessageKind::EditedMessageVersion)
    }

    fn get_timestamp(&self) -> Timestamp {
        self.get_edit_timestamp()
            .unwrap_or(&self.message.timestamp_text)
            .parse()
            .unwrap_or_default()
    }

    fn compute_deduplication_digest(&self) -> Digest {
        Digest::hash_lines([
            &*self.message.id.to_string(),
            self.get_edit_timestamp().unwrap_or_default(),
        ])
    }

    /// Returns `None` if its author has no seat.
    fn to_incoming_message(
        &self,
        message_log: &GameMessageLog,
        delivery_state: &DeliveryState,
        own_user_id: Snowflake,
    ) -> Option<IncomingMessage> {
        let (discord_message, request_text) =
            (&self.message, get_text_without_mention(&self.message, own_user_id));
        let iter_earlier_judge_posts = || {
            message_log
                .iter_judge_posts()
                .rev()
                .filter(|(judge_message, _)| judge_message.id < discord_message.id)
        };
        let referenced_seat_and_reply_id = iter_earlier_judge_posts()
            .find(|(judge_message, _)| {
                Some(judge_message.id) == discord_message.get_referenced_id()
            })
            .and_then(|(_, post_metadata)| post_metadata.recipient_seat_and_reply_id.as_ref());
        let seat_name = find_author_seat(
            discord_message,
            &request_text,
            referenced_seat_and_reply_id.map(|seat_and_reply_id| &seat_and_reply_id.0),
            delivery_state,
        )?;
        // A message that is no reply answers what the judge last told that seat.
        let answered_seat_and_reply_id = referenced_seat_and_reply_id
            .into_iter()
            .chain(iter_earlier_judge_posts().filter_map(|(_, post_metadata)| {
                post_metadata.recipient_seat_and_reply_id.as_ref()
            }))
            .find(|(reply_seat_name, _)| reply_seat_name == seat_name);
        let latest_report_hash = iter_earlier_judge_posts()
            .find_map(|(_, post_metadata)| post_metadata.seed_inputs_hash);
        let discord_metadata = Some(DiscordMetadata {
            timestamp_milliseconds: self.get_timestamp().as_millisecond(),
            message_id: discord_message.id.0,
            is_read_by_judge: true,
        });
        let message_source = Box::new(Source {
            mail: Some(MailMetadata { discord: discord_metadata, ..MailMetadata::default() }),
            attached_files: discord_message
                .attachments
                .iter()
                .filter_map(AttachmentMetadata::to_move_file_metadata)
                .collect(),
            ..Source::new("your message", request_text)
        });
        Some(IncomingMessage {
            inbox_mail_or_channel_id: discord_message.channel_id.to_string(),
            message_id: Some(discord_message.id.to_string()),
            sender_identity: Sender::Seat(seat_name.clone()),
            arrived_at: UnixTime(self.get_timestamp().as_second()),
            deduplication_digest: self.compute_deduplication_digest(),
            preceding_report_hashes: latest_report_hash.into_iter().collect(),
            report_epoch_at_arrival: None,
            referenced_reply_id: answered_seat_and_reply_id.map(|(_, reply_id)| reply_id.clone()),
            referenced_report_hash: latest_report_hash,
            body: match self.message_kind {
                LoggedMessageKind::UnfencedOrders => ClassifiedMessageBody::RejectedWithError(
                    JudgeError::UnfencedOrders.into(),
                    message_source,
                ),
                LoggedMessageKind::AttachmentWithoutInlineOrders => {
                    ClassifiedMessageBody::RejectedWithError(
                        JudgeError::AttachmentWithoutInlineOrders.into(),
                        message_source,
                    )
                }
                LoggedMessageKind::MessageForAmbiguousGame => {
                    ClassifiedMessageBody::RejectedWithError(
                        JudgeError::MessageForAmbiguousGame.into(),
                        message_source,
                    )
                }
                LoggedMessageKind::EditedMessageVersion => {
                    ClassifiedMessageBody::Edit(message_source)
                }
                LoggedMessageKind::Submission
                | LoggedMessageKind::Command
                | LoggedMessageKind::JudgePost(_) => ClassifiedMessageBody::Text(message_source),
            },
        })
    }
}

/// Returns the seat of the author of `discord_message`. Of several, it prefers the one that `request_text`
/// names, and then `replied_post_seat_name`.
fn find_author_seat<'a>(
    discord_message: &DiscordMessage,
    request_text: &str,
    replied_post_seat_name: Option<&SeatName>,
    delivery_state: &'a DeliveryState,
) -> Option<&'a SeatName> {
    let (author_id, named_side) = (
        discord_message.author_user.id.to_string(),
        scan_values_of_key("side", request_text).next().map(normalize_key),
    );
    let player_delivery_states = delivery_state.player_delivery_states.iter();
    player_delivery_states
        .filter(|(_, player_delivery_state)| {
            player_delivery_state.address == author_id
                && !player_delivery_state.is_removed_from_seat
        })
        .map(|(seat_name, _)| seat_name)
        .max_by_key(|&seat_name| {
            (
                named_side.as_deref() == Some(seat_name.as_str()),
                replied_post_seat_name == Some(seat_name),
            )
        })
}
