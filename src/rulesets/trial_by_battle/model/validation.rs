//! Invariants of every state, whether from a scenario, a deployment, an edit or a game file.

use std::collections::BTreeSet;

use super::error::{RosterError, ScenarioConfigError};
use super::state::{State, Unit};
use super::unit_types::{GENERAL_NAME, UnitType};
use crate::input::{DomainError, Keyword};
use crate::rules::{
    INCH, Length, MAX_FEATURE_COUNT, NO_SAVE_THRESHOLD, RulesError, SideColor,
    check_length_in_range, check_number_in_range,
};
use crate::rulesets::trial_by_battle::TrialByBattle;

pub const MAX_PIECES_PER_SIDE: usize = 64;
const MAX_TERRAIN_PATCH_COUNT: usize = 2 * MAX_FEATURE_COUNT;
/// The limit on both the width and the depth of a base.
const MAX_BASE_DIMENSION: Length = 12 * INCH;

impl TrialByBattle {
    pub fn check_scenario_config(&self) -> Result<(), DomainError> {
        self.scenario_options.check()?;
        if !self.unit_types.contains_key(&GENERAL_NAME) {
            return Err(ScenarioConfigError::MissingGeneralType.into());
        } else if self.terrain_features.len().max(self.objective_names.len()) > MAX_FEATURE_COUNT {
            return Err(RulesError::TooManyTerrainFeatures {
                max_feature_count: MAX_FEATURE_COUNT,
            }
            .into());
        }
        for (&type_name, unit_type) in self.unit_types.iter() {
            unit_type.check_stats().map_err(|type_error| {
                RulesError::InvalidTypeOrWeaponDefinition {
                    definition_name: type_name,
                    cause: type_error,
                }
            })?;
        }
        self.terrain_features.iter().try_for_each(|terrain_feature| {
            terrain_feature.check_bounds_and_size(self.get_table_bounds())
        })?;
        if self.get_terrain_patches().len() > MAX_TERRAIN_PATCH_COUNT {
            return Err(ScenarioConfigError::TooManyTerrainPatches {
                max_patch_count: MAX_TERRAIN_PATCH_COUNT,
            }
            .into());
        }
        Ok(())
    }

    /// Checks the invariants that geometric queries on `state` depend on.
    pub fn check_roster(&self, state: &State) -> Result<(), RosterError> {
        SideColor::ALL.iter().try_for_each(|&side| check_side_piece_counts(state, side))?;
        self.check_piece_names(state)?;
        if let Some(invalid_unit) =
            state.units.iter().find(|candidate_unit| !self.is_valid_unit(candidate_unit))
        {
            return Err(RosterError::InvalidUnit {
                side: invalid_unit.side,
                unit_name: invalid_unit.name,
            });
        }
        let (round_number, round_limit) = (state.round_number, self.scenario_options.round_limit);
        if !state.units.is_sorted_by_key(|unit| unit.side) {
            Err(RosterError::UnsortedUnits)
        } else if round_number > round_limit + 1 {
            Err(RosterError::CurrentRoundPastLimit { round_number, round_limit })
        } else {
            Ok(())
        }
    }

    fn check_piece_names(&self, state: &State) -> Result<(), RosterError> {
        let mut seen_names: BTreeSet<_> = self
            .terrain_features
            .iter()
            .map(|terrain_feature| terrain_feature.name)
            .chain([GENERAL_NAME])
            .collect();
        let troop_sides_and_names = state
            .units
            .iter()
            .filter(|candidate_unit| !candidate_unit.is_general())
            .map(|troop_unit| (troop_unit.side, troop_unit.name));
        let mut piece_sides_and_names = troop_sides_and_names
            .chain(state.defences.iter().map(|defence| (defence.side, defence.name)));
        if let Some((side, piece_name)) =
            piece_sides_and_names.find(|&(_, piece_name)| !seen_names.insert(piece_name))
        {
            return Err(RosterError::DuplicateName { side, piece_name });
        }
        let Some(&label_like_name) =
            seen_names.iter().find(|label_like_name| is_map_label(label_like_name.as_str()))
        else {
            return Ok(());
        };
        let unit_with_label_like_name =
            state.units.iter().find(|candidate_unit| candidate_unit.name == label_like_name);
        Err(RosterError::NameResemblesMapLabel {
            side: unit_with_label_like_name.map(|label_like_unit| label_like_unit.side),
            label_like_name,
        })
    }

    fn is_valid_unit(&self, unit: &Unit) -> bool {
        let has_valid_stamina = self
            .unit_types
            .get(&unit.type_name)
            .is_some_and(|unit_type| unit.stamina <= unit_type.full_stamina)
            && unit.is_lost == (unit.stamina == 0);
        let is_surviving_general = unit.is_general() && !unit.is_lost;
        has_valid_stamina
            && unit.is_general() == (unit.name == GENERAL_NAME)
            && !(unit.is_lost && unit.arrival_round.is_some())
            && (unit.is_troop() || unit.melee_opponent_name.is_none())
            && (is_surviving_general || unit.joined_unit_name.is_none())
    }
}

fn check_side_piece_counts(state: &State, side: SideColor) -> Result<(), RosterError> {
    let mut side_units = state.units.iter().filter(|candidate_unit| candidate_unit.side == side);
    let side_defences = state.defences.iter().filter(|defence| defence.side == side);
    if side_units.clone().count().max(side_defences.count()) > MAX_PIECES_PER_SIDE {
        Err(RosterError::TooManyPieces { side, max_piece_count: MAX_PIECES_PER_SIDE })
    } else if side_units.clone().filter(|side_unit| side_unit.is_general()).count() > 1 {
        Err(RosterError::MultipleGenerals { side })
    } else if side_units.all(Unit::is_general) {
        Err(RosterError::NoUnits { side })
    } else {
        Ok(())
    }
}

/// Whether `piece_name` has the form of a map label, such as `r3` or `bg`.
fn is_map_label(piece_name: &str) -> bool {
    piece_name
        .strip_prefix(['r', 'b'])
        .is_some_and(|suffix| suffix == "g" || suffix.parse::<u8>().is_ok())
}

impl UnitType {
    pub fn check_stats(&self) -> Result<(), DomainError> {
        check_length_in_range("move", self.move_allowance, 0..=200 * INCH)?;
        check_length_in_range("range", self.shooting_range, 0..=200 * INCH)?;
        check_length_in_range("width", self.base_width, INCH..=MAX_BASE_DIMENSION)?;
        check_length_in_range("depth", self.base_depth, INCH..=MAX_BASE_DIMENSION)?;
        if self.shoot_modifier.is_some() && self.shooting_range == 0 {
            return Err(ScenarioConfigError::ShootModifierWithoutRange.into());
        }
        check_number_in_range("save", self.save_threshold, 2..=NO_SAVE_THRESHOLD)?;
        check_number_in_range("stamina", self.full_stamina, 1..=u8::MAX)?;
        check_number_in_range("shoot", self.shoot_modifier.unwrap_or(0), -9..=9)?;
        check_number_in_range("melee", self.melee_modifier.unwrap_or(0), -9..=9)?;
        check_number_in_range("charge", self.charge_bonus, -9..=9)?;
        check_number_in_range("courage", self.courage_bonus, -9..=9)?;
        Ok(())
    }
}
