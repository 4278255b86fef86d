//! The events of a poll, for the operator. They never contain a token, a password, orders or luck.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::error::{DiscordError, JudgeError, MailError};
use super::message::NotificationKind;
use crate::document::{format_count, to_single_line};
use crate::format::{SeatName, UnixTime};
use crate::game::Error;

/// What happened. [`JudgeEvent::into_kind_and_message`] formats it for the operator.
pub enum JudgeEvent {
    // Incoming messages.
    SubmissionAccepted {
        turn_number: u32,
        has_orders: bool,
    },
    OrdersHeld {
        turn_number: u32,
    },
    OrdersStillHeld {
        turn_number: u32,
    },
    EchoedOrdersMissingLuck,
    MessageRejected,
    MessageEditRejected,
    DuplicateMessageIgnored,
    DuplicateOrdersIgnored,
    HelpRequested,
    ReportRequested,
    ReplyLimitExceeded {
        max_replies_per_day: usize,
    },
    // Mail's tokens and addresses.
    MailIgnored {
        inbox_mail_id: String,
        reason: IgnoreReason,
    },
    BounceReceived,
    RetiredTokenRejected,
    TokenReplacedOnRequest,
    ExposedTokenReplaced,
    TokenRenewalLimitExceeded {
        max_replies_per_day: usize,
    },
    AliasMailHeld {
        alias_address: String,
    },
    AliasMailUnreadableOrOversized {
        alias_address: String,
    },
    AliasConfirmed {
        alias_address: String,
    },
    // Deadlines and delivery.
    TurnMissed {
        turn_number: u32,
        consequence: MissConsequence,
    },
    MessageSent {
        message_kind: OutgoingMessageKind,
        recipient_address: String,
    },
    SendDeferred {
        message_kind: OutgoingMessageKind,
        recipient_address: String,
        failure_reason: String,
    },
    ReplyUndeliverable {
        saved_reply_path: PathBuf,
        failure_reason: String,
    },
    ReportUndeliverable {
        recipient_address: String,
        failure_reason: String,
    },
    DeadlineSuspended,
    // Mail servers.
    ServerAlert(String),
    InboxUnavailable(MailError),
    OutboxUnavailable(MailError),
    MailUnreadable(Box<UnreadableMail>),
    MailLeftUnprocessed {
        mail_count: usize,
    },
    InboxCheckPassed,
    OutboxCheckPassed,
    // Discord.
    DiscordUnavailable(DiscordError),
    ChannelUnreadable {
        channel_id: u64,
        cause: DiscordError,
    },
    DirectMessagesUnreadable {
        user_id: u64,
        cause: Error,
    },
    BotTokenChecked {
        bot_name: String,
    },
    ChannelChecked {
        channel_id: u64,
    },
    // Set-up.
    GameChecked,
    ConfigReloadFailed(Error),
    /// The game waits for a ruling, as the report's `pending_actions_text` says.
    RulingRequired {
        pending_actions_text: String,
    },
    Failure(Error),
}

impl From<JudgeError> for JudgeEvent {
    fn from(error: JudgeError) -> Self {
        Self::Failure(error.into())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum IgnoreReason {
    NotMail,
    BounceOrReceipt,
    MailingList,
    AutomaticReply,
    NoValidToken,
}

#[derive(Clone, Copy)]
pub enum MissConsequence {
    None,
    TurnReopened,
    BotTakesSeat,
    Forfeit,
    Draw,
}

#[derive(Clone, Copy)]
pub enum OutgoingMessageKind {
    Reply,
    Report { notification_kind: NotificationKind, closed_turn_count: u32 },
}

pub struct UnreadableMail {
    pub inbox_mail_id: String,
    pub cause: Error,
    /// Where the operator can find it.
    pub location_description: String,
    pub sender_and_arrival_time: Option<(String, UnixTime)>,
    pub is_game_known: bool,
}

impl JudgeEvent {
    fn into_kind_and_message(self) -> (PollEventKind, String) {
        use PollEventKind::*;
        match self {
            Self::SubmissionAccepted { turn_number, has_orders } => {
                let orders_or_luck_label = if has_orders { "orders" } else { "luck" };
                (SubmissionAccepted, format!("took {orders_or_luck_label} for turn {turn_number}"))
            }
            Self::OrdersHeld { turn_number } => {
                (HeldForConfirmation, format!("held orders for turn {turn_number}"))
            }
            Self::OrdersStillHeld { turn_number } => {
                (HeldForConfirmation, format!("still holds orders for turn {turn_number}"))
            }
            Self::EchoedOrdersMissingLuck => {
                (RequestAnswered, "read back orders that have no luck".into())
            }
            Self::MessageRejected => (Rejected, "refused a message".into()),
            Self::MessageEditRejected => (Rejected, "refused an edit of an earlier message".into()),
            Self::DuplicateMessageIgnored => {
                (Ignored, "ignored a message that was handled before".into())
            }
            Self::DuplicateOrdersIgnored => {
                (Ignored, "ignored orders that the game already holds".into())
            }
            Self::HelpRequested => (RequestAnswered, "was asked for help".into()),
            Self::ReportRequested => (RequestAnswered, "was asked for the report".into()),
            Self::ReplyLimitExceeded { max_replies_per_day } => {
                (Ignored, format!("gave no answer, past the limit of {max_replies_per_day} a day"))
            }
            Self::MailIgnored { inbox_mail_id: inbox_id, reason } => {
                (Ignored, format!("ignored {}: it is {reason}", format_inbox_mail_label(&inbox_id)))
            }
            Self::BounceReceived => (Ignored, "a mail came back undelivered".into()),
            Self::RetiredTokenRejected => (Rejected, "refused a mail with a retired token".into()),
            Self::TokenReplacedOnRequest => (RequestAnswered, "retired a token, as asked".into()),
            Self::ExposedTokenReplaced => {
                (RequestAnswered, "retired a token that was copied to others".into())
            }
            Self::TokenRenewalLimitExceeded { max_replies_per_day } => (
                Ignored,
                format!("gave no new token, past the limit of {max_replies_per_day} a day"),
            ),
            Self::AliasMailHeld { alias_address } => (
                HeldForConfirmation,
                format!("held a mail from <{alias_address}> until the seat's address confirms it"),
            ),
            Self::AliasMailUnreadableOrOversized { alias_address } => (
                Rejected,
                format!("dropped an unreadable or oversized mail from <{alias_address}>"),
            ),
            Self::AliasConfirmed { alias_address } => {
                (RequestAnswered, format!("confirmed the alias <{alias_address}>"))
            }
            Self::TurnMissed { turn_number, consequence } => {
                (RulingMade, format!("missed turn {turn_number}{consequence}"))
            }
            Self::MessageSent { message_kind, recipient_address } => {
                (MessageSent, format!("sent {message_kind} to {recipient_address}"))
            }
            Self::SendDeferred { message_kind, recipient_address, failure_reason } => (
                OperatorError,
                format!(
                    "{message_kind} to {recipient_address} is kept for a later pass: {failure_reason}"
                ),
            ),
            Self::ReplyUndeliverable { saved_reply_path, failure_reason: failure_reason_text } => (
                OperatorError,
                format!(
                    "an answer is set aside as {}: {failure_reason_text}",
                    saved_reply_path.display()
                ),
            ),
            Self::ReportUndeliverable { recipient_address, failure_reason } => (
                OperatorError,
                format!(
                    "the report to {recipient_address} is set aside, and no deadline runs for this seat: \
                     {failure_reason}. Correct the address, or run the judge with `--resend`"
                ),
            ),
            Self::DeadlineSuspended => {
                (OperatorError, "this seat's deadline is held until its messages are sent".into())
            }
            Self::ServerAlert(alert_text) => {
                (Notice, format!("the mail server says: {alert_text}"))
            }
            Self::InboxUnavailable(inbox_error) => (
                ServerOutage,
                format!("cannot read mail, so no deadline is enforced: {inbox_error}"),
            ),
            Self::OutboxUnavailable(outbox_error) => (
                ServerOutage,
                format!("cannot send mail, which is kept for a later pass: {outbox_error}"),
            ),
            Self::MailUnreadable(unreadable_mail) => (OperatorError, unreadable_mail.to_string()),
            Self::MailLeftUnprocessed { mail_count } => (
                OperatorError,
                format!(
                    "{} for a damaged or missing game, or a seat that is not under `players`",
                    format_count(mail_count, "mail waits", "mails wait")
                ),
            ),
            Self::InboxCheckPassed => (Notice, "the inbox can be read".into()),
            Self::OutboxCheckPassed => (Notice, "the outbox accepts mail from `address`".into()),
            Self::DiscordUnavailable(discord_error) => (
                ServerOutage,
                format!("cannot use Discord, so messages and deadlines wait: {discord_error}"),
            ),
            Self::ChannelUnreadable { channel_id, cause } => (
                OperatorError,
                format!(
                    "cannot read channel {channel_id}, so messages and deadlines wait: {cause}"
                ),
            ),
            Self::DirectMessagesUnreadable { user_id, cause } => (
                OperatorError,
                format!(
                    "cannot read the direct messages of user {user_id}, whose games wait: {cause}"
                ),
            ),
            Self::BotTokenChecked { bot_name } => {
                (Notice, format!("the token is that of the bot {bot_name}"))
            }
            Self::ChannelChecked { channel_id } => {
                (Notice, format!("the bot can see channel {channel_id}"))
            }
            Self::GameChecked => (Notice, "the game can be refereed".into()),
            Self::ConfigReloadFailed(config_error) => {
                (OperatorError, format!("the last good configuration stands: {config_error}"))
            }
            Self::RulingRequired { pending_actions_text } => (OperatorError, pending_actions_text),
            Self::Failure(error) => (OperatorError, error.to_string()),
        }
    }
}

/// Returns a label by which the operator can find the mail: its UID, or its file name.
fn format_inbox_mail_label(inbox_id: &str) -> String {
    format!("mail {}", inbox_id.split('/').next().unwrap_or_default())
}

impl fmt::Display for IgnoreReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotMail => "not a mail",
            Self::BounceOrReceipt => "a bounce or a receipt",
            Self::MailingList => "from a list",
            Self::AutomaticReply => "automatic",
            Self::NoValidToken => "missing a valid token",
        })
    }
}

impl fmt::Display for MissConsequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::None => "",
            Self::TurnReopened => ", which is asked for again",
            Self::BotTakesSeat => ", and the bot takes the seat",
            Self::Forfeit => ", and forfeits",
            Self::Draw => ", and the game is drawn",
        })
    }
}

impl fmt::Display for OutgoingMessageKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Report { notification_kind, closed_turn_count } = self else {
            return f.write_str("an answer");
        };
        match notification_kind {
            NotificationKind::Invitation => f.write_str("the invitation"),
            NotificationKind::UpdatedStateReport | NotificationKind::RequestedReportCopy => {
                write!(f, "the report after turn {closed_turn_count}")
            }
            NotificationKind::DeadlineReminder => {
                write!(f, "a reminder for turn {}", closed_turn_count + 1)
            }
            NotificationKind::FinalReportToReplacedPlayer => f.write_str("a last report"),
        }
    }
}

impl fmt::Display for UnreadableMail {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { inbox_mail_id: inbox_id, cause, location_description, .. } = self;
        write!(
            f,
            "cannot read {}: {cause}. It is {location_description}",
            format_inbox_mail_label(inbox_id)
        )?;
        if let Some((sender_address, arrived_at)) = &self.sender_and_arrival_time {
            write!(f, ", and came from {sender_address} at {arrived_at}")?;
        }
        f.write_str(match self.is_game_known {
            true => ". It is a player's, so no deadline runs in that player's game",
            false => ". It may be a player's, so no deadline runs in any game",
        })?;
        f.write_str(
            ". If this lasts, ask its sender to write again, wait until that mail is taken, and \
             then move this one to another folder",
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PollEventKind {
    #[serde(rename = "taken")]
    SubmissionAccepted,
    #[serde(rename = "refused")]
    Rejected,
    /// Legal orders were echoed, and await their sender's confirmation.
    #[serde(rename = "held")]
    HeldForConfirmation,
    /// Orders without luck were echoed, or a `report`, `help` or `new token` command was handled.
    #[serde(rename = "answered")]
    RequestAnswered,
    #[serde(rename = "ignored")]
    Ignored,
    #[serde(rename = "ruled")]
    RulingMade,
    #[serde(rename = "sent")]
    MessageSent,
    /// Information for the operator, which needs no immediate action.
    #[serde(rename = "notice")]
    Notice,
    /// A server is unavailable, or asks for a message to be retried later.
    #[serde(rename = "outage")]
    ServerOutage,
    /// An error that the operator must fix.
    #[serde(rename = "trouble")]
    OperatorError,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PollEvent {
    pub kind: PollEventKind,
    /// The game's file name.
    #[serde(rename = "game")]
    pub game_file_name: Option<String>,
    #[serde(rename = "seat")]
    pub seat_name: Option<SeatName>,
    #[serde(rename = "words")]
    pub message: String,
}

impl PollEvent {
    fn new(judge_event: JudgeEvent) -> Self {
        let (event_kind, event_text) = judge_event.into_kind_and_message();
        Self {
            kind: event_kind,
            game_file_name: None,
            seat_name: None,
            message: to_single_line(&event_text),
        }
    }

    pub fn is_error(&self) -> bool {
        matches!(self.kind, PollEventKind::ServerOutage | PollEventKind::OperatorError)
    }
}

impl fmt::Display for PollEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.game_file_name, &self.seat_name) {
            (Some(game_file_name), Some(seat_name)) => {
                write!(f, "{game_file_name}, {seat_name}: ")?
            }
            (Some(game_file_name), None) => write!(f, "{game_file_name}: ")?,
            _ => {}
        }
        f.write_str(&self.message)
    }
}

#[derive(Debug, Default)]
pub struct PollReport {
    pub events: Vec<PollEvent>,
}

impl PollReport {
    pub fn has_outage(&self) -> bool {
        self.events.iter().any(|poll_event| poll_event.kind == PollEventKind::ServerOutage)
    }

    pub fn has_error(&self) -> bool {
        self.events.iter().any(PollEvent::is_error)
    }

    /// Records an event that is not specific to one game.
    pub fn record_event(&mut self, judge_event: impl Into<JudgeEvent>) {
        self.events.push(PollEvent::new(judge_event.into()));
    }

    pub(super) fn record_game_event(
        &mut self,
        game_path: &Path,
        seat_name: Option<&SeatName>,
        judge_event: impl Into<JudgeEvent>,
    ) {
        let game_file_name =
            game_path.file_name().map(|file_name| to_single_line(&file_name.to_string_lossy()));
        self.events.push(PollEvent {
            game_file_name,
            seat_name: seat_name.cloned(),
            ..PollEvent::new(judge_event.into())
        });
    }
}
