//! Mail that has a seat's token but comes from another address. It is held until the player
//! returns a code that was sent only to the seat's own address.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::token::StateHash;
use crate::dice::{Digest, HexBytes};
use crate::format::{Log, MoveFileReference, UnixTime};
use crate::input::{AttachedFile, MailMetadata, Source};

/// These limits keep a token's thief from growing the delivery state.
const MAX_UNCONFIRMED_MAIL_COUNT: usize = 10;
const MAX_UNCONFIRMED_MAIL_BYTES: usize = 1 << 18;

pub type AliasConfirmationCode = HexBytes<6>;

/// One seat's other addresses, in lower case.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatAddressAliases {
    confirmed_addresses: BTreeSet<String>,
    /// The code that was sent for each address that is not yet confirmed.
    #[serde(rename = "codes_by_address")]
    pending_codes_by_address: BTreeMap<String, AliasConfirmationCode>,
    /// Oldest first.
    unconfirmed_mails: Vec<HeldAliasMail>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HeldAliasMail {
    pub sender_address: String,
    pub message_id: Option<String>,
    pub arrived_at: UnixTime,
    pub deduplication_digest: Digest,
    /// The game's seed inputs hash when it was read, if that state's report preceded it.
    pub preceding_report_hash: Option<StateHash>,
    pub referenced_reply_id: Option<String>,
    pub referenced_report_hash: Option<StateHash>,
    #[serde(rename = "content")]
    pub decoded_content: MailContent,
}

/// The parts of a decoded mail that determine its orders and their intent.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MailContent {
    subject: String,
    /// The name and text of the body, and then of each attachment.
    #[serde(rename = "parts")]
    part_names_and_texts: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    attached_files: Vec<AttachedFile>,
}

impl MailContent {
    pub fn from_source(message_source: &Source) -> Self {
        let non_game_attachments = message_source
            .attachments
            .iter()
            .filter(|attachment_source| !Log::is_game_file(&attachment_source.text));
        let body_and_attachments = [message_source].into_iter().chain(non_game_attachments);
        Self {
            subject: message_source
                .mail
                .as_ref()
                .map(|mail_metadata| mail_metadata.subject.clone())
                .unwrap_or_default(),
            part_names_and_texts: body_and_attachments
                .map(|part_source| (part_source.name.clone(), part_source.text.clone()))
                .collect(),
            attached_files: message_source
                .attached_files
                .iter()
                .map(AttachedFile::clone_without_content)
                .collect(),
        }
    }

    pub fn into_source(self) -> Source {
        let mut body_and_attachments = self
            .part_names_and_texts
            .into_iter()
            .map(|(part_name, part_text)| Source::new(part_name, part_text));
        let body_source = body_and_attachments.next().unwrap_or_default();
        let mail_metadata = MailMetadata { subject: self.subject, ..MailMetadata::default() };
        Source {
            mail: Some(mail_metadata),
            attachments: body_and_attachments.collect(),
            attached_files: self.attached_files,
            ..body_source
        }
    }

    fn count_bytes(&self) -> usize {
        self.subject.len()
            + self.attached_files.len() * MoveFileReference::MAX_NAME_LENGTH
            + self
                .part_names_and_texts
                .iter()
                .map(|(part_name, part_text)| part_name.len() + part_text.len())
                .sum::<usize>()
    }
}

impl SeatAddressAliases {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_confirmed_alias(&self, alias_address: &str) -> bool {
        self.confirmed_addresses.contains(alias_address)
    }

    pub fn has_sent_code(&self, alias_address: &str) -> bool {
        self.pending_codes_by_address.contains_key(alias_address)
    }

    pub fn has_unconfirmed_mail(&self) -> bool {
        !self.unconfirmed_mails.is_empty()
    }

    pub fn iter_held_files(&self) -> impl Iterator<Item = &AttachedFile> {
        self.unconfirmed_mails
            .iter()
            .flat_map(|held_mail| &held_mail.decoded_content.attached_files)
    }

    pub fn record_sent_code(
        &mut self,
        alias_address: &str,
        confirmation_code: AliasConfirmationCode,
    ) {
        self.pending_codes_by_address.insert(alias_address.into(), confirmation_code);
    }

    /// Stores `held_mail` in place of the oldest if there are too many. Returns `false` if it is too large.
    pub fn hold_mail(&mut self, held_mail: HeldAliasMail) -> bool {
        if held_mail.decoded_content.count_bytes() > MAX_UNCONFIRMED_MAIL_BYTES {
            return false;
        } else if self.unconfirmed_mails.len() >= MAX_UNCONFIRMED_MAIL_COUNT {
            self.unconfirmed_mails.remove(0);
        }
        self.unconfirmed_mails.push(held_mail);
        true
    }

    /// Confirms the address for which `confirmation_code` was sent, and returns it with its held mails.
    pub fn confirm_address(
        &mut self,
        confirmation_code: AliasConfirmationCode,
    ) -> Option<(String, Vec<HeldAliasMail>)> {
        let (alias_address, _) = self
            .pending_codes_by_address
            .extract_if(.., |_, sent_code| *sent_code == confirmation_code)
            .next()?;
        self.confirmed_addresses.insert(alias_address.clone());
        let held_mails = self
            .unconfirmed_mails
            .extract_if(.., |held_mail| held_mail.sender_address == alias_address)
            .collect();
        Some((alias_address, held_mails))
    }
}
