//! Selects the parts of a report, which a brief one has only if there is room.

use crate::format::SeatIndex;
use crate::game::Game;

/// Every report has its title, summary, next step, form and fingerprint, whatever its sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportSection {
    /// The seals, or the hashes of the fixed orders, of the host and its bots.
    HostOrderHashes,
    /// The statement of each missed turn, without its reason.
    MissedTurns,
    Commitments,
    /// The ruling that closed the turn, with its reason.
    TurnClosingRuling,
    SeedText,
    /// The sides of the dice and, where no log shows them, their faces.
    DiceSizesAndFaces,
    /// The names of those who are awaited, and what they must do.
    NextStepInstructions,
    /// The comments of a form, and a line for each piece.
    FormCommentsAndPieceLines,
    /// Fixed orders in words, in place of their hashes.
    CommittedOrdersText,
    /// The seals of the other players.
    NonHostOrderHashes,
    /// Each seat's role and key, and the game's id and ancestry.
    SeatsAndGameIdentity,
    /// The log of a game without rules, in which the rolls are all that happens.
    FreePlayRollLog,
    /// The events outside the rules of the game, with their reasons.
    Incidents,
    PlayerQuotes,
    /// A form for each of two sides, in place of one for both.
    FormPerSide,
    /// The authors' credit, and the rules in force.
    AttributionAndActiveRules,
    /// The orders that were played, the combat log, the board and the hints for guests.
    PlayedOrdersCombatLogAndBoard,
}

impl ReportSection {
    /// In order of importance: first what an audit needs, and then what a player does.
    const FULL_REPORT_SECTIONS: &[Self] = &[
        Self::HostOrderHashes,
        Self::MissedTurns,
        Self::Commitments,
        Self::TurnClosingRuling,
        Self::SeedText,
        Self::DiceSizesAndFaces,
        Self::NextStepInstructions,
        Self::FormCommentsAndPieceLines,
        Self::CommittedOrdersText,
        Self::NonHostOrderHashes,
        Self::SeatsAndGameIdentity,
        Self::FreePlayRollLog,
        Self::Incidents,
        Self::PlayerQuotes,
        Self::FormPerSide,
        Self::AttributionAndActiveRules,
        Self::PlayedOrdersCombatLogAndBoard,
    ];
    pub(super) const BRIEF_REPORT_SECTIONS: &[Self] =
        Self::FULL_REPORT_SECTIONS.split_last().unwrap().1;
}

/// Renders reports with some of their optional sections.
#[derive(Clone, Copy)]
pub struct TurnReportRenderer<'a> {
    pub game: &'a Game,
    /// The only side whose form is included, as in the judge's mails.
    pub reader_seat_index: Option<SeatIndex>,
    pub included_sections: &'a [ReportSection],
}

impl<'a> TurnReportRenderer<'a> {
    /// Creates a renderer of full reports.
    pub fn new(game: &'a Game, reader_seat_index: Option<SeatIndex>) -> Self {
        Self { game, reader_seat_index, included_sections: ReportSection::FULL_REPORT_SECTIONS }
    }

    pub fn includes_section(self, section: ReportSection) -> bool {
        self.included_sections.contains(&section)
    }
}
