//! The mail channel, over Maildir, IMAP and SMTP. It never modifies an inbox: no mail is deleted,
//! moved or marked.

mod account;
mod channel;
mod config;
mod credential;
mod imap;
mod imap_login;
mod inbound_queue;
mod incoming;
mod maildir;
mod outgoing;
mod protocol;
mod provider;
mod sending_limit;
mod smtp;
mod timeout_stream;
mod tls;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

pub use self::channel::{MailChannel, check_mail_servers};
use self::config::InboxOrOutboxConfig;
pub use self::config::{MailConfig, parse_mail_address};
use super::error::{MailError, TransportError};
use crate::env::ClockAndEntropyEnvironment;
use crate::format::UnixTime;
use serde::{Deserialize, Serialize};

pub struct FetchedMail {
    /// Truncated just past the size limit for one mail.
    pub bytes: Vec<u8>,
    /// By the mailbox's clock, which the sender cannot set.
    pub arrived_at: UnixTime,
}

/// Tracks the mails that need not be fetched again. It is only an optimization: the delivery
/// states record what was handled.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct InboxCursor {
    /// Identifies the mailbox that the ids belong to. For IMAP it includes the UIDVALIDITY.
    #[serde(rename = "mailbox")]
    mailbox_id: String,
    /// For IMAP, every UID up to and including this one is processed.
    #[serde(rename = "floor")]
    processed_uid_watermark: u32,
    #[serde(rename = "passed")]
    processed_mail_ids: BTreeSet<String>,
    /// The number of polls that sent a report and then listed the inbox.
    #[serde(default)]
    #[serde(rename = "epoch")]
    current_report_epoch: u64,
    /// The epoch of each pending mail that was listed in an earlier one.
    #[serde(default)]
    #[serde(rename = "epochs_by_mail_id")]
    report_epochs_by_mail_id: BTreeMap<String, u64>,
}

impl InboxCursor {
    pub fn mark_processed(&mut self, inbox_mail_id: String) {
        self.processed_mail_ids.insert(inbox_mail_id);
    }

    fn reset_if_mailbox_changed(&mut self, mailbox_id: String) {
        if self.mailbox_id != mailbox_id {
            *self = Self { mailbox_id, ..Self::default() };
        }
    }

    fn get_report_epoch_at_arrival(&self, inbox_mail_id: &str) -> u64 {
        self.report_epochs_by_mail_id
            .get(inbox_mail_id)
            .copied()
            .unwrap_or(self.current_report_epoch)
    }

    /// Starts a new epoch, which includes every mail but the `pending_mail_ids` of the latest listing.
    fn advance_epoch_after_report(&mut self, pending_mail_ids: Vec<String>) {
        let pair_id_with_arrival_epoch = |inbox_mail_id: String| {
            let report_epoch_at_arrival = self.get_report_epoch_at_arrival(&inbox_mail_id);
            (inbox_mail_id, report_epoch_at_arrival)
        };
        self.report_epochs_by_mail_id =
            pending_mail_ids.into_iter().map(pair_id_with_arrival_epoch).collect();
        self.current_report_epoch += 1;
    }

    /// Returns the `present_mail_ids` that are not processed, and forgets ids that no longer exist.
    fn prune_and_list_pending_ids(&mut self, present_mail_ids: Vec<String>) -> Vec<String> {
        let (processed_mail_ids, pending_mail_ids): (Vec<_>, _) = present_mail_ids
            .into_iter()
            .partition(|inbox_mail_id| self.processed_mail_ids.contains(inbox_mail_id));
        self.processed_mail_ids = processed_mail_ids.into_iter().collect();
        pending_mail_ids
    }
}

pub trait Inbox {
    fn fetch_mail(&mut self, inbox_mail_id: &str) -> Result<FetchedMail, TransportError>;

    /// Fetches at least the headers of a mail that could not be read in full.
    fn fetch_headers(&mut self, inbox_mail_id: &str) -> Option<FetchedMail> {
        self.fetch_mail(inbox_mail_id).ok()
    }

    /// Describes where the operator can find the mail `inbox_mail_id`.
    fn describe_mail_location(&self, inbox_mail_id: &str) -> String;

    /// Disconnects, and returns the server's alerts for the account's owner.
    fn close_and_take_alerts(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// Returns the inbox, and the ids that `inbox_cursor` has not marked as processed, oldest first.
pub fn open_inbox<'a>(
    mailbox_config: &'a InboxOrOutboxConfig,
    clock_and_entropy: &ClockAndEntropyEnvironment,
    inbox_cursor: &mut InboxCursor,
) -> Result<(Box<dyn Inbox + 'a>, Vec<String>), MailError> {
    match mailbox_config {
        InboxOrOutboxConfig::Maildir(maildir_path) => {
            maildir::open_maildir_inbox(maildir_path, inbox_cursor)
                .map_err(|io_error| maildir::to_maildir_io_error(maildir_path, io_error))
        }
        InboxOrOutboxConfig::Server(imap_account) => {
            imap::open_imap_inbox(imap_account, clock_and_entropy, inbox_cursor)
                .map_err(|error| imap_account.add_server_context(error))
        }
    }
}

/// Connects on first use. Once the server is unavailable, it is not retried in the same poll.
pub struct Outbox<'a> {
    mailbox_config: &'a InboxOrOutboxConfig,
    from_address: &'a str,
    clock_and_entropy: &'a ClockAndEntropyEnvironment,
    transport_open_result: Option<Result<OutboxTransport<'a>, MailError>>,
}

enum OutboxTransport<'a> {
    Maildir(maildir::MaildirOutbox),
    Smtp(Box<smtp::SmtpSession<'a>>),
}

impl<'a> Outbox<'a> {
    pub fn new(
        mailbox_config: &'a InboxOrOutboxConfig,
        from_address: &'a str,
        clock_and_entropy: &'a ClockAndEntropyEnvironment,
    ) -> Self {
        Self { mailbox_config, from_address, clock_and_entropy, transport_open_result: None }
    }

    fn get_or_open_transport(&mut self) -> &mut Result<OutboxTransport<'a>, MailError> {
        self.transport_open_result.get_or_insert_with(|| match self.mailbox_config {
            InboxOrOutboxConfig::Maildir(maildir_path) => {
                maildir::MaildirOutbox::open(maildir_path).map(OutboxTransport::Maildir)
            }
            InboxOrOutboxConfig::Server(smtp_account) => smtp::SmtpSession::open(smtp_account)
                .map(|smtp_session| OutboxTransport::Smtp(smtp_session.into())),
        })
    }

    pub fn can_send_messages(&mut self) -> bool {
        self.get_or_open_transport().is_ok()
    }

    pub fn send_mail(&mut self, to_address: &str, raw_mail: &str) -> Result<(), TransportError> {
        let (from_address, clock_and_entropy) = (self.from_address, self.clock_and_entropy);
        let send_result = match self.get_or_open_transport() {
            Ok(OutboxTransport::Maildir(maildir_outbox)) => maildir_outbox
                .deliver_mail(raw_mail, clock_and_entropy)
                .map_err(TransportError::ServerUnavailable),
            Ok(OutboxTransport::Smtp(smtp_session)) => {
                smtp_session.send_mail(from_address, to_address, raw_mail)
            }
            Err(transport_open_error) => {
                Err(TransportError::ServerUnavailable(transport_open_error.clone()))
            }
        };
        if let Err(TransportError::ServerUnavailable(server_error)) = &send_result {
            self.transport_open_result = Some(Err(server_error.clone()));
        }
        send_result
    }

    /// Connects, and asks the server whether it accepts the sender. No mail is sent.
    pub fn check_sender(&mut self) -> Result<(), MailError> {
        let from_address = self.from_address;
        match self.get_or_open_transport() {
            Ok(OutboxTransport::Smtp(smtp_session)) => smtp_session.check_sender(from_address),
            Ok(OutboxTransport::Maildir(_)) => Ok(()),
            Err(transport_open_error) => Err(transport_open_error.clone()),
        }
    }

    /// Closes the connection. Returns an error if the outbox was used and was unavailable.
    pub fn close(self) -> Result<(), MailError> {
        if let Some(OutboxTransport::Smtp(smtp_session)) = self.transport_open_result.transpose()? {
            smtp_session.close();
        }
        Ok(())
    }
}

/// A connection that one mail breaks is reopened. This many in a row count as an outage.
const MAX_CONSECUTIVE_DISCONNECTS: u32 = 5;

/// Unix and Windows report a timeout with different error kinds.
fn is_timeout(io_error: &io::Error) -> bool {
    matches!(io_error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut)
}
