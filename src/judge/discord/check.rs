//! `judge --check` for Discord.

use std::collections::BTreeSet;

use super::client::DiscordClient;
use super::config::{DiscordConfig, list_player_discord_ids};
use crate::judge::channel::ConfiguredGame;
use crate::judge::event::{JudgeEvent, PollReport};

/// Tests the token, the content intent, and access to each game's channel and players. Nothing is posted.
pub fn check_discord_setup(
    discord_config: &DiscordConfig,
    configured_games: &[ConfiguredGame],
    poll_report: &mut PollReport,
) {
    let mut client = DiscordClient::new(discord_config);
    match client.get_own_user() {
        Ok(bot_user) => {
            poll_report.record_event(JudgeEvent::BotTokenChecked { bot_name: bot_user.username })
        }
        Err(user_request_error) => {
            return poll_report.record_event(JudgeEvent::DiscordUnavailable(user_request_error));
        }
    }
    if let Err(content_intent_error) = client.require_message_content_intent() {
        poll_report.record_event(JudgeEvent::Failure(content_intent_error.into()));
    }
    for configured_game in configured_games {
        let channel_id = discord_config.channel_ids_by_game[&configured_game.name];
        let channel_check_event = match client.get_latest_message_id(channel_id) {
            Ok(_) => JudgeEvent::ChannelChecked { channel_id: channel_id.0 },
            Err(read_error) => {
                JudgeEvent::ChannelUnreadable { channel_id: channel_id.0, cause: read_error }
            }
        };
        poll_report.record_game_event(&configured_game.game_file_path, None, channel_check_event);
    }
    for user_id in
        configured_games.iter().flat_map(list_player_discord_ids).collect::<BTreeSet<_>>()
    {
        if let Err(direct_channel_error) = client.open_direct_channel(user_id) {
            poll_report.record_event(JudgeEvent::DirectMessagesUnreadable {
                user_id: user_id.0,
                cause: direct_channel_error.into(),
            });
        }
    }
}
