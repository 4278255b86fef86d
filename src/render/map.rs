//! A tabletop map in text, to scale, with rulers in inches.

use super::colour::{ColourMode, SIDE_ANSI_COLOUR_CODES};
use crate::document::wrap::wrap_text_to_width;
use crate::document::{Map, QuadrilateralOutline, UNITS_PER_INCH};

/// A column's width is a multiple of this.
const UNITS_PER_HALF_INCH: i32 = UNITS_PER_INCH / 2;
/// A wider line does not enlarge the map.
const MAX_MAP_TEXT_COLUMNS: usize = 72;
const MAX_TICK_LABEL_WIDTH: usize = 3;
const BORDER_WIDTH_IN_COLUMNS: usize = 2;
/// The distance between two ticks on a ruler.
const COLUMNS_PER_TICK: usize = 6;
const ROWS_PER_TICK: usize = COLUMNS_PER_TICK / 2;
const SIDE_FILL_CHARS: [char; 2] = ['█', '░'];
const FACING_ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

struct TextCanvas {
    /// Hundredths of an inch per column. A row is twice as tall, so it spans twice as many.
    units_per_column: i32,
    /// From the south edge up. Each cell has its character, and the side that determines its colour.
    cell_rows: Vec<Vec<(char, Option<usize>)>>,
}

impl TextCanvas {
    fn new([map_width, map_depth]: [i32; 2], max_column_count: i32) -> Self {
        let count_cells_along_axis = |axis_length_in_units: i32, units_per_cell: i32| {
            (axis_length_in_units + units_per_cell - 1) / units_per_cell
        };
        let units_per_column =
            count_cells_along_axis(map_width, max_column_count * UNITS_PER_HALF_INCH).max(1)
                * UNITS_PER_HALF_INCH;
        let blank_row =
            vec![(' ', None); count_cells_along_axis(map_width, units_per_column) as usize];
        Self {
            units_per_column,
            cell_rows: vec![
                blank_row;
                count_cells_along_axis(map_depth, 2 * units_per_column) as usize
            ],
        }
    }

    /// Returns the cells whose centres are from `min_coordinate` to `max_coordinate` or, if none
    /// is, the middle one.
    fn get_cell_range(
        min_coordinate: i32,
        max_coordinate: i32,
        units_per_cell: i32,
    ) -> std::ops::Range<i32> {
        let [start_cell_index, end_cell_index] = [min_coordinate, max_coordinate]
            .map(|edge_coordinate| (edge_coordinate + (units_per_cell - 1) / 2) / units_per_cell);
        let middle_cell_index = (min_coordinate + max_coordinate) / 2 / units_per_cell;
        if start_cell_index < end_cell_index {
            start_cell_index..end_cell_index
        } else {
            middle_cell_index..middle_cell_index + 1
        }
    }

    fn set_cell(
        &mut self,
        row_index: i32,
        column_index: i32,
        character_and_side: (char, Option<usize>),
    ) {
        if let Some(target_cell) = self
            .cell_rows
            .get_mut(row_index as usize)
            .and_then(|row_cells| row_cells.get_mut(column_index as usize))
        {
            *target_cell = character_and_side;
        }
    }

    fn fill_outline(
        &mut self,
        outline_corners: &QuadrilateralOutline,
        fill_character_and_side: (char, Option<usize>),
    ) {
        let (row_height, corner_ys) = (2 * self.units_per_column, outline_corners.map(|[_, y]| y));
        let (south_y, north_y) =
            (corner_ys.into_iter().min().unwrap_or(0), corner_ys.into_iter().max().unwrap_or(0));
        for row_index in Self::get_cell_range(south_y, north_y, row_height) {
            let scanline_y = (row_index * row_height + row_height / 2).clamp(south_y, north_y);
            let edges = (0..4).map(|corner_index| {
                (outline_corners[corner_index], outline_corners[(corner_index + 1) % 4])
            });
            let crossed_edges = edges.filter(|([_, start_y], [_, end_y])| {
                start_y != end_y
                    && (*start_y.min(end_y)..=*start_y.max(end_y)).contains(&scanline_y)
            });
            let crossing_xs = crossed_edges.map(|([start_x, start_y], [end_x, end_y])| {
                start_x + (end_x - start_x) * (scanline_y - start_y) / (end_y - start_y)
            });
            let (west_x, east_x) =
                (crossing_xs.clone().min().unwrap_or(0), crossing_xs.max().unwrap_or(0));
            Self::get_cell_range(west_x, east_x, self.units_per_column).for_each(|column_index| {
                self.set_cell(row_index, column_index, fill_character_and_side)
            });
        }
    }

    fn write_label(&mut self, [x, y]: [i32; 2], piece_label: &str, side_index_for_colour: usize) {
        let (label_length, column_count) =
            (piece_label.chars().count() as i32, self.cell_rows[0].len() as i32);
        let start_column = ((x + self.units_per_column / 2) / self.units_per_column
            - label_length / 2)
            .min(column_count - label_length)
            .max(0);
        let row_index = (y / (2 * self.units_per_column)).min(self.cell_rows.len() as i32 - 1);
        // A single letter that would overwrite another piece's label is shifted by one column.
        let has_piece_label_at = |candidate_column_index: i32| {
            self.cell_rows[row_index as usize].get(candidate_column_index as usize).is_none_or(
                |(character, side_index)| side_index.is_some() && character.is_alphabetic(),
            )
        };
        let start_column = [0, 1, -1]
            .map(|column_shift| start_column + column_shift)
            .into_iter()
            .find(|&column_index| label_length > 1 || !has_piece_label_at(column_index))
            .unwrap_or(start_column);
        piece_label.chars().zip(start_column..).for_each(|(character, column_index)| {
            self.set_cell(row_index, column_index, (character, Some(side_index_for_colour)))
        });
    }

    /// Renders the canvas after a ruler of `margin_width` columns.
    fn render_with_rulers(
        &self,
        colour_mode: ColourMode,
        margin_width: usize,
        line_width: usize,
    ) -> Vec<String> {
        let column_count = self.cell_rows.first().map_or(0, Vec::len);
        let convert_cells_to_inches = |cell_count: usize, units_per_cell: i32| {
            cell_count as i32 * units_per_cell / UNITS_PER_INCH
        };
        let render_border = |left_corner, tick_character, right_corner| {
            let horizontal_border_characters = (0..column_count).map(|column_index| {
                if column_index % COLUMNS_PER_TICK == 0 { tick_character } else { '─' }
            });
            format!(
                "{:margin_width$}{left_corner}{}{right_corner}",
                "",
                horizontal_border_characters.collect::<String>()
            )
        };
        let mut output_lines = vec![render_border('┌', '┬', '┐')];
        for (row_index, row_cells) in self.cell_rows.iter().enumerate().rev() {
            let coloured_runs = row_cells
                .chunk_by(|left_cell, right_cell| left_cell.1 == right_cell.1)
                .map(|same_side_cells| {
                    let run_text: String =
                        same_side_cells.iter().map(|&(character, _)| character).collect();
                    same_side_cells[0].1.map_or(run_text.clone(), |side_index| {
                        colour_mode.apply_style(SIDE_ANSI_COLOUR_CODES[side_index], &run_text)
                    })
                });
            let (tick_label, left_border, right_border) = if row_index % ROWS_PER_TICK == 0 {
                (
                    convert_cells_to_inches(row_index, 2 * self.units_per_column).to_string(),
                    '┤',
                    '├',
                )
            } else {
                (String::new(), '│', '│')
            };
            output_lines.push(format!(
                "{tick_label:>margin_width$}{left_border}{}{right_border}",
                coloured_runs.collect::<String>()
            ));
        }
        let tick_positions_in_inches = (0..=column_count)
            .filter(|column_index| margin_width + column_index + MAX_TICK_LABEL_WIDTH < line_width)
            .step_by(COLUMNS_PER_TICK)
            .map(|column_index| convert_cells_to_inches(column_index, self.units_per_column));
        let ruler_text: String = tick_positions_in_inches
            .map(|tick_inches| format!("{tick_inches:<COLUMNS_PER_TICK$}"))
            .collect();
        output_lines.extend([
            render_border('└', '┴', '┘'),
            format!("{:margin_width$} {}", "", ruler_text.trim_end()),
        ]);
        output_lines
    }
}

pub(super) fn render_map_as_text(
    map: &Map,
    side_names: &[String; 2],
    colour_mode: ColourMode,
    line_width: usize,
) -> String {
    let margin_width = (map.size_in_units[1] / UNITS_PER_INCH).to_string().len();
    let column_count = line_width.saturating_sub(margin_width + BORDER_WIDTH_IN_COLUMNS);
    let mut canvas =
        TextCanvas::new(map.size_in_units, column_count.clamp(1, MAX_MAP_TEXT_COLUMNS) as i32);
    map.terrain_features.iter().for_each(|terrain_feature| {
        canvas.fill_outline(&terrain_feature.outline, (terrain_feature.fill_character, None))
    });
    for piece in &map.pieces {
        if let Some(base_corners) = &piece.base_outline {
            canvas.fill_outline(
                base_corners,
                (SIDE_FILL_CHARS[piece.side_index], Some(piece.side_index)),
            );
        }
    }
    // Labels of bases are drawn last, over those of any figures among them.
    for has_base in [false, true] {
        for piece in map.pieces.iter().filter(|piece| piece.base_outline.is_some() == has_base) {
            let facing_arrow =
                piece.facing_octant.map(|facing_octant| FACING_ARROWS[facing_octant]);
            let piece_label: String = piece.short_label.chars().chain(facing_arrow).collect();
            canvas.write_label(piece.position, &piece_label, piece.side_index);
        }
    }
    let mut output_lines = canvas.render_with_rulers(colour_mode, margin_width, line_width);
    output_lines.push(wrap_text_to_width(
        &render_map_legend_text(map, side_names),
        ["  ", "  "],
        line_width,
    ));
    output_lines.join("\n")
}

fn render_map_legend_text(map: &Map, side_names: &[String; 2]) -> String {
    let side_legend_symbols = if map.has_bases() {
        SIDE_FILL_CHARS.map(String::from)
    } else {
        ["ABC", "abc"].map(String::from)
    };
    let mut legend_entry_texts: Vec<_> = side_legend_symbols
        .iter()
        .zip(side_names)
        .map(|(side_symbol, side_name)| format!("{side_symbol}\u{a0}{side_name}"))
        .collect();
    for terrain_feature in &map.terrain_features {
        let legend_entry_text =
            format!("{}\u{a0}{}", terrain_feature.fill_character, terrain_feature.kind_name);
        if !legend_entry_texts.contains(&legend_entry_text) {
            legend_entry_texts.push(legend_entry_text);
        }
    }
    format!("Inches; north is up. {}", legend_entry_texts.join("  "))
}
