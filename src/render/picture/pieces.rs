//! Units and figures on a map.

use super::annotations::{compute_distance, get_point_at_distance_toward};
use super::canvas::{PixelPoint, SvgCanvas, TextAnchor};
use super::colours::{BACKGROUND_COLOUR, FOREGROUND_COLOUR, GOLD_COLOUR, SIDE_STYLES, SideStyle};
use super::viewport::{Viewport, make_centred_box};
use crate::document::{Map, MapPiece, PieceIcon, UNITS_PER_INCH};

const CROWN_SIZE: f32 = 25.0;

impl Viewport {
    /// Returns a figure's radius in pixels, enlarged only if it cannot then appear to touch another.
    pub fn compute_figure_radius(&self, map: &Map, piece: &MapPiece) -> f32 {
        let other_pieces =
            map.pieces.iter().filter(|other_piece| other_piece.position != piece.position);
        let nearest_neighbour_pixel_distance = other_pieces
            .map(|other_piece| {
                compute_distance(self.to_pixel(other_piece.position), self.to_pixel(piece.position))
            })
            .fold(f32::MAX, f32::min);
        (nearest_neighbour_pixel_distance * 0.42)
            .min(18.0)
            .max(self.pixels_per_unit * UNITS_PER_INCH as f32 / 2.0)
    }

    /// Draws `piece`, and returns its bounding box.
    pub fn draw_piece(
        &self,
        canvas: &mut SvgCanvas,
        map: &Map,
        piece: &MapPiece,
    ) -> [PixelPoint; 2] {
        match piece.base_outline {
            Some(base_outline) => self.draw_unit(
                canvas,
                piece,
                base_outline.map(|base_corner| self.to_pixel(base_corner)),
            ),
            None => self.draw_figure(canvas, piece, self.compute_figure_radius(map, piece)),
        }
    }

    /// Draws the crown of `piece` if it is or has a leader, and returns the crown's bounding box.
    pub fn draw_leader_crown(
        &self,
        canvas: &mut SvgCanvas,
        map: &Map,
        piece: &MapPiece,
    ) -> Option<[PixelPoint; 2]> {
        if !piece.is_leader || piece.icon == PieceIcon::Crown {
            return None;
        }
        let [x, y] = self.to_pixel(piece.position);
        let crown_centre = match piece.base_outline {
            Some(base_outline) => self.to_pixel(base_outline[3]),
            None => {
                let crown_offset_distance = self.compute_figure_radius(map, piece) + 6.0;
                let candidate_crown_centres = [
                    [x, y - crown_offset_distance],
                    [x - crown_offset_distance, y],
                    [x + crown_offset_distance, y],
                    [x, y + crown_offset_distance],
                ];
                let covers_no_piece = |candidate_centre: &PixelPoint| {
                    let other_pieces = map
                        .pieces
                        .iter()
                        .filter(|other_piece| other_piece.position != piece.position);
                    other_pieces.map(|other_piece| self.to_pixel(other_piece.position)).all(
                        |[other_x, other_y]| {
                            (other_x - candidate_centre[0]).hypot(other_y - candidate_centre[1])
                                > crown_offset_distance
                        },
                    )
                };
                candidate_crown_centres
                    .into_iter()
                    .find(covers_no_piece)
                    .unwrap_or(candidate_crown_centres[0])
            }
        };
        draw_crown(canvas, crown_centre);
        Some(make_centred_box(crown_centre, [CROWN_SIZE / 2.0; 2]))
    }

    fn draw_figure(
        &self,
        canvas: &mut SvgCanvas,
        piece: &MapPiece,
        radius_in_pixels: f32,
    ) -> [PixelPoint; 2] {
        let centre_pixel @ [x, y] = self.to_pixel(piece.position);
        if piece.icon == PieceIcon::Crown {
            canvas.draw_figure_with_icon(
                piece.side_index,
                piece.icon,
                centre_pixel,
                radius_in_pixels.min(15.0),
            );
        } else {
            canvas.draw_figure_background(piece.side_index, centre_pixel, radius_in_pixels);
            canvas.draw_text(
                centre_pixel,
                TextAnchor::Middle,
                radius_in_pixels * 1.35,
                SIDE_STYLES[piece.side_index].foreground_colour,
                &piece.short_label,
            );
            draw_wounds(canvas, piece, [x + radius_in_pixels * 0.8, y + radius_in_pixels * 0.8]);
        }
        make_centred_box(centre_pixel, [radius_in_pixels; 2])
    }

    fn draw_unit(
        &self,
        canvas: &mut SvgCanvas,
        piece: &MapPiece,
        base_corners: [PixelPoint; 4],
    ) -> [PixelPoint; 2] {
        let (centre_pixel @ [x, y], SideStyle { fill_colour, stroke_colour, foreground_colour }) =
            (self.to_pixel(piece.position), &SIDE_STYLES[piece.side_index]);
        canvas.draw_path(
            &base_corners,
            true,
            format_args!(r#"fill="{fill_colour}" stroke="{stroke_colour}" stroke-width="2""#),
        );
        canvas.draw_path(
            &base_corners[..2],
            false,
            format_args!(r#"stroke="{FOREGROUND_COLOUR}" stroke-width="6" stroke-linecap="butt""#),
        );
        let [base_width, base_depth] = [1, 3]
            .map(|corner_index| compute_distance(base_corners[0], base_corners[corner_index]));
        let (font_size, unit_label) = (
            (base_depth.min(base_width) * 0.56).min(28.0),
            strip_leader_suffix(&piece.short_label),
        );
        // The icon and the label are side by side along the front, in reading order.
        let front_edge_offset_vector = get_point_at_distance_toward(
            [0.0; 2],
            [0, 1].map(|axis_index| base_corners[1][axis_index] - base_corners[0][axis_index]),
            base_width * 0.22,
        );
        let [offset_x, offset_y] =
            if front_edge_offset_vector[0] + front_edge_offset_vector[1] / 2.0 < 0.0 {
                front_edge_offset_vector.map(|offset_component| -offset_component)
            } else {
                front_edge_offset_vector
            };
        if base_width > 1.5 * base_depth {
            canvas.draw_icon(
                piece.icon,
                [x - offset_x * 1.15, y - offset_y * 1.15],
                font_size * 1.1,
                foreground_colour,
            );
            canvas.draw_text(
                [x + offset_x * 0.8, y + offset_y * 0.8],
                TextAnchor::Middle,
                font_size,
                foreground_colour,
                unit_label,
            );
        } else {
            canvas.draw_text(
                centre_pixel,
                TextAnchor::Middle,
                font_size,
                foreground_colour,
                unit_label,
            );
        }
        compute_bounding_box(&base_corners)
    }
}

pub fn compute_bounding_box(corners: &[PixelPoint]) -> [PixelPoint; 2] {
    [f32::min, f32::max].map(|min_or_max| {
        [0, 1].map(|axis_index| {
            corners.iter().map(|corner| corner[axis_index]).reduce(min_or_max).unwrap_or(0.0)
        })
    })
}

pub fn draw_crown(canvas: &mut SvgCanvas, centre: PixelPoint) {
    canvas.draw_icon(PieceIcon::Crown, centre, CROWN_SIZE, FOREGROUND_COLOUR);
    canvas.draw_icon(PieceIcon::Crown, centre, 18.0, GOLD_COLOUR);
}

/// Draws one dot for each point of strength that `piece` has lost.
fn draw_wounds(canvas: &mut SvgCanvas, piece: &MapPiece, [x, y]: PixelPoint) {
    for wound_index in 0..piece.current_and_initial_strength[1]
        .saturating_sub(piece.current_and_initial_strength[0])
    {
        canvas.draw_circle(
            [x - 11.0 * f32::from(wound_index), y],
            5.0,
            format_args!(
                r#"fill="{FOREGROUND_COLOUR}" stroke="{BACKGROUND_COLOUR}" stroke-width="2""#
            ),
        );
    }
}

/// Strips the leader suffix `G` from `piece_label`, except in a label as short as `RG`.
pub fn strip_leader_suffix(piece_label: &str) -> &str {
    piece_label
        .strip_suffix('G')
        .filter(|stripped_label| stripped_label.len() > 1)
        .unwrap_or(piece_label)
}
