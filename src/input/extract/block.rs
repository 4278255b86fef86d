//! One document extracted from a message.

use std::cell::LazyCell;

use super::entry::BlockEntry;
use super::lexicon::{Lexicon, LineKind};
use super::origin::{LineOrigin, MessageLines};
use super::prose::{ConfirmationQueryReason, OrderMentionDetector, push_up_to_reported_limit};
use super::scanner::ScannedLine;
use crate::input::decode::Source;
use crate::input::diagnostic::{Diagnostic, DiagnosticKind, LineRange};
use crate::input::syntax::{
    ends_in_free_text, has_roll_purpose, split_free_text_entry, strip_bullet,
};

/// A line outside the block that a person has to review before the block is played.
#[derive(Clone)]
pub struct PlayerConfirmationQuery {
    /// That line alone.
    pub single_line_source: Source,
    pub diagnostic: Diagnostic,
}

impl PlayerConfirmationQuery {
    /// Whether it asks who wrote the block, as opposed to whether a line changes it.
    pub fn is_uncertain_author(&self) -> bool {
        matches!(self.diagnostic.kind, DiagnosticKind::UncertainAuthor { .. })
    }
}

/// One set of orders, or one scenario.
#[derive(Clone, Default)]
pub struct OrderBlock {
    /// The block's lines under their original numbers, with any others between them left blank.
    pub extracted_source: Source,
    pub line_range: LineRange,
    pub diagnostics: Vec<Diagnostic>,
    pub confirmation_queries: Vec<PlayerConfirmationQuery>,
    /// Whether it is a form with nothing filled in.
    pub is_blank_form: bool,
    /// Whether it is the form at the end of a pasted report.
    pub is_in_pasted_report: bool,
    /// Whether `say` continues on a line that the sender began, which may be unrelated prose.
    pub has_ambiguous_say_lines: bool,
}

impl OrderBlock {
    /// Returns the text of each comment. In free text, `#` starts none.
    pub fn list_comments(&self) -> impl Iterator<Item = &str> {
        let non_free_text_lines = self
            .extracted_source
            .text
            .lines()
            .filter(|source_line| !ends_in_free_text(source_line));
        non_free_text_lines.filter_map(|source_line| Some(source_line.split_once('#')?.1))
    }
}

/// The text that blocks are extracted from.
#[derive(Clone, Copy)]
pub struct BlockBuilder<'a> {
    pub source_name: &'a str,
    pub message_lines: &'a MessageLines<'a>,
    pub lexicon: &'a Lexicon,
}

impl BlockBuilder<'_> {
    /// `block_entries` must not be empty. `suspect_lines` are the queried lines above and below them.
    pub fn build_block(
        self,
        block_entries: &[BlockEntry],
        mut suspect_lines: Vec<(u32, ConfirmationQueryReason)>,
    ) -> OrderBlock {
        let last_entry = &block_entries[block_entries.len() - 1];
        let line_range = LineRange {
            first: block_entries[0].key_line.line_number,
            last: last_entry.last_line_number,
        };
        let is_keyless_entry = |block_entry: &&BlockEntry| {
            matches!(block_entry.key_line.kind, LineKind::Text | LineKind::ListItem)
        };
        let mut diagnostics = Vec::new();
        for (entry_index, entry_in_block) in block_entries.iter().enumerate() {
            diagnostics.extend(
                entry_in_block
                    .preceding_gap_summary
                    .prose_errors_if_inside_block
                    .iter()
                    .filter(|_| entry_index > 0)
                    .cloned(),
            );
            diagnostics.extend(
                is_keyless_entry(&entry_in_block)
                    .then(|| self.lexicon.create_keyless_line_error(&entry_in_block.key_line)),
            );
            diagnostics.extend(entry_in_block.diagnostics.iter().cloned());
            diagnostics.extend(
                entry_in_block
                    .iter_lines()
                    .filter(|_| !entry_in_block.has_quoted_or_block_scalar())
                    .filter_map(|scanned_line| self.diagnose_key_in_free_text(scanned_line)),
            );
        }
        suspect_lines.extend(self.find_suspect_say_lines(block_entries));
        suspect_lines.sort_by_key(|&(line_number, _)| line_number);
        let mut confirmation_queries: Vec<_> = suspect_lines
            .into_iter()
            .map(|(line_number, query_reason)| {
                self.create_confirmation_query(
                    line_number,
                    query_reason.into_diagnostic_kind(line_range),
                )
            })
            .collect();
        if let Some(possibly_quoted_entry) = block_entries
            .iter()
            .find(|entry_in_block| entry_in_block.key_line.origin == LineOrigin::PossiblyQuoted)
        {
            let uncertain_authorship_start_line = self
                .message_lines
                .find_possible_quote_start_line(possibly_quoted_entry.key_line.line_number);
            confirmation_queries.insert(
                0,
                self.create_confirmation_query(
                    uncertain_authorship_start_line,
                    DiagnosticKind::UncertainAuthor { block: line_range },
                ),
            );
        }
        let is_turn_side_or_game = |entry_in_block: &&BlockEntry| {
            entry_in_block
                .get_lexicon_key_index()
                .is_some_and(|key_index| self.lexicon.is_anchor_or_game_turn_side_key(key_index))
        };
        let mut content_entries = block_entries
            .iter()
            .filter(|entry_in_block| {
                !is_turn_side_or_game(entry_in_block)
                    && entry_in_block.key_line.kind != LineKind::Comment
            })
            .peekable();
        let indent_line_pairs = block_entries
            .iter()
            .filter(|entry_in_block| !is_keyless_entry(entry_in_block))
            .flat_map(|entry_in_block| {
                std::iter::once((0, &entry_in_block.key_line)).chain(
                    entry_in_block
                        .child_lines
                        .iter()
                        .map(|child_line| (child_line.indent, child_line)),
                )
            });
        OrderBlock {
            extracted_source: self.join_lines_into_source(indent_line_pairs, line_range),
            line_range,
            diagnostics,
            confirmation_queries,
            is_blank_form: content_entries.peek().is_some()
                && content_entries.all(|content_entry| {
                    content_entry.get_lexicon_key_index().is_some() && content_entry.is_blank()
                }),
            is_in_pasted_report: block_entries
                .iter()
                .any(|entry_in_block| entry_in_block.key_line.origin == LineOrigin::PastedForm),
            has_ambiguous_say_lines: block_entries
                .iter()
                .any(|entry_in_block| !entry_in_block.ambiguous_say_lines.is_empty()),
        }
    }

    /// A postscript directly below `say` would become part of it, so it is checked like prose.
    fn find_suspect_say_lines(
        self,
        block_entries: &[BlockEntry],
    ) -> Vec<(u32, ConfirmationQueryReason)> {
        let order_mention_detector = LazyCell::new(|| {
            OrderMentionDetector::new(
                block_entries
                    .iter()
                    .flat_map(BlockEntry::iter_lines)
                    .map(|entry_line| &*entry_line.text),
            )
        });
        let mut suspect_lines = Vec::new();
        let entries_without_quoted_scalar = block_entries.iter().filter(|block_entry| {
            block_entry.diagnostics.is_empty() && !block_entry.has_quoted_or_block_scalar()
        });
        for ambiguous_say_line in
            entries_without_quoted_scalar.flat_map(|block_entry| &block_entry.ambiguous_say_lines)
        {
            push_up_to_reported_limit(&mut suspect_lines, || {
                Some((
                    ambiguous_say_line.line_number,
                    order_mention_detector
                        .find_confirmation_reason(ambiguous_say_line, self.lexicon)?,
                ))
            });
        }
        suspect_lines
    }

    pub fn create_confirmation_query(
        self,
        line_number: u32,
        diagnostic_kind: DiagnosticKind,
    ) -> PlayerConfirmationQuery {
        let single_line_source = Source {
            line_offset: line_number - 1,
            ..Source::new(self.source_name, self.message_lines.get_raw_line_by_number(line_number))
        };
        PlayerConfirmationQuery {
            single_line_source,
            diagnostic: Diagnostic::new(line_number, diagnostic_kind),
        }
    }

    /// Free text accepts anything, so a key that was merged into it would be lost without an error.
    fn diagnose_key_in_free_text(self, scanned_line: &ScannedLine) -> Option<Diagnostic> {
        let unbulleted_text = strip_bullet(&scanned_line.text).unwrap_or(&scanned_line.text);
        let roll_purpose_text = (scanned_line.kind == LineKind::ListItem
            && has_roll_purpose(unbulleted_text))
        .then_some(unbulleted_text);
        let free_text = split_free_text_entry(unbulleted_text)
            .map(|(_, free_text)| free_text)
            .or(roll_purpose_text)?;
        let embedded_key = self.lexicon.find_key_in_free_text(free_text).filter(|_| {
            !free_text.starts_with(['"', '\'', '“']) || !free_text.ends_with(['"', '\'', '”'])
        })?;
        Some(Diagnostic::new(
            scanned_line.line_number,
            DiagnosticKind::KeyInFreeText { key: embedded_key.into() },
        ))
    }

    /// Writes `indent_line_pairs` at the given indents, each on its own line number. Parts of one line are
    /// joined again.
    pub fn join_lines_into_source<'a>(
        self,
        indent_line_pairs: impl Iterator<Item = (usize, &'a ScannedLine)>,
        line_number_range: LineRange,
    ) -> Source {
        let (mut joined_text, mut last_line_number) = (String::new(), line_number_range.first);
        for (indent_width, scanned_line) in indent_line_pairs {
            let is_same_line =
                scanned_line.line_number == last_line_number && !joined_text.is_empty();
            joined_text.extend(std::iter::repeat_n(
                '\n',
                (scanned_line.line_number - last_line_number) as usize,
            ));
            joined_text
                .extend(std::iter::repeat_n(' ', if is_same_line { 1 } else { indent_width }));
            joined_text += &scanned_line.text;
            last_line_number = scanned_line.line_number;
        }
        let raw_lines = (line_number_range.first..=line_number_range.last)
            .flat_map(|line_number| [self.message_lines.get_raw_line_by_number(line_number), "\n"]);
        Source {
            line_offset: line_number_range.first - 1,
            raw_text: Some(raw_lines.collect()),
            ..Source::new(self.source_name, joined_text)
        }
    }
}
