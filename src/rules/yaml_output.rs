//! YAML output helpers that rule sets share.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

pub fn write_options_yaml(scenario_options: &impl Serialize) -> String {
    serde_yaml::to_string(&BTreeMap::from([("options", scenario_options)])).unwrap_or_default()
}

/// Appends `section_heading` and `section_lines` to `output_yaml`, unless `section_lines` is empty.
pub fn append_yaml_section(
    output_yaml: &mut String,
    section_heading: &str,
    section_lines: impl Iterator<Item = String>,
) {
    for (line_index, section_line) in section_lines.enumerate() {
        let _ = if line_index == 0 {
            writeln!(output_yaml, "{section_heading}\n{section_line}")
        } else {
            writeln!(output_yaml, "{section_line}")
        };
    }
}
