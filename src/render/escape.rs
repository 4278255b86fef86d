//! Keeps a forum from parsing text as markup.

use crate::document::to_single_line;
use crate::document::wrap::NO_BREAK_SPACE;

/// An invisible character that stops a forum from recognizing a tag, a mention or a link.
pub(super) const WORD_JOINER: char = '\u{2060}';

/// Inserts a word joiner between each pair of characters in `text` that matches `is_markup_pair`.
fn insert_word_joiners(text: &str, is_markup_pair: impl Fn(char, char) -> bool) -> String {
    let (mut output_text, mut characters) =
        (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(character) = characters.next() {
        output_text.push(character);
        output_text.extend(
            characters
                .peek()
                .filter(|&&next_character| is_markup_pair(character, next_character))
                .map(|_| WORD_JOINER),
        );
    }
    output_text
}

/// Whether the pair starts a mention, tag or fence. Some forums parse these even in a code block.
fn is_tag_or_mention_start(first_character: char, next_character: char) -> bool {
    match first_character {
        '@' => true,
        '[' | '<' => next_character.is_alphabetic() || "/*#!".contains(next_character),
        '`' => next_character == '`',
        _ => false,
    }
}

/// Whether the pair starts something that automatic typography replaces, such as `--` or `...`.
fn is_smart_punctuation_start(first_character: char, next_character: char) -> bool {
    matches!(
        (first_character, next_character),
        ('-' | '+' | '<', '-') | ('-', '>') | ('.' | '?' | '!', '.')
    ) || (first_character == next_character && "?!,".contains(first_character))
}

/// Whether the pair starts a mention, tag, fence, link, reference or emoticon.
fn is_inline_markup_start(first_character: char, next_character: char) -> bool {
    is_tag_or_mention_start(first_character, next_character)
        || (matches!(first_character, ':' | '#' | '&')
            && !next_character.is_whitespace()
            && !(first_character == ':' && next_character.is_ascii_digit()))
        || (first_character == '[' && !next_character.is_whitespace())
        || (matches!(first_character, '.' | '/') && next_character.is_alphabetic())
        || (matches!(first_character, ';' | '8') && next_character == ')')
}

/// Splits `text_with_backticks` at backticks. Each span comes with whether it is inline code.
pub fn split_code_spans(text_with_backticks: &str) -> impl Iterator<Item = (bool, &str)> {
    let total_backtick_count = text_with_backticks.matches('`').count();
    text_with_backticks.split('`').enumerate().map(move |(span_index, span_text)| {
        (span_index % 2 == 1 && span_index < total_backtick_count, span_text)
    })
}

/// Returns `text` as one line with plain spaces.
pub(super) fn to_line_with_plain_spaces(text: &str) -> String {
    to_single_line(text).replace(NO_BREAK_SPACE, " ")
}

/// Escapes `text` for a context in which a forum parses markup.
pub(super) fn escape_inline_text(text: &str) -> String {
    insert_word_joiners(text, is_inline_markup_start)
}

/// Escapes `text` for a context in which a forum parses markup, and may apply automatic typography.
pub(super) fn escape_prose(text: &str) -> String {
    let escaped_text = insert_word_joiners(&escape_inline_text(text), is_smart_punctuation_start);
    // Automatic typography also replaces `(c)`, `(r)` and `(tm)`.
    let could_form_typographic_symbol = |text_after_parenthesis: &str| {
        text_after_parenthesis.split_once(')').is_some_and(|(parenthesized_text, _)| {
            parenthesized_text.len() <= 2 && parenthesized_text.chars().all(char::is_alphabetic)
        })
    };
    let mut parts_split_at_parentheses = escaped_text.split('(');
    let text_before_first_parenthesis =
        parts_split_at_parentheses.next().unwrap_or_default().to_owned();
    parts_split_at_parentheses.fold(
        text_before_first_parenthesis,
        |joined_text, text_after_parenthesis| {
            if could_form_typographic_symbol(text_after_parenthesis) {
                format!("{joined_text}({WORD_JOINER}{text_after_parenthesis}")
            } else {
                format!("{joined_text}({text_after_parenthesis}")
            }
        },
    )
}

/// Escapes `text`, which a player may have written, for a code block or inline code.
pub(super) fn escape_player_text_in_code(text: &str) -> String {
    insert_word_joiners(text, is_tag_or_mention_start)
}

/// Escapes `text`, which the program generates and must work when it is copied, for a code block.
pub(super) fn escape_generated_text_in_code(text: &str) -> String {
    insert_word_joiners(text, |character, next_character| {
        matches!((character, next_character), ('[', '/') | ('`', '`') | ('@', _))
    })
}
