//! When one guest is reminded, and when that guest misses the turn.

use crate::format::{Deadline, SeatIndex, UnixTime};
use crate::game::Game;

/// The maximum extension after an outage or a rejection, for messages that may be in transit.
const MAX_DISRUPTION_EXTENSION_SECONDS: u32 = 3600;

/// The deadline times of one guest's pending action. They are never earlier than the game's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeadlineSchedule {
    pub due_at: UnixTime,
    pub grace_period_end: UnixTime,
    period_and_grace_seconds: Deadline,
}

impl DeadlineSchedule {
    /// Returns `None` if `seat_index` has no pending action or no deadline.
    pub fn for_seat(game: &Game, seat_index: SeatIndex, report_sent_at: UnixTime) -> Option<Self> {
        let (turn_state, deadline_durations) = (game.turn(), game.header().deadline);
        let action_deadline_times = turn_state
            .compute_deadline_times(turn_state.get_pending_action(seat_index)?, deadline_durations);
        Some(Self::new(
            action_deadline_times.due_time?,
            deadline_durations.unwrap_or(Deadline { period_seconds: 0, grace_seconds: 0 }),
            report_sent_at,
        ))
    }

    fn new(due_at: UnixTime, period_and_grace_seconds: Deadline, report_sent_at: UnixTime) -> Self {
        let due_at =
            due_at.max(report_sent_at.add_seconds(period_and_grace_seconds.period_seconds));
        Self {
            due_at,
            grace_period_end: due_at.add_seconds(period_and_grace_seconds.grace_seconds),
            period_and_grace_seconds,
        }
    }

    /// Returns the time `lead_seconds` before the deadline, but not in the period's first half.
    pub fn get_reminder_time(&self, lead_seconds: Option<u32>) -> UnixTime {
        let lead_seconds = lead_seconds
            .unwrap_or(self.period_and_grace_seconds.grace_seconds)
            .min(self.period_and_grace_seconds.period_seconds / 2);
        UnixTime(self.due_at.0 - i64::from(lead_seconds))
    }

    /// Returns when the turn is missed. `disrupted_at` is the time of the last outage or rejection.
    pub fn get_turn_expiry_time(
        &self,
        reminded_at: UnixTime,
        disrupted_at: Option<UnixTime>,
    ) -> UnixTime {
        let grace_seconds = self.period_and_grace_seconds.grace_seconds;
        let extension_end = disrupted_at.map(|disruption_time| {
            disruption_time.add_seconds(grace_seconds.min(MAX_DISRUPTION_EXTENSION_SECONDS))
        });
        extension_end
            .into_iter()
            .fold(self.grace_period_end.max(reminded_at.add_seconds(grace_seconds)), UnixTime::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECONDS_PER_HOUR: i64 = 3600;
    const THREE_DAY_DEADLINE: Deadline =
        Deadline { period_seconds: 72 * 3600, grace_seconds: 12 * 3600 };

    fn hours_to_unix_time(hours_since_epoch: i64) -> UnixTime {
        UnixTime(hours_since_epoch * SECONDS_PER_HOUR)
    }

    #[test]
    fn undelayed_report_keeps_original_deadline() {
        let deadline_schedule = DeadlineSchedule::new(
            hours_to_unix_time(72),
            THREE_DAY_DEADLINE,
            hours_to_unix_time(0),
        );
        assert_eq!(
            (
                deadline_schedule.get_reminder_time(None),
                deadline_schedule.get_turn_expiry_time(hours_to_unix_time(60), None)
            ),
            (hours_to_unix_time(60), hours_to_unix_time(84))
        );
        assert_eq!(deadline_schedule.get_reminder_time(Some(24 * 3600)), hours_to_unix_time(48));
        assert_eq!(deadline_schedule.get_reminder_time(Some(100 * 3600)), hours_to_unix_time(36));
    }

    #[test]
    fn delayed_report_allows_full_period() {
        let deadline_schedule = DeadlineSchedule::new(
            hours_to_unix_time(72),
            THREE_DAY_DEADLINE,
            hours_to_unix_time(100),
        );
        assert_eq!(
            (
                deadline_schedule.get_reminder_time(None),
                deadline_schedule.get_turn_expiry_time(hours_to_unix_time(160), None)
            ),
            (hours_to_unix_time(160), hours_to_unix_time(184))
        );
    }

    #[test]
    fn delayed_reminder_allows_full_grace_period() {
        assert_eq!(
            DeadlineSchedule::new(
                hours_to_unix_time(72),
                THREE_DAY_DEADLINE,
                hours_to_unix_time(0)
            )
            .get_turn_expiry_time(hours_to_unix_time(200), None),
            hours_to_unix_time(212)
        );
    }

    #[test]
    fn outage_extends_expiry_by_one_hour() {
        let deadline_schedule = DeadlineSchedule::new(
            hours_to_unix_time(72),
            THREE_DAY_DEADLINE,
            hours_to_unix_time(0),
        );
        assert_eq!(
            deadline_schedule
                .get_turn_expiry_time(hours_to_unix_time(60), Some(hours_to_unix_time(90))),
            hours_to_unix_time(91)
        );
        assert_eq!(
            deadline_schedule
                .get_turn_expiry_time(hours_to_unix_time(60), Some(hours_to_unix_time(10))),
            hours_to_unix_time(84)
        );
    }
}
