//! Collects the findings and gaps of one turn.

use super::evidence::Location;
use super::finding::{ConfirmedItemKind, EvidenceGap, Finding, FindingKind, Verdict};
use crate::protocol::Turn;

/// The result of auditing a turn, or a part of one.
#[derive(Default)]
pub struct TurnAudit {
    pub confirmed_items: Vec<ConfirmedItemKind>,
    pub findings: Vec<Finding>,
    pub evidence_gaps: Vec<EvidenceGap>,
    pub has_unknown_authors: bool,
}

impl TurnAudit {
    pub fn get_verdict(&self) -> Verdict {
        let missing_evidence_verdict =
            if self.evidence_gaps.is_empty() { Verdict::Confirmed } else { Verdict::Unproven };
        self.findings
            .iter()
            .map(|finding| finding.verdict)
            .fold(missing_evidence_verdict, Verdict::max)
    }

    pub fn add_finding(
        &mut self,
        turn_state: &Turn,
        verdict: Verdict,
        finding_location: Location,
        finding_kind: FindingKind,
    ) -> &mut Finding {
        self.findings.push_mut(Finding {
            turn_number: turn_state.number,
            verdict,
            kind: finding_kind,
            location: finding_location,
            hypothetical_turn: None,
        })
    }

    pub fn add_gap(&mut self, evidence_gap: EvidenceGap) {
        if !self.evidence_gaps.contains(&evidence_gap) {
            self.evidence_gaps.push(evidence_gap);
        }
    }

    pub fn append(&mut self, other_audit: Self) {
        self.confirmed_items.extend(other_audit.confirmed_items);
        self.findings.extend(other_audit.findings);
        other_audit.evidence_gaps.into_iter().for_each(|evidence_gap| self.add_gap(evidence_gap));
        self.has_unknown_authors |= other_audit.has_unknown_authors;
    }
}
