//! The parts of any scenario that affect no outcome: its notes, and the sides' display names.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::RulesError;
use crate::format::SeatName;
use crate::input::{
    Diagnostic, DiagnosticKind, Diagnostics, FieldReader, YamlNode, to_normalized_word_string,
};

const MAX_NOTES_LENGTH: usize = 4000;
const MAX_SIDE_DISPLAY_NAME_LENGTH: usize = 32;
/// Reports use these words where they otherwise name a side.
const RESERVED_DISPLAY_NAME_WORDS: [&str; 3] = ["referee", "everyone", "nobody"];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ScenarioNotesAndSideNames {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "names")]
    display_names: BTreeMap<SeatName, String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub notes: String,
}

/// A display name stands unquoted in the statements that an audit reads, so it is only plain words.
fn is_valid_side_display_name(display_name: &str) -> bool {
    let normalized_words = to_normalized_word_string(display_name);
    display_name.chars().count() <= MAX_SIDE_DISPLAY_NAME_LENGTH
        && display_name.starts_with(char::is_alphanumeric)
        && !display_name.ends_with(' ')
        && display_name
            .chars()
            .all(|character| character.is_alphanumeric() || " -'".contains(character))
        && !normalized_words.trim().is_empty()
        && !normalized_words.split(' ').any(|word| RESERVED_DISPLAY_NAME_WORDS.contains(&word))
}

fn normalize_display_name(raw_display_name: &str) -> String {
    raw_display_name.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'")
}

/// Returns `side` with `typed_side_name` as its display name, if that has capitals and is valid.
pub fn with_display_name_if_capitalized(side: SeatName, typed_side_name: &str) -> SeatName {
    let normalized_display_name = normalize_display_name(typed_side_name);
    if normalized_display_name.contains(char::is_uppercase)
        && is_valid_side_display_name(&normalized_display_name)
    {
        side.with_display_name(&normalized_display_name)
    } else {
        side
    }
}

impl ScenarioNotesAndSideNames {
    /// Reads `notes` and `names`. Any of `side_names` that `names` omits keeps its current display name.
    pub fn read_from_scenario(
        side_names: &[SeatName],
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut notes_and_side_names = Self {
            display_names: side_names
                .iter()
                .map(|side| (side.clone(), side.to_display_name()))
                .collect(),
            notes: scenario_fields.read_field("notes", diagnostics, read_notes).unwrap_or_default(),
        };
        let side_names_node = scenario_fields.get("names");
        let side_name_entries = side_names_node
            .and_then(|names_node| diagnostics.ok_or_record(names_node.iter_entries()));
        for (side_node, name_node) in side_name_entries.into_iter().flatten() {
            notes_and_side_names.display_names.extend(
                diagnostics.ok_or_record(read_side_display_name(side_names, &side_node, name_node)),
            );
        }
        notes_and_side_names
            .display_names
            .retain(|side, display_name| *display_name != side.to_default_display_name());
        if let Err(duplicate_name_error) = notes_and_side_names.check_names_are_distinct(side_names)
        {
            diagnostics.add(Diagnostic::new(
                scenario_fields.get_key_line_number("names"),
                duplicate_name_error,
            ));
        }
        notes_and_side_names
    }

    /// Records a diagnostic if an edit, which may repeat these labels of `side_names`, changes them.
    pub fn check_unchanged_by_edit(
        &self,
        side_names: &[SeatName],
        edit_field_reader: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) {
        let edited_notes_and_names =
            Self::read_from_scenario(side_names, edit_field_reader, diagnostics);
        for (scenario_key, is_changed) in [
            ("names", edited_notes_and_names.display_names != self.display_names),
            ("notes", edited_notes_and_names.notes != self.notes),
        ] {
            if is_changed && edit_field_reader.find_entry(scenario_key).is_some() {
                diagnostics.add(Diagnostic::new(
                    edit_field_reader.get_key_line_number(scenario_key),
                    RulesError::EditChangesScenario,
                ));
            }
        }
    }

    /// # Errors
    /// If labels from a game file are not ones that [`Self::read_from_scenario`] accepts for `side_names`.
    pub fn validate(&self, side_names: &[SeatName]) -> Result<(), RulesError> {
        check_notes_length(&self.notes)?;
        self.display_names
            .values()
            .try_for_each(|display_name| check_side_display_name(display_name))?;
        self.check_names_are_distinct(side_names)
    }

    fn check_names_are_distinct(&self, side_names: &[SeatName]) -> Result<(), RulesError> {
        let named_sides = self.attach_display_names(side_names);
        for (side, display_name) in &self.display_names {
            let matches_display_name = |other_name: &str| {
                to_normalized_word_string(other_name) == to_normalized_word_string(display_name)
            };
            if let Some(other_side) = named_sides.iter().find(|&other_side| {
                other_side != side
                    && (matches_display_name(other_side.as_str())
                        || matches_display_name(&other_side.to_display_name()))
            }) {
                return Err(RulesError::AmbiguousDisplayName {
                    display_name: display_name.clone(),
                    other_side_name: other_side.to_string(),
                });
            }
        }
        Ok(())
    }

    /// Returns `side_names` with their display names.
    pub fn attach_display_names(&self, side_names: &[SeatName]) -> Vec<SeatName> {
        let attach_display_name = |side: &SeatName| {
            let display_name = self.display_names.get(side).cloned();
            side.clone()
                .with_display_name(&display_name.unwrap_or_else(|| side.to_default_display_name()))
        };
        side_names.iter().map(attach_display_name).collect()
    }

    /// Writes each value as one line of JSON, which still parses when it is pasted into a proposed edit.
    pub fn write_yaml(&self) -> String {
        let notes_and_names_json = json!(self);
        let json_entries = notes_and_names_json.as_object().into_iter().flatten();
        json_entries
            .map(|(scenario_key, json_value)| format!("{scenario_key}: {json_value}\n"))
            .collect()
    }

    pub fn build_schema_properties() -> Value {
        json!({
            "notes": {"type": "string", "maxLength": MAX_NOTES_LENGTH},
            "names": {"type": "object", "additionalProperties": {"type": "string", "maxLength": MAX_SIDE_DISPLAY_NAME_LENGTH}},
        })
    }
}

fn check_notes_length(scenario_notes: &str) -> Result<(), RulesError> {
    match scenario_notes.chars().count() {
        ..=MAX_NOTES_LENGTH => Ok(()),
        actual_length => {
            Err(RulesError::NotesTooLong { actual_length, max_length: MAX_NOTES_LENGTH })
        }
    }
}

fn check_side_display_name(display_name: &str) -> Result<(), RulesError> {
    is_valid_side_display_name(display_name).ok_or_else(|| RulesError::InvalidDisplayName {
        display_name: display_name.into(),
        max_length: MAX_SIDE_DISPLAY_NAME_LENGTH,
    })
}

fn read_notes(notes_node: &YamlNode) -> Result<String, Diagnostic> {
    let notes_text = notes_node.as_text()?.trim().to_owned();
    check_notes_length(&notes_text).map_err(|error| notes_node.create_diagnostic(error))?;
    Ok(notes_text)
}

fn read_side_display_name(
    side_names: &[SeatName],
    side_key_node: &YamlNode,
    display_name_node: &YamlNode,
) -> Result<(SeatName, String), Diagnostic> {
    let raw_side_name = side_key_node.as_text()?;
    let side =
        raw_side_name.parse().ok().filter(|side| side_names.contains(side)).ok_or_else(|| {
            let side_ids: Vec<_> = side_names.iter().map(SeatName::as_str).collect();
            side_key_node
                .create_diagnostic(DiagnosticKind::UnknownName {
                    raw: raw_side_name.into(),
                    expected: "a side",
                })
                .with_suggestion_or_choices(raw_side_name, &side_ids)
        })?;
    let display_name = normalize_display_name(display_name_node.as_text()?);
    check_side_display_name(&display_name)
        .map_err(|error| display_name_node.create_diagnostic(error))?;
    Ok((side, display_name))
}
