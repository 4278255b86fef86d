//! Luck that is in the thread, and in no post. A host's own text can make a guest's post look like a
//! quotation, or like part of another game.

use std::collections::{BTreeSet, VecDeque};

use super::thread::{Location, SourceSegment};
use crate::dice::Luck;
use crate::format::SeatName;
use crate::input::scan_values_of_key;

/// How far from a `luck` line its `turn` and `side` lines are searched for.
const YAML_KEY_SEARCH_RADIUS_LINES: usize = 10;

/// A `luck` line, whoever wrote it, with a `turn` and a `side` that are near it.
pub struct LuckLine {
    pub location: Location,
    pub luck_text: Luck,
    pub turn_number: u32,
    pub side: Option<SeatName>,
}

pub struct UnparsedLuckPost {
    pub luck_line: LuckLine,
    pub names_other_game: bool,
}

/// Returns the first value of each key in `nearby_lines`, if there is a valid `turn`.
fn find_turn_and_side<'a>(
    nearby_lines: impl Iterator<Item = &'a str> + Clone,
) -> Option<(u32, Option<SeatName>)> {
    let find_first_value = |yaml_key| {
        nearby_lines
            .clone()
            .flat_map(|nearby_line| scan_values_of_key(yaml_key, nearby_line))
            .next()
            .map(str::trim)
    };
    Some((
        find_first_value("turn")?.parse().ok()?,
        find_first_value("side").and_then(|raw_side| raw_side.parse().ok()),
    ))
}

/// A line is listed twice if the keys above it differ from those below it.
pub fn find_luck_lines(segment: &SourceSegment) -> Vec<LuckLine> {
    let segment_text = &segment.document.text;
    let (mut luck_lines, mut lines_above) = (Vec::new(), VecDeque::new());
    let mut remaining_lines = segment_text.lines();
    for line_number in 1.. {
        let Some(segment_line) = remaining_lines.next() else { break };
        let line_luck = scan_values_of_key("luck", segment_line)
            .flat_map(Luck::normalize)
            .find(|line_luck| !line_luck.is_documentation_example());
        if let Some(line_luck) = line_luck {
            let above_lines = lines_above.iter().rev().copied();
            let below_lines = remaining_lines.clone().take(YAML_KEY_SEARCH_RADIUS_LINES);
            // Keys can be in any order, and the host's own text may be directly above or below a post.
            let adjacent_below_lines =
                below_lines.clone().take_while(|line_below| !line_below.trim().is_empty());
            let mut turns_and_sides: Vec<_> =
                find_turn_and_side(above_lines.clone().chain(below_lines))
                    .into_iter()
                    .chain(find_turn_and_side(adjacent_below_lines.chain(above_lines)))
                    .collect();
            turns_and_sides.dedup();
            luck_lines.extend(turns_and_sides.into_iter().map(|(turn_number, side)| LuckLine {
                location: segment.locate_line(line_number),
                luck_text: line_luck.clone(),
                turn_number,
                side,
            }));
        }
        if lines_above.len() == YAML_KEY_SEARCH_RADIUS_LINES {
            lines_above.pop_front();
        }
        lines_above.push_back(segment_line);
    }
    luck_lines
}

/// Returns each of `known_luck` that `query_luck` may quote: whole, truncated, or followed by
/// markup.
pub fn iter_prefix_matching_luck<'a>(
    query_luck: &'a Luck,
    known_luck: &'a BTreeSet<&str>,
) -> impl Iterator<Item = &'a str> {
    let query_luck_text = query_luck.as_str();
    let longer_luck_texts = known_luck
        .range(query_luck_text..)
        .copied()
        .take_while(move |known_text| known_text.starts_with(query_luck_text));
    let luck_text_prefixes =
        (1..query_luck_text.len()).map(move |prefix_length| &query_luck_text[..prefix_length]);
    longer_luck_texts.chain(luck_text_prefixes.filter(|prefix| known_luck.contains(prefix)))
}
