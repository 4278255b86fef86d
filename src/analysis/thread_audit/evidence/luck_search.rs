//! Finds recorded luck in any line of a thread, such as one with a mistyped key, or in prose.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::FirstTurnByLuck;
use super::thread::{Location, Thread};
use crate::dice::normalize_luck_text;
use crate::input::split_words;

/// Longer lines are not searched, since the work for a line is quadratic in its length.
const MAX_SEARCHED_LINE_BYTES: usize = 400;

/// Returns the locations of the lines that have each of `turn_by_recorded_luck`, from the start of a word.
pub fn index_lines_by_recorded_luck(
    thread: &Thread,
    turn_by_recorded_luck: &FirstTurnByLuck,
) -> BTreeMap<String, Vec<Location>> {
    let mut locations_by_luck = BTreeMap::<_, Vec<_>>::new();
    for segment in
        (0..thread.sources.len()).flat_map(|source_index| thread.list_segments(source_index))
    {
        for (segment_line, line_number) in segment.document.text.lines().zip(1..) {
            // A seed text repeats the file's luck, and a quotation may repeat a seed text.
            if segment_line.len() > MAX_SEARCHED_LINE_BYTES || segment_line.contains('=') {
                continue;
            }
            let folded_line_words: Vec<_> =
                split_words(segment_line).map(normalize_luck_text).collect();
            let (folded_line, mut word_offset) = (folded_line_words.concat(), 0);
            for folded_word in &folded_line_words {
                for luck_text in
                    iter_luck_prefixes(turn_by_recorded_luck, &folded_line[word_offset..])
                {
                    locations_by_luck
                        .entry(luck_text.to_owned())
                        .or_default()
                        .push(segment.locate_line(line_number));
                }
                word_offset += folded_word.len();
            }
        }
    }
    locations_by_luck
}

/// Returns each recorded luck that the ASCII `folded_text` starts with, longest first.
fn iter_luck_prefixes<'a>(
    turn_by_recorded_luck: &FirstTurnByLuck<'a>,
    mut folded_text: &str,
) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || {
        loop {
            let (&luck_text, _) = turn_by_recorded_luck
                .range::<str, _>((Bound::Unbounded, Bound::Included(folded_text)))
                .next_back()?;
            // No other prefix is longer than what the two texts share.
            let byte_pairs = luck_text.bytes().zip(folded_text.bytes());
            let shared_length =
                byte_pairs.take_while(|(luck_byte, text_byte)| luck_byte == text_byte).count();
            if shared_length == luck_text.len() {
                folded_text = &folded_text[..shared_length.checked_sub(1)?];
                return Some(luck_text);
            }
            folded_text = &folded_text[..shared_length];
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luck_is_found_although_other_luck_sorts_between_it_and_the_line() {
        let turn_by_recorded_luck =
            ["ab", "abc", "abcd", "abcez", "b"].into_iter().zip(1..).collect();
        for (folded_text, expected_prefixes) in [
            ("abcef", &["abc", "ab"][..]),
            ("abcd", &["abcd", "abc", "ab"]),
            ("az", &[]),
            ("a", &[]),
        ] {
            let prefixes: Vec<_> =
                iter_luck_prefixes(&turn_by_recorded_luck, folded_text).collect();
            assert_eq!(prefixes, expected_prefixes, "{folded_text}");
        }
    }
}
