//! The markup and the line width of a post.

use super::colour::ColourMode;
use super::forum::{Forum, ForumMarkupDialect, GITHUB_MARKDOWN_DIALECT, PHPBB_BBCODE_DIALECT};
use super::{bbcode, markdown, text};
use crate::document::{DocumentBlock, REPORT_LINE_WIDTH};

/// The output format of a post.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// Wrapped plain text, for a terminal or a mail.
    Text(ColourMode),
    /// Markdown with tables and `<details>`, as on GitHub.
    Markdown,
    /// BBCode with only the tags that a stock phpBB has.
    BbCode,
    /// The markup that one forum has by default.
    Forum(Forum),
}

/// How a document is written as a post. A [`Markup`] converts to one that is 80 columns wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PostStyle {
    /// The output format.
    pub markup: Markup,
    /// The width of text, tables and boards in columns. A hash or a command is never split.
    pub line_width: usize,
}

impl From<Markup> for PostStyle {
    fn from(markup_format: Markup) -> Self {
        Self { markup: markup_format, line_width: REPORT_LINE_WIDTH }
    }
}

impl PostStyle {
    /// The width that suits a phone. No board can be drawn narrower.
    pub const MIN_LINE_WIDTH: usize = 40;

    pub(super) fn render_block(self, block: &DocumentBlock) -> String {
        if let DocumentBlock::KeepTogetherGroup(grouped_blocks) = block {
            return self.render_blocks(grouped_blocks);
        }
        let dialect = match self.markup {
            Markup::Text(colour_mode) => {
                return text::render_block(block, colour_mode, self.line_width);
            }
            Markup::Markdown => ForumMarkupDialect::Markdown(GITHUB_MARKDOWN_DIALECT),
            Markup::BbCode => ForumMarkupDialect::BbCode(PHPBB_BBCODE_DIALECT),
            Markup::Forum(target_forum) => target_forum.dialect,
        };
        match dialect {
            ForumMarkupDialect::Markdown(markdown_dialect) => {
                markdown::render_block(block, markdown_dialect, self.line_width)
            }
            ForumMarkupDialect::BbCode(bbcode_dialect) => {
                bbcode::render_block(block, bbcode_dialect, self.line_width)
            }
        }
    }

    pub(super) fn render_blocks(self, blocks: &[DocumentBlock]) -> String {
        let mut post_text = String::new();
        self.append_blocks(&mut post_text, blocks);
        post_text
    }

    pub(crate) fn append_blocks(self, post_text: &mut String, blocks: &[DocumentBlock]) {
        for block in blocks {
            post_text.extend((!post_text.is_empty()).then(|| self.get_separator_before(block)));
            *post_text += &self.render_block(block);
        }
    }

    /// In plain text, a warning and a summary directly follow the title.
    pub(super) fn get_separator_before(self, block: &DocumentBlock) -> &'static str {
        match (self.markup, block) {
            (Markup::Text(_), DocumentBlock::Warning(_) | DocumentBlock::Summary(_)) => "\n",
            _ => "\n\n",
        }
    }
}
