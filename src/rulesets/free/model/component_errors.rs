//! Errors in components and actions. `report/component_errors.rs` has their messages.

use super::components::ComponentKind;
use super::total_range::DiceTotalRange;
use crate::input::Diagnostic;

/// An invalid definition or position of a component.
#[derive(Debug)]
pub enum ComponentError {
    InvalidName {
        component_name: String,
    },
    ReservedName {
        component_name: String,
    },
    DuplicateName {
        component_name: String,
    },
    UnknownName {
        component_kind: ComponentKind,
        component_name: String,
    },
    TooManyComponents {
        component_kind: ComponentKind,
    },
    InvalidInteger {
        integer_text: String,
    },
    InvalidDeckSize {
        card_count: usize,
    },
    InvalidCardRange {
        range_text: String,
    },
    InvalidFaceCount {
        face_count: usize,
    },
    CounterOutOfBounds {
        counter_value: i64,
        min: i64,
        max: i64,
    },
    InvalidTableSize,
    DuplicateColumn {
        column_name: String,
    },
    InvalidTotalRange {
        range_text: String,
    },
    RowWidthMismatch {
        result_count: usize,
        column_count: usize,
    },
    OverlappingRows {
        previous_row_total_range: DiceTotalRange,
        row_total_range: DiceTotalRange,
    },
    MissingRow {
        uncovered_total: i64,
    },
    /// The position lists more copies of `card` than `deck_name` has.
    TooManyCardCopies {
        deck_name: String,
        card: String,
    },
    InvalidMergeTarget {
        deck_name: String,
    },
    /// A stored position has other components than its scenario, or a wrong `draw_pile_size`.
    InconsistentState,
    DefinitionEdited {
        component_kind: ComponentKind,
    },
    /// An edit adds to or takes from the draw pile of `deck_name`, which has hidden cards.
    HiddenDeckEdited {
        deck_name: String,
    },
    CsvNotImported,
    MissingCsvNameColumn,
    /// `possible_count_heading` may or may not be that of the counts.
    AmbiguousCsvCountHeading {
        possible_count_heading: String,
    },
    BlankCsvCell {
        column_number: usize,
    },
    CsvCellIsDateOrTime {
        cell_text: String,
    },
    /// A record is the sum of the counts above it.
    CsvTotalRow,
    CsvFieldCountMismatch {
        field_count: usize,
        header_field_count: usize,
    },
    InvalidCsvFile {
        file_name: String,
        cause: Box<Diagnostic>,
    },
}

/// An action that cannot be parsed, or that is invalid when the orders are checked.
#[derive(Debug)]
pub enum ActionError {
    NeedsNewerRevision,
    UnknownAction,
    /// The action does not match `expected_syntax`, the short form of its verb.
    InvalidSyntax {
        expected_syntax: &'static str,
    },
    /// The host of the game is a player, and so would see every hidden value.
    NoDealer,
    /// `secretly` is in a purpose, or on an action other than a roll of numbered dice.
    MisplacedSecrecyKeyword,
    /// A card that is to be turned face up is identified by its slot.
    ExpectedCardNameNotSlot,
    ExpectedCardCount,
    TooManyNewSlots,
    NoDecksDefined,
    /// The action names no deck, and no single deck fits.
    AmbiguousDeck,
    /// A copy of `card` may be both in the hand and in the discards.
    AmbiguousReturnSource {
        card: String,
    },
    /// The text after `shorter_card` may be a purpose, or the rest of `longer_card`.
    AmbiguousCardName {
        shorter_card: String,
        longer_card: String,
    },
    /// The hand has no copy of the card beyond those that earlier actions name.
    CardUsedByEarlierAction,
    /// The random discard may have taken the card.
    CardAfterRandomDiscard,
    /// `side_name` is not in play, or is the acting side where another is required.
    InvalidOtherSide {
        side_name: String,
    },
    /// `number_text` could be a count or the name of a numbered card.
    AmbiguousCardNumber {
        number_text: String,
    },
    /// A purpose contains `word`, which may start a condition, a modifier or another action.
    KeywordInPurpose {
        word: String,
    },
    InvalidCount {
        count: u32,
        max_count: u32,
    },
    InvalidColumn {
        table_name: String,
        column_name: Option<String>,
    },
    UnknownCard {
        card: String,
    },
    MergeIntoSameDeck,
    /// `match_count` earlier actions have `source_action_label`, and exactly one must.
    ConditionSourceNotUnique {
        source_action_label: String,
        match_count: usize,
    },
    ImpossibleConditionResult {
        source_action_label: String,
        expected_result: String,
    },
}
