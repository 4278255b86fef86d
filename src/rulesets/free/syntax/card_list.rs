//! The list of a deck's cards or a die's faces, with the abbreviations `2 x Purge` and `1-110`.

use super::scalars::{list_item_nodes, read_scalar_text};
use crate::input::{Diagnostic, YamlNode};
use crate::rulesets::free::model::{ComponentError, MAX_DECK_CARD_COUNT};
use crate::rulesets::free::play::check_item_texts;

enum CardEntry<'a> {
    Single,
    Copies { copy_count: u32, card_name: &'a str },
    NumberRange { first: u32, last: u32 },
}

fn parse_card_entry(entry_text: &str) -> CardEntry<'_> {
    let parse_copies = || {
        let (count_text, text_after_sign) = entry_text.split_once(['x', 'X', '×'])?;
        let card_name = text_after_sign.strip_prefix(' ')?;
        Some(CardEntry::Copies { copy_count: count_text.trim_end().parse().ok()?, card_name })
    };
    let parse_range = || {
        let (first_text, last_text) = entry_text.split_once(['-', '–'])?;
        let [first_card_number, last_card_number] =
            [first_text, last_text].map(|bound_text| bound_text.trim().parse().ok());
        Some(CardEntry::NumberRange { first: first_card_number?, last: last_card_number? })
    };
    parse_copies().or_else(parse_range).unwrap_or(CardEntry::Single)
}

/// Appends `copy_count` copies of `card_name`, which is read from `card_entry_node`, to `card_names`.
pub fn append_card_copies(
    card_names: &mut Vec<String>,
    card_entry_node: &YamlNode,
    card_name: &str,
    copy_count: u32,
) -> Result<(), Diagnostic> {
    check_item_texts(&[card_name.into()])
        .map_err(|error| card_entry_node.create_diagnostic(error))?;
    check_card_count(card_entry_node, card_names.len() + copy_count as usize)?;
    card_names.extend(std::iter::repeat_n(card_name.to_owned(), copy_count as usize));
    Ok(())
}

fn check_card_count(card_entry_node: &YamlNode, card_count: usize) -> Result<(), Diagnostic> {
    match card_count {
        ..=MAX_DECK_CARD_COUNT => Ok(()),
        _ => Err(card_entry_node.create_diagnostic(ComponentError::InvalidDeckSize { card_count })),
    }
}

pub fn read_card_list(list_node: &YamlNode) -> Result<Vec<String>, Diagnostic> {
    let list_node = &list_node.restore_ambiguous_comments();
    let comma_separated_nodes = list_node.as_text().is_ok().then(|| list_node.split_comma_items());
    let entry_nodes = (comma_separated_nodes.as_ref()).map_or_else(
        || list_item_nodes(list_node),
        |split_item_nodes| split_item_nodes.iter().collect(),
    );
    let mut card_names = Vec::new();
    for entry_node in entry_nodes {
        let entry_text = read_scalar_text(entry_node)?;
        match parse_card_entry(&entry_text) {
            CardEntry::Single => append_card_copies(&mut card_names, entry_node, &entry_text, 1)?,
            CardEntry::Copies { copy_count, card_name } => {
                append_card_copies(&mut card_names, entry_node, card_name, copy_count)?;
            }
            CardEntry::NumberRange { first, last } if first < last => {
                check_card_count(entry_node, card_names.len() + (last - first) as usize + 1)?;
                card_names.extend((first..=last).map(|card_number| card_number.to_string()));
            }
            CardEntry::NumberRange { .. } => {
                let card_range_error = ComponentError::InvalidCardRange { range_text: entry_text };
                return Err(entry_node.create_diagnostic(card_range_error));
            }
        }
    }
    Ok(card_names)
}

/// Returns the entries that [`read_card_list`] expands to `card_names`.
pub fn compress_card_list(card_names: &[String]) -> Vec<String> {
    let parse_card_as_integer = |card_name: &str| {
        card_name.parse::<u32>().ok().filter(|card_number| card_number.to_string() == card_name)
    };
    let is_consecutive_pair = |previous_card: &String, card_name: &String| {
        parse_card_as_integer(previous_card).zip(parse_card_as_integer(card_name)).is_some_and(
            |(previous_number, card_number)| previous_number.checked_add(1) == Some(card_number),
        )
    };
    let (mut card_entry_texts, mut remaining_cards) = (Vec::new(), card_names);
    while let Some(first_remaining_card) = remaining_cards.first() {
        let copy_count = remaining_cards
            .iter()
            .take_while(|later_card| *later_card == first_remaining_card)
            .count();
        let range_length =
            remaining_cards.chunk_by(is_consecutive_pair).next().map_or(1, <[_]>::len);
        card_entry_texts.push(match parse_card_entry(first_remaining_card) {
            _ if range_length > 1 => {
                format!("{first_remaining_card}-{}", remaining_cards[range_length - 1])
            }
            CardEntry::Single if copy_count == 1 => first_remaining_card.clone(),
            _ => format!("{copy_count} x {first_remaining_card}"),
        });
        remaining_cards = &remaining_cards[copy_count.max(range_length)..];
    }
    card_entry_texts
}
