//! Audits one guest in one turn: each of its records needs a post, and each of its legal posts
//! needs a record or a reason.

mod correction;
mod first_come;
mod guest_post;
mod hidden_cards;
mod holds;
mod hypothetical_turn;
mod move_files;
mod posted_orders;
mod records;
mod unparsed_text;
mod unplayed_posts;

use self::guest_post::GuestPost;
use super::evidence::{Evidence, Location};
use super::finding::{EvidenceGap, Finding, FindingKind, PreLuckHostInput, Verdict};
use super::host_statements::VerifiedHostStatements;
use super::turn_audit::TurnAudit;
use crate::format::{Orders, RecordBody, SeatIndex, SeatName, SeatRole};
use crate::game::Game;
use crate::protocol::{CommittedOrders, Turn};

/// One turn's records, and the host's statements that agree with them.
pub struct TurnAuditContext<'a> {
    pub game: &'a Game,
    pub evidence: &'a Evidence<'a>,
    pub turn_state: &'a Turn,
    pub host_statements: VerifiedHostStatements<'a>,
    /// The guests whose luck was due at the start of the turn.
    pub initial_luck_provider_seats: Vec<SeatIndex>,
    /// Whether the audit is on one guest's behalf, so that the others may have posted unseen.
    pub is_single_side_audit: bool,
}

impl TurnAuditContext<'_> {
    pub fn is_turn_closed(&self) -> bool {
        self.turn_state.number <= self.game.log.closed()
    }
}

struct GuestAuditor<'a> {
    turn_context: &'a TurnAuditContext<'a>,
    turn_state: &'a Turn,
    seat_index: SeatIndex,
    side: &'a SeatName,
    /// The orders in the game file, unless there are none or their seal was never opened.
    played_orders: Option<Orders>,
    /// The side's posts for the turn, oldest first as far as that is known.
    guest_posts: Vec<GuestPost<'a>>,
    /// The index of the post from which the side's last record with orders was made.
    last_recorded_orders_post_index: Option<usize>,
    /// The indices of the posts that could count, and that have the same orders as that one.
    played_orders_post_indices: Vec<usize>,
    turn_audit: TurnAudit,
}

fn create_guest_auditor<'a>(
    turn_context: &'a TurnAuditContext,
    seat_index: SeatIndex,
) -> GuestAuditor<'a> {
    let audited_turn_state = turn_context.turn_state;
    let played_orders = match audited_turn_state.get_committed_orders(seat_index) {
        // A seal that opens to illegal orders plays the defaults.
        Some(CommittedOrders::Unsealed(orders_json) | CommittedOrders::Revealed(orders_json)) => {
            Some(orders_json.decode().unwrap_or_default())
        }
        _ => None,
    };
    GuestAuditor {
        turn_context,
        turn_state: audited_turn_state,
        seat_index,
        side: &audited_turn_state.seats()[seat_index].name,
        played_orders,
        guest_posts: Vec::new(),
        last_recorded_orders_post_index: None,
        played_orders_post_indices: Vec::new(),
        turn_audit: TurnAudit::default(),
    }
}

pub fn audit_guest(turn_context: &TurnAuditContext, seat_index: SeatIndex) -> TurnAudit {
    let mut auditor = create_guest_auditor(turn_context, seat_index);
    if turn_context.game.get_exact_revision_rules().is_none() {
        auditor.turn_audit.add_gap(EvidenceGap::RuleSetNotInRelease);
        return auditor.turn_audit;
    }
    auditor.collect_posts();
    if auditor.match_records_to_posts() {
        auditor.check_unplayed_posts();
        auditor.check_unparsed_luck_posts();
        auditor.check_misquoted_host_input();
    }
    auditor.downgrade_hand_dependent_findings();
    auditor.check_authors();
    auditor.turn_audit
}

impl GuestAuditor<'_> {
    fn add_finding(
        &mut self,
        verdict: Verdict,
        finding_location: Location,
        finding_kind: FindingKind,
    ) -> &mut Finding {
        self.turn_audit.add_finding(self.turn_state, verdict, finding_location, finding_kind)
    }

    /// Adds a finding with the dice that the post at `post_index` would have had. Its own luck is
    /// used if `replaces_luck`, or if the file has none for the side.
    fn add_finding_with_hypothetical_turn(
        &mut self,
        verdict: Verdict,
        post_index: usize,
        finding_kind: FindingKind,
        replaces_luck: bool,
    ) {
        let guest_post = &self.guest_posts[post_index];
        let posted_luck = guest_post
            .post
            .posted_luck
            .as_ref()
            .filter(|_| replaces_luck || !self.has_luck_record());
        let posted_orders =
            guest_post.posted_orders.is_valid().then_some(&guest_post.posted_orders.orders);
        let hypothetical_turn = self.turn_context.resolve_hypothetical_turn(
            self.seat_index,
            posted_orders,
            posted_luck,
        );
        self.add_finding(verdict, guest_post.post.location, finding_kind).hypothetical_turn =
            hypothetical_turn;
    }

    fn has_luck_record(&self) -> bool {
        self.turn_state
            .iter_submissions_of_seat(self.seat_index)
            .any(|(_, recorded_submission)| recorded_submission.luck.is_some())
    }

    /// Returns each ruling that a side missed the turn, with its record's index, oldest first.
    fn list_all_missed_turn_rulings(&self) -> Vec<(usize, PreLuckHostInput)> {
        let indexed_records = self.turn_state.records().iter().enumerate();
        let missed_turn_rulings = indexed_records.filter_map(|(record_index, signed_record)| {
            match &signed_record.record().body {
                RecordBody::MissedTurn { side, .. } => {
                    Some((record_index, PreLuckHostInput::MissedTurn(side.clone())))
                }
                _ => None,
            }
        });
        missed_turn_rulings.collect()
    }

    /// Returns what the host must publish before any luck: its commitment, and the orders it writes.
    fn list_host_inputs_before_luck(&self) -> Vec<PreLuckHostInput> {
        let audited_turn = self.turn_state;
        let host_controlled_seats = audited_turn.filter_seat_indices(|seat_index| {
            let seat_role = audited_turn.seats()[seat_index].role;
            (matches!(seat_role, SeatRole::Host | SeatRole::Bot)
                || audited_turn.needs_claim_before_luck())
                && audited_turn.must_submit_orders(seat_index)
                && !audited_turn.is_unclaimed()
        });
        let order_inputs = host_controlled_seats.map(|seat_index| {
            PreLuckHostInput::FixedSideOrders(audited_turn.seats()[seat_index].name.clone())
        });
        [PreLuckHostInput::Commitment].into_iter().chain(order_inputs).collect()
    }
}
