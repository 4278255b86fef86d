//! The keywords of orders, which can be neither a troop type's name nor a run of board symbols.

use crate::rules::OrderKeywords;

pub const ADVANCE_SYNONYM_VERBS: &[&str] = &["follow-up", "follows-up"];
pub const FIGHT_VERBS: &[&str] = &["fight", "fights"];
pub const FIGURE_NOUNS: &[&str] = &["figure", "figures", "base", "bases"];
pub const ORDER_KEYWORDS: OrderKeywords = OrderKeywords {
    verb_lists: &[ADVANCE_SYNONYM_VERBS, FIGHT_VERBS],
    non_verb_keywords: &[
        "a",
        "one",
        "two",
        "three",
        "four",
        "figure",
        "figures",
        "vs",
        "if-it-can",
        "none",
        "pass",
    ],
};
/// The other words that start a phrase which the readers of orders match.
const PHRASE_START_WORDS: &[&str] = &[
    "an", "do", "does", "doesn", "don", "dont", "fall", "falls", "false", "follow", "follows",
    "if", "no", "true", "yes",
];
/// The keys of an orders document that are not already keywords.
const OTHER_DOCUMENT_KEYS: &[&str] = &[
    "agree", "combat", "concede", "game", "lose", "luck", "propose", "say", "side", "standing",
    "submit", "sweep", "turn",
];

pub fn is_order_keyword(word: &str) -> bool {
    ORDER_KEYWORDS.contains(word)
        || [FIGURE_NOUNS, PHRASE_START_WORDS, OTHER_DOCUMENT_KEYS]
            .iter()
            .any(|keyword_list| keyword_list.contains(&word))
}
