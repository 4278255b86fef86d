//! Quotations that have explicit marks: `>`, `|`, Discord's `>>>`, and BBCode tags.

use std::ops::Range;

use super::{LineOrigin, MessageLines};
use crate::input::extract::markup::{find_bbcode_tags, is_outside_quotes};
use crate::input::syntax::ends_in_free_text;

/// `[q]` is BoardGameGeek's.
const QUOTE_TAGS: [&str; 2] = ["quote", "q"];
/// A mark that is indented further is part of the text.
const MAX_QUOTE_MARK_INDENT: usize = 3;

fn starts_with_quote_mark(line: &str, quote_mark: char) -> bool {
    let unindented_line = line.trim_start_matches(' ');
    line.len() - unindented_line.len() <= MAX_QUOTE_MARK_INDENT
        && unindented_line.starts_with(quote_mark)
}

fn is_table_row(line: &str) -> bool {
    line.trim_end().ends_with('|') && line.matches('|').count() > 2
}

impl MessageLines<'_> {
    pub(super) fn mark_quote_prefixes(&mut self, line_indices: Range<usize>, is_mail: bool) {
        for line_index in line_indices.clone() {
            let line_text = self.get_line(line_index);
            if !starts_with_quote_mark(line_text, '>') {
                continue;
            }
            // In a mail `>>>` is a third level of quotation, and its neighbours have marks too.
            let has_quoted_neighbour = || {
                let mut neighbour_indices =
                    [line_index.wrapping_sub(1), line_index + 1].into_iter();
                neighbour_indices.any(|neighbour_index| {
                    line_indices.contains(&neighbour_index)
                        && starts_with_quote_mark(self.get_line(neighbour_index), '>')
                })
            };
            if !is_mail && line_text.starts_with(">>> ") && !has_quoted_neighbour() {
                return self.mark_quoted(line_index..line_indices.end);
            }
            self.line_origins[line_index] = LineOrigin::Quoted;
        }
    }

    /// Marks lines that start with a bar or a full-width `>`. `||` is a spoiler mark, not a quotation.
    pub(super) fn mark_pipe_prefixes(&mut self, line_indices: Range<usize>) {
        for line_index in line_indices {
            let line_text = self.get_line_if_by_sender(line_index).unwrap_or_default();
            let has_pipe_prefix = starts_with_quote_mark(line_text, '|')
                && !line_text.trim_start().starts_with("||")
                && !is_table_row(line_text);
            if has_pipe_prefix
                || starts_with_quote_mark(line_text, '│')
                || starts_with_quote_mark(line_text, '＞')
            {
                self.line_origins[line_index] = LineOrigin::Quoted;
            }
        }
    }

    /// Returns whether a tag is left open, as one is before `line_indices` if `was_in_quote_tag`.
    pub(super) fn mark_quote_tags(
        &mut self,
        line_indices: Range<usize>,
        was_in_quote_tag: bool,
    ) -> bool {
        let (mut quotation_depth, mut last_tag_line_index) =
            (0_u32, was_in_quote_tag.then_some(line_indices.start));
        for line_index in line_indices {
            let line_text = self.get_line(line_index);
            let mut bbcode_quote_tags = find_bbcode_tags(line_text)
                .filter(|quote_tag| quote_tag.is_any_of(&QUOTE_TAGS))
                .peekable();
            // A tag in a player's free text is literal, unless it ends both line and quotation.
            let are_tags_in_player_text = bbcode_quote_tags.peek().is_some_and(|quote_tag| {
                ends_in_free_text(line_text)
                    || !(quote_tag.is_closing
                        || is_outside_quotes(line_text, quote_tag.byte_range.start))
            });
            let (was_in_quotation, line_end_offset) =
                (quotation_depth > 0, line_text.trim_end().len());
            let (mut unquoted_text, mut unquoted_start_offset, mut reopened_line_index) =
                (String::new(), None, None);
            for quote_tag in bbcode_quote_tags.filter(|quote_tag| {
                !are_tags_in_player_text
                    || (was_in_quotation
                        && quote_tag.is_closing
                        && quote_tag.byte_range.end == line_end_offset)
            }) {
                match (quotation_depth, quote_tag.is_closing) {
                    (0, false) => {
                        unquoted_text += &line_text
                            [unquoted_start_offset.unwrap_or(0)..quote_tag.byte_range.start]
                    }
                    // The quotation seemed to have ended, but this tag shows that it continued.
                    (0, true) => reopened_line_index = reopened_line_index.or(last_tag_line_index),
                    _ => {}
                }
                quotation_depth = if quote_tag.is_closing {
                    quotation_depth.saturating_sub(1)
                } else {
                    quotation_depth + 1
                };
                (unquoted_start_offset, last_tag_line_index) =
                    (Some(quote_tag.byte_range.end), Some(line_index));
            }
            match unquoted_start_offset {
                None if quotation_depth == 0 => continue,
                Some(start_offset) if quotation_depth == 0 => {
                    unquoted_text += &line_text[start_offset..]
                }
                _ => {}
            }
            self.mark_quoted(reopened_line_index.unwrap_or(line_index)..line_index + 1);
            if !unquoted_text.trim().is_empty() {
                self.line_origins[line_index] = LineOrigin::WrittenBySender;
                self.unquoted_fragments_by_line.insert(line_index, unquoted_text);
            }
        }
        quotation_depth > 0
    }
}
