//! English phrase formatting, and sanitization of user text.

/// Formats `count` with the matching noun: "1 die", "2 dice".
pub fn format_count(count: impl TryInto<u64>, singular_noun: &str, plural_noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!("{count} {}", if count == 1 { singular_noun } else { plural_noun })
}

/// Joins `items` as "a", "a and b" or "a, b and c".
pub fn format_list(items: impl IntoIterator<Item = String>) -> String {
    join_with_conjunction(items, "and")
}

/// Joins `items` as "a", "a or b" or "a, b or c".
pub fn format_alternatives(items: impl IntoIterator<Item = String>) -> String {
    join_with_conjunction(items, "or")
}

fn join_with_conjunction(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    match items.pop() {
        Some(last_item) if !items.is_empty() => {
            format!("{} {conjunction} {last_item}", items.join(", "))
        }
        last_item => last_item.unwrap_or_default(),
    }
}

/// Returns `text` with its first letter in upper case.
pub fn capitalize(text: &str) -> String {
    let mut remaining_characters = text.chars();
    remaining_characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(remaining_characters)
        .collect()
}

/// Whether `character` is a control character or a bidirectional override or isolate.
pub fn is_unsafe_char(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns `text` with its unsafe characters replaced. Line feeds are kept.
pub fn replace_unsafe_chars(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let sanitize_char = |character: char| match character {
        '\n' => '\n',
        '\t' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        _ if is_unsafe_char(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(sanitize_char).collect()
}

/// Applies [`replace_unsafe_chars`] to `text`, and replaces line feeds with spaces.
pub fn to_single_line(text: &str) -> String {
    replace_unsafe_chars(text).replace('\n', " ")
}

/// Sanitizes a player's `text` for use in a report sentence, where backticks delimit commands.
pub fn sanitize_user_text(text: &str) -> String {
    to_single_line(text).replace('`', "'")
}
