//! A side's orders and `say` text in a report.

use crate::document::{Document, DocumentBlock};
use crate::format::{Orders, SeatIndex};
use crate::game::Game;
use crate::protocol::Turn;
use crate::report::move_files::build_file_hashes_document;
use crate::report::{format_seat_label, render_player_quote};
use crate::rules::OrdersDisplayStage;

pub fn render_seat_orders(
    game: &Game,
    turn_state: &Turn,
    seat_index: SeatIndex,
    seat_orders: &Orders,
    display_stage: OrdersDisplayStage,
) -> Document {
    let (mut document, seat_label) =
        (Document::default(), format_seat_label(&turn_state.seats()[seat_index]));
    if turn_state.get_starting_game_state().pending_proposal.is_some() {
        document.add_text(format!(
            "{seat_label} {}.",
            if seat_orders.has_agreed_to_proposal { "agrees" } else { "does not agree" }
        ));
    } else if let Some(game_position) =
        game.decode_turn_position(turn_state).filter(|_| !seat_orders.concedes)
    {
        let side = game.get_side_id_of_seat(seat_index);
        let mut orders_description = game_position.describe_orders(
            side,
            seat_orders.rule_set_orders.as_ref(),
            display_stage,
        );
        let heading_text = format!("The orders of {seat_label}:");
        match orders_description.blocks.first_mut().filter(|_| has_simultaneous_orders(turn_state))
        {
            Some(DocumentBlock::List(intro_text, _))
                if display_stage != OrdersDisplayStage::PostedBeforeRoll =>
            {
                *intro_text = heading_text
            }
            Some(_) => document.add_text(heading_text),
            None => {}
        }
        document.append(orders_description);
    }
    document.append(build_file_hashes_document(&seat_label, &seat_orders.move_files));
    if let Some(proposed_ruling) = &seat_orders.proposed_ruling {
        document.add_text(format!("{seat_label} proposes {proposed_ruling}."));
    }
    if let Some(say_text) = &seat_orders.player_comment {
        document.add_block(render_player_quote(&seat_label, say_text));
    }
    document
}

/// Whether several sides order at once.
pub(super) fn has_simultaneous_orders(turn_state: &Turn) -> bool {
    !turn_state.is_first_come()
        && turn_state
            .filter_seat_indices(|seat_index| turn_state.must_submit_orders(seat_index))
            .count()
            > 1
}
