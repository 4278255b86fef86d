//! A board of squares or hexes in text. A side is identified by its initial and by letter case, so
//! that nothing depends on colour.

use super::colour::{ColourMode, SIDE_ANSI_COLOUR_CODES};
use crate::document::wrap::wrap_text_to_width;
use crate::document::{Grid, format_cell_name, get_file_letter};

/// The interior width of one square or hex, in columns.
const CELL_WIDTH_IN_COLUMNS: usize = 8;
/// The rank numbers on both sides of a board, and its last border.
const TOTAL_MARGIN_WIDTH_IN_COLUMNS: usize = 5;
/// A compact cell has two lines of two symbols each.
const COMPACT_CELL_WIDTH_IN_COLUMNS: usize = 3;

pub(super) fn render_grid(
    grid: &Grid,
    side_names: &[String; 2],
    colour_mode: ColourMode,
    line_width: usize,
) -> String {
    let format_cell =
        |file_index, rank_index| render_full_size_cell(grid, [file_index, rank_index], colour_mode);
    let full_size_grid_width =
        grid.file_count * (CELL_WIDTH_IN_COLUMNS + 1) + TOTAL_MARGIN_WIDTH_IN_COLUMNS;
    let mut output_lines = if line_width < full_size_grid_width {
        render_compact_grid(grid, colour_mode)
    } else if grid.is_hex_grid {
        render_hex_grid(grid, format_cell)
    } else {
        render_square_grid(grid, format_cell)
    };
    let mut legend_entries: Vec<_> = grid
        .symbol_legend
        .iter()
        .map(|(piece_symbol_letter, _, piece_type_name)| {
            format!("{piece_symbol_letter}\u{a0}{piece_type_name}")
        })
        .collect();
    legend_entries.extend(grid.terrain_cells.iter().map(|terrain_cell| {
        format!("{0}{0}{0} {1}", terrain_cell.fill_character, terrain_cell.kind_name)
    }));
    legend_entries.dedup();
    let format_side_legend = |side_index: usize, letter_case_name| {
        format!(
            "{} {} ({letter_case_name})",
            get_side_colour_initial(side_index),
            side_names[side_index]
        )
    };
    let legend_text = format!(
        "{}, {}: {}",
        format_side_legend(0, "capitals"),
        format_side_legend(1, "small"),
        legend_entries.join(", ")
    );
    output_lines.push(wrap_text_to_width(&legend_text, ["  ", "  "], line_width));
    output_lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn apply_side_letter_case(side_index: usize, text: &str) -> String {
    if side_index == 0 { text.to_uppercase() } else { text.to_lowercase() }
}

/// Returns the initial of the side's colour.
fn get_side_colour_initial(side_index: usize) -> String {
    apply_side_letter_case(side_index, ["r", "b"][side_index])
}

/// Returns the terrain's fill character at `[file_index, rank_index]`, and the side and symbols of
/// any pieces there.
fn get_cell_fill_and_pieces(
    grid: &Grid,
    [file_index, rank_index]: [usize; 2],
) -> (char, Option<(usize, String)>) {
    let fill_character = grid
        .find_terrain_cell(file_index, rank_index)
        .map_or(' ', |terrain_cell| terrain_cell.fill_character);
    let occupied_cell = grid.occupied_cells.iter().find(|candidate_cell| {
        (candidate_cell.file_index, candidate_cell.rank_index) == (file_index, rank_index)
    });
    let side_and_symbols = occupied_cell.map(|cell_with_pieces| {
        let piece_symbols = String::from_iter(&cell_with_pieces.piece_symbols);
        (
            cell_with_pieces.side_index,
            apply_side_letter_case(cell_with_pieces.side_index, &piece_symbols),
        )
    });
    (fill_character, side_and_symbols)
}

fn pad_board_cell_text(board_cell_text: &str, fill_character: char, column_count: usize) -> String {
    board_cell_text.chars().chain(std::iter::repeat(fill_character)).take(column_count).collect()
}

fn render_full_size_cell(
    grid: &Grid,
    file_and_rank: [usize; 2],
    colour_mode: ColourMode,
) -> String {
    let (fill_character, side_and_symbols) = get_cell_fill_and_pieces(grid, file_and_rank);
    let pad_text =
        |cell_text: &str| pad_board_cell_text(cell_text, fill_character, CELL_WIDTH_IN_COLUMNS);
    let Some((side_index, piece_symbols)) = side_and_symbols else { return pad_text("") };
    let cell_text =
        format!("{fill_character}{} {piece_symbols}", get_side_colour_initial(side_index));
    colour_mode.apply_style(SIDE_ANSI_COLOUR_CODES[side_index], &pad_text(&cell_text))
}

/// Returns the lines of one compact cell, the first of which is its upper edge with its name.
fn render_compact_cell(
    grid: &Grid,
    file_and_rank: [usize; 2],
    colour_mode: ColourMode,
) -> Vec<String> {
    let (fill_character, side_and_symbols) = get_cell_fill_and_pieces(grid, file_and_rank);
    let pad_text = |cell_text: &str| {
        pad_board_cell_text(cell_text, fill_character, COMPACT_CELL_WIDTH_IN_COLUMNS)
    };
    let content_lines =
        side_and_symbols.map_or([pad_text(""), pad_text("")], |(side_index, piece_symbols)| {
            let [first_line, second_line] = [0, 2].map(|skipped_count| {
                piece_symbols.chars().skip(skipped_count).take(2).collect::<String>()
            });
            // Only a letter has a case to show its side.
            let symbols_contain_letter = piece_symbols.contains(char::is_alphabetic);
            [
                if symbols_contain_letter {
                    first_line
                } else {
                    get_side_colour_initial(side_index) + &first_line
                },
                second_line,
            ]
            .map(|piece_symbols_line| {
                colour_mode
                    .apply_style(SIDE_ANSI_COLOUR_CODES[side_index], &pad_text(&piece_symbols_line))
            })
        });
    let cell_name = format_cell_name(file_and_rank[0], file_and_rank[1]);
    let top_border_line = pad_board_cell_text(&cell_name, '─', COMPACT_CELL_WIDTH_IN_COLUMNS);
    // A hex has an even height, so that its neighbours can be offset by half of it.
    let padding_line = grid.is_hex_grid.then(|| pad_text(""));
    [top_border_line].into_iter().chain(content_lines).chain(padding_line).collect()
}

/// Renders each file as a column of boxes. For hexes the columns are staggered like bricks.
fn render_compact_grid(grid: &Grid, colour_mode: ColourMode) -> Vec<String> {
    let render_column_lines = |file_index: usize| {
        let blank_column_segment = " ".repeat(COMPACT_CELL_WIDTH_IN_COLUMNS);
        let hex_stagger_line_count = if grid.is_hex_grid { 2 } else { 0 };
        let mut column_lines: Vec<_> = (0..grid.rank_count)
            .rev()
            .flat_map(|rank_index| render_compact_cell(grid, [file_index, rank_index], colour_mode))
            .chain(["─".repeat(COMPACT_CELL_WIDTH_IN_COLUMNS)])
            .chain(vec![blank_column_segment; hex_stagger_line_count])
            .collect();
        column_lines.rotate_right(if file_index.is_multiple_of(2) {
            hex_stagger_line_count
        } else {
            0
        });
        column_lines
    };
    let lines_by_board_file: Vec<_> = (0..grid.file_count).map(render_column_lines).collect();
    let render_line = |output_line_index: usize| {
        let line_segments: Vec<_> = lines_by_board_file
            .iter()
            .map(|column_lines| column_lines[output_line_index].as_str())
            .collect();
        format!("│{}│", line_segments.join("│"))
    };
    (0..lines_by_board_file.first().map_or(0, Vec::len)).map(render_line).collect()
}

fn render_square_grid(grid: &Grid, format_cell: impl Fn(usize, usize) -> String) -> Vec<String> {
    let render_border = |left_corner, junction_symbol, right_corner| {
        format!(
            "  {left_corner}{}{right_corner}",
            vec!["─".repeat(CELL_WIDTH_IN_COLUMNS); grid.file_count].join(junction_symbol)
        )
    };
    let file_letters = (0..grid.file_count)
        .map(|file_index| format!(" {:^CELL_WIDTH_IN_COLUMNS$}", get_file_letter(file_index)));
    let file_letters = format!("  {}", file_letters.collect::<String>());
    let mut output_lines = vec![file_letters.clone(), render_border("┌", "┬", "┐")];
    for rank_index in (0..grid.rank_count).rev() {
        let rendered_cells: Vec<_> =
            (0..grid.file_count).map(|file_index| format_cell(file_index, rank_index)).collect();
        output_lines.push(format!("{0} │{1}│ {0}", rank_index + 1, rendered_cells.join("│")));
        output_lines.push(if rank_index > 0 {
            render_border("├", "┼", "┤")
        } else {
            render_border("└", "┴", "┘")
        });
    }
    output_lines.push(file_letters);
    output_lines
}

/// Renders hexes two lines high: the pieces, then the lower edge with the hex's name.
fn render_hex_grid(grid: &Grid, format_cell: impl Fn(usize, usize) -> String) -> Vec<String> {
    let height_in_lines = 2 * grid.rank_count;
    // Maps an output line to a line within a file's hexes, counted from 1 at the top.
    let get_line_within_file = |file_index: usize, line_index: usize| {
        let line_within_file = (line_index + file_index % 2).checked_sub(1)?;
        (file_index < grid.file_count && line_within_file <= height_in_lines)
            .then_some(line_within_file)
    };
    let is_line_in_lower_half = |line_within_file: Option<usize>| {
        line_within_file
            .filter(|&line_within_file| line_within_file > 0)
            .map(|line_within_file| line_within_file % 2 == 0)
    };
    let render_output_line = |output_line_index: usize| {
        let mut output_line = String::from("  ");
        for file_index in 0..=grid.file_count {
            let is_left_lower_half = file_index.checked_sub(1).and_then(|left_file_index| {
                is_line_in_lower_half(get_line_within_file(left_file_index, output_line_index))
            });
            output_line.push(
                match (
                    is_left_lower_half,
                    is_line_in_lower_half(get_line_within_file(file_index, output_line_index)),
                ) {
                    (_, Some(true)) | (Some(false), None) => '\\',
                    (_, Some(false)) | (Some(true), None) => '/',
                    (None, None) => ' ',
                },
            );
            output_line += &match get_line_within_file(file_index, output_line_index) {
                None => " ".repeat(CELL_WIDTH_IN_COLUMNS),
                Some(0) => "_".repeat(CELL_WIDTH_IN_COLUMNS),
                Some(line_within_file) if line_within_file % 2 == 1 => {
                    format_cell(file_index, (height_in_lines - line_within_file) / 2)
                }
                Some(line_within_file) => {
                    let cell_name =
                        format_cell_name(file_index, (height_in_lines - line_within_file) / 2);
                    format!("{cell_name:_^CELL_WIDTH_IN_COLUMNS$}")
                }
            };
        }
        output_line
    };
    (0..height_in_lines + 2).map(render_output_line).collect()
}
