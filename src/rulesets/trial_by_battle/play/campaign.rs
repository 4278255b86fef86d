//! Armies carried from one battle to the next (BQ40 to BQ42).

use std::collections::BTreeMap;
use std::iter::once;

use serde::{Deserialize, Serialize};

use super::deploy::get_initial_facing;
use crate::format::{RawJson, is_default};
use crate::input::DomainError;
use crate::rules::roster::{RosterPiece, piece_accessors};
use crate::rules::{
    ArmyRosterEvent, CarriedArmy, INCH, Identifier, IncomingArmy, PieceOrigin, Point,
    PreBattleRoster, RollContext, RosterCampaign, RosterEntry, SideColor, SideId,
    merge_definitions,
};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    Event, MAX_PIECES_PER_SIDE, ScenarioConfigError, State, Unit, UnitType,
};

#[derive(Serialize, Deserialize)]
pub struct ArmyDefinitions {
    #[serde(rename = "types")]
    unit_types: BTreeMap<Identifier, UnitType>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Veteran {
    #[serde(rename = "name")]
    unit_name: Identifier,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "no-pavises")]
    lacks_pavises: bool,
    stamina: u8,
    #[serde(rename = "type")]
    type_name: Identifier,
}

impl RosterPiece for Unit {
    const MAX_SIDE_PIECE_COUNT: usize = MAX_PIECES_PER_SIDE;
    const RECOVERY_THRESHOLD: u32 = 4;

    piece_accessors!();

    fn is_general(&self) -> bool {
        self.is_general()
    }
}

impl From<ArmyRosterEvent> for Event {
    fn from(roster_event: ArmyRosterEvent) -> Self {
        Self::CampaignRosterChanged(roster_event)
    }
}

impl RosterCampaign for TrialByBattle {
    type Piece = Unit;
    type Veteran = Veteran;
    type Definitions = ArmyDefinitions;

    fn get_all_scenario_pieces(&self) -> &[Unit] {
        &self.initial_state.units
    }

    fn get_battle_roster(&self) -> Option<&PreBattleRoster<Unit>> {
        self.campaign_roster.as_ref()
    }

    fn set_battle_roster(&mut self, campaign_roster: PreBattleRoster<Unit>) {
        attach_generals(self.campaign_roster.insert(campaign_roster));
    }

    fn import_definitions(
        &mut self,
        definitions_by_army: &[&ArmyDefinitions],
    ) -> Result<(), DomainError> {
        merge_definitions(
            &mut self.unit_types,
            definitions_by_army.iter().flat_map(|army_definitions| &army_definitions.unit_types),
        )?;
        self.check_scenario_config()
    }

    fn list_eligible_scenario_pieces(&self, _: &[IncomingArmy]) -> Vec<Unit> {
        let non_lost_scenario_units =
            self.initial_state.units.iter().filter(|candidate_unit| !candidate_unit.is_lost);
        non_lost_scenario_units
            .map(|&scenario_unit| Unit {
                melee_opponent_name: None,
                preferred_refuge_unit_name: None,
                ..scenario_unit
            })
            .collect()
    }

    fn list_reserved_names(&self) -> impl Iterator<Item = Identifier> {
        let defence_names = self.initial_state.defences.iter().map(|defence| defence.name);
        self.terrain_features
            .iter()
            .map(|terrain_feature| terrain_feature.name)
            .chain(defence_names)
    }

    /// Converts `veteran` to a unit of this scenario. A lost unit returns at half stamina.
    fn convert_veteran_to_piece(
        &self,
        side: SideColor,
        veteran: &Veteran,
    ) -> Result<Unit, DomainError> {
        let &Veteran { unit_name, lacks_pavises, stamina, type_name } = veteran;
        let unit_type = self
            .unit_types
            .get(&type_name)
            .ok_or(ScenarioConfigError::UnknownUnitType { type_name })?;
        let restored_stamina =
            if stamina == 0 { unit_type.full_stamina.div_ceil(2) } else { stamina };
        Ok(Unit {
            arrival_round: None,
            position: Point::ZERO,
            defence_entry_edge: None,
            facing: get_initial_facing(side),
            melee_opponent_name: None,
            is_lost: false,
            name: unit_name,
            lacks_pavises: lacks_pavises && unit_type.has_pavises,
            preferred_refuge_unit_name: None,
            is_reloading: false,
            side,
            stamina: restored_stamina.min(unit_type.full_stamina),
            type_name,
            joined_unit_name: None,
        })
    }

    fn deploy_piece(
        &self,
        deployed_units: &[Unit],
        unit_to_deploy: &Unit,
        replaced_scenario_unit: Option<&Unit>,
    ) -> Option<Unit> {
        let units_with_joins_cleared = deployed_units
            .iter()
            .chain([unit_to_deploy])
            .map(|&unit| Unit { joined_unit_name: None, ..unit });
        let (mut trial_state, unit_index) =
            (self.build_state_with_units(units_with_joins_cleared.collect()), deployed_units.len());
        if let Some(&Unit { arrival_round, position, facing, joined_unit_name, .. }) =
            replaced_scenario_unit
        {
            let unit_at_replaced_position =
                Unit { arrival_round, position, facing, joined_unit_name, ..*unit_to_deploy };
            trial_state.units[unit_index].arrival_round = arrival_round;
            return self
                .make_view(&trial_state)
                .check_unit_fits(unit_index, unit_at_replaced_position.get_pose())
                .ok()
                .map(|()| unit_at_replaced_position);
        }
        self.deploy_automatically(&mut trial_state, &[unit_index]);
        // An army too large for its zone is packed closer, and overflows into its own half.
        let (battle_view, own_half_bounds) =
            (self.make_view(&trial_state), self.get_deployment_zone(unit_to_deploy.side, true));
        let candidate_positions =
            once(trial_state.units[unit_index].position).chain(iter_deployment_grid_points(
                own_half_bounds.get_centre(),
                own_half_bounds.max_corner - own_half_bounds.min_corner,
                unit_to_deploy.side,
            ));
        let mut repositioned_unit_candidates = candidate_positions
            .map(|candidate_position| Unit { position: candidate_position, ..*unit_to_deploy });
        repositioned_unit_candidates.find(|candidate_placement| {
            battle_view
                .get_base_shape_at(unit_index, candidate_placement.get_pose())
                .bounds
                .is_inside(own_half_bounds)
                && battle_view.check_unit_fits(unit_index, candidate_placement.get_pose()).is_ok()
        })
    }
}

impl TrialByBattle {
    pub fn export_roster(&self, final_state: &State, side: SideId) -> Option<RawJson> {
        let iter_units = || {
            final_state
                .units
                .iter()
                .filter(|candidate_unit| candidate_unit.side.to_side_id() == side)
        };
        iter_units().find(|side_unit| !side_unit.is_lost && !side_unit.is_general())?;
        let convert_to_veteran =
            |&Unit { name: unit_name, lacks_pavises, stamina, type_name, .. }: &Unit| Veteran {
                unit_name,
                lacks_pavises,
                stamina,
                type_name,
            };
        let [surviving_veterans, lost_veterans] = [false, true].map(|is_lost| {
            iter_units()
                .filter(|side_unit| side_unit.is_lost == is_lost)
                .map(convert_to_veteran)
                .collect()
        });
        let unit_types = iter_units()
            .map(|side_unit| (side_unit.type_name, self.unit_types[&side_unit.type_name]))
            .collect();
        Some(RawJson::from_value(&CarriedArmy {
            recoverable_lost_pieces: lost_veterans,
            surviving_pieces: surviving_veterans,
            definitions: ArmyDefinitions { unit_types },
        }))
    }

    /// Returns the scenario's initial state, including any imported armies.
    pub fn build_initial_state(&self, roll_context: &mut impl RollContext<Event>) -> State {
        let campaign_units =
            self.campaign_roster.as_ref().map(|roster| roster.roll_starting_pieces(roll_context));
        self.build_state_with_units(
            campaign_units.unwrap_or_else(|| self.initial_state.units.clone()),
        )
    }

    fn build_state_with_units(&self, starting_units: Vec<Unit>) -> State {
        let State { ref defences, active_side, round_number, .. } = self.initial_state;
        State { defences: defences.clone(), active_side, round_number, units: starting_units }
    }
}

/// Returns the points an inch apart in the half of `side`, from the middle of its edge outward.
fn iter_deployment_grid_points(
    area_centre: Point,
    area_size: Point,
    side: SideColor,
) -> impl Iterator<Item = Point> {
    let forward_facing = get_initial_facing(side);
    let edge_centre = area_centre - forward_facing.to_vector_of_length(area_size.y / 2);
    (1..area_size.y / INCH - 1).flat_map(move |row_index| {
        let column_offsets = (0..area_size.x / INCH).map(|column_index| {
            if column_index % 2 == 0 { column_index / 2 } else { -1 - column_index / 2 }
        });
        column_offsets.map(move |column_offset| {
            edge_centre
                + forward_facing.to_vector_of_length(row_index * INCH)
                + Point { x: column_offset * INCH, y: 0 }
        })
    })
}

/// Attaches a General who has a unit in the scenario to the unit now at his position, if that
/// unit is certain to fight.
fn attach_generals(roster: &mut PreBattleRoster<Unit>) {
    let is_certain_to_fight = |roster_entry: &&RosterEntry<Unit>| {
        matches!(roster_entry.piece_origin, PieceOrigin::Scenario | PieceOrigin::Survivor)
    };
    let candidate_host_units: Vec<_> = roster
        .0
        .iter()
        .filter(is_certain_to_fight)
        .map(|roster_entry| roster_entry.piece)
        .collect();
    for RosterEntry { piece: general_unit, .. } in &mut roster.0 {
        let is_at_general_position = |unit: &&Unit| {
            !unit.is_general()
                && (unit.side, unit.position, unit.arrival_round)
                    == (general_unit.side, general_unit.position, general_unit.arrival_round)
        };
        general_unit.joined_unit_name = general_unit.joined_unit_name.and(
            candidate_host_units
                .iter()
                .find(is_at_general_position)
                .map(|host_unit| host_unit.name),
        );
    }
}
