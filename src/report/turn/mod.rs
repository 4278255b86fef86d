//! The report of a turn, from which a reader of the thread alone can follow the game, check the
//! dice and answer.

mod closed_turn;
mod heading;
mod open_turn;
mod orders;
mod proof;
mod summary;

use self::closed_turn::ClosedTurnContent;
pub use self::closed_turn::build_turn_combat_log;
pub use self::heading::render_turn_heading;
pub use self::open_turn::list_open_turn_paragraph_prefixes;
pub use self::orders::render_seat_orders;
pub use self::proof::render_seed_text_block;
use super::turn_renderer::{ReportSection, TurnReportRenderer};
use crate::document::{Document, DocumentBlock};
use crate::format::{Flaw, SeatIndex};
use crate::game::Game;

/// The limit of a brief report, which is that of a Discord message.
pub const MAX_BRIEF_REPORT_LENGTH: usize = 2000;

/// What one report is about.
enum ReportedTurn<'a> {
    OpeningPost,
    ClosedTurn(Box<ClosedTurnContent<'a>>),
    /// No turn was closed since the last report.
    OpenTurn,
}

impl<'a> ReportedTurn<'a> {
    /// Returns the subject of each report from `first_turn_number` to `last_turn_number`.
    fn iter_for_turn_range(
        game: &'a Game,
        first_turn_number: u32,
        last_turn_number: u32,
    ) -> impl Iterator<Item = Result<Self, Flaw>> {
        let reported_closed_turns =
            (first_turn_number..=last_turn_number).map(|turn_number| match turn_number {
                0 => Ok(Self::OpeningPost),
                _ => Ok(Self::ClosedTurn(Box::new(ClosedTurnContent::new(
                    game,
                    game.replay_turn(turn_number)?,
                )))),
            });
        reported_closed_turns
            .chain((first_turn_number > last_turn_number).then_some(Ok(Self::OpenTurn)))
    }
}

impl TurnReportRenderer<'_> {
    fn render_report(self, reported_turn: &ReportedTurn) -> Document {
        let game = self.game;
        let (mut document, closed_turn_number) = match reported_turn {
            ReportedTurn::OpeningPost => (self.render_opening_report(), 0),
            ReportedTurn::ClosedTurn(closed_turn_content) => (
                self.render_closed_turn(closed_turn_content),
                closed_turn_content.verified_turn.turn.number,
            ),
            ReportedTurn::OpenTurn => (self.render_open_turn_heading(), game.log.closed()),
        };
        if closed_turn_number == game.log.closed() {
            document.append(self.render_open_turn());
        }
        document.add_block(render_turn_fingerprint_block(game, closed_turn_number));
        document
    }

    /// Returns the brief report with the most important details that `is_short_enough` allows.
    fn render_brief_report(
        self,
        reported_turn: &ReportedTurn,
        is_short_enough: &dyn Fn(&Document) -> bool,
    ) -> Document {
        let render_with_sections = |included_sections: &[ReportSection]| {
            TurnReportRenderer { included_sections, ..self }.render_report(reported_turn)
        };
        let longest_brief_report = render_with_sections(ReportSection::BRIEF_REPORT_SECTIONS);
        if is_short_enough(&longest_brief_report) {
            return longest_brief_report;
        }
        let mut included_sections = Vec::new();
        for &candidate_section in ReportSection::BRIEF_REPORT_SECTIONS {
            included_sections.push(candidate_section);
            if !is_short_enough(&render_with_sections(&included_sections)) {
                included_sections.pop();
            }
        }
        render_with_sections(&included_sections)
    }
}

/// Implements [`Game::report`].
///
/// # Errors
/// As [`Game::report`].
pub fn render_turn_reports(
    game: &Game,
    reader_seat_index: Option<SeatIndex>,
    first_turn_number: u32,
    last_turn_number: u32,
) -> Result<Document, Flaw> {
    iter_turn_reports(game, reader_seat_index, first_turn_number, last_turn_number).collect()
}

/// Renders the reports of [`render_turn_reports`] one at a time.
pub fn iter_turn_reports(
    game: &Game,
    reader_seat_index: Option<SeatIndex>,
    first_turn_number: u32,
    last_turn_number: u32,
) -> impl Iterator<Item = Result<Document, Flaw>> {
    let report_renderer = TurnReportRenderer::new(game, reader_seat_index);
    let reported_turns =
        ReportedTurn::iter_for_turn_range(game, first_turn_number, last_turn_number);
    reported_turns.map(move |reported_turn| Ok(report_renderer.render_report(&reported_turn?)))
}

/// Implements [`Game::brief_reports`]. `is_short_enough` tests a report as it will be posted.
///
/// # Errors
/// As [`Game::report`].
pub fn render_brief_reports(
    game: &Game,
    first_turn_number: u32,
    last_turn_number: u32,
    is_short_enough: &dyn Fn(&Document) -> bool,
) -> Result<Vec<Document>, Flaw> {
    let report_renderer = TurnReportRenderer::new(game, None);
    let reported_turns =
        ReportedTurn::iter_for_turn_range(game, first_turn_number, last_turn_number);
    reported_turns
        .map(|reported_turn| {
            Ok(report_renderer.render_brief_report(&reported_turn?, is_short_enough))
        })
        .collect()
}

pub fn render_turn_fingerprint_block(game: &Game, turn_number: u32) -> DocumentBlock {
    DocumentBlock::Fingerprint(game.log.compute_fingerprint(turn_number))
}
