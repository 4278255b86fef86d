//! The seed of a ticket, and the roll that it gives.

use super::beacon::VerifiedRound;
use super::expression::RolledExpression;
use super::line::{DiceSource, ROLL_MARKER, Ticket};
use crate::dice::{Digest, HexBytes, Luck, SeedSecret};

#[derive(Clone, Debug, PartialEq)]
pub enum RollSeed {
    Opponent { roller_secret: SeedSecret, luck: Luck },
    Beacon { random_ticket_id: HexBytes<8>, verified_round: VerifiedRound },
}

/// A ticket with its dice.
#[derive(Clone)]
pub struct TicketRoll {
    pub ticket: Ticket,
    pub seed: RollSeed,
    pub rolled_expression: RolledExpression,
}

/// Why a posted result does not follow from its ticket.
#[derive(Clone, Debug, PartialEq)]
pub enum RollVerificationError {
    /// The seed text has another id or round, or is of the other kind.
    SeedOfAnotherTicket,
    BrokenPromise,
    InvalidSignature,
    /// The seed text's randomness is not the hash of the signature.
    WrongRandomness,
    WrongDice {
        expected_result_text: String,
    },
}

impl RollSeed {
    pub fn to_text(&self) -> String {
        match self {
            Self::Opponent { roller_secret, luck } => {
                format!("{ROLL_MARKER} secret={roller_secret} luck={luck}")
            }
            Self::Beacon { random_ticket_id, verified_round } => {
                let (round_number, randomness) =
                    (verified_round.round_number(), verified_round.compute_randomness());
                format!("{ROLL_MARKER} id={random_ticket_id} drand={round_number}:{randomness}")
            }
        }
    }
}

impl TicketRoll {
    /// Rolls `ticket`. The caller has checked that `roll_seed_inputs` belongs to it.
    pub fn new(ticket: Ticket, roll_seed_inputs: RollSeed) -> Self {
        let rolled_expression =
            ticket.expression.roll(Digest::from_text(&roll_seed_inputs.to_text()));
        Self { ticket, seed: roll_seed_inputs, rolled_expression }
    }

    /// Rolls a beacon ticket. Returns `None` unless `verified_round` is its round.
    pub fn from_beacon(ticket: &Ticket, verified_round: VerifiedRound) -> Option<Self> {
        match ticket.dice_source {
            DiceSource::Beacon { round, random_ticket_id }
                if round == verified_round.round_number() =>
            {
                Some(Self::new(
                    ticket.clone(),
                    RollSeed::Beacon { random_ticket_id, verified_round },
                ))
            }
            _ => None,
        }
    }
}
