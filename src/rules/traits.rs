//! The traits of a rule set: adjudication, YAML syntax and report text. The implementing type is
//! the scenario, so every method has access to its options.

use serde::{Serialize, de::DeserializeOwned};

use super::identifier::Identifier;
use super::roll_context::{LoggedEvent, RollContext};
use super::roll_sample::RollSample;
use super::side_id::SideId;
use crate::document::order_menu::OrderMenu;
use crate::document::{BoardAnnotation, CombatLog, Document};
use crate::format::{RolledDie, SeatName};
use crate::input::{Diagnostic, Diagnostics, DomainError, FieldReader, OrderGrammar};

/// A rule set's metadata, as `turnseal rules` prints it.
pub struct RuleSetInfo {
    /// The value of `rules` in a scenario.
    pub name: &'static str,
    /// The name that reports display.
    pub title: &'static str,
    /// Incremented by any change to outcomes. Every earlier revision, from 1, stays playable.
    pub revision: u32,
    /// Whether two bots can play it to a verdict.
    pub is_wargame: bool,
    /// A one-line description of the game.
    pub summary: &'static str,
    /// The attribution for the original rules.
    pub credit: &'static str,
    #[doc(hidden)]
    pub options: &'static [OptionInfo],
    /// The first is the default.
    #[doc(hidden)]
    pub scenarios: &'static [BuiltInScenario],
}

pub struct OptionInfo {
    pub name: &'static str,
    /// Describes the allowed values, the default first.
    pub describe_values: fn() -> String,
    pub effect_description: &'static str,
}

/// A built-in scenario. Its name is unique among all rule sets'.
pub struct BuiltInScenario {
    pub name: &'static str,
    pub summary: &'static str,
    pub scenario_yaml: &'static str,
}

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(SideId),
    Drawn,
}

/// How many of a side's pieces (figures or units) remain in play, and how many are lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceCounts {
    pub remaining_count: u32,
    pub lost_count: u32,
}

impl PieceCounts {
    pub fn get_total_count(self) -> u32 {
        self.remaining_count + self.lost_count
    }
}

/// A type that can be serialized to a game file.
pub trait Storable: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Storable for T {}

/// The rules themselves, written once for adjudication, checking, bots and simulation.
pub trait Rules: Storable + Send + Sync + 'static {
    const INFO: RuleSetInfo;

    /// The full position between two turns.
    type State: Storable + Clone;
    /// One side's orders as submitted. The default is always legal.
    type Orders: Storable + Default + PartialEq;
    /// Orders that have been checked against a position.
    type Plan;
    type Event: Storable;

    /// Returns the revision that this scenario is played by.
    fn get_revision(&self) -> u32 {
        Self::INFO.revision
    }

    /// Selects the rulings of a stored game's `_revision`, if this release has them.
    fn set_revision(&mut self, _revision: u32) {}

    fn list_sides(&self) -> Vec<SeatName>;

    /// Stores `side_names`, which are those of [`Self::list_sides`] with their display names, for reports.
    fn set_display_names(&mut self, side_names: &[SeatName]);

    /// # Errors
    /// If a deserialized scenario is one that no scenario file could produce.
    fn check_scenario(&self) -> Result<(), DomainError>;

    /// # Errors
    /// If a stored position is one that the rules cannot play from.
    fn check_state(&self, state: &Self::State) -> Result<(), DomainError>;

    fn create_initial_state(&self, roll_context: &mut impl RollContext<Self::Event>)
    -> Self::State;

    /// Returns the sides that must submit orders, in seat order. If several must, orders are sealed.
    fn list_due_sides(&self, state: &Self::State) -> impl Iterator<Item = SideId>;

    /// Whether orders may commit to move files from another program.
    fn accepts_move_files(&self) -> bool {
        false
    }

    /// Whether only the first of the due sides to submit orders plays the turn. If so,
    /// [`Rules::list_due_sides`] returns them in the order of priority that breaks a tie.
    fn is_first_come(&self, _state: &Self::State) -> bool {
        false
    }

    /// Validates `orders` and converts them to a plan. It rolls no dice.
    ///
    /// # Errors
    /// One diagnostic for each rule violation, and at least one.
    fn check_orders(
        &self,
        state: &Self::State,
        side: SideId,
        orders: &Self::Orders,
    ) -> Result<Self::Plan, Vec<Diagnostic>>;

    /// Applies one plan for each due side, up to the next decision. It cannot fail.
    fn play_turn(
        &self,
        state: &mut Self::State,
        plans_by_side: &[(SideId, Self::Plan)],
        roll_context: &mut impl RollContext<Self::Event>,
    );

    /// Removes a side that has conceded or forfeited, in a game that the others continue.
    fn withdraw_side(&self, _state: &mut Self::State, _side: SideId) {}

    fn get_verdict(&self, state: &Self::State) -> Option<Verdict>;

    fn count_side_pieces(&self, _state: &Self::State, _side: SideId) -> PieceCounts {
        PieceCounts::default()
    }

    /// Returns a short label for the condition that ended the game, whichever side won.
    fn get_end_reason(&self, _state: &Self::State) -> Option<&'static str> {
        None
    }

    /// Returns the types of a side's pieces in play, with their counts. A type may be repeated.
    fn count_side_pieces_by_type(
        &self,
        _state: &Self::State,
        _side: SideId,
    ) -> impl Iterator<Item = (Identifier, u32)> {
        std::iter::empty()
    }

    /// Returns legal orders from the simple bot. `random_number_fn(n)` returns 1 to `n`.
    fn choose_simple_orders(
        &self,
        state: &Self::State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> Self::Orders;

    /// Returns the plan for [`Rules::choose_simple_orders`]. An override may skip validation.
    fn choose_simple_plan(
        &self,
        state: &Self::State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> Self::Plan {
        self.check_orders(state, side, &self.choose_simple_orders(state, side, random_number_fn))
            .expect("a bot's orders are legal")
    }

    /// Returns legal orders from the strong bot. The default is for games that cannot be won.
    fn choose_strong_orders(
        &self,
        state: &Self::State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> Self::Orders {
        self.choose_simple_orders(state, side, random_number_fn)
    }
}

/// Parses and writes a rule set's scenarios and orders as YAML.
pub trait RulesSyntax: Rules {
    /// Reads the keys of a scenario other than `rules`.
    fn read_scenario(
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self>;

    /// Writes the keys other than `rules` of a scenario that starts from `state`. For `None` it
    /// uses its own set-up, with any imported armies as if none of their losses recovered.
    fn write_scenario(&self, state: Option<&Self::State>) -> String;

    /// Parses a referee's edit of the output of [`RulesSyntax::write_scenario`].
    fn read_position_edit(
        &self,
        current_state: &Self::State,
        edit_field_reader: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self::State>;

    /// Parses the rule set's own keys of an orders document, omitting the invalid entries.
    fn read_orders(
        &self,
        state: &Self::State,
        side: SideId,
        order_field_reader: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Self::Orders;

    /// Returns the keywords and names that distinguish orders from prose.
    fn build_order_grammar(&self, state: &Self::State) -> OrderGrammar;

    fn write_orders_yaml(&self, orders: &Self::Orders) -> String;

    /// Writes the rule set's keys for an order form, without values and with explanatory comments.
    fn write_order_form(&self, state: &Self::State, side: SideId) -> String;

    /// Writes the keys for the form that ends every report, which may leave out rarely used ones.
    fn write_short_order_form(&self, state: &Self::State, side: SideId) -> String {
        self.write_order_form(state, side)
    }

    /// Returns the JSON Schemas for the rule set's own keys of orders.
    fn build_orders_properties() -> serde_json::Value;

    /// Returns the JSON Schemas for the rule set's own keys of scenarios.
    fn build_scenario_properties() -> serde_json::Value;
}

/// Where in a turn some orders are described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrdersDisplayStage {
    /// For their writer, in a check or a receipt.
    InReceipt,
    /// In public, before the dice. Posted threads hold this wording, and their audit compares it.
    PostedBeforeRoll,
    /// Above the turn's combat log.
    InTurnReport,
}

/// Builds a rule set's part of a report.
pub trait RulesReport: Rules {
    /// The options and house rules in force, for the opening post.
    fn describe_scenario(&self) -> Vec<String>;

    /// Describes the game's progress in its own terms, such as "round 3".
    fn describe_game_progress(&self, state: &Self::State) -> Option<String>;

    /// Returns one line for each part of a side's forces, for its order form.
    fn describe_side_forces(&self, state: &Self::State, side: SideId) -> Vec<String>;

    /// Returns what each piece of `_side` can reach, for a guest who has only the report.
    fn list_piece_reach_hints(&self, _state: &Self::State, _side: SideId) -> Vec<String> {
        Vec::new()
    }

    /// Returns the choices and limits of `side` for the order page. Any set of choices within those
    /// limits should be legal orders.
    fn build_order_menu(&self, state: &Self::State, side: SideId) -> OrderMenu;

    /// Describes the `plan` that `side` has for `state`.
    fn describe_plan(
        &self,
        state: &Self::State,
        side: SideId,
        plan: &Self::Plan,
        display_stage: OrdersDisplayStage,
    ) -> Document;

    /// Describes what `plan` does before any die is rolled, and the odds of its attacks.
    fn preview_plan_effects(
        &self,
        state: &Self::State,
        side: SideId,
        plan: &Self::Plan,
    ) -> Document;

    fn build_combat_log(
        &self,
        next_state: &Self::State,
        logged_events: &[LoggedEvent<Self::Event>],
        rolled_dice: &[RolledDie],
    ) -> CombatLog;

    /// Returns the losses and turning points of a turn for its summary, the most important first.
    /// Each should fit one line.
    fn list_turn_highlights(
        &self,
        next_state: &Self::State,
        logged_events: &[LoggedEvent<Self::Event>],
    ) -> Vec<String>;

    /// Returns sentences on the losses so far and the state of victory, the most important first.
    fn describe_score(&self, state: &Self::State) -> Vec<String>;

    /// Returns the score of each roll of a turn, with its probability distribution.
    fn list_roll_samples(
        &self,
        logged_events: &[LoggedEvent<Self::Event>],
        rolled_dice: &[RolledDie],
    ) -> Vec<RollSample>;

    /// Returns a sentence on what the turn's die at `_die_index` meant, if its face does not say.
    fn describe_die_meaning(
        &self,
        _logged_events: &[LoggedEvent<Self::Event>],
        _die_index: usize,
    ) -> Option<String> {
        None
    }

    /// Returns the picture's annotations for the turn from `_previous_state` to `_next_state`.
    fn list_turn_annotations(
        &self,
        _previous_state: &Self::State,
        _next_state: &Self::State,
        _events: &[LoggedEvent<Self::Event>],
    ) -> Vec<BoardAnnotation> {
        Vec::new()
    }

    /// The board, and any list of its pieces.
    fn describe_state(&self, state: &Self::State) -> Document;
}
