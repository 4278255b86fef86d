//! Splits a line into rolls, and each roll into its notation and its labels. It parses no notation,
//! so a mistyped expression is reported as an error, and is never truncated to a valid one.

use super::error::{Meaning, NotationErrorKind};
use super::read_pool::is_pool_modifier_token;
use super::scan::normalize_char;

/// How many characters are examined to find the first die of a roll.
const MAX_LOOKAHEAD_LENGTH: usize = 256;
const ITEM_SEPARATORS: [char; 2] = [',', ';'];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TrailingLabelKind {
    /// Introduced by `for`, `#` or `:`, or absent.
    #[default]
    DelimitedOrAbsent,
    /// Has no delimiter, as in `2d6 raid` or `2d6 to hit`.
    Bare,
}

/// One item of a list. Each non-empty `&str` is a slice of the list's text.
#[derive(Default)]
pub struct RollItemParts<'a> {
    /// The label before a colon.
    pub leading_label: &'a str,
    pub repeat_digits: Option<&'a str>,
    /// The text from the start of the expression.
    pub text_from_expression_start: &'a str,
    /// The expression, with each annotation replaced by as many spaces.
    pub notation: String,
    /// The labels in square brackets.
    pub bracketed_labels: Vec<&'a str>,
    /// The label after the expression.
    pub trailing_label: &'a str,
    pub trailing_label_kind: TrailingLabelKind,
    /// The first word that could be a modifier or the start of a label, with its error.
    pub ambiguous_word_and_error: Option<(&'a str, NotationErrorKind)>,
}

/// Whether `text` reaches a die after nothing but numbers, operators, brackets and annotations.
pub fn starts_with_dice(text: &str) -> bool {
    let normalized_text: String =
        text.chars().take(MAX_LOOKAHEAD_LENGTH).flat_map(normalize_char).collect();
    let normalized_text = normalized_text.replace("min(", "(").replace("max(", "(");
    let (mut remaining_characters, mut is_in_brackets) = (normalized_text.chars(), false);
    let mut is_after_digit = false;
    while let Some(character) = remaining_characters.next() {
        match character {
            '[' => _ = remaining_characters.find(|&character| character == ']'),
            '(' | '{' => is_in_brackets = true,
            ',' if is_in_brackets => {}
            '0'..='9' | ' ' | '+' | '-' | '*' | '/' | 'x' | '#' | ')' | '}' => {}
            'd' | 'w' => {
                return match remaining_characters.next() {
                    Some('f') => {
                        is_after_digit
                            || !remaining_characters.next().is_some_and(char::is_alphabetic)
                    }
                    next_character => matches!(next_character, Some('0'..='9' | '%')),
                };
            }
            _ => return false,
        }
        is_after_digit = character.is_ascii_digit();
    }
    false
}

/// Whether `text` starts with dice, or with a label, a colon and dice.
pub fn starts_with_optionally_labelled_dice(text: &str) -> bool {
    starts_with_dice(split_prefix_label(text).1)
}

/// Returns the label before a colon, which is empty if there is none, and the remaining text.
fn split_prefix_label(text: &str) -> (&str, &str) {
    let mut colon_offsets = text.match_indices(':').map(|(byte_offset, _)| byte_offset);
    (colon_offsets.find(|&byte_offset| starts_with_dice(&text[byte_offset + 1..])))
        .filter(|_| !starts_with_dice(text))
        .map_or(("", text), |byte_offset| (text[..byte_offset].trim(), &text[byte_offset + 1..]))
}

/// Splits `list_text` at each comma or semicolon that is outside brackets and between two rolls.
pub fn split_roll_items(list_text: &str) -> Vec<RollItemParts<'_>> {
    let (mut roll_items, mut item_start_offset) = (Vec::new(), 0);
    let (mut bracket_depth, mut is_in_quotes) = (0_usize, false);
    for (byte_offset, character) in list_text.char_indices() {
        match character {
            '(' | '{' | '[' => bracket_depth += 1,
            ')' | '}' | ']' => bracket_depth = bracket_depth.saturating_sub(1),
            '"' | '“' | '”' => is_in_quotes = !is_in_quotes,
            _ if ITEM_SEPARATORS.contains(&character) && bracket_depth == 0 && !is_in_quotes => {
                let item_parts = split_roll_item(&list_text[item_start_offset..byte_offset]);
                if starts_with_dice(item_parts.text_from_expression_start)
                    && starts_next_roll_item(&item_parts, &list_text[byte_offset + 1..])
                {
                    roll_items.push(item_parts);
                    item_start_offset = byte_offset + 1;
                }
            }
            _ => {}
        }
    }
    roll_items.push(split_roll_item(&list_text[item_start_offset..]));
    roll_items
}

/// Whether `remaining_text`, which follows a separator, is a roll and not more of `previous_item_parts`.
fn starts_next_roll_item(previous_item_parts: &RollItemParts, remaining_text: &str) -> bool {
    let (leading_label, text_after_label) = split_prefix_label(remaining_text);
    if !starts_with_dice(text_after_label) || leading_label.contains(ITEM_SEPARATORS) {
        return false;
    }
    if previous_item_parts.trailing_label.is_empty() || !leading_label.is_empty() {
        return true;
    }
    // After a label, `+1d6` could be a modifier and `D6` could be a map coordinate.
    let mut remaining_words = text_after_label.split_whitespace();
    let first_word: String =
        remaining_words.next().unwrap_or_default().chars().flat_map(normalize_char).collect();
    let may_be_map_coordinate = first_word.starts_with(['d', 'w'])
        && first_word[1..].trim_end_matches(ITEM_SEPARATORS).parse::<u32>().is_ok();
    !first_word.starts_with(['+', '-'])
        && (!may_be_map_coordinate || remaining_words.next().is_some_and(is_purpose_keyword))
}

fn is_purpose_keyword(word: &str) -> bool {
    word.eq_ignore_ascii_case("for") || word.eq_ignore_ascii_case("to")
}

fn split_roll_item(roll_item_text: &str) -> RollItemParts<'_> {
    let (leading_label, text_after_label) = split_prefix_label(roll_item_text);
    let (repeat_digits, text_from_expression_start) = (text_after_label.split_once('#'))
        .map(|(text_before_hash_sign, text_after_hash_sign)| {
            (text_before_hash_sign.trim(), text_after_hash_sign)
        })
        .filter(|(trimmed_digits, _)| {
            !trimmed_digits.is_empty() && trimmed_digits.bytes().all(|byte| byte.is_ascii_digit())
        })
        .map_or((None, text_after_label), |(trimmed_digits, text_after_hash_sign)| {
            (Some(trimmed_digits), text_after_hash_sign)
        });
    let text_from_expression_start = text_from_expression_start.trim_start();
    let mut item_parts = RollItemParts {
        leading_label,
        repeat_digits,
        text_from_expression_start,
        ..RollItemParts::default()
    };
    let mut remaining_text = text_from_expression_start;
    while let Some(character) = remaining_text.chars().next() {
        let text_after_character = &remaining_text[character.len_utf8()..];
        if character == '['
            && let Some((bracketed_label, text_after_bracket)) =
                text_after_character.split_once(']')
        {
            item_parts.bracketed_labels.push(bracketed_label);
            item_parts.notation += &" ".repeat(bracketed_label.chars().count() + 2);
            remaining_text = text_after_bracket;
            continue;
        }
        let is_word_start = item_parts.notation.ends_with(char::is_whitespace);
        // In `2d6 - 3:1 odds`, the 3 is part of a ratio.
        let is_in_ratio = character == ':'
            && item_parts.notation.trim_end().ends_with(char::is_numeric)
            && text_after_character.trim_start().starts_with(char::is_numeric);
        if (is_word_start || "#:".contains(character))
            && !is_in_ratio
            && starts_with_dice(&item_parts.notation)
        {
            if let Some(trailing_label_and_kind) = match_trailing_label(remaining_text) {
                (item_parts.trailing_label, item_parts.trailing_label_kind) =
                    trailing_label_and_kind;
                break;
            }
            if item_parts.ambiguous_word_and_error.is_none() {
                item_parts.ambiguous_word_and_error =
                    find_ambiguous_word(&item_parts.notation, remaining_text);
            }
        }
        item_parts.notation.push(character);
        remaining_text = text_after_character;
    }
    item_parts
}

/// Returns the letters at the start of `text`, normalized.
fn get_leading_letters(text: &str) -> String {
    text.chars()
        .take_while(|character| character.is_alphabetic())
        .flat_map(normalize_char)
        .collect()
}

/// Returns the label that starts at `remaining_text`, or `None` if `remaining_text` continues the expression.
fn match_trailing_label(remaining_text: &str) -> Option<(&str, TrailingLabelKind)> {
    if let Some(delimited_label) = remaining_text.strip_prefix(['#', ':']) {
        return Some((delimited_label.trim(), TrailingLabelKind::DelimitedOrAbsent));
    }
    let (first_word, later_words) =
        remaining_text.split_once(char::is_whitespace).unwrap_or((remaining_text, ""));
    let leading_letters = get_leading_letters(remaining_text.trim_start_matches(['(', '"', '“']));
    let is_notation = is_pool_modifier_token(&leading_letters)
        || ["", "x", "xd", "w", "df"].contains(&&*leading_letters)
        || leading_letters.strip_prefix("df").is_some_and(is_pool_modifier_token);
    if first_word.eq_ignore_ascii_case("for") {
        Some((later_words.trim(), TrailingLabelKind::DelimitedOrAbsent))
    } else {
        (!is_notation || is_purpose_keyword(first_word))
            .then_some((remaining_text.trim_end(), TrailingLabelKind::Bare))
    }
}

/// A one-character modifier that stands apart from its dice could start a label: the capital in
/// `3d6 E6` or `2d6 K Company`, or the comment mark of some rollers in `4d6 ! damage`.
fn find_ambiguous_word<'a>(
    preceding_notation: &str,
    remaining_text: &'a str,
) -> Option<(&'a str, NotationErrorKind)> {
    let (ambiguous_word, later_words) =
        remaining_text.split_once(char::is_whitespace).unwrap_or((remaining_text, ""));
    let (leading_letters, dice_notation) =
        (get_leading_letters(ambiguous_word), preceding_notation.trim());
    let previous_word = dice_notation.split_whitespace().next_back()?;
    let is_after_dice = previous_word.contains(char::is_alphabetic)
        && previous_word.ends_with(char::is_alphanumeric);
    let is_capital_modifier = leading_letters.len() == 1
        && is_pool_modifier_token(&leading_letters)
        && ambiguous_word.starts_with(char::is_uppercase);
    let is_modifier_before_label = ambiguous_word.len() == 1
        && is_pool_modifier_token(ambiguous_word)
        && match_trailing_label(later_words.trim_start())
            .is_some_and(|(_, label_kind)| label_kind == TrailingLabelKind::Bare);
    (is_after_dice && (is_capital_modifier || is_modifier_before_label)).then(|| {
        let candidate_label = remaining_text.trim_start_matches('!').trim();
        let notations_by_meaning = [
            (Meaning::ApplyModifier, format!("{dice_notation}{}", ambiguous_word.to_lowercase())),
            (Meaning::Label, format!("{dice_notation} for {candidate_label}")),
        ];
        (ambiguous_word, NotationErrorKind::new_ambiguous(ambiguous_word, notations_by_meaning))
    })
}
