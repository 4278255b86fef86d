//! A decoded input: its text, mail headers and attachments.

use super::attached_file::AttachedFile;

/// A decoded text, and the name by which diagnostics refer to it.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The label in diagnostics, usually a path.
    pub name: String,
    /// The content, after any MIME and HTML decoding.
    pub text: String,
    /// How many lines came before this text in what the user sent.
    pub line_offset: u32,
    /// The same lines as they were typed, if `text` was rewritten by extraction.
    pub raw_text: Option<String>,
    /// Present if this is the body of a mail.
    pub mail: Option<MailMetadata>,
    /// The text attachments of a mail, or the later mails of a mailbox.
    pub attachments: Vec<Source>,
    /// The files that are recorded with the orders in this message, unless they contain orders themselves.
    pub attached_files: Vec<AttachedFile>,
}

/// The headers of a mail. All but `received_timestamp` are only its sender's claims.
#[derive(Clone, Debug, Default)]
pub struct MailMetadata {
    /// The Unix timestamp of the first `Received` header, which the recipient's own server wrote.
    pub received_timestamp: Option<i64>,
    /// The address in the `From` header, in lower case. A mailing list may put its own address
    /// there, so the display name precedes it in a mail that has a `List-Id`.
    pub sender: String,
    /// The decoded `Subject` header, or an empty string.
    pub subject: String,
    /// The id in each `Message-ID` header. If there are several, a reply may refer to any.
    pub message_ids: Vec<String>,
    /// The id of the mail that it replies to.
    pub in_reply_to: Option<String>,
    /// The names of attachments that are not text.
    pub unread_attachments: Vec<String>,
    /// Text that is no evidence of what was read: the body that was not chosen in a mail with both
    /// plain text and HTML, or the content of a Discord message that was edited.
    pub alternative_text: Option<String>,
    /// Present if this is a Discord message, whose sender and time are Discord's statements.
    pub discord: Option<DiscordMetadata>,
}

/// What Discord states about a message.
#[derive(Clone, Copy, Debug)]
pub struct DiscordMetadata {
    /// When it was posted, since the Unix epoch.
    pub timestamp_milliseconds: i64,
    /// Of two messages in one millisecond, the later has the greater id.
    pub message_id: u64,
    /// Whether a judge reads it, so that a code block of orders is meant to be played.
    pub is_read_by_judge: bool,
}

impl MailMetadata {
    pub(crate) fn is_for_discord_judge(&self) -> bool {
        self.discord.is_some_and(|discord_metadata| discord_metadata.is_read_by_judge)
    }
}

impl Source {
    /// Wraps `decoded_text` without decoding it. For a file's bytes, use [`Source::decode_all`].
    pub fn new(source_name: impl Into<String>, decoded_text: impl Into<String>) -> Self {
        Self { name: source_name.into(), text: decoded_text.into(), ..Self::default() }
    }

    /// Returns the lines as they were typed, from line `line_offset + 1` of the input.
    pub fn get_raw_text(&self) -> &str {
        self.raw_text.as_deref().unwrap_or(&self.text)
    }

    /// Returns this source, and then its attachments.
    pub fn iter_parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.attachments)
    }
}
