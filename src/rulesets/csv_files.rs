//! Loads the CSV files that a scenario names into its YAML tree, so that rule sets perform no I/O.

use crate::input::{Diagnostic, DomainError, MapEntry, YamlNode, YamlValue};

/// Returns the text of the file that a scenario names.
pub type CsvFileReader<'a> = &'a dyn Fn(&str) -> Result<String, DomainError>;

/// Replaces the value of each `SECTION: {NAME: {csv: FILE}}` under `root_node` with `{file, text}`.
pub(super) fn inline_csv_files(
    root_node: &mut YamlNode,
    read_file: CsvFileReader,
) -> Result<(), Diagnostic> {
    let definition_entries = iter_mapping_entries_mut(root_node)
        .filter(|top_level_entry| {
            ["decks", "tables"].contains(&top_level_entry.normalized_key.as_str())
        })
        .flat_map(|section_entry| iter_mapping_entries_mut(&mut section_entry.value_node))
        .flat_map(|component_entry| iter_mapping_entries_mut(&mut component_entry.value_node));
    for MapEntry { value_node: csv_node, .. } in
        definition_entries.filter(|definition_entry| definition_entry.normalized_key == "csv")
    {
        let YamlValue::Text(file_name) = &csv_node.value else { continue };
        let csv_text =
            read_file(file_name).map_err(|read_error| csv_node.create_diagnostic(read_error))?;
        let file_and_text_entries =
            [("file", file_name.clone()), ("text", csv_text)].map(|(entry_key, entry_text)| {
                MapEntry::new(
                    entry_key,
                    csv_node.line_number,
                    YamlNode::from_text(csv_node.line_number, entry_text),
                )
            });
        csv_node.value = YamlValue::Map(file_and_text_entries.into());
    }
    Ok(())
}

fn iter_mapping_entries_mut(yaml_node: &mut YamlNode) -> impl Iterator<Item = &mut MapEntry> {
    match &mut yaml_node.value {
        YamlValue::Map(entries) => entries.iter_mut(),
        _ => Default::default(),
    }
}
