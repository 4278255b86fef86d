//! Matches a submission against the orders that are already sealed.

use super::message::is_submission_for_game;
use super::orders::read_legal_orders_json;
use super::raw::UnvalidatedSubmission;
use super::timing::is_already_applied;
use super::validation::ValidatedSubmission;
use crate::format::{ActionKind, SealOpening, SeatIndex, SeatRole};
use crate::game::Error;
use crate::input::DiagnosticKind;
use crate::session::{Desk, InputHint};

impl Desk {
    /// Whether this desk has already accepted the content of `submission`, sealed or not.
    pub(super) fn has_accepted_same_submission(&self, submission: &UnvalidatedSubmission) -> bool {
        let stored_seal_predicate = |(seat_index, seal_opening): (SeatIndex, SealOpening)| {
            self.has_seal_opening(&seal_opening)
                && self.game.open_turn.get_pending_action(seat_index) != Some(ActionKind::Luck)
        };
        is_already_applied(&self.game, submission)
            || self.find_matching_seal(submission).is_some_and(stored_seal_predicate)
    }

    fn has_seal_opening(&self, seal_opening: &SealOpening) -> bool {
        let open_turn = &self.game.open_turn;
        self.secrets
            .find_seal_opening(
                open_turn,
                &seal_opening.compute_seal(&open_turn.game_id, open_turn.number),
            )
            .is_some()
    }

    /// Returns the seat of `submission` and the opening of its seal, if it has the sealed orders.
    fn find_matching_seal(
        &self,
        submission: &UnvalidatedSubmission,
    ) -> Option<(SeatIndex, SealOpening)> {
        let (game, open_turn) = (&self.game, &self.game.open_turn);
        let submission_names_open_turn = submission.parse_turn_number() == Some(open_turn.number)
            && is_submission_for_game(game, submission);
        let seat_index = game
            .find_seat_index_of_side(&submission.parse_side_name()?)
            .ok()
            .filter(|_| submission_names_open_turn && open_turn.is_sealed())?;
        open_turn.get_committed_orders(seat_index)?;
        Some((
            seat_index,
            self.reconstruct_seal_opening(
                seat_index,
                read_legal_orders_json(game, open_turn, seat_index, submission)?,
            )?,
        ))
    }

    /// Removes the orders from `validated_submission` if they repeat sealed orders that are final,
    /// so that only its luck is recorded.
    ///
    /// # Errors
    /// If they would replace those orders.
    pub(super) fn strip_resent_final_orders(
        &self,
        submission: &UnvalidatedSubmission,
        validated_submission: &mut ValidatedSubmission,
    ) -> Result<(), Error> {
        let (open_turn, seat_index) = (&self.game.open_turn, validated_submission.seat_index);
        // Only the signer can compare orders with a seal.
        if validated_submission.orders.is_none()
            || !open_turn.has_final_sealed_orders(seat_index)
            || self.get_master_secret(open_turn.get_signer_index_for_side(seat_index)).is_none()
        {
            return Ok(());
        }
        if validated_submission.luck.is_some() && self.find_matching_seal(submission).is_some() {
            validated_submission.orders = None;
            return Ok(());
        }
        let side = open_turn.seats()[seat_index].name.clone();
        let diagnostic_kind = DiagnosticKind::SealedOrdersAreFinal { side, turn: open_turn.number };
        Err(submission.to_error(submission.create_diagnostic_at_key("side", diagnostic_kind)))
    }

    /// Stores the opening of a seal again, if it was lost and `submission` has the sealed orders.
    /// Returns whether it did.
    ///
    /// # Errors
    /// If those orders are already stored, or a keyholder submits others to replace lost ones.
    pub(super) fn restore_seal_opening(
        &mut self,
        submission: &UnvalidatedSubmission,
    ) -> Result<bool, Error> {
        let open_turn = &self.game.open_turn;
        let diagnostic = match self.find_matching_seal(submission) {
            Some((_, seal_opening)) if !self.has_seal_opening(&seal_opening) => {
                self.secrets.add_seal_opening(open_turn.number, seal_opening);
                return Ok(true);
            }
            Some((seat_index, _))
                if open_turn.get_pending_action(seat_index) == Some(ActionKind::Luck) =>
            {
                return Ok(false);
            }
            Some(_) => submission
                .create_diagnostic_at_key(
                    "turn",
                    DiagnosticKind::AlreadySealed { turn: open_turn.number },
                )
                .with_hint(InputHint::PendingActionList(self.game.get_pending_actions())),
            None => {
                let seat_details_without_opening = self
                    .find_missing_opening()
                    .map(|seat_index| &open_turn.seats()[seat_index])
                    .filter(|seat_details| seat_details.role != SeatRole::Guest);
                let replaces_lost_orders = submission.parse_turn_number() == Some(open_turn.number)
                    && seat_details_without_opening.is_some_and(|seat_details| {
                        submission.parse_side_name().as_ref() == Some(&seat_details.name)
                    });
                if !replaces_lost_orders {
                    return Ok(false);
                }
                submission.create_diagnostic_at_key("side", DiagnosticKind::SealMismatch)
            }
        };
        Err(submission.to_error(diagnostic))
    }
}
