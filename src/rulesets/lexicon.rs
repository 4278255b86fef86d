//! The keys by which orders and scenarios are found in a message. They come from the schemas.

use std::sync::OnceLock;

use serde_json::Value;

use super::registry::{RULE_SETS, RuleSet};
use crate::input::{Lexicon, OrderGrammar, SizeLimit, TopLevelKey};

/// The values of the keys that all rule sets share.
const COMMON_VALUE_KEYWORDS: [&str; 8] =
    ["true", "false", "yes", "no", "draw", "forfeit", "rewind-to", "everyone"];

/// Returns `schema` and each alternative within it.
fn list_schema_alternatives(schema: &Value) -> Vec<&Value> {
    let nested_alternatives =
        schema["anyOf"].as_array().into_iter().flatten().flat_map(list_schema_alternatives);
    nested_alternatives.chain([schema]).collect()
}

fn iter_schema_properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    list_schema_alternatives(schema)
        .into_iter()
        .filter_map(|alternative_schema| alternative_schema["properties"].as_object())
        .flatten()
}

fn list_schema_top_level_keys<'a>(
    schemas: impl IntoIterator<Item = &'a Value>,
) -> Vec<TopLevelKey> {
    let mut key_infos: Vec<TopLevelKey> = Vec::new();
    for (property_name, property_schema) in schemas.into_iter().flat_map(iter_schema_properties) {
        let key_info = match key_infos.iter().position(|key_info| key_info.name == *property_name) {
            Some(key_index) => &mut key_infos[key_index],
            None => key_infos.push_mut(TopLevelKey {
                name: property_name.clone(),
                nested_keys: Vec::new(),
                is_collection: false,
            }),
        };
        key_info.nested_keys.extend(
            iter_schema_properties(property_schema)
                .map(|(nested_key_name, _)| nested_key_name.clone()),
        );
        key_info.is_collection |=
            list_schema_alternatives(property_schema).iter().any(|alternative_schema| {
                alternative_schema["type"] == "array" || alternative_schema["type"] == "object"
            });
    }
    key_infos
}

/// Adds each keyword that `schema` allows as a value, at any depth.
fn add_enum_values_to_grammar(schema: &Value, grammar: &mut OrderGrammar) {
    grammar
        .add_particles(schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str));
    match schema {
        Value::Object(json_object) => json_object
            .values()
            .for_each(|nested_schema| add_enum_values_to_grammar(nested_schema, grammar)),
        Value::Array(json_array) => json_array
            .iter()
            .for_each(|nested_schema| add_enum_values_to_grammar(nested_schema, grammar)),
        _ => {}
    }
}

/// Returns the orders schema of `rule_set`, which is built on first use.
fn get_orders_schema(rule_set: &RuleSet) -> &'static Value {
    static SCHEMAS: [OnceLock<Value>; RULE_SETS.len()] = [const { OnceLock::new() }; _];
    let rule_set_index =
        RULE_SETS.element_offset(rule_set).expect("every rule set is in `RULE_SETS`");
    SCHEMAS[rule_set_index].get_or_init(|| rule_set.build_orders_schema())
}

/// Returns the lexicon of orders for the rule set called `rule_set_name`, or for all rule sets if
/// this release lacks it. `grammar` has the rule set's own keywords and names.
pub fn build_rule_set_orders_lexicon(rule_set_name: &str, mut grammar: OrderGrammar) -> Lexicon {
    let selected_rule_sets =
        super::registry::find_rule_set(rule_set_name).map_or(&RULE_SETS[..], std::slice::from_ref);
    let orders_schemas: Vec<_> = selected_rule_sets.iter().map(get_orders_schema).collect();
    grammar.add_particles(COMMON_VALUE_KEYWORDS);
    orders_schemas
        .iter()
        .for_each(|orders_schema| add_enum_values_to_grammar(orders_schema, &mut grammar));
    let key_infos = list_schema_top_level_keys(orders_schemas);
    Lexicon {
        anchor_keys: &["turn", "side"],
        top_level_keys: key_infos,
        block_size_limit: SizeLimit::ORDERS,
        grammar: Some(grammar),
    }
}

pub fn build_scenario_lexicon() -> Lexicon {
    let key_infos =
        list_schema_top_level_keys(&RULE_SETS.each_ref().map(RuleSet::build_scenario_schema));
    Lexicon {
        anchor_keys: &["rules"],
        top_level_keys: key_infos,
        block_size_limit: SizeLimit::SCENARIO,
        grammar: None,
    }
}
