//! Reports as HTML, for a page or a mail.

use super::colour::ColourMode;
use super::escape::split_code_spans;
use super::text::{self, AUDIT_DETAILS_HEADING};
use crate::document::{
    Document, DocumentBlock, DocumentTable, REPORT_LINE_WIDTH, replace_unsafe_chars, to_single_line,
};

/// Escapes `text` for HTML or XML, as element content or a double-quoted attribute value.
pub fn escape_html(text: &str) -> String {
    let mut escaped_html = String::with_capacity(text.len());
    for character in replace_unsafe_chars(text).chars() {
        match character {
            '\u{a0}' => escaped_html.push(' '),
            '&' => escaped_html += "&amp;",
            '<' => escaped_html += "&lt;",
            '>' => escaped_html += "&gt;",
            '"' => escaped_html += "&quot;",
            '\u{fffe}' | '\u{ffff}' => escaped_html.push(char::REPLACEMENT_CHARACTER),
            _ => escaped_html.push(character),
        }
    }
    escaped_html
}

fn render_text_with_code_spans(text_with_backticks: &str) -> String {
    let render_span = |(is_code, span_text): (bool, &str)| {
        if is_code {
            format!("<code>{}</code>", escape_html(span_text))
        } else {
            escape_html(span_text)
        }
    };
    split_code_spans(&to_single_line(text_with_backticks)).map(render_span).collect()
}

fn render_table(table @ DocumentTable { column_headings, rows }: &DocumentTable) -> String {
    let render_cell = |html_tag_name: &str, cell_text: &str| {
        format!("<{html_tag_name}>{}</{html_tag_name}>", escape_html(&to_single_line(cell_text)))
    };
    let header_html: String =
        column_headings.iter().map(|heading| render_cell("th", heading)).collect();
    let render_row = |row_cell_texts: &Vec<String>| {
        format!(
            "<tr>{}</tr>",
            row_cell_texts.iter().map(|cell_text| render_cell("td", cell_text)).collect::<String>()
        )
    };
    let rows_html: String = rows.iter().map(render_row).collect();
    let class_names = if table.is_combat_log() { "table log" } else { "table" };
    format!(r#"<div class="{class_names}"><table><tr>{header_html}</tr>{rows_html}</table></div>"#)
}

pub fn render_preformatted(block: &DocumentBlock) -> String {
    format!(
        "<pre>{}</pre>",
        escape_html(&text::render_block(block, ColourMode::Off, REPORT_LINE_WIDTH))
    )
}

fn render_list_items(item_texts: &[String]) -> String {
    item_texts
        .iter()
        .map(|item_text| format!("<li>{}</li>", render_text_with_code_spans(item_text)))
        .collect()
}

/// Renders `block`. A board is preformatted text.
fn render_block(block: &DocumentBlock) -> String {
    match block {
        DocumentBlock::Title(title_text) => format!("<h2>{}</h2>", escape_html(title_text)),
        DocumentBlock::Warning(warning_text) => {
            format!("<p><strong>{}</strong></p>", escape_html(warning_text))
        }
        DocumentBlock::Summary(summary_lines) => {
            format!(r#"<ul class="summary">{}</ul>"#, render_list_items(summary_lines))
        }
        DocumentBlock::Paragraph(paragraph_text) => {
            format!("<p>{}</p>", render_text_with_code_spans(paragraph_text))
        }
        DocumentBlock::Link { intro_text, url } => format!(
            r#"<p>{} <a href="{1}">{1}</a></p>"#,
            render_text_with_code_spans(intro_text),
            escape_html(url)
        ),
        DocumentBlock::List(intro_text, item_texts) => {
            format!(
                "<p>{}</p><ul>{}</ul>",
                render_text_with_code_spans(intro_text),
                render_list_items(item_texts)
            )
        }
        DocumentBlock::PlayerQuote { attribution, quoted_text } => format!(
            r#"<p>{}</p><pre class="said">{}</pre>"#,
            escape_html(attribution),
            escape_html(&text::render_quote(quoted_text, REPORT_LINE_WIDTH))
        ),
        DocumentBlock::TilesWithTextFallback { fallback_block: text_block, .. } => {
            render_block(text_block)
        }
        DocumentBlock::Table(table) => render_table(table),
        DocumentBlock::KeepTogetherGroup(grouped_blocks) => {
            grouped_blocks.iter().map(render_block).collect::<Vec<_>>().join("\n")
        }
        DocumentBlock::AuditDetails(_) => format!(
            "<details><summary>{AUDIT_DETAILS_HEADING}</summary>{}</details>",
            render_preformatted(block)
        ),
        DocumentBlock::Board(_)
        | DocumentBlock::Code(_)
        | DocumentBlock::OrderForm(_)
        | DocumentBlock::AuditableStatement { .. }
        | DocumentBlock::Fingerprint(_) => render_preformatted(block),
    }
}

impl Document {
    /// Renders the blocks as HTML. `render_board` receives each board block and its index.
    pub(super) fn to_html(
        &self,
        mut render_board: impl FnMut(usize, &DocumentBlock) -> String,
    ) -> String {
        let rendered_blocks =
            self.blocks.iter().enumerate().map(|(block_index, block)| match block {
                DocumentBlock::Board(_) => render_board(block_index, block),
                _ => render_block(block),
            });
        rendered_blocks.collect::<Vec<_>>().join("\n")
    }
}
