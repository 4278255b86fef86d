//! Finds the post from which each of a guest's records was made.

use super::GuestAuditor;
use super::guest_post::GuestPost;
use super::posted_orders::list_rule_set_order_lines;
use crate::analysis::thread_audit::evidence::{Location, SubmissionPost};
use crate::analysis::thread_audit::finding::{
    ConfirmedItemKind, EvidenceGap, FindingKind, RefusalReason, Verdict,
};
use crate::analysis::thread_audit::host_statements::PostTiming;
use crate::dice::Luck;
use crate::format::{Orders, OrdersAndLuckSubmission};

pub enum RecordedOrders {
    /// The record has only luck.
    Absent,
    Known(Orders),
    /// A seal that was replaced, or whose turn was not rolled.
    Unopened,
}

pub struct GuestRecord<'a> {
    /// Its index among the turn's records.
    pub record_index_in_turn: usize,
    pub recorded_submission: &'a OrdersAndLuckSubmission,
    pub orders: RecordedOrders,
}

impl<'a> GuestAuditor<'a> {
    /// Returns whether every record has a post. If not, the other posts cannot be judged.
    pub(super) fn match_records_to_posts(&mut self) -> bool {
        let mut is_every_record_matched = true;
        for guest_record in self.list_records() {
            let post_index = self
                .find_matching_post(&guest_record)
                .or_else(|| self.report_unmatched_record(&guest_record));
            let Some(post_index) = post_index else {
                is_every_record_matched = false;
                continue;
            };
            self.guest_posts[post_index].is_recorded = true;
            self.check_matched_post(&guest_record, post_index);
            self.check_move_files(&guest_record, post_index);
            if !matches!(guest_record.orders, RecordedOrders::Absent)
                && let Some(replaced_post_index) =
                    self.last_recorded_orders_post_index.replace(post_index)
            {
                self.check_sealed_orders_replacement(
                    &guest_record,
                    replaced_post_index,
                    post_index,
                );
            }
        }
        if let Some(counted_luck) =
            self.turn_state.get_luck_of_seat(self.seat_index).filter(|_| is_every_record_matched)
        {
            self.check_luck_timing(counted_luck);
        }
        is_every_record_matched
    }

    fn list_records(&self) -> Vec<GuestRecord<'a>> {
        let indexed_submissions: Vec<_> =
            self.turn_state.iter_submissions_of_seat(self.seat_index).collect();
        let last_seal_index = indexed_submissions
            .iter()
            .rfind(|(_, seat_submission)| seat_submission.seal_hash.is_some())
            .map(|&(seal_record_index, _)| seal_record_index);
        let create_record =
            |&(record_index, seat_submission): &(usize, &'a OrdersAndLuckSubmission)| {
                let recorded_orders = match (&seat_submission.unsealed_orders, &self.played_orders)
                {
                    (Some(orders_json), _) => {
                        RecordedOrders::Known(orders_json.decode().unwrap_or_default())
                    }
                    _ if seat_submission.seal_hash.is_none() => RecordedOrders::Absent,
                    (_, Some(played_orders)) if last_seal_index == Some(record_index) => {
                        RecordedOrders::Known(played_orders.clone())
                    }
                    _ => RecordedOrders::Unopened,
                };
                GuestRecord {
                    record_index_in_turn: record_index,
                    recorded_submission: seat_submission,
                    orders: recorded_orders,
                }
            };
        indexed_submissions.iter().map(create_record).collect()
    }

    /// Returns the posts that could have been made into `guest_record`, judging only by luck and timing.
    pub(super) fn iter_candidate_posts(
        &self,
        guest_record: &GuestRecord,
    ) -> impl Iterator<Item = (usize, &GuestPost<'a>)> {
        let recorded_luck = guest_record.recorded_submission.luck.as_ref();
        let is_luck_posted = self
            .guest_posts
            .iter()
            .any(|guest_post| guest_post.post.posted_luck.as_ref() == recorded_luck);
        self.guest_posts.iter().enumerate().filter(move |(_, guest_post)| {
            // A player who resends refused orders may leave out the luck that it has already given.
            let matches_recorded_luck = recorded_luck.is_none()
                || guest_post
                    .post
                    .posted_luck
                    .as_ref()
                    .map_or(is_luck_posted, |posted_luck| Some(posted_luck) == recorded_luck);
            matches_recorded_luck && !guest_post.is_recorded && !guest_post.is_late()
        })
    }

    fn find_matching_post(&self, guest_record: &GuestRecord) -> Option<usize> {
        let matching_posts = self.iter_candidate_posts(guest_record).filter(|(_, guest_post)| {
            let posted_orders = &guest_post.posted_orders;
            match &guest_record.orders {
                RecordedOrders::Known(recorded_orders) => {
                    posted_orders.is_valid() && posted_orders.matches_orders(recorded_orders)
                }
                RecordedOrders::Unopened => {
                    posted_orders.is_valid()
                        || guest_record.recorded_submission.host_correction_reason.is_some()
                }
                RecordedOrders::Absent => {
                    let recorded_comment =
                        guest_record.recorded_submission.player_comment.as_deref();
                    guest_post.post.posted_luck.is_some()
                        && (recorded_comment.is_none()
                            || posted_orders.matches_recorded_comment(recorded_comment))
                }
            }
        });
        // An unopened seal fits any post, so it leaves those that a later record may need.
        let is_needed_by_later_record = |candidate_post: &GuestPost| {
            matches!(guest_record.orders, RecordedOrders::Unopened)
                && self.post_matches_played_orders(candidate_post)
        };
        let best_post = matching_posts.min_by_key(|(_, guest_post)| {
            (
                guest_post.refusal_reason.is_some(),
                guest_post.has_submit_flag_false(),
                is_needed_by_later_record(guest_post),
                !guest_post.matches_recorded_move_files(guest_record),
            )
        });
        best_post.map(|(post_index, _)| post_index)
    }

    pub(super) fn post_matches_played_orders(&self, guest_post: &GuestPost) -> bool {
        self.played_orders
            .as_ref()
            .is_some_and(|played_orders| guest_post.posted_orders.matches_orders(played_orders))
    }

    /// Reports a record that equals no post. Returns the post, if the record is a correction of one.
    fn report_unmatched_record(&mut self, guest_record: &GuestRecord) -> Option<usize> {
        let side = self.side.clone();
        let preferred_indexed_post = self
            .guest_posts
            .iter()
            .enumerate()
            .max_by_key(|(_, guest_post)| guest_post.is_timely_and_acceptable());
        let is_luck_in_any_post = |recorded_luck: &Luck| {
            self.guest_posts
                .iter()
                .any(|guest_post| guest_post.post.posted_luck.as_ref() == Some(recorded_luck))
        };
        if let Some((post_index, guest_post)) = preferred_indexed_post
            && let Some(recorded_luck) = guest_record
                .recorded_submission
                .luck
                .clone()
                .filter(|commit_luck| !is_luck_in_any_post(commit_luck))
        {
            let posted_luck = guest_post.post.posted_luck.clone();
            if let Some(luck_location) = self.find_luck_outside_posts(&recorded_luck) {
                self.add_finding(
                    Verdict::Unproven,
                    luck_location,
                    FindingKind::LuckOutsidePost { side },
                );
                return None;
            }
            let finding_kind = FindingKind::LuckNotPosted { side, recorded_luck, posted_luck };
            self.add_finding_with_hypothetical_turn(
                Verdict::Contradicted,
                post_index,
                finding_kind,
                true,
            );
            return None;
        }
        let comment_only_orders = Orders {
            player_comment: guest_record.recorded_submission.player_comment.clone(),
            ..Orders::default()
        };
        let recorded_orders = match &guest_record.orders {
            RecordedOrders::Known(known_orders) => Some(known_orders),
            RecordedOrders::Absent => Some(&comment_only_orders),
            RecordedOrders::Unopened => None,
        };
        // With no luck to identify it, a replacement is compared with the last post that it replaced.
        let find_replaced_post_index = || {
            let record_lacks_luck_and_correction = guest_record.recorded_submission.luck.is_none()
                && guest_record.recorded_submission.host_correction_reason.is_none();
            self.guest_posts
                .iter()
                .rposition(|guest_post| guest_post.is_recorded && record_lacks_luck_and_correction)
        };
        let last_candidate_post_index =
            self.iter_candidate_posts(guest_record).last().map(|(post_index, _)| post_index);
        let Some((recorded_orders, post_index)) =
            recorded_orders.zip(last_candidate_post_index.or_else(find_replaced_post_index))
        else {
            self.turn_audit.add_gap(EvidenceGap::MissingMessage(side));
            return None;
        };
        if guest_record.recorded_submission.host_correction_reason.is_some() {
            return self.check_correction(guest_record, recorded_orders, post_index);
        }
        // Release 0.1.0 left out some mistyped lines by itself.
        if let GuestPost { posted_orders, refusal_reason: Some(refusal_reason), post, .. } =
            &self.guest_posts[post_index]
            && !posted_orders.is_valid()
            && posted_orders.matches_orders(recorded_orders)
        {
            let played_despite_fault_kind =
                FindingKind::RefusablePostPlayed { refusal_reason: refusal_reason.clone() };
            self.add_finding(Verdict::Unproven, post.location, played_despite_fault_kind);
            return None;
        }
        // It also recorded a French `à` in a list's item as an arrow.
        let posted_orders = &self.guest_posts[post_index].posted_orders;
        let posted_text =
            list_rule_set_order_lines(self.turn_context, &posted_orders.orders).join("\n");
        let recorded_text =
            list_rule_set_order_lines(self.turn_context, recorded_orders).join("\n");
        let differs_only_in_arrows = posted_text != recorded_text
            && posted_text.replace(" à ", " > ") == recorded_text
            && posted_orders.matches_recorded_comment(recorded_orders.player_comment.as_deref());
        let order_difference = self.compare_order_lines(post_index, recorded_orders);
        self.add_finding_with_hypothetical_turn(
            if differs_only_in_arrows { Verdict::Unproven } else { Verdict::Contradicted },
            post_index,
            FindingKind::OrdersNotPosted { side, difference: order_difference },
            false,
        );
        None
    }

    /// Finds `recorded_luck` in a line that the side may have written for this turn, although it is not
    /// the `luck` of one of the side's posts.
    fn find_luck_outside_posts(&self, recorded_luck: &Luck) -> Option<Location> {
        let (evidence, host_statements) =
            (self.turn_context.evidence, &self.turn_context.host_statements);
        let has_turn_and_side_keys = |post_with_luck: &SubmissionPost| {
            post_with_luck.turn_number.is_some() && post_with_luck.side.is_some()
        };
        if evidence.iter_posts_matching_luck_text(recorded_luck).any(has_turn_and_side_keys) {
            return None;
        }
        evidence.locate_luck_in_thread(recorded_luck).iter().copied().find(|&luck_location| {
            !evidence.authors.is_written_by_host(luck_location)
                && host_statements.get_timing_against_report(luck_location) != PostTiming::After
        })
    }

    fn check_matched_post(&mut self, guest_record: &GuestRecord, post_index: usize) {
        let (guest_post, side) = (&self.guest_posts[post_index], self.side.clone());
        let post_location = guest_post.post.location;
        let is_exact_match = match &guest_record.orders {
            RecordedOrders::Known(recorded_orders) => {
                guest_post.posted_orders.is_valid()
                    && guest_post.posted_orders.matches_orders(recorded_orders)
            }
            _ => true,
        };
        // Whether luck was early is checked separately, and only for the luck that counted.
        let refusal_reason = guest_post.refusal_reason.clone().filter(|refusal_reason| {
            is_exact_match && !matches!(refusal_reason, RefusalReason::EarlyLuck)
        });
        if let Some(verdict) = self.find_unconfirmed_play_verdict(post_index) {
            self.add_finding(verdict, post_location, FindingKind::PlayedUnconfirmed);
        } else if let Some(refusal_reason) = refusal_reason {
            self.add_finding(
                Verdict::Confirmed,
                post_location,
                FindingKind::RefusablePostPlayed { refusal_reason },
            );
        }
        let due_time = self.turn_state.get_due_time_of_record(
            guest_record.record_index_in_turn,
            self.turn_context.game.header().deadline,
        );
        let mail_received_time = self.turn_context.evidence.thread.get_received_time(post_location);
        let record_time =
            self.turn_state.records()[guest_record.record_index_in_turn].record().timestamp;
        if let Some(due_time) =
            due_time.filter(|&due_time| mail_received_time.or(record_time) > Some(due_time))
        {
            self.add_finding(
                Verdict::Confirmed,
                post_location,
                FindingKind::AcceptedLate { side, due_time },
            );
        }
        if is_exact_match && matches!(guest_record.orders, RecordedOrders::Known(_)) {
            self.turn_audit.confirmed_items.push(ConfirmedItemKind::Orders);
        }
    }

    /// After a side has missed a sealed turn, a seal may only be repeated.
    fn check_sealed_orders_replacement(
        &mut self,
        guest_record: &GuestRecord,
        replaced_post_index: usize,
        post_index: usize,
    ) {
        // That release let a guest replace its orders at any time, but not with a post of only luck.
        let is_release_0_1_0 = self.turn_context.game.header().release.as_deref() == Some("0.1.0");
        let verdict =
            if is_release_0_1_0 && self.guest_posts[post_index].posted_orders.has_order_keys {
                Verdict::Confirmed
            } else {
                Verdict::Contradicted
            };
        let follows_missed_turn_ruling =
            self.list_all_missed_turn_rulings().iter().any(|&(ruling_record_index, _)| {
                ruling_record_index < guest_record.record_index_in_turn
            });
        let [replaced_post, new_post] = [replaced_post_index, post_index]
            .map(|compared_post_index| &self.guest_posts[compared_post_index]);
        if follows_missed_turn_ruling
            && self.turn_state.is_sealed()
            && !replaced_post.posted_orders.has_same_rule_set_orders(&new_post.posted_orders.orders)
        {
            let (post_location, side) = (new_post.post.location, self.side.clone());
            self.add_finding(
                verdict,
                post_location,
                FindingKind::SealedOrdersReplacedAfterMiss { side },
            );
        }
    }

    /// Checks that every post of `counted_luck`, for any turn or side, followed all that the host chose.
    fn check_luck_timing(&mut self, counted_luck: &Luck) {
        let (turn_context, side) = (self.turn_context, self.side.clone());
        let mut pre_luck_host_inputs = self.list_host_inputs_before_luck();
        pre_luck_host_inputs.extend(
            self.list_all_missed_turn_rulings()
                .into_iter()
                .map(|(_, missed_turn_ruling)| missed_turn_ruling),
        );
        let mut is_timing_known = true;
        self.turn_audit.confirmed_items.push(ConfirmedItemKind::Luck);
        for post in turn_context.evidence.iter_posts_matching_luck_text(counted_luck) {
            for host_input in &pre_luck_host_inputs {
                match turn_context
                    .host_statements
                    .get_timing_against_host_input(post.location, host_input)
                {
                    PostTiming::After => {}
                    // A post that follows the report cannot have informed the host's choices.
                    PostTiming::Unknown => {
                        is_timing_known &=
                            turn_context.host_statements.get_timing_against_report(post.location)
                                == PostTiming::After
                    }
                    PostTiming::Before => {
                        let finding_kind =
                            FindingKind::EarlyLuck { side, host_input: host_input.clone() };
                        self.add_finding(Verdict::Contradicted, post.location, finding_kind);
                        return;
                    }
                }
            }
        }
        match is_timing_known {
            true => self.turn_audit.confirmed_items.push(ConfirmedItemKind::LuckAfterHostInputs),
            false => self.turn_audit.add_gap(EvidenceGap::UnknownLuckTiming(side)),
        }
    }
}
