//! The results of a thread audit, as data.

use serde::Serialize;

use super::evidence::Location;
use crate::dice::{Digest, Luck};
use crate::format::{Fingerprint, SeatName, TurnResult, UnixTime};
use crate::game::Fork;
use crate::input::Diagnostic;

/// Ordered by severity, so that the verdict of several checks is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Confirmed,
    Unproven,
    Contradicted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ConfirmedItemKind {
    Fingerprints,
    #[serde(rename = "promises")]
    Commitments,
    #[serde(rename = "seeds")]
    DiceSeedTexts,
    Seals,
    Packets,
    Orders,
    MoveFiles,
    Luck,
    /// Luck that was posted after every [`PreLuckHostInput`] of its turn.
    #[serde(rename = "luck_in_order")]
    LuckAfterHostInputs,
}

/// Missing evidence, which makes a turn unproven.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum EvidenceGap {
    #[serde(rename = "report")]
    MissingReport,
    #[serde(rename = "message")]
    MissingMessage(SeatName),
    /// A guest's luck is as posted, but is not shown to follow every [`PreLuckHostInput`].
    #[serde(rename = "order")]
    UnknownLuckTiming(SeatName),
    /// The game that this one resumes was not supplied.
    #[serde(rename = "earlier_game")]
    MissingParentGame(Digest),
    /// This release lacks the game's rules, and so cannot parse posted orders.
    #[serde(rename = "rules")]
    RuleSetNotInRelease,
}

/// Something that the host chooses, and so must publish before it can see the luck.
#[derive(Clone, Debug, PartialEq)]
pub enum PreLuckHostInput {
    Commitment,
    /// The orders of the host's own side or of a bot, or a claim that must precede the luck.
    FixedSideOrders(SeatName),
    /// The ruling that a side missed the turn.
    MissedTurn(SeatName),
}

pub struct Finding {
    pub turn_number: u32,
    /// [`Verdict::Confirmed`] for a note, which does not affect its turn's verdict.
    pub verdict: Verdict,
    pub kind: FindingKind,
    pub location: Location,
    /// The turn as it would have been rolled if the post at `location` had counted.
    pub hypothetical_turn: Option<HypotheticalTurnOutcome>,
}

pub struct HypotheticalTurnOutcome {
    pub turn_result: TurnResult,
    /// Whether another side's orders are unknown, so that the default orders were used for it.
    pub uses_default_orders: bool,
}

/// The order lines that only a post has, and those that only the game file has.
pub struct OrderDifference {
    pub posted_only_lines: Vec<String>,
    pub recorded_only_lines: Vec<String>,
}

/// How a statement of a report differs from the game file.
#[derive(PartialEq)]
pub enum StatementConflict {
    Fingerprint {
        posted_hex_digits: String,
        recorded_fingerprint: Fingerprint,
    },
    Commitment {
        posted_hex_digits: String,
    },
    Seal {
        side: SeatName,
        posted_hex_digits: String,
    },
    /// `recorded_seed_text` is `None` if the turn was not rolled.
    SeedText {
        recorded_seed_text: Option<String>,
    },
    FixedOrders {
        side: SeatName,
        recorded_lines: Vec<String>,
    },
    /// The report has the words of the recorded orders, with other punctuation or further lines.
    InexactFixedOrders {
        side: SeatName,
    },
    MissedTurn {
        side: SeatName,
    },
    /// `recorded_ruling_text` is the file's ruling, as a report states it.
    Ruling {
        recorded_ruling_text: String,
    },
}

/// Why no host would play a post as it stands.
#[derive(Clone)]
pub enum RefusalReason {
    UnknownTurn {
        turn_number: Option<u32>,
    },
    UnknownSide,
    /// It came from the author of the reports.
    WrittenByHost,
    /// It came from the usual author of another side's posts.
    WrittenByOtherSide,
    NoActionDue,
    OnlyLuckDue,
    /// `None` if the post is not a YAML mapping.
    InvalidOrders(Option<Diagnostic>),
    /// Its mail has several different sets of orders for the side.
    ConflictingOrderSets,
    MissingLuck,
    ReusedLuck,
    /// Its luck was first posted before a [`PreLuckHostInput`].
    EarlyLuck,
    /// It would replace sealed orders after a side missed the turn.
    SealedOrdersAreFinal,
    /// A line outside its orders may change them.
    PossibleAmendment,
}

pub enum FindingKind {
    StatementContradictsGameFile(StatementConflict),
    /// A copy or a packet has a record that its signer also signed differently.
    Fork(Fork),
    /// The thread shows records that the game file does not have yet.
    GameFileOutdated,
    /// The side posted for the turn, and no post has the recorded luck.
    LuckNotPosted {
        side: SeatName,
        recorded_luck: Luck,
        posted_luck: Option<Luck>,
    },
    /// The recorded luck is in a line of the thread, but not in a post of the side.
    LuckOutsidePost {
        side: SeatName,
    },
    OrdersNotPosted {
        side: SeatName,
        difference: OrderDifference,
    },
    /// The post has an attachment that its recorded orders lack.
    MoveFileNotRecorded {
        side: SeatName,
        file_name: String,
    },
    /// The post lacks a recorded file. It is a note if the evidence has no attachments at all.
    MoveFileMissingFromPost {
        side: SeatName,
        file_name: String,
    },
    /// The post names a card of the side's hand, which only the deck secret shows.
    DependsOnHiddenCards {
        side: SeatName,
    },
    LegalOrdersCorrected {
        side: SeatName,
        host_correction_reason: String,
        difference: OrderDifference,
    },
    /// The host corrected an invalid post. It is a note if only a typing error was changed.
    InvalidOrdersCorrected {
        side: SeatName,
        host_correction_reason: String,
        difference: OrderDifference,
    },
    /// The post could have been refused. It is a note unless an invalid order was left out.
    RefusablePostPlayed {
        refusal_reason: RefusalReason,
    },
    /// A post with `submit: no` was played with no confirmation.
    PlayedUnconfirmed,
    SealedOrdersReplacedAfterMiss {
        side: SeatName,
    },
    EarlyLuck {
        side: SeatName,
        host_input: PreLuckHostInput,
    },
    /// A legal post is not in the game file, and is not shown to be late or replaced.
    LegalPostNotRecorded {
        side: SeatName,
        has_side_missed_turn: bool,
        is_proven_timely: bool,
        is_proven_legal: bool,
    },
    /// A legal post of `side` for a first-come turn is not shown to follow the claim of
    /// `recorded_claimant_side`.
    FirstComeClaimSkipped {
        side: SeatName,
        recorded_claimant_side: SeatName,
        is_proven_before_claim: bool,
        is_proven_legal: bool,
    },
    /// The post is for a first-come turn, and follows the claim of `recorded_claimant_side`.
    TurnAlreadyClaimed {
        recorded_claimant_side: SeatName,
    },
    /// Luck for the side is only in a quotation, or in text that names another game.
    LuckInQuoteOrOtherGame {
        side: SeatName,
    },
    /// A quotation has another version of a [`PreLuckHostInput`], in a turn with luck that did not count.
    QuotedHostInputDiffers,
    /// The post has luck, but the file makes its side a peer, a bot or the host, or is a practice game.
    LuckPostedByNonGuest {
        side: SeatName,
    },
    /// A ruling closed the turn unrolled. It is a note if some luck had not been posted.
    TurnVoidedByRuling {
        side: SeatName,
    },
    /// The post is not from `usual_author`, or is from the host if that is `None`.
    UnexpectedAuthor {
        side: SeatName,
        usual_author: Option<String>,
    },
    /// The post has other luck than the luck that counted. By the rules the first counts.
    UnusedLuck {
        side: SeatName,
        may_precede_used_luck: bool,
    },
    AcceptedLate {
        side: SeatName,
        due_time: UnixTime,
    },
    RefusablePost(RefusalReason),
    /// The post needed its sender's confirmation, and is not in the game file.
    HeldForConfirmation {
        has_confirmation: bool,
    },
    SupersededPost,
    LatePost,
    /// The post is legal, and is for the open turn.
    NotYetRecorded {
        side: SeatName,
    },
}

impl FindingKind {
    /// Whether the host could choose between outcomes, although the turn may be confirmed.
    pub fn is_host_choice(&self) -> bool {
        matches!(
            self,
            Self::InvalidOrdersCorrected { .. }
                | Self::RefusablePostPlayed { .. }
                | Self::UnusedLuck { may_precede_used_luck: true, .. }
                | Self::SealedOrdersReplacedAfterMiss { .. }
                | Self::AcceptedLate { .. }
        )
    }
}
