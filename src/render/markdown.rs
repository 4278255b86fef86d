//! Reports as Markdown. Boards and players' quotations go in code blocks.

use super::colour::ColourMode;
use super::escape::{
    WORD_JOINER, escape_generated_text_in_code, escape_player_text_in_code, escape_prose,
    split_code_spans, to_line_with_plain_spaces,
};
use super::forum::MarkdownDialect;
use super::text::AUDIT_DETAILS_HEADING;
use super::{table, text};
use crate::document::{DocumentBlock, DocumentTable};

fn escape_markdown(text: &str) -> String {
    let mut escaped_markdown = String::with_capacity(text.len());
    for character in escape_prose(&to_line_with_plain_spaces(text)).chars() {
        escaped_markdown.extend("\\`*_[]<>#|~$^".contains(character).then_some('\\'));
        escaped_markdown.push(character);
    }
    escaped_markdown
}

fn render_inline_code(code_text: &str) -> String {
    format!("`{}`", escape_player_text_in_code(&to_line_with_plain_spaces(code_text)))
}

fn render_text_with_code_spans(text_with_backticks: &str) -> String {
    let render_span = |(is_code, span_text): (bool, &str)| {
        if is_code { render_inline_code(span_text) } else { escape_markdown(span_text) }
    };
    let markdown: String =
        split_code_spans(text_with_backticks.trim_start()).map(render_span).collect();
    let after_digits =
        markdown.trim_start_matches(|possible_digit: char| possible_digit.is_ascii_digit());
    // A line with this prefix would be parsed as a list item.
    match after_digits.starts_with(['.', ')', '-', '+', '=']) {
        true => format!("{}\\{after_digits}", &markdown[..markdown.len() - after_digits.len()]),
        false => markdown,
    }
}

fn render_list(intro_text: &str, item_texts: &[String]) -> String {
    let items_markdown: String = item_texts
        .iter()
        .map(|item_text| format!("\n- {}", render_text_with_code_spans(item_text)))
        .collect();
    format!("{}\n{items_markdown}", render_text_with_code_spans(intro_text)).trim_start().into()
}

fn render_table(DocumentTable { column_headings, rows }: &DocumentTable) -> String {
    let render_row = |row_cell_texts: &mut dyn Iterator<Item = &str>| {
        row_cell_texts
            .map(|cell_text| format!("| {} ", escape_markdown(cell_text.trim())))
            .collect::<String>()
            + "|"
    };
    let body_row_lines = rows
        .iter()
        .map(|row_cell_texts| render_row(&mut row_cell_texts.iter().map(String::as_str)));
    let header_lines = [
        render_row(&mut column_headings.iter().copied()),
        "|---".repeat(column_headings.len()) + "|",
    ];
    header_lines.into_iter().chain(body_row_lines).collect::<Vec<_>>().join("\n")
}

fn render_code_block(escaped_text: &str, dialect: MarkdownDialect) -> String {
    if dialect.has_code_fences {
        format!("```\n{escaped_text}\n```")
    } else {
        // The invisible paragraph ends any list above, which indented lines would continue.
        format!("{WORD_JOINER}\n\n{}", textwrap::indent(escaped_text, "    "))
    }
}

pub(super) fn render_block(
    block: &DocumentBlock,
    dialect: MarkdownDialect,
    line_width: usize,
) -> String {
    let render_plain_text = || text::render_block(block, ColourMode::Off, line_width);
    let render_generated_code =
        || render_code_block(&escape_generated_text_in_code(&render_plain_text()), dialect);
    match block {
        DocumentBlock::Title(title_text) => format!("### {}", escape_markdown(title_text)),
        DocumentBlock::Warning(warning_text) => format!("**{}**", escape_markdown(warning_text)),
        DocumentBlock::Summary(summary_lines) => render_list("", summary_lines),
        DocumentBlock::Paragraph(paragraph_text) => render_text_with_code_spans(paragraph_text),
        DocumentBlock::Link { intro_text, url } => {
            format!("{} <{url}>", render_text_with_code_spans(intro_text))
        }
        DocumentBlock::List(intro_text, item_texts) => render_list(intro_text, item_texts),
        DocumentBlock::TilesWithTextFallback { fallback_block: text_block, .. } => {
            render_block(text_block, dialect, line_width)
        }
        DocumentBlock::PlayerQuote { attribution, quoted_text } => format!(
            "{}\n\n{}",
            escape_markdown(attribution),
            render_code_block(
                &escape_player_text_in_code(&text::render_quote(quoted_text, line_width)),
                dialect
            )
            .trim_start_matches([WORD_JOINER, '\n'])
        ),
        DocumentBlock::Table(table)
            if dialect.has_tables && !table::is_too_narrow_for_columns(line_width) =>
        {
            render_table(table)
        }
        // Unlike a code block, these lines wrap to any screen, and need no padding.
        DocumentBlock::Table(table)
            if !dialect.has_tables
                && let Some(combat_log_lines) = table.to_combat_log_lines() =>
        {
            render_list("Log:", &combat_log_lines)
        }
        DocumentBlock::Table(_) => {
            render_code_block(&escape_player_text_in_code(&render_plain_text()), dialect)
        }
        // An audit takes no statement from an indented line, which could be a player's.
        DocumentBlock::AuditableStatement {
            value_label: statement_label,
            auditable_value: statement_value,
        } if !dialect.has_code_fences => {
            render_inline_code(&format!("{statement_label} {statement_value}"))
        }
        DocumentBlock::Fingerprint(_) if !dialect.has_code_fences => {
            render_inline_code(&render_plain_text())
        }
        DocumentBlock::AuditDetails(audit_detail_blocks) if !dialect.has_code_fences => {
            let rendered_blocks =
                audit_detail_blocks.iter().map(|block| render_block(block, dialect, line_width));
            format!(
                "{AUDIT_DETAILS_HEADING}:\n\n{}",
                rendered_blocks.collect::<Vec<_>>().join("\n\n")
            )
        }
        DocumentBlock::AuditDetails(_) if dialect.has_details_element => format!(
            "<details><summary>{AUDIT_DETAILS_HEADING}</summary>\n\n{}\n\n</details>",
            render_generated_code()
        ),
        DocumentBlock::AuditDetails(_) => {
            format!("{AUDIT_DETAILS_HEADING}:\n{}", render_generated_code())
        }
        DocumentBlock::Board(_)
        | DocumentBlock::Code(_)
        | DocumentBlock::OrderForm(_)
        | DocumentBlock::AuditableStatement { .. }
        | DocumentBlock::Fingerprint(_)
        | DocumentBlock::KeepTogetherGroup(_) => render_generated_code(),
    }
}
