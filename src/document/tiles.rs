//! Counters, piles and cards, for a picture or a page of a game that has no board.

/// A titled row of tiles, which wraps.
#[derive(Clone, Debug, PartialEq)]
pub struct CardOrCounterTileGroup {
    pub title: String,
    pub tiles: Vec<DisplayTile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DisplayTile {
    pub tile_kind: CardOrCounterTileKind,
    pub main_text: String,
    /// Smaller text below `main_text`. It may be empty.
    pub caption: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardOrCounterTileKind {
    /// The value of a counter.
    Counter,
    /// Something that is face down, or the number of such things.
    FaceDown,
    /// A card or a roll that the reader may see.
    FaceUp,
}

impl DisplayTile {
    pub fn new(
        tile_kind: CardOrCounterTileKind,
        main_text: impl ToString,
        tile_caption: impl Into<String>,
    ) -> Self {
        Self { tile_kind, main_text: main_text.to_string(), caption: tile_caption.into() }
    }
}
