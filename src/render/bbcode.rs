//! Reports as BBCode. Boards, tables and players' quotations go in code blocks.

use super::colour::ColourMode;
use super::escape::{
    escape_generated_text_in_code, escape_inline_text, escape_player_text_in_code, escape_prose,
    split_code_spans, to_line_with_plain_spaces,
};
use super::forum::BbCodeDialect;
use super::text::{self, AUDIT_DETAILS_HEADING};
use crate::document::DocumentBlock;

fn escape_bbcode(text: &str) -> String {
    escape_prose(&to_line_with_plain_spaces(text))
}

fn render_text_with_code_spans(text_with_backticks: &str) -> String {
    let render_span = |(is_code, span_text): (bool, &str)| match is_code {
        true => {
            format!("[i]{}[/i]", escape_player_text_in_code(&to_line_with_plain_spaces(span_text)))
        }
        false => escape_bbcode(span_text),
    };
    split_code_spans(text_with_backticks).map(render_span).collect()
}

fn render_list(intro_text: &str, item_texts: &[String], dialect: BbCodeDialect) -> String {
    let [list_start, bullet_markup, list_end] =
        if dialect.has_list_tags { ["\n[list]", "[*]", "\n[/list]"] } else { ["", "- ", ""] };
    let items_bbcode: String = item_texts
        .iter()
        .map(|item_text| format!("\n{bullet_markup}{}", render_text_with_code_spans(item_text)))
        .collect();
    format!("{}{list_start}{items_bbcode}{list_end}", render_text_with_code_spans(intro_text))
        .trim_start()
        .into()
}

fn render_code_block(
    code_text: &str,
    escape_code: fn(&str) -> String,
    dialect: BbCodeDialect,
) -> String {
    let escape_function =
        if dialect.is_code_tag_verbatim { escape_code } else { escape_inline_text };
    format!("[{0}]\n{1}\n[/{0}]", dialect.code_tag, escape_function(code_text))
}

pub(super) fn render_block(
    block: &DocumentBlock,
    dialect: BbCodeDialect,
    line_width: usize,
) -> String {
    let render_block_as_code = |escape_code| {
        let plain_text = text::render_block(block, ColourMode::Off, line_width);
        render_code_block(&plain_text, escape_code, dialect)
    };
    let block_bbcode = match block {
        DocumentBlock::Title(title_text) => format!("[b][u]{}[/u][/b]", escape_bbcode(title_text)),
        DocumentBlock::Warning(warning_text) => format!("[b]{}[/b]", escape_bbcode(warning_text)),
        DocumentBlock::Summary(summary_lines) => render_list("", summary_lines, dialect),
        DocumentBlock::Paragraph(paragraph_text) => render_text_with_code_spans(paragraph_text),
        DocumentBlock::Link { intro_text, url } => {
            format!("{} [url={url}]{url}[/url]", render_text_with_code_spans(intro_text))
        }
        DocumentBlock::List(intro_text, item_texts) => render_list(intro_text, item_texts, dialect),
        DocumentBlock::TilesWithTextFallback { fallback_block: text_block, .. } => {
            render_block(text_block, dialect, line_width)
        }
        DocumentBlock::PlayerQuote { attribution, quoted_text } => {
            let plain_quote_text = text::render_quote(quoted_text, line_width);
            let quote_code_block_text =
                render_code_block(&plain_quote_text, escape_player_text_in_code, dialect);
            format!("{}\n{quote_code_block_text}", escape_bbcode(attribution))
        }
        // BBCode has no table syntax that all forums support.
        DocumentBlock::Table(_) => render_block_as_code(escape_player_text_in_code),
        DocumentBlock::AuditDetails(_) => {
            let audit_details_code_block = render_block_as_code(escape_generated_text_in_code);
            match dialect.spoiler_tag {
                Some(spoiler_tag_name) => {
                    format!(
                        "{AUDIT_DETAILS_HEADING}:\n[{spoiler_tag_name}]{audit_details_code_block}[/{spoiler_tag_name}]"
                    )
                }
                None => format!("{AUDIT_DETAILS_HEADING}:\n{audit_details_code_block}"),
            }
        }
        DocumentBlock::Board(_)
        | DocumentBlock::Code(_)
        | DocumentBlock::OrderForm(_)
        | DocumentBlock::AuditableStatement { .. }
        | DocumentBlock::Fingerprint(_)
        | DocumentBlock::KeepTogetherGroup(_) => {
            render_block_as_code(escape_generated_text_in_code)
        }
    };
    // Orders and audits read the full-width sign as `<`.
    if dialect.truncates_at_angle_bracket { block_bbcode.replace('<', "＜") } else { block_bbcode }
}
