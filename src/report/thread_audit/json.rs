//! The `against` object of `verify --format json`.

use serde_json::{Value, json};

use super::ThreadAuditReport;
use super::finding_text::{describe_finding, get_finding_category_name};
use crate::analysis::{Finding, HypotheticalTurnOutcome, Verdict};

impl ThreadAuditReport<'_> {
    pub fn to_json(&self) -> Value {
        let thread_audit = &self.thread_audit;
        let turn_verdicts = (0..).zip(&thread_audit.turn_verdicts);
        json!({
            "verdict": thread_audit.get_verdict(),
            "turns": turn_verdicts.map(|(turn_number, verdict): (u32, _)| json!({"turn": turn_number, "verdict": verdict})).collect::<Value>(),
            "side": thread_audit.audited_side,
            "authors_checked": !thread_audit.has_unknown_authors,
            "confirmed": thread_audit.confirmed_counts,
            "remarks": thread_audit.findings.iter().map(|finding| self.finding_to_json(finding)).collect::<Value>(),
            "gaps": thread_audit.turns_by_evidence_gap.iter().collect::<Vec<_>>(),
        })
    }

    fn finding_to_json(&self, finding: &Finding) -> Value {
        let hypothetical_turn_to_json =
            |HypotheticalTurnOutcome { turn_result, uses_default_orders }: &HypotheticalTurnOutcome| json!({"seed_text": turn_result.seed_preimage_text, "dice": turn_result.dice, "others_default": uses_default_orders});
        json!({
            "turn": finding.turn_number,
            "kind": get_finding_category_name(&finding.kind),
            "verdict": (finding.verdict != Verdict::Confirmed).then_some(finding.verdict),
            "at": self.thread.to_displayable_location(finding.location).to_string(),
            "words": describe_finding(finding),
            "would_have": finding.hypothetical_turn.as_ref().map(hypothetical_turn_to_json),
        })
    }
}
