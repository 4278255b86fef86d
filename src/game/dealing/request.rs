//! What playing a turn may wait for, and the inputs that decide how its deals are treated.

use crate::dice::SeedSecret;
use crate::format::{
    AuditErrorKind, CardReference, DealViolation, RefereeDealRecord, ResultField, SeatIndex,
    SeatName, SignedRecord, SlotId,
};
use crate::mixnet::{Ciphertext, JointKey};

/// Why playing a complete turn gives no result.
pub enum TurnInterruption {
    /// Each of these seats must sign a `deal`.
    AwaitingDeals(Vec<DealStepRequest>),
    Invalid(AuditErrorKind),
}

impl TurnInterruption {
    pub fn from_violation(seat_name: &SeatName, violation: DealViolation) -> Self {
        Self::Invalid(AuditErrorKind::InvalidDeal { seat: seat_name.clone(), violation })
    }

    /// Returns the error for a position that has a slot which no shuffle created.
    pub fn from_nonexistent_slot() -> Self {
        Self::Invalid(AuditErrorKind::WrongResult(ResultField::Position))
    }

    /// Returns the error for a turn that should need no further record.
    pub fn into_error_kind(self) -> AuditErrorKind {
        match self {
            Self::AwaitingDeals(_) => AuditErrorKind::EarlyResult,
            Self::Invalid(error_kind) => error_kind,
        }
    }
}

impl From<AuditErrorKind> for TurnInterruption {
    fn from(error_kind: AuditErrorKind) -> Self {
        Self::Invalid(error_kind)
    }
}

pub struct DealStepRequest {
    pub seat_index: SeatIndex,
    pub step_number: u32,
    pub task: DealTask,
}

pub enum DealTask {
    /// Has the record's content if [`DealOptions::deck_secret`] was given.
    Referee(Option<RefereeDealRecord>),
    Shuffle {
        first_slot_id: SlotId,
        input_ciphertexts: Vec<Ciphertext>,
        joint_key: Box<JointKey>,
    },
    Shares(Vec<(SlotId, Ciphertext)>),
}

/// The `deal` records whose proofs are verified. A shuffle's takes many times longer than the rest
/// of a turn, so it is verified only by an audit and when it first arrives.
#[derive(Clone, Copy, Default)]
pub enum ProofVerificationScope<'a> {
    #[default]
    None,
    All,
    ListedRecords(&'a [SignedRecord]),
}

impl ProofVerificationScope<'_> {
    pub fn includes_record(self, signed_record: &SignedRecord) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::ListedRecords(listed_records) => listed_records
                .iter()
                .any(|listed_record| listed_record.record_json() == signed_record.record_json()),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct DealOptions<'a> {
    pub proof_verification_scope: ProofVerificationScope<'a>,
    /// Given by a referee that is about to deal.
    pub deck_secret: Option<SeedSecret>,
}

impl<'a> From<ProofVerificationScope<'a>> for DealOptions<'a> {
    fn from(proof_verification_scope: ProofVerificationScope<'a>) -> Self {
        Self { proof_verification_scope, deck_secret: None }
    }
}

/// The peers who each make a pass of a shuffle.
#[derive(Clone, Copy)]
pub enum Shufflers {
    /// All, starting after this seat, which has just sent its orders to the next.
    AllStartingAfter(SeatIndex),
    /// Only this seat, which already knows the cards.
    Owner(SeatIndex),
}

/// Answers the rules' requests from the `deal` records of one kind of game.
pub trait DealBackend {
    fn shuffle_cards(
        &mut self,
        card_references: &[CardReference],
        first_slot_id: SlotId,
        shuffler_selection: Shufflers,
    ) -> Result<(), TurnInterruption>;
    fn open_cards(
        &mut self,
        slot_ids: &[SlotId],
        possible_cards: &[&String],
    ) -> Result<Vec<String>, TurnInterruption>;
    fn disclose_card(
        &mut self,
        slot_id: SlotId,
        recipient_index: SeatIndex,
    ) -> Result<(), TurnInterruption>;
    fn create_secret_roll(&mut self, slot_id: SlotId) -> Result<(), TurnInterruption>;
    /// Called after the last request of a turn that was not interrupted.
    fn finish_turn_deals(&mut self, is_game_over: bool) -> Result<(), TurnInterruption>;
}
