//! The lines that open a report: what happened, the score, and who is next.
//!
//! They avoid the wording of every statement that an audit reads.

use crate::document::summary::{
    MAX_SUMMARY_LINE_COUNT, append_summary_sentence, count_summary_item_lines,
    format_list_to_fit_line, truncate_summary_line,
};
use crate::document::{DocumentBlock, capitalize};
use crate::format::{ActionKind, GameState, ProtocolEvent, Seat, SeatIndex};
use crate::game::{Game, Incident, VerifiedTurn, find_turn_incidents};
use crate::protocol::{CommittedOrders, Turn};
use crate::report::incidents::apply_display_names_to_ruling;
use crate::report::next_steps::describe_awaited_action;
use crate::report::{describe_outcome, format_seat_label};
use crate::rules::Position;

/// Joins the parts of a summary. The first sentence of `score_sentences` and `next_action_sentence` always
/// have room, then come `event_lines`, and then the other sentences.
fn build_summary_block(
    event_lines: &[String],
    score_sentences: &[String],
    next_action_sentence: &str,
) -> DocumentBlock {
    let mut score_lines = Vec::new();
    score_sentences
        .iter()
        .for_each(|score_sentence| append_summary_sentence(&mut score_lines, score_sentence));
    let max_event_count = MAX_SUMMARY_LINE_COUNT - 1 - score_lines.len().min(1);
    let mut summary_lines: Vec<_> = event_lines.iter().take(max_event_count).cloned().collect();
    summary_lines
        .extend(score_lines.into_iter().take(MAX_SUMMARY_LINE_COUNT - 1 - summary_lines.len()));
    summary_lines.push(truncate_summary_line(next_action_sentence));
    DocumentBlock::Summary(summary_lines)
}

fn format_seat_list_sentence<'a>(
    seats: impl Iterator<Item = &'a Seat>,
    format_sentence: impl Fn(&str) -> String,
) -> String {
    format_list_to_fit_line(&seats.map(format_seat_label).collect::<Vec<_>>(), format_sentence)
}

/// Returns the outcome, or the first action that the open turn waits for.
fn summarize_open_turn_status(game: &Game) -> String {
    let pending_actions = game.get_pending_actions();
    let first_group = pending_actions.groups.first().filter(|_| !game.open_turn.is_unclaimed());
    let Some(first_pending_group) = first_group else {
        return summarize_status_after_turn(game.open_turn.get_starting_game_state());
    };
    let pending_seats = first_pending_group
        .seat_indices
        .iter()
        .map(|&seat_index| &pending_actions.seats[seat_index]);
    format_seat_list_sentence(pending_seats, |seats_text| {
        format!(
            "Next: {}.",
            describe_awaited_action(
                first_pending_group.action_kind,
                pending_actions.is_vote,
                seats_text
            )
        )
    })
}

/// Returns the outcome, or who had to order after `game_state`.
fn summarize_status_after_turn(game_state: &GameState) -> String {
    let due_seats =
        game_state.seats.iter().filter(|seat| game_state.sides_due_to_order.contains(&seat.name));
    match &game_state.outcome {
        Some(game_outcome) => describe_outcome(game_outcome, &game_state.seats),
        None if game_state.pending_proposal.is_some() => "Next: a vote.".into(),
        None if game_state.is_first_come_first_served => "Next: orders from any one side.".into(),
        None => format_seat_list_sentence(due_seats, |seats_text| {
            format!("Next: {}.", describe_awaited_action(ActionKind::Orders, false, seats_text))
        }),
    }
}

/// Returns a line for each incident of `turn_state` that changes who plays or what stands on the board.
fn list_incident_summary_lines(
    game: &Game,
    turn_state: &Turn,
    protocol_events: &[ProtocolEvent],
) -> Vec<String> {
    let summarize_incident = |incident: Incident| match incident {
        Incident::Ruled { ruling, .. } => {
            Some(format!("Ruling: {}.", apply_display_names_to_ruling(game, &ruling)))
        }
        Incident::Missed { side, .. } => {
            Some(format!("{} did not answer in time.", game.get_seat_display_name(&side)))
        }
        Incident::ClaimOverridden { side, .. } => {
            Some(format!("The orders of {} are not played.", game.get_seat_display_name(&side)))
        }
        Incident::Extended { until: None, .. } => Some("The deadline was paused.".into()),
        Incident::Extended { .. } => Some("The deadline was extended.".into()),
        Incident::ProtocolEvent(ProtocolEvent::Conceded { side }) => {
            Some(format!("{} concedes the game.", game.get_seat_display_name(&side)))
        }
        Incident::ProtocolEvent(ProtocolEvent::Voted { opposing_sides, ruling }) => {
            let vote_result_text = if opposing_sides.is_empty() { "Agreed" } else { "Rejected" };
            Some(format!(
                "{vote_result_text} by vote: {}.",
                apply_display_names_to_ruling(game, &ruling)
            ))
        }
        _ => None,
    };
    let mut summary_lines = Vec::new();
    let incident_sentences = find_turn_incidents(turn_state, protocol_events)
        .into_iter()
        .rev()
        .filter_map(summarize_incident);
    incident_sentences.for_each(|incident_sentence| {
        append_summary_sentence(&mut summary_lines, &incident_sentence)
    });
    summary_lines
}

pub(super) fn render_opening_summary(game: &Game) -> DocumentBlock {
    let seats = if game.log.closed() == 0 { game.open_turn.seats() } else { &game.header().seats };
    let seats_with_scenario_names: Vec<_> = seats
        .iter()
        .map(|seat| Seat { name: game.get_scenario_seat_name(&seat.name).clone(), ..seat.clone() })
        .collect();
    let non_referee_seats = seats_with_scenario_names.iter().filter(|seat| !seat.name.is_referee());
    let sides_sentence = format_seat_list_sentence(non_referee_seats, |sides_text| {
        format!("The sides are {sides_text}.")
    });
    let next_action_sentence = if game.log.closed() == 0 {
        summarize_open_turn_status(game)
    } else {
        "Next: the set-up.".into()
    };
    build_summary_block(&[sides_sentence], &[], &next_action_sentence)
}

/// Returns the summary of a closed turn, and whether it holds all of `roll_lines`, which are the
/// log of a game without rules. `position_after_turn` is the one after the turn.
pub(super) fn render_closed_turn_summary(
    game: &Game,
    VerifiedTurn { turn, turn_result }: &VerifiedTurn,
    position_after_turn: Option<&dyn Position>,
    roll_lines: Option<&[String]>,
) -> (DocumentBlock, bool) {
    let state_after_turn = &turn_result.game_state_after_turn;
    let mut event_lines = list_incident_summary_lines(game, turn, &turn_result.protocol_events);
    event_lines.extend(state_after_turn.pending_proposal.as_ref().map(|proposal| {
        let proposed_ruling = apply_display_names_to_ruling(game, &proposal.ruling);
        truncate_summary_line(&format!(
            "Proposed by {}: {proposed_ruling}.",
            game.get_seat_display_name(&proposal.proposing_side)
        ))
    }));
    let score_sentences = position_after_turn.map(Position::describe_score).unwrap_or_default();
    let used_line_count = event_lines.len() + score_sentences.len().min(1) + 1;
    let fitting_roll_lines = roll_lines.filter(|roll_lines| {
        let wrapped_roll_line_count: usize =
            roll_lines.iter().map(|roll_line| count_summary_item_lines(roll_line)).sum();
        used_line_count + wrapped_roll_line_count <= MAX_SUMMARY_LINE_COUNT
    });
    let highlight_lines =
        position_after_turn.filter(|_| fitting_roll_lines.is_none()).map(|position_after_turn| {
            position_after_turn.list_turn_highlights(&turn_result.rule_set_events)
        });
    event_lines.extend(
        highlight_lines
            .iter()
            .flatten()
            .map(|highlight_line| truncate_summary_line(highlight_line)),
    );
    event_lines.extend_from_slice(fitting_roll_lines.unwrap_or_default());
    if event_lines.is_empty() {
        event_lines.push(
            match (turn.is_setup_turn(), roll_lines) {
                (true, _) => "The game is set up.",
                (false, Some(_)) => "No dice were rolled.",
                (false, None) => "No losses.",
            }
            .into(),
        );
    }
    let next_action_sentence = if turn.number == game.log.closed() {
        summarize_open_turn_status(game)
    } else {
        summarize_status_after_turn(state_after_turn)
    };
    (
        build_summary_block(&event_lines, &score_sentences, &next_action_sentence),
        fitting_roll_lines.is_some(),
    )
}

pub(super) fn render_open_turn_summary(game: &Game) -> DocumentBlock {
    let open_turn = &game.open_turn;
    let has_seat_sent_orders = |seat_index: SeatIndex| {
        !matches!(
            open_turn.get_committed_orders(seat_index),
            None | Some(CommittedOrders::MissedTurnDefaults)
        )
    };
    let has_seat_sent_only_luck = |seat_index| {
        open_turn.get_luck_of_seat(seat_index).is_some() && !has_seat_sent_orders(seat_index)
    };
    let describe_orders_or_luck_senders =
        |received_input_name: &str, has_seat_sent_input: &dyn Fn(SeatIndex) -> bool| {
            let input_sender_seats: Vec<_> = open_turn
                .filter_seat_indices(has_seat_sent_input)
                .map(|seat_index| &open_turn.seats()[seat_index])
                .collect();
            let format_sentence = |input_sender_names_text: &str| {
                format!(
                    "{} received from {input_sender_names_text}.",
                    capitalize(received_input_name)
                )
            };
            (!input_sender_seats.is_empty())
                .then(|| format_seat_list_sentence(input_sender_seats.into_iter(), format_sentence))
        };
    let mut event_lines = list_incident_summary_lines(game, open_turn, &[]);
    event_lines.extend(describe_orders_or_luck_senders("orders", &has_seat_sent_orders));
    event_lines.extend(describe_orders_or_luck_senders("luck", &has_seat_sent_only_luck));
    let score_sentences =
        game.decode_turn_position(open_turn).map(|game_position| game_position.describe_score());
    build_summary_block(
        &event_lines,
        &score_sentences.unwrap_or_default(),
        &summarize_open_turn_status(game),
    )
}
