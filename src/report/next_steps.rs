//! Who must do what next, by when, and how.

use std::fmt;

use super::first_come::{describe_how_to_claim_turn, describe_how_to_yield_turn};
use super::get_host_display_name;
use super::incidents::apply_display_names_to_ruling;
use super::position_diff::{describe_position_changes, render_position_edit_block};
use super::turn_renderer::{ReportSection, TurnReportRenderer};
use super::{describe_outcome, format_seat_label};
use crate::document::{Document, format_alternatives, format_count, format_list};
use crate::format::{ActionKind, GameKind, Ruling, RulingProposal, SeatIndex, SeatRole, UnixTime};
use crate::game::{Game, PendingActions, PendingGroup};
use crate::session::needs_luck_from;

/// Describes the open turn's pending actions with their seats and start times, or the outcome.
pub fn describe_pending_actions(game: &Game) -> String {
    game.get_pending_actions().to_string()
}

/// Describes an action of the seats in `seats_text`, as in "orders from Red".
pub(super) fn describe_awaited_action(
    action_kind: ActionKind,
    is_vote: bool,
    seats_text: &str,
) -> String {
    match action_kind {
        ActionKind::Join => format!("{seats_text} to join"),
        ActionKind::Orders if is_vote => format!("a vote from {seats_text}"),
        ActionKind::Orders => format!("orders from {seats_text}"),
        ActionKind::Yield => format!("{seats_text} to yield the turn"),
        ActionKind::Luck => format!("luck from {seats_text}"),
        ActionKind::Reveal => format!("{seats_text} to reveal the secret for the dice"),
        ActionKind::Deal => format!("{seats_text} to help deal the hidden cards"),
        ActionKind::Ruling => format!("a ruling from {seats_text}"),
    }
}

impl fmt::Display for PendingActions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(game_outcome) = &self.outcome {
            return f.write_str(&describe_outcome(game_outcome, &self.seats));
        }
        let action_descriptions =
            self.groups.iter().map(|PendingGroup { action_kind, seat_indices, start_time }| {
                let seat_labels = seat_indices
                    .iter()
                    .map(|&seat_index| format_seat_label(&self.seats[seat_index]));
                let seat_labels_text =
                    match self.is_first_come && *action_kind == ActionKind::Orders {
                        true => format_alternatives(seat_labels),
                        false => format_list(seat_labels),
                    };
                let action_description =
                    describe_awaited_action(*action_kind, self.is_vote, &seat_labels_text);
                let waiting_since_text =
                    start_time.map(|start_time| format!(", since {start_time}"));
                action_description + &waiting_since_text.unwrap_or_default()
            });
        write!(
            f,
            "Turn {} waits for {}.",
            self.turn,
            action_descriptions.collect::<Vec<_>>().join(", and for ")
        )
    }
}

/// Renders [`describe_pending_actions`], with the deadline and instructions for responding.
pub fn render_next_steps(game: &Game) -> Document {
    let mut document = Document::default();
    let outcome_text = game.is_over().then(|| describe_pending_actions(game));
    let paragraphs =
        outcome_text.into_iter().chain(describe_next_steps(TurnReportRenderer::new(game, None)));
    paragraphs.for_each(|paragraph_text| document.add_text(paragraph_text));
    document
}

/// Returns who must do what, by when and how, unless nothing is left to do.
pub(super) fn describe_next_steps(report_renderer: TurnReportRenderer) -> Option<String> {
    let (game, pending_actions) =
        (report_renderer.game, report_renderer.game.get_pending_actions());
    let Some(first_group) = pending_actions.groups.first() else {
        return (game.open_turn.game_kind == GameKind::Peer).then(|| {
            format!(
                "The other players need {} to see how it ended.",
                format_latest_file_phrase(game)
            )
        });
    };
    if !report_renderer.includes_section(ReportSection::NextStepInstructions) {
        let awaited_player_count_text = match game.open_turn.is_unclaimed() {
            true => "any one player".into(),
            false => format_count(game.open_turn.list_pending_seats().len(), "player", "players"),
        };
        let private_orders_note =
            if game.open_turn.is_sealed() { " Send orders only in private." } else { "" };
        return Some(format!(
            "Turn {} waits for {awaited_player_count_text}.{private_orders_note}",
            pending_actions.turn
        ));
    }
    let action_instruction_texts = pending_actions.groups.iter().map(|pending_group| {
        describe_how_to_perform_action(game, pending_group.action_kind, &pending_group.seat_indices)
    });
    let sentences = [pending_actions.to_string()]
        .into_iter()
        .chain(describe_deadline(game, first_group.action_kind))
        .chain(action_instruction_texts);
    Some(sentences.collect::<Vec<_>>().join(" "))
}

/// Renders the proposal that the open turn votes on, if there is one.
pub(super) fn render_pending_vote_proposal(report_renderer: TurnReportRenderer) -> Document {
    let (game, open_turn, mut document) =
        (report_renderer.game, &report_renderer.game.open_turn, Document::default());
    let Some(RulingProposal { proposing_side, ruling }) =
        &open_turn.get_starting_game_state().pending_proposal
    else {
        return document;
    };
    let ruling_with_display_names = &apply_display_names_to_ruling(game, ruling);
    document.add_text(format!(
        "Turn {} is a vote on {ruling_with_display_names}, which {} proposed. It passes only if every player, the \
         proposer too, answers `agree: true`.",
        open_turn.number,
        game.get_seat_display_name(proposing_side)
    ));
    if let Ruling::Edit { position: edited_position } = ruling_with_display_names
        && let Some(proposed_game_position) =
            game.decode_position_any_revision(Some(edited_position))
    {
        if report_renderer.includes_section(ReportSection::Incidents) {
            let changes_text = describe_position_changes(
                game,
                open_turn.get_starting_game_state().position.as_ref(),
                edited_position,
            );
            document
                .add_block(render_position_edit_block(format!("It would change: {changes_text}.")));
        }
        if report_renderer.includes_section(ReportSection::PlayedOrdersCombatLogAndBoard) {
            document.append(proposed_game_position.describe_state());
        }
    }
    document
}

/// Returns a hint for the local peer, if one of `own_seat_indices` must submit orders. It is not part of a
/// report, which may be forwarded to anyone.
pub fn render_next_step_hint(game: &Game, own_seat_indices: &[SeatIndex]) -> Option<String> {
    let mut own_seats_due_to_submit = game.open_turn.list_seats_due_to_submit();
    own_seats_due_to_submit.retain(|seat_index| {
        game.open_turn.game_kind == GameKind::Peer && own_seat_indices.contains(seat_index)
    });
    let your_move_phrase = if game.open_turn.is_unclaimed() { "You may move" } else { "Your move" };
    (!own_seats_due_to_submit.is_empty()).then(|| {
        format!(
            "{your_move_phrase}, as {}: fill in the form, run `turnseal apply {} ORDERS.yaml`, and send \
                 the file on.",
            format_list(
                own_seats_due_to_submit
                    .iter()
                    .map(|&seat_index| game.open_turn.seats()[seat_index].name.to_display_name())
            ),
            game.get_shell_quoted_file_name()
        )
    })
}

/// Returns the deadline of the first pending action. A paused deadline is resumed at `now`.
pub fn get_pending_action_deadline(game: &Game, now: UnixTime) -> Option<UnixTime> {
    let &(_, action_kind) = game.open_turn.list_pending_seats().first()?;
    let deadline_times = game.open_turn.compute_deadline_times(action_kind, game.header().deadline);
    deadline_times.due_time.or(deadline_times
        .paused_remaining_seconds
        .map(|remaining_seconds| now.add_seconds(remaining_seconds)))
}

fn describe_deadline(game: &Game, action_kind: ActionKind) -> Option<String> {
    let deadline_times = game.open_turn.compute_deadline_times(action_kind, game.header().deadline);
    if deadline_times.paused_remaining_seconds.is_some() {
        return Some("The deadline is paused.".into());
    }
    let grace_end_time = deadline_times
        .grace_end_time
        .filter(|&grace_end_time| Some(grace_end_time) != deadline_times.due_time);
    let grace_text = grace_end_time
        .map(|grace_end_time| format!(", with grace until {grace_end_time}"))
        .unwrap_or_default();
    Some(format!("The deadline is {}{grace_text}.", deadline_times.due_time?))
}

fn format_latest_file_phrase(game: &Game) -> String {
    format!(
        "the latest `{}` (or the packet from `turnseal send {}`)",
        game.file_name,
        game.get_shell_quoted_file_name()
    )
}

fn describe_how_to_perform_action(
    game: &Game,
    action_kind: ActionKind,
    seat_indices: &[SeatIndex],
) -> String {
    let (open_turn, quoted_file_name, host_display_name) =
        (&game.open_turn, game.get_shell_quoted_file_name(), get_host_display_name(game));
    let (first_pending_seat, latest_file_text) =
        (&open_turn.seats()[seat_indices[0]], format_latest_file_phrase(game));
    let (sentence_subject, side_argument) = match seat_indices {
        [_] => (first_pending_seat.name.to_display_name(), first_pending_seat.name.as_str()),
        _ => ("Each player".into(), "SIDE"),
    };
    let apply_orders_command = format!("`turnseal apply {quoted_file_name} ORDERS.yaml`");
    match (action_kind, first_pending_seat.role) {
        (ActionKind::Orders, _) if open_turn.is_unclaimed() => describe_how_to_claim_turn(game),
        (ActionKind::Yield, _) => describe_how_to_yield_turn(game, &sentence_subject, seat_indices),
        (ActionKind::Join, _) => {
            format!(
                "{sentence_subject} needs {latest_file_text}, runs `turnseal join {quoted_file_name} --as {side_argument}`, and sends the file back. \
                     With a packet, first run `turnseal apply {quoted_file_name} MESSAGE`, which makes the file."
            )
        }
        (ActionKind::Reveal, SeatRole::Peer) => format!(
            "{sentence_subject} needs {latest_file_text}, runs `turnseal apply {quoted_file_name}` and sends the file on. \
             The last reveal rolls the dice."
        ),
        (ActionKind::Deal, _) => format!(
            "{sentence_subject} needs {latest_file_text}, runs `turnseal apply {quoted_file_name}` and sends the file on. \
             The orders and the dice are fixed."
        ),
        (ActionKind::Reveal, _) | (_, SeatRole::Bot) => {
            format!("Run `turnseal apply {quoted_file_name}` on the host's machine.")
        }
        (ActionKind::Ruling, _) => format!(
            "No guest is left to send luck, so the referee must run `turnseal ruling {quoted_file_name}` with \
             `replace`, `forfeit`, `rewind`, `edit` or `draw`."
        ),
        _ if game.is_practice() => format!("Fill in the form, and run {apply_orders_command}."),
        (_, SeatRole::Peer) => {
            let seal_note = if open_turn.is_sealed() {
                " The orders stay sealed until all are in."
            } else {
                ""
            };
            format!(
                "{sentence_subject} needs the latest file, and runs {apply_orders_command}.{seal_note}"
            )
        }
        (_, SeatRole::Host) if open_turn.is_sealed() => format!(
            "{sentence_subject}, the host, goes first, with {apply_orders_command}. Guests must wait for the host's seal, \
             and then send their orders privately."
        ),
        (_, SeatRole::Host) => format!(
            "{sentence_subject}, the host, fills in the form, runs {apply_orders_command}, and posts the result. \
             Guests wait for that post before they send luck."
        ),
        _ => {
            let needs_luck =
                seat_indices.iter().any(|&seat_index| needs_luck_from(game, seat_index));
            let luck_request_clause =
                if needs_luck { ", with a few random words as luck" } else { "" };
            match action_kind == ActionKind::Orders && open_turn.is_sealed() {
                true => format!(
                    "{sentence_subject} sends the form privately to {host_display_name}{luck_request_clause}. Orders are \
                     secret this turn: do not post them in the thread."
                ),
                false => {
                    format!(
                        "{sentence_subject} sends the form to {host_display_name}{luck_request_clause}."
                    )
                }
            }
        }
    }
}
