//! Queues each player's private view. It is a message of its own, because a player quotes a report in
//! replies that others may see.

use super::delivery_state::SentPrivateView;
use super::game_processor::GameProcessor;
use crate::dice::Digest;
use crate::game::Error;
use crate::report::create_private_view;
use crate::session::{Desk, SlotReader};

impl GameProcessor<'_, '_> {
    /// Queues each view that has changed, or whose player has asked for the report again.
    pub fn queue_private_views(&mut self, game_desk: &Desk) -> Result<(), Error> {
        let (game, turn_state) = (&game_desk.game, game_desk.game.turn());
        if !game.has_dealer() || game.is_over() {
            return Ok(());
        }
        for (seat_name, player_delivery_state) in &mut self.delivery_state.player_delivery_states {
            let side = game.find_side(seat_name)?;
            let private_slot_ids = game.list_private_slots(
                turn_state.get_starting_game_state().position.as_ref(),
                game.get_seat_index(side),
            );
            let sent_report_count = player_delivery_state
                .last_report
                .map_or(0, |last_report_metadata| last_report_metadata.total_sent_report_count);
            let is_due = match &player_delivery_state.last_private_view {
                Some(last_view) if last_view.shown_slot_ids != private_slot_ids => true,
                Some(last_view) => {
                    player_delivery_state.is_report_requested
                        && last_view.preceding_report_count != sent_report_count
                        && !private_slot_ids.is_empty()
                }
                None => !private_slot_ids.is_empty(),
            };
            if !is_due
                || player_delivery_state.is_removed_from_seat
                || !self.configured_game.player_addresses.contains_key(seat_name)
            {
                continue;
            }
            let private_view = create_private_view(
                game,
                &SlotReader::new(&game_desk.secrets),
                side,
                game.log().closed(),
            )?;
            let private_view_id = Digest::from_text(&format!(
                "{} {seat_name} {} {sent_report_count}",
                turn_state.previous_hash, player_delivery_state.address
            ));
            let composed_message = self.poll_context.channel.compose_private_view(
                game,
                seat_name,
                player_delivery_state,
                &private_view_id.to_short_hex(),
                &private_view.document,
            );
            player_delivery_state.queued_replies.push(composed_message);
            player_delivery_state.last_private_view = Some(SentPrivateView {
                shown_slot_ids: private_slot_ids,
                preceding_report_count: sent_report_count,
            });
        }
        Ok(())
    }
}
