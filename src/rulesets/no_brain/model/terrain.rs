//! The terrain of a scenario's squares (AQ37 to AQ40).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::square::{Square, SquareSet};
use crate::input::{Keyword, keywords};

/// What each die loses against a figure in cover (AQ40).
pub const COVER_PENALTY: u32 = 1;

keywords! {
    TerrainKind, "a kind of terrain" { Blocked = "blocked", Cover = "cover" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<Square, TerrainKind>")]
pub struct TerrainBySquare {
    pub blocked_squares: SquareSet,
    pub cover_squares: SquareSet,
}

impl TerrainBySquare {
    pub fn get_squares_of_kind(self, terrain_kind: TerrainKind) -> SquareSet {
        match terrain_kind {
            TerrainKind::Blocked => self.blocked_squares,
            TerrainKind::Cover => self.cover_squares,
        }
    }

    /// Iterates over the squares that have terrain, the blocked ones first.
    pub fn iter_squares(self) -> impl Iterator<Item = (Square, TerrainKind)> {
        TerrainKind::ALL.iter().flat_map(move |&terrain_kind| {
            self.get_squares_of_kind(terrain_kind).iter().map(move |square| (square, terrain_kind))
        })
    }

    /// Returns what each die loses against the figures on `target_square`.
    pub fn get_cover_penalty(self, target_square: Square) -> u32 {
        u32::from(self.cover_squares.contains(target_square)) * COVER_PENALTY
    }
}

impl From<BTreeMap<Square, TerrainKind>> for TerrainBySquare {
    fn from(terrain_kinds_by_square: BTreeMap<Square, TerrainKind>) -> Self {
        let mut terrain_by_square = Self::default();
        for (square, terrain_kind) in terrain_kinds_by_square {
            terrain_by_square
                .blocked_squares
                .set_membership(square, terrain_kind == TerrainKind::Blocked);
            terrain_by_square
                .cover_squares
                .set_membership(square, terrain_kind == TerrainKind::Cover);
        }
        terrain_by_square
    }
}

impl Serialize for TerrainBySquare {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter_squares())
    }
}
