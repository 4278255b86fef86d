//! The address keys, which identify the game, turn and side of a set of orders.

use super::characters::split_key_value;

pub const GAME_TURN_SIDE_KEYS: [&str; 3] = ["game", "turn", "side"];
/// A longer key matches none that this module is asked about, and is not converted to lower case.
const MAX_MATCHED_KEY_LENGTH: usize = 11;

/// Whether `line` is `key: …` for one of `expected_keys`, in any letter case.
pub fn starts_with_key(line: &str, expected_keys: &[&str]) -> bool {
    let line_key = split_key_value(line).map(|(line_key, _)| line_key.trim_matches(['*', ' ']));
    line_key.is_some_and(|key_text| {
        key_text.len() <= MAX_MATCHED_KEY_LENGTH
            && expected_keys.contains(&&*key_text.to_lowercase())
    })
}

/// Splits a line such as `Turn: 2. Side: red.` before each address key. Returns `None` unless it
/// starts with an address key and has `turn` and `side` once each.
pub fn split_game_turn_side_line(line: &str) -> Option<Vec<&str>> {
    if !starts_with_key(line, &GAME_TURN_SIDE_KEYS) {
        return None;
    }
    let line_without_comment = strip_comment(line);
    let find_key_start = |(colon_index, _)| {
        let before_colon = line_without_comment[..colon_index].trim_end();
        let key_start_offset = before_colon.trim_end_matches(char::is_alphabetic).len();
        GAME_TURN_SIDE_KEYS
            .iter()
            .any(|key_name| before_colon[key_start_offset..].eq_ignore_ascii_case(key_name))
            .then_some(key_start_offset)
    };
    let later_key_offsets =
        line_without_comment.match_indices(':').skip(1).filter_map(find_key_start);
    let part_boundary_offsets: Vec<_> =
        [0].into_iter().chain(later_key_offsets).chain([line.len()]).collect();
    let key_value_segments: Vec<_> = part_boundary_offsets
        .array_windows()
        .map(|&[start_offset, end_offset]| line[start_offset..end_offset].trim_end())
        .collect();
    let has_key_once = |key_name| {
        key_value_segments
            .iter()
            .filter(|key_value_segment| starts_with_key(key_value_segment, &[key_name]))
            .count()
            == 1
    };
    (key_value_segments.len() <= GAME_TURN_SIDE_KEYS.len()
        && has_key_once("turn")
        && has_key_once("side"))
    .then_some(key_value_segments)
}

/// Whether a part of an address line contains a second key, whose value could end anywhere.
pub fn has_multiple_colons(key_value_segment: &str) -> bool {
    strip_comment(key_value_segment).matches(':').count() > 1
}

fn strip_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before_comment, _)| before_comment)
}
