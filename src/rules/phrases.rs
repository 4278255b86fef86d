//! Report text that rule sets share.

use super::geometry::{InchesDisplay, Point};
use crate::document::format_list;
use crate::document::summary::fits_summary_line;
use crate::format::RolledDie;

/// Formats the faces of `dice`, as in "3 5 1".
pub fn format_die_faces(dice: &[RolledDie]) -> String {
    dice.iter().map(|die| die.rolled_face.to_string()).collect::<Vec<_>>().join(" ")
}

/// Returns the phrases whose conditions are true.
pub fn filter_phrases_by_condition<const N: usize>(
    conditional_phrases: [(bool, &str); N],
) -> impl Iterator<Item = String> {
    conditional_phrases
        .into_iter()
        .filter(|(is_applicable, _)| *is_applicable)
        .map(|(_, phrase)| phrase.into())
}

/// Returns an opening post's line about terrain, unless `feature_descriptions` is empty.
pub fn format_terrain_features_line(
    feature_descriptions: impl Iterator<Item = String>,
) -> Option<String> {
    let feature_descriptions: Vec<_> = feature_descriptions.collect();
    (!feature_descriptions.is_empty())
        .then(|| format!("Terrain: {}.", feature_descriptions.join("; ")))
}

/// Formats `map_point` to a tenth of an inch, as in "4.7, 22".
pub fn format_position(map_point: Point) -> String {
    let Point { x, y } = map_point.round_to_tenths();
    format!("{}, {}", InchesDisplay(x), InchesDisplay(y))
}

const MIN_TRUNCATED_OUTCOME_COUNT: usize = 2;

/// Returns a summary line such as "Red: Ned and Tom killed; 3 wounded.", or `None` if no piece has
/// any of the outcomes. Names become counts, from the last outcome back, until the line fits. The last
/// outcomes are left out if that keeps the names of the first.
pub fn format_side_losses_line(
    side_name: &str,
    piece_names_by_outcome: &[(&str, Vec<String>)],
) -> Option<String> {
    let non_empty_outcome_groups: Vec<_> =
        piece_names_by_outcome.iter().filter(|(_, piece_names)| !piece_names.is_empty()).collect();
    let format_line = |(outcome_count, named_outcome_count): (usize, usize)| {
        let outcome_clauses = non_empty_outcome_groups[..outcome_count].iter().enumerate().map(
            |(outcome_index, (outcome_phrase, piece_names))| match outcome_index
                < named_outcome_count
            {
                true => format!("{} {outcome_phrase}", format_list(piece_names.iter().cloned())),
                false => format!("{} {outcome_phrase}", piece_names.len()),
            },
        );
        let final_punctuation =
            if outcome_count < non_empty_outcome_groups.len() { "…" } else { "." };
        format!(
            "{side_name}: {}{final_punctuation}",
            outcome_clauses.collect::<Vec<_>>().join("; ")
        )
    };
    let full_line_layouts = (1..=non_empty_outcome_groups.len())
        .rev()
        .map(|named_outcome_count| (non_empty_outcome_groups.len(), named_outcome_count));
    let truncated_line_layouts = (MIN_TRUNCATED_OUTCOME_COUNT..non_empty_outcome_groups.len())
        .rev()
        .map(|outcome_count| (outcome_count, 1));
    let fitting_line = full_line_layouts
        .chain(truncated_line_layouts)
        .map(format_line)
        .find(|candidate_line| fits_summary_line(candidate_line));
    (!non_empty_outcome_groups.is_empty())
        .then(|| fitting_line.unwrap_or_else(|| format_line((non_empty_outcome_groups.len(), 0))))
}
