//! Tests of whether a line, by its keys and its terms, could be part of some orders.

use super::grammar::{LineTerms, OrderTermKind};
use super::lexicon::{Lexicon, LineKind};
use super::scanner::ScannedLine;
use crate::input::diagnostic::{Diagnostic, DiagnosticKind};
use crate::input::spelling::{is_one_edit_apart, normalize_key, split_words};
use crate::input::syntax::split_free_text_entry;

/// A shorter unknown key, such as `ps` or `btw`, is an abbreviation in prose.
const MIN_UNKNOWN_KEY_LENGTH: usize = 4;

/// How many colons of one line are examined, so that time stays linear in its length.
const MAX_EXAMINED_COLON_COUNT: usize = 16;

impl Lexicon {
    fn apply_predicate_to_terms(
        &self,
        text: &str,
        predicate: impl FnOnce(&LineTerms) -> bool,
    ) -> bool {
        self.grammar.as_ref().is_some_and(|grammar| predicate(&grammar.parse_terms(text)))
    }

    pub(super) fn is_piece_name(&self, candidate_name: &str) -> bool {
        self.apply_predicate_to_terms(candidate_name, |line_terms| {
            line_terms.has_piece_and_no_prose()
        })
    }

    /// Whether `line_text` is a whole order, with or without a key before it.
    pub(super) fn is_whole_order(&self, line_text: &str) -> bool {
        self.apply_predicate_to_terms(line_text, |line_terms| line_terms.is_whole_order())
            || self.is_key_and_value_without_colon(line_text)
    }

    pub(super) fn is_sign_off(&self, line_text: &str) -> bool {
        self.apply_predicate_to_terms(line_text, |line_terms| line_terms.is_sign_off(line_text))
    }

    /// Whether `line_text` could be the end of an order that starts on an earlier line.
    pub(super) fn could_be_end_of_order(&self, line_text: &str) -> bool {
        !line_text.ends_with(':')
            && self.apply_predicate_to_terms(line_text, |line_terms| {
                (line_terms.has_only_exact_order_terms() && !line_terms.is_sign_off(line_text))
                    || line_terms.starts_with_continuation_clause()
            })
    }

    /// [`Lexicon::is_whole_order`], allowing for a mistyped first word.
    pub(super) fn resembles_order(&self, line_text: &str) -> bool {
        self.apply_predicate_to_terms(line_text, |line_terms| line_terms.resembles_order())
            || self.is_key_and_value_without_colon(line_text)
    }

    /// Whether `line_text` resembles an order, or has only terms that orders have.
    pub(super) fn could_be_part_of_order(&self, line_text: &str) -> bool {
        self.apply_predicate_to_terms(line_text, |line_terms| {
            line_terms.resembles_order() || line_terms.has_only_order_terms()
        })
    }

    /// Whether `line_text` is a key, perhaps misspelt, and then a value that the key could have.
    fn is_key_and_value_without_colon(&self, line_text: &str) -> bool {
        let Some(raw_first_word) = split_words(line_text)
            .next()
            .filter(|raw_first_word| line_text.starts_with(raw_first_word))
        else {
            return false;
        };
        let (lowercase_first_word, value_text) =
            (raw_first_word.to_lowercase(), &line_text[raw_first_word.len()..]);
        let is_like_line_first_word = |known_key_name: &str| {
            known_key_name == lowercase_first_word
                || is_one_edit_apart(known_key_name, &lowercase_first_word)
        };
        let may_key_take_terms = |lexicon_key_index: usize| {
            !self.is_anchor_or_game_turn_side_key(lexicon_key_index)
                && split_free_text_entry(&format!(
                    "{}:",
                    self.top_level_keys[lexicon_key_index].name
                ))
                .is_none()
        };
        !value_text.is_empty()
            && (0..self.top_level_keys.len()).any(|key_index| {
                is_like_line_first_word(&self.top_level_keys[key_index].name)
                    && may_key_take_terms(key_index)
            })
            && self.could_be_part_of_order(value_text)
    }

    /// Whether `line_text` is a key or a nested key with no colon, and then at most the start of a value:
    /// `concede`, `lose projectile first`.
    pub(super) fn is_short_setting_without_colon(&self, line_text: &str) -> bool {
        let (first_word, value_text) = line_text.split_once(' ').unwrap_or((line_text, ""));
        let is_setting_key = |lexicon_key_index: usize| {
            !self.is_anchor_or_game_turn_side_key(lexicon_key_index)
                && split_free_text_entry(&format!("{first_word}:")).is_none()
        };
        (self.find_top_level_key_index(first_word).is_some_and(is_setting_key)
            || self.is_nested_key(first_word))
            && (value_text.is_empty()
                || (value_text.split(' ').count() <= 2
                    && self.apply_predicate_to_terms(value_text, |value_terms| {
                        value_terms.starts_with_known_term()
                    })))
    }

    /// Returns the index of the key that `line_text` starts with, in lower case and with no colon.
    pub(super) fn find_leading_key_index(&self, line_text: &str) -> Option<usize> {
        self.find_top_level_key_index(line_text.split([' ', ';', '.', '=']).next()?)
    }

    /// Returns the error for `scanned_line`, which is inside a block but under no key.
    pub(super) fn create_keyless_line_error(&self, scanned_line: &ScannedLine) -> Diagnostic {
        let first_word = split_words(&scanned_line.text).next().unwrap_or_default();
        let diagnostic_kind = match self.find_top_level_key_index(&first_word.to_lowercase()) {
            Some(_) if scanned_line.kind == LineKind::Text => {
                DiagnosticKind::MissingColon { name: first_word.into() }
            }
            _ => DiagnosticKind::UnexpectedLine,
        };
        Diagnostic::new(scanned_line.line_number, diagnostic_kind)
    }

    /// Whether `scanned_line`, which is `name: value`, could be a field of the document and not a remark
    /// such as `Note: back on Monday`.
    pub(super) fn is_field_rather_than_prose(&self, scanned_line: &ScannedLine) -> bool {
        let (raw_key, value_text) = (scanned_line.get_raw_key(), scanned_line.get_value());
        let is_key_lowercase = raw_key.starts_with(char::is_lowercase);
        let is_single_value = !value_text.contains(' ') || value_text.starts_with(['[', '{']);
        if self.grammar.is_none() {
            return is_single_value
                || (is_key_lowercase && raw_key.len() >= MIN_UNKNOWN_KEY_LENGTH);
        }
        let has_non_numeric_order_terms = |line_terms: &LineTerms| {
            line_terms.has_only_order_terms()
                && line_terms
                    .classified_terms
                    .iter()
                    .any(|order_term| order_term.kind != OrderTermKind::Number)
        };
        self.has_piece_or_nested_key(scanned_line)
            || self.apply_predicate_to_terms(value_text, has_non_numeric_order_terms)
            || (is_key_lowercase
                && self.apply_predicate_to_terms(raw_key, |key_terms| {
                    key_terms.has_only_order_terms()
                }))
            || (is_key_lowercase && is_single_value && raw_key.len() >= MIN_UNKNOWN_KEY_LENGTH)
    }

    /// Whether `scanned_line` is `name: value`, where the name is a piece's or a nested key.
    pub(super) fn has_piece_or_nested_key(&self, scanned_line: &ScannedLine) -> bool {
        let raw_key = scanned_line.get_raw_key();
        scanned_line.kind == LineKind::OtherKey
            && (self.is_piece_name(raw_key) || self.is_nested_key(&normalize_key(raw_key)))
    }

    /// Returns a key inside the free `free_text`, as typed, if what follows it could be that key's value.
    /// That is what is left when a line break is lost.
    pub(super) fn find_key_in_free_text<'a>(&self, free_text: &'a str) -> Option<&'a str> {
        free_text.match_indices(':').take(MAX_EXAMINED_COLON_COUNT).find_map(|(colon_index, _)| {
            let (before_colon, after_colon) =
                (free_text[..colon_index].trim_end(), free_text[colon_index + 1..].trim());
            let order_keys = (0..self.top_level_keys.len())
                .filter(|&key_index| !self.is_anchor_or_game_turn_side_key(key_index))
                .map(|key_index| &self.top_level_keys[key_index]);
            let mut key_names = order_keys.flat_map(|top_level_key| {
                std::iter::once(&top_level_key.name).chain(&top_level_key.nested_keys)
            });
            let raw_key = key_names.find_map(|key_name| {
                before_colon
                    .get(before_colon.len().checked_sub(key_name.len())?..)
                    .filter(|candidate_key| candidate_key.eq_ignore_ascii_case(key_name))
            })?;
            // As a word of a sentence, "luck:" or "say:" is too common to mean anything.
            let takes_free_text =
                split_free_text_entry(&free_text[before_colon.len() - raw_key.len()..]).is_some();
            // Any later key on the line ends this one's value.
            let next_key_offset = self
                .top_level_keys
                .iter()
                .filter_map(|top_level_key| after_colon.find(&format!("{}:", top_level_key.name)))
                .min();
            let value_text = &after_colon[..next_key_offset.unwrap_or(after_colon.len())];
            let may_start_value = |value_terms: &LineTerms| {
                value_terms.starts_with_piece_coordinate_or_dice()
                    || value_terms.has_only_order_terms()
                    || value_terms.resembles_order()
            };
            let is_plausible_value = value_text.is_empty()
                || value_text.starts_with(['[', '{', '-', '#'])
                || self.apply_predicate_to_terms(value_text, may_start_value);
            (is_plausible_value && !takes_free_text).then_some(raw_key)
        })
    }

    /// Whether `line_text` ends in a colon and a piece's order, whatever name precedes that.
    pub(super) fn has_order_verb_after_colon(&self, line_text: &str) -> bool {
        let has_leading_verb = |line_terms: &LineTerms| {
            line_terms.has_only_order_terms()
                && line_terms.classified_terms[0].kind == OrderTermKind::Verb
        };
        line_text.rsplit_once(':').is_some_and(|(_, after_colon)| {
            self.apply_predicate_to_terms(after_colon, has_leading_verb)
        })
    }
}

impl LineTerms<'_> {
    /// Whether `line_text`, whose terms these are, is a sign-off: one word such as `Charge!` or `Peace,`,
    /// a name alone, or a sentence such as `All right.` with no verb and no operand.
    pub(super) fn is_sign_off(&self, line_text: &str) -> bool {
        let is_capitalized = line_text.starts_with(char::is_uppercase);
        match &self.classified_terms[..] {
            [only_term] if only_term.kind == OrderTermKind::Verb => {
                line_text.ends_with('!') || (is_capitalized && line_text.ends_with(','))
            }
            [only_term] if only_term.kind == OrderTermKind::PieceOrComponentName => {
                is_capitalized && only_term.is_alphabetic_word()
            }
            all_terms => {
                is_capitalized
                    && !self.has_operand()
                    && all_terms.iter().all(|order_term| order_term.kind != OrderTermKind::Verb)
            }
        }
    }

    /// Whether `line_text`, whose terms these are, is `NAME VERB …`. In the tail of an order, a comma
    /// would separate a target's name from the next verb.
    pub(super) fn starts_new_piece_order(&self, line_text: &str) -> bool {
        self.starts_with_piece_and_verb()
            && line_text
                .split_once(self.classified_terms[0].raw_text)
                .is_some_and(|(_, after_piece_name)| !after_piece_name.starts_with(','))
    }
}
