//! Renders the audit of a thread's single rolls.

use serde_json::{Value, json};

use super::finding_text::get_finding_name_and_description;
use super::posts::build_roll_json;
use crate::analysis::{
    AuditedRoll, Location, RollAudit, RollFinding, RollFindingKind, Thread, Verdict,
};
use crate::document::{Document, DocumentBlock, format_count, format_list, sanitize_user_text};

const MAX_LISTED_MALFORMED_COUNT: usize = 20;

pub struct RollAuditReport<'a> {
    pub thread: &'a Thread,
    pub audit: &'a RollAudit,
}

fn get_verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Confirmed => "confirmed",
        Verdict::Unproven => "unproven",
        Verdict::Contradicted => "contradicted",
    }
}

impl RollAuditReport<'_> {
    pub fn to_document(&self) -> Document {
        let mut document = Document::from(DocumentBlock::Paragraph(self.format_summary()));
        for (audited_roll, roll_number) in self.audit.rolls.iter().zip(1..) {
            let finding_descriptions =
                audited_roll.findings.iter().map(|finding| self.describe_finding(finding));
            document.add_list(
                format_roll_heading(audited_roll, roll_number),
                finding_descriptions.collect(),
            );
        }
        let malformed_ticket_locations = self.audit.malformed_ticket_locations.iter();
        document.add_list(
            "Damaged or cut off, and so not checked:",
            (malformed_ticket_locations.take(MAX_LISTED_MALFORMED_COUNT))
                .map(|&thread_location| self.format_location(thread_location))
                .collect(),
        );
        document
    }

    pub fn to_json(&self) -> Value {
        let (overall_verdict, malformed_ticket_locations) =
            (self.audit.get_verdict(), self.audit.malformed_ticket_locations.iter());
        json!({
            "ok": overall_verdict == Verdict::Confirmed,
            "verdict": overall_verdict,
            "authors_checked": !self.has_luck_of_unknown_author(),
            "rolls": self.audit.rolls.iter().map(|roll| self.roll_to_json(roll)).collect::<Value>(),
            "damaged": malformed_ticket_locations.map(|&location| self.format_location(location)).collect::<Value>(),
        })
    }

    pub fn describe_finding(&self, finding: &RollFinding) -> String {
        let (_, description) = get_finding_name_and_description(&finding.kind);
        format!("{description} ({})", self.format_location(finding.location))
    }

    fn format_location(&self, thread_location: Location) -> String {
        self.thread.to_displayable_location(thread_location).to_string()
    }

    /// Whether any luck was confirmed in a text that does not name the authors of its posts.
    fn has_luck_of_unknown_author(&self) -> bool {
        self.audit.rolls.iter().flat_map(|audited_roll| &audited_roll.findings).any(|finding| {
            matches!(finding.kind, RollFindingKind::LuckConfirmed { are_authors_known: false, .. })
        })
    }

    fn format_summary(&self) -> String {
        let RollAudit { rolls, malformed_ticket_locations } = self.audit;
        let verdict_count_texts = [Verdict::Confirmed, Verdict::Unproven, Verdict::Contradicted]
            .map(|verdict| {
                let rolls_with_verdict_count = rolls
                    .iter()
                    .filter(|audited_roll| audited_roll.get_verdict() == verdict)
                    .count();
                (rolls_with_verdict_count > 0)
                    .then(|| format!("{rolls_with_verdict_count} {}", get_verdict_name(verdict)))
            });
        let mut summary_text = format!(
            "{}. Found {}",
            get_verdict_name(self.audit.get_verdict()).to_uppercase(),
            format_count(rolls.len(), "roll", "rolls")
        );
        if !rolls.is_empty() {
            summary_text +=
                &format!(": {}", format_list(verdict_count_texts.into_iter().flatten()));
        }
        if !malformed_ticket_locations.is_empty() {
            let malformed_count_text =
                format_count(malformed_ticket_locations.len(), "ticket", "tickets");
            summary_text += &format!(". {malformed_count_text} cannot be read");
        }
        if self.has_luck_of_unknown_author() {
            summary_text += ". The text does not show who wrote each post, or whether one was edited, so \
                        that is not checked";
        }
        summary_text + "."
    }

    fn roll_to_json(&self, audited_roll: &AuditedRoll) -> Value {
        let AuditedRoll { ticket, .. } = audited_roll;
        let mut roll_json = audited_roll.recomputed_roll.as_ref().map_or_else(
            || json!({"ticket": ticket.to_string(), "expression": ticket.expression, "purpose": ticket.purpose}),
            build_roll_json,
        );
        let finding_to_json = |finding: &RollFinding| {
            let (kind_name, description) = get_finding_name_and_description(&finding.kind);
            let location_text = self.format_location(finding.location);
            json!({"kind": kind_name, "verdict": finding.verdict, "at": location_text, "words": description})
        };
        roll_json["roller"] = json!(audited_roll.roller);
        roll_json["verdict"] = json!(audited_roll.get_verdict());
        roll_json["remarks"] = audited_roll.findings.iter().map(finding_to_json).collect();
        roll_json
    }
}

fn format_roll_heading(audited_roll: &AuditedRoll, roll_number: usize) -> String {
    let roller_name = audited_roll.roller.as_deref().filter(|roller_name| !roller_name.is_empty());
    format!(
        "Roll {roll_number}, {}: {}{} {}.",
        get_verdict_name(audited_roll.get_verdict()),
        audited_roll.ticket.format_summary(),
        roller_name
            .map(|roller_name| format!(" by {:.80}", sanitize_user_text(roller_name)))
            .unwrap_or_default(),
        audited_roll.recomputed_roll.as_ref().map_or("has no known dice".into(), |ticket_roll| {
            format!("gives {}", ticket_roll.rolled_expression.result_text)
        })
    )
}
