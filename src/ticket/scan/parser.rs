//! Parses one ticket, and the rest of its announcement or result.

use super::cursor::Cursor;
use super::posted::{AnnouncementOrResult, PostedResult, PostedSeed, PostedTicket};
use super::strip_luck_label;
use crate::dice::{Luck, SeedSecret};
use crate::ticket::beacon::BeaconRoundNumber;
use crate::ticket::expression::TicketExpression;
use crate::ticket::line::DiceSource;
use crate::ticket::purpose::{MAX_PURPOSE_LENGTH, Purpose};

/// One of these three follows each printed ticket, and so marks the end of a wrapped purpose.
pub const LUCK_INSTRUCTION: &str = "To roll it, reply with \"luck:\" and a few words of your own.";
pub const POSTING_DEADLINE_PHRASE: &str = "It counts only if posted, and not edited, before";
pub const RESULT_LABEL: &str = "Result:";

pub const SEED_TEXT_LABEL: &str = "Seed text:";
pub const SIGNATURE_LABEL: &str = "Signature:";

/// Limits on the search for the end of a field. They allow for added spaces and escapes.
const MAX_EXPRESSION_BYTES: usize = 1024;
const MAX_PURPOSE_BYTES: usize = 8 * MAX_PURPOSE_LENGTH;
const MAX_DEADLINE_BYTES: usize = 60;
const MAX_RESULT_TEXT_BYTES: usize = 4096;

/// Parses the text after a marker. `seed_text_cursor` is after the next marker, if there is one. Returns
/// the ticket and the offset of its end.
pub fn parse_ticket(
    mut cursor: Cursor,
    seed_text_cursor: Option<Cursor>,
) -> Option<(PostedTicket, usize)> {
    let expression = parse_ticket_dice_expression(&mut cursor)?;
    let dice_source = parse_dice_source(&mut cursor)?;
    cursor.take_phrase("for")?;
    cursor.skip_whitespace();
    let remaining_text = cursor.get_remaining_text();
    let purpose_search_window =
        &remaining_text[..remaining_text.floor_char_boundary(MAX_PURPOSE_BYTES)];
    let purpose_paragraph = purpose_search_window.split("\n\n").next()?;
    let purpose_length = find_purpose_length(cursor, purpose_paragraph);
    let is_purpose_terminated = purpose_length.is_some();
    let (purpose_candidates, announcement_or_result, end_offset) = match purpose_length {
        Some(purpose_length) => {
            let purpose = Purpose::new(&remaining_text[..purpose_length]).ok()?;
            cursor.offset += purpose_length;
            let (announcement_or_result, end_offset) =
                parse_announcement_or_result(cursor, seed_text_cursor);
            (vec![purpose], announcement_or_result, end_offset)
        }
        None => {
            let purpose_lines: Vec<_> = purpose_paragraph.lines().collect();
            let purpose_continuation_line_count = purpose_lines
                .iter()
                .skip(1)
                .take_while(|continuation_line| strip_luck_label(continuation_line).is_none())
                .count();
            let mut purpose_candidates: Vec<_> = (0..=purpose_continuation_line_count)
                .map_while(|last_index| {
                    Purpose::new(&purpose_lines.get(..=last_index)?.join(" ")).ok()
                })
                .collect();
            purpose_candidates.dedup();
            let announcement_or_result =
                AnnouncementOrResult::Announcement { stated_deadline: None };
            (
                purpose_candidates,
                announcement_or_result,
                cursor.offset + purpose_paragraph.lines().next()?.len(),
            )
        }
    };
    (!purpose_candidates.is_empty()).then_some((
        PostedTicket {
            expression,
            dice_source,
            purpose_candidates,
            is_purpose_terminated,
            announcement_or_result,
        },
        end_offset,
    ))
}

fn parse_ticket_dice_expression(cursor: &mut Cursor) -> Option<TicketExpression> {
    let end_offset = ["promise=", "drand="]
        .iter()
        .filter_map(|dice_source_key| {
            Some(cursor.find_phrase(dice_source_key, MAX_EXPRESSION_BYTES)?.start)
        })
        .min()?;
    let raw_notation = &cursor.get_remaining_text()[..end_offset - cursor.offset];
    cursor.offset = end_offset;
    TicketExpression::parse_unlabelled(&raw_notation.replace('\\', ""))
}

fn parse_dice_source(ticket_text_cursor: &mut Cursor) -> Option<DiceSource> {
    if ticket_text_cursor.take_phrase("promise=").is_some() {
        return Some(DiceSource::Opponent { roller_commitment: ticket_text_cursor.take_hex()? });
    }
    ticket_text_cursor.take_phrase("drand=")?;
    let round_number = BeaconRoundNumber::parse(ticket_text_cursor.take_alphanumeric_word())?;
    ticket_text_cursor.take_phrase("id=")?;
    Some(DiceSource::Beacon {
        round: round_number,
        random_ticket_id: ticket_text_cursor.take_hex()?,
    })
}

/// Returns the purpose's length in bytes, if a label follows in its `purpose_paragraph` or starts the next.
fn find_purpose_length(cursor: Cursor, purpose_paragraph: &str) -> Option<usize> {
    let text_after_paragraph = &cursor.get_remaining_text()[purpose_paragraph.len()..];
    let whitespace_length_after_paragraph =
        text_after_paragraph.len() - text_after_paragraph.trim_start().len();
    let max_search_bytes = purpose_paragraph.len() + whitespace_length_after_paragraph + 1;
    // `Result:` is common in prose, so it counts only before a list of dice.
    let result_label_range =
        cursor.find_phrase(RESULT_LABEL, max_search_bytes).filter(|label_range| {
            let mut total_cursor = cursor;
            total_cursor.offset = label_range.end;
            total_cursor.find_phrase("(dice:", MAX_RESULT_TEXT_BYTES).is_some()
        });
    let announcement_phrase_ranges = [LUCK_INSTRUCTION, POSTING_DEADLINE_PHRASE]
        .map(|announcement_phrase| cursor.find_phrase(announcement_phrase, max_search_bytes));
    let terminator_label_ranges =
        announcement_phrase_ranges.into_iter().chain([result_label_range]).flatten();
    terminator_label_ranges.map(|label_range| label_range.start - cursor.offset).min()
}

/// Parses from the label after a purpose. Returns what it parsed, and the offset of its end.
fn parse_announcement_or_result(
    mut cursor: Cursor,
    seed_text_cursor: Option<Cursor>,
) -> (AnnouncementOrResult, usize) {
    if cursor.take_phrase(RESULT_LABEL).is_some() {
        return match seed_text_cursor
            .and_then(|seed_cursor| parse_posted_roll_result(cursor, seed_cursor))
        {
            Some((posted_result, end_offset)) => {
                (AnnouncementOrResult::Result(posted_result), end_offset)
            }
            None => (AnnouncementOrResult::IncompleteResult, cursor.offset),
        };
    }
    let stated_deadline = cursor.take_phrase(POSTING_DEADLINE_PHRASE).map(|()| {
        cursor.skip_whitespace();
        let remaining_text = cursor.get_remaining_text();
        let deadline_text_length = match cursor.find_phrase("UTC", MAX_DEADLINE_BYTES) {
            Some(zone_range) => zone_range.end - cursor.offset,
            None => remaining_text.lines().next().map_or(0, str::len),
        };
        cursor.offset += deadline_text_length;
        remaining_text[..deadline_text_length].split_whitespace().collect::<Vec<_>>().join(" ")
    });
    cursor.take_phrase(LUCK_INSTRUCTION);
    (AnnouncementOrResult::Announcement { stated_deadline }, cursor.offset)
}

fn parse_posted_roll_result(
    cursor: Cursor,
    mut seed_text_cursor: Cursor,
) -> Option<(PostedResult, usize)> {
    let seed_label_range = cursor.find_phrase(SEED_TEXT_LABEL, usize::MAX)?;
    let result_text = cursor.get_remaining_text()[..seed_label_range.start - cursor.offset].into();
    let posted_seed = if seed_text_cursor.take_phrase("secret=").is_some() {
        let roller_secret = SeedSecret(seed_text_cursor.take_hex()?);
        seed_text_cursor.take_phrase("luck=")?;
        PostedSeed::Opponent {
            roller_secret,
            luck: Luck::normalize(seed_text_cursor.take_alphanumeric_word()).ok()?,
        }
    } else {
        seed_text_cursor.take_phrase("id=")?;
        let random_ticket_id = seed_text_cursor.take_hex()?;
        seed_text_cursor.take_phrase("drand=")?;
        let round_number = BeaconRoundNumber::parse(seed_text_cursor.take_alphanumeric_word())?;
        seed_text_cursor.take_phrase(":")?;
        let randomness = seed_text_cursor.take_hex()?;
        seed_text_cursor.take_phrase(SIGNATURE_LABEL)?;
        PostedSeed::Beacon {
            random_ticket_id,
            round: round_number,
            randomness,
            signature: seed_text_cursor.take_hex()?,
        }
    };
    Some((PostedResult { result_text, seed: posted_seed }, seed_text_cursor.offset))
}
