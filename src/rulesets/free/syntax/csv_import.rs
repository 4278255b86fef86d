//! Converts the text of a CSV file to a deck's cards or a table's cells.

use super::card_list::append_card_copies;
use super::scalars::read_scalar_text;
use crate::input::{Diagnostic, FieldReader, YamlNode, normalize_key, split_words};
use crate::rulesets::free::model::{ComponentError, MAX_DECK_CARD_COUNT};

const CSV_CARD_NAME_HEADINGS: [&str; 5] = ["name", "card-name", "title", "card", "chit"];
const CSV_COPY_COUNT_HEADINGS: [&str; 5] = ["count", "amount", "copies", "quantity", "qty"];
/// Further words of a heading that may be that of the counts, as in `How many` or `# in deck`.
const POSSIBLE_COUNT_HEADING_WORDS: [&str; 4] = ["many", "frequency", "freq", "in"];
const MONTH_ABBREVIATIONS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The fields of one record, each with its line number in the CSV file.
pub type CsvRecord = Vec<YamlNode>;

/// Calls `convert_records` with the header and the other records of the file in `csv_node`, which
/// the scenario loader has replaced with `{file, text}`.
pub fn convert_inlined_csv<T>(
    csv_node: &YamlNode,
    convert_records: impl FnOnce(&CsvRecord, &[CsvRecord]) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let mut csv_node_fields = FieldReader::new(csv_node)
        .map_err(|_| csv_node.create_diagnostic(ComponentError::CsvNotImported))?;
    let file_name = csv_node_fields.require_field("file")?.as_text()?.into();
    let record_callback_result = parse_csv_records(
        csv_node_fields.require_field("text")?.as_text()?,
    )
    .and_then(|csv_records| {
        let empty_file_header_record = vec![YamlNode::from_text(1, "")];
        let (header_record, body_records) =
            csv_records.split_first().unwrap_or((&empty_file_header_record, &[]));
        convert_records(header_record, body_records)
    });
    record_callback_result.map_err(|csv_diagnostic| {
        csv_node.create_diagnostic(ComponentError::InvalidCsvFile {
            file_name,
            cause: Box::new(csv_diagnostic),
        })
    })
}

/// Returns the records that are not blank, without any empty columns at the end.
fn parse_csv_records(csv_text: &str) -> Result<Vec<CsvRecord>, Diagnostic> {
    // The reader counts only line feeds. Excel may name its delimiter in a first line, `sep=;`.
    let csv_text = csv_text.replace("\r\n", "\n").replace('\r', "\n");
    let csv_records_text = match csv_text.find('\n').filter(|_| csv_text.starts_with("sep=")) {
        Some(line_end_offset) => &csv_text[line_end_offset..],
        None => &csv_text,
    };
    let iter_records = |delimiter: u8| {
        let mut reader_builder = csv::ReaderBuilder::new();
        reader_builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        // A flexible reader of valid UTF-8 in memory has no errors.
        let records =
            reader_builder.from_reader(csv_records_text.as_bytes()).into_records().flatten();
        records.filter(|record| record.iter().any(|field| !field.is_empty()))
    };
    let count_header_fields =
        |delimiter: &u8| iter_records(*delimiter).next().map(|header_record| header_record.len());
    let delimiter = b"\t;,".iter().copied().max_by_key(count_header_fields).unwrap_or(b',');
    let mut csv_records = Vec::<CsvRecord>::new();
    for record in iter_records(delimiter) {
        // A record's position precedes the blank lines that the reader skipped.
        let line_number = record.position().map_or(0, |record_position| {
            let bytes_from_record_start =
                csv_records_text.bytes().skip(record_position.byte() as usize);
            record_position.line() as u32
                + bytes_from_record_start.take_while(|&byte| byte == b'\n').count() as u32
        });
        let mut record_fields: Vec<_> = record.iter().collect();
        record_fields.truncate(
            record_fields
                .iter()
                .rposition(|field| !field.is_empty())
                .map_or(0, |last_non_empty_index| last_non_empty_index + 1),
        );
        let (field_count, header_field_count) =
            (record_fields.len(), csv_records.first().map_or(record_fields.len(), Vec::len));
        if field_count > header_field_count {
            let field_count_error =
                ComponentError::CsvFieldCountMismatch { field_count, header_field_count };
            return Err(Diagnostic::new(line_number, field_count_error));
        }
        record_fields.resize(header_field_count, "");
        csv_records.push(
            record_fields
                .into_iter()
                .map(|field| YamlNode::from_text(line_number, field))
                .collect(),
        );
    }
    Ok(csv_records)
}

/// Returns the cards in `body_records`. Columns other than the name and the count are ignored.
pub fn convert_records_to_cards(
    header_record: &CsvRecord,
    body_records: &[CsvRecord],
) -> Result<Vec<String>, Diagnostic> {
    let find_column_index = |accepted_headings: &[&str]| {
        accepted_headings.iter().find_map(|accepted_heading| {
            header_record.iter().position(|heading_node| {
                heading_node
                    .as_text()
                    .is_ok_and(|heading_text| normalize_key(heading_text) == *accepted_heading)
            })
        })
    };
    let name_index = find_column_index(&CSV_CARD_NAME_HEADINGS)
        .ok_or_else(|| header_record[0].create_diagnostic(ComponentError::MissingCsvNameColumn))?;
    let count_index = find_column_index(&CSV_COPY_COUNT_HEADINGS);
    let is_count_word = |heading_word: &str| {
        CSV_COPY_COUNT_HEADINGS
            .iter()
            .chain(&POSSIBLE_COUNT_HEADING_WORDS)
            .any(|count_word| heading_word.eq_ignore_ascii_case(count_word))
    };
    let possible_count_heading = header_record
        .iter()
        .filter_map(|heading_node| heading_node.as_text().ok())
        .find(|candidate_heading| split_words(candidate_heading).any(is_count_word));
    if let (None, Some(ambiguous_heading)) = (count_index, possible_count_heading) {
        return Err(header_record[0].create_diagnostic(ComponentError::AmbiguousCsvCountHeading {
            possible_count_heading: ambiguous_heading.into(),
        }));
    }
    let mut card_names = Vec::new();
    for card_record in body_records {
        let copy_count = match count_index.map(|count_index| &card_record[count_index]) {
            Some(count_node) if !count_node.as_text()?.is_empty() => {
                count_node.parse_integer_in_range(0..=MAX_DECK_CARD_COUNT as u32)?
            }
            _ => 1,
        };
        let card_name = read_scalar_text(&card_record[name_index])?;
        if card_name.eq_ignore_ascii_case("total") && copy_count as usize == card_names.len() {
            return Err(card_record[name_index].create_diagnostic(ComponentError::CsvTotalRow));
        }
        append_card_copies(&mut card_names, &card_record[name_index], &card_name, copy_count)?;
    }
    Ok(card_names)
}

/// Returns the cells of a table's `row_cell_nodes`, after its totals.
pub fn read_csv_result_cells(row_cell_nodes: &[YamlNode]) -> Result<Vec<String>, Diagnostic> {
    let read_cell = |(cell_index, cell_node): (usize, &YamlNode)| {
        let cell_text = read_scalar_text(cell_node)?;
        match cell_text.is_empty() {
            true => Err(ComponentError::BlankCsvCell { column_number: cell_index + 1 }),
            false if is_date_or_time(&cell_text) => {
                Err(ComponentError::CsvCellIsDateOrTime { cell_text })
            }
            false => Ok(cell_text),
        }
        .map_err(|error| cell_node.create_diagnostic(error))
    };
    row_cell_nodes.iter().enumerate().skip(1).map(read_cell).collect()
}

/// Whether `cell_text` is what a spreadsheet makes of `2:1`, `1-3` or `1/2`: `02:01:00`, `03-Jan` or `01/02/2027`.
fn is_date_or_time(cell_text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    match split_words(cell_text).collect::<Vec<_>>()[..] {
        [hours, minutes, ..] if cell_text.contains(':') => {
            is_number(hours) && minutes.len() == 2 && minutes.starts_with('0')
        }
        [day, month] => {
            cell_text.contains('-')
                && is_number(day)
                && MONTH_ABBREVIATIONS.contains(&&*month.to_lowercase())
        }
        [day, month, year] => {
            !cell_text.contains(' ')
                && [day, month, year].into_iter().all(is_number)
                && day.len().max(year.len()) == 4
        }
        _ => false,
    }
}
