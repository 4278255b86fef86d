//! Trial by Battle's later medieval battles. `B1` is a rule that the supplement states and `BQ1` a
//! Turnseal ruling, as is all of the base game; `docs/trial-by-battle.md` lists both.

mod bot;
mod model;
mod play;
mod report;
mod syntax;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::model::{
    BattleTerrainFeature, Event, Options, Orders, Revision, State, TerrainPatch, View,
};
use self::play::{BattleOutcome, ValidatedTurnPlan};
use crate::format::{RawJson, SeatName};
use crate::input::{Diagnostic, DomainError};
use crate::rules::{
    Bounds, BuiltInScenario, Campaign, HiddenInformation, Identifier, IncomingArmy, Length,
    PieceCounts, PreBattleRoster, RollContext, RosterCampaign, RuleSetInfo, Rules, SideColor,
    SideDisplayNames, SideId, Verdict, search,
};

#[derive(Serialize, Deserialize)]
pub struct TrialByBattle {
    /// Names of the terrain features that are objectives.
    #[serde(rename = "objectives")]
    objective_names: Vec<Identifier>,
    #[serde(rename = "options")]
    scenario_options: Options,
    #[serde(rename = "position")]
    initial_state: State,
    #[serde(rename = "terrain")]
    terrain_features: Vec<BattleTerrainFeature>,
    #[serde(rename = "types")]
    unit_types: model::unit_types::UnitTypes,
    #[serde(skip)]
    revision: Revision,
    #[serde(skip)]
    side_names: SideDisplayNames,
    #[serde(skip)]
    terrain_patches: OnceLock<Vec<TerrainPatch>>,
    #[serde(skip)]
    max_base_radius: OnceLock<Length>,
    /// Present if any army is carried from an earlier battle.
    #[serde(skip)]
    campaign_roster: Option<PreBattleRoster<model::Unit>>,
}

impl TrialByBattle {
    fn get_table_bounds(&self) -> Bounds {
        Bounds::from_table_size(self.scenario_options.width, self.scenario_options.depth)
    }

    fn get_terrain_patches(&self) -> &[TerrainPatch] {
        self.terrain_patches
            .get_or_init(|| model::terrain::compute_terrain_patches(&self.terrain_features))
    }

    /// Returns an upper bound on the distance from any unit's centre to any point of its base.
    fn get_max_base_radius(&self) -> Length {
        let base_radii =
            self.unit_types.values().map(model::unit_types::UnitType::get_base_bounding_radius);
        *self.max_base_radius.get_or_init(|| base_radii.max().unwrap_or(0))
    }

    fn make_view<'a>(&'a self, state: &'a State) -> View<'a> {
        View { rules: self, state }
    }
}

impl HiddenInformation for TrialByBattle {}

impl Rules for TrialByBattle {
    const INFO: RuleSetInfo = RuleSetInfo {
        name: "trial-by-battle",
        title: "Trial by Battle",
        revision: Revision::LATEST.number,
        is_wargame: true,
        summary: "Later medieval battles on a measured table",
        credit: "The unit types, defences and special rules are from Mark Lord's later medieval \
                 supplement to Trial by Battle (marklord.info/trial-by-battle). The base game is \
                 Turnseal's own reconstruction, made without the book: it and the other rulings \
                 are model-made and not playtested.",
        options: Options::OPTION_INFOS,
        scenarios: &[
            BuiltInScenario {
                name: "open-field",
                summary: "Two like armies meet between a wood and a hill",
                scenario_yaml: include_str!("scenarios/open-field.yaml"),
            },
            BuiltInScenario {
                name: "pits-and-stakes",
                summary: "Hundred Years War: knights attack archers behind defences",
                scenario_yaml: include_str!("scenarios/pits-and-stakes.yaml"),
            },
            BuiltInScenario {
                name: "roses",
                summary: "Wars of the Roses: guns, handguns and pikes at a river",
                scenario_yaml: include_str!("scenarios/roses.yaml"),
            },
        ],
    };

    type State = State;
    type Orders = Orders;
    type Plan = ValidatedTurnPlan;
    type Event = Event;

    fn get_revision(&self) -> u32 {
        self.revision.number
    }

    fn set_revision(&mut self, revision_number: u32) {
        self.revision = Revision::from_number(revision_number).unwrap_or_default();
    }

    fn list_sides(&self) -> Vec<SeatName> {
        SideColor::list_side_names()
    }

    fn set_display_names(&mut self, side_display_names: &[SeatName]) {
        self.side_names = SideDisplayNames::from_sides(side_display_names);
    }

    fn check_scenario(&self) -> Result<(), DomainError> {
        self.check_scenario_config()?;
        self.check_state(&self.initial_state)
    }

    fn check_state(&self, state: &State) -> Result<(), DomainError> {
        self.check_roster(state)?;
        self.make_view(state).list_placement_errors().first().map_or(
            Ok(()),
            |&(_, piece_name, placement_error)| {
                Err(placement_error.to_placement_error(piece_name).into())
            },
        )
    }

    fn create_initial_state(&self, roll_context: &mut impl RollContext<Event>) -> State {
        let mut state = self.build_initial_state(roll_context);
        self.place_arriving_units(&mut state, roll_context);
        state
    }

    fn list_due_sides(&self, state: &State) -> impl Iterator<Item = SideId> {
        std::iter::once(state.active_side.to_side_id())
    }

    fn check_orders(
        &self,
        state: &State,
        side: SideId,
        orders: &Orders,
    ) -> Result<ValidatedTurnPlan, Vec<Diagnostic>> {
        self.build_validated_plan(state, SideColor::from_side_id(side), orders)
    }

    fn play_turn(
        &self,
        state: &mut State,
        plans_by_side: &[(SideId, ValidatedTurnPlan)],
        roll_context: &mut impl RollContext<Event>,
    ) {
        plans_by_side
            .iter()
            .for_each(|(_, turn_plan)| play::play_turn(self, state, turn_plan, roll_context));
    }

    fn get_verdict(&self, state: &State) -> Option<Verdict> {
        Some(
            self.make_view(state)
                .get_outcome()?
                .get_winner()
                .map_or(Verdict::Drawn, |winning_side| Verdict::Won(winning_side.to_side_id())),
        )
    }

    fn count_side_pieces(&self, state: &State, side: SideId) -> PieceCounts {
        self.make_view(state).count_remaining_and_lost(SideColor::from_side_id(side))
    }

    fn get_end_reason(&self, state: &State) -> Option<&'static str> {
        Some(match self.make_view(state).get_outcome()? {
            BattleOutcome::WonByRout(_) => "army broken",
            BattleOutcome::WonOnObjectives(_) => "round limit, on objectives",
            BattleOutcome::WonOnLosses(_) => "round limit, on losses",
            BattleOutcome::Draw if state.round_number > self.scenario_options.round_limit => {
                "round limit"
            }
            BattleOutcome::Draw => "both armies broken",
        })
    }

    fn count_side_pieces_by_type(
        &self,
        state: &State,
        side: SideId,
    ) -> impl Iterator<Item = (Identifier, u32)> {
        let surviving_units = state.units.iter().filter(move |candidate_unit| {
            candidate_unit.side.to_side_id() == side && !candidate_unit.is_lost
        });
        surviving_units.map(|surviving_unit| (surviving_unit.type_name, 1))
    }

    fn choose_strong_orders(
        &self,
        state: &State,
        side: SideId,
        choose_index: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        search::search_best_orders(self, state, side, choose_index)
    }

    fn choose_simple_orders(
        &self,
        state: &State,
        side: SideId,
        choose_index: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        bot::plan_simple_bot_moves(self, state, SideColor::from_side_id(side), choose_index)
            .into_orders()
    }

    fn choose_simple_plan(
        &self,
        state: &State,
        side: SideId,
        choose_index: &mut impl FnMut(u32) -> u32,
    ) -> ValidatedTurnPlan {
        let mut turn_plan =
            bot::plan_simple_bot_moves(self, state, SideColor::from_side_id(side), choose_index);
        self.add_flanked_unit_pivots(&mut turn_plan, state);
        turn_plan
    }
}

impl Campaign for TrialByBattle {
    fn export_army(&self, _: &State, final_state: &State, side: SideId) -> Option<RawJson> {
        self.export_roster(final_state, side)
    }

    fn count_available_reinforcements(&self, side: SideId) -> u32 {
        self.make_view(&self.initial_state)
            .count_remaining_and_lost(SideColor::from_side_id(side))
            .remaining_count
    }

    fn add_armies(&mut self, imported_armies: &[IncomingArmy]) -> Result<(), DomainError> {
        self.import_armies(imported_armies)
    }

    fn describe_army(&self, side: SideId) -> Vec<String> {
        self.describe_imported_army(side)
    }
}
