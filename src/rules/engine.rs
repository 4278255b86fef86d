//! Any rule set behind one interface, with its states, orders and events as JSON.

use std::ops::Range;

use super::bot::Bot;
use super::campaign::IncomingArmy;
use super::dealer::{Dealer, PositionRestartCause, RequiredClaim, SlotKnowledge};
use super::roll_context::RollFn;
use super::roll_sample::RollSample;
use super::side_id::SideId;
use super::simulation::{SimulationConfig, SimulationTotals};
use super::traits::{OrdersDisplayStage, PieceCounts, RuleSetInfo, Verdict};
use crate::document::order_menu::OrderMenu;
use crate::document::{BoardAnnotation, CombatLog, Document};
use crate::format::{RawJson, RolledDie, SeatName, SlotId};
use crate::input::{Diagnostics, DomainError, FieldReader, OrderGrammar};

/// The dice that a turn rolled, and the events that it emitted.
pub struct TurnDiceAndEvents {
    pub dice: Vec<RolledDie>,
    pub events_json: RawJson,
}

impl TurnDiceAndEvents {
    pub fn empty() -> Self {
        Self { dice: Vec::new(), events_json: RawJson::from_value(&[0; 0]) }
    }
}

/// A rule set with its scenario, as [`load_scenario`](crate::load_scenario) returns it. It is not
/// meant to be implemented outside this crate.
pub trait Engine: Send + Sync {
    /// Returns the rule set's name, title and revision.
    fn get_info(&self) -> RuleSetInfo;
    /// Returns the scenario's side names, in seat order.
    fn sides(&self) -> &[SeatName];
    /// Returns the scenario as a game's header stores it, with every default written out.
    fn serialize_scenario(&self) -> RawJson;
    /// Returns the scenario as YAML that [`load_scenario`](crate::load_scenario) accepts.
    fn write_scenario(&self) -> String;
    /// Returns the options and house rules in force, as the opening post lists them.
    fn describe_scenario(&self) -> Vec<String>;
    /// Returns the scenario's `notes`, or an empty text.
    fn get_notes(&self) -> &str;
    /// Whether orders may commit to move files from another program.
    fn accepts_move_files(&self) -> bool;
    #[doc(hidden)]
    fn uses_dealer(&self) -> bool;
    #[doc(hidden)]
    fn list_card_names(&self) -> Vec<&String>;
    #[doc(hidden)]
    fn create_initial_position(
        &self,
        roll_fn: RollFn,
    ) -> (Box<dyn Position + '_>, TurnDiceAndEvents);
    /// Returns how many of the scenario's pieces can reinforce an army imported for `side`.
    fn count_reserves(&self, side: SideId) -> u32;
    /// Returns the lines that describe the army imported for `side`, for a report.
    fn describe_army(&self, side: SideId) -> Vec<String>;

    /// # Errors
    /// If a position is not one that these rules can play from.
    #[doc(hidden)]
    fn export_army(
        &self,
        initial_position_json: &RawJson,
        final_position_json: &RawJson,
        side: SideId,
    ) -> Result<Option<RawJson>, DomainError>;

    /// Returns a copy of this scenario with `incoming_armies` imported.
    ///
    /// # Errors
    /// If they cannot fight in it.
    #[doc(hidden)]
    fn with_armies(&self, incoming_armies: &[IncomingArmy])
    -> Result<Box<dyn Engine>, DomainError>;

    /// # Errors
    /// If `position_json` is not one that these rules can play from.
    #[doc(hidden)]
    fn load_position(&self, position_json: &RawJson)
    -> Result<Box<dyn Position + '_>, DomainError>;

    /// Returns an empty list if `events_json` are not this rule set's.
    #[doc(hidden)]
    fn list_roll_samples(
        &self,
        events_json: &RawJson,
        rolled_dice: &[RolledDie],
    ) -> Vec<RollSample>;

    /// Returns what each of a turn's dice at `die_indices` meant, where its face does not say.
    #[doc(hidden)]
    fn list_die_meanings(
        &self,
        events_json: &RawJson,
        die_indices: &[usize],
    ) -> Vec<Option<String>>;

    /// Simulates the battles of `simulation_config` that have `battle_numbers`.
    ///
    /// # Errors
    /// If the start position of `simulation_config` is invalid for these rules.
    #[doc(hidden)]
    fn simulate(
        &self,
        simulation_config: &SimulationConfig,
        battle_numbers: Range<u64>,
    ) -> Result<SimulationTotals, DomainError>;
}

/// One position of a game. Orders of `None` are the defaults.
pub trait Position {
    fn to_json(&self) -> RawJson;
    fn list_due_sides(&self) -> Vec<SideId>;
    fn is_first_come(&self) -> bool;
    fn get_verdict(&self) -> Option<Verdict>;
    fn count_side_pieces(&self, side: SideId) -> PieceCounts;
    fn withdraw_side(&mut self, side: SideId);

    /// Reads and checks the rule set's keys of a side's orders.
    fn read_orders(
        &self,
        side: SideId,
        order_field_reader: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<RawJson>;

    /// # Errors
    /// The first rule that stored orders break.
    fn check_orders(&self, side: SideId, orders_json: Option<&RawJson>) -> Result<(), DomainError>;

    /// # Errors
    /// If any of the orders is illegal. Nothing is then rolled.
    fn play_turn(
        &mut self,
        orders_by_side: &[(SideId, Option<&RawJson>)],
        roll_fn: RollFn,
    ) -> Result<TurnDiceAndEvents, DomainError> {
        self.play_turn_with_dealer(orders_by_side, roll_fn, None)
    }

    /// # Errors
    /// As [`Position::play_turn`].
    fn play_turn_with_dealer(
        &mut self,
        orders_by_side: &[(SideId, Option<&RawJson>)],
        roll_fn: RollFn,
        dealer: Option<&mut dyn Dealer>,
    ) -> Result<TurnDiceAndEvents, DomainError>;

    fn set_slot_knowledge(&mut self, slot_knowledge: SlotKnowledge);
    fn list_private_slots(&self, side: SideId) -> Vec<SlotId>;
    /// Returns an empty list if the orders are illegal.
    fn list_required_claims(
        &self,
        side: SideId,
        orders_json: Option<&RawJson>,
    ) -> Vec<RequiredClaim>;
    fn reset_hidden_slots(&mut self, restart_cause: PositionRestartCause);
    fn describe_private_slots(&self, side: SideId) -> Document;
    fn serialize_private_slots(&self, side: SideId) -> serde_json::Value;

    fn choose_bot_orders(
        &self,
        bot: Bot,
        side: SideId,
        random_number_fn: RollFn,
    ) -> Option<RawJson>;
    fn read_position_edit(
        &self,
        edit_field_reader: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<RawJson>;
    fn write_scenario_yaml(&self) -> String;
    fn write_orders_yaml(&self, orders_json: Option<&RawJson>) -> String;
    fn write_order_form(&self, side: SideId) -> String;
    fn describe_side_forces(&self, side: SideId) -> Vec<String>;
    fn build_order_grammar(&self) -> OrderGrammar;
    fn describe_game_progress(&self) -> Option<String>;
    fn write_short_order_form(&self, side: SideId) -> String;
    fn build_order_menu(&self, side: SideId) -> OrderMenu;
    fn list_piece_reach_hints(&self, side: SideId) -> Vec<String>;
    fn describe_orders(
        &self,
        side: SideId,
        orders_json: Option<&RawJson>,
        display_stage: OrdersDisplayStage,
    ) -> Document;
    fn preview_order_effects(&self, side: SideId, orders_json: Option<&RawJson>) -> Document;
    fn describe_state(&self) -> Document;
    fn describe_score(&self) -> Vec<String>;

    /// Returns the log of the turn that led to this position.
    ///
    /// # Errors
    /// If `events_json` are not this rule set's.
    fn build_combat_log(
        &self,
        events_json: &RawJson,
        rolled_dice: &[RolledDie],
    ) -> Result<CombatLog, DomainError>;

    /// Returns the highlights of the turn that led to this position, or none if `events_json` are
    /// not this rule set's.
    fn list_turn_highlights(&self, events_json: &RawJson) -> Vec<String>;
    /// Returns the picture's annotations for the turn from `previous_position_json` to this position.
    fn list_turn_annotations(
        &self,
        previous_position_json: &RawJson,
        events_json: &RawJson,
    ) -> Vec<BoardAnnotation>;
}
