//! Each false proof fails the audit, and an honest peer refuses to build on it.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde_json::{Value, json};
use turnseal::{Desk, Game, KeyBackup, Log};

use super::{CardGame, DealerKind, assert_audit_fails, format_scenario, format_unique_deck};
use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv};

const CIPHERTEXT_BYTE_COUNT: usize = 64;

fn read_records(env: &TestEnv) -> GameRecords {
    GameRecords::parse(&env.read_game_file())
}

fn get_last_body_of_kind(game_records: &GameRecords, record_kind: &str) -> Value {
    game_records.0[game_records.find_last_index_of_kind(record_kind)]["record"]["act"][record_kind]
        .clone()
}

/// Returns the records up to Blue's first answer to Red's `orders_yaml`, without any result.
fn play_through_first_blue_deal(game: &CardGame, orders_yaml: &str) -> GameRecords {
    game.submit_orders(0, orders_yaml);
    game.keyholder_envs[1].apply_ok(&game.keyholder_envs[0].read_game_file());
    let mut game_records = read_records(&game.keyholder_envs[1]);
    game_records.0.truncate(game_records.find_last_index_of_kind("deal") + 1);
    game_records
}

/// Asserts that Blue's last deal, after `edit_deal`, fails the audit and is refused by Red.
#[track_caller]
fn assert_deal_rejected(
    game: &CardGame,
    game_records: &GameRecords,
    expected_error: &str,
    edit_deal: impl FnOnce(&mut Value),
) -> String {
    let game_text = game_records
        .edit_last_record_of_kind(
            "deal",
            Some(&game.keyholder_envs[1].export_master_secret()),
            edit_deal,
        )
        .to_text();
    assert_audit_fails(&game_text, &format!("Blue {expected_error}"));
    game.keyholder_envs[0].assert_apply_refused(&game_text, expected_error);
    game_text
}

fn edit_ciphertexts(deal_json: &mut Value, edit_bytes: impl FnOnce(&mut Vec<u8>)) {
    let mut ciphertext_bytes =
        BASE64_STANDARD_NO_PAD.decode(deal_json["shuffle"]["cards"].as_str().unwrap()).unwrap();
    edit_bytes(&mut ciphertext_bytes);
    deal_json["shuffle"]["cards"] = BASE64_STANDARD_NO_PAD.encode(ciphertext_bytes).into();
}

#[test]
fn shuffle_that_swaps_copies_or_drops_a_card_is_rejected() {
    let game = CardGame::start(DealerKind::Peers, 2);
    let game_records = play_through_first_blue_deal(&game, "actions: [deal 3]\n");
    let ciphertext_edits: [fn(&mut Vec<u8>); 4] = [
        // The two points of a ciphertext, exchanged, encrypt another value.
        |ciphertext_bytes| {
            ciphertext_bytes[..CIPHERTEXT_BYTE_COUNT].rotate_left(CIPHERTEXT_BYTE_COUNT / 2)
        },
        |ciphertext_bytes| ciphertext_bytes.rotate_left(CIPHERTEXT_BYTE_COUNT),
        |ciphertext_bytes| {
            ciphertext_bytes.copy_within(..CIPHERTEXT_BYTE_COUNT, CIPHERTEXT_BYTE_COUNT)
        },
        |ciphertext_bytes| {
            ciphertext_bytes.truncate(ciphertext_bytes.len() - CIPHERTEXT_BYTE_COUNT)
        },
    ];
    for edit_bytes in ciphertext_edits {
        assert_deal_rejected(
            &game,
            &game_records,
            "does not prove that its shuffle",
            |deal_json| edit_ciphertexts(deal_json, edit_bytes),
        );
    }
}

#[test]
fn imported_key_is_not_used_on_an_unverified_shuffle() {
    let game = CardGame::start(DealerKind::Peers, 2);
    let game_records = play_through_first_blue_deal(&game, "actions: [deal 3]\n");
    let game_text = assert_deal_rejected(&game, &game_records, "does not prove", |deal_json| {
        edit_ciphertexts(deal_json, |ciphertext_bytes| {
            ciphertext_bytes.copy_within(..CIPHERTEXT_BYTE_COUNT, CIPHERTEXT_BYTE_COUNT)
        });
    });
    let mut game_session =
        Desk::from_game(Game::open(Log::parse(game_text).unwrap(), GAME_FILE_NAME).unwrap());
    let parsed_key_backup =
        KeyBackup::parse_all(&game.keyholder_envs[0].run_ok("key export GAME").stdout).remove(0);
    assert!(
        game_session
            .import_backup(parsed_key_backup)
            .unwrap_err()
            .to_string()
            .contains("does not prove")
    );
}

#[test]
fn false_or_missing_share_is_rejected() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Peers);
    let game_records = play_through_first_blue_deal(&game, "actions: [draw 2]\n");
    assert_deal_rejected(
        &game,
        &game_records,
        "does not prove its decryption share",
        |deal_json| {
            deal_json["shares"][0]["share"] = deal_json["shares"][1]["share"].clone();
        },
    );
    assert_deal_rejected(
        &game,
        &game_records,
        "signs a deal that the turn does not call for",
        |deal_json| {
            deal_json["shares"].as_array_mut().unwrap().pop();
        },
    );
}

#[test]
fn proof_from_another_game_is_rejected() {
    let [game, other_game] = [0, 1].map(|_| CardGame::start(DealerKind::Peers, 2));
    let [game_records, other_records] =
        [&game, &other_game].map(|game| play_through_first_blue_deal(game, "actions: [deal 3]\n"));
    assert_deal_rejected(&game, &game_records, "does not prove that its shuffle", |deal_json| {
        deal_json["shuffle"] = get_last_body_of_kind(&other_records, "deal")["shuffle"].take();
    });
}

#[test]
fn claim_from_another_turn_or_purpose_is_rejected() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Peers);
    let red_view = game.get_private_view(0);
    let (orders_yaml, master_secret) = (
        format!("actions: [play {}]\n", red_view["hand"]["events"][0]),
        game.keyholder_envs[0].export_master_secret(),
    );
    let game_copy_playing_earlier = game.clone_game();
    game_copy_playing_earlier.submit_orders(0, &orders_yaml);
    let earlier_claims = get_last_body_of_kind(
        &read_records(&game_copy_playing_earlier.keyholder_envs[0]),
        "reveal",
    )["claims"]
        .take();
    game.play_orders(0, "next: red\n");
    game.submit_orders(0, &orders_yaml);
    let game_records = read_records(&game.keyholder_envs[0]);
    let red_share = game_records
        .0
        .iter()
        .filter(|signed_record_json| signed_record_json["record"]["by"] == "red")
        .find_map(|signed_record_json| {
            signed_record_json["record"]["act"]["deal"]["shares"].get(0)
        });
    for reused_proof_json in [&earlier_claims[0]["proof"], &red_share.unwrap()["share"]] {
        let forged_records =
            game_records.edit_last_record_of_kind("reveal", Some(&master_secret), |reveal_json| {
                reveal_json["claims"][0]["proof"] = reused_proof_json.clone()
            });
        assert_audit_fails(&forged_records.to_text(), "Red opens slot");
    }
}

#[test]
fn unheld_card_cannot_be_played() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Peers);
    let (blue_view, held_card) = (game.get_private_view(1), game.get_hand(0).remove(0));
    let (earlier_records, master_secret) =
        (read_records(&game.keyholder_envs[0]), game.keyholder_envs[0].export_master_secret());
    game.submit_orders(0, &format!("actions: [play {held_card}]\n"));
    let mut slot_claims_json =
        get_last_body_of_kind(&read_records(&game.keyholder_envs[0]), "reveal")["claims"].take();
    slot_claims_json[0]["card"] = blue_view["hand"]["events"][0].clone();
    let forged_orders_record_json = json!({"fix": {"side": "red", "orders": {"play": {"actions": [{"deck": "events", "do": "play", "card": slot_claims_json[0]["card"]}]}}}});
    let game_records = earlier_records
        .add_record("red", &master_secret, forged_orders_record_json)
        .add_reveal("red", &master_secret, None);
    assert_audit_fails(&game_records.to_text(), "does not open one held slot");
    for (slot_id_json, expected_error) in [
        (slot_claims_json[0]["slot"].clone(), "to another value than was dealt"),
        (blue_view["slots"]["events"][0].clone(), "does not open one held slot"),
    ] {
        slot_claims_json[0]["slot"] = slot_id_json;
        let game_text = game_records
            .edit_last_record_of_kind("reveal", Some(&master_secret), |reveal_json| {
                reveal_json["claims"] = slot_claims_json.clone()
            })
            .to_text();
        assert_audit_fails(&game_text, expected_error);
        game.keyholder_envs[1].assert_apply_refused(&game_text, expected_error);
    }
}

#[test]
fn returned_card_cannot_be_drawn_before_a_shuffle() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Peers);
    let decryption_shares_json = get_last_body_of_kind(
        &play_through_first_blue_deal(&game.clone_game(), "actions: [draw 1]\n"),
        "deal",
    )["shares"]
        .take();
    let game_records = play_through_first_blue_deal(
        &game,
        &format!("actions: [return {} from hand, draw 1]\n", game.get_hand(0)[0]),
    );
    assert_deal_rejected(
        &game,
        &game_records,
        "signs a deal that the turn does not call for",
        |deal_json| {
            assert!(deal_json.as_object_mut().unwrap().remove("shuffle").is_some());
            deal_json["shares"] = decryption_shares_json;
        },
    );
}

#[test]
fn removed_deal_does_not_blame_a_later_proof() {
    let game = CardGame::start(DealerKind::Peers, 2);
    let blue_deal_index = play_through_first_blue_deal(&game, "actions: [deal 3]\n").0.len() - 1;
    game.keyholder_envs[0].apply_ok(&game.keyholder_envs[1].read_game_file());
    let mut game_records = read_records(&game.keyholder_envs[0]);
    game_records.0.remove(blue_deal_index);
    assert_audit_fails(&game_records.to_text(), "Red dealt after other records than those on file");
}

#[test]
fn rogue_copied_or_missing_key_is_rejected() {
    let (red_env, blue_env) = (TestEnv::new(), TestEnv::new());
    red_env
        .write_file("scenario.yaml", format_scenario(2, &format_unique_deck(), ""))
        .run_ok("new GAME --scenario scenario.yaml --as red");
    blue_env.write_file(GAME_FILE_NAME, red_env.read_game_file()).run_ok("join GAME --as blue");
    let env_after_setup_turn = red_env.clone_env();
    env_after_setup_turn.apply_ok(&blue_env.read_game_file());
    let records_through_setup_turn = read_records(&env_after_setup_turn).0;
    let honest_red_reveal_record = records_through_setup_turn
        .iter()
        .rfind(|signed_record_json| signed_record_json["record"]["by"] == "red")
        .unwrap();
    let red_card_key_json = &honest_red_reveal_record["record"]["act"]["reveal"]["card_key"];
    let reveal_edits: [&dyn Fn(&mut Value); 4] = [
        &|reveal_json| {
            reveal_json["card_key"]["public"]["key"] = red_card_key_json["public"]["key"].clone()
        },
        &|reveal_json| reveal_json["card_key"] = red_card_key_json.clone(),
        &|reveal_json| reveal_json["card_key"]["public"]["key"] = "0".repeat(128).into(),
        &|reveal_json| drop(reveal_json.as_object_mut().unwrap().remove("card_key")),
    ];
    for edit_reveal in reveal_edits {
        let game_text = read_records(&blue_env)
            .edit_last_record_of_kind("reveal", Some(&blue_env.export_master_secret()), edit_reveal)
            .to_text();
        assert_audit_fails(&game_text, "Blue reveals with a missing, unexpected or unproved key");
        red_env.assert_apply_refused(&game_text, "unproved key");
    }
}
