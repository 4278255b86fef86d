//! Draws the counters, piles and cards of a game that has no board.

use super::canvas::{SvgCanvas, TextAnchor, estimate_text_width};
use super::colours::{COUNTER_COLOUR, FOREGROUND_COLOUR, MUTED_COLOUR, SIDE_STYLES, WHITE_COLOUR};
use super::{PICTURE_WIDTH, TEXT_MARGIN, draw_paragraph};
use crate::document::{CardOrCounterTileGroup, CardOrCounterTileKind, DisplayTile, to_single_line};

const TILE_GAP: f32 = 12.0;
const TILE_PADDING: f32 = 16.0;
const TILE_HEIGHT: f32 = 88.0;
const MIN_TILE_WIDTH: f32 = 110.0;
const MAX_TILE_TEXT_WIDTH: f32 = PICTURE_WIDTH - 2.0 * (TEXT_MARGIN + TILE_PADDING);
const TILE_CAPTION_FONT_SIZE: f32 = 22.0;
/// No row starts below this, so that a position with hundreds of cards gives a usable picture.
const MAX_TILE_ROW_TOP_Y: f32 = 4000.0;

/// Draws `tile_groups` from `top_y` down, and returns the bottom y.
pub fn draw_card_and_counter_groups(
    canvas: &mut SvgCanvas,
    tile_groups: &[&CardOrCounterTileGroup],
    top_y: f32,
) -> f32 {
    let mut row_top_y = top_y;
    for tile_group in tile_groups {
        row_top_y =
            draw_paragraph(canvas, &tile_group.title, row_top_y + 12.0, 25.0, MUTED_COLOUR) + 6.0;
        let mut tile_left_x = TEXT_MARGIN;
        for tile in &tile_group.tiles {
            let tile_width = measure_tile_width(tile);
            if tile_left_x > TEXT_MARGIN && tile_left_x + tile_width > PICTURE_WIDTH - TEXT_MARGIN {
                (tile_left_x, row_top_y) = (TEXT_MARGIN, row_top_y + TILE_HEIGHT + TILE_GAP);
            }
            if row_top_y > MAX_TILE_ROW_TOP_Y {
                let truncation_notice = "The rest of the position is only in the text.";
                return draw_paragraph(canvas, truncation_notice, row_top_y, 25.0, MUTED_COLOUR);
            }
            draw_card_or_counter_tile(canvas, tile, [tile_left_x, row_top_y], tile_width);
            tile_left_x += tile_width + TILE_GAP;
        }
        row_top_y += TILE_HEIGHT;
    }
    row_top_y + TILE_GAP
}

fn get_tile_font_size(card_or_counter_tile: &DisplayTile) -> f32 {
    if card_or_counter_tile.tile_kind == CardOrCounterTileKind::FaceUp { 28.0 } else { 38.0 }
}

fn measure_tile_width(card_or_counter_tile: &DisplayTile) -> f32 {
    let text_width = estimate_text_width(
        &to_single_line(&card_or_counter_tile.main_text),
        get_tile_font_size(card_or_counter_tile),
    )
    .max(estimate_text_width(
        &to_single_line(&card_or_counter_tile.caption),
        TILE_CAPTION_FONT_SIZE,
    ));
    (text_width.min(MAX_TILE_TEXT_WIDTH) + 2.0 * TILE_PADDING).max(MIN_TILE_WIDTH).ceil()
}

fn draw_card_or_counter_tile(
    canvas: &mut SvgCanvas,
    card_or_counter_tile: &DisplayTile,
    [left_x, top_y]: [f32; 2],
    tile_width: f32,
) {
    let (fill_colour, text_colour, corner_radius) = match card_or_counter_tile.tile_kind {
        CardOrCounterTileKind::Counter => (COUNTER_COLOUR, FOREGROUND_COLOUR, 2),
        CardOrCounterTileKind::FaceDown => (SIDE_STYLES[1].foreground_colour, WHITE_COLOUR, 12),
        CardOrCounterTileKind::FaceUp => (WHITE_COLOUR, FOREGROUND_COLOUR, 12),
    };
    canvas.draw_rectangle(
        [left_x, top_y],
        [tile_width, TILE_HEIGHT],
        format_args!(
            r#"rx="{corner_radius}" fill="{fill_colour}" stroke="{FOREGROUND_COLOUR}" stroke-width="2""#
        ),
    );
    let text_offset_y =
        if card_or_counter_tile.caption.is_empty() { TILE_HEIGHT / 2.0 } else { 31.0 };
    let text_and_caption_lines = [
        (&card_or_counter_tile.main_text, get_tile_font_size(card_or_counter_tile), text_offset_y),
        (&card_or_counter_tile.caption, TILE_CAPTION_FONT_SIZE, 67.0),
    ];
    for (line_text, font_size, offset_y) in
        text_and_caption_lines.into_iter().filter(|(line_text, ..)| !line_text.is_empty())
    {
        let font_size =
            font_size.min((MAX_TILE_TEXT_WIDTH / estimate_text_width(line_text, 1.0)).floor());
        let text_centre = [left_x + tile_width / 2.0, top_y + offset_y];
        canvas.draw_text(text_centre, TextAnchor::Middle, font_size, text_colour, line_text);
    }
}
