//! How many mails peers need, and what survives lost mail, lost stores and lost players.

use super::{
    CardGame, DealerKind, SIDE_NAMES, UNIQUE_CARD_NAMES, format_actions, format_scenario,
    format_unique_deck, sort_cards,
};
use crate::support::{GAME_FILE_NAME, TWO_CROWNS_SCENARIO_YAML, TestEnv, choose_two_crowns_orders};

#[test]
fn example_game_is_played_to_its_end_through_the_binary() {
    let game = CardGame::start_with_env_factory(
        DealerKind::Peers,
        &["north", "south"],
        TWO_CROWNS_SCENARIO_YAML,
        TestEnv::new_subprocess_mode,
    );
    game.send_game_file_to(0);
    for side_index in [0, 1].into_iter().cycle() {
        let orders_yaml = choose_two_crowns_orders(&game.get_private_view(side_index));
        game.file_transfer_count.set(0);
        game.play_orders(side_index, &orders_yaml);
        game.send_game_file_to(1 - side_index);
        // Each turn is one mail. A shuffle, which the first deal and a steal need, adds one exchange.
        let expected_turn_transfer_count =
            if orders_yaml.contains("deal") || orders_yaml.contains("steal") { 3 } else { 1 };
        assert_eq!(game.file_transfer_count.get(), expected_turn_transfer_count, "{orders_yaml}");
        if game.get_game_status_json()["over"] == true {
            break;
        }
    }
    assert_eq!(game.get_game_status_json()["state"]["decks"]["court"]["draw_count"], 0);
    game.assert_verified().assert_contains("The game is over");
}

#[test]
fn deal_from_a_shuffled_deck_costs_one_exchange() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Peers);
    game.send_game_file_to(0);
    game.file_transfer_count.set(0);
    game.play_actions(0, &["deal 1"]);
    assert_eq!((game.get_hand(1).len(), game.file_transfer_count.get()), (4, 3));
}

#[test]
fn six_peers_deal_give_and_steal() {
    let game = CardGame::start(DealerKind::Peers, 6);
    game.play_actions(0, &["deal 1", "draw 2"]);
    game.play_actions(
        1,
        &[format!("give {} to pink", game.get_hand(1)[0]), "steal 2 from red".into()],
    );
    let hands_by_side: Vec<_> = (0..6).map(|side_index| game.get_hand(side_index)).collect();
    assert_eq!(hands_by_side.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2, 1, 1, 1, 2]);
    assert_eq!(sort_cards(hands_by_side.concat()), UNIQUE_CARD_NAMES);
    game.assert_verified();
}

#[test]
fn game_continues_after_a_peer_concedes() {
    let game = CardGame::start(DealerKind::Peers, 3);
    game.play_actions(0, &["deal 2"]);
    let (red_hand, green_hand) = (game.get_hand(0), game.get_hand(2));
    game.run_with_orders("apply", 1, "propose: forfeit blue\n")
        .assert_exit_code(1)
        .assert_contains("must concede instead");
    game.play_orders(1, "concede: true\n");
    let blue_game_text = game.keyholder_envs[1].read_game_file();
    game.play_actions(
        2,
        &[
            format!("play {}", green_hand[0]),
            "reshuffle events".into(),
            "reveal 1 from events".into(),
            "draw 4".into(),
        ],
    );
    game.play_actions(0, &[format!("play {}", red_hand[0])]);
    let discarded_card_names =
        super::convert_json_array_to_strings(&game.get_deck_state()["discards"]);
    assert_eq!(
        sort_cards([game.get_hand(0), game.get_hand(2), discarded_card_names].concat()),
        UNIQUE_CARD_NAMES
    );
    assert!(
        game.keyholder_envs[1].read_game_file() == blue_game_text,
        "Blue was needed after it conceded"
    );
    game.assert_verified();
}

#[test]
fn packets_survive_crossing_loss_and_repetition() {
    let game = CardGame::start(DealerKind::Peers, 2);
    game.submit_orders(0, &format_actions(&["deal 4"]));
    let create_packet =
        |env_index: usize| game.keyholder_envs[env_index].run_ok("send GAME").stdout;
    let mut packet_pairs_sent_so_far = Vec::new();
    for sender_index in [0, 1, 0, 1] {
        // Both peers send at once, and every earlier packet arrives again, the newest first.
        packet_pairs_sent_so_far.push([create_packet(0), create_packet(1)]);
        for packet_pair in packet_pairs_sent_so_far.iter().rev() {
            game.keyholder_envs[1 - sender_index].apply_ok(&packet_pair[sender_index]);
        }
    }
    assert!(game.keyholder_envs[0].read_game_file() == game.keyholder_envs[1].read_game_file());
    assert_eq!(sort_cards([game.get_hand(0), game.get_hand(1)].concat()), UNIQUE_CARD_NAMES);
}

#[test]
fn imported_key_reads_the_same_hand_and_finishes_a_deal() {
    let mut game = CardGame::start_with_dealt_hands(DealerKind::Peers);
    let (backup_text, red_hand) =
        (game.keyholder_envs[0].run_ok("key export GAME").stdout, game.get_hand(0));
    game.submit_orders(0, &format_actions(&["deal 1"]));
    let pending_game_text = game.send_game_file_to(1).read_game_file();
    game.keyholder_envs[0] = TestEnv::new();
    game.keyholder_envs[0]
        .write_file(GAME_FILE_NAME, pending_game_text)
        .write_file("key", backup_text)
        .run_ok("key import GAME key");
    game.finish_turn();
    assert_eq!(game.get_hand(0)[..3], red_hand);
    assert_eq!(game.get_hand(1).len(), 4);
}

#[test]
fn file_names_the_peer_that_owes_a_deal() {
    let game = CardGame::start(DealerKind::Peers, 2);
    game.submit_orders(0, &format_actions(&["deal 1"]));
    assert_eq!(game.send_game_file_to(1).list_pending_actions(), ["red deal"]);
    game.assert_verified().assert_contains("Turn 2 waits for Red to help deal the hidden cards");
    game.keyholder_envs[1]
        .run_ok("new next.turnseal --resume GAME --as blue")
        .assert_contains("Red owed its part in dealing");
}

#[cfg(unix)]
#[test]
fn kill_at_any_write_leaves_the_same_hands() {
    let game = CardGame::start_with_env_factory(
        DealerKind::Peers,
        &["red", "blue"],
        &super::format_scenario(2, &super::format_unique_deck(), ""),
        TestEnv::new_subprocess_mode,
    );
    game.submit_orders(0, &format_actions(&["deal 4"]));
    game.keyholder_envs[0].write_file("input", game.send_game_file_to(1).read_game_file());
    let finish_turn_and_list_hands = |game: &CardGame| {
        game.finish_turn();
        [game.get_hand(0), game.get_hand(1)]
    };
    let expected_hands = finish_turn_and_list_hands(&game.clone_game());
    for max_block_count in [0, 1, game.keyholder_envs[0].read_game_file().len() / 1024] {
        let killed_game = game.clone_game();
        let size_limited_shell_script = format!(
            "ulimit -c 0; ulimit -f {max_block_count}; exec turnseal apply {GAME_FILE_NAME} input"
        );
        assert_eq!(
            killed_game.keyholder_envs[0].run_shell(&size_limited_shell_script).exit_code,
            None
        );
        assert_eq!(finish_turn_and_list_hands(&killed_game), expected_hands);
    }
    // The store's copy was written, and the game file was not.
    let (killed_game, old_game_text) = (game.clone_game(), game.keyholder_envs[0].read_game_file());
    killed_game.keyholder_envs[0].run_ok("apply GAME input");
    killed_game.keyholder_envs[0].write_file(GAME_FILE_NAME, old_game_text);
    assert_eq!(finish_turn_and_list_hands(&killed_game), expected_hands);
}

#[test]
fn concession_that_loses_a_first_come_turn_releases_no_key() {
    let scenario_yaml = format_scenario(3, &format_unique_deck(), ", turn-order: any");
    let dealt_game =
        CardGame::start_with_scenario(DealerKind::Peers, &SIDE_NAMES[..3], &scenario_yaml);
    dealt_game.submit_orders(0, "actions: [deal 2]\n");
    dealt_game.exchange_all_files();
    // Whichever of the two has priority, it concedes in exactly one of the games.
    let mut played_concession_count = 0;
    for (conceding_index, rolling_index) in [(1, 2), (2, 1)] {
        let game = dealt_game.clone_game();
        for (env_index, orders_yaml) in
            [(conceding_index, "concede: true\n"), (rolling_index, "actions: [1d6 for A]\n")]
        {
            game.newest_file_env_index.set(env_index);
            game.submit_orders(env_index, orders_yaml);
        }
        game.exchange_all_files();
        let has_conceded =
            game.get_deck_state()["hidden"]["hands"][SIDE_NAMES[conceding_index]].is_null();
        assert_eq!(
            game.get_env_with_newest_file().read_game_file().contains("\"released\""),
            has_conceded
        );
        played_concession_count += u32::from(has_conceded);
        game.assert_verified();
    }
    assert_eq!(played_concession_count, 1);
}
