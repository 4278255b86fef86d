//! Validates user text.

use crate::document::is_unsafe_char;
use crate::rulesets::free::model::{MAX_ITEM_TEXT_LENGTH, OrderError, RollTextField};

/// Returns the first error in `item_texts`, which are list items, cards, symbols, columns or results.
pub fn find_item_text_error(item_texts: &[String]) -> Option<OrderError> {
    item_texts.iter().find_map(|item_text| {
        find_text_error(RollTextField::ListItem, item_text, MAX_ITEM_TEXT_LENGTH)
    })
}

pub fn find_text_error(
    text_field_kind: RollTextField,
    field_text: &str,
    max_length: usize,
) -> Option<OrderError> {
    if field_text.trim().is_empty() {
        Some(OrderError::BlankText { text_field_kind })
    } else if field_text.chars().count() > max_length {
        Some(OrderError::TextTooLong { text_field_kind, max_length })
    } else {
        field_text
            .contains(is_unsafe_char)
            .then_some(OrderError::ControlCharacter { text_field_kind })
    }
}
