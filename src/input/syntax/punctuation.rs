//! Normalizes one line's punctuation for YAML.

use super::characters::{split_key_value, undo_autocorrect};
use super::free_text::{is_roll_starting_with_bracket, strip_unambiguous_comment};

/// A line without its comment or its list's dash.
pub struct NormalizedYamlLine {
    pub text: String,
    /// Whether it is `key: value`, or `key:`.
    pub has_key: bool,
    /// The number of brackets that are open after it.
    pub bracket_depth: usize,
    pub ambiguous_comment: Option<AmbiguousComment>,
}

/// Text that YAML discards as a comment, but that could be part of a value: the `#2` of `Assault #2`.
pub struct AmbiguousComment {
    /// The last word before the `#`, which is empty if there is none.
    pub preceding_word: String,
    /// The text from the `#`.
    pub text: String,
}

/// Undoes autocorrect, and restores the space after a colon. `bracket_depth` is the number of
/// brackets that are open before `raw_line`.
pub fn normalize_punctuation(raw_line: &str, mut bracket_depth: usize) -> NormalizedYamlLine {
    let (mut normalized_text, mut remaining_characters) =
        (String::with_capacity(raw_line.len() + 2), raw_line.chars());
    let (mut open_quote_mark, mut has_key, mut expects_value) = (None, false, true);
    let mut ambiguous_comment = None;
    let [last_double_quote_offset, last_single_quote_offset] =
        ['"', '\''].map(|quote_mark| raw_line.rfind(quote_mark));
    while let Some(raw_character) = remaining_characters.next() {
        // Curly quotes inside straight ones are part of the text.
        let closing_quote_offset = open_quote_mark.and_then(|opening_quote| {
            if opening_quote == '"' { last_double_quote_offset } else { last_single_quote_offset }
        });
        let is_inner_quote = !raw_character.is_ascii()
            && closing_quote_offset.is_some_and(|quote_byte_offset| {
                quote_byte_offset + remaining_characters.as_str().len() >= raw_line.len()
            });
        let (normalized_character, next_character) = (
            if is_inner_quote { raw_character } else { undo_autocorrect(raw_character) },
            remaining_characters.clone().next().map_or(' ', undo_autocorrect),
        );
        let is_value_start = std::mem::replace(&mut expects_value, false);
        if normalized_character == '#'
            && open_quote_mark.is_none()
            && (normalized_text.is_empty() || normalized_text.ends_with(' '))
        {
            let comment_text = format!("#{}", remaining_characters.as_str());
            let ambiguous_comment_text = strip_unambiguous_comment(&comment_text);
            let word_before_comment =
                normalized_text.split_whitespace().next_back().unwrap_or_default();
            ambiguous_comment = (!ambiguous_comment_text.is_empty()).then(|| AmbiguousComment {
                preceding_word: word_before_comment.trim_end_matches(['.', '…']).into(),
                text: ambiguous_comment_text.into(),
            });
            break;
        }
        if is_value_start && bracket_depth == 0 {
            let remaining_value_text = &raw_line
                [raw_line.len() - remaining_characters.as_str().len() - raw_character.len_utf8()..];
            if is_roll_starting_with_bracket(remaining_value_text) {
                normalized_text += &quote_scalar(strip_unambiguous_comment(remaining_value_text));
                break;
            }
        }
        let is_colon_after_number = normalized_character == ':'
            && normalized_text
                .trim_end_matches(|possible_digit: char| possible_digit.is_ascii_digit())
                .ends_with(' ')
            && !normalized_text.ends_with(' ');
        normalized_text.push(normalized_character);
        match normalized_character {
            '\\' if open_quote_mark == Some('"') => {
                normalized_text.extend(remaining_characters.next())
            }
            '\'' if open_quote_mark == Some('\'') && next_character == '\'' => {
                normalized_text.extend(remaining_characters.next())
            }
            _ if open_quote_mark.is_some() => {
                open_quote_mark =
                    open_quote_mark.filter(|&opening_quote| opening_quote != normalized_character)
            }
            '"' | '\'' if is_value_start => open_quote_mark = Some(normalized_character),
            ' ' => expects_value = is_value_start,
            '[' | '{' if is_value_start => {
                (bracket_depth, expects_value) = (bracket_depth + 1, true)
            }
            ']' | '}' => bracket_depth = bracket_depth.saturating_sub(1),
            ',' => expects_value = bracket_depth > 0,
            // Odds of 3:1, a time of day and a link have colons of their own.
            ':' if next_character == '/'
                || (is_colon_after_number && next_character.is_ascii_digit()) => {}
            ':' => {
                (has_key, expects_value) = (has_key || bracket_depth == 0, true);
                normalized_text.extend((next_character != ' ').then_some(' '));
            }
            _ => {}
        }
    }
    // Two taps on a phone's space bar make a full stop.
    normalized_text.truncate(normalized_text.trim_end().trim_end_matches(['.', '…']).len());
    if has_key && bracket_depth == 0 {
        normalized_text = convert_to_flow_collection(&normalized_text).unwrap_or(normalized_text);
    }
    NormalizedYamlLine { text: normalized_text, has_key, bracket_depth, ambiguous_comment }
}

/// Adds the brackets that `moves: - a - b` or `units: a: x, b: y` needs to be one-line YAML.
fn convert_to_flow_collection(yaml_line: &str) -> Option<String> {
    let (key_text, value_text) =
        split_key_value(yaml_line).filter(|(key_text, _)| !key_text.starts_with(['"', '\'']))?;
    let is_list = value_text.starts_with("- ");
    if value_text.starts_with(['[', '{', '"', '\'']) || !(is_list || value_text.contains(": ")) {
        return None;
    }
    let comma_separated_value = format!(" {value_text}").replace("; ", ", ");
    let mut flow_items: Vec<String> = Vec::new();
    for dash_separated_item in comma_separated_value
        .split(" - ")
        .filter(|dash_separated_item| !dash_separated_item.is_empty())
    {
        for (part_index, comma_separated_part) in dash_separated_item.split(", ").enumerate() {
            match flow_items
                .last_mut()
                .filter(|_| part_index > 0 && !comma_separated_part.contains(": "))
            {
                Some(last_item) => *last_item += &format!(", {comma_separated_part}"),
                None => flow_items.push(comma_separated_part.trim().into()),
            }
        }
    }
    let is_map = flow_items.iter().all(|flow_item_text| flow_item_text.contains(": "));
    let format_item = |unquoted_item_text: &String| match unquoted_item_text.split_once(": ") {
        Some((item_key_text, item_value_text)) => {
            format!("{}: {}", quote_scalar(item_key_text), quote_scalar(item_value_text))
        }
        None => quote_scalar(unquoted_item_text),
    };
    let joined_items = flow_items.iter().map(format_item).collect::<Vec<_>>().join(", ");
    Some(if is_map {
        format!("{key_text}: {{{joined_items}}}")
    } else {
        format!("{key_text}: [{joined_items}]")
    })
}

/// Returns `unquoted_text` as a quoted YAML scalar on one line, or an empty string if `unquoted_text` is empty.
pub fn quote_scalar(unquoted_text: &str) -> String {
    let escape_character = |character: char| match character {
        ' ' | '0'..='9' | 'a'..='z' | 'A'..='Z' => character.to_string(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    if unquoted_text.is_empty() {
        return String::new();
    }
    format!("\"{}\"", unquoted_text.chars().map(escape_character).collect::<String>())
}
