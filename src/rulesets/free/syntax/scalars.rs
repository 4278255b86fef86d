//! Reads and writes the scalars that orders and scenarios share.

use unicode_normalization::UnicodeNormalization;

use crate::input::{Diagnostic, YamlNode, YamlValue, undo_autocorrect};
use crate::rulesets::free::model::{ComponentError, SyntaxHint};
use crate::rulesets::free::play::check_integer_magnitude;

/// Replaces each run of whitespace with one space, and trims the ends.
pub fn collapse_whitespace(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits `text` at the first whole-word, case-insensitive match of `separator_word`.
pub fn split_once_at_word(text: &str, separator_word: &str) -> Option<(String, String)> {
    let words: Vec<_> = text.split_whitespace().collect();
    let word_index = words
        .iter()
        .position(|candidate_word| candidate_word.eq_ignore_ascii_case(separator_word))?;
    Some((words[..word_index].join(" "), words[word_index + 1..].join(" ")))
}

/// Returns `text` without its first word, if that is `verb`.
pub fn strip_leading_verb<'a>(text: &'a str, verb: &str) -> Option<&'a str> {
    let (first_word, later_words) = text.trim_start().split_once(char::is_whitespace)?;
    first_word.eq_ignore_ascii_case(verb).then_some(later_words)
}

/// Replaces a minus sign or a dash with a hyphen, and curly quotes with straight ones.
pub fn normalize_dashes_and_quotes(text: &str) -> String {
    text.replace('−', "-").chars().map(undo_autocorrect).collect()
}

pub fn parse_signed_number(word: &str) -> Option<i32> {
    Some(normalize_dashes_and_quotes(word))
        .filter(|normalized_word| normalized_word.starts_with(['+', '-']))?
        .parse()
        .ok()
}

/// Returns the text in NFC, which a CSV file or an escape in YAML may not be.
pub fn read_scalar_text(node: &YamlNode) -> Result<String, Diagnostic> {
    (node.as_text().map(|text| collapse_whitespace(text).nfc().collect()))
        .map_err(|diagnostic| diagnostic.with_hint(SyntaxHint::QuoteItemWithColon.to_string()))
}

/// Returns the items of a list, including blank ones. A scalar is a list of one.
pub fn list_item_nodes(list_node: &YamlNode) -> Vec<&YamlNode> {
    match &list_node.value {
        YamlValue::List(item_nodes) => item_nodes
            .iter()
            .filter(|item_node| item_node.value != YamlValue::CommaBetweenDigits)
            .collect(),
        YamlValue::Empty => Vec::new(),
        _ => vec![list_node],
    }
}

pub fn read_text_list(list_node: &YamlNode) -> Result<Vec<String>, Diagnostic> {
    list_item_nodes(&list_node.restore_ambiguous_comments())
        .into_iter()
        .map(read_scalar_text)
        .collect()
}

pub fn read_bounded_integer(node: &YamlNode) -> Result<i64, Diagnostic> {
    let integer_text = node.as_text()?;
    (normalize_dashes_and_quotes(integer_text).trim().parse())
        .map_err(|_| ComponentError::InvalidInteger { integer_text: integer_text.into() })
        .and_then(check_integer_magnitude)
        .map_err(|error| node.create_diagnostic(error))
}

/// Returns the one of `known_spellings` that equals `typed_text`, or else the only one that differs from it just
/// in letter case, spaces, quotation marks and final full stops.
pub fn find_matching_spelling<'a>(
    typed_text: &str,
    known_spellings: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let to_comparison_key = |text: &str| {
        normalize_dashes_and_quotes(&text.nfc().collect::<String>())
            .to_lowercase()
            .trim_end_matches(['.', '…'])
            .replace([' ', '"', '\''], "")
    };
    let mut matching_spellings = Vec::from_iter(known_spellings);
    if let Some(exact_spelling) =
        matching_spellings.iter().copied().find(|spelling| *spelling == typed_text)
    {
        return Some(exact_spelling);
    }
    let comparison_key = to_comparison_key(typed_text);
    matching_spellings.retain(|spelling| to_comparison_key(spelling) == comparison_key);
    matching_spellings.dedup();
    matching_spellings.pop().filter(|_| matching_spellings.is_empty())
}

/// Returns the spelling of `typed_text` in `known_spellings`, or else `typed_text` itself for validation to reject.
pub fn resolve_spelling<'a>(
    typed_text: &str,
    known_spellings: impl IntoIterator<Item = &'a str>,
) -> String {
    find_matching_spelling(typed_text, known_spellings).unwrap_or(typed_text).into()
}

/// Returns `text` in quotes, escaping each character that the parser would normalize as autocorrect.
pub fn double_quote_yaml_scalar(text: &str) -> String {
    let escape_char = |character: char| match character {
        ' '..='~' if !"\"\\".contains(character) => character.to_string(),
        '\u{c0}'..'\u{2000}' if character.is_alphabetic() => character.to_string(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escape_char).collect::<String>())
}

pub fn write_text_list(items: &[String]) -> String {
    format!(
        "[{}]",
        items.iter().map(|item| double_quote_yaml_scalar(item)).collect::<Vec<_>>().join(", ")
    )
}
