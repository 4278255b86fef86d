//! Keywords that mean the same in the orders of every wargame.

use super::geometry::NUMBER_WORDS;
use crate::input::{OrderGrammar, TokenStream};

pub const MOVE_VERBS: &[&str] = &["move", "moves", "go", "goes", "march", "marches"];
pub const SHOOT_VERBS: &[&str] = &["shoot", "shoots", "fire", "fires"];
pub const ATTACK_VERBS: &[&str] = &["attack", "attacks"];
pub const CHARGE_VERBS: &[&str] = &["charge", "charges"];
pub const ADVANCE_VERBS: &[&str] = &["advance", "advances"];
pub const RETREAT_VERBS: &[&str] = &[
    "retire",
    "retires",
    "retreat",
    "retreats",
    "withdraw",
    "withdraws",
    "fall-back",
    "falls-back",
];
pub const FORWARD_MOVE_KEYWORDS: &[&str] = &["forward", "forwards", "ahead"];
pub const BACKWARD_MOVE_KEYWORDS: &[&str] = &["back", "backward", "backwards"];
/// Between a verb and its target.
pub const TARGET_PREPOSITIONS: &[&str] = &["at", "on", "upon"];
pub const NEAREST_KEYWORDS: &[&str] = &["nearest", "the-nearest", "closest", "the-closest"];
/// Each names all of a side's pieces that have no narrower order.
pub const ALL_PIECES_KEYWORDS: &[&str] = &["all", "everyone", "others", "the-rest", "rest"];

const STAY_VERBS: &[&str] =
    &["stand", "stands", "hold", "holds", "stay", "stays", "wait", "waits", "halt", "halts"];
const STAY_SUFFIX_WORDS: &[&str] = &["position", "ground", "still", "put", "fast"];
const CONNECTIVE_AND_DIRECTION_KEYWORDS: &[&str] = &[
    "the",
    "and",
    "then",
    "else",
    "or",
    "to",
    "toward",
    "towards",
    "into",
    "with",
    "from",
    "by",
    "enemy",
    "inch",
    "inches",
    "in",
    "north",
    "south",
    "east",
    "west",
    "ne",
    "nw",
    "se",
    "sw",
    "northeast",
    "northwest",
    "southeast",
    "southwest",
    "left",
    "right",
];

/// Reads `hold`, `stay put`, `stand still` or the like, if that comes next.
pub fn skip_stay_phrase(tokens: &mut TokenStream) -> bool {
    let has_stay_phrase =
        tokens.skip_phrase(STAY_VERBS) || tokens.skip_phrase(&["do-nothing", "does-nothing"]);
    if has_stay_phrase {
        tokens.skip_phrase(STAY_SUFFIX_WORDS);
    }
    has_stay_phrase
}

/// Reads `don't` or the like and one of `verb_lists`, if they come next.
pub fn skip_negated_verb(tokens: &mut TokenStream, verb_lists: &[&[&str]]) -> bool {
    let mut lookahead = tokens.clone();
    let is_negated = lookahead
        .skip_phrase(&["no", "don-t", "dont", "do-not", "doesn-t", "does-not"])
        && verb_lists.iter().any(|verb_list| lookahead.skip_phrase(verb_list));
    if is_negated {
        *tokens = lookahead;
    }
    is_negated
}

/// The keywords of one wargame's orders, in addition to the shared ones.
#[derive(Clone, Copy)]
pub struct OrderKeywords {
    pub verb_lists: &'static [&'static [&'static str]],
    pub non_verb_keywords: &'static [&'static str],
}

impl OrderKeywords {
    fn list_verbs(self) -> impl Iterator<Item = &'static str> {
        const SHARED_VERB_LISTS: &[&[&str]] = &[
            MOVE_VERBS,
            SHOOT_VERBS,
            ATTACK_VERBS,
            CHARGE_VERBS,
            ADVANCE_VERBS,
            RETREAT_VERBS,
            STAY_VERBS,
            FORWARD_MOVE_KEYWORDS,
            BACKWARD_MOVE_KEYWORDS,
        ];
        SHARED_VERB_LISTS
            .iter()
            .chain(self.verb_lists)
            .flat_map(|verb_list| verb_list.iter().copied())
    }

    fn list_non_verb_keywords(self) -> impl Iterator<Item = &'static str> {
        let non_verb_keyword_lists = [
            CONNECTIVE_AND_DIRECTION_KEYWORDS,
            STAY_SUFFIX_WORDS,
            TARGET_PREPOSITIONS,
            NEAREST_KEYWORDS,
            ALL_PIECES_KEYWORDS,
            self.non_verb_keywords,
        ];
        non_verb_keyword_lists.into_iter().flatten().copied()
    }

    pub fn contains(self, word: &str) -> bool {
        self.list_verbs().chain(self.list_non_verb_keywords()).any(|keyword| keyword == word)
    }

    pub fn to_grammar(self) -> OrderGrammar {
        let mut grammar = OrderGrammar::default();
        grammar.add_verbs(self.list_verbs());
        grammar.add_particles(self.list_non_verb_keywords());
        grammar.add_number_words(NUMBER_WORDS);
        grammar.add_all_pieces_phrases(ALL_PIECES_KEYWORDS.iter().copied());
        grammar
    }
}
