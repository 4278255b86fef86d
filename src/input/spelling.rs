//! Normalizes words for comparison, and detects misspellings.

/// Returns `raw_key` in lower case, with single hyphens between its words.
pub fn normalize_key(raw_key: &str) -> String {
    let key_words = raw_key.split([' ', '\t', '_', '-']).filter(|word| !word.is_empty());
    key_words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// Returns each run of letters and digits in `text`.
pub fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Returns `text` in lower case with ASCII letters: `Æthelræd` becomes `aethelraed`.
pub fn transliterate(text: &str) -> String {
    let mut transliterated_text = String::with_capacity(text.len());
    for character in text.chars() {
        let is_non_ascii_letter = !character.is_ascii()
            && (character.is_alphabetic() || ('０'..='９').contains(&character));
        match is_non_ascii_letter.then(|| deunicode::deunicode_char(character)).flatten() {
            Some(ascii_spelling) => transliterated_text += ascii_spelling,
            None => transliterated_text.push(character),
        }
    }
    transliterated_text.to_lowercase()
}

/// Returns the one of `valid_spellings` that `raw_text` is most likely a misspelling of.
pub fn find_closest_spelling<'a>(
    raw_text: &str,
    valid_spellings: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let normalized_text = normalize_key(raw_text);
    let (edit_distance, closest_choice) = valid_spellings
        .into_iter()
        .filter(|candidate_spelling| candidate_spelling.len().abs_diff(normalized_text.len()) <= 3)
        .map(|candidate_spelling| {
            (strsim::osa_distance(&normalized_text, candidate_spelling), candidate_spelling)
        })
        .min_by_key(|&(edit_distance, _)| edit_distance)?;
    (edit_distance <= (closest_choice.len() / 3).max(1)).then_some(closest_choice)
}

/// Whether one insertion, deletion, substitution or transposition turns `left_word` into `right_word`. It
/// does not allocate, since it runs for every word of a message's prose.
pub fn is_one_edit_apart(left_word: &str, right_word: &str) -> bool {
    let common_prefix_length = left_word
        .bytes()
        .zip(right_word.bytes())
        .take_while(|(left_byte, right_byte)| left_byte == right_byte)
        .count();
    match (
        &left_word.as_bytes()[common_prefix_length..],
        &right_word.as_bytes()[common_prefix_length..],
    ) {
        ([], []) => false,
        ([_, longer_remainder @ ..], shorter_remainder)
        | (shorter_remainder, [_, longer_remainder @ ..])
            if longer_remainder == shorter_remainder =>
        {
            true
        }
        (
            [left_first_byte, left_second_byte, left_remainder @ ..],
            [right_first_byte, right_second_byte, right_remainder @ ..],
        ) if (left_first_byte, left_second_byte) == (right_second_byte, right_first_byte)
            && left_remainder == right_remainder =>
        {
            true
        }
        ([_, left_remainder @ ..], [_, right_remainder @ ..]) => left_remainder == right_remainder,
        _ => false,
    }
}
