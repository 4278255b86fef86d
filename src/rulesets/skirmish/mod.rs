//! Medieval Skirmish. `C1` is a rule that the author states and `CQ1` a ruling of ours; both are
//! listed in `docs/skirmish.md`.

mod bot;
mod model;
mod play;
mod report;
mod syntax;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use self::bot::training;
use self::model::{
    BattleEnding, Event, Options, Orders, Pace, RevisionRulings, SkirmishTerrainFeature, State,
    TerrainLayout, TypeAndWeaponCatalogues, View,
};
use self::play::RoundResolver;
use crate::format::{RawJson, SeatName};
use crate::input::{Diagnostic, DomainError, Keyword};
use crate::rules::{
    Bounds, BuiltInScenario, BySide, Campaign, HiddenInformation, Identifier, IncomingArmy,
    PieceCounts, PreBattleRoster, RollContext, RosterCampaign, RuleSetInfo, Rules, SideColor,
    SideDisplayNames, SideId, Verdict, search,
};

#[derive(Serialize, Deserialize)]
pub struct Skirmish {
    #[serde(flatten)]
    catalogues: TypeAndWeaponCatalogues,
    #[serde(rename = "options")]
    scenario_options: Options,
    #[serde(rename = "position")]
    initial_state: State,
    #[serde(rename = "terrain")]
    terrain_features: Vec<SkirmishTerrainFeature>,
    #[serde(skip)]
    revision_rulings: RevisionRulings,
    #[serde(skip)]
    side_names: SideDisplayNames,
    #[serde(skip)]
    terrain_layout: OnceLock<TerrainLayout>,
    /// Present if any band is imported from an earlier game.
    #[serde(skip)]
    campaign_roster: Option<PreBattleRoster<model::Figure>>,
}

impl Skirmish {
    fn get_table_bounds(&self) -> Bounds {
        Bounds::from_table_size(self.scenario_options.width, self.scenario_options.depth)
    }

    fn get_terrain_layout(&self) -> &TerrainLayout {
        self.terrain_layout.get_or_init(|| TerrainLayout::from_features(&self.terrain_features))
    }

    pub fn make_view<'a>(&'a self, state: &'a State) -> View<'a> {
        View { rules: self, state }
    }
}

impl HiddenInformation for Skirmish {}

impl Rules for Skirmish {
    const INFO: RuleSetInfo = RuleSetInfo {
        name: "skirmish",
        title: "Medieval Skirmish",
        revision: RevisionRulings::LATEST.number,
        is_wargame: true,
        summary: "Fights between up to a dozen named figures a side",
        credit: "Medieval Skirmish is a first draft by Mark Lord (marklord.info/tag/wargames-rules). \
                 Where it is silent, the rulings are Turnseal's own, model-made and not playtested.",
        options: Options::OPTION_INFOS,
        scenarios: &[
            BuiltInScenario {
                name: "crossroads",
                summary: "Six a side, for learning the game",
                scenario_yaml: include_str!("scenarios/crossroads.yaml"),
            },
            BuiltInScenario {
                name: "village",
                summary: "Twelve a side, among houses and hedges",
                scenario_yaml: include_str!("scenarios/village.yaml"),
            },
            BuiltInScenario {
                name: "tourney",
                summary: "Mounted knights and their men, with like forces",
                scenario_yaml: include_str!("scenarios/tourney.yaml"),
            },
        ],
    };

    type State = State;
    type Orders = Orders;
    type Plan = Orders;
    type Event = Event;

    fn get_revision(&self) -> u32 {
        self.revision_rulings.number
    }

    fn set_revision(&mut self, revision_number: u32) {
        self.revision_rulings = RevisionRulings::from_number(revision_number).unwrap_or_default();
    }

    fn list_sides(&self) -> Vec<SeatName> {
        SideColor::list_side_names()
    }

    fn set_display_names(&mut self, side_display_names: &[SeatName]) {
        self.side_names = SideDisplayNames::from_sides(side_display_names);
    }

    fn check_scenario(&self) -> Result<(), DomainError> {
        self.check_scenario_config()?;
        Ok(self.check_figures(&self.initial_state)?)
    }

    fn check_state(&self, state: &State) -> Result<(), DomainError> {
        self.check_figures(state)?;
        self.check_drawn_die(state).map_err(Into::into)
    }

    fn create_initial_state(&self, roll_context: &mut impl RollContext<Event>) -> State {
        let mut state = self.build_initial_state(roll_context);
        let mut round_resolver = RoundResolver { rules: self, state: &mut state, roll_context };
        round_resolver.place_arriving_figures();
        round_resolver.draw_opening_activation_die();
        state
    }

    fn list_due_sides(&self, state: &State) -> impl Iterator<Item = SideId> {
        let is_side_due = |side: &&SideColor| {
            self.scenario_options.pace == Pace::Planned
                || state.drawn_die.is_some_and(|drawn_die| drawn_die.side == **side)
        };
        SideColor::ALL.iter().filter(is_side_due).map(|side| side.to_side_id())
    }

    fn check_orders(
        &self,
        state: &State,
        side: SideId,
        orders: &Orders,
    ) -> Result<Orders, Vec<Diagnostic>> {
        let diagnostics =
            self.make_view(state).validate_orders(SideColor::from_side_id(side), orders);
        if diagnostics.is_empty() { Ok(orders.clone()) } else { Err(diagnostics) }
    }

    fn play_turn(
        &self,
        state: &mut State,
        orders_by_side: &[(SideId, Orders)],
        roll_context: &mut impl RollContext<Event>,
    ) {
        let [red_orders, blue_orders] = [SideColor::Red, SideColor::Blue].map(|side| {
            orders_by_side
                .iter()
                .find(|side_and_orders| side_and_orders.0 == side.to_side_id())
                .map(|(_, orders)| orders)
        });
        RoundResolver { rules: self, state, roll_context }
            .play_orders_until_decision(BySide { red: red_orders, blue: blue_orders });
    }

    fn get_verdict(&self, state: &State) -> Option<Verdict> {
        state.ending.map(|battle_ending| match battle_ending {
            BattleEnding::Rout(winning_side) | BattleEnding::LowerLossRatio(winning_side) => {
                Verdict::Won(winning_side.to_side_id())
            }
            BattleEnding::Draw | BattleEnding::Peace => Verdict::Drawn,
        })
    }

    fn count_side_pieces(&self, state: &State, side: SideId) -> PieceCounts {
        self.make_view(state).count_remaining_and_lost(SideColor::from_side_id(side))
    }

    fn get_end_reason(&self, state: &State) -> Option<&'static str> {
        let is_red_beaten = self.make_view(state).is_beaten(SideColor::Red);
        Some(match state.ending? {
            BattleEnding::Rout(_) => "rout",
            BattleEnding::Draw if is_red_beaten => "both sides routed",
            BattleEnding::LowerLossRatio(_) | BattleEnding::Draw => "round limit",
            BattleEnding::Peace => "Peace of God",
        })
    }

    fn count_side_pieces_by_type(
        &self,
        state: &State,
        side: SideId,
    ) -> impl Iterator<Item = (Identifier, u32)> {
        state
            .iter_side_figures_not_lost(SideColor::from_side_id(side))
            .map(|side_figure| (side_figure.type_name, 1))
    }

    fn choose_strong_orders(
        &self,
        state: &State,
        side: SideId,
        roll_die: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        search::search_best_orders(self, state, side, roll_die)
    }

    fn choose_simple_plan(
        &self,
        state: &State,
        side: SideId,
        roll_die: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        self.choose_simple_orders(state, side, roll_die)
    }

    fn choose_simple_orders(
        &self,
        state: &State,
        side: SideId,
        roll_die: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        bot::choose_simple_bot_orders(
            self.make_view(state),
            SideColor::from_side_id(side),
            roll_die,
        )
    }
}

impl Campaign for Skirmish {
    fn export_army(&self, _: &State, final_state: &State, side: SideId) -> Option<RawJson> {
        self.export_roster(final_state, side)
    }

    fn count_available_reinforcements(&self, side: SideId) -> u32 {
        self.initial_state.iter_side_figures_not_lost(SideColor::from_side_id(side)).count() as u32
    }

    fn add_armies(&mut self, incoming_armies: &[IncomingArmy]) -> Result<(), DomainError> {
        self.import_armies(incoming_armies)
    }

    fn describe_army(&self, side: SideId) -> Vec<String> {
        self.describe_imported_army(side)
    }
}
