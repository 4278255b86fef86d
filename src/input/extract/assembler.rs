//! Groups lines into blocks in one pass. Each line joins an entry, starts one, or is prose, so none
//! is dropped unexamined. Only the current block is kept in memory.

use std::mem::take;

use super::NonBlockTextSummary;
use super::block::{BlockBuilder, OrderBlock};
use super::entry::BlockEntry;
use super::lexicon::LineKind;
use super::origin::LineOrigin;
use super::prose::{
    ConfirmationQueryReason, InterEntryLinesSummary, OrderMentionDetector, is_question,
    push_up_to_reported_limit,
};
use super::scanner::ScannedLine;
use crate::input::diagnostic::{Diagnostic, DiagnosticKind, MarkupKind};

/// More lines than a document has above its first valid key.
const MAX_LINES_PENDING_BLOCK_START: usize = 100;

pub struct BlockAssembler<'a, F> {
    block_builder: BlockBuilder<'a>,
    on_block: F,
    outside_text_summary: NonBlockTextSummary,
    /// The current block.
    current_entries: Vec<BlockEntry>,
    block_byte_count: usize,
    /// The keys that preceded the first anchor in the first block.
    key_indices_before_first_anchor: Option<Vec<usize>>,
    /// The lines that have followed the last entry.
    gap_after_last_entry: InterEntryLinesSummary,
    /// Describes the first `entry_count_in_detector` entries. Checking prose extends it.
    order_mention_detector: OrderMentionDetector,
    entry_count_in_detector: usize,
    /// Lines that are part of a block if a key follows them directly, and are otherwise prose.
    lines_pending_block_start: Vec<ScannedLine>,
    /// The last quoted line, if no line of the sender's has followed it.
    last_quoted_scanned_line: Option<ScannedLine>,
    /// The number of the last line in a run of quoted lines that directly follows an entry.
    quoted_run_end_line_number: Option<u32>,
}

impl<'a, F: FnMut(OrderBlock)> BlockAssembler<'a, F> {
    pub fn new(block_builder: BlockBuilder<'a>, on_block: F) -> Self {
        Self {
            block_builder,
            on_block,
            outside_text_summary: NonBlockTextSummary::default(),
            current_entries: Vec::new(),
            block_byte_count: 0,
            key_indices_before_first_anchor: None,
            gap_after_last_entry: InterEntryLinesSummary::default(),
            order_mention_detector: OrderMentionDetector::default(),
            entry_count_in_detector: 0,
            quoted_run_end_line_number: None,
            lines_pending_block_start: Vec::new(),
            last_quoted_scanned_line: None,
        }
    }

    pub fn add_line(&mut self, scanned_line: ScannedLine) {
        if scanned_line.origin == LineOrigin::Quoted {
            return self.record_quoted_line(scanned_line);
        }
        self.add_quoted_key_if_orders_follow(&scanned_line);
        self.outside_text_summary.has_prose |= scanned_line.kind == LineKind::Text;
        self.outside_text_summary.message_has_unquoted_lines = true;
        // An oversized block is emitted immediately, for the caller to reject.
        if self.block_byte_count > self.block_builder.lexicon.block_size_limit.max_bytes() {
            self.emit_block_to_callback(self.current_entries.len());
        }
        let line_byte_count = scanned_line.text.len() + 1;
        let open_entry = self.current_entries.last_mut().filter(|_| {
            self.gap_after_last_entry.is_empty() && self.lines_pending_block_start.is_empty()
        });
        let line_rejected_by_entry = match open_entry {
            Some(block_entry) => {
                block_entry.add_line_if_belongs(scanned_line, self.block_builder.lexicon)
            }
            None => Some(scanned_line),
        };
        let Some(rejected_line) = line_rejected_by_entry else {
            self.block_byte_count += line_byte_count;
            return;
        };
        match rejected_line.kind {
            LineKind::TopLevelKey(key_index)
                if !self.is_key_line_signature_prose(&rejected_line, key_index) =>
            {
                self.add_key_line(rejected_line, key_index)
            }
            LineKind::CodeBlockOrReportBoundary
            | LineKind::HorizontalRule
            | LineKind::SignatureDelimiter => self.add_separator_line(&rejected_line),
            _ if self.continues_block(&rejected_line) => self.start_entry(rejected_line),
            _ => self.buffer_line_or_record_as_prose(rejected_line),
        }
    }

    pub fn finish_into_outside_summary(mut self) -> NonBlockTextSummary {
        self.flush_pending_lines_as_prose();
        self.emit_block_to_callback(self.current_entries.len());
        self.outside_text_summary
    }

    fn record_quoted_line(&mut self, scanned_line: ScannedLine) {
        let lexicon = self.block_builder.lexicon;
        if self.outside_text_summary.first_quoted_anchor_line_number.is_none()
            && matches!(lexicon.classify_line_syntax(&scanned_line.text), LineKind::TopLevelKey(key_index) if lexicon.is_anchor_key(key_index))
        {
            self.outside_text_summary.first_quoted_anchor_line_number =
                Some(scanned_line.line_number);
        }
        self.diagnose_order_marked_as_quote(&scanned_line);
        if !scanned_line.text.is_empty() && !scanned_line.text.starts_with('#') {
            self.last_quoted_scanned_line = Some(scanned_line);
        }
    }

    /// Directly under the sender's own key, `>` or `|` may be meant as a bullet.
    fn diagnose_order_marked_as_quote(&mut self, scanned_line: &ScannedLine) {
        let lexicon = self.block_builder.lexicon;
        let Some(last_entry) =
            self.current_entries.last_mut().filter(|_| self.gap_after_last_entry.is_empty())
        else {
            return;
        };
        let is_first_quoted_line = self.last_quoted_scanned_line.is_none()
            && (!scanned_line.starts_paragraph() || last_entry.is_blank());
        let is_in_quoted_run = is_first_quoted_line
            || self.quoted_run_end_line_number == Some(scanned_line.line_number - 1);
        let ends_quoted_run = scanned_line.text.is_empty()
            || matches!(
                lexicon.classify_line_syntax(&scanned_line.text),
                LineKind::TopLevelKey(_) | LineKind::Comment
            );
        self.quoted_run_end_line_number =
            (is_in_quoted_run && !ends_quoted_run).then_some(scanned_line.line_number);
        if self.quoted_run_end_line_number.is_some()
            && last_entry.diagnostics.is_empty()
            && (lexicon.is_whole_order(&scanned_line.text)
                || (is_first_quoted_line && lexicon.could_be_end_of_order(&scanned_line.text)))
        {
            last_entry.diagnostics.push(Diagnostic::new(
                scanned_line.line_number,
                DiagnosticKind::MarkedOrder { marker: MarkupKind::Quotation },
            ));
        }
    }

    /// Orders that are typed under a quoted key would otherwise fall under the last unquoted one.
    fn add_quoted_key_if_orders_follow(&mut self, line_below_quotation: &ScannedLine) {
        let lexicon = self.block_builder.lexicon;
        if let Some(quoted_line) = self
            .last_quoted_scanned_line
            .take()
            .filter(|quoted_line| quoted_line.text.trim_end().ends_with(':'))
            && let Some(key_index) = lexicon.find_valueless_key_index(&quoted_line.text)
            && !matches!(line_below_quotation.kind, LineKind::TopLevelKey(_))
            && (lexicon.resembles_order(&line_below_quotation.text)
                || (line_below_quotation.kind == LineKind::ListItem
                    && line_below_quotation.indent > 0))
        {
            let quoted_key_diagnostic_kind =
                DiagnosticKind::QuotedKey { key: quoted_line.text.trim().into() };
            let quoted_key_diagnostic =
                Diagnostic::new(quoted_line.line_number, quoted_key_diagnostic_kind);
            self.add_key_line(
                ScannedLine { kind: LineKind::TopLevelKey(key_index), ..quoted_line },
                key_index,
            );
            self.current_entries.last_mut().into_iter().for_each(|block_entry| {
                block_entry.diagnostics.push(quoted_key_diagnostic.clone())
            });
        }
    }

    fn has_key(&self, key_index: usize) -> bool {
        self.current_entries
            .iter()
            .any(|block_entry| block_entry.get_lexicon_key_index() == Some(key_index))
    }

    /// Whether `scanned_line` is prose that happens to start with an address key: `turn: of the screw`.
    fn is_key_line_signature_prose(
        &self,
        scanned_line: &ScannedLine,
        lexicon_key_index: usize,
    ) -> bool {
        let line_value = scanned_line.get_value();
        self.block_builder.lexicon.is_anchor_or_game_turn_side_key(lexicon_key_index)
            && self.gap_after_last_entry.has_signature_delimiter
            && line_value.contains(' ')
            && !line_value.contains(|value_character: char| {
                value_character.is_ascii_digit() || value_character == '#'
            })
    }

    fn add_key_line(&mut self, scanned_line: ScannedLine, key_index: usize) {
        if self.block_builder.lexicon.is_anchor_key(key_index) && self.has_key(key_index) {
            self.emit_block_to_callback(self.find_next_block_entry_index(key_index));
        }
        if self.lines_pending_block_start.last().is_some_and(|last_line| {
            scanned_line.starts_paragraph()
                && !last_line.is_in_code_block
                && last_line.kind == LineKind::Comment
        }) {
            self.flush_pending_lines_as_prose();
        }
        // "Orders:" with nothing under it is only a heading.
        if self.lines_pending_block_start.last().is_some_and(|last_line| {
            last_line.kind == LineKind::OtherKey
                && last_line.get_value().is_empty()
                && self.lines_pending_block_start.len() == 1
                && self
                    .block_builder
                    .lexicon
                    .find_misspelt_key_index(last_line.get_raw_key())
                    .is_none()
        }) {
            self.flush_pending_lines_as_prose();
        }
        for leading_line in take(&mut self.lines_pending_block_start) {
            let open_entry =
                self.current_entries.last_mut().filter(|_| self.gap_after_last_entry.is_empty());
            let line_rejected_by_entry = match open_entry {
                Some(block_entry) => {
                    block_entry.add_line_if_belongs(leading_line, self.block_builder.lexicon)
                }
                None => Some(leading_line),
            };
            line_rejected_by_entry
                .into_iter()
                .for_each(|leading_line| self.start_entry(leading_line));
        }
        self.start_entry(scanned_line);
    }

    /// Returns how many entries stay in the current block when the anchor `repeated_lexicon_key_index` is
    /// repeated. The keys directly above it go with it if prose or a break precedes them, or if the
    /// same keys led the first block.
    fn find_next_block_entry_index(&self, repeated_lexicon_key_index: usize) -> usize {
        let (lexicon, entry_count) = (self.block_builder.lexicon, self.current_entries.len());
        if !self.gap_after_last_entry.is_empty() {
            return entry_count;
        }
        let is_anchor_entry = |candidate_entry: &BlockEntry| {
            candidate_entry
                .get_lexicon_key_index()
                .is_some_and(|key_index| lexicon.is_anchor_key(key_index))
        };
        let entry_index_after_anchor = self
            .current_entries
            .iter()
            .rposition(is_anchor_entry)
            .map_or(0, |anchor_entry_index| anchor_entry_index + 1);
        // The block may lack an anchor, and so have taken the next block's.
        let entry_index_after_repeated_key = self
            .current_entries
            .iter()
            .position(|block_entry| {
                block_entry.get_lexicon_key_index() == Some(repeated_lexicon_key_index)
            })
            .map_or(0, |entry_index| entry_index + 1);
        let entry_index_after_gap =
            (entry_index_after_repeated_key..entry_count).rfind(|&entry_index| {
                !self.current_entries[entry_index].preceding_gap_summary.is_empty()
            });
        let pre_anchor_key_indices = self
            .key_indices_before_first_anchor
            .clone()
            .unwrap_or_else(|| self.list_key_indices_before_anchor());
        let may_precede_anchor = |block_entry: &&BlockEntry| {
            block_entry.get_lexicon_key_index().is_some_and(|key_index| {
                lexicon.is_anchor_or_game_turn_side_key(key_index)
                    || pre_anchor_key_indices.contains(&key_index)
            })
        };
        entry_index_after_gap.unwrap_or_else(|| {
            entry_count
                - self.current_entries[entry_index_after_anchor..]
                    .iter()
                    .rev()
                    .take_while(may_precede_anchor)
                    .count()
        })
    }

    fn list_key_indices_before_anchor(&self) -> Vec<usize> {
        let indices_into_lexicon_keys =
            self.current_entries.iter().filter_map(BlockEntry::get_lexicon_key_index);
        indices_into_lexicon_keys
            .take_while(|&key_index| !self.block_builder.lexicon.is_anchor_key(key_index))
            .collect()
    }

    /// Calls `on_block` with a block of the first `entry_count` entries.
    fn emit_block_to_callback(&mut self, entry_count: usize) {
        if entry_count == 0 {
            return;
        }
        if self.key_indices_before_first_anchor.is_none() {
            self.key_indices_before_first_anchor = Some(self.list_key_indices_before_anchor());
        }
        let next_block_entries = self.current_entries.split_off(entry_count);
        let mut block_entries = std::mem::replace(&mut self.current_entries, next_block_entries);
        let gap_summary_below =
            self.current_entries.first_mut().map_or(&mut self.gap_after_last_entry, |next_entry| {
                &mut next_entry.preceding_gap_summary
            });
        let mut suspect_lines = take(&mut gap_summary_below.suspect_lines_after_orders);
        suspect_lines
            .append(&mut block_entries[0].preceding_gap_summary.suspect_lines_before_orders);
        (self.on_block)(self.block_builder.build_block(&block_entries, suspect_lines));
        (self.block_byte_count, self.order_mention_detector, self.entry_count_in_detector) =
            Default::default();
    }

    fn start_entry(&mut self, scanned_line: ScannedLine) {
        self.block_byte_count += scanned_line.text.len() + 1;
        self.current_entries
            .push(BlockEntry::new(scanned_line, take(&mut self.gap_after_last_entry)));
    }

    fn add_separator_line(&mut self, scanned_line: &ScannedLine) {
        self.flush_pending_lines_as_prose();
        self.gap_after_last_entry.has_separator_line = true;
        self.gap_after_last_entry.has_signature_delimiter |=
            scanned_line.kind == LineKind::SignatureDelimiter;
        if scanned_line.origin == LineOrigin::PastedReport {
            // The prose below a report's own form is still about the orders in that form.
            self.gap_after_last_entry.has_report |= self
                .current_entries
                .last()
                .is_none_or(|last_entry| last_entry.key_line.origin != LineOrigin::PastedForm);
            self.gap_after_last_entry.suspect_lines_before_orders.clear();
        }
    }

    /// Whether `scanned_line`, which is under no key, was meant as part of the block above it.
    fn continues_block(&self, scanned_line: &ScannedLine) -> bool {
        let lexicon = self.block_builder.lexicon;
        let Some(last_entry) = self.current_entries.last().filter(|_| {
            self.gap_after_last_entry.is_empty() && self.lines_pending_block_start.is_empty()
        }) else {
            return false;
        };
        let is_value_missing = last_entry
            .get_last_non_comment_child()
            .is_some_and(|child_line| child_line.text.ends_with([':', ',']));
        let is_key_allowed = |key_index| {
            !self.has_key(key_index) || !lexicon.is_anchor_or_game_turn_side_key(key_index)
        };
        match scanned_line.kind {
            _ if scanned_line.is_in_code_block && last_entry.key_line.is_in_code_block => true,
            LineKind::OtherKey => {
                lexicon
                    .find_misspelt_key_index(scanned_line.get_raw_key())
                    .is_some_and(is_key_allowed)
                    || (lexicon.is_field_rather_than_prose(scanned_line)
                        && scanned_line.text.starts_with(char::is_lowercase))
            }
            LineKind::Text
                if !scanned_line.starts_paragraph() && !is_question(&scanned_line.text) =>
            {
                // A key that has lost its colon.
                lexicon
                    .find_leading_key_index(&scanned_line.text)
                    .is_some_and(|key_index| !self.has_key(key_index))
                    || (lexicon.could_be_part_of_order(&scanned_line.text)
                        && (is_value_missing || !lexicon.is_sign_off(&scanned_line.text)))
            }
            _ => false,
        }
    }

    /// Whether `scanned_line` would be part of a block that starts directly below it.
    fn could_precede_first_key(&self, scanned_line: &ScannedLine) -> bool {
        let lexicon = self.block_builder.lexicon;
        let is_under_key =
            self.lines_pending_block_start.first().is_some_and(|first_leading_line| {
                first_leading_line.kind == LineKind::OtherKey
                    && (scanned_line.indent > first_leading_line.indent
                        || scanned_line.kind == LineKind::ListItem)
            });
        match scanned_line.kind {
            _ if scanned_line.is_in_code_block || is_under_key => true,
            LineKind::OtherKey => {
                lexicon.find_misspelt_key_index(scanned_line.get_raw_key()).is_some()
                    || (scanned_line.text.starts_with(char::is_lowercase)
                        && lexicon.is_field_rather_than_prose(scanned_line))
            }
            LineKind::Text => lexicon
                .find_leading_key_index(&scanned_line.text)
                .is_some_and(|key_index| !lexicon.is_anchor_or_game_turn_side_key(key_index)),
            _ => false,
        }
    }

    fn buffer_line_or_record_as_prose(&mut self, scanned_line: ScannedLine) {
        let starts_new_paragraph = scanned_line.starts_paragraph()
            && !scanned_line.is_in_code_block
            && scanned_line.kind != LineKind::OtherKey;
        if starts_new_paragraph
            || self.lines_pending_block_start.len() == MAX_LINES_PENDING_BLOCK_START
        {
            self.flush_pending_lines_as_prose();
        }
        if self.could_precede_first_key(&scanned_line) {
            self.lines_pending_block_start.push(scanned_line);
        } else {
            self.flush_pending_lines_as_prose();
            self.record_prose_line(&scanned_line);
        }
    }

    fn flush_pending_lines_as_prose(&mut self) {
        take(&mut self.lines_pending_block_start)
            .iter()
            .for_each(|pending_line| self.record_prose_line(pending_line));
    }

    fn record_prose_line(&mut self, scanned_line: &ScannedLine) {
        self.outside_text_summary.has_text_outside_blocks = true;
        if scanned_line.kind == LineKind::Comment {
            return;
        }
        let Some(last_entry) = self.current_entries.last() else {
            return self.gap_after_last_entry.add_prose_line(
                scanned_line,
                None,
                self.block_builder.lexicon,
            );
        };
        let entries_not_yet_in_detector = &self.current_entries[self.entry_count_in_detector..];
        self.order_mention_detector.add_order_lines(
            entries_not_yet_in_detector
                .iter()
                .flat_map(BlockEntry::iter_lines)
                .map(|entry_line| &*entry_line.text),
        );
        self.entry_count_in_detector = self.current_entries.len();
        let previous_suspect_line_count =
            self.gap_after_last_entry.suspect_lines_after_orders.len();
        self.gap_after_last_entry.add_prose_line(
            scanned_line,
            Some(&self.order_mention_detector),
            self.block_builder.lexicon,
        );
        // A list continues below a heading, however its next item is mistyped.
        let is_sibling_of_prose_line = |last_entry_child_line: &ScannedLine| {
            last_entry_child_line.kind == scanned_line.kind
                && last_entry_child_line.indent > 0
                && last_entry_child_line.indent + last_entry.key_line.indent == scanned_line.indent
        };
        let is_in_last_entry_paragraph = (scanned_line.line_number - last_entry.last_line_number)
            as usize
            == self.gap_after_last_entry.prose_errors_if_inside_block.len();
        if previous_suspect_line_count == self.gap_after_last_entry.suspect_lines_after_orders.len()
            && is_in_last_entry_paragraph
            && last_entry.get_last_non_comment_child().is_some_and(is_sibling_of_prose_line)
        {
            push_up_to_reported_limit(
                &mut self.gap_after_last_entry.suspect_lines_after_orders,
                || Some((scanned_line.line_number, ConfirmationQueryReason::ResemblesOrder)),
            );
        }
    }
}
