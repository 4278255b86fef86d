//! Legal posts that count only once their sender confirms them.

use super::GuestAuditor;
use super::posted_orders::list_rule_set_order_lines;
use crate::analysis::thread_audit::evidence::{Location, SubmissionPost};
use crate::analysis::thread_audit::finding::{
    FindingKind, PreLuckHostInput, RefusalReason, Verdict,
};
use crate::analysis::thread_audit::host_statements::PostTiming;
use crate::input::to_normalized_word_string;
use crate::session::{
    HoldReason, find_amendments_in_confirmation, find_hold_reason, is_judge_subject,
    parse_message_with_last_reported_turn,
};

impl GuestAuditor<'_> {
    /// Whether the post is a message to the judge, which plays each one as it arrives.
    pub(super) fn is_mail_to_judge(&self, post_index: usize) -> bool {
        let post_mail_metadata = self
            .turn_context
            .evidence
            .thread
            .get_mail_metadata(self.guest_posts[post_index].post.location);
        post_mail_metadata.is_some_and(|mail_metadata| {
            mail_metadata.is_for_discord_judge()
                || is_judge_subject(self.turn_context.game, &mail_metadata.subject, self.side)
        })
    }

    /// Classifies an unplayed post that needed a confirmation. `is_superseded` is whether later orders
    /// were played. Returns `None` if it needed none, or had to count once it was confirmed.
    pub(super) fn classify_held_post(
        &self,
        post_index: usize,
        is_superseded: bool,
    ) -> Option<(Verdict, FindingKind)> {
        let (evidence, held_post_location) =
            (self.turn_context.evidence, self.guest_posts[post_index].post.location);
        let hold_reason = self.find_hold_reason(post_index)?;
        if hold_reason == HoldReason::PossibleAmendment && !self.is_mail_to_judge(post_index) {
            return Some((
                Verdict::Confirmed,
                FindingKind::RefusablePost(RefusalReason::PossibleAmendment),
            ));
        }
        let confirmation_post = self.iter_held_post_confirmations(post_index).next();
        // The sender of a mail with no `submit: no` meant it to be played, and must be given a chance.
        let was_sender_told = hold_reason == HoldReason::RequestedBySender
            || (evidence
                .timeline
                .iter_replies(held_post_location)
                .any(|reply_location| self.is_confirmation_request(reply_location))
                && !self.may_host_have_known_voided_dice());
        let verdict = match confirmation_post {
            Some(confirmation_post)
                if self.is_proven_confirmation(post_index, confirmation_post) =>
            {
                return None;
            }
            _ if is_superseded || !self.turn_context.is_turn_closed() => Verdict::Confirmed,
            None if was_sender_told => Verdict::Confirmed,
            _ => Verdict::Unproven,
        };
        Some((
            verdict,
            FindingKind::HeldForConfirmation { has_confirmation: confirmation_post.is_some() },
        ))
    }

    /// Whether the mail at `mail_location` is the host's request for a confirmation, and not also a ruling.
    fn is_confirmation_request(&self, mail_location: Location) -> bool {
        let evidence = self.turn_context.evidence;
        let unquoted_lines = evidence.thread.sources[mail_location.source_index]
            .text
            .lines()
            .filter(|mail_line| !mail_line.starts_with('>'));
        evidence.authors.is_written_by_host(mail_location)
            && self.get_timing_against_turn_closing(mail_location) != PostTiming::After
            && unquoted_lines
                .map(to_normalized_word_string)
                .collect::<String>()
                .contains(" reply with just submit yes")
    }

    /// Only a mail is known to have a single author. In a thread, the host could write the line that
    /// would justify a hold.
    pub(super) fn find_hold_reason(&self, post_index: usize) -> Option<HoldReason> {
        let (game, guest_post) = (self.turn_context.game, &self.guest_posts[post_index]);
        if guest_post.has_submit_flag_false() {
            return Some(HoldReason::RequestedBySender);
        }
        let mail_source =
            &self.turn_context.evidence.thread.sources[guest_post.post.location.source_index];
        mail_source.mail.as_ref()?;
        let lexicon = game.get_turn_lexicon(self.turn_state);
        let parsed_message = parse_message_with_last_reported_turn(
            game,
            mail_source,
            self.turn_state.number - 1,
            &lexicon,
        )
        .ok()?;
        let posted_order_lines =
            list_rule_set_order_lines(self.turn_context, &guest_post.posted_orders.orders);
        let discards_sealed_orders = self.turn_state.is_sealed()
            && self.guest_posts.iter().filter(|other_post| other_post.is_recorded).any(
                |sealed_post| {
                    list_rule_set_order_lines(self.turn_context, &sealed_post.posted_orders.orders)
                        .iter()
                        .any(|sealed_order_line| !posted_order_lines.contains(sealed_order_line))
                        || sealed_post
                            .post
                            .submission
                            .has_file_missing_from(&guest_post.post.submission)
                },
            );
        find_hold_reason(
            game,
            self.turn_state,
            self.seat_index,
            &parsed_message,
            discards_sealed_orders,
        )
        .filter(|&hold_reason| {
            hold_reason == HoldReason::PossibleAmendment || self.is_mail_to_judge(post_index)
        })
    }

    /// Returns the replies of just `submit: yes` that the post's sender may have meant for it,
    /// except those that are proved to be too early or too late.
    pub(super) fn iter_held_post_confirmations(
        &self,
        post_index: usize,
    ) -> impl Iterator<Item = &SubmissionPost> {
        let (turn_context, held_post) = (self.turn_context, self.guest_posts[post_index].post);
        let (thread, timeline) = (turn_context.evidence.thread, &turn_context.evidence.timeline);
        turn_context.evidence.submit_yes_posts.iter().filter(move |confirmation_post| {
            let has_amendment = || {
                let (confirmation_source, lexicon) = (
                    &thread.sources[confirmation_post.location.source_index],
                    turn_context.game.get_turn_lexicon(self.turn_state),
                );
                let held_order_block = &held_post.submission.order_block;
                confirmation_source.mail.is_some()
                    && !find_amendments_in_confirmation(
                        confirmation_source,
                        &confirmation_post.submission,
                        held_order_block,
                        &lexicon,
                    )
                    .is_empty()
            };
            thread.get_author(confirmation_post.location) == thread.get_author(held_post.location)
                && !timeline.is_before(confirmation_post.location, held_post.location)
                && match self.get_timing_against_commitment(confirmation_post) {
                    PostTiming::Before => false,
                    PostTiming::After => true,
                    PostTiming::Unknown => !turn_context.evidence.is_follow_up_to_earlier_turn(
                        confirmation_post.location,
                        self.turn_state.number,
                    ),
                }
                && self.get_timing_against_turn_closing(confirmation_post.location)
                    != PostTiming::After
                && !has_amendment()
                && !(turn_context.game.accepts_move_files(self.turn_state)
                    && confirmation_post.submission.has_file_missing_from(&held_post.submission))
        })
    }

    fn get_timing_against_commitment(&self, post: &SubmissionPost) -> PostTiming {
        self.turn_context
            .host_statements
            .get_timing_against_host_input(post.location, &PreLuckHostInput::Commitment)
    }

    /// Whether `confirmation_post` is proved to be no earlier turn's, as it follows this one's commitment.
    pub(super) fn follows_host_secret_commitment(
        &self,
        confirmation_post: &SubmissionPost,
    ) -> bool {
        self.get_timing_against_commitment(confirmation_post) == PostTiming::After
    }

    /// Returns the finding's verdict if a played post needed a confirmation, and none is proved.
    pub(super) fn find_unconfirmed_play_verdict(&self, post_index: usize) -> Option<Verdict> {
        if !self.guest_posts[post_index].has_submit_flag_false() {
            return None;
        }
        let mut guest_confirmation_posts = self.iter_held_post_confirmations(post_index).peekable();
        if guest_confirmation_posts.peek().is_none() {
            return Some(Verdict::Contradicted);
        }
        (!guest_confirmation_posts
            .any(|confirmation_post| self.follows_host_secret_commitment(confirmation_post)))
        .then_some(Verdict::Unproven)
    }

    /// Whether `confirmation_post` answers the judge's answer to the post, in time, with no other mail of
    /// its sender between them to cancel the hold.
    fn is_proven_confirmation(
        &self,
        post_index: usize,
        confirmation_post: &SubmissionPost,
    ) -> bool {
        let (evidence, held_location) =
            (self.turn_context.evidence, self.guest_posts[post_index].post.location);
        let (thread, timeline) = (evidence.thread, &evidence.timeline);
        let mut whole_source_locations =
            (0..thread.sources.len()).map(|source_index| Location { source_index, line_number: 0 });
        let may_intervene = |other_mail_location: Location| {
            thread.get_author(other_mail_location) == thread.get_author(held_location)
                && ![held_location, confirmation_post.location].iter().any(|boundary_location| {
                    boundary_location.source_index == other_mail_location.source_index
                })
                && !timeline.is_before(other_mail_location, held_location)
                && !timeline.is_before(confirmation_post.location, other_mail_location)
        };
        timeline.iter_replies(held_location).any(|judge_reply_location| {
            timeline.is_reply(confirmation_post.location, judge_reply_location)
        }) && self.follows_host_secret_commitment(confirmation_post)
            && self.get_timing_against_turn_closing(confirmation_post.location)
                == PostTiming::Before
            && !whole_source_locations.any(may_intervene)
    }
}
