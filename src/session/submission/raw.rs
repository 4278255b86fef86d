//! One block of orders, parsed once, and not yet validated against the game.

use crate::dice::Luck;
use crate::format::SeatName;
use crate::game::Error;
use crate::input::{
    self, AttachedFile, Diagnostic, DiagnosticKind, Diagnostics, FieldReader, OrderBlock,
    SizeLimit, Source, YamlNode, YamlValue, scan_values_of_key,
};
use crate::session::SlotReader;

/// The keys of a submission that are not orders.
const METADATA_KEYS: [&str; 5] = ["game", "turn", "side", "luck", "submit"];

#[derive(Clone)]
pub struct UnvalidatedSubmission {
    pub order_block: OrderBlock,
    /// `None` if the block is too large, or is not a YAML mapping.
    root_node: Option<YamlNode>,
    /// The errors of extraction and syntax.
    pub(crate) diagnostics: Diagnostics,
    /// The move files that came with the block.
    pub attached_files: Vec<AttachedFile>,
    /// Reads the hand that the orders refer to.
    pub(super) slot_reader: SlotReader,
}

impl UnvalidatedSubmission {
    pub fn parse(order_block: OrderBlock) -> Self {
        let (extracted_source, mut diagnostics) =
            (&order_block.extracted_source, Diagnostics::default());
        order_block.diagnostics.iter().for_each(|diagnostic| diagnostics.add(diagnostic.clone()));
        let mut root_node = None;
        if SizeLimit::ORDERS.check_length(extracted_source.text.len()).is_ok() {
            let parse_result = input::parse_yaml_with_line_offset(
                extracted_source.line_offset,
                &extracted_source.text,
                &mut diagnostics,
            );
            root_node =
                diagnostics.ok_or_record(parse_result.and_then(
                    |yaml_node| match yaml_node.value {
                        YamlValue::Map(_) => Ok(yaml_node),
                        _ => Err(yaml_node.create_diagnostic(DiagnosticKind::ExpectedMapping)),
                    },
                ));
        }
        Self {
            order_block,
            root_node,
            diagnostics,
            attached_files: Vec::new(),
            slot_reader: SlotReader::default(),
        }
    }

    /// Parses text that is known to be one block, without extraction.
    pub fn from_single_block_source(block_source: Source) -> Self {
        let line_count = block_source.text.lines().count() as u32;
        let line_range = input::LineRange {
            first: block_source.line_offset + 1,
            last: block_source.line_offset + line_count,
        };
        Self::parse(OrderBlock {
            extracted_source: block_source,
            line_range,
            ..OrderBlock::default()
        })
    }

    pub fn extracted_source(&self) -> &Source {
        &self.order_block.extracted_source
    }

    /// # Errors
    /// If the block is too large, or is not a YAML mapping.
    pub fn require_yaml_mapping(&self) -> Result<(), Error> {
        let extracted_source = self.extracted_source();
        SizeLimit::ORDERS.check_length(extracted_source.text.len()).map_err(
            |size_limit_error| Error::from_oversized_source(extracted_source, size_limit_error),
        )?;
        match self.root_node {
            Some(_) => Ok(()),
            None => Err(Error::from_diagnostics(
                extracted_source,
                self.diagnostics.clone().into_sorted(),
            )),
        }
    }

    pub(crate) fn create_field_reader(&self) -> FieldReader<'_> {
        self.root_node
            .as_ref()
            .and_then(|root_node| FieldReader::new(root_node).ok())
            .unwrap_or_default()
    }

    /// Returns the fields with the metadata keys marked as read.
    pub(super) fn create_order_field_reader(&self) -> FieldReader<'_> {
        let mut field_reader = self.create_field_reader();
        for metadata_key in METADATA_KEYS {
            field_reader.get(metadata_key);
        }
        field_reader
    }

    /// Returns the text of `key`. If the block could not be parsed, its lines are searched instead,
    /// since a rejected message still has a turn, a side and luck.
    pub(super) fn get_field_text(&self, key: &'static str) -> Option<&str> {
        match self.root_node {
            Some(_) => self.create_field_reader().get(key)?.as_text().ok(),
            None => scan_values_of_key(key, &self.extracted_source().text).next(),
        }
    }

    pub fn parse_turn_number(&self) -> Option<u32> {
        trim_trailing_punctuation(self.get_field_text("turn")?).parse().ok()
    }

    pub fn parse_side_name(&self) -> Option<SeatName> {
        trim_trailing_punctuation(self.get_field_text("side")?).parse().ok()
    }

    pub fn parse_luck(&self) -> Option<Luck> {
        Luck::normalize(self.get_field_text("luck")?).ok()
    }

    pub fn has_game_name(&self) -> bool {
        self.get_field_text("game").is_some()
    }

    /// Returns the value of `submit`, unless it is blank or invalid.
    pub fn get_submit_flag(&self) -> Option<bool> {
        self.create_field_reader().get("submit")?.parse_bool().ok()
    }

    /// Whether anything but the metadata and `say` is filled in.
    pub fn has_orders(&self) -> bool {
        self.root_node.is_none()
            || self
                .create_order_field_reader()
                .list_unread_entries()
                .any(|map_entry| map_entry.normalized_key != "say" && !map_entry.is_blank())
    }

    /// Whether `submit` is its only key, so that it confirms or cancels orders that were sent
    /// earlier. With `turn` and `side` it would be the default orders.
    pub fn has_only_submit_key(&self) -> bool {
        let mut field_reader = self.create_field_reader();
        field_reader.get("submit").is_some()
            && self.diagnostics.is_empty()
            && field_reader.list_unread_entries().next().is_none()
    }

    /// Returns a diagnostic on the line of `key`.
    pub(crate) fn create_diagnostic_at_key(
        &self,
        key: &str,
        diagnostic_kind: DiagnosticKind,
    ) -> Diagnostic {
        Diagnostic::new(self.create_field_reader().get_key_line_number(key), diagnostic_kind)
    }

    pub(crate) fn to_error(&self, diagnostic: Diagnostic) -> Error {
        Error::from_diagnostics(self.extracted_source(), vec![diagnostic])
    }
}

/// Trims whitespace and trailing sentence punctuation from a `turn` or `side` value.
pub fn trim_trailing_punctuation(raw_value: &str) -> &str {
    raw_value.trim().trim_end_matches(['.', ',', ';', '!'])
}
