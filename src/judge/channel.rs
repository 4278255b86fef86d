//! The interface between the judge and a medium on which games are played.
//!
//! A channel transports and formats messages, and says who sent them. Intent, deadlines and
//! delivery state are implemented once, above it.

use std::path::PathBuf;

use super::delivery_state::{
    DeliveryState, PlayerAddressBySeat, PlayerDeliveryState, ReportDestination,
};
use super::error::TransportError;
use super::message::{IncomingMessage, JudgeReply, ReportNotification};
use crate::document::Document;
use crate::format::SeatName;
use crate::game::{Error, Game};
use crate::storage::MoveFileDirectory;

#[derive(Clone, Copy, PartialEq)]
pub enum ChannelKind {
    /// Each player gets a report of their own.
    Mail,
    /// One post reports to all players.
    Discord,
}

/// A game file, and its entry under `players`.
pub struct ConfiguredGame<'a> {
    pub name: String,
    pub game_file_path: PathBuf,
    pub player_addresses: &'a PlayerAddressBySeat,
}

pub struct ReceivedMessages {
    /// Oldest first.
    pub messages: Vec<IncomingMessage>,
    /// Whether every message that had arrived for the game was read. If not, no deadline expires.
    pub is_complete: bool,
}

/// One poll's connection to a medium.
pub trait Channel {
    fn get_kind(&self) -> ChannelKind;

    /// Returns the value for [`DeliveryState::reset_if_destination_changed`].
    fn get_report_destination(&self, configured_game: &ConfiguredGame) -> ReportDestination;

    /// Returns the messages for `game` that are not acknowledged.
    fn receive_messages(
        &mut self,
        game: &Game,
        configured_game: &ConfiguredGame,
        delivery_state: &DeliveryState,
    ) -> Result<ReceivedMessages, Error>;

    /// Called once the message's effects are saved, so that it need not be read again.
    fn acknowledge_message(&mut self, _inbox_id: String) {}

    /// Returns the number that [`IncomingMessage::report_epoch_at_arrival`] exceeds for later arrivals.
    fn get_current_report_epoch(&self) -> Option<u64> {
        None
    }

    /// Whether messages can be sent. It may connect.
    fn can_send_messages(&mut self) -> bool;

    /// Serializes `judge_reply`, to be stored until [`Channel::send_reply`] succeeds.
    fn compose_reply(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        recipient_state: &PlayerDeliveryState,
        judge_reply: &JudgeReply,
    ) -> String;

    /// Like [`Channel::compose_reply`], for a message that answers none and that only the player of
    /// `recipient_state` may read.
    fn compose_private_view(
        &mut self,
        game: &Game,
        seat_name: &SeatName,
        recipient_state: &PlayerDeliveryState,
        private_view_id: &str,
        private_view_document: &Document,
    ) -> String;

    fn send_reply(
        &mut self,
        game: &Game,
        recipient_state: &PlayerDeliveryState,
        composed_reply: &str,
    ) -> Result<(), TransportError<Error>>;

    /// Sends the report for `notifications`, of which there is one unless reports are shared, and
    /// the reported turns' files from `file_directory`.
    fn send_report(
        &mut self,
        game: &Game,
        notifications: &[ReportNotification],
        file_directory: &MoveFileDirectory,
    ) -> Result<(), TransportError<Error>>;

    /// Called after the last message of this poll for `game` is sent.
    fn finish_game_poll(
        &mut self,
        _polled_game: &Game,
        _polled_game_config: &ConfiguredGame,
    ) -> Result<(), Error> {
        Ok(())
    }
}
