//! YAML as a tree. A scalar stays text until the caller parses it as a type, so that `00123456`
//! and `1e345678` are not converted to numbers.

use std::ops::RangeInclusive;

use super::keyword::Keyword;
use crate::input::diagnostic::{Diagnostic, DiagnosticKind};
use crate::input::spelling::normalize_key;

#[derive(Clone, Debug, PartialEq)]
pub struct YamlNode {
    /// The line on which the value starts, or 0 if it came from the command line.
    pub line_number: u32,
    pub value: YamlValue,
    /// A scalar's text with the ambiguous comments, such as `#2`, that were removed from it.
    pub(super) text_with_ambiguous_comments: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum YamlValue {
    Empty,
    Text(String),
    List(Vec<YamlNode>),
    /// In a flow list, a comma between two digits, which may be a decimal mark.
    CommaBetweenDigits,
    Map(Vec<MapEntry>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapEntry {
    /// The key after [`normalize_key`].
    pub normalized_key: String,
    /// The key as it was typed.
    pub raw_key: String,
    pub key_line_number: u32,
    pub value_node: YamlNode,
}

impl MapEntry {
    pub fn new(raw_key: &str, key_line_number: u32, value_node: YamlNode) -> Self {
        Self {
            normalized_key: normalize_key(raw_key),
            raw_key: raw_key.into(),
            key_line_number,
            value_node,
        }
    }

    /// Whether the value is left blank, as on a form.
    pub fn is_blank(&self) -> bool {
        self.value_node.iter_items().next().is_none()
    }
}

impl YamlNode {
    pub fn new(line_number: u32, yaml_value: YamlValue) -> Self {
        Self { line_number, value: yaml_value, text_with_ambiguous_comments: None }
    }

    pub fn from_text(line_number: u32, scalar_text: impl Into<String>) -> Self {
        Self::new(line_number, YamlValue::Text(scalar_text.into()))
    }

    /// Returns a copy in which a `#` that could be part of a scalar, as in `Assault #2`, starts no comment.
    pub fn restore_ambiguous_comments(&self) -> Self {
        let restore_entry = |map_entry: &MapEntry| {
            MapEntry::new(
                &map_entry.raw_key,
                map_entry.key_line_number,
                map_entry.value_node.restore_ambiguous_comments(),
            )
        };
        let restored_value = match &self.value {
            YamlValue::List(item_nodes) => {
                YamlValue::List(item_nodes.iter().map(Self::restore_ambiguous_comments).collect())
            }
            YamlValue::Map(map_entries) => {
                YamlValue::Map(map_entries.iter().map(restore_entry).collect())
            }
            scalar_value => self
                .text_with_ambiguous_comments
                .clone()
                .map_or_else(|| scalar_value.clone(), YamlValue::Text),
        };
        Self::new(self.line_number, restored_value)
    }

    /// Returns a diagnostic on this node's line.
    pub fn create_diagnostic(&self, diagnostic_kind: impl Into<DiagnosticKind>) -> Diagnostic {
        Diagnostic::new(self.line_number, diagnostic_kind)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, YamlValue::Map(_))
    }

    /// # Errors
    /// If this is a list or a mapping.
    pub fn as_text(&self) -> Result<&str, Diagnostic> {
        match &self.value {
            YamlValue::Empty => Ok(""),
            YamlValue::CommaBetweenDigits => Ok(","),
            YamlValue::Text(scalar_text) => Ok(scalar_text),
            _ => Err(self.create_diagnostic(DiagnosticKind::ExpectedScalar)),
        }
    }

    /// Returns the items of a list. A single value is a list of one.
    pub fn iter_items(&self) -> impl Iterator<Item = &Self> {
        let item_nodes = match &self.value {
            YamlValue::List(item_nodes) => item_nodes,
            _ => std::slice::from_ref(self),
        };
        item_nodes.iter().filter(|item_node| {
            !matches!(item_node.value, YamlValue::Empty | YamlValue::CommaBetweenDigits)
        })
    }

    /// Returns the items of a list, which may also be written on one line with commas.
    pub fn split_comma_items(&self) -> Vec<Self> {
        let split_item_at_commas = |item_node: &Self| match &item_node.value {
            YamlValue::Text(scalar_text) => {
                let item_texts =
                    scalar_text.split(',').map(str::trim).filter(|item_text| !item_text.is_empty());
                item_texts
                    .map(|item_text| Self::from_text(item_node.line_number, item_text))
                    .collect()
            }
            _ => vec![item_node.clone()],
        };
        self.iter_items().flat_map(split_item_at_commas).collect()
    }

    /// Returns a mapping's keys, each as a scalar with its raw text, and their values.
    ///
    /// # Errors
    /// If this is not a mapping.
    pub fn iter_entries(&self) -> Result<impl Iterator<Item = (Self, &Self)>, Diagnostic> {
        let map_entries = self.as_map()?.iter();
        Ok(map_entries.map(|map_entry| {
            (Self::from_text(map_entry.key_line_number, &map_entry.raw_key), &map_entry.value_node)
        }))
    }

    pub(super) fn as_map(&self) -> Result<&[MapEntry], Diagnostic> {
        match &self.value {
            YamlValue::Map(map_entries) => Ok(map_entries),
            YamlValue::Empty => Ok(&[]),
            _ => Err(self.create_diagnostic(DiagnosticKind::ExpectedMapping)),
        }
    }

    /// Returns the value of `raw_key`, inserting an empty one if it is absent. Returns `None` if this
    /// is not a mapping.
    pub fn get_or_insert(&mut self, raw_key: &str) -> Option<&mut Self> {
        if self.value == YamlValue::Empty {
            self.value = YamlValue::Map(Vec::new());
        }
        let YamlValue::Map(map_entries) = &mut self.value else { return None };
        let new_entry = MapEntry::new(raw_key, 0, Self::new(0, YamlValue::Empty));
        let map_entry = match map_entries
            .iter()
            .position(|map_entry| map_entry.normalized_key == new_entry.normalized_key)
        {
            Some(entry_index) => &mut map_entries[entry_index],
            None => map_entries.push_mut(new_entry),
        };
        Some(&mut map_entry.value_node)
    }

    /// # Errors
    /// Unless this is a whole number within `valid_range`.
    pub fn parse_integer_in_range(
        &self,
        valid_range: RangeInclusive<u32>,
    ) -> Result<u32, Diagnostic> {
        let raw_text = self.as_text()?;
        // A whole number of inches may carry its unit.
        let lowercase_text = raw_text.trim_end_matches(['"', '\'']).to_lowercase();
        let text_without_unit = ["inches", "in"]
            .iter()
            .find_map(|unit_suffix| lowercase_text.strip_suffix(unit_suffix));
        let parsed_integer = text_without_unit.unwrap_or(&lowercase_text).trim().parse().ok();
        parsed_integer.filter(|parsed_integer| valid_range.contains(parsed_integer)).ok_or_else(
            || {
                let (min, max) = valid_range.into_inner();
                self.create_diagnostic(DiagnosticKind::InvalidNumber {
                    raw: raw_text.into(),
                    min,
                    max,
                })
            },
        )
    }

    /// # Errors
    /// Unless this is a spelling of yes or no.
    pub fn parse_bool(&self) -> Result<bool, Diagnostic> {
        let raw_text = self.as_text()?;
        match normalize_key(raw_text).trim_end_matches('!') {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(self.create_diagnostic(DiagnosticKind::InvalidFlag { raw: raw_text.into() })),
        }
    }

    /// # Errors
    /// Unless this is one of the names of `K`.
    pub fn parse_keyword<K: Keyword>(&self) -> Result<K, Diagnostic> {
        let raw_text = self.as_text()?;
        K::from_name(&normalize_key(raw_text)).ok_or_else(|| {
            let diagnostic_kind =
                DiagnosticKind::UnknownName { raw: raw_text.into(), expected: K::NOUN_PHRASE };
            self.create_diagnostic(diagnostic_kind)
                .with_suggestion_or_choices(raw_text, &K::list_names())
        })
    }
}
