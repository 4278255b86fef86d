//! The roller's own tickets with their secrets, and the rule that each is rolled with one luck.

use serde::{Deserialize, Serialize};

use super::error::TicketError;
use super::expression::TicketExpression;
use super::line::{DiceSource, Ticket};
use super::purpose::Purpose;
use super::seed::{RollSeed, TicketRoll};
use crate::dice::{Luck, SeedSecret};

/// A shorter prefix of a promise could be a purpose, or match a ticket by accident.
const MIN_PROMISE_PREFIX_LENGTH: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredTicket {
    /// The order of creation, from 1.
    pub sequence_number: u64,
    expression: TicketExpression,
    purpose: Purpose,
    secret: SeedSecret,
    state: TicketState,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum TicketState {
    Open,
    Cancelled,
    /// Tickets after `last_sequence_number_at_roll` were created when `luck` was already known.
    Rolled {
        luck: Luck,
        #[serde(rename = "last_sequence_number")]
        last_sequence_number_at_roll: u64,
    },
}

/// Every ticket in a store. Each operation returns the one ticket that the caller must save.
pub struct OwnTickets(Vec<StoredTicket>);

impl StoredTicket {
    pub fn to_ticket(&self) -> Ticket {
        Ticket {
            expression: self.expression.clone(),
            dice_source: DiceSource::Opponent {
                roller_commitment: self.secret.compute_commitment(),
            },
            purpose: self.purpose.clone(),
        }
    }

    fn is_open(&self) -> bool {
        self.state == TicketState::Open
    }

    fn is_rolled_with_luck(&self, opponent_luck: &Luck) -> bool {
        matches!(&self.state, TicketState::Rolled { luck, .. } if luck == opponent_luck)
    }

    /// Whether `selector` is the start of its promise, or its purpose.
    fn matches_selector(&self, selector: &str) -> bool {
        let promise_hex = self.secret.compute_commitment().to_string();
        (selector.len() >= MIN_PROMISE_PREFIX_LENGTH
            && promise_hex.starts_with(&selector.to_lowercase()))
            || Purpose::new(selector).is_ok_and(|selector_as_purpose| {
                selector_as_purpose.is_equivalent_to(&self.purpose)
            })
    }

    /// Returns the error for changing a ticket that is not open.
    fn require_open(&self) -> Result<(), TicketError> {
        let public_ticket_for_error = self.to_ticket().into();
        match &self.state {
            TicketState::Open => Ok(()),
            TicketState::Cancelled => {
                Err(TicketError::CancelledTicket { ticket: public_ticket_for_error })
            }
            TicketState::Rolled { luck, .. } => Err(TicketError::AlreadyRolled {
                ticket: public_ticket_for_error,
                used_luck: luck.clone(),
            }),
        }
    }
}

impl OwnTickets {
    pub fn new(mut stored_tickets: Vec<StoredTicket>) -> Self {
        stored_tickets.sort_by_key(|stored_ticket| stored_ticket.sequence_number);
        Self(stored_tickets)
    }

    pub fn build_next_open_ticket(
        &self,
        expression: TicketExpression,
        purpose: Purpose,
        roller_secret: SeedSecret,
    ) -> StoredTicket {
        let sequence_number = self.get_last_sequence_number() + 1;
        StoredTicket {
            sequence_number,
            expression,
            purpose,
            secret: roller_secret,
            state: TicketState::Open,
        }
    }

    pub fn has_open_ticket_with_purpose(&self, purpose: &Purpose) -> bool {
        self.0.iter().any(|ticket| ticket.is_open() && ticket.purpose.is_equivalent_to(purpose))
    }

    /// Rolls the selected ticket. With the luck that it already has, the same roll is returned.
    ///
    /// # Errors
    /// Unless exactly one ticket is selected, and `luck` is its first and was not known before it.
    pub fn roll_ticket(
        &self,
        selector: Option<&str>,
        luck: Luck,
    ) -> Result<(StoredTicket, TicketRoll), TicketError> {
        if luck.is_documentation_example() {
            return Err(TicketError::ExampleLuck);
        }
        let mut stored_ticket = self.select_ticket(selector, Some(&luck))?.clone();
        if !stored_ticket.is_rolled_with_luck(&luck) {
            stored_ticket.require_open()?;
            self.require_new_luck(&stored_ticket, &luck)?;
            if stored_ticket.to_ticket().is_predictable_luck(&luck) {
                return Err(TicketError::PredictableLuck { luck });
            }
            let last_sequence_number = self.get_last_sequence_number();
            stored_ticket.state = TicketState::Rolled {
                luck: luck.clone(),
                last_sequence_number_at_roll: last_sequence_number,
            };
        }
        let roll_seed_inputs = RollSeed::Opponent { roller_secret: stored_ticket.secret, luck };
        let ticket_roll = TicketRoll::new(stored_ticket.to_ticket(), roll_seed_inputs);
        Ok((stored_ticket, ticket_roll))
    }

    /// # Errors
    /// Unless `selector` selects exactly one ticket, which is open.
    pub fn cancel_ticket(&self, selector: &str) -> Result<StoredTicket, TicketError> {
        let stored_ticket = self.select_ticket(Some(selector), None)?;
        stored_ticket.require_open()?;
        Ok(StoredTicket { state: TicketState::Cancelled, ..stored_ticket.clone() })
    }

    fn get_last_sequence_number(&self) -> u64 {
        self.0.last().map_or(0, |stored_ticket| stored_ticket.sequence_number)
    }

    fn find_prior_roll_with_same_luck(
        &self,
        ticket_to_roll: &StoredTicket,
        luck: &Luck,
    ) -> Option<&StoredTicket> {
        self.0.iter().find(|ticket| {
            matches!(ticket.state, TicketState::Rolled { last_sequence_number_at_roll: last_sequence_number, .. }
                if last_sequence_number < ticket_to_roll.sequence_number)
                && ticket.is_rolled_with_luck(luck)
        })
    }

    fn require_new_luck(
        &self,
        ticket_to_roll: &StoredTicket,
        luck: &Luck,
    ) -> Result<(), TicketError> {
        self.find_prior_roll_with_same_luck(ticket_to_roll, luck).map_or(Ok(()), |earlier_ticket| {
            let earlier_ticket = earlier_ticket.to_ticket().into();
            Err(TicketError::ReusedLuck { luck: luck.clone(), earlier_ticket })
        })
    }

    /// A command that is repeated after a crash must not roll a second ticket, so a ticket that
    /// already has `luck` competes with each open one that could take it.
    fn select_ticket(
        &self,
        selector: Option<&str>,
        luck: Option<&Luck>,
    ) -> Result<&StoredTicket, TicketError> {
        let matching_tickets: Vec<_> = (self.0.iter())
            .filter(|ticket| selector.is_none_or(|selector| ticket.matches_selector(selector)))
            .collect();
        let rollable_tickets: Vec<_> = (matching_tickets.iter().copied())
            .filter(|ticket| {
                ticket.is_open() || luck.is_some_and(|luck| ticket.is_rolled_with_luck(luck))
            })
            .collect();
        let open_tickets: Vec<_> =
            rollable_tickets.iter().copied().filter(|ticket| ticket.is_open()).collect();
        match (&rollable_tickets[..], &open_tickets[..], selector) {
            (&[ticket], ..) => Ok(ticket),
            (_, &[open_ticket], _)
                if luck.is_some_and(|luck| {
                    self.find_prior_roll_with_same_luck(open_ticket, luck).is_some()
                }) =>
            {
                Ok(open_ticket)
            }
            ([], _, Some(selector)) => (matching_tickets.last().copied())
                .ok_or_else(|| TicketError::UnknownTicket { selector: selector.into() }),
            ([], _, None) => matching_tickets.last().copied().ok_or(TicketError::NoOpenTicket),
            _ => Err(TicketError::AmbiguousTicket {
                candidates: rollable_tickets.iter().map(|ticket| ticket.to_ticket()).collect(),
            }),
        }
    }
}
