//! Luck that a roller could expect before making a ticket.

use super::line::Ticket;
use super::scan::LUCK_INSTRUCTION;
use crate::dice::{Luck, normalize_luck_text};

impl Ticket {
    /// Whether the roller could expect `luck` as a reply, and so choose a secret to suit it: it is
    /// part of the ticket's own post, or what many mails say.
    pub fn is_predictable_luck(&self, luck: &Luck) -> bool {
        const STOCK_PHRASES: [&str; 2] = ["goodluck", "bestofluck"];
        const MAIL_FOOTER_PREFIXES: [&str; 2] = ["sentfrom", "getoutlook"];
        luck.is_documentation_example()
            || normalize_luck_text(&format!("{self} {LUCK_INSTRUCTION}")).contains(luck.as_str())
            || STOCK_PHRASES.contains(&luck.as_str())
            || MAIL_FOOTER_PREFIXES.iter().any(|prefix| luck.as_str().starts_with(prefix))
    }
}
