//! The instructions for a turn that any side may play.

use super::get_host_display_name;
use crate::document::format_alternatives;
use crate::format::{GameKind, SeatIndex};
use crate::game::Game;

/// Describes how a side claims the open turn.
pub(super) fn describe_how_to_claim_turn(game: &Game) -> String {
    let (open_turn, host_name) = (&game.open_turn, get_host_display_name(game));
    let apply_orders_command =
        format!("`turnseal apply {} ORDERS.yaml`", game.get_shell_quoted_file_name());
    match open_turn.game_kind {
        GameKind::Practice => {
            format!("Fill in the form for one side, and run {apply_orders_command}.")
        }
        GameKind::Peer => format!(
            "To take the turn, run {apply_orders_command} on the latest file, and send the file on."
        ),
        GameKind::Hosted if open_turn.has_referee() => format!(
            "To take the turn, send the form to {host_name}, with a few random words as luck. Only \
             the first legal orders are played."
        ),
        GameKind::Hosted => format!(
            "To take the turn, a guest sends the form to {host_name}, with no luck yet. The host runs \
             {apply_orders_command} for the first orders, which may be its own, and posts the result. That \
             post asks for luck."
        ),
    }
}

/// Describes how the peers at `non_claimant_seat_indices`, who are `non_claimant_seats_text`, yield
/// or override a claim.
pub(super) fn describe_how_to_yield_turn(
    game: &Game,
    non_claimant_seats_text: &str,
    non_claimant_seat_indices: &[SeatIndex],
) -> String {
    let (open_turn, quoted_file_name) = (&game.open_turn, game.get_shell_quoted_file_name());
    let mut instructions_text = format!(
        "{non_claimant_seats_text} needs the latest file, runs `turnseal apply {quoted_file_name}` and sends the file on."
    );
    let priority_side_names: Vec<_> = non_claimant_seat_indices
        .iter()
        .filter(|&&seat_index| open_turn.can_seat_override_claim(seat_index))
        .map(|&seat_index| open_turn.seats()[seat_index].name.to_display_name())
        .collect();
    if !priority_side_names.is_empty() {
        instructions_text += &format!(
            " {} has priority, and may add orders to that command to take the turn instead.",
            format_alternatives(priority_side_names)
        );
    }
    instructions_text
}
