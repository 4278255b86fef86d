//! Timestamps in records. They are their signers' claims, and do not affect an audit.

use std::fmt;

use jiff::{Span, SpanRelativeTo, Timestamp};
use serde::{Deserialize, Serialize};

use crate::env::ClockAndEntropyEnvironment;

/// Seconds since the Unix epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnixTime(pub i64);

impl UnixTime {
    pub(crate) fn now(environment: &ClockAndEntropyEnvironment) -> Self {
        Self(environment.clock.get_unix_time())
    }

    /// Returns the number of seconds from this time to `later_time`, or 0 if `later_time` is earlier.
    pub fn count_seconds_until(self, later_time: Self) -> u32 {
        later_time.0.saturating_sub(self.0).clamp(0, u32::MAX.into()) as u32
    }

    /// Formats the time in UTC, or returns `None` if it is outside the years -9999 to 9999.
    pub fn to_rfc3339(self) -> Option<String> {
        Timestamp::from_second(self.0).ok().map(|utc_timestamp| utc_timestamp.to_string())
    }

    /// Returns a later time, saturating on overflow.
    #[must_use]
    pub fn add_seconds(self, seconds: u32) -> Self {
        Self(self.0.saturating_add(seconds.into()))
    }
}

impl fmt::Display for UnixTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Timestamp::from_second(self.0) {
            Ok(utc_timestamp) => utc_timestamp.strftime("%Y-%m-%d %H:%M UTC").fmt(f),
            Err(_) => f.write_str("an impossible time"),
        }
    }
}

/// `text` is not a duration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DurationError {
    pub text: String,
}

/// Parses a duration such as `72h` or `3 days`, and returns it in seconds.
///
/// # Errors
/// If `duration_text` is not a duration.
pub fn parse_duration_seconds(duration_text: &str) -> Result<u32, DurationError> {
    let span = duration_text.to_lowercase().parse::<Span>().ok();
    let duration = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()).ok());
    let seconds = duration.and_then(|duration| duration.as_secs().try_into().ok());
    seconds.ok_or_else(|| DurationError { text: duration_text.into() })
}
