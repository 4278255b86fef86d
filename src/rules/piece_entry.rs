//! The part of a scenario's entry for a unit or figure that the measured games share.

use std::collections::BTreeMap;

use super::definitions::read_definition_reference;
use super::error::RulesError;
use super::identifier::Identifier;
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode};

/// `name: type`, or `name: {type: type, ...}`.
pub struct ScenarioPieceEntry<'a> {
    pub name: Identifier,
    pub piece_type_name: Identifier,
    /// The entry's other keys.
    pub remaining_fields: FieldReader<'a>,
}

impl<'a> ScenarioPieceEntry<'a> {
    /// A piece whose name is `name_implying_type` may omit its type. `example_type` is for the hint.
    ///
    /// # Errors
    /// If `name_node` is not a name, or the type is missing or not among `type_definitions`.
    pub fn read<T>(
        name_node: &YamlNode,
        entry_node: &'a YamlNode,
        type_definitions: &BTreeMap<Identifier, T>,
        name_implying_type: Option<Identifier>,
        example_type: Identifier,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Diagnostic> {
        let piece_name = Identifier::read(name_node)?;
        let mut remaining_fields =
            FieldReader::from_optional(entry_node.is_map().then_some(entry_node), diagnostics);
        let scalar_type_node = entry_node
            .as_text()
            .is_ok_and(|scalar_text| !scalar_text.is_empty())
            .then_some(entry_node);
        let piece_type_name = match remaining_fields.get("type").or(scalar_type_node) {
            Some(type_node) => read_definition_reference(type_definitions, type_node)?,
            None if name_implying_type == Some(piece_name) => piece_name,
            None => {
                return Err(name_node
                    .create_diagnostic(RulesError::MissingPieceType { piece_name, example_type }));
            }
        };
        Ok(Self { name: piece_name, piece_type_name, remaining_fields })
    }
}
