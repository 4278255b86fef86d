//! Checks a resumed game's claim that its parent was waiting for a message.

use super::audit_context::{AuditContext, ThreadAuditOptions};
use super::evidence::{DisplayableThreadLocation, Evidence, Location, Thread, find_statements};
use super::finding::FindingKind;
use super::orders_text::AuditReportRenderer;
use crate::game::{Audit, Comparison, Error, Game};

/// Returns the index of each of `supplied_games` that resumes another of them although `thread` has a message
/// that it lists as owed, with that message's location.
///
/// # Errors
/// If a source exceeds a limit, or is a game file.
pub fn find_posted_pending_messages(
    supplied_games: &[&Game],
    thread: &Thread,
    report_renderer: &dyn AuditReportRenderer,
) -> Result<Vec<(usize, DisplayableThreadLocation)>, Error> {
    let mut owed_message_locations = Vec::new();
    for (game_index, resumed_game) in supplied_games.iter().enumerate() {
        let is_parent_game = |candidate_parent_game: &&&Game| {
            resumed_game
                .header()
                .parent_games
                .iter()
                .any(|parent_link| parent_link.game_id == candidate_parent_game.log.game_id())
                && matches!(
                    resumed_game.check_ancestry(candidate_parent_game),
                    Ok(Comparison::Resumed { .. })
                )
        };
        if let Some(parent_game) = supplied_games.iter().find(is_parent_game)
            && let Some(pending_message_location) =
                locate_posted_pending_message(resumed_game, parent_game, thread, report_renderer)?
        {
            owed_message_locations
                .push((game_index, thread.to_displayable_location(pending_message_location)));
        }
    }
    Ok(owed_message_locations)
}

/// Finds a message for the open turn of `parent_game` that is not shown to follow a report of
/// `resumed_game`.
fn locate_posted_pending_message(
    resumed_game: &Game,
    parent_game: &Game,
    thread: &Thread,
    report_renderer: &dyn AuditReportRenderer,
) -> Result<Option<Location>, Error> {
    let related_games = &[resumed_game];
    let evidence = Evidence::collect(parent_game, &Audit::default(), thread, related_games)?;
    let audit_options = ThreadAuditOptions { audited_side: None, related_games, report_renderer };
    let open_turn_audit =
        AuditContext { game: parent_game, evidence: &evidence, audit_options: &audit_options }
            .audit_turn(parent_game.open_turn.number)
            .map_err(|audit_flaw| parent_game.to_audit_error(audit_flaw))?;
    let pending_actions = parent_game.open_turn.list_pending_actions();
    let mut owed_message_locations = open_turn_audit.findings.iter().filter_map(|finding| {
        let finding_shows_owed_message = match &finding.kind {
            FindingKind::NotYetRecorded { side } => {
                pending_actions.iter().any(|pending_action| pending_action.seat == *side)
            }
            finding_kind => matches!(finding_kind, FindingKind::GameFileOutdated),
        };
        finding_shows_owed_message.then_some(finding.location)
    });
    let resumed_game_statements = (0..thread.sources.len())
        .flat_map(|source_index| find_statements(resumed_game, thread, source_index).statements);
    let resumed_report_locations: Vec<_> = resumed_game_statements
        .filter(|statement| {
            statement.is_turn_fingerprint() && statement.is_in_report_of_game(resumed_game)
        })
        .map(|statement| statement.location)
        .collect();
    Ok(owed_message_locations.find(|&message_location| {
        !resumed_report_locations
            .iter()
            .any(|&report_location| evidence.timeline.is_before(report_location, message_location))
    }))
}
