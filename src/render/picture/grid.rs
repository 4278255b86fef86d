//! A board of squares or hexes.

use super::annotations::{compute_distance, get_point_at_distance_toward};
use super::canvas::{PixelPoint, SvgCanvas, TextAnchor};
use super::colours::{
    ALTERNATING_CELL_COLOURS, CELL_BORDER_COLOUR, CELL_NAME_COLOUR, MUTED_COLOUR, SIDE_STYLES,
};
use super::legend::LegendEntry;
use super::{BOARD_MARGIN, PICTURE_WIDTH, textures};
use crate::document::{AnnotationKind, BoardAnnotation, Grid, format_cell_name, get_file_letter};

pub struct GridGeometry<'a> {
    grid: &'a Grid,
    top_y: f32,
    /// The distance in pixels between adjacent files, and between adjacent ranks.
    cell_spacing: PixelPoint,
}

impl<'a> GridGeometry<'a> {
    pub fn new(grid: &'a Grid, top_y: f32) -> Self {
        let file_spacing = (PICTURE_WIDTH - 2.0 * BOARD_MARGIN)
            / (grid.file_count as f32 + if grid.is_hex_grid { 1.0 / 3.0 } else { 0.0 });
        let cell_spacing = [
            file_spacing,
            if grid.is_hex_grid { file_spacing * 2.0 / 3_f32.sqrt() } else { file_spacing },
        ];
        Self { grid, top_y: top_y + 44.0, cell_spacing }
    }

    pub fn get_cell_centre(&self, [file_index, rank_index]: [i32; 2]) -> PixelPoint {
        let (centre_offset_in_files, stagger_in_rows) = if self.grid.is_hex_grid {
            (2.0 / 3.0, if file_index % 2 == 0 { 0.5 } else { 0.0 })
        } else {
            (0.5, 0.0)
        };
        let centre_y_in_rows =
            (self.grid.rank_count as i32 - rank_index) as f32 - 0.5 + stagger_in_rows;
        [
            BOARD_MARGIN + (file_index as f32 + centre_offset_in_files) * self.cell_spacing[0],
            self.top_y + centre_y_in_rows * self.cell_spacing[1],
        ]
    }

    fn draw_cells(&self, canvas: &mut SvgCanvas) {
        let ([file_spacing, rank_spacing], [file_count, rank_count]) = (
            self.cell_spacing,
            [self.grid.file_count, self.grid.rank_count]
                .map(|file_or_rank_count| file_or_rank_count as i32),
        );
        for (file_index, rank_index) in (0..file_count)
            .flat_map(|file_index| (0..rank_count).map(move |rank_index| (file_index, rank_index)))
        {
            let ([x, y], half_height) =
                (self.get_cell_centre([file_index, rank_index]), rank_spacing / 2.0);
            let (colour_index, [half_edge_width, half_width]) = match self.grid.is_hex_grid {
                true => (
                    (rank_index + 2 * (file_index % 2)) % 3,
                    [file_spacing / 3.0, file_spacing * 2.0 / 3.0],
                ),
                false => ((file_index + rank_index + 1) % 2, [file_spacing / 2.0; 2]),
            };
            let corner_offsets = [
                [-half_width, 0.0],
                [-half_edge_width, -half_height],
                [half_edge_width, -half_height],
                [half_width, 0.0],
                [half_edge_width, half_height],
                [-half_edge_width, half_height],
            ];
            let svg_attributes = format_args!(
                r#"fill="{}" stroke="{CELL_BORDER_COLOUR}""#,
                ALTERNATING_CELL_COLOURS[colour_index as usize]
            );
            let cell_corners =
                corner_offsets.map(|[offset_x, offset_y]| [x + offset_x, y + offset_y]);
            let terrain_cell =
                self.grid.find_terrain_cell(file_index as usize, rank_index as usize);
            match terrain_cell {
                Some(matched_terrain_cell) => textures::draw_terrain_area(
                    canvas,
                    matched_terrain_cell.texture_character,
                    &cell_corners,
                ),
                None => canvas.draw_path(&cell_corners, true, svg_attributes),
            }
            if self.is_cell_occupied([file_index, rank_index]) {
                continue;
            }
            let cell_name = format_cell_name(file_index as usize, rank_index as usize);
            let name_position = [x, y + half_height - 16.0];
            match terrain_cell {
                Some(_) => canvas.draw_outlined_text(name_position, 19.0, MUTED_COLOUR, &cell_name),
                None => canvas.draw_text(
                    name_position,
                    TextAnchor::Middle,
                    19.0,
                    CELL_NAME_COLOUR,
                    &cell_name,
                ),
            }
        }
    }

    /// Draws the file letters above and below the board, and the rank numbers on either side.
    fn draw_coordinates(&self, canvas: &mut SvgCanvas) {
        let mut draw_label = |pixel_position, label_text: String| {
            canvas.draw_text(pixel_position, TextAnchor::Middle, 28.0, MUTED_COLOUR, &label_text)
        };
        for file_index in 0..self.grid.file_count {
            for y in [self.top_y - 22.0, self.get_bottom_y() + 22.0] {
                draw_label(
                    [self.get_cell_centre([file_index as i32, 0])[0], y],
                    get_file_letter(file_index).into(),
                );
            }
        }
        let rank_label_files_and_xs = [
            (0, BOARD_MARGIN / 2.0),
            (self.grid.file_count as i32 - 1, PICTURE_WIDTH - BOARD_MARGIN / 2.0),
        ];
        for rank_index in 0..self.grid.rank_count as i32 {
            for (file_index, x) in rank_label_files_and_xs {
                draw_label(
                    [x, self.get_cell_centre([file_index, rank_index])[1]],
                    (rank_index + 1).to_string(),
                );
            }
        }
    }

    fn is_cell_occupied(&self, [file_index, rank_index]: [i32; 2]) -> bool {
        self.grid.occupied_cells.iter().any(|occupied_cell| {
            (occupied_cell.file_index, occupied_cell.rank_index)
                == (file_index as usize, rank_index as usize)
        })
    }

    fn get_bottom_y(&self) -> f32 {
        self.get_cell_centre([0, 0])[1] + self.cell_spacing[1] / 2.0
    }

    fn draw_annotation(&self, canvas: &mut SvgCanvas, annotation: &BoardAnnotation) {
        let mut pixel_points: Vec<_> = annotation
            .board_positions
            .iter()
            .map(|&file_and_rank| self.get_cell_centre(file_and_rank))
            .collect();
        match &mut pixel_points[..] {
            [badge_position] if self.is_cell_occupied(annotation.board_positions[0]) => {
                *badge_position = [
                    badge_position[0] + self.cell_spacing[0] * 0.24,
                    badge_position[1] + self.cell_spacing[1] * 0.32,
                ]
            }
            [arrow_start, arrow_end] if annotation.kind != AnnotationKind::Melee => {
                let arrow_trim_length = (compute_distance(*arrow_start, *arrow_end) / 3.0).min(
                    self.cell_spacing[1]
                        * if annotation.kind == AnnotationKind::Shot { 0.2 } else { 0.36 },
                );
                *arrow_end =
                    get_point_at_distance_toward(*arrow_end, *arrow_start, arrow_trim_length);
            }
            _ => {}
        }
        canvas.draw_annotation(
            annotation.side_index,
            annotation.kind,
            &pixel_points,
            &annotation.label,
            1.0,
        );
    }
}

/// Draws `grid` from `top_y` down, and returns the bottom y and the legend entries.
pub fn draw_grid(
    canvas: &mut SvgCanvas,
    grid: &Grid,
    annotations: &[BoardAnnotation],
    top_y: f32,
) -> (f32, Vec<LegendEntry>) {
    let geometry = GridGeometry::new(grid, top_y);
    geometry.draw_cells(canvas);
    geometry.draw_coordinates(canvas);
    annotations
        .iter()
        .filter(|annotation| annotation.kind.is_below_pieces())
        .for_each(|annotation| geometry.draw_annotation(canvas, annotation));
    let find_piece_icon = |piece_symbol_char: &char| {
        grid.symbol_legend
            .iter()
            .find(|legend_entry| legend_entry.0 == *piece_symbol_char)
            .and_then(|legend_entry| legend_entry.1)
    };
    for occupied_cell in &grid.occupied_cells {
        let ([x, y], piece_offset_in_pixels) = (
            geometry.get_cell_centre([
                occupied_cell.file_index as i32,
                occupied_cell.rank_index as i32,
            ]),
            geometry.cell_spacing[0] * 0.225,
        );
        let piece_offset_directions: &[PixelPoint] = match occupied_cell.piece_symbols.len() {
            1 => &[[0.0, 0.0]],
            2 => &[[-1.0, 0.0], [1.0, 0.0]],
            _ => &[[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]],
        };
        for (piece_symbol, [direction_x, direction_y]) in
            occupied_cell.piece_symbols.iter().zip(piece_offset_directions)
        {
            let piece_centre = [
                x + direction_x * piece_offset_in_pixels,
                y + direction_y * piece_offset_in_pixels,
            ];
            let piece_radius = piece_offset_in_pixels * 0.88;
            if let Some(icon) = find_piece_icon(piece_symbol) {
                canvas.draw_figure_with_icon(
                    occupied_cell.side_index,
                    icon,
                    piece_centre,
                    piece_radius,
                );
            } else {
                let piece_letter_colour = SIDE_STYLES[occupied_cell.side_index].foreground_colour;
                canvas.draw_figure_background(occupied_cell.side_index, piece_centre, piece_radius);
                canvas.draw_text(
                    piece_centre,
                    TextAnchor::Middle,
                    piece_radius * 1.35,
                    piece_letter_colour,
                    &piece_symbol.to_string(),
                );
            }
        }
    }
    annotations
        .iter()
        .filter(|annotation| !annotation.kind.is_below_pieces())
        .for_each(|annotation| geometry.draw_annotation(canvas, annotation));
    let piece_legend_entries = grid.symbol_legend.iter().cloned().map(
        |(piece_symbol_letter, icon, type_name)| match icon {
            Some(icon) => LegendEntry::Icon(icon, type_name),
            None => LegendEntry::Letter(piece_symbol_letter, type_name),
        },
    );
    let terrain_legend_entries = grid.terrain_cells.iter().map(|terrain_cell| {
        LegendEntry::Terrain(terrain_cell.texture_character, terrain_cell.kind_name)
    });
    (geometry.get_bottom_y() + 48.0, piece_legend_entries.chain(terrain_legend_entries).collect())
}
