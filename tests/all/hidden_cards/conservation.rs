//! No sequence of actions creates or loses a card, and hidden draws are uniform.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{
    CardGame, DEALER_KINDS, DealerKind, SIDE_NAMES, UNIQUE_CARD_NAMES,
    convert_json_array_to_strings, format_actions, format_scenario, sort_cards,
};
use crate::support::create_proptest_runner_with_cases;

/// `HELD` is a card of the hand, `KNOWN` any card, and `OTHER` the other side.
const ACTION_TEMPLATES: [&str; 18] = [
    "draw 1 from events",
    "draw 2 from events",
    "deal 1 from events",
    "draw 1 from late",
    "play HELD",
    "discard HELD face down",
    "discard 1 at random in events",
    "remove HELD from hand",
    "return HELD from hand",
    "give HELD to OTHER",
    "show HELD to OTHER",
    "steal 1 from OTHER in events",
    "reveal 1 from events",
    "remove KNOWN from events",
    "return KNOWN from discards to events",
    "reshuffle events",
    "merge late into events",
    "if Test is 4+ then reshuffle events",
];
const ALL_TEST_CARD_NAMES: [&str; 9] = ["A", "A", "A", "B", "B", "C", "D", "E", "E"];

fn list_side_held_cards(game: &CardGame, side_index: usize) -> Vec<String> {
    game.get_private_view(side_index)["hand"]
        .as_object()
        .unwrap()
        .values()
        .flat_map(convert_json_array_to_strings)
        .collect()
}

#[test]
fn cards_are_conserved_under_any_actions() {
    let turn_strategy =
        prop::collection::vec((0..ACTION_TEMPLATES.len(), 0..ALL_TEST_CARD_NAMES.len()), 1..4);
    for dealer_kind in DEALER_KINDS {
        let scenario_yaml = format_scenario(2, "{events: [3 x A, 2 x B, C], late: [D, 2 x E]}", "");
        let initial_game =
            CardGame::start_with_scenario(dealer_kind, &SIDE_NAMES[..2], &scenario_yaml);
        initial_game.play_actions(0, &["deal 2 from events"]);
        let check_turns = |action_choices_by_turn: Vec<Vec<(usize, usize)>>| {
            let (game, mut side_index) = (initial_game.clone_game(), 1);
            for template_and_card_indices in action_choices_by_turn {
                let held_card_names = list_side_held_cards(&game, side_index);
                let format_action = |&(template_index, card_index): &(usize, usize)| {
                    let held_card = held_card_names
                        .get(card_index % held_card_names.len().max(1))
                        .map_or("A", String::as_str);
                    (ACTION_TEMPLATES[template_index]
                        .replace("HELD", held_card)
                        .replace("KNOWN", ALL_TEST_CARD_NAMES[card_index]))
                    .replace("OTHER", SIDE_NAMES[1 - side_index])
                };
                let action_texts: Vec<_> = ["1d6 for Test".into()]
                    .into_iter()
                    .chain(template_and_card_indices.iter().map(format_action))
                    .collect();
                if game
                    .run_with_orders("check", side_index, &format_actions(&action_texts))
                    .exit_code
                    == Some(0)
                {
                    game.play_actions(side_index, &action_texts);
                    side_index = 1 - side_index;
                }
            }
            // Drawing everything shows the cards that were face down.
            for deck_name in ["events", "late"] {
                let get_deck = || game.get_game_status_json()["state"]["decks"][deck_name].take();
                if get_deck()["merged_into"].is_null() {
                    let next_yaml = format!("next: {}\n", SIDE_NAMES[side_index]);
                    game.play_orders(
                        side_index,
                        &format!("{next_yaml}actions: [reshuffle {deck_name}]\n"),
                    );
                    if let draw_count @ 1.. = get_deck()["draw_count"].as_u64().unwrap() {
                        game.play_orders(
                            side_index,
                            &format!("{next_yaml}actions: [draw {draw_count} from {deck_name}]\n"),
                        );
                    }
                }
            }
            let deck_states_json = game.get_game_status_json()["state"]["decks"].take();
            let removed_cards = deck_states_json
                .as_object()
                .unwrap()
                .values()
                .flat_map(|deck_json| convert_json_array_to_strings(&deck_json["removed"]));
            let removed_and_held_cards = removed_cards
                .chain((0..2).flat_map(|side_index| list_side_held_cards(&game, side_index)));
            prop_assert_eq!(sort_cards(removed_and_held_cards.collect()), ALL_TEST_CARD_NAMES);
            game.play_orders(side_index, "concede: true\n");
            game.assert_verified();
            Ok(())
        };
        create_proptest_runner_with_cases(3)
            .run(&prop::collection::vec(turn_strategy.clone(), 12), check_turns)
            .unwrap();
    }
}

#[test]
fn hidden_draws_are_uniform_by_a_chi_squared_test() {
    /// The 99.9th percentile of the chi-squared distribution with 7 degrees of freedom.
    const CRITICAL_VALUE: f64 = 24.32;
    let game = CardGame::start(DealerKind::Referee, 2);
    let action_texts = ["draw 1", "discard 1 at random", "reshuffle events"].repeat(32);
    let mut counts_by_card = BTreeMap::<String, u32>::new();
    for side_index in [0, 1].repeat(10) {
        game.play_actions(side_index, &action_texts);
        for card_name in game.get_game_status_json()["events"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|event_json| convert_json_array_to_strings(&event_json["cards"]))
        {
            *counts_by_card.entry(card_name).or_default() += 1;
        }
    }
    assert!(
        counts_by_card.keys().eq(UNIQUE_CARD_NAMES) && counts_by_card.values().sum::<u32>() == 640
    );
    let chi_squared_statistic: f64 = counts_by_card
        .values()
        .map(|&observed_count| (f64::from(observed_count) - 80.0).powi(2) / 80.0)
        .sum();
    assert!(chi_squared_statistic < CRITICAL_VALUE, "{counts_by_card:?}");
}
