//! Reads the tokens of a text whose lines may have been wrapped again.

use std::ops::Range;

use crate::dice::HexBytes;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    /// The number of bytes that have been read.
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(scanned_text: &'a str, offset: usize) -> Self {
        Self { text: scanned_text, offset }
    }

    pub fn get_remaining_text(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn skip_whitespace(&mut self) {
        self.offset = self.text.len() - self.get_remaining_text().trim_start().len();
    }

    /// Reads `phrase` if it is next, in any letter case and with any whitespace between its words.
    pub fn take_phrase(&mut self, phrase: &str) -> Option<()> {
        let mut lookahead_cursor = *self;
        for word in phrase.split(' ') {
            lookahead_cursor.skip_whitespace();
            let candidate_word = lookahead_cursor.get_remaining_text().get(..word.len())?;
            candidate_word.eq_ignore_ascii_case(word).then_some(())?;
            lookahead_cursor.offset += word.len();
        }
        *self = lookahead_cursor;
        Some(())
    }

    /// Returns the range of the first `phrase` that starts within `max_search_bytes` bytes.
    pub fn find_phrase(&self, phrase: &str, max_search_bytes: usize) -> Option<Range<usize>> {
        let first_byte = phrase.as_bytes()[0];
        let remaining_bytes = self.get_remaining_text().as_bytes();
        let searched_bytes = &remaining_bytes[..remaining_bytes.len().min(max_search_bytes)];
        let (lower_case, upper_case) =
            (first_byte.to_ascii_lowercase(), first_byte.to_ascii_uppercase());
        memchr::memchr2_iter(lower_case, upper_case, searched_bytes).find_map(|relative_offset| {
            let mut lookahead_cursor = Self::new(self.text, self.offset + relative_offset);
            lookahead_cursor
                .take_phrase(phrase)
                .map(|()| self.offset + relative_offset..lookahead_cursor.offset)
        })
    }

    /// Reads ASCII letters and digits.
    pub fn take_alphanumeric_word(&mut self) -> &'a str {
        let text_from_word_start = self.get_remaining_text();
        let word_length =
            text_from_word_start.bytes().take_while(u8::is_ascii_alphanumeric).count();
        self.offset += word_length;
        &text_from_word_start[..word_length]
    }

    /// Reads exactly `2 * N` hex digits, which may continue on the next lines.
    pub fn take_hex<const N: usize>(&mut self) -> Option<HexBytes<N>> {
        let mut hex_digits = String::new();
        while hex_digits.len() < 2 * N {
            self.skip_whitespace();
            hex_digits += Some(self.take_alphanumeric_word()).filter(|word| !word.is_empty())?;
        }
        hex_digits.parse().ok()
    }
}
