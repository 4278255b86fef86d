//! Earlier and later games of the same name in one thread.

use super::statements::{ReportStatement, StatementOrigin};
use super::timeline::Timeline;
use crate::game::Game;

/// If the thread has this game's opening post and another's, removes the statements that precede this
/// game's reports or follow a later opening post. Returns whether another game's reports remain.
pub fn remove_same_name_game_statements(
    game: &Game,
    message_timeline: &Timeline,
    statements: &mut Vec<ReportStatement>,
) -> bool {
    let is_report_end_statement = |statement: &&ReportStatement| {
        statement.is_turn_fingerprint() && statement.origin != StatementOrigin::Quotation
    };
    let (own_reports, other_reports): (Vec<_>, Vec<_>) = statements
        .iter()
        .filter(is_report_end_statement)
        .partition(|statement| statement.is_in_report_of_game(game));
    let locate_opening_posts = |report_end_statements: &[&ReportStatement]| {
        let opening_post_statements =
            report_end_statements.iter().filter(|statement| statement.turn_number == 0);
        opening_post_statements.map(|statement| statement.location).collect::<Vec<_>>()
    };
    let (own_openings, other_openings) =
        (locate_opening_posts(&own_reports), locate_opening_posts(&other_reports));
    let Some(&first_opening) =
        own_openings.iter().min_by_key(|&&location| message_timeline.get_sort_key(location))
    else {
        return false;
    };
    let Some(last_report) = own_reports
        .iter()
        .map(|statement| statement.location)
        .max_by_key(|&location| message_timeline.get_sort_key(location))
    else {
        return false;
    };
    let has_earlier_game =
        other_openings.iter().any(|&location| message_timeline.is_before(location, first_opening));
    let later_openings = other_openings
        .iter()
        .copied()
        .filter(|&location| message_timeline.is_before(last_report, location));
    let next_opening =
        later_openings.min_by_key(|&location| message_timeline.get_sort_key(location));
    let is_in_later_game = |statement: &ReportStatement| {
        next_opening.is_some_and(|next_opening| {
            message_timeline.is_before(next_opening, statement.location)
                || (statement.is_in_opening_post()
                    && message_timeline.is_before(last_report, statement.location))
        })
    };
    statements.retain(|statement| {
        statement.is_in_report_of_game(game)
            || !((has_earlier_game
                && message_timeline.is_before(statement.location, first_opening))
                || is_in_later_game(statement))
    });
    !other_openings.is_empty()
        && statements.iter().any(|statement| {
            is_report_end_statement(&statement) && !statement.is_in_report_of_game(game)
        })
}
