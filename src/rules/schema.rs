//! JSON Schemas for editors. They describe the canonical syntax; the parsers accept more.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::labels::ScenarioNotesAndSideNames;
use super::traits::RuleSetInfo;
use crate::input::Keyword;

/// Returns the schema of a mapping that has only `property_schemas`, any of which may be null.
pub fn build_mapping_schema(mut property_schemas: Value) -> Value {
    for property_schema in property_schemas
        .as_object_mut()
        .into_iter()
        .flat_map(|property_schema_map| property_schema_map.values_mut())
    {
        *property_schema = json!({"anyOf": [property_schema.take(), {"type": "null"}]});
    }
    json!({"type": "object", "properties": property_schemas, "additionalProperties": false})
}

/// Returns the union of two JSON objects.
pub fn merge_json_objects(mut base_properties: Value, other_properties: Value) -> Value {
    if let (Some(base_property_map), Value::Object(other_properties)) =
        (base_properties.as_object_mut(), other_properties)
    {
        base_property_map.extend(other_properties);
    }
    base_properties
}

fn build_root_schema(title: String, required_keys: &[&str], property_schemas: Value) -> Value {
    let schema_metadata = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": title,
        "required": required_keys,
    });
    merge_json_objects(schema_metadata, build_mapping_schema(property_schemas))
}

pub fn build_orders_root_schema(rule_set_info: &RuleSetInfo, rule_set_properties: Value) -> Value {
    let make_text_property =
        |description| json!({"type": ["string", "number"], "description": description});
    let make_flag_property = |description| json!({"type": "boolean", "description": description});
    let common_properties = json!({
        "game": make_text_property("The game's name; the orders are refused by any other game"),
        "turn": {"type": "integer", "minimum": 1},
        "side": {"type": "string"},
        "luck": make_text_property("A guest's own words for the dice: 8 to 200 letters and digits, never reused"),
        "say": make_text_property("Words for the report"),
        "submit": {
            "anyOf": [{"type": "boolean"}, {"enum": ["yes", "no"]}],
            "description": "Whether the orders are to be played, or only read back",
        },
        "concede": make_flag_property("Takes the side out of the game"),
        "agree": make_flag_property("The side's answer in a vote"),
        "propose": {
            "type": ["string", "object"],
            "description": "`draw`, `forfeit SIDE`, `rewind to TURN`, or `edit:` and a position",
        },
    });
    build_root_schema(
        format!("{} orders", rule_set_info.title),
        &["turn", "side"],
        merge_json_objects(common_properties, rule_set_properties),
    )
}

pub fn build_scenario_root_schema(
    rule_set_info: &RuleSetInfo,
    rule_set_properties: Value,
) -> Value {
    let common_properties = merge_json_objects(
        json!({"rules": {"const": rule_set_info.name}}),
        ScenarioNotesAndSideNames::build_schema_properties(),
    );
    build_root_schema(
        format!("{} scenario", rule_set_info.title),
        &["rules"],
        merge_json_objects(common_properties, rule_set_properties),
    )
}

pub fn build_name_map_schema(value_schema: Value) -> Value {
    json!({"type": "object", "additionalProperties": {"anyOf": [value_schema, {"type": "null"}]}})
}

pub fn build_enum_schema<K: Keyword>() -> Value {
    json!({"enum": K::list_names()})
}

pub fn build_integer_schema(allowed_range: RangeInclusive<u32>) -> Value {
    json!({"type": "integer", "minimum": allowed_range.start(), "maximum": allowed_range.end()})
}

pub fn build_boolean_schema() -> Value {
    json!({"type": "boolean"})
}

pub fn build_string_schema() -> Value {
    json!({"type": "string"})
}

pub fn build_inches_schema() -> Value {
    json!({"type": "number", "minimum": 0})
}

pub fn build_array_schema(item_schema: Value) -> Value {
    json!({"type": "array", "items": item_schema})
}

/// Returns a boolean property for each of `property_names`.
pub fn build_boolean_properties(property_names: impl IntoIterator<Item = &'static str>) -> Value {
    property_names
        .into_iter()
        .map(|property_name| (property_name, build_boolean_schema()))
        .collect()
}

/// Returns the schema of a point: inches east and north.
pub fn build_point_schema() -> Value {
    json!({"type": "array", "items": build_inches_schema(), "minItems": 2, "maxItems": 2})
}
