//! Extracts the copies of tickets, and the lines that could be luck, from a thread.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::luck_lines::{CandidateLuckLine, LuckLineParser, join_wrapped_luck};
use super::message_order::MessageOrderComparator;
use crate::analysis::thread_audit::{Location, Thread};
use crate::dice::Luck;
use crate::input::{LineOrigin, MessageLines, normalize_spaces_and_invisibles};
use crate::ticket::{
    AnnouncementOrResult, PostedTicket, has_roll_marker, scan_ticket_texts, strip_post_markup,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextAuthorship {
    /// Written by the author of its message.
    OwnText,
    Quotation,
    /// In a mail's other body or in an edited message. It proves no time and no order.
    AlternativeOrEditedText,
}

/// One occurrence of a ticket.
pub struct TicketCopy {
    pub posted_ticket: PostedTicket,
    pub location: Location,
    pub authorship: TextAuthorship,
}

pub struct ThreadRollEvidence<'a> {
    pub thread: &'a Thread,
    pub message_order: MessageOrderComparator<'a>,
    pub malformed_ticket_locations: Vec<Location>,
    luck_lines: Vec<CandidateLuckLine>,
    /// The indices in `luck_lines` of each source that has any.
    source_luck_index_ranges: Vec<Range<usize>>,
    luck_line_indices_by_luck: BTreeMap<Luck, Vec<usize>>,
    /// Where a line with those letters first occurs, whatever its digits.
    first_location_by_digitless_text: BTreeMap<String, Location>,
}

#[derive(Default)]
struct SourceEvidence {
    ticket_copies: Vec<TicketCopy>,
    malformed_ticket_locations: Vec<Location>,
    luck_lines: Vec<CandidateLuckLine>,
}

struct MarkupFreeLine {
    text: String,
    location: Location,
    authorship: TextAuthorship,
}

impl TicketCopy {
    pub fn is_announcement(&self) -> bool {
        matches!(
            self.posted_ticket.announcement_or_result,
            AnnouncementOrResult::Announcement { .. }
        )
    }
}

impl<'a> ThreadRollEvidence<'a> {
    /// Also returns the copies of each ticket. Tickets and copies are oldest first.
    pub fn collect(thread: &'a Thread) -> (Self, Vec<Vec<TicketCopy>>) {
        let evidence_by_source: Vec<_> = (0..thread.sources.len())
            .into_par_iter()
            .map(|source_index| SourceEvidence::collect(thread, source_index))
            .collect();
        let (mut combined_evidence, mut source_luck_index_ranges) =
            (SourceEvidence::default(), Vec::new());
        for source_evidence in evidence_by_source {
            combined_evidence.ticket_copies.extend(source_evidence.ticket_copies);
            combined_evidence
                .malformed_ticket_locations
                .extend(source_evidence.malformed_ticket_locations);
            let first_luck_line_index = combined_evidence.luck_lines.len();
            combined_evidence.luck_lines.extend(source_evidence.luck_lines);
            source_luck_index_ranges
                .push(first_luck_line_index..combined_evidence.luck_lines.len());
        }
        let SourceEvidence { mut ticket_copies, malformed_ticket_locations, luck_lines } =
            combined_evidence;
        source_luck_index_ranges.retain(|line_range| !line_range.is_empty());
        let message_order = MessageOrderComparator::new(thread);
        ticket_copies.sort_by_key(|ticket_copy| message_order.get_sort_key(ticket_copy.location));
        let (mut copies_by_ticket, mut indices_by_id) = (Vec::<Vec<_>>::new(), BTreeMap::new());
        for ticket_copy in ticket_copies {
            let ticket_id = ticket_copy.posted_ticket.dice_source.get_ticket_id();
            let ticket_index = *indices_by_id.entry(ticket_id).or_insert_with(|| {
                copies_by_ticket.push(Vec::new());
                copies_by_ticket.len() - 1
            });
            copies_by_ticket[ticket_index].push(ticket_copy);
        }
        let mut luck_line_indices_by_luck = BTreeMap::<_, Vec<_>>::new();
        let mut first_location_by_digitless_text = BTreeMap::new();
        for (line_index, luck_line) in luck_lines.iter().enumerate() {
            first_location_by_digitless_text
                .entry(strip_digits(&luck_line.luck_text))
                .or_insert(luck_line.location);
            luck_line_indices_by_luck
                .entry(luck_line.luck_text.clone())
                .or_default()
                .push(line_index);
        }
        let thread_roll_evidence = Self {
            thread,
            message_order,
            malformed_ticket_locations,
            luck_lines,
            source_luck_index_ranges,
            luck_line_indices_by_luck,
            first_location_by_digitless_text,
        };
        (thread_roll_evidence, copies_by_ticket)
    }

    /// Returns the lines at which `is_past_range_start` is true and `is_past_range_end` is false.
    /// Each predicate must be constant within a mail, and in a text may change only once, to true.
    pub fn iter_luck_lines_between(
        &self,
        is_past_range_start: impl Fn(Location) -> bool,
        is_past_range_end: impl Fn(Location) -> bool,
    ) -> impl Iterator<Item = &CandidateLuckLine> {
        self.source_luck_index_ranges.iter().flat_map(move |line_range| {
            let source_luck_lines = &self.luck_lines[line_range.clone()];
            if !is_past_range_start(source_luck_lines[source_luck_lines.len() - 1].location)
                || is_past_range_end(source_luck_lines[0].location)
            {
                return &source_luck_lines[..0];
            }
            let luck_lines_from_start = &source_luck_lines[source_luck_lines
                .partition_point(|luck_line| !is_past_range_start(luck_line.location))..];
            &luck_lines_from_start[..luck_lines_from_start
                .partition_point(|luck_line| !is_past_range_end(luck_line.location))]
        })
    }

    /// Returns the first line that differs from `luck_line` only in its digits, as a page's labels do.
    pub fn locate_first_match_ignoring_digits(&self, luck_line: &CandidateLuckLine) -> Location {
        self.first_location_by_digitless_text[&strip_digits(&luck_line.luck_text)]
    }

    pub fn list_lines_with_luck(&self, luck_text: &Luck) -> Vec<&CandidateLuckLine> {
        let line_indices = self.luck_line_indices_by_luck.get(luck_text).into_iter().flatten();
        line_indices.map(|&line_index| &self.luck_lines[line_index]).collect()
    }
}

impl SourceEvidence {
    fn collect(thread: &Thread, source_index: usize) -> Self {
        let (mut source_evidence, mail_metadata) =
            (Self::default(), thread.sources[source_index].mail.as_ref());
        for segment in thread.list_segments(source_index) {
            let segment_text = normalize_spaces_and_invisibles(&segment.document.text);
            let plain_lines =
                list_markup_free_lines(&segment_text, mail_metadata.is_some(), |line_number| {
                    segment.locate_line(line_number)
                });
            let is_statement_by_line = source_evidence.collect_tickets_and_mark_lines(&plain_lines);
            let mut luck_line_parser = LuckLineParser::new(thread);
            let non_ticket_lines = (plain_lines.iter().zip(is_statement_by_line)).filter(
                |(plain_line, is_statement)| {
                    plain_line.authorship == TextAuthorship::OwnText && !is_statement
                },
            );
            let unwrapped_lines = join_wrapped_luck(
                non_ticket_lines.map(|(plain_line, _)| (&*plain_line.text, plain_line.location)),
            );
            source_evidence.luck_lines.extend(unwrapped_lines.iter().filter_map(
                |(unwrapped_line, location)| luck_line_parser.parse_line(unwrapped_line, *location),
            ));
        }
        if let Some(alternative_text) =
            mail_metadata.and_then(|mail_metadata| mail_metadata.alternative_text.as_deref())
        {
            let mail_location = Location { source_index, line_number: 0 };
            let mut plain_lines = list_markup_free_lines(
                &normalize_spaces_and_invisibles(alternative_text),
                true,
                |_| mail_location,
            );
            plain_lines.iter_mut().for_each(|plain_line| {
                plain_line.authorship = TextAuthorship::AlternativeOrEditedText
            });
            source_evidence.collect_tickets_and_mark_lines(&plain_lines);
        }
        source_evidence
    }

    /// Returns whether each line is part of a ticket or a result.
    fn collect_tickets_and_mark_lines(&mut self, plain_lines: &[MarkupFreeLine]) -> Vec<bool> {
        let mut is_statement_by_line = Vec::with_capacity(plain_lines.len());
        for same_authorship_lines in plain_lines
            .chunk_by(|left_line, right_line| left_line.authorship == right_line.authorship)
        {
            let chunk_start_index = is_statement_by_line.len();
            is_statement_by_line.resize(chunk_start_index + same_authorship_lines.len(), false);
            for ticket_statement in
                scan_ticket_texts(same_authorship_lines.iter().map(|plain_line| &*plain_line.text))
            {
                let MarkupFreeLine { location, authorship, .. } =
                    same_authorship_lines[*ticket_statement.line_indices.start()];
                is_statement_by_line[chunk_start_index..][ticket_statement.line_indices].fill(true);
                match ticket_statement.posted_ticket {
                    Some(posted_ticket) => {
                        self.ticket_copies.push(TicketCopy { posted_ticket, location, authorship })
                    }
                    // A reply often quotes only a part.
                    None if authorship != TextAuthorship::OwnText => {}
                    None => self.malformed_ticket_locations.push(location),
                }
            }
        }
        is_statement_by_line
    }
}

fn strip_digits(luck_text: &Luck) -> String {
    luck_text.as_str().replace(|character: char| character.is_ascii_digit(), "")
}

fn list_markup_free_lines(
    message_text: &str,
    is_mail: bool,
    locate_line: impl Fn(u32) -> Location,
) -> Vec<MarkupFreeLine> {
    let (message_lines, mut plain_lines) = (MessageLines::new(message_text, is_mail), Vec::new());
    for (((line_origin, message_line), raw_line), line_number) in
        message_lines.iter_origins_and_lines().zip(message_text.lines()).zip(1..)
    {
        let source_line_location = locate_line(line_number);
        let mut add_line = |line_authorship, line_text: &str| {
            plain_lines.push(MarkupFreeLine {
                text: strip_post_markup(line_text),
                location: source_line_location,
                authorship: line_authorship,
            })
        };
        // A thread's page has many lines that could introduce a quotation.
        if line_origin == LineOrigin::Quoted
            || (is_mail && line_origin == LineOrigin::PossiblyQuoted)
        {
            add_line(
                TextAuthorship::Quotation,
                raw_line.trim_start_matches(['>', '|', '│', '＞', ' ']),
            );
            continue;
        }
        // `message_line` lacks any part of `raw_line` that is inside quote tags.
        if message_line != raw_line && !has_roll_marker(message_line) {
            add_line(TextAuthorship::Quotation, raw_line);
        }
        add_line(TextAuthorship::OwnText, message_line);
    }
    plain_lines
}
