//! Order forms.

use std::collections::BTreeMap;

use super::turn_renderer::{ReportSection, TurnReportRenderer};
use crate::dice::{Digest, HexBytes};
use crate::document::{Document, DocumentBlock};
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{ActionKind, SeatIndex, SeatRole};
use crate::game::{Error, Game};
use crate::rules::{Bot, SideId};
use crate::session::{
    LUCK_FIELD_COMMENT, SUBMIT_FIELD_COMMENT, VOTE_FIELD_COMMENT, format_forces_as_comments,
    needs_luck_from,
};

/// With more sides than this, a report has one form for all of them.
const MAX_FORMS_PER_REPORT: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum FormDestination {
    /// The output of `form`.
    FormCommandOutput,
    /// The paragraph above it explains `luck`.
    Report,
    /// It also has `submit`.
    MailFromJudge,
}

/// # Errors
/// If `side` has nothing to send now.
pub(super) fn ensure_side_can_submit(game: &Game, side: SideId) -> Result<(), Error> {
    game.require_exact_revision_rules()?;
    let seat_index = game.get_seat_index(side);
    let (open_turn, seat) = (&game.open_turn, &game.open_turn.seats()[seat_index]);
    let can_resubmit = seat.role == SeatRole::Guest
        && open_turn.get_committed_orders(seat_index).is_some()
        && !open_turn.has_missed_turn(seat_index)
        && !open_turn.has_final_sealed_orders(seat_index);
    if !can_resubmit
        && !open_turn.can_seat_override_claim(seat_index)
        && !open_turn.list_seats_due_to_submit().contains(&seat_index)
    {
        return Err(Error::NothingToSend {
            side: seat.name.clone(),
            pending: game.get_pending_actions(),
        });
    }
    Ok(())
}

/// Renders the form for `side` in the open turn, with its forces listed. `suggesting_bot`, if any,
/// fills in the orders. `luck` is always blank: anyone who could guess it could predict the dice.
///
/// # Errors
/// If the side has nothing to send now.
pub fn render_order_form(
    game: &Game,
    side: SideId,
    suggesting_bot: Option<Bot>,
    system_environment: &ClockAndEntropyEnvironment,
) -> Result<String, Error> {
    ensure_side_can_submit(game, side)?;
    let seat_index = game.get_seat_index(side);
    let (open_turn, seat) = (&game.open_turn, &game.open_turn.seats()[seat_index]);
    let mut form_yaml =
        render_common_form_keys(game, seat_index, FormDestination::FormCommandOutput);
    let game_position = game.decode_turn_position(open_turn);
    let Some(game_position) =
        game_position.filter(|_| must_submit_rule_set_orders(game, seat_index))
    else {
        return Ok(form_yaml);
    };
    form_yaml += &format_forces_as_comments(&*game_position, side);
    let Some(selected_bot) = suggesting_bot else {
        return Ok(form_yaml + &game_position.write_order_form(side));
    };
    // A suggestion that others could reproduce would reveal the sealed orders of a real game.
    let deterministic_bot_seed = Digest::from_text(&format!(
        "suggestion {} {} {}",
        open_turn.game_id, open_turn.number, seat.name
    ));
    let bot_seed = if open_turn.is_sealed() && !game.is_practice() {
        HexBytes(system_environment.generate_random_bytes())
    } else {
        deterministic_bot_seed
    };
    Ok(form_yaml
        + &game_position.write_orders_yaml(
            game.generate_bot_orders(selected_bot, side, bot_seed).rule_set_orders.as_ref(),
        ))
}

/// Returns the sides that must answer, and that the report of `report_renderer` is for.
fn list_seats_needing_forms(report_renderer: TurnReportRenderer) -> Vec<SeatIndex> {
    let mut seat_indices = report_renderer.game.open_turn.list_seats_due_to_submit();
    seat_indices.retain(|&seat_index| {
        report_renderer
            .reader_seat_index
            .is_none_or(|reader_seat_index| reader_seat_index == seat_index)
    });
    seat_indices
}

/// Lists what the pieces can reach, for each guest who must order and cannot run `form`.
pub(super) fn render_piece_reach_hints(report_renderer: TurnReportRenderer) -> Document {
    let (game, open_turn, mut document) =
        (report_renderer.game, &report_renderer.game.open_turn, Document::default());
    let mut seat_indices = list_seats_needing_forms(report_renderer);
    seat_indices.retain(|&seat_index| {
        open_turn.seats()[seat_index].role == SeatRole::Guest
            && must_submit_rule_set_orders(game, seat_index)
    });
    if report_renderer.includes_section(ReportSection::PlayedOrdersCombatLogAndBoard)
        && !seat_indices.is_empty()
        && let Some(game_position) = game.decode_turn_position(open_turn)
    {
        for seat_index in seat_indices {
            document.add_list(
                format!("What {} can reach:", open_turn.seats()[seat_index].name.to_display_name()),
                game_position.list_piece_reach_hints(game.get_side_id_of_seat(seat_index)),
            );
        }
    }
    document
}

/// Renders the forms at the end of a report, whose board already shows the forces.
pub(super) fn render_report_order_forms(report_renderer: TurnReportRenderer) -> Document {
    let (game, mut document) = (report_renderer.game, Document::default());
    let mut seat_indices = list_seats_needing_forms(report_renderer);
    let max_form_count = if report_renderer.includes_section(ReportSection::FormPerSide) {
        MAX_FORMS_PER_REPORT
    } else {
        1
    };
    let is_shared_form = seat_indices.len() > max_form_count;
    if is_shared_form {
        seat_indices.truncate(1);
        document.add_text("Each side puts its own name after `side`.");
    }
    let form_destination = if report_renderer.reader_seat_index.is_some() {
        FormDestination::MailFromJudge
    } else {
        FormDestination::Report
    };
    let game_position =
        (!seat_indices.is_empty()).then(|| game.decode_turn_position(&game.open_turn)).flatten();
    for seat_index in seat_indices {
        let piece_orders_form_yaml = game_position
            .as_ref()
            .filter(|_| must_submit_rule_set_orders(game, seat_index))
            .map(|game_position| {
                game_position.write_short_order_form(game.get_side_id_of_seat(seat_index))
            });
        let form_yaml = render_common_form_keys(game, seat_index, form_destination)
            + &piece_orders_form_yaml.unwrap_or_default();
        let has_guidance =
            report_renderer.includes_section(ReportSection::FormCommentsAndPieceLines);
        // An indented line names one of this side's pieces.
        let kept_lines =
            form_yaml.split_inclusive('\n').filter(|form_line| match form_line.chars().next() {
                Some('#') => has_guidance,
                Some(' ') => has_guidance && !is_shared_form,
                _ => true,
            });
        document.add_block(DocumentBlock::OrderForm(kept_lines.collect()));
    }
    document
}

/// Whether the seat is asked for the rule set's orders, rather than a vote or only luck.
pub fn must_submit_rule_set_orders(game: &Game, seat_index: SeatIndex) -> bool {
    game.open_turn.get_starting_game_state().pending_proposal.is_none()
        && game.open_turn.get_pending_action(seat_index) != Some(ActionKind::Luck)
}

/// Renders the game, the turn and the side that orders are for.
pub(super) fn render_form_header_keys(game: &Game, seat_index: SeatIndex) -> String {
    let open_turn = &game.open_turn;
    let format_yaml_entry = |yaml_key, yaml_value_text| {
        serde_yaml::to_string(&BTreeMap::from([(yaml_key, yaml_value_text)])).unwrap_or_default()
    };
    // A practice game's orders are valid for any file that was started from the same seed.
    let mut form_yaml =
        if game.is_practice() { String::new() } else { format_yaml_entry("game", game.name()) };
    form_yaml += &format!(
        "turn: {}\n{}",
        open_turn.number,
        format_yaml_entry("side", open_turn.seats()[seat_index].name.as_str())
    );
    form_yaml
}

/// Renders the keys that every rule set shares.
fn render_common_form_keys(
    game: &Game,
    seat_index: SeatIndex,
    form_destination: FormDestination,
) -> String {
    let open_turn = &game.open_turn;
    let mut form_yaml = render_form_header_keys(game, seat_index);
    if form_destination == FormDestination::MailFromJudge {
        form_yaml += &format!("{SUBMIT_FIELD_COMMENT}\nsubmit:\n");
    }
    if needs_luck_from(game, seat_index) {
        form_yaml += &match form_destination {
            FormDestination::Report => "luck:\n".into(),
            _ => format!("{LUCK_FIELD_COMMENT}\nluck:\n"),
        };
    }
    if open_turn.get_pending_action(seat_index) != Some(ActionKind::Luck) {
        form_yaml += "say:\n";
        if open_turn.get_starting_game_state().pending_proposal.is_some() {
            form_yaml += &format!("{VOTE_FIELD_COMMENT}\nagree:\n");
        }
    }
    form_yaml
}
