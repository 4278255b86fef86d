//! Single rolls with no game file. A ticket is one line that fixes a roll before its dice exist.
//! `docs/file-format.md` specifies the text of tickets and results.

mod beacon;
mod error;
mod expression;
mod line;
mod own_tickets;
mod predictable_luck;
mod purpose;
mod scan;
mod seed;

pub use self::beacon::{
    BeaconRoundNumber, BeaconSchedulingError, CHAIN_HASH, DEFAULT_RELAY_URLS, DELAY_SECONDS_RANGE,
    RoundSignature, SecondPrecisionTime, VerifiedRound,
};
pub use self::error::TicketError;
pub use self::expression::{RolledItem, TicketExpression};
pub use self::line::{DiceSource, Ticket};
pub use self::own_tickets::{OwnTickets, StoredTicket};
pub use self::purpose::{MAX_PURPOSE_LENGTH, Purpose, PurposeTooLongError};
pub use self::scan::{
    AnnouncementOrResult, LUCK_INSTRUCTION, POSTING_DEADLINE_PHRASE, PostedTicket, RESULT_LABEL,
    SEED_TEXT_LABEL, SIGNATURE_LABEL, has_roll_marker, require_ticket_round_trip,
    scan_ticket_texts, strip_luck_label, strip_post_markup,
};
pub use self::seed::{RollSeed, RollVerificationError, TicketRoll};
