//! The models of a report and of a board, independent of games and output formats.

mod blocks;
mod combat_log;
pub mod order_menu;
mod phrases;
mod scene;
pub mod summary;
mod tiles;
pub mod wrap;

pub use self::blocks::{Document, DocumentBlock, DocumentTable};
pub use self::combat_log::{CombatLog, CombatLogRow, format_dice_number_range};
pub use self::phrases::{
    capitalize, format_alternatives, format_count, format_list, is_unsafe_char,
    replace_unsafe_chars, sanitize_user_text, to_single_line,
};
pub use self::scene::{
    AnnotationKind, BoardAnnotation, BoardLayout, BoardScene, Grid, GridTerrainCell, Map, MapPiece,
    OccupiedGridCell, PieceIcon, QuadrilateralOutline, TerrainFeature, UNITS_PER_INCH,
    format_cell_name, get_file_letter,
};
pub use self::tiles::{CardOrCounterTileGroup, CardOrCounterTileKind, DisplayTile};
pub use self::wrap::REPORT_LINE_WIDTH;
