//! The names and keywords that orders can contain.

use crate::input::OrderGrammar;
use crate::rules::{NameResolver, NamedPiece, OrderKeywords, RelativeOwner, SideColor};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::State;

pub const FACE_VERBS: &[&str] = &["face", "faces", "facing", "turn", "turns", "pivot", "wheel"];
pub const JOIN_VERBS: &[&str] = &["join", "joins", "stay-with", "attach", "attach-to"];
pub const DEPLOY_VERBS: &[&str] = &["deploy", "place"];

const ORDER_GRAMMAR_KEYWORDS: OrderKeywords = OrderKeywords {
    verb_lists: &[FACE_VERBS, JOIN_VERBS, DEPLOY_VERBS, &["reload"]],
    non_verb_keywords: &["otherwise", "about", "around", "degrees", "full"],
};

/// A type or `all` leaves out an own unit that is in a melee, which takes no orders, and a General
/// who is with a unit, who goes where it goes.
pub fn make_name_resolver(rules: &TrialByBattle, state: &State, side: SideColor) -> NameResolver {
    let named_units = state.units.iter().enumerate().map(|(unit_index, unit_state)| NamedPiece {
        map_label: Some(state.format_map_label(unit_index)),
        type_names: vec![unit_state.type_name],
        is_included_in_groups: unit_state.is_on_table()
            && (unit_state.side != side
                || (unit_state.joined_unit_name.is_none() && !state.is_in_melee(unit_index))),
        ..NamedPiece::new(unit_state.name, RelativeOwner::from_sides(unit_state.side, side))
    });
    let named_defences = state.defences.iter().map(|defence| {
        let defence_owner = if state.is_deploying() {
            RelativeOwner::from_sides(defence.side, side)
        } else {
            RelativeOwner::Neutral
        };
        NamedPiece::new(defence.name, defence_owner)
    });
    let named_features = rules
        .terrain_features
        .iter()
        .map(|terrain_feature| NamedPiece::new(terrain_feature.name, RelativeOwner::Neutral));
    NameResolver::new(
        named_units.chain(named_defences).chain(named_features).collect(),
        ORDER_GRAMMAR_KEYWORDS,
    )
}

pub fn build_grammar_from_state(rules: &TrialByBattle, state: &State) -> OrderGrammar {
    let mut grammar = ORDER_GRAMMAR_KEYWORDS.to_grammar();
    make_name_resolver(rules, state, SideColor::Red).add_to_grammar(&mut grammar, SideColor::Red);
    grammar
}
