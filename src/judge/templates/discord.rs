//! The sentences that only Discord needs.

use crate::document::Document;
use crate::format::SeatName;
use crate::judge::message::MessageOutcome;

pub const FULL_TEXT_ATTACHED_NOTICE: &str = "The full text is in the attached file.";
pub const GAME_FILE_TOO_LARGE_NOTICE: &str =
    "The game file is too large to attach. Ask the referee for it.";
pub const PUBLIC_ORDERS_NOTICE: &str = "You wrote in the channel, where the other players can read it. To keep your orders secret, send them here.";

/// Stands in the channel for a direct message that the player refuses. It shows no orders.
pub fn render_direct_message_refusal(
    seat_name: &SeatName,
    player_orders_outcome: Option<MessageOutcome>,
) -> Document {
    let orders_outcome_text = match player_orders_outcome {
        Some(MessageOutcome::Accepted) => "Your message was accepted.",
        Some(MessageOutcome::HeldForConfirmation) => {
            "Your orders are held, and have not been played. To play them, send them again with no other text."
        }
        Some(MessageOutcome::NotPlayed) => "Your message was not played.",
        None => "Your private view has changed, and `report` sends it again.",
    };
    let mut document = Document::default();
    document.add_text(format!(
        "For {}. {orders_outcome_text} I cannot send you a direct message with the details. Allow direct \
         messages in this server's privacy settings.",
        seat_name.to_display_name()
    ));
    document
}
