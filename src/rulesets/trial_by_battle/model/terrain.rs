//! Terrain (BQ14) and static defences (B2).

use serde::{Deserialize, Serialize};

use super::unit_types::TerrainAccess;
use crate::input::keywords;
use crate::rules::{
    Bounds, Facing, INCH, Identifier, Length, Point, Shape, SideColor, TerrainProperties, geometry,
};

/// The length of stakes, and each side of an area defence (B3, BQ29).
const DEFENCE_LENGTH: Length = 6 * INCH;

keywords! {
    /// In the order that they are drawn.
    TerrainKind, "a kind of terrain" {
        Hill = "hill", Rough = "rough", Woods = "woods", Town = "town", Road = "road", Stream = "stream", River = "river",
        Lake = "lake", Bridge = "bridge", Ford = "ford", Wall = "wall", Hedge = "hedge",
    }
}

/// The effect of terrain on a unit that would touch it.
#[derive(Clone, Copy, PartialEq)]
pub enum Passability {
    Clear,
    Difficult,
    Impassable,
}

impl Passability {
    /// Pikes and guns cannot enter what only slows others (B1, B32, BQ23).
    pub fn from_difficult_terrain_access(terrain_access: TerrainAccess) -> Self {
        if terrain_access == TerrainAccess::ClearOnly { Self::Impassable } else { Self::Difficult }
    }
}

impl TerrainKind {
    pub fn get_passability(self, terrain_access: TerrainAccess) -> Passability {
        match self {
            Self::Hill | Self::Road | Self::Bridge | Self::Ford => Passability::Clear,
            Self::Woods if terrain_access == TerrainAccess::All => Passability::Clear,
            Self::Woods | Self::River | Self::Lake => Passability::Impassable,
            Self::Rough | Self::Town | Self::Stream | Self::Wall | Self::Hedge => {
                Passability::from_difficult_terrain_access(terrain_access)
            }
        }
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Stream | Self::River | Self::Lake)
    }

    /// BQ6
    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Woods | Self::Town | Self::Hill)
    }

    /// Whether this terrain makes `other_terrain_kind` clear where they overlap.
    fn makes_terrain_clear(self, other_terrain_kind: Self) -> bool {
        match self {
            Self::Bridge | Self::Ford => other_terrain_kind.is_water(),
            Self::Road => matches!(other_terrain_kind, Self::Woods | Self::Rough | Self::Town),
            _ => false,
        }
    }
}

impl TerrainProperties for TerrainKind {
    fn is_linear(self) -> bool {
        matches!(self, Self::Wall | Self::Hedge)
    }

    fn get_map_symbol(self) -> char {
        ['^', ':', '*', '#', '.', '~', '≈', '≈', '=', '-', '+', '"'][self as usize]
    }
}

pub type BattleTerrainFeature = geometry::Feature<TerrainKind>;

/// A fragment of a feature that affects movement.
#[derive(Clone, Copy)]
pub struct TerrainPatch {
    pub feature: BattleTerrainFeature,
    pub shape: Shape,
}

/// Returns the features that are not clear to every unit, minus their roads and crossings.
pub fn compute_terrain_patches(terrain_features: &[BattleTerrainFeature]) -> Vec<TerrainPatch> {
    let movement_hindering_features = terrain_features.iter().filter(|terrain_feature| {
        terrain_feature.kind.get_passability(TerrainAccess::ClearOnly) != Passability::Clear
    });
    let split_feature = |&terrain_feature: &BattleTerrainFeature| {
        let passage_shapes = terrain_features
            .iter()
            .filter(|passage_feature| {
                passage_feature.kind.makes_terrain_clear(terrain_feature.kind)
            })
            .map(BattleTerrainFeature::compute_shape);
        let fragment_shapes = passage_shapes.fold(
            vec![terrain_feature.compute_shape()],
            |fragment_shapes, passage_shape| {
                fragment_shapes
                    .iter()
                    .flat_map(|fragment_shape| {
                        fragment_shape.bounds.subtract_box(passage_shape.bounds)
                    })
                    .map(Shape::from)
                    .collect()
            },
        );
        fragment_shapes
            .into_iter()
            .map(move |patch_shape| TerrainPatch { feature: terrain_feature, shape: patch_shape })
    };
    movement_hindering_features.flat_map(split_feature).collect()
}

keywords! {
    DefenceKind, "a kind of defence" { Stakes = "stakes", Pits = "pits", Ditches = "ditches" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldDefence {
    pub name: Identifier,
    #[serde(rename = "type")]
    pub defence_kind: DefenceKind,
    /// Who places it. It hinders both sides alike (BQ29).
    pub side: SideColor,
    #[serde(rename = "at")]
    pub position: Point,
    /// Stakes are perpendicular to this. An area defence is always axis-aligned.
    pub facing: Facing,
}

impl FieldDefence {
    pub fn is_area_defence(&self) -> bool {
        self.defence_kind != DefenceKind::Stakes
    }

    /// Whether any part of it could overlap `area_bounds`.
    pub fn may_overlap_bounds(&self, area_bounds: Bounds) -> bool {
        Bounds::from_centre(
            self.position,
            DEFENCE_LENGTH / 2 + BattleTerrainFeature::LINEAR_FEATURE_THICKNESS,
        )
        .overlaps(area_bounds)
    }

    #[inline]
    pub fn get_shape(&self) -> Shape {
        if self.is_area_defence() {
            Shape::from_unit_base(self.position, Facing::North, DEFENCE_LENGTH, DEFENCE_LENGTH)
        } else {
            Shape::from_unit_base(
                self.position,
                self.facing,
                DEFENCE_LENGTH,
                BattleTerrainFeature::LINEAR_FEATURE_THICKNESS,
            )
        }
    }

    /// Returns the edge by which `unit_bounds` enters when moved by `displacement`, as an outward facing.
    pub fn find_entry_edge(&self, unit_bounds: Bounds, displacement: Point) -> Facing {
        let (defence_bounds, edge_facings) =
            (self.get_shape().bounds, [Facing::East, Facing::West, Facing::North, Facing::South]);
        if !self.is_area_defence() {
            return if self
                .facing
                .measure_forward_component(unit_bounds.get_centre() - self.position)
                < 0
            {
                self.facing.to_opposite()
            } else {
                self.facing
            };
        }
        let distances_to_defence_edges = [
            unit_bounds.min_corner.x - defence_bounds.max_corner.x,
            defence_bounds.min_corner.x - unit_bounds.max_corner.x,
            unit_bounds.min_corner.y - defence_bounds.max_corner.y,
            defence_bounds.min_corner.y - unit_bounds.max_corner.y,
        ];
        // Of the edges that it crosses inward, the one that it reaches last is the entry edge.
        let edge_distances_and_speeds = edge_facings
            .into_iter()
            .zip(distances_to_defence_edges)
            .map(|(edge_facing, distance_to_edge)| {
                (
                    edge_facing,
                    i64::from(distance_to_edge),
                    -edge_facing.to_direction_vector().dot(displacement),
                )
            });
        edge_distances_and_speeds
            .max_by_key(|&(_, distance_to_edge, approach_speed)| {
                (approach_speed > 0, distance_to_edge * 1_000_000 / approach_speed.max(1))
            })
            .map_or(Facing::South, |(edge_facing, ..)| edge_facing)
    }
}
