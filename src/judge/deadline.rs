//! Deadline enforcement: a reminder, a grace period, a missed turn, and finally loss of the seat.

use super::config::{DeadlinePolicy, Penalty};
use super::deadline_schedule::DeadlineSchedule;
use super::delivery_state::PlayerDeliveryState;
use super::event::{JudgeEvent, MissConsequence};
use super::game_processor::GameProcessor;
use super::state_version::GameStateVersion;
use crate::document::format_count;
use crate::format::{ActionKind, RecordBody, Ruling, SeatName, SeatRole, UnixTime};
use crate::game::{Error, Game};
use crate::report::describe_pending_actions;
use crate::session::{Decision, Desk};
use crate::storage::GameFile;

/// Reminders are sent sequentially, so expiry times that are this close count as simultaneous.
const SIMULTANEOUS_MISS_WINDOW_SECONDS: u32 = 600;
const TURN_REOPENED_RULING_REASON: &str = "Nobody answered in time, so the turn is asked for again";

impl GameProcessor<'_, '_> {
    /// Records a miss for each overdue guest, except those in `deadline_exempt_seats`.
    pub fn enforce_deadline(
        &mut self,
        game_file: &mut GameFile,
        deadline_exempt_seats: &[SeatName],
    ) -> Result<(), Error> {
        let game = &game_file.desk.game;
        let Some(all_messages_read_until) =
            self.all_messages_read_until.filter(|_| game.turn().has_referee())
        else {
            return Ok(());
        };
        let late_seat_names =
            self.find_late_seats(all_messages_read_until, game, deadline_exempt_seats);
        if late_seat_names.is_empty() || !self.poll_context.channel.can_send_messages() {
            if is_only_ruling_pending(game) {
                self.record_event(
                    &SeatName::referee(),
                    JudgeEvent::RulingRequired {
                        pending_actions_text: describe_pending_actions(game),
                    },
                );
            }
            return Ok(());
        }
        let missed_turn_number = game.turn().number;
        record_missed_deadlines(&mut game_file.desk, &late_seat_names)?;
        let miss_consequences = apply_miss_consequences(
            &mut game_file.desk,
            &late_seat_names,
            &self.poll_context.judge_config.deadline_policy,
        )?;
        // Everything is saved at once, so a crash never leaves a miss without its consequences.
        game_file.desk.advance()?;
        game_file.save()?;
        for (seat_name, miss_consequence) in late_seat_names.iter().zip(miss_consequences) {
            self.record_event(
                seat_name,
                JudgeEvent::TurnMissed {
                    turn_number: missed_turn_number,
                    consequence: miss_consequence,
                },
            );
        }
        Ok(())
    }

    /// Returns the seats that are overdue at `all_messages_read_until`, or none while another is about
    /// to expire.
    fn find_late_seats(
        &self,
        all_messages_read_until: UnixTime,
        game: &Game,
        deadline_exempt_seats: &[SeatName],
    ) -> Vec<SeatName> {
        let player_delivery_states = self.delivery_state.player_delivery_states.iter();
        let seat_expiry_times: Vec<_> = player_delivery_states
            .filter(|(seat_name, _)| {
                self.configured_game.player_addresses.contains_key(*seat_name)
                    && !deadline_exempt_seats.contains(seat_name)
            })
            .filter_map(|(seat_name, player_delivery_state)| {
                Some((
                    seat_name,
                    self.find_turn_expiry_time(game, seat_name, player_delivery_state)?,
                ))
            })
            .collect();
        let earliest_expiry_time = seat_expiry_times
            .iter()
            .map(|seat_expiry| seat_expiry.1)
            .min()
            .unwrap_or(all_messages_read_until);
        if seat_expiry_times.iter().any(|&(_, expiry_time)| {
            all_messages_read_until < expiry_time
                && expiry_time <= earliest_expiry_time.add_seconds(SIMULTANEOUS_MISS_WINDOW_SECONDS)
        }) {
            return Vec::new();
        }
        seat_expiry_times
            .into_iter()
            .filter(|seat_expiry| seat_expiry.1 <= all_messages_read_until)
            .map(|seat_expiry| seat_expiry.0.clone())
            .collect()
    }

    /// Returns `None` until the player has been sent both the report and a reminder.
    fn find_turn_expiry_time(
        &self,
        game: &Game,
        seat_name: &SeatName,
        player_delivery_state: &PlayerDeliveryState,
    ) -> Option<UnixTime> {
        let current_notifiable_state_hash = GameStateVersion::from_game(game).notifiable_state_hash;
        let last_report = player_delivery_state.last_report.filter(|last_report| {
            last_report.notifiable_state_hash == current_notifiable_state_hash
                && player_delivery_state.undelivered_report.is_none()
        })?;
        let (_, reminded_at) = player_delivery_state.last_reminder_hash_and_time.filter(
            |&(reminded_state_hash, _)| reminded_state_hash == current_notifiable_state_hash,
        )?;
        let deadline_schedule = DeadlineSchedule::for_seat(
            game,
            game.find_seat_index_of_side(seat_name).ok()?,
            last_report.first_sent_at,
        )?;
        Some(
            deadline_schedule.get_turn_expiry_time(
                reminded_at,
                self.poll_context
                    .last_server_outage_at
                    .max(player_delivery_state.last_rejected_or_held_at),
            ),
        )
    }
}

fn is_only_ruling_pending(game: &Game) -> bool {
    matches!(game.turn().list_pending_seats()[..], [(_, ActionKind::Ruling)])
}

/// A miss restarts the other seats' deadlines, so the original is restored for each late seat.
fn record_missed_deadlines(
    game_desk: &mut Desk,
    late_seat_names: &[SeatName],
) -> Result<(), Error> {
    let turn_state = game_desk.game.turn();
    let due_at = turn_state
        .compute_deadline_times(ActionKind::Orders, game_desk.game.header().deadline)
        .due_time;
    for (late_seat_index, seat_name) in late_seat_names.iter().enumerate() {
        if late_seat_index > 0 {
            let deadline_restoration_reason = format!(
                "{} was just as late, and gains no time by another's miss",
                seat_name.to_display_name()
            );
            game_desk
                .record_decision(Decision::ExtendDeadline(due_at), &deadline_restoration_reason)?;
        }
        game_desk.record_decision(
            Decision::MissTurn(seat_name.clone()),
            "No answer came in time, after a reminder",
        )?;
    }
    Ok(())
}

/// Makes the rulings that the misses of `late_seat_names` trigger. Returns the consequence for each.
fn apply_miss_consequences(
    game_desk: &mut Desk,
    late_seat_names: &[SeatName],
    deadline_policy: &DeadlinePolicy,
) -> Result<Vec<MissConsequence>, Error> {
    let consecutive_miss_counts: Vec<_> = late_seat_names
        .iter()
        .map(|seat_name| count_consecutive_misses(&game_desk.game, seat_name))
        .collect();
    let removed_seat_count = consecutive_miss_counts
        .iter()
        .filter(|&&miss_count| miss_count >= deadline_policy.max_consecutive_misses)
        .count();
    let active_guest_seats = game_desk
        .game
        .turn()
        .seats()
        .iter()
        .filter(|seat| seat.role == SeatRole::Guest && seat.is_in_play());
    if removed_seat_count > 1 && removed_seat_count == active_guest_seats.count() {
        game_desk.record_decision(
            Decision::Ruling(Ruling::Draw),
            "Every player missed too many deadlines in a row",
        )?;
        return Ok(vec![MissConsequence::Draw; late_seat_names.len()]);
    } else if removed_seat_count == 0 && is_only_ruling_pending(&game_desk.game) {
        reopen_turn(game_desk, &late_seat_names[0])?;
        return Ok(vec![MissConsequence::TurnReopened; late_seat_names.len()]);
    }
    let apply_consequence = |(seat_name, miss_count)| {
        if miss_count < deadline_policy.max_consecutive_misses || game_desk.game.is_over() {
            return Ok(MissConsequence::None);
        }
        let miss_consequence =
            remove_player(game_desk, seat_name, deadline_policy.seat_loss_penalty, miss_count)?;
        game_desk.advance().map(|_| miss_consequence)
    };
    late_seat_names.iter().zip(consecutive_miss_counts).map(apply_consequence).collect()
}

fn remove_player(
    game_desk: &mut Desk,
    seat_name: &SeatName,
    seat_loss_penalty: Penalty,
    miss_count: u32,
) -> Result<MissConsequence, Error> {
    let ruling_reason = format!(
        "{} missed {} in a row",
        seat_name.to_display_name(),
        format_count(miss_count, "deadline", "deadlines")
    );
    let bot_replacement_ruling =
        Ruling::Replace { side: seat_name.clone(), is_bot: true, player: None };
    // The bot cannot replace the last guest, as no seat would remain to provide luck.
    if seat_loss_penalty == Penalty::Bot
        && game_desk
            .record_decision(Decision::Ruling(bot_replacement_ruling), &ruling_reason)
            .is_ok()
    {
        return Ok(MissConsequence::BotTakesSeat);
    }
    game_desk.record_decision(
        Decision::Ruling(Ruling::Forfeit { side: seat_name.clone() }),
        &ruling_reason,
    )?;
    Ok(MissConsequence::Forfeit)
}

/// With no guest left to provide luck, a ruling that changes nothing opens a new turn.
fn reopen_turn(game_desk: &mut Desk, late_seat_name: &SeatName) -> Result<(), Error> {
    let reopening_ruling = match game_desk.game.log().closed() {
        0 => {
            let late_player_name = game_desk.game.turn().seats()
                [game_desk.game.find_seat_index_of_side(late_seat_name)?]
            .player
            .clone();
            Ruling::Replace {
                side: late_seat_name.clone(),
                is_bot: false,
                player: late_player_name,
            }
        }
        last_closed_turn => Ruling::Rewind { target_turn: last_closed_turn },
    };
    game_desk.record_decision(Decision::Ruling(reopening_ruling), TURN_REOPENED_RULING_REASON)
}

/// Returns the last turn after `after_turn` that `seat_name` missed.
pub fn find_last_missed_turn(game: &Game, seat_name: &SeatName, after_turn: u32) -> Option<u32> {
    (after_turn + 1..=game.turn().number).rev().find(|&turn_number| {
        let mut turn_records = game.log().iter_misses_and_rulings(turn_number);
        turn_records.any(|miss_or_ruling_record| matches!(&miss_or_ruling_record.body, RecordBody::MissedTurn { side: late_side, .. } if late_side == seat_name))
    })
}

/// Counts the misses of `seat_name` since it last submitted or its player was replaced.
fn count_consecutive_misses(game: &Game, seat_name: &SeatName) -> u32 {
    let records_by_turn = (1..=game.turn().number)
        .rev()
        .flat_map(|turn_number| game.log().parse_records_of_turn(turn_number));
    let mut miss_count = 0;
    for signed_record in records_by_turn.flat_map(|turn_records| turn_records.into_iter().rev()) {
        match &signed_record.record().body {
            RecordBody::MissedTurn { side, .. } if side == seat_name => miss_count += 1,
            RecordBody::SubmitOrdersAndLuck(submission_body)
                if submission_body.side == *seat_name =>
            {
                break;
            }
            RecordBody::RefereeRuling {
                ruling: Ruling::Replace { side, .. },
                reason: ruling_reason,
                ..
            } if side == seat_name && ruling_reason != TURN_REOPENED_RULING_REASON => {
                break;
            }
            _ => {}
        }
    }
    miss_count
}
