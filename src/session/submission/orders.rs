//! Converts between a submission's keys and stored orders.

use super::move_files::check_attachment_limits;
use super::raw::UnvalidatedSubmission;
use crate::document::sanitize_user_text;
use crate::format::{Orders, RawJson, SeatIndex};
use crate::game::Game;
use crate::input::{AttachedFile, Diagnostic, DiagnosticKind, Diagnostics, YamlNode};
use crate::protocol::Turn;
use crate::session::proposal::read_proposal;

pub fn read_orders(
    game: &Game,
    turn_state: &Turn,
    seat_index: SeatIndex,
    submission: &UnvalidatedSubmission,
    diagnostics: &mut Diagnostics,
) -> Orders {
    let mut field_reader = submission.create_order_field_reader();
    let mut parsed_orders = Orders {
        player_comment: field_reader
            .read_field("say", diagnostics, YamlNode::as_text)
            .map(String::from),
        concedes: field_reader
            .read_field("concede", diagnostics, YamlNode::parse_bool)
            .unwrap_or(false),
        has_agreed_to_proposal: field_reader
            .read_field("agree", diagnostics, YamlNode::parse_bool)
            .unwrap_or(false),
        ..Orders::default()
    };
    if turn_state.get_starting_game_state().pending_proposal.is_some() {
        for map_entry in
            field_reader.list_unread_entries().filter(|map_entry| !map_entry.is_blank())
        {
            let key_in_vote_diagnostic_kind = DiagnosticKind::KeyInVote {
                key: map_entry.raw_key.clone(),
                turn: turn_state.number,
            };
            diagnostics
                .add(Diagnostic::new(map_entry.key_line_number, key_in_vote_diagnostic_kind));
        }
        return parsed_orders;
    }
    if game.accepts_move_files(turn_state) {
        let attached_move_files = &submission.attached_files;
        diagnostics.ok_or_record(
            check_attachment_limits(attached_move_files)
                .map_err(|attachment_limit_error| Diagnostic::new(0, attachment_limit_error)),
        );
        parsed_orders.move_files =
            attached_move_files.iter().filter_map(AttachedFile::to_move_file_reference).collect();
    }
    if parsed_orders.has_agreed_to_proposal {
        diagnostics.add(submission.create_diagnostic_at_key("agree", DiagnosticKind::NoVote));
    }
    parsed_orders.proposed_ruling = field_reader
        .get("propose")
        .and_then(|proposal_node| read_proposal(game, turn_state, proposal_node, diagnostics));
    if let Some(mut game_position) = game.decode_turn_position(turn_state) {
        submission.slot_reader.set_private_values_on_position(
            game,
            &mut *game_position,
            seat_index,
        );
        parsed_orders.rule_set_orders = game_position.read_orders(
            game.get_side_id_of_seat(seat_index),
            &mut field_reader,
            diagnostics,
        );
    }
    field_reader.diagnose_unknown_keys(diagnostics);
    parsed_orders
}

/// Returns the orders in `submission` as `turn_state` would store them, if they are legal there.
pub fn read_legal_orders_json(
    game: &Game,
    turn_state: &Turn,
    seat_index: SeatIndex,
    submission: &UnvalidatedSubmission,
) -> Option<RawJson> {
    submission.require_yaml_mapping().ok()?;
    let mut diagnostics = submission.diagnostics.clone();
    let parsed_orders = read_orders(game, turn_state, seat_index, submission, &mut diagnostics);
    diagnostics.is_empty().then(|| RawJson::from_value(&parsed_orders))
}

/// Returns `orders` as a player would write them, one order to a line.
pub fn list_order_lines(game: &Game, turn_state: &Turn, orders: &Orders) -> Vec<String> {
    let formatted_yaml_sections = [
        game.decode_turn_position(turn_state)
            .map(|game_position| game_position.write_orders_yaml(orders.rule_set_orders.as_ref())),
        orders.concedes.then(|| "concede: true".into()),
        orders.has_agreed_to_proposal.then(|| "agree: true".into()),
        orders
            .proposed_ruling
            .as_ref()
            .map(|proposed_ruling| format!("propose: {proposed_ruling}")),
        orders.player_comment.as_ref().map(|player_comment| format!("say: {player_comment}")),
    ];
    let order_lines =
        formatted_yaml_sections.iter().flatten().flat_map(|section_text| section_text.lines());
    order_lines
        .map(|order_line| sanitize_user_text(order_line.trim_start_matches([' ', '-'])))
        .filter(|order_line| !order_line.ends_with(':'))
        .chain(orders.move_files.iter().map(|move_file| {
            format!("move file {} ({})", move_file.file_name, move_file.sha256.to_short_hex())
        }))
        .collect()
}
