//! Why a ticket cannot be created, rolled or resolved.

use super::beacon::{BeaconRoundNumber, BeaconSchedulingError};
use super::line::Ticket;
use super::purpose::PurposeTooLongError;
use crate::dice::{Luck, LuckError};

#[derive(Debug)]
pub enum TicketError {
    PurposeTooLong(PurposeTooLongError),
    /// The ticket's text would be parsed as another ticket, or as none.
    TicketTextRoundTripFailed,
    InvalidDelay(BeaconSchedulingError),

    InvalidLuck(LuckError),
    ExampleLuck,
    PredictableLuck {
        luck: Luck,
    },
    /// `earlier_ticket` was rolled with `luck` before the selected ticket was created.
    ReusedLuck {
        luck: Luck,
        earlier_ticket: Box<Ticket>,
    },
    AlreadyRolled {
        ticket: Box<Ticket>,
        used_luck: Luck,
    },
    CancelledTicket {
        ticket: Box<Ticket>,
    },
    NoOpenTicket,
    UnknownTicket {
        selector: String,
    },
    AmbiguousTicket {
        candidates: Vec<Ticket>,
    },

    NoBeaconTicket {
        has_non_beacon_ticket: bool,
    },
    ConflictingVersions {
        conflicting_ticket: Box<Ticket>,
    },
    InvalidBeaconSignature {
        expected_round_numbers: Vec<BeaconRoundNumber>,
    },
    RoundTooFarAhead {
        round_number: BeaconRoundNumber,
    },
}
