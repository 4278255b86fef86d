//! Bands carried from one fight to the next (CQ53 to CQ55).

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::format::{RawJson, is_default};
use crate::input::{DomainError, Keyword};
use crate::rules::roster::{RosterPiece, piece_accessors};
use crate::rules::{
    ArmyRosterEvent, CarriedArmy, INCH, Identifier, IncomingArmy, Point, PreBattleRoster,
    RollContext, RosterCampaign, SideColor, SideId, merge_definitions,
};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{
    Event, Figure, FigureType, Health, MAX_FIGURES_PER_SIDE, PositionError, State, Weapon,
};

/// The number of deployment lines, an inch apart, from the default one back to the table edge.
const DEPLOYMENT_LINE_COUNT: i32 = 6;

#[derive(Serialize, Deserialize)]
pub struct ArmyDefinitions {
    #[serde(rename = "types")]
    figure_types: BTreeMap<Identifier, FigureType>,
    weapons: BTreeMap<Identifier, Weapon>,
}

#[derive(Serialize, Deserialize)]
pub struct Veteran {
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "leader")]
    is_leader: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "mounted")]
    is_mounted: bool,
    #[serde(rename = "name")]
    figure_name: Identifier,
    #[serde(rename = "type")]
    type_name: Identifier,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "weapon")]
    weapon_override: Option<Identifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "wound")]
    health_status: Health,
}

impl Veteran {
    fn from_figure(
        &Figure {
            is_leader,
            is_mounted,
            name: figure_name,
            type_name,
            weapon_override,
            health: health_status,
            ..
        }: &Figure,
    ) -> Self {
        Self { is_leader, is_mounted, figure_name, type_name, weapon_override, health_status }
    }
}

impl RosterPiece for Figure {
    const MAX_SIDE_PIECE_COUNT: usize = MAX_FIGURES_PER_SIDE;
    const RECOVERY_THRESHOLD: u32 = 5;

    piece_accessors!();
}

impl From<ArmyRosterEvent> for Event {
    fn from(roster_event: ArmyRosterEvent) -> Self {
        Self::CampaignRosterChanged(roster_event)
    }
}

impl RosterCampaign for Skirmish {
    type Piece = Figure;
    type Veteran = Veteran;
    type Definitions = ArmyDefinitions;

    fn get_all_scenario_pieces(&self) -> &[Figure] {
        &self.initial_state.figures
    }

    fn get_battle_roster(&self) -> Option<&PreBattleRoster<Figure>> {
        self.campaign_roster.as_ref()
    }

    fn set_battle_roster(&mut self, campaign_roster: PreBattleRoster<Figure>) {
        self.campaign_roster = Some(campaign_roster);
    }

    fn import_definitions(
        &mut self,
        definitions_by_army: &[&ArmyDefinitions],
    ) -> Result<(), DomainError> {
        merge_definitions(
            &mut self.catalogues.weapons,
            definitions_by_army.iter().flat_map(|army_definitions| &army_definitions.weapons),
        )?;
        merge_definitions(
            &mut self.catalogues.figure_types,
            definitions_by_army.iter().flat_map(|army_definitions| &army_definitions.figure_types),
        )?;
        self.check_scenario_config()
    }

    fn list_eligible_scenario_pieces(&self, incoming_armies: &[IncomingArmy]) -> Vec<Figure> {
        let usable_figures = self
            .initial_state
            .figures
            .iter()
            .filter(|scenario_figure| !scenario_figure.is_lost())
            .map(|scenario_figure| {
                let is_scenario_army = incoming_armies
                    .iter()
                    .all(|incoming_army| incoming_army.side != scenario_figure.side.to_side_id());
                Figure {
                    is_leader: scenario_figure.is_leader && is_scenario_army,
                    has_acted: false,
                    duel_opponent_name: None,
                    ..scenario_figure.clone()
                }
            });
        usable_figures.collect()
    }

    fn list_reserved_names(&self) -> impl Iterator<Item = Identifier> {
        self.terrain_features.iter().map(|terrain_feature| terrain_feature.name)
    }

    /// Converts `veteran` to a figure of this scenario. The dead return with a serious wound.
    fn convert_veteran_to_piece(
        &self,
        side: SideColor,
        veteran: &Veteran,
    ) -> Result<Figure, DomainError> {
        let &Veteran {
            is_leader,
            is_mounted,
            figure_name,
            type_name,
            weapon_override,
            health_status,
        } = veteran;
        let veteran_figure = Figure {
            is_leader,
            weapon_override,
            ..Figure::new(figure_name, side, type_name, Point::ZERO)
        };
        let figure_type = self.resolve_figure_type(&veteran_figure).map_err(|figure_error| {
            PositionError::InvalidImportedVeteran { veteran_name: figure_name, figure_error }
        })?;
        Ok(Figure {
            is_mounted: is_mounted && figure_type.mounted_move_distance > 0,
            health: health_status.min(Health::Serious),
            ..veteran_figure
        })
    }

    fn deploy_piece(
        &self,
        deployed_figures: &[Figure],
        figure_to_deploy: &Figure,
        replaced_figure: Option<&Figure>,
    ) -> Option<Figure> {
        let occupancy_check_state =
            State { figures: deployed_figures.to_vec(), ..State::default() };
        let can_deploy_at = |&position: &Point| {
            self.make_view(&occupancy_check_state).can_stand_at(deployed_figures.len(), position)
        };
        let line_y_step = if figure_to_deploy.side == SideColor::Red { -INCH } else { INCH };
        let mut candidate_positions = (0..DEPLOYMENT_LINE_COUNT).flat_map(|line_index| {
            let line_positions = (0..MAX_FIGURES_PER_SIDE).map(|figure_index| {
                self.get_deployment_position(figure_to_deploy.side, figure_index)
            });
            line_positions.map(move |line_position| {
                line_position + Point { x: 0, y: line_index * line_y_step }
            })
        });
        let arrival_round = replaced_figure
            .map_or(figure_to_deploy.arrival_round, |replaced_figure| {
                replaced_figure.arrival_round
            });
        let deployment_position = replaced_figure.map_or_else(
            || candidate_positions.find(can_deploy_at),
            |replaced_figure| {
                Some(replaced_figure.position).filter(|replaced_position| {
                    arrival_round.is_some() || can_deploy_at(replaced_position)
                })
            },
        )?;
        Some(Figure { arrival_round, position: deployment_position, ..figure_to_deploy.clone() })
    }
}

impl Skirmish {
    pub fn export_roster(&self, final_state: &State, side: SideId) -> Option<RawJson> {
        let iter_side_figures = || {
            final_state.figures.iter().filter(|side_figure| side_figure.side.to_side_id() == side)
        };
        let (dead_veterans, surviving_veterans): (Vec<_>, Vec<_>) = iter_side_figures()
            .map(Veteran::from_figure)
            .partition(|veteran| veteran.health_status == Health::Dead);
        surviving_veterans.first()?;
        let figure_types: BTreeMap<_, _> = iter_side_figures()
            .map(|side_figure| {
                (
                    side_figure.type_name,
                    self.catalogues.figure_types[&side_figure.type_name].clone(),
                )
            })
            .collect();
        let side_weapon_names = self.collect_weapon_names(iter_side_figures()).into_iter();
        let weapon_definitions = side_weapon_names
            .map(|weapon_name| (weapon_name, self.catalogues.weapons[&weapon_name]))
            .collect();
        Some(RawJson::from_value(&CarriedArmy {
            recoverable_lost_pieces: dead_veterans,
            surviving_pieces: surviving_veterans,
            definitions: ArmyDefinitions { figure_types, weapons: weapon_definitions },
        }))
    }

    /// Returns the scenario's position, including any imported bands.
    pub fn build_initial_state(&self, roll_context: &mut impl RollContext<Event>) -> State {
        let Some(roster) = &self.campaign_roster else { return self.initial_state.clone() };
        let mut starting_state = State {
            figures: roster.roll_starting_pieces(roll_context),
            drawn_die: None,
            ..self.initial_state.clone()
        };
        let find_leader_name = |searched_state: &State, side| {
            searched_state
                .iter_side_figures_not_lost(side)
                .find(|side_figure| side_figure.is_leader)
                .map(|leader_figure| leader_figure.name)
        };
        for &side in SideColor::ALL {
            let leader_name_before_appointment = find_leader_name(&starting_state, side);
            self.appoint_leader(&mut starting_state, side);
            if let (None, Some(new_leader_name)) =
                (leader_name_before_appointment, find_leader_name(&starting_state, side))
            {
                roll_context.emit_event(
                    ArmyRosterEvent::LeaderSuccession { side, piece_name: new_leader_name }.into(),
                );
            }
        }
        starting_state
    }

    /// Returns the names of the weapons of `figures`, and of their types.
    pub fn collect_weapon_names<'a>(
        &self,
        figures: impl Iterator<Item = &'a Figure>,
    ) -> BTreeSet<Identifier> {
        let list_weapon_names = |figure: &Figure| {
            let figure_type = &self.catalogues.figure_types[&figure.type_name];
            [
                Some(figure_type.melee_weapon_name),
                figure_type.missile_weapon_name,
                figure_type.lance_weapon_name,
                figure.weapon_override,
            ]
        };
        figures.flat_map(list_weapon_names).flatten().collect()
    }
}
