//! The messages that the judge and a channel exchange.

use serde::{Deserialize, Serialize};

use super::delivery_state::{PlayerDeliveryState, SentReportMetadata};
use super::token::{SeatToken, StateHash};
use crate::dice::Digest;
use crate::document::Document;
use crate::format::{SeatIndex, SeatName, UnixTime};
use crate::game::Error;
use crate::input::Source;

/// A mail that the mailbox dates this long before a report is early, even if it was first listed
/// later: it was moved from another folder.
const MAX_CLOCK_SKEW_SECONDS: u32 = 3600;

pub struct IncomingMessage {
    /// Where the channel found it: a mail's id in the inbox, or the id of a Discord channel.
    pub inbox_mail_or_channel_id: String,
    /// The id by which a reply refers to it.
    pub message_id: Option<String>,
    pub sender_identity: Sender,
    /// By the service's clock, which the sender cannot set.
    pub arrived_at: UnixTime,
    /// Identical for every delivery of one message.
    pub deduplication_digest: Digest,
    /// The seed inputs hashes of reports that are proven to precede it.
    pub preceding_report_hashes: Vec<StateHash>,
    /// For a mail, the inbox's epoch when it was first listed. Each poll that sends a report ends an epoch.
    pub report_epoch_at_arrival: Option<u64>,
    /// The id of the judge's reply that it responds to, if any.
    pub referenced_reply_id: Option<String>,
    /// The seed inputs hash of the report that it responds to, if any.
    pub referenced_report_hash: Option<StateHash>,
    pub body: ClassifiedMessageBody,
}

pub enum Sender {
    /// The service has authenticated the seat's player.
    Seat(SeatName),
    /// Anybody who has seen a seat's token.
    TokenHolder {
        token: SeatToken,
        /// The `From` address, in lower case.
        address: String,
        /// The addresses besides the judge's and `address` that also got the mail, in lower case.
        other_recipients: Vec<String>,
    },
}

pub enum ClassifiedMessageBody {
    Text(Box<Source>),
    /// It is answered with the error, and any luck in the text counts as seen.
    RejectedWithError(Error, Box<Source>),
    /// The new text of a message that was read before.
    Edit(Box<Source>),
    /// A notification that one of the judge's mails was not delivered.
    Bounce {
        is_sending_limit: bool,
    },
    /// A mail that a mailing list distributed, with its token.
    MailingListPost,
}

impl IncomingMessage {
    /// Whether it has the sender of `earlier_message`, and seems to have orders of its own.
    pub fn has_new_orders_from_same_sender(&self, earlier_message: &Self) -> bool {
        let has_same_sender = match (&self.sender_identity, &earlier_message.sender_identity) {
            (Sender::Seat(seat_name), Sender::Seat(earlier_name)) => seat_name == earlier_name,
            (
                Sender::TokenHolder { token, .. },
                Sender::TokenHolder { token: earlier_token, .. },
            ) => token == earlier_token,
            _ => false,
        };
        let has_any_turn_line =
            |body_source: &Source| body_source.text.lines().any(|line| line.starts_with("turn:"));
        has_same_sender
            && self.deduplication_digest != earlier_message.deduplication_digest
            && matches!(&self.body, ClassifiedMessageBody::Text(body_source) if has_any_turn_line(body_source))
    }

    /// Whether it arrived after the first report with the seed inputs of `sent_report_metadata`, as
    /// far as the inbox shows. The epoch does not depend on the judge's clock agreeing with the
    /// mailbox's.
    pub fn has_arrived_after_report(&self, sent_report_metadata: &SentReportMetadata) -> bool {
        let Some(report_epoch_at_arrival) = self.report_epoch_at_arrival else { return false };
        let was_listed_after_report = sent_report_metadata
            .report_epoch_when_sent
            .is_some_and(|report_epoch| report_epoch < report_epoch_at_arrival);
        let allowed_skew_seconds = if was_listed_after_report { MAX_CLOCK_SKEW_SECONDS } else { 0 };
        sent_report_metadata.first_sent_at <= self.arrived_at.add_seconds(allowed_skew_seconds)
    }
}

/// The judge's answer to one message.
pub struct JudgeReply<'a> {
    pub answered_message: &'a IncomingMessage,
    pub document: &'a Document,
    /// Whether it shows orders that only their sender may see.
    pub is_confidential: bool,
    pub outcome: MessageOutcome,
}

impl JudgeReply<'_> {
    /// Returns the value that a response has in [`IncomingMessage::referenced_reply_id`].
    pub fn get_id(&self) -> String {
        self.answered_message.deduplication_digest.to_short_hex()
    }
}

/// What happened to a message's orders.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MessageOutcome {
    #[default]
    NotPlayed,
    #[serde(rename = "held")]
    HeldForConfirmation,
    Accepted,
}

/// Why a report is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotificationKind {
    Invitation,
    UpdatedStateReport,
    RequestedReportCopy,
    DeadlineReminder,
    FinalReportToReplacedPlayer,
}

/// A report that is due for one seat.
pub struct ReportNotification {
    pub kind: NotificationKind,
    pub seat_name: SeatName,
    pub seat_index: SeatIndex,
    /// The player's state before the report is sent.
    pub recipient_state: PlayerDeliveryState,
    /// The value of `recipient_state.last_report` once it is sent.
    pub sent_report_metadata: SentReportMetadata,
    pub created_at: UnixTime,
}

impl ReportNotification {
    /// Returns the first closed turn to report. If none is new, the last is repeated, for its board.
    pub fn get_first_turn_number(&self) -> u32 {
        let closed_turn_count = self.sent_report_metadata.closed_turn_count;
        self.recipient_state.last_report.map_or(closed_turn_count, |last_report| {
            closed_turn_count.min(last_report.closed_turn_count + 1)
        })
    }

    /// Returns the missed turn of which the player has not yet been told.
    pub fn get_unreported_missed_turn(&self) -> Option<u32> {
        let previously_reported_missed_turn = self
            .recipient_state
            .last_report
            .and_then(|last_report_metadata| last_report_metadata.last_missed_turn);
        self.sent_report_metadata
            .last_missed_turn
            .filter(|&turn_number| previously_reported_missed_turn < Some(turn_number))
    }

    pub fn has_held_orders(&self) -> bool {
        self.recipient_state.has_held_orders_for_state(self.sent_report_metadata.seed_inputs_hash)
    }
}
