//! Sends each post once, across crashes and outages.

use super::DiscordChannel;
use crate::dice::Digest;
use crate::game::{Error, Game};
use crate::judge::discord::api::Snowflake;
use crate::judge::discord::game_log::{
    JudgePostMetadata, LoggedMessageKind, UnconfirmedDiscordPost,
};
use crate::judge::discord::post::DiscordPost;
use crate::judge::discord::reader::GameWithMessageLog;
use crate::judge::error::{DiscordError, JudgeError, TransportError};
use crate::judge::move_files::load_move_files_to_forward;
use crate::render::PictureCache;
use crate::storage::MoveFileDirectory;

/// Discord accepts up to 25 characters.
const NONCE_CHARACTER_COUNT: usize = 24;

impl DiscordChannel<'_> {
    /// # Panics
    /// Unless [`Channel::receive_messages`] has succeeded for `game`.
    pub(super) fn get_game_with_message_log(&mut self, game: &Game) -> &mut GameWithMessageLog {
        self.logged_games_by_id
            .get_mut(&game.log().game_id())
            .expect("the game's messages were received")
    }

    /// Sends the post that `create_post` returns, unless one for `post_key` was sent before. It goes
    /// to `direct_channel_id`, or else to the game's channel.
    pub(super) fn send_post_once(
        &mut self,
        game: &Game,
        post_key: &str,
        direct_channel_id: Option<Snowflake>,
        (turn_number, post_metadata): (u32, JudgePostMetadata),
        create_post: impl FnOnce(&mut PictureCache) -> Result<DiscordPost, Error>,
    ) -> Result<Result<(), DiscordError>, Error> {
        let (game_id, state_directory) = (game.log().game_id(), self.state_directory);
        let game_with_message_log =
            self.logged_games_by_id.get_mut(&game_id).expect("the game's messages were received");
        let channel_id = direct_channel_id.unwrap_or(game_with_message_log.message_log.channel_id);
        let mut post_nonce =
            Digest::from_text(&format!("{game_id} {channel_id} {post_key}")).to_string();
        post_nonce.truncate(NONCE_CHARACTER_COUNT);
        if game_with_message_log
            .message_log
            .iter_judge_posts()
            .any(|(_, sent_post_metadata)| sent_post_metadata.nonce == post_nonce)
        {
            return Ok(Ok(()));
        }
        let (outgoing_post, post_metadata) = (
            create_post(&mut self.picture_cache)?,
            JudgePostMetadata { nonce: post_nonce.clone(), ..post_metadata },
        );
        game_with_message_log.message_log.take_unconfirmed_post(&post_nonce);
        let post_text = outgoing_post.content.clone();
        game_with_message_log.message_log.unconfirmed_posts.push(UnconfirmedDiscordPost {
            channel_id,
            content: post_text,
            turn_number,
            metadata: post_metadata.clone(),
        });
        game_with_message_log.save_log(state_directory)?;
        let create_result = self.client.create_message(channel_id, &outgoing_post, &post_nonce);
        let message_log = &mut self.get_game_with_message_log(game).message_log;
        // After an outage the post may exist, and the next poll looks for it.
        if !create_result.as_ref().is_err_and(DiscordError::is_outage) {
            message_log.take_unconfirmed_post(&post_nonce);
        }
        Ok(create_result.map(|created_message| {
            message_log.add_entry(
                created_message,
                turn_number,
                LoggedMessageKind::JudgePost(post_metadata),
            )
        }))
    }

    /// Posts each side's move files of `turn_number`. They precede the turn's report, whose post
    /// marks the turn as sent.
    pub(super) fn send_move_files(
        &mut self,
        game: &Game,
        file_directory: &MoveFileDirectory,
        turn_number: u32,
    ) -> Result<(), TransportError<Error>> {
        let move_files =
            load_move_files_to_forward(game, file_directory, turn_number..=turn_number, None)
                .map_err(TransportError::Transient)?;
        for side_files in
            move_files.chunk_by(|left_file, right_file| left_file.side == right_file.side)
        {
            let post_key = format!("turn {turn_number} files {}", side_files[0].side);
            self.send_to_game_channel(game, &post_key, JudgePostMetadata::default(), |_| {
                Ok(DiscordPost::from_move_files(side_files))
            })?;
        }
        Ok(())
    }

    pub(super) fn send_to_game_channel(
        &mut self,
        game: &Game,
        post_key: &str,
        post_metadata: JudgePostMetadata,
        create_post: impl FnOnce(&mut PictureCache) -> Result<DiscordPost, Error>,
    ) -> Result<(), TransportError<Error>> {
        // The log has no cursor for the channel yet, and the reason is already reported.
        if !self.get_game_with_message_log(game).is_log_for_configured_channel() {
            return Err(TransportError::ServerUnavailable(JudgeError::ChannelNeverRead.into()));
        }
        self.send_post_once(game, post_key, None, (game.turn().number, post_metadata), create_post)
            .map_err(TransportError::Transient)?
            .map_err(DiscordError::into_transport_error)
    }
}
