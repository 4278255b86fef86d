//! A board as a picture, with its title and its legend. Sizes suit a phone, at under half scale.

mod annotations;
mod canvas;
mod colours;
mod grid;
mod legend;
mod map;
mod pieces;
#[cfg(feature = "png")]
mod png;
mod roster;
mod tappable;
mod textures;
mod tiles;
mod viewport;

use self::canvas::{FONT_FAMILY, ICON_SVG_PATHS, SvgCanvas, TextAnchor, estimate_text_width};
use self::colours::{BACKGROUND_COLOUR, FOREGROUND_COLOUR, MUTED_COLOUR};
use self::legend::LegendEntry;
pub use self::tappable::render_svg_with_geometry;
use super::html::escape_html;
use crate::document::{
    BoardLayout, BoardScene, CardOrCounterTileGroup, Document, DocumentBlock, to_single_line,
};

#[cfg(feature = "png")]
pub use self::png::PictureCache;

const PICTURE_WIDTH: f32 = 900.0;
/// The margin beside a board, which contains its coordinates.
const BOARD_MARGIN: f32 = 46.0;
/// The margin beside text.
const TEXT_MARGIN: f32 = 24.0;
/// The line spacing of a paragraph, as a multiple of the font size.
const LINE_HEIGHT_FACTOR: f32 = 1.35;
/// A game with no board shows this many lines of its report, so that the picture stays small.
const MAX_DRAWN_PARAGRAPH_COUNT: usize = 40;

/// A document's last board, with the title that precedes it.
#[derive(Default)]
pub struct Picture<'a> {
    title: &'a str,
    warnings: Vec<&'a str>,
    scene: Option<&'a BoardScene>,
    tile_groups: Vec<&'a CardOrCounterTileGroup>,
    /// The text below the board or, if there is no board, instead of it.
    paragraphs: Vec<String>,
}

impl Document {
    /// Selects the last board with its title and summary, or else its tiles, or else its text.
    pub fn to_picture(&self) -> Picture<'_> {
        let last_board_index = self.find_last_board_index();
        let blocks_before_last_board =
            &self.blocks[..last_board_index.unwrap_or(self.blocks.len())];
        let title_block_index = blocks_before_last_board
            .iter()
            .rposition(|block| matches!(block, DocumentBlock::Title(_)))
            .unwrap_or(0);
        let is_text_only = last_board_index.is_none()
            && !(self.blocks.iter().skip(title_block_index))
                .take_while(|block| !matches!(block, DocumentBlock::AuditDetails(_)))
                .any(|block| matches!(block, DocumentBlock::TilesWithTextFallback { .. }));
        let mut picture = Picture::default();
        for (block_index, block) in self.blocks.iter().enumerate().skip(title_block_index) {
            match block {
                DocumentBlock::Title(title) if block_index == title_block_index => {
                    picture.title = title
                }
                DocumentBlock::Warning(warning_text) => picture.warnings.push(warning_text),
                DocumentBlock::TilesWithTextFallback { tile_groups, .. } => {
                    picture.tile_groups.extend(tile_groups)
                }
                DocumentBlock::Board(scene) => picture.scene = Some(scene),
                DocumentBlock::Summary(summary_lines) => {
                    picture.paragraphs.extend(summary_lines.iter().cloned())
                }
                // A command cannot be copied from a picture, and names the writer's own files.
                DocumentBlock::Paragraph(paragraph_text)
                    if paragraph_text.contains("`turnseal ") => {}
                DocumentBlock::List(intro_text, list_items) if is_text_only => {
                    picture.paragraphs.push(intro_text.clone());
                    picture.paragraphs.extend(
                        list_items.iter().map(|list_item_text| format!("• {list_item_text}")),
                    );
                }
                DocumentBlock::Paragraph(paragraph_text) if is_text_only => {
                    picture.paragraphs.push(paragraph_text.clone())
                }
                DocumentBlock::Paragraph(paragraph_text)
                    if picture.scene.is_some() && picture.paragraphs.is_empty() =>
                {
                    picture.paragraphs.push(paragraph_text.clone());
                }
                DocumentBlock::Table(table) if last_board_index.is_none() => {
                    let join_cells = |table_row: &Vec<String>| {
                        let non_empty_table_cells =
                            table_row.iter().map(String::as_str).filter(|cell| !cell.is_empty());
                        non_empty_table_cells.collect::<Vec<_>>().join("  ·  ")
                    };
                    picture.paragraphs.extend(table.rows.iter().map(join_cells));
                }
                DocumentBlock::AuditDetails(_) | DocumentBlock::Title(_) => break,
                _ => {}
            }
        }
        picture
    }
}

impl Picture<'_> {
    /// Returns the picture as a standalone SVG document.
    pub fn to_svg(&self) -> String {
        self.render_svg_and_height(&render_svg_definitions()).0
    }

    /// Returns the SVG markup, which includes `svg_definitions`, and its height in pixels.
    fn render_svg_and_height(&self, svg_definitions: &str) -> (String, u32) {
        let mut canvas = SvgCanvas::default();
        let title_font_size =
            ((PICTURE_WIDTH - 64.0) / estimate_text_width(self.title, 1.0)).clamp(25.0, 32.0);
        let mut next_y =
            draw_paragraph(&mut canvas, self.title, 16.0, title_font_size, FOREGROUND_COLOUR);
        for warning_text in &self.warnings {
            next_y = draw_paragraph(&mut canvas, warning_text, next_y, 24.0, MUTED_COLOUR);
        }
        if !self.tile_groups.is_empty() {
            next_y = tiles::draw_card_and_counter_groups(&mut canvas, &self.tile_groups, next_y);
        }
        if let Some(scene) = self.scene {
            next_y = draw_board(&mut canvas, scene, next_y);
        }
        for paragraph_text in self.paragraphs.iter().take(MAX_DRAWN_PARAGRAPH_COUNT) {
            next_y =
                draw_paragraph(&mut canvas, paragraph_text, next_y + 8.0, 25.0, FOREGROUND_COLOUR);
        }
        if self.paragraphs.len() > MAX_DRAWN_PARAGRAPH_COUNT {
            next_y = draw_paragraph(
                &mut canvas,
                "The report has the rest.",
                next_y + 8.0,
                25.0,
                MUTED_COLOUR,
            );
        }
        let height_in_pixels = next_y as u32 + 20;
        (wrap_in_svg(self.title, height_in_pixels, svg_definitions, &canvas), height_in_pixels)
    }
}

fn wrap_in_svg(
    title: &str,
    height_in_pixels: u32,
    svg_definitions: &str,
    canvas: &SvgCanvas,
) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{PICTURE_WIDTH}" height="{height_in_pixels}" viewBox="0 0 {PICTURE_WIDTH} {height_in_pixels}" role="img" font-family="{FONT_FAMILY}" font-weight="bold" stroke-linecap="round" stroke-linejoin="round"><title>{}</title>{svg_definitions}<rect width="{PICTURE_WIDTH}" height="{height_in_pixels}" fill="{BACKGROUND_COLOUR}"/>{}</svg>
"#,
        escape_html(&to_single_line(title)),
        canvas.0
    )
}

/// Returns the `<defs>` of the icons and textures that boards refer to. A page needs it only once.
pub(super) fn render_svg_definitions() -> String {
    let mut canvas = SvgCanvas("<defs>".into());
    for (icon_index, path_data) in ICON_SVG_PATHS.iter().enumerate() {
        canvas.append_markup(format_args!(
            r#"<path id="icon{icon_index}" d="{path_data}" stroke-width="2.4"/>"#
        ));
    }
    textures::define_terrain_patterns(&mut canvas);
    canvas.0 + "</defs>"
}

/// Renders only the board, for a page that already contains [`render_svg_definitions`].
pub(super) fn render_inline_svg(scene: &BoardScene) -> String {
    let mut canvas = SvgCanvas::default();
    let height_in_pixels = draw_board(&mut canvas, scene, 0.0) as u32 + 8;
    wrap_in_svg("The board", height_in_pixels, "", &canvas)
}

fn draw_board(canvas: &mut SvgCanvas, scene: &BoardScene, top_y: f32) -> f32 {
    let mut annotations = scene.annotations.clone();
    annotations.sort_by_key(|annotation| annotation.kind);
    let (board_bottom_y, layout_legend_entries) = match &scene.layout {
        BoardLayout::Grid(grid_layout) => grid::draw_grid(canvas, grid_layout, &annotations, top_y),
        BoardLayout::Map(map_layout) => map::draw_map(canvas, map_layout, &annotations, top_y),
    };
    let side_legend_entries = scene
        .side_names
        .iter()
        .enumerate()
        .map(|(side_index, side_name)| LegendEntry::Side(side_index, side_name.clone()));
    let mut legend_entries = Vec::new();
    for legend_entry in side_legend_entries
        .chain(annotations.iter().map(|annotation| LegendEntry::Annotation(annotation.kind)))
        .chain(layout_legend_entries)
    {
        if !legend_entries.contains(&legend_entry) {
            legend_entries.push(legend_entry);
        }
    }
    legend::draw_legend(canvas, &legend_entries, board_bottom_y)
}

/// Draws `paragraph_text` from `top_y` down, wrapped to the picture's width, and returns the bottom y.
fn draw_paragraph(
    canvas: &mut SvgCanvas,
    paragraph_text: &str,
    top_y: f32,
    font_size: f32,
    text_colour: &str,
) -> f32 {
    let single_line_text = to_single_line(paragraph_text);
    let average_char_width = estimate_text_width(&single_line_text, font_size)
        / single_line_text.chars().count().max(1) as f32;
    let wrapped_lines = textwrap::wrap(
        &single_line_text,
        ((PICTURE_WIDTH - 60.0) / average_char_width.max(1.0)) as usize,
    );
    for (wrapped_line, line_index) in wrapped_lines.iter().zip(0_u16..) {
        canvas.draw_text(
            [TEXT_MARGIN, top_y + font_size * LINE_HEIGHT_FACTOR * (f32::from(line_index) + 0.5)],
            TextAnchor::Start,
            font_size,
            text_colour,
            wrapped_line,
        );
    }
    top_y + font_size * LINE_HEIGHT_FACTOR * wrapped_lines.len() as f32
}
