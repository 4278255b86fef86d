//! Finds orders, or a scenario, among greetings, prose, signatures and quotations.
//!
//! From a block's first key to its end, every line is an order, more of `say`, a comment or an
//! error. A line outside it is compared with the game's [`OrderGrammar`], and becomes a
//! [`PlayerConfirmationQuery`] if it could change the orders.

mod action_phrases;
mod assembler;
mod block;
mod entry;
mod flow_document;
mod free_actions;
mod grammar;
mod lexicon;
mod markup;
mod origin;
mod prose;
mod recognition;
mod scanner;
mod wrapping;

pub use self::action_phrases::ActionPhraseRole;
use self::assembler::BlockAssembler;
use self::block::BlockBuilder;
pub use self::block::{OrderBlock, PlayerConfirmationQuery};
use self::flow_document::FlowStyleDocument;
pub use self::grammar::{OrderGrammar, PieceSpelling};
use self::lexicon::LineKind;
pub use self::lexicon::{Lexicon, TopLevelKey};
pub use self::markup::{find_bbcode_tags, split_at_report_bbcode_tags, to_normalized_word_string};
pub use self::origin::{LineOrigin, MessageLines, strip_reports};
use self::prose::{ConfirmationQueryReason, OrderMentionDetector, push_up_to_reported_limit};
use self::scanner::visit_scanned_lines;
use super::decode::{ReadError, Source};
use super::syntax::normalize_spaces_and_invisibles;

const MAX_MESSAGE_LINE_COUNT: usize = 2_000_000;

/// What a text contains besides its blocks.
#[derive(Default)]
pub struct NonBlockTextSummary {
    /// The first quoted line that is an anchor key.
    pub first_quoted_anchor_line_number: Option<u32>,
    /// Whether the sender wrote anything outside the blocks.
    pub has_text_outside_blocks: bool,
    message_has_unquoted_lines: bool,
    has_prose: bool,
}

impl NonBlockTextSummary {
    /// Whether the text is only YAML, so that its syntax errors are more useful than "no orders".
    pub fn is_bare_yaml(&self) -> bool {
        self.message_has_unquoted_lines
            && !self.has_prose
            && self.first_quoted_anchor_line_number.is_none()
    }
}

/// # Errors
/// If `normalized_text`, whose lines end in `\n`, has too many lines to search.
pub fn check_line_count(normalized_text: &str) -> Result<(), ReadError> {
    match memchr::memchr_iter(b'\n', normalized_text.as_bytes()).count() > MAX_MESSAGE_LINE_COUNT {
        true => Err(ReadError::TooManyLines { limit: MAX_MESSAGE_LINE_COUNT }),
        false => Ok(()),
    }
}

/// Calls `on_block` with each block in the text of `message_source`, not counting its attachments.
///
/// # Errors
/// If the text has too many lines.
pub fn extract_blocks(
    message_source: &Source,
    lexicon: &Lexicon,
    mut on_block: impl FnMut(OrderBlock),
) -> Result<NonBlockTextSummary, ReadError> {
    let normalized_text = normalize_spaces_and_invisibles(&message_source.text);
    check_line_count(&normalized_text)?;
    let message_lines = &MessageLines::new(&normalized_text, message_source.mail.is_some());
    let block_builder = BlockBuilder { source_name: &message_source.name, message_lines, lexicon };
    if let Some(flow_document) = FlowStyleDocument::find(block_builder) {
        let (order_block, has_text_outside_blocks) = flow_document.build_order_block(block_builder);
        on_block(order_block);
        return Ok(NonBlockTextSummary {
            has_text_outside_blocks,
            ..NonBlockTextSummary::default()
        });
    }
    let mut assembler = BlockAssembler::new(block_builder, on_block);
    visit_scanned_lines(message_lines, lexicon, |scanned_line| assembler.add_line(scanned_line));
    Ok(assembler.finish_into_outside_summary())
}

/// Returns a query for each line of `message_source` that could change `order_block`, which is in
/// another text: an attachment, or an earlier mail.
pub fn find_amendment_queries(
    message_source: &Source,
    order_block: &OrderBlock,
    lexicon: &Lexicon,
) -> Vec<PlayerConfirmationQuery> {
    let normalized_message_text = normalize_spaces_and_invisibles(&message_source.text);
    let message_lines = &MessageLines::new(&normalized_message_text, message_source.mail.is_some());
    let block_builder = BlockBuilder { source_name: &message_source.name, message_lines, lexicon };
    let (order_mention_detector, mut confirmation_queries) =
        (OrderMentionDetector::new(order_block.extracted_source.text.lines()), Vec::new());
    visit_scanned_lines(message_lines, lexicon, |scanned_line| {
        let is_sender_line =
            matches!(scanned_line.origin, LineOrigin::WrittenBySender | LineOrigin::PossiblyQuoted);
        if is_sender_line
            && matches!(scanned_line.kind, LineKind::Text | LineKind::ListItem | LineKind::OtherKey)
        {
            push_up_to_reported_limit(&mut confirmation_queries, || {
                let get_reason_if_order_tail = || {
                    lexicon
                        .could_be_end_of_order(&scanned_line.text)
                        .then_some(ConfirmationQueryReason::ResemblesOrder)
                };
                let diagnostic_kind = order_mention_detector
                    .find_confirmation_reason(&scanned_line, lexicon)
                    .or_else(get_reason_if_order_tail)?
                    .into_diagnostic_kind(order_block.line_range);
                Some(
                    block_builder
                        .create_confirmation_query(scanned_line.line_number, diagnostic_kind),
                )
            });
        }
    });
    confirmation_queries
}
