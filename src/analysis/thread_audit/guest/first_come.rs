//! Checks that the host gave a first-come turn to the side whose legal post came first.

use super::posted_orders::{PostValidity, PostedOrders};
use super::{GuestAuditor, TurnAuditContext, create_guest_auditor};
use crate::analysis::thread_audit::evidence::{Location, SubmissionPost};
use crate::analysis::thread_audit::finding::{FindingKind, PreLuckHostInput, Verdict};
use crate::analysis::thread_audit::host_statements::PostTiming;
use crate::format::{SeatIndex, SeatRole};

impl TurnAuditContext<'_> {
    /// Returns each location at which the recorded claim may have taken effect. The list is empty if
    /// the claim is the host's own, or its post is missing.
    pub(super) fn locate_recorded_claim(&self) -> Vec<Location> {
        let is_guest_seat =
            |&seat_index: &SeatIndex| self.turn_state.seats()[seat_index].role == SeatRole::Guest;
        let Some(seat_index) = self.turn_state.find_claiming_seat().filter(is_guest_seat) else {
            return Vec::new();
        };
        let mut auditor = create_guest_auditor(self, seat_index);
        auditor.collect_posts();
        auditor.match_records_to_posts();
        let post_index = auditor.guest_posts.iter().position(|guest_post| guest_post.is_recorded);
        post_index
            .map(|post_index| auditor.locate_post_or_confirmations(post_index))
            .unwrap_or_default()
    }
}

impl GuestAuditor<'_> {
    /// Whether `post` is an attempt to take a first-come turn, rather than the luck for a claim.
    pub(super) fn is_first_come_claim(
        &self,
        post: &SubmissionPost,
        posted_orders: &PostedOrders,
    ) -> bool {
        let is_luck_after_turn_claim = self.turn_state.needs_claim_before_luck()
            && self.is_guest_luck_required()
            && match self.turn_state.find_claiming_seat_other_than(self.seat_index) {
                Some(_) => post.posted_luck.is_some() && !posted_orders.has_order_keys,
                None => self.follows_turn_claim_report(post),
            };
        self.turn_state.is_eligible_to_claim(self.seat_index) && !is_luck_after_turn_claim
    }

    /// Whether `post` follows the report in which a playing host published the turn's claim.
    pub(super) fn follows_turn_claim_report(&self, post: &SubmissionPost) -> bool {
        self.turn_state.needs_claim_before_luck()
            && self.get_timing_against_claim_report(post) == PostTiming::After
    }

    fn get_timing_against_claim_report(&self, post: &SubmissionPost) -> PostTiming {
        self.turn_state.find_claiming_seat().map_or(PostTiming::Unknown, |seat_index| {
            let published_claim_host_input =
                PreLuckHostInput::FixedSideOrders(self.turn_state.seats()[seat_index].name.clone());
            self.turn_context
                .host_statements
                .get_timing_against_host_input(post.location, &published_claim_host_input)
        })
    }

    /// Returns the location of the post at `post_index`. A post that was held takes effect only
    /// when it is confirmed, so the locations of any confirmations are returned instead.
    fn locate_post_or_confirmations(&self, post_index: usize) -> Vec<Location> {
        let confirmation_locations: Vec<_> = self
            .find_hold_reason(post_index)
            .into_iter()
            .flat_map(|_| self.iter_held_post_confirmations(post_index))
            .filter(|confirmation_post| self.follows_host_secret_commitment(confirmation_post))
            .map(|confirmation_post| confirmation_post.location)
            .collect();
        match confirmation_locations.is_empty() {
            true => vec![self.guest_posts[post_index].post.location],
            false => confirmation_locations,
        }
    }

    /// Classifies the legal post at `post_index`, if it claims a turn that another side got.
    /// `recorded_locations` is the result of [`TurnAuditContext::locate_recorded_claim`].
    pub(super) fn classify_lost_claim(
        &self,
        post_index: usize,
        recorded_locations: &[Location],
    ) -> Option<(Verdict, FindingKind)> {
        let (guest_post, timeline) =
            (&self.guest_posts[post_index], &self.turn_context.evidence.timeline);
        let (post, posted_orders) = (guest_post.post, &guest_post.posted_orders);
        let rival_seat_index = self
            .turn_state
            .find_claiming_seat_other_than(self.seat_index)
            .filter(|_| !guest_post.is_recorded && self.is_first_come_claim(post, posted_orders))?;
        let (rival_seat, own_locations) = (
            &self.turn_state.seats()[rival_seat_index],
            self.locate_post_or_confirmations(post_index),
        );
        let holds_for_every_pair =
            |location_pair_predicate: &dyn Fn(Location, Location) -> bool| {
                !recorded_locations.is_empty()
                    && own_locations.iter().all(|&own_location| {
                        recorded_locations.iter().all(|&recorded_claim_location| {
                            location_pair_predicate(own_location, recorded_claim_location)
                        })
                    })
            };
        let recorded_claimant_side = rival_seat.name.clone();
        if self.follows_turn_claim_report(post)
            || holds_for_every_pair(&|own_location, recorded_location| {
                timeline.is_before(recorded_location, own_location)
            })
        {
            return Some((
                Verdict::Confirmed,
                FindingKind::TurnAlreadyClaimed { recorded_claimant_side },
            ));
        } else if let Some(verdict_and_finding_kind) = self.classify_held_post(post_index, false) {
            return Some(verdict_and_finding_kind);
        }
        let is_proven_legal = posted_orders.validity == PostValidity::Valid
            && self
                .turn_context
                .host_statements
                .get_timing_against_host_input(post.location, &PreLuckHostInput::Commitment)
                == PostTiming::After
            && (post.submission.order_block.confirmation_queries.is_empty()
                || self.is_mail_to_judge(post_index));
        let is_host_claim = rival_seat.role == SeatRole::Host;
        let is_proven_before_claim = match is_host_claim {
            true => self.get_timing_against_claim_report(post) == PostTiming::Before,
            false => holds_for_every_pair(&|own_location, recorded_location| {
                timeline.is_delivered_before(own_location, recorded_location)
            }),
        };
        // A playing host may have signed its own orders, which are final, before it read the post.
        let is_disproof = is_proven_before_claim && is_proven_legal && !is_host_claim;
        let side = self.side.clone();
        Some((
            if is_disproof { Verdict::Contradicted } else { Verdict::Unproven },
            FindingKind::FirstComeClaimSkipped {
                side,
                recorded_claimant_side,
                is_proven_before_claim,
                is_proven_legal,
            },
        ))
    }
}
