//! Builds the tree in one pass over YAML's events. It records each value's line, and rejects
//! whatever would let an opponent's file exhaust memory or be ambiguous.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, StrInput};

use super::node::{MapEntry, YamlNode, YamlValue};
use super::normalize::{LineNumberMap, normalize_yaml};
use crate::input::diagnostic::{Diagnostic, DiagnosticKind, Diagnostics};

const MAX_NESTING_DEPTH: usize = 32;
const NESTING_TOO_DEEP_KIND: DiagnosticKind =
    DiagnosticKind::NestingTooDeep { limit: MAX_NESTING_DEPTH };

/// Parses one YAML document. Recoverable errors, such as duplicate keys, go in `diagnostics`.
///
/// # Errors
/// If the text is not YAML, is nested too deeply, or contains a second document.
pub fn parse_yaml(yaml_text: &str, diagnostics: &mut Diagnostics) -> Result<YamlNode, Diagnostic> {
    parse_yaml_with_line_offset(0, yaml_text, diagnostics)
}

/// [`parse_yaml`], for text that has `line_offset` lines before it in the input.
///
/// # Errors
/// As [`parse_yaml`].
pub fn parse_yaml_with_line_offset(
    line_offset: u32,
    yaml_text: &str,
    diagnostics: &mut Diagnostics,
) -> Result<YamlNode, Diagnostic> {
    reject_invalid_encoding(line_offset, yaml_text)?;
    let (normalized_yaml, line_number_map) = normalize_yaml(yaml_text, line_offset, diagnostics)?;
    build_yaml_tree(line_number_map, &normalized_yaml, diagnostics)
}

/// [`parse_yaml`] without fixing typos, for a file in which `.` or `C:\mail` is a value.
///
/// # Errors
/// As [`parse_yaml`].
pub fn parse_yaml_without_normalizing(
    yaml_text: &str,
    diagnostics: &mut Diagnostics,
) -> Result<YamlNode, Diagnostic> {
    reject_invalid_encoding(0, yaml_text)?;
    build_yaml_tree(LineNumberMap::default(), yaml_text, diagnostics)
}

/// Decoding replaces each invalid byte sequence with a NUL.
fn reject_invalid_encoding(line_offset: u32, yaml_text: &str) -> Result<(), Diagnostic> {
    yaml_text.find('\0').map_or(Ok(()), |nul_offset| {
        let line_number = line_offset + yaml_text[..=nul_offset].lines().count() as u32;
        Err(Diagnostic::new(line_number, DiagnosticKind::InvalidEncoding))
    })
}

fn build_yaml_tree(
    line_number_map: LineNumberMap,
    yaml_text: &str,
    diagnostics: &mut Diagnostics,
) -> Result<YamlNode, Diagnostic> {
    let mut tree_builder = YamlTreeBuilder {
        event_parser: Parser::new_from_str(yaml_text),
        diagnostics,
        line_number_map,
        last_digit_end_offset: None,
        is_after_decimal_comma: false,
        last_event_end_line_number: 0,
    };
    let mut root_node = YamlNode::new(0, YamlValue::Empty);
    loop {
        match tree_builder.next_event()? {
            (Event::StreamEnd, _) => return Ok(root_node),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (yaml_event, line_number) => {
                match tree_builder.read_node(yaml_event, line_number, 0)? {
                    YamlNode { value: YamlValue::Empty, .. } => {}
                    document_node if root_node.value == YamlValue::Empty => {
                        root_node = document_node
                    }
                    _ => return Err(Diagnostic::new(line_number, DiagnosticKind::SecondDocument)),
                }
            }
        }
    }
}

struct YamlTreeBuilder<'a> {
    event_parser: Parser<'a, StrInput<'a>>,
    diagnostics: &'a mut Diagnostics,
    line_number_map: LineNumberMap,
    /// Where the last event ended, if it ended in a digit.
    last_digit_end_offset: Option<usize>,
    /// Whether the last event began with a digit, and only a comma separated it from another.
    is_after_decimal_comma: bool,
    /// The input line on which the last event ended.
    last_event_end_line_number: u32,
}

impl<'a> YamlTreeBuilder<'a> {
    fn next_event(&mut self) -> Result<(Event<'a>, u32), Diagnostic> {
        let yaml_event_result = self.event_parser.next_event().transpose();
        let Some((yaml_event, event_span)) = yaml_event_result
            .map_err(|scan_error| scan_error_to_diagnostic(&scan_error, &self.line_number_map))?
        else {
            return Ok((Event::StreamEnd, 0));
        };
        let plain_scalar_text =
            if let Event::Scalar(scalar_text, ScalarStyle::Plain, ..) = &yaml_event {
                &**scalar_text
            } else {
                ""
            };
        let is_digit_character =
            |scalar_edge_character: char| scalar_edge_character.is_ascii_digit();
        self.is_after_decimal_comma = plain_scalar_text.starts_with(is_digit_character)
            && self
                .last_digit_end_offset
                .is_some_and(|digit_end_offset| digit_end_offset + 1 == event_span.start.index());
        self.last_digit_end_offset =
            plain_scalar_text.ends_with(is_digit_character).then_some(event_span.end.index());
        self.last_event_end_line_number =
            self.line_number_map.to_input_line_number(event_span.end.line());
        Ok((yaml_event, self.line_number_map.to_input_line_number(event_span.start.line())))
    }

    fn read_node(
        &mut self,
        node_start_event: Event<'a>,
        line_number: u32,
        nesting_depth: usize,
    ) -> Result<YamlNode, Diagnostic> {
        let text_with_ambiguous_comments = match &node_start_event {
            Event::Scalar(scalar_text, ..) => self.line_number_map.restore_comments_in_scalar(
                scalar_text,
                line_number,
                self.last_event_end_line_number,
            ),
            _ => None,
        };
        let node_value = match node_start_event {
            Event::Scalar(scalar_text, ScalarStyle::Plain, ..)
                if ["", "~", "null"].contains(&&*scalar_text) =>
            {
                YamlValue::Empty
            }
            Event::Scalar(scalar_text, ..) if scalar_text.is_empty() => YamlValue::Empty,
            Event::Scalar(scalar_text, ..) => YamlValue::Text(scalar_text.into_owned()),
            Event::Alias(_) => return Err(Diagnostic::new(line_number, DiagnosticKind::YamlAlias)),
            _ if nesting_depth == MAX_NESTING_DEPTH => {
                return Err(Diagnostic::new(line_number, NESTING_TOO_DEEP_KIND));
            }
            Event::SequenceStart(..) => self.read_list(nesting_depth + 1)?,
            Event::MappingStart(..) => self.read_map(nesting_depth + 1)?,
            _ => return Err(Diagnostic::new(line_number, DiagnosticKind::MissingYamlValue)),
        };
        Ok(YamlNode { line_number, value: node_value, text_with_ambiguous_comments })
    }

    fn read_list(&mut self, nesting_depth: usize) -> Result<YamlValue, Diagnostic> {
        let mut item_nodes = Vec::new();
        loop {
            match self.next_event()? {
                (Event::SequenceEnd, _) => return Ok(YamlValue::List(item_nodes)),
                (item_event, line_number) => {
                    item_nodes.extend(
                        self.is_after_decimal_comma
                            .then_some(YamlNode::new(line_number, YamlValue::CommaBetweenDigits)),
                    );
                    item_nodes.push(self.read_node(item_event, line_number, nesting_depth)?);
                }
            }
        }
    }

    fn read_map(&mut self, nesting_depth: usize) -> Result<YamlValue, Diagnostic> {
        let (mut map_entries, mut indices_by_key) = (Vec::<MapEntry>::new(), BTreeMap::new());
        loop {
            let key_node = match self.next_event()? {
                (Event::MappingEnd, _) => return Ok(YamlValue::Map(map_entries)),
                (key_event, line_number) => {
                    self.read_node(key_event, line_number, nesting_depth)?
                }
            };
            let (raw_key, is_decimal_fraction) = (key_node.as_text()?, self.is_after_decimal_comma);
            let (value_event, value_line_number) = self.next_event()?;
            let map_entry = MapEntry::new(
                raw_key,
                key_node.line_number,
                self.read_node(value_event, value_line_number, nesting_depth)?,
            );
            let is_value_empty = map_entry.value_node.value == YamlValue::Empty;
            // In `{move: 4,5}`, YAML has read the fraction as a key.
            if is_decimal_fraction
                && is_value_empty
                && let Some(YamlValue::Text(number_text)) =
                    map_entries.last_mut().map(|last_entry| &mut last_entry.value_node.value)
            {
                number_text.extend([",", raw_key]);
                continue;
            }
            // Normalization drops the sign, but the table rows `-1` and `1` are different keys.
            let is_negative_number_key = raw_key
                .strip_prefix('-')
                .is_some_and(|text_after_minus| text_after_minus.starts_with(char::is_numeric));
            let entry_index = *indices_by_key
                .entry((is_negative_number_key, map_entry.normalized_key.clone()))
                .or_insert(map_entries.len());
            match map_entries.get_mut(entry_index) {
                None => map_entries.push(map_entry),
                // A form's blank key has no value, so a filled-in copy of it is no duplicate.
                Some(_) if is_value_empty => {}
                Some(existing_entry) if existing_entry.value_node.value == YamlValue::Empty => {
                    *existing_entry = map_entry
                }
                Some(existing_entry) => {
                    let (duplicate_key_text, first_line_number) =
                        (map_entry.raw_key, existing_entry.key_line_number);
                    let duplicate_key_kind = DiagnosticKind::DuplicateKey {
                        key: duplicate_key_text,
                        first_line: first_line_number,
                    };
                    self.diagnostics
                        .add(Diagnostic::new(map_entry.key_line_number, duplicate_key_kind));
                }
            }
        }
    }
}

fn scan_error_to_diagnostic(scan_error: &ScanError, line_number_map: &LineNumberMap) -> Diagnostic {
    // The scanner reads ahead, and reaches its own, higher nesting limit before ours is checked.
    let diagnostic_kind = if scan_error.info().contains("recursion limit") {
        NESTING_TOO_DEEP_KIND
    } else {
        DiagnosticKind::InvalidYaml { reason: scan_error.info().into() }
    };
    Diagnostic::new(
        line_number_map.to_input_line_number(scan_error.marker().line()),
        diagnostic_kind,
    )
}
