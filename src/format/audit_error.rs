//! The ways in which a game fails its audit.

use super::canonical::JsonError;
use super::ruling::RulingError;
use super::seat_name::SeatName;
use super::slot_id::SlotId;
use crate::domain_error::DomainError;

/// The first error that the audit of a game found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The turn that has the error. Turn 0 is the header.
    pub turn: u32,
    /// What is wrong in that turn.
    pub kind: AuditErrorKind,
}

/// The kind of a [`Flaw`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AuditErrorKind {
    /// The text is not a game file.
    NotAGame,
    /// The file has this format version, which needs a newer release.
    NewerFormat(u32),
    /// A line does not parse as a record.
    MalformedLine {
        /// The number of the line, from 1.
        line_number: usize,
        /// The parse error.
        cause: RecordError,
    },
    /// The file ends in the middle of a record, or before the result of a complete turn.
    Truncated,
    /// The header is invalid.
    InvalidHeader(HeaderError),
    /// The `player` of a `join` is too long, or has control characters.
    InvalidPlayerName {
        /// The invalid name.
        player: String,
    },
    /// A record's signature does not match the key of this seat.
    InvalidSignature(SeatName),
    /// A record's signer is missing, is unknown or has no public key.
    MissingSignerKey,
    /// A record has the id of another game.
    GameIdMismatch,
    /// A record has this turn number, and is in another turn.
    TurnMismatch(u32),
    /// A record's `prev` is not the hash of the previous turn.
    PreviousHashMismatch,
    /// This seat's sequence numbers have a gap or a duplicate.
    WrongSequenceNumber(SeatName),
    /// The turn's records are not in canonical order.
    WrongRecordOrder,
    /// A correctly signed record breaks the protocol.
    ProtocolViolation {
        /// The seat that breaks the rule.
        seat: SeatName,
        /// The rule that it breaks.
        violation: Violation,
    },
    /// A correctly signed record mishandles a hidden card or a secret roll.
    InvalidDeal {
        /// The seat that signed the record.
        seat: SeatName,
        /// What is wrong with the record.
        violation: DealViolation,
    },
    /// The secret that this seat reveals does not match its commitment.
    CommitmentMismatch(SeatName),
    /// This seat's reveal has the hash of other records than those in the file.
    CommittedHashMismatch(SeatName),
    /// This seat's `deal` has the hash of other records than those before it in the file.
    DealHashMismatch(SeatName),
    /// The opening of this side's seal is missing, is unexpected or does not match.
    InvalidOpening(SeatName),
    /// A luck value was used before, or is the documentation's example.
    ReusedLuck,
    /// Unsealed orders are illegal.
    IllegalOrders {
        /// The side whose orders are illegal.
        side: SeatName,
        /// Why they are illegal.
        cause: OrdersError,
    },
    /// The referee's ruling is not allowed.
    IllegalRuling(RulingError),
    /// The rule set cannot decode a position, or play a turn from it.
    InvalidPosition(DomainError),
    /// A result precedes a record that it depends on.
    EarlyResult,
    /// A recorded die differs from the one that the seed generates.
    WrongDie {
        /// The die's number in the turn, from 1.
        die_number: usize,
        /// The face in the file.
        recorded_face: u32,
        /// The face that the seed generates.
        expected_face: u32,
    },
    /// This part of the recorded result differs from the recomputed one.
    WrongResult(ResultField),
}

impl AuditErrorKind {
    /// Wraps this kind in a [`Flaw`] for `turn_number`.
    pub(crate) fn into_flaw_at_turn(self, turn_number: u32) -> Flaw {
        Flaw { turn: turn_number, kind: self }
    }
}

/// Why a line does not parse as a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordError {
    /// The line lacks the prefix or the suffix of a record.
    Incomplete,
    /// The record's JSON is invalid, or is not canonical.
    Json(JsonError),
    /// The signature is not 128 lower-case hex digits.
    SignatureEncoding,
}

/// Why a game's header (its first record) is invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeaderError {
    /// No release has written this format version.
    UnknownFormat {
        /// The header's `format`.
        format_version: u32,
    },
    /// The key is derived from `seed` in a real game, or is not in a practice game.
    SeedMismatch,
    /// It has both `armies` and `start`, and resumes no game.
    ArmiesWithStart,
    /// The rule set cannot load the scenario, or import the armies into it.
    InvalidScenario(DomainError),
    /// The seats do not match the scenario's sides.
    SidesMismatch,
    /// Only bots play, and the rule set has no end condition.
    OnlyBots,
    /// The header has more than `limit` seats.
    TooManySeats {
        /// The number of seats in the header.
        seat_count: usize,
        /// The maximum number of seats.
        limit: usize,
    },
    /// Two seats have the same name.
    DuplicateSeat {
        /// The duplicate name.
        seat: SeatName,
    },
    /// Fewer than two sides are in play.
    TooFewSides,
    /// The seat's role, player or key is invalid for the game's `kind`.
    InvalidSeat {
        /// The name of the invalid seat.
        seat: SeatName,
    },
    /// The referee is not the host, or is not the last seat.
    MisplacedReferee,
    /// A hosted game has no guest in play, so the host alone would determine the dice.
    NoGuest,
}

/// A protocol rule that a correctly signed record breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The seat signs a record after its reveal.
    RecordAfterReveal,
    /// The seat joins with another seat's key.
    DuplicateKey,
    /// The seat cannot be joined, for example because it already has a key.
    SeatNotFree,
    /// The signer commits orders or luck for a side that it does not sign for.
    WrongSigner,
    /// The host records a guest's message before committing its own or a bot's orders.
    EarlyLuck,
    /// Orders are sealed in an unsealed turn, or unsealed in a sealed turn.
    SealMismatch,
    /// The record has no orders, and the side's pending action is not luck.
    LuckNotDue,
    /// The side's orders are not due, or are already final.
    OrdersNotDue,
    /// The record omits luck that the side must supply.
    MissingLuck,
    /// The record has luck that the side must not supply.
    ExtraLuck,
    /// The referee rules a missed turn for a side that is not a guest with a pending action.
    SideNotLate,
    /// The seat reveals before all orders and luck are committed.
    EarlyReveal,
    /// A seat other than the referee signs a `miss`, an `extend` or a `rule`.
    RulingWithoutVote,
}

/// How a record mishandles a hidden card or a secret roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealViolation {
    /// A reveal's `card_key` is missing or unexpected, or its proof is invalid.
    InvalidCardKey,
    /// A reveal's `claims` are not one held slot for each card or roll that the orders play.
    ClaimsMismatch,
    /// The slot does not contain what its claim says.
    FalseClaim(SlotId),
    /// A `deal` is not the one that the turn requires at its step.
    UnexpectedDeal,
    /// The proof of the shuffle that starts at this slot is invalid.
    InvalidShuffle(SlotId),
    /// The proof of the decryption share of this slot is invalid.
    InvalidShare(SlotId),
    /// The slot is opened to a card of which the deck has no hidden copy.
    ImpossibleCard(SlotId),
    /// The referee's deck secret does not match its commitment.
    WrongDeckSecret,
    /// The referee's deck secret gives another value for this slot than was dealt.
    WrongSlotValue(SlotId),
}

/// Why stored orders are illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrdersError {
    /// Their JSON does not decode as orders, or is not canonical.
    Json(JsonError),
    /// Their `say` is longer than `limit`.
    CommentTooLong {
        /// The length of `say`, in characters.
        length: usize,
        /// The maximum length.
        limit: usize,
    },
    /// They have `files` in a turn that allows none, too many of them, or one with an invalid name.
    InvalidMoveFiles,
    /// They have `play` or `propose` in a turn that is a vote.
    PlayInVote,
    /// They have `agree` in a turn that is not a vote.
    NoVote,
    /// The ruling in their `propose` is not allowed.
    Proposal(RulingError),
    /// The rule set cannot decode the turn's position.
    InvalidPosition(DomainError),
    /// The rule set rejects their `play`.
    Rules(DomainError),
}

/// The part of a recorded result that differs from the recomputed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResultField {
    /// The names or the order of the seats.
    SeatNames,
    /// The record's signer, sequence number or timestamp.
    Metadata,
    /// The text from which the seed is derived.
    SeedText,
    /// The number of dice, or a property of a die other than its face.
    Dice,
    /// The rule set's events.
    Events,
    /// The position after the turn.
    Position,
    /// How the game ended, or whether it did.
    Outcome,
    /// Any other part, such as the seats, the commitments, the vote or the sides that are due.
    Status,
}
