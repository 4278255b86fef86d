//! Rejects a short form whose purpose contains syntax, which as free text would have no effect.

use super::read_rolls::contains_another_roll;
use super::scalars::parse_signed_number;
use crate::dice::{RollList, starts_with_optionally_labelled_dice};
use crate::input::{OrderGrammar, to_normalized_word_string};
use crate::rulesets::free::model::{Action, ActionError, ActionKind, HandOperation};

use super::read_hand_action::ActionParseContext;

const SECRECY_ADJECTIVES: [&str; 5] = ["secret", "private", "hidden", "blind", "unseen"];
const CLAUSE_DELIMITERS: [char; 8] = [',', ';', '(', ')', '[', ']', ':', '.'];

/// Whether `purpose` may ask for a secret roll, which a purpose cannot do. With no `for`, the words
/// after the dice are the purpose.
pub fn mentions_secrecy(purpose: &str) -> bool {
    purpose.split(CLAUSE_DELIMITERS).any(|clause| {
        let normalized_clause = to_normalized_word_string(clause);
        let clause_words: Vec<_> = normalized_clause.split_whitespace().collect();
        clause_words.iter().any(|word| ["secretly", "privately", "facedown"].contains(word))
            || clause_words.array_windows().any(|word_pair| matches!(word_pair, ["in", "secret" | "private"] | ["face", "down"]))
            || matches!(clause_words[..], [.., adjective] | [.., adjective, "roll"] if SECRECY_ADJECTIVES.contains(&adjective))
            || matches!(clause_words[..], [adjective, "for", ..] if SECRECY_ADJECTIVES.contains(&adjective))
    })
}

/// Checks the purpose of `action`, which was written in its short form.
pub fn check_no_syntax_in_purpose(
    ordering_side_context: ActionParseContext,
    order_grammar: &OrderGrammar,
    action: &Action,
) -> Result<(), ActionError> {
    let Some(purpose) = &action.purpose else { return Ok(()) };
    if mentions_secrecy(purpose) {
        return Err(ActionError::MisplacedSecrecyKeyword);
    }
    let purpose_without_punctuation = purpose.to_lowercase().replace(CLAUSE_DELIMITERS, " ");
    let purpose_words: Vec<_> = purpose_without_punctuation.split_whitespace().collect();
    let find_word = |word_predicate: &dyn Fn(&str) -> bool| {
        purpose_words.iter().copied().find(|word| word_predicate(word))
    };
    let component_definitions = ordering_side_context.component_definitions;
    let is_side_name = |word: &str| {
        ordering_side_context
            .scenario_options
            .side_names
            .iter()
            .any(|side_name| side_name.as_str() == word)
    };
    let find_misplaced_operand = || match &action.kind {
        // The dice parser has checked the modifiers of a plain roll.
        ActionKind::Randomize(_) | ActionKind::RollSecretly { .. } => find_word(&|word| {
            component_definitions.tables.contains_key(word)
                || (purpose_words.len() == 1
                    && component_definitions.symbol_dice.contains_key(word))
        }),
        ActionKind::ChangeHand {
            operation: HandOperation::Draw { .. } | HandOperation::Deal { recipient: None, .. },
            ..
        } if let Some(side_name) = find_word(&is_side_name) => Some(side_name),
        ActionKind::RollTable { .. }
            if find_word(&|word| parse_signed_number(word).is_some()).is_none()
                && has_dice_modifier_or_target(purpose) =>
        {
            Some(purpose.as_str())
        }
        _ => find_word(&|word| {
            parse_signed_number(word).is_some()
                || word == "face-up"
                || (word.starts_with(char::is_numeric)
                    && starts_with_optionally_labelled_dice(word))
        })
        .or(purpose_without_punctuation.contains("face up").then_some("face up"))
        .or((contains_another_roll(purpose) || contains_second_for_clause(&purpose_words))
            .then_some(purpose)),
    };
    let syntax_word = find_word(&|word| ["if", "unless"].contains(&word))
        .or_else(|| order_grammar.find_action_word_in_text(purpose))
        .or_else(find_misplaced_operand);
    syntax_word.map_or(Ok(()), |misplaced_syntax_word| {
        Err(ActionError::KeywordInPurpose { word: misplaced_syntax_word.into() })
    })
}

/// Whether `purpose` has a modifier or a target, such as `plus 1`.
fn has_dice_modifier_or_target(purpose: &str) -> bool {
    "d6".parse::<RollList>().and_then(|roll_list| roll_list.with_purpose(purpose)).is_err()
}

/// Whether `purpose_words` end in another object and its purpose, as in `ops and Summit for the event`.
fn contains_second_for_clause(purpose_words: &[&str]) -> bool {
    purpose_words
        .iter()
        .skip_while(|word| !["and", "then"].contains(word))
        .any(|word| *word == "for")
}
