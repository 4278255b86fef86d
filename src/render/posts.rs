//! Splits a report into posts that fit a forum's length limit. Code blocks are never split.

use super::colour::ColourMode;
use super::style::{Markup, PostStyle};
use crate::document::{Document, DocumentBlock, DocumentTable};

/// Text is split only if half of it is longer than this many bytes.
const MIN_SPLIT_HALF_LENGTH: usize = 40;

/// Returns the length of `post_text` in UTF-16 code units, the strictest count that a forum uses.
pub fn measure_post_length(post_text: &str) -> usize {
    post_text.chars().map(char::len_utf16).sum()
}

impl Document {
    /// Renders plain text for a terminal or a mail: [`Document::to_markup`] with [`Markup::Text`].
    pub fn to_text(&self, colour_mode: ColourMode) -> String {
        self.to_markup(Markup::Text(colour_mode))
    }

    /// Renders the whole document as one post. [`Document::to_posts`] splits a long one.
    pub fn to_markup(&self, post_style: impl Into<PostStyle>) -> String {
        post_style.into().render_blocks(&self.blocks) + "\n"
    }

    /// Returns posts of at most `max_post_length` characters, unless a single board or form is longer.
    pub fn to_posts(
        &self,
        post_style: impl Into<PostStyle>,
        max_post_length: usize,
    ) -> Vec<String> {
        let mut splitter = PostSplitter::new(post_style.into(), max_post_length);
        splitter.append_document(self);
        splitter.into_posts()
    }
}

/// Fills posts with the blocks of documents, which are added one at a time.
pub struct PostSplitter {
    post_style: PostStyle,
    max_post_length: usize,
    posts: Vec<String>,
    last_post_length: usize,
}

impl PostSplitter {
    pub fn new(post_style: PostStyle, max_post_length: usize) -> Self {
        Self { post_style, max_post_length, posts: Vec::new(), last_post_length: 0 }
    }

    pub fn append_document(&mut self, document: &Document) {
        for block in &document.blocks {
            let block_separator = self.post_style.get_separator_before(block);
            for chunk_text in render_block_chunks(block, self.post_style, self.max_post_length) {
                let chunk_utf16_length = measure_post_length(&chunk_text);
                self.last_post_length += block_separator.len() + chunk_utf16_length;
                match self.posts.last_mut() {
                    Some(last_post) if self.last_post_length < self.max_post_length => {
                        last_post.extend([block_separator, &chunk_text])
                    }
                    _ => {
                        self.append_newline_to_last_post();
                        self.posts.push(chunk_text);
                        self.last_post_length = chunk_utf16_length;
                    }
                }
            }
        }
    }

    fn append_newline_to_last_post(&mut self) {
        if let Some(last_post) = self.posts.last_mut() {
            *last_post = [last_post, "\n"].concat();
        }
    }

    pub fn into_posts(mut self) -> Vec<String> {
        self.append_newline_to_last_post();
        self.posts
    }
}

/// Renders `block` as one chunk if it fits, and otherwise smaller, or as several of its kind.
fn render_block_chunks(
    block: &DocumentBlock,
    post_style: PostStyle,
    max_post_length: usize,
) -> Vec<String> {
    let rendered_block = post_style.render_block(block);
    if measure_post_length(&rendered_block) < max_post_length {
        return vec![rendered_block];
    }
    if let DocumentBlock::Board(_) = block {
        let narrow_style = PostStyle { line_width: PostStyle::MIN_LINE_WIDTH, ..post_style };
        return vec![narrow_style.render_block(block)];
    }
    split_block(block).map_or(vec![rendered_block], |smaller_blocks| {
        let rendered_chunks = smaller_blocks.iter().flat_map(|smaller_block| {
            render_block_chunks(smaller_block, post_style, max_post_length)
        });
        rendered_chunks.filter(|chunk_text| !chunk_text.is_empty()).collect()
    })
}

fn split_block(block: &DocumentBlock) -> Option<Vec<DocumentBlock>> {
    let block_halves = match block {
        DocumentBlock::KeepTogetherGroup(grouped_blocks) => return Some(grouped_blocks.clone()),
        DocumentBlock::TilesWithTextFallback { fallback_block: text_block, .. } => {
            return split_block(text_block);
        }
        DocumentBlock::Table(DocumentTable { column_headings, rows }) => split_items_in_half(rows)?
            .map(|half_of_rows| {
                DocumentBlock::Table(DocumentTable {
                    column_headings: column_headings.clone(),
                    rows: half_of_rows,
                })
            }),
        DocumentBlock::Summary(summary_lines) => {
            split_items_in_half(summary_lines)?.map(DocumentBlock::Summary)
        }
        DocumentBlock::List(intro_text, list_items) => match split_items_in_half(list_items) {
            Some([first_half, second_half]) => [
                DocumentBlock::List(intro_text.clone(), first_half),
                DocumentBlock::List(String::new(), second_half),
            ],
            None => [intro_text.clone(), list_items.concat()].map(DocumentBlock::Paragraph),
        },
        DocumentBlock::AuditDetails(audit_detail_blocks) => {
            split_items_in_half(audit_detail_blocks)?.map(DocumentBlock::AuditDetails)
        }
        DocumentBlock::Paragraph(paragraph_text) => {
            split_text_in_half(paragraph_text)?.map(DocumentBlock::Paragraph)
        }
        DocumentBlock::PlayerQuote { attribution, quoted_text } => split_text_in_half(quoted_text)?
            .map(|quoted_text_half| DocumentBlock::PlayerQuote {
                attribution: attribution.clone(),
                quoted_text: quoted_text_half,
            }),
        _ => return None,
    };
    Some(block_halves.into())
}

fn split_items_in_half<T: Clone>(items: &[T]) -> Option<[Vec<T>; 2]> {
    let (first_half, second_half) = items.split_at(items.len() / 2);
    (!first_half.is_empty()).then(|| [first_half.into(), second_half.into()])
}

/// Splits `text` in two, at a space shortly before its middle if there is one.
fn split_text_in_half(text: &str) -> Option<[String; 2]> {
    let middle_offset = text.floor_char_boundary(text.len() / 2);
    let (first_half, second_half) = text.split_at(
        text[..middle_offset]
            .rfind(' ')
            .filter(|&space_index| space_index > middle_offset / 2)
            .unwrap_or(middle_offset),
    );
    (middle_offset > MIN_SPLIT_HALF_LENGTH)
        .then(|| [first_half.into(), second_half.trim_start().into()])
}
