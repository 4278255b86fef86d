//! A region of a map, and its position in the picture.

use std::f32::consts::TAU;

use super::canvas::{PixelPoint, SvgCanvas, TextAnchor, estimate_text_width};
use super::colours::{FOREGROUND_COLOUR, MUTED_COLOUR};
use super::{BOARD_MARGIN, PICTURE_WIDTH};
use crate::document::{BoardAnnotation, Map, MapPiece, PieceIcon, UNITS_PER_INCH};

pub const LABEL_FONT_SIZE: f32 = 20.0;
const VIEWPORT_WIDTH_IN_PIXELS: f32 = PICTURE_WIDTH - 2.0 * BOARD_MARGIN;
/// Opposing figures within this distance form a cluster, too dense to read in the overview.
const MAX_CLUSTER_DISTANCE: i32 = 5 * UNITS_PER_INCH / 2;
/// At this scale or above, a cluster is legible without a close-up.
const MIN_LEGIBLE_PIXELS_PER_INCH: f32 = 36.0;
const CLOSE_UP_SIZE_IN_UNITS: i32 = 9 * UNITS_PER_INCH;
const MAX_CLOSE_UP_COUNT: usize = 4;

pub struct Viewport {
    pub map_min_corner: [i32; 2],
    pub map_max_corner: [i32; 2],
    pub top_left_pixel: PixelPoint,
    /// Pixels per hundredth of an inch.
    pub pixels_per_unit: f32,
    /// The bounding boxes that a label must not overlap.
    pub occupied_boxes: Vec<[PixelPoint; 2]>,
}

/// Returns the minimum and maximum of `points` on each axis.
fn compute_axis_ranges(points: impl Iterator<Item = [i32; 2]> + Clone) -> [(i32, i32); 2] {
    [0, 1].map(|axis_index| {
        let coordinates = points.clone().map(|point| point[axis_index]);
        coordinates.clone().min().zip(coordinates.max()).unwrap_or_default()
    })
}

/// Returns the box that extends `half_size` in each direction from a centre point.
pub fn make_centred_box([x, y]: PixelPoint, half_size: PixelPoint) -> [PixelPoint; 2] {
    [[x - half_size[0], y - half_size[1]], [x + half_size[0], y + half_size[1]]]
}

/// Returns half the size of the bounding box of the label `label_text`.
pub fn get_label_half_size(label_text: &str) -> PixelPoint {
    [estimate_text_width(label_text, LABEL_FONT_SIZE) / 2.0, LABEL_FONT_SIZE * 0.55]
}

impl Viewport {
    /// Creates a viewport of `size_in_units` centred on `axis_ranges`, in whole inches and clamped to `map`.
    fn new_centred_on_ranges(
        map: &Map,
        axis_ranges: [(i32, i32); 2],
        size_in_units: [i32; 2],
        top_left_pixel: PixelPoint,
        pixels_per_unit: f32,
    ) -> Self {
        let map_min_corner = [0, 1].map(|axis_index| {
            let unclamped_min_coordinate = (axis_ranges[axis_index].0 + axis_ranges[axis_index].1
                - size_in_units[axis_index]
                + UNITS_PER_INCH)
                / 2
                / UNITS_PER_INCH
                * UNITS_PER_INCH;
            unclamped_min_coordinate
                .clamp(0, map.size_in_units[axis_index] - size_in_units[axis_index])
        });
        Self {
            map_min_corner,
            map_max_corner: [
                map_min_corner[0] + size_in_units[0],
                map_min_corner[1] + size_in_units[1],
            ],
            top_left_pixel,
            pixels_per_unit,
            occupied_boxes: Vec::new(),
        }
    }

    /// Creates a viewport of the whole map or, if the pieces would then be too small to read, of the
    /// region that contains them and the objectives.
    pub fn new_cropped_to_content(map: &Map, annotations: &[BoardAnnotation], top_y: f32) -> Self {
        let piece_points = map.pieces.iter().map(|piece| piece.position);
        let objective_points = map
            .terrain_features
            .iter()
            .filter(|feature| feature.is_objective)
            .flat_map(|feature| feature.outline);
        let annotation_points =
            annotations.iter().flat_map(|annotation| annotation.board_positions.iter().copied());
        Self::new_containing_points(
            map,
            piece_points.chain(objective_points).chain(annotation_points),
            top_y,
        )
    }

    /// Creates a viewport as wide as the picture, with a margin around `points` where the map has room.
    pub fn new_containing_points(
        map: &Map,
        points: impl Iterator<Item = [i32; 2]> + Clone,
        top_y: f32,
    ) -> Self {
        let min_edge_length = if map.has_bases() { 40 } else { 20 } * UNITS_PER_INCH;
        let content_axis_ranges = compute_axis_ranges(points);
        let square_crop_side_length = content_axis_ranges
            .iter()
            .map(|(min_coordinate, max_coordinate)| {
                max_coordinate - min_coordinate + 7 * UNITS_PER_INCH
            })
            .fold(min_edge_length, i32::max)
            / UNITS_PER_INCH
            * UNITS_PER_INCH;
        let viewport_size_in_units = map.size_in_units.map(|map_length| {
            if map_length - square_crop_side_length < 5 * UNITS_PER_INCH {
                map_length
            } else {
                square_crop_side_length
            }
        });
        let pixels_per_unit = VIEWPORT_WIDTH_IN_PIXELS
            / viewport_size_in_units[0].max(viewport_size_in_units[1] * 3 / 4) as f32;
        Self::new_centred_on_ranges(
            map,
            content_axis_ranges,
            viewport_size_in_units,
            [(PICTURE_WIDTH - viewport_size_in_units[0] as f32 * pixels_per_unit) / 2.0, top_y],
            pixels_per_unit,
        )
    }

    /// Returns enlarged viewports of the clusters in this one, two per row from `top_y` down. An odd
    /// last one fills its row.
    pub fn create_close_ups(&self, map: &Map, top_y: f32) -> Vec<Self> {
        let are_points_within_distance =
            |first_point: [i32; 2], second_point: [i32; 2], max_distance: i32| {
                (0..2).all(|axis_index| {
                    (first_point[axis_index] - second_point[axis_index]).abs() <= max_distance
                })
            };
        let figure_pieces = map
            .pieces
            .iter()
            .filter(|piece| piece.base_outline.is_none() && piece.icon != PieceIcon::Crown);
        let is_near_enemy = |candidate_figure: &&MapPiece| {
            figure_pieces.clone().any(|other_piece| {
                candidate_figure.side_index != other_piece.side_index
                    && are_points_within_distance(
                        candidate_figure.position,
                        other_piece.position,
                        MAX_CLUSTER_DISTANCE,
                    )
            })
        };
        let mut uncovered_cluster_positions: Vec<_> =
            figure_pieces.clone().filter(is_near_enemy).map(|piece| piece.position).collect();
        let (close_up_pixel_width, mut close_ups) =
            ((VIEWPORT_WIDTH_IN_PIXELS - BOARD_MARGIN) / 2.0, Vec::<Self>::new());
        while close_ups.len() < MAX_CLOSE_UP_COUNT
            && self.pixels_per_unit * (UNITS_PER_INCH as f32) < MIN_LEGIBLE_PIXELS_PER_INCH
        {
            let list_nearby_points = |search_centre: [i32; 2]| {
                uncovered_cluster_positions.iter().copied().filter(move |&figure_point| {
                    are_points_within_distance(
                        search_centre,
                        figure_point,
                        CLOSE_UP_SIZE_IN_UNITS / 3,
                    )
                })
            };
            let Some(&cluster_centre) = uncovered_cluster_positions
                .iter()
                .max_by_key(|&&figure_point| list_nearby_points(figure_point).count())
            else {
                break;
            };
            let top_left_pixel = [
                BOARD_MARGIN + (close_ups.len() % 2) as f32 * (close_up_pixel_width + BOARD_MARGIN),
                top_y + (close_ups.len() / 2) as f32 * (close_up_pixel_width + BOARD_MARGIN),
            ];
            let close_up_viewport = Self::new_centred_on_ranges(
                map,
                compute_axis_ranges(list_nearby_points(cluster_centre)),
                [CLOSE_UP_SIZE_IN_UNITS; 2],
                top_left_pixel,
                close_up_pixel_width / CLOSE_UP_SIZE_IN_UNITS as f32,
            );
            uncovered_cluster_positions.retain(|&figure_point| {
                figure_point != cluster_centre && !close_up_viewport.contains_point(figure_point)
            });
            close_ups.push(close_up_viewport);
        }
        if let (1, Some(last_close_up)) = (close_ups.len() % 2, close_ups.last_mut()) {
            let size_in_units = [
                (CLOSE_UP_SIZE_IN_UNITS * 4 / 3).min(map.size_in_units[0]),
                CLOSE_UP_SIZE_IN_UNITS,
            ];
            let last_close_up_axis_ranges = compute_axis_ranges(
                [last_close_up.map_min_corner, last_close_up.map_max_corner].into_iter(),
            );
            *last_close_up = Self::new_centred_on_ranges(
                map,
                last_close_up_axis_ranges,
                size_in_units,
                last_close_up.top_left_pixel,
                VIEWPORT_WIDTH_IN_PIXELS / size_in_units[0] as f32,
            );
        }
        close_ups
    }

    pub fn contains_point(&self, map_point: [i32; 2]) -> bool {
        (0..2).all(|axis_index| {
            (self.map_min_corner[axis_index]..=self.map_max_corner[axis_index])
                .contains(&map_point[axis_index])
        })
    }

    pub fn to_pixel(&self, [x, y]: [i32; 2]) -> PixelPoint {
        [
            self.top_left_pixel[0] + (x - self.map_min_corner[0]) as f32 * self.pixels_per_unit,
            self.top_left_pixel[1] + (self.map_max_corner[1] - y) as f32 * self.pixels_per_unit,
        ]
    }

    pub fn get_bottom_right(&self) -> PixelPoint {
        self.to_pixel([self.map_max_corner[0], self.map_min_corner[1]])
    }

    /// Returns the top left corner and the size, in pixels, of `other_viewport`'s region in this viewport.
    pub fn get_pixel_rect_of_viewport(&self, other_viewport: &Self) -> (PixelPoint, PixelPoint) {
        let other_viewport_pixel_size = [0, 1].map(|axis_index| {
            (other_viewport.map_max_corner[axis_index] - other_viewport.map_min_corner[axis_index])
                as f32
                * self.pixels_per_unit
        });
        (
            self.to_pixel([other_viewport.map_min_corner[0], other_viewport.map_max_corner[1]]),
            other_viewport_pixel_size,
        )
    }

    /// Calls `draw_content`, and clips its output to this viewport.
    pub fn draw_clipped(
        &mut self,
        canvas: &mut SvgCanvas,
        draw_content: impl FnOnce(&mut SvgCanvas, &mut Self),
    ) {
        let ([x, y], [width_in_pixels, height_in_pixels]) = self.get_pixel_rect_of_viewport(self);
        let view_box = format!("{x:.0} {y:.0} {width_in_pixels:.0} {height_in_pixels:.0}");
        canvas.append_markup(format_args!(r#"<svg x="{x:.0}" y="{y:.0}" width="{width_in_pixels:.0}" height="{height_in_pixels:.0}" viewBox="{view_box}">"#));
        draw_content(canvas, self);
        canvas.0 += "</svg>";
    }

    /// Draws faint grid lines across the viewport, labelled in inches outside it.
    pub fn draw_grid_lines(&self, canvas: &mut SvgCanvas) {
        let ([left_x, top_y], [right_x, bottom_y]) = (self.top_left_pixel, self.get_bottom_right());
        let step_inches = [2, 3, 6, 12]
            .into_iter()
            .find(|&candidate_inches| {
                (candidate_inches * UNITS_PER_INCH) as f32 * self.pixels_per_unit > 60.0
            })
            .unwrap_or(24);
        for axis_index in [0, 1] {
            for line_coordinate_inches in (self.map_min_corner[axis_index] / UNITS_PER_INCH
                ..=self.map_max_corner[axis_index] / UNITS_PER_INCH)
                .filter(|line_coordinate_inches| line_coordinate_inches % step_inches == 0)
            {
                let pixel_coordinate =
                    self.to_pixel([line_coordinate_inches * UNITS_PER_INCH; 2])[axis_index];
                let (grid_line_endpoints, label_position) = match axis_index {
                    0 => (
                        [[pixel_coordinate, top_y], [pixel_coordinate, bottom_y]],
                        [pixel_coordinate, bottom_y + 20.0],
                    ),
                    _ => (
                        [[left_x, pixel_coordinate], [right_x, pixel_coordinate]],
                        [left_x - 22.0, pixel_coordinate],
                    ),
                };
                canvas.draw_path(
                    &grid_line_endpoints,
                    false,
                    format_args!(r#"stroke="{FOREGROUND_COLOUR}" stroke-opacity=".13""#),
                );
                canvas.draw_text(
                    label_position,
                    TextAnchor::Middle,
                    22.0,
                    MUTED_COLOUR,
                    &line_coordinate_inches.to_string(),
                );
            }
        }
    }

    /// Whether a box is inside the viewport and overlaps no occupied box.
    fn is_box_free(&self, [box_min, box_max]: [PixelPoint; 2]) -> bool {
        let is_disjoint_from_box = |[min_corner, max_corner]: &[PixelPoint; 2]| {
            (0..2).any(|axis_index| {
                box_max[axis_index] <= min_corner[axis_index]
                    || box_min[axis_index] >= max_corner[axis_index]
            })
        };
        let (min_corner, max_corner) = (self.top_left_pixel, self.get_bottom_right());
        (0..2).all(|axis_index| {
            box_min[axis_index] + 0.5 >= min_corner[axis_index]
                && box_max[axis_index] - 0.5 <= max_corner[axis_index]
        }) && self.occupied_boxes.iter().all(is_disjoint_from_box)
    }

    /// Reserves a box of `half_size` at the nearest free point, or `preferred_position`. Returns its centre.
    pub fn reserve_nearest_free_box(
        &mut self,
        preferred_position: PixelPoint,
        half_size: PixelPoint,
    ) -> PixelPoint {
        let mut spiral_points = (0..16 * 16_u16).map(|spiral_step| {
            let (spiral_radius, spiral_angle_radians) =
                (f32::from(spiral_step / 16) * 12.0, f32::from(spiral_step) * TAU / 16.0);
            [
                preferred_position[0] + spiral_radius * spiral_angle_radians.cos(),
                preferred_position[1] + spiral_radius * spiral_angle_radians.sin(),
            ]
        });
        let reserved_box_centre = spiral_points
            .find(|&candidate_centre| {
                self.is_box_free(make_centred_box(candidate_centre, half_size))
            })
            .unwrap_or(preferred_position);
        self.occupied_boxes.push(make_centred_box(reserved_box_centre, half_size));
        reserved_box_centre
    }

    /// Draws `label_text` at the first of `candidate_positions` that overlaps nothing. Returns
    /// whether it was drawn.
    pub fn try_draw_label(
        &mut self,
        canvas: &mut SvgCanvas,
        candidate_positions: &[PixelPoint],
        text_colour: &str,
        label_text: &str,
    ) -> bool {
        let half_size = get_label_half_size(label_text);
        let (min_corner, max_corner) = (self.top_left_pixel, self.get_bottom_right());
        let clamp_horizontally = |[x, y]: &PixelPoint| {
            [x.max(min_corner[0] + half_size[0]).min(max_corner[0] - half_size[0]), *y]
        };
        let free_position = candidate_positions
            .iter()
            .map(clamp_horizontally)
            .find(|&label_position| self.is_box_free(make_centred_box(label_position, half_size)));
        if let Some(label_position) = free_position {
            canvas.draw_outlined_text(label_position, LABEL_FONT_SIZE, text_colour, label_text);
            self.occupied_boxes.push(make_centred_box(label_position, half_size));
        }
        free_position.is_some()
    }
}
