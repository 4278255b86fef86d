//! The phrases of free play's actions, such as the names of cards.

use std::collections::BTreeSet;

use crate::input::spelling::{split_words, transliterate};

/// How many of a phrase's words identify it.
const PHRASE_PREFIX_WORD_COUNT: usize = 2;
/// A shorter name, or a number, occurs in prose by chance.
const MIN_MENTIONED_NAME_LENGTH: usize = 3;

/// What a phrase is in an action. The phrases are not terms of the grammar, since alone they may be
/// prose or a signature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ActionPhraseRole {
    /// A verb can act on it.
    VerbOperand,
    /// It starts a further clause of an action.
    ClauseStart,
    /// Anywhere below the orders, it may amend them.
    PossibleOrderAmendment,
}

#[derive(Default)]
pub struct ActionPhrasePrefixSet {
    /// The first words of each phrase, transliterated and joined by spaces.
    phrase_prefixes_with_roles: BTreeSet<(ActionPhraseRole, String)>,
}

impl ActionPhrasePrefixSet {
    pub fn add_phrase_with_role(&mut self, phrase_role: ActionPhraseRole, phrase: &str) {
        let leading_words: Vec<_> =
            split_words(phrase).take(PHRASE_PREFIX_WORD_COUNT).map(transliterate).collect();
        let phrase_prefix = leading_words.join(" ");
        if phrase_role != ActionPhraseRole::PossibleOrderAmendment
            || phrase_prefix.matches(char::is_alphabetic).count() >= MIN_MENTIONED_NAME_LENGTH
        {
            self.phrase_prefixes_with_roles.insert((phrase_role, phrase_prefix));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.phrase_prefixes_with_roles.is_empty()
    }

    pub fn has_phrase_at_start<'a>(
        &self,
        phrase_role: ActionPhraseRole,
        normalized_words: impl Iterator<Item = &'a str>,
    ) -> bool {
        let leading_words: Vec<_> = normalized_words.take(PHRASE_PREFIX_WORD_COUNT).collect();
        (1..=leading_words.len()).any(|word_count| {
            self.phrase_prefixes_with_roles
                .contains(&(phrase_role, leading_words[..word_count].join(" ")))
        })
    }
}
