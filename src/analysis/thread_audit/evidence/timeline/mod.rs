//! Which of two messages came first. Where the evidence shows no order, none is assumed.

mod mail_order;
mod text_order;

pub use self::mail_order::MailChronology;
use self::text_order::TextLineChronology;
use super::FirstTurnByLuck;
use super::authors::AuthorClassifier;
use super::posts::SubmissionPost;
use super::statements::ReportStatement;
use super::thread::{Location, Thread};

/// Two mails whose arrival times differ by less than this may have crossed in transit.
pub const MAIL_TRANSIT_SECONDS: i64 = 300;

pub struct Timeline {
    mail_order: MailChronology,
    text_line_chronology: TextLineChronology,
}

impl Timeline {
    pub fn new(
        thread: &Thread,
        thread_authors: &AuthorClassifier,
        report_statements: &[ReportStatement],
        posts: &[SubmissionPost],
        turn_by_recorded_luck: &FirstTurnByLuck,
    ) -> Self {
        let is_player_source = |source_index| {
            thread_authors.is_written_by_any_player(Location { source_index, line_number: 0 })
        };
        Self {
            // The host can refer to the id of a mail that it has yet to write, but not to a player's.
            mail_order: MailChronology::new(thread, |reply_index, parent_index| {
                is_player_source(parent_index) || is_player_source(reply_index)
            }),
            text_line_chronology: TextLineChronology::new(
                thread,
                report_statements,
                posts,
                turn_by_recorded_luck,
            ),
        }
    }

    /// Whether the text at `earlier_location` was written before its reader could see the text at
    /// `later_location`.
    pub fn is_before(&self, earlier_location: Location, later_location: Location) -> bool {
        self.is_before_with_min_gap(earlier_location, later_location, 0)
    }

    /// Whether the text at `earlier_location` had reached the author of `later_location` when that was sent.
    pub fn is_delivered_before(
        &self,
        earlier_location: Location,
        later_location: Location,
    ) -> bool {
        self.is_before_with_min_gap(earlier_location, later_location, MAIL_TRANSIT_SECONDS)
    }

    fn is_before_with_min_gap(
        &self,
        earlier_location: Location,
        later_location: Location,
        min_gap_seconds: i64,
    ) -> bool {
        self.text_line_chronology.is_before(earlier_location, later_location)
            || self.mail_order.is_before(
                earlier_location.source_index,
                later_location.source_index,
                min_gap_seconds,
            )
    }

    /// Whether one mail is a direct reply to the other.
    pub fn is_reply(&self, reply_location: Location, parent_location: Location) -> bool {
        self.mail_order.is_reply(reply_location.source_index, parent_location.source_index)
    }

    /// Returns the mails that reply directly to the mail at `parent_location`.
    pub fn iter_replies(&self, parent_location: Location) -> impl Iterator<Item = Location> {
        let reply_indices = self.mail_order.get_reply_indices(parent_location.source_index).iter();
        reply_indices.map(|&source_index| Location { source_index, line_number: 0 })
    }

    /// Returns a key whose order agrees with [`Self::is_before`] wherever that is defined.
    pub fn get_sort_key(&self, location: Location) -> impl Ord + use<> {
        (
            self.mail_order.get_sort_key(location.source_index),
            self.text_line_chronology.get_sort_key(location),
        )
    }
}
