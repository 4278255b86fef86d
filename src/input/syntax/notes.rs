//! A scenario's `notes`, which are prose and must not be read as keys, comments, quotations or markup.

use std::borrow::Cow;
use std::ops::Range;

use super::characters::{measure_indent_and_trim, split_key_value, strip_bullet};
use super::free_text::{is_quoted_or_block_scalar, parse_free_text_value};
use super::punctuation::quote_scalar;

/// The lines of a scenario that has a top-level `notes` key.
struct ScenarioNotesLocation<'a> {
    /// The indent and the trimmed text of each line of the scenario.
    scenario_indents_and_lines: Vec<(usize, &'a str)>,
    key_line_index: usize,
    text_after_key: &'a str,
    continuation_line_range: Range<usize>,
}

impl<'a> ScenarioNotesLocation<'a> {
    fn find_in_scenario(scenario_text: &'a str) -> Option<Self> {
        let scenario_indents_and_lines: Vec<_> =
            scenario_text.lines().map(measure_indent_and_trim).collect();
        let starts_with_given_key = |line_text: &str, expected_key: &str| {
            split_key_value(line_text)
                .is_some_and(|(raw_key, _)| raw_key.trim_end().eq_ignore_ascii_case(expected_key))
        };
        let rules_key_indents = scenario_indents_and_lines
            .iter()
            .filter(|(_, trimmed_line)| starts_with_given_key(trimmed_line, "rules"))
            .map(|&(indent_width, _)| indent_width);
        let key_indent = rules_key_indents.min().unwrap_or(0);
        let key_line_index =
            scenario_indents_and_lines.iter().position(|&(indent_width, trimmed_line)| {
                indent_width == key_indent && starts_with_given_key(trimmed_line, "notes")
            })?;
        let (_, text_after_key) = split_key_value(scenario_indents_and_lines[key_line_index].1)?;
        let later_lines = &scenario_indents_and_lines[key_line_index + 1..];
        let text_indent = later_lines
            .iter()
            .find(|(_, trimmed_line)| !trimmed_line.is_empty())
            .map_or(0, |&(indent_width, _)| indent_width);
        let continues_notes_entry = |&&(indent_width, trimmed_line): &&(usize, &str)| {
            trimmed_line.is_empty()
                || indent_width >= text_indent.max(key_indent + 1)
                || (text_after_key.is_empty() && strip_bullet(trimmed_line).is_some())
        };
        let continuation_count = later_lines.iter().take_while(continues_notes_entry).count();
        let continuation_line_range = key_line_index + 1..key_line_index + 1 + continuation_count;
        Some(Self {
            scenario_indents_and_lines,
            key_line_index,
            text_after_key,
            continuation_line_range,
        })
    }

    /// A quoted or block scalar has its YAML meaning, and any other text is as typed.
    fn read_value(&self) -> String {
        // As in `say`, `#` starts a comment only after a delimited value.
        let first_line = (self.text_after_key.rsplit_once(" #"))
            .map(|(value_before_comment, _)| value_before_comment.trim_end())
            .filter(|value_before_comment| {
                is_quoted_or_block_scalar(value_before_comment, value_before_comment)
            })
            .unwrap_or(self.text_after_key);
        let continuation_lines =
            &self.scenario_indents_and_lines[self.continuation_line_range.clone()];
        let mut text_lines =
            continuation_lines.iter().filter(|(_, trimmed_line)| !trimmed_line.is_empty());
        let text_indent = text_lines.clone().next().map_or(0, |&(indent_width, _)| indent_width);
        let last_line =
            text_lines.next_back().map_or(first_line, |&(_, trimmed_line)| trimmed_line);
        if is_quoted_or_block_scalar(first_line, last_line)
            && let Ok(parsed_notes_text) = parse_free_text_value(first_line, continuation_lines)
        {
            return parsed_notes_text;
        }
        let format_line = |&(indent_width, trimmed_line): &(usize, &str)| {
            format!(
                "\n{:width$}{trimmed_line}",
                "",
                width = indent_width.saturating_sub(text_indent)
            )
        };
        first_line.to_owned() + &continuation_lines.iter().map(format_line).collect::<String>()
    }
}

/// Rewrites the `notes` entry of `scenario_text` as one escaped line. Every other line keeps its number.
pub fn escape_notes_entry(scenario_text: &str) -> Cow<'_, str> {
    let Some(notes_location) = ScenarioNotesLocation::find_in_scenario(scenario_text) else {
        return scenario_text.into();
    };
    let (key_indent, _) = notes_location.scenario_indents_and_lines[notes_location.key_line_index];
    let rewrite_line = |(line_index, raw_line): (usize, &str)| match line_index {
        _ if line_index == notes_location.key_line_index => {
            format!(
                "{:key_indent$}notes: {}\n",
                "",
                quote_scalar(notes_location.read_value().trim())
            )
        }
        _ if notes_location.continuation_line_range.contains(&line_index) => "\n".into(),
        _ => format!("{raw_line}\n"),
    };
    scenario_text.lines().enumerate().map(rewrite_line).collect::<String>().into()
}

/// Returns the number of the first line after `notes` that is not a comment, unless it closes a
/// code block or starts a signature.
pub fn find_line_number_after_notes(scenario_text: &str) -> Option<u32> {
    let notes_location = ScenarioNotesLocation::find_in_scenario(scenario_text)?;
    let mut later_lines = notes_location
        .scenario_indents_and_lines
        .iter()
        .zip(1..)
        .skip(notes_location.continuation_line_range.end);
    let ((_, following_line_text), line_number) =
        later_lines.find(|((_, candidate_line_text), _)| {
            !candidate_line_text.is_empty() && !candidate_line_text.starts_with("# ")
        })?;
    (!(following_line_text.starts_with("```")
        || following_line_text.starts_with("[/")
        || *following_line_text == "--"))
        .then_some(line_number)
}
