//! Collects a guest's posts for a turn, and decides which of them no host would play.

use super::GuestAuditor;
use super::posted_orders::{PostValidity, PostedOrders};
use crate::analysis::thread_audit::evidence::{Location, PostAuthorRole, SubmissionPost};
use crate::analysis::thread_audit::finding::{
    FindingKind, PreLuckHostInput, RefusalReason, Verdict,
};
use crate::analysis::thread_audit::host_statements::PostTiming;
use crate::dice::Luck;

pub struct GuestPost<'a> {
    pub post: &'a SubmissionPost,
    pub posted_orders: PostedOrders,
    pub author_role: PostAuthorRole<'a>,
    pub refusal_reason: Option<RefusalReason>,
    /// Relative to the ruling that the side missed the turn or, if there is none, to the report.
    pub timing_against_turn_closing: PostTiming,
    /// Whether a record of the game file was made from it.
    pub is_recorded: bool,
}

impl GuestPost<'_> {
    pub fn is_late(&self) -> bool {
        self.timing_against_turn_closing == PostTiming::After
    }

    pub fn is_timely_and_acceptable(&self) -> bool {
        self.refusal_reason.is_none() && !self.is_late()
    }

    pub fn has_submit_flag_false(&self) -> bool {
        self.post.submission.get_submit_flag() == Some(false)
    }
}

impl<'a> GuestAuditor<'a> {
    pub(super) fn collect_posts(&mut self) {
        let (turn_context, turn_state, seat_index) =
            (self.turn_context, self.turn_state, self.seat_index);
        let posts_naming_turn_and_side = turn_context
            .evidence
            .iter_turn_posts(turn_state.number)
            .filter(|post| post.matches_turn_and_seat(turn_state, seat_index));
        for post in posts_naming_turn_and_side.chain(self.list_misaddressed_posts()) {
            let author_role =
                turn_context.evidence.authors.classify_author(post, self.side, turn_state.number);
            let author_refusal = match author_role {
                PostAuthorRole::Host if post.posted_luck.is_none() => continue,
                PostAuthorRole::Host => Some(RefusalReason::WrittenByHost),
                PostAuthorRole::OtherSidePlayer => Some(RefusalReason::WrittenByOtherSide),
                _ => None,
            };
            if let Some(refusal_reason) = author_refusal {
                self.add_finding(
                    Verdict::Confirmed,
                    post.location,
                    FindingKind::RefusablePost(refusal_reason),
                );
                continue;
            }
            let posted_orders = PostedOrders::parse(turn_context, seat_index, post);
            self.guest_posts.push(GuestPost {
                post,
                author_role,
                refusal_reason: self.find_refusal_reason(post, &posted_orders),
                posted_orders,
                timing_against_turn_closing: self.get_timing_against_turn_closing(post.location),
                is_recorded: false,
            });
        }
        self.refuse_conflicting_order_sets();
    }

    /// Returns the posts whose `turn` or `side` the host may have corrected. Their luck identifies them.
    fn list_misaddressed_posts(&self) -> Vec<&'a SubmissionPost> {
        let (turn_context, turn_state, seat_index) =
            (self.turn_context, self.turn_state, self.seat_index);
        let corrected_commit_luck = turn_state.iter_submissions_of_seat(seat_index).filter_map(
            |(_, recorded_submission)| {
                recorded_submission
                    .luck
                    .as_ref()
                    .filter(|_| recorded_submission.host_correction_reason.is_some())
            },
        );
        let is_for_other_side = |candidate_post: &SubmissionPost| {
            candidate_post.side.as_ref().is_some_and(|side| {
                side != self.side && turn_context.game.find_seat_index_of_side(side).is_ok()
            })
        };
        corrected_commit_luck
            .flat_map(|recorded_luck| {
                turn_context.evidence.iter_posts_matching_luck_text(recorded_luck)
            })
            .filter(|post| {
                !post.matches_turn_and_seat(turn_state, seat_index) && !is_for_other_side(post)
            })
            .collect()
    }

    pub(super) fn get_timing_against_turn_closing(&self, location: Location) -> PostTiming {
        let host_statements = &self.turn_context.host_statements;
        match host_statements.get_timing_against_report(location) {
            report_timing
                if report_timing == PostTiming::After
                    || !self.turn_state.has_missed_turn(self.seat_index) =>
            {
                report_timing
            }
            _ => host_statements.get_timing_against_host_input(
                location,
                &PreLuckHostInput::MissedTurn(self.side.clone()),
            ),
        }
    }

    /// Whether the side's luck was due at any point of the turn.
    pub(super) fn is_guest_luck_required(&self) -> bool {
        self.turn_context.initial_luck_provider_seats.contains(&self.seat_index)
            || self.turn_state.list_luck_providers().contains(&self.seat_index)
            || self.turn_state.has_missed_turn(self.seat_index)
    }

    fn find_refusal_reason(
        &self,
        post: &SubmissionPost,
        posted_orders: &PostedOrders,
    ) -> Option<RefusalReason> {
        let is_claim = self.is_first_come_claim(post, posted_orders);
        let must_submit_orders = is_claim || self.turn_state.must_submit_orders(self.seat_index);
        if post.turn_number != Some(self.turn_state.number) {
            Some(RefusalReason::UnknownTurn { turn_number: post.turn_number })
        } else if post.side.as_ref() != Some(self.side) {
            Some(RefusalReason::UnknownSide)
        } else if !must_submit_orders && !self.is_guest_luck_required() {
            Some(RefusalReason::NoActionDue)
        } else if !must_submit_orders && posted_orders.has_order_keys && posted_orders.is_valid() {
            Some(RefusalReason::OnlyLuckDue)
        } else if !posted_orders.is_valid() {
            let is_parsable = posted_orders.validity != PostValidity::Unparsable;
            Some(RefusalReason::InvalidOrders(
                posted_orders.diagnostics.first().filter(|_| is_parsable).cloned(),
            ))
        } else if !self.is_guest_luck_required()
            || self.may_replace_sealed_orders(post)
            || (is_claim && self.turn_state.needs_claim_before_luck())
        {
            None
        } else {
            post.posted_luck
                .as_ref()
                .filter(|_| post.has_luck_key)
                .map_or(Some(RefusalReason::MissingLuck), |posted_luck| {
                    self.find_luck_refusal_reason(posted_luck)
                })
        }
    }

    /// Whether `post` could replace sealed orders, which keep their first luck and so need no other.
    fn may_replace_sealed_orders(&self, post: &SubmissionPost) -> bool {
        let thread_evidence = self.turn_context.evidence;
        let recorded_luck = self
            .turn_state
            .iter_submissions_of_seat(self.seat_index)
            .flat_map(|(_, recorded_submission)| &recorded_submission.luck);
        let mut posts_with_first_luck = recorded_luck.take(1).flat_map(|recorded_luck_text| {
            thread_evidence.iter_posts_matching_luck_text(recorded_luck_text)
        });
        self.turn_state.is_sealed()
            && posts_with_first_luck.any(|first_post| {
                !thread_evidence.timeline.is_before(post.location, first_post.location)
            })
    }

    fn find_luck_refusal_reason(&self, posted_luck: &Luck) -> Option<RefusalReason> {
        let (evidence, host_statements) =
            (self.turn_context.evidence, &self.turn_context.host_statements);
        let first_use_turn = evidence.turn_by_recorded_luck.get(posted_luck.as_str());
        let is_luck_before_host_input = |pre_luck_host_input: &PreLuckHostInput| {
            evidence.iter_posts_matching_luck_text(posted_luck).any(|post| {
                host_statements.get_timing_against_host_input(post.location, pre_luck_host_input)
                    == PostTiming::Before
            })
        };
        if posted_luck.is_documentation_example()
            || first_use_turn.is_some_and(|&turn_number| turn_number < self.turn_state.number)
        {
            Some(RefusalReason::ReusedLuck)
        } else {
            self.list_host_inputs_before_luck()
                .iter()
                .any(is_luck_before_host_input)
                .then_some(RefusalReason::EarlyLuck)
        }
    }

    /// A mail with two different sets of orders for one side is refused as a whole.
    fn refuse_conflicting_order_sets(&mut self) {
        let thread = self.turn_context.evidence.thread;
        let have_same_source = |left_post: &GuestPost, right_post: &GuestPost| {
            left_post.post.location.source_index == right_post.post.location.source_index
        };
        for source_posts in self.guest_posts.chunk_by_mut(have_same_source) {
            let first_post = &source_posts[0];
            let differs_from_first_post = |other_post: &GuestPost| {
                other_post.post.posted_luck != first_post.post.posted_luck
                    || other_post.posted_orders.orders != first_post.posted_orders.orders
            };
            if thread.get_mail_metadata(first_post.post.location).is_some()
                && source_posts.iter().any(differs_from_first_post)
            {
                for guest_post in source_posts {
                    guest_post.refusal_reason.get_or_insert(RefusalReason::ConflictingOrderSets);
                }
            }
        }
    }

    /// A post that is not from the side's player neither confirms nor contradicts a record.
    pub(super) fn check_authors(&mut self) {
        let thread = self.turn_context.evidence.thread;
        self.turn_audit.has_unknown_authors = self.guest_posts.iter().any(|guest_post| {
            guest_post.is_recorded && thread.get_author(guest_post.post.location).is_none()
        });
        let Some(guest_post) = self.guest_posts.iter().find(|guest_post| {
            guest_post.author_role != PostAuthorRole::ExpectedSidePlayer
                && (guest_post.is_recorded || guest_post.is_timely_and_acceptable())
        }) else {
            return;
        };
        let (post_location, mut usual_author) = (guest_post.post.location, None);
        if let PostAuthorRole::UnexpectedAuthor { usual_author: usual_author_name } =
            guest_post.author_role
        {
            usual_author = Some(usual_author_name.into());
            for finding in &mut self.turn_audit.findings {
                finding.verdict = finding.verdict.min(Verdict::Unproven);
            }
        }
        let side = self.side.clone();
        self.add_finding(
            Verdict::Unproven,
            post_location,
            FindingKind::UnexpectedAuthor { side, usual_author },
        );
    }
}
