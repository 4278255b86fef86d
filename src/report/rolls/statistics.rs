//! Renders the dice statistics of a thread's single rolls.

use serde::Serialize;

use crate::analysis::{DiceStatistics, RollAudit, Verdict};
use crate::document::{Document, DocumentBlock, format_count};

#[derive(Serialize)]
pub struct RollStatisticsReport {
    #[serde(flatten)]
    statistics: DiceStatistics,
    #[serde(rename = "rolls")]
    counted_roll_count: usize,
    #[serde(rename = "unproven")]
    unproven_roll_count: usize,
    #[serde(rename = "not_counted")]
    excluded_roll_count: usize,
}

impl RollStatisticsReport {
    pub fn new(roll_audit: &RollAudit) -> Self {
        let counted_roll_count = roll_audit.iter_uncontradicted_rolls().count();
        Self {
            statistics: roll_audit.compute_statistics("all rollers"),
            counted_roll_count,
            unproven_roll_count: (roll_audit.iter_uncontradicted_rolls())
                .filter(|(audited_roll, _)| audited_roll.get_verdict() == Verdict::Unproven)
                .count(),
            excluded_roll_count: roll_audit.rolls.len()
                + roll_audit.malformed_ticket_locations.len()
                - counted_roll_count,
        }
    }

    pub fn to_document(&self) -> Document {
        let mut document = Document::from(DocumentBlock::Title(format!(
            "Dice statistics for {}",
            format_count(self.counted_roll_count, "roll", "rolls")
        )));
        if self.unproven_roll_count > 0 {
            let unproven_count_text =
                format_count(self.unproven_roll_count, "roll is", "rolls are");
            document.add_text(format!(
                "{unproven_count_text} counted but unproven; `turnseal verify` says why."
            ));
        }
        if self.excluded_roll_count > 0 {
            document.add_text(format!(
                "{} not counted: contradicted, damaged or with no known dice. If a roller withheld \
                 bad results, these figures look better than the dice were.",
                format_count(self.excluded_roll_count, "ticket is", "tickets are")
            ));
        }
        document
            .append((self.statistics).to_document_with_hint(
                "`turnseal verify THREAD` shows which rolls are confirmed.",
            ));
        document
    }
}
