//! Reads a mapping key by key. The keys that were requested are the ones that it may have.

use super::keyword::Keyword;
use super::node::{MapEntry, YamlNode, YamlValue};
use crate::input::diagnostic::{Diagnostic, DiagnosticKind, Diagnostics};

#[derive(Default)]
pub struct FieldReader<'a> {
    line_number: u32,
    map_entries: &'a [MapEntry],
    requested_keys: Vec<&'a str>,
}

impl<'a> FieldReader<'a> {
    /// # Errors
    /// If `mapping_node` is not a mapping.
    pub fn new(mapping_node: &'a YamlNode) -> Result<Self, Diagnostic> {
        Ok(Self {
            line_number: mapping_node.line_number,
            map_entries: mapping_node.as_map()?,
            requested_keys: Vec::new(),
        })
    }

    /// The fields of `mapping_node`, or no fields if it is absent or is not a mapping.
    pub fn from_optional(
        mapping_node: Option<&'a YamlNode>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        mapping_node
            .and_then(|mapping_node| diagnostics.ok_or_record(Self::new(mapping_node)))
            .unwrap_or_default()
    }

    /// Returns the value of `key_name`. A key left blank, as on a form, counts as absent.
    pub fn get(&mut self, key_name: &'a str) -> Option<&'a YamlNode> {
        self.requested_keys.push(key_name);
        self.find_entry(key_name)
            .map(|map_entry| &map_entry.value_node)
            .filter(|value_node| value_node.value != YamlValue::Empty)
    }

    /// Returns the value of `key_name` converted by `parse_value`, unless it is absent or invalid.
    pub fn read_field<T>(
        &mut self,
        key_name: &'a str,
        diagnostics: &mut Diagnostics,
        parse_value: impl FnOnce(&'a YamlNode) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        diagnostics.ok_or_record(parse_value(self.get(key_name)?))
    }

    /// Returns the keyword under `key_name`, or else the default one.
    pub fn read_keyword<K: Keyword + Default>(
        &mut self,
        key_name: &'static str,
        diagnostics: &mut Diagnostics,
    ) -> K {
        self.read_field(key_name, diagnostics, YamlNode::parse_keyword).unwrap_or_default()
    }

    /// # Errors
    /// If `key_name` is absent.
    pub fn require_field(&mut self, key_name: &'static str) -> Result<&'a YamlNode, Diagnostic> {
        self.get(key_name).ok_or_else(|| {
            Diagnostic::new(self.line_number, DiagnosticKind::MissingKey { key: key_name })
        })
    }

    pub fn find_entry(&self, key_name: &str) -> Option<&'a MapEntry> {
        self.map_entries.iter().find(|map_entry| map_entry.normalized_key == key_name)
    }

    /// Returns the line of `key_name`, or 0 if it is absent.
    pub fn get_key_line_number(&self, key_name: &str) -> u32 {
        self.find_entry(key_name).map_or(0, |map_entry| map_entry.key_line_number)
    }

    pub fn get_requested_keys(&self) -> &[&'a str] {
        &self.requested_keys
    }

    /// The entries whose keys have not been requested.
    pub fn list_unread_entries(&self) -> impl Iterator<Item = &'a MapEntry> {
        self.map_entries
            .iter()
            .filter(|map_entry| !self.requested_keys.contains(&map_entry.normalized_key.as_str()))
    }

    /// Records a diagnostic for each key that was not requested.
    pub fn diagnose_unknown_keys(self, diagnostics: &mut Diagnostics) {
        for MapEntry { normalized_key: unknown_key_name, raw_key, key_line_number, .. } in
            self.list_unread_entries()
        {
            let diagnostic_kind = DiagnosticKind::UnknownKey { key: raw_key.clone() };
            diagnostics.add(
                Diagnostic::new(*key_line_number, diagnostic_kind)
                    .with_suggestion_or_choices(unknown_key_name, &self.requested_keys),
            );
        }
    }
}
