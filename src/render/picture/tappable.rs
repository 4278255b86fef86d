//! The whole board alone, with the geometry by which a page maps taps to positions.

use serde::Serialize;

use super::canvas::{PixelPoint, SvgCanvas};
use super::{PICTURE_WIDTH, grid, map, render_svg_definitions, wrap_in_svg};
use crate::document::{BoardLayout, BoardScene, UNITS_PER_INCH};

/// A position's pixel is `origin_pixel + position * pixels_per_unit`, plus `odd_column_y_offset` in
/// y for an odd x.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardGeometry {
    picture_size: PixelPoint,
    #[serde(rename = "origin")]
    origin_pixel: PixelPoint,
    #[serde(rename = "scale")]
    pixels_per_unit: PixelPoint,
    #[serde(rename = "oddColumnOffset")]
    odd_column_y_offset: f32,
    /// The size of a map in inches, or `None` for a grid.
    #[serde(rename = "mapSize")]
    map_size_in_inches: Option<[i32; 2]>,
    #[serde(rename = "unitsPerInch")]
    map_units_per_inch: i32,
}

/// Returns the SVG of `scene`, without cropping, close-ups or a legend.
pub fn render_svg_with_geometry(scene: &BoardScene) -> (String, BoardGeometry) {
    let mut canvas = SvgCanvas::default();
    let (bottom_y, map_size_in_inches, to_pixel): (_, _, Box<dyn Fn([i32; 2]) -> PixelPoint>) =
        match &scene.layout {
            BoardLayout::Grid(grid_layout) => {
                let grid_cell_geometry = grid::GridGeometry::new(grid_layout, 0.0);
                (
                    grid::draw_grid(&mut canvas, grid_layout, &[], 0.0).0,
                    None,
                    Box::new(move |cell_coordinates| {
                        grid_cell_geometry.get_cell_centre(cell_coordinates)
                    }),
                )
            }
            BoardLayout::Map(map_layout) => {
                let viewport = map::draw_whole_map(&mut canvas, map_layout);
                let map_size_in_inches = map_layout
                    .size_in_units
                    .map(|length_in_units| length_in_units / UNITS_PER_INCH);
                (
                    viewport.get_bottom_right()[1] + 40.0,
                    Some(map_size_in_inches),
                    Box::new(move |map_point| viewport.to_pixel(map_point)),
                )
            }
        };
    // A long, even step keeps the rounding error small, and avoids a staggered column.
    const SCALE_SAMPLE_DISTANCE: i32 = 1000;
    let (origin_pixel, scale_sample_pixel) =
        (to_pixel([0, 0]), to_pixel([SCALE_SAMPLE_DISTANCE; 2]));
    let board_geometry = BoardGeometry {
        picture_size: [PICTURE_WIDTH, bottom_y.floor()],
        origin_pixel,
        pixels_per_unit: [0, 1].map(|axis_index| {
            (scale_sample_pixel[axis_index] - origin_pixel[axis_index])
                / SCALE_SAMPLE_DISTANCE as f32
        }),
        odd_column_y_offset: to_pixel([1, 0])[1] - origin_pixel[1],
        map_size_in_inches,
        map_units_per_inch: UNITS_PER_INCH,
    };
    (wrap_in_svg("The board", bottom_y as u32, &render_svg_definitions(), &canvas), board_geometry)
}
