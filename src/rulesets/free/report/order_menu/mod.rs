//! The choices of free play on the order page.

mod counters;
mod decks;
mod hands;
mod rolls;

use serde_json::Value;

use crate::document::order_menu::{
    CounterLimit, MenuChoice, MenuPiece, OrderMenu, OrderSection, SectionYamlLayout,
};
use crate::format::SeatName;
use crate::rules::{SideId, SlotKnowledge};
use crate::rulesets::free::model::{
    Components, EVERYONE_KEYWORD, MAX_ACTIONS_PER_TURN, Options, State, TurnOrder,
};

const ACTIONS_KEY: &str = "actions";

struct MenuBuilder<'a> {
    scenario_options: &'a Options,
    component_definitions: &'a Components,
    state: &'a State,
    side_name: &'a SeatName,
    menu: OrderMenu,
}

pub fn build_order_menu(
    scenario_options: &Options,
    component_definitions: &Components,
    state: &State,
    side: SideId,
) -> OrderMenu {
    let side_name = &scenario_options.side_names[side];
    let mut builder = MenuBuilder {
        scenario_options,
        component_definitions,
        state,
        side_name,
        menu: OrderMenu::default(),
    };
    builder.add_all_hand_choices();
    builder.add_deck_choices();
    builder.add_table_choices();
    builder.add_symbol_dice_choices();
    builder.add_counter_choices();
    builder.add_secret_roll_reveal_choices();
    let (section_key, text_input_label) = match builder.menu.pieces.is_empty() {
        true => ("rolls", "Rolls, one to a line"),
        false => (ACTIONS_KEY, "Other actions, one to a line"),
    };
    let text_input_section_layout = SectionYamlLayout::ListWithTextInput {
        input_label: text_input_label,
        example_text: "2d6+1 for Attack on Smolensk",
    };
    builder
        .menu
        .sections
        .push(OrderSection { key: section_key, yaml_layout: text_input_section_layout });
    builder.menu.counter_limits.push(CounterLimit::new(
        vec![ACTIONS_KEY.into()],
        MAX_ACTIONS_PER_TURN as i32,
        format!("A turn has at most {MAX_ACTIONS_PER_TURN} actions."),
    ));
    if scenario_options.turn_order != TurnOrder::Sealed {
        builder.add_next_side_choices();
    }
    builder.menu
}

/// Returns a repeatable choice that writes `action_yaml`. An action that contains a card, a column,
/// a side or a purpose is written as a mapping, in which no word of those can be read as a keyword.
fn create_action_choice(choice_label: impl Into<String>, action_yaml: String) -> MenuChoice {
    MenuChoice::new(ACTIONS_KEY, "", choice_label, action_yaml).with_counter_change(ACTIONS_KEY, 1)
}

fn create_menu_piece(name: String, description: impl Into<String>) -> MenuPiece {
    MenuPiece { name, description: description.into(), ..MenuPiece::default() }
}

fn quote_yaml_scalar(text: &str) -> String {
    Value::from(text).to_string()
}

impl<'a> MenuBuilder<'a> {
    fn has_dealer(&self) -> bool {
        !matches!(self.state.viewer_slot_knowledge, SlotKnowledge::GameHasNoDealer)
    }

    fn list_active_sides(&self) -> Vec<&'a SeatName> {
        self.scenario_options.list_active_sides(self.state).collect()
    }

    /// Adds a menu counter that starts at `initial_count`, and cannot go below 0.
    fn add_non_negative_counter(
        &mut self,
        counter_name: String,
        initial_count: usize,
        violation_message: String,
    ) {
        self.menu.initial_counter_values.insert(counter_name.clone(), initial_count as i32);
        let counter_limit = CounterLimit::new(vec![counter_name], i32::MAX, violation_message);
        self.menu.counter_limits.push(CounterLimit { min_sum: Some(0), ..counter_limit });
    }

    fn add_next_side_choices(&mut self) {
        let side_choices = (self.list_active_sides().into_iter())
            .map(|side| MenuChoice::new("next", "next", side.to_display_name(), side));
        let everyone_next_menu_choice =
            MenuChoice::new("next", "next", "Everyone, with sealed orders", EVERYONE_KEYWORD);
        let mut next_turn_menu_piece = create_menu_piece(
            "Next turn".into(),
            "Unless you choose, the usual turn order applies.",
        );
        next_turn_menu_piece
            .add_titled_choices("Who is next", side_choices.chain([everyone_next_menu_choice]));
        self.menu.pieces.push(next_turn_menu_piece);
        self.menu
            .sections
            .push(OrderSection { key: "next", yaml_layout: SectionYamlLayout::Scalar });
    }
}
