//! A cursor over the tokens of a short form such as `c4 at c5 else d5`.

use std::ops::Range;
use std::rc::Rc;

use super::node::{YamlNode, YamlValue};
use crate::input::diagnostic::{Diagnostic, DiagnosticKind};
use crate::input::spelling::{split_words, transliterate};

/// Word turns `-->` into an arrow from a symbol font, which is this letter once it is plain text. It is
/// a separator only in short forms, so that text such as `Pont à Mousson` is stored as written.
const SYMBOL_FONT_ARROW: char = 'à';

/// Whether a [`SYMBOL_FONT_ARROW`] at `byte_offset` is a word of its own, which would read as `a`.
fn is_symbol_font_arrow_at(raw_text: &str, byte_offset: usize) -> bool {
    let is_name_character = |character: char| character.is_alphanumeric() || character == '-';
    let (text_before, text_from_offset) = raw_text.split_at(byte_offset);
    text_from_offset.strip_prefix(SYMBOL_FONT_ARROW).is_some_and(|text_after| {
        !text_before.ends_with(is_name_character) && !text_after.starts_with(is_name_character)
    })
}

struct Token {
    /// In lower case, without accents.
    normalized_text: String,
    /// Its byte range in the raw text.
    byte_range: Range<usize>,
}

/// Tokens that are read from left to right. Punctuation only separates them. Cloning is cheap, and
/// is how a parser looks ahead.
#[derive(Clone)]
pub struct TokenStream {
    line_number: u32,
    raw_text: Rc<str>,
    tokens: Rc<[Token]>,
    next_token_index: usize,
}

impl TokenStream {
    /// # Errors
    /// If `scalar_node` is not a scalar.
    pub fn new(scalar_node: &YamlNode) -> Result<Self, Diagnostic> {
        Ok(Self::tokenize(scalar_node.line_number, scalar_node.as_text()?, false))
    }

    /// Tokenizes a scalar or a list of scalars, keeping a decimal point or a comma between digits
    /// inside its number.
    ///
    /// # Errors
    /// If `scalar_or_list_node` is neither, or contains a negative number, whose sign would be lost.
    pub fn from_node_keeping_decimals(scalar_or_list_node: &YamlNode) -> Result<Self, Diagnostic> {
        let scalar_nodes = if let YamlValue::List(scalar_nodes) = &scalar_or_list_node.value {
            scalar_nodes
        } else {
            std::slice::from_ref(scalar_or_list_node)
        };
        let scalar_texts =
            scalar_nodes.iter().map(YamlNode::as_text).collect::<Result<Vec<_>, _>>()?;
        let joined_scalar_text = scalar_texts.join(" ").replace(" , ", ",");
        let starts_with_negative_number = |scalar_word: &&str| {
            let after_minus_sign = scalar_word.strip_prefix('-').unwrap_or_default();
            after_minus_sign.starts_with(|character_after_minus: char| {
                character_after_minus.is_ascii_digit() || character_after_minus == '.'
            })
        };
        match joined_scalar_text.split([' ', ',', '[', '(']).find(starts_with_negative_number) {
            Some(negative_number_text) => {
                Err(scalar_or_list_node.create_diagnostic(DiagnosticKind::NegativeLength {
                    raw: negative_number_text.into(),
                }))
            }
            None => Ok(Self::tokenize(scalar_or_list_node.line_number, &joined_scalar_text, true)),
        }
    }

    fn tokenize(line_number: u32, raw_text: &str, keeps_decimals: bool) -> Self {
        let is_digit_at = |tested_byte_offset: usize| {
            raw_text.as_bytes().get(tested_byte_offset).is_some_and(u8::is_ascii_digit)
        };
        let is_separator_at = |&(byte_offset, character): &(usize, char)| {
            let is_decimal_mark = character == '.'
                || (character == ','
                    && is_digit_at(byte_offset.wrapping_sub(1))
                    && is_digit_at(byte_offset + 1));
            !(character.is_alphanumeric() || (keeps_decimals && is_decimal_mark))
                || is_symbol_font_arrow_at(raw_text, byte_offset)
        };
        let (mut tokens, mut word_start_offset) = (Vec::new(), 0);
        for (word_end_offset, separator_character) in
            raw_text.char_indices().filter(is_separator_at).chain([(raw_text.len(), ' ')])
        {
            let raw_word = raw_text[word_start_offset..word_end_offset].trim_end_matches('.');
            let byte_range = word_start_offset..word_start_offset + raw_word.len();
            if !raw_word.is_ascii() {
                // One word of another script can be several in ASCII.
                let to_token = |transliterated_word: &str| Token {
                    normalized_text: transliterated_word.into(),
                    byte_range: byte_range.clone(),
                };
                tokens.extend(split_words(&transliterate(raw_word)).map(to_token));
            } else if !raw_word.is_empty() {
                tokens.push(Token { normalized_text: raw_word.to_ascii_lowercase(), byte_range });
            }
            word_start_offset = word_end_offset + separator_character.len_utf8();
        }
        Self { line_number, raw_text: raw_text.into(), tokens: tokens.into(), next_token_index: 0 }
    }

    pub fn line_number(&self) -> u32 {
        self.line_number
    }

    /// The normalized tokens that are still to be read.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.tokens[self.next_token_index..]
            .iter()
            .map(|unread_token| &*unread_token.normalized_text)
    }

    pub fn remaining_count(&self) -> usize {
        self.tokens.len() - self.next_token_index
    }

    pub fn peek(&self) -> Option<&str> {
        self.iter().next()
    }

    /// Returns the text of up to `token_count` next tokens, as it was typed.
    pub fn peek_raw_text(&self, token_count: usize) -> &str {
        let upcoming_token_slice =
            &self.tokens[self.next_token_index..][..token_count.min(self.remaining_count())];
        let first_and_last_tokens = upcoming_token_slice.first().zip(upcoming_token_slice.last());
        first_and_last_tokens.map_or("", |(first_token, last_token)| {
            &self.raw_text[first_token.byte_range.start..last_token.byte_range.end]
        })
    }

    /// Whether a dash or an arrow is between the last token that was read and the next.
    pub fn has_arrow_before_next_token(&self) -> bool {
        self.peek_separator_text().contains(['-', '>', SYMBOL_FONT_ARROW])
    }

    /// Returns the punctuation and spaces between the last token that was read and the next.
    pub fn peek_separator_text(&self) -> &str {
        let separator_start_offset = self.tokens[..self.next_token_index]
            .last()
            .map_or(0, |previous_token| previous_token.byte_range.end);
        let separator_end_offset = self
            .tokens
            .get(self.next_token_index)
            .map_or(self.raw_text.len(), |next_token| next_token.byte_range.start);
        self.raw_text.get(separator_start_offset..separator_end_offset).unwrap_or_default()
    }

    /// Returns the number of tokens in the hyphenated `hyphenated_phrase`, if they come next.
    pub fn peek_phrase_token_count(&self, hyphenated_phrase: &str) -> Option<usize> {
        let mut token_text_iterator = self.iter();
        hyphenated_phrase.split('-').try_fold(0, |matched_token_count, phrase_word| {
            (token_text_iterator.next()? == phrase_word).then_some(matched_token_count + 1)
        })
    }

    pub fn skip_tokens(&mut self, token_count: usize) {
        self.next_token_index += token_count.min(self.remaining_count());
    }

    /// Reads the longest of the hyphenated `phrase_value_pairs` that comes next, and returns its value. Of
    /// equally long ones, the first is used.
    pub fn take_matching_phrase_value<T>(
        &mut self,
        phrase_value_pairs: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    ) -> Option<T> {
        let (token_count, phrase_value) = phrase_value_pairs
            .into_iter()
            .filter_map(|(hyphenated_phrase, phrase_value)| {
                Some((self.peek_phrase_token_count(hyphenated_phrase.as_ref())?, phrase_value))
            })
            .min_by_key(|&(token_count, _)| std::cmp::Reverse(token_count))?;
        self.skip_tokens(token_count);
        Some(phrase_value)
    }

    /// Reads the next token if `parse_token` accepts it.
    pub fn try_parse_next_token<T>(
        &mut self,
        parse_token: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let parsed_value = parse_token(self.peek()?)?;
        self.skip_tokens(1);
        Some(parsed_value)
    }

    /// Reads the longest of the words or hyphenated `hyphenated_phrases` that comes next, if any does.
    pub fn skip_phrase(&mut self, hyphenated_phrases: &[&str]) -> bool {
        self.take_matching_phrase_value(
            hyphenated_phrases.iter().map(|hyphenated_phrase| (hyphenated_phrase, ())),
        )
        .is_some()
    }

    /// Returns the error for finding the next token instead of what `expected_description` describes.
    pub fn create_unexpected_token_error(&self, expected_description: &str) -> Diagnostic {
        let expected_description = expected_description.into();
        let diagnostic_kind = match self.peek_raw_text(1) {
            "" => DiagnosticKind::UnexpectedEnd { expected: expected_description },
            found_token => DiagnosticKind::UnexpectedToken {
                expected: expected_description,
                found: found_token.into(),
            },
        };
        Diagnostic::new(self.line_number, diagnostic_kind)
    }

    /// # Errors
    /// If any token remains.
    pub fn expect_end(&self) -> Result<(), Diagnostic> {
        self.peek().map_or(Ok(()), |_| {
            let diagnostic_kind =
                DiagnosticKind::TrailingToken { found: self.peek_raw_text(1).into() };
            Err(Diagnostic::new(self.line_number, diagnostic_kind))
        })
    }
}
