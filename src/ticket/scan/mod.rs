//! Finds tickets and results in the lines of a post, however they were wrapped or marked up.

mod cursor;
mod parser;
mod posted;

use std::ops::RangeInclusive;

use self::cursor::Cursor;
pub use self::parser::{
    LUCK_INSTRUCTION, POSTING_DEADLINE_PHRASE, RESULT_LABEL, SEED_TEXT_LABEL, SIGNATURE_LABEL,
};
pub use self::posted::{AnnouncementOrResult, PostedTicket};
use super::error::TicketError;
use super::line::{ROLL_MARKER, Ticket};
use crate::input::{split_at_report_bbcode_tags, undo_autocorrect};

/// A purpose does not continue past these.
const MARKUP_BLOCK_TERMINATORS: [&str; 5] = ["`", "[/code]", "[/c]", "[/quote]", "[/q]"];

/// Text that starts as a ticket or a seed text does.
pub struct ScannedTicketText {
    /// The lines that certainly belong to it.
    pub line_indices: RangeInclusive<usize>,
    /// `None` if it is malformed, or is a seed text with no ticket.
    pub posted_ticket: Option<PostedTicket>,
}

pub fn has_roll_marker(scanned_text: &str) -> bool {
    Cursor::new(scanned_text, 0).find_phrase(ROLL_MARKER, usize::MAX).is_some()
}

/// Returns `post_line` without forum tags and autocorrection. The end of a block becomes a blank line.
pub fn strip_post_markup(post_line: &str) -> String {
    let mut plain_text: String = post_line.trim().chars().map(undo_autocorrect).collect();
    if plain_text.contains(['`', '[']) {
        for end_mark in MARKUP_BLOCK_TERMINATORS {
            plain_text = plain_text.replace(end_mark, "\n\n");
        }
        plain_text = split_at_report_bbcode_tags(&plain_text).collect();
    }
    plain_text
}

/// Returns the statements in `plain_lines`, which [`strip_post_markup`] returned.
pub fn scan_ticket_texts<'a>(
    plain_lines: impl IntoIterator<Item = &'a str>,
) -> Vec<ScannedTicketText> {
    let (mut joined_text, mut line_offsets) = (String::new(), Vec::new());
    for plain_line in plain_lines {
        line_offsets.push(joined_text.len());
        joined_text.extend([plain_line, "\n"]);
    }
    let find_next_roll_marker = |search_start_offset| {
        Cursor::new(&joined_text, search_start_offset).find_phrase(ROLL_MARKER, usize::MAX)
    };
    let roll_marker_ranges: Vec<_> =
        std::iter::successors(find_next_roll_marker(0), |marker_range| {
            find_next_roll_marker(marker_range.end)
        })
        .collect();
    // Each cursor covers the text from one marker to the next.
    let create_cursor_after_marker = |marker_range_index: usize| {
        let next_marker_offset = roll_marker_ranges
            .get(marker_range_index + 1)
            .map_or(joined_text.len(), |next_marker_range| next_marker_range.start);
        Some(Cursor::new(
            &joined_text[..next_marker_offset],
            roll_marker_ranges.get(marker_range_index)?.end,
        ))
    };
    let find_line_index =
        |offset| line_offsets.partition_point(|&line_offset| line_offset <= offset) - 1;
    let (mut scanned_ticket_texts, mut consumed_offset) = (Vec::new(), 0);
    for (marker_index, marker_range) in roll_marker_ranges.iter().enumerate() {
        if marker_range.start < consumed_offset {
            continue;
        }
        let parsed_ticket = create_cursor_after_marker(marker_index).and_then(|cursor| {
            parser::parse_ticket(cursor, create_cursor_after_marker(marker_index + 1))
        });
        let (posted_ticket, end_offset) = parsed_ticket.unzip();
        consumed_offset = end_offset.unwrap_or(marker_range.end);
        let statement_line_range =
            find_line_index(marker_range.start)..=find_line_index(consumed_offset - 1);
        scanned_ticket_texts
            .push(ScannedTicketText { line_indices: statement_line_range, posted_ticket });
    }
    scanned_ticket_texts
}

/// Checks that an audit will read the text of `ticket` as that ticket and nothing else.
///
/// # Errors
/// If its purpose has forum tags, or a phrase that delimits tickets.
pub fn require_ticket_round_trip(ticket: &Ticket) -> Result<(), TicketError> {
    let plain_text = strip_post_markup(&ticket.to_string());
    let contains_reserved_label = [RESULT_LABEL, SEED_TEXT_LABEL].iter().any(|reserved_label| {
        Cursor::new(&plain_text, 0).find_phrase(reserved_label, usize::MAX).is_some()
    });
    match &scan_ticket_texts([&*plain_text])[..] {
        [ScannedTicketText { posted_ticket: Some(posted_ticket), .. }]
            if posted_ticket.is_copy_of(ticket) && !contains_reserved_label =>
        {
            Ok(())
        }
        _ => Err(TicketError::TicketTextRoundTripFailed),
    }
}

/// Returns the text after `luck:`, if `post_line` starts with that label.
pub fn strip_luck_label(post_line: &str) -> Option<&str> {
    let (leading_label, raw_luck) = post_line.split_once(':')?;
    let leading_label = leading_label.trim_matches(|character: char| !character.is_alphanumeric());
    leading_label.eq_ignore_ascii_case("luck").then_some(raw_luck)
}
