//! Each way in which a peer might cheat either fails or identifies the cheater.

use serde_json::{Value, json};
use turnseal::Digest;
use turnseal::internals::format::packet;
use turnseal::internals::protocol::MasterSecret;

use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv, start_peer_game};

const RED_MOVE_ORDERS_YAML: &str = "turn: 2\nside: red\nmoves: [c3-c4, d3-d4]";
const RED_EMPTY_ORDERS_YAML: &str = "turn: 2\nside: red";

#[test]
fn trying_orders_on_a_copy_shows_no_dice() {
    let (red_env, _) = start_peer_game("--scenario shield-wall");
    let red_env_clone = red_env.clone_env();
    assert!(!red_env_clone.apply_ok(RED_MOVE_ORDERS_YAML).stdout.contains("Rolled"));
    assert_eq!(red_env_clone.list_pending_actions(), ["blue reveal"]);
    red_env_clone.assert_refused("explain GAME 2", "has not been played");
    red_env
        .write_file("copy.turnseal", red_env.read_game_file())
        .write_file("orders", RED_MOVE_ORDERS_YAML)
        .run_ok("apply copy.turnseal orders");
    red_env
        .write_file("orders", RED_EMPTY_ORDERS_YAML)
        .run_turnseal("apply GAME orders")
        .assert_exit_code(1)
        .assert_contains("final");
    assert_eq!(red_env.read_game_file(), red_env.read_file("copy.turnseal"));
}

#[test]
fn orders_cannot_change_after_the_opponents_reveal() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    let red_env_clone = red_env.clone_env();
    red_env.apply_ok(RED_MOVE_ORDERS_YAML);
    blue_env.apply_ok(&red_env.read_game_file());
    let honest_game_text = blue_env.read_game_file();
    red_env_clone.apply_ok(RED_EMPTY_ORDERS_YAML);
    let mut spliced_records = GameRecords::parse(&red_env_clone.read_game_file());
    spliced_records.0.push(
        GameRecords::parse(&honest_game_text).0
            [GameRecords::parse(&honest_game_text).find_last_index_of_kind("reveal")]
        .clone(),
    );
    for forged_game_text in [red_env_clone.read_game_file(), spliced_records.to_text()] {
        blue_env.assert_apply_refused(
            &forged_game_text,
            "fork at turn 2: Red signed two different versions",
        );
        blue_env
            .write_file(GAME_FILE_NAME, &forged_game_text)
            .assert_refused("apply GAME", "Red signed two different versions")
            .assert_contains("evidence");
        blue_env
            .write_file("orders", "turn: 3\nside: blue")
            .assert_refused("apply GAME orders", "fork");
        blue_env.run_ok("apply GAME --restore");
        assert_eq!(blue_env.read_game_file(), honest_game_text);
        assert!(
            blue_env
                .list_files()
                .iter()
                .any(|path| path.starts_with(blue_env.get_store_directory())
                    && std::fs::read_to_string(path).unwrap() == forged_game_text)
        );
    }
    blue_env.assert_apply_refused(&red_env_clone.run_ok("send GAME").stdout, "fork at turn 2");
    TestEnv::new()
        .write_file(GAME_FILE_NAME, spliced_records.to_text())
        .assert_refused("verify GAME", "Blue revealed for other orders");
}

#[test]
fn a_join_cannot_be_swapped_after_the_opponents_reveal() {
    let (red_env, first_joiner_env, second_joiner_env) =
        (TestEnv::new(), TestEnv::new(), TestEnv::new());
    red_env.run_ok("new GAME --rules no-brain --as red");
    for blue_env in [&first_joiner_env, &second_joiner_env] {
        blue_env.write_file(GAME_FILE_NAME, red_env.read_game_file()).run_ok("join GAME --as blue");
    }
    red_env.apply_ok(&first_joiner_env.read_game_file());
    red_env.assert_apply_refused(
        &second_joiner_env.read_game_file(),
        "two different keys have joined as Blue",
    );
    red_env
        .write_file(GAME_FILE_NAME, second_joiner_env.read_game_file())
        .assert_refused("apply GAME", "two different keys have joined as Blue");
}

#[test]
fn the_opponent_cannot_edit_your_orders_or_a_result() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    red_env.apply_ok(RED_MOVE_ORDERS_YAML);
    blue_env.apply_ok(&red_env.read_game_file());
    let (honest_records, master_secret) =
        (GameRecords::parse(&blue_env.read_game_file()), blue_env.export_master_secret());
    for signing_secret in [None, Some(&master_secret)] {
        red_env.assert_apply_refused(
            &honest_records
                .edit_last_record_of_kind("fix", signing_secret, |record_body| {
                    record_body["orders"] = json!({})
                })
                .to_text(),
            "does not fit that seat's signature",
        );
    }
    let altered_records = honest_records.edit_last_record_of_kind("result", None, |record_body| {
        record_body["status"]["position"]["lost"]["red"] = json!(15)
    });
    red_env.assert_apply_refused(&altered_records.to_text(), "the result is wrong");
    let extended_records = altered_records.add_record(
        "blue",
        &master_secret,
        json!({"fix": {"side": "blue", "orders": {}}}),
    );
    red_env.assert_apply_refused(&extended_records.to_text(), "the result is wrong");
    red_env.apply_ok(&honest_records.to_text());
    red_env.assert_apply_refused(&extended_records.to_text(), "the result is wrong");
}

#[test]
fn nobody_can_order_for_the_other_side() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    blue_env.assert_apply_refused(RED_EMPTY_ORDERS_YAML, "does not hold the key of Red");
    let forged_records = GameRecords::parse(&blue_env.read_game_file()).add_record(
        "blue",
        &blue_env.export_master_secret(),
        json!({"fix": {"side": "red", "orders": {}}}),
    );
    red_env.assert_apply_refused(&forged_records.to_text(), "Blue writes for another seat");
}

#[test]
fn a_different_secret_does_not_match_the_commitment() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    red_env.apply_ok(RED_MOVE_ORDERS_YAML);
    let master_secret = blue_env.export_master_secret();
    let records_with_honest_reveal =
        GameRecords::parse(&red_env.read_game_file()).add_reveal("blue", &master_secret, None);
    let forged_records = records_with_honest_reveal.edit_last_record_of_kind(
        "reveal",
        Some(&master_secret),
        |record_body| record_body["secret"] = json!(master_secret.derive_turn_secret(3)),
    );
    red_env
        .assert_apply_refused(&forged_records.to_text(), "the secret of Blue breaks its promise");
    red_env.apply_ok(&records_with_honest_reveal.to_text()).assert_contains("Rolled");
}

#[test]
fn records_cannot_be_replayed_from_another_game_or_turn() {
    let ((red_env, blue_env), (other_game_red_env, _)) =
        (start_peer_game("--rules free"), start_peer_game("--rules free"));
    other_game_red_env.apply_ok(RED_EMPTY_ORDERS_YAML);
    blue_env.assert_apply_refused(&other_game_red_env.read_game_file(), "another game");
    blue_env.assert_apply_refused(&other_game_red_env.run_ok("send GAME").stdout, "another game");
    red_env.apply_ok("turn: 2\nside: red\nnext: red");
    let red_game_records = GameRecords::parse(&red_env.read_game_file());
    let old_record = red_game_records.0[red_game_records.find_last_index_of_kind("fix")].clone();
    blue_env.apply_ok(&red_env.read_game_file());
    blue_env.assert_apply_refused(
        &format!("{}{old_record}\n", blue_env.read_game_file()),
        "a record belongs to turn 2",
    );
    let mut renumbered_record = old_record;
    renumbered_record["record"]["turn"] = json!(3);
    blue_env.assert_apply_refused(
        &packet::encode_packet(&format!("{renumbered_record}\n")),
        "does not fit that seat's signature",
    );
}

#[test]
fn peer_ruling_without_a_vote_is_rejected() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    red_env.assert_refused("ruling GAME draw --why 'I am losing'", "no referee");
    let master_secret = red_env.export_master_secret();
    let ruling_body = json!({"rule": {"ruling": {"forfeit": {"side": "blue"}}, "why": "", "secret": master_secret.derive_turn_secret(2), "promise": master_secret.derive_turn_secret(3).compute_commitment()}});
    blue_env.assert_apply_refused(
        &GameRecords::parse(&red_env.read_game_file())
            .add_record("red", &master_secret, ruling_body)
            .to_text(),
        "Red makes a ruling without a vote",
    );
    red_env.assert_apply_refused("turn: 2\nside: red\nagree: true", "no vote");
}

/// Red seals `sealed_orders`, Blue replies, and Red opens its seal to `opened_orders`. Returns
/// Blue's environment and Red's game file.
fn seal_and_reveal_orders(sealed_orders: Value, opened_orders: Value) -> (TestEnv, String) {
    let (red_env, blue_env) = start_peer_game("--rules free --set first=everyone");
    let (master_secret, salt, game_id) = (
        red_env.export_master_secret(),
        Digest::from_text("salt"),
        red_env.get_game_status()["game_id"].as_str().unwrap().to_owned(),
    );
    let seal_digest =
        Digest::from_text(&format!("turnseal/1 seal {game_id} 2 red {salt} {sealed_orders}"));
    blue_env.apply_ok(
        &GameRecords::parse(&red_env.read_game_file())
            .add_record("red", &master_secret, json!({"fix": {"side": "red", "seal": seal_digest}}))
            .to_text(),
    );
    blue_env.apply_ok("turn: 2\nside: blue\nsay: paper");
    let seal_opening = json!({"orders": opened_orders, "salt": salt, "side": "red"});
    let red_game_text = GameRecords::parse(&blue_env.read_game_file())
        .add_reveal("red", &master_secret, Some(seal_opening))
        .to_text();
    (blue_env, red_game_text)
}

#[test]
fn a_seal_cannot_open_to_other_orders() {
    let (blue_env, red_game_text) =
        seal_and_reveal_orders(json!({"say": "rock"}), json!({"say": "scissors"}));
    blue_env.assert_apply_refused(
        &red_game_text,
        "the seal of Red is not opened to the orders that were sealed",
    );
}

#[test]
fn a_seal_that_opens_to_illegal_orders_plays_the_defaults_and_is_marked() {
    let illegal_orders = json!({"play": {"next": "nobody"}});
    let (blue_env, red_game_text) = seal_and_reveal_orders(illegal_orders.clone(), illegal_orders);
    blue_env.apply_ok(&red_game_text).assert_contains("The sealed orders of Red were illegal");
    assert_eq!(blue_env.list_pending_actions(), ["red orders"]);
    blue_env.run_ok("verify GAME").assert_contains("Turn 2: The sealed orders of Red were illegal");
}

#[test]
fn resume_from_a_withheld_reveal_fails_verify() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    let blue_without_store = TestEnv::new();
    blue_without_store.write_file("old.turnseal", blue_env.read_game_file());
    red_env.apply_ok(RED_MOVE_ORDERS_YAML);
    blue_without_store
        .run_ok("new GAME --resume old.turnseal --as blue")
        .assert_contains("Red owed orders");
    red_env
        .write_file("new.turnseal", blue_without_store.read_game_file())
        .assert_refused("verify new.turnseal GAME", "waits for Blue to reveal");
}

#[test]
fn a_proposed_edit_cannot_contain_data_that_the_vote_does_not_show() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    let figure_type_names = ["chief", "melee", "projectile", "cavalry", "huscarl"];
    let standing_orders = json!({"chief-first-if-safe": false, "lose": figure_type_names, "retreat": figure_type_names});
    for (field_name, hidden_value) in [
        ("standing", json!({"red": standing_orders, "blue": standing_orders})),
        ("z", json!([[[]]])),
    ] {
        let mut position_json = red_env.get_game_status()["state"].clone();
        position_json[field_name] = hidden_value;
        let commit_body = json!({"fix": {"side": "red", "orders": {"propose": {"edit": {"position": position_json}}}}});
        blue_env.assert_apply_refused(
            &GameRecords::parse(&red_env.read_game_file())
                .add_record("red", &red_env.export_master_secret(), commit_body)
                .to_text(),
            "more than a scenario can show",
        );
    }
}

#[test]
fn substituted_keys_are_detected_however_many_turns_follow() {
    let (red_env, blue_env) = start_peer_game("--rules free");
    let game_text_after_setup = red_env.read_game_file();
    red_env.apply_ok(RED_EMPTY_ORDERS_YAML);
    blue_env.apply_ok(&red_env.read_game_file());
    let master_secrets = [
        ("red", MasterSecret::from_practice_seed("one")),
        ("blue", MasterSecret::from_practice_seed("two")),
    ];
    for (key_swap_turn, honest_game_text) in
        [(1, game_text_after_setup), (2, blue_env.read_game_file())]
    {
        let mut forged_records = GameRecords::parse(&honest_game_text).edit_last_record_of_kind(
            "result",
            None,
            |record_body| {
                for (seat_index, (_, master_secret)) in master_secrets.iter().enumerate() {
                    let result_record_seat_json = &mut record_body["status"]["seats"][seat_index];
                    result_record_seat_json["key"] =
                        json!(master_secret.derive_signing_key().to_public_key());
                    result_record_seat_json["promise"] = json!(
                        master_secret.derive_turn_secret(key_swap_turn + 1).compute_commitment()
                    );
                }
            },
        );
        for turn_number in key_swap_turn as usize + 1..16 {
            let ((moving_side, master_secret), next_side) =
                (&master_secrets[turn_number % 2], master_secrets[1 - turn_number % 2].0);
            let mut forged_result_record_status = forged_records.get_last_result_status();
            (forged_result_record_status["due"], forged_result_record_status["position"]) =
                (json!([next_side]), json!({"next": next_side, "last": moving_side}));
            let pass_events_json = json!([{"type": "passed", "to": next_side, "disputed": false}]);
            let empty_orders_commit_body = json!({"fix": {"side": moving_side, "orders": {}}});
            forged_records = forged_records
                .add_record(moving_side, master_secret, empty_orders_commit_body)
                .append_reveals_and_result(
                    &master_secrets,
                    pass_events_json,
                    forged_result_record_status,
                );
        }
        TestEnv::new()
            .write_file(GAME_FILE_NAME, forged_records.to_text())
            .assert_refused("show GAME", &format!("turn {key_swap_turn}: the result is wrong"));
    }
}
