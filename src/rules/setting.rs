//! An edit may repeat its scenario's setting, as `show --format scenario` does, but not change it.

use serde_json::Value;

use super::error::RulesError;
use super::traits::RulesSyntax;
use crate::input::{self, Diagnostic, Diagnostics, FieldReader, MapEntry, YamlNode};

/// Records a diagnostic if an edit has any of `immutable_keys`, and their values differ from those
/// of `rules`.
pub fn check_scenario_keys_unchanged<R: RulesSyntax>(
    rules: &R,
    edit_field_reader: &mut FieldReader,
    immutable_keys: &[&'static str],
    diagnostics: &mut Diagnostics,
) {
    let mut get_map_entry = |scenario_key: &'static str| {
        Some(MapEntry::new(
            scenario_key,
            edit_field_reader.get_key_line_number(scenario_key),
            edit_field_reader.get(scenario_key)?.clone(),
        ))
    };
    let mut edited_yaml_entries: Vec<_> =
        immutable_keys.iter().copied().filter_map(&mut get_map_entry).collect();
    let Some(&MapEntry { key_line_number: line_number, .. }) = edited_yaml_entries.first() else {
        return;
    };
    edited_yaml_entries.extend(get_map_entry("position"));
    let edited_scenario_node =
        YamlNode::new(line_number, input::YamlValue::Map(edited_yaml_entries));
    let Some(edited_rules) = R::read_scenario(
        &mut FieldReader::from_optional(Some(&edited_scenario_node), diagnostics),
        diagnostics,
    ) else {
        return;
    };
    let [edited_scenario_json, original_scenario_json]: [Value; 2] = [&edited_rules, rules]
        .map(|scenario_rules| serde_json::to_value(scenario_rules).unwrap_or_default());
    if immutable_keys.iter().any(|scenario_key| {
        edited_scenario_json[scenario_key] != original_scenario_json[scenario_key]
    }) {
        diagnostics.add(Diagnostic::new(line_number, RulesError::EditChangesScenario));
    }
}
