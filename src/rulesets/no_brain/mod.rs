//! No Brain Wargames. `A1` is a rule that the author states and `AQ1` a ruling of ours; both are
//! listed in `docs/no-brain.md`.

mod bot;
mod model;
mod play;
mod report;
mod syntax;

use serde::{Deserialize, Serialize};

use self::model::{
    EndCondition, Event, Options, OrderError, Orders, ScenarioConfig, StartPosition, State,
    WithTypeNames,
};
use self::play::Plan;
use crate::format::SeatName;
use crate::input::{Diagnostic, DomainError, Keyword};
use crate::rules::{
    BuiltInScenario, BySide, HiddenInformation, Identifier, PieceCounts, RollContext, RuleSetInfo,
    Rules, SideColor, SideDisplayNames, SideId, Verdict, search,
};

#[derive(Serialize, Deserialize)]
pub struct NoBrain {
    #[serde(flatten)]
    scenario_config: ScenarioConfig,
    /// Replaces the random deployment.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "position")]
    start_position: Option<StartPosition>,
    #[serde(skip)]
    imported_armies: BySide<Option<play::ReinforcedArmy>>,
}

impl HiddenInformation for NoBrain {}

impl Rules for NoBrain {
    const INFO: RuleSetInfo = RuleSetInfo {
        name: "no-brain",
        title: "No Brain",
        revision: 2,
        is_wargame: true,
        summary: "Tribal battles on a chessboard, 24 figures a side",
        credit: "No Brain Wargames is by the author of the Wargame Hermit blog \
                 (wargamehermit.blogspot.com, March 2019). Where it is silent, the rulings are \
                 Turnseal's own, model-made and not playtested.",
        options: Options::OPTION_INFOS,
        scenarios: &[
            BuiltInScenario {
                name: "tribes",
                summary: "The game as written, deployed at random",
                scenario_yaml: include_str!("scenarios/tribes.yaml"),
            },
            BuiltInScenario {
                name: "shield-wall",
                summary: "Two lines a step apart, for learning the game",
                scenario_yaml: include_str!("scenarios/shield-wall.yaml"),
            },
            BuiltInScenario {
                name: "horse-and-axe",
                summary: "Hexes, cavalry, huscarls and a blind draw",
                scenario_yaml: include_str!("scenarios/horse-and-axe.yaml"),
            },
            BuiltInScenario {
                name: "hill-passes",
                summary: "House rules: slingers, wolf warriors, crags and cover",
                scenario_yaml: include_str!("scenarios/hill-passes.yaml"),
            },
        ],
    };

    type State = State;
    type Orders = Orders;
    type Plan = Plan;
    type Event = Event;

    /// Revision 2 adds only the house rules, so a scenario without them is still revision 1.
    fn get_revision(&self) -> u32 {
        if self.scenario_config.has_house_rules() { Self::INFO.revision } else { 1 }
    }

    fn list_sides(&self) -> Vec<SeatName> {
        SideColor::list_side_names()
    }

    fn set_display_names(&mut self, side_names: &[SeatName]) {
        self.scenario_config.side_names = SideDisplayNames::from_sides(side_names);
    }

    fn check_scenario(&self) -> Result<(), DomainError> {
        self.scenario_config.options.check()?;
        match &self.start_position {
            Some(start_position) => {
                self.scenario_config.check_figures_on_board(&start_position.board)?
            }
            None => {
                play::check_figure_counts_fit_army(&self.scenario_config)?;
                play::check_deployment_capacity(&self.scenario_config)?;
            }
        }
        Ok(())
    }

    fn check_state(&self, state: &State) -> Result<(), DomainError> {
        // Deserializing a `State` has already rejected a board that is invalid in every scenario.
        self.scenario_config.check_figures_on_board(&state.board)?;
        let type_names = self.scenario_config.get_type_names();
        let are_priority_lists_complete = SideColor::ALL
            .iter()
            .all(|&side| state.standing_orders[side].lists_every_figure_kind(type_names));
        if are_priority_lists_complete {
            Ok(())
        } else {
            Err(WithTypeNames(OrderError::IncompletePriorityList, *type_names).into())
        }
    }

    fn create_initial_state(&self, roll_context: &mut impl RollContext<Event>) -> State {
        let campaign_start_position = self.deploy_imported_armies(roll_context);
        play::create_initial_state(
            &self.scenario_config,
            campaign_start_position.as_ref().or(self.start_position.as_ref()),
            roll_context,
        )
    }

    fn list_due_sides(&self, state: &State) -> impl Iterator<Item = SideId> {
        std::iter::once(state.next_side.to_side_id())
    }

    fn check_orders(
        &self,
        state: &State,
        side: SideId,
        orders: &Orders,
    ) -> Result<Plan, Vec<Diagnostic>> {
        let plan_result = play::check::validate_orders(
            &self.scenario_config,
            state,
            SideColor::from_side_id(side),
            orders,
        );
        plan_result.map_err(|order_errors| {
            order_errors
                .into_iter()
                .map(|(line_number, order_error)| {
                    Diagnostic::new(
                        line_number,
                        WithTypeNames(order_error, *self.scenario_config.get_type_names()),
                    )
                })
                .collect()
        })
    }

    fn play_turn(
        &self,
        state: &mut State,
        plans_by_side: &[(SideId, Plan)],
        roll_context: &mut impl RollContext<Event>,
    ) {
        for (_, plan) in plans_by_side {
            play::play_one_side_turn(&self.scenario_config, state, plan, roll_context);
        }
    }

    fn get_verdict(&self, state: &State) -> Option<Verdict> {
        let winning_side = state.find_end_condition(&self.scenario_config.options)?.get_winner();
        Some(winning_side.map_or(Verdict::Drawn, |side| Verdict::Won(side.to_side_id())))
    }

    fn count_side_pieces(&self, state: &State, side: SideId) -> PieceCounts {
        let side_color = SideColor::from_side_id(side);
        let remaining_count = state
            .board
            .iter_figure_groups(side_color)
            .map(|(_, figure_group)| figure_group.count_figures())
            .sum();
        PieceCounts { remaining_count, lost_count: state.loss_counts[side_color].into() }
    }

    fn get_end_reason(&self, state: &State) -> Option<&'static str> {
        Some(match state.find_end_condition(&self.scenario_config.options)? {
            EndCondition::ChiefLost(_) => "chief lost",
            EndCondition::ArmyBroken(_) => "army broken",
            EndCondition::RoundLimit(_) => "round limit",
        })
    }

    fn count_side_pieces_by_type(
        &self,
        state: &State,
        side: SideId,
    ) -> impl Iterator<Item = (Identifier, u32)> {
        let kind_counts =
            state.board.sum_side_figures(SideColor::from_side_id(side)).iter_kind_counts();
        kind_counts.map(|(figure_kind, figure_count)| {
            (*self.scenario_config.get_type_names().get_name(figure_kind), figure_count.into())
        })
    }

    fn choose_strong_orders(
        &self,
        state: &State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        search::search_best_orders(self, state, side, random_number_fn)
    }

    fn choose_simple_orders(
        &self,
        state: &State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> Orders {
        bot::choose_simple_orders(
            &self.scenario_config,
            &state.board,
            SideColor::from_side_id(side),
            random_number_fn,
        )
    }
}
