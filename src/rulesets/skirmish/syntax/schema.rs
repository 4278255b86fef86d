//! JSON Schemas for this rule set's own keys.

use serde_json::{Value, json};

use super::position::FIGURE_FLAG_KEYS;
use crate::input::Keyword;
use crate::rules::{
    SideColor, build_array_schema, build_boolean_properties, build_boolean_schema,
    build_enum_schema, build_inches_schema, build_integer_schema, build_mapping_schema,
    build_name_map_schema, build_point_schema, build_string_schema, merge_json_objects,
};
use crate::rulesets::skirmish::model::{
    Ability, ChallengeAnswer, Health, HitLocation, Options, PeaceAnswer, PrayerTrigger,
    TerrainKind, options,
};

fn build_text_or_list_schema(item_schema: Value) -> Value {
    json!({"anyOf": [build_string_schema(), build_array_schema(item_schema)]})
}

pub fn build_orders_properties() -> Value {
    let text_or_list_schema = build_text_or_list_schema(build_string_schema());
    let plans_schema = build_name_map_schema(
        json!({"anyOf": [text_or_list_schema, build_name_map_schema(text_or_list_schema.clone())]}),
    );
    let standing_order_properties = json!({
        "challenge": build_enum_schema::<ChallengeAnswer>(), "peace": {"anyOf": [build_enum_schema::<PeaceAnswer>(), build_boolean_schema()]},
        "prayer": build_text_or_list_schema(build_enum_schema::<PrayerTrigger>()),
        "follow-up": text_or_list_schema, "break-off": text_or_list_schema, "queue": text_or_list_schema, "plans": plans_schema,
    });
    json!({"queue": text_or_list_schema, "plans": plans_schema, "standing": build_mapping_schema(standing_order_properties)})
}

pub fn build_scenario_properties() -> Value {
    let (boolean_schema, string_schema, inches_schema) =
        (build_boolean_schema(), build_string_schema(), build_inches_schema());
    let (modifier_schema, armour_save_schema) = (
        json!({"type": "integer", "minimum": -9, "maximum": 9}),
        json!({"type": ["string", "integer"]}),
    );
    let figure_properties = json!({"type": string_schema, "at": build_point_schema(), "weapon": string_schema, "wound": build_enum_schema::<Health>(), "duel": string_schema, "arrives": build_integer_schema(options::VALID_ROUND_NUMBER_RANGE), "moves": build_integer_schema(0..=255)});
    let warband_figures_schema = build_name_map_schema(
        json!({"anyOf": [string_schema, build_mapping_schema(merge_json_objects(figure_properties, build_boolean_properties(FIGURE_FLAG_KEYS)))]}),
    );
    let position_section_schema = build_mapping_schema(json!({
        "round": build_integer_schema(options::VALID_ROUND_NUMBER_RANGE), "red": warband_figures_schema, "blue": {"anyOf": [warband_figures_schema, {"const": "mirror"}]}, "prayers": build_text_or_list_schema(build_enum_schema::<SideColor>()),
        "drawn": build_mapping_schema(json!({"side": build_enum_schema::<SideColor>(), "roll": build_integer_schema(1..=3)})),
    }));
    json!({
        "options": Options::build_schema(),
        "weapons": build_name_map_schema(build_mapping_schema(json!({"like": string_schema, "damage": modifier_schema, "initiative": modifier_schema, "skill": modifier_schema, "save": modifier_schema, "reach": boolean_schema, "slow": boolean_schema, "range": inches_schema, "short-range": inches_schema}))),
        "types": build_name_map_schema(build_mapping_schema(json!({
            "like": string_schema, "initiative": modifier_schema, "move": inches_schema, "ride": inches_schema, "shoot": modifier_schema, "melee": modifier_schema, "bravery": build_integer_schema(0..=30),
            "weapon": string_schema, "missile": string_schema, "lance": string_schema, "abilities": build_text_or_list_schema(build_enum_schema::<Ability>()),
            "armour": {"anyOf": [armour_save_schema, build_mapping_schema(HitLocation::list_names().into_iter().map(|hit_location_name| (hit_location_name, armour_save_schema.clone())).collect())]},
        }))),
        "terrain": build_name_map_schema(build_mapping_schema(json!({"type": build_enum_schema::<TerrainKind>(), "from": build_point_schema(), "to": build_point_schema()}))),
        "armies": position_section_schema,
        "position": position_section_schema,
    })
}
