//! Reports as plain text.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::colour::ColourMode;
use super::{grid, map, table};
use crate::document::wrap::{prevent_line_breaks, wrap_text_to_width};
use crate::document::{BoardLayout, DocumentBlock, REPORT_LINE_WIDTH, replace_unsafe_chars};

/// What the other formats put above the details of an audit.
pub(super) const AUDIT_DETAILS_HEADING: &str = "To check the dice";
const ANSI_BOLD_CODE: u8 = 1;
/// Quoted text leaves space for a reply's `>` prefixes, so that no mail client rewraps it.
const QUOTE_WRAP_WIDTH: usize = 70;
const TITLE_SEPARATOR: &str = " · ";
/// The game, the rule set and the turn, which an audit must find on one line.
const UNBROKEN_TITLE_SEGMENT_COUNT: usize = 3;

pub(super) fn render_block(
    block: &DocumentBlock,
    colour_mode: ColourMode,
    line_width: usize,
) -> String {
    let wrap_with_prefixes = |unwrapped_text: &str, line_prefixes| {
        wrap_text_to_width(unwrapped_text, line_prefixes, line_width)
    };
    let render_blocks = |blocks: &[DocumentBlock], separator| {
        let rendered_blocks =
            blocks.iter().map(|child_block| render_block(child_block, colour_mode, line_width));
        rendered_blocks.collect::<Vec<_>>().join(separator)
    };
    match block {
        DocumentBlock::Title(title) => colour_mode.apply_style(
            ANSI_BOLD_CODE,
            &wrap_with_prefixes(&make_title_start_unbreakable(title), ["", "  "]),
        ),
        DocumentBlock::Warning(warning_text) => {
            wrap_with_prefixes(&format!("({warning_text})"), ["", ""])
        }
        DocumentBlock::Summary(summary_lines) => summary_lines
            .iter()
            .map(|summary_line| wrap_with_prefixes(summary_line, ["- ", "  "]))
            .collect::<Vec<_>>()
            .join("\n"),
        DocumentBlock::Paragraph(paragraph_text) => wrap_with_prefixes(paragraph_text, ["", ""]),
        DocumentBlock::Link { intro_text, url } => {
            wrap_with_prefixes(&format!("{intro_text} {url}"), ["", ""])
        }
        DocumentBlock::List(intro_text, list_items) => {
            let wrapped_items = list_items
                .iter()
                .map(|list_item_text| wrap_with_prefixes(list_item_text, ["  - ", "    "]));
            let wrapped_intro_and_items =
                [wrap_with_prefixes(intro_text, ["", ""])].into_iter().chain(wrapped_items);
            wrapped_intro_and_items.collect::<Vec<_>>().join("\n")
        }
        DocumentBlock::PlayerQuote { attribution, quoted_text } => {
            format!(
                "{}\n{}",
                wrap_with_prefixes(attribution, ["", ""]),
                render_quote(quoted_text, line_width)
            )
        }
        DocumentBlock::Table(table) => table::render_table(table, line_width),
        DocumentBlock::Board(scene) => match &scene.layout {
            BoardLayout::Grid(grid_layout) => {
                grid::render_grid(grid_layout, &scene.side_names, colour_mode, line_width)
            }
            BoardLayout::Map(map_layout) => {
                map::render_map_as_text(map_layout, &scene.side_names, colour_mode, line_width)
            }
        },
        DocumentBlock::TilesWithTextFallback { fallback_block: text_block, .. } => {
            render_block(text_block, colour_mode, line_width)
        }
        DocumentBlock::Code(code_text) => replace_unsafe_chars(code_text.trim_end()),
        DocumentBlock::OrderForm(form_yaml) => {
            let render_form_line = |form_line: &str| match form_line.strip_prefix("# ") {
                Some(comment_text) if display_width(form_line) > line_width => {
                    wrap_with_prefixes(comment_text, ["# ", "#   "])
                }
                _ => replace_unsafe_chars(form_line),
            };
            let is_below_default_width = line_width < REPORT_LINE_WIDTH;
            // A comment's continuation lines are joined, so that it is not wrapped twice.
            let form_yaml =
                if is_below_default_width { &form_yaml.replace("\n#   ", " ") } else { form_yaml };
            form_yaml.lines().map(render_form_line).collect::<Vec<_>>().join("\n")
        }
        DocumentBlock::AuditableStatement {
            value_label: statement_label,
            auditable_value: statement_value,
        } => {
            if display_width(statement_label) + 1 + statement_value.len() <= line_width {
                wrap_with_prefixes(&format!("{statement_label} {statement_value}"), ["", ""])
            } else {
                format!(
                    "{}\n{}",
                    wrap_with_prefixes(statement_label, ["", ""]),
                    wrap_with_prefixes(statement_value, ["  ", "  "])
                )
            }
        }
        DocumentBlock::Fingerprint(fingerprint) => format!("Fingerprint: {fingerprint}"),
        DocumentBlock::KeepTogetherGroup(grouped_blocks) => render_blocks(grouped_blocks, "\n\n"),
        DocumentBlock::AuditDetails(audit_detail_blocks) => {
            render_blocks(audit_detail_blocks, "\n")
        }
    }
}

fn make_title_start_unbreakable(title: &str) -> String {
    let mut separator_offsets =
        title.match_indices(TITLE_SEPARATOR).map(|(separator_offset, _)| separator_offset);
    if separator_offsets.clone().count() + 1 < UNBROKEN_TITLE_SEGMENT_COUNT {
        return title.into();
    }
    let end_offset = separator_offsets.nth(UNBROKEN_TITLE_SEGMENT_COUNT - 1).unwrap_or(title.len());
    prevent_line_breaks(&title[..end_offset]) + &title[end_offset..]
}

/// Renders a player's `quoted_text` with a bar before every line. Parsers of pasted reports rely on it.
///
/// An audit compares the words of a quotation, so every narrow layout has the same ones: it breaks
/// lines only at spaces.
pub(super) fn render_quote(quoted_text: &str, line_width: usize) -> String {
    let wrap_options = if line_width < QUOTE_WRAP_WIDTH {
        Options::new(line_width)
            .break_words(false)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
    } else {
        Options::new(QUOTE_WRAP_WIDTH)
    };
    textwrap::fill(
        &replace_unsafe_chars(quoted_text),
        wrap_options.initial_indent("  | ").subsequent_indent("  | "),
    )
}
