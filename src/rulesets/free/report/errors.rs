//! The message and hint of each error.

use std::fmt::{self, Display, Formatter};

use crate::dice::NotationErrorKind;
use crate::input::DomainErrorKind;
use crate::rulesets::free::model::{
    MAX_ACTIONS_PER_TURN, MAX_DICE_PER_TURN, MAX_LIST_ITEM_COUNT, OrderError, RollTextField,
    SIDE_COUNT_RANGE, ScenarioError, SyntaxError, SyntaxHint,
};

impl Display for OrderError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NextSideNotInPlay { side_name } => {
                write!(f, "`{side_name}` is not a side in play")
            }
            Self::SoloTurnInSealedGame { side_name } => {
                write!(f, "`{side_name}` cannot play alone, because `turn-order` is `sealed`")
            }
            Self::TooManyActions => {
                write!(
                    f,
                    "this passes the limit of {MAX_ACTIONS_PER_TURN} rolls and actions in one turn"
                )
            }
            Self::TooManyDice => write!(
                f,
                "with every reroll and explosion, this could pass the limit of {MAX_DICE_PER_TURN} dice \
                 a turn"
            ),
            Self::NotationNeedsNewerRevision => f.write_str(
                "this notation is not in revision 1 of free play, which this game began with",
            ),
            Self::InvalidListLength { list_item_count: item_count } => {
                write!(f, "a list has 2 to {MAX_LIST_ITEM_COUNT} items, and this has {item_count}")
            }
            Self::InvalidListDrawCount { draw_count, list_item_count: item_count } => {
                write!(f, "{draw_count} cannot be drawn from {item_count} items")
            }
            Self::BlankText { text_field_kind: text_field } => write!(f, "{text_field} is blank"),
            Self::TextTooLong { text_field_kind: text_field, max_length } => {
                write!(f, "{text_field} is longer than the limit of {max_length} characters")
            }
            Self::ControlCharacter { text_field_kind: text_field } => {
                write!(f, "{text_field} holds a control character")
            }
        }
    }
}

impl DomainErrorKind for OrderError {
    fn get_hint(&self) -> Option<String> {
        Some(match self {
            Self::NextSideNotInPlay { .. } => return None,
            Self::SoloTurnInSealedGame { .. } => "Remove that line.".into(),
            Self::TooManyActions | Self::TooManyDice => "Leave some for another turn.".into(),
            Self::NotationNeedsNewerRevision => {
                "Write one roll to a line, such as `10d6>=5 for PURPOSE`, or start a new game."
                    .into()
            }
            Self::InvalidListLength { .. } => "Put commas between the items.".into(),
            Self::InvalidListDrawCount { list_item_count: item_count, .. } => {
                format!("Draw from 1 to {item_count}; nothing is drawn twice.")
            }
            Self::BlankText { .. } => "Give it some words; `null` and `~` need quotes.".into(),
            Self::TextTooLong { .. } => "Shorten it, and put the rest in `say`.".into(),
            Self::ControlCharacter { .. } => "Type it again as plain text.".into(),
        })
    }
}

impl Display for RollTextField {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Purpose => "a purpose",
            Self::ListItem => "an item",
        })
    }
}

impl Display for SyntaxError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::InvalidSideName { side_name_text, parse_error: side_name_error } => {
                write!(f, "`{side_name_text}` cannot be a side: {side_name_error}")
            }
            Self::InvalidDiceNotation(notation_error)
                if matches!(notation_error.kind, NotationErrorKind::NotationInPurpose { .. }) =>
            {
                notation_error.fmt(f)
            }
            Self::InvalidDiceNotation(notation_error) => write!(f, "{notation_error} of the dice"),
            Self::MissingPurpose { .. } => {
                f.write_str("this does not say what it is for, which must be fixed before the dice")
            }
            Self::MissingDrawList => f.write_str("this does not say what to draw from"),
            Self::UnquotedColon => {
                f.write_str("the colon makes YAML read this roll as a key and a value")
            }
            Self::InvalidKeyCombination => {
                f.write_str("a roll has either `dice`, or `draw` and `from`, or `shuffle`")
            }
            Self::MultipleRolls => {
                f.write_str("this looks like two rolls, and only the first would be made")
            }
            Self::RepeatedForKeyword => {
                f.write_str("`for` comes twice, so the end of the list is in doubt")
            }
            Self::ConjunctionInLastItem { item_text } => {
                write!(f, "`{item_text}` could be one item or two")
            }
        }
    }
}

impl DomainErrorKind for SyntaxError {
    fn get_hint(&self) -> Option<String> {
        let hint = match self {
            Self::InvalidSideName { .. } => return None,
            Self::InvalidDiceNotation(notation_error) => return Some(notation_error.get_hint()),
            Self::MissingPurpose { is_mapping_form: false } | Self::MissingDrawList => {
                return Some(SyntaxHint::RollShortForms.to_string());
            }
            Self::MissingPurpose { is_mapping_form: true } => "Add `for:` and its purpose.",
            Self::UnquotedColon => {
                "Write the dice first, and put the whole roll in quotes if it has a colon: \
                 `- \"2d6+1 for Attack: Smolensk\"`."
            }
            Self::InvalidKeyCombination => {
                "Give one of those, and start each roll with its own `-`."
            }
            Self::MultipleRolls => {
                "Start each roll with its own `-`, or use the form with `for:` on its own line."
            }
            Self::RepeatedForKeyword => "Reword it, or use the form with `for:` on its own line.",
            Self::ConjunctionInLastItem { .. } => {
                "Put a comma between two items. If it is one, put the list in square brackets."
            }
        };
        Some(hint.into())
    }
}

impl Display for SyntaxHint {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::RollShortForms => {
                "Write `2d6+1 for PURPOSE`, `draw 2 from A, B, C for PURPOSE` or \
                 `shuffle A, B, C for PURPOSE`."
            }
            Self::AppendPurpose => "End the action with `for` and its purpose.",
            Self::QuoteItemWithColon => "Put an item that has a colon in quotes.",
        })
    }
}

impl Display for ScenarioError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::InvalidSideCount { side_count } => {
                let (min_side_count, max_side_count) = SIDE_COUNT_RANGE.into_inner();
                write!(
                    f,
                    "a game has {min_side_count} to {max_side_count} sides, and this has {side_count}"
                )
            }
            Self::DuplicateSide => f.write_str("two sides have the same name"),
            Self::ReservedSideName => f.write_str("no side can be called `referee` or `everyone`"),
            Self::SideNamedAny => {
                f.write_str("with `turn-order: any`, no side can be called `any`")
            }
            Self::TurnOrderEdited => f.write_str("an edit cannot change `turn-order`"),
            Self::SidesEdited => f.write_str("an edit cannot change the sides"),
        }
    }
}

impl DomainErrorKind for ScenarioError {}
