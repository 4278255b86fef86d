//! Modified and forged game files that `verify` must reject.

use serde_json::json;
use turnseal::{Game, Log, Setup, load_scenario};

use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv, start_peer_game, start_refereed_game};

const SMALL_SCENARIO_YAML: &str = "rules: no-brain\nposition: {first: red, red: {c3: 'chief, 1 melee'}, blue: {c5: 3 melee, h8: chief}}";

fn assert_any_byte_change_fails_audit(game_text: &str) {
    let passes_audit = |game_text_to_audit: String| {
        Log::parse(game_text_to_audit)
            .and_then(|game_log| Game::audit(game_log, GAME_FILE_NAME))
            .is_ok()
    };
    assert!(passes_audit(game_text.into()));
    for byte_index in 0..game_text.len() {
        // XOR with 0x01 changes a digit or a letter, and XOR with 0x20 changes a letter's case.
        let mut mutated_bytes = game_text.as_bytes().to_vec();
        mutated_bytes[byte_index] ^= if byte_index % 4 == 0 { 0x20 } else { 0x01 };
        assert!(
            !passes_audit(String::from_utf8(mutated_bytes).unwrap()),
            "byte {byte_index} of\n{game_text}"
        );
    }
}

#[test]
fn changing_any_byte_of_a_refereed_game_fails_the_audit() {
    let referee_env = TestEnv::new();
    referee_env
        .write_file("small.yaml", SMALL_SCENARIO_YAML)
        .run_ok("new GAME --scenario small.yaml");
    (0..3).for_each(|_| drop(referee_env.apply_next_bot_orders()));
    assert_eq!(referee_env.get_game_status()["turn"], 2);
    assert_any_byte_change_fails_audit(&referee_env.read_game_file());
}

#[test]
fn changing_any_byte_of_a_peer_game_fails_the_audit() {
    let (red_env, blue_env) = start_peer_game("--rules free");
    red_env.apply_ok("turn: 2\nside: red\nsay: hello");
    blue_env.apply_ok(&red_env.read_game_file());
    assert_any_byte_change_fails_audit(&blue_env.read_game_file());
}

#[test]
fn signed_forgery_is_reported_with_its_turn() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.apply_ok("turn: 2\nside: red\nluck: bells at noon\nmoves: [c3-c4]");
    let (honest_records, master_secret, auditor_env) = (
        GameRecords::parse(&referee_env.read_game_file()),
        referee_env.export_master_secret(),
        TestEnv::new(),
    );
    let assert_rejected = |forged_records: GameRecords, expected_error: &str| {
        auditor_env
            .write_file(GAME_FILE_NAME, forged_records.to_text())
            .assert_refused("verify GAME", &format!("turn 2: {expected_error}"));
        auditor_env.assert_refused("show GAME", "turn 2");
        assert_eq!(auditor_env.run_turnseal("verify GAME --format json").parse_json()["ok"], false);
    };
    let signing_secret = Some(&master_secret);
    assert_rejected(
        honest_records.edit_last_record_of_kind("result", signing_secret, |record_body| {
            record_body["dice"][2]["face"] =
                json!(record_body["dice"][2]["face"].as_u64().unwrap() % 6 + 1)
        }),
        "die 3 is recorded as",
    );
    assert_rejected(
        honest_records.edit_last_record_of_kind("fix", signing_secret, |record_body| {
            record_body["orders"]["play"]["moves"][0]["to"] = json!("d4")
        }),
        "the orders of Red are illegal: `c3` to `d4` is diagonal",
    );
    assert_rejected(
        honest_records.edit_last_record_of_kind("result", signing_secret, |record_body| {
            record_body["status"]["position"]["lost"]["red"] = json!(9)
        }),
        "the result is wrong: playing the turn again gives another position",
    );
    assert_rejected(
        honest_records.edit_last_record_of_kind("result", signing_secret, |record_body| {
            record_body["events"] = json!([])
        }),
        "the result is wrong: playing the turn again gives other events",
    );
    assert_rejected(
        honest_records.edit_last_record_of_kind("result", signing_secret, |record_body| {
            record_body["status"]["outcome"] = json!({"ending": "played", "winner": "red"})
        }),
        "the result is wrong",
    );
    assert_rejected(
        honest_records.edit_last_record_of_kind("reveal", signing_secret, |record_body| {
            record_body["secret"] = json!(master_secret.derive_turn_secret(9))
        }),
        "the secret of the referee breaks its promise",
    );
    assert_rejected(
        honest_records.edit_last_record_of_kind("fix", signing_secret, |record_body| {
            record_body["luck"] = json!("bellsatdusk")
        }),
        "the referee revealed for other orders",
    );
    let mut incomplete_records = honest_records.clone();
    incomplete_records.0.remove(honest_records.find_last_index_of_kind("fix"));
    assert_rejected(incomplete_records, "a record of the referee is missing");
}

#[test]
fn a_signed_record_cannot_use_luck_twice() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.apply_ok("turn: 2\nside: red\nluck: bells at noon");
    let reused_luck_commit_body =
        json!({"fix": {"side": "blue", "luck": "bellsatnoon", "orders": {}}});
    let forged_records = GameRecords::parse(&referee_env.read_game_file()).add_record(
        "referee",
        &referee_env.export_master_secret(),
        reused_luck_commit_body,
    );
    TestEnv::new()
        .write_file(GAME_FILE_NAME, forged_records.to_text())
        .assert_refused("verify GAME", "turn 3: it takes luck that was used before");
}

#[test]
fn an_upper_case_signature_is_rejected_as_non_canonical() {
    let mut game_records =
        GameRecords::parse(&start_refereed_game("--rules free").read_game_file());
    let result_record_index = game_records.find_last_index_of_kind("result");
    game_records.0[result_record_index]["sig"] =
        json!(game_records.0[result_record_index]["sig"].as_str().unwrap().to_uppercase());
    TestEnv::new()
        .write_file(GAME_FILE_NAME, game_records.to_text())
        .assert_refused("verify GAME", "lower-case hex digits");
}

#[test]
fn show_replays_the_last_twelve_turns_and_verify_replays_all() {
    let practice_game_setup = Setup { seed: Some("long".into()), ..Setup::default() };
    let mut game_session = practice_game_setup
        .start(GAME_FILE_NAME.as_ref(), &*load_scenario("table").unwrap())
        .unwrap();
    for turn_number in 2..=20 {
        game_session.apply(&format!("turn: {turn_number}\nside: red\nnext: red")).unwrap();
    }
    let (game_records, reader_env) =
        (GameRecords::parse(game_session.game.log().text()), TestEnv::new());
    let write_game_with_corrupt_signature = |turn_number: u32| {
        let record_index = game_records
            .0
            .iter()
            .position(|signed_record| signed_record["record"]["turn"] == turn_number);
        reader_env.write_file(
            GAME_FILE_NAME,
            game_records.corrupt_signature(record_index.unwrap()).to_text(),
        )
    };
    write_game_with_corrupt_signature(9).assert_refused("show GAME", "turn 9");
    write_game_with_corrupt_signature(8).assert_refused("verify GAME", "turn 8");
    reader_env.run_ok("show GAME");
}
