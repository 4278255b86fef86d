//! Decodes a saved mail or mailbox into the text that its sender wrote.

use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{DateTime, HeaderName, Message, MessageParser, MessagePart, PartKind};

use super::archive::{extract_game_text, is_zip_archive};
use super::attached_file::AttachedFile;
use super::error::{ReadError, SizeLimit};
use super::html::{has_strikethrough_text, render_html_as_text};
use super::source::{MailMetadata, Source};
use super::text::decode_text;
use crate::format::{Log, packet};

/// How many bytes are searched for headers.
const MAX_HEADER_SEARCH_BYTES: usize = 1 << 16;
/// The head of each page that this program writes has this line.
const TURNSEAL_HTML_PAGE_MARKER: &str = r#"<link rel="icon" href="data:,">"#;

/// Whether `file_bytes` start with a mail's headers. Orders have the same shape, but other keys.
pub(super) fn is_mail(file_bytes: &[u8]) -> bool {
    let leading_bytes = &file_bytes[..file_bytes.len().min(MAX_HEADER_SEARCH_BYTES)];
    let leading_text = String::from_utf8_lossy(leading_bytes).to_ascii_lowercase();
    let leading_lines = leading_text.lines().skip(usize::from(leading_text.starts_with("from ")));
    let header_lines = leading_lines
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with([' ', '\t']));
    let parsed_header_names: Option<Vec<_>> =
        header_lines.map(|header_line| Some(header_line.split_once(':')?.0)).collect();
    let has_any_header = |expected_names: &[&str]| {
        parsed_header_names.iter().flatten().any(|header_name| expected_names.contains(header_name))
    };
    let has_address_headers =
        has_any_header(&["from"]) && has_any_header(&["subject", "date", "to"]);
    (has_address_headers
        || has_any_header(&["mime-version", "content-type", "message-id", "received"]))
        && !has_any_header(&["turn", "side", "rules"])
}

/// Decodes each mail in `file_bytes`, which are one mail or an mbox.
pub(super) fn decode_mails(source_name: &str, file_bytes: &[u8]) -> Result<Vec<Source>, ReadError> {
    if !file_bytes.starts_with(b"From ") {
        return Ok(vec![Source::from_mail(source_name, file_bytes)?]);
    }
    let mut raw_mails: Vec<Vec<u8>> = Vec::new();
    for mbox_entry_result in MessageIterator::new(file_bytes) {
        let mbox_entry = mbox_entry_result?;
        // Some programs leave a body's own `From ` line unescaped.
        match raw_mails.last_mut().filter(|_| !is_mail(mbox_entry.contents())) {
            Some(last_mail) => last_mail.extend(b"From\n".iter().chain(mbox_entry.contents())),
            None => raw_mails.push(mbox_entry.unwrap_contents()),
        }
    }
    let format_source_name = |mail_number| {
        if raw_mails.len() == 1 {
            source_name.into()
        } else {
            format!("{source_name}, mail {mail_number}")
        }
    };
    raw_mails
        .iter()
        .zip(1..)
        .map(|(raw_mail, mail_number)| {
            Source::from_mail(&format_source_name(mail_number), raw_mail)
        })
        .collect()
}

impl Source {
    /// Decodes one mail: its body, with lines numbered as its sender saw them, and its attachments.
    ///
    /// # Errors
    /// If it exceeds a limit, or is not a mail.
    pub fn from_mail(source_name: &str, mail_bytes: &[u8]) -> Result<Self, ReadError> {
        SizeLimit::MESSAGE.check_length(mail_bytes.len())?;
        let parsed_mail = MessageParser::new().parse(mail_bytes).ok_or(ReadError::NotAMail)?;
        let (body_text, alternative_text) = decode_chosen_and_alternative_bodies(&parsed_mail)?;
        let mut mail_source = Self::new(format!("the text of {source_name}"), body_text);
        let mut unread_attachment_names = Vec::new();
        for (attachment_part, attachment_number) in parsed_mail.attachments().zip(1..) {
            let file_name = attachment_part
                .attachment_name()
                .map_or_else(|| format!("attachment {attachment_number}"), Into::into);
            let mut attached_file = extract_attached_file(&parsed_mail, attachment_part);
            let attachment_text = match &attached_file {
                Some(extracted_file) if extracted_file.is_from_board_program() => None,
                _ => decode_mime_part_text(attachment_part)?,
            };
            match attachment_text {
                Some(attachment_text) => {
                    let part_name = format!("{file_name} in {source_name}");
                    attached_file = attached_file
                        .filter(|extracted_file| {
                            !is_turnseal_generated_file(
                                extracted_file,
                                attachment_part,
                                &attachment_text,
                            )
                        })
                        .map(|extracted_file| AttachedFile {
                            text_part_name: Some(part_name.clone()),
                            ..extracted_file
                        });
                    mail_source.attachments.push(Self::new(part_name, attachment_text));
                }
                None => unread_attachment_names.push(file_name),
            }
            mail_source.attached_files.extend(attached_file);
        }
        let from_mailbox = parsed_mail.from().and_then(|from_mailbox| from_mailbox.first());
        let is_from_mailing_list = parsed_mail.list_id().is_some();
        let sender_parts = from_mailbox.iter().flat_map(|sender_mailbox| {
            let list_member_name =
                sender_mailbox.name().filter(|_| is_from_mailing_list).map(String::from);
            [list_member_name, sender_mailbox.address().map(str::to_lowercase)]
        });
        mail_source.mail = Some(MailMetadata {
            received_timestamp: parse_received_timestamp(&parsed_mail),
            sender: sender_parts.flatten().collect::<Vec<_>>().join(" "),
            subject: parsed_mail.subject().unwrap_or_default().into(),
            message_ids: list_message_id_header_values(&parsed_mail),
            in_reply_to: parsed_mail
                .in_reply_to()
                .or_else(|| parsed_mail.references())
                .and_then(|message_ids| message_ids.last())
                .map(Into::into),
            unread_attachments: unread_attachment_names,
            alternative_text,
            discord: None,
        });
        Ok(mail_source)
    }
}

/// Returns `None` if `mime_part` belongs to the mail itself, as a signature or a logo does.
fn extract_attached_file(whole_mail: &Message, mime_part: MessagePart) -> Option<AttachedFile> {
    let media_type =
        mime_part.content_type().map(|content_type| content_type.ctype().to_lowercase());
    let is_embedded_image = media_type.as_deref() == Some("image")
        && mime_part.content_id().is_some_and(|content_id| {
            let content_id_url = format!("cid:{content_id}");
            let mut mail_html_body_texts =
                whole_mail.html_body().filter_map(|html_part| html_part.text());
            mail_html_body_texts.any(|html_text| html_text.contains(&content_id_url))
                || !mime_part
                    .content_disposition()
                    .is_some_and(|disposition_header| disposition_header.is_attachment())
        });
    if is_embedded_image || media_type.as_deref() == Some("message") {
        return None;
    }
    let attached_file = AttachedFile::new(mime_part.attachment_name()?, &mime_part.decoded());
    (attached_file.byte_count > 0 && !attached_file.has_generated_file_name())
        .then_some(attached_file)
}

/// Whether `attached_file`, which is `mime_part` and has `decoded_text`, is a game, a packet or a
/// page of this program.
fn is_turnseal_generated_file(
    attached_file: &AttachedFile,
    mime_part: MessagePart,
    decoded_text: &str,
) -> bool {
    let is_own_page = attached_file.get_extension() == "html"
        && String::from_utf8_lossy(&mime_part.decoded()).contains(TURNSEAL_HTML_PAGE_MARKER);
    is_own_page
        || Log::is_game_file(decoded_text)
        || !packet::decode_packets(decoded_text).is_empty()
}

/// Returns the time of the first `Received` header, since each server adds its own above the others
/// (RFC 5321, section 4.4). The sender can write any later header, and also the host name within the
/// first, so only the text after its last semicolon is read.
fn parse_received_timestamp(mail: &Message) -> Option<i64> {
    let first_received_header = mail.headers().all(HeaderName::Received).next()?;
    let header_text = String::from_utf8_lossy(first_received_header.raw_value());
    let received_date_time = DateTime::parse_rfc822(header_text.rsplit_once(';')?.1.trim_start())?;
    received_date_time.is_valid().then(|| received_date_time.to_timestamp())
}

fn list_message_id_header_values(mail: &Message) -> Vec<String> {
    let message_id_header_values = mail
        .headers()
        .all(HeaderName::MessageId)
        .filter_map(|message_id_header| message_id_header.value().as_text_list());
    message_id_header_values.flat_map(|id_list| id_list.iter()).map(String::from).collect()
}

/// Returns the plain-text body, unless the HTML alternative shows something that it has lost.
/// The second value is the body that was not chosen.
fn decode_chosen_and_alternative_bodies(
    mail: &Message,
) -> Result<(String, Option<String>), ReadError> {
    let plain_text = decode_and_join_mime_parts(mail.text_body())?;
    let is_html_alternative = |mime_part: &MessagePart| {
        matches!(mime_part.kind(), PartKind::Html) && !mime_part.in_text_body()
    };
    let html_alternatives: Vec<_> = mail.html_body().filter(is_html_alternative).collect();
    if html_alternatives.is_empty() {
        return Ok((plain_text, None));
    }
    let rendered_html_result = decode_and_join_mime_parts(mail.html_body());
    // Plain text cannot show what is struck out, and a mail program may leave it empty.
    if plain_text.trim().is_empty()
        || html_alternatives
            .iter()
            .filter_map(MessagePart::text)
            .any(|html_part_text| has_strikethrough_text(&html_part_text))
    {
        return Ok((rendered_html_result?, Some(plain_text)));
    }
    let is_quoted_line = |decoded_body_line: &str| decoded_body_line.starts_with('>');
    let count_key_lines = |candidate_body_text: &str| {
        candidate_body_text
            .lines()
            .filter(|line| !is_quoted_line(line) && line.contains(':'))
            .count()
    };
    let is_better_than_plain = |rendered_html: &String| {
        count_key_lines(rendered_html) > count_key_lines(&plain_text)
            || (rendered_html.lines().any(is_quoted_line)
                && !plain_text.lines().any(is_quoted_line))
    };
    Ok(match rendered_html_result.ok() {
        Some(rendered_html) if is_better_than_plain(&rendered_html) => {
            (rendered_html, Some(plain_text))
        }
        rendered_html => (plain_text, rendered_html),
    })
}

fn decode_and_join_mime_parts<'a>(
    body_parts_to_decode: impl Iterator<Item = MessagePart<'a>>,
) -> Result<String, ReadError> {
    let mut joined_text = String::new();
    for mime_part in body_parts_to_decode {
        joined_text += &decode_mime_part_text(mime_part)?.unwrap_or_default();
        joined_text.extend((!joined_text.ends_with('\n')).then_some('\n'));
    }
    Ok(joined_text)
}

/// Returns `None` for a picture, a word processor's file or an enclosed mail, which is a quotation.
fn decode_mime_part_text(mime_part: MessagePart) -> Result<Option<String>, ReadError> {
    let get_content_type_attribute = |attribute_name| {
        mime_part.content_type().and_then(|content_type| content_type.attribute(attribute_name))
    };
    let has_attribute_value = |attribute_name, expected_attribute_value: &str| {
        get_content_type_attribute(attribute_name).is_some_and(|attribute_value| {
            attribute_value.eq_ignore_ascii_case(expected_attribute_value)
        })
    };
    let is_utf_8 = get_content_type_attribute("charset").is_none()
        || has_attribute_value("charset", "utf-8")
        || has_attribute_value("charset", "us-ascii");
    let decoded_text = match mime_part.kind() {
        PartKind::Html => render_html_as_text(&mime_part.text().unwrap_or_default())?,
        // With no other charset declared, the bytes are decoded as a file's are.
        PartKind::Text if is_utf_8 => decode_text(&mime_part.decoded()),
        PartKind::Text => {
            mime_part.text().unwrap_or_default().replace(char::REPLACEMENT_CHARACTER, "\0")
        }
        // Any other archive, such as a word processor's file, is listed as unread.
        PartKind::Binary | PartKind::InlineBinary if is_zip_archive(&mime_part.decoded()) => {
            return Ok(extract_game_text(&mime_part.decoded()).ok());
        }
        PartKind::Binary | PartKind::InlineBinary if looks_like_text(&mime_part.decoded()) => {
            decode_text(&mime_part.decoded())
        }
        _ => return Ok(None),
    };
    let is_format_flowed = has_attribute_value("format", "flowed");
    Ok(Some(if is_format_flowed {
        join_flowed_lines(&decoded_text, has_attribute_value("delsp", "yes"))
    } else {
        decoded_text
    }))
}

/// A few invalid bytes near the start mean a wrong encoding, and more mean another kind of file.
fn looks_like_text(bytes: &[u8]) -> bool {
    let leading_text = decode_text(&bytes[..bytes.len().min(512)]);
    leading_text.matches('\0').count() <= 4
        && !leading_text.starts_with("{\\rtf")
        && !leading_text.starts_with("%PDF")
}

/// Joins the lines that `format=flowed` split (RFC 3676, section 4.1).
fn join_flowed_lines(text: &str, deletes_trailing_space: bool) -> String {
    let (mut joined_text, mut flowed_quote_depth) = (String::with_capacity(text.len()), None);
    for line in text.lines() {
        let unquoted_line = line.trim_start_matches('>');
        let quote_depth = line.len() - unquoted_line.len();
        let unstuffed_line = unquoted_line.strip_prefix(' ').unwrap_or(unquoted_line);
        let is_signature_delimiter = unstuffed_line == "-- ";
        if flowed_quote_depth != Some(quote_depth) || is_signature_delimiter {
            joined_text.extend(flowed_quote_depth.map(|_| '\n'));
            joined_text.extend(std::iter::repeat_n("> ", quote_depth));
        }
        flowed_quote_depth =
            (unstuffed_line.ends_with(' ') && !is_signature_delimiter).then_some(quote_depth);
        joined_text += &unstuffed_line[..unstuffed_line.len()
            - usize::from(flowed_quote_depth.is_some() && deletes_trailing_space)];
        joined_text.extend(flowed_quote_depth.is_none().then_some('\n'));
    }
    joined_text
}
