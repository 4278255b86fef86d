//! Interprets bytes as mutations of a JSON tree, so that every input is syntactically valid.

use serde_json::{Value, json};

const BOUNDARY_NUMBERS: [i64; 20] = [
    0,
    1,
    2,
    3,
    7,
    64,
    127,
    128,
    255,
    256,
    -1,
    -128,
    32_767,
    65_536,
    1_000_001,
    i32::MAX as i64,
    i32::MIN as i64,
    u32::MAX as i64,
    (1 << 53) - 1,
    -100_000,
];
const REPLACEMENT_STRING_VALUES: [&str; 8] =
    ["", "a1", "h8", "red", "referee", "general", "\u{1b}[2J\n</script>é", "everyone"];
const INSERTED_JSON_KEYS: [&str; 20] = [
    "lost", "fights", "with", "refuge", "duel", "fled", "fleeing", "mounted", "wound", "drawn",
    "ending", "acted", "leader", "weapon", "out", "outcome", "vote", "start", "marks", "plan",
];

pub fn list_mutation_seeds() -> Vec<Vec<u8>> {
    (0..=u8::MAX)
        .step_by(5)
        .map(|first_byte| vec![first_byte, first_byte / 8, 0, 0, 0, 0, 0])
        .collect()
}

/// Applies one mutation to `json_tree` for every five `mutation_bytes`.
pub fn apply_json_mutations(json_tree: &mut Value, mutation_bytes: &[u8]) {
    for &[
        target_index_high_byte,
        target_index_low_byte,
        operation_byte,
        source_index_high_byte,
        source_index_low_byte,
    ] in mutation_bytes.as_chunks().0.iter().take(12)
    {
        let (target_node_index, source_node_index) = (
            u16::from_be_bytes([target_index_high_byte, target_index_low_byte]),
            u16::from_be_bytes([source_index_high_byte, source_index_low_byte]),
        );
        let (choice_index, source_node) = (
            usize::from(source_index_low_byte),
            get_preorder_node_mut(json_tree, source_node_index).clone(),
        );
        match (operation_byte % 8, get_preorder_node_mut(json_tree, target_node_index)) {
            (0 | 1, Value::Number(number)) => {
                *number = BOUNDARY_NUMBERS[choice_index % BOUNDARY_NUMBERS.len()].into()
            }
            (2 | 3, Value::Number(number)) => {
                *number =
                    (number.as_i64().unwrap_or(0) / 2 + i64::from(source_node_index as i16)).into()
            }
            (0, Value::String(string_value)) => {
                *string_value =
                    REPLACEMENT_STRING_VALUES[choice_index % REPLACEMENT_STRING_VALUES.len()].into()
            }
            (0..4, Value::Bool(boolean_value)) => *boolean_value = !*boolean_value,
            (0 | 1, Value::Array(array_items)) => array_items.truncate(choice_index),
            (2, Value::Array(array_items)) if !array_items.is_empty() => {
                drop(array_items.remove(choice_index % array_items.len()))
            }
            (3, Value::Array(array_items)) if !array_items.is_empty() => {
                array_items.push(array_items[choice_index % array_items.len()].clone())
            }
            (0 | 1, Value::Object(object_fields)) => drop(
                object_fields
                    .keys()
                    .nth(choice_index % 16)
                    .cloned()
                    .map(|field_name| object_fields.remove(&field_name)),
            ),
            (2, Value::Object(object_fields)) => drop(object_fields.insert(
                INSERTED_JSON_KEYS[choice_index % INSERTED_JSON_KEYS.len()].into(),
                json!(true),
            )),
            (3 | 4, Value::Object(object_fields)) => drop(
                object_fields.insert(
                    INSERTED_JSON_KEYS[usize::from(operation_byte / 8) % INSERTED_JSON_KEYS.len()]
                        .into(),
                    source_node,
                ),
            ),
            (_, target_node) if source_node.to_string().len() < 5000 => *target_node = source_node,
            _ => {}
        }
    }
}

fn list_child_nodes(parent_node: &mut Value) -> Vec<&mut Value> {
    match parent_node {
        Value::Array(array_items) => array_items.iter_mut().collect(),
        Value::Object(object_fields) => object_fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

fn count_json_nodes(json_tree: &Value) -> usize {
    1 + match json_tree {
        Value::Array(array_items) => array_items.iter().map(count_json_nodes).sum(),
        Value::Object(object_fields) => object_fields.values().map(count_json_nodes).sum(),
        _ => 0,
    }
}

/// Returns the node at `preorder_index` in depth-first order, modulo the node count.
fn get_preorder_node_mut(mut json_subtree: &mut Value, preorder_index: u16) -> &mut Value {
    let mut nodes_to_skip = usize::from(preorder_index) % count_json_nodes(json_subtree);
    while nodes_to_skip > 0 {
        nodes_to_skip -= 1;
        let has_target_node = |child_node: &&mut Value| {
            nodes_to_skip
                .checked_sub(count_json_nodes(child_node))
                .inspect(|reduced_skip_count| nodes_to_skip = *reduced_skip_count)
                .is_none()
        };
        json_subtree = list_child_nodes(json_subtree).into_iter().find(has_target_node).unwrap();
    }
    json_subtree
}
