//! One line of rolls, with repeats and labels: `3#2d6, Coup: 1d6+4`.

use std::fmt;
use std::str::FromStr;

use super::arithmetic::{reject_ambiguous_division, reject_ambiguous_multiplier};
use super::error::{NotationError, NotationErrorKind};
use super::label::{check_bare_label, check_label, check_purpose};
use super::scan::ParseResult;
use super::split::{RollItemParts, TrailingLabelKind, split_roll_items};
use super::{Expression, MAX_DICE_COUNT};

const MAX_ROLL_COUNT: u32 = 100;
const MAX_ROLL_LIST_INPUT_LENGTH: usize = 2_000;

/// Independent rolls, in the order that they are made.
///
/// ```
/// let roll_list: turnseal::RollList = "2#2d6 assault, Coup: 1d6+4".parse()?;
/// assert_eq!(roll_list.to_string(), "2#2d6, 1d6+4");
/// assert_eq!(roll_list.items()[1].label.as_deref(), Some("Coup"));
/// # Ok::<(), turnseal::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RollList(Vec<RollListItem>);

/// One comma-separated item of a [`RollList`].
#[derive(Clone, Debug, PartialEq)]
pub struct RollListItem {
    /// The number before `#`, or 1.
    pub repeat_count: u32,
    /// The dice of each repetition.
    pub expression: Expression,
    /// What the roll is for, with single spaces.
    pub label: Option<String>,
}

impl RollList {
    /// Parses a list that was accepted and printed earlier, so it has no labels. The checks for
    /// ambiguous input do not apply, since they may have become stricter.
    pub(crate) fn parse_stored(list_text: &str) -> Option<Self> {
        let parse_stored_item = |item_parts: &RollItemParts| {
            let has_label = !(item_parts.leading_label.is_empty()
                && item_parts.trailing_label.is_empty()
                && item_parts.bracketed_labels.is_empty());
            // `!=` is never printed. In a list that was retyped, it means "not equal".
            let expression = (item_parts.notation.parse::<Expression>())
                .or_else(|_| Expression::try_from(item_parts.notation.clone()))
                .ok()?;
            let repeat_count = item_parts.repeat_digits.map_or(Some(1), parse_repeat_count)?;
            (!has_label).then_some(RollListItem { repeat_count, expression, label: None })
        };
        check_list_character_count(list_text).ok()?;
        Self::from_items(
            split_roll_items(list_text).iter().map(parse_stored_item).collect::<Option<_>>()?,
        )
        .ok()
    }

    /// Returns a list of `items`, if they are within the limits on rolls and dice.
    fn from_items(items: Vec<RollListItem>) -> ParseResult<Self> {
        let roll_count: u32 = items.iter().map(|item| item.repeat_count).sum();
        let dice_count: u32 =
            items.iter().map(|item| item.repeat_count * item.expression.count_dice()).sum();
        let error_kind = if roll_count > MAX_ROLL_COUNT {
            NotationErrorKind::InvalidRollCount { limit: MAX_ROLL_COUNT }
        } else if dice_count > MAX_DICE_COUNT {
            NotationErrorKind::TooManyDice { limit: MAX_DICE_COUNT }
        } else {
            return Ok(Self(items));
        };
        Err(NotationError { column: 1, kind: error_kind })
    }

    /// There is at least one item.
    pub fn items(&self) -> &[RollListItem] {
        &self.0
    }

    /// Returns each roll with its label. Rolls that share a label are numbered, as in `Attack (1/3)`.
    pub fn list_rolls(&self) -> Vec<(&Expression, Option<String>)> {
        let repeated_items: Vec<_> = (self.0.iter())
            .flat_map(|item| std::iter::repeat_n(item, item.repeat_count as usize))
            .collect();
        let add_label_number = |index_in_roll_list: usize, label: &String| {
            let count_label_uses = |repeated_items_slice: &[&RollListItem]| {
                repeated_items_slice
                    .iter()
                    .filter(|item| item.label.as_ref() == Some(label))
                    .count()
            };
            match (
                count_label_uses(&repeated_items[..=index_in_roll_list]),
                count_label_uses(&repeated_items),
            ) {
                (_, 1) => label.clone(),
                (use_number, use_count) => format!("{label} ({use_number}/{use_count})"),
            }
        };
        (repeated_items.iter().enumerate())
            .map(|(roll_index, item)| {
                (
                    &item.expression,
                    item.label.as_ref().map(|label| add_label_number(roll_index, label)),
                )
            })
            .collect()
    }

    /// Removes the labels, and returns them as one text. A label that every item has is given once.
    pub fn take_labels(&mut self) -> Option<String> {
        let item_labels: Vec<_> = self.0.iter_mut().map(|item| item.label.take()).collect();
        if item_labels.iter().all(|item_label| *item_label == item_labels[0]) {
            return item_labels[0].clone();
        }
        // An item with no label is named by its dice, so that each label keeps its position.
        let item_display_names: Vec<_> = (item_labels.into_iter().zip(&self.0))
            .map(|(item_label, item)| item_label.unwrap_or_else(|| item.to_string()))
            .collect();
        Some(item_display_names.join("; "))
    }

    /// Adds `purpose`, which was given apart from the dice, to the start of every label.
    ///
    /// # Errors
    /// If `purpose` contains a target or a modifier.
    pub fn with_purpose(mut self, purpose: &str) -> Result<Self, NotationError> {
        for item in &mut self.0 {
            check_purpose(&item.expression, purpose)
                .map_err(|error_kind| NotationError { column: 1, kind: error_kind })?;
            item.label = join_labels([purpose, item.label.as_deref().unwrap_or_default()], ": ");
        }
        Ok(self)
    }
}

/// Joins the non-blank `raw_labels`, with single spaces. Returns `None` if all are blank.
fn join_labels<'a>(
    raw_labels: impl IntoIterator<Item = &'a str>,
    separator: &str,
) -> Option<String> {
    let normalized_labels: Vec<_> = (raw_labels.into_iter())
        .map(|raw_label| raw_label.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|normalized_label| !normalized_label.is_empty())
        .collect();
    (!normalized_labels.is_empty()).then(|| normalized_labels.join(separator))
}

fn check_list_character_count(list_text: &str) -> ParseResult<()> {
    if list_text.chars().count() > MAX_ROLL_LIST_INPUT_LENGTH {
        let error_kind = NotationErrorKind::TooLong { limit: MAX_ROLL_LIST_INPUT_LENGTH };
        return Err(NotationError { column: MAX_ROLL_LIST_INPUT_LENGTH + 1, kind: error_kind });
    }
    Ok(())
}

fn parse_repeat_count(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|count| (1..=MAX_ROLL_COUNT).contains(count))
}

/// Parses the item `item_parts` of `list_text`. It is labelled by the prefix and suffix of
/// `label_source_item`.
fn parse_item(
    list_text: &str,
    item_parts: &RollItemParts,
    label_source_item: &RollItemParts,
) -> ParseResult<RollListItem> {
    let get_column = |list_text_slice: &str| {
        let byte_offset = list_text
            .substr_range(list_text_slice)
            .map_or(0, |slice_byte_range| slice_byte_range.start);
        list_text[..byte_offset].chars().count() + 1
    };
    let make_error = |offending_text_slice: &str, error_kind| NotationError {
        column: get_column(offending_text_slice),
        kind: error_kind,
    };
    let repeat_count = match item_parts.repeat_digits {
        None => 1,
        Some(repeat_digits) => parse_repeat_count(repeat_digits).ok_or_else(|| {
            make_error(repeat_digits, NotationErrorKind::InvalidRollCount { limit: MAX_ROLL_COUNT })
        })?,
    };
    let expression: Expression =
        item_parts.notation.parse().map_err(|expression_error: NotationError| NotationError {
            column: expression_error.column + get_column(item_parts.text_from_expression_start) - 1,
            ..expression_error
        })?;
    if let Some((ambiguous_word, error_kind)) = &item_parts.ambiguous_word_and_error {
        return Err(make_error(ambiguous_word, error_kind.clone()));
    }
    reject_ambiguous_multiplier(
        &item_parts.notation,
        item_parts.trailing_label_kind == TrailingLabelKind::Bare,
    )
    .and_then(|()| reject_ambiguous_division(&expression))
    .map_err(|error_kind| make_error(item_parts.text_from_expression_start, error_kind))?;
    let (leading_label, trailing_label) =
        (label_source_item.leading_label, label_source_item.trailing_label);
    for label_part in item_parts.bracketed_labels.iter().chain([&leading_label, &trailing_label]) {
        check_label(&expression, label_part)
            .map_err(|error_kind| make_error(label_part, error_kind))?;
    }
    if label_source_item.trailing_label_kind == TrailingLabelKind::Bare {
        check_bare_label(&expression, trailing_label)
            .map_err(|error_kind| make_error(trailing_label, error_kind))?;
    }
    let bracketed_labels_text = join_labels(item_parts.bracketed_labels.iter().copied(), ", ");
    let combined_label =
        match (join_labels([leading_label, trailing_label], ": "), bracketed_labels_text) {
            (Some(unbracketed_label), Some(annotations_text)) => {
                Some(format!("{unbracketed_label} ({annotations_text})"))
            }
            (unbracketed_label, annotations_text) => unbracketed_label.or(annotations_text),
        };
    Ok(RollListItem { repeat_count, expression, label: combined_label })
}

/// Returns the item whose label applies to the whole list: the only labelled one, if its label is
/// at the start or the end of the list.
fn find_item_with_shared_label<'a>(
    parts_per_item: &'a [RollItemParts<'a>],
) -> Option<&'a RollItemParts<'a>> {
    let has_label = |item_parts: &&RollItemParts| {
        !item_parts.leading_label.is_empty() || !item_parts.trailing_label.is_empty()
    };
    let first_item = parts_per_item
        .first()
        .filter(|item_parts| item_parts.trailing_label.is_empty())
        .filter(has_label);
    let last_item = parts_per_item
        .last()
        .filter(|item_parts| item_parts.leading_label.is_empty())
        .filter(has_label);
    first_item.or(last_item).filter(|_| parts_per_item.iter().filter(has_label).count() == 1)
}

impl FromStr for RollList {
    type Err = NotationError;

    fn from_str(list_text: &str) -> Result<Self, NotationError> {
        check_list_character_count(list_text)?;
        let parts_per_item = split_roll_items(list_text);
        let list_wide_label_item = find_item_with_shared_label(&parts_per_item);
        let parsed_items: Vec<_> = (parts_per_item.iter())
            .map(|item_parts| {
                parse_item(list_text, item_parts, list_wide_label_item.unwrap_or(item_parts))
            })
            .collect::<ParseResult<_>>()?;
        Self::from_items(parsed_items)
    }
}

/// Writes the normalized notation, without labels.
impl fmt::Display for RollList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let item_texts: Vec<_> = self.0.iter().map(RollListItem::to_string).collect();
        f.write_str(&item_texts.join(", "))
    }
}

/// Writes the normalized notation, without the label.
impl fmt::Display for RollListItem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.repeat_count {
            1 => self.expression.fmt(f),
            repeat_count => write!(f, "{repeat_count}#{}", self.expression),
        }
    }
}
