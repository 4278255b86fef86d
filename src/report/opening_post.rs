//! The opening post, which describes the game's header.

use super::armies::describe_imported_armies;
use super::turn_renderer::{ReportSection, TurnReportRenderer};
use super::{create_titled_document, get_host_display_name, render_player_quote};
use crate::document::{Document, capitalize, format_count, format_list, sanitize_user_text};
use crate::format::{ActionKind, Deadline, GameKind, ParentGameLink, Seat, SeatRole};
use crate::game::Game;
use crate::rules::PositionRestartCause;

/// Renders the opening post without its summary, promises and forms.
pub fn render_opening_post(game: &Game) -> Document {
    let mut document = create_titled_document(game, ["a new game".into()]);
    document.append(render_opening_details(TurnReportRenderer::new(game, None)));
    document
}

/// Renders the rules, the armies, the seats and the keys.
pub(super) fn render_opening_details(report_renderer: TurnReportRenderer) -> Document {
    let (game, mut document) = (report_renderer.game, Document::default());
    let game_header = game.header();
    if let Some(engine) = game
        .rules_engine
        .as_ref()
        .filter(|_| report_renderer.includes_section(ReportSection::AttributionAndActiveRules))
    {
        document.add_text(engine.get_info().credit);
        document.add_list("The rules in force:", engine.describe_scenario());
    }
    if let Some(engine) = game
        .rules_engine
        .as_ref()
        .filter(|_| report_renderer.includes_section(ReportSection::PlayerQuotes))
        && !engine.get_notes().is_empty()
    {
        document.add_block(render_player_quote("The scenario", engine.get_notes()));
    }
    if report_renderer.includes_section(ReportSection::PlayedOrdersCombatLogAndBoard) {
        document.append(describe_imported_armies(game));
        if let Some(mut start_position) =
            game.decode_position_any_revision(game_header.start_position.as_ref())
        {
            let stored_position_json = start_position.to_json();
            start_position.reset_hidden_slots(PositionRestartCause::Resume);
            document.append(start_position.describe_state());
            document.add_list("The score:", start_position.describe_score());
            if start_position.to_json() != stored_position_json {
                document.add_text("Hidden cards cannot leave the earlier game, so all are back in their draw piles, and its secret rolls are dropped. Deal the hands again.");
            }
        }
    }
    if !report_renderer.includes_section(ReportSection::SeatsAndGameIdentity) {
        return document;
    }
    for parent_game in &game_header.parent_games {
        document.add_text(describe_parent_game_resumption(game, parent_game));
    }
    // Peers who have joined since the first record are shown with their keys.
    let is_peer_game = game_header.kind == GameKind::Peer;
    document.append(describe_seats(
        game,
        if is_peer_game { game.open_turn.seats() } else { &game_header.seats },
    ));
    if let Some(Deadline { period_seconds, grace_seconds }) = game_header.deadline {
        let grace_text = (grace_seconds > 0)
            .then(|| format!(", plus {} of grace", format_duration(grace_seconds)));
        document.add_text(format!(
            "Players have {} to answer each turn{}.",
            format_duration(period_seconds),
            grace_text.unwrap_or_default()
        ));
    }
    document.add_text(match game_header.kind {
        GameKind::Hosted => "The dice come from the players' luck, which is a few words that nobody can guess, and \
             from a secret that the host promised beforehand. Send new luck each turn, and only after that turn's promise is posted.",
        GameKind::Peer => "The dice come from a secret of each player's, promised before the orders and revealed \
             after them. Anyone with the file can join, so confirm each other's keys by phone or another channel.",
        GameKind::Practice => "The same seed and orders always give the same game.",
    });
    document.add_auditable_statement("Game id:", game.log.game_id());
    document
}

/// Lists the role, key and player of each of `seats`.
pub fn describe_seats(game: &Game, seats: &[Seat]) -> Document {
    let describe_seat = |seat: &Seat| {
        let key_text =
            seat.public_key.map(|public_key| format!("key {}", public_key.to_fingerprint()));
        let role_text = match (seat.role, key_text) {
            (SeatRole::Bot, _) => "played by the bot".into(),
            _ if game.is_practice() => "played by you".into(),
            (SeatRole::Host, Some(key_text)) => format!("host, {key_text}"),
            (_, Some(key_text)) => key_text,
            _ if seat.is_out => "out of the game".into(),
            (SeatRole::Peer, None) => "yet to join".into(),
            _ => format!("sends orders to {}", get_host_display_name(game)),
        };
        let seat_name = game.get_scenario_seat_name(&seat.name);
        let renamed_side_id_suffix =
            seat_name.has_custom_display_name().then(|| format!(" (`side: {seat_name}`)"));
        let seat_label =
            capitalize(&seat_name.to_display_name()) + &renamed_side_id_suffix.unwrap_or_default();
        // The name is in quotation marks that it cannot close, so it cannot pass for a key.
        match seat
            .player
            .as_ref()
            .map(|player_name| sanitize_user_text(player_name).replace(['“', '”', '"'], "'"))
        {
            Some(player_name) => format!("{seat_label}: “{player_name}” ({role_text})"),
            None => format!("{seat_label}: {role_text}"),
        }
    };
    let seats_to_describe =
        seats.iter().filter(|seat| !(game.is_practice() && seat.name.is_referee()));
    let mut document = Document::default();
    document.add_list("The players:", seats_to_describe.map(describe_seat).collect());
    document
}

pub fn describe_parent_game_resumption(
    game: &Game,
    ParentGameLink {
        game_id,
        last_closed_turn: turn_number,
        last_closed_turn_hash: turn_hash,
        pending_actions,
    }: &ParentGameLink,
) -> String {
    let abandoned_action_texts = pending_actions.iter().map(|pending_action| {
        let abandoned_action_name = match pending_action.kind {
            ActionKind::Join => "a join",
            ActionKind::Orders => "orders",
            ActionKind::Luck => "luck",
            ActionKind::Reveal => "a reveal",
            ActionKind::Yield => "consent to another side's turn",
            ActionKind::Deal => "its part in dealing the cards",
            ActionKind::Ruling => "a ruling",
        };
        format!("{} owed {abandoned_action_name}", game.get_seat_display_name(&pending_action.seat))
    });
    format!(
        "This resumes the game {} from its fingerprint {turn_number}-{}. Its turn {} was abandoned: {}.",
        game_id.to_short_hex(),
        turn_hash.to_short_hex(),
        turn_number.saturating_add(1),
        format_list(abandoned_action_texts)
    )
}

fn format_duration(seconds: u32) -> String {
    let time_units = [(86_400, "day", "days"), (3600, "hour", "hours"), (60, "minute", "minutes")];
    let largest_exact_unit =
        time_units.into_iter().find(|&(unit_seconds, ..)| seconds.is_multiple_of(unit_seconds));
    let (unit_seconds, singular_unit_name, plural_unit_name) =
        largest_exact_unit.unwrap_or((1, "second", "seconds"));
    format_count(seconds / unit_seconds, singular_unit_name, plural_unit_name)
}
