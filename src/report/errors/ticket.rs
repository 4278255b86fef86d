//! The messages of errors in single rolls.

use std::fmt;

use super::quote_invalid_value;
use crate::document::format_list;
use crate::domain_error::DomainErrorKind;
use crate::game::Error;
use crate::ticket::{
    BeaconSchedulingError, DELAY_SECONDS_RANGE, MAX_PURPOSE_LENGTH, PurposeTooLongError, Ticket,
    TicketError,
};

const SECONDS_PER_DAY: u32 = 24 * 3600;

impl DomainErrorKind for TicketError {}

impl From<TicketError> for Error {
    fn from(ticket_error: TicketError) -> Self {
        Self::Domain(ticket_error.into())
    }
}

/// Returns the flag that selects `ticket`.
fn format_ticket_flag(ticket: &Ticket) -> String {
    format!("`--ticket {:.8}`", ticket.dice_source.get_ticket_id().to_string())
}

impl fmt::Display for TicketError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (min_delay_seconds, max_delay_seconds) = DELAY_SECONDS_RANGE.into_inner();
        let max_delay_days = max_delay_seconds / SECONDS_PER_DAY;
        match self {
            Self::PurposeTooLong(PurposeTooLongError { character_count }) => write!(
                f,
                "the purpose has {character_count} characters, and the limit is {MAX_PURPOSE_LENGTH}"
            ),
            Self::TicketTextRoundTripFailed => write!(
                f,
                "an audit could not read this ticket back. Write its purpose without forum tags, \
                 `Result:`, `Seed text:` or the text of another ticket"
            ),
            Self::InvalidDelay(BeaconSchedulingError::DelayOutOfRange { delay_seconds })
                if *delay_seconds < min_delay_seconds =>
            {
                write!(
                    f,
                    "a delay of {delay_seconds} s is too short to post the ticket in, and a late ticket \
                 does not count. Give `--delay {min_delay_seconds}s` or more"
                )
            }
            Self::InvalidDelay(BeaconSchedulingError::DelayOutOfRange { .. }) => {
                write!(f, "the delay is too long. Give `--delay {max_delay_days}d` or less")
            }
            Self::InvalidDelay(BeaconSchedulingError::SystemClockOutOfRange { current_time }) => {
                write!(f, "drand has no round at {current_time}. Check this machine's clock")
            }
            Self::InvalidLuck(luck_error) => {
                write!(f, "{luck_error}. Ask your opponent for other words")
            }
            Self::PredictableLuck { luck } => write!(
                f,
                "the luck `{luck}` is in the ticket's own post, or in many mails, so you could have \
                 guessed it. Ask your opponent for other words"
            ),
            Self::ExampleLuck => write!(
                f,
                "that luck is the manual's example, which you could have guessed. Ask your opponent \
                 for other words"
            ),
            Self::ReusedLuck { luck, earlier_ticket } => write!(
                f,
                "the luck `{luck}` rolled {}, so you knew it before you made this ticket. Ask your \
                 opponent for other words. To print that earlier result again, add {}",
                earlier_ticket.format_summary(),
                format_ticket_flag(earlier_ticket)
            ),
            Self::AlreadyRolled { ticket, used_luck } => write!(
                f,
                "the ticket {} was already rolled with the luck `{used_luck}`, and a ticket is never \
                 rolled with another. `turnseal roll --luck {used_luck}` prints its result again",
                ticket.format_summary()
            ),
            Self::CancelledTicket { ticket } => {
                write!(f, "the ticket {} was cancelled. Make a new one", ticket.format_summary())
            }
            Self::NoOpenTicket => write!(
                f,
                "this machine has no open ticket. Make one with `turnseal roll 2d6 --for PURPOSE`. A \
                 beacon ticket takes `--resolve`, not `--luck`"
            ),
            Self::UnknownTicket { selector: ticket_selector } => write!(
                f,
                "no ticket on this machine has the purpose {}, or a promise that starts so",
                quote_invalid_value(ticket_selector)
            ),
            Self::AmbiguousTicket { candidates: candidate_tickets } => {
                let format_candidate_ticket = |candidate_ticket: &Ticket| {
                    format!(
                        "{} is {}",
                        format_ticket_flag(candidate_ticket),
                        candidate_ticket.format_summary()
                    )
                };
                let candidate_descriptions: Vec<_> =
                    candidate_tickets.iter().map(format_candidate_ticket).collect();
                write!(f, "which ticket do you mean? {}", candidate_descriptions.join("; "))
            }
            Self::NoBeaconTicket { has_non_beacon_ticket: true } => write!(
                f,
                "the input has no beacon ticket. A ticket with `promise=` is rolled by its maker, with \
                 `turnseal roll --luck WORDS`"
            ),
            Self::NoBeaconTicket { has_non_beacon_ticket: false } => write!(
                f,
                "the input has no whole beacon ticket. One reads `turnseal/1 roll DICE drand=ROUND \
                 id=ID for PURPOSE`"
            ),
            Self::ConflictingVersions { conflicting_ticket } => write!(
                f,
                "the input has two versions of the ticket {}. `turnseal verify` shows both",
                conflicting_ticket.format_summary()
            ),
            Self::InvalidBeaconSignature { expected_round_numbers } => write!(
                f,
                "`--signature` is not drand's signature of {} {}. Copy the signature of the ticket's \
                 own round, on the quicknet chain",
                if expected_round_numbers.len() == 1 { "round" } else { "any of the rounds" },
                format_list(expected_round_numbers.iter().map(ToString::to_string))
            ),
            Self::RoundTooFarAhead { round_number } => write!(
                f,
                "round {round_number} of drand is not due until {}, which is over {max_delay_days} days away. \
                 Check the ticket and this machine's clock",
                round_number.get_publication_time()
            ),
        }
    }
}
