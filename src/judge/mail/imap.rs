//! Reads an IMAP folder (RFC 3501). It is opened with EXAMINE, which is read-only.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use io_imap::client::{ImapClient, ImapClientError, ImapClientStd};
use io_imap::rfc3501::fetch::{ImapMessageFetchError, ImapMessageFetchOptions};
use io_imap::types::fetch::{MessageDataItem, MessageDataItemName, Section};
use io_imap::types::mailbox::Mailbox;

use super::account::MailAccount;
use super::imap_login::{log_in_to_imap, to_mail_error};
use super::{FetchedMail, Inbox, InboxCursor, TransportError};
use crate::env::ClockAndEntropyEnvironment;
use crate::format::UnixTime;
use crate::input::SizeLimit;
use crate::judge::error::MailError;

struct ImapInbox<'a> {
    account: &'a MailAccount,
    client: ImapClientStd,
    uid_validity: Option<NonZeroU32>,
    is_mailbox_empty: bool,
    server_alerts: BTreeSet<String>,
    /// The number of consecutive mails that have broken the connection.
    consecutive_disconnect_count: u32,
}

pub fn open_imap_inbox<'a>(
    account: &'a MailAccount,
    clock_and_entropy: &ClockAndEntropyEnvironment,
    inbox_cursor: &mut InboxCursor,
) -> Result<(Box<dyn Inbox + 'a>, Vec<String>), MailError> {
    let mut inbox = ImapInbox::open(account)?;
    let MailAccount { username, host, imap_folder, .. } = account;
    // UIDs mean nothing once UIDVALIDITY changes, or if there is none (section 2.3.1.1).
    let uid_validity = inbox.uid_validity.map_or_else(
        || u64::from_le_bytes(clock_and_entropy.generate_random_bytes()),
        |uid_validity| uid_validity.get().into(),
    );
    inbox_cursor
        .reset_if_mailbox_changed(format!("{username} {host} {imap_folder} {uid_validity}"));
    let mail_uids = inbox.list_uids_after(inbox_cursor.processed_uid_watermark)?;
    let leading_processed_count = mail_uids
        .iter()
        .take_while(|uid| inbox_cursor.processed_mail_ids.contains(&uid.to_string()))
        .count();
    inbox_cursor.processed_uid_watermark = mail_uids[..leading_processed_count]
        .last()
        .copied()
        .unwrap_or(inbox_cursor.processed_uid_watermark);
    let pending_mail_ids = inbox_cursor.prune_and_list_pending_ids(
        mail_uids[leading_processed_count..].iter().map(u32::to_string).collect(),
    );
    Ok((Box::new(inbox), pending_mail_ids))
}

fn find_uid(data_items: &[MessageDataItem]) -> Option<u32> {
    data_items.iter().find_map(|data_item| match data_item {
        MessageDataItem::Uid(uid) => Some(uid.get()),
        _ => None,
    })
}

impl<'a> ImapInbox<'a> {
    fn open(account: &'a MailAccount) -> Result<Self, MailError> {
        let (mut client, imap_folder) = (log_in_to_imap(account)?, &account.imap_folder);
        let examine_output = Mailbox::try_from(imap_folder.clone())
            .map_err(MailError::from_external)
            .and_then(|imap_mailbox| {
                client.examine(imap_mailbox, Default::default()).map_err(to_mail_error)
            })
            .map_err(|mail_error| MailError::CannotOpenImapFolder {
                imap_folder: imap_folder.clone(),
                cause: mail_error.into(),
            })?;
        Ok(Self {
            account,
            client,
            uid_validity: examine_output.data.uid_validity,
            is_mailbox_empty: examine_output.data.exists == Some(0),
            server_alerts: examine_output.alerts.into_iter().collect(),
            consecutive_disconnect_count: 0,
        })
    }

    /// Returns the data items of each mail in the response to `UID FETCH`.
    fn fetch_data_items(
        &mut self,
        uid_set: &str,
        item_names: Vec<MessageDataItemName<'static>>,
    ) -> Result<Vec<Vec<MessageDataItem<'static>>>, ImapClientError> {
        let fetch_by_uid_options = ImapMessageFetchOptions { uid: true, ..Default::default() };
        let uid_set = uid_set.parse().expect("UIDs are positive integers");
        let fetch_output = self.client.fetch(uid_set, item_names.into(), fetch_by_uid_options)?;
        self.server_alerts.extend(fetch_output.alerts);
        Ok(fetch_output.data.into_values().map(|data_items| data_items.into_inner()).collect())
    }

    /// Returns the UIDs that are greater than `last_uid`, in ascending order.
    fn list_uids_after(&mut self, last_uid: u32) -> Result<Vec<u32>, MailError> {
        if self.is_mailbox_empty {
            return Ok(Vec::new());
        }
        let uid_range = format!("{}:*", last_uid.saturating_add(1));
        let data_items_per_mail = self
            .fetch_data_items(&uid_range, vec![MessageDataItemName::Uid])
            .map_err(to_mail_error)?;
        let mail_uids: BTreeSet<_> =
            data_items_per_mail.iter().filter_map(|data_items| find_uid(data_items)).collect();
        // A range to `*` always includes the last mail, however low its UID (section 6.4.8).
        Ok(mail_uids.into_iter().filter(|&uid| uid > last_uid).collect())
    }

    /// Fetches `body_section` of a mail, or all of it.
    fn fetch_mail_section(
        &mut self,
        uid_text: &str,
        body_section: Option<Section<'static>>,
    ) -> Result<FetchedMail, TransportError> {
        let is_whole_mail = body_section.is_none();
        let max_byte_count = NonZeroU32::MIN.saturating_add(SizeLimit::MESSAGE.max_bytes() as u32);
        let body_item_name = MessageDataItemName::BodyExt {
            section: body_section,
            partial: Some((0, max_byte_count)),
            peek: true,
        };
        let data_items_per_mail = self
            .fetch_data_items(uid_text, vec![MessageDataItemName::InternalDate, body_item_name])
            .map_err(|fetch_error| match fetch_error {
                ImapClientError::MessageFetch(ImapMessageFetchError::No(_)) => {
                    TransportError::Transient(to_mail_error(fetch_error))
                }
                _ => {
                    self.consecutive_disconnect_count += u32::from(is_whole_mail);
                    self.reconnect_and_classify_error(to_mail_error(fetch_error))
                }
            })?;
        self.consecutive_disconnect_count = 0;
        // The server may also send unsolicited responses about other mails (section 7).
        let responses_matching_uid = data_items_per_mail
            .into_iter()
            .filter(|data_items| find_uid(data_items) == uid_text.parse().ok());
        let (mut mail_bytes, mut arrived_at) = (None, None);
        for data_item in responses_matching_uid.flatten() {
            match data_item {
                MessageDataItem::BodyExt { data, .. } => mail_bytes = data.into_option(),
                MessageDataItem::InternalDate(internal_date) => {
                    arrived_at = Some(UnixTime(internal_date.as_ref().timestamp()))
                }
                _ => {}
            }
        }
        let (mail_bytes, arrived_at) = mail_bytes
            .zip(arrived_at)
            .ok_or(TransportError::Transient(MailError::MissingFromFetchResponse))?;
        Ok(FetchedMail { bytes: mail_bytes.into_owned(), arrived_at })
    }

    /// Reconnects after `error`, which is transient if the same IMAP folder can be reopened.
    fn reconnect_and_classify_error(&mut self, error: MailError) -> TransportError {
        match (self.consecutive_disconnect_count < super::MAX_CONSECUTIVE_DISCONNECTS)
            .then(|| Self::open(self.account))
        {
            Some(Ok(reopened_inbox)) if reopened_inbox.uid_validity == self.uid_validity => {
                self.client = reopened_inbox.client;
                TransportError::Transient(error)
            }
            _ => TransportError::ServerUnavailable(self.account.add_server_context(error)),
        }
    }
}

impl Inbox for ImapInbox<'_> {
    fn fetch_mail(&mut self, uid_text: &str) -> Result<FetchedMail, TransportError> {
        self.fetch_mail_section(uid_text, None)
    }

    fn fetch_headers(&mut self, uid_text: &str) -> Option<FetchedMail> {
        self.fetch_mail_section(uid_text, Some(Section::Header(None))).ok()
    }

    fn describe_mail_location(&self, uid_text: &str) -> String {
        format!("UID {uid_text} in {} at {}", self.account.imap_folder, self.account.host)
    }

    fn close_and_take_alerts(&mut self) -> Vec<String> {
        let _ = self.client.logout();
        std::mem::take(&mut self.server_alerts).into_iter().collect()
    }
}
