//! Definitions of types and weapons, which a scenario can override or extend.

use std::collections::BTreeMap;

use super::definition_map::DefinitionMap;
use super::error::{RulesError, ValueSyntaxHint};
use super::identifier::Identifier;
use crate::input::{Diagnostic, Diagnostics, DomainError, FieldReader, YamlNode};

const MAX_DEFINITION_COUNT: usize = 128;
/// A save threshold that no d6 reaches.
pub const NO_SAVE_THRESHOLD: u32 = 7;

/// Reads a mapping of names to overrides. `apply_overrides` is passed the definition that the `like`
/// key names, or else the existing one with the same name, if either exists.
pub fn read_definition_overrides<T: Clone>(
    target_definitions: &mut DefinitionMap<T>,
    definitions_node: Option<&YamlNode>,
    diagnostics: &mut Diagnostics,
    apply_overrides: impl Fn(Option<T>, &mut FieldReader, &mut Diagnostics) -> Result<T, DomainError>,
) {
    for (name_node, overrides_node) in definitions_node
        .and_then(|definitions_node| diagnostics.ok_or_record(definitions_node.iter_entries()))
        .into_iter()
        .flatten()
    {
        let Some(definition_name) = diagnostics.ok_or_record(Identifier::read(&name_node)) else {
            continue;
        };
        let mut override_fields = FieldReader::from_optional(Some(overrides_node), diagnostics);
        let Some(base_definition_name) = diagnostics.ok_or_record(
            override_fields.get("like").map_or(Ok(definition_name), |base_name_node| {
                read_definition_reference(target_definitions, base_name_node)
            }),
        ) else {
            continue;
        };
        let definition_result = apply_overrides(
            target_definitions.get(&base_definition_name).cloned(),
            &mut override_fields,
            diagnostics,
        )
        .map_err(|cause| {
            let diagnostic =
                name_node.create_diagnostic(RulesError::InvalidTypeOrWeaponDefinition {
                    definition_name,
                    cause,
                });
            if target_definitions.contains_key(&base_definition_name) {
                diagnostic
            } else {
                diagnostic.with_suggestion_or_choices(
                    definition_name.as_str(),
                    &list_definition_names(target_definitions),
                )
            }
        });
        override_fields.diagnose_unknown_keys(diagnostics);
        diagnostics.ok_or_record(definition_result).into_iter().for_each(|overridden_definition| {
            target_definitions.insert(definition_name, overridden_definition)
        });
        if target_definitions.len() > MAX_DEFINITION_COUNT {
            return diagnostics.add(name_node.create_diagnostic(RulesError::TooManyDefinitions {
                max_definition_count: MAX_DEFINITION_COUNT,
            }));
        }
    }
}

fn list_definition_names<T>(definitions_by_name: &BTreeMap<Identifier, T>) -> Vec<&str> {
    definitions_by_name.keys().map(Identifier::as_str).collect()
}

/// Returns the name in `referenced_name_node`, if it is a key of `definitions_by_name`.
pub fn read_definition_reference<T>(
    definitions_by_name: &BTreeMap<Identifier, T>,
    referenced_name_node: &YamlNode,
) -> Result<Identifier, Diagnostic> {
    let referenced_name = Identifier::read(referenced_name_node)?;
    definitions_by_name.contains_key(&referenced_name).then_some(referenced_name).ok_or_else(|| {
        referenced_name_node
            .create_diagnostic(RulesError::UndefinedName { undefined_name: referenced_name })
            .with_suggestion_or_choices(
                referenced_name.as_str(),
                &list_definition_names(definitions_by_name),
            )
    })
}

/// Parses `4+`, `4` or `none`.
pub fn read_save_threshold(save_node: &YamlNode) -> Result<u32, Diagnostic> {
    match save_node.as_text()?.trim_end_matches('+') {
        save_text if save_text.eq_ignore_ascii_case("none") => Ok(NO_SAVE_THRESHOLD),
        threshold_text => YamlNode::from_text(save_node.line_number, threshold_text)
            .parse_integer_in_range(2..=6)
            .map_err(|diagnostic| {
                diagnostic.with_hint(ValueSyntaxHint::SaveThreshold.get_hint_text())
            }),
    }
}

pub fn format_save_threshold(save_threshold: u32) -> String {
    if save_threshold >= NO_SAVE_THRESHOLD { "none".into() } else { format!("{save_threshold}+") }
}
