//! Renders a game as text: reports, forms, explanations and audit results.

mod armies;
mod audit_result;
mod check_commands;
mod comparison;
mod dice_statistics;
mod errors;
mod explanation;
mod first_come;
mod form;
mod incidents;
mod move_files;
mod next_steps;
mod opening_post;
mod order_sheet;
mod parsed_orders;
mod position_diff;
mod private_view;
mod receipt;
mod restore_summary;
#[cfg(feature = "cli")]
mod rolls;
mod simulation;
mod standings;
mod standings_remarks;
mod thread_audit;
mod turn;
mod turn_renderer;
mod view;

pub use self::armies::{describe_unverified_army_origins, render_scenario_yaml_after_turn};
pub use self::audit_result::{
    ExternalEvidenceComparison, list_trust_assumptions, render_passed_audit,
};
pub use self::explanation::render_dice_explanation;
pub use self::form::{must_submit_rule_set_orders, render_order_form};
pub use self::incidents::{describe_incident, describe_ruling};
pub use self::move_files::{
    describe_file_hash_matches, describe_ignored_files, describe_move_file_delivery,
};
pub use self::next_steps::{
    describe_pending_actions, get_pending_action_deadline, render_next_step_hint, render_next_steps,
};
pub use self::opening_post::render_opening_post;
pub use self::order_sheet::{OrderDeliveryChannel, OrderSheet, create_order_sheet};
pub use self::parsed_orders::{
    describe_lines_read_as_orders, describe_replaced_orders, list_odds_lines, render_parsed_orders,
};
pub use self::private_view::{PrivateView, create_private_view, render_new_private_view_notice};
pub use self::receipt::render_receipt;
pub use self::restore_summary::render_restored_seat_records;
#[cfg(feature = "cli")]
pub use self::rolls::{
    RollAuditReport, RollStatisticsReport, build_roll_json, format_result_post, format_ticket_post,
};
pub use self::standings::StandingsReport;
pub use self::thread_audit::{ThreadAuditReport, describe_disproved_resumption_claim};
pub use self::turn::{
    MAX_BRIEF_REPORT_LENGTH, iter_turn_reports, list_open_turn_paragraph_prefixes,
    render_brief_reports, render_seat_orders, render_turn_reports,
};
pub use self::view::{TurnView, View, create_game_view};
use crate::document::{Document, DocumentBlock, sanitize_user_text};
use crate::format::{EndReason, GameKind, Header, Outcome, Seat};
use crate::game::Game;

/// Returns the warning for every output about a practice game, or a game that descends from one.
pub fn get_practice_warning(game_header: &Header) -> Option<&'static str> {
    match game_header.kind {
        GameKind::Practice => Some("practice: the dice can be foreseen"),
        _ if game_header.has_practice_ancestor => {
            Some("descends from a practice game, whose dice could be foreseen")
        }
        _ => None,
    }
}

/// Creates a document whose title has the game's name, its rule set and `title_parts`.
fn create_titled_document(game: &Game, title_parts: impl IntoIterator<Item = String>) -> Document {
    let rule_set_title = game
        .rules_engine
        .as_ref()
        .map_or(&*game.header().rule_set_name, |engine| engine.get_info().title);
    let title_segments: Vec<_> =
        [game.name().into(), rule_set_title.into()].into_iter().chain(title_parts).collect();
    let mut document = Document::default();
    document.add_block(DocumentBlock::Title(title_segments.join(" · ")));
    if let Some(practice_warning) = get_practice_warning(game.header()) {
        document.add_block(DocumentBlock::Warning(practice_warning.into()));
    }
    document
}

fn get_host_display_name(game: &Game) -> String {
    game.get_seat_display_name(&game.header().founder)
}

/// Formats a seat with its player's name, as in "Red (Alice)".
fn format_seat_label(seat: &Seat) -> String {
    let side_display_name = seat.name.to_display_name();
    seat.player.as_ref().map_or(side_display_name.clone(), |player_name| {
        format!("{side_display_name} ({})", sanitize_user_text(player_name))
    })
}

/// Renders a player's `say` text as a quotation.
fn render_player_quote(speaker_name: &str, say_text: &str) -> DocumentBlock {
    DocumentBlock::PlayerQuote {
        attribution: format!("{speaker_name} says:"),
        quoted_text: say_text.into(),
    }
}

fn describe_outcome(game_outcome: &Outcome, seats: &[Seat]) -> String {
    let winning_seat = seats.iter().find(|seat| Some(&seat.name) == game_outcome.winner.as_ref());
    let result_text = winning_seat
        .map_or("it is a draw".into(), |seat| format!("{} wins", format_seat_label(seat)));
    let end_reason_text = match game_outcome.end_reason {
        EndReason::Rules => "",
        EndReason::LastSide if winning_seat.is_some() => ", as the last side left",
        EndReason::LastSide => ", as no side is left",
        EndReason::NoGuest => ", as no guest is left to send luck",
        EndReason::DrawRuling => ", by a ruling",
    };
    format!("The game is over: {result_text}{end_reason_text}.")
}
