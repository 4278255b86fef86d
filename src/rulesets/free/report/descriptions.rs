//! The report text of free play.

use super::{actions, combat_log, components, die_meanings, odds, order_menu, roll_samples};
use crate::document::order_menu::OrderMenu;
use crate::document::summary::format_list_to_fit_line;
use crate::document::{CombatLog, Document, format_list};
use crate::format::{RolledDie, SeatName};
use crate::rules::{LoggedEvent, OrdersDisplayStage, RollSample, RulesReport, SideId};
use crate::rulesets::free::FreePlay;
use crate::rulesets::free::model::{
    ActionKind, ComponentKind, EVERYONE_KEYWORD, Event, Options, Orders, RollDrawOrShuffle, State,
    TurnOrder,
};

fn describe_next_side(scenario_options: &Options, side_name: &SeatName) -> String {
    if side_name.as_str() == EVERYONE_KEYWORD {
        "all sides at once, with sealed orders".into()
    } else if scenario_options.is_any_side_keyword(side_name) {
        "any side".into()
    } else {
        scenario_options.get_side_display_name(side_name)
    }
}

fn get_action_example_text(component_kind: ComponentKind) -> &'static str {
    match component_kind {
        ComponentKind::Deck => {
            "`draw 2 from DECK`, `play CARD`, `reveal 1 from DECK`, `reshuffle DECK`, "
        }
        ComponentKind::Table => "`roll TABLE COLUMN +1 for PURPOSE`, ",
        ComponentKind::Counter => "`COUNTER +1`, ",
        ComponentKind::SymbolDie => "`roll 3 DIE for PURPOSE`, ",
    }
}

impl RulesReport for FreePlay {
    fn describe_scenario(&self) -> Vec<String> {
        let sides_text =
            format_list(self.scenario_options.side_names.iter().map(SeatName::to_display_name));
        let mut description_lines = match self.scenario_options.turn_order {
            TurnOrder::Rotate => vec![
                format!("Turn order: {sides_text}."),
                "To choose who goes next, add `next: SIDE`, or `next: everyone` for a sealed turn."
                    .into(),
            ],
            TurnOrder::Any => vec![
                "Any side may play the next turn, even the side that has just played.".into(),
                "To make one side go next, add `next: SIDE`, or `next: everyone` for a sealed turn."
                    .into(),
            ],
            TurnOrder::Sealed => vec![format!(
                "Every turn is sealed. Orders are played in this order: {sides_text}."
            )],
        };
        description_lines.push(match self.component_definitions.is_empty() {
            true => "List your `rolls`, each with its purpose: `2d6+1 for Attack`, `draw 2 from A, B, C for Events` or `shuffle A, B, C for Turn order`.".into(),
            false => {
                let defined_component_kinds = ComponentKind::ALL.into_iter().filter(|&component_kind| !self.component_definitions.list_names_of_kind(component_kind).is_empty());
                let action_examples_text: String = defined_component_kinds.map(get_action_example_text).collect();
                format!("List your `actions`: `2d6+1 for PURPOSE`, {action_examples_text}or `if PURPOSE is RESULT then ACTION`.")
            }
        });
        description_lines.extend(components::describe_components(&self.component_definitions));
        description_lines.push(format!(
            "First to play: {}.",
            describe_next_side(&self.scenario_options, &self.scenario_options.first_side)
        ));
        description_lines
    }

    fn describe_game_progress(&self, _: &State) -> Option<String> {
        None
    }

    fn describe_side_forces(&self, _: &State, _: SideId) -> Vec<String> {
        Vec::new()
    }

    fn build_order_menu(&self, state: &State, side: SideId) -> OrderMenu {
        order_menu::build_order_menu(
            &self.scenario_options,
            &self.component_definitions,
            state,
            side,
        )
    }

    fn describe_plan(
        &self,
        _: &State,
        _: SideId,
        orders: &Orders,
        orders_display_stage: OrdersDisplayStage,
    ) -> Document {
        let mut document = Document::default();
        // The log repeats all of a declaration but its condition, and the list of a draw or a shuffle.
        let mut actions_to_list = orders.list_rolls_and_actions();
        actions_to_list.retain(|action| {
            orders_display_stage != OrdersDisplayStage::InTurnReport
                || action.condition.is_some()
                || matches!(
                    action.kind,
                    ActionKind::Randomize(
                        RollDrawOrShuffle::DrawFromList { .. } | RollDrawOrShuffle::Shuffle { .. }
                    )
                )
        });
        document.add_list(
            "Declared before the dice:",
            actions_to_list
                .iter()
                .map(|action| actions::describe_declared_action(&self.scenario_options, action))
                .collect(),
        );
        if let Some(next_side) = &orders.next_side {
            document.add_text(match next_side.as_str() {
                EVERYONE_KEYWORD => "Asks that everyone order next, at once and under seal.".into(),
                _ => format!(
                    "Asks that {} go next.",
                    describe_next_side(&self.scenario_options, next_side)
                ),
            });
        }
        document
    }

    fn preview_plan_effects(&self, state: &State, _: SideId, orders: &Orders) -> Document {
        let mut document = Document::default();
        document.add_list(
            "The odds:",
            odds::describe_action_odds(
                &self.component_definitions,
                &state.component_state,
                &orders.list_rolls_and_actions(),
            ),
        );
        document
    }

    fn list_turn_highlights(&self, _: &State, events: &[LoggedEvent<Event>]) -> Vec<String> {
        combat_log::list_roll_summary_lines(&self.scenario_options, events)
    }

    fn build_combat_log(
        &self,
        _: &State,
        events: &[LoggedEvent<Event>],
        turn_dice: &[RolledDie],
    ) -> CombatLog {
        combat_log::build_combat_log(&self.scenario_options, events, turn_dice)
    }

    fn list_roll_samples(&self, events: &[LoggedEvent<Event>], _: &[RolledDie]) -> Vec<RollSample> {
        (events.iter())
            .flat_map(|logged_event| {
                roll_samples::list_event_roll_samples(
                    &self.scenario_options,
                    &self.component_definitions,
                    logged_event,
                )
            })
            .collect()
    }

    fn describe_die_meaning(
        &self,
        events: &[LoggedEvent<Event>],
        die_index: usize,
    ) -> Option<String> {
        die_meanings::describe_event_die_meaning(&self.scenario_options, events, die_index)
    }

    fn describe_score(&self, state: &State) -> Vec<String> {
        let withdrawn_side_names = state
            .withdrawn_sides
            .iter()
            .map(|side| self.scenario_options.get_side_display_name(side));
        let withdrawn_side_names: Vec<_> = withdrawn_side_names.collect();
        let format_withdrawal_sentence =
            |withdrawn_sides_text: &str| format!("Out of the game: {withdrawn_sides_text}.");
        Vec::from_iter(
            (!withdrawn_side_names.is_empty()).then(|| {
                format_list_to_fit_line(&withdrawn_side_names, format_withdrawal_sentence)
            }),
        )
    }

    fn describe_state(&self, state: &State) -> Document {
        components::describe_component_state(&self.scenario_options, &state.component_state)
    }
}
