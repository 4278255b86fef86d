//! Decides, for each post whose orders or luck did not count, whether they had to.

use super::GuestAuditor;
use super::guest_post::GuestPost;
use super::posted_orders::PostValidity;
use crate::analysis::thread_audit::evidence::{Location, SubmissionPost};
use crate::analysis::thread_audit::finding::{
    FindingKind, PreLuckHostInput, RefusalReason, Verdict,
};
use crate::analysis::thread_audit::host_statements::PostTiming;
use crate::dice::Luck;
use crate::format::SeatIndex;

type VerdictAndFindingKind = (Verdict, FindingKind);

impl GuestAuditor<'_> {
    pub(super) fn check_unplayed_posts(&mut self) {
        self.played_orders_post_indices = self.list_played_orders_post_indices();
        let is_claimed_by_other_side = !self.guest_posts.is_empty()
            && self.turn_state.find_claiming_seat_other_than(self.seat_index).is_some();
        let recorded_claim_locations = if is_claimed_by_other_side {
            self.turn_context.locate_recorded_claim()
        } else {
            Vec::new()
        };
        for post_index in 0..self.guest_posts.len() {
            match self.classify_unplayed_post(post_index, &recorded_claim_locations) {
                Some((verdict, finding_kind @ FindingKind::UnusedLuck { .. })) => {
                    self.add_finding_with_hypothetical_turn(verdict, post_index, finding_kind, true)
                }
                Some((Verdict::Confirmed, finding_kind)) => {
                    self.add_finding(
                        Verdict::Confirmed,
                        self.guest_posts[post_index].post.location,
                        finding_kind,
                    );
                }
                Some((verdict, finding_kind)) => self.add_finding_with_hypothetical_turn(
                    verdict,
                    post_index,
                    finding_kind,
                    false,
                ),
                None => {}
            }
        }
    }

    fn classify_unplayed_post(
        &self,
        post_index: usize,
        recorded_claim_locations: &[Location],
    ) -> Option<VerdictAndFindingKind> {
        let (guest_post, side) = (&self.guest_posts[post_index], self.side.clone());
        let has_unplayed_input =
            self.has_unplayed_orders(guest_post) || self.has_unrecorded_required_luck(guest_post);
        if guest_post.is_recorded && !has_unplayed_input {
            let has_counted_luck = guest_post.post.posted_luck.is_some()
                && guest_post.post.posted_luck.as_ref()
                    == self.turn_state.get_luck_of_seat(self.seat_index);
            return (has_counted_luck && self.may_host_have_known_voided_dice())
                .then_some((Verdict::Unproven, FindingKind::TurnVoidedByRuling { side }));
        } else if guest_post.is_late() {
            return Some((Verdict::Confirmed, FindingKind::LatePost));
        } else if let Some(refusal_reason) = guest_post.refusal_reason.clone() {
            return (!guest_post.is_recorded)
                .then_some((Verdict::Confirmed, FindingKind::RefusablePost(refusal_reason)));
        } else if self.is_mail_with_invalid_trailing_lines(guest_post) && !guest_post.is_recorded {
            let first_diagnostic = guest_post.posted_orders.diagnostics.first().cloned();
            return Some((
                Verdict::Confirmed,
                FindingKind::RefusablePost(RefusalReason::InvalidOrders(first_diagnostic)),
            ));
        } else if let Some(verdict_and_finding_kind) =
            self.classify_lost_claim(post_index, recorded_claim_locations)
        {
            return Some(verdict_and_finding_kind);
        } else if !has_unplayed_input && !self.precedes_judge_accepted_mail(post_index) {
            return self.classify_unused_luck(post_index);
        } else if self.replaces_final_sealed_orders(guest_post) {
            return Some((
                Verdict::Confirmed,
                FindingKind::RefusablePost(RefusalReason::SealedOrdersAreFinal),
            ));
        }
        let is_superseded =
            self.is_superseded(guest_post) || self.precedes_judge_accepted_mail(post_index);
        if let Some(verdict_and_finding_kind) =
            self.classify_held_post(post_index, is_superseded).filter(|_| !guest_post.is_recorded)
        {
            return Some(verdict_and_finding_kind);
        }
        if is_superseded && !self.precedes_judge_accepted_mail(post_index) {
            return self
                .classify_unused_luck(post_index)
                .or(Some((Verdict::Confirmed, FindingKind::SupersededPost)));
        }
        Some(self.classify_ignored_post(post_index))
    }

    /// Unlike a post in a thread, a mail has a known end, so all of its lines are its sender's.
    fn is_mail_with_invalid_trailing_lines(&self, guest_post: &GuestPost) -> bool {
        guest_post.posted_orders.validity == PostValidity::ValidIfTrimmed
            && self
                .turn_context
                .evidence
                .thread
                .get_mail_metadata(guest_post.post.location)
                .is_some()
    }

    /// Whether the judge took a later mail's luck instead of this one's. It takes the first legal
    /// mail, unless it holds that.
    fn precedes_judge_accepted_mail(&self, post_index: usize) -> bool {
        let (guest_post, counted_luck) =
            (&self.guest_posts[post_index], self.turn_state.get_luck_of_seat(self.seat_index));
        let is_later_counted_post = |other_post: &GuestPost| {
            other_post.is_recorded
                && other_post.post.posted_luck.as_ref() == counted_luck
                && self.is_posted_before(guest_post, other_post)
        };
        self.is_mail_to_judge(post_index)
            && self.list_all_missed_turn_rulings().is_empty()
            && (self.get_unrecorded_luck(guest_post).is_some()
                || (self.has_unplayed_orders(guest_post) && !self.turn_state.is_sealed()))
            && self.guest_posts.iter().any(is_later_counted_post)
    }

    fn has_unplayed_orders(&self, guest_post: &GuestPost) -> bool {
        let is_luck_only = !guest_post.posted_orders.has_order_keys
            && (self.may_follow_missed_turn_ruling(guest_post)
                || self.follows_turn_claim_report(guest_post.post));
        let is_repeat_of_post = |recorded_post: &GuestPost| {
            let [posted_files, recorded_files] = [guest_post, recorded_post]
                .map(|compared_guest_post| &compared_guest_post.posted_orders.orders.move_files);
            guest_post.posted_orders.has_same_rule_set_orders(&recorded_post.posted_orders.orders)
                && posted_files.iter().all(|move_file| recorded_files.contains(move_file))
        };
        self.turn_state.must_submit_orders(self.seat_index)
            && !is_luck_only
            && !self.get_last_recorded_orders_post().is_some_and(is_repeat_of_post)
    }

    /// Returns the post whose orders the game file ends with.
    fn get_last_recorded_orders_post(&self) -> Option<&GuestPost<'_>> {
        self.last_recorded_orders_post_index.map(|post_index| &self.guest_posts[post_index])
    }

    /// Whether the post has luck that the turn still needed when it closed.
    fn has_unrecorded_required_luck(&self, guest_post: &GuestPost) -> bool {
        let own_missed_turn_input = PreLuckHostInput::MissedTurn(self.side.clone());
        let missed_turn_rulings = self
            .list_all_missed_turn_rulings()
            .into_iter()
            .map(|(_, missed_turn_ruling)| missed_turn_ruling);
        let is_post_before_ruling = |missed_turn_ruling: PreLuckHostInput| {
            self.turn_context
                .host_statements
                .get_timing_against_host_input(guest_post.post.location, &missed_turn_ruling)
                == PostTiming::Before
        };
        self.turn_state.get_luck_of_seat(self.seat_index).is_none()
            && self.is_guest_luck_required()
            && self.get_unrecorded_luck(guest_post).is_some()
            && !missed_turn_rulings
                .take_while(|missed_turn_ruling| *missed_turn_ruling != own_missed_turn_input)
                .any(is_post_before_ruling)
    }

    pub(super) fn get_unrecorded_luck<'a>(&self, guest_post: &GuestPost<'a>) -> Option<&'a Luck> {
        guest_post.post.posted_luck.as_ref().filter(|_| {
            !guest_post.post.has_recorded_luck(&self.turn_context.evidence.turn_by_recorded_luck)
        })
    }

    /// Whether the post may follow another side's miss, in a turn that has this side's orders.
    fn may_follow_missed_turn_ruling(&self, guest_post: &GuestPost) -> bool {
        self.last_recorded_orders_post_index.is_some()
            && self
                .get_timing_against_first_missed_turn(guest_post)
                .is_some_and(|post_timing| post_timing != PostTiming::Before)
    }

    fn get_timing_against_first_missed_turn(&self, guest_post: &GuestPost) -> Option<PostTiming> {
        let (_, first_miss) = self.list_all_missed_turn_rulings().into_iter().next()?;
        Some(
            self.turn_context
                .host_statements
                .get_timing_against_host_input(guest_post.post.location, &first_miss),
        )
    }

    fn replaces_final_sealed_orders(&self, guest_post: &GuestPost) -> bool {
        self.turn_state.is_sealed()
            && self.has_unplayed_orders(guest_post)
            && self.get_timing_against_first_missed_turn(guest_post) == Some(PostTiming::After)
            && self
                .get_last_recorded_orders_post()
                .is_some_and(|played_post| self.is_posted_before(played_post, guest_post))
    }

    fn is_posted_before(&self, earlier_post: &GuestPost, later_post: &GuestPost) -> bool {
        self.turn_context
            .evidence
            .timeline
            .is_before(earlier_post.post.location, later_post.post.location)
    }

    /// Whether a later post, with no miss between them, has the orders that were played.
    fn is_superseded(&self, guest_post: &GuestPost) -> bool {
        let has_miss_between_posts = |later_post: &GuestPost| {
            self.get_timing_against_first_missed_turn(guest_post) == Some(PostTiming::Before)
                && self.get_timing_against_first_missed_turn(later_post) == Some(PostTiming::After)
        };
        self.has_unplayed_orders(guest_post)
            && self
                .played_orders_post_indices
                .iter()
                .rev()
                .map(|&post_index| &self.guest_posts[post_index])
                .any(|later_post| {
                    self.is_posted_before(guest_post, later_post)
                        && (guest_post.is_recorded || !has_miss_between_posts(later_post))
                })
    }

    /// Returns the indices of the posts that could count, and that have the orders that were played.
    fn list_played_orders_post_indices(&self) -> Vec<usize> {
        let Some(played_post) = self.get_last_recorded_orders_post() else { return Vec::new() };
        let has_played_orders = |&post_index: &usize| {
            let guest_post = &self.guest_posts[post_index];
            guest_post.post.matches_turn_and_seat(self.turn_state, self.seat_index)
                && (guest_post.is_recorded
                    || (guest_post.is_timely_and_acceptable()
                        && !guest_post.has_submit_flag_false()))
                && guest_post
                    .posted_orders
                    .has_same_rule_set_orders(&played_post.posted_orders.orders)
        };
        (0..self.guest_posts.len()).filter(has_played_orders).collect()
    }

    /// Notes a legal post's luck that gave way to other luck of the same side.
    fn classify_unused_luck(&self, post_index: usize) -> Option<VerdictAndFindingKind> {
        let guest_post = &self.guest_posts[post_index];
        let counted_luck = self.turn_state.get_luck_of_seat(self.seat_index)?;
        self.get_unrecorded_luck(guest_post)?;
        let thread_evidence = self.turn_context.evidence;
        let may_precede_used_luck =
            !thread_evidence.iter_posts_matching_luck_text(counted_luck).any(|counted_post| {
                thread_evidence.timeline.is_before(counted_post.location, guest_post.post.location)
            });
        Some((
            Verdict::Confirmed,
            FindingKind::UnusedLuck { side: self.side.clone(), may_precede_used_luck },
        ))
    }

    fn classify_ignored_post(&self, post_index: usize) -> VerdictAndFindingKind {
        let (guest_post, side) = (&self.guest_posts[post_index], self.side.clone());
        let (post_location, has_side_missed_turn) =
            (guest_post.post.location, self.turn_state.has_missed_turn(self.seat_index));
        // In a thread, a host may rightly have refused lines that the audit cannot attribute.
        let is_post_after_host_input = |required_host_input: &PreLuckHostInput| {
            self.turn_context
                .host_statements
                .get_timing_against_host_input(post_location, required_host_input)
                == PostTiming::After
        };
        let is_proven_legal = guest_post.posted_orders.validity == PostValidity::Valid
            && self.list_host_inputs_before_luck().iter().all(is_post_after_host_input)
            && (guest_post.post.submission.order_block.confirmation_queries.is_empty()
                || self.is_mail_to_judge(post_index));
        let get_verdict = |is_disproof| {
            if is_disproof && is_proven_legal { Verdict::Contradicted } else { Verdict::Unproven }
        };
        let is_in_time = guest_post.timing_against_turn_closing == PostTiming::Before;
        let is_proven_timely = if has_side_missed_turn {
            is_in_time
        } else if !self.turn_context.is_turn_closed() {
            return (Verdict::Confirmed, FindingKind::NotYetRecorded { side });
        } else if self.turn_state.referee_ruling().is_some() {
            let verdict = if self.may_host_have_known_voided_dice() {
                get_verdict(
                    is_in_time
                        && !(self.turn_context.is_single_side_audit
                            && !self.turn_state.is_first_come()
                            && self.turn_state.list_luck_providers().len() > 1),
                )
            } else {
                Verdict::Confirmed
            };
            return (verdict, FindingKind::TurnVoidedByRuling { side });
        } else {
            // A host may roll as soon as it has all the luck, and post the report later.
            match self.get_timing_against_last_luck(post_location) {
                PostTiming::After if self.is_mail_to_judge(post_index) => {
                    return (Verdict::Confirmed, FindingKind::LatePost);
                }
                completion_timing => {
                    let may_be_replaced =
                        self.get_last_recorded_orders_post().is_some_and(|played_post| {
                            !self.is_posted_before(played_post, guest_post)
                                && self.get_timing_against_first_missed_turn(guest_post)
                                    != Some(PostTiming::Before)
                        });
                    completion_timing == PostTiming::Before && !may_be_replaced
                }
            }
        };
        (
            get_verdict(is_proven_timely),
            FindingKind::LegalPostNotRecorded {
                side,
                has_side_missed_turn,
                is_proven_timely,
                is_proven_legal,
            },
        )
    }

    /// Compares `location` with the last of the posts whose luck completed the turn.
    fn get_timing_against_last_luck(&self, location: Location) -> PostTiming {
        let (evidence, turn_state) = (self.turn_context.evidence, self.turn_state);
        let iter_counted_luck = || {
            turn_state
                .iter_seat_indices()
                .filter_map(|seat_index| turn_state.get_luck_of_seat(seat_index))
        };
        let is_luck_posted_earlier = |counted_luck| {
            evidence
                .iter_posts_matching_luck_text(counted_luck)
                .any(|post| evidence.timeline.is_before(post.location, location))
        };
        let is_luck_posted_only_later = |counted_luck| {
            let mut posts_with_luck =
                evidence.iter_posts_matching_luck_text(counted_luck).peekable();
            posts_with_luck.peek().is_some()
                && posts_with_luck
                    .all(|post| evidence.timeline.is_delivered_before(location, post.location))
        };
        if iter_counted_luck().any(is_luck_posted_only_later) {
            PostTiming::Before
        } else if iter_counted_luck().next().is_some()
            && iter_counted_luck().all(is_luck_posted_earlier)
        {
            PostTiming::After
        } else {
            PostTiming::Unknown
        }
    }

    /// Whether a ruling closed the turn after all of its luck may have reached the host.
    pub(super) fn may_host_have_known_voided_dice(&self) -> bool {
        let (turn_context, turn_state) = (self.turn_context, self.turn_state);
        let may_have_given_luck = |&seat_index: &SeatIndex| {
            let has_timely_unrecorded_luck = |turn_post: &SubmissionPost| {
                turn_post.matches_turn_and_seat(turn_state, seat_index)
                    && turn_post.posted_luck.is_some()
                    && !turn_state.iter_submissions_of_seat(seat_index).any(
                        |(_, recorded_submission)| {
                            recorded_submission.luck == turn_post.posted_luck
                        },
                    )
                    && turn_context.host_statements.get_timing_against_report(turn_post.location)
                        != PostTiming::After
            };
            turn_state.get_luck_of_seat(seat_index).is_some()
                || (turn_context.is_single_side_audit && seat_index != self.seat_index)
                || turn_context
                    .evidence
                    .iter_turn_posts(turn_state.number)
                    .any(has_timely_unrecorded_luck)
        };
        let required_luck_provider_seats = turn_state.list_luck_providers();
        turn_state.referee_ruling().is_some()
            && !required_luck_provider_seats.is_empty()
            && match turn_state.is_first_come() {
                true => required_luck_provider_seats.iter().any(may_have_given_luck),
                false => required_luck_provider_seats.iter().all(may_have_given_luck),
            }
    }
}
