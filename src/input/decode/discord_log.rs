//! Saved Discord messages: a JSON export of DiscordChatExporter, or the judge's transcript, which
//! has the same keys.

use std::collections::BTreeMap;
use std::io;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::attached_file::AttachedFile;
use super::discord_text::{
    DiscordMessageIntent, classify_discord_message, convert_discord_text_to_markdown,
    strip_leading_mention,
};
use super::error::ReadError;
use super::source::{DiscordMetadata, MailMetadata, Source};

#[derive(Serialize, Deserialize)]
pub struct DiscordLog {
    /// The game's id, in the judge's transcript.
    #[serde(rename = "turnsealTranscript")]
    pub transcribed_game_id: Option<String>,
    pub messages: Vec<DiscordLogMessage>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DiscordLogMessage {
    pub id: String,
    pub timestamp: String,
    /// Present if `content_text` may not be the text that was first read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timestamp_edited: Option<String>,
    pub author: DiscordLogAuthor,
    #[serde(rename = "content")]
    pub content_text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<DiscordLogReference>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<DiscordLogAttachment>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DiscordLogAttachment {
    pub file_name: String,
    pub file_size_bytes: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DiscordLogAuthor {
    pub id: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nickname: Option<String>,
    #[serde(default)]
    pub is_bot: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DiscordLogReference {
    pub message_id: Option<String>,
}

/// The messages of any number of logs, each once.
#[derive(Default)]
pub struct DiscordMessages {
    messages_by_id: BTreeMap<u64, MessageWithLogSource>,
    /// Nothing shows what an edited message said at its time, so it is no evidence.
    edited_message_sources: Vec<Source>,
}

struct MessageWithLogSource {
    message_source_name: String,
    is_from_export: bool,
    timestamp: Timestamp,
    message: DiscordLogMessage,
}

fn to_invalid_data_error(parse_error: impl std::error::Error + Send + Sync + 'static) -> ReadError {
    io::Error::new(io::ErrorKind::InvalidData, parse_error).into()
}

impl DiscordMessages {
    /// Adds the messages in `candidate_discord_log_source` if it is a log, and returns whether it is.
    ///
    /// # Errors
    /// If it starts as a log does, and is invalid.
    pub fn add_if_discord_log(
        &mut self,
        candidate_discord_log_source: &Source,
    ) -> Result<bool, ReadError> {
        let first_json_key = candidate_discord_log_source
            .text
            .trim_start()
            .strip_prefix('{')
            .and_then(|object_body_text| object_body_text.split('"').nth(1));
        if !matches!(first_json_key, Some("guild" | "channel" | "messages" | "turnsealTranscript"))
        {
            return Ok(false);
        }
        let discord_log: DiscordLog = serde_json::from_str(&candidate_discord_log_source.text)
            .map_err(to_invalid_data_error)?;
        let is_from_export = discord_log.transcribed_game_id.is_none();
        for message in discord_log.messages {
            let message_source_name =
                format!("{}, message {}", candidate_discord_log_source.name, message.id);
            if message.timestamp_edited.is_some() {
                let edited_message_text =
                    Some(convert_discord_text_to_markdown(&message.content_text));
                let metadata_with_edited_text = Some(MailMetadata {
                    alternative_text: edited_message_text,
                    ..MailMetadata::default()
                });
                self.edited_message_sources.push(Source {
                    mail: metadata_with_edited_text,
                    ..Source::new(message_source_name, "")
                });
                continue;
            }
            let discord_message_id = message.id.parse().map_err(to_invalid_data_error)?;
            let message_timestamp = message.timestamp.parse().map_err(to_invalid_data_error)?;
            // The host keeps the transcript, so an export's copy takes precedence.
            if !self
                .messages_by_id
                .get(&discord_message_id)
                .is_some_and(|stored_message| stored_message.is_from_export)
            {
                self.messages_by_id.insert(
                    discord_message_id,
                    MessageWithLogSource {
                        message_source_name,
                        is_from_export,
                        timestamp: message_timestamp,
                        message,
                    },
                );
            }
        }
        Ok(true)
    }

    /// Returns a source for each message. Where a judge posts the reports, chat is left out, as the
    /// judge does not read it either.
    pub fn into_sources(self) -> Vec<Source> {
        self.into_sources_with_chat_option(false)
    }

    /// Like [`Self::into_sources`], but keeps all chat, and adds each edited message as a source
    /// with only [`MailMetadata::alternative_text`].
    pub fn into_unfiltered_sources(mut self) -> Vec<Source> {
        let edited_message_sources = std::mem::take(&mut self.edited_message_sources);
        self.into_sources_with_chat_option(true).into_iter().chain(edited_message_sources).collect()
    }

    fn into_sources_with_chat_option(self, keeps_chat: bool) -> Vec<Source> {
        let detected_judge_author =
            self.messages_by_id.values().find_map(|MessageWithLogSource { message, .. }| {
                (message.author.is_bot && message.content_text.contains("Fingerprint:"))
                    .then_some(&message.author)
            });
        // An export may show a mention as a name.
        let list_mention_spellings =
            |DiscordLogAuthor { id, name, nickname, .. }: &DiscordLogAuthor| {
                [format!("<@{id}>"), format!("@{}", nickname.as_ref().unwrap_or(name))]
            };
        let judge_mention_spellings: Vec<_> =
            detected_judge_author.into_iter().flat_map(list_mention_spellings).collect();
        let has_judge = detected_judge_author.is_some();
        // A user's name can change between two exports.
        let mut labels_by_author_id = BTreeMap::new();
        let mut message_sources = Vec::new();
        for (
            message_id,
            MessageWithLogSource { message_source_name: source_name, timestamp, message, .. },
        ) in self.messages_by_id
        {
            let DiscordLogMessage {
                author,
                content_text,
                reference: reply_reference,
                attachments,
                ..
            } = message;
            let content_without_judge_mention = judge_mention_spellings.iter().fold(
                &*content_text,
                |remaining_text, mention_spelling| {
                    strip_leading_mention(remaining_text, mention_spelling)
                },
            );
            let normalized_message_text =
                convert_discord_text_to_markdown(content_without_judge_mention);
            if has_judge
                && !keeps_chat
                && !author.is_bot
                && classify_discord_message(&normalized_message_text)
                    != DiscordMessageIntent::Submission
            {
                continue;
            }
            let author_label = format!("{} ({})", author.name, author.id);
            let mail_metadata = MailMetadata {
                received_timestamp: Some(timestamp.as_second()),
                sender: labels_by_author_id.entry(author.id).or_insert(author_label).clone(),
                message_ids: vec![message.id],
                in_reply_to: reply_reference.and_then(|reply_reference| reply_reference.message_id),
                discord: Some(DiscordMetadata {
                    timestamp_milliseconds: timestamp.as_millisecond(),
                    message_id,
                    is_read_by_judge: has_judge,
                }),
                ..MailMetadata::default()
            };
            let listed_files = attachments.iter().filter_map(|attachment| {
                AttachedFile::from_discord_listing(
                    &attachment.file_name,
                    attachment.file_size_bytes,
                )
            });
            let attached_files = listed_files.collect();
            message_sources.push(Source {
                mail: Some(mail_metadata),
                attached_files,
                ..Source::new(source_name, normalized_message_text)
            });
        }
        message_sources
    }
}
