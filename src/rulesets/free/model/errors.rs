//! Errors in orders and scenarios. `report/errors.rs` has their messages.

use std::str::FromStr;

use crate::dice::NotationError;
use crate::format::SeatName;

/// Orders that exceed a limit, or pass the turn to no side.
#[derive(Debug)]
pub enum OrderError {
    NextSideNotInPlay {
        side_name: SeatName,
    },
    /// One side is named to play alone, and the turn order is `sealed`.
    SoloTurnInSealedGame {
        side_name: SeatName,
    },
    TooManyActions,
    TooManyDice,
    /// The dice need a later revision of the rules than the game has.
    NotationNeedsNewerRevision,
    InvalidListLength {
        list_item_count: usize,
    },
    InvalidListDrawCount {
        draw_count: u32,
        list_item_count: usize,
    },
    BlankText {
        text_field_kind: RollTextField,
    },
    TextTooLong {
        text_field_kind: RollTextField,
        max_length: usize,
    },
    ControlCharacter {
        text_field_kind: RollTextField,
    },
}

/// A part of a roll that is free text.
#[derive(Clone, Copy, Debug)]
pub enum RollTextField {
    Purpose,
    ListItem,
}

/// Input that cannot be read, or has more than one reading.
#[derive(Debug)]
pub enum SyntaxError {
    InvalidSideName {
        side_name_text: String,
        parse_error: <SeatName as FromStr>::Err,
    },
    InvalidDiceNotation(NotationError),
    MissingPurpose {
        is_mapping_form: bool,
    },
    MissingDrawList,
    /// A short form that YAML has read as a mapping.
    UnquotedColon,
    /// A mapping whose keys specify no kind of roll, or several.
    InvalidKeyCombination,
    MultipleRolls,
    RepeatedForKeyword,
    /// The last item of a list contains `and` or `or`.
    ConjunctionInLastItem {
        item_text: String,
    },
}

/// A hint to add to an error of the YAML reader.
#[derive(Clone, Copy, Debug)]
pub enum SyntaxHint {
    RollShortForms,
    QuoteItemWithColon,
    AppendPurpose,
}

#[derive(Debug)]
pub enum ScenarioError {
    InvalidSideCount { side_count: usize },
    DuplicateSide,
    ReservedSideName,
    SideNamedAny,
    SidesEdited,
    TurnOrderEdited,
}
