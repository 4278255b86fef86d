//! Games, keys and a store as format 1 wrote them. The fixtures never change, and every release
//! must open them, audit them, and continue or resume them.

use std::fs;
use std::path::Path;

use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv};

const FIXTURE_DIRECTORY: &str = "tests/fixtures/format-1";
const RULE_SET_NAMES: [&str; 4] = ["no-brain", "trial-by-battle", "skirmish", "free"];

/// Opens and audits the fixture `fixture_name`, and returns its environment.
fn open_fixture_game(fixture_name: &str) -> TestEnv {
    let (env, game_text) = (
        TestEnv::new(),
        fs::read_to_string(format!("{FIXTURE_DIRECTORY}/{fixture_name}.turnseal")).unwrap(),
    );
    let verify_output =
        env.write_file(GAME_FILE_NAME, &game_text).run_turnseal("verify GAME --format json");
    assert_eq!(verify_output.exit_code, Some(0), "{fixture_name}: {}", verify_output.stderr);
    assert_eq!(
        verify_output.parse_json()["checked"]["dice"],
        game_text.matches(r#""purpose":""#).count()
    );
    assert_eq!(
        verify_output.parse_json()["turn"],
        game_text.matches(r#"{"act":{"result":"#).count()
    );
    env.run_ok("show GAME --all").assert_contains("Fingerprint: 1-").assert_contains("Alice");
    env.run_ok("show GAME -o replay.html");
    env
}

fn get_rules_revision(env: &TestEnv) -> u64 {
    GameRecords::parse(&env.read_game_file()).0[0]["record"]["revision"].as_u64().unwrap()
}

fn play_two_turns(env: &TestEnv) {
    let target_turn_number = env.get_game_status()["turn"].as_u64().unwrap() + 2;
    while env.get_game_status()["turn"] != target_turn_number
        && env.get_game_status()["over"] == false
    {
        env.apply_next_bot_orders();
    }
    env.run_ok("verify GAME");
}

#[test]
fn finished_games_open_and_pass_their_audit() {
    for rule_set_name in RULE_SET_NAMES {
        assert_eq!(
            open_fixture_game(&format!("{rule_set_name}-finished")).get_game_status()["over"],
            true
        );
    }
}

#[test]
fn unfinished_games_continue_from_their_store_or_resume() {
    for rule_set_name in RULE_SET_NAMES {
        let referee_env = open_fixture_game(&format!("{rule_set_name}-unfinished"));
        let new_referee_env = TestEnv::new();
        new_referee_env
            .write_file("old.turnseal", referee_env.read_game_file())
            .run_ok("new GAME --resume old.turnseal");
        play_two_turns(&new_referee_env);
        referee_env.copy_directory_into_store(&Path::new(FIXTURE_DIRECTORY).join("store"));
        play_two_turns(&referee_env);
        assert_eq!(
            [&referee_env, &new_referee_env].map(get_rules_revision),
            [1, 1],
            "{rule_set_name}"
        );
    }
}

#[test]
fn a_finished_game_starts_a_campaign_battle_at_the_latest_revision() {
    for (rule_set_name, scenario_name, expected_revision) in [
        ("no-brain", "shield-wall", 1),
        ("trial-by-battle", "open-field", 2),
        ("skirmish", "crossroads", 2),
    ] {
        let env = TestEnv::new();
        env.write_file(
            "old.turnseal",
            open_fixture_game(&format!("{rule_set_name}-finished")).read_game_file(),
        )
        .run_ok(&format!("new GAME --scenario {scenario_name} --after old.turnseal --seed x"));
        assert_eq!(get_rules_revision(&env), expected_revision, "{rule_set_name}");
        play_two_turns(&env);
        env.run_ok("verify GAME old.turnseal");
    }
}

#[test]
fn a_backup_of_a_key_still_restores_its_seat() {
    let key_backups_text = fs::read_to_string(format!("{FIXTURE_DIRECTORY}/keys.txt")).unwrap();
    let referee_env = open_fixture_game("free-unfinished");
    let referee_backup_text =
        &key_backups_text[key_backups_text.rfind("turnseal-key/1").unwrap()..];
    referee_env
        .write_file("backup", referee_backup_text)
        .run_ok("key import GAME backup")
        .assert_contains("now holds the key of the referee");
}

/// The fixture's knights start on the axis about which all the buildings are mirrored.
#[test]
fn ties_between_paths_around_a_building_are_broken_as_before() {
    let game_bytes =
        fs::read(format!("{FIXTURE_DIRECTORY}/skirmish-tied-routes.turnseal")).unwrap();
    let verify_output =
        TestEnv::new().write_file(GAME_FILE_NAME, game_bytes).run_turnseal("verify GAME");
    assert_eq!(verify_output.exit_code, Some(0), "{}", verify_output.stderr);
}

#[test]
fn an_edit_cannot_add_arrivals_to_a_game_of_revision_1() {
    for rule_set_name in ["trial-by-battle", "skirmish"] {
        let env = open_fixture_game(&format!("{rule_set_name}-unfinished"));
        env.copy_directory_into_store(&Path::new(FIXTURE_DIRECTORY).join("store"));
        let exported_scenario_yaml = env.run_ok("show GAME --format scenario").stdout;

        env.write_file(
            "edit.yaml",
            exported_scenario_yaml.replacen(", at: ", ", arrives: 9, at: ", 1),
        )
        .assert_refused(
            "ruling GAME edit edit.yaml --why test",
            "`arrives` is not in the revision",
        );
    }
}
