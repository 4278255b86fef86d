//! Undoes what editors, phones and mail programs do to single characters.

use std::borrow::Cow;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Follows each struck-out character in text that was rendered from HTML.
const COMBINING_STRIKETHROUGH: char = '\u{336}';
const TAB_WIDTH: usize = 4;

/// Returns `text` with `\n` line ends and ASCII spaces, and without invisible or struck characters.
pub fn normalize_spaces_and_invisibles(text: &str) -> Cow<'_, str> {
    const ASCII_LINE_ENDS_EXCEPT_LF: [char; 3] = ['\r', '\u{b}', '\u{c}'];
    if text.is_ascii() && !text.contains(ASCII_LINE_ENDS_EXCEPT_LF) {
        return text.into();
    }
    let mut normalized_text = String::with_capacity(text.len());
    let composed_text: Cow<str> = match is_nfc_quick(text.chars()) {
        IsNormalized::Yes => text.into(),
        _ => text.nfc().collect(),
    };
    let mut remaining_characters = composed_text.chars().peekable();
    while let Some(character) = remaining_characters.next() {
        match character {
            '\r' if remaining_characters.peek() == Some(&'\n') => {}
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                normalized_text.push('\n')
            }
            // Emoji and some scripts need these joiners between their characters.
            '\u{200c}' | '\u{200d}' => {
                let is_joinable_character = |character_beside_joiner: char| {
                    !character_beside_joiner.is_ascii() && !character_beside_joiner.is_whitespace()
                };
                if normalized_text.ends_with(is_joinable_character)
                    && remaining_characters.peek().copied().is_some_and(is_joinable_character)
                {
                    normalized_text.push(character);
                }
            }
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => {}
            '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffc}' => {}
            _ if remaining_characters.next_if_eq(&COMBINING_STRIKETHROUGH).is_some() => {}
            _ if character.is_whitespace() && !character.is_ascii() => normalized_text.push(' '),
            _ => normalized_text.push(character),
        }
    }
    normalized_text.into()
}

/// Returns the ASCII character that autocorrect replaced with `character`.
pub fn undo_autocorrect(character: char) -> char {
    match character {
        '\u{2018}'..='\u{201b}' | '\u{2032}' => '\'',
        '\u{201c}'..='\u{201f}' | '\u{2033}' | '«' | '»' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        // Full-width letters, digits and signs.
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        '\t' => ' ',
        _ => character,
    }
}

/// Returns the text after a list marker (a dash, a bullet or a number), if `line` starts with one.
pub fn strip_bullet(line: &str) -> Option<&str> {
    let mut remaining_characters = line.chars();
    let (first_character, after_first_character) =
        (undo_autocorrect(remaining_characters.next()?), remaining_characters.as_str());
    let item_text = match first_character {
        '-' if after_first_character.starts_with(['-', '>']) => None,
        '-' | '•' | '·' | '◦' | '▪' | '‣' | '\u{f0b7}' | '\u{f0a7}' => {
            Some(after_first_character)
        }
        // Word's hollow bullet is the letter `o`.
        'o' => {
            after_first_character.strip_prefix('\t').or(after_first_character.strip_prefix("  "))
        }
        '*' | '+' => after_first_character.strip_prefix([' ', '\t']),
        '1'..='9' => after_first_character
            .trim_start_matches(|item_number_character: char| {
                item_number_character.is_ascii_digit()
            })
            .strip_prefix(['.', ')'])?
            .strip_prefix([' ', '\t']),
        _ => line.strip_prefix("[*]"),
    };
    item_text.map(str::trim_start)
}

/// Returns the indent of `line` in columns, and its trimmed content.
pub fn measure_indent_and_trim(line: &str) -> (usize, &str) {
    let unindented_line = line.trim_start();
    let indent_characters = line[..line.len() - unindented_line.len()].chars();
    (
        indent_characters
            .map(|whitespace_character| if whitespace_character == '\t' { TAB_WIDTH } else { 1 })
            .sum(),
        unindented_line.trim_end(),
    )
}

/// Splits `line` into a key and a trimmed value at its first colon.
pub fn split_key_value(line: &str) -> Option<(&str, &str)> {
    line.split_once([':', '：']).map(|(key_text, value_text)| (key_text, value_text.trim()))
}

/// Returns each non-empty value of `key_name` in `searched_text`, which need not be valid YAML.
pub fn scan_values_of_key<'a>(
    key_name: &'a str,
    searched_text: &'a str,
) -> impl Iterator<Item = &'a str> {
    searched_text.split(['\r', '\n']).filter_map(split_key_value).filter_map(
        move |(raw_key, value_text)| {
            let raw_key = raw_key.trim_matches(|trim_candidate_character: char| {
                !trim_candidate_character.is_alphabetic()
            });
            (raw_key.eq_ignore_ascii_case(key_name) && !value_text.is_empty()).then_some(value_text)
        },
    )
}
