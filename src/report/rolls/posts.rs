//! The texts that a roller posts. An audit parses every line of them.

use serde_json::{Value, json};

use crate::document::{Document, DocumentBlock};
use crate::ticket::{
    LUCK_INSTRUCTION, POSTING_DEADLINE_PHRASE, RESULT_LABEL, RollSeed, RoundSignature,
    SEED_TEXT_LABEL, SIGNATURE_LABEL, Ticket, TicketRoll,
};

impl Ticket {
    /// Returns its dice and purpose, as in `2d6+1 for “Attack”`.
    pub fn format_summary(&self) -> String {
        format!("{} for “{}”", self.expression, self.purpose)
    }

    pub fn render_cancellation(&self) -> Document {
        Document::from(DocumentBlock::Paragraph(format!(
            "Cancelled {}. If it was posted, an audit lists it as having no result.",
            self.format_summary()
        )))
    }
}

pub fn format_ticket_post(ticket: &Ticket) -> String {
    match ticket.dice_source.get_round() {
        Some(beacon_round) => {
            format!(
                "{ticket}\n{POSTING_DEADLINE_PHRASE} {}.\n",
                beacon_round.get_publication_time()
            )
        }
        None => format!("{ticket}\n{LUCK_INSTRUCTION}\n"),
    }
}

fn get_beacon_signature(roll_seed: &RollSeed) -> Option<RoundSignature> {
    match roll_seed {
        RollSeed::Opponent { .. } => None,
        RollSeed::Beacon { verified_round, .. } => Some(verified_round.signature()),
    }
}

pub fn format_result_post(TicketRoll { ticket, seed, rolled_expression }: &TicketRoll) -> String {
    let signature_line = get_beacon_signature(seed)
        .map(|beacon_signature| format!("{SIGNATURE_LABEL} {beacon_signature}\n"));
    format!(
        "{ticket}\n{RESULT_LABEL} {}\n{SEED_TEXT_LABEL} {}\n{}",
        rolled_expression.result_text,
        seed.to_text(),
        signature_line.unwrap_or_default()
    )
}

pub fn build_roll_json(ticket_roll: &TicketRoll) -> Value {
    let TicketRoll { ticket, seed, rolled_expression } = ticket_roll;
    let roll_totals: Vec<_> =
        rolled_expression.rolled_items.iter().map(|roll_result| roll_result.total).collect();
    json!({
        "ticket": ticket.to_string(),
        "expression": ticket.expression,
        "purpose": ticket.purpose,
        "seed_text": seed.to_text(),
        "signature": get_beacon_signature(seed),
        "dice": rolled_expression.dice,
        "total": (roll_totals.len() == 1).then(|| roll_totals[0]),
        "totals": roll_totals,
        "post": format_result_post(ticket_roll),
    })
}
