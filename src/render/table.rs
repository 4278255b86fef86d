//! A table as plain text: in columns, or with a paragraph for each row where columns do not fit.

use comfy_table::{ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width};
use textwrap::core::display_width;

use crate::document::wrap::wrap_text_to_width;
use crate::document::{DocumentTable, replace_unsafe_chars};

/// In a narrower line, wrapped cells would have only a word or two each.
const MIN_WRAPPED_TABLE_WIDTH: usize = 70;
/// The cells under these headings are clear without them.
const OMITTABLE_COLUMN_HEADINGS: [&str; 3] = ["", "Type", "Notes"];
/// A space on each side of a cell.
const CELL_PADDING_WIDTH: usize = 2;
const MAX_CELL_BYTE_COUNT: usize = 60_000;

pub(super) fn is_too_narrow_for_columns(line_width: usize) -> bool {
    line_width < MIN_WRAPPED_TABLE_WIDTH
}

pub(super) fn render_table(table: &DocumentTable, line_width: usize) -> String {
    // `comfy_table` measures cells in `u16`, and overflows on a longer one.
    let has_cell_over_byte_limit =
        table.rows.iter().flatten().any(|cell| cell.len() > MAX_CELL_BYTE_COUNT);
    if is_too_narrow_for_columns(line_width) || has_cell_over_byte_limit {
        let row_texts = table.to_combat_log_lines().or_else(|| {
            (measure_unwrapped_width(table) > line_width).then(|| render_rows_as_paragraphs(table))
        });
        if let Some(row_texts) = row_texts {
            let wrap_row_paragraph =
                |row_text: &String| wrap_text_to_width(row_text, ["", "  "], line_width);
            return row_texts.iter().map(wrap_row_paragraph).collect::<Vec<_>>().join("\n");
        }
    }
    let heading_constraints = table.column_headings.iter().skip(1).map(|column_heading| {
        let longest_word_width = column_heading.split(' ').map(display_width).max().unwrap_or(0);
        ColumnConstraint::LowerBoundary(Width::Fixed(
            (longest_word_width + CELL_PADDING_WIDTH) as u16,
        ))
    });
    let mut table_formatter = comfy_table::Table::new();
    table_formatter
        .load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')))
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(line_width.try_into().unwrap_or(u16::MAX))
        .set_header(&table.column_headings)
        .add_rows(
            table
                .rows
                .iter()
                .map(|row_cells| row_cells.iter().map(|cell| replace_unsafe_chars(cell))),
        )
        .set_constraints([ColumnConstraint::ContentWidth].into_iter().chain(heading_constraints));
    table_formatter.trim_fmt()
}

fn measure_unwrapped_width(DocumentTable { column_headings, rows }: &DocumentTable) -> usize {
    let measure_column_width = |(column_index, column_heading): (usize, &&str)| {
        let column_cells = rows.iter().filter_map(|row_cells| row_cells.get(column_index));
        column_cells.map(|cell| display_width(cell)).fold(display_width(column_heading), usize::max)
    };
    column_headings
        .iter()
        .enumerate()
        .map(|index_and_heading| measure_column_width(index_and_heading) + CELL_PADDING_WIDTH)
        .sum()
}

/// Returns each row as its first cells, which name it, and then each other cell after its heading.
fn render_rows_as_paragraphs(
    DocumentTable { column_headings, rows }: &DocumentTable,
) -> Vec<String> {
    let name_column_count =
        1 + column_headings.iter().take_while(|column_heading| column_heading.is_empty()).count();
    let format_row = |row_cells: &Vec<String>| {
        let name_cells = row_cells.iter().take(name_column_count).map(|cell| cell.trim());
        let labelled_cells = (column_headings.iter().zip(row_cells).skip(name_column_count))
            .filter(|(_, cell)| !cell.trim().is_empty())
            .map(|(column_heading, cell)| {
                match OMITTABLE_COLUMN_HEADINGS.contains(column_heading) {
                    true => cell.trim().into(),
                    false => format!("{} {}", column_heading.to_lowercase(), cell.trim()),
                }
            });
        format!(
            "{} – {}",
            name_cells.collect::<Vec<_>>().join(" "),
            labelled_cells.collect::<Vec<_>>().join("; ")
        )
    };
    rows.iter().map(format_row).collect()
}
