//! Reads channels and direct messages into the games' logs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::api::{DiscordMessage, Snowflake};
use super::client::DiscordClient;
use super::game_log::{GameMessageLog, LoggedMessageKind};
use super::requests::{classify_player_message, get_text_without_mention};
use crate::game::{Error, Game};
use crate::input::{Source, scan_values_of_key};
use crate::judge::error::{DiscordError, JudgeError};
use crate::judge::state_directory::StateDirectory;
use crate::session::{UnvalidatedSubmission, is_submission_for_game};

/// A game as it was when the poll began, and its log.
pub struct GameWithMessageLog {
    pub game_at_poll_start: Game,
    /// The configured channel.
    pub channel_id: Snowflake,
    pub player_discord_ids: BTreeSet<Snowflake>,
    pub message_log: GameMessageLog,
}

/// The judge's channel for direct messages with one user.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DirectChannel {
    pub id: Snowflake,
    /// Every message up to this one is in its game's log.
    #[serde(rename = "cursor")]
    pub last_read_message_id: Snowflake,
}

impl GameWithMessageLog {
    /// Whether anything that is posted now could matter.
    pub fn is_active_or_has_unconfirmed_posts(&self) -> bool {
        !self.game_at_poll_start.is_over() || !self.message_log.unconfirmed_posts.is_empty()
    }

    /// Whether the game is being played, and had been announced when `discord_message` was sent.
    fn is_candidate_game_for_message(&self, discord_message: &DiscordMessage) -> bool {
        !self.game_at_poll_start.is_over()
            && self
                .message_log
                .iter_judge_posts()
                .any(|(judge_message, _)| judge_message.id < discord_message.id)
    }

    pub fn is_log_for_configured_channel(&self) -> bool {
        self.message_log.channel_id == self.channel_id
    }

    pub fn save_log(&mut self, state_directory: &StateDirectory) -> Result<(), Error> {
        if self.message_log.has_unsaved_changes {
            state_directory.save_channel_specific_state(
                &self.game_at_poll_start.log().game_id(),
                &self.message_log,
            )?;
            self.message_log.has_unsaved_changes = false;
        }
        Ok(())
    }

    /// Reads the new and the edited messages in the game's channel.
    pub fn read_channel(
        &mut self,
        client: &mut DiscordClient,
        own_user_id: Snowflake,
    ) -> Result<(), DiscordError> {
        let channel_id = self.channel_id;
        if !self.is_log_for_configured_channel() {
            let pre_game_message_id = client.get_latest_message_id(channel_id)?;
            (
                self.message_log.channel_id,
                self.message_log.pre_game_message_id,
                self.message_log.last_read_message_id,
            ) = (channel_id, pre_game_message_id, pre_game_message_id);
            self.message_log.has_unsaved_changes = true;
            return Ok(());
        } else if !self.is_active_or_has_unconfirmed_posts() {
            return Ok(());
        }
        let (mut channel_messages, last_read_message_id) = (
            client
                .list_new_and_recent_messages(channel_id, self.message_log.last_read_message_id)?,
            self.message_log.last_read_message_id,
        );
        if channel_messages.is_empty() {
            return self.require_history_permission(client);
        }
        channel_messages.retain(|message| message.id > self.message_log.pre_game_message_id);
        for own_message in channel_messages.iter().filter(|message| {
            message.author_user.id == own_user_id && message.id > last_read_message_id
        }) {
            self.message_log.confirm_matching_post(own_message);
        }
        let newest_id = channel_messages
            .last()
            .map_or(last_read_message_id, |message| last_read_message_id.max(message.id));
        channel_messages.retain(|message| {
            self.player_discord_ids.contains(&message.author_user.id)
                && message.is_user_message_type()
        });
        // Without the intent, a message is listed with no text. It stays unread until that is fixed.
        if channel_messages
            .iter()
            .any(|message| message.id > last_read_message_id && message.content.is_empty())
        {
            client.require_message_content_intent()?;
        }
        for player_message in channel_messages {
            let (message_kind, is_previously_read) = (
                classify_player_message(&player_message, own_user_id, false),
                player_message.id <= last_read_message_id,
            );
            self.log_request_or_edit(player_message, message_kind, is_previously_read);
        }
        self.message_log.has_unsaved_changes |= newest_id != last_read_message_id;
        self.message_log.last_read_message_id = newest_id;
        Ok(())
    }

    /// Without the permission, Discord lists no messages, but refuses a request for a single one.
    fn require_history_permission(&self, client: &mut DiscordClient) -> Result<(), DiscordError> {
        let channel_id = self.message_log.channel_id;
        let own_post = self
            .message_log
            .iter_judge_posts()
            .rfind(|(judge_message, _)| judge_message.channel_id == channel_id);
        match own_post.map(|(judge_message, _)| client.get_message(channel_id, judge_message.id)) {
            None | Some(Ok(_) | Err(DiscordError::RequestRefused { status: 404, .. })) => Ok(()),
            Some(Err(message_request_error)) => Err(message_request_error),
        }
    }

    /// Logs a player's `discord_message` if it is a new request of `message_kind`, or an edit that could be
    /// taken for one.
    fn log_request_or_edit(
        &mut self,
        mut discord_message: DiscordMessage,
        message_kind: Option<LoggedMessageKind>,
        is_previously_read: bool,
    ) {
        let message_kind = match self
            .message_log
            .find_entry(discord_message.id)
            .map(|log_entry| &log_entry.message)
        {
            Some(logged_message) => (discord_message.edited_timestamp
                != logged_message.edited_timestamp
                && discord_message.content != logged_message.content
                && !discord_message.content.is_empty())
            .then_some(LoggedMessageKind::EditedMessageVersion),
            None if is_previously_read => (discord_message.edited_timestamp.is_some()
                && message_kind == Some(LoggedMessageKind::Submission))
            .then_some(LoggedMessageKind::EditedMessageVersion),
            None => message_kind,
        };
        let Some(message_kind) = message_kind else { return };
        let named_turn_numbers = scan_values_of_key("turn", &discord_message.content)
            .filter_map(|turn_number_text| turn_number_text.trim().parse().ok());
        let turn_number = named_turn_numbers.fold(self.game_at_poll_start.turn().number, u32::max);
        let is_game_ambiguous = message_kind == LoggedMessageKind::MessageForAmbiguousGame
            || self.message_log.entries.iter().any(|log_entry| {
                log_entry.message.id == discord_message.id
                    && log_entry.message_kind == LoggedMessageKind::MessageForAmbiguousGame
            });
        if is_game_ambiguous {
            discord_message.content.clear();
        }
        self.message_log.add_entry(discord_message, turn_number, message_kind);
    }
}

/// Reads one user's direct messages, which may be for any of that user's games.
pub struct DirectMessageReader<'a> {
    pub user_id: Snowflake,
    pub own_user_id: Snowflake,
    pub user_games: Vec<&'a mut GameWithMessageLog>,
    /// Whether the user has another game, whose file or log cannot be read.
    pub has_unreadable_game: bool,
}

impl DirectMessageReader<'_> {
    /// Logs the `direct_messages` after `last_read_message_id`, and edits of earlier ones.
    ///
    /// # Errors
    /// If a message may be for an unreadable game. It and all later ones are then left unread.
    pub fn record_messages(
        &mut self,
        direct_messages: Vec<DiscordMessage>,
        last_read_message_id: Snowflake,
    ) -> Result<(), JudgeError> {
        for own_message in direct_messages.iter().filter(|message| {
            message.author_user.id == self.own_user_id && message.id > last_read_message_id
        }) {
            self.user_games
                .iter_mut()
                .for_each(|game| game.message_log.confirm_matching_post(own_message));
        }
        for message in direct_messages {
            if message.author_user.id != self.user_id || !message.is_user_message_type() {
                continue;
            }
            let (mut message_kind, is_previously_read) = (
                classify_player_message(&message, self.own_user_id, true),
                message.id <= last_read_message_id,
            );
            let addressed_game_index = match self.find_game_index_by_message_id(message.id) {
                Some(containing_game_index) => containing_game_index,
                None if message_kind.is_none()
                    || (is_previously_read && message.edited_timestamp.is_none()) =>
                {
                    continue;
                }
                None => match self.find_addressed_game_index(&message) {
                    Some(game_index) => game_index,
                    None if self.has_unreadable_game => {
                        return Err(JudgeError::DirectMessageReadingDeferred);
                    }
                    None => {
                        let mut candidate_game_indices =
                            (0..self.user_games.len()).filter(|&user_game_index| {
                                self.user_games[user_game_index]
                                    .is_candidate_game_for_message(&message)
                            });
                        let Some(first_game_index) = candidate_game_indices.next() else {
                            continue;
                        };
                        if candidate_game_indices.next().is_some() {
                            message_kind = Some(LoggedMessageKind::MessageForAmbiguousGame);
                        }
                        first_game_index
                    }
                },
            };
            self.user_games[addressed_game_index].log_request_or_edit(
                message,
                message_kind,
                is_previously_read,
            );
        }
        Ok(())
    }

    fn find_game_index_by_message_id(&self, message_id: Snowflake) -> Option<usize> {
        self.user_games.iter().position(|game| game.message_log.find_entry(message_id).is_some())
    }

    /// Returns the index of the only game that `discord_message` names, or else that it replies to.
    fn find_addressed_game_index(&self, discord_message: &DiscordMessage) -> Option<usize> {
        let request_text = get_text_without_mention(discord_message, self.own_user_id);
        let Some(game_name) = scan_values_of_key("game", &request_text).next() else {
            return self.find_game_index_by_message_id(discord_message.get_referenced_id()?);
        };
        let synthetic_game_name_submission = UnvalidatedSubmission::from_single_block_source(
            Source::new("", format!("game: {game_name}")),
        );
        let mut named_game_indices = (0..self.user_games.len()).filter(|&user_game_index| {
            let logged_game = &*self.user_games[user_game_index];
            logged_game.is_candidate_game_for_message(discord_message)
                && is_submission_for_game(
                    &logged_game.game_at_poll_start,
                    &synthetic_game_name_submission,
                )
        });
        named_game_indices.next().filter(|_| named_game_indices.next().is_none())
    }
}
