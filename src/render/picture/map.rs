//! A tabletop map, drawn to scale.

use super::annotations::get_point_at_distance_toward;
use super::canvas::{PixelPoint, SvgCanvas, estimate_text_width};
use super::colours::{
    BACKGROUND_COLOUR, FOREGROUND_COLOUR, MAP_GROUND_COLOUR, MUTED_COLOUR, SIDE_STYLES,
};
use super::legend::LegendEntry;
use super::pieces::compute_bounding_box;
use super::viewport::{LABEL_FONT_SIZE, Viewport, get_label_half_size, make_centred_box};
use super::{roster, textures};
use crate::document::{
    AnnotationKind, BoardAnnotation, Map, MapPiece, PieceIcon, TerrainFeature, UNITS_PER_INCH,
};

/// Half the size of a loss or damage badge.
const BADGE_HALF_SIZE: PixelPoint = [26.0, 16.0];

/// Draws `map` from `top_y` down, and returns the bottom y and the legend entries.
pub fn draw_map(
    canvas: &mut SvgCanvas,
    map: &Map,
    annotations: &[BoardAnnotation],
    top_y: f32,
) -> (f32, Vec<LegendEntry>) {
    let mut main_viewport = Viewport::new_cropped_to_content(map, annotations, top_y + 16.0);
    let mut close_up_viewports =
        main_viewport.create_close_ups(map, main_viewport.get_bottom_right()[1] + 56.0);
    let is_annotation_in_close_up = |annotation: &&BoardAnnotation| {
        annotation.kind >= AnnotationKind::Melee
            && close_up_viewports
                .iter()
                .any(|close_up| close_up.contains_point(annotation.board_positions[0]))
    };
    let main_viewport_annotations: Vec<_> = annotations
        .iter()
        .filter(|annotation| !is_annotation_in_close_up(annotation))
        .cloned()
        .collect();
    let mut legend_entries =
        main_viewport.draw_viewport_contents(canvas, map, &main_viewport_annotations);
    for close_up in &mut close_up_viewports {
        let (top_left, pixel_size) = main_viewport.get_pixel_rect_of_viewport(close_up);
        canvas.draw_rectangle(
            top_left,
            pixel_size,
            format_args!(
                r#"fill="none" stroke="{MUTED_COLOUR}" stroke-width="2" stroke-dasharray="7 6""#
            ),
        );
        close_up.draw_viewport_contents(canvas, map, annotations);
    }
    legend_entries.extend(list_leader_and_note_legend_entries(
        map,
        &main_viewport,
        !close_up_viewports.is_empty(),
    ));
    let bottom_y = close_up_viewports.last().unwrap_or(&main_viewport).get_bottom_right()[1];
    (roster::draw_roster(canvas, map, annotations, bottom_y + 48.0), legend_entries)
}

/// Draws all of `map` at the top of a picture, and returns its viewport.
pub fn draw_whole_map(canvas: &mut SvgCanvas, map: &Map) -> Viewport {
    let map_corners = [[0; 2], map.size_in_units].into_iter();
    let mut viewport = Viewport::new_containing_points(map, map_corners, 16.0);
    viewport.draw_viewport_contents(canvas, map, &[]);
    viewport
}

/// Returns the legend entries other than terrain and annotations.
fn list_leader_and_note_legend_entries(
    map: &Map,
    main_viewport: &Viewport,
    has_close_ups: bool,
) -> Vec<LegendEntry> {
    let [width_inches, depth_inches] =
        map.size_in_units.map(|length_in_units| length_in_units / UNITS_PER_INCH);
    let is_whole_map =
        (main_viewport.map_min_corner, main_viewport.map_max_corner) == ([0; 2], map.size_in_units);
    let crop_note = if is_whole_map {
        String::new()
    } else {
        format!("part of {width_inches} by {depth_inches} ")
    };
    let is_wounded_figure = |piece: &MapPiece| {
        piece.base_outline.is_none()
            && piece.current_and_initial_strength[0] < piece.current_and_initial_strength[1]
    };
    let has_leader =
        map.pieces.iter().any(|piece| piece.is_leader || piece.icon == PieceIcon::Crown);
    let conditional_notes = [
        (
            map.terrain_features.iter().any(|terrain_feature| terrain_feature.is_objective),
            "★ objective",
        ),
        (map.pieces.iter().any(is_wounded_figure), "• wound"),
        (map.has_bases(), "the black edge is the front"),
        (has_close_ups, "dashed boxes are enlarged below"),
        (true, &format!("{crop_note}inches; north is up")),
    ];
    let general_map_note_entries = conditional_notes
        .iter()
        .filter(|conditional_note| conditional_note.0)
        .map(|conditional_note| LegendEntry::TextNote(conditional_note.1.into()));
    has_leader.then_some(LegendEntry::Leader).into_iter().chain(general_map_note_entries).collect()
}

impl Viewport {
    /// Draws the viewport's contents, and returns a legend entry for each visible terrain feature.
    fn draw_viewport_contents(
        &mut self,
        canvas: &mut SvgCanvas,
        map: &Map,
        annotations: &[BoardAnnotation],
    ) -> Vec<LegendEntry> {
        let (top_left, pixel_size) = self.get_pixel_rect_of_viewport(self);
        canvas.draw_rectangle(
            top_left,
            pixel_size,
            format_args!(r#"fill="{MAP_GROUND_COLOUR}" stroke="{MUTED_COLOUR}" stroke-width="2""#),
        );
        // Single figures are small, so only melee, damage and loss annotations are drawn over them.
        let has_bases = map.has_bases();
        let is_annotation_below_pieces = |annotation: &&BoardAnnotation| {
            annotation.kind.is_below_pieces()
                || (!has_bases && annotation.kind < AnnotationKind::Melee)
        };
        let visible_pieces: Vec<_> =
            map.pieces.iter().filter(|piece| self.contains_point(piece.position)).collect();
        self.draw_clipped(canvas, |canvas, viewport| {
            for terrain_feature in &map.terrain_features {
                textures::draw_terrain_feature(
                    canvas,
                    terrain_feature.fill_character,
                    terrain_feature.outline.map(|corner| viewport.to_pixel(corner)),
                );
            }
            annotations.iter().filter(is_annotation_below_pieces).for_each(|annotation| {
                viewport.draw_annotation(canvas, map, annotation, has_bases)
            });
        });
        self.draw_grid_lines(canvas);
        let piece_bounding_boxes: Vec<_> =
            visible_pieces.iter().map(|piece| self.draw_piece(canvas, map, piece)).collect();
        self.occupied_boxes.extend(&piece_bounding_boxes);
        for annotation in
            annotations.iter().filter(|annotation| !is_annotation_below_pieces(annotation))
        {
            if self.contains_point(annotation.board_positions[0]) {
                self.draw_annotation(canvas, map, annotation, has_bases);
            }
        }
        // Crowns are drawn over pieces and arrows, and labels avoid them.
        for piece in &visible_pieces {
            let crown_bounding_box = self.draw_leader_crown(canvas, map, piece);
            self.occupied_boxes.extend(crown_bounding_box);
        }
        let (objective_features, other_features): (Vec<_>, Vec<_>) = map
            .terrain_features
            .iter()
            .rev()
            .partition(|terrain_feature| terrain_feature.is_objective);
        objective_features
            .iter()
            .for_each(|terrain_feature| self.draw_feature_label(canvas, terrain_feature));
        for (piece, bounding_box) in visible_pieces
            .iter()
            .zip(piece_bounding_boxes)
            .filter(|(piece, _)| piece.icon != PieceIcon::Crown)
        {
            self.draw_piece_label(canvas, piece, bounding_box, has_bases);
        }
        other_features
            .iter()
            .for_each(|terrain_feature| self.draw_feature_label(canvas, terrain_feature));
        let visible_features = map
            .terrain_features
            .iter()
            .filter(|terrain_feature| self.get_visible_feature_bounds(terrain_feature).is_some());
        visible_features
            .map(|terrain_feature| {
                LegendEntry::Terrain(terrain_feature.fill_character, terrain_feature.kind_name)
            })
            .collect()
    }

    /// Draws the name of `piece`: preferably toward its own side for a unit, and beside a figure.
    fn draw_piece_label(
        &mut self,
        canvas: &mut SvgCanvas,
        piece: &MapPiece,
        [min_corner, max_corner]: [PixelPoint; 2],
        has_bases: bool,
    ) {
        let ([x, y], label_offset_x) = (
            self.to_pixel(piece.position),
            estimate_text_width(&piece.name, LABEL_FONT_SIZE) / 2.0 + 4.0,
        );
        let mut candidate_positions = [
            [x, max_corner[1] + 14.0],
            [x, min_corner[1] - 14.0],
            [max_corner[0] + label_offset_x, y],
            [min_corner[0] - label_offset_x, y],
        ];
        candidate_positions.swap(0, piece.side_index);
        candidate_positions.rotate_left(if has_bases { 0 } else { 2 });
        self.try_draw_label(
            canvas,
            &candidate_positions,
            SIDE_STYLES[piece.side_index].stroke_colour,
            &piece.name,
        );
    }

    fn draw_annotation(
        &mut self,
        canvas: &mut SvgCanvas,
        map: &Map,
        annotation: &BoardAnnotation,
        is_full_thickness: bool,
    ) {
        let mut pixel_points: Vec<_> = annotation
            .board_positions
            .iter()
            .map(|&map_position| self.to_pixel(map_position))
            .collect();
        let target_figure = map.pieces.iter().find(|piece| {
            piece.base_outline.is_none()
                && annotation.board_positions.last() == Some(&piece.position)
        });
        match (&mut pixel_points[..], target_figure) {
            ([[x, y]], _) if is_full_thickness => {
                self.occupied_boxes.push(make_centred_box([*x, *y], BADGE_HALF_SIZE))
            }
            ([badge_position], _) => {
                let preferred_badge_position = std::mem::replace(
                    badge_position,
                    self.reserve_nearest_free_box(*badge_position, BADGE_HALF_SIZE),
                );
                draw_callout_line(canvas, preferred_badge_position, *badge_position);
            }
            ([.., last_segment_start, arrow_end], Some(target_piece))
                if annotation.kind != AnnotationKind::Melee =>
            {
                *arrow_end = get_point_at_distance_toward(
                    *arrow_end,
                    *last_segment_start,
                    self.compute_figure_radius(map, target_piece),
                )
            }
            _ => {}
        }
        if let ([_, .., [x, y]], true) = (&pixel_points[..], is_full_thickness) {
            self.occupied_boxes.push(make_centred_box([*x, *y], [12.0; 2]));
        }
        canvas.draw_annotation(
            annotation.side_index,
            annotation.kind,
            &pixel_points,
            &annotation.label,
            if is_full_thickness { 1.0 } else { 0.62 },
        );
    }

    /// Returns the bounding box of the part of `terrain_feature` that is in the viewport, if any.
    fn get_visible_feature_bounds(
        &self,
        terrain_feature: &TerrainFeature,
    ) -> Option<[PixelPoint; 2]> {
        let unclipped_feature_bounds =
            compute_bounding_box(&terrain_feature.outline.map(|corner| self.to_pixel(corner)));
        let [min_corner, max_corner] = unclipped_feature_bounds.map(|bounds_corner| {
            clamp_to_box([self.top_left_pixel, self.get_bottom_right()], bounds_corner)
        });
        (0..2)
            .all(|axis_index| min_corner[axis_index] < max_corner[axis_index])
            .then_some([min_corner, max_corner])
    }

    /// Draws the name of `terrain_feature`. An objective is always labelled, with a leader line if necessary.
    fn draw_feature_label(&mut self, canvas: &mut SvgCanvas, terrain_feature: &TerrainFeature) {
        let Some([min_corner, max_corner]) = self.get_visible_feature_bounds(terrain_feature)
        else {
            return;
        };
        let [x, y] =
            [0, 1].map(|axis_index| (min_corner[axis_index] + max_corner[axis_index]) / 2.0);
        let label_text = format!(
            "{}{}",
            if terrain_feature.is_objective { "★ " } else { "" },
            terrain_feature.name
        );
        let candidate_ys = [
            y,
            min_corner[1] + 14.0,
            max_corner[1] - 14.0,
            max_corner[1] + 18.0,
            min_corner[1] - 18.0,
        ];
        let candidate_ys =
            &candidate_ys[if max_corner[1] - min_corner[1] < 20.0 { 3.. } else { 0.. }];
        let candidate_positions: Vec<_> = candidate_ys.iter().map(|&y| [x, y]).collect();
        if !self.try_draw_label(canvas, &candidate_positions, FOREGROUND_COLOUR, &label_text)
            && terrain_feature.is_objective
        {
            let label_position =
                self.reserve_nearest_free_box([x, y], get_label_half_size(&label_text));
            let callout_start_on_feature = clamp_to_box([min_corner, max_corner], label_position);
            let callout_end_pixel = clamp_to_box(
                make_centred_box(label_position, get_label_half_size(&label_text)),
                callout_start_on_feature,
            );
            if callout_end_pixel != callout_start_on_feature {
                draw_callout_line(canvas, callout_start_on_feature, callout_end_pixel);
            }
            canvas.draw_outlined_text(
                label_position,
                LABEL_FONT_SIZE,
                FOREGROUND_COLOUR,
                &label_text,
            );
        }
    }
}

fn clamp_to_box([min_corner, max_corner]: [PixelPoint; 2], point: PixelPoint) -> PixelPoint {
    [0, 1].map(|axis_index| point[axis_index].clamp(min_corner[axis_index], max_corner[axis_index]))
}

/// Draws a line from `anchor_point`, a point on the map, to its label at `label_position`.
fn draw_callout_line(canvas: &mut SvgCanvas, anchor_point: PixelPoint, label_position: PixelPoint) {
    canvas.draw_path(
        &[anchor_point, label_position],
        false,
        format_args!(r#"stroke="{FOREGROUND_COLOUR}" stroke-width="2.5""#),
    );
    canvas.draw_circle(
        anchor_point,
        4.0,
        format_args!(r#"fill="{FOREGROUND_COLOUR}" stroke="{BACKGROUND_COLOUR}""#),
    );
}
