//! The start of a poll, which reads every channel, and its end.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::DiscordChannel;
use crate::format::UnixTime;
use crate::game::Error;
use crate::judge::catch_panic;
use crate::judge::channel::ConfiguredGame;
use crate::judge::discord::api::Snowflake;
use crate::judge::discord::client::DiscordClient;
use crate::judge::discord::config::{DiscordConfig, list_player_discord_ids};
use crate::judge::discord::reader::{DirectChannel, DirectMessageReader, GameWithMessageLog};
use crate::judge::error::DiscordError;
use crate::judge::event::{JudgeEvent, PollReport};
use crate::judge::state_directory::StateDirectory;
use crate::render::PictureCache;
use crate::storage::{Store, read_game_trusting_stored_copy};

/// State that is kept between polls, and is not specific to one game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DiscordPollingState {
    pub own_user_id: Snowflake,
    direct_channels_by_user: BTreeMap<Snowflake, DirectChannel>,
    /// The end of a rate limit that covers every request.
    #[serde(rename = "blocked_until")]
    rate_limited_until: Option<UnixTime>,
}

impl<'a> DiscordChannel<'a> {
    /// Reads all new messages into the logs of `configured_games`.
    pub fn open_and_read_messages(
        discord_config: &'a DiscordConfig,
        configured_games: &[ConfiguredGame],
        state_directory: &'a StateDirectory,
        local_store: &'a Store,
        polling_state: &'a mut DiscordPollingState,
        poll_report: &mut PollReport,
    ) -> Self {
        let (mut client, clock_and_entropy) =
            (DiscordClient::new(discord_config), &local_store.clock_and_entropy);
        let now = UnixTime::now(clock_and_entropy);
        if let Some(rate_limited_until) =
            polling_state.rate_limited_until.filter(|&end_time| now < end_time)
        {
            client.outage_error = Some(DiscordError::RateLimitedUntil(rate_limited_until));
        }
        match client.get_own_user() {
            Ok(bot_user) if bot_user.id == polling_state.own_user_id => {}
            // Direct channels belong to one bot.
            Ok(bot_user) => {
                *polling_state = DiscordPollingState {
                    own_user_id: bot_user.id,
                    ..DiscordPollingState::default()
                }
            }
            Err(user_request_error) => client.outage_error = Some(user_request_error),
        }
        let mut discord_channel = Self {
            discord_config,
            client,
            state_directory,
            clock_and_entropy,
            polling_state,
            logged_games_by_id: BTreeMap::new(),
            fully_read_game_ids: BTreeSet::new(),
            picture_cache: PictureCache::default(),
        };
        let mut users_with_unreadable_game = BTreeSet::new();
        for configured_game in configured_games {
            // The error is reported when the game is processed.
            if catch_panic(|| {
                discord_channel.read_game_channel(configured_game, local_store, poll_report)
            })
            .is_err()
            {
                users_with_unreadable_game.extend(list_player_discord_ids(configured_game));
            }
        }
        let active_games = discord_channel
            .logged_games_by_id
            .values()
            .filter(|game| game.is_active_or_has_unconfirmed_posts());
        for user_id in
            active_games.flat_map(|game| game.player_discord_ids.clone()).collect::<BTreeSet<_>>()
        {
            let user_has_unreadable_game = users_with_unreadable_game.contains(&user_id);
            if let Err(read_error) =
                discord_channel.read_direct_messages(user_id, user_has_unreadable_game)
            {
                let logged_games_by_id = &discord_channel.logged_games_by_id;
                discord_channel.fully_read_game_ids.retain(|game_id| {
                    !logged_games_by_id[game_id].player_discord_ids.contains(&user_id)
                });
                if discord_channel.client.outage_error.is_none() {
                    poll_report.record_event(JudgeEvent::DirectMessagesUnreadable {
                        user_id: user_id.0,
                        cause: read_error,
                    });
                }
            }
        }
        discord_channel
    }

    /// # Errors
    /// If the game's file or its log cannot be read.
    fn read_game_channel(
        &mut self,
        configured_game: &ConfiguredGame,
        local_store: &Store,
        poll_report: &mut PollReport,
    ) -> Result<(), Error> {
        let game = read_game_trusting_stored_copy(&configured_game.game_file_path, local_store)?;
        let (game_id, channel_id) =
            (game.log().game_id(), self.discord_config.channel_ids_by_game[&configured_game.name]);
        if self.logged_games_by_id.contains_key(&game_id) {
            return Ok(());
        }
        let saved_message_log = self.state_directory.load_channel_specific_state(&game_id)?;
        let mut game_with_message_log = GameWithMessageLog {
            game_at_poll_start: game,
            channel_id,
            player_discord_ids: list_player_discord_ids(configured_game),
            message_log: saved_message_log,
        };
        match game_with_message_log.read_channel(&mut self.client, self.polling_state.own_user_id) {
            Ok(()) => drop(self.fully_read_game_ids.insert(game_id)),
            Err(read_error) if read_error.is_outage() || self.client.outage_error.is_some() => {}
            Err(read_error) => {
                let channel_unreadable_event =
                    JudgeEvent::ChannelUnreadable { channel_id: channel_id.0, cause: read_error };
                poll_report.record_game_event(
                    &configured_game.game_file_path,
                    None,
                    channel_unreadable_event,
                );
            }
        }
        self.logged_games_by_id.insert(game_id, game_with_message_log);
        Ok(())
    }

    pub(super) fn get_direct_channel(
        &mut self,
        user_id: Snowflake,
    ) -> Result<DirectChannel, DiscordError> {
        if let Some(direct_channel) = self.polling_state.direct_channels_by_user.get(&user_id) {
            return Ok(direct_channel.clone());
        }
        let direct_channel = DirectChannel {
            id: self.client.open_direct_channel(user_id)?,
            last_read_message_id: Snowflake::default(),
        };
        self.polling_state.direct_channels_by_user.insert(user_id, direct_channel.clone());
        Ok(direct_channel)
    }

    fn read_direct_messages(
        &mut self,
        user_id: Snowflake,
        user_has_unreadable_game: bool,
    ) -> Result<(), Error> {
        let DirectChannel { id: channel_id, last_read_message_id } =
            match self.get_direct_channel(user_id) {
                Err(direct_channel_error) if direct_channel_error.is_direct_message_refusal() => {
                    return Ok(());
                }
                direct_channel_result => direct_channel_result?,
            };
        let games_played_by_user = self
            .logged_games_by_id
            .values_mut()
            .filter(|game| game.player_discord_ids.contains(&user_id));
        let own_user_id = self.polling_state.own_user_id;
        let mut direct_message_reader = DirectMessageReader {
            user_id,
            own_user_id,
            user_games: games_played_by_user.collect(),
            has_unreadable_game: user_has_unreadable_game,
        };
        let pre_game_message_id = direct_message_reader
            .user_games
            .iter()
            .map(|game| game.message_log.pre_game_message_id)
            .min()
            .unwrap_or_default();
        let direct_messages = self.client.list_new_and_recent_messages(
            channel_id,
            last_read_message_id.max(pre_game_message_id),
        )?;
        let newest_id = direct_messages
            .last()
            .map_or(last_read_message_id, |message| last_read_message_id.max(message.id));
        let record_result =
            direct_message_reader.record_messages(direct_messages, last_read_message_id);
        direct_message_reader
            .user_games
            .into_iter()
            .try_for_each(|game| game.save_log(self.state_directory))?;
        record_result?;
        self.polling_state
            .direct_channels_by_user
            .insert(user_id, DirectChannel { id: channel_id, last_read_message_id: newest_id });
        Ok(())
    }

    pub fn close_and_report_outage(self, poll_report: &mut PollReport) {
        let Some(outage_error) = self.client.outage_error else { return };
        if let DiscordError::RateLimited { retry_delay, .. } = outage_error {
            let delay_seconds = retry_delay.as_secs_f64().ceil() as u32;
            self.polling_state.rate_limited_until =
                Some(UnixTime::now(self.clock_and_entropy).add_seconds(delay_seconds));
        }
        poll_report.record_event(JudgeEvent::DiscordUnavailable(outage_error));
    }
}
