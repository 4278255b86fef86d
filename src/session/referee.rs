//! A referee's rulings.

use super::desk::Desk;
use crate::document::to_single_line;
use crate::format::{RecordBody, Ruling, SeatName, UnixTime};
use crate::game::{Error, Game, RefereeError, RepeatedDecision, normalize_player_name};

/// A referee's decision.
#[derive(Clone, Debug)]
pub enum Decision {
    /// A guest missed the deadline of the open turn.
    MissTurn(SeatName),
    /// Moves the open turn's deadline to the given time, or pauses it if that is `None`.
    ExtendDeadline(Option<UnixTime>),
    /// Closes the open turn with a change from outside the rules.
    Ruling(Ruling),
}

impl Desk {
    /// Signs a record of the referee's `decision`, with its `reason`.
    ///
    /// # Errors
    /// If there is no referee, this desk is not the referee's, or the ruling is not allowed now.
    pub fn record_decision(&mut self, decision: Decision, reason: &str) -> Result<(), Error> {
        self.game.require_exact_revision_rules()?;
        let (open_turn, reason) = (&self.game.open_turn, to_single_line(reason.trim()));
        let Some(referee_index) = open_turn.find_host_index().filter(|_| open_turn.has_referee())
        else {
            return Err(RefereeError::NoReferee { file_name: self.game.file_name.clone() }.into());
        };
        let master_secret = self.require_master_secret(referee_index)?;
        let record_body = match decision {
            Decision::Ruling(mut ruling) => {
                if let Ruling::Replace { player: Some(player_name), .. } = &mut ruling {
                    *player_name = normalize_player_name(player_name)?;
                }
                self.game
                    .validate_ruling(open_turn, &ruling)
                    .map_err(RefereeError::IllegalRuling)?;
                let (turn_secret, next_commitment) = (
                    master_secret.derive_turn_secret(open_turn.number),
                    master_secret.derive_turn_secret(open_turn.number + 1).compute_commitment(),
                );
                RecordBody::RefereeRuling { next_commitment, ruling, secret: turn_secret, reason }
            }
            _ if self.game.is_over() => return Err(RefereeError::GameOver.into()),
            _ if self.game.is_practice() => {
                return Err(RefereeError::PracticeGame.into());
            }
            _ if open_turn.is_first_come() => {
                let game_file_name = self.game.file_name.clone();
                return Err(RefereeError::FirstComeTurn { file_name: game_file_name }.into());
            }
            Decision::ExtendDeadline(new_deadline) => {
                RecordBody::ExtendDeadline { new_deadline, reason }
            }
            Decision::MissTurn(late_side) => {
                self.check_side_is_late(&late_side)?;
                self.secrets.invalidate_luck_seen_by_host();
                RecordBody::MissedTurn { side: late_side, reason }
            }
        };
        self.sign_and_append_record(referee_index, &master_secret, record_body)
    }

    fn check_side_is_late(&self, side: &SeatName) -> Result<(), Error> {
        let game = &self.game;
        let action_kind = game.open_turn.get_pending_action(game.find_seat_index_of_side(side)?);
        let action_kind = action_kind.ok_or_else(|| RefereeError::NothingPending {
            side: side.clone(),
            pending: game.get_pending_actions(),
        })?;
        let deadline_times =
            game.open_turn.compute_deadline_times(action_kind, game.header().deadline);
        match deadline_times.grace_end_time {
            _ if deadline_times.paused_remaining_seconds.is_some() => {
                Err(RefereeError::DeadlinePaused { file_name: game.file_name.clone() }.into())
            }
            Some(grace_end_time) if UnixTime::now(&self.clock_and_entropy) < grace_end_time => {
                Err(RefereeError::NotLate { side: side.clone(), grace_end: grace_end_time }.into())
            }
            _ => Ok(()),
        }
    }
}

/// Returns the decisions in `first_turn_number` and later turns that were made for `reason_to_match`.
fn list_decisions_matching_reason(
    game: &Game,
    first_turn_number: u32,
    reason_to_match: &str,
) -> impl Iterator<Item = RecordBody> {
    let normalized_reason_to_match = to_single_line(reason_to_match.trim());
    let signed_records = (first_turn_number.max(1)..=game.open_turn.number)
        .flat_map(|turn_number| game.log.parse_records_of_turn(turn_number))
        .flatten();
    signed_records.map(|signed_record| signed_record.into_record().body).filter(
        move |record_body| record_body.get_referee_reason() == Some(&normalized_reason_to_match),
    )
}

/// Whether a decision was made for `reason` in `first_turn_number` or a later turn.
pub fn has_decision_matching_reason(game: &Game, first_turn_number: u32, reason: &str) -> bool {
    list_decisions_matching_reason(game, first_turn_number, reason).next().is_some()
}

/// # Errors
/// If `decision` and `reason` match the latest decision, as when a command is run twice.
pub fn check_decision_not_repeated(
    game: &Game,
    decision: &Decision,
    reason: &str,
) -> Result<(), RefereeError> {
    let repeated_decision_kind = match decision {
        Decision::Ruling(new_ruling) => list_decisions_matching_reason(game, game.log.closed(), reason)
            .any(|record_body| matches!(record_body, RecordBody::RefereeRuling { ruling, .. } if ruling == *new_ruling))
            .then_some(RepeatedDecision::Ruling),
        Decision::ExtendDeadline(new_deadline) => {
            find_repeated_deadline_extension(game, *new_deadline, &to_single_line(reason.trim()))
        }
        Decision::MissTurn(_) => None,
    };
    repeated_decision_kind.map_or(Ok(()), |repeated_decision_kind| {
        Err(RefereeError::DuplicateDecision {
            decision: repeated_decision_kind,
            file_name: game.file_name.clone(),
        })
    })
}

/// Compares the open turn's last `extend` with one to `new_deadline`. The record stores the
/// resulting time and not the duration added, so the times are not compared.
fn find_repeated_deadline_extension(
    game: &Game,
    new_deadline: Option<UnixTime>,
    reason: &str,
) -> Option<RepeatedDecision> {
    let last_deadline_extension = game.open_turn.records().iter().rev().find_map(|signed_record| {
        match &signed_record.record().body {
            RecordBody::ExtendDeadline { new_deadline: extended_deadline, reason } => {
                Some((*extended_deadline, reason))
            }
            _ => None,
        }
    });
    match (
        last_deadline_extension.filter(|(_, last_reason)| *last_reason == reason)?.0,
        new_deadline,
    ) {
        (Some(recorded_deadline), Some(_)) => {
            Some(RepeatedDecision::Extension { until: recorded_deadline })
        }
        (None, None) => Some(RepeatedDecision::Pause),
        _ => None,
    }
}
