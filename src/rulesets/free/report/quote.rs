//! Quotes user text in a report, where it must not be mistaken for report text or for orders.

use unicode_normalization::UnicodeNormalization;

use crate::rulesets::free::model::RESERVED_ORDER_KEYS;

/// The ratio sign, which looks like a colon but is not one to YAML.
const COLON_LOOKALIKE: char = '\u{2236}';

/// Returns `text` in quotation marks that it cannot close. A table may wrap it at any character, so
/// no part of it may look like the start of an order.
pub fn quote_report_text(text: &str) -> String {
    let (mut quoted_text, mut normalized_prefix) = (String::from('"'), String::new());
    for character in text.chars() {
        quoted_text.push(match character {
            '"' | '\u{201c}'..='\u{201f}' | '\u{2033}' | '\u{2ba}' | '\u{ff02}' | '`' => '\'',
            ':' | '\u{ff1a}'
                if RESERVED_ORDER_KEYS
                    .iter()
                    .chain(&["actions"])
                    .any(|reserved_key| normalized_prefix.ends_with(reserved_key)) =>
            {
                COLON_LOOKALIKE
            }
            _ => character,
        });
        let character_ascii_decomposition = character.nfkd().filter(char::is_ascii_alphanumeric);
        normalized_prefix.extend(
            character_ascii_decomposition
                .map(|decomposed_character| decomposed_character.to_ascii_lowercase()),
        );
    }
    quoted_text + "\""
}

pub fn quote_list(items: &[String]) -> String {
    items.iter().map(|item| quote_report_text(item)).collect::<Vec<_>>().join(", ")
}
