//! The legend of a picture.

use super::canvas::{SvgCanvas, TextAnchor, estimate_text_width};
use super::colours::{FOREGROUND_COLOUR, MUTED_COLOUR};
use super::{PICTURE_WIDTH, TEXT_MARGIN, pieces, textures};
use crate::document::{AnnotationKind, PieceIcon};

/// One entry of a legend.
#[derive(PartialEq)]
pub enum LegendEntry {
    Side(usize, String),
    Icon(PieceIcon, String),
    /// The letter of a type of piece that has no icon.
    Letter(char, String),
    Leader,
    Terrain(char, &'static str),
    Annotation(AnnotationKind),
    TextNote(String),
}

/// Draws `legend_entries` from `top_y` down, and returns the bottom y.
pub fn draw_legend(canvas: &mut SvgCanvas, legend_entries: &[LegendEntry], top_y: f32) -> f32 {
    const FONT_SIZE: f32 = 23.0;
    canvas.draw_path(
        &[[TEXT_MARGIN, top_y], [PICTURE_WIDTH - TEXT_MARGIN, top_y]],
        false,
        format_args!(r#"stroke="{MUTED_COLOUR}""#),
    );
    let (mut x, mut y) = (TEXT_MARGIN, top_y + 28.0);
    for legend_entry in legend_entries {
        let (swatch_width, legend_label) = match legend_entry {
            LegendEntry::Side(_, side_name) => (36.0, side_name.clone()),
            LegendEntry::Icon(_, type_name) | LegendEntry::Letter(_, type_name) => {
                (34.0, type_name.clone())
            }
            LegendEntry::Leader => (34.0, "leader".into()),
            LegendEntry::Terrain(_, terrain_name) => (46.0, terrain_name.to_string()),
            LegendEntry::Annotation(annotation_kind) => (
                if *annotation_kind < AnnotationKind::Melee { 64.0 } else { 42.0 },
                annotation_kind.get_legend_label().into(),
            ),
            LegendEntry::TextNote(note_text) => (0.0, note_text.clone()),
        };
        let entry_width = swatch_width + estimate_text_width(&legend_label, FONT_SIZE);
        if x + entry_width > PICTURE_WIDTH - TEXT_MARGIN {
            (x, y) = (TEXT_MARGIN, y + 40.0);
        }
        let (swatch_centre, swatch_right_x) =
            ([x + swatch_width / 2.0 - 4.0, y], x + swatch_width - 8.0);
        match *legend_entry {
            LegendEntry::Side(side_index, _) => {
                canvas.draw_figure_background(side_index, swatch_centre, 14.0)
            }
            LegendEntry::Icon(icon, _) => {
                canvas.draw_icon(icon, swatch_centre, 27.0, FOREGROUND_COLOUR)
            }
            LegendEntry::Leader => pieces::draw_crown(canvas, swatch_centre),
            LegendEntry::Letter(piece_letter, _) => canvas.draw_text(
                swatch_centre,
                TextAnchor::Middle,
                27.0,
                FOREGROUND_COLOUR,
                &piece_letter.to_string(),
            ),
            LegendEntry::Terrain(terrain_symbol, _) => {
                textures::draw_terrain_swatch(canvas, terrain_symbol, [x, swatch_right_x], y)
            }
            LegendEntry::Annotation(AnnotationKind::Damage) => {
                canvas.draw_annotation(0, AnnotationKind::Damage, &[swatch_centre], "−", 1.0)
            }
            LegendEntry::Annotation(AnnotationKind::Loss) => {
                canvas.draw_annotation(0, AnnotationKind::Loss, &[swatch_centre], "", 1.0)
            }
            LegendEntry::Annotation(annotation_kind) => canvas.draw_annotation(
                0,
                annotation_kind,
                &[[x + 6.0, y], [swatch_right_x, y]],
                "",
                1.0,
            ),
            LegendEntry::TextNote(_) => {}
        }
        canvas.draw_text(
            [x + swatch_width, y],
            TextAnchor::Start,
            FONT_SIZE,
            if swatch_width > 0.0 { FOREGROUND_COLOUR } else { MUTED_COLOUR },
            &legend_label,
        );
        x += entry_width + 22.0;
    }
    y + 24.0
}
