//! Posts whose legality depends on a hand that the auditor cannot read until the game ends.

use super::GuestAuditor;
use super::posted_orders::PostedOrders;
use crate::analysis::thread_audit::finding::{FindingKind, RefusalReason, Verdict};
use crate::input::DiagnosticKind;
use crate::rules::RulesError;

/// Whether `posted_orders` name a card that the game file records by its slot.
fn names_face_down_card(posted_orders: &PostedOrders) -> bool {
    posted_orders.diagnostics.iter().any(|diagnostic| {
        matches!(&diagnostic.kind, DiagnosticKind::Domain(error) if matches!(error.downcast_ref(), Some(RulesError::CardSlotUnknown { .. })))
    })
}

impl GuestAuditor<'_> {
    /// Makes each finding unproven that the side's hand could reverse.
    pub(super) fn downgrade_hand_dependent_findings(&mut self) {
        let (game, side_id) =
            (self.turn_context.game, self.turn_context.game.get_side_id_of_seat(self.seat_index));
        if self.turn_audit.findings.is_empty() || !game.has_dealer() {
            return;
        }
        let is_hand_known = game.find_deck_secret_published_before(u32::MAX).is_some();
        let Some(game_position) = game.decode_turn_position(self.turn_state) else { return };
        for finding in &mut self.turn_audit.findings {
            let Some(guest_post) = self
                .guest_posts
                .iter()
                .find(|guest_post| guest_post.post.location == finding.location)
            else {
                continue;
            };
            let posted_orders = &guest_post.posted_orders;
            let required_claims_of_post = game_position
                .list_required_claims(side_id, posted_orders.orders.rule_set_orders.as_ref());
            let has_card_claim = || {
                required_claims_of_post.iter().any(|required_claim| required_claim.card.is_some())
            };
            // A hypothetical turn has no claims, and so would skip each action that needs one.
            finding.hypothetical_turn.take_if(|_| !required_claims_of_post.is_empty());
            let finding_depends_on_hand = match finding.kind {
                FindingKind::OrdersNotPosted { .. }
                | FindingKind::InvalidOrdersCorrected { .. }
                | FindingKind::RefusablePost(RefusalReason::InvalidOrders(_)) => {
                    names_face_down_card(posted_orders)
                }
                FindingKind::LegalPostNotRecorded { .. }
                | FindingKind::LegalOrdersCorrected { .. } => has_card_claim(),
                // These blame the host only if the post was legal.
                FindingKind::FirstComeClaimSkipped { .. }
                | FindingKind::TurnVoidedByRuling { .. }
                | FindingKind::UnusedLuck { .. } => {
                    finding.verdict != Verdict::Confirmed && has_card_claim()
                }
                _ => false,
            };
            if finding_depends_on_hand && !is_hand_known {
                finding.kind = FindingKind::DependsOnHiddenCards { side: self.side.clone() };
                (finding.verdict, finding.hypothetical_turn) = (Verdict::Unproven, None);
            }
        }
    }
}
