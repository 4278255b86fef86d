//! Fits sentences into the lines of a report's summary.

use textwrap::core::display_width;

use super::phrases::format_list;
use super::wrap::{REPORT_LINE_WIDTH, wrap_text};

pub const MAX_SUMMARY_LINE_COUNT: usize = 5;
/// What the bullet leaves of a line.
const MAX_SUMMARY_LINE_WIDTH: usize = REPORT_LINE_WIDTH - 2;

pub fn fits_summary_line(text: &str) -> bool {
    display_width(text) <= MAX_SUMMARY_LINE_WIDTH
}

/// Returns the number of lines that `item_text` takes as one item of a summary.
pub fn count_summary_item_lines(item_text: &str) -> usize {
    wrap_text(item_text, "- ", "  ").lines().count()
}

/// Returns `text`, cut short with an ellipsis if it is wider than a line.
pub fn truncate_summary_line(text: &str) -> String {
    if fits_summary_line(text) {
        return text.into();
    }
    let prefixes = text.char_indices().map(|(prefix_end_offset, _)| &text[..prefix_end_offset]);
    let longest_prefix =
        prefixes.take_while(|prefix| display_width(prefix) < MAX_SUMMARY_LINE_WIDTH).last();
    format!("{}…", longest_prefix.unwrap_or_default().trim_end())
}

/// Returns the sentence that `format_sentence` makes of as many of `item_texts` as fit in a line, as in
/// "Ned, Tom and 3 more".
pub fn format_list_to_fit_line(
    item_texts: &[String],
    format_sentence: impl Fn(&str) -> String,
) -> String {
    let format_first_items = |shown_item_count: usize| {
        let omitted_count = item_texts.len() - shown_item_count;
        let omitted_text = (omitted_count > 0).then(|| format!("{omitted_count} more"));
        format_sentence(&format_list(
            item_texts[..shown_item_count].iter().cloned().chain(omitted_text),
        ))
    };
    let mut candidate_sentences = (1..=item_texts.len()).rev().map(format_first_items);
    candidate_sentences
        .find(|candidate_sentence| fits_summary_line(candidate_sentence))
        .unwrap_or_else(|| truncate_summary_line(&format_first_items(item_texts.len().min(1))))
}

/// Appends `sentence` to the last of `summary_lines` if it fits there, and otherwise as a new line.
pub fn append_summary_sentence(summary_lines: &mut Vec<String>, sentence: &str) {
    match summary_lines
        .last_mut()
        .filter(|last_line| fits_summary_line(&format!("{last_line} {sentence}")))
    {
        Some(last_line) => last_line.extend([" ", sentence]),
        None => summary_lines.push(truncate_summary_line(sentence)),
    }
}
