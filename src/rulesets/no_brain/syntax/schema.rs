//! JSON Schemas for this rule set's own keys.

use serde_json::{Value, json};

use crate::rules::{
    SideColor, build_array_schema, build_boolean_schema, build_enum_schema, build_integer_schema,
    build_mapping_schema, build_name_map_schema, build_string_schema, merge_json_objects,
};
use crate::rulesets::no_brain::model::{
    DEFEAT_LOSS_COUNT, Options, ROUND_NUMBER_RANGE, SQUARE_CAPACITY, SweepDirection,
    TROOP_STAT_DESCRIPTORS, TerrainKind, TroopStatDescriptor, TypeNames,
};

fn build_square_schema() -> Value {
    json!({"type": "string", "pattern": "^[a-hA-H][1-8]$"})
}

/// Returns the schema of a short form, or a mapping of `extra_properties` and a count for each kind
/// of figure.
fn build_figure_counts_schema(extra_properties: Value) -> Value {
    let count_schema = build_integer_schema(0..=SQUARE_CAPACITY);
    let built_in_count_schemas = TypeNames::default()
        .list_names()
        .into_iter()
        .map(|kind_name| (kind_name, count_schema.clone()))
        .collect();
    let mut mapping_schema =
        build_mapping_schema(merge_json_objects(built_in_count_schemas, extra_properties));
    // Any other key is a type that the scenario adds.
    mapping_schema["additionalProperties"] = count_schema;
    json!({"anyOf": [build_string_schema(), mapping_schema]})
}

/// Returns the schema of a built-in type's name, or of one that a scenario could add.
fn build_type_name_schema() -> Value {
    json!({"anyOf": [{"enum": TypeNames::default().list_names()}, {"type": "string", "pattern": "^[a-z]+(-[a-z]+)*$"}]})
}

fn build_type_definition_schema() -> Value {
    let build_stat_schema = |TroopStatDescriptor {
                                 name: stat_name,
                                 allowed_range,
                                 is_roll_threshold,
                             }| {
        let number_schema = build_integer_schema(allowed_range);
        (
            stat_name,
            if is_roll_threshold {
                json!({"anyOf": [number_schema, {"type": "string", "pattern": "^([2-6]\\+|none)$"}]})
            } else {
                number_schema
            },
        )
    };
    build_mapping_schema(merge_json_objects(
        TROOP_STAT_DESCRIPTORS.into_iter().map(build_stat_schema).collect(),
        json!({"like": build_type_name_schema()}),
    ))
}

pub fn build_orders_properties() -> Value {
    let (squares_schema, priority_list_schema) = (
        json!({"anyOf": [build_square_schema(), build_array_schema(build_square_schema())]}),
        build_array_schema(build_type_name_schema()),
    );
    json!({
        "moves": build_array_schema(build_figure_counts_schema(json!({"from": build_square_schema(), "to": build_square_schema()}))),
        "attacks": build_array_schema(build_figure_counts_schema(json!({
            "from": build_square_schema(),
            "at": squares_schema,
            "hold": build_boolean_schema(),
            "advance": {"type": ["boolean", "string"]},
            "if-into": build_square_schema(),
        }))),
        "advance": build_array_schema(build_figure_counts_schema(json!({"from": build_square_schema(), "into": squares_schema}))),
        "sweep": build_enum_schema::<SweepDirection>(),
        "standing": build_mapping_schema(json!({"lose": priority_list_schema, "retreat": priority_list_schema, "chief-first-if-safe": build_boolean_schema()})),
    })
}

pub fn build_scenario_properties() -> Value {
    let (side_schema, loss_count_schema) =
        (build_enum_schema::<SideColor>(), build_integer_schema(0..=DEFEAT_LOSS_COUNT - 1));
    let figure_group_schema = build_figure_counts_schema(json!({}));
    let square_list_schema =
        json!({"type": "string", "pattern": "^[a-hA-H][1-8]( *, *[a-hA-H][1-8])*$"});
    let army_schema = json!({"type": "object", "propertyNames": build_square_schema(), "additionalProperties": figure_group_schema});
    json!({
        "options": Options::build_schema(),
        "types": build_name_map_schema(build_type_definition_schema()),
        "terrain": {"type": "object", "propertyNames": square_list_schema, "additionalProperties": build_enum_schema::<TerrainKind>()},
        "position": build_mapping_schema(json!({
            "first": side_schema, "next": side_schema, "round": build_integer_schema(ROUND_NUMBER_RANGE), "red": army_schema, "blue": army_schema,
            "lost": build_mapping_schema(json!({"red": loss_count_schema, "blue": loss_count_schema})),
        })),
    })
}
