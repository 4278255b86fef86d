//! A document that is written as JSON, or as one YAML mapping in braces.

use super::block::{BlockBuilder, OrderBlock};
use super::lexicon::LineKind;
use super::origin::LineOrigin;
use super::prose::{InterEntryLinesSummary, OrderMentionDetector};
use super::scanner::visit_scanned_lines;
use crate::input::diagnostic::{DiagnosticKind, LineRange};

pub struct FlowStyleDocument {
    line_range: LineRange,
}

impl FlowStyleDocument {
    /// Finds the lines from an opening brace to the last closing one, if no key precedes them and
    /// they name an anchor.
    pub fn find(block_builder: BlockBuilder) -> Option<Self> {
        block_builder
            .message_lines
            .iter_origins_and_lines()
            .find(|(_, line_text)| line_text.contains('{'))?;
        let (mut has_key_above, mut first_line_number, mut last_line_number) = (false, None, None);
        let (mut first_anchor_line_number, mut last_sender_line_number) = (None, 0);
        visit_scanned_lines(block_builder.message_lines, block_builder.lexicon, |scanned_line| {
            if has_key_above || scanned_line.origin == LineOrigin::Quoted {
                return;
            }
            has_key_above = first_line_number.is_none()
                && matches!(scanned_line.kind, LineKind::TopLevelKey(_));
            first_line_number = first_line_number
                .or(scanned_line.text.starts_with('{').then_some(scanned_line.line_number));
            if first_line_number.is_some() {
                let line_contains_key =
                    |anchor_key: &&str| scanned_line.text.to_lowercase().contains(anchor_key);
                first_anchor_line_number = first_anchor_line_number.or_else(|| {
                    block_builder
                        .lexicon
                        .anchor_keys
                        .iter()
                        .any(line_contains_key)
                        .then_some(scanned_line.line_number)
                });
                last_line_number = scanned_line
                    .text
                    .ends_with('}')
                    .then_some(scanned_line.line_number)
                    .or(last_line_number);
                last_sender_line_number = scanned_line.line_number;
            }
        });
        let line_number_range = LineRange {
            first: first_line_number?,
            last: last_line_number.unwrap_or(last_sender_line_number),
        };
        (first_anchor_line_number? <= line_number_range.last)
            .then_some(Self { line_range: line_number_range })
    }

    /// Returns the block, and whether the sender wrote anything outside it.
    pub fn build_order_block(self, block_builder: BlockBuilder) -> (OrderBlock, bool) {
        let Self { line_range } = self;
        let (mut document_lines, mut byte_count, mut order_mention_detector) =
            (Vec::new(), 0, None);
        let (mut gap_summary_above, mut gap_summary_below) =
            (InterEntryLinesSummary::default(), InterEntryLinesSummary::default());
        visit_scanned_lines(block_builder.message_lines, block_builder.lexicon, |scanned_line| {
            if scanned_line.origin == LineOrigin::Quoted
                || scanned_line.kind == LineKind::CodeBlockOrReportBoundary
            {
                return;
            }
            if scanned_line.line_number < line_range.first {
                gap_summary_above.add_prose_line(&scanned_line, None, block_builder.lexicon);
            } else if scanned_line.line_number > line_range.last {
                let order_mention_detector = order_mention_detector.get_or_insert_with(|| {
                    let field_texts = document_lines.iter().flat_map(
                        |document_line: &super::scanner::ScannedLine| document_line.text.split(','),
                    );
                    OrderMentionDetector::new(field_texts)
                });
                gap_summary_below.add_prose_line(
                    &scanned_line,
                    Some(order_mention_detector),
                    block_builder.lexicon,
                );
            } else if byte_count <= block_builder.lexicon.block_size_limit.max_bytes() {
                byte_count += scanned_line.text.len() + 1;
                document_lines.push(scanned_line);
            }
        });
        let has_text_outside_document =
            !gap_summary_above.is_empty() || !gap_summary_below.is_empty();
        let suspect_lines = gap_summary_above
            .suspect_lines_before_orders
            .into_iter()
            .chain(gap_summary_below.suspect_lines_after_orders);
        let mut confirmation_queries: Vec<_> = suspect_lines
            .map(|(line_number, query_reason)| {
                block_builder.create_confirmation_query(
                    line_number,
                    query_reason.into_diagnostic_kind(line_range),
                )
            })
            .collect();
        if document_lines
            .iter()
            .any(|scanned_line| scanned_line.origin == LineOrigin::PossiblyQuoted)
        {
            let uncertain_authorship_start_line =
                block_builder.message_lines.find_possible_quote_start_line(line_range.last);
            confirmation_queries.insert(
                0,
                block_builder.create_confirmation_query(
                    uncertain_authorship_start_line,
                    DiagnosticKind::UncertainAuthor { block: line_range },
                ),
            );
        }
        let joined_document_source = block_builder.join_lines_into_source(
            document_lines.iter().map(|scanned_line| (scanned_line.indent, scanned_line)),
            line_range,
        );
        (
            OrderBlock {
                extracted_source: joined_document_source,
                line_range,
                confirmation_queries,
                ..OrderBlock::default()
            },
            has_text_outside_document,
        )
    }
}
