//! Discord as a [`Channel`].

mod polling;
mod posting;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use self::polling::DiscordPollingState;
use super::attachments::download_move_files;
use super::client::DiscordClient;
use super::config::DiscordConfig;
use super::game_log::{GameMessageLog, JudgePostMetadata};
use super::post::{
    DiscordPost, add_turn_report_to_post, create_player_notice_posts, take_sole_short_notice,
};
use super::reader::{DirectChannel, GameWithMessageLog};
use super::requests::list_unhandled_messages;
use super::transcript::update_discord_transcript_file;
use crate::dice::Digest;
use crate::document::Document;
use crate::env::ClockAndEntropyEnvironment;
use crate::format::SeatName;
use crate::game::{Error, Game};
use crate::judge::channel::{Channel, ChannelKind, ConfiguredGame, ReceivedMessages};
use crate::judge::delivery_state::{DeliveryState, PlayerDeliveryState, ReportDestination};
use crate::judge::error::{DiscordError, JudgeError, TransportError};
use crate::judge::message::{JudgeReply, MessageOutcome, NotificationKind, ReportNotification};
use crate::judge::state_directory::StateDirectory;
use crate::judge::templates;
use crate::render::PictureCache;
use crate::storage::MoveFileDirectory;

#[derive(Serialize, Deserialize)]
struct QueuedReply {
    post: DiscordPost,
    is_direct: bool,
    turn_number: u32,
    seat_name: SeatName,
    reply_id: String,
    /// `None` for a private view.
    #[serde(rename = "outcome")]
    answered_message_outcome: Option<MessageOutcome>,
}

pub struct DiscordChannel<'a> {
    discord_config: &'a DiscordConfig,
    client: DiscordClient<'a>,
    state_directory: &'a StateDirectory,
    clock_and_entropy: &'a ClockAndEntropyEnvironment,
    polling_state: &'a mut DiscordPollingState,
    logged_games_by_id: BTreeMap<Digest, GameWithMessageLog>,
    /// The games whose channel and players' direct messages were all read.
    fully_read_game_ids: BTreeSet<Digest>,
    picture_cache: PictureCache,
}

impl Channel for DiscordChannel<'_> {
    fn get_kind(&self) -> ChannelKind {
        ChannelKind::Discord
    }

    fn get_report_destination(&self, configured_game: &ConfiguredGame) -> ReportDestination {
        ReportDestination::DiscordChannel(
            self.discord_config.channel_ids_by_game[&configured_game.name].0,
        )
    }

    fn receive_messages(
        &mut self,
        game: &Game,
        configured_game: &ConfiguredGame,
        delivery_state: &DeliveryState,
    ) -> Result<ReceivedMessages, Error> {
        let game_id = game.log().game_id();
        let Some(logged_game) = self.logged_games_by_id.get_mut(&game_id) else {
            // One of these failed when the poll began.
            Game::read(&configured_game.game_file_path)?;
            self.state_directory.load_channel_specific_state::<GameMessageLog>(&game_id)?;
            return Err(JudgeError::GameChangedDuringPoll.into());
        };
        let is_complete = self.fully_read_game_ids.contains(&game_id);
        if is_complete && !logged_game.message_log.unconfirmed_posts.is_empty() {
            logged_game.message_log.unconfirmed_posts.clear();
            logged_game.message_log.has_unsaved_changes = true;
        }
        logged_game.save_log(self.state_directory)?;
        // Messages are handled in order, so none is while an earlier one may be unread.
        let mut unhandled_messages = match is_complete {
            true => list_unhandled_messages(
                &logged_game.message_log,
                delivery_state,
                self.polling_state.own_user_id,
            ),
            false => Vec::new(),
        };
        // The turn that a message will find is not known yet, so only the rules are asked.
        if game.require_exact_revision_rules()?.accepts_move_files() {
            for incoming_message in &mut unhandled_messages {
                download_move_files(&mut self.client, &logged_game.message_log, incoming_message)?;
            }
        }
        Ok(ReceivedMessages { messages: unhandled_messages, is_complete })
    }

    fn can_send_messages(&mut self) -> bool {
        self.client.outage_error.is_none()
    }

    fn compose_reply(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        _: &PlayerDeliveryState,
        judge_reply: &JudgeReply,
    ) -> String {
        let was_in_channel = judge_reply.answered_message.inbox_mail_or_channel_id
            == self.get_game_with_message_log(game).message_log.channel_id.to_string();
        let is_direct = !was_in_channel || judge_reply.is_confidential;
        let mut reply_document = judge_reply.document.clone();
        if was_in_channel && is_direct && game.turn().is_sealed() {
            reply_document.add_text(templates::PUBLIC_ORDERS_NOTICE);
        }
        let answered_message_id = judge_reply
            .answered_message
            .message_id
            .as_ref()
            .and_then(|message_id| message_id.parse().ok());
        let queued_reply = QueuedReply {
            post: DiscordPost {
                referenced_message_id: answered_message_id.filter(|_| was_in_channel != is_direct),
                ..DiscordPost::from_document(&reply_document, &mut self.picture_cache)
            },
            is_direct,
            turn_number: game.turn().number,
            seat_name: seat_name.clone(),
            reply_id: judge_reply.get_id(),
            answered_message_outcome: Some(judge_reply.outcome),
        };
        serde_json::to_string(&queued_reply).expect("strings and numbers are serializable")
    }

    fn compose_private_view(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        _: &PlayerDeliveryState,
        private_view_id: &str,
        private_view_document: &Document,
    ) -> String {
        let queued_reply = QueuedReply {
            post: DiscordPost::from_document(private_view_document, &mut self.picture_cache),
            is_direct: true,
            turn_number: game.turn().number,
            seat_name: seat_name.clone(),
            reply_id: private_view_id.into(),
            answered_message_outcome: None,
        };
        serde_json::to_string(&queued_reply).expect("strings and numbers are serializable")
    }

    fn send_reply(
        &mut self,
        game: &Game,
        recipient_state: &PlayerDeliveryState,
        composed_reply: &str,
    ) -> Result<(), TransportError<Error>> {
        let create_corrupt_state_error =
            || TransportError::Permanent(JudgeError::CorruptStateFile.into());
        let QueuedReply {
            post,
            is_direct,
            turn_number,
            seat_name,
            reply_id,
            answered_message_outcome,
        } = serde_json::from_str(composed_reply).map_err(|_| create_corrupt_state_error())?;
        let post_metadata = JudgePostMetadata {
            recipient_seat_and_reply_id: Some((seat_name.clone(), reply_id.clone())),
            ..JudgePostMetadata::default()
        };
        if !is_direct {
            return self.send_to_game_channel(game, &reply_id, post_metadata, |_| Ok(post));
        }
        let user_id = recipient_state.address.parse().map_err(|_| create_corrupt_state_error())?;
        let send_result = match self.get_direct_channel(user_id) {
            Ok(DirectChannel { id, .. }) => self
                .send_post_once(game, &reply_id, Some(id), (turn_number, post_metadata), |_| {
                    Ok(post)
                })
                .map_err(TransportError::Transient)?,
            Err(direct_channel_error) => Err(direct_channel_error),
        };
        match send_result {
            Err(send_error) if send_error.is_direct_message_refusal() => {
                let direct_message_refused_notice =
                    templates::render_direct_message_refusal(&seat_name, answered_message_outcome);
                self.send_to_game_channel(
                    game,
                    &reply_id,
                    JudgePostMetadata::default(),
                    |picture_cache| {
                        Ok(DiscordPost::from_document(
                            &direct_message_refused_notice,
                            picture_cache,
                        ))
                    },
                )
            }
            _ => send_result.map_err(DiscordError::into_transport_error),
        }
    }

    fn send_report(
        &mut self,
        game: &Game,
        notifications: &[ReportNotification],
        file_directory: &MoveFileDirectory,
    ) -> Result<(), TransportError<Error>> {
        let has_notification_of_kind = |notification_kind| {
            notifications.iter().any(|notification| notification.kind == notification_kind)
        };
        let format_notification_key =
            |ReportNotification {
                 seat_name,
                 recipient_state,
                 sent_report_metadata: report_metadata,
                 ..
             }: &ReportNotification| {
                format!(
                    "{seat_name} {} {} {} ",
                    recipient_state.address,
                    report_metadata.total_sent_report_count,
                    report_metadata.notifiable_state_hash
                )
            };
        let report_key: String = notifications.iter().map(format_notification_key).collect();
        let (is_invitation, last_turn_number) =
            (has_notification_of_kind(NotificationKind::Invitation), game.log().closed());
        let mut player_notice_posts = create_player_notice_posts(game, notifications);
        if is_invitation {
            let create_help_post = |picture_cache: &mut _| {
                Ok(DiscordPost::from_document(
                    &templates::render_help(ChannelKind::Discord),
                    picture_cache,
                ))
            };
            self.send_to_game_channel(
                game,
                &format!("{report_key}help"),
                JudgePostMetadata::default(),
                create_help_post,
            )?;
        }
        // A reminder is for a report that is already in the channel.
        if notifications
            .iter()
            .any(|notification| notification.kind != NotificationKind::DeadlineReminder)
        {
            let posted_turns = self
                .get_game_with_message_log(game)
                .message_log
                .iter_judge_posts()
                .filter_map(|(_, post_metadata)| post_metadata.reported_turn);
            let first_unposted_turn =
                posted_turns.max().map_or(last_turn_number, |turn_number| turn_number + 1);
            for turn_number in first_unposted_turn..last_turn_number {
                self.send_move_files(game, file_directory, turn_number)?;
                let post_metadata = JudgePostMetadata {
                    reported_turn: Some(turn_number),
                    ..JudgePostMetadata::default()
                };
                let create_post = |picture_cache: &mut _| {
                    add_turn_report_to_post(
                        DiscordPost::default(),
                        game,
                        turn_number,
                        false,
                        picture_cache,
                    )
                };
                self.send_to_game_channel(
                    game,
                    &format!("turn {turn_number}"),
                    post_metadata,
                    create_post,
                )?;
            }
            let post_metadata = JudgePostMetadata {
                reported_turn: Some(last_turn_number),
                seed_inputs_hash: notifications
                    .first()
                    .map(|notification| notification.sent_report_metadata.seed_inputs_hash),
                ..JudgePostMetadata::default()
            };
            if first_unposted_turn <= last_turn_number {
                self.send_move_files(game, file_directory, last_turn_number)?;
            }
            let inline_player_notice = take_sole_short_notice(&mut player_notice_posts);
            let create_post = |picture_cache: &mut _| {
                add_turn_report_to_post(
                    inline_player_notice,
                    game,
                    last_turn_number,
                    is_invitation,
                    picture_cache,
                )
            };
            self.send_to_game_channel(game, &report_key, post_metadata, create_post)?;
        }
        for (post_index, notice_post) in player_notice_posts.into_iter().enumerate() {
            let post_key = format!("{report_key}notice {post_index}");
            self.send_to_game_channel(game, &post_key, JudgePostMetadata::default(), |_| {
                Ok(notice_post)
            })?;
        }
        Ok(())
    }

    fn finish_game_poll(
        &mut self,
        polled_game: &Game,
        configured_game: &ConfiguredGame,
    ) -> Result<(), Error> {
        let state_directory = self.state_directory;
        let logged_game = self.get_game_with_message_log(polled_game);
        let transcript_result = update_discord_transcript_file(
            &mut logged_game.message_log,
            polled_game,
            &configured_game.game_file_path,
        );
        logged_game.save_log(state_directory).and(transcript_result)
    }
}
