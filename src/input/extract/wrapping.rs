//! Recognizes the tail of a line that a mail program has wrapped.

use super::lexicon::{Lexicon, LineKind};
use super::scanner::ScannedLine;
use crate::input::syntax::ends_in_free_text;

/// Mail programs wrap between the default and the maximum width, and phones from the minimum.
const MIN_WRAP_WIDTH: usize = 40;
const DEFAULT_WRAP_WIDTH: usize = 72;
const MAX_WRAP_WIDTH: usize = 80;
/// A longer word, such as a link, would overflow any line, and so is no evidence of wrapping.
const MAX_NEXT_WORD_WIDTH: usize = 16;
/// A line that ends in a word this short, such as `of`, `de` or `von`, is unfinished.
const MAX_TRAILING_PREPOSITION_LENGTH: usize = 3;

/// The widths, in characters, of the input lines that make up one logical line.
#[derive(Clone, Copy)]
pub struct LineWrapState {
    last_line_width: usize,
    widest_line_width: usize,
}

impl LineWrapState {
    pub fn new(first_scanned_line: &ScannedLine) -> Self {
        let line_character_count =
            first_scanned_line.indent + first_scanned_line.text.chars().count();
        Self { last_line_width: line_character_count, widest_line_width: line_character_count }
    }

    pub fn record_continuation_width(&mut self, continuation_line: &ScannedLine) {
        self.last_line_width = Self::new(continuation_line).last_line_width;
        self.widest_line_width = self.widest_line_width.max(self.last_line_width);
    }

    /// Returns the width that the last line would have had with the first word of `next_line`, if that
    /// is too wide for some mail program.
    fn get_unwrapped_width_if_overflowing(self, next_line: &ScannedLine) -> Option<usize> {
        let first_word_width = next_line
            .text
            .split(' ')
            .next()
            .map_or(0, |first_word| first_word.chars().count().min(MAX_NEXT_WORD_WIDTH));
        let width_with_next_word = self.last_line_width + 1 + first_word_width;
        (self.last_line_width <= MAX_WRAP_WIDTH
            && width_with_next_word > self.widest_line_width.max(MIN_WRAP_WIDTH))
        .then_some(width_with_next_word)
    }

    /// Whether the last line was too full for the first word of `next_line` at the default width.
    pub fn would_wrap_at_default_width(self, next_line: &ScannedLine) -> bool {
        self.get_unwrapped_width_if_overflowing(next_line)
            .is_some_and(|overflow_width| overflow_width > DEFAULT_WRAP_WIDTH)
    }

    /// Whether `next_line`, which directly follows `previous_line`, is the rest of it.
    pub fn is_wrapped_continuation(
        self,
        previous_line: &ScannedLine,
        next_line: &ScannedLine,
        lexicon: &Lexicon,
    ) -> bool {
        if next_line.kind != LineKind::Text || next_line.indent > 0 {
            return false;
        }
        let overflow_width = self.get_unwrapped_width_if_overflowing(next_line);
        let is_previous_line_full = self.would_wrap_at_default_width(next_line);
        let is_capitalized = next_line.text.starts_with(char::is_uppercase);
        let ends_in_comma = previous_line.text.ends_with(',');
        let previous_line_is_comment = previous_line.kind == LineKind::Comment;
        let Some(grammar) = &lexicon.grammar else {
            return is_previous_line_full
                || (!previous_line_is_comment
                    && (ends_in_comma || (overflow_width.is_some() && !is_capitalized)));
        };
        let next_line_terms = grammar.parse_terms(&next_line.text);
        if previous_line_is_comment {
            let is_in_code_span =
                previous_line.text.matches('`').count() % 2 == 1 && next_line.text.contains('`');
            is_in_code_span || (is_previous_line_full && !lexicon.resembles_order(&next_line.text))
        } else if ends_in_free_text(&previous_line.text) {
            let last_word = previous_line.text.rsplit(' ').next().unwrap_or_default();
            let ends_in_dangling_word = last_word.len() <= MAX_TRAILING_PREPOSITION_LENGTH
                && last_word.chars().all(char::is_lowercase);
            let is_continuation = overflow_width.is_some()
                && (is_previous_line_full || ends_in_dangling_word || !is_capitalized);
            (ends_in_comma || is_continuation) && !lexicon.resembles_order(&next_line.text)
        } else {
            (ends_in_comma || overflow_width.is_some())
                && next_line_terms.starts_with_known_term()
                && (!is_capitalized
                    || (next_line_terms.has_only_order_terms()
                        && (ends_in_comma
                            || next_line_terms.starts_with_piece_coordinate_or_dice())))
                && !next_line_terms.starts_new_piece_order(&next_line.text)
        }
    }
}
