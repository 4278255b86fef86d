//! Nothing that another side can see tells a hidden card or roll.

use serde_json::Value;

use super::{
    CardGame, DEALER_KINDS, DealerKind, SIDE_NAMES, UNIQUE_CARD_NAMES,
    convert_json_array_to_strings, format_scenario, sort_cards,
};
use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv};

/// Returns the text of every public output for the game's turns from 3 on.
fn collect_public_text(env: &TestEnv) -> String {
    let command_lines = [
        "show GAME",
        "show GAME --turn 3 --format json",
        "show GAME --brief",
        "explain GAME 3",
        "stats GAME",
        "verify GAME --format json",
        "form GAME --suggest",
        "form GAME --format json",
        "show GAME --format svg",
    ];
    let public_output_texts = command_lines
        .map(|command_line| env.run_ok(command_line))
        .map(|command_output| command_output.stdout + &command_output.stderr);
    let records_from_turn_3 = GameRecords::parse(&env.read_game_file())
        .0
        .into_iter()
        .filter(|signed_record_json| signed_record_json["record"]["turn"].as_u64() >= Some(3));
    public_output_texts.concat() + &Value::from_iter(records_from_turn_3).to_string()
}

#[test]
fn no_public_output_has_a_hidden_card_salt_or_roll() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let red_hand = game.get_hand(0);
        let apply_output = game.submit_orders(0, &format!(
            "actions:\n- give {} to blue\n- show {} to blue\n- discard {1} face down\n- return {} from hand\n- draw 2\n- steal 1 from blue\n- 1d1000000 secretly for Scouts\n",
            red_hand[0], red_hand[1], red_hand[2]
        ));
        game.finish_turn();
        let private_views_json = [game.get_private_view(0), game.get_private_view(1)];
        let slot_salts = private_views_json
            .iter()
            .flat_map(|private_view_json| private_view_json["salts"].as_object().unwrap().values())
            .map(|salt_json| salt_json.as_str().unwrap().to_owned());
        let secret_texts: Vec<_> = slot_salts
            .chain(UNIQUE_CARD_NAMES.map(String::from))
            .chain([private_views_json[0]["secret_rolls"][0]["total"].to_string()])
            .collect();
        assert_eq!(secret_texts.len(), if dealer_kind == DealerKind::Referee { 17 } else { 9 });
        let public_text = collect_public_text(game.get_env_with_newest_file())
            + &apply_output.stdout
            + &apply_output.stderr;
        let public_words: Vec<_> =
            public_text.split(|character: char| !character.is_alphanumeric()).collect();
        for secret_text in secret_texts {
            assert!(
                !public_words.contains(&secret_text.as_str()),
                "{secret_text} is public with {dealer_kind:?}"
            );
        }
    }
}

#[test]
fn private_view_needs_that_sides_key() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let keyless_env = TestEnv::new();
        keyless_env
            .write_file(GAME_FILE_NAME, game.get_env_with_newest_file().read_game_file())
            .assert_refused("show GAME --side red", "which this machine does not have");
        // A check without the key must not tell held cards from others.
        for card_name in UNIQUE_CARD_NAMES {
            let write_orders = |card_action_text: String| {
                keyless_env.write_file(
                    "input",
                    format!("turn: 3\nside: red\nluck: wind on the moor\nactions: [{card_action_text}]\n"),
                )
            };
            write_orders(format!("play {card_name}")).run_ok("check GAME input");
            write_orders(format!("give {card_name} to blue"))
                .assert_refused("check GAME input", "no key that tells which slot");
        }
    }
}

#[test]
fn file_and_one_peers_store_do_not_yield_another_hand() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Peers);
    assert_eq!(game.get_hand(0).len(), 3);
    let blue_env = game.send_game_file_to(1);
    blue_env.assert_refused("show GAME --side red", "needs the key of `red`");
    // Blue files its own secret as Red's, so that the program tries to decrypt Red's slots with it.
    let secrets_path =
        blue_env.list_files().into_iter().find(|path| path.ends_with("secrets.json")).unwrap();
    let secrets_json = std::fs::read_to_string(&secrets_path).unwrap();
    std::fs::write(secrets_path, secrets_json.replace("\"blue\"", "\"red\"")).unwrap();
    let forged_view = blue_env.run_ok("show GAME --side red --format json").parse_json();
    assert_eq!(convert_json_array_to_strings(&forged_view["hand"]["events"]), [""; 0]);
}

#[test]
fn equal_cards_have_unrelated_records() {
    use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_scenario(
            dealer_kind,
            &SIDE_NAMES[..2],
            &format_scenario(2, "{events: [6 x Purge]}", ""),
        );
        game.play_actions(0, &["deal 3"]);
        let mut card_encodings = Vec::new();
        for signed_record_json in
            GameRecords::parse(&game.get_env_with_newest_file().read_game_file()).0
        {
            let deal_json = &signed_record_json["record"]["act"]["deal"];
            card_encodings.extend(
                deal_json["referee"]["hashes"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|slot_hash_json| slot_hash_json["hash"].to_string()),
            );
            let ciphertext_bytes = BASE64_STANDARD_NO_PAD
                .decode(deal_json["shuffle"]["cards"].as_str().unwrap_or_default())
                .unwrap();
            card_encodings
                .extend(ciphertext_bytes.chunks(32).map(|point_bytes| format!("{point_bytes:?}")));
        }
        let mut distinct_encodings = sort_cards(card_encodings);
        distinct_encodings.dedup();
        assert_eq!(
            distinct_encodings.len(),
            if dealer_kind == DealerKind::Referee { 6 } else { 24 }
        );
    }
}

#[test]
fn copy_that_is_played_does_not_follow_the_order_of_the_hand() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_scenario(
            dealer_kind,
            &SIDE_NAMES[..2],
            &format_scenario(2, "{events: [12 x Purge]}", ""),
        );
        game.play_orders(0, "next: red\nactions: [draw 12]\n");
        let held_slots =
            convert_json_array_to_strings(&game.get_private_view(0)["slots"]["events"]);
        game.play_actions(0, &["play Purge"; 12]);
        let record_lines_json =
            GameRecords::parse(&game.get_env_with_newest_file().read_game_file()).0;
        let slot_claims_json = record_lines_json
            .iter()
            .find_map(|signed_record_json| {
                signed_record_json["record"]["act"]["reveal"]["claims"].as_array()
            })
            .unwrap();
        let claimed_slots: Vec<_> = slot_claims_json
            .iter()
            .map(|claim_json| claim_json["slot"].as_str().unwrap().to_owned())
            .collect();
        assert_ne!(claimed_slots, held_slots);
        assert_eq!(sort_cards(claimed_slots), sort_cards(held_slots));
    }
}
