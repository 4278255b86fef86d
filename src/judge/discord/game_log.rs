//! The judge's private record of one game's messages on Discord. It includes sealed orders.

use serde::{Deserialize, Serialize};

use super::api::{DiscordMessage, Snowflake};
use crate::format::SeatName;
use crate::judge::token::StateHash;

#[derive(Default, Serialize, Deserialize)]
pub struct GameMessageLog {
    pub channel_id: Snowflake,
    /// The channel's newest message when the judge first saw it. Nothing up to this is for the game.
    #[serde(rename = "start_id")]
    pub pre_game_message_id: Snowflake,
    /// Every message in the channel up to this one has been read.
    #[serde(rename = "cursor")]
    pub last_read_message_id: Snowflake,
    /// The judge's posts, and the players' messages that are not chat, in the order they were read.
    pub entries: Vec<MessageLogEntry>,
    /// The posts that were sent without a definite result.
    #[serde(rename = "pending_posts")]
    pub unconfirmed_posts: Vec<UnconfirmedDiscordPost>,
    /// The number of entries and of closed turns when the transcript was last written.
    #[serde(rename = "transcribed_counts")]
    pub transcribed_entry_and_turn_counts: (usize, u32),
    #[serde(skip)]
    pub has_unsaved_changes: bool,
}

#[derive(Serialize, Deserialize)]
pub struct MessageLogEntry {
    pub message: DiscordMessage,
    #[serde(rename = "is_direct")]
    pub is_direct_message: bool,
    /// The latest turn whose orders it may show.
    #[serde(rename = "turn_number")]
    pub latest_possible_order_turn: u32,
    #[serde(rename = "kind")]
    pub message_kind: LoggedMessageKind,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LoggedMessageKind {
    Submission,
    Command,
    UnfencedOrders,
    /// It has no orders, but a move file or a text file, as which Discord sends a long message.
    #[serde(rename = "attached-text")]
    AttachmentWithoutInlineOrders,
    /// A direct message that could be for several games. Its text is not kept.
    #[serde(rename = "ambiguous-game")]
    MessageForAmbiguousGame,
    /// A later version of a player's message.
    #[serde(rename = "edit")]
    EditedMessageVersion,
    #[serde(rename = "post")]
    JudgePost(JudgePostMetadata),
}

/// What one of the judge's posts is.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JudgePostMetadata {
    /// Identical for every attempt to send it.
    pub nonce: String,
    /// The closed turn that it reports.
    pub reported_turn: Option<u32>,
    /// The seed inputs hash of the state that it publishes.
    pub seed_inputs_hash: Option<StateHash>,
    /// The seat that it answers, and the reply's id.
    #[serde(rename = "reply")]
    pub recipient_seat_and_reply_id: Option<(SeatName, String)>,
}

#[derive(Serialize, Deserialize)]
pub struct UnconfirmedDiscordPost {
    pub channel_id: Snowflake,
    pub content: String,
    pub turn_number: u32,
    #[serde(rename = "label")]
    pub metadata: JudgePostMetadata,
}

impl GameMessageLog {
    /// Returns the latest version of the message `message_id`.
    pub fn find_entry(&self, message_id: Snowflake) -> Option<&MessageLogEntry> {
        self.entries.iter().rfind(|log_entry| log_entry.message.id == message_id)
    }

    /// Returns the message and the metadata of each of the judge's posts.
    pub fn iter_judge_posts(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&DiscordMessage, &JudgePostMetadata)> {
        self.entries.iter().filter_map(|log_entry| match &log_entry.message_kind {
            LoggedMessageKind::JudgePost(post_metadata) => {
                Some((&log_entry.message, post_metadata))
            }
            _ => None,
        })
    }

    pub fn add_entry(
        &mut self,
        discord_message: DiscordMessage,
        turn_number: u32,
        message_kind: LoggedMessageKind,
    ) {
        let is_direct_message = discord_message.channel_id != self.channel_id;
        self.entries.push(MessageLogEntry {
            message: discord_message,
            is_direct_message,
            latest_possible_order_turn: turn_number,
            message_kind,
        });
        self.has_unsaved_changes = true;
    }

    /// Removes and returns the unconfirmed post with `post_nonce`.
    pub fn take_unconfirmed_post(&mut self, post_nonce: &str) -> Option<UnconfirmedDiscordPost> {
        self.has_unsaved_changes = true;
        self.unconfirmed_posts
            .extract_if(.., |unconfirmed_post| unconfirmed_post.metadata.nonce == post_nonce)
            .next()
    }

    /// Records the judge's own `listed_judge_message` if it is an unconfirmed post. A listed message has no
    /// nonce, and Discord may trim its text.
    pub fn confirm_matching_post(&mut self, listed_judge_message: &DiscordMessage) {
        let matches_listed_message = |unconfirmed_post: &UnconfirmedDiscordPost| {
            let [sent_text, listed_text] =
                [&unconfirmed_post.content, &listed_judge_message.content]
                    .map(|post_text| post_text.chars().filter(char::is_ascii_alphanumeric));
            unconfirmed_post.channel_id == listed_judge_message.channel_id
                && sent_text.eq(listed_text)
        };
        if let Some(post_index) = self.unconfirmed_posts.iter().position(matches_listed_message)
            && self.find_entry(listed_judge_message.id).is_none()
        {
            let confirmed_post = self.unconfirmed_posts.remove(post_index);
            self.add_entry(
                listed_judge_message.clone(),
                confirmed_post.turn_number,
                LoggedMessageKind::JudgePost(confirmed_post.metadata),
            );
        }
    }
}
