//! Rewrites text as people type it into valid YAML, keeping track of its line numbers.

use std::collections::BTreeMap;

use super::address::{has_multiple_colons, split_game_turn_side_line};
use super::characters::{measure_indent_and_trim, normalize_spaces_and_invisibles, strip_bullet};
use super::free_text::{has_roll_purpose, parse_free_text_value, split_free_text_entry};
use super::indent::IndentStack;
use super::punctuation::{
    AmbiguousComment, NormalizedYamlLine, normalize_punctuation, quote_scalar,
};
use crate::input::diagnostic::{Diagnostic, DiagnosticKind, Diagnostics};

/// Maps line numbers of the rewritten YAML to those of the user's input.
#[derive(Default)]
pub struct LineNumberMap {
    /// The number of input lines before the text.
    line_offset: u32,
    /// The YAML lines, in ascending order, that were split off the line above.
    inserted_line_numbers: Vec<usize>,
    /// The ambiguous comments that were removed, by input line number.
    ambiguous_comments_by_line: BTreeMap<u32, AmbiguousComment>,
}

impl LineNumberMap {
    pub fn to_input_line_number(&self, yaml_line_number: usize) -> u32 {
        let inserted_line_count = self
            .inserted_line_numbers
            .partition_point(|&inserted_line_number| inserted_line_number <= yaml_line_number);
        self.line_offset + (yaml_line_number - inserted_line_count) as u32
    }

    /// Returns `scalar_text` with the ambiguous comments that interrupted or ended it on the input
    /// lines `scalar_first_line_number..=scalar_last_line_number`, or `None` if there were none.
    pub fn restore_comments_in_scalar(
        &self,
        scalar_text: &str,
        scalar_first_line_number: u32,
        scalar_last_line_number: u32,
    ) -> Option<String> {
        let (mut restored_text, mut remaining_text) = (String::new(), scalar_text);
        let scalar_line_range =
            scalar_first_line_number..=scalar_last_line_number.max(scalar_first_line_number);
        for (&line_number, ambiguous_yaml_comment) in
            self.ambiguous_comments_by_line.range(scalar_line_range)
        {
            let word_before_comment = &*ambiguous_yaml_comment.preceding_word;
            let comment_insertion_offset = match line_number < scalar_last_line_number {
                true => remaining_text
                    .find(word_before_comment)
                    .map(|word_start_offset| word_start_offset + word_before_comment.len()),
                false => {
                    remaining_text.ends_with(word_before_comment).then_some(remaining_text.len())
                }
            };
            if let Some(comment_insertion_offset) = comment_insertion_offset
                .filter(|_| word_before_comment.is_empty() == scalar_text.is_empty())
            {
                restored_text.extend([
                    &remaining_text[..comment_insertion_offset],
                    " ",
                    &ambiguous_yaml_comment.text,
                ]);
                remaining_text = &remaining_text[comment_insertion_offset..];
            }
        }
        (!restored_text.is_empty())
            .then(|| format!("{}{remaining_text}", restored_text.trim_start()))
    }
}

/// Rewrites `input_text`, which has `line_offset` lines before it in the input.
///
/// # Errors
/// If a key or an item is indented under free text, or an address line has other keys.
pub fn normalize_yaml(
    input_text: &str,
    line_offset: u32,
    diagnostics: &mut Diagnostics,
) -> Result<(String, LineNumberMap), Diagnostic> {
    let whitespace_normalized_text = normalize_spaces_and_invisibles(input_text);
    let mut line_number_map = LineNumberMap { line_offset, ..LineNumberMap::default() };
    if whitespace_normalized_text.trim_start().starts_with('{') {
        return Ok((whitespace_normalized_text.into_owned(), line_number_map));
    }
    let indents_and_lines: Vec<_> =
        whitespace_normalized_text.lines().map(measure_indent_and_trim).collect();
    let mut output_yaml = String::with_capacity(whitespace_normalized_text.len() + 64);
    let (mut line_index, mut bracket_depth, mut indent_stack) = (0, 0, IndentStack::default());
    while let Some(&(indent_width, trimmed_line)) = indents_and_lines.get(line_index) {
        let (line_number, mut consumed_line_count) = (line_offset + line_index as u32 + 1, 1);
        if let Some(key_value_segments) =
            split_game_turn_side_line(trimmed_line).filter(|_| bracket_depth == 0)
        {
            if key_value_segments
                .iter()
                .any(|key_value_segment| has_multiple_colons(key_value_segment))
            {
                return Err(Diagnostic::new(line_number, DiagnosticKind::ExtraKeysOnLine));
            }
            let indent_spaces = " ".repeat(indent_stack.align_key_indent(indent_width));
            indent_stack.set_expects_nested_value(false);
            for key_value_segment in &key_value_segments {
                let key_value_segment = normalize_punctuation(key_value_segment, 0).text;
                output_yaml.extend([
                    &indent_spaces,
                    key_value_segment.trim_end_matches([',', ';', '/', '|', '-', ' ']),
                    "\n",
                ]);
            }
            let first_segment_output_line_number =
                line_index + 1 + line_number_map.inserted_line_numbers.len();
            line_number_map.inserted_line_numbers.extend(
                first_segment_output_line_number + 1
                    ..first_segment_output_line_number + key_value_segments.len(),
            );
            line_index += 1;
            continue;
        }
        let list_item_text = strip_bullet(trimmed_line).filter(|_| bracket_depth == 0);
        let unbulleted_text = list_item_text.unwrap_or(trimmed_line);
        let bullet_width =
            trimmed_line[..trimmed_line.len() - unbulleted_text.len()].chars().count();
        let normalized_line = match split_free_text_entry(unbulleted_text)
            .filter(|_| bracket_depth == 0)
        {
            Some((free_text_key, first_value_line)) => {
                let continues_free_text = |&&(next_indent, next_line): &&(usize, &str)| {
                    next_line.is_empty() || next_indent > indent_width + bullet_width
                };
                consumed_line_count += indents_and_lines[line_index + 1..]
                    .iter()
                    .take_while(continues_free_text)
                    .count();
                let free_text_result = parse_free_text_value(
                    first_value_line,
                    &indents_and_lines[line_index + 1..line_index + consumed_line_count],
                );
                let free_text = free_text_result.map_err(|continuation_index| {
                    let diagnostic_kind = DiagnosticKind::IndentedUnderText { key: free_text_key };
                    Diagnostic::new(line_number + 1 + continuation_index as u32, diagnostic_kind)
                })?;
                let quoted_entry_text = format!("{free_text_key}: {} ", quote_scalar(&free_text));
                NormalizedYamlLine {
                    text: quoted_entry_text,
                    has_key: true,
                    bracket_depth,
                    ambiguous_comment: None,
                }
            }
            None if list_item_text.is_some() && has_roll_purpose(unbulleted_text) => {
                NormalizedYamlLine {
                    text: quote_scalar(unbulleted_text),
                    has_key: false,
                    ambiguous_comment: None,
                    bracket_depth,
                }
            }
            None => normalize_punctuation(unbulleted_text, bracket_depth),
        };
        let yaml_column = match list_item_text {
            None if normalized_line.text.is_empty() => None,
            None if ["---", "%YAML"]
                .iter()
                .any(|document_marker| trimmed_line.starts_with(document_marker)) =>
            {
                indent_stack = IndentStack::default();
                Some(0)
            }
            None if bracket_depth > 0 => Some(indent_stack.get_nested_column()),
            None if !normalized_line.has_key => {
                indent_stack.align_continuation_indent(indent_width).or_else(|| {
                    diagnostics.add(Diagnostic::new(line_number, DiagnosticKind::UnexpectedLine));
                    None
                })
            }
            None => Some(indent_stack.align_key_indent(indent_width)),
            Some(_) => Some(indent_stack.align_list_item_indent(indent_width)),
        };
        if let Some(yaml_column) = yaml_column {
            if list_item_text.is_some() && normalized_line.has_key {
                indent_stack.push_item_key_level(bullet_width);
            }
            indent_stack.set_expects_nested_value(
                normalized_line.text.is_empty() || normalized_line.text.ends_with(':'),
            );
            output_yaml.extend(std::iter::repeat_n(' ', yaml_column));
            output_yaml
                .extend([if list_item_text.is_some() { "- " } else { "" }, &normalized_line.text]);
            bracket_depth = normalized_line.bracket_depth;
            if let Some(ambiguous_yaml_comment) = normalized_line.ambiguous_comment {
                line_number_map
                    .ambiguous_comments_by_line
                    .insert(line_number, ambiguous_yaml_comment);
            }
        }
        output_yaml.extend(std::iter::repeat_n('\n', consumed_line_count));
        line_index += consumed_line_count;
    }
    Ok((output_yaml, line_number_map))
}
