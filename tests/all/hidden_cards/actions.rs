//! Each action has the same effect with a referee as between peers.

use serde_json::json;

use super::{
    CardGame, DEALER_KINDS, DealerKind, SIDE_NAMES, UNIQUE_CARD_NAMES,
    convert_json_array_to_strings, format_actions, format_scenario, format_unique_deck, sort_cards,
};
use crate::support::{TestEnv, start_refereed_game};

#[test]
fn cards_move_between_hands_and_piles() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let (blue_hand, red_hand) = (game.get_hand(1), game.get_hand(0));
        let [played_card, given_card, shown_card] = &red_hand[..] else { panic!("{red_hand:?}") };
        assert!(blue_hand.len() == 3 && blue_hand.iter().all(|card| !red_hand.contains(card)));
        game.play_actions(
            0,
            &[
                format!("play {}", played_card.to_lowercase()),
                format!("give {given_card} to Blue"),
                format!("show {shown_card} to blue"),
            ],
        );
        assert_eq!(game.get_hand(0), std::slice::from_ref(shown_card));
        let blue_view = game.get_private_view(1);
        assert_eq!(
            convert_json_array_to_strings(&blue_view["hand"]["events"]),
            [&blue_hand[..], std::slice::from_ref(given_card)].concat()
        );
        assert_eq!(
            (&blue_view["shown"][0]["card"], &blue_view["shown"][0]["by"]),
            (&json!(shown_card), &json!("red"))
        );

        let first_blue_hand_slot = blue_view["slots"]["events"][0].as_str().unwrap();
        game.play_actions(
            1,
            &[
                format!("discard slot {first_blue_hand_slot} face down"),
                format!("remove {} from hand", blue_hand[1]),
                format!("return {} from hand", blue_hand[2]),
                "steal 1 from red".into(),
            ],
        );
        assert_eq!(
            sort_cards(game.get_hand(1)),
            sort_cards(vec![given_card.clone(), shown_card.clone()])
        );
        assert_eq!(game.get_private_view(1)["shown"], json!([]));
        assert_eq!(game.get_hand(0), [""; 0]);
        let deck_state_json = game.get_deck_state();
        assert_eq!(
            (
                &deck_state_json["draw_count"],
                &deck_state_json["discards"],
                &deck_state_json["removed"]
            ),
            (&json!(3), &json!([played_card]), &json!([blue_hand[1]]))
        );

        game.play_actions(0, &["reshuffle events", "draw 5 from events"]);
        let mut expected_hand = UNIQUE_CARD_NAMES.to_vec();
        expected_hand.retain(|card_name| {
            ![given_card, shown_card, &blue_hand[1]]
                .iter()
                .any(|other_card| other_card == card_name)
        });
        assert_eq!(sort_cards(game.get_hand(0)), expected_hand);
        game.assert_verified();
    }
}

#[test]
fn random_cards_are_turned_face_up_and_can_decide_a_condition() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let blue_and_red_hands = [game.get_hand(1), game.get_hand(0)];
        let undealt_cards: Vec<_> = UNIQUE_CARD_NAMES
            .into_iter()
            .filter(|card_name| {
                !blue_and_red_hands.concat().iter().any(|held_card| held_card == card_name)
            })
            .collect();
        game.play_actions(
            0,
            &[
                "reveal 2 from events".into(),
                format!("if events is {} then roll 1d6 for Met", undealt_cards[0]),
                format!("if events is {} then roll 1d6 for Unmet", blue_and_red_hands[0][0]),
                "discard 1 at random".to_owned(),
            ],
        );
        let turn_events_json = game.get_game_status_json()["events"].take();
        assert_eq!(
            sort_cards(convert_json_array_to_strings(&turn_events_json[0]["cards"])),
            undealt_cards
        );
        assert_eq!(
            (&turn_events_json[1]["type"], &turn_events_json[2]["reason"]),
            (&json!("rolled"), &json!("condition-not-met"))
        );
        assert_eq!(
            sort_cards(
                [game.get_hand(0), convert_json_array_to_strings(&turn_events_json[3]["cards"])]
                    .concat()
            ),
            sort_cards(blue_and_red_hands[1].clone())
        );
        game.assert_verified();
    }
}

#[test]
fn secret_roll_opens_to_what_its_owner_saw() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start(dealer_kind, 2);
        game.play_orders(0, "next: red\nactions: [roll 1d1000000 secretly for Ambush, secretly roll 1d1000000 for Scouts]\n");
        let secret_rolls_json = game.get_private_view(0)["secret_rolls"].take();
        let secret_roll_total = secret_rolls_json[0]["total"].as_u64().unwrap();
        assert_ne!(secret_rolls_json[1]["total"], secret_roll_total);
        assert_eq!(game.get_private_view(1)["secret_rolls"], json!([]));
        game.assert_actions_refused(
            0,
            &["2d6 in secret for Ambush"],
            "an unopened secret roll has the same purpose",
        );
        game.assert_actions_refused(0, &["open Retreat"], "no unopened secret roll");
        game.play_actions(0, &["open ambush"]);
        assert_eq!(game.get_game_status_json()["events"][0]["total"], secret_roll_total);
        game.get_env_with_newest_file()
            .run_ok("show GAME")
            .assert_contains(&format!("Total {secret_roll_total}"));
        game.assert_actions_refused(1, &["open Scouts"], "no unopened secret roll");
        game.assert_verified();
    }
}

#[test]
fn impossible_actions_name_their_line_before_any_die() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let (blue_view, held_card) = (game.get_private_view(1), game.get_hand(0).remove(0));
        let (unheld_card, unheld_slot) = (
            blue_view["hand"]["events"][0].as_str().unwrap(),
            blue_view["slots"]["events"][0].as_str().unwrap(),
        );
        for (first_action, second_action, expected_error) in [
            ("1d6 for A", "play UNHELD", "the card is not in the hand"),
            ("1d6 for A", "give UNHELD to blue", "the card is not in the hand"),
            ("1d6 for A", "discard slot SLOT face down", "the card is not in the hand"),
            ("play HELD", "discard HELD", "an earlier action names it"),
            ("draw 2", "play UNHELD", "the card is not in the hand"),
            ("draw 2", "draw 1 from events", "the draw pile is empty"),
            ("1d6 for A", "deal 2 from events", "the draw pile has only 2 cards"),
            ("1d6 for A", "steal 4 from blue", "the hand has only 3 cards"),
            ("1d6 for A", "steal 1 from red", "`red` is not another side in play"),
            ("1d6 for A", "give HELD to nobody", "`nobody` is not another side in play"),
            ("1d6 for A", "give HELD", "expected `give CARD to SIDE`"),
            ("1d6 for A", "play HELD face down", "expected `play CARD`"),
            ("1d6 for A", "draw 1 from events face up", "expected `draw COUNT from DECK`"),
            ("1d6 for A", "play Abbot", "unknown card `Abbot`"),
            ("1d6 for A", "discard 2", "could be a count or a card's number"),
            ("1d6 for A", "discard HELD from events", "while some of the deck is hidden"),
            ("1d6 for A", "return HELD to events", "the card is not discarded or removed"),
            ("1d6 for A", "1d6 for Scouts secretly", "`secretly` applies only to numbered dice"),
            (
                "1d6 for A",
                "reveal 1 from events secretly",
                "`secretly` applies only to numbered dice",
            ),
            ("1d6 for A", "1d6 for Attack and play HELD", "`play` comes after `for`"),
            (
                "discard 1 at random",
                "play HELD",
                "an earlier random discard may have taken this card",
            ),
        ] {
            let action_texts = [first_action, second_action].map(|action_text| {
                action_text
                    .replace("UNHELD", unheld_card)
                    .replace("HELD", &held_card)
                    .replace("SLOT", unheld_slot)
            });
            let line_number = if dealer_kind == DealerKind::Referee { 6 } else { 5 };
            let check_output = game.run_with_orders("check", 0, &format_actions(&action_texts));
            check_output
                .assert_exit_code(1)
                .assert_contains(&format!("line {line_number}:"))
                .assert_contains(expected_error);
        }
        game.assert_actions_refused(
            0,
            &[format!("play {unheld_card}")],
            "the card is not in the hand",
        );
    }
}

#[test]
fn card_names_may_contain_keywords_or_be_numbers() {
    let deck_yaml = "{events: [Ask Not What Your Country Can Do For You, Face to Face, Escape from Castle, 7-8]}";
    let game = CardGame::start_with_scenario(
        DealerKind::Referee,
        &SIDE_NAMES[..2],
        &format_scenario(2, deck_yaml, ""),
    );
    game.play_orders(0, "next: red\nactions: [draw 5]\n");
    game.play_actions(
        0,
        &[
            "play Ask Not What Your Country Can Do For You for the event",
            "give Face to Face to blue",
            "discard Escape from Castle",
            "play 7",
            "show card 8 to blue",
        ],
    );
    assert_eq!(
        game.get_deck_state()["discards"],
        json!(["Ask Not What Your Country Can Do For You", "Escape from Castle", "7"])
    );
    assert_eq!(
        (game.get_hand(0), game.get_hand(1)),
        (vec!["8".to_owned()], vec!["Face to Face".to_owned()])
    );
}

#[test]
fn orders_that_create_too_many_slots_are_refused() {
    let game = CardGame::start_with_scenario(
        DealerKind::Referee,
        &SIDE_NAMES[..2],
        &format_scenario(2, "{events: [1-1000]}", ""),
    );
    let action_texts = [&["draw 1000"], &["show hand to blue"; 5][..]].concat();
    game.assert_actions_refused(0, &action_texts, "more than 5000 hidden cards");
    game.play_actions(0, &action_texts[..5]);
    assert_eq!(game.get_private_view(1)["shown"].as_array().unwrap().len(), 4000);
}

#[test]
fn merged_deck_brings_its_held_cards() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_scenario(
            dealer_kind,
            &SIDE_NAMES[..2],
            &format_scenario(2, "{events: [A, B], late: [C, D]}", ""),
        );
        game.assert_actions_refused(0, &["draw 1"], "does not say which deck");
        game.play_actions(0, &["draw 1 from late"]);
        game.play_actions(1, &["merge late into events", "draw 3 from events"]);
        assert_eq!(sort_cards([game.get_hand(0), game.get_hand(1)].concat()), ["A", "B", "C", "D"]);
        game.play_actions(0, &[format!("play {}", game.get_hand(0)[0])]);
        game.assert_verified();
    }
}

#[test]
fn sealed_play_stays_hidden_and_precedes_a_steal() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_scenario(
            dealer_kind,
            &SIDE_NAMES[..2],
            &format_scenario(2, &format_unique_deck(), ", turn-order: sealed"),
        );
        game.submit_orders(0, "actions: [deal 2]\n");
        game.play_orders(1, "say: ready\n");
        let [played_card, stolen_card] = <[String; 2]>::try_from(game.get_hand(1)).unwrap();
        let earlier_game_file_length = game.get_env_with_newest_file().read_game_file().len();
        game.submit_orders(1, &format!("actions: [play {played_card}]\n"));
        assert!(
            !game.get_env_with_newest_file().read_game_file()[earlier_game_file_length..]
                .contains(&played_card)
        );
        game.play_actions(0, &["steal 1 from blue"]);
        assert_eq!(game.get_deck_state()["discards"], json!([played_card]));
        assert_eq!(game.get_hand(0).last(), Some(&stolen_card));
        game.assert_verified();
    }
}

#[test]
fn game_with_playing_host_refuses_hidden_actions() {
    let env = TestEnv::new();
    env.write_file("scenario.yaml", format_scenario(2, &format_unique_deck(), ""))
        .run_ok("new GAME --scenario scenario.yaml --as red --guest blue");
    env.apply_next_bot_orders();
    for action_text in ["draw 1 from events", "roll 1d6 secretly for A"] {
        env.assert_apply_refused(
            &format!("turn: 2\nside: red\nactions: [{action_text}]\n"),
            "its host is a player",
        );
    }
    env.assert_refused("show GAME --side red", "this game has no private views");
    env.apply_ok("turn: 2\nside: red\nactions: [reveal 1 from events]\n");
}

#[test]
fn secretly_under_rolls_is_refused_and_not_rolled_in_public() {
    let env = start_refereed_game("--rules free");
    for roll_text in [
        "2d6 for Ambush secretly",
        "2d6 secretly for Ambush",
        "2d6 secretly",
        "2d6 hidden",
        "2d6 in private for Ambush",
    ] {
        env.write_file(
            "input",
            format!("turn: 2\nside: red\nluck: fog on the marsh\nrolls: [{roll_text}]\n"),
        );
        env.assert_refused("apply GAME input", "line 4");
    }
}

#[test]
fn rewind_restores_hands_and_shuffles_the_draw_pile_again() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let initial_hands = [game.get_hand(0), game.get_hand(1)];
        game.play_actions(0, &[format!("play {}", initial_hands[0][0]), "draw 2".into()]);
        if dealer_kind == DealerKind::Referee {
            game.keyholder_envs[0].run_ok("ruling GAME rewind 2 --why mistake");
        } else {
            game.play_orders(1, "propose: rewind 2\n");
            game.submit_orders(0, "agree: true\n");
            game.play_orders(1, "agree: true\n");
        }
        assert_eq!([game.get_hand(0), game.get_hand(1)], initial_hands);
        game.play_actions(0, &[format!("play {}", initial_hands[0][1]), "draw 1".into()]);
        let slot_drawn_after_rewind = game.get_private_view(0)["slots"]["events"][2].take();
        assert!(
            !slot_drawn_after_rewind.as_str().unwrap().starts_with("2."),
            "{slot_drawn_after_rewind} is from the first shuffle"
        );
        game.assert_verified();
    }
}

#[test]
fn edit_keeps_hands_and_cannot_touch_hidden_cards() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Referee);
    let (env, red_hand) = (&game.keyholder_envs[0], game.get_hand(0));
    game.play_actions(0, &[format!("play {}", red_hand[0])]);
    let write_edit = |piles_yaml: String| {
        env.write_file(
            "edit.yaml",
            format!("rules: free\nposition: {{next: red, decks: {{events: {piles_yaml}}}}}\n"),
        )
    };
    write_edit(format!("{{discards: [{}, {}]}}", red_hand[0], red_hand[1]))
        .assert_refused("ruling GAME edit edit.yaml --why test", "has hidden cards");
    write_edit(format!("{{removed: [{}]}}", red_hand[0]))
        .run_ok("ruling GAME edit edit.yaml --why test");
    assert_eq!(
        (game.get_hand(0), &game.get_deck_state()["removed"]),
        (red_hand[1..].to_vec(), &json!([red_hand[0]]))
    );
    game.assert_verified();
}

#[test]
fn resumed_game_returns_hidden_cards_and_says_so() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let played_card = game.get_hand(0).remove(0);
        game.play_actions(0, &[format!("play {played_card}")]);
        let env = TestEnv::new();
        env.write_file("old.turnseal", game.get_env_with_newest_file().read_game_file());
        env.run_ok("new GAME --resume old.turnseal")
            .assert_contains("all are back in their draw piles");
        (0..2).for_each(|_| drop(env.apply_next_bot_orders()));
        assert_eq!(
            env.get_game_status()["state"]["decks"]["events"],
            json!({"draw_count": 7, "discards": [played_card]})
        );
        env.run_turnseal("verify GAME old.turnseal")
            .assert_contains("from its position after turn 3");
    }
}
