//! The choices for the cards that a side holds. A card that stays hidden is written as its slot, so
//! that the orders are safe to post.

use super::decks::{
    create_card_count_choice_group, format_discards_counter_name, format_draw_pile_counter_name,
    format_hand_counter_name,
};
use super::{MenuBuilder, create_action_choice, create_menu_piece, quote_yaml_scalar};
use crate::document::order_menu::{
    ChoiceGroup, MenuChoice, NUMBER_PLACEHOLDER as NUMBER, TEXT_PLACEHOLDER as TEXT, TextInput,
};
use crate::format::SlotId;
use crate::rulesets::free::model::MAX_ITEM_TEXT_LENGTH;
use crate::rulesets::free::report::item_counts::count_occurrences_by_item;
use crate::rulesets::free::report::quote::quote_report_text;

/// The verb and the value of `do` of each action that turns a card face up, and whether it discards it.
const FACE_UP_OPERATIONS: [(&str, &str, bool); 3] =
    [("Play", "play", true), ("Discard", "discard-held", true), ("Remove", "remove-held", false)];

/// One side's cards from one deck.
struct Hand<'a> {
    deck_name: &'a str,
    /// Each card is `None` on a public page.
    cards: Vec<(SlotId, Option<&'a String>)>,
    hand_size_counter_name: String,
    /// Counts the cards that were held when the turn began, and can still be named.
    playable_card_counter_name: String,
}

impl Hand<'_> {
    fn format_card_counter_name(&self, card_name: &str) -> String {
        format!("card {} {card_name}", self.deck_name)
    }

    /// Returns a choice that names one held card, which is `card_name` if that is known.
    fn create_held_card_choice(
        &self,
        choice_label: String,
        fields_yaml: &str,
        card_name: Option<&String>,
    ) -> MenuChoice {
        let mut choice = create_action_choice(
            choice_label,
            format!("{{{fields_yaml}, deck: {}}}", self.deck_name),
        )
        .with_counter_change(&self.hand_size_counter_name, -1)
        .with_counter_change(&self.playable_card_counter_name, -1);
        choice.counter_changes.extend(
            card_name.map(|held_card_name| (self.format_card_counter_name(held_card_name), -1)),
        );
        choice
    }

    /// Returns a choice that turns `card_name`, or else the group's text, face up.
    fn create_card_revealing_choice(
        &self,
        (verb, operation_keyword, is_discarded): (&str, &str, bool),
        card_name: Option<&String>,
    ) -> MenuChoice {
        let (card_text, card_yaml) = card_name
            .map_or((TEXT.into(), TEXT.into()), |held_card_name| {
                (quote_report_text(held_card_name), quote_yaml_scalar(held_card_name))
            });
        let fields_yaml = format!("do: {operation_keyword}, card: {card_yaml}");
        self.create_held_card_choice(format!("{verb} {card_text}"), &fields_yaml, card_name)
            .with_counter_change(format_discards_counter_name(self.deck_name), is_discarded.into())
    }

    /// Returns a choice for each slot, which adds 1 to `destination_counter_name`.
    fn list_face_down_move_choices(
        &self,
        [verb, label_suffix]: [&str; 2],
        fields_yaml: &str,
        destination_counter_name: &str,
    ) -> Vec<MenuChoice> {
        let create_choice = |&(slot_id, held_card_name): &(SlotId, Option<&String>)| {
            let card_text = held_card_name.map_or(format!("slot {slot_id}"), |known_card_name| {
                format!("{} (slot {slot_id})", quote_report_text(known_card_name))
            });
            let choice_label = format!("{verb} {card_text} {label_suffix}");
            self.create_held_card_choice(
                choice_label,
                &format!("{fields_yaml}, slot: \"{slot_id}\""),
                held_card_name,
            )
            .with_counter_change(format!("slot {slot_id}"), -1)
            .with_counter_change(destination_counter_name, 1)
        };
        self.cards.iter().map(create_choice).collect()
    }
}

impl<'a> MenuBuilder<'a> {
    pub(super) fn add_all_hand_choices(&mut self) {
        for (deck_name, deck_state) in &self.state.component_state.decks {
            let hand_slot_ids = deck_state.get_hand(self.side_name);
            // Known cards keep their secret order, so that tapping the first of two copies tells nothing.
            let held_slots_and_cards: Vec<_> = match self.state.viewer_slot_knowledge.get_values() {
                Some(known_slot_values) => (known_slot_values
                    .0
                    .iter()
                    .filter(|(slot_id, _)| hand_slot_ids.contains(slot_id)))
                .map(|(slot_id, slot_value)| (*slot_id, slot_value.as_card()))
                .collect(),
                None => hand_slot_ids.iter().map(|&slot_id| (slot_id, None)).collect(),
            };
            if !held_slots_and_cards.is_empty() {
                self.add_hand_choices(&Hand {
                    deck_name,
                    cards: held_slots_and_cards,
                    hand_size_counter_name: format_hand_counter_name(deck_name, self.side_name),
                    playable_card_counter_name: format!("nameable {deck_name}"),
                });
            }
        }
    }

    fn add_hand_choices(&mut self, hand: &Hand<'a>) {
        let deck_name = hand.deck_name;
        let known_cards =
            count_occurrences_by_item(hand.cards.iter().filter_map(|(_, card_name)| *card_name));
        self.add_card_usage_counters(hand, &known_cards);
        let mut hand_menu_piece = create_menu_piece(format!("Hand from {deck_name}"), "");
        if known_cards.is_empty() {
            hand_menu_piece.description =
                "This page does not know your cards. Your private view lists them.".into();
            let unrevealed_deck_cards = self
                .state
                .component_state
                .list_face_down_cards(self.component_definitions, deck_name);
            let distinct_unrevealed_card_names = count_occurrences_by_item(unrevealed_deck_cards)
                .into_iter()
                .map(|(card_name, _)| card_name.clone())
                .collect();
            let typed_card_choices = FACE_UP_OPERATIONS.map(|face_up_operation| {
                hand.create_card_revealing_choice(face_up_operation, None)
            });
            hand_menu_piece.add_choice_group(
                ChoiceGroup::new("Face up", typed_card_choices).with_text_input(TextInput {
                    label: "Card",
                    max_length: MAX_ITEM_TEXT_LENGTH,
                    allowed_values: distinct_unrevealed_card_names,
                }),
            );
        }
        for face_up_operation @ (verb, ..) in FACE_UP_OPERATIONS {
            let known_card_choices = known_cards.iter().map(|(known_card_name, _)| {
                hand.create_card_revealing_choice(face_up_operation, Some(known_card_name))
            });
            hand_menu_piece.add_titled_choices(verb, known_card_choices);
        }
        let (discards_counter_name, draw_pile_counter_name) =
            (format_discards_counter_name(deck_name), format_draw_pile_counter_name(deck_name));
        hand_menu_piece.add_titled_choices(
            "Face down",
            hand.list_face_down_move_choices(
                ["Discard", "face down"],
                "do: discard-face-down",
                &discards_counter_name,
            ),
        );
        let random_discard_choice = create_action_choice(
            format!("Discard {NUMBER} at random"),
            format!("discard {NUMBER} at random in {deck_name}"),
        )
        .with_counter_reset(hand.playable_card_counter_name.clone(), None)
        .with_scaled_counter_change(&hand.hand_size_counter_name, -1)
        .with_scaled_counter_change(discards_counter_name, 1);
        hand_menu_piece
            .add_choice_group(create_card_count_choice_group("At random", [random_discard_choice]));
        hand_menu_piece.add_titled_choices(
            "Return",
            hand.list_face_down_move_choices(
                ["Return", "to the draw pile"],
                "do: return-held",
                &draw_pile_counter_name,
            ),
        );
        for side in self.list_active_sides().into_iter().filter(|side| *side != self.side_name) {
            let recipient_display_name = side.to_display_name();
            let give_choices = hand.list_face_down_move_choices(
                ["Give", &format!("to {recipient_display_name}")],
                &format!("do: give, to: {}", quote_yaml_scalar(side.as_str())),
                &format_hand_counter_name(deck_name, side),
            );
            hand_menu_piece
                .add_titled_choices(format!("Give to {recipient_display_name}"), give_choices);
        }
        self.menu.pieces.push(hand_menu_piece);
    }

    fn add_card_usage_counters(&mut self, hand: &Hand, known_cards: &[(&String, usize)]) {
        let initial_slot_counters =
            hand.cards.iter().map(|(slot_id, _)| (format!("slot {slot_id}"), 1));
        let initial_card_counters = known_cards.iter().map(|(known_card_name, copy_count)| {
            (hand.format_card_counter_name(known_card_name), *copy_count)
        });
        for (counter_name, initial_count) in initial_slot_counters.chain(initial_card_counters) {
            self.add_non_negative_counter(
                counter_name,
                initial_count,
                "Your plan already uses that card.".into(),
            );
        }
        self.add_non_negative_counter(
            hand.playable_card_counter_name.clone(),
            hand.cards.len(),
            "You can name only a card that you hold now, and not after a random discard.".into(),
        );
    }
}
