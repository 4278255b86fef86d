//! Processes one game during a poll.

use super::channel::{Channel, ConfiguredGame, ReceivedMessages};
use super::config::JudgeConfig;
use super::delivery_state::DeliveryState;
use super::event::{JudgeEvent, PollReport};
use super::move_files::delete_unused_files;
use super::state_directory::StateDirectory;
use crate::dice::Digest;
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{SeatName, UnixTime};
use crate::game::{Error, Game};
use crate::session::Handling;
use crate::storage::{GameFile, Store};

/// The state that all games share during one poll.
pub struct PollContext<'a> {
    pub judge_config: &'a JudgeConfig,
    pub store: &'a Store,
    pub clock_and_entropy: &'a ClockAndEntropyEnvironment,
    pub state_directory: &'a StateDirectory,
    pub channel: &'a mut dyn Channel,
    /// When the poll began to read messages.
    pub started_at: UnixTime,
    /// When an earlier poll last found a server unavailable.
    pub last_server_outage_at: Option<UnixTime>,
    pub should_resend_undelivered: bool,
    pub processed_game_ids: Vec<Digest>,
    pub poll_report: &'a mut PollReport,
}

pub struct GameProcessor<'a, 'b> {
    pub poll_context: &'a mut PollContext<'b>,
    pub configured_game: &'a ConfiguredGame<'a>,
    game_id: Digest,
    /// All the game's messages that arrived by this time have been read. `None` if any is unreadable.
    pub all_messages_read_until: Option<UnixTime>,
    /// Whether a later message in this poll may replace the one that is being handled.
    pub has_newer_orders_from_sender: bool,
    pub delivery_state: DeliveryState,
    saved_delivery_state: DeliveryState,
    /// Whether the delivery state's file may contain earlier versions.
    has_uncompacted_state_file: bool,
}

impl PollContext<'_> {
    pub fn process_game(&mut self, configured_game: &ConfiguredGame) -> Result<(), Error> {
        let mut game_file = GameFile::open(&configured_game.game_file_path, self.store)?;
        configured_game.validate(
            &game_file.desk,
            &mut self.processed_game_ids,
            self.poll_report,
        )?;
        // A bot may have orders pending, and the file may lack records that a crashed poll stored.
        game_file.apply(&[], Handling::default())?;
        game_file.was_stale = false;

        let game_id = game_file.desk.game.log().game_id();
        let delivery_state = self.state_directory.load_delivery_state(&game_id)?;
        let mut game_processor = GameProcessor {
            poll_context: self,
            configured_game,
            game_id,
            all_messages_read_until: None,
            has_newer_orders_from_sender: false,
            saved_delivery_state: delivery_state.clone(),
            has_uncompacted_state_file: false,
            delivery_state,
        };
        let report_destination =
            game_processor.poll_context.channel.get_report_destination(configured_game);
        game_processor.delivery_state.reset_if_destination_changed(report_destination);
        game_processor.sync_players(&game_file.desk.game);
        // An unsent reply may report errors in its recipient's orders, so that deadline is suspended.
        let player_delivery_states = game_processor.delivery_state.player_delivery_states.iter();
        let deadline_exempt_seats: Vec<_> = player_delivery_states
            .filter(|(_, player_delivery_state)| !player_delivery_state.queued_replies.is_empty())
            .map(|(seat_name, _)| seat_name.clone())
            .collect();
        game_processor.handle_pending_messages(&mut game_file)?;
        game_processor.enforce_deadline(&mut game_file, &deadline_exempt_seats)?;
        let game_desk = game_file.into_desk();
        game_processor.sync_players(&game_desk.game);
        game_processor.queue_private_views(&game_desk)?;
        let game = game_desk.game;
        game_processor.save_delivery_state()?;
        let send_result = game_processor.send_pending_messages(&game);
        game_processor.save_and_compact_delivery_state().and(send_result)?;
        self.channel.finish_game_poll(&game, configured_game)
    }
}

impl GameProcessor<'_, '_> {
    fn sync_players(&mut self, game: &Game) {
        self.delivery_state.sync_player_delivery_states(
            game,
            self.configured_game.player_addresses,
            self.poll_context.clock_and_entropy,
        );
    }

    fn handle_pending_messages(&mut self, game_file: &mut GameFile) -> Result<(), Error> {
        let PollContext { channel, started_at, .. } = self.poll_context;
        let ReceivedMessages { messages, is_complete } = channel.receive_messages(
            &game_file.desk.game,
            self.configured_game,
            &self.delivery_state,
        )?;
        self.all_messages_read_until = is_complete.then_some(*started_at);
        if messages.is_empty() {
            return Ok(());
        }
        let mut pending_messages = messages.into_iter();
        while let Some(incoming_message) = pending_messages.next() {
            let mut messages_after_current = pending_messages.as_slice().iter();
            self.has_newer_orders_from_sender = messages_after_current.any(|later_message| {
                later_message.has_new_orders_from_same_sender(&incoming_message)
            });
            self.handle_message(game_file, &incoming_message)?;
            self.save_delivery_state()?;
            self.poll_context
                .channel
                .acknowledge_message(incoming_message.inbox_mail_or_channel_id);
        }
        let move_file_directory = self.poll_context.store.get_move_file_directory(&self.game_id);
        delete_unused_files(&move_file_directory, &game_file.desk, &self.delivery_state);
        Ok(())
    }

    pub fn record_event(&mut self, seat_name: &SeatName, judge_event: JudgeEvent) {
        let game_path = &self.configured_game.game_file_path;
        self.poll_context.poll_report.record_game_event(game_path, Some(seat_name), judge_event);
    }

    pub fn save_delivery_state(&mut self) -> Result<(), Error> {
        if self.delivery_state != self.saved_delivery_state {
            self.poll_context
                .state_directory
                .append_delivery_state(&self.game_id, &self.delivery_state)?;
            self.saved_delivery_state = self.delivery_state.clone();
            self.has_uncompacted_state_file = true;
        }
        Ok(())
    }

    /// Saves the delivery state, and removes the earlier versions from its file.
    fn save_and_compact_delivery_state(self) -> Result<(), Error> {
        if !self.has_uncompacted_state_file && self.delivery_state == self.saved_delivery_state {
            return Ok(());
        }
        self.poll_context.state_directory.save_delivery_state(&self.game_id, &self.delivery_state)
    }
}
