//! Finds an action of free play in a line of text: a verb with an operand, or a counter with an amount.

use super::action_phrases::ActionPhraseRole;
use super::grammar::{LineTerms, OrderTerm, OrderTermKind};

/// The most words between a verb and its operand, as in `discard 2 cards at random`.
const MAX_FILLER_WORDS_AFTER_VERB: usize = 3;
/// A longer line that starts with a verb and has no known operand is prose.
const MAX_TERMS_WITH_UNKNOWN_OPERAND: usize = 7;
const DETERMINERS: [&str; 6] = ["a", "an", "one", "the", "my", "our"];

/// Whether `order_terms` start with a counter and an amount, and then end or have a purpose.
fn starts_counter_change(order_terms: &[OrderTerm]) -> bool {
    matches!(order_terms, [counter_term, amount_term, later_terms @ ..]
        if counter_term.kind == OrderTermKind::PieceOrComponentName
            && amount_term.normalized_first_word.parse::<u32>().is_ok()
            && later_terms.first().is_none_or(|term| term.normalized_first_word == "for"))
}

impl<'a> LineTerms<'a> {
    /// Whether a phrase that has `phrase_role` starts at `term_index`. A component is always an operand.
    fn has_phrase_at(&self, phrase_role: ActionPhraseRole, term_index: usize) -> bool {
        let terms_from_index = &self.classified_terms[term_index..];
        (phrase_role == ActionPhraseRole::VerbOperand
            && terms_from_index
                .first()
                .is_some_and(|order_term| order_term.kind == OrderTermKind::PieceOrComponentName))
            || self.grammar.action_phrase_prefixes.has_phrase_at_start(
                phrase_role,
                terms_from_index.iter().map(|order_term| &*order_term.normalized_first_word),
            )
    }

    /// Whether the whole line is an action on a component or a hand.
    pub(super) fn is_component_action(&self) -> bool {
        let known_phrase_prefixes = &self.grammar.action_phrase_prefixes;
        let has_operand = || {
            (1..self.classified_terms.len())
                .any(|term_index| self.has_phrase_at(ActionPhraseRole::VerbOperand, term_index))
        };
        // The operand may be misspelt.
        let is_short_command = || {
            self.classified_terms[0].kind == OrderTermKind::Verb
                && self.classified_terms[0].normalized_first_word != "if"
                && (2..=MAX_TERMS_WITH_UNKNOWN_OPERAND).contains(&self.classified_terms.len())
                && !self.unbulleted_line_text.ends_with(['.', '!', '?', ',', ':'])
        };
        !known_phrase_prefixes.is_empty()
            && (starts_counter_change(&self.classified_terms)
                || (self.get_fuzzy_term_kind(0) == Some(OrderTermKind::Verb)
                    && (has_operand() || is_short_command())))
    }

    /// Whether the line starts with a keyword that would extend the action above it.
    pub(super) fn starts_with_continuation_clause(&self) -> bool {
        self.has_phrase_at(ActionPhraseRole::ClauseStart, 0)
    }

    /// Whether the line is an action that a sentence could also be, as `VP +2 for you!` is.
    pub(super) fn is_action_resembling_prose(&self, starts_paragraph: bool) -> bool {
        self.is_component_action()
            && (starts_paragraph
                || self.unbulleted_line_text.starts_with(char::is_uppercase)
                || self.unbulleted_line_text.ends_with(['.', '!']))
    }

    /// Returns the first word that may amend the actions: a card, a modifier or another action.
    pub(super) fn find_word_amending_actions(&self) -> Option<&'a str> {
        let known_phrase_prefixes = &self.grammar.action_phrase_prefixes;
        let is_signed_number = |candidate_modifier_word: &&str| {
            candidate_modifier_word
                .trim_matches(['(', ')', ',', '.', '!'])
                .strip_prefix(['+', '-', '−'])
                .is_some_and(|digits| digits.parse::<u8>().is_ok())
        };
        (0..self.classified_terms.len())
            .find(|&term_index| {
                self.has_phrase_at(ActionPhraseRole::PossibleOrderAmendment, term_index)
            })
            .map(|term_index| self.classified_terms[term_index].raw_text)
            .or_else(|| {
                self.unbulleted_line_text
                    .split_whitespace()
                    .filter(|_| !known_phrase_prefixes.is_empty())
                    .find(is_signed_number)
            })
            .or_else(|| self.find_embedded_action_word())
    }

    /// Returns the first word of an action anywhere in the line.
    pub(super) fn find_embedded_action_word(&self) -> Option<&'a str> {
        let known_phrase_prefixes = &self.grammar.action_phrase_prefixes;
        let is_filler = |candidate_filler_term: &&OrderTerm| {
            matches!(
                candidate_filler_term.kind,
                OrderTermKind::Number | OrderTermKind::OtherKnownWord
            ) || DETERMINERS.contains(&&*candidate_filler_term.normalized_first_word)
        };
        let is_action_start = |term_index: usize| match &self.classified_terms[term_index..] {
            [verb_term, later_terms @ ..] if verb_term.kind == OrderTermKind::Verb => {
                let filler_count_after_verb = later_terms
                    .iter()
                    .take(MAX_FILLER_WORDS_AFTER_VERB)
                    .take_while(is_filler)
                    .count();
                let ends_in_count = filler_count_after_verb == later_terms.len()
                    && later_terms
                        .first()
                        .is_some_and(|next_term| next_term.kind == OrderTermKind::Number);
                ends_in_count
                    || later_terms
                        .first()
                        .is_some_and(|next_term| next_term.kind == OrderTermKind::Dice)
                    || (0..=filler_count_after_verb).any(|skipped_filler_count| {
                        self.has_phrase_at(
                            ActionPhraseRole::VerbOperand,
                            term_index + 1 + skipped_filler_count,
                        )
                    })
            }
            [counter_term, amount_term, ..]
                if counter_term.kind == OrderTermKind::PieceOrComponentName
                    && amount_term.kind == OrderTermKind::Number =>
            {
                self.unbulleted_line_text.substr_range(counter_term.raw_text).is_some_and(
                    |name_range| {
                        self.unbulleted_line_text[name_range.end..]
                            .trim_start()
                            .starts_with(['+', '-', '−', '–', '='])
                    },
                )
            }
            _ => false,
        };
        let action_start_term_index = (0..self.classified_terms.len())
            .find(|&term_index| !known_phrase_prefixes.is_empty() && is_action_start(term_index))?;
        Some(self.classified_terms[action_start_term_index].raw_text)
    }
}
