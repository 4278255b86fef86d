//! The words that a game's orders are made of. A line is compared with these, not with any human
//! language, to distinguish orders from prose.

use std::collections::BTreeMap;

use super::action_phrases::{ActionPhrasePrefixSet, ActionPhraseRole};
use crate::input::spelling::{is_one_edit_apart, split_words, transliterate};
use crate::input::syntax::strip_bullet;

/// A shorter word is too close to too many others to be recognized when it is misspelt.
const MIN_FUZZY_MATCH_LENGTH: usize = 3;
/// An order of at least this many terms is still recognized if one of them is unknown.
const MIN_TERM_COUNT_ALLOWING_UNKNOWN: usize = 4;

/// One way to name a piece, a square or a feature.
pub struct PieceSpelling {
    /// In lower case, with hyphens between its words.
    pub hyphenated_name: String,
    /// The name of the side that it belongs to, if any.
    pub side_name: Option<String>,
    /// Whether it is a type or a fragment of a name, which ordinary prose may contain by chance.
    pub is_generic_name: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrderTermKind {
    PieceOrComponentName,
    /// A letter and a number, which may be a mistyped square.
    Coordinate,
    Dice,
    Number,
    Verb,
    /// A word for all of a side's pieces.
    AllPieces,
    /// Any other word of the grammar.
    OtherKnownWord,
    Unknown,
}

#[derive(Default)]
pub struct OrderGrammar {
    /// Verbs and particles.
    term_kind_by_word: BTreeMap<String, OrderTermKind>,
    /// Spellings by their first word.
    piece_spellings_by_first_word: BTreeMap<String, Vec<PieceSpelling>>,
    /// Whether an order is some dice followed by a free-text purpose.
    allows_roll_purposes: bool,
    pub(super) action_phrase_prefixes: ActionPhrasePrefixSet,
}

impl OrderGrammar {
    /// Adds hyphenated phrases that start an action. The later words of each are particles.
    pub fn add_verbs<'a>(&mut self, verb_phrases: impl IntoIterator<Item = &'a str>) {
        for verb_phrase in verb_phrases {
            self.add_particles([verb_phrase]);
            self.term_kind_by_word.extend(
                verb_phrase.split('-').next().map(|verb| (verb.into(), OrderTermKind::Verb)),
            );
        }
    }

    pub fn add_particles<'a>(&mut self, phrases: impl IntoIterator<Item = &'a str>) {
        for particle_word in phrases.into_iter().flat_map(split_words) {
            self.term_kind_by_word
                .entry(particle_word.into())
                .or_insert(OrderTermKind::OtherKnownWord);
        }
    }

    /// Adds hyphenated phrases for all of a side's pieces. The earlier words of each are particles.
    pub fn add_all_pieces_phrases<'a>(&mut self, phrases: impl IntoIterator<Item = &'a str>) {
        let last_words = phrases.into_iter().filter_map(|phrase| phrase.rsplit('-').next());
        self.term_kind_by_word
            .extend(last_words.map(|last_word| (last_word.into(), OrderTermKind::AllPieces)));
    }

    /// Adds the words that can stand for a number.
    pub fn add_number_words<'a>(&mut self, number_words: impl IntoIterator<Item = &'a str>) {
        self.term_kind_by_word.extend(
            number_words.into_iter().map(|number_word| (number_word.into(), OrderTermKind::Number)),
        );
    }

    pub fn add_piece_spelling(&mut self, piece_spelling: PieceSpelling) {
        let first_word = piece_spelling.hyphenated_name.split('-').next().unwrap_or_default();
        self.piece_spellings_by_first_word
            .entry(first_word.into())
            .or_default()
            .push(piece_spelling);
    }

    /// Adds the hyphenated `component_name` of a deck, a table, a counter or a die.
    pub fn add_component_name(&mut self, component_name: &str) {
        self.add_piece_spelling(PieceSpelling {
            hyphenated_name: component_name.into(),
            side_name: None,
            is_generic_name: true,
        });
    }

    pub fn add_action_phrases<'a>(
        &mut self,
        phrase_role: ActionPhraseRole,
        phrases: impl IntoIterator<Item = &'a str>,
    ) {
        phrases.into_iter().for_each(|phrase| {
            self.action_phrase_prefixes.add_phrase_with_role(phrase_role, phrase)
        });
    }

    /// Returns the first word of an action on a component or a hand, anywhere in `text`.
    pub fn find_action_word_in_text<'a>(&'a self, text: &'a str) -> Option<&'a str> {
        self.parse_terms(text).find_embedded_action_word()
    }

    pub fn allow_roll_purposes(&mut self) {
        self.allows_roll_purposes = true;
    }

    /// Splits `text` into terms. A bullet, a mail address and a link are not terms.
    pub(super) fn parse_terms<'a>(&'a self, text: &'a str) -> LineTerms<'a> {
        let unbulleted_text = strip_bullet(text).unwrap_or(text);
        let whitespace_tokens = unbulleted_text.split_whitespace().filter(|whitespace_token| {
            !whitespace_token.contains('@') && !whitespace_token.contains("://")
        });
        let raw_words: Vec<_> =
            whitespace_tokens.flat_map(split_words).flat_map(split_at_script_changes).collect();
        let normalized_words: Vec<_> =
            raw_words.iter().map(|raw_word| normalize_word(raw_word)).collect();
        let (mut classified_terms, mut word_index) = (Vec::new(), 0);
        while let Some(normalized_word) = normalized_words.get(word_index) {
            let (word_count, matching_spellings) =
                self.match_piece_spellings(&normalized_words[word_index..]);
            let term_kind = if matching_spellings.is_empty() {
                self.classify_word(normalized_word)
            } else {
                OrderTermKind::PieceOrComponentName
            };
            let (first_raw_word, last_raw_word) =
                (raw_words[word_index], raw_words[word_index + word_count - 1]);
            let first_and_last_word_ranges = unbulleted_text
                .substr_range(first_raw_word)
                .zip(unbulleted_text.substr_range(last_raw_word));
            let raw_term_text = first_and_last_word_ranges.map_or(
                first_raw_word,
                |(first_word_range, last_word_range)| {
                    &unbulleted_text[first_word_range.start..last_word_range.end]
                },
            );
            classified_terms.push(OrderTerm {
                kind: term_kind,
                raw_text: raw_term_text,
                normalized_first_word: normalized_word.clone(),
                matching_piece_spellings: matching_spellings,
            });
            word_index += word_count;
        }
        LineTerms { grammar: self, unbulleted_line_text: unbulleted_text, classified_terms }
    }

    /// Returns the longest spellings that start `normalized_words`, and their word count, or 1.
    fn match_piece_spellings(&self, normalized_words: &[String]) -> (usize, Vec<&PieceSpelling>) {
        let count_words =
            |piece_spelling: &PieceSpelling| piece_spelling.hyphenated_name.split('-').count();
        let matches_next_words = |piece_spelling: &&PieceSpelling| {
            piece_spelling
                .hyphenated_name
                .split('-')
                .eq(normalized_words.iter().take(count_words(piece_spelling)))
        };
        // `c3c4` names `c3`.
        let match_concatenated_coordinates = || {
            let (first_coordinate, second_coordinate) = normalized_words[0].split_at_checked(2)?;
            (is_coordinate(first_coordinate) && is_coordinate(second_coordinate))
                .then(|| self.piece_spellings_by_first_word.get(first_coordinate))?
        };
        let mut matching_spellings: Vec<_> =
            match self.piece_spellings_by_first_word.get(&normalized_words[0]) {
                Some(candidate_spellings) => {
                    candidate_spellings.iter().filter(matches_next_words).collect()
                }
                None => match_concatenated_coordinates().into_iter().flatten().collect(),
            };
        let word_count = matching_spellings.iter().copied().map(count_words).max().unwrap_or(1);
        matching_spellings.retain(|piece_spelling| count_words(piece_spelling) == word_count);
        (word_count, matching_spellings)
    }

    fn classify_word(&self, normalized_word: &str) -> OrderTermKind {
        let word_without_inch_suffix =
            normalized_word.strip_suffix("in").unwrap_or(normalized_word);
        match self.term_kind_by_word.get(normalized_word) {
            Some(&term_kind) => term_kind,
            None if is_dice_notation(normalized_word) => OrderTermKind::Dice,
            None if is_coordinate(normalized_word) => OrderTermKind::Coordinate,
            None if word_without_inch_suffix.len() <= 3
                && word_without_inch_suffix.parse::<u8>().is_ok() =>
            {
                OrderTermKind::Number
            }
            None => OrderTermKind::Unknown,
        }
    }

    /// Returns the kind of term that `normalized_word` is a misspelling of.
    fn classify_misspelling(&self, normalized_word: &str) -> Option<OrderTermKind> {
        let is_misspelling_of = |known_word: &str| {
            known_word.len() >= MIN_FUZZY_MATCH_LENGTH
                && is_one_edit_apart(normalized_word, known_word)
        };
        if self.piece_spellings_by_first_word.keys().any(|first_word| is_misspelling_of(first_word))
        {
            return Some(OrderTermKind::PieceOrComponentName);
        }
        self.term_kind_by_word
            .iter()
            .find(|&(known_word, &term_kind)| {
                term_kind == OrderTermKind::Verb && is_misspelling_of(known_word)
            })
            .map(|(_, &term_kind)| term_kind)
    }
}

/// Splits `remaining_text` where it changes to or from a script that is written without spaces.
fn split_at_script_changes(mut remaining_text: &str) -> impl Iterator<Item = &str> {
    let is_unspaced_script =
        |character: char| matches!(character, '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{d7ff}');
    std::iter::from_fn(move || {
        let starts_in_unspaced_script = is_unspaced_script(remaining_text.chars().next()?);
        let script_change_offset = remaining_text
            .find(|character| is_unspaced_script(character) != starts_in_unspaced_script);
        let script_run;
        (script_run, remaining_text) =
            remaining_text.split_at(script_change_offset.unwrap_or(remaining_text.len()));
        Some(script_run)
    })
}

/// Transliterates `raw_word`. On a Cyrillic keyboard, a square is typed with letters that look Latin.
fn normalize_word(raw_word: &str) -> String {
    let mut remaining_characters = raw_word.chars();
    let latin_lookalike_letter =
        match (remaining_characters.next(), remaining_characters.as_str().parse::<u8>()) {
            (Some('а' | 'А'), Ok(_)) => 'a',
            (Some('В'), Ok(_)) => 'b',
            (Some('с' | 'С'), Ok(_)) => 'c',
            (Some('е' | 'Е'), Ok(_)) => 'e',
            _ => return transliterate(raw_word),
        };
    format!("{latin_lookalike_letter}{}", remaining_characters.as_str())
}

fn is_coordinate(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9'] | [b'a'..=b'z', b'0'..=b'9', b'0'..=b'9'])
}

/// Whether `word` is such as `d20`, `2d6`, `4df` or `4d6dl1`, or German `2w6`, Polish `2k6` or
/// Swedish `2t6`.
fn is_dice_notation(word: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let after_dice_count = word.trim_start_matches(is_digit);
    let Some(after_die_letter) = after_dice_count.strip_prefix('d') else {
        let text_after_foreign_die_letter =
            after_dice_count.strip_prefix(['w', 'k', 't']).filter(|_| word.starts_with(is_digit));
        return text_after_foreign_die_letter.is_some_and(|face_count_text| {
            ["4", "6", "8", "10", "12", "20", "100"].contains(&face_count_text)
        });
    };
    let after_face_count = after_die_letter.trim_start_matches(is_digit);
    let has_face_count = after_face_count.len() < after_die_letter.len();
    // With no count, `d3e4` is more likely two squares than an exploding die.
    let modifier_initials = if word.starts_with(is_digit) { "cdefikmrt" } else { "dkr" };
    let has_modifier = after_face_count
        .starts_with(|modifier_initial| modifier_initials.contains(modifier_initial));
    word.len() <= 20
        && ((has_face_count && (after_face_count.is_empty() || has_modifier))
            || (after_die_letter == "f" && word.starts_with(is_digit)))
}

/// A word of a line, or several words that name one piece.
pub struct OrderTerm<'a> {
    pub kind: OrderTermKind,
    pub raw_text: &'a str,
    /// The first word, transliterated.
    pub normalized_first_word: String,
    /// The pieces that it can name.
    pub matching_piece_spellings: Vec<&'a PieceSpelling>,
}

impl OrderTerm<'_> {
    fn is_piece_coordinate_or_dice(&self) -> bool {
        matches!(
            self.kind,
            OrderTermKind::PieceOrComponentName | OrderTermKind::Coordinate | OrderTermKind::Dice
        )
    }

    /// Whether it could be a word of some language, as `3d` or a lone letter could hardly be.
    pub fn is_alphabetic_word(&self) -> bool {
        self.normalized_first_word.len() > 1
            && self.normalized_first_word.chars().all(char::is_alphabetic)
    }
}

/// The terms of one line.
pub struct LineTerms<'a> {
    pub(super) grammar: &'a OrderGrammar,
    /// The line without its bullet.
    pub(super) unbulleted_line_text: &'a str,
    pub classified_terms: Vec<OrderTerm<'a>>,
}

impl LineTerms<'_> {
    fn count_unknown_terms(&self) -> usize {
        self.classified_terms
            .iter()
            .filter(|order_term| order_term.kind == OrderTermKind::Unknown)
            .count()
    }

    /// Returns the kind of the term at `term_index`, with a misspelling taken for what it resembles.
    pub(super) fn get_fuzzy_term_kind(&self, term_index: usize) -> Option<OrderTermKind> {
        match self.classified_terms.get(term_index)? {
            OrderTerm {
                kind: OrderTermKind::Unknown, normalized_first_word: unknown_word, ..
            } => self.grammar.classify_misspelling(unknown_word),
            order_term => Some(order_term.kind),
        }
    }

    /// Whether every term is in the grammar, except for at most one misspelling.
    pub fn has_only_order_terms(&self) -> bool {
        !self.classified_terms.is_empty()
            && self.count_unknown_terms() <= 1
            && (0..self.classified_terms.len())
                .all(|term_index| self.get_fuzzy_term_kind(term_index).is_some())
    }

    /// Whether every term is in the grammar as it is spelt.
    pub fn has_only_exact_order_terms(&self) -> bool {
        !self.classified_terms.is_empty() && self.count_unknown_terms() == 0
    }

    /// Whether it names a piece, or has dice or a number.
    pub fn has_operand(&self) -> bool {
        self.classified_terms.iter().any(|order_term| {
            order_term.is_piece_coordinate_or_dice() || order_term.kind == OrderTermKind::Number
        })
    }

    /// Whether it orders all pieces, perhaps after `PS` or `P.S.` and with one more unknown word.
    pub fn is_all_pieces_order(&self) -> bool {
        let is_all_pieces_term =
            |order_term: &OrderTerm| order_term.kind == OrderTermKind::AllPieces;
        self.classified_terms.iter().take(3).position(is_all_pieces_term).is_some_and(
            |term_index| {
                let terms_after_all_pieces = &self.classified_terms[term_index + 1..];
                terms_after_all_pieces
                    .iter()
                    .take(2)
                    .any(|order_term| order_term.kind == OrderTermKind::Verb)
                    && terms_after_all_pieces
                        .iter()
                        .filter(|order_term| order_term.kind == OrderTermKind::Unknown)
                        .count()
                        <= 1
            },
        )
    }

    pub fn starts_with_known_term(&self) -> bool {
        self.get_fuzzy_term_kind(0).is_some()
    }

    /// Whether its first term is a word that resembles none of the grammar's.
    pub fn starts_with_unknown_word(&self) -> bool {
        !self.starts_with_known_term()
            && self.classified_terms.first().is_some_and(OrderTerm::is_alphabetic_word)
    }

    pub fn starts_with_piece_coordinate_or_dice(&self) -> bool {
        self.classified_terms.first().is_some_and(OrderTerm::is_piece_coordinate_or_dice)
    }

    /// Whether it only names pieces, as the key of an order does.
    pub fn has_piece_and_no_prose(&self) -> bool {
        self.classified_terms.iter().any(OrderTerm::is_piece_coordinate_or_dice)
            && self.has_only_order_terms()
    }

    /// Whether it starts with a piece's name, perhaps misspelt, and a verb.
    pub fn starts_with_piece_and_verb(&self) -> bool {
        // A misspelt `spears-1` is two terms.
        let has_number_suffix = self.get_fuzzy_term_kind(1) == Some(OrderTermKind::Number)
            && self.classified_terms[0].kind == OrderTermKind::Unknown;
        self.get_fuzzy_term_kind(0) == Some(OrderTermKind::PieceOrComponentName)
            && self.get_fuzzy_term_kind(1 + usize::from(has_number_suffix))
                == Some(OrderTermKind::Verb)
    }

    /// Whether it is a whole order.
    pub fn is_whole_order(&self) -> bool {
        if self.grammar.allows_roll_purposes {
            return self.is_roll_order() || self.is_component_action();
        }
        let is_action_term = |(term_index, order_term): (usize, &OrderTerm)| {
            let is_square = order_term.is_piece_coordinate_or_dice()
                && is_coordinate(
                    &order_term.normalized_first_word
                        [..order_term.normalized_first_word.floor_char_boundary(2)],
                );
            order_term.kind == OrderTermKind::Verb
                || (is_square && (term_index > 0 || order_term.normalized_first_word.len() > 3))
        };
        let piece_or_dice_count = self
            .classified_terms
            .iter()
            .filter(|order_term| order_term.is_piece_coordinate_or_dice())
            .count();
        // One unknown word is tolerated, as in `e3-e4 please` or `also move e3 to e4`.
        let tolerates_unknown_term = match (
            self.starts_with_piece_coordinate_or_dice(),
            self.classified_terms.len() >= MIN_TERM_COUNT_ALLOWING_UNKNOWN,
        ) {
            (true, true) => true,
            (true, false) => piece_or_dice_count > 1,
            (false, has_enough_terms) => {
                has_enough_terms
                    && piece_or_dice_count > 1
                    && self.classified_terms[1].kind == OrderTermKind::Verb
            }
        };
        let is_piece_order = piece_or_dice_count > 0
            && self.classified_terms.iter().enumerate().any(is_action_term)
            && (self.has_only_order_terms()
                || (tolerates_unknown_term && self.count_unknown_terms() == 1));
        is_piece_order || self.is_all_pieces_order()
    }

    /// Whether it has `draw … from`, which needs no purpose to be recognized.
    pub fn has_draw_order(&self) -> bool {
        let mut terms_from_draw_verb = self
            .classified_terms
            .iter()
            .skip_while(|order_term| order_term.normalized_first_word != "draw")
            .take(4);
        self.grammar.allows_roll_purposes
            && terms_from_draw_verb.any(|order_term| order_term.normalized_first_word == "from")
    }

    fn is_roll_order(&self) -> bool {
        let find_word_index = |searched_words: &[&str]| {
            self.classified_terms
                .iter()
                .position(|order_term| searched_words.contains(&&*order_term.normalized_first_word))
        };
        let Some(purpose_index) = find_word_index(&["for", "to"]) else { return false };
        let roll_terms = &self.classified_terms[..purpose_index];
        let is_dice_roll =
            roll_terms.iter().any(|order_term| order_term.kind == OrderTermKind::Dice)
                && roll_terms.iter().all(|order_term| order_term.kind != OrderTermKind::Unknown);
        is_dice_roll
            || (roll_terms.len() > 2
                && self.get_fuzzy_term_kind(0) == Some(OrderTermKind::Verb)
                && find_word_index(&["for"]).is_some())
    }

    /// Whether it is a whole order, or one whose first word is mistyped: `4 at c5`, `2s6 for x`.
    pub fn resembles_order(&self) -> bool {
        let [first_term, second_term, ..] = &self.classified_terms[..] else {
            return self.is_whole_order();
        };
        let is_order_with_mistyped_start = || match self.grammar.allows_roll_purposes {
            true => {
                !first_term.is_alphabetic_word()
                    && (second_term.normalized_first_word == "for"
                        || self.classified_terms.get(2).is_some_and(|third_term| {
                            third_term.normalized_first_word == "for"
                                && !second_term.is_alphabetic_word()
                        }))
            }
            false if self.has_only_order_terms() && self.starts_with_piece_and_verb() => true,
            false if first_term.is_alphabetic_word() => false,
            false => {
                self.count_unknown_terms() <= 1
                    && self.classified_terms[1..].iter().any(OrderTerm::is_piece_coordinate_or_dice)
            }
        };
        self.is_whole_order() || is_order_with_mistyped_start()
    }
}
