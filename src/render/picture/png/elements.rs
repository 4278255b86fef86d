//! Splits a picture's SVG into its elements, each as its position and its markup at the origin.

use std::fmt::Write;

use resvg::tiny_skia::IntRect;

/// A child of the picture's root element, or of a nested `<svg>`.
pub struct SvgElement {
    /// Its points are relative to `origin_pixel`, so its sprite is the same at any position.
    pub relative_markup: String,
    pub origin_pixel: [i32; 2],
    /// The viewport of the `<svg>` that contains it.
    pub clip_rect: IntRect,
}

fn parse_integer_svg_attribute(tag_markup: &str, attribute_prefix: &str) -> Option<i32> {
    tag_markup.split_once(attribute_prefix)?.1.split_once('"')?.0.parse().ok()
}

/// A nested `<svg>` must have its own bounds as its `viewBox`, so that it only clips.
fn parse_nested_svg_bounds(nested_svg_tag: &str) -> IntRect {
    let [x, y, width, height] =
        [" x=\"", " y=\"", " width=\"", " height=\""].map(|attribute_prefix| {
            parse_integer_svg_attribute(nested_svg_tag, attribute_prefix).unwrap_or(0)
        });
    IntRect::from_xywh(x, y, width.max(1) as u32, height.max(1) as u32)
        .expect("a viewport is small")
}

/// Splits `svg_markup`, in which text and attribute values have no `<` or `>`, into its drawn elements.
pub fn split_svg_elements(svg_markup: &str, canvas_rect: IntRect) -> Vec<SvgElement> {
    let (mut elements, mut clip_rect) = (Vec::new(), canvas_rect);
    let (mut element_start_offset, mut tag_end_offset, mut nesting_depth) = (0, 0, 0);
    for text_and_tag in svg_markup.split_inclusive('>') {
        tag_end_offset += text_and_tag.len();
        if nesting_depth == 0 && text_and_tag.starts_with("<svg ") {
            clip_rect = parse_nested_svg_bounds(text_and_tag);
        } else if nesting_depth == 0 && text_and_tag == "</svg>" {
            clip_rect = canvas_rect;
        } else {
            nesting_depth += if text_and_tag.contains("</") {
                -1
            } else {
                i32::from(!text_and_tag.ends_with("/>"))
            };
            if nesting_depth > 0 {
                continue;
            }
            let element_markup = &svg_markup[element_start_offset..tag_end_offset];
            let (relative_markup, origin_pixel) = make_markup_origin_relative(element_markup)
                .unwrap_or_else(|| (element_markup.into(), [0, 0]));
            elements.push(SvgElement { relative_markup, origin_pixel, clip_rect });
        }
        element_start_offset = tag_end_offset;
    }
    elements
}

/// Returns `element_markup` with its points relative to the first, and that point. Returns `None` for an
/// element whose position is not given in whole pixels, in a form that `SvgCanvas` writes.
fn make_markup_origin_relative(element_markup: &str) -> Option<(String, [i32; 2])> {
    let (tag_prefix, unparsed_markup) = element_markup.split_once('"')?;
    let (first_attribute_value, unparsed_markup) = unparsed_markup.split_once('"')?;
    let mut relative_markup = String::with_capacity(element_markup.len() + 16);
    relative_markup.extend([tag_prefix, "\""]);
    let parse_point = |(x, y): (&str, &str)| Some([x.parse::<i32>().ok()?, y.parse().ok()?]);
    let (origin_pixel, remaining_attributes) = match tag_prefix {
        "<text x=" | "<rect x=" | "<circle cx=" => {
            let y_and_attributes =
                unparsed_markup.strip_prefix(" y=\"").or(unparsed_markup.strip_prefix(" cy=\""));
            let (y, unparsed_markup) = y_and_attributes?.split_once('"')?;
            // The default of `y` and `cy` is 0.
            relative_markup += "0\"";
            (parse_point((first_attribute_value, y))?, unparsed_markup)
        }
        "<use href=" => {
            let (translation_text, unparsed_markup) =
                unparsed_markup.strip_prefix(" transform=\"translate(")?.split_once(')')?;
            relative_markup.extend([first_attribute_value, "\" transform=\""]);
            (parse_point(translation_text.split_once(' ')?)?, unparsed_markup)
        }
        "<path d=" => {
            let mut svg_path_points = first_attribute_value
                .strip_prefix('M')?
                .trim_end_matches('Z')
                .split('L')
                .map(|point_text| parse_point(point_text.split_once(' ')?));
            let origin_pixel @ [origin_x, origin_y] = svg_path_points.next()??;
            relative_markup += "M0 0";
            for parsed_point in svg_path_points {
                let [x, y] = parsed_point?;
                let _ = write!(
                    relative_markup,
                    "L{} {}",
                    x.checked_sub(origin_x)?,
                    y.checked_sub(origin_y)?
                );
            }
            relative_markup += if first_attribute_value.ends_with('Z') { "Z\"" } else { "\"" };
            (origin_pixel, unparsed_markup)
        }
        _ => return None,
    };
    relative_markup += remaining_attributes;
    (!remaining_attributes.contains("transform=")).then_some((relative_markup, origin_pixel))
}
