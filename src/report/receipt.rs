//! The private acknowledgement that a host sends to one guest.

use super::next_steps::describe_pending_actions;
use super::turn::render_seat_orders;
use crate::document::Document;
use crate::game::Game;
use crate::protocol::CommittedOrders;
use crate::rules::OrdersDisplayStage;
use crate::session::ValidatedSubmission;

/// Confirms that the open turn has accepted `submission`, and lists the pending actions.
pub fn render_receipt(game: &Game, submission: &ValidatedSubmission) -> Document {
    let (mut document, open_turn) = (Document::default(), &game.open_turn);
    let turn_number = open_turn.number;
    match (&submission.orders, open_turn.get_committed_orders(submission.seat_index)) {
        (Some(orders), Some(CommittedOrders::Sealed(seal_hash, _))) => {
            let resubmission_rule_text = match open_turn
                .has_final_sealed_orders(submission.seat_index)
            {
                true => "They are final, since another side missed the turn",
                false => {
                    "You may send others in their place until then, or until a side misses the turn"
                }
            };
            document.add_text(format!(
                "Your orders for turn {turn_number} are sealed. No other player sees them until the \
                 turn is rolled. {resubmission_rule_text}."
            ));
            document.append(render_seat_orders(
                game,
                open_turn,
                submission.seat_index,
                orders,
                OrdersDisplayStage::InReceipt,
            ));
            if orders.concedes {
                document.add_text("You concede.");
            }
            document.add_auditable_statement("Seal:", seal_hash);
        }
        (Some(_), _) => document.add_text(format!("Your orders for turn {turn_number} are in.")),
        (None, _) => document.add_text(format!("Your luck for turn {turn_number} is in.")),
    }
    document.add_text(describe_pending_actions(game));
    document
}
