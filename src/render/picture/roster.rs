//! The list of pieces below a map.

use super::canvas::{SvgCanvas, TextAnchor, estimate_text_width};
use super::colours::{FOREGROUND_COLOUR, SIDE_STYLES};
use super::pieces::strip_leader_suffix;
use super::{PICTURE_WIDTH, TEXT_MARGIN};
use crate::document::{AnnotationKind, BoardAnnotation, Map};

/// Draws a column of each side's pieces and strengths, then its new losses. Returns the bottom y.
pub fn draw_roster(
    canvas: &mut SvgCanvas,
    map: &Map,
    board_annotations: &[BoardAnnotation],
    top_y: f32,
) -> f32 {
    const ROW_HEIGHT: f32 = 34.0;
    let piece_rows = map.pieces.iter().map(|piece| {
        let [current_strength, initial_strength] = piece.current_and_initial_strength;
        let piece_strength_text = piece
            .base_outline
            .map(|_| format!(" {current_strength}/{initial_strength}"))
            .unwrap_or_default();
        let status_suffix = if piece.status_note.is_empty() {
            String::new()
        } else {
            format!(", {}", piece.status_note)
        };
        (
            piece.side_index,
            &piece.short_label,
            Some(piece.icon),
            format!("{}{piece_strength_text}{status_suffix}", piece.name),
        )
    });
    let loss_annotations = board_annotations
        .iter()
        .filter(|annotation| !annotation.removed_piece_description.is_empty());
    let loss_rows = loss_annotations.map(|annotation| {
        (
            annotation.side_index,
            &annotation.label,
            None,
            annotation.removed_piece_description.clone(),
        )
    });
    let mut row_counts_by_side = [0.0_f32; 2];
    for (side_index, piece_label, piece_icon, piece_description) in piece_rows.chain(loss_rows) {
        let (x, y) = (
            TEXT_MARGIN + side_index as f32 * (PICTURE_WIDTH / 2.0 - 12.0),
            top_y + (row_counts_by_side[side_index] + 0.5) * ROW_HEIGHT,
        );
        row_counts_by_side[side_index] += 1.0;
        let side_colour = SIDE_STYLES[side_index].stroke_colour;
        let piece_label = strip_leader_suffix(piece_label);
        canvas.draw_text([x, y], TextAnchor::Start, 23.0, side_colour, piece_label);
        match piece_icon {
            Some(piece_icon) => canvas.draw_icon(piece_icon, [x + 58.0, y], 24.0, side_colour),
            None => {
                canvas.draw_annotation(side_index, AnnotationKind::Loss, &[[x + 58.0, y]], "", 1.0)
            }
        }
        let font_size = (345.0 / estimate_text_width(&piece_description, 1.0)).min(23.0);
        canvas.draw_text(
            [x + 80.0, y],
            TextAnchor::Start,
            font_size,
            FOREGROUND_COLOUR,
            &piece_description,
        );
    }
    top_y + row_counts_by_side[0].max(row_counts_by_side[1]) * ROW_HEIGHT + 8.0
}
