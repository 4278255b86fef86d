//! The choices that change a counter.

use super::{MenuBuilder, create_action_choice, create_menu_piece};
use crate::document::order_menu::{ChoiceGroup, CounterLimit, NUMBER_PLACEHOLDER as NUMBER};
use crate::rulesets::free::model::MAX_INTEGER_MAGNITUDE;

impl MenuBuilder<'_> {
    pub(super) fn add_counter_choices(&mut self) {
        for (counter_name, &counter_value) in &self.state.component_state.counter_values_by_name {
            let (menu_counter_name, counter_bounds) = (
                format!("counter {counter_name}"),
                self.component_definitions.counters[counter_name].get_bounds(),
            );
            let (counter_min, counter_max) = counter_bounds.clone().into_inner();
            self.menu
                .initial_counter_values
                .insert(menu_counter_name.clone(), counter_value as i32);
            let out_of_bounds_message =
                format!("The counter must stay from {counter_min} to {counter_max}.");
            let upper_bound_limit = CounterLimit::new(
                vec![menu_counter_name.clone()],
                counter_max as i32,
                out_of_bounds_message,
            );
            self.menu
                .counter_limits
                .push(CounterLimit { min_sum: Some(counter_min as i32), ..upper_bound_limit });

            let add_and_subtract_choices = [("Add", '+', 1), ("Subtract", '-', -1)].map(
                |(verb, sign_character, sign_multiplier)| {
                    create_action_choice(
                        format!("{verb} {NUMBER}"),
                        format!("{counter_name} {sign_character}{NUMBER}"),
                    )
                    .with_scaled_counter_change(&menu_counter_name, sign_multiplier)
                },
            );
            let set_value_choice = create_action_choice(
                format!("Set to {NUMBER}"),
                format!("{counter_name} = {NUMBER}"),
            )
            .with_scaled_counter_change(&menu_counter_name, 1)
            .with_counter_reset(menu_counter_name, None);
            let mut counter_menu_piece = create_menu_piece(
                format!("Counter {counter_name}"),
                format!("It is {counter_value} before this turn."),
            );
            counter_menu_piece.choice_groups.extend([
                ChoiceGroup::new("Change", add_and_subtract_choices).with_number_input(
                    "Amount",
                    1,
                    1..=MAX_INTEGER_MAGNITUDE,
                ),
                ChoiceGroup::new("Set", [set_value_choice]).with_number_input(
                    "Value",
                    counter_value,
                    counter_bounds,
                ),
            ]);
            self.menu.pieces.push(counter_menu_piece);
        }
    }
}
