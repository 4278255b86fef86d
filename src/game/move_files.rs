//! The move files that a game's orders commit to.

use super::Game;
use crate::format::{Flaw, MoveFileReference, OrdersError, SeatName};
use crate::protocol::Turn;

/// A move file in public orders of `side`.
pub struct RecordedMoveFile {
    pub turn_number: u32,
    pub side: SeatName,
    pub move_file: MoveFileReference,
}

impl Game {
    /// Whether orders for `turn_state` may have move files. Without the game's rules, that is assumed.
    pub(crate) fn accepts_move_files(&self, turn_state: &Turn) -> bool {
        turn_state.get_starting_game_state().pending_proposal.is_none()
            && self.get_exact_revision_rules().is_none_or(|rules| rules.accepts_move_files())
    }

    pub(super) fn validate_move_file_references(
        &self,
        turn_state: &Turn,
        move_files: &[MoveFileReference],
    ) -> Result<(), OrdersError> {
        let are_valid = (move_files.is_empty() || self.accepts_move_files(turn_state))
            && move_files.len() <= MoveFileReference::MAX_COUNT_PER_SIDE
            && move_files.iter().all(MoveFileReference::has_valid_name);
        are_valid.then_some(()).ok_or(OrdersError::InvalidMoveFiles)
    }

    /// Returns the move files of the orders that turn `turn_number` plays, in seat order. Orders that
    /// are still sealed, were replaced, or were voided by a ruling have none.
    ///
    /// # Errors
    /// If that turn fails its audit.
    pub(crate) fn list_turn_move_file_references(
        &self,
        turn_number: u32,
    ) -> Result<Vec<RecordedMoveFile>, Flaw> {
        // This avoids replaying the turns that have no files.
        if turn_number == 0 || !self.log.get_turn_text(turn_number).contains(r#""sha256":"#) {
            return Ok(Vec::new());
        }
        let turn_state = &match turn_number == self.open_turn.number {
            true => self.open_turn.clone(),
            false => self.replay_turn(turn_number)?.turn,
        };
        let seat_indices = turn_state.filter_seat_indices(|seat_index| {
            turn_state.must_submit_orders(seat_index) && turn_state.referee_ruling().is_none()
        });
        let list_seat_files = |seat_index| {
            let effective_orders =
                self.get_effective_orders(turn_state, seat_index).unwrap_or_default();
            effective_orders.move_files.into_iter().map(move |move_file| RecordedMoveFile {
                turn_number,
                side: turn_state.seats()[seat_index].name.clone(),
                move_file,
            })
        };
        Ok(seat_indices.flat_map(list_seat_files).collect())
    }
}
