//! A scenario's `types` and `terrain` as YAML.

use std::collections::BTreeMap;

use super::read_figures::read_square;
use crate::input::{Diagnostic, Diagnostics, FieldReader, Keyword, YamlNode};
use crate::rules::{Identifier, append_yaml_section, format_save_threshold, read_save_threshold};
use crate::rulesets::no_brain::model::{
    Options, ScenarioConfig, ScenarioError, TROOP_STAT_DESCRIPTORS, TerrainBySquare,
    TroopStatDescriptor, TroopTypeError, TroopTypeErrorKind, TroopTypes, TypeDefinition,
};

/// Returns the entries of `mapping_node`, or none if it is absent or is not a mapping.
fn list_mapping_entries<'a>(
    mapping_node: Option<&'a YamlNode>,
    diagnostics: &mut Diagnostics,
) -> Vec<(YamlNode, &'a YamlNode)> {
    let mapping_entries =
        mapping_node.and_then(|node| diagnostics.ok_or_record(node.iter_entries()));
    mapping_entries.into_iter().flatten().collect()
}

pub fn read_troop_types(
    types_node: Option<&YamlNode>,
    scenario_options: &Options,
    diagnostics: &mut Diagnostics,
) -> TroopTypes {
    let mut troop_types = TroopTypes::with_built_in_types(scenario_options);
    for (name_node, definition_node) in list_mapping_entries(types_node, diagnostics) {
        let Some(troop_type_name) = diagnostics.ok_or_record(Identifier::read(&name_node)) else {
            continue;
        };
        let mut troop_type_fields = FieldReader::from_optional(Some(definition_node), diagnostics);
        let base_name = troop_type_fields.read_field("like", diagnostics, Identifier::read);
        let stat_values = TROOP_STAT_DESCRIPTORS.map(|stat_descriptor| {
            troop_type_fields.read_field(stat_descriptor.name, diagnostics, |stat_value_node| {
                read_troop_stat_value(troop_type_name, stat_descriptor, stat_value_node)
            })
        });
        if let Err(troop_type_error) = troop_types.add_type_definition(
            TypeDefinition::from_stat_values(troop_type_name, base_name, stat_values),
        ) {
            let diagnostic_line_number = match troop_type_error.kind {
                TroopTypeErrorKind::UnknownBaseType { .. } => {
                    troop_type_fields.get_key_line_number("like")
                }
                TroopTypeErrorKind::RetreatNotBelowKill { .. } => {
                    troop_type_fields.get_key_line_number("retreat")
                }
                TroopTypeErrorKind::FigureCountNotConfigurable => {
                    troop_type_fields.get_key_line_number("count")
                }
                _ => name_node.line_number,
            };
            let type_definition_diagnostic =
                Diagnostic::new(diagnostic_line_number, troop_type_error.clone());
            diagnostics.add(match troop_type_error.kind {
                TroopTypeErrorKind::UnknownBaseType { base_name } => type_definition_diagnostic
                    .with_suggestion_or_choices(
                        base_name.as_str(),
                        &troop_types.get_names().list_names(),
                    ),
                _ => type_definition_diagnostic,
            });
            // If the name itself is valid, a position that uses it should not be reported as well.
            let _ = troop_types.add_type_definition(TypeDefinition::from_stat_values(
                troop_type_name,
                None,
                [None; _],
            ));
        }
        troop_type_fields.diagnose_unknown_keys(diagnostics);
    }
    troop_types
}

fn read_troop_stat_value(
    type_name: Identifier,
    stat_descriptor: TroopStatDescriptor,
    value_node: &YamlNode,
) -> Result<u32, Diagnostic> {
    let raw_value = value_node.as_text()?.into();
    let parse_result = match stat_descriptor.is_roll_threshold {
        true => read_save_threshold(value_node),
        false => value_node.parse_integer_in_range(stat_descriptor.allowed_range.clone()),
    };
    parse_result.map_err(|_| {
        let error_kind = TroopTypeErrorKind::InvalidStatValue { stat_descriptor, raw_value };
        value_node.create_diagnostic(TroopTypeError { type_name, kind: error_kind })
    })
}

/// Reads `d4: blocked`, or `d4, d5: blocked`.
pub fn read_terrain(
    terrain_node: Option<&YamlNode>,
    diagnostics: &mut Diagnostics,
) -> TerrainBySquare {
    let mut kinds_by_square = BTreeMap::new();
    for (squares_node, kind_node) in list_mapping_entries(terrain_node, diagnostics) {
        let terrain_kind = diagnostics.ok_or_record(kind_node.parse_keyword()).unwrap_or_default();
        for square_node in squares_node.split_comma_items() {
            if let Some(terrain_square) = diagnostics.ok_or_record(read_square(&square_node))
                && kinds_by_square.insert(terrain_square, terrain_kind).is_some()
            {
                diagnostics.add(
                    square_node.create_diagnostic(ScenarioError::DuplicateTerrain {
                        square: terrain_square,
                    }),
                );
            }
        }
    }
    kinds_by_square.into()
}

/// Writes `types` and `terrain`, each unless it is empty.
pub fn write_house_rules_yaml(scenario_config: &ScenarioConfig) -> String {
    let format_definition = |troop_type_definition: &TypeDefinition| {
        let base_type_entry_yaml =
            troop_type_definition.base_name.map(|base_name| format!("like: {base_name}"));
        let stat_entry_texts = TROOP_STAT_DESCRIPTORS
            .into_iter()
            .zip(troop_type_definition.get_stat_values())
            .filter_map(|(stat_descriptor, stat_value)| {
                let stat_value_text = if stat_descriptor.is_roll_threshold {
                    format_save_threshold(stat_value?)
                } else {
                    stat_value?.to_string()
                };
                Some(format!("{}: {}", stat_descriptor.name, stat_value_text.trim_end_matches('+')))
            });
        let definition_field_texts: Vec<_> =
            base_type_entry_yaml.into_iter().chain(stat_entry_texts).collect();
        format!("  {}: {{{}}}", troop_type_definition.name, definition_field_texts.join(", "))
    };
    let mut output_yaml = String::new();
    let troop_type_definitions = scenario_config.troop_types.get_scenario_type_definitions();
    append_yaml_section(
        &mut output_yaml,
        "types:",
        troop_type_definitions.iter().map(format_definition),
    );
    let terrain_lines =
        scenario_config.terrain.iter_squares().map(|(terrain_square, terrain_kind)| {
            format!("  {terrain_square}: {}", terrain_kind.name())
        });
    append_yaml_section(&mut output_yaml, "terrain:", terrain_lines);
    output_yaml
}
