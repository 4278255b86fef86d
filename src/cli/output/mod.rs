//! Results go to standard output, and errors and hints for the local user to standard error.

mod error_output;
mod format;
pub mod histogram;
mod json;
mod posts;
mod reports;
mod sink;

use std::ffi::OsString;
use std::path::Path;

use serde::Serialize;

pub use self::format::{OutputArgs, OutputFormat};
use super::context::ProcessContext;
use super::error::UsageError;
use crate::dice::HexBytes;
use crate::document::wrap::wrap_text;
use crate::document::{Document, DocumentBlock, REPORT_LINE_WIDTH, replace_unsafe_chars};
use crate::game::{Error, Game};
use crate::render::{ColourMode, Forum, MailBody, Markup, PostStyle, ReportMail};

pub struct OutputWriter<'a> {
    process_context: &'a ProcessContext<'a>,
    /// The command line, whose input files the result must not overwrite.
    command_line_arguments: &'a [OsString],
    pub format: OutputFormat,
    output_args: OutputArgs,
}

impl<'a> OutputWriter<'a> {
    pub fn new(
        process_context: &'a ProcessContext,
        command_line_arguments: &'a [OsString],
        output_args: OutputArgs,
    ) -> Self {
        Self {
            process_context,
            command_line_arguments,
            format: output_args.resolve_format(),
            output_args,
        }
    }

    pub fn is_json(&self) -> bool {
        self.format == OutputFormat::Json
    }

    /// Returns the output file, or `None` for standard output.
    pub fn get_output_path(&self) -> Option<&Path> {
        self.output_args.output.as_deref()
    }

    /// Returns the error for an invalid combination of output flags. Checked before a command runs.
    pub fn find_usage_error(&self) -> Option<UsageError> {
        let OutputArgs { split, forum, brief, width, .. } = &self.output_args;
        let is_text_or_markup_format = self.get_post_style(None).is_some();
        let post_flag_misuse_checks = [
            ("--split", split.is_some() && !is_text_or_markup_format),
            ("--forum", forum.is_some() && !is_text_or_markup_format),
            ("--brief", *brief && !is_text_or_markup_format),
            (
                "--width",
                width.is_some() && !is_text_or_markup_format && self.format != OutputFormat::Eml,
            ),
        ];
        if self.format == OutputFormat::Png
            && self.get_output_path().is_none()
            && self.process_context.stdout.is_terminal
        {
            Some(UsageError::PngOnTerminal)
        } else if self.output_args.has_unsupported_extension() {
            Some(UsageError::UnsupportedOutputExtension)
        } else if let Some((flag_name, _)) =
            post_flag_misuse_checks.iter().find(|(_, is_misused)| *is_misused)
        {
            Some(UsageError::PostStyleFlagWithoutMarkup { flag_name })
        } else {
            (!self.output_args.to.is_empty()
                && !matches!(self.format, OutputFormat::Eml | OutputFormat::Html))
            .then_some(UsageError::RecipientWithoutMail)
        }
    }

    pub fn get_recipient_addresses(&self) -> &[String] {
        &self.output_args.to
    }

    pub fn is_brief(&self) -> bool {
        self.output_args.brief
    }

    pub fn get_line_width(&self) -> usize {
        self.output_args.width.map_or(REPORT_LINE_WIDTH, usize::from)
    }

    /// Returns the forum that `--forum` names.
    fn get_requested_forum(&self) -> Option<Forum> {
        Forum::from_name(self.output_args.forum.as_deref()?)
    }

    /// Returns the style of a post for `forum` or else in the format, unless the format is no post.
    fn get_post_style(&self, forum: Option<Forum>) -> Option<PostStyle> {
        let is_color_disabled = self.get_output_path().is_some()
            || self.output_args.split.is_some()
            || !self.process_context.stdout.is_color_enabled;
        let markup = match self.format {
            OutputFormat::Text if is_color_disabled => Markup::Text(ColourMode::Off),
            OutputFormat::Text => Markup::Text(ColourMode::On),
            OutputFormat::Markdown => Markup::Markdown,
            OutputFormat::Bbcode => Markup::BbCode,
            _ => return None,
        };
        Some(PostStyle {
            markup: forum.map_or(markup, Markup::Forum),
            line_width: self.get_line_width(),
        })
    }

    fn get_max_post_length(&self, forum: Option<Forum>) -> Option<usize> {
        let split_length = self.output_args.split.map(|max_post_length| max_post_length as usize);
        split_length.or(forum.and_then(|forum| forum.max_post_length))
    }

    /// Writes the result: text that is already safe for a terminal, or a file's bytes.
    pub fn write_raw_bytes(&self, output_bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        self.write_to_file_or_stdout(self.get_output_path(), |writer| {
            writer.write_all(output_bytes.as_ref())
        })
    }

    /// Writes `text` for copying: unchanged as plain text, and otherwise in a code block.
    pub fn write_copyable_text(&self, text: &str) -> Result<(), Error> {
        match self.format {
            OutputFormat::Text if self.get_requested_forum().is_none() => {
                self.write_raw_bytes(replace_unsafe_chars(text))
            }
            _ => self.write_document(&Document { blocks: vec![DocumentBlock::Code(text.into())] }),
        }
    }

    pub fn write_document(&self, document: &Document) -> Result<(), Error> {
        let forum = self.get_requested_forum();
        match (self.get_post_style(forum), self.get_max_post_length(forum), self.format) {
            (Some(post_style), None, _) => self.write_raw_bytes(document.to_markup(post_style)),
            (Some(post_style), Some(max_post_length), _) => {
                self.write_posts(&document.to_posts(post_style, max_post_length), max_post_length)
            }
            (.., OutputFormat::Svg) => self.write_raw_bytes(document.to_picture().to_svg()),
            (.., OutputFormat::Png) => self.write_raw_bytes(document.to_picture().to_png()),
            (.., OutputFormat::Eml) => {
                let mut mail_body = MailBody::new(self.get_line_width());
                mail_body.append_document(document.clone());
                self.write_mail(mail_body, None)
            }
            _ => self.write_raw_bytes(document.to_page()),
        }
    }

    fn write_mail(&self, mail_body: MailBody, attached_game: Option<&Game>) -> Result<(), Error> {
        let clock_and_entropy = &self.process_context.clock_and_entropy;
        let game_attachment =
            attached_game.map(|game| (game.file_name(), game.log().text().as_bytes()));
        let report_mail = ReportMail {
            recipient_addresses: &self.output_args.to,
            message_id: &format!(
                "{}@turnseal.invalid",
                HexBytes::<16>(clock_and_entropy.generate_random_bytes())
            ),
            sent_timestamp: clock_and_entropy.clock.get_unix_time(),
            // This header makes mail clients open the file as a draft.
            extra_headers: vec![("X-Unsent", "1".into())],
            attached_files: Vec::from_iter(game_attachment),
            ..ReportMail::default()
        };
        self.write_to_file_or_stdout(self.get_output_path(), |writer| {
            report_mail.write_to(mail_body, writer)
        })
    }

    pub fn write_json(&self, serializable_value: &impl Serialize) -> Result<(), Error> {
        self.write_to_file_or_stdout(self.get_output_path(), |writer| {
            json::write_json_line(writer, serializable_value)
        })
    }

    /// Writes JSON to standard output, even if there is an output file.
    pub fn write_json_to_stdout(&self, serializable_value: &impl Serialize) -> Result<(), Error> {
        self.write_to_file_or_stdout(None, |writer| {
            json::write_json_line(writer, serializable_value)
        })
    }

    /// Writes `serializable_value` if the format is JSON, and otherwise the result of `render_document`.
    pub fn write_json_or_document(
        &self,
        serializable_value: &impl Serialize,
        render_document: impl FnOnce() -> Document,
    ) -> Result<(), Error> {
        if self.is_json() {
            self.write_json(serializable_value)
        } else {
            self.write_document(&render_document())
        }
    }

    /// Prints `message`, which is not part of the result, to standard error.
    pub fn print_hint(&self, message: &str) {
        self.process_context.stderr.print_text(
            &(wrap_text(&self.process_context.relativize_paths(message), "", "") + "\n"),
        );
    }
}

/// Returns `path` quoted as one shell argument.
pub fn quote_path(path: &Path) -> String {
    // Windows accepts either slash, and its shells differ in how they quote a backslash.
    crate::game::quote_shell_path(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
