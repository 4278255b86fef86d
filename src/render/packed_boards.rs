//! A compact encoding of many boards' SVG, which `replay.js` decodes. Boards repeat a few hundred
//! elements at different coordinates, but one board can be longer than gzip's window. So each
//! distinct element is stored once without its coordinates, and each coordinate as a difference.

use std::collections::HashMap;

/// The text that precedes an x or y coordinate in the markup of `SvgCanvas`.
const SVG_COORDINATE_PREFIXES: [&str; 7] = [" x=\"", " y=\"", "cx=\"", "cy=\"", "M", "L", "("];

/// The literal text of an element. A coordinate belongs between each two fragments.
type SvgTemplateFragments<'a> = Vec<&'a str>;

/// Returns the JSON array `[templates, template indices by board, coordinate differences]`. An
/// element's coordinates alternate between x and y, and each is relative to the last on its axis.
pub fn pack_board_svgs<'a>(board_svgs: impl Iterator<Item = &'a str>) -> String {
    let mut index_by_element_template = HashMap::<SvgTemplateFragments, usize>::new();
    let (mut element_templates, mut coordinate_differences) = (Vec::new(), Vec::new());
    let mut last_coordinate_by_axis = [0; 2];
    let mut intern_svg_element = |element_markup| {
        let (element_template, coordinates) = split_svg_template_and_coordinates(element_markup);
        for (coordinate, axis_index) in coordinates.into_iter().zip([0, 1].into_iter().cycle()) {
            coordinate_differences.push(coordinate - last_coordinate_by_axis[axis_index]);
            last_coordinate_by_axis[axis_index] = coordinate;
        }
        *index_by_element_template.entry(element_template).or_insert_with_key(|new_template| {
            element_templates.push(new_template.clone());
            element_templates.len() - 1
        })
    };
    let template_indices_by_board: Vec<Vec<_>> = board_svgs
        .map(|board_svg| board_svg.split('<').skip(1).map(&mut intern_svg_element).collect())
        .collect();
    serde_json::to_string(&(element_templates, template_indices_by_board, coordinate_differences))
        .expect("arrays of strings and integers are valid JSON")
}

fn split_svg_template_and_coordinates(
    element_markup: &str,
) -> (SvgTemplateFragments<'_>, Vec<i32>) {
    let (mut template_fragments, mut coordinates) = (Vec::new(), Vec::new());
    let (mut fragment_start, mut byte_index) = (0, 0);
    let is_number_byte = |markup_byte: &u8| markup_byte.is_ascii_digit() || *markup_byte == b'-';
    let markup_bytes = element_markup.as_bytes();
    while let Some(number_offset) = markup_bytes[byte_index..].iter().position(is_number_byte) {
        let number_start_offset = byte_index + number_offset;
        byte_index = number_start_offset
            + markup_bytes[number_start_offset..]
                .iter()
                .take_while(|byte| is_number_byte(byte))
                .count();
        let markup_before_number = &element_markup[fragment_start..number_start_offset];
        if (markup_before_number == " "
            || SVG_COORDINATE_PREFIXES
                .iter()
                .any(|coordinate_prefix| markup_before_number.ends_with(coordinate_prefix)))
            && let Some(coordinate) =
                parse_canonical_integer(&element_markup[number_start_offset..byte_index])
        {
            template_fragments.push(markup_before_number);
            coordinates.push(coordinate);
            fragment_start = byte_index;
        }
    }
    template_fragments.push(&element_markup[fragment_start..]);
    (template_fragments, coordinates)
}

/// Returns `None` for text that would be printed differently, such as `007` or `-0` in a label.
fn parse_canonical_integer(number_text: &str) -> Option<i32> {
    let has_leading_zero =
        number_text != "0" && number_text.trim_start_matches('-').starts_with('0');
    number_text.parse::<i16>().ok().filter(|_| !has_leading_zero).map(i32::from)
}

#[cfg(test)]
mod tests {
    use super::pack_board_svgs;

    #[test]
    fn equal_elements_share_a_template_and_coordinates_are_relative() {
        let board_svgs = [r#"<path d="M10 20L13 -4"/>"#, r#"<path d="M14 0L14 5"/><g>"#];
        assert_eq!(
            pack_board_svgs(board_svgs.into_iter()),
            r#"[[["path d=\"M"," ","L"," ","\"/>"],["g>"]],[[0],[0,1]],[10,20,3,-24,1,4,0,5]]"#
        );
    }

    #[test]
    fn numbers_that_would_print_differently_stay_in_the_template() {
        let svg_text_content = "M007 L-0 (1-2) M99999999999999999999 L- é";
        let board_svg = format!("<text>{svg_text_content}");
        assert_eq!(
            pack_board_svgs([board_svg.as_str()].into_iter()),
            format!(r#"[[["text>{svg_text_content}"]],[[0]],[]]"#)
        );
    }
}
