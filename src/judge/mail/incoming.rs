//! Parses an incoming mail: detects automated senders, and extracts its reply tokens.

use std::collections::BTreeSet;

use mail_parser::{HeaderName, Message, MessageParser, TextList};

use super::sending_limit::is_sending_limit_message;
use crate::dice::Digest;
use crate::format::UnixTime;
use crate::input::{SizeLimit, Source};
use crate::judge::error::JudgeError;
use crate::judge::event::IgnoreReason;
use crate::judge::message::{ClassifiedMessageBody, IncomingMessage, Sender};
use crate::judge::token::ReplyToken;

/// A longer message id is not referenced, so that no reply header exceeds the line length limit.
const MAX_MESSAGE_ID_LENGTH: usize = 250;
/// RFC 5321, section 4.5.3.1.3.
const MAX_ADDRESS_LENGTH: usize = 254;

/// A mail's headers, by which it can be rejected before its body is parsed.
pub struct MailHeaders<'a> {
    parsed_headers: Message<'a>,
    raw_mail: &'a [u8],
}

impl<'a> MailHeaders<'a> {
    pub fn parse(raw_mail: &'a [u8]) -> Option<Self> {
        MessageParser::new()
            .parse_headers(raw_mail)
            .map(|parsed_headers| Self { parsed_headers, raw_mail })
    }

    /// Returns the first token of each header called `header_name`, in lower case.
    fn iter_header_first_tokens(&self, header_name: &str) -> impl Iterator<Item = String> {
        self.parsed_headers.headers().all(header_name).map(|header| {
            let header_value = String::from_utf8_lossy(header.raw_value()).to_ascii_lowercase();
            header_value.trim().split([';', '(', ' ', '\t']).next().unwrap_or_default().into()
        })
    }

    /// Returns the `From` address, which is not authenticated.
    pub fn get_sender_address(&self) -> Option<&str> {
        self.parsed_headers.from()?.first()?.address()
    }

    /// Returns whether the mail may be a bounce, whose tokens are in its body.
    pub fn may_be_bounce(&self) -> bool {
        self.is_multipart_report() || self.is_bounce()
    }

    fn is_multipart_report(&self) -> bool {
        self.parsed_headers.is_content_type("multipart", "report")
    }

    /// Returns the kind of automated mail that this is, if any (RFC 3834, section 2, and common
    /// conventions).
    pub fn classify_automated_mail(
        &self,
        judge_address: &str,
        player_addresses: &BTreeSet<String>,
    ) -> Option<IgnoreReason> {
        let has_any_header = |searched_header_names: &[&str]| {
            searched_header_names
                .iter()
                .any(|header_name| self.iter_header_first_tokens(header_name).next().is_some())
        };
        let sender_address = self.get_sender_address().unwrap_or_default();
        let sender_local_part =
            sender_address.split('@').next().unwrap_or_default().to_ascii_lowercase();
        if self.is_multipart_report()
            || self.iter_header_first_tokens("return-path").any(|return_path| return_path == "<>")
            || (["mailer-daemon", "postmaster"].contains(&&*sender_local_part)
                && !player_addresses.contains(&sender_address.to_lowercase()))
            || has_any_header(&["x-failed-recipients"])
        {
            Some(IgnoreReason::BounceOrReceipt)
        } else if self
            .iter_header_first_tokens("auto-submitted")
            .any(|auto_submitted_value| auto_submitted_value != "no")
            || self
                .iter_header_first_tokens("precedence")
                .any(|precedence_value| precedence_value == "auto_reply")
            || has_any_header(&["x-autoreply", "x-autorespond"])
            || sender_address.eq_ignore_ascii_case(judge_address)
        {
            Some(IgnoreReason::AutomaticReply)
        } else if has_any_header(&["list-id", "list-post", "mailing-list"])
            || self
                .iter_header_first_tokens("precedence")
                .any(|precedence_value| precedence_value == "list")
        {
            // `List-Unsubscribe` is not among these, as some providers add it to personal mail.
            Some(IgnoreReason::MailingList)
        } else if self
            .iter_header_first_tokens("precedence")
            .any(|precedence_value| ["bulk", "junk"].contains(&&*precedence_value))
        {
            Some(IgnoreReason::AutomaticReply)
        } else {
            None
        }
    }

    /// Returns whether this reports a delivery failure, not a delay (RFC 3464, section 2.3.3). A
    /// plain-text bounce is detected by a header, or by the subject that qmail uses.
    pub fn is_bounce(&self) -> bool {
        let is_failed_action_line = |raw_mail_line: &str| {
            let (field_name, field_value) = raw_mail_line.split_once(':').unwrap_or_default();
            field_name.eq_ignore_ascii_case("action")
                && field_value.trim().eq_ignore_ascii_case("failed")
        };
        if self.is_multipart_report() {
            return String::from_utf8_lossy(self.raw_mail).lines().any(is_failed_action_line);
        }
        self.iter_header_first_tokens("x-failed-recipients").next().is_some()
            || self
                .parsed_headers
                .subject()
                .is_some_and(|subject| subject.eq_ignore_ascii_case("failure notice"))
    }

    /// Returns a bounce's raw text, and its decoded parts, in which it may have encoded the original.
    fn decode_bounce_text(&self) -> String {
        let mut bounce_text = String::from_utf8_lossy(self.raw_mail).into_owned();
        let parsed_mail = SizeLimit::MESSAGE
            .check_length(self.raw_mail.len())
            .ok()
            .and_then(|()| MessageParser::new().parse(self.raw_mail));
        for mime_part in parsed_mail.iter().flat_map(Message::parts) {
            bounce_text.extend(["\n", &String::from_utf8_lossy(&mime_part.decoded())]);
        }
        bounce_text + "\n" + self.parsed_headers.subject().unwrap_or_default()
    }

    /// Returns the recipients besides the sender and the judge, in lower case. The judge's server
    /// names any other address that it delivers to the judge.
    fn list_other_recipients(&self, judge_address: &str) -> Vec<String> {
        let parsed_headers = &self.parsed_headers;
        let mut judge_and_sender_addresses: Vec<_> = ["delivered-to", "x-original-to"]
            .into_iter()
            .flat_map(|header_name| self.iter_header_first_tokens(header_name))
            .map(|bracketed_address| bracketed_address.trim_matches(['<', '>']).to_owned())
            .collect();
        judge_and_sender_addresses.extend(
            [Some(judge_address), self.get_sender_address()]
                .into_iter()
                .flatten()
                .map(str::to_lowercase),
        );
        let recipient_headers = [HeaderName::To, HeaderName::Cc, HeaderName::Bcc]
            .into_iter()
            .flat_map(|header_name| parsed_headers.headers().all(header_name));
        let mut recipient_addresses = Vec::new();
        for address_list in recipient_headers.filter_map(|header| header.value().as_address()) {
            let header_addresses = address_list
                .mailboxes()
                .filter_map(|recipient_mailbox| recipient_mailbox.address());
            recipient_addresses.extend(header_addresses.map(str::to_lowercase));
        }
        recipient_addresses
            .retain(|recipient_address| !judge_and_sender_addresses.contains(recipient_address));
        recipient_addresses
    }

    pub fn find_reply_tokens(&self) -> Vec<ReplyToken> {
        if self.is_bounce() {
            return ReplyToken::find_all_in_text(&self.decode_bounce_text());
        }
        let find_tokens_newest_first = |message_ids: Option<TextList>| -> Vec<_> {
            message_ids
                .iter()
                .flat_map(TextList::iter)
                .rev()
                .flat_map(ReplyToken::find_all_in_text)
                .collect()
        };
        let subject_tokens =
            ReplyToken::find_all_in_text(self.parsed_headers.subject().unwrap_or_default());
        [
            find_tokens_newest_first(self.parsed_headers.in_reply_to()),
            find_tokens_newest_first(self.parsed_headers.references()),
            subject_tokens,
        ]
        .concat()
    }

    /// Parses the body. `reply_tokens` must be non-empty, and all belong to one seat.
    pub fn parse_incoming_message(
        &self,
        inbox_id: String,
        arrived_at: UnixTime,
        reply_tokens: &[ReplyToken],
        judge_address: &str,
    ) -> IncomingMessage {
        let is_bounce = self.is_bounce();
        let message_body = match is_bounce {
            true => ClassifiedMessageBody::Bounce {
                is_sending_limit: is_sending_limit_message(&self.decode_bounce_text()),
            },
            false => Source::from_mail("your mail", self.raw_mail).map_or_else(
                |read_error| {
                    ClassifiedMessageBody::RejectedWithError(
                        JudgeError::UnreadableMail(read_error).into(),
                        Box::default(),
                    )
                },
                |body_source| ClassifiedMessageBody::Text(body_source.into()),
            ),
        };
        let message_id = self.parsed_headers.message_id();
        let mut deduplication_headers_and_body = vec![
            message_id.unwrap_or_default().into(),
            self.parsed_headers.date().map(|date| date.to_rfc3339()).unwrap_or_default(),
            reply_tokens[0].seat_token.to_string(),
        ];
        if let ClassifiedMessageBody::Text(body_source) = &message_body {
            deduplication_headers_and_body.extend(
                body_source
                    .iter_parts()
                    .map(|mail_part| mail_part.text.replace('\r', "").trim_end().into()),
            );
        }
        let is_valid_reference_id = |message_id_header: &&str| {
            message_id_header.len() <= MAX_MESSAGE_ID_LENGTH
                && message_id_header
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte))
        };
        let latest_referenced_token = reply_tokens.iter().find(|reply_token| {
            reply_token.seed_inputs_hash.is_some() || reply_token.reply_id.is_some()
        });
        let sender_address = self.get_sender_address().unwrap_or_default();
        IncomingMessage {
            inbox_mail_or_channel_id: inbox_id,
            message_id: message_id.filter(is_valid_reference_id).map(Into::into),
            sender_identity: Sender::TokenHolder {
                token: reply_tokens[0].seat_token,
                address: sender_address[..sender_address.floor_char_boundary(MAX_ADDRESS_LENGTH)]
                    .to_lowercase(),
                other_recipients: match is_bounce {
                    true => Vec::new(),
                    false => self.list_other_recipients(judge_address),
                },
            },
            arrived_at,
            deduplication_digest: Digest::hash_lines(
                deduplication_headers_and_body.iter().map(String::as_str),
            ),
            preceding_report_hashes: reply_tokens
                .iter()
                .filter_map(|reply_token| reply_token.seed_inputs_hash)
                .collect(),
            report_epoch_at_arrival: None,
            referenced_reply_id: latest_referenced_token
                .and_then(|reply_token| reply_token.reply_id.clone()),
            referenced_report_hash: latest_referenced_token
                .and_then(|reply_token| reply_token.seed_inputs_hash),
            body: message_body,
        }
    }
}
