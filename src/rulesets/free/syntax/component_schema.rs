//! The JSON Schemas of components and actions.

use serde_json::{Value, json};

use super::read_hand_action::HAND_OPERATION_NAMES;
use crate::rules::schema::{build_array_schema, build_name_map_schema, build_string_schema};
use crate::rules::{build_integer_schema, build_mapping_schema};
use crate::rulesets::free::model::{
    MAX_ACTIONS_PER_TURN, MAX_DECK_CARD_COUNT, MAX_SYMBOL_DIE_COUNT,
};

fn build_string_or_number_schema() -> Value {
    json!({"type": ["string", "number"]})
}

fn build_text_list_schema() -> Value {
    build_array_schema(build_string_or_number_schema())
}

fn build_signed_integer_schema() -> Value {
    json!({"type": "integer"})
}

pub fn build_actions_schema() -> Value {
    let mapping_form_schema = build_mapping_schema(json!({
        "if": build_string_or_number_schema(),
        "is": {"anyOf": [build_string_or_number_schema(), build_text_list_schema()]},
        "for": build_string_or_number_schema(),
        "dice": build_string_schema(),
        "draw": build_signed_integer_schema(),
        "from": {"anyOf": [build_string_schema(), build_text_list_schema()]},
        "shuffle": build_text_list_schema(),
        "table": build_string_schema(),
        "column": build_string_or_number_schema(),
        "modifier": build_signed_integer_schema(),
        "die": build_string_schema(),
        "roll": build_integer_schema(1..=MAX_SYMBOL_DIE_COUNT),
        "counter": build_string_schema(),
        "add": build_signed_integer_schema(),
        "set": build_signed_integer_schema(),
        "deck": build_string_schema(),
        // An `enum` would make these verbs order keywords in games that have no deck.
        "do": {"type": "string", "pattern": format!("^(reveal|discard|remove|return|reshuffle|merge|{})$", HAND_OPERATION_NAMES.join("|"))},
        "count": build_integer_schema(1..=MAX_DECK_CARD_COUNT as u32),
        "card": build_string_or_number_schema(),
        "into": build_string_schema(),
        "slot": build_string_schema(),
        "to": build_string_schema(),
        "secret": build_string_schema(),
        "open": build_string_or_number_schema(),
    }));
    let short_form_schema =
        json!({"type": "string", "description": "Such as `reveal 1 from events`"});
    json!({"type": "array", "items": {"anyOf": [short_form_schema, mapping_form_schema]}, "maxItems": MAX_ACTIONS_PER_TURN})
}

/// Returns the properties that components add to a scenario.
pub fn build_component_properties() -> Value {
    let csv_deck_schema = build_mapping_schema(json!({"csv": build_string_schema()}));
    let bounded_counter_schema = build_mapping_schema(json!({
        "start": build_signed_integer_schema(),
        "min": build_signed_integer_schema(),
        "max": build_signed_integer_schema(),
    }));
    json!({
        "decks": build_name_map_schema(json!({"anyOf": [build_text_list_schema(), csv_deck_schema]})),
        "tables": build_name_map_schema(build_mapping_schema(json!({
            "dice": build_string_schema(),
            "columns": build_text_list_schema(),
            "rows": build_name_map_schema(json!({"anyOf": [build_string_or_number_schema(), build_text_list_schema()]})),
            "csv": build_string_schema(),
        }))),
        "counters": build_name_map_schema(json!({"anyOf": [build_signed_integer_schema(), bounded_counter_schema]})),
        "dice": build_name_map_schema(build_text_list_schema()),
    })
}

/// Returns the properties that components add to a position.
pub fn build_component_state_properties() -> Value {
    json!({
        "counters": build_name_map_schema(build_signed_integer_schema()),
        "decks": build_name_map_schema(build_mapping_schema(json!({
            "discards": build_text_list_schema(),
            "removed": build_text_list_schema(),
            "merged-into": build_string_schema(),
        }))),
    })
}
