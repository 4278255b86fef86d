//! Tickets and results as they were posted. Nothing in them has been checked.

use crate::dice::{Digest, HexBytes, Luck, SeedSecret};
use crate::ticket::beacon::{BeaconRoundNumber, RoundSignature, VerifiedRound};
use crate::ticket::expression::TicketExpression;
use crate::ticket::line::{DiceSource, Ticket};
use crate::ticket::purpose::Purpose;
use crate::ticket::seed::{RollSeed, RollVerificationError, TicketRoll};

pub struct PostedTicket {
    pub expression: TicketExpression,
    pub dice_source: DiceSource,
    /// Never empty. If nothing marks the purpose's end, it has one reading for each line on which a
    /// wrapped purpose could end, shortest first.
    pub purpose_candidates: Vec<Purpose>,
    /// Whether a label follows the purpose, and shows that nothing was cut from it or added to it.
    pub is_purpose_terminated: bool,
    pub announcement_or_result: AnnouncementOrResult,
}

/// What follows a ticket in its post.
pub enum AnnouncementOrResult {
    /// No result. `stated_deadline` is the time in the post of a beacon ticket.
    Announcement {
        stated_deadline: Option<String>,
    },
    Result(PostedResult),
    /// A result whose seed text or signature is missing or malformed.
    IncompleteResult,
}

pub struct PostedResult {
    pub result_text: String,
    pub seed: PostedSeed,
}

pub enum PostedSeed {
    Opponent {
        roller_secret: SeedSecret,
        luck: Luck,
    },
    Beacon {
        random_ticket_id: HexBytes<8>,
        round: BeaconRoundNumber,
        randomness: Digest,
        signature: RoundSignature,
    },
}

impl PostedTicket {
    pub fn to_ticket(&self, purpose: &Purpose) -> Ticket {
        let (expression, dice_source) = (self.expression.clone(), self.dice_source);
        Ticket { expression, dice_source, purpose: purpose.clone() }
    }

    pub fn has_equivalent_purpose(&self, purpose: &Purpose) -> bool {
        self.purpose_candidates
            .iter()
            .any(|purpose_candidate| purpose_candidate.is_equivalent_to(purpose))
    }

    pub fn has_same_expression_and_source(&self, ticket: &Ticket) -> bool {
        self.expression == ticket.expression && self.dice_source == ticket.dice_source
    }

    pub fn is_copy_of(&self, ticket: &Ticket) -> bool {
        self.has_same_expression_and_source(ticket) && self.has_equivalent_purpose(&ticket.purpose)
    }
}

impl PostedResult {
    /// Returns the seed, if it is the one that `dice_source` fixes. The signature of `cached_verified_round`,
    /// which each quotation of a result repeats, is not verified again.
    ///
    /// # Errors
    /// If it is not.
    pub fn verify_seed(
        &self,
        dice_source: DiceSource,
        cached_verified_round: Option<VerifiedRound>,
    ) -> Result<RollSeed, RollVerificationError> {
        match (&self.seed, dice_source) {
            (
                PostedSeed::Opponent { roller_secret, luck },
                DiceSource::Opponent { roller_commitment },
            ) => (roller_secret.compute_commitment() == roller_commitment)
                .then(|| RollSeed::Opponent { roller_secret: *roller_secret, luck: luck.clone() })
                .ok_or(RollVerificationError::BrokenPromise),
            (&PostedSeed::Beacon { random_ticket_id, round, randomness, signature }, _)
                if dice_source == (DiceSource::Beacon { round, random_ticket_id }) =>
            {
                let verified_round = cached_verified_round
                    .filter(|cached_round| {
                        (cached_round.round_number(), cached_round.signature())
                            == (round, signature)
                    })
                    .or_else(|| round.verify_signature(signature))
                    .ok_or(RollVerificationError::InvalidSignature)?;
                (verified_round.compute_randomness() == randomness)
                    .then_some(RollSeed::Beacon { random_ticket_id, verified_round })
                    .ok_or(RollVerificationError::WrongRandomness)
            }
            _ => Err(RollVerificationError::SeedOfAnotherTicket),
        }
    }

    /// Compares the stated total and faces with `ticket_roll`. A forum may remove or escape `*`, and
    /// a comment may follow the faces.
    ///
    /// # Errors
    /// If they differ.
    pub fn verify_dice(&self, ticket_roll: &TicketRoll) -> Result<(), RollVerificationError> {
        let expected_result_text = &ticket_roll.rolled_expression.result_text;
        let [posted_text, expected_text] =
            [&self.result_text, expected_result_text].map(|result_text| {
                result_text
                    .replace(['*', '\\'], "")
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            });
        posted_text
            .strip_prefix(&expected_text)
            .is_some_and(|trailing_text| !trailing_text.contains("(dice:"))
            .then_some(())
            .ok_or_else(|| RollVerificationError::WrongDice {
                expected_result_text: expected_result_text.clone(),
            })
    }
}
