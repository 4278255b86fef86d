//! Submissions for a first-come turn that another side has claimed.

use super::raw::UnvalidatedSubmission;
use crate::format::{ActionKind, GameKind, SeatIndex};
use crate::game::Game;
use crate::input::{Diagnostic, DiagnosticKind};
use crate::protocol::Turn;
use crate::session::InputHint;

fn is_closed_first_come_turn(game: &Game, turn_number: u32) -> bool {
    (1..game.open_turn.number).contains(&turn_number)
        && game.create_empty_turn(turn_number).is_ok_and(|turn_state| turn_state.is_first_come())
}

/// Whether `submission` names a first-come turn that it can no longer take. Its sender had not seen
/// the report that follows the claim, so its luck is valid in no later turn either.
pub(super) fn is_for_already_claimed_turn(game: &Game, submission: &UnvalidatedSubmission) -> bool {
    submission
        .parse_turn_number()
        .is_some_and(|turn_number| is_closed_first_come_turn(game, turn_number))
        || find_rival_turn_claim(game, submission).is_some()
}

/// Returns the turn that `submission` names and the seat that claimed it, if its orders come too late.
fn find_rival_turn_claim(
    game: &Game,
    submission: &UnvalidatedSubmission,
) -> Option<(u32, SeatIndex)> {
    let (turn_number, open_turn) = (submission.parse_turn_number()?, &game.open_turn);
    let seat_index = game.find_seat_index_of_side(&submission.parse_side_name()?).ok()?;
    let find_rival_seat_index =
        |turn_state: &Turn| turn_state.find_claiming_seat_other_than(seat_index);
    let rival_seat_index = if turn_number == open_turn.number {
        let is_luck_only = open_turn.get_pending_action(seat_index) == Some(ActionKind::Luck)
            && !submission.has_orders();
        find_rival_seat_index(open_turn)
            .filter(|_| !is_luck_only && !open_turn.can_seat_override_claim(seat_index))
    } else if is_closed_first_come_turn(game, turn_number) {
        find_rival_seat_index(&game.replay_turn(turn_number).ok()?.turn)
    } else {
        None
    };
    Some((turn_number, rival_seat_index?))
}

/// Returns the diagnostic for `submission` if another side has claimed its turn.
pub(super) fn diagnose_already_claimed_turn(
    game: &Game,
    submission: &UnvalidatedSubmission,
) -> Option<Diagnostic> {
    let ((claimed_turn_number, rival_seat_index), open_turn) =
        (find_rival_turn_claim(game, submission)?, &game.open_turn);
    let rival_side = open_turn.seats()[rival_seat_index].name.clone();
    let resend_input_hint = InputHint::ResendAfterClaimedTurn {
        claimed_turn_number,
        pending_actions: game.get_pending_actions(),
        needs_fresh_luck: open_turn.game_kind == GameKind::Hosted && open_turn.has_referee(),
    };
    let diagnostic_kind = DiagnosticKind::TurnTaken { turn: claimed_turn_number, side: rival_side };
    Some(submission.create_diagnostic_at_key("turn", diagnostic_kind).with_hint(resend_input_hint))
}
