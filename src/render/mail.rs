//! A report as an email: plain text, an HTML alternative with its picture, and the game file.

use std::io::{self, Write};

use mail_builder::MessageBuilder;
use mail_builder::headers::{content_type::ContentType, raw::Raw};
use mail_builder::mime::MimePart;

use super::colour::ColourMode;
use super::html::render_preformatted;
use super::picture::{Picture, PictureCache};
use super::style::{Markup, PostStyle};
use crate::document::{Document, REPORT_LINE_WIDTH, to_single_line};

/// RFC 5321, section 4.5.3.1.3, less the angle brackets.
const MAX_ADDRESS_LENGTH: usize = 254;
const PICTURE_CONTENT_ID: &str = "board@turnseal.invalid";
const MAIL_CSS: &str = "th,td{text-align:left;vertical-align:top;padding:2px 10px 2px 0}";

/// An email to be serialized. Every header value is reduced to one line.
#[derive(Default)]
pub struct ReportMail<'a> {
    pub sender_address: Option<&'a str>,
    pub recipient_addresses: &'a [String],
    /// Defaults to the document's title.
    pub subject: Option<&'a str>,
    /// The `Message-ID` header's value, without its angle brackets.
    pub message_id: &'a str,
    /// The value of the `Date` header.
    pub sent_timestamp: i64,
    /// Additional headers, in ASCII.
    pub extra_headers: Vec<(&'static str, String)>,
    /// Each file's name and its content.
    pub attached_files: Vec<(&'a str, &'a [u8])>,
}

/// The text and the HTML of an email. Reports are added one at a time, since a `Document` takes
/// several times as much memory as its text.
pub struct MailBody {
    text_style: PostStyle,
    first_title: String,
    plain_text: String,
    body_html: String,
    /// The blocks that are not rendered yet, since they may have the last board, which is a picture.
    pending_document: Document,
}

impl MailBody {
    /// Creates an empty body, whose plain text is `line_width` columns wide.
    pub fn new(line_width: usize) -> Self {
        Self {
            text_style: PostStyle { markup: Markup::Text(ColourMode::Off), line_width },
            first_title: String::new(),
            plain_text: String::new(),
            body_html: format!(
                "<!doctype html>\n<html><head><style>{MAIL_CSS}</style></head><body>\n"
            ),
            pending_document: Document::default(),
        }
    }

    pub fn append_document(&mut self, document: Document) {
        if self.first_title.is_empty() {
            self.first_title = document.get_title().into();
        }
        if document.find_last_board_index().is_some()
            || self.pending_document.find_last_board_index().is_none()
        {
            self.render_pending_document(None);
            self.pending_document = document;
        } else {
            self.pending_document.append(document);
        }
    }

    fn render_pending_document(&mut self, picture_block_index: Option<usize>) {
        let document = &self.pending_document;
        if document.blocks.is_empty() {
            return;
        }
        self.text_style.append_blocks(&mut self.plain_text, &document.blocks);
        self.body_html += &document.to_html(|block_index, block| match Some(block_index) == picture_block_index {
            true => format!(
                r#"<p><img src="cid:{PICTURE_CONTENT_ID}" alt="The board" style="width:100%;max-width:640px"></p>"#
            ),
            false => render_preformatted(block),
        });
        self.body_html.push('\n');
    }

    fn into_mime_part(mut self, render_png: impl FnOnce(&Picture) -> Vec<u8>) -> MimePart<'static> {
        let board_block_index = self.pending_document.find_last_board_index();
        self.render_pending_document(board_block_index);
        let mut html_part = MimePart::new("text/html", self.body_html + "</body></html>\n");
        if board_block_index.is_some() {
            let png_bytes = render_png(&self.pending_document.to_picture());
            let picture_part =
                MimePart::new("image/png", png_bytes).cid(PICTURE_CONTENT_ID).header(
                    "Content-Disposition",
                    ContentType::new("inline").attribute("filename", "board.png"),
                );
            html_part = MimePart::new(
                ContentType::new("multipart/related").attribute("type", "text/html"),
                vec![html_part, picture_part],
            );
        }
        let text_part = MimePart::new("text/plain", self.plain_text + "\n");
        MimePart::new("multipart/alternative", vec![text_part, html_part])
    }
}

impl<'a> ReportMail<'a> {
    /// # Errors
    /// If `writer` fails.
    pub fn write_to(&self, mail_body: MailBody, writer: impl Write) -> io::Result<()> {
        self.build_message(mail_body, |board_picture| board_picture.to_png()).write_to(writer)
    }

    /// Serializes an email of `document` at the default width, reusing `picture_cache` across several emails.
    pub fn to_bytes_with_picture_cache(
        &self,
        picture_cache: &mut PictureCache,
        document: &Document,
    ) -> Vec<u8> {
        let mut mail_body = MailBody::new(REPORT_LINE_WIDTH);
        mail_body.append_document(document.clone());
        self.build_message(mail_body, |board_picture| {
            picture_cache.get_or_render_png(board_picture)
        })
        .write_to_vec()
        .expect("writing to memory cannot fail")
    }

    fn build_message(
        &self,
        mail_body: MailBody,
        render_png: impl FnOnce(&Picture) -> Vec<u8>,
    ) -> MessageBuilder<'a> {
        let subject = to_single_line(self.subject.unwrap_or(&mail_body.first_title));
        let mut message_builder = MessageBuilder::new().subject(subject).date(self.sent_timestamp);
        message_builder = message_builder.message_id(to_single_line(self.message_id));
        if let Some(sender_address) = self.sender_address {
            message_builder = message_builder.from(to_single_line(sender_address));
        }
        if !self.recipient_addresses.is_empty() {
            message_builder = message_builder.to(self
                .recipient_addresses
                .iter()
                .map(|recipient_address| to_single_line(recipient_address))
                .collect::<Vec<_>>());
        }
        for (header_name, header_value) in &self.extra_headers {
            message_builder =
                message_builder.header(*header_name, Raw::new(to_single_line(header_value)));
        }
        // Attached as binary, so that no mail client changes its line endings or shows it inline.
        let attachment_parts = self.attached_files.iter().map(|&(file_name, file_content)| {
            MimePart::new("application/octet-stream", file_content)
                .attachment(to_single_line(file_name))
        });
        let mime_parts: Vec<_> =
            [mail_body.into_mime_part(render_png)].into_iter().chain(attachment_parts).collect();
        message_builder.body(MimePart::new("multipart/mixed", mime_parts))
    }
}

/// Whether `candidate_address` is one bare address, which is safe to use in a header unescaped.
pub fn is_mail_address(candidate_address: &str) -> bool {
    let is_safe_address_part = |address_part: &str| {
        !address_part.is_empty()
            && address_part.chars().all(|character| {
                character.is_ascii_graphic() && !"@<>()[]\\,;:\"".contains(character)
            })
    };
    candidate_address.len() <= MAX_ADDRESS_LENGTH
        && candidate_address.split_once('@').is_some_and(|(local_part, domain)| {
            is_safe_address_part(local_part) && is_safe_address_part(domain)
        })
}
