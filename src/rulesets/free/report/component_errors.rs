//! The message and hint of each error in components and actions.

use std::fmt::{self, Display, Formatter};

use crate::document::format_count;
use crate::input::{DiagnosticKind, DomainErrorKind};
use crate::rulesets::free::model::{
    ActionError, ActionFailure, ComponentError, ComponentKind, MAX_COMPONENT_NAME_LENGTH,
    MAX_DECK_CARD_COUNT, MAX_INTEGER_MAGNITUDE, MAX_NEW_SLOTS_PER_TURN, MAX_SECRET_ROLLS_PER_SIDE,
    MAX_TABLE_COLUMN_COUNT, MAX_TABLE_ROW_COUNT, SYMBOL_FACE_COUNT_RANGE,
};

impl Display for ComponentKind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Deck => "deck",
            Self::Table => "table",
            Self::Counter => "counter",
            Self::SymbolDie => "symbol die",
        })
    }
}

fn describe_exceeded_bound(counter_value: i64, counter_min: i64, counter_max: i64) -> String {
    match counter_value < counter_min {
        true => format!("counter value {counter_value} is below the minimum of {counter_min}"),
        false => format!("counter value {counter_value} is above the maximum of {counter_max}"),
    }
}

impl Display for ComponentError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::InvalidName { component_name } => {
                write!(f, "invalid component name `{component_name}`")
            }
            Self::ReservedName { component_name } => {
                write!(f, "component name `{component_name}` is a keyword or dice notation")
            }
            Self::DuplicateName { component_name } => {
                write!(f, "duplicate component name `{component_name}`")
            }
            Self::UnknownName { component_kind, component_name } => {
                write!(f, "unknown {component_kind} `{component_name}`")
            }
            Self::TooManyComponents { component_kind } => {
                write!(
                    f,
                    "`{}` exceeds the limit of {} entries",
                    component_kind.get_scenario_key(),
                    component_kind.get_max_count()
                )
            }
            Self::InvalidInteger { integer_text } => {
                write!(
                    f,
                    "`{integer_text}` is not an integer from -{MAX_INTEGER_MAGNITUDE} to {MAX_INTEGER_MAGNITUDE}"
                )
            }
            Self::InvalidDeckSize { card_count } => {
                write!(
                    f,
                    "a deck must have 1 to {MAX_DECK_CARD_COUNT} cards, and this has {card_count}"
                )
            }
            Self::InvalidCardRange { range_text } => {
                write!(f, "card range `{range_text}` is not ascending")
            }
            Self::InvalidFaceCount { face_count } => {
                let (min_count, max_count) = SYMBOL_FACE_COUNT_RANGE.into_inner();
                write!(
                    f,
                    "a die must have {min_count} to {max_count} faces, and this has {face_count}"
                )
            }
            Self::CounterOutOfBounds { counter_value, min, max } => {
                f.write_str(&describe_exceeded_bound(*counter_value, *min, *max))
            }
            Self::InvalidTableSize => write!(
                f,
                "a table must have 1 to {MAX_TABLE_ROW_COUNT} rows and at most {MAX_TABLE_COLUMN_COUNT} columns"
            ),
            Self::DuplicateColumn { column_name } => {
                write!(f, "duplicate column `{column_name}`")
            }
            Self::InvalidTotalRange { range_text } => {
                write!(f, "`{range_text}` is not a total or a range of totals")
            }
            Self::RowWidthMismatch { result_count, column_count } => write!(
                f,
                "the row has {}, and the table has {}",
                format_count(*result_count, "result", "results"),
                format_count(*column_count, "column", "columns")
            ),
            Self::OverlappingRows { previous_row_total_range, row_total_range } => {
                write!(f, "row `{row_total_range}` overlaps row `{previous_row_total_range}`")
            }
            Self::MissingRow { uncovered_total } => {
                write!(f, "the table has no row for a total of {uncovered_total}")
            }
            Self::TooManyCardCopies { deck_name, card } => {
                write!(f, "the position lists more copies of `{card}` than deck `{deck_name}` has")
            }
            Self::InvalidMergeTarget { deck_name } => {
                write!(
                    f,
                    "`merged-into` of deck `{deck_name}` must name another deck that is not merged"
                )
            }
            Self::InconsistentState => {
                f.write_str("the position's counters or decks do not match the scenario")
            }
            Self::DefinitionEdited { component_kind } => {
                write!(
                    f,
                    "an edit cannot change the definitions under `{}`",
                    component_kind.get_scenario_key()
                )
            }
            Self::HiddenDeckEdited { deck_name } => write!(
                f,
                "deck `{deck_name}` has hidden cards, so an edit can only move its cards between `discards` and `removed`"
            ),
            Self::CsvNotImported => {
                f.write_str("`csv` is imported only from a scenario file for a new game")
            }
            Self::CsvTotalRow => {
                f.write_str("this row is a total and not a card, so it must be deleted")
            }
            Self::AmbiguousCsvCountHeading { possible_count_heading } => {
                write!(f, "the column `{possible_count_heading}` may have the number of copies")
            }
            Self::BlankCsvCell { column_number } => write!(f, "column {column_number} is blank"),
            Self::CsvCellIsDateOrTime { cell_text } => {
                write!(
                    f,
                    "`{cell_text}` looks like text that a spreadsheet converted to a time or a date"
                )
            }
            Self::MissingCsvNameColumn => f.write_str("the header has no `name` column"),
            Self::CsvFieldCountMismatch { field_count, header_field_count } => {
                write!(
                    f,
                    "the record has {field_count} fields, and the header has {header_field_count}"
                )
            }
            Self::InvalidCsvFile { file_name, cause } => {
                write!(f, "`{file_name}`, line {}: {}", cause.line, cause.get_message())
            }
        }
    }
}

impl DomainErrorKind for ComponentError {
    fn get_hint(&self) -> Option<String> {
        Some(match self {
            Self::InvalidName { .. } => format!(
                "Use up to {MAX_COMPONENT_NAME_LENGTH} characters: a to z, digits and hyphens, starting with a letter."
            ),
            Self::ReservedName { .. } | Self::DuplicateName { .. } => "Choose another name.".into(),
            Self::InvalidCardRange { range_text } => {
                format!("For one card with that name, write `1 x {range_text}`.")
            }
            Self::InvalidTotalRange { .. } => {
                "Write `3`, `2-4`, `2 to 4`, `5+` or `1 or less`.".into()
            }
            Self::DefinitionEdited { .. } => "Change only the values under `position`.".into(),
            Self::MissingCsvNameColumn => {
                "The first row must have the headings `name` and, optionally, `count`, with no title above it.".into()
            }
            Self::CsvFieldCountMismatch { header_field_count: 1, .. } => "Delete any title above the headings, and quote a name that has a comma.".into(),
            Self::AmbiguousCsvCountHeading { .. } => "If it does, rename it `count`. Otherwise rename or delete it.".into(),
            Self::BlankCsvCell { .. } => "Write `-` for no effect.".into(),
            Self::CsvCellIsDateOrTime { .. } => "Format the cells as text, and type them again.".into(),
            Self::InvalidCsvFile { cause, .. } => match &cause.kind {
                DiagnosticKind::Domain(csv_cause_error) => return csv_cause_error.get_hint(),
                _ => return None,
            },
            _ => return None,
        })
    }
}

impl Display for ActionError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NeedsNewerRevision => f.write_str(
                "`actions` is not in revision 1 of free play, which this game began with",
            ),
            Self::MisplacedSecrecyKeyword => f.write_str("this would be played in public. `secretly` applies only to numbered dice under `actions`, before `for`"),
            Self::UnknownAction => f.write_str("unknown action"),
            Self::InvalidSyntax { expected_syntax } => write!(f, "expected `{expected_syntax}`"),
            Self::NoDealer => f.write_str("this game has no hands or secret rolls, because its host is a player and would see them"),
            Self::ExpectedCardNameNotSlot => f.write_str("this action turns the card face up, so it needs the card's name and not its slot"),
            Self::ExpectedCardCount => f.write_str("expected a number of cards"),
            Self::TooManyNewSlots => write!(f, "these actions would shuffle, give or show more than {MAX_NEW_SLOTS_PER_TURN} hidden cards, which is the limit for a turn"),
            Self::NoDecksDefined => f.write_str("the scenario has no `decks`"),
            Self::AmbiguousDeck => f.write_str("the action does not say which deck it applies to"),
            Self::AmbiguousReturnSource { card } => write!(f, "`{card}` could be returned from the hand or from the discards"),
            Self::AmbiguousCardName { shorter_card: shorter_card_name, longer_card } => write!(f, "the card could be `{shorter_card_name}` or `{longer_card}`"),
            Self::CardUsedByEarlierAction => f.write_str("the card is not in the hand, because an earlier action names it"),
            Self::CardAfterRandomDiscard => f.write_str("an earlier random discard may have taken this card"),
            Self::InvalidOtherSide { side_name: side } => write!(f, "`{side}` is not another side in play"),
            Self::AmbiguousCardNumber { number_text } => {
                write!(f, "`{number_text}` could be a count or a card's number")
            }
            Self::KeywordInPurpose { word } => {
                write!(
                    f,
                    "`{word}` comes after `for`, so it would be part of the purpose and have no effect"
                )
            }
            Self::InvalidCount { count, max_count } => {
                write!(f, "count {count} is not from 1 to {max_count}")
            }
            Self::InvalidColumn { table_name, column_name: Some(column_name) } => {
                write!(f, "unknown column `{column_name}` in table `{table_name}`")
            }
            Self::InvalidColumn { table_name, column_name: None } => {
                write!(f, "table `{table_name}` requires a column")
            }
            Self::UnknownCard { card } => write!(f, "unknown card `{card}`"),
            Self::MergeIntoSameDeck => f.write_str("a deck cannot be merged into itself"),
            Self::ConditionSourceNotUnique { source_action_label: source_label, match_count: 0 } => {
                write!(f, "no earlier roll or reveal in these orders has the purpose `{source_label}`")
            }
            Self::ConditionSourceNotUnique { source_action_label: source_label, match_count } => {
                write!(f, "{match_count} earlier actions have the purpose `{source_label}`")
            }
            Self::ImpossibleConditionResult { source_action_label: source_label, expected_result } => {
                write!(f, "`{expected_result}` is not a possible result of `{source_label}`")
            }
        }
    }
}

impl DomainErrorKind for ActionError {
    fn get_hint(&self) -> Option<String> {
        Some(match self {
            Self::NeedsNewerRevision => "List the rolls under `rolls`.".into(),
            Self::UnknownAction => "Start with `roll`, `draw`, `deal`, `play`, `reveal`, `discard`, `remove`, `return`, `give`, \
                 `show`, `steal`, `reshuffle`, `merge`, `open` or `if`, or write `COUNTER +1` or `COUNTER = 3`."
                .into(),
            Self::NoDealer => "To draw face up, write `reveal 1 from DECK`. For hands, start a game with a referee or between peers.".into(),
            Self::MisplacedSecrecyKeyword => "For a secret roll, write `roll 2d6 secretly for PURPOSE` under `actions`. For a hidden card, write \
                 `draw 1 from DECK` or `discard CARD face down`. Otherwise reword the purpose.".into(),
            Self::AmbiguousDeck => "Add `in DECK`.".into(),
            Self::AmbiguousReturnSource { card } => format!("Write `return {card} from hand` or `return {card} from discards to DECK`."),
            Self::AmbiguousCardName { .. } => "Put the card's name in double quotes.".into(),
            Self::CardUsedByEarlierAction => "A card can be in one action of a turn, even under conditions that exclude each other.".into(),
            Self::CardAfterRandomDiscard => "Put this action first, or leave it for your next turn.".into(),
            Self::AmbiguousCardNumber { number_text } => format!(
                "For that card, write `card {number_text}`. For random cards, write `reveal {number_text} from DECK` or `discard {number_text} at random`."
            ),
            Self::KeywordInPurpose { .. } => "Put a modifier, a table or `to SIDE` before `for`, a condition first as `if PURPOSE is RESULT then`, \
                 and each action on its own line. Otherwise reword the purpose."
                .into(),
            Self::ConditionSourceNotUnique { .. } => "Give the earlier action a purpose of its own, and repeat it after `if`. A secret or opened roll cannot be a condition.".into(),
            _ => return None,
        })
    }
}

/// Reports show this text too, so it contains no card name or other free text.
impl Display for ActionFailure {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::ConditionNotMet => f.write_str("the condition is not met"),
            Self::CounterOutOfBounds { attempted_value: counter_value, min, max } => {
                f.write_str(&describe_exceeded_bound(*counter_value, *min, *max))
            }
            Self::NotEnoughCardsToDraw { draw_pile_size: 0 } => {
                f.write_str("the draw pile is empty")
            }
            Self::NotEnoughCardsToDraw { draw_pile_size } => {
                write!(
                    f,
                    "the draw pile has only {}",
                    format_count(*draw_pile_size, "card", "cards")
                )
            }
            Self::CardNotInDeck => f.write_str("the card belongs to another deck"),
            Self::CardNotInDrawPile => f.write_str("the card is not in the draw pile"),
            Self::CardAlreadyRemoved => f.write_str("the card is already removed"),
            Self::CardAlreadyInDrawPile => f.write_str("the card is already in the draw pile"),
            Self::DeckMerged { deck_name, merged_into } => {
                write!(f, "deck \"{deck_name}\" is merged into \"{merged_into}\"")
            }
            Self::DrawPileHidden => f.write_str(
                "the card cannot be taken from a draw pile while some of the deck is hidden",
            ),
            Self::CardNotFaceUp => f.write_str("the card is not discarded or removed"),
            Self::CardNotInHand => f.write_str("the card is not in the hand"),
            Self::NotEnoughCardsInHand { hand_size: 0 } => f.write_str("the hand is empty"),
            Self::NotEnoughCardsInHand { hand_size } => {
                write!(f, "the hand has only {}", format_count(*hand_size, "card", "cards"))
            }
            Self::DuplicateSecretRoll => {
                f.write_str("an unopened secret roll has the same purpose")
            }
            Self::TooManySecretRolls => write!(
                f,
                "the side has {MAX_SECRET_ROLLS_PER_SIDE} unopened secret rolls, which is the limit"
            ),
            Self::UnknownSecretRoll => f.write_str(
                "the side has no unopened secret roll for that purpose from an earlier turn",
            ),
            Self::MergedDeckTooLarge { card_count } => {
                write!(
                    f,
                    "the merged deck would have {card_count} cards, over the limit of {MAX_DECK_CARD_COUNT}"
                )
            }
        }
    }
}

impl DomainErrorKind for ActionFailure {
    fn get_hint(&self) -> Option<String> {
        let hint = match self {
            Self::NotEnoughCardsToDraw { .. } => {
                "Put `reshuffle DECK` before it to return the discards to the draw pile."
            }
            Self::DrawPileHidden | Self::CardNotFaceUp => {
                "For a card that you hold, write `from hand` after its name."
            }
            Self::CardNotInHand => {
                "Your private view lists your hand. A card that you draw in this turn can be used from the next."
            }
            _ => return None,
        };
        Some(hint.into())
    }
}
