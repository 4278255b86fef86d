//! The version of the game state that players must be notified of. It is derived from the game
//! alone, so a report stays pending until it is sent, after a crash or an external change too.

use super::token::StateHash;
use crate::dice::{Digest, HexBytes};
use crate::format::{RecordBody, SeatName, SeatRole};
use crate::game::Game;

#[derive(Clone, Copy)]
pub struct GameStateVersion {
    /// Covers all that must be published before luck is valid: the closed turns with their last
    /// commitment, the host's and the bots' orders, a claim that must precede luck, and any missed deadline.
    pub seed_inputs_hash: StateHash,
    /// Also covers deadline changes. Another guest's message does not change it.
    pub notifiable_state_hash: StateHash,
}

impl GameStateVersion {
    pub fn from_game(game: &Game) -> Self {
        let (turn_state, previous_turn_hash) = (game.turn(), game.turn().previous_hash.to_string());
        let is_guest_seat_name = |committing_seat_name: &SeatName| {
            turn_state
                .seats()
                .iter()
                .any(|seat| seat.name == *committing_seat_name && seat.role == SeatRole::Guest)
        };
        let compute_hash = |includes_deadlines: bool| {
            let records_to_hash = turn_state.records().iter().filter(|signed_record| {
                match &signed_record.record().body {
                    RecordBody::SubmitOrdersAndLuck(submission_body) => {
                        !is_guest_seat_name(&submission_body.side)
                            || turn_state.needs_claim_before_luck()
                    }
                    RecordBody::ExtendDeadline { .. } => includes_deadlines,
                    _ => true,
                }
            });
            let full_digest = Digest::hash_lines(
                [&*previous_turn_hash]
                    .into_iter()
                    .chain(records_to_hash.map(|signed_record| signed_record.record_json())),
            );
            HexBytes(std::array::from_fn(|byte_index| full_digest.0[byte_index]))
        };
        Self { seed_inputs_hash: compute_hash(false), notifiable_state_hash: compute_hash(true) }
    }
}
