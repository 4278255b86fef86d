//! Arrows for moves and attacks, and badges for losses. Each kind has a distinct shape.

use super::canvas::{PixelPoint, SvgCanvas, TextAnchor, estimate_text_width};
use super::colours::{BACKGROUND_COLOUR, FOREGROUND_COLOUR, GOLD_COLOUR, SIDE_STYLES};
use crate::document::AnnotationKind;

impl AnnotationKind {
    pub(super) fn get_legend_label(self) -> &'static str {
        ["move", "retreat", "shot", "blow", "hurt", "lost"][self as usize]
    }

    /// Whether it is drawn before the pieces, so that it hides none.
    pub(super) fn is_below_pieces(self) -> bool {
        self <= Self::Retreat
    }
}

/// Returns the point at distance `pixel_distance` from `start_point` in the direction of `target_point`.
pub fn get_point_at_distance_toward(
    start_point: PixelPoint,
    target_point: PixelPoint,
    pixel_distance: f32,
) -> PixelPoint {
    let interpolation_factor =
        pixel_distance / compute_distance(start_point, target_point).max(0.01);
    [0, 1].map(|axis_index| {
        start_point[axis_index]
            + (target_point[axis_index] - start_point[axis_index]) * interpolation_factor
    })
}

pub fn compute_distance(start_point: PixelPoint, end_point: PixelPoint) -> f32 {
    (end_point[0] - start_point[0]).hypot(end_point[1] - start_point[1])
}

impl SvgCanvas {
    /// Draws an annotation through `pixel_points`. A `thickness_scale` below 1 makes arrows thinner.
    pub fn draw_annotation(
        &mut self,
        side_index: usize,
        annotation_kind: AnnotationKind,
        pixel_points: &[PixelPoint],
        badge_label: &str,
        thickness_scale: f32,
    ) {
        let side_stroke_colour = SIDE_STYLES[side_index].stroke_colour;
        match (annotation_kind, pixel_points) {
            (AnnotationKind::Loss | AnnotationKind::Damage, &[badge_position]) => {
                self.draw_badge(annotation_kind, badge_position, side_stroke_colour, badge_label)
            }
            (AnnotationKind::Melee, &[attacker_position, target_position]) => {
                let midpoint = get_point_at_distance_toward(
                    attacker_position,
                    target_position,
                    compute_distance(attacker_position, target_position) / 2.0,
                );
                let arrowhead_half_length =
                    (compute_distance(attacker_position, target_position) / 2.0).clamp(9.0, 15.0)
                        * thickness_scale
                        * thickness_scale.sqrt();
                self.draw_arrowhead(
                    get_point_at_distance_toward(midpoint, target_position, -arrowhead_half_length),
                    get_point_at_distance_toward(midpoint, target_position, arrowhead_half_length),
                    0.55,
                    GOLD_COLOUR,
                    FOREGROUND_COLOUR,
                );
            }
            (_, [_, _, ..]) => {
                self.draw_arrow(annotation_kind, pixel_points, side_stroke_colour, thickness_scale)
            }
            _ => {}
        }
    }

    /// Draws an arrow through `pixel_points`, of which there must be at least two.
    fn draw_arrow(
        &mut self,
        annotation_kind: AnnotationKind,
        pixel_points: &[PixelPoint],
        colour: &str,
        thickness_scale: f32,
    ) {
        let last_index = pixel_points.len() - 1;
        let (previous_point, arrow_tip) = (pixel_points[last_index - 1], pixel_points[last_index]);
        let shaft_end = get_point_at_distance_toward(
            arrow_tip,
            previous_point,
            compute_distance(previous_point, arrow_tip).min(20.0 * thickness_scale),
        );
        let shaft_points = [&pixel_points[..last_index], &[shaft_end]].concat();
        let (stroke_width, dash_pattern, head_width_ratio) = match annotation_kind {
            AnnotationKind::Shot => (3.5 * thickness_scale, "11 9", 0.38),
            AnnotationKind::Retreat => (6.0 * thickness_scale, "0.1 10", 0.5),
            _ => (6.0 * thickness_scale, "none", 0.5),
        };
        let outline_attributes = format!(
            r#"stroke="{BACKGROUND_COLOUR}" stroke-width="{:.1}" stroke-opacity=".7""#,
            stroke_width + 3.0
        );
        let line_attributes = format!(
            r#"stroke="{colour}" stroke-width="{stroke_width:.1}" stroke-dasharray="{dash_pattern}""#
        );
        for stroke_attributes in [outline_attributes, line_attributes] {
            self.draw_path(
                &shaft_points,
                false,
                format_args!(r#"fill="none" {stroke_attributes}"#),
            );
        }
        if annotation_kind == AnnotationKind::Move {
            let start_circle_stroke_width = 4.0 * thickness_scale;
            let circle_attributes = format_args!(
                r#"fill="{BACKGROUND_COLOUR}" stroke="{colour}" stroke-width="{start_circle_stroke_width:.1}""#
            );
            self.draw_circle(pixel_points[0], 7.0 * thickness_scale, circle_attributes);
        }
        let (fill_colour, stroke_colour) = if annotation_kind == AnnotationKind::Retreat {
            (BACKGROUND_COLOUR, colour)
        } else {
            (colour, BACKGROUND_COLOUR)
        };
        self.draw_arrowhead(
            get_point_at_distance_toward(arrow_tip, previous_point, 22.0 * thickness_scale.sqrt()),
            arrow_tip,
            head_width_ratio,
            fill_colour,
            stroke_colour,
        );
    }

    fn draw_arrowhead(
        &mut self,
        [x, y]: PixelPoint,
        tip_position: PixelPoint,
        width_ratio: f32,
        fill_colour: &str,
        outline_colour: &str,
    ) {
        let [offset_x, offset_y] =
            [(tip_position[1] - y) * width_ratio, (x - tip_position[0]) * width_ratio];
        let corners = [tip_position, [x + offset_x, y + offset_y], [x - offset_x, y - offset_y]];
        self.draw_path(
            &corners,
            true,
            format_args!(r#"fill="{fill_colour}" stroke="{outline_colour}" stroke-width="2""#),
        );
    }

    /// Draws a black badge with a cross for a loss, or a pale one for damage.
    fn draw_badge(
        &mut self,
        annotation_kind: AnnotationKind,
        [x, y]: PixelPoint,
        colour: &str,
        label_text: &str,
    ) {
        let is_loss = annotation_kind == AnnotationKind::Loss;
        let (cross_width, (fill_colour, foreground_colour)) = (
            if is_loss { 18.0 } else { 0.0 },
            if is_loss {
                (FOREGROUND_COLOUR, BACKGROUND_COLOUR)
            } else {
                (BACKGROUND_COLOUR, FOREGROUND_COLOUR)
            },
        );
        let badge_width = cross_width + estimate_text_width(label_text, 21.0) + 10.0;
        let left_x = x - badge_width / 2.0;
        self.draw_rectangle(
            [left_x, y - 14.0],
            [badge_width, 28.0],
            format_args!(r#"rx="8" fill="{fill_colour}" stroke="{colour}" stroke-width="3""#),
        );
        for offset_y in [-6.0, 6.0].into_iter().filter(|_| is_loss) {
            let diagonal_stroke_endpoints =
                [[left_x + 8.0, y + offset_y], [left_x + 20.0, y - offset_y]];
            self.draw_path(
                &diagonal_stroke_endpoints,
                false,
                format_args!(r#"stroke="{foreground_colour}" stroke-width="3.5""#),
            );
        }
        self.draw_text(
            [left_x + cross_width + 6.0, y],
            TextAnchor::Start,
            21.0,
            foreground_colour,
            label_text,
        );
    }
}
