//! Text that a reader would take for a post or a report, although the audit could not parse it as one.

use super::GuestAuditor;
use crate::analysis::thread_audit::evidence::UnparsedLuckPost;
use crate::analysis::thread_audit::finding::{FindingKind, PreLuckHostInput, Verdict};
use crate::analysis::thread_audit::host_statements::PostTiming;

impl GuestAuditor<'_> {
    /// Finds luck of this side that no post has, unless a post that was played is shown to follow it.
    pub(super) fn check_unparsed_luck_posts(&mut self) {
        let (turn_context, has_counted_luck) =
            (self.turn_context, self.turn_state.get_luck_of_seat(self.seat_index).is_some());
        let may_be_ignored_valid_luck =
            |UnparsedLuckPost { luck_line, names_other_game }: &&UnparsedLuckPost| {
                let (location, evidence) = (luck_line.location, turn_context.evidence);
                let is_mail = evidence.thread.get_mail_metadata(location).is_some();
                let is_superseded = self.guest_posts.iter().any(|guest_post| {
                    guest_post.is_recorded
                        && evidence.timeline.is_before(location, guest_post.post.location)
                });
                // Another game may share the thread, and a player may quote a mail that is missing here.
                let is_excused = (has_counted_luck && (is_mail || *names_other_game))
                    || evidence.turn_by_recorded_luck.get(luck_line.luck_text.as_str())
                        == Some(&self.turn_state.number);
                luck_line.side.as_ref().is_none_or(|side| side == self.side)
                    && !evidence.authors.is_written_by_host(location)
                    && self.get_timing_against_turn_closing(location) != PostTiming::After
                    && turn_context
                        .host_statements
                        .get_timing_against_host_input(location, &PreLuckHostInput::Commitment)
                        != PostTiming::Before
                    && !is_superseded
                    && !is_excused
            };
        if self.is_guest_luck_required()
            && turn_context.is_turn_closed()
            && let Some(unrecognized_post) = turn_context
                .evidence
                .get_unparsed_luck_posts(self.turn_state.number)
                .iter()
                .find(may_be_ignored_valid_luck)
        {
            self.add_finding(
                Verdict::Unproven,
                unrecognized_post.luck_line.location,
                FindingKind::LuckInQuoteOrOtherGame { side: self.side.clone() },
            );
        }
    }

    /// A player may answer a version of the host's orders that the audit cannot read as a report.
    pub(super) fn check_misquoted_host_input(&mut self) {
        let has_unused_luck = self.guest_posts.iter().any(|guest_post| {
            !guest_post.is_late() && self.get_unrecorded_luck(guest_post).is_some()
        });
        if let Some(location) = self
            .turn_context
            .host_statements
            .first_differing_quotation_location
            .filter(|_| has_unused_luck && self.turn_context.is_turn_closed())
        {
            self.add_finding(Verdict::Unproven, location, FindingKind::QuotedHostInputDiffers);
        }
    }
}
