//! Rasterizes a picture one SVG element at a time, and caches the pixels that each element covers.
//! Pictures share most elements: grids, terrain, pieces, labels and legends.
//!
//! It draws what `SvgCanvas` writes: paths and text, in a colour or an opaque pattern.

use std::collections::HashMap;

use resvg::tiny_skia::{IntRect, Path, Pixmap, Transform};
use resvg::usvg::{self, Group, Node, Paint, PaintOrder, Tree};

use super::coverage::{PathRasterizer, PixelCoverage, PixelSpan};
use super::elements::{SvgElement, split_svg_elements};
use super::palette::{ColourIndex, Palette, RgbColour, compute_alpha_level};

/// The cache is emptied at this size.
const MAX_CACHED_BYTE_COUNT: usize = 48 << 20;

/// One fill or stroke of a sprite.
struct SpriteLayer {
    /// Its alphas are converted to levels, which include the opacity.
    coverage: PixelCoverage,
    texture_index: usize,
    opacity_byte: u8,
}

#[derive(Eq, Hash, PartialEq)]
enum TextureKey {
    Colour(RgbColour),
    Pattern(String),
}

pub struct SpriteCache {
    picture_width: usize,
    sprite_indices_by_markup: HashMap<String, usize>,
    layers_by_sprite_index: Vec<Vec<SpriteLayer>>,
    cached_byte_count: usize,
    texture_indices_by_paint: HashMap<TextureKey, usize>,
    /// For each paint, rows of `picture_width` pixels that repeat down the picture.
    texture_pixel_buffers: Vec<Vec<ColourIndex>>,
    palette: Palette,
    path_rasterizer: PathRasterizer,
    /// The last picture. Its allocation is reused.
    output_pixel_buffer: Vec<ColourIndex>,
}

impl SpriteCache {
    pub fn new(picture_width: usize) -> Self {
        Self {
            picture_width,
            sprite_indices_by_markup: HashMap::new(),
            layers_by_sprite_index: Vec::new(),
            cached_byte_count: 0,
            texture_indices_by_paint: HashMap::new(),
            texture_pixel_buffers: Vec::new(),
            palette: Palette::default(),
            path_rasterizer: PathRasterizer::default(),
            output_pixel_buffer: Vec::new(),
        }
    }

    /// Returns the palette and the pixels of the elements in `picture_markup`, which must cover the
    /// picture opaquely. `parse_svg` parses elements as the content of the picture's root.
    pub fn rasterize_picture(
        &mut self,
        picture_markup: &str,
        picture_height: u32,
        parse_svg: impl FnOnce(&str) -> Tree,
    ) -> (&Palette, &[ColourIndex]) {
        if self.cached_byte_count > MAX_CACHED_BYTE_COUNT {
            *self = Self::new(self.picture_width);
        }
        let canvas_rect = IntRect::from_xywh(0, 0, self.picture_width as u32, picture_height)
            .expect("a picture has a size");
        let svg_elements = split_svg_elements(picture_markup, canvas_rect);
        let element_sprite_indices = self.find_or_add_sprite_indices(&svg_elements, parse_svg);
        self.output_pixel_buffer.resize(self.picture_width * picture_height as usize, 0);
        for (element, sprite_index) in svg_elements.iter().zip(element_sprite_indices) {
            let Some(clip_rect) = element.clip_rect.intersect(&canvas_rect) else { continue };
            for layer in &self.layers_by_sprite_index[sprite_index] {
                let texture_pixels = &self.texture_pixel_buffers[layer.texture_index];
                layer.draw_into_pixels(
                    &mut self.output_pixel_buffer,
                    &mut self.palette,
                    texture_pixels,
                    self.picture_width,
                    element.origin_pixel,
                    clip_rect,
                );
            }
        }
        (&self.palette, &self.output_pixel_buffer)
    }

    /// Returns the sprite index of each of `svg_elements`.
    fn find_or_add_sprite_indices(
        &mut self,
        svg_elements: &[SvgElement],
        parse_svg: impl FnOnce(&str) -> Tree,
    ) -> Vec<usize> {
        let mut new_markup = String::new();
        let find_or_reserve_index = |SvgElement { relative_markup, .. }: &SvgElement| {
            self.sprite_indices_by_markup.get(relative_markup).copied().unwrap_or_else(|| {
                let sprite_index = self.layers_by_sprite_index.len();
                self.layers_by_sprite_index.push(Vec::new());
                self.sprite_indices_by_markup.insert(relative_markup.clone(), sprite_index);
                new_markup += &format!(r#"<g id="{sprite_index}">{relative_markup}</g>"#);
                sprite_index
            })
        };
        let element_sprite_indices = svg_elements.iter().map(find_or_reserve_index).collect();
        for sprite_group_node in parse_svg(&new_markup).root().children() {
            let sprite_index = sprite_group_node.id().parse().expect("each group has an index");
            self.add_node_layers(sprite_index, sprite_group_node, Transform::identity());
        }
        element_sprite_indices
    }

    fn add_node_layers(&mut self, sprite_index: usize, svg_node: &Node, transform: Transform) {
        let svg_group: &Group = match svg_node {
            Node::Group(svg_group) => svg_group,
            Node::Text(text_node) => text_node.flattened(),
            Node::Path(path_node) => {
                return self.add_path_layers(sprite_index, path_node, transform);
            }
            Node::Image(_) => return,
        };
        for child in svg_group.children() {
            self.add_node_layers(sprite_index, child, transform.pre_concat(svg_group.transform()));
        }
    }

    fn add_path_layers(&mut self, sprite_index: usize, path: &usvg::Path, transform: Transform) {
        let fill_outline_and_paint = path
            .fill()
            .map(|fill_style| (path.data().clone(), fill_style.paint(), fill_style.opacity()));
        let stroke_outline_and_paint = path.stroke().and_then(|stroke_style| {
            Some((
                compute_stroke_outline(path.data(), stroke_style, transform)?,
                stroke_style.paint(),
                stroke_style.opacity(),
            ))
        });
        let ordered_outlines_and_paints = match path.paint_order() {
            PaintOrder::FillAndStroke => [fill_outline_and_paint, stroke_outline_and_paint],
            PaintOrder::StrokeAndFill => [stroke_outline_and_paint, fill_outline_and_paint],
        };
        for (outline_path, paint, opacity) in ordered_outlines_and_paints.into_iter().flatten() {
            let coverage = outline_path.transform(transform).and_then(|transformed_outline| {
                self.path_rasterizer.compute_coverage(&transformed_outline)
            });
            let Some(mut coverage) = coverage else { continue };
            let opacity_byte = opacity.to_u8();
            for edge_alpha in &mut coverage.edge_alphas {
                *edge_alpha = compute_alpha_level(*edge_alpha, opacity_byte);
            }
            self.cached_byte_count += coverage.edge_alphas.len()
                + size_of_val(&*coverage.edge_spans)
                + size_of_val(&*coverage.fully_covered_spans);
            let texture_index = self.find_or_add_texture_index(paint);
            self.layers_by_sprite_index[sprite_index].push(SpriteLayer {
                coverage,
                texture_index,
                opacity_byte,
            });
        }
    }

    fn find_or_add_texture_index(&mut self, colour_or_pattern: &Paint) -> usize {
        let (picture_width, texture_pixel_buffers, palette) =
            (self.picture_width, &mut self.texture_pixel_buffers, &self.palette);
        let mut push_texture = |texture_pixels| {
            texture_pixel_buffers.push(texture_pixels);
            texture_pixel_buffers.len() - 1
        };
        match colour_or_pattern {
            Paint::Color(usvg::Color { red, green, blue }) => {
                let colour = [*red, *green, *blue];
                *self.texture_indices_by_paint.entry(TextureKey::Colour(colour)).or_insert_with(
                    || push_texture(vec![palette.find_nearest_index(colour); picture_width]),
                )
            }
            Paint::Pattern(pattern) => *self
                .texture_indices_by_paint
                .entry(TextureKey::Pattern(pattern.id().into()))
                .or_insert_with(|| {
                    push_texture(rasterize_pattern_rows(pattern, picture_width, palette))
                }),
            _ => unreachable!("a picture has no gradient"),
        }
    }
}

fn compute_stroke_outline(
    path: &Path,
    stroke_style: &usvg::Stroke,
    transform: Transform,
) -> Option<Path> {
    let (stroke_style, scale) = (stroke_style.to_tiny_skia(), transform.get_scale().0);
    match &stroke_style.dash {
        Some(dash_pattern) => path.dash(dash_pattern, scale)?.stroke(&stroke_style, scale),
        None => path.stroke(&stroke_style, scale),
    }
}

/// Returns one tile of `pattern`, repeated to `picture_width` pixels.
fn rasterize_pattern_rows(
    pattern: &usvg::Pattern,
    picture_width: usize,
    palette: &Palette,
) -> Vec<ColourIndex> {
    let (tile_width, tile_height) = (pattern.rect().width() as u32, pattern.rect().height() as u32);
    let mut tile_pixmap = Pixmap::new(tile_width, tile_height).expect("a pattern has a size");
    for pattern_child_node in pattern.root().children() {
        // `render_node` moves the node's bounds to the origin.
        if let Some(node_bounds) = pattern_child_node.abs_layer_bounding_box() {
            resvg::render_node(
                pattern_child_node,
                Transform::from_translate(node_bounds.x(), node_bounds.y()),
                &mut tile_pixmap.as_mut(),
            );
        }
    }
    let tile_pixels: Vec<_> = (tile_pixmap.pixels().iter())
        .map(|pixel| palette.find_nearest_index([pixel.red(), pixel.green(), pixel.blue()]))
        .collect();
    let tile_pixel_rows = tile_pixels.chunks(tile_width as usize);
    tile_pixel_rows
        .flat_map(|tile_pixel_row| tile_pixel_row.iter().copied().cycle().take(picture_width))
        .collect()
}

impl SpriteLayer {
    /// Draws the layer at `origin`. `output_pixels` and `texture_pixels` have rows of `picture_width` pixels.
    fn draw_into_pixels(
        &self,
        output_pixels: &mut [ColourIndex],
        palette: &mut Palette,
        texture_pixels: &[ColourIndex],
        picture_width: usize,
        [origin_x, origin_y]: [i32; 2],
        clip_rect: IntRect,
    ) {
        let texture_height = (texture_pixels.len() / picture_width) as u32;
        // Returns how many pixels are clipped at the left, and the ranges in `output_pixels` and `texture_pixels`.
        let clip_span = |span: &PixelSpan| {
            let (x, y) = (origin_x + i32::from(span.x), origin_y + i32::from(span.y));
            let (start_x, end_x) =
                (x.max(clip_rect.left()), (x + i32::from(span.length)).min(clip_rect.right()));
            (start_x < end_x && (clip_rect.top()..clip_rect.bottom()).contains(&y)).then(|| {
                let texture_y = if texture_height == 1 { 0 } else { y as u32 % texture_height };
                let get_range_in_row = |row_index: u32| {
                    let row_offset = row_index as usize * picture_width;
                    row_offset + start_x as usize..row_offset + end_x as usize
                };
                ((start_x - x) as usize, get_range_in_row(y as u32), get_range_in_row(texture_y))
            })
        };
        let mut alpha_offset = 0;
        for edge_span in &self.coverage.edge_spans {
            if let Some((clipped_pixel_count, pixel_range, texture_range)) = clip_span(edge_span) {
                let alpha_levels = &self.coverage.edge_alphas[alpha_offset + clipped_pixel_count..];
                palette.blend_pixels_in_place(
                    &mut output_pixels[pixel_range],
                    &texture_pixels[texture_range],
                    alpha_levels.iter().copied(),
                );
            }
            alpha_offset += edge_span.length as usize;
        }
        for (_, pixel_range, texture_range) in
            self.coverage.fully_covered_spans.iter().filter_map(clip_span)
        {
            let (target_pixels, source_pixels) =
                (&mut output_pixels[pixel_range], &texture_pixels[texture_range]);
            match self.opacity_byte {
                u8::MAX => target_pixels.copy_from_slice(source_pixels),
                opacity_byte => palette.blend_pixels_in_place(
                    target_pixels,
                    source_pixels,
                    std::iter::repeat(compute_alpha_level(u8::MAX, opacity_byte)),
                ),
            }
        }
    }
}
