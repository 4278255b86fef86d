//! JSON Schemas for this rule set's own keys.

use serde_json::{Value, json};

use super::read_orders::ORDER_MAPPING_KEYS;
use crate::rules::{
    Facing, SideColor, build_array_schema, build_boolean_properties, build_boolean_schema,
    build_enum_schema, build_inches_schema, build_integer_schema, build_mapping_schema,
    build_name_map_schema, build_point_schema, build_string_schema, merge_json_objects,
};
use crate::rulesets::trial_by_battle::model::{
    DefenceKind, Options, SPECIAL_RULE_NAMES, TerrainAccess, TerrainKind, options,
};

pub fn build_orders_properties() -> Value {
    let (string_schema, any_value_schema) = (
        build_string_schema(),
        json!({"type": ["string", "number", "boolean", "array", "object"]}),
    );
    let order_properties = ORDER_MAPPING_KEYS
        .into_iter()
        .chain(["otherwise"])
        .map(|order_key| (order_key, any_value_schema.clone()));
    let orders_by_name_schema = build_name_map_schema(
        json!({"anyOf": [string_schema, build_mapping_schema(order_properties.collect())]}),
    );
    json!({"units": orders_by_name_schema, "defences": orders_by_name_schema, "standing": build_mapping_schema(json!({"refuge": string_schema}))})
}

pub fn build_scenario_properties() -> Value {
    let (boolean_schema, string_schema, inches_schema) =
        (build_boolean_schema(), build_string_schema(), build_inches_schema());
    let (dice_schema, point_schema) =
        (json!({"type": ["string", "integer"]}), build_point_schema());
    let (facing_schema, side_schema) =
        (build_enum_schema::<Facing>(), build_enum_schema::<SideColor>());
    let unit_schema = build_mapping_schema(json!({
        "type": string_schema, "at": point_schema, "facing": facing_schema, "stamina": build_integer_schema(0..=99), "pavises": boolean_schema, "arrives": build_integer_schema(options::ROUND_LIMIT_RANGE), "reloading": boolean_schema,
        "fights": string_schema, "with": string_schema, "refuge": string_schema, "entered": facing_schema,
    }));
    let army_schema = build_name_map_schema(json!({"anyOf": [string_schema, unit_schema]}));
    let position_schema = build_mapping_schema(json!({
        "round": build_integer_schema(0..=*options::ROUND_LIMIT_RANGE.end()), "next": side_schema, "red": army_schema, "blue": army_schema,
        "defences": build_name_map_schema(build_mapping_schema(json!({"type": build_enum_schema::<DefenceKind>(), "side": side_schema, "at": point_schema, "facing": facing_schema}))),
    }));
    let unit_type_properties = json!({
        "like": string_schema, "move": inches_schema, "range": inches_schema, "width": inches_schema, "depth": inches_schema, "terrain": build_enum_schema::<TerrainAccess>(),
        "shoot": dice_schema, "melee": dice_schema, "charge": dice_schema, "courage": dice_schema, "save": dice_schema, "stamina": build_integer_schema(1..=99),
    });
    json!({
        "options": Options::build_schema(),
        "types": build_name_map_schema(build_mapping_schema(merge_json_objects(unit_type_properties, build_boolean_properties(SPECIAL_RULE_NAMES)))),
        "terrain": build_name_map_schema(build_mapping_schema(json!({"type": build_enum_schema::<TerrainKind>(), "from": point_schema, "to": point_schema}))),
        "objectives": build_array_schema(string_schema),
        "armies": position_schema,
        "position": position_schema,
    })
}
