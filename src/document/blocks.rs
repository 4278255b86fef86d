//! The document model from which every format is rendered. Its strings are plain text, not markup.

use super::scene::BoardScene;
use super::tiles::CardOrCounterTileGroup;
use crate::format::Fingerprint;

#[derive(Clone, Debug, PartialEq)]
pub enum DocumentBlock {
    Title(String),
    /// A prominent notice, which pictures also show.
    Warning(String),
    /// What happened, in a few short lines below the title. Pictures also show it.
    Summary(Vec<String>),
    Paragraph(String),
    /// A URL that the program supplies, with a lead-in.
    Link {
        intro_text: String,
        url: String,
    },
    /// A lead-in and its items.
    List(String, Vec<String>),
    /// Text written by a player, delimited so that it cannot be mistaken for the report's own.
    PlayerQuote {
        attribution: String,
        quoted_text: String,
    },
    Table(DocumentTable),
    Board(BoardScene),
    /// Pictures and the order page show `tile_groups`. Other formats show `fallback_block`.
    TilesWithTextFallback {
        tile_groups: Vec<CardOrCounterTileGroup>,
        fallback_block: Box<DocumentBlock>,
    },
    /// Lines to copy, which must not be rewrapped, such as a command.
    Code(String),
    /// Orders to fill in. Only its comments may be rewrapped.
    OrderForm(String),
    /// A labelled value that an audit reads, such as a hash.
    AuditableStatement {
        value_label: String,
        auditable_value: String,
    },
    /// The last line of a report.
    Fingerprint(Fingerprint),
    /// Blocks that stay in one post, if they fit in one.
    KeepTogetherGroup(Vec<DocumentBlock>),
    /// Details that only someone checking the dice needs.
    AuditDetails(Vec<DocumentBlock>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct DocumentTable {
    pub column_headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl From<DocumentBlock> for Document {
    fn from(block: DocumentBlock) -> Self {
        Self { blocks: vec![block] }
    }
}

impl FromIterator<Self> for Document {
    fn from_iter<I: IntoIterator<Item = Self>>(documents: I) -> Self {
        Self { blocks: documents.into_iter().flat_map(|document| document.blocks).collect() }
    }
}

/// A report that is independent of any output format. Render it with [`Document::to_markup`],
/// [`Document::to_posts`], [`Document::to_page`] or [`Document::to_picture`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    #[doc(hidden)]
    pub blocks: Vec<DocumentBlock>,
}

impl Document {
    #[doc(hidden)]
    pub fn add_block(&mut self, block: DocumentBlock) {
        self.blocks.push(block);
    }

    /// Appends a paragraph. `paragraph_text` is plain text, and is escaped for each format.
    pub fn add_text(&mut self, paragraph_text: impl Into<String>) {
        self.add_block(DocumentBlock::Paragraph(paragraph_text.into()));
    }

    /// Adds a list, unless `item_texts` is empty.
    pub fn add_list(&mut self, intro_text: impl Into<String>, item_texts: Vec<String>) {
        if !item_texts.is_empty() {
            self.add_block(DocumentBlock::List(intro_text.into(), item_texts));
        }
    }

    /// Adds a list that pictures show as `tile_groups`, unless `item_texts` is empty.
    pub(crate) fn add_tiles_with_list_fallback(
        &mut self,
        intro_text: impl Into<String>,
        item_texts: Vec<String>,
        tile_groups: Vec<CardOrCounterTileGroup>,
    ) {
        if !item_texts.is_empty() {
            let fallback_block = Box::new(DocumentBlock::List(intro_text.into(), item_texts));
            self.add_block(DocumentBlock::TilesWithTextFallback { tile_groups, fallback_block });
        }
    }

    /// Appends a statement of `auditable_value`, which has no line breaks of its own.
    pub(crate) fn add_auditable_statement(
        &mut self,
        value_label: impl Into<String>,
        auditable_value: impl ToString,
    ) {
        self.add_block(DocumentBlock::AuditableStatement {
            value_label: value_label.into(),
            auditable_value: auditable_value.to_string(),
        });
    }

    /// Returns the first title, or an empty string.
    pub fn get_title(&self) -> &str {
        let first_title = self.blocks.iter().find_map(|block| match block {
            DocumentBlock::Title(title) => Some(title),
            _ => None,
        });
        first_title.map_or("", String::as_str)
    }

    /// Returns the index of the last board block, which is the one that a picture shows.
    pub(crate) fn find_last_board_index(&self) -> Option<usize> {
        self.blocks.iter().rposition(|block| matches!(block, DocumentBlock::Board(_)))
    }

    /// Whether its picture has a board or tiles, and not only text.
    pub(crate) fn has_board_or_tile_block(&self) -> bool {
        (self.blocks.iter()).any(|block| {
            matches!(block, DocumentBlock::Board(_) | DocumentBlock::TilesWithTextFallback { .. })
        })
    }

    /// Inserts a link to the checker page at `checker_page_url` before a report's last block, its fingerprint.
    pub fn insert_checker_link(&mut self, checker_page_url: &str) {
        let intro_text =
            "To check these dice with nothing installed, paste this report into".into();
        self.blocks.insert(
            self.blocks.len().saturating_sub(1),
            DocumentBlock::Link { intro_text, url: checker_page_url.into() },
        );
    }

    /// Moves the content of `other_document` to the end of this document.
    pub fn append(&mut self, other_document: Self) {
        self.blocks.extend(other_document.blocks);
    }
}
