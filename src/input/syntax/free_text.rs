//! Values that run to the end of their line, whatever characters they contain.

use saphyr_parser::{Event, Parser};

use super::characters::{split_key_value, strip_bullet, undo_autocorrect};
use crate::dice::starts_with_dice;

const FREE_TEXT_KEYS: [&str; 3] = ["luck", "say", "for"];
const BLOCK_SCALAR_HEADERS: [&str; 6] = ["|", "|-", "|+", ">", ">-", ">+"];

/// Returns the key and the value of `line`, if the key takes free text.
pub fn split_free_text_entry(line: &str) -> Option<(&'static str, &str)> {
    let (raw_key, value_text) = split_key_value(line)?;
    let free_text_key = FREE_TEXT_KEYS
        .into_iter()
        .find(|known_key_name| raw_key.trim_end().eq_ignore_ascii_case(known_key_name))?;
    Some((free_text_key, value_text))
}

/// Whether an item such as `2d6 for Unit #3` ends in a free-text purpose.
pub fn has_roll_purpose(list_item_text: &str) -> bool {
    let text_before_purpose = list_item_text
        .to_ascii_lowercase()
        .find(" for ")
        .map(|purpose_offset| &list_item_text[..purpose_offset]);
    text_before_purpose.is_some_and(|roll_text| {
        // In `3#2d6` and `{d8,d6}kh1`, those characters are dice notation and not YAML.
        let has_yaml_syntax = match starts_with_dice(roll_text) {
            true => roll_text.contains(" #"),
            false => roll_text.contains(['#', '{']),
        };
        // In `roll crt 2:1`, the colon is part of a column's name.
        let is_ratio_colon_at = |colon_offset: usize| {
            ["roll ", "if "].iter().any(|command_prefix| {
                roll_text
                    .get(..command_prefix.len())
                    .is_some_and(|text_prefix| text_prefix.eq_ignore_ascii_case(command_prefix))
            }) && roll_text[..colon_offset]
                .ends_with(|character_before_colon: char| character_before_colon.is_ascii_digit())
                && roll_text[colon_offset + 1..].starts_with(|character_after_colon: char| {
                    character_after_colon.is_ascii_digit()
                })
        };
        !has_yaml_syntax
            && !roll_text.contains(['"', '\'', '“'])
            && roll_text.match_indices(':').all(|(colon_offset, _)| is_ratio_colon_at(colon_offset))
    })
}

/// Whether `flow_prefix`, the start of a flow collection, ends before a scalar's closing quote.
fn ends_inside_quoted_scalar(flow_prefix: &str) -> bool {
    let (mut open_quote_mark, mut previous_character) = (None, ' ');
    let mut remaining_characters = flow_prefix.chars().map(undo_autocorrect);
    while let Some(character) = remaining_characters.next() {
        match (open_quote_mark, character) {
            (Some('"'), '\\') => _ = remaining_characters.next(),
            (Some(quote_mark), _) if character == quote_mark => open_quote_mark = None,
            // A doubled apostrophe is an escape, so it opens the scalar again.
            (None, '"' | '\'') if "[{,:'".contains(previous_character) => {
                open_quote_mark = Some(character)
            }
            (_, ' ') => continue,
            _ => {}
        }
        previous_character = character;
    }
    open_quote_mark.is_some()
}

/// Whether `value_text` is a roll such as `{d8,d6}kh1` or `[flank] 2d6`. It starts as a flow collection
/// does, but YAML allows no text after the closing bracket.
pub fn is_roll_starting_with_bracket(value_text: &str) -> bool {
    let Some((text_before_bracket, text_after_bracket)) = value_text.split_once(['}', ']']) else {
        return false;
    };
    match value_text.chars().next() {
        _ if ends_inside_quoted_scalar(text_before_bracket) => false,
        Some('{') => {
            starts_with_dice(value_text)
                && text_after_bracket.trim_start().starts_with(|character_after_bracket: char| {
                    character_after_bracket.is_alphabetic()
                        || "+-*/<=>!".contains(character_after_bracket)
                })
        }
        Some('[') => {
            starts_with_dice(value_text) && !text_after_bracket.trim_start().starts_with('#')
        }
        _ => false,
    }
}

/// Returns `text` up to its first unambiguous comment: a `#` between spaces, with no number after
/// it. In `Assault #2` and `Assault # 2`, the `#` could be part of a name.
pub fn strip_unambiguous_comment(text: &str) -> &str {
    let is_comment_start_at = |&hash_sign_offset: &usize| {
        let text_after_hash = text[hash_sign_offset..].trim_start_matches('#');
        (hash_sign_offset == 0 || text[..hash_sign_offset].ends_with(char::is_whitespace))
            && text_after_hash.chars().next().is_none_or(char::is_whitespace)
            && !text_after_hash
                .trim_start()
                .starts_with(|character_after_hash: char| character_after_hash.is_ascii_digit())
    };
    let comment_offset = text
        .match_indices('#')
        .map(|(hash_sign_offset, _)| hash_sign_offset)
        .find(is_comment_start_at);
    text[..comment_offset.unwrap_or(text.len())].trim_end()
}

/// Whether `line` ends in a player's free text, in orders or in a report. Markup there is literal.
pub fn ends_in_free_text(line: &str) -> bool {
    let unindented_line = line.trim_start();
    let list_item_text = strip_bullet(unindented_line);
    (unindented_line.starts_with('|') && !unindented_line.starts_with("||"))
        || split_free_text_entry(list_item_text.unwrap_or(unindented_line)).is_some()
        || list_item_text.is_some_and(has_roll_purpose)
}

/// Whether a value that starts with `first_line_text` and ends with `last_line_text` is explicitly
/// delimited, by quotes or as a block scalar.
pub fn is_quoted_or_block_scalar(first_line_text: &str, last_line_text: &str) -> bool {
    let is_enclosed_by = |(opening_quote, closing_quote)| {
        first_line_text.starts_with(opening_quote) && last_line_text.ends_with(closing_quote)
    };
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().any(is_enclosed_by)
        || BLOCK_SCALAR_HEADERS.contains(&first_line_text)
}

/// Returns a free-text value. A quoted or block scalar has its YAML meaning. Any other is taken as
/// typed, with the indented `continuation_lines` joined on.
///
/// # Errors
/// The index of a continuation line that looks like a key or a list item.
pub fn parse_free_text_value(
    first_line_text: &str,
    continuation_lines: &[(usize, &str)],
) -> Result<String, usize> {
    let value_lines = [first_line_text]
        .into_iter()
        .chain(continuation_lines.iter().map(|&(_, continuation_line)| continuation_line));
    let joined_text =
        value_lines.filter(|value_line| !value_line.is_empty()).collect::<Vec<_>>().join(" ");
    let curly_quoted_text = joined_text
        .strip_prefix('“')
        .and_then(|after_opening_quote| after_opening_quote.strip_suffix('”'));
    if let Some(unquoted_text) =
        curly_quoted_text.filter(|unquoted_text| !unquoted_text.contains('“'))
    {
        return Ok(unquoted_text.into());
    }
    if is_quoted_or_block_scalar(first_line_text, &joined_text) {
        let mut single_entry_yaml = format!("key: {first_line_text}");
        single_entry_yaml.extend(continuation_lines.iter().map(
            |&(indent_width, continuation_line)| {
                format!("\n{:indent_width$}{continuation_line}", "")
            },
        ));
        let mut scalar_texts = Vec::new();
        for parser_event_result in Parser::new_from_str(&single_entry_yaml) {
            match parser_event_result {
                Ok((Event::Scalar(scalar_text, ..), _)) => scalar_texts.push(scalar_text),
                Ok(_) => {}
                Err(_) => return Ok(joined_text),
            }
        }
        if let [_key, parsed_value] = &scalar_texts[..] {
            return Ok(parsed_value.trim().into());
        }
    }
    let looks_like_identifier = |candidate_key: &str| {
        candidate_key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let starts_key_or_item = |&(_, continuation_line): &(usize, &str)| {
        strip_bullet(continuation_line).is_some()
            || split_key_value(continuation_line)
                .is_some_and(|(key_text, _)| looks_like_identifier(key_text.trim()))
    };
    continuation_lines.iter().position(starts_key_or_item).map_or(Ok(joined_text), Err)
}
