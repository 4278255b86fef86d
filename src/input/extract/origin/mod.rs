//! Decides who wrote each line of a message: its sender, a quoted author, or a pasted report.

mod attribution;
mod forum_page;
mod quote_marks;
mod reports;

use std::collections::BTreeMap;
use std::ops::Range;

pub use self::reports::{parse_report_fingerprint_line, strip_reports};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineOrigin {
    WrittenBySender,
    Quoted,
    /// It follows a line that may or may not introduce a quotation.
    PossiblyQuoted,
    /// A report that was pasted with no quote marks, down to its prompt for orders.
    PastedReport,
    /// The rest of such a report, where its form may have been filled in.
    PastedForm,
}

/// The lines of a text with their origins. It takes five bytes a line, as a message may have
/// millions.
pub struct MessageLines<'a> {
    message_text: &'a str,
    /// The offset of each line in `message_text`.
    line_offsets: Vec<u32>,
    line_origins: Vec<LineOrigin>,
    /// The sender's own text, by line index, of lines that also contain a quotation.
    unquoted_fragments_by_line: BTreeMap<usize, String>,
    /// The indices of the lines at which each run of [`LineOrigin::PossiblyQuoted`] starts.
    possible_quote_start_indices: Vec<usize>,
}

impl<'a> MessageLines<'a> {
    /// `is_mail` is whether `message_text` is the body of a mail, and so cannot be a chat message.
    pub fn new(message_text: &'a str, is_mail: bool) -> Self {
        let mut message_lines = Self::new_unmarked(message_text);
        let (mut segment_start_index, mut is_in_quote_tag) = (0, false);
        // Nobody could have quoted a report before it was posted, so a quotation that is left open
        // in a thread ends at the next new report.
        for segment_end_index in
            message_lines.find_later_turn_report_starts().into_iter().chain([message_lines.len()])
        {
            is_in_quote_tag = message_lines.mark_line_range_origins(
                segment_start_index..segment_end_index,
                is_in_quote_tag,
                is_mail,
            );
            // A text whose first report is quoted is one message, not a thread.
            if segment_start_index == 0
                && segment_end_index < message_lines.len()
                && !message_lines.line_origins.contains(&LineOrigin::PastedReport)
            {
                message_lines = Self::new_unmarked(message_text);
                message_lines.mark_line_range_origins(0..message_lines.len(), false, is_mail);
                break;
            }
            segment_start_index = segment_end_index;
        }
        message_lines
    }

    fn new_unmarked(message_text: &'a str) -> Self {
        let newline_offsets = memchr::memchr_iter(b'\n', message_text.as_bytes());
        let mut line_offsets = Vec::with_capacity(newline_offsets.clone().count() + 1);
        let line_start_offsets =
            [0].into_iter().chain(newline_offsets.map(|newline_offset| newline_offset + 1));
        line_offsets.extend(
            line_start_offsets
                .filter(|&line_start_offset| line_start_offset < message_text.len())
                .map(|line_start_offset| line_start_offset as u32),
        );
        let line_origins = vec![LineOrigin::WrittenBySender; line_offsets.len()];
        Self {
            message_text,
            line_offsets,
            line_origins,
            unquoted_fragments_by_line: BTreeMap::new(),
            possible_quote_start_indices: Vec::new(),
        }
    }

    /// Returns whether a `[quote]` tag is still open after `line_indices`.
    fn mark_line_range_origins(
        &mut self,
        line_indices: Range<usize>,
        was_in_quote_tag: bool,
        is_mail: bool,
    ) -> bool {
        let is_quote_tag_left_open = self.mark_quote_tags(line_indices.clone(), was_in_quote_tag);
        self.mark_quote_prefixes(line_indices.clone(), is_mail);
        self.mark_reports(line_indices.clone());
        self.mark_pipe_prefixes(line_indices.clone());
        let uncertain_ranges = self.mark_labelled_forum_quotations(line_indices.clone());
        // A forum's label can also be a mail's attribution, which is better evidence.
        self.mark_quoted_mail(line_indices);
        uncertain_ranges
            .into_iter()
            .for_each(|uncertain_range| self.mark_possibly_quoted(uncertain_range));
        is_quote_tag_left_open
    }

    fn len(&self) -> usize {
        self.line_offsets.len()
    }

    /// Returns a line without its line end. Of a partly quoted line, it returns the own part.
    fn get_line(&self, line_index: usize) -> &str {
        self.unquoted_fragments_by_line.get(&line_index).map_or_else(
            || {
                let line_end_offset = self
                    .line_offsets
                    .get(line_index + 1)
                    .map_or(self.message_text.len(), |&next_line_offset| next_line_offset as usize);
                self.message_text[self.line_offsets[line_index] as usize..line_end_offset]
                    .trim_end_matches(['\n', '\r'])
            },
            String::as_str,
        )
    }

    /// Returns the line at `line_index` if it is the sender's own.
    fn get_line_if_by_sender(&self, line_index: usize) -> Option<&str> {
        (self.line_origins[line_index] == LineOrigin::WrittenBySender)
            .then(|| self.get_line(line_index))
    }

    fn find_non_blank_line_index(&self, mut line_indices: Range<usize>) -> Option<usize> {
        line_indices.find(|&line_index| !self.get_line(line_index).trim().is_empty())
    }

    fn mark_quoted(&mut self, line_indices: Range<usize>) {
        self.line_origins[line_indices].fill(LineOrigin::Quoted);
    }

    fn mark_possibly_quoted(&mut self, line_indices: Range<usize>) {
        self.possible_quote_start_indices.push(line_indices.start);
        for line_origin in &mut self.line_origins[line_indices] {
            if matches!(line_origin, LineOrigin::WrittenBySender | LineOrigin::PastedForm) {
                *line_origin = LineOrigin::PossiblyQuoted;
            }
        }
    }

    pub fn iter_origins_and_lines(&self) -> impl Iterator<Item = (LineOrigin, &str)> {
        (0..self.len()).map(|line_index| (self.line_origins[line_index], self.get_line(line_index)))
    }

    /// Returns the raw text of line `line_number`, counted from 1.
    pub(super) fn get_raw_line_by_number(&self, line_number: u32) -> &'a str {
        self.message_text[self.line_offsets[line_number as usize - 1] as usize..]
            .lines()
            .next()
            .unwrap_or_default()
    }

    /// Returns the number of the line that makes line `line_number` uncertain.
    pub(super) fn find_possible_quote_start_line(&self, line_number: u32) -> u32 {
        let uncertain_authorship_start_lines =
            self.possible_quote_start_indices.iter().map(|&line_index| line_index as u32 + 1);
        uncertain_authorship_start_lines
            .filter(|&start_line_number| start_line_number <= line_number)
            .max()
            .unwrap_or(line_number)
    }
}
