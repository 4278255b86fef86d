//! What is still checked in a game whose revision of the rules this release lacks.

use serde_json::{Value, json};
use turnseal::internals::protocol::MasterSecret;
use turnseal::{Game, Log};

use crate::support::{CommandOutput, GAME_FILE_NAME, GameRecords, TestEnv, start_peer_game};

fn load_other_revision_game() -> (GameRecords, MasterSecret) {
    let fixture_records = GameRecords::parse(include_str!("../fixtures/other-revision.turnseal"));
    let fixture_master_secret =
        MasterSecret::from_practice_seed(fixture_records.0[0]["record"]["seed"].as_str().unwrap());
    (fixture_records, fixture_master_secret)
}

fn run_verify(game_records: &GameRecords) -> CommandOutput {
    TestEnv::new().write_file(GAME_FILE_NAME, game_records.to_text()).run_turnseal("verify GAME")
}

#[test]
fn a_game_of_another_revision_has_its_dice_audited_but_not_its_rules() {
    let reader_env = TestEnv::new();
    reader_env.write_file(GAME_FILE_NAME, include_str!("../fixtures/other-revision.turnseal"));
    reader_env
        .run_turnseal("verify GAME")
        .assert_exit_code(3)
        .assert_contains("the rules were not rechecked");
    reader_env.run_ok("show GAME").assert_contains("Losses");
    reader_env.run_ok("explain GAME 1.1");
    reader_env.assert_refused("form GAME", "--resume");
    reader_env.run_ok("new next.turnseal --resume GAME --seed x");
    reader_env.run_ok("verify next.turnseal GAME").assert_contains("resumes");
}

#[test]
fn other_revision_audit_detects_forged_dice() {
    let (game_records, master_secret) = load_other_revision_game();
    let increment_first_face = |result_body: &mut Value| {
        result_body["dice"][0]["face"] = json!(result_body["dice"][0]["face"].as_u64().unwrap() + 1)
    };
    run_verify(&game_records.edit_last_record_of_kind(
        "result",
        Some(&master_secret),
        increment_first_face,
    ))
    .assert_exit_code(1)
    .assert_contains("die 1 is recorded as");
    let (_, audit_summary) =
        Game::audit(Log::parse(game_records.to_text()).unwrap(), GAME_FILE_NAME).unwrap();
    assert!(!audit_summary.has_checked_rules && !audit_summary.is_last_result_unconfirmed);
}

#[test]
fn other_revision_audit_trusts_only_played_endings() {
    let (game_records, master_secret) = load_other_revision_game();
    let verify_with_ending = |ending_name: &str| {
        run_verify(&game_records.edit_last_record_of_kind(
            "result",
            Some(&master_secret),
            |result_body| {
                result_body["status"]["outcome"] = json!({"ending": ending_name, "winner": "red"});
                result_body["status"]["due"] = json!([]);
            },
        ))
    };
    verify_with_ending("played").assert_exit_code(3).assert_contains("The game is over");
    for ending_name in ["ruled", "last-side", "no-guest"] {
        verify_with_ending(ending_name)
            .assert_exit_code(1)
            .assert_contains("gives another outcome");
    }
}

#[test]
fn last_peer_result_is_unconfirmed_until_the_next_record() {
    let (red_env, blue_env) = start_peer_game("--rules free");
    let (honest_records, peer_master_secrets) = (
        GameRecords::parse(&red_env.read_game_file()),
        [("red", red_env.export_master_secret()), ("blue", blue_env.export_master_secret())],
    );
    let is_result_reported_unconfirmed = |game_records: &GameRecords| {
        run_verify(game_records)
            .assert_exit_code(3)
            .stdout
            .contains("Nobody has signed or built on the last result")
    };
    let header_only_records = honest_records
        .forge_header(&peer_master_secrets[0].1, |header| header["revision"] = json!(999));
    assert!(!is_result_reported_unconfirmed(&header_only_records));
    let join_body =
        honest_records.0[honest_records.find_last_index_of_kind("join")]["record"]["act"].clone();
    let records_through_setup = header_only_records
        .add_record("blue", &peer_master_secrets[1].1, join_body)
        .append_reveals_and_result(
            &peer_master_secrets,
            json!([]),
            honest_records.get_last_result_status(),
        );
    assert!(is_result_reported_unconfirmed(&records_through_setup));
    let empty_commit_body = json!({"fix": {"side": "red", "orders": {}}});
    assert!(!is_result_reported_unconfirmed(&records_through_setup.add_record(
        "red",
        &peer_master_secrets[0].1,
        empty_commit_body
    )));
}
