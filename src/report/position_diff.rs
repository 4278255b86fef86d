//! Describes the differences that an `edit` ruling makes to a position.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use crate::document::DocumentBlock;
use crate::format::RawJson;
use crate::game::Game;
use crate::rulesets::quote_report_text;

/// A position lists its sides, and each side its squares or units.
const PIECE_KEY_PATH_DEPTH: usize = 2;

/// Lists the differences between two positions, as in "red c3 from {melee: 4} to unset".
pub fn describe_position_changes(
    game: &Game,
    old_position: Option<&RawJson>,
    new_position: &RawJson,
) -> String {
    let Some([old_values_by_path, new_values_by_path]) = flatten_position(game, old_position)
        .zip(flatten_position(game, Some(new_position)))
        .map(<[_; 2]>::from)
    else {
        return "what this release cannot read".into();
    };
    let all_key_paths: BTreeSet<_> =
        old_values_by_path.keys().chain(new_values_by_path.keys()).collect();
    let change_descriptions = all_key_paths
        .into_iter()
        .filter(|key_path| old_values_by_path.get(*key_path) != new_values_by_path.get(*key_path))
        .map(|key_path| {
            let [old_value, new_value] = [&old_values_by_path, &new_values_by_path]
                .map(|values_by_path| values_by_path.get(key_path).map_or("unset", String::as_str));
            format!("{key_path} from {old_value} to {new_value}")
        });
    change_descriptions
        .reduce(|joined_text, change_description| format!("{joined_text}; {change_description}"))
        .unwrap_or("nothing".into())
}

/// Returns the block for `edit_description`, which contains [`describe_position_changes`]. Quoted card names
/// go in a list, because an audit reads no statement in an indented line.
pub fn render_position_edit_block(edit_description: String) -> DocumentBlock {
    match edit_description.contains('"') {
        true => DocumentBlock::List("The edit moves cards:".into(), vec![edit_description]),
        false => DocumentBlock::Paragraph(edit_description),
    }
}

/// Formats `json_value` in YAML flow style, with each string as quoted user text.
fn to_quoted_flow_yaml(json_value: &Value) -> String {
    match json_value {
        Value::String(string_value) => quote_report_text(string_value),
        Value::Array(array_items) => {
            format!(
                "[{}]",
                array_items.iter().map(to_quoted_flow_yaml).collect::<Vec<_>>().join(", ")
            )
        }
        Value::Object(object_entries) => {
            let format_mapping_entry = |(entry_key, entry_value)| {
                format!("{entry_key}: {}", to_quoted_flow_yaml(entry_value))
            };
            format!(
                "{{{}}}",
                object_entries.iter().map(format_mapping_entry).collect::<Vec<_>>().join(", ")
            )
        }
        _ => json_value.to_string(),
    }
}

/// Maps each path in a position's scenario YAML to its value: one per square, or per unit field.
fn flatten_position(
    game: &Game,
    position_json: Option<&RawJson>,
) -> Option<BTreeMap<String, String>> {
    let scenario_tree: Value = serde_yaml::from_str(
        &game.decode_position_any_revision(position_json)?.write_scenario_yaml(),
    )
    .ok()?;
    let (mut values_by_path, mut pending_nodes) =
        (BTreeMap::new(), vec![(Vec::new(), &scenario_tree["position"])]);
    while let Some((key_path, json_node)) = pending_nodes.pop() {
        let should_flatten_mapping = |json_object: &&Map<_, _>| {
            key_path.len() < PIECE_KEY_PATH_DEPTH || json_object.contains_key("type")
        };
        if let Some(json_object) = json_node.as_object().filter(should_flatten_mapping) {
            let append_key_to_path = |child_key| [&key_path[..], &[child_key]].concat();
            pending_nodes.extend(json_object.iter().map(|(child_key, child_node)| {
                (append_key_to_path(child_key.as_str()), child_node)
            }));
        } else if key_path.first() == Some(&"decks") {
            values_by_path.insert(key_path.join(" "), to_quoted_flow_yaml(json_node));
        } else {
            values_by_path.insert(key_path.join(" "), to_flow_yaml(json_node));
        }
    }
    Some(values_by_path)
}

/// Formats `json_value` in YAML flow style, as in `{melee: 3, chief: 1}`.
fn to_flow_yaml(json_value: &Value) -> String {
    json_value.to_string().replace('"', "").replace(':', ": ").replace(',', ", ")
}
