//! A picture as a PNG file, rendered with the embedded font.

mod coverage;
mod elements;
mod palette;
mod sprites;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use self::palette::Palette;
use self::sprites::SpriteCache;
use super::{PICTURE_WIDTH, Picture, render_svg_definitions};

/// The keyword and the text of the chunk that names the program that wrote a PNG file.
const SOFTWARE_TEXT_CHUNK: [&str; 2] = ["Software", "Turnseal"];

/// One font for all text, so that a picture is the same on every machine.
struct EmbeddedFontResolver;

impl FontResolver for EmbeddedFontResolver {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans_condensed::bold(), 0))
    }
}

impl Picture<'_> {
    /// Whether `png_bytes` came from [`Self::to_png`].
    pub(crate) fn is_turnseal_png(png_bytes: &[u8]) -> bool {
        png::Decoder::new(std::io::Cursor::new(png_bytes)).read_info().is_ok_and(|reader| {
            let mut text_chunks = reader.info().uncompressed_latin1_text.iter();
            text_chunks
                .any(|text_chunk| [&*text_chunk.keyword, &*text_chunk.text] == SOFTWARE_TEXT_CHUNK)
        })
    }

    /// Rasterizes the picture, and returns the bytes of a PNG file. Requires the `png` feature.
    pub fn to_png(&self) -> Vec<u8> {
        let (svg_markup, height_in_pixels) = self.render_svg_and_height(&render_svg_definitions());
        let mut pixmap =
            Pixmap::new(PICTURE_WIDTH as u32, height_in_pixels).expect("a picture has a size");
        resvg::render(&parse_svg(&svg_markup), Transform::identity(), &mut pixmap.as_mut());
        // The background is opaque, so dropping the alpha channel loses nothing.
        let rgb_bytes: Vec<u8> = pixmap
            .data()
            .as_chunks::<4>()
            .0
            .iter()
            .flat_map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        encode_png(&rgb_bytes, height_in_pixels, None)
    }
}

/// Renders many pictures, several times as fast as [`Picture::to_png`], with a palette of 256
/// colours. It also keeps the last one, since a board is often sent to several recipients.
pub struct PictureCache {
    sprite_cache: SpriteCache,
    last_svg: String,
    last_png: Vec<u8>,
}

impl Default for PictureCache {
    fn default() -> Self {
        Self {
            sprite_cache: SpriteCache::new(PICTURE_WIDTH as usize),
            last_svg: String::new(),
            last_png: Vec::new(),
        }
    }
}

impl PictureCache {
    pub fn get_or_render_png(&mut self, picture: &Picture) -> Vec<u8> {
        let svg_definitions = render_svg_definitions();
        let (svg_markup, height_in_pixels) = picture.render_svg_and_height(&svg_definitions);
        if svg_markup != self.last_svg {
            let (root_opening_markup, drawn_content_markup) =
                svg_markup.split_once(&svg_definitions).expect("the SVG has its definitions");
            let (palette, pixel_bytes) = self.sprite_cache.rasterize_picture(
                drawn_content_markup,
                height_in_pixels,
                |elements_markup| {
                    parse_svg(&format!(
                        "{root_opening_markup}{svg_definitions}{elements_markup}</svg>"
                    ))
                },
            );
            self.last_png = encode_png(pixel_bytes, height_in_pixels, Some(palette));
            self.last_svg = svg_markup;
        }
        self.last_png.clone()
    }
}

fn parse_svg(svg_markup: &str) -> Tree {
    let embedded_font_resolvers = Resolvers { font: &EmbeddedFontResolver, ..Resolvers::default() };
    Tree::from_str(svg_markup, &Options::default(), &embedded_font_resolvers)
        .expect("the generated SVG is valid")
}

/// `pixel_bytes` are indices into `palette` or, if there is none, RGB triples.
fn encode_png(pixel_bytes: &[u8], height_in_pixels: u32, palette: Option<&Palette>) -> Vec<u8> {
    let mut png_bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut png_bytes, PICTURE_WIDTH as u32, height_in_pixels);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.get_rgb_bytes());
        encoder.set_deflate_compression(png::DeflateCompression::FdeflateUltraFast);
        encoder.set_filter(png::Filter::Paeth);
    } else {
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
    }
    let [chunk_keyword, software_name] = SOFTWARE_TEXT_CHUNK.map(String::from);
    let write_result = encoder
        .add_text_chunk(chunk_keyword, software_name)
        .and_then(|()| encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(pixel_bytes));
    write_result.expect("writing to memory cannot fail");
    png_bytes
}
