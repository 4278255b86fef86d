//! The lines outside an order block. They are ignored unless they could change the orders.

use std::collections::BTreeSet;

use super::grammar::{OrderTerm, OrderTermKind};
use super::lexicon::{Lexicon, LineKind};
use super::scanner::ScannedLine;
use crate::input::diagnostic::{Diagnostic, DiagnosticKind, LineRange};
use crate::input::spelling::{normalize_key, split_words, transliterate};
use crate::input::syntax::{ends_in_free_text, scan_values_of_key};

/// The limit on the lines that one error reply lists.
const MAX_REPORTED_LINE_COUNT: usize = 20;

/// Why a line of prose is queried.
#[derive(Clone)]
pub enum ConfirmationQueryReason {
    ResemblesOrder,
    /// The name of a piece, some dice or a key, as it was typed.
    MentionsPieceDiceOrKey(String),
}

impl ConfirmationQueryReason {
    pub fn into_diagnostic_kind(self, block_line_range: LineRange) -> DiagnosticKind {
        match self {
            Self::ResemblesOrder => DiagnosticKind::OrderOutsideBlock { block: block_line_range },
            Self::MentionsPieceDiceOrKey(mentioned_name) => {
                DiagnosticKind::PossibleAmendment { name: mentioned_name, block: block_line_range }
            }
        }
    }
}

/// A summary, of bounded size, of the lines between two entries. Whether they are inside a block,
/// below one or above one is known only later.
#[derive(Default)]
pub struct InterEntryLinesSummary {
    /// The errors for the first lines of prose, which apply if the gap is inside a block.
    pub prose_errors_if_inside_block: Vec<Diagnostic>,
    /// The lines that could change the orders above the gap.
    pub suspect_lines_after_orders: Vec<(u32, ConfirmationQueryReason)>,
    /// The lines that could belong to the orders after the gap.
    pub suspect_lines_before_orders: Vec<(u32, ConfirmationQueryReason)>,
    /// Whether it has a rule, a signature mark or the end of a code block.
    pub has_separator_line: bool,
    pub has_signature_delimiter: bool,
    /// Whether it has a report, after which prose is about another turn.
    pub has_report: bool,
}

impl InterEntryLinesSummary {
    pub fn is_empty(&self) -> bool {
        self.prose_errors_if_inside_block.is_empty() && !self.has_separator_line
    }

    /// `order_mention_detector` describes the orders above, if there are any.
    pub fn add_prose_line(
        &mut self,
        scanned_line: &ScannedLine,
        order_mention_detector: Option<&OrderMentionDetector>,
        lexicon: &Lexicon,
    ) {
        let is_first_prose_line = self.is_empty();
        push_up_to_reported_limit(&mut self.prose_errors_if_inside_block, || {
            Some(lexicon.create_keyless_line_error(scanned_line))
        });
        let pair_with_line_number = |query_reason| (scanned_line.line_number, query_reason);
        push_up_to_reported_limit(&mut self.suspect_lines_before_orders, || {
            lexicon
                .is_whole_order(&scanned_line.text)
                .then_some(ConfirmationQueryReason::ResemblesOrder)
                .map(pair_with_line_number)
        });
        if let Some(order_mention_detector) = order_mention_detector.filter(|_| !self.has_report) {
            push_up_to_reported_limit(&mut self.suspect_lines_after_orders, || {
                // A blank line may have split the last order in two.
                let get_reason_if_order_tail = || {
                    (is_first_prose_line && lexicon.could_be_end_of_order(&scanned_line.text))
                        .then_some(ConfirmationQueryReason::ResemblesOrder)
                };
                order_mention_detector
                    .find_confirmation_reason(scanned_line, lexicon)
                    .or_else(get_reason_if_order_tail)
                    .map(pair_with_line_number)
            });
        }
    }
}

pub fn is_question(text: &str) -> bool {
    text.ends_with(['?', '？', '؟'])
}

pub fn push_up_to_reported_limit<T>(
    bounded_list: &mut Vec<T>,
    create_item: impl FnOnce() -> Option<T>,
) {
    if bounded_list.len() < MAX_REPORTED_LINE_COUNT {
        bounded_list.extend(create_item());
    }
}

/// The data about a set of orders that is needed to detect whether prose refers to them.
#[derive(Default)]
pub struct OrderMentionDetector {
    side_name: Option<String>,
    /// The words of the lines that contain orders.
    words_in_order_lines: BTreeSet<String>,
}

impl OrderMentionDetector {
    pub fn new<'a>(order_lines: impl Iterator<Item = &'a str>) -> Self {
        let mut order_mention_detector = Self::default();
        order_mention_detector.add_order_lines(order_lines);
        order_mention_detector
    }

    pub fn add_order_lines<'a>(&mut self, order_lines: impl Iterator<Item = &'a str>) {
        for order_line in order_lines.map(str::trim) {
            if let Some(side_value) = scan_values_of_key("side", order_line).next() {
                let side_name = side_value.split('#').next().unwrap_or(side_value);
                let side_value_words: Vec<_> = split_words(side_name).collect();
                self.side_name.get_or_insert_with(|| normalize_key(&side_value_words.join("-")));
            } else if !order_line.starts_with('#')
                && !order_line.ends_with(':')
                && !ends_in_free_text(order_line)
            {
                self.words_in_order_lines.extend(split_words(order_line).map(transliterate));
            }
        }
    }

    /// Returns why `scanned_line`, which is below the orders, could change them.
    pub fn find_confirmation_reason(
        &self,
        scanned_line: &ScannedLine,
        lexicon: &Lexicon,
    ) -> Option<ConfirmationQueryReason> {
        let grammar = lexicon.grammar.as_ref()?;
        let line_terms = grammar.parse_terms(&scanned_line.text);
        if lexicon.resembles_order(&scanned_line.text)
            || lexicon.has_order_verb_after_colon(&scanned_line.text)
            || lexicon.is_short_setting_without_colon(&scanned_line.text)
            || line_terms.has_draw_order()
        {
            return Some(ConfirmationQueryReason::ResemblesOrder);
        }
        let find_misspelt_line_key = || {
            let raw_key = scanned_line.get_raw_key();
            let resembles_key = lexicon.find_misspelt_key_index(raw_key).is_some();
            (scanned_line.kind == LineKind::OtherKey
                && resembles_key
                && lexicon.could_be_part_of_order(scanned_line.get_value()))
            .then_some(raw_key)
        };
        let mentioned_key =
            lexicon.find_key_in_free_text(&scanned_line.text).or_else(find_misspelt_line_key);
        self.find_term_amending_orders(&scanned_line.text, &line_terms.classified_terms)
            .or(mentioned_key)
            .or_else(|| line_terms.find_word_amending_actions())
            .map(|mentioned_name| {
                ConfirmationQueryReason::MentionsPieceDiceOrKey(mentioned_name.into())
            })
    }

    /// Returns the first of `line_terms` that is an own piece, dice or a new target.
    fn find_term_amending_orders<'a>(
        &self,
        prose_line_text: &str,
        line_terms: &[OrderTerm<'a>],
    ) -> Option<&'a str> {
        // A name alone is a signature, even if a figure has the same name.
        if matches!(line_terms, [only_term] if only_term.raw_text.starts_with(char::is_uppercase) && only_term.normalized_first_word.chars().all(char::is_alphabetic))
        {
            return None;
        }
        let is_verb_at = |term_index: usize| {
            line_terms
                .get(term_index)
                .is_some_and(|order_term| order_term.kind == OrderTermKind::Verb)
        };
        let is_particle_at = |term_index: usize| {
            line_terms.get(term_index).is_some_and(|order_term| {
                order_term.kind == OrderTermKind::OtherKnownWord
                    && order_term.normalized_first_word != "on"
            })
        };
        let is_piece_at = |term_index: usize| {
            line_terms
                .get(term_index)
                .is_some_and(|order_term| order_term.kind == OrderTermKind::PieceOrComponentName)
        };
        // "Odo, not Gaston" names a target of the orders beside another.
        let is_ordered_target_term = |candidate_target_term: &OrderTerm| {
            self.words_in_order_lines.contains(&candidate_target_term.normalized_first_word)
                && candidate_target_term
                    .matching_piece_spellings
                    .iter()
                    .any(|piece_spelling| !piece_spelling.is_generic_name)
        };
        let mentions_ordered_target = line_terms.iter().any(is_ordered_target_term);
        let term_may_amend_orders = |&(term_index, order_term): &(usize, &OrderTerm)| {
            let previous_term_index = term_index.wrapping_sub(1);
            let follows_verb = is_verb_at(previous_term_index)
                || (is_particle_at(previous_term_index)
                    && is_verb_at(previous_term_index.wrapping_sub(1)));
            order_term.kind == OrderTermKind::Dice
                || order_term.matching_piece_spellings.iter().any(|piece_spelling| {
                    let is_own_piece = piece_spelling.side_name.is_some()
                        && (self.side_name.is_none() || piece_spelling.side_name == self.side_name);
                    match (is_own_piece, piece_spelling.is_generic_name) {
                        (true, false) => true,
                        (true, true) if is_question(prose_line_text) => false,
                        (true, true) => {
                            self.words_in_order_lines.contains(&order_term.normalized_first_word)
                                || follows_verb
                                || (1..=3).any(|term_offset| is_verb_at(term_index + term_offset))
                                || (is_particle_at(term_index + 1)
                                    && (term_index + 2 == line_terms.len()
                                        || is_piece_at(term_index + 2)))
                        }
                        (false, true) => false,
                        (false, false) => {
                            follows_verb
                                || (mentions_ordered_target && !is_ordered_target_term(order_term))
                        }
                    }
                })
        };
        line_terms
            .iter()
            .enumerate()
            .find(term_may_amend_orders)
            .map(|(_, amending_term)| amending_term.raw_text)
    }
}
