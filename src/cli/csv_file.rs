//! Reads a CSV file that a scenario names.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path};

use super::error::CommandError;
use crate::input::{SizeLimit, decode_text};

/// Returns the text of `file_name` under `scenario_directory`. Its content is published in the game
/// file, so a scenario from another person may not name a file elsewhere or of another type.
pub fn read_csv_file(scenario_directory: &Path, file_name: &str) -> Result<String, CommandError> {
    let relative_path = Path::new(file_name);
    let is_under_directory = (relative_path.components())
        .all(|component| matches!(component, Component::Normal(_) | Component::CurDir));
    let has_csv_extension = relative_path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("csv") || extension.eq_ignore_ascii_case("tsv")
    });
    if !is_under_directory || !has_csv_extension {
        return Err(CommandError::InvalidCsvPath { file_name: file_name.into() });
    }
    let (mut csv_bytes, max_byte_count) = (Vec::new(), SizeLimit::SCENARIO.max_bytes());
    File::open(scenario_directory.join(relative_path))
        .and_then(|file_handle| {
            file_handle.take(max_byte_count as u64 + 1).read_to_end(&mut csv_bytes)
        })
        .map_err(|io_error| CommandError::UnreadableCsvFile {
            file_name: file_name.into(),
            io_error,
        })?;
    if csv_bytes.len() > max_byte_count {
        return Err(CommandError::CsvFileTooLarge { file_name: file_name.into(), max_byte_count });
    }
    // `decode_text` marks invalid UTF-8 with NUL. Excel's plain CSV format is in the Windows code page.
    let csv_text = decode_text(&csv_bytes);
    Ok(if csv_text.contains('\0') {
        encoding_rs::WINDOWS_1252.decode(&csv_bytes).0.into()
    } else {
        csv_text
    })
}
