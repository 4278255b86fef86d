//! Parses the statements of posted reports from normalized text, so that markup and line wrapping
//! are ignored. `docs/file-format.md` lists their wording.

mod normalized_text;
mod parser;

use self::normalized_text::NormalizedText;
use super::thread::{Location, Thread};
use crate::format::SeatIndex;
use crate::game::Game;
use crate::input::MessageLines;

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    Fingerprint(String),
    Commitment(String),
    /// The letters and digits from the game id to the next statement.
    SeedText(String),
    Seal(SeatIndex, String),
    FixedOrders(SeatIndex, ReportedOrdersForm),
    MissedTurn(SeatIndex),
    /// The normalized words from a ruling that closed the turn to the next statement.
    Ruling(String),
}

/// How a report shows a side's fixed orders.
#[derive(Clone, Debug, PartialEq)]
pub enum ReportedOrdersForm {
    /// The lines from the statement to the next.
    FullText(String),
    /// The hex digits of their hash, in a brief report that has no room for more.
    Hash(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StatementOrigin {
    /// A whole report that is not quoted, and is not known to be from a player.
    Report,
    /// Any other unquoted text, which anybody could have written.
    UnquotedNonReportText,
    /// A quotation. It shows only what the author of its own message had seen.
    Quotation,
}

pub struct ReportStatement {
    pub turn_number: u32,
    pub kind: StatementKind,
    pub location: Location,
    pub origin: StatementOrigin,
    /// Whether its source is one mail or one post, so that a quotation precedes that source's orders.
    pub is_source_single_message: bool,
    /// The turn and hash of the fingerprint that ends its report.
    report_fingerprint: Option<(u32, String)>,
    /// Whether its report shows later events of the open turn, and so may only repeat it.
    may_repeat_earlier_report: bool,
}

impl ReportStatement {
    pub fn is_turn_fingerprint(&self) -> bool {
        matches!(self.kind, StatementKind::Fingerprint(_))
    }

    /// Whether nothing suggests an earlier report with this statement. Later reports of a turn repeat
    /// its statements, so a post that precedes one of those may still have followed the first.
    pub fn is_first_publication(&self) -> bool {
        let is_in_closing_report = !self.is_turn_fingerprint()
            && self
                .report_fingerprint
                .as_ref()
                .is_some_and(|(closed_turn, _)| *closed_turn >= self.turn_number);
        self.origin == StatementOrigin::Report
            && !self.may_repeat_earlier_report
            && !is_in_closing_report
    }

    pub fn is_in_opening_post(&self) -> bool {
        matches!(self.report_fingerprint, Some((0, _)))
    }

    pub fn is_in_report_of_game(&self, game: &Game) -> bool {
        self.report_fingerprint.as_ref().is_some_and(|(closed_turn, hex_digits)| {
            *closed_turn <= game.log.closed()
                && game.log.hash_turn(*closed_turn).to_short_hex() == *hex_digits
        })
    }
}

#[derive(Default)]
pub struct SourceStatements {
    /// In the order of the source.
    pub statements: Vec<ReportStatement>,
    /// Whether the source has report titles, and none names this game.
    pub is_about_another_game: bool,
}

pub fn find_statements(game: &Game, thread: &Thread, source_index: usize) -> SourceStatements {
    let (mut statements, mut has_title_of_this_game) = (Vec::new(), None);
    for segment in thread.list_segments(source_index) {
        let message_lines =
            MessageLines::new(&segment.document.text, segment.document.mail.is_some());
        let normalized_text = NormalizedText::new(game, &message_lines);
        has_title_of_this_game = has_title_of_this_game.max(normalized_text.has_title_of_this_game);
        statements.extend(
            normalized_text.parse_statements(game, |line_number| segment.locate_line(line_number)),
        );
    }
    SourceStatements { statements, is_about_another_game: has_title_of_this_game == Some(false) }
}
