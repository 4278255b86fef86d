//! Implements [`Engine`] and [`Position`] for any rule set.

use std::ops::Range;

use super::bot::Bot;
use super::campaign::{Campaign, IncomingArmy};
use super::dealer::{Dealer, PositionRestartCause, RequiredClaim, SlotKnowledge};
use super::engine::{Engine, Position, TurnDiceAndEvents};
use super::error::RulesError;
use super::hidden_information::HiddenInformation;
use super::labels::ScenarioNotesAndSideNames;
use super::roll_context::{LoggedEvent, RollFn, TurnRecordingContext};
use super::roll_sample::RollSample;
use super::side_id::SideId;
use super::simulation::{self, SimulationConfig, SimulationTotals};
use super::traits::{
    OrdersDisplayStage, PieceCounts, RuleSetInfo, RulesReport, RulesSyntax, Verdict,
};
use crate::document::order_menu::OrderMenu;
use crate::document::{BoardAnnotation, CombatLog, Document};
use crate::format::{RawJson, RolledDie, SeatName, SlotId};
use crate::input::{Diagnostics, DomainError, FieldReader, OrderGrammar};

/// Implements [`Engine`] for a rule set.
pub struct EngineAdapter<R> {
    rules: R,
    side_names: Vec<SeatName>,
    notes_and_side_names: ScenarioNotesAndSideNames,
}

impl<R: RulesSyntax + RulesReport + Campaign + HiddenInformation> EngineAdapter<R> {
    pub(crate) fn new_boxed(
        mut rules: R,
        notes_and_side_names: ScenarioNotesAndSideNames,
    ) -> Box<dyn Engine> {
        let side_names = notes_and_side_names.attach_display_names(&rules.list_sides());
        rules.set_display_names(&side_names);
        Box::new(Self { rules, side_names, notes_and_side_names })
    }

    fn decode_state(&self, position_json: &RawJson) -> Result<R::State, DomainError> {
        let state = position_json.decode()?;
        self.rules.check_state(&state).map(|()| state)
    }

    fn write_scenario_yaml(&self, state: Option<&R::State>) -> String {
        format!(
            "rules: {}\n{}{}",
            R::INFO.name,
            self.notes_and_side_names.write_yaml(),
            self.rules.write_scenario(state)
        )
    }
}

fn to_turn_dice_and_events<Event: serde::Serialize>(
    roll_context: TurnRecordingContext<Event>,
) -> TurnDiceAndEvents {
    TurnDiceAndEvents {
        events_json: RawJson::from_value(&roll_context.events),
        dice: roll_context.rolled_dice,
    }
}

impl<R: RulesSyntax + RulesReport + Campaign + HiddenInformation> Engine for EngineAdapter<R> {
    fn accepts_move_files(&self) -> bool {
        self.rules.accepts_move_files()
    }

    fn get_info(&self) -> RuleSetInfo {
        RuleSetInfo { revision: self.rules.get_revision(), ..R::INFO }
    }

    fn sides(&self) -> &[SeatName] {
        &self.side_names
    }

    fn serialize_scenario(&self) -> RawJson {
        #[derive(serde::Serialize)]
        struct ScenarioWithNamesAndNotes<'a, R> {
            #[serde(flatten)]
            scenario_rules: &'a R,
            #[serde(flatten)]
            notes_and_side_names: &'a ScenarioNotesAndSideNames,
        }
        RawJson::from_value(&ScenarioWithNamesAndNotes {
            scenario_rules: &self.rules,
            notes_and_side_names: &self.notes_and_side_names,
        })
    }

    fn write_scenario(&self) -> String {
        self.write_scenario_yaml(None)
    }

    fn describe_scenario(&self) -> Vec<String> {
        self.rules.describe_scenario()
    }

    fn get_notes(&self) -> &str {
        &self.notes_and_side_names.notes
    }

    fn uses_dealer(&self) -> bool {
        self.rules.uses_dealer()
    }

    fn list_card_names(&self) -> Vec<&String> {
        self.rules.list_card_names()
    }

    fn create_initial_position(
        &self,
        roll_fn: RollFn,
    ) -> (Box<dyn Position + '_>, TurnDiceAndEvents) {
        let mut roll_context = TurnRecordingContext::new(roll_fn, &self.side_names);
        let state = self.rules.create_initial_state(&mut roll_context);
        (Box::new(PositionAdapter { engine: self, state }), to_turn_dice_and_events(roll_context))
    }

    fn count_reserves(&self, side: SideId) -> u32 {
        self.rules.count_available_reinforcements(side)
    }

    fn describe_army(&self, side: SideId) -> Vec<String> {
        self.rules.describe_army(side)
    }

    fn export_army(
        &self,
        initial_position_json: &RawJson,
        final_position_json: &RawJson,
        side: SideId,
    ) -> Result<Option<RawJson>, DomainError> {
        Ok(self.rules.export_army(
            &self.decode_state(initial_position_json)?,
            &self.decode_state(final_position_json)?,
            side,
        ))
    }

    fn with_armies(
        &self,
        incoming_armies: &[IncomingArmy],
    ) -> Result<Box<dyn Engine>, DomainError> {
        let mut rules: R = self.serialize_scenario().decode()?;
        rules.set_revision(self.rules.get_revision());
        rules
            .add_armies(incoming_armies)
            .map(|()| Self::new_boxed(rules, self.notes_and_side_names.clone()))
    }

    fn load_position(
        &self,
        position_json: &RawJson,
    ) -> Result<Box<dyn Position + '_>, DomainError> {
        Ok(Box::new(PositionAdapter { engine: self, state: self.decode_state(position_json)? }))
    }

    fn simulate(
        &self,
        simulation_config: &SimulationConfig,
        battle_numbers: Range<u64>,
    ) -> Result<SimulationTotals, DomainError> {
        let start_state = simulation_config
            .start_position
            .map(|start_position_json| self.decode_state(start_position_json))
            .transpose();
        let start_state =
            start_state.map_err(|cause| RulesError::InvalidSimulationStartPosition { cause })?;
        Ok(simulation::simulate_battles(
            &self.rules,
            start_state.as_ref(),
            simulation_config,
            battle_numbers,
        ))
    }

    fn list_die_meanings(
        &self,
        events_json: &RawJson,
        die_indices: &[usize],
    ) -> Vec<Option<String>> {
        let logged_events = events_json.decode::<Vec<_>>().unwrap_or_default();
        die_indices
            .iter()
            .map(|&die_index| self.rules.describe_die_meaning(&logged_events, die_index))
            .collect()
    }

    fn list_roll_samples(
        &self,
        events_json: &RawJson,
        rolled_dice: &[RolledDie],
    ) -> Vec<RollSample> {
        self.rules
            .list_roll_samples(&events_json.decode::<Vec<_>>().unwrap_or_default(), rolled_dice)
    }
}

/// Implements [`Position`] for a rule set's state.
struct PositionAdapter<'a, R: RulesSyntax> {
    engine: &'a EngineAdapter<R>,
    state: R::State,
}

impl<R: RulesSyntax> PositionAdapter<'_, R> {
    fn decode_and_check_orders(
        &self,
        side: SideId,
        orders_json: Option<&RawJson>,
    ) -> Result<R::Plan, DomainError> {
        let decoded_orders =
            orders_json.map_or_else(|| Ok(R::Orders::default()), RawJson::decode_canonical)?;
        self.engine.rules.check_orders(&self.state, side, &decoded_orders).map_err(
            |mut diagnostics| {
                RulesError::IllegalOrders { cause: Box::new(diagnostics.swap_remove(0)) }.into()
            },
        )
    }

    fn encode_orders(orders: &R::Orders) -> Option<RawJson> {
        (*orders != R::Orders::default()).then(|| RawJson::from_value(orders))
    }
}

impl<R: RulesSyntax + RulesReport + Campaign + HiddenInformation> Position
    for PositionAdapter<'_, R>
{
    fn to_json(&self) -> RawJson {
        RawJson::from_value(&self.state)
    }

    fn is_first_come(&self) -> bool {
        self.engine.rules.is_first_come(&self.state)
    }

    fn list_due_sides(&self) -> Vec<SideId> {
        self.engine.rules.list_due_sides(&self.state).collect()
    }

    fn get_verdict(&self) -> Option<Verdict> {
        self.engine.rules.get_verdict(&self.state)
    }

    fn count_side_pieces(&self, side: SideId) -> PieceCounts {
        self.engine.rules.count_side_pieces(&self.state, side)
    }

    fn withdraw_side(&mut self, side: SideId) {
        self.engine.rules.withdraw_side(&mut self.state, side);
    }

    fn read_orders(
        &self,
        side: SideId,
        order_field_reader: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<RawJson> {
        let orders =
            self.engine.rules.read_orders(&self.state, side, order_field_reader, diagnostics);
        let violation_diagnostics =
            self.engine.rules.check_orders(&self.state, side, &orders).err();
        violation_diagnostics
            .into_iter()
            .flatten()
            .for_each(|diagnostic| diagnostics.add(diagnostic));
        Self::encode_orders(&orders)
    }

    fn check_orders(&self, side: SideId, orders_json: Option<&RawJson>) -> Result<(), DomainError> {
        self.decode_and_check_orders(side, orders_json).map(drop)
    }

    fn play_turn_with_dealer(
        &mut self,
        orders_by_side: &[(SideId, Option<&RawJson>)],
        roll_fn: RollFn,
        dealer: Option<&mut dyn Dealer>,
    ) -> Result<TurnDiceAndEvents, DomainError> {
        let checked_plan_results = orders_by_side.iter().map(|&(side, orders_json)| {
            Ok((side, self.decode_and_check_orders(side, orders_json)?))
        });
        let plans_by_side = checked_plan_results.collect::<Result<Vec<_>, DomainError>>()?;
        let mut roll_context = TurnRecordingContext::new(roll_fn, &self.engine.side_names);
        roll_context.dealer = dealer.map(|dealer| dealer as _);
        self.engine.rules.play_turn(&mut self.state, &plans_by_side, &mut roll_context);
        Ok(to_turn_dice_and_events(roll_context))
    }

    fn set_slot_knowledge(&mut self, slot_knowledge: SlotKnowledge) {
        self.engine.rules.set_slot_knowledge(&mut self.state, slot_knowledge);
    }

    fn list_private_slots(&self, side: SideId) -> Vec<SlotId> {
        self.engine.rules.list_private_slots(&self.state, side)
    }

    fn list_required_claims(
        &self,
        side: SideId,
        orders_json: Option<&RawJson>,
    ) -> Vec<RequiredClaim> {
        let list_claims =
            |checked_plan| self.engine.rules.list_required_claims(&self.state, side, &checked_plan);
        self.decode_and_check_orders(side, orders_json).map(list_claims).unwrap_or_default()
    }

    fn reset_hidden_slots(&mut self, restart_cause: PositionRestartCause) {
        self.engine.rules.reset_hidden_slots(&mut self.state, restart_cause);
    }

    fn describe_private_slots(&self, side: SideId) -> Document {
        self.engine.rules.describe_private_slots(&self.state, side)
    }

    fn serialize_private_slots(&self, side: SideId) -> serde_json::Value {
        self.engine.rules.serialize_private_slots(&self.state, side)
    }

    fn choose_bot_orders(
        &self,
        bot: Bot,
        side: SideId,
        mut random_number_fn: RollFn,
    ) -> Option<RawJson> {
        Self::encode_orders(&bot.choose_orders(
            &self.engine.rules,
            &self.state,
            side,
            &mut random_number_fn,
        ))
    }

    fn read_position_edit(
        &self,
        edit_field_reader: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<RawJson> {
        self.engine.notes_and_side_names.check_unchanged_by_edit(
            &self.engine.side_names,
            edit_field_reader,
            diagnostics,
        );
        self.engine
            .rules
            .read_position_edit(&self.state, edit_field_reader, diagnostics)
            .map(|edited_state| RawJson::from_value(&edited_state))
    }

    fn write_scenario_yaml(&self) -> String {
        self.engine.write_scenario_yaml(Some(&self.state))
    }

    fn write_orders_yaml(&self, orders_json: Option<&RawJson>) -> String {
        let decoded_orders = orders_json.and_then(|raw_orders_json| raw_orders_json.decode().ok());
        decoded_orders
            .map(|decoded_orders| self.engine.rules.write_orders_yaml(&decoded_orders))
            .unwrap_or_default()
    }

    fn write_order_form(&self, side: SideId) -> String {
        self.engine.rules.write_order_form(&self.state, side)
    }

    fn describe_side_forces(&self, side: SideId) -> Vec<String> {
        self.engine.rules.describe_side_forces(&self.state, side)
    }

    fn build_order_grammar(&self) -> OrderGrammar {
        self.engine.rules.build_order_grammar(&self.state)
    }

    fn describe_game_progress(&self) -> Option<String> {
        self.engine.rules.describe_game_progress(&self.state)
    }

    fn write_short_order_form(&self, side: SideId) -> String {
        self.engine.rules.write_short_order_form(&self.state, side)
    }

    fn build_order_menu(&self, side: SideId) -> OrderMenu {
        self.engine.rules.build_order_menu(&self.state, side)
    }

    fn list_piece_reach_hints(&self, side: SideId) -> Vec<String> {
        self.engine.rules.list_piece_reach_hints(&self.state, side)
    }

    fn describe_orders(
        &self,
        side: SideId,
        orders_json: Option<&RawJson>,
        display_stage: OrdersDisplayStage,
    ) -> Document {
        let describe_checked_orders = |checked_plan| {
            self.engine.rules.describe_plan(&self.state, side, &checked_plan, display_stage)
        };
        self.decode_and_check_orders(side, orders_json)
            .map(describe_checked_orders)
            .unwrap_or_default()
    }

    fn describe_score(&self) -> Vec<String> {
        self.engine.rules.describe_score(&self.state)
    }

    fn build_combat_log(
        &self,
        events_json: &RawJson,
        rolled_dice: &[RolledDie],
    ) -> Result<CombatLog, DomainError> {
        let logged_events: Vec<LoggedEvent<R::Event>> = events_json.decode()?;
        Ok(self.engine.rules.build_combat_log(&self.state, &logged_events, rolled_dice))
    }

    fn list_turn_highlights(&self, events_json: &RawJson) -> Vec<String> {
        let list_highlights = |logged_events: Vec<_>| {
            self.engine.rules.list_turn_highlights(&self.state, &logged_events)
        };
        events_json.decode().map(list_highlights).unwrap_or_default()
    }

    fn preview_order_effects(&self, side: SideId, orders_json: Option<&RawJson>) -> Document {
        let orders_validation_result = self.decode_and_check_orders(side, orders_json);
        orders_validation_result
            .map(|checked_plan| {
                self.engine.rules.preview_plan_effects(&self.state, side, &checked_plan)
            })
            .unwrap_or_default()
    }

    fn list_turn_annotations(
        &self,
        previous_position_json: &RawJson,
        events_json: &RawJson,
    ) -> Vec<BoardAnnotation> {
        let previous_state_and_events =
            previous_position_json.decode().ok().zip(events_json.decode::<Vec<_>>().ok());
        previous_state_and_events
            .map(|(previous_state, logged_events)| {
                self.engine.rules.list_turn_annotations(
                    &previous_state,
                    &self.state,
                    &logged_events,
                )
            })
            .unwrap_or_default()
    }

    fn describe_state(&self) -> Document {
        self.engine.rules.describe_state(&self.state)
    }
}
