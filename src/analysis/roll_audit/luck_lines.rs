//! The lines of a message that a roller could take as luck. Each line has exactly one reading, so
//! that a roller cannot choose among its parts.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::analysis::thread_audit::{Location, Thread};
use crate::dice::Luck;
use crate::ticket::strip_luck_label;

const MAX_AUTHOR_NAME_WORDS: usize = 3;
/// The lengths of a line that was wrapped at 72 to 80 columns.
const WRAPPED_LINE_LENGTHS: RangeInclusive<usize> = 60..=80;

#[derive(Clone, Copy, PartialEq)]
pub enum LuckLineKind {
    /// It starts with `luck:`.
    WithLuckPrefix,
    WithoutLuckPrefix,
    /// A greeting, a heading or part of a signature, which a roller could predict.
    GreetingHeadingOrSignature,
}

pub struct CandidateLuckLine {
    pub luck_text: Luck,
    pub kind: LuckLineKind,
    pub location: Location,
}

/// Parses the lines of one message or text, in order.
pub struct LuckLineParser<'a> {
    thread: &'a Thread,
    is_in_signature: bool,
}

impl<'a> LuckLineParser<'a> {
    pub fn new(thread: &'a Thread) -> Self {
        Self { thread, is_in_signature: false }
    }

    /// Returns `None` if `line_text` has too few or too many letters and digits to be luck.
    pub fn parse_line(&mut self, line_text: &str, location: Location) -> Option<CandidateLuckLine> {
        let mut trimmed_line = line_text.trim();
        self.is_in_signature |=
            trimmed_line == "--" && self.thread.get_mail_metadata(location).is_some();
        let is_post_heading =
            self.thread.get_author(location).is_none() && contains_time_of_day(trimmed_line);
        if self.thread.get_author(location).is_none() && strip_luck_label(trimmed_line).is_none() {
            trimmed_line = strip_name_prefix(trimmed_line);
        }
        let (raw_luck, line_kind) = match strip_luck_label(trimmed_line) {
            _ if self.is_in_signature => (trimmed_line, LuckLineKind::GreetingHeadingOrSignature),
            Some(raw_luck) => (raw_luck, LuckLineKind::WithLuckPrefix),
            None if trimmed_line.ends_with([':', ',']) || is_post_heading => {
                (trimmed_line, LuckLineKind::GreetingHeadingOrSignature)
            }
            None => (trimmed_line, LuckLineKind::WithoutLuckPrefix),
        };
        Some(CandidateLuckLine {
            luck_text: Luck::normalize(raw_luck).ok()?,
            kind: line_kind,
            location,
        })
    }
}

/// Whether `line` has a time such as `9:05`, as the heading of a post does.
fn contains_time_of_day(line: &str) -> bool {
    line.as_bytes().array_windows().any(
        |[hour_byte, separator_byte, minute_tens_byte, minute_units_byte]| {
            *separator_byte == b':'
                && [hour_byte, minute_tens_byte, minute_units_byte]
                    .iter()
                    .all(|byte| byte.is_ascii_digit())
        },
    )
}

/// Joins each `luck:` line to the lines onto which a mail program may have wrapped it.
pub fn join_wrapped_luck<'a>(
    located_lines: impl Iterator<Item = (&'a str, Location)>,
) -> Vec<(Cow<'a, str>, Location)> {
    let (mut joined_lines, mut is_wrapped) = (Vec::<(Cow<str>, _)>::new(), false);
    for (line_text, location) in located_lines {
        let is_labelled = strip_luck_label(line_text).is_some();
        let is_continuation = is_wrapped && !is_labelled && !line_text.trim().is_empty();
        match joined_lines.last_mut().filter(|_| is_continuation) {
            Some((luck_line, _)) => luck_line.to_mut().extend([" ", line_text]),
            None => joined_lines.push((line_text.into(), location)),
        }
        is_wrapped = (is_labelled || is_continuation)
            && WRAPPED_LINE_LENGTHS.contains(&line_text.chars().count());
    }
    joined_lines
}

/// Removes a prefix such as `Bea:`, with which a copied thread may start a post.
fn strip_name_prefix(line: &str) -> &str {
    let name_and_text = line.split_once(": ");
    name_and_text
        .filter(|(author_name, _)| author_name.split(' ').count() <= MAX_AUTHOR_NAME_WORDS)
        .map_or(line, |(_, post_text)| post_text)
}
