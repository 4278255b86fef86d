//! Renders a validated submission back to its sender.

use super::turn::{render_seat_orders, render_turn_heading};
use super::{format_seat_label, render_player_quote};
use crate::document::{Document, DocumentBlock, format_list, sanitize_user_text};
use crate::game::Game;
use crate::rules::OrdersDisplayStage;
use crate::session::{SubmissionReceipt, ValidatedSubmission};

/// Returns the odds in [`render_parsed_orders`], one line for each attack, test or roll.
pub fn list_odds_lines(game: &Game, submission: &ValidatedSubmission) -> Vec<String> {
    let get_list_items = |block| {
        if let DocumentBlock::List(_, list_items) = block { list_items } else { Vec::new() }
    };
    render_order_effects_preview(game, submission)
        .blocks
        .into_iter()
        .flat_map(get_list_items)
        .collect()
}

fn render_order_effects_preview(
    game: &Game,
    ValidatedSubmission { seat_index, orders, .. }: &ValidatedSubmission,
) -> Document {
    let game_state = game.open_turn.get_starting_game_state();
    let previewable_orders =
        orders.as_ref().filter(|orders| !orders.concedes && game_state.pending_proposal.is_none());
    let orders_and_position =
        previewable_orders.zip(game.decode_position_any_revision(game_state.position.as_ref()));
    orders_and_position
        .map(|(orders, game_position)| {
            game_position.preview_order_effects(
                game.get_side_id_of_seat(*seat_index),
                orders.rule_set_orders.as_ref(),
            )
        })
        .unwrap_or_default()
}

/// Renders the orders in `submission`, and a preview of their effect before any die is rolled.
pub fn render_parsed_orders(game: &Game, submission: &ValidatedSubmission) -> Document {
    let (open_turn, seat_index) = (&game.open_turn, submission.seat_index);
    let (mut document, seat_label) =
        (render_turn_heading(game, open_turn), format_seat_label(&open_turn.seats()[seat_index]));
    document.add_text(format!("The message from {seat_label} is legal."));
    if let Some(orders) = &submission.orders {
        document.append(render_seat_orders(
            game,
            open_turn,
            seat_index,
            orders,
            OrdersDisplayStage::InReceipt,
        ));
        if orders.concedes {
            document.add_text(format!("{seat_label} concedes."));
        }
        document.append(render_order_effects_preview(game, submission));
    }
    if let Some(say_text) = &submission.player_comment {
        document.add_block(render_player_quote(&seat_label, say_text));
    }
    if let Some(luck_text) = &submission.luck {
        document.add_text(format!("The luck is recorded as: {luck_text}"));
    }
    document
}

/// Describes which lines of the input were read as orders.
pub fn describe_lines_read_as_orders(game: &Game, receipt: &SubmissionReceipt) -> String {
    let side_display_name =
        game.open_turn.seats()[receipt.validated_submission.seat_index].name.to_display_name();
    let orders_or_luck_label =
        if receipt.validated_submission.orders.is_some() { "orders" } else { "luck" };
    let (line_range, source_name) = (
        receipt.order_block.line_range,
        sanitize_user_text(&receipt.order_block.extracted_source.name),
    );
    format!(
        "Read {side_display_name}'s {orders_or_luck_label} for turn {} from {line_range} of {source_name}.",
        receipt.turn_number
    )
}

/// If the orders of `receipt` replace sealed ones, returns a warning that lists what is discarded.
pub fn describe_replaced_orders(game: &Game, receipt: &SubmissionReceipt) -> Option<String> {
    let side_display_name =
        game.open_turn.seats()[receipt.validated_submission.seat_index].name.to_display_name();
    let mut warning_text = format!(
        "These orders replace all of {side_display_name}'s sealed orders for turn {}, and do not add to them.",
        receipt.turn_number
    );
    if !receipt.discarded_sealed_order_lines.is_empty() {
        warning_text += &format!(
            " That discards {}.",
            format_list(
                receipt
                    .discarded_sealed_order_lines
                    .iter()
                    .map(|discarded_line| format!("`{discarded_line}`"))
            )
        );
    }
    receipt.replaces_sealed_orders.then_some(warning_text)
}
