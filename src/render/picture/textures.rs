//! Terrain fills: a colour, and a pattern that identifies the terrain without colour.

use super::annotations::{compute_distance, get_point_at_distance_toward};
use super::canvas::{PixelPoint, SvgCanvas};

/// The map symbol, fill colour, stroke colour, and the pattern's path data in a 24-pixel tile.
const TERRAIN_TEXTURES: [(char, &str, &str, &str); 13] = [
    (':', "#ddd3ab", "#8a7a48", "M3 9l2-4M6 9V4M9 9L7 5M15 21l2-4M18 21v-5M21 21l-2-4"),
    ('^', "#e3cd98", "#b1924f", "M2 10q5-7 10 0M14 22q4-6 8 0"),
    ('*', "#a7c78c", "#4c7a3a", "M7 2l5 9H2zM7 11v3M18 13l4 7h-8zM18 20v3"),
    ('#', "#d3b49c", "#86604a", "M0 6h24M0 18h24M6 6v12M18 0v6M18 18v6"),
    ('.', "#e9dcc0", "#b5a37c", "M5 6h.1M17 18h.1"),
    ('~', "#cbe6ea", "#5b9fb0", "M2 12q5-5 10 0t10 0"),
    ('≈', "#a4d2de", "#3d86a0", "M2 6q5-5 10 0t10 0M2 18q5-5 10 0t10 0"),
    ('=', "#d6b98a", "#7a5a2e", "M4 0v24M12 0v24M20 0v24"),
    ('-', "#e2e8d6", "#6a9aa6", "M3 6h6M15 18h6"),
    ('+', "#77736c", "#3f3c37", ""),
    ('"', "#5c8f45", "#2f5a22", ""),
    ('x', "#4a3415", "#4a3415", ""),
    ('o', "#d9c9a2", "#5c4521", "M6 3a3 3 0 1 0 .1 0M18 15a3 3 0 1 0 .1 0"),
];

/// Returns the fill colour and the stroke colour of each terrain.
#[cfg(feature = "png")]
pub fn iter_terrain_colours() -> impl Iterator<Item = [&'static str; 2]> {
    TERRAIN_TEXTURES.iter().map(|&(_, fill_colour, stroke_colour, _)| [fill_colour, stroke_colour])
}

pub fn define_terrain_patterns(canvas: &mut SvgCanvas) {
    for (texture_index, (_, fill_colour, stroke_colour, path_data)) in TERRAIN_TEXTURES
        .iter()
        .enumerate()
        .filter(|(_, texture_definition)| !texture_definition.3.is_empty())
    {
        canvas.append_markup(format_args!(
            r#"<pattern id="ground{texture_index}" width="24" height="24" patternUnits="userSpaceOnUse"><rect width="24" height="24" fill="{fill_colour}"/><path d="{path_data}" fill="none" stroke="{stroke_colour}" stroke-width="1.5" stroke-linecap="round"/></pattern>"#
        ));
    }
}

fn find_terrain_texture_index(terrain_symbol: char) -> usize {
    TERRAIN_TEXTURES
        .iter()
        .position(|texture_definition| texture_definition.0 == terrain_symbol)
        .unwrap_or(0)
}

/// Fills the polygon `corners` with the pattern of `terrain_symbol`.
pub fn draw_terrain_area(canvas: &mut SvgCanvas, terrain_symbol: char, corners: &[PixelPoint]) {
    let texture_index = find_terrain_texture_index(terrain_symbol);
    let stroke_colour = TERRAIN_TEXTURES[texture_index].2;
    canvas.draw_path(
        corners,
        true,
        format_args!(
            r#"fill="url(#ground{texture_index})" stroke="{stroke_colour}" stroke-width="2""#
        ),
    );
}

/// Draws a terrain feature. One with no pattern is linear, and is drawn as a thick line.
pub fn draw_terrain_feature(
    canvas: &mut SvgCanvas,
    terrain_symbol: char,
    corners: [PixelPoint; 4],
) {
    let (_, fill_colour, stroke_colour, path_data) =
        TERRAIN_TEXTURES[find_terrain_texture_index(terrain_symbol)];
    if !path_data.is_empty() {
        return draw_terrain_area(canvas, terrain_symbol, &corners);
    }
    let [first_corner, second_corner, third_corner, fourth_corner] = corners;
    let short_edges = if compute_distance(first_corner, second_corner)
        > compute_distance(second_corner, third_corner)
    {
        [(first_corner, fourth_corner), (second_corner, third_corner)]
    } else {
        [(first_corner, second_corner), (fourth_corner, third_corner)]
    };
    let centre_line_endpoints = short_edges.map(|(edge_start, edge_end)| {
        get_point_at_distance_toward(
            edge_start,
            edge_end,
            compute_distance(edge_start, edge_end) / 2.0,
        )
    });
    let linear_terrain_stroke_attributes = match terrain_symbol {
        'x' => r#"stroke-width="18" stroke-dasharray="3 7" stroke-linecap="butt""#,
        '"' => r#"stroke-width="14" stroke-dasharray="0.1 11""#,
        _ => r#"stroke-width="9" stroke-linecap="butt""#,
    };
    canvas.draw_path(
        &centre_line_endpoints,
        false,
        format_args!(r#"stroke="{stroke_colour}" {linear_terrain_stroke_attributes}"#),
    );
    canvas.draw_path(
        &centre_line_endpoints,
        false,
        format_args!(r#"stroke="{fill_colour}" stroke-width="3""#),
    );
}

/// Draws a sample of the terrain `terrain_symbol` for a legend.
pub fn draw_terrain_swatch(
    canvas: &mut SvgCanvas,
    terrain_symbol: char,
    [left_x, right_x]: [f32; 2],
    centre_y: f32,
) {
    let is_linear_terrain = TERRAIN_TEXTURES.iter().any(|texture_definition| {
        texture_definition.0 == terrain_symbol && texture_definition.3.is_empty()
    });
    let half_height = if is_linear_terrain { 2.0 } else { 14.0 };
    draw_terrain_feature(
        canvas,
        terrain_symbol,
        [
            [left_x, centre_y - half_height],
            [right_x, centre_y - half_height],
            [right_x, centre_y + half_height],
            [left_x, centre_y + half_height],
        ],
    );
}
