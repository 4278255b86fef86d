//! The keys by which a document is found among other text, and the classification of one line.

use super::grammar::OrderGrammar;
use crate::input::decode::SizeLimit;
use crate::input::spelling::{find_closest_spelling, normalize_key};
use crate::input::syntax::{GAME_TURN_SIDE_KEYS, split_key_value, strip_bullet, undo_autocorrect};

const MAX_KEY_LENGTH: usize = 80;
/// Text of more words before a colon is a sentence, unless it starts with a piece's name.
const MAX_KEY_WORD_COUNT: usize = 2;

/// A top-level key of a document.
pub struct TopLevelKey {
    pub name: String,
    /// The keys that can be nested directly under it.
    pub nested_keys: Vec<String>,
    /// Whether its value can be a list or a mapping.
    pub is_collection: bool,
}

/// What extraction knows of one kind of document.
pub struct Lexicon {
    /// The keys that each document has exactly once.
    pub anchor_keys: &'static [&'static str],
    pub top_level_keys: Vec<TopLevelKey>,
    pub block_size_limit: SizeLimit,
    /// Absent for a scenario, whose names are not known beforehand.
    pub grammar: Option<OrderGrammar>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineKind {
    /// A top-level key, by its index in the lexicon.
    TopLevelKey(usize),
    /// Any other `name: value`.
    OtherKey,
    ListItem,
    Comment,
    Text,
    /// A line of dashes.
    HorizontalRule,
    /// `--`, which starts a signature.
    SignatureDelimiter,
    /// The end of a code block, or a report: nothing after it belongs to a key before it.
    CodeBlockOrReportBoundary,
}

impl Lexicon {
    pub(super) fn find_top_level_key_index(&self, key_name: &str) -> Option<usize> {
        self.top_level_keys.iter().position(|top_level_key| top_level_key.name == key_name)
    }

    pub(super) fn is_anchor_key(&self, key_index: usize) -> bool {
        self.anchor_keys.contains(&self.top_level_keys[key_index].name.as_str())
    }

    pub(super) fn is_anchor_or_game_turn_side_key(&self, key_index: usize) -> bool {
        self.is_anchor_key(key_index)
            || GAME_TURN_SIDE_KEYS.contains(&self.top_level_keys[key_index].name.as_str())
    }

    pub(super) fn is_nested_key(&self, key_name: &str) -> bool {
        self.top_level_keys.iter().any(|top_level_key| {
            top_level_key.nested_keys.iter().any(|nested_key| nested_key == key_name)
        })
    }

    /// Returns the key that `raw_key` is a misspelling of. A different capital first letter makes
    /// another word instead: `Name:` is not `game`, nor `Day:` `say`.
    pub(super) fn find_misspelt_key_index(&self, raw_key: &str) -> Option<usize> {
        let nearest_key_name = find_closest_spelling(
            raw_key,
            self.top_level_keys.iter().map(|top_level_key| top_level_key.name.as_str()),
        )?;
        let has_different_capital_initial = raw_key.starts_with(char::is_uppercase)
            && raw_key.get(1..).is_some_and(|after_first_letter| {
                after_first_letter.eq_ignore_ascii_case(&nearest_key_name[1..])
            })
            && !raw_key.eq_ignore_ascii_case(nearest_key_name);
        self.find_top_level_key_index(nearest_key_name).filter(|_| !has_different_capital_initial)
    }

    /// Returns the index of the key if `line_text` is only a key, other than an anchor, with or
    /// without a colon.
    pub(super) fn find_valueless_key_index(&self, line_text: &str) -> Option<usize> {
        let key_name = line_text.trim().trim_end_matches(':');
        let key_index = (key_name.len() <= MAX_KEY_LENGTH)
            .then(|| self.find_top_level_key_index(&normalize_key(key_name)))??;
        (!self.is_anchor_key(key_index)).then_some(key_index)
    }

    /// Returns the key in a Markdown heading such as `## Attacks:`. But `# attacks:` is a comment.
    pub(super) fn convert_heading_to_key(&self, line_text: &str) -> Option<String> {
        let heading_text = line_text.strip_prefix('#')?.trim_start_matches(['#', ' ']);
        let is_heading = line_text.starts_with("##")
            || (heading_text.starts_with(char::is_uppercase) && heading_text.ends_with(':'));
        self.find_valueless_key_index(heading_text)
            .filter(|_| is_heading)
            .map(|_| format!("{}:", heading_text.trim_end_matches(':')))
    }

    pub(super) fn classify_line_syntax(&self, line_text: &str) -> LineKind {
        if line_text.starts_with('#') {
            return LineKind::Comment;
        } else if line_text.len() > 1
            && line_text.chars().all(|character| "-_=*".contains(undo_autocorrect(character)))
        {
            return if line_text.chars().count() <= 2 {
                LineKind::SignatureDelimiter
            } else {
                LineKind::HorizontalRule
            };
        } else if strip_bullet(line_text).is_some() {
            return LineKind::ListItem;
        }
        let Some((raw_key, value_text)) =
            split_key_value(line_text).filter(|(key_text, _)| key_text.len() <= MAX_KEY_LENGTH)
        else {
            return LineKind::Text;
        };
        let unquoted_key = raw_key.trim_matches(['"', '\'', '\t']);
        let normalized_key =
            normalize_key(&unquoted_key.chars().map(undo_autocorrect).collect::<String>());
        if let Some(key_index) = self.find_top_level_key_index(&normalized_key) {
            return LineKind::TopLevelKey(key_index);
        }
        let is_time_of_day = raw_key.ends_with(char::is_numeric)
            && raw_key.contains(' ')
            && value_text.starts_with(char::is_numeric);
        let is_identifier = !normalized_key.is_empty()
            && normalized_key
                .chars()
                .all(|character| character.is_alphanumeric() || character == '-')
            // A scenario's option, such as `moves-per-turn`, may be typed at the top level by mistake.
 && (normalized_key.split('-').count() <= MAX_KEY_WORD_COUNT || (self.grammar.is_none() && !raw_key.trim().contains(' ')))
            && !value_text.starts_with("//");
        let is_key_piece_name = || {
            self.grammar
                .as_ref()
                .is_some_and(|grammar| grammar.parse_terms(raw_key).has_piece_and_no_prose())
        };
        if !is_time_of_day && (is_identifier || is_key_piece_name()) {
            LineKind::OtherKey
        } else {
            LineKind::Text
        }
    }
}
