//! SVG drawing primitives.

use std::fmt::{self, Write};

use super::colours::{BACKGROUND_COLOUR, FOREGROUND_COLOUR, GOLD_COLOUR, SIDE_STYLES};
use crate::document::{PieceIcon, to_single_line};
use crate::render::html::escape_html;

pub type PixelPoint = [f32; 2];

/// A generic family alone would make some renderers drop the text.
pub const FONT_FAMILY: &str =
    "'DejaVu Sans Condensed','DejaVu Sans','Arial Narrow',Arial,sans-serif";

/// Each icon's SVG path data, in the order of [`PieceIcon`] and in a box from -12 to 12.
pub const ICON_SVG_PATHS: [&str; 9] = [
    "M-9 7L-10-6-4.5-1 0-9 4.5-1 10-6 9 7Z",
    "M9-9L-3 3M-7-1L1 7M-3 3L-8 8",
    "M0-10V11M0-5Q-4-5-7-9Q-11-3-7 3Q-4-1 0-1Q4-1 7 3Q11-3 7-9Q4-5 0-5Z",
    "M-9 10L4-3M10-10L2-6 7-1Z",
    "M-4-10Q9 0-4 10ZM-10 0H10M7-3L10 0 7 3",
    "M-10 2L9-7 10-3-8 5ZM-3 6a3.5 3.5 0 1 0 .1 0M2 10H10",
    "M-6 10Q-6 4 0 0L-7 2-9-1-2-8-1-11 2-8Q9-5 8 10Z",
    "M-8-9H8V0Q8 7 0 11Q-8 7-8 0Z",
    "M0-10V10M-7-3H7",
];
const FILLED_ICONS: [PieceIcon; 5] =
    [PieceIcon::Crown, PieceIcon::Horse, PieceIcon::Axe, PieceIcon::Spear, PieceIcon::Shield];

#[derive(Clone, Copy)]
pub enum TextAnchor {
    Start,
    Middle,
}

#[derive(Default)]
pub struct SvgCanvas(pub String);

/// Returns an upper estimate of the width of `text` at `font_size`, in pixels.
pub fn estimate_text_width(text: &str, font_size: f32) -> f32 {
    let get_char_width = |character: char| match character {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 'j' | '\'' | '·' => 0.33,
        'f' | 't' | 'r' | '-' | '(' | ')' | '/' => 0.44,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2000}'.. => 0.98,
        'A'..='Z' => 0.71,
        _ => 0.63,
    };
    text.chars().map(get_char_width).sum::<f32>() * font_size
}

/// An integer is formatted many times as fast as a float with a precision.
fn round_to_pixel(pixel_length: f32) -> i32 {
    pixel_length.round_ties_even() as i32
}

impl SvgCanvas {
    pub fn append_markup(&mut self, svg_markup: fmt::Arguments) {
        let _ = self.0.write_fmt(svg_markup);
    }

    pub fn draw_path(
        &mut self,
        pixel_points: &[PixelPoint],
        is_closed: bool,
        svg_attributes: fmt::Arguments,
    ) {
        self.0 += "<path d=\"";
        for (point, point_index) in pixel_points.iter().zip(0..) {
            let [x, y] = point.map(round_to_pixel);
            self.append_markup(format_args!("{}{x} {y}", if point_index == 0 { 'M' } else { 'L' }));
        }
        self.append_markup(format_args!(
            "{}\" {svg_attributes}/>",
            if is_closed { "Z" } else { "" }
        ));
    }

    pub fn draw_rectangle(
        &mut self,
        [x, y]: PixelPoint,
        [width, height]: PixelPoint,
        svg_attributes: fmt::Arguments,
    ) {
        let [x, y, width, height] = [x, y, width, height].map(round_to_pixel);
        self.append_markup(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {svg_attributes}/>"#
        ));
    }

    pub fn draw_circle(&mut self, [x, y]: PixelPoint, radius: f32, svg_attributes: fmt::Arguments) {
        let [x, y, radius] = [x, y, radius].map(round_to_pixel);
        self.append_markup(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" {svg_attributes}/>"#
        ));
    }

    /// Draws `text`, vertically centred on `pixel_position`.
    pub fn draw_text(
        &mut self,
        pixel_position: PixelPoint,
        text_anchor: TextAnchor,
        font_size: f32,
        colour: &str,
        text: &str,
    ) {
        self.draw_styled_text(
            pixel_position,
            text_anchor,
            font_size,
            format_args!(r#"fill="{colour}""#),
            text,
        );
    }

    /// Draws `text` with a pale outline, so that it is legible on any background.
    pub fn draw_outlined_text(
        &mut self,
        pixel_position: PixelPoint,
        font_size: f32,
        colour: &str,
        text: &str,
    ) {
        let svg_attributes = format_args!(
            r#"fill="{colour}" stroke="{BACKGROUND_COLOUR}" stroke-width="4" paint-order="stroke""#
        );
        self.draw_styled_text(pixel_position, TextAnchor::Middle, font_size, svg_attributes, text);
    }

    fn draw_styled_text(
        &mut self,
        [x, y]: PixelPoint,
        text_anchor: TextAnchor,
        font_size: f32,
        svg_attributes: fmt::Arguments,
        text: &str,
    ) {
        let anchor_attribute =
            if matches!(text_anchor, TextAnchor::Middle) { r#" text-anchor="middle""# } else { "" };
        let [x, baseline_y, font_size] = [x, y + font_size * 0.36, font_size].map(round_to_pixel);
        let escaped_text = escape_html(&to_single_line(text));
        self.append_markup(format_args!(
            r#"<text x="{x}" y="{baseline_y}" font-size="{font_size}"{anchor_attribute} {svg_attributes}>{escaped_text}</text>"#
        ));
    }

    /// Draws `icon`, `icon_size` pixels wide.
    pub fn draw_icon(&mut self, icon: PieceIcon, centre: PixelPoint, icon_size: f32, colour: &str) {
        let [x, y] = centre.map(round_to_pixel);
        let fill_colour = if FILLED_ICONS.contains(&icon) { colour } else { "none" };
        self.append_markup(format_args!(
            r##"<use href="#icon{}" transform="translate({x} {y})scale({:.2})" stroke="{colour}" fill="{fill_colour}"/>"##,
            icon as usize,
            icon_size / 24.0
        ));
    }

    /// Draws the background shape of a figure of `side_index`.
    pub fn draw_figure_background(
        &mut self,
        side_index: usize,
        pixel_position: PixelPoint,
        radius: f32,
    ) {
        self.draw_side_shape(
            side_index,
            pixel_position,
            radius,
            SIDE_STYLES[side_index].fill_colour,
            SIDE_STYLES[side_index].stroke_colour,
        );
    }

    fn draw_side_shape(
        &mut self,
        side_index: usize,
        pixel_position @ [x, y]: PixelPoint,
        radius: f32,
        fill_colour: &str,
        stroke_colour: &str,
    ) {
        let svg_attributes =
            format_args!(r#"fill="{fill_colour}" stroke="{stroke_colour}" stroke-width="2""#);
        if side_index == 0 {
            return self.draw_circle(pixel_position, radius, svg_attributes);
        }
        let half_width = radius * 0.92;
        self.draw_rectangle(
            [x - half_width, y - half_width],
            [2.0 * half_width; 2],
            format_args!(r#"rx="{}" {svg_attributes}"#, round_to_pixel(radius / 3.0)),
        );
    }

    /// Draws a token with its icon. A crown gets a gold border, so that it is easy to find.
    pub fn draw_figure_with_icon(
        &mut self,
        side_index: usize,
        icon: PieceIcon,
        pixel_position: PixelPoint,
        radius: f32,
    ) {
        if icon == PieceIcon::Crown {
            self.draw_side_shape(
                side_index,
                pixel_position,
                radius + 5.0,
                GOLD_COLOUR,
                FOREGROUND_COLOUR,
            );
        }
        self.draw_figure_background(side_index, pixel_position, radius);
        self.draw_icon(
            icon,
            pixel_position,
            radius * 1.45,
            SIDE_STYLES[side_index].foreground_colour,
        );
    }
}
