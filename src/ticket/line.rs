//! A ticket, and its one line of text.

use std::fmt;

use super::beacon::BeaconRoundNumber;
use super::expression::TicketExpression;
use super::purpose::Purpose;
use crate::dice::{Digest, HexBytes};

/// The start of every ticket and of every seed text.
pub const ROLL_MARKER: &str = "turnseal/1 roll";

#[derive(Clone, Debug, PartialEq)]
pub struct Ticket {
    pub expression: TicketExpression,
    pub dice_source: DiceSource,
    pub purpose: Purpose,
}

/// What the dice will come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceSource {
    /// The roller's secret, whose hash is `roller_commitment`, and the opponent's luck.
    Opponent {
        roller_commitment: Digest,
    },
    Beacon {
        round: BeaconRoundNumber,
        random_ticket_id: HexBytes<8>,
    },
}

/// What every copy of a ticket shares. The seed has neither the expression nor the purpose, so two
/// tickets with one id are two versions of one roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TicketId {
    Promise(Digest),
    Beacon(HexBytes<8>),
}

impl DiceSource {
    pub fn get_ticket_id(self) -> TicketId {
        match self {
            Self::Opponent { roller_commitment } => TicketId::Promise(roller_commitment),
            Self::Beacon { random_ticket_id, .. } => TicketId::Beacon(random_ticket_id),
        }
    }

    pub fn get_round(self) -> Option<BeaconRoundNumber> {
        match self {
            Self::Opponent { .. } => None,
            Self::Beacon { round, .. } => Some(round),
        }
    }
}

impl fmt::Display for TicketId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Promise(roller_commitment) => roller_commitment.fmt(f),
            Self::Beacon(random_ticket_id) => random_ticket_id.fmt(f),
        }
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{ROLL_MARKER} {} ", self.expression)?;
        match self.dice_source {
            DiceSource::Opponent { roller_commitment } => write!(f, "promise={roller_commitment}")?,
            DiceSource::Beacon { round, random_ticket_id } => {
                write!(f, "drand={round} id={random_ticket_id}")?
            }
        }
        write!(f, " for {}", self.purpose)
    }
}
