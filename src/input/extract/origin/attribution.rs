//! The lines that mail programs put above an older mail: an attribution, a header block or a
//! separator. They are recognized by addresses, dates and punctuation, and so in any language.

use std::ops::Range;

use super::reports::is_report_title;
use super::{LineOrigin, MessageLines};
use crate::input::syntax::{
    GAME_TURN_SIDE_KEYS, split_free_text_entry, split_key_value, starts_with_key, strip_bullet,
};

/// A header block with no address or date is recognized by these two fields' commoner names.
const FROM_HEADER_NAMES: [&str; 8] = ["from", "von", "de", "da", "van", "från", "fra", "od"];
const SUBJECT_HEADER_NAMES: [&str; 10] = [
    "subject",
    "betreff",
    "objet",
    "asunto",
    "assunto",
    "oggetto",
    "onderwerp",
    "ämne",
    "emne",
    "temat",
];
/// Separators that start an older mail whatever follows them.
const MAIL_SEPARATOR_LABELS: [&str; 4] =
    ["original message", "forwarded message", "ursprüngliche nachricht", "message d'origine"];

const MAX_MAIL_HEADER_LINE_COUNT: usize = 8;
const MAX_HEADER_NAME_LENGTH: usize = 32;
const MAX_ATTRIBUTION_LINE_COUNT: usize = 3;
const MAX_ATTRIBUTION_LENGTH: usize = 400;
/// A shorter line was not wrapped by a mail program.
const MIN_WRAPPED_ATTRIBUTION_LENGTH: usize = 30;
/// Outlook draws 32 underscores, and phpBB 17 above a signature.
const MIN_SEPARATOR_UNDERSCORE_COUNT: usize = 30;

/// How strongly some lines show that an older mail follows.
#[derive(Clone, Copy, PartialEq)]
enum QuotationConfidence {
    Certain,
    /// Enough where a second set of orders follows the sender's own.
    Probable,
    /// A sender might write the same above its own orders.
    Possible,
}

/// The lines that introduce an older mail.
struct QuotePreamble {
    line_count: usize,
    confidence: QuotationConfidence,
    /// Whether it remains the sender's prose even above quote marks.
    may_be_sender_prose: bool,
}

impl QuotePreamble {
    /// Mail programs write an address or a time of day. With only a date, the line may be the
    /// sender's: "Do not play these before 9 January 2027:".
    fn from_attribution(attribution_text: &str, line_count: usize) -> Option<Self> {
        let is_machine_generated =
            has_time(attribution_text) || (line_count == 1 && has_mail_address(attribution_text));
        let confidence = rate_attribution_confidence(attribution_text)?;
        Some(Self {
            line_count,
            confidence,
            may_be_sender_prose: !is_machine_generated
                || confidence == QuotationConfidence::Possible,
        })
    }

    fn new(line_count: usize, quotation_confidence: QuotationConfidence) -> Self {
        Self { line_count, confidence: quotation_confidence, may_be_sender_prose: false }
    }
}

fn is_mail_address(word: &str) -> bool {
    word.split_once('@')
        .is_some_and(|(local_part, domain)| !local_part.is_empty() && domain.contains('.'))
}

fn has_mail_address(text: &str) -> bool {
    text.contains('@') && text.split_whitespace().any(is_mail_address)
}

fn has_time(text: &str) -> bool {
    text.as_bytes().array_windows().any(
        |&[hour_digit, time_separator, minute_tens_digit, minute_units_digit]| {
            b":.h".contains(&time_separator)
                && [hour_digit, minute_tens_digit, minute_units_digit]
                    .iter()
                    .all(u8::is_ascii_digit)
        },
    )
}

/// Whether `text` has a year and a day, or three numbers such as `7/1/27` or `Jan 7, 9:14`.
fn has_date(text: &str) -> bool {
    let non_address_words = text.split_whitespace().filter(|word| !is_mail_address(word));
    let (mut has_year, mut short_number_count) = (false, 0);
    for digit_run in
        non_address_words.flat_map(|word| word.split(|character: char| !character.is_ascii_digit()))
    {
        has_year |= digit_run.len() == 4 && ["19", "20"].contains(&&digit_run[..2]);
        short_number_count += usize::from((1..=2).contains(&digit_run.len()));
    }
    let is_numeric_date_word = |word: &str| {
        let date_components = word.trim_end_matches([',', '.', ':']).split(['/', '.', '-']);
        date_components.clone().count() == 3
            && date_components.clone().all(|date_component| date_component.parse::<u8>().is_ok())
    };
    (has_year && short_number_count >= 1)
        || (short_number_count >= 3
            && (has_time(text) || text.split_whitespace().any(is_numeric_date_word)))
}

/// Returns the label of a line such as `-----Original Message-----`.
fn get_separator_label<'a>(line: &'a str, dash_delimiter: &str) -> Option<&'a str> {
    let separator_label = line.trim_matches(['-', ' ']);
    (line.starts_with(dash_delimiter)
        && line.ends_with(dash_delimiter)
        && !separator_label.is_empty())
    .then_some(separator_label)
}

/// Whether `line` has the form of a line of orders, which an attribution never has.
fn has_order_line_syntax(line: &str) -> bool {
    let has_lowercase_key = |(key_text, _): (&str, &str)| {
        !key_text.contains(' ') && key_text.starts_with(char::is_lowercase)
    };
    line.starts_with('#')
        || strip_bullet(line).is_some()
        || split_free_text_entry(line).is_some()
        || starts_with_key(line, &GAME_TURN_SIDE_KEYS)
        || split_key_value(line).is_some_and(has_lowercase_key)
}

fn rate_attribution_confidence(attribution_text: &str) -> Option<QuotationConfidence> {
    let undelimited_text = attribution_text
        .trim_end_matches('*')
        .strip_suffix([':', '：'])
        .or(get_separator_label(attribution_text, "--"));
    match (has_mail_address(attribution_text), has_date(attribution_text), undelimited_text) {
        (true, true, Some(_)) => Some(QuotationConfidence::Certain),
        // "Correction of 8 January 2027:" ends in its date, and an attribution in a name or a verb.
        (false, true, Some(undelimited_text))
            if undelimited_text.trim_end().ends_with(char::is_numeric) =>
        {
            Some(QuotationConfidence::Possible)
        }
        (true, true, None) | (true, false, Some(_)) | (false, true, Some(_)) => {
            Some(QuotationConfidence::Probable)
        }
        // Gmail can leave out the address: "2027-01-07 21:14 GMT+01:00 Sam".
        (false, true, None)
            if attribution_text.starts_with(char::is_numeric)
                && attribution_text.contains(" GMT") =>
        {
            Some(QuotationConfidence::Probable)
        }
        _ => None,
    }
}

fn rate_quoted_mail_separator(line: &str) -> Option<QuotationConfidence> {
    if line.len() >= MIN_SEPARATOR_UNDERSCORE_COUNT && line.bytes().all(|byte| byte == b'_') {
        return Some(QuotationConfidence::Possible);
    }
    let separator_label = get_separator_label(line, "--")?;
    if MAIL_SEPARATOR_LABELS.contains(&&*separator_label.to_lowercase()) {
        return Some(QuotationConfidence::Certain);
    }
    get_separator_label(line, "----")?;
    // One word, as in `---- EDIT ----`, is more likely the sender's.
    Some(if separator_label.contains(' ') || !separator_label.is_ascii() {
        QuotationConfidence::Probable
    } else {
        QuotationConfidence::Possible
    })
}

/// Returns the value of a line such as `Sent: Monday`.
fn parse_header_line_value(line: &str) -> Option<&str> {
    let (header_name, header_value) = split_key_value(line.trim_start_matches([' ', '*']))?;
    let has_header_syntax = header_name.len() <= MAX_HEADER_NAME_LENGTH
        && header_name.starts_with(|header_name_initial: char| {
            header_name_initial.is_alphabetic() && !header_name_initial.is_lowercase()
        })
        && !header_name
            .contains(|character: char| character.is_ascii_digit() || ",.!?".contains(character))
        && !has_order_line_syntax(line.trim());
    has_header_syntax.then_some(header_value)
}

impl MessageLines<'_> {
    /// An older mail with no quote marks runs to the end of `line_indices`.
    pub(super) fn mark_quoted_mail(&mut self, line_indices: Range<usize>) {
        let (mut has_sender_orders, mut uncertain_start_index) = (false, None);
        for line_index in line_indices.clone() {
            let Some(line_text) = self.get_line_if_by_sender(line_index) else { continue };
            has_sender_orders |=
                uncertain_start_index.is_none() && starts_with_key(line_text, &["turn", "rules"]);
            let Some((unquoted_text, preamble)) =
                self.find_quote_preamble(line_index..line_indices.end)
            else {
                continue;
            };
            let preamble_end_index = line_index + preamble.line_count;
            let line_index_after_preamble =
                self.find_non_blank_line_index(preamble_end_index..line_indices.end);
            let is_orders_or_report_start = |candidate_line_index| {
                let candidate_line_text = self.get_line(candidate_line_index).trim();
                starts_with_key(candidate_line_text, &GAME_TURN_SIDE_KEYS)
                    || is_report_title(candidate_line_text)
            };
            let is_next_line_quoted =
                line_index_after_preamble.is_some_and(|following_line_index| {
                    self.line_origins[following_line_index] == LineOrigin::Quoted
                });
            let quotation_end_index = match preamble.confidence {
                _ if is_next_line_quoted && preamble.may_be_sender_prose => continue,
                _ if is_next_line_quoted => preamble_end_index,
                QuotationConfidence::Certain => line_indices.end,
                QuotationConfidence::Probable
                    if has_sender_orders
                        && line_index_after_preamble.is_some_and(is_orders_or_report_start) =>
                {
                    line_indices.end
                }
                _ => {
                    uncertain_start_index = uncertain_start_index.or(Some(line_index));
                    continue;
                }
            };
            self.mark_quoted(line_index..quotation_end_index);
            if !unquoted_text.trim().is_empty() {
                self.line_origins[line_index] = LineOrigin::WrittenBySender;
                self.unquoted_fragments_by_line.insert(line_index, unquoted_text);
            }
        }
        if let Some(start_line_index) = uncertain_start_index {
            self.mark_possibly_quoted(start_line_index..line_indices.end);
        }
    }

    /// Returns the preamble that starts on the first line of `line_indices`, with any text of the
    /// sender's that precedes it on that line.
    fn find_quote_preamble(&self, line_indices: Range<usize>) -> Option<(String, QuotePreamble)> {
        let first_line_text = self.get_line(line_indices.start).trim_end();
        if first_line_text.len() > MAX_ATTRIBUTION_LENGTH {
            return None;
        }
        if let Some(preamble) = self.match_header_block(line_indices.clone()) {
            return Some((String::new(), preamble));
        }
        // Yahoo joins its attribution to the sender's last line, after several spaces.
        let indent_length = first_line_text.len() - first_line_text.trim_start().len();
        let space_run_offset = first_line_text[indent_length..]
            .find("   ")
            .map(|offset_after_indent| indent_length + offset_after_indent);
        let match_attribution_at_byte = |start_byte_offset: usize| {
            let preamble = self.match_attribution(
                first_line_text[start_byte_offset..].trim_start(),
                line_indices.clone(),
            )?;
            Some((first_line_text[..start_byte_offset].to_owned(), preamble))
        };
        space_run_offset
            .and_then(match_attribution_at_byte)
            .or_else(|| match_attribution_at_byte(0))
            .or_else(|| {
                let confidence =
                    rate_quoted_mail_separator(first_line_text.trim_matches([' ', '*']))?;
                Some((String::new(), QuotePreamble::new(1, confidence)))
            })
    }

    /// `first_line` is the first line of `line_indices`. The attribution may be wrapped over the next.
    fn match_attribution(
        &self,
        first_line: &str,
        line_indices: Range<usize>,
    ) -> Option<QuotePreamble> {
        if !(has_mail_address(first_line) || has_date(first_line))
            || has_order_line_syntax(first_line)
        {
            return None;
        }
        let mut joined_attribution = first_line.to_owned();
        let mut longest_matched_preamble = QuotePreamble::from_attribution(&joined_attribution, 1);
        for (line_index, line_count) in line_indices.skip(1).zip(2..=MAX_ATTRIBUTION_LINE_COUNT) {
            let next_line = self.get_line_if_by_sender(line_index).unwrap_or_default().trim();
            let is_attribution_complete =
                joined_attribution.ends_with([':', '：']) || joined_attribution.ends_with("--");
            if is_attribution_complete
                || first_line.len() < MIN_WRAPPED_ATTRIBUTION_LENGTH
                || next_line.is_empty()
                || has_date(next_line)
                || split_key_value(next_line).is_some_and(|(key_text, value_text)| {
                    !key_text.contains([' ', '<']) && !value_text.is_empty()
                })
            {
                break;
            }
            joined_attribution.extend([" ", next_line]);
            longest_matched_preamble =
                QuotePreamble::from_attribution(&joined_attribution, line_count)
                    .or(longest_matched_preamble);
        }
        longest_matched_preamble
    }

    /// Returns the header block that `line_indices` starts with, if it does.
    fn match_header_block(&self, line_indices: Range<usize>) -> Option<QuotePreamble> {
        let first_line = self.get_line(line_indices.start);
        parse_header_line_value(first_line)?;
        // Some programs leave a blank line after each field, or wrap a long one.
        let candidate_lines = line_indices
            .clone()
            .take(2 * MAX_MAIL_HEADER_LINE_COUNT)
            .map(|line_index| self.get_line(line_index));
        if starts_with_key(first_line, &FROM_HEADER_NAMES) {
            let mut numbered_lines = candidate_lines
                .clone()
                .zip(1..)
                .filter(|(candidate_line, _)| !candidate_line.trim().is_empty());
            let numbered_subject_line = numbered_lines
                .by_ref()
                .take(MAX_MAIL_HEADER_LINE_COUNT)
                .find(|(candidate_line, _)| starts_with_key(candidate_line, &SUBJECT_HEADER_NAMES));
            if let Some((_, line_count)) = numbered_subject_line {
                return Some(QuotePreamble::new(line_count, QuotationConfidence::Certain));
            }
        }
        let header_values: Vec<_> = candidate_lines
            .clone()
            .take(MAX_MAIL_HEADER_LINE_COUNT)
            .map_while(parse_header_line_value)
            .collect();
        let is_timestamp = |header_value: &&str| has_date(header_value) && has_time(header_value);
        let is_person_name = |header_value: &str| {
            !header_value.is_empty() && !header_value.contains(char::is_numeric)
        };
        // A unit may be ordered to `turn 45`, so orders or a report must follow.
        let is_game_subject = |header_value: &str| {
            let has_turn_number = header_value
                .split_once("turn ")
                .is_some_and(|(_, after_turn_word)| after_turn_word.starts_with(char::is_numeric));
            header_value.starts_with("Turnseal: ")
                || (has_turn_number
                    && candidate_lines.clone().any(|candidate_line| {
                        starts_with_key(candidate_line, &["turn"])
                            || is_report_title(candidate_line)
                    }))
        };
        let confidence = match header_values[..] {
            [] | [_] | [_, _] => return None,
            _ if header_values.iter().any(is_timestamp)
                && header_values.iter().any(|header_value| has_mail_address(header_value)) =>
            {
                QuotationConfidence::Certain
            }
            [from_value, ref other_values @ ..]
                if has_mail_address(from_value)
                    && other_values.iter().any(|header_value| has_date(header_value)) =>
            {
                QuotationConfidence::Certain
            }
            [from_value, _, to_value, .., subject_value]
                if (has_mail_address(from_value)
                    || (is_person_name(from_value) && is_person_name(to_value)))
                    && is_game_subject(subject_value) =>
            {
                QuotationConfidence::Certain
            }
            // A forum's profile beside a post can have the same shape.
            [from_value, ref date_value, to_value, ..]
                if is_person_name(from_value)
                    && is_timestamp(date_value)
                    && is_person_name(to_value) =>
            {
                QuotationConfidence::Probable
            }
            _ => return None,
        };
        Some(QuotePreamble::new(header_values.len(), confidence))
    }
}
