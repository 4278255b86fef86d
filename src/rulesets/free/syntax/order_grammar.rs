//! The words by which orders of free play are distinguished from prose.

use crate::input::{ActionPhraseRole, OrderGrammar};
use crate::rulesets::free::model::{
    Components, HIDDEN_ACTION_VERBS, Options, PUBLIC_ACTION_VERBS, State,
};

const HAND_OPERAND_PHRASES: [&str; 4] = ["hand", "slot", "at random", "a card"];
const ACTION_PARTICLE_WORDS: [&str; 11] =
    ["face", "down", "up", "facedown", "secretly", "in", "secret", "into", "at", "random", "then"];

const CLAUSE_START_PHRASES: [&str; 9] =
    ["for", "from", "to", "into", "at random", "in secret", "if", "unless", "hidden"];
const SECRECY_PHRASES: [&str; 4] = ["face down", "facedown", "secretly", "in secret"];

pub fn build_order_grammar(
    scenario_options: &Options,
    component_definitions: &Components,
    state: &State,
) -> OrderGrammar {
    let mut grammar = OrderGrammar::default();
    grammar.add_verbs(["roll", "draw", "shuffle"]);
    grammar.add_particles(["for", "from", "to", "card", "cards"]);
    grammar.allow_roll_purposes();
    let unopened_secret_rolls = &state.component_state.secret_rolls;
    if component_definitions.is_empty() && unopened_secret_rolls.is_empty() {
        return grammar;
    }
    grammar.add_verbs(PUBLIC_ACTION_VERBS.into_iter().chain(HIDDEN_ACTION_VERBS));
    grammar.add_particles(ACTION_PARTICLE_WORDS);
    component_definitions
        .list_all_names()
        .into_iter()
        .for_each(|component_name| grammar.add_component_name(component_name));
    let from_and_to_side_phrases: Vec<_> = scenario_options
        .side_names
        .iter()
        .flat_map(|side| [format!("from {side}"), format!("to {side}")])
        .collect();
    let secret_roll_purposes = unopened_secret_rolls.iter().map(|secret_roll| &secret_roll.purpose);
    let card_purpose_and_table_names = component_definitions
        .iter_all_cards()
        .chain(secret_roll_purposes)
        .chain(component_definitions.tables.keys());
    let distinctive_phrases: Vec<_> =
        card_purpose_and_table_names.map(String::as_str).chain(SECRECY_PHRASES).collect();
    let non_distinctive_operands =
        from_and_to_side_phrases.iter().map(String::as_str).chain(HAND_OPERAND_PHRASES);
    grammar.add_action_phrases(
        ActionPhraseRole::VerbOperand,
        distinctive_phrases.iter().copied().chain(non_distinctive_operands),
    );
    grammar.add_action_phrases(ActionPhraseRole::PossibleOrderAmendment, distinctive_phrases);
    grammar.add_action_phrases(ActionPhraseRole::ClauseStart, CLAUSE_START_PHRASES);
    grammar
}
