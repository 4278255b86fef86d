//! The colours of an indexed picture, which is drawn and compressed faster than one in RGB. Each
//! paint's colour is exact, and the blends at edges are approximate.
//!
//! The palette is fixed. One that grew with use would tell a player something of the pictures that
//! were drawn before, which may show another's sealed plan.

use crate::render::picture::colours::{
    FOREGROUND_COLOUR, MAP_GROUND_COLOUR, iter_non_terrain_colours,
};
use crate::render::picture::textures::iter_terrain_colours;

pub type RgbColour = [u8; 3];
pub type ColourIndex = u8;

/// Alpha is rounded to a number from 0 to this, which is also a bit mask.
const MAX_ALPHA_LEVEL: u8 = 15;
/// The alpha of a grid line over each of the two pixels that it half covers.
const GRID_LINE_ALPHA_LEVEL: u8 = 1;
/// No entry has this index, so in `blend_result_cache` it marks a result that is not computed yet.
const UNCOMPUTED_BLEND_INDEX: ColourIndex = ColourIndex::MAX;
const COLOUR_INDEX_COUNT: usize = 1 << ColourIndex::BITS;

pub struct Palette {
    colours: Vec<RgbColour>,
    /// The result of each blend, by source, then alpha level, then target.
    blend_result_cache: Box<
        [[[ColourIndex; COLOUR_INDEX_COUNT]; MAX_ALPHA_LEVEL as usize + 1]; COLOUR_INDEX_COUNT],
    >,
}

/// Returns the level nearest to the product of `coverage_byte` and `opacity_byte`, which are out of 255.
pub fn compute_alpha_level(coverage_byte: u8, opacity_byte: u8) -> u8 {
    const MAX_COVERAGE_OPACITY_PRODUCT: u32 = 255 * 255;
    let coverage_opacity_product = u32::from(coverage_byte) * u32::from(opacity_byte);
    ((coverage_opacity_product * u32::from(MAX_ALPHA_LEVEL) + MAX_COVERAGE_OPACITY_PRODUCT / 2)
        / MAX_COVERAGE_OPACITY_PRODUCT) as u8
}

fn parse_colour(colour_text: &str) -> RgbColour {
    let mut rgb_colour = [0; 3];
    hex::decode_to_slice(&colour_text[1..], &mut rgb_colour)
        .expect("a colour has the form `#rrggbb`");
    rgb_colour
}

fn compute_squared_colour_distance(first_colour: RgbColour, second_colour: RgbColour) -> u32 {
    (0..3)
        .map(|channel_index| {
            u32::from(first_colour[channel_index].abs_diff(second_colour[channel_index])).pow(2)
        })
        .sum()
}

fn blend_colours(
    background_colour: RgbColour,
    overlay_colour: RgbColour,
    alpha_level: u8,
) -> RgbColour {
    let [overlay_weight, total_weight] = [alpha_level, MAX_ALPHA_LEVEL].map(u16::from);
    std::array::from_fn(|channel_index| {
        let weighted_sum = u16::from(background_colour[channel_index])
            * (total_weight - overlay_weight)
            + u16::from(overlay_colour[channel_index]) * overlay_weight;
        ((weighted_sum + total_weight / 2) / total_weight) as u8
    })
}

/// Returns the paints, the grid lines over each ground, and then the blends that are repeatedly the
/// furthest from any entry.
fn choose_palette_colours() -> Vec<RgbColour> {
    let iter_terrain_colour_pairs =
        || iter_terrain_colours().map(|colour_text_pair| colour_text_pair.map(parse_colour));
    let non_terrain_colours: Vec<_> = iter_non_terrain_colours().map(parse_colour).collect();
    let exact_paint_colours =
        [non_terrain_colours.clone(), iter_terrain_colour_pairs().flatten().collect()].concat();
    let ground_colours = iter_terrain_colour_pairs()
        .map(|[fill_colour, _]| fill_colour)
        .chain([parse_colour(MAP_GROUND_COLOUR)]);
    let grid_line_colours = ground_colours.map(|ground_colour| {
        blend_colours(ground_colour, parse_colour(FOREGROUND_COLOUR), GRID_LINE_ALPHA_LEVEL)
    });
    let mut palette_colours: Vec<_> =
        exact_paint_colours.iter().copied().chain(grid_line_colours).collect();
    let colour_pairs_to_blend = (non_terrain_colours.iter().enumerate())
        .flat_map(|(overlay_colour_index, &overlay_colour)| {
            non_terrain_colours[..overlay_colour_index]
                .iter()
                .map(move |&background_colour| [background_colour, overlay_colour])
        })
        .chain(iter_terrain_colour_pairs());
    let mut distances_and_candidate_blends: Vec<_> = colour_pairs_to_blend
        .flat_map(|[background_colour, overlay_colour]| {
            (1..MAX_ALPHA_LEVEL).map(move |alpha_level| {
                (u32::MAX, blend_colours(background_colour, overlay_colour, alpha_level))
            })
        })
        .collect();
    for colour_index in 0..usize::from(UNCOMPUTED_BLEND_INDEX) {
        if colour_index == palette_colours.len() {
            palette_colours.extend(
                distances_and_candidate_blends
                    .iter()
                    .max()
                    .map(|&(_, furthest_colour)| furthest_colour),
            );
        }
        for (squared_distance_to_palette, candidate_colour) in &mut distances_and_candidate_blends {
            *squared_distance_to_palette =
                compute_squared_colour_distance(*candidate_colour, palette_colours[colour_index])
                    .min(*squared_distance_to_palette);
        }
    }
    palette_colours
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            colours: choose_palette_colours(),
            blend_result_cache: vec![[[UNCOMPUTED_BLEND_INDEX; _]; _]; COLOUR_INDEX_COUNT]
                .try_into()
                .expect("the lengths are equal"),
        }
    }
}

impl Palette {
    /// Returns the content of a PNG file's `PLTE` chunk.
    pub fn get_rgb_bytes(&self) -> &[u8] {
        self.colours.as_flattened()
    }

    pub fn find_nearest_index(&self, target_colour: RgbColour) -> ColourIndex {
        find_nearest_colour_index(&self.colours, target_colour)
    }

    /// Draws each of `source_pixels` over one of `target_pixels`, at one of `alpha_levels`.
    #[inline]
    pub fn blend_pixels_in_place(
        &mut self,
        target_pixels: &mut [ColourIndex],
        source_pixels: &[ColourIndex],
        alpha_levels: impl Iterator<Item = u8>,
    ) {
        let blend_results = &mut *self.blend_result_cache;
        for ((target_pixel, &source_pixel), alpha_level) in
            target_pixels.iter_mut().zip(source_pixels).zip(alpha_levels)
        {
            let [source_index, level_index, target_index] =
                [source_pixel, alpha_level & MAX_ALPHA_LEVEL, *target_pixel].map(usize::from);
            let blend_result = &mut blend_results[source_index][level_index][target_index];
            if *blend_result == UNCOMPUTED_BLEND_INDEX {
                *blend_result =
                    compute_blend_index(&self.colours, target_index, source_index, alpha_level);
            }
            *target_pixel = *blend_result;
        }
    }
}

#[cold]
fn compute_blend_index(
    palette_colours: &[RgbColour],
    target_index: usize,
    source_index: usize,
    alpha_level: u8,
) -> ColourIndex {
    find_nearest_colour_index(
        palette_colours,
        blend_colours(palette_colours[target_index], palette_colours[source_index], alpha_level),
    )
}

fn find_nearest_colour_index(
    palette_colours: &[RgbColour],
    target_colour: RgbColour,
) -> ColourIndex {
    let squared_distances = palette_colours
        .iter()
        .map(|&palette_colour| compute_squared_colour_distance(palette_colour, target_colour));
    squared_distances
        .zip(0..UNCOMPUTED_BLEND_INDEX)
        .min()
        .map_or(0, |(_, colour_index)| colour_index)
}
