//! Named pieces of terrain, of whatever kinds a game has.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::bounds::Bounds;
use super::length::{INCH, Length};
use super::point::Point;
use super::read::read_point;
use super::shape::Shape;
use crate::document;
use crate::input::{Diagnostic, Diagnostics, DomainError, FieldReader, Keyword, YamlNode};
use crate::rules::error::{RulesError, ValueSyntaxHint};
use crate::rules::identifier::Identifier;

pub const MAX_FEATURE_COUNT: usize = 64;

/// A game's kinds of terrain, in the order that they are drawn.
pub trait TerrainProperties: Keyword + Ord {
    fn is_linear(self) -> bool;
    fn get_map_symbol(self) -> char;
}

/// A box between two opposite corners, or a line between its ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature<Kind> {
    pub name: Identifier,
    #[serde(rename = "type")]
    pub kind: Kind,
    #[serde(rename = "from")]
    pub start_point: Point,
    #[serde(rename = "to")]
    pub end_point: Point,
}

impl<Kind: TerrainProperties> Feature<Kind> {
    /// A line has a thickness, so that no piece can stop exactly on it and cross it without penalty.
    pub const LINEAR_FEATURE_THICKNESS: Length = INCH / 5;

    pub fn compute_shape(&self) -> Shape {
        if self.kind.is_linear() {
            Shape::from_line(self.start_point, self.end_point, Self::LINEAR_FEATURE_THICKNESS)
        } else {
            Bounds::from_corners(self.start_point, self.end_point).into()
        }
    }

    /// Returns its centre, rounded toward `rounding_origin`.
    pub fn get_centre_rounded_toward(&self, rounding_origin: Point) -> Point {
        rounding_origin
            + ((self.start_point - rounding_origin) + (self.end_point - rounding_origin))
                .scale_by_ratio(1, 2)
    }

    /// Reads a scenario's `terrain`. `check_feature` is the game's own validation of a feature.
    pub fn read_terrain_features(
        terrain_node: Option<&YamlNode>,
        diagnostics: &mut Diagnostics,
        check_feature: impl Fn(&Self) -> Result<(), DomainError>,
    ) -> Vec<Self> {
        let (terrain_entries, mut features) = (
            terrain_node
                .and_then(|terrain_node| diagnostics.ok_or_record(terrain_node.iter_entries())),
            Vec::new(),
        );
        for (name_node, feature_node) in terrain_entries.into_iter().flatten() {
            if features.len() == MAX_FEATURE_COUNT {
                diagnostics.add(name_node.create_diagnostic(RulesError::TooManyTerrainFeatures {
                    max_feature_count: MAX_FEATURE_COUNT,
                }));
                break;
            }
            let feature_result = Self::read_feature(&name_node, feature_node, diagnostics)
                .and_then(|feature| {
                    check_feature(&feature)
                        .map(|()| feature)
                        .map_err(|check_error| name_node.create_diagnostic(check_error))
                });
            features.extend(diagnostics.ok_or_record(feature_result));
        }
        features
    }

    fn read_feature(
        name_node: &YamlNode,
        feature_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Diagnostic> {
        let mut feature_field_reader = FieldReader::new(feature_node).map_err(|diagnostic| {
            diagnostic.with_hint(ValueSyntaxHint::TerrainFeature.get_hint_text())
        })?;
        let terrain_kind =
            feature_field_reader.require_field("type").and_then(YamlNode::parse_keyword);
        let [start_point, end_point] = ["from", "to"]
            .map(|point_key| feature_field_reader.require_field(point_key).and_then(read_point));
        feature_field_reader.diagnose_unknown_keys(diagnostics);
        Ok(Self {
            name: Identifier::read(name_node)?,
            kind: terrain_kind?,
            start_point: start_point?,
            end_point: end_point?,
        })
    }

    /// # Errors
    /// If it is off `table_bounds`, or has no size.
    pub fn check_bounds_and_size(&self, table_bounds: Bounds) -> Result<(), RulesError> {
        let (
            Self { name: feature_name, kind: terrain_kind, start_point, end_point },
            table_size,
            extent_vector,
        ) = (*self, table_bounds.max_corner, self.end_point - self.start_point);
        let meets_minimum_size = if terrain_kind.is_linear() {
            extent_vector.length() >= INCH
        } else {
            extent_vector.x.abs().min(extent_vector.y.abs()) >= INCH / 2
        };
        if start_point.x.max(end_point.x) > table_size.x
            || start_point.y.max(end_point.y) > table_size.y
        {
            Err(RulesError::FeatureOffTable { feature_name, table_size })
        } else if !meets_minimum_size {
            Err(RulesError::FeatureTooThin { feature_name })
        } else {
            Ok(())
        }
    }

    /// Returns its line under a scenario's `terrain`.
    pub fn write_yaml(&self) -> String {
        format!(
            "  {}: {{type: {}, from: {}, to: {}}}",
            self.name,
            self.kind.name(),
            self.start_point.to_yaml(),
            self.end_point.to_yaml()
        )
    }

    pub fn to_drawable_terrain_features(
        terrain_features: &[Self],
        objective_names: &[Identifier],
    ) -> impl Iterator<Item = document::TerrainFeature> {
        let mut sorted_terrain_features = terrain_features.to_vec();
        sorted_terrain_features.sort_by_key(|feature| feature.kind);
        sorted_terrain_features.into_iter().map(|feature| document::TerrainFeature {
            name: feature.name.to_string(),
            is_objective: objective_names.contains(&feature.name),
            kind_name: feature.kind.name(),
            fill_character: feature.kind.get_map_symbol(),
            outline: feature.compute_shape().get_corners().map(Into::into),
        })
    }
}

impl<Kind: TerrainProperties> fmt::Display for Feature<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} ({} from {} to {})",
            self.name,
            self.kind.name(),
            self.start_point,
            self.end_point
        )
    }
}
