//! A game with no board: named sides take turns, or all order at once under seal, and
//! declare the dice that they want rolled.

mod bot;
mod model;
mod play;
mod report;
mod syntax;

use serde::{Deserialize, Serialize};

use self::model::{ComponentState, Components, Event, Options, Orders, State};
use self::report::PrivateSlots;
pub use self::report::quote_report_text;
use crate::dice::NotationRevision;
use crate::document::Document;
use crate::format::{SeatName, SlotId};
use crate::input::{Diagnostic, DomainError};
use crate::rules::{
    BuiltInScenario, Campaign, HiddenInformation, OptionInfo, PositionRestartCause, RequiredClaim,
    RollContext, RuleSetInfo, Rules, SideId, SlotKnowledge, Verdict,
};

#[derive(Serialize, Deserialize)]
pub struct FreePlay {
    #[serde(rename = "options")]
    scenario_options: Options,
    #[serde(flatten)]
    component_definitions: Components,
    /// Present if the scenario's position differs from the initial state of its components.
    #[serde(rename = "position", skip_serializing_if = "Option::is_none")]
    initial_component_state: Option<ComponentState>,
    /// The revisions of these rules differ in their dice notation, and the first has no `actions`.
    #[serde(skip)]
    notation_revision: NotationRevision,
}

impl FreePlay {
    fn get_initial_state(&self) -> State {
        let component_state = self.initial_component_state.clone();
        self.scenario_options.get_initial_state(
            component_state
                .unwrap_or_else(|| ComponentState::from_components(&self.component_definitions)),
        )
    }
}

impl Campaign for FreePlay {}

impl HiddenInformation for FreePlay {
    fn uses_dealer(&self) -> bool {
        self.notation_revision != NotationRevision::First
    }

    fn list_card_names(&self) -> Vec<&String> {
        self.component_definitions.iter_all_cards().collect()
    }

    fn set_slot_knowledge(&self, state: &mut State, slot_knowledge: SlotKnowledge) {
        state.viewer_slot_knowledge = slot_knowledge;
    }

    fn list_private_slots(&self, state: &State, side: SideId) -> Vec<SlotId> {
        play::list_private_slots(&state.component_state, &self.scenario_options.side_names[side])
    }

    fn list_required_claims(
        &self,
        state: &State,
        side: SideId,
        orders: &Orders,
    ) -> Vec<RequiredClaim> {
        let actions_with_required_claims = play::list_required_claims(
            &state.component_state,
            &self.scenario_options.side_names[side],
            &orders.actions,
        );
        actions_with_required_claims.into_iter().map(|(_, required_claim)| required_claim).collect()
    }

    fn reset_hidden_slots(&self, state: &mut State, restart_cause: PositionRestartCause) {
        play::reset_slots_on_restart(&mut state.component_state, restart_cause);
    }

    fn describe_private_slots(&self, state: &State, side: SideId) -> Document {
        PrivateSlots::new(&self.scenario_options, state, side).to_document()
    }

    fn serialize_private_slots(&self, state: &State, side: SideId) -> serde_json::Value {
        PrivateSlots::new(&self.scenario_options, state, side).to_json()
    }
}

impl Rules for FreePlay {
    const INFO: RuleSetInfo = RuleSetInfo {
        name: "free",
        title: "Free play",
        revision: NotationRevision::Second as u32,
        is_wargame: false,
        summary: "Dice, draws and sealed turns for any game, with 2 to 12 sides and no board",
        credit: "Players say what they do and what they roll for, and apply the results themselves. The \
                 game ends by concession or by a ruling.",
        options: &[
            OptionInfo {
                name: "sides",
                describe_values: || "red,blue".into(),
                effect_description: "2 to 12 names, in the order that they take turns",
            },
            OptionInfo {
                name: "first",
                describe_values: || "the first side".into(),
                effect_description: "Who starts: a side, or `everyone` for a sealed turn",
            },
            OptionInfo {
                name: "turn-order",
                describe_values: || "rotate, sealed, any".into(),
                effect_description: "Whether the sides take turns, all order at once, or any side may act next",
            },
        ],
        scenarios: &[BuiltInScenario {
            name: "table",
            summary: "Red and Blue, taking turns",
            scenario_yaml: include_str!("scenarios/table.yaml"),
        }],
    };

    type State = State;
    type Orders = Orders;
    type Plan = Orders;
    type Event = Event;

    fn get_revision(&self) -> u32 {
        self.notation_revision as u32
    }

    fn set_revision(&mut self, revision_number: u32) {
        self.notation_revision = if revision_number == 1 {
            NotationRevision::First
        } else {
            NotationRevision::default()
        };
    }

    fn accepts_move_files(&self) -> bool {
        self.notation_revision != NotationRevision::First
    }

    fn list_sides(&self) -> Vec<SeatName> {
        self.scenario_options.side_names.clone()
    }

    fn set_display_names(&mut self, side_names: &[SeatName]) {
        self.scenario_options.side_names = side_names.to_vec();
    }

    fn check_scenario(&self) -> Result<(), DomainError> {
        play::check_scenario_options(&self.scenario_options)?;
        play::check_components(&self.component_definitions)?;
        let initial_state = self.get_initial_state();
        play::check_no_slots(&initial_state.component_state)?;
        self.check_state(&initial_state)
    }

    fn check_state(&self, state: &State) -> Result<(), DomainError> {
        play::check_component_state(&self.component_definitions, &state.component_state)?;
        play::check_state(&self.scenario_options, state)
    }

    fn create_initial_state(&self, _: &mut impl RollContext<Event>) -> State {
        self.get_initial_state()
    }

    fn list_due_sides(&self, state: &State) -> impl Iterator<Item = SideId> {
        play::list_due_sides(&self.scenario_options, state)
    }

    fn is_first_come(&self, state: &State) -> bool {
        self.scenario_options.is_any_side_keyword(&state.next_side)
    }

    fn check_orders(
        &self,
        state: &State,
        side: SideId,
        orders: &Orders,
    ) -> Result<Orders, Vec<Diagnostic>> {
        play::check_orders(
            &self.scenario_options,
            &self.component_definitions,
            self.notation_revision,
            state,
            side,
            orders,
        )
        .map(|()| orders.clone())
    }

    fn play_turn(
        &self,
        state: &mut State,
        orders_by_side: &[(SideId, Orders)],
        roll_context: &mut impl RollContext<Event>,
    ) {
        play::play_turn(
            &self.scenario_options,
            &self.component_definitions,
            state,
            orders_by_side,
            roll_context,
        );
    }

    fn withdraw_side(&self, state: &mut State, side: SideId) {
        play::withdraw_side(&self.scenario_options, state, side);
    }

    fn get_verdict(&self, _: &State) -> Option<Verdict> {
        None
    }

    fn choose_simple_orders(&self, _: &State, _: SideId, _: &mut impl FnMut(u32) -> u32) -> Orders {
        bot::make_empty_orders()
    }
}
