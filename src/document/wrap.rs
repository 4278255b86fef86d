//! Wraps a paragraph to the width of a report.

use textwrap::{Options, WordSplitter};

use super::phrases::to_single_line;

/// The default line width in columns. Only hashes, luck and commands, which must not be split, exceed it.
pub const REPORT_LINE_WIDTH: usize = 80;
/// A longer word is not a key, and joining it to the previous word would make lines too long.
const MAX_KEY_LIKE_WORD_LENGTH: usize = 23;
const BLOCK_QUOTE_MARKERS: [char; 2] = ['|', '>'];
/// Every format writes it as a plain space.
pub const NO_BREAK_SPACE: &str = "\u{a0}";

/// Returns `text` with spaces at which no line is broken, for what an audit must find on one line.
pub fn prevent_line_breaks(text: &str) -> String {
    text.replace(' ', NO_BREAK_SPACE)
}

/// Joins each word that has a colon to the previous word with a no-break space, so that a player's
/// name or reason cannot be wrapped into a line that parses as `key: value`. A word that starts with
/// a quote mark is joined too, as its line would read as a quotation.
fn prevent_breaks_before_key_like_words(text: &str) -> String {
    let mut joined_text = String::with_capacity(text.len() + 8);
    let mut remaining_words = text.split(' ').filter(|word| !word.is_empty()).peekable();
    while let Some(word) = remaining_words.next() {
        let resembles_key = word.contains([':', '：'])
            || remaining_words.peek().is_some_and(|next_word| next_word.starts_with([':', '：']));
        let word_separator = if (resembles_key && word.len() <= MAX_KEY_LIKE_WORD_LENGTH)
            || word.starts_with(BLOCK_QUOTE_MARKERS)
        {
            NO_BREAK_SPACE
        } else {
            " "
        };
        joined_text.extend((!joined_text.is_empty()).then_some(word_separator));
        joined_text += word;
    }
    joined_text
}

/// Calls [`wrap_text_to_width`] with the default line width.
pub fn wrap_text(text: &str, first_line_prefix: &str, continuation_prefix: &str) -> String {
    wrap_text_to_width(text, [first_line_prefix, continuation_prefix], REPORT_LINE_WIDTH)
}

/// Wraps `text` as one paragraph. Words and commands in backticks are not split, to allow copying.
pub fn wrap_text_to_width(
    text: &str,
    [first_line_prefix, continuation_prefix]: [&str; 2],
    line_width: usize,
) -> String {
    let wrap_options =
        Options::new(line_width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let wrap_options =
        wrap_options.initial_indent(first_line_prefix).subsequent_indent(continuation_prefix);
    let single_line_text = to_single_line(text);
    let protect_code_span = |(span_index, span_text): (usize, &str)| {
        let is_unbreakable_code =
            span_index % 2 == 1 && span_text.len() + continuation_prefix.len() + 3 <= line_width;
        if is_unbreakable_code { prevent_line_breaks(span_text) } else { span_text.into() }
    };
    let code_protected_text = single_line_text
        .split('`')
        .enumerate()
        .map(protect_code_span)
        .collect::<Vec<_>>()
        .join("`");
    let key_protected_text = if code_protected_text.contains([':', '：'])
        || code_protected_text.contains(BLOCK_QUOTE_MARKERS)
    {
        prevent_breaks_before_key_like_words(&code_protected_text)
    } else {
        code_protected_text
    };
    textwrap::fill(&key_protected_text, wrap_options).replace(NO_BREAK_SPACE, " ")
}
