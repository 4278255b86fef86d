//! The parts of a scenario that hold for a whole game: options, troop types and terrain.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::errors::ScenarioError;
use super::options::{DEFAULT_MOVES_PER_TURN, Options};
use super::square::{Square, SquareSet};
use super::terrain::TerrainBySquare;
use super::troop_types::TroopTypes;
use super::type_definition::TypeDefinition;
use super::type_errors::TroopTypeError;
use super::type_keys::MAX_ATTACK_RANGE;
use super::type_names::TypeNames;
use crate::format::is_default;
use crate::input::Keyword;
use crate::rules::SideColor;
use crate::rules::SideDisplayNames;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "StoredScenarioConfig", into = "StoredScenarioConfig")]
pub struct ScenarioConfig {
    pub options: Options,
    pub troop_types: TroopTypes,
    pub terrain: TerrainBySquare,
    pub side_names: SideDisplayNames,
    /// For each distance and square, the other squares within that many steps on an open board.
    squares_within_by_distance: Box<[[SquareSet; 64]; MAX_ATTACK_RANGE as usize + 1]>,
}

#[derive(Serialize, Deserialize)]
struct StoredScenarioConfig {
    options: Options,
    #[serde(default, skip_serializing_if = "is_default")]
    terrain: TerrainBySquare,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "types")]
    type_definitions: Vec<TypeDefinition>,
}

impl ScenarioConfig {
    pub fn new(
        scenario_options: Options,
        troop_types: TroopTypes,
        terrain_by_square: TerrainBySquare,
    ) -> Self {
        let mut squares_within_by_distance = Box::new([[SquareSet::default(); 64]; _]);
        for origin_square in SquareSet::ALL.iter() {
            let mut squares_within_current_distance = SquareSet::from(origin_square);
            for squares_by_origin in squares_within_by_distance.iter_mut() {
                squares_by_origin[origin_square.index()] =
                    squares_within_current_distance & !SquareSet::from(origin_square);
                squares_within_current_distance = squares_within_current_distance
                    .add_passable_neighbours(SquareSet::ALL, scenario_options.is_hex_grid);
            }
        }
        Self {
            options: scenario_options,
            troop_types,
            terrain: terrain_by_square,
            side_names: SideDisplayNames::default(),
            squares_within_by_distance,
        }
    }

    /// Whether it uses anything that revision 1 of the rules lacks.
    pub fn has_house_rules(&self) -> bool {
        self.troop_types.has_scenario_type_definitions()
            || !is_default(&self.terrain)
            || self.options.moves_per_turn != DEFAULT_MOVES_PER_TURN
    }

    pub fn get_type_names(&self) -> &TypeNames {
        self.troop_types.get_names()
    }

    /// Returns the other squares within `max_step_count` steps of `origin_square`, whatever is between them. A
    /// diagonal is two steps (A12 to A14, AQ9, AQ37).
    pub fn get_squares_within(&self, origin_square: Square, max_step_count: u32) -> SquareSet {
        self.squares_within_by_distance[max_step_count as usize][origin_square.index()]
    }

    /// Returns the number of steps between two different squares, or `None` if no range is that long.
    pub fn find_distance_between_squares(
        &self,
        from_square: Square,
        to_square: Square,
    ) -> Option<usize> {
        self.squares_within_by_distance.iter().position(|squares_by_origin| {
            squares_by_origin[from_square.index()].contains(to_square)
        })
    }

    /// Returns the squares that figures may stand on and pass through (AQ37).
    pub fn get_passable_squares(&self) -> SquareSet {
        !self.terrain.blocked_squares
    }

    /// # Errors
    /// If `board` has figures on a blocked square, or of a type that is not defined.
    pub fn check_figures_on_board(&self, board: &Board) -> Result<(), ScenarioError> {
        let defined_figure_kinds = self.get_type_names().get_kinds();
        for (square, figure_group) in
            SideColor::ALL.iter().flat_map(|&side| board.iter_figure_groups(side))
        {
            if self.terrain.blocked_squares.contains(square) {
                return Err(ScenarioError::FiguresOnBlockedSquare { square });
            } else if figure_group
                .iter_kind_counts()
                .any(|(figure_kind, _)| !defined_figure_kinds.contains(&figure_kind))
            {
                return Err(ScenarioError::UndefinedTypeOnSquare { square });
            }
        }
        Ok(())
    }
}

impl TryFrom<StoredScenarioConfig> for ScenarioConfig {
    type Error = TroopTypeError;

    fn try_from(stored_scenario_config: StoredScenarioConfig) -> Result<Self, TroopTypeError> {
        let StoredScenarioConfig { options: scenario_options, terrain, type_definitions } =
            stored_scenario_config;
        let mut troop_types = TroopTypes::with_built_in_types(&scenario_options);
        for troop_type_definition in type_definitions {
            troop_types.add_type_definition(troop_type_definition)?;
        }
        Ok(Self::new(scenario_options, troop_types, terrain))
    }
}

impl From<ScenarioConfig> for StoredScenarioConfig {
    fn from(
        ScenarioConfig { options: scenario_options, troop_types, terrain, .. }: ScenarioConfig,
    ) -> Self {
        Self {
            options: scenario_options,
            terrain,
            type_definitions: troop_types.get_scenario_type_definitions().into(),
        }
    }
}
