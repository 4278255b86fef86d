//! Converts the lines of a message, one at a time, to classified lines without markup.

use super::lexicon::{Lexicon, LineKind};
use super::markup::{
    CodeDelimitedLine, split_prose_and_strip_spoilers, strip_styles_and_struck_text,
};
use super::origin::{LineOrigin, MessageLines, parse_report_fingerprint_line};
use crate::input::syntax::{
    measure_indent_and_trim, split_free_text_entry, split_game_turn_side_line, split_key_value,
};

/// A line that is not blank, or one part of a line that has several.
#[derive(Clone)]
pub struct ScannedLine {
    /// Counted from 1.
    pub line_number: u32,
    pub indent: usize,
    pub text: String,
    pub kind: LineKind,
    pub origin: LineOrigin,
    pub is_after_blank_line: bool,
    /// Whether the writer leaves a blank line after every line, so that blank lines mean nothing.
    pub is_double_spaced: bool,
    pub is_in_code_block: bool,
}

impl ScannedLine {
    pub fn get_raw_key(&self) -> &str {
        split_key_value(&self.text).map_or("", |(key_text, _)| key_text.trim())
    }

    /// Returns what follows the first colon, unless that is only a comment.
    pub fn get_value(&self) -> &str {
        let text_after_colon =
            split_key_value(&self.text).map_or("", |(_, text_after_colon)| text_after_colon);
        if text_after_colon.starts_with('#') && self.get_free_text_key().is_none() {
            ""
        } else {
            text_after_colon
        }
    }

    pub fn get_free_text_key(&self) -> Option<&'static str> {
        split_free_text_entry(&self.text).map(|(key_name, _)| key_name)
    }

    /// Whether a blank line separates it from the line above.
    pub fn starts_paragraph(&self) -> bool {
        self.is_after_blank_line && !self.is_double_spaced
    }
}

/// Calls `visit_line` with each line. A quoted line has the kind [`LineKind::Text`].
pub fn visit_scanned_lines(
    message_lines: &MessageLines,
    lexicon: &Lexicon,
    mut visit_line: impl FnMut(ScannedLine),
) {
    let (mut is_in_code_block, mut is_after_blank_line, mut double_spaced_line_count) =
        (false, false, 0);
    let mut is_after_fence = false;
    for ((line_origin, raw_line), line_number) in message_lines.iter_origins_and_lines().zip(1..) {
        if raw_line.trim().is_empty() {
            is_after_blank_line = true;
            continue;
        }
        let is_double_spaced = double_spaced_line_count >= 2;
        let mut call_line_visitor =
            |line_kind, indent_width, line_part_text: &str, is_in_code_block| {
                let line_part_text = line_part_text.into();
                visit_line(ScannedLine {
                    line_number,
                    indent: indent_width,
                    text: line_part_text,
                    kind: line_kind,
                    origin: line_origin,
                    is_after_blank_line,
                    is_double_spaced,
                    is_in_code_block,
                });
            };
        match line_origin {
            LineOrigin::Quoted => call_line_visitor(
                LineKind::Text,
                0,
                raw_line.trim_start_matches(['>', '|', ' ']),
                false,
            ),
            LineOrigin::PastedReport => {
                // A report closes its own code blocks, so only its last line can end the sender's.
                is_in_code_block &= parse_report_fingerprint_line(raw_line).is_none()
                    || CodeDelimitedLine::split(raw_line, true).text_after_code.is_none();
                // The fence that closes a Markdown report's fingerprint is below the report.
                is_in_code_block |=
                    is_after_fence && parse_report_fingerprint_line(raw_line).is_some();
                call_line_visitor(LineKind::CodeBlockOrReportBoundary, 0, "", false);
            }
            _ => {
                is_in_code_block = emit_unquoted_line_parts(
                    raw_line,
                    is_in_code_block,
                    lexicon,
                    &mut call_line_visitor,
                )
            }
        }
        double_spaced_line_count =
            if is_after_blank_line { double_spaced_line_count + 1 } else { 0 };
        is_after_blank_line = false;
        is_after_fence = line_origin == LineOrigin::PastedReport && raw_line.trim() == "```";
    }
}

/// Calls `emit_part` with the kind, indent, text and code state of each part of `raw_line`. Returns
/// whether a code block is open after it.
fn emit_unquoted_line_parts(
    raw_line: &str,
    was_in_code_block: bool,
    lexicon: &Lexicon,
    emit_part: &mut impl FnMut(LineKind, usize, &str, bool),
) -> bool {
    let has_letter_or_digit =
        |text_outside_code: &&str| text_outside_code.contains(char::is_alphanumeric);
    let (before_spoiler, raw_line) = split_prose_and_strip_spoilers(raw_line);
    let CodeDelimitedLine {
        text_before_code,
        text_between_delimiters: line_content,
        text_after_code,
    } = CodeDelimitedLine::split(&raw_line, was_in_code_block);
    for prose_text in
        [before_spoiler].into_iter().chain(text_before_code).filter(has_letter_or_digit)
    {
        let prose_before_code = strip_styles_and_struck_text(prose_text.trim());
        if has_letter_or_digit(&&*prose_before_code) {
            emit_part(
                lexicon.classify_line_syntax(&prose_before_code),
                0,
                &prose_before_code,
                false,
            );
        }
    }
    let is_in_code_block = was_in_code_block || text_before_code.is_some();
    let (indent_width, unindented_content) = measure_indent_and_trim(line_content);
    let unstyled_text = strip_styles_and_struck_text(unindented_content);
    let heading_as_key =
        lexicon.convert_heading_to_key(&unstyled_text).filter(|_| indent_width == 0);
    let line_text = heading_as_key.as_deref().unwrap_or(unstyled_text.trim());
    match split_game_turn_side_line(line_text) {
        Some(address_parts) => address_parts.iter().for_each(|address_part| {
            emit_part(
                lexicon.classify_line_syntax(address_part),
                indent_width,
                address_part,
                is_in_code_block,
            )
        }),
        // A bullet is left behind when its item is struck out.
        None if ["", "*"].contains(&line_text) => {}
        None => emit_part(
            lexicon.classify_line_syntax(line_text),
            indent_width,
            line_text,
            is_in_code_block,
        ),
    }
    let Some(trailing_text) = text_after_code else { return is_in_code_block };
    emit_part(LineKind::CodeBlockOrReportBoundary, 0, "", false);
    let prose_after_code = strip_styles_and_struck_text(trailing_text.trim());
    if has_letter_or_digit(&&*prose_after_code) {
        emit_part(LineKind::Text, 0, &prose_after_code, false);
    }
    false
}
