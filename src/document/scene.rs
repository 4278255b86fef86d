//! A drawable model of a board, independent of the output format.

#[derive(Clone, Debug, PartialEq)]
pub struct BoardScene {
    pub layout: BoardLayout,
    /// The display names of the red side and the blue side.
    pub side_names: [String; 2],
    /// What has just happened, or is planned. Only pictures show it.
    pub annotations: Vec<BoardAnnotation>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BoardLayout {
    Grid(Grid),
    Map(Map),
}

/// The icon of a piece in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceIcon {
    Crown,
    Sword,
    Axe,
    Spear,
    Bow,
    Gun,
    Horse,
    Shield,
    Cross,
}

/// Squares or hexes, named by file letter and rank number, with rank 1 at the bottom.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// With hexes, files b, d, f and so on are offset half a hex above the others.
    pub is_hex_grid: bool,
    pub file_count: usize,
    pub rank_count: usize,
    pub occupied_cells: Vec<OccupiedGridCell>,
    /// The icon and name of each symbol. With no icon, a picture shows the symbol itself.
    pub symbol_legend: Vec<(char, Option<PieceIcon>, String)>,
    /// Cells of the same kind are consecutive.
    pub terrain_cells: Vec<GridTerrainCell>,
}

impl Grid {
    pub fn find_terrain_cell(
        &self,
        file_index: usize,
        rank_index: usize,
    ) -> Option<&GridTerrainCell> {
        self.terrain_cells.iter().find(|terrain_cell| {
            (terrain_cell.file_index, terrain_cell.rank_index) == (file_index, rank_index)
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GridTerrainCell {
    pub file_index: usize,
    pub rank_index: usize,
    pub kind_name: &'static str,
    /// Fills the cell in text.
    pub fill_character: char,
    /// Selects the texture in a picture, as a [`TerrainFeature`]'s fill character does.
    pub texture_character: char,
}

/// A square or hex that contains up to four of one side's pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct OccupiedGridCell {
    pub file_index: usize,
    pub rank_index: usize,
    pub side_index: usize,
    pub piece_symbols: Vec<char>,
}

pub fn get_file_letter(file_index: usize) -> char {
    char::from(b'a' + file_index as u8)
}

/// Returns a cell's name, such as `c4`.
pub fn format_cell_name(file_index: usize, rank_index: usize) -> String {
    format!("{}{}", get_file_letter(file_index), rank_index + 1)
}

pub const UNITS_PER_INCH: i32 = 100;

/// A tabletop map. Lengths are hundredths of an inch, east and north of its south-west corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub size_in_units: [i32; 2],
    /// Later features are drawn over earlier ones.
    pub terrain_features: Vec<TerrainFeature>,
    pub pieces: Vec<MapPiece>,
}

impl Map {
    /// Whether its pieces are units with bases, rather than single figures.
    pub(crate) fn has_bases(&self) -> bool {
        self.pieces.iter().any(|piece| piece.base_outline.is_some())
    }
}

/// The corners of a convex shape, clockwise. A base's first two are its front.
pub type QuadrilateralOutline = [[i32; 2]; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainFeature {
    pub name: String,
    pub kind_name: &'static str,
    /// The fill character in a text map, which also selects the texture in a picture.
    pub fill_character: char,
    pub outline: QuadrilateralOutline,
    pub is_objective: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapPiece {
    pub side_index: usize,
    /// A leading unit's label ends in `G`. A picture shows a crown instead.
    pub short_label: String,
    pub name: String,
    pub icon: PieceIcon,
    pub position: [i32; 2],
    /// `None` if the piece is a single figure, one inch in diameter.
    pub base_outline: Option<QuadrilateralOutline>,
    /// The direction in 45° steps clockwise from north.
    pub facing_octant: Option<usize>,
    /// The current and the initial strength.
    pub current_and_initial_strength: [u8; 2],
    pub is_leader: bool,
    /// A short status, such as "fleeing".
    pub status_note: String,
}

/// An arrow, or a badge at one position.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardAnnotation {
    /// The side whose piece moved, attacked or was hit.
    pub side_index: usize,
    pub kind: AnnotationKind,
    /// Positions on a map, or files and ranks.
    pub board_positions: Vec<[i32; 2]>,
    /// For example, the number of pieces lost, or a piece's label.
    pub label: String,
    /// The roster text for a removed piece, shown below a map. Empty for any other annotation.
    pub removed_piece_description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AnnotationKind {
    Move,
    Retreat,
    Shot,
    Melee,
    Damage,
    Loss,
}

impl BoardAnnotation {
    pub fn new_arrow(
        side_index: usize,
        annotation_kind: AnnotationKind,
        start_position: impl Into<[i32; 2]>,
        end_position: impl Into<[i32; 2]>,
    ) -> Self {
        Self::from_points(
            side_index,
            annotation_kind,
            vec![start_position.into(), end_position.into()],
        )
    }

    pub fn from_points(
        side_index: usize,
        annotation_kind: AnnotationKind,
        board_positions: Vec<[i32; 2]>,
    ) -> Self {
        Self {
            side_index,
            kind: annotation_kind,
            board_positions,
            label: String::new(),
            removed_piece_description: String::new(),
        }
    }

    pub fn new_badge(
        side_index: usize,
        annotation_kind: AnnotationKind,
        badge_coordinates: impl Into<[i32; 2]>,
        badge_text: String,
    ) -> Self {
        Self {
            label: badge_text,
            ..Self::from_points(side_index, annotation_kind, vec![badge_coordinates.into()])
        }
    }
}
