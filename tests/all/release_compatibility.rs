//! The kinds of record that release 0.2.0 added, as it wrote them. The fixtures never change.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{GAME_FILE_NAME, TestEnv};

pub const FIXTURE_DIRECTORY: &str = "tests/fixtures/release-0.2.0";

fn get_fixture_path(relative_path: &str) -> PathBuf {
    Path::new(FIXTURE_DIRECTORY).join(relative_path)
}

fn read_fixture(relative_path: &str) -> String {
    fs::read_to_string(get_fixture_path(relative_path)).unwrap()
}

fn open_fixture_game(game_name: &str, store_name: &str) -> TestEnv {
    let env = TestEnv::new();
    env.write_file(GAME_FILE_NAME, read_fixture(&format!("{game_name}.turnseal")))
        .copy_directory_into_store(&get_fixture_path(store_name));
    env
}

/// Asserts that the hand of `side_name` is as it was stored, and returns its first card.
fn assert_hand_matches_fixture(env: &TestEnv, game_name: &str, side_name: &str) -> String {
    let expected_hands: Value = serde_json::from_str(&read_fixture("hands.json")).unwrap();
    let private_view_json =
        env.run_ok(&format!("show GAME --side {side_name} --format json")).parse_json();
    assert_eq!(private_view_json["hand"]["events"], expected_hands[game_name][side_name]);
    private_view_json["hand"]["events"][0].as_str().unwrap().into()
}

#[test]
fn games_pass_their_audit_and_match_their_threads() {
    let mut all_games_text = String::new();
    for directory_entry in fs::read_dir(FIXTURE_DIRECTORY).unwrap() {
        let file_name = directory_entry.unwrap().file_name().into_string().unwrap();
        let Some(game_name) = file_name.strip_suffix(".turnseal") else { continue };
        let env = TestEnv::new();
        env.write_file(GAME_FILE_NAME, read_fixture(&file_name)).run_ok("verify GAME");
        env.run_ok("show GAME --all");
        if let Ok(thread_text) = fs::read(get_fixture_path(&format!("{game_name}.txt"))) {
            // A post that names a face-down card is unproven until the game ends.
            let expected_exit_code = if game_name.ends_with("unfinished") { 4 } else { 0 };
            env.write_file("thread", thread_text)
                .run_turnseal("verify GAME --against thread")
                .assert_exit_code(expected_exit_code);
        }
        all_games_text += &env.read_game_file();
    }
    for record_key in [
        "deal",
        "shuffles",
        "shuffle",
        "shares",
        "claims",
        "released",
        "secret_rolls",
        "files",
        "any",
        "tables",
        "symbols",
        "terrain",
    ] {
        assert!(
            all_games_text.contains(&format!("\"{record_key}\":")),
            "no fixture has `{record_key}`"
        );
    }
}

#[test]
fn referee_hands_survive_a_release_upgrade() {
    let referee_env = open_fixture_game("cards-refereed-unfinished", "store");
    assert_hand_matches_fixture(&referee_env, "cards-refereed-unfinished", "blue");
    let card_name = assert_hand_matches_fixture(&referee_env, "cards-refereed-unfinished", "red");
    referee_env.apply_ok(&format!("turn: 6\nside: red\nluck: geese on the pond\nconcede: true\nactions: [play {card_name}, open Scouts]"));
    referee_env.run_ok("verify GAME").assert_contains("The game is over");
}

#[test]
fn peer_hands_survive_a_release_upgrade() {
    let [red_env, blue_env] =
        ["store-red", "store-blue"].map(|store_name| open_fixture_game("cards-peers", store_name));
    assert_hand_matches_fixture(&blue_env, "cards-peers", "blue");
    let card_name = assert_hand_matches_fixture(&red_env, "cards-peers", "red");
    red_env.apply_ok(&format!("turn: 6\nside: red\nactions: [play {card_name}, open Scouts]"));
    for (sender_env, recipient_env) in
        [(&red_env, &blue_env), (&blue_env, &red_env), (&red_env, &blue_env)]
    {
        recipient_env.apply_ok(&sender_env.read_game_file());
    }
    assert_eq!(blue_env.get_game_status()["events"][1]["type"], "opened");
    blue_env.run_ok("verify GAME");
}

#[test]
fn move_file_matches_its_record() {
    let env = open_fixture_game("first-come", "store");
    env.write_file("turn.vlog", fs::read(get_fixture_path("turn.vlog")).unwrap())
        .run_ok("verify GAME --file turn.vlog");
}

#[test]
fn posted_roll_is_confirmed_and_an_open_ticket_is_rolled() {
    let env = TestEnv::new();
    env.copy_directory_into_store(&get_fixture_path("store"));
    let newly_rolled_result_post = env.run_ok("roll --luck 'bells at noon'").stdout;
    let thread_text = format!(
        "{}\n{}\nluck: bells at noon\n\n{newly_rolled_result_post}",
        read_fixture("rolls.txt"),
        read_fixture("open-ticket.txt")
    );
    env.write_file("thread", thread_text)
        .run_ok("verify thread --offline")
        .assert_contains("2 confirmed");
}
