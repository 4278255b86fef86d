//! What the audit of one roll found, as data.

use crate::analysis::thread_audit::{Location, Verdict};
use crate::dice::Luck;
use crate::ticket::{BeaconRoundNumber, RollVerificationError, SecondPrecisionTime, Ticket};

#[derive(Clone)]
pub struct RollFinding {
    pub kind: RollFindingKind,
    pub verdict: Verdict,
    pub location: Location,
}

#[derive(Clone)]
pub enum RollFindingKind {
    // The copies of a ticket, and its results.
    InvalidResult(RollVerificationError),
    IncompleteResult,
    DifferentTicketVersion {
        other_ticket_version: Box<Ticket>,
    },
    /// Nothing shows on which line its purpose ends.
    AmbiguousPurpose,
    RerolledWithOtherLuck {
        used_luck: Luck,
    },
    /// `other_roll_number` counts from 1.
    DuplicatePurpose {
        other_roll_number: usize,
    },
    /// It appears only in its result, or in text that the recipient may not have seen.
    TicketNotPosted {
        deadline: Option<SecondPrecisionTime>,
    },

    // A beacon ticket.
    TicketPostedInTime {
        received_time: SecondPrecisionTime,
        deadline: SecondPrecisionTime,
    },
    TicketPostedLate {
        received_time: SecondPrecisionTime,
        deadline: SecondPrecisionTime,
    },
    NoTrustedTimestamp {
        deadline: SecondPrecisionTime,
    },
    WrongDeadline {
        stated_deadline: String,
        actual_deadline: SecondPrecisionTime,
    },
    ResultComputedByAudit,
    RoundPending {
        beacon_round: BeaconRoundNumber,
    },
    RoundUnavailable {
        beacon_round: BeaconRoundNumber,
    },

    // A ticket with an opponent.
    LuckConfirmed {
        used_luck: Luck,
        are_authors_known: bool,
    },
    AwaitingLuck,
    AnsweredWithoutResult,
    LuckBeforeTicket {
        used_luck: Luck,
    },
    /// It follows the ticket, but also precedes it.
    LuckPredictable {
        used_luck: Luck,
    },
    /// It is a whole line of the reply, but has no `luck:` before it.
    LuckWithoutPrefix {
        used_luck: Luck,
    },
    LuckNotFound {
        used_luck: Luck,
    },
    LuckFromRoller {
        used_luck: Luck,
    },
    /// It is in the thread, but nothing shows that it is a reply between the ticket and the result.
    LuckNotInReply {
        used_luck: Luck,
    },
    /// The roller could also have taken the line at the finding's location.
    CompetingLuckLine {
        used_luck: Luck,
    },
    /// The reply has `posted_luck` after `luck:`, and `used_luck` is in no post.
    LuckDiffersFromPosted {
        used_luck: Luck,
        posted_luck: Luck,
    },
}

impl RollFindingKind {
    pub(super) fn into_finding(self, verdict: Verdict, finding_location: Location) -> RollFinding {
        RollFinding { kind: self, verdict, location: finding_location }
    }
}
