//! The title of a turn's report.

use crate::document::Document;
use crate::game::Game;
use crate::protocol::Turn;
use crate::report::{create_titled_document, format_seat_label};

pub fn render_turn_heading(game: &Game, reported_turn: &Turn) -> Document {
    let game_round_label = game
        .decode_turn_position(reported_turn)
        .filter(|_| reported_turn.referee_ruling().is_none())
        .and_then(|game_position| game_position.describe_game_progress());
    let ordering_seat_indices: Vec<_> = reported_turn
        .filter_seat_indices(|seat_index| reported_turn.must_submit_orders(seat_index))
        .collect();
    let turn_kind_or_mover_label = match ordering_seat_indices[..] {
        _ if reported_turn.referee_ruling().is_some() => "a ruling".into(),
        _ if reported_turn.get_starting_game_state().outcome.is_some() => {
            return create_titled_document(game, ["over".into()]);
        }
        _ if reported_turn.is_setup_turn() => "set-up".into(),
        _ if reported_turn.get_starting_game_state().pending_proposal.is_some() => "a vote".into(),
        [seat_index] => format_seat_label(&reported_turn.seats()[seat_index]),
        _ if reported_turn.is_first_come() => "any side".into(),
        _ => "all at once".into(),
    };
    create_titled_document(
        game,
        [format!("turn {}", reported_turn.number)]
            .into_iter()
            .chain(game_round_label)
            .chain([turn_kind_or_mover_label]),
    )
}
