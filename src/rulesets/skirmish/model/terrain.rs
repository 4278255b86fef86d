//! Terrain (CQ5, CQ10).

use crate::input::keywords;
use crate::rules::{Bounds, Shape, TerrainProperties, geometry};

keywords! {
    TerrainKind, "a kind of terrain" { Rough = "rough", Woods = "woods", Hedge = "hedge", Wall = "wall", Building = "building" }
}

impl TerrainKind {
    /// Whether it blocks both movement and sight. All other kinds are difficult ground.
    fn blocks_movement_and_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Building)
    }

    fn gives_cover(self) -> bool {
        matches!(self, Self::Woods | Self::Hedge)
    }
}

impl TerrainProperties for TerrainKind {
    fn is_linear(self) -> bool {
        matches!(self, Self::Wall | Self::Hedge)
    }

    fn get_map_symbol(self) -> char {
        [':', '*', '"', '+', '#'][self as usize]
    }
}

pub type SkirmishTerrainFeature = geometry::Feature<TerrainKind>;

/// The shapes of the terrain, grouped by effect.
pub struct TerrainLayout {
    /// Walls are axis-aligned, so these are all rectangles.
    pub wall_and_building_bounds: Vec<Bounds>,
    pub difficult_areas: Vec<Shape>,
    pub cover_areas: Vec<Shape>,
}

impl TerrainLayout {
    pub fn from_features(terrain_features: &[SkirmishTerrainFeature]) -> Self {
        let select_shapes = |kind_filter: fn(TerrainKind) -> bool| {
            terrain_features
                .iter()
                .filter(move |terrain_feature| kind_filter(terrain_feature.kind))
                .map(SkirmishTerrainFeature::compute_shape)
        };
        Self {
            wall_and_building_bounds: select_shapes(TerrainKind::blocks_movement_and_sight)
                .map(|obstacle_shape| obstacle_shape.bounds)
                .collect(),
            difficult_areas: select_shapes(|terrain_kind| {
                !terrain_kind.blocks_movement_and_sight()
            })
            .collect(),
            cover_areas: select_shapes(TerrainKind::gives_cover).collect(),
        }
    }
}
