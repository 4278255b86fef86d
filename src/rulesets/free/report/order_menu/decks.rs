//! The choices that take random cards from a deck, or reshuffle it.

use super::{MenuBuilder, create_action_choice, create_menu_piece, quote_yaml_scalar};
use crate::document::format_count;
use crate::document::order_menu::{ChoiceGroup, MenuChoice, NUMBER_PLACEHOLDER as NUMBER};
use crate::format::SeatName;
use crate::rulesets::free::model::MAX_DECK_CARD_COUNT;

/// The menu counters that hold the sizes of a deck's piles.
pub(super) fn format_draw_pile_counter_name(deck_name: &str) -> String {
    format!("draw-pile {deck_name}")
}

pub(super) fn format_discards_counter_name(deck_name: &str) -> String {
    format!("discards {deck_name}")
}

pub(super) fn format_hand_counter_name(deck_name: &str, side: &SeatName) -> String {
    format!("hand {deck_name} {side}")
}

pub(super) fn create_card_count_choice_group(
    title: &str,
    choices: impl IntoIterator<Item = MenuChoice>,
) -> ChoiceGroup {
    ChoiceGroup::new(title, choices).with_number_input("Cards", 1, 1..=MAX_DECK_CARD_COUNT as i64)
}

impl MenuBuilder<'_> {
    pub(super) fn add_deck_choices(&mut self) {
        let deck_states = &self.state.component_state.decks;
        for (deck_name, deck_state) in
            deck_states.iter().filter(|(_, deck_state)| deck_state.merged_into.is_none())
        {
            let (draw_pile_counter_name, discards_counter_name) =
                (format_draw_pile_counter_name(deck_name), format_discards_counter_name(deck_name));
            let face_down_discard_count = deck_state
                .hidden_piles
                .as_ref()
                .map_or(0, |hidden_piles| hidden_piles.face_down_discards.len());
            let discard_pile_size = deck_state.discards.len() + face_down_discard_count;
            self.menu
                .initial_counter_values
                .insert(discards_counter_name.clone(), discard_pile_size as i32);
            let too_few_cards_message = "The draw pile has too few cards.".into();
            self.add_non_negative_counter(
                draw_pile_counter_name.clone(),
                deck_state.draw_pile_size,
                too_few_cards_message,
            );

            let reveal_choice = create_action_choice(
                format!("Reveal {NUMBER}"),
                format!("reveal {NUMBER} from {deck_name}"),
            )
            .with_scaled_counter_change(&draw_pile_counter_name, -1)
            .with_scaled_counter_change(&discards_counter_name, 1);
            let reshuffle_choice =
                create_action_choice("Reshuffle the discards", format!("reshuffle {deck_name}"))
                    .with_counter_reset(discards_counter_name, Some(draw_pile_counter_name));
            let draw_choice = self.has_dealer().then(|| {
                let draw_choice = create_action_choice(
                    format!("Draw {NUMBER}"),
                    format!("draw {NUMBER} from {deck_name}"),
                );
                with_deal_counter_changes(draw_choice, deck_name, self.side_name)
            });
            let deck_description = format!(
                "Before this turn it has {} to draw, and {}.",
                format_count(deck_state.draw_pile_size, "card", "cards"),
                format_count(discard_pile_size, "discard", "discards")
            );
            let mut deck_menu_piece =
                create_menu_piece(format!("Deck {deck_name}"), deck_description);
            deck_menu_piece.add_choice_group(create_card_count_choice_group(
                "Draw pile",
                draw_choice.into_iter().chain([reveal_choice, reshuffle_choice]),
            ));
            if self.has_dealer() {
                deck_menu_piece.add_choice_group(create_card_count_choice_group(
                    "Deal",
                    self.list_deal_choices(deck_name),
                ));
                let steal_choices = self.add_hand_counters_and_list_steals(deck_name);
                deck_menu_piece
                    .add_choice_group(create_card_count_choice_group("Steal", steal_choices));
            }
            self.menu.pieces.push(deck_menu_piece);
        }
    }

    fn list_deal_choices(&self, deck_name: &str) -> Vec<MenuChoice> {
        let active_side_names = self.list_active_sides();
        let deal_to_all_choice = active_side_names.iter().fold(
            create_action_choice(
                format!("Deal {NUMBER} to each side"),
                format!("deal {NUMBER} from {deck_name}"),
            ),
            |deal_choice, side| with_deal_counter_changes(deal_choice, deck_name, side),
        );
        let single_recipient_choices = active_side_names.iter().map(|side| {
            let deal_choice = create_action_choice(
                format!("Deal {NUMBER} to {}", side.to_display_name()),
                format!(
                    "{{do: deal, count: {NUMBER}, deck: {deck_name}, to: {}}}",
                    quote_yaml_scalar(side.as_str())
                ),
            );
            with_deal_counter_changes(deal_choice, deck_name, side)
        });
        [deal_to_all_choice].into_iter().chain(single_recipient_choices).collect()
    }

    /// Adds the counter of each side's hand, and returns a choice to steal from each other side.
    fn add_hand_counters_and_list_steals(&mut self, deck_name: &str) -> Vec<MenuChoice> {
        let mut steal_choices = Vec::new();
        for side in self.list_active_sides() {
            let (hand_counter_name, display_name) =
                (format_hand_counter_name(deck_name, side), side.to_display_name());
            let hand_size = self.state.component_state.decks[deck_name].get_hand(side).len();
            let too_few_cards_message = format!("{display_name} has too few cards.");
            self.add_non_negative_counter(
                hand_counter_name.clone(),
                hand_size,
                too_few_cards_message,
            );
            if side != self.side_name && hand_size > 0 {
                let action_yaml = format!(
                    "{{do: steal, count: {NUMBER}, deck: {deck_name}, from: {}}}",
                    quote_yaml_scalar(side.as_str())
                );
                steal_choices.push(
                    create_action_choice(
                        format!("Steal {NUMBER} from {display_name}"),
                        action_yaml,
                    )
                    .with_scaled_counter_change(hand_counter_name, -1)
                    .with_scaled_counter_change(
                        format_hand_counter_name(deck_name, self.side_name),
                        1,
                    ),
                );
            }
        }
        steal_choices
    }
}

fn with_deal_counter_changes(
    deal_choice: MenuChoice,
    deck_name: &str,
    recipient_name: &SeatName,
) -> MenuChoice {
    deal_choice
        .with_scaled_counter_change(format_draw_pile_counter_name(deck_name), -1)
        .with_scaled_counter_change(format_hand_counter_name(deck_name, recipient_name), 1)
}
