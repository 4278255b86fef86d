//! What the audits of all turns share.

use super::evidence::Evidence;
use super::orders_text::AuditReportRenderer;
use crate::format::SeatName;
use crate::game::Game;

pub struct ThreadAuditOptions<'a> {
    /// The guest on whose behalf the audit is run. Other guests' messages are then not required.
    pub audited_side: Option<&'a SeatName>,
    /// Other games that may share the thread, such as the one that this game resumes.
    pub related_games: &'a [&'a Game],
    pub report_renderer: &'a dyn AuditReportRenderer,
}

pub struct AuditContext<'a> {
    pub game: &'a Game,
    pub evidence: &'a Evidence<'a>,
    pub audit_options: &'a ThreadAuditOptions<'a>,
}
