//! Scans an expression's characters from left to right. Spaces only separate tokens.

use std::ops::Range;

use super::comparison::Comparison;
use super::dialect::{DiceNotationDialect, NotationRevision};
use super::error::{ExpectedSyntax, Meaning, NotationError, NotationErrorKind};

const MAX_EXPRESSION_LENGTH: usize = 256;
/// The largest integer that a game file can store.
pub const MAX_TOTAL: i64 = (1 << 53) - 1;

pub type ParseResult<T> = Result<T, NotationError>;

pub struct NotationScanner {
    /// Normalized characters, each with its column in the raw input.
    characters_with_columns: Vec<(char, usize)>,
    /// The number of characters that have been read.
    pub cursor: usize,
    pub dialect: DiceNotationDialect,
}

/// Returns the lower-case ASCII form of a character from a keyboard or from autocorrect.
pub fn normalize_char(raw_character: char) -> Vec<char> {
    match raw_character {
        '≥' | '⩾' => vec!['>', '='],
        '≤' | '⩽' => vec!['<', '='],
        '≠' => vec!['<', '>'],
        '×' => vec!['x'],
        '·' | '∗' => vec!['*'],
        '÷' => vec!['/'],
        '\u{2010}'..='\u{2015}' | '\u{2212}' => vec!['-'],
        // Full-width letters, digits and signs.
        '\u{ff01}'..='\u{ff5e}' => {
            normalize_char(char::from((u32::from(raw_character) - 0xfee0) as u8))
        }
        _ if raw_character.is_whitespace() => vec![' '],
        _ => vec![raw_character.to_ascii_lowercase()],
    }
}

impl NotationScanner {
    pub fn new(notation_text: &str, notation_dialect: DiceNotationDialect) -> ParseResult<Self> {
        let raw_characters = notation_text.trim_end().chars().zip(1..);
        let normalized_characters = raw_characters.flat_map(|(raw_character, column)| {
            normalize_char(raw_character)
                .into_iter()
                .map(move |normalized_character| (normalized_character, column))
        });
        let characters_with_columns =
            normalized_characters.take(MAX_EXPRESSION_LENGTH + 1).collect();
        let scanner = Self { characters_with_columns, cursor: 0, dialect: notation_dialect };
        if scanner.characters_with_columns.len() > MAX_EXPRESSION_LENGTH {
            return Err(scanner.make_error_at_index(
                MAX_EXPRESSION_LENGTH,
                NotationErrorKind::TooLong { limit: MAX_EXPRESSION_LENGTH },
            ));
        }
        Ok(scanner)
    }

    /// Returns the normalized text in `character_index_range`, without spaces.
    pub fn get_text(&self, character_index_range: Range<usize>) -> String {
        self.characters_with_columns[character_index_range]
            .iter()
            .map(|character_and_column| character_and_column.0)
            .filter(|&character| character != ' ')
            .collect()
    }

    /// Returns the normalized text that has been read since `start_index`.
    pub fn get_text_since(&self, start_index: usize) -> String {
        self.get_text(start_index..self.cursor)
    }

    /// Returns the index of the next character that is not a space.
    pub fn find_next_token_index(&self) -> usize {
        self.cursor
            + self.characters_with_columns[self.cursor..]
                .iter()
                .take_while(|character_and_column| character_and_column.0 == ' ')
                .count()
    }

    pub fn is_at_space(&self) -> bool {
        self.find_next_token_index() > self.cursor
    }

    pub fn peek(&self) -> Option<char> {
        self.characters_with_columns
            .get(self.find_next_token_index())
            .map(|character_and_column| character_and_column.0)
    }

    fn is_at_token(&self, expected_token: &str) -> bool {
        self.characters_with_columns[self.find_next_token_index()..]
            .iter()
            .map(|character_and_column| character_and_column.0)
            .take(expected_token.len())
            .eq(expected_token.chars())
    }

    /// Reads `expected_token` if it comes next.
    pub fn take_token(&mut self, expected_token: &str) -> bool {
        let is_token_next = self.is_at_token(expected_token);
        if is_token_next {
            self.cursor = self.find_next_token_index() + expected_token.len();
        }
        is_token_next
    }

    /// Reads `alias_token` if it comes next, and normalizes it to `canonical_token`, which is no longer.
    pub fn take_and_normalize_alias(&mut self, alias_token: &str, canonical_token: &str) -> bool {
        let is_alias_next = self.take_token(alias_token);
        if is_alias_next {
            let left_padded_canonical_token =
                format!("{canonical_token:>width$}", width = alias_token.len());
            let characters_to_overwrite =
                &mut self.characters_with_columns[self.cursor - alias_token.len()..];
            for ((stored_character, _), replacement_character) in
                characters_to_overwrite.iter_mut().zip(left_padded_canonical_token.chars())
            {
                *stored_character = replacement_character;
            }
        }
        is_alias_next
    }

    /// Reads the `d` of a die, or the German `w`.
    pub fn take_die_letter(&mut self) -> bool {
        self.take_token("d")
            || (self.dialect.is_latest_revision_user_input()
                && self.take_and_normalize_alias("w", "d"))
    }

    /// Reads the first of `values_by_token` that comes next, and returns its value.
    pub fn take_one_of<T: Copy>(&mut self, values_by_token: &[(&str, T)]) -> Option<T> {
        values_by_token
            .iter()
            .find(|(candidate_token, _)| self.take_token(candidate_token))
            .map(|(_, token_value)| *token_value)
    }

    /// [`Self::take_one_of`] for tokens that revision 1 lacks.
    pub fn take_revision_2_token<T: Copy>(&mut self, values_by_token: &[(&str, T)]) -> Option<T> {
        let supports_revision_2 = self.dialect.notation_revision >= NotationRevision::Second;
        supports_revision_2.then(|| self.take_one_of(values_by_token))?
    }

    pub fn is_at_comparison(&self) -> bool {
        matches!(self.peek(), Some('<'..='>'))
            || (self.dialect.is_latest_revision_user_input() && self.is_at_token("!="))
    }

    pub fn take_comparison(&mut self) -> Option<Comparison> {
        use Comparison::{AtLeast, AtMost, Equal, GreaterThan, LessThan, NotEqual};
        if (self.dialect.is_latest_revision_user_input()
            && self.take_and_normalize_alias("!=", "<>"))
            || self.take_revision_2_token(&[("<>", ())]).is_some()
        {
            return Some(NotEqual);
        }
        let two_character_operators =
            [(">=", AtLeast), ("=>", AtLeast), ("<=", AtMost), ("=<", AtMost), ("==", Equal)];
        self.take_one_of(&two_character_operators)
            .or_else(|| self.take_one_of(&[(">", GreaterThan), ("<", LessThan), ("=", Equal)]))
    }

    pub fn take_number(&mut self) -> ParseResult<Option<i64>> {
        let start_index = self.find_next_token_index();
        let digit_characters = self.characters_with_columns[start_index..]
            .iter()
            .map(|character_and_column| character_and_column.0)
            .take_while(char::is_ascii_digit);
        let digit_text: String = digit_characters.collect();
        if digit_text.is_empty() {
            return Ok(None);
        }
        self.cursor = start_index + digit_text.len();
        let number = digit_text.parse().ok().filter(|&number| number <= MAX_TOTAL);
        number.map(Some).ok_or_else(|| self.make_too_large_error(start_index))
    }

    /// Reads a number that may be negative. If none comes next, nothing is consumed.
    pub fn take_signed_number(&mut self) -> ParseResult<Option<i64>> {
        let saved_cursor = self.cursor;
        let sign_multiplier = if self.take_token("-") { -1 } else { 1 };
        let magnitude = self.take_number()?;
        if magnitude.is_none() {
            self.cursor = saved_cursor;
        }
        Ok(magnitude.map(|magnitude| sign_multiplier * magnitude))
    }

    pub fn require_signed_number(&mut self) -> ParseResult<i64> {
        self.take_signed_number()?
            .ok_or_else(|| self.make_unexpected_char_error(ExpectedSyntax::Face))
    }

    /// Returns the error for the text since `start_index`, which could mean any of `meanings_and_notations`.
    pub fn make_ambiguity_error(
        &self,
        start_index: usize,
        meanings_and_notations: impl IntoIterator<Item = (Meaning, String)>,
    ) -> NotationError {
        let ambiguous_notation = self.get_text_since(start_index);
        self.make_error_at_index(
            start_index,
            NotationErrorKind::new_ambiguous(&ambiguous_notation, meanings_and_notations),
        )
    }

    pub fn make_error_at_index(
        &self,
        character_index: usize,
        error_kind: NotationErrorKind,
    ) -> NotationError {
        let end_of_input_column = self
            .characters_with_columns
            .last()
            .map_or(1, |character_and_column| character_and_column.1 + 1);
        let error_column_number = self
            .characters_with_columns
            .get(character_index)
            .map_or(end_of_input_column, |character_and_column| character_and_column.1);
        NotationError { column: error_column_number, kind: error_kind }
    }

    pub fn make_too_large_error(&self, character_index: usize) -> NotationError {
        self.make_error_at_index(
            character_index,
            NotationErrorKind::NumberTooLarge { limit: MAX_TOTAL },
        )
    }

    /// Returns the error for finding the next character instead of `expected_syntax`.
    pub fn make_unexpected_char_error(&self, expected_syntax: ExpectedSyntax) -> NotationError {
        self.make_error_at_index(
            self.find_next_token_index(),
            NotationErrorKind::Unexpected { expected: expected_syntax, found: self.peek() },
        )
    }
}
