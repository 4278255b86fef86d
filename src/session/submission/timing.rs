//! Checks that a submission arrives when its side may send one, and is not a duplicate.

use super::first_come::diagnose_already_claimed_turn;
use super::message::is_submission_for_game;
use super::orders::read_legal_orders_json;
use super::raw::UnvalidatedSubmission;
use crate::format::{ActionKind, GameKind, Orders, RawJson, SeatIndex, SeatRole};
use crate::game::Game;
use crate::input::{Diagnostic, DiagnosticKind};
use crate::protocol::{CommittedOrders, Turn};
use crate::session::InputHint;

pub(super) fn check_submission_timing(
    game: &Game,
    submission: &UnvalidatedSubmission,
    turn_number: u32,
    seat_index: SeatIndex,
) -> Result<(), Diagnostic> {
    let (seat_details, open_turn_number) =
        (&game.open_turn.seats()[seat_index], game.open_turn.number);
    let create_turn_diagnostic =
        |diagnostic_kind| submission.create_diagnostic_at_key("turn", diagnostic_kind);
    let create_side_diagnostic = |diagnostic_kind| {
        submission
            .create_diagnostic_at_key("side", diagnostic_kind)
            .with_hint(InputHint::PendingActionList(game.get_pending_actions()))
    };
    Err(if is_already_applied(game, submission) {
        create_turn_diagnostic(DiagnosticKind::AlreadyApplied { turn: turn_number }).with_hint(
            if turn_number < open_turn_number {
                InputHint::SuggestShowingTurn {
                    game_file_name: game.file_name.clone(),
                    turn_number,
                }
            } else {
                InputHint::PendingActionList(game.get_pending_actions())
            },
        )
    } else if game.is_over() {
        create_turn_diagnostic(DiagnosticKind::GameOver)
            .with_hint(InputHint::SuggestShowingOutcome { game_file_name: game.file_name.clone() })
    } else if let Some(diagnostic) = diagnose_already_claimed_turn(game, submission) {
        diagnostic
    } else if turn_number < open_turn_number {
        create_turn_diagnostic(DiagnosticKind::StaleTurn {
            turn: turn_number,
            open_turn: open_turn_number,
        })
    } else if turn_number > open_turn_number {
        let wait_for_report_hint = InputHint::WaitForReport {
            pending_actions: game.get_pending_actions(),
            needs_fresh_luck: game.open_turn.game_kind == GameKind::Hosted,
        };
        create_turn_diagnostic(DiagnosticKind::EarlyTurn {
            turn: turn_number,
            open_turn: open_turn_number,
        })
        .with_hint(wait_for_report_hint)
    } else if seat_details.is_out {
        create_side_diagnostic(DiagnosticKind::SideIsOut { side: seat_details.name.clone() })
    } else if seat_details.role == SeatRole::Bot {
        create_side_diagnostic(DiagnosticKind::SideIsBot { side: seat_details.name.clone() })
    } else if game.open_turn.has_missed_turn(seat_index) {
        create_side_diagnostic(DiagnosticKind::TurnMissed {
            side: seat_details.name.clone(),
            turn: turn_number,
        })
    } else if seat_details.role == SeatRole::Guest && game.open_turn.is_awaiting_host() {
        submission.create_diagnostic_at_key("luck", DiagnosticKind::SpentLuck)
    } else {
        return Ok(());
    })
}

pub(super) fn check_orders_allowed(
    game: &Game,
    submission: &UnvalidatedSubmission,
    seat_index: SeatIndex,
) -> Result<(), Diagnostic> {
    let (open_turn, seat_details) = (&game.open_turn, &game.open_turn.seats()[seat_index]);
    let (side_name, turn_number) = (seat_details.name.clone(), open_turn.number);
    let diagnostic_kind = if open_turn.can_seat_override_claim(seat_index) {
        return Ok(());
    } else if !open_turn.must_submit_orders(seat_index)
        && open_turn.get_pending_action(seat_index) == Some(ActionKind::Luck)
    {
        return Err(submission.create_diagnostic_at_key(
            "side",
            DiagnosticKind::OnlyLuckDue { side: side_name, turn: turn_number },
        ));
    } else if !open_turn.must_submit_orders(seat_index) {
        DiagnosticKind::NothingDue { side: side_name, turn: turn_number }
    } else if seat_details.role != SeatRole::Guest && !open_turn.lacks_orders(seat_index) {
        DiagnosticKind::OrdersAreFinal { side: side_name, turn: turn_number }
    } else {
        return Ok(());
    };
    Err(submission
        .create_diagnostic_at_key("side", diagnostic_kind)
        .with_fallback_hint(InputHint::PendingActionList(game.get_pending_actions())))
}

/// Whether `orders_json` equals `stored_orders_json`, with all of its move files or with none.
fn matches_stored_orders(orders_json: &RawJson, stored_orders_json: &RawJson) -> bool {
    let remove_files = |orders| RawJson::from_value(&Orders { move_files: Vec::new(), ..orders });
    orders_json == stored_orders_json
        || stored_orders_json
            .decode()
            .is_ok_and(|stored_orders| remove_files(stored_orders) == *orders_json)
}

/// Whether the game file already has the content of `submission`.
pub fn is_already_applied(game: &Game, submission: &UnvalidatedSubmission) -> bool {
    let recorded_in_turn_predicate = |turn_state: &Turn, seat_index: SeatIndex| {
        let has_same_luck = turn_state.game_kind != GameKind::Hosted
            || turn_state.seats()[seat_index].role != SeatRole::Guest
            || (turn_state.get_luck_of_seat(seat_index).is_some()
                && turn_state.get_luck_of_seat(seat_index) == submission.parse_luck().as_ref());
        has_same_luck
            && match turn_state.get_committed_orders(seat_index) {
                Some(
                    CommittedOrders::Unsealed(stored_orders_json)
                    | CommittedOrders::Revealed(stored_orders_json),
                ) => {
                    turn_state.must_submit_orders(seat_index)
                        && read_legal_orders_json(game, turn_state, seat_index, submission)
                            .is_some_and(|orders_json| {
                                matches_stored_orders(&orders_json, stored_orders_json)
                            })
                }
                Some(_) => false,
                None => {
                    turn_state.get_luck_of_seat(seat_index).is_some() && !submission.has_orders()
                }
            }
    };
    let seat_index = submission
        .parse_side_name()
        .and_then(|side_name| game.find_seat_index_of_side(&side_name).ok());
    match submission
        .parse_turn_number()
        .zip(seat_index)
        .filter(|_| is_submission_for_game(game, submission))
    {
        Some((turn_number, seat_index)) if turn_number == game.open_turn.number => {
            recorded_in_turn_predicate(&game.open_turn, seat_index)
        }
        Some((turn_number @ 1.., seat_index)) if turn_number < game.open_turn.number => game
            .replay_turn(turn_number)
            .is_ok_and(|verified_turn| recorded_in_turn_predicate(&verified_turn.turn, seat_index)),
        _ => false,
    }
}
