//! The kinds of input error.

use super::subject::{AttachmentNames, OrderSets};
use crate::domain_error::{DomainError, DomainErrorKind};
use crate::format::SeatName;

/// An inclusive range of line numbers, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct LineRange {
    /// The number of the range's first line.
    pub first: u32,
    /// The number of its last line, which equals `first` for a single line.
    pub last: u32,
}

/// The cause of a [`Diagnostic`](crate::Diagnostic). `Display` writes it without a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagnosticKind {
    // Syntax.
    /// The line has bytes that are not valid UTF-8.
    InvalidEncoding,
    /// The YAML parser rejects the text.
    InvalidYaml {
        /// The parser's own message.
        reason: String,
    },
    /// The YAML ends where a value is required.
    MissingYamlValue,
    /// The input has more than one YAML document.
    SecondDocument,
    /// The input uses an alias (`*name`), which is not supported.
    YamlAlias,
    /// Lists and mappings are nested more than `limit` levels deep.
    NestingTooDeep {
        /// The maximum depth.
        limit: usize,
    },
    /// A mapping has the same key twice.
    DuplicateKey {
        /// The repeated key.
        key: String,
        /// The line of its first occurrence.
        first_line: u32,
    },
    /// A mapping lacks a required key.
    MissingKey {
        /// The key to add.
        key: &'static str,
    },
    /// A key is not valid in its mapping.
    UnknownKey {
        /// The rejected key.
        key: String,
    },
    /// A list or a mapping appears where a single value is required.
    ExpectedScalar,
    /// A value is not of the form `key: value`.
    ExpectedMapping,
    /// A value is not an integer from `min` to `max`.
    InvalidNumber {
        /// The value as it was typed.
        raw: String,
        /// The lowest valid value.
        min: u32,
        /// The highest valid value.
        max: u32,
    },
    /// A distance is below zero.
    NegativeLength {
        /// The value as it was typed.
        raw: String,
    },
    /// A value is neither `true` nor `false`.
    InvalidFlag {
        /// The value as it was typed.
        raw: String,
    },
    /// A name matches nothing that is valid at its position.
    UnknownName {
        /// The name as it was typed.
        raw: String,
        /// A noun phrase for what is valid, such as "a direction".
        expected: &'static str,
    },
    /// A name has more than one match.
    AmbiguousName {
        /// The name as it was typed.
        raw: String,
        /// The names that it matches.
        candidates: Vec<String>,
    },
    /// An order has a token that its grammar does not allow at that position.
    UnexpectedToken {
        /// A noun phrase for what the grammar allows.
        expected: String,
        /// The rejected token.
        found: String,
    },
    /// The line ends before its order is complete.
    UnexpectedEnd {
        /// A noun phrase for what must follow.
        expected: String,
    },
    /// Text follows a complete order.
    TrailingToken {
        /// The first extra token.
        found: String,
    },
    /// The line is neither `key: value` nor `- item`.
    UnexpectedLine,
    /// Several keys share a line, which only `turn` and `side` may do.
    ExtraKeysOnLine,
    /// The line is indented with a tab and others with spaces, so its level is unknown.
    AmbiguousTab,

    // Extraction.
    /// The line is indented as if it continued a free-text value.
    IndentedUnderText {
        /// The key of that value.
        key: &'static str,
    },
    /// An order directly follows `say`, and would become part of its text.
    OrderAfterSay,
    /// A key is inside free text, so its orders would not be played.
    KeyInFreeText {
        /// The misplaced key.
        key: String,
    },
    /// A key or a piece's name is not followed by a colon.
    MissingColon {
        /// The text that needs the colon.
        name: String,
    },
    /// A key is inside a quotation, and the orders below it are not.
    QuotedKey {
        /// The key that is quoted.
        key: String,
    },
    /// The line parses as an order, but has markup that excludes it.
    MarkedOrder {
        /// The markup on the line.
        marker: MarkupKind,
    },
    /// Without indentation, one key could be either a child or a sibling of another.
    AmbiguousIndent {
        /// The possible child.
        inner_key: String,
        /// The possible parent.
        outer_key: String,
    },
    /// The line parses as an order, but is outside the order block.
    OrderOutsideBlock {
        /// The lines that were read as orders.
        block: LineRange,
    },
    /// Text outside the order block may be intended to change the orders.
    PossibleAmendment {
        /// The name that the text mentions.
        name: String,
        /// The lines that were read as orders.
        block: LineRange,
    },
    /// The line may introduce a quotation, so the orders may be another person's.
    UncertainAuthor {
        /// The lines that were read as orders.
        block: LineRange,
    },

    // Selection.
    /// The input has no order block.
    NoOrders,
    /// All the orders are inside quotations, which are never played.
    OnlyQuotedOrders,
    /// The only order block is a form that has not been filled in.
    OnlyBlankForm,
    /// No orders were found, and the mail has attachments that are not text.
    UnreadableAttachments {
        /// The attachments that were skipped.
        attachments: AttachmentNames,
    },
    /// The input has more than `limit` sets of orders.
    TooManySets {
        /// The maximum number of sets.
        limit: usize,
    },
    /// One side has different sets of orders, and no [`Pick`](crate::Pick) selects one.
    ConflictingSets {
        /// The sets to choose from.
        sets: OrderSets,
    },
    /// One message has orders for more than one side.
    SeveralSides {
        /// The sets to choose from.
        sets: OrderSets,
    },
    /// The number in [`Pick::Only`](crate::Pick::Only) matches no set.
    InvalidPick {
        /// The sets to choose from.
        sets: OrderSets,
    },
    /// The input has two different scenarios.
    SecondScenario,

    // Submission.
    /// The `game` key does not match this game.
    OtherGame {
        /// The value in the orders.
        named_game: String,
        /// The name of the game that received them.
        actual_game: String,
    },
    /// The orders are for a side other than their sender's.
    OtherSide {
        /// The side that the sender plays.
        sender: SeatName,
    },
    /// The same orders have already been recorded.
    AlreadyApplied {
        /// The turn that has them.
        turn: u32,
    },
    /// The side has already committed sealed orders.
    AlreadySealed {
        /// The turn of the seal.
        turn: u32,
    },
    /// Orders that are sent again to open a seal differ from the sealed ones.
    SealMismatch,
    /// The game has an outcome, and accepts no more orders.
    GameOver,
    /// The orders are for a turn that is already closed.
    StaleTurn {
        /// The value of the `turn` key.
        turn: u32,
        /// The turn that accepts orders now.
        open_turn: u32,
    },
    /// Any side could play the turn, and another side has claimed it.
    TurnTaken {
        /// The value of the `turn` key.
        turn: u32,
        /// The side that claimed the turn.
        side: SeatName,
    },
    /// The orders are for a turn that has not started.
    EarlyTurn {
        /// The value of the `turn` key.
        turn: u32,
        /// The turn that accepts orders now.
        open_turn: u32,
    },
    /// The side has conceded or been ruled out.
    SideIsOut {
        /// The value of the `side` key.
        side: SeatName,
    },
    /// The bot plays the side, so nobody else may order for it.
    SideIsBot {
        /// The value of the `side` key.
        side: SeatName,
    },
    /// The referee has ruled that the side missed the turn.
    TurnMissed {
        /// The late side.
        side: SeatName,
        /// The turn that it missed.
        turn: u32,
    },
    /// The message has orders, and the side must send only luck.
    OnlyLuckDue {
        /// The value of the `side` key.
        side: SeatName,
        /// The number of the open turn.
        turn: u32,
    },
    /// The side has neither orders nor luck to send now.
    NothingDue {
        /// The value of the `side` key.
        side: SeatName,
        /// The number of the open turn.
        turn: u32,
    },
    /// The side's recorded orders can no longer be replaced.
    OrdersAreFinal {
        /// The value of the `side` key.
        side: SeatName,
        /// The number of the open turn.
        turn: u32,
    },
    /// The side's sealed orders can no longer be replaced, because another side missed the turn.
    SealedOrdersAreFinal {
        /// The value of the `side` key.
        side: SeatName,
        /// The number of the open turn.
        turn: u32,
    },
    /// The message has a `vote`, and no ruling has been proposed.
    NoVote,
    /// The open turn is a vote, and the message has a key for normal play.
    KeyInVote {
        /// The rejected key.
        key: String,
        /// The number of the open turn.
        turn: u32,
    },
    /// The side must supply `luck`, and it is absent or blank.
    MissingLuck,
    /// The `luck` is too short or too long.
    InvalidLuck(crate::dice::LuckError),
    /// The `luck` is already in the game file, so the host could predict it.
    ReusedLuck {
        /// The turn that used it.
        turn: u32,
    },
    /// The `luck` is the manual's example, so the host could predict it.
    ExampleLuck,
    /// The host saw this `luck` too early for it to be used.
    SpentLuck,
    /// The message sets `submit` to false, so it is not played.
    NotSubmitted,

    /// An error that a rule set or another parser defines, such as an illegal move.
    Domain(DomainError),
}

#[doc(hidden)]
impl<Kind: DomainErrorKind> From<Kind> for DiagnosticKind {
    fn from(domain_error_kind: Kind) -> Self {
        Self::Domain(domain_error_kind.into())
    }
}

impl From<DomainError> for DiagnosticKind {
    fn from(domain_error: DomainError) -> Self {
        Self::Domain(domain_error)
    }
}

/// Markup that makes a line something other than an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkupKind {
    /// The line is quoted, as with `>`.
    Quotation,
    /// The line is commented out with `#`.
    Comment,
    /// Part of the line is struck out.
    Strikethrough,
}
