//! Key backups, lost keys, and games that are resumed without a player.

use crate::support::{GAME_FILE_NAME, TestEnv, start_peer_game, start_refereed_game};

#[test]
fn one_backup_stays_valid_for_the_whole_game() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    let (key_backup_text, restored_env) =
        (red_env.run_ok("key export GAME").stdout, TestEnv::new());
    red_env.apply_next_bot_orders();
    restored_env
        .write_file(GAME_FILE_NAME, red_env.read_game_file())
        .write_file("backup", key_backup_text);
    restored_env
        .run_ok("key import GAME backup")
        .assert_contains("the orders of Red")
        .assert_contains("your reveal")
        .assert_contains("SENT");
    restored_env.assert_apply_refused("turn: 2\nside: red\nmoves: [d2-e2]", "final");
    blue_env.apply_ok(&red_env.read_game_file());
    blue_env.apply_next_bot_orders();
    red_env.apply_ok(&blue_env.read_game_file());
    restored_env.apply_ok(&blue_env.read_game_file());
    assert_eq!(
        restored_env.get_game_status()["turns"][0]["dice"],
        red_env.get_game_status()["turns"][0]["dice"]
    );
    assert_eq!(restored_env.get_game_status()["turn"], 3);
}

#[test]
fn after_a_restore_an_unopened_seal_needs_its_orders_again() {
    let (red_env, blue_env) = start_peer_game("--rules free --set first=everyone");
    let (key_backup_text, restored_env) =
        (red_env.run_ok("key export GAME").stdout, TestEnv::new());
    red_env.apply_ok("turn: 2\nside: red\nsay: rock");
    restored_env
        .write_file(GAME_FILE_NAME, red_env.read_game_file())
        .write_file("backup", key_backup_text)
        .run_ok("key import GAME backup")
        .assert_contains("Give the same orders again");
    blue_env.apply_ok(&red_env.read_game_file());
    blue_env.apply_ok("turn: 2\nside: blue\nsay: paper");
    restored_env.apply_ok(&blue_env.read_game_file()).assert_contains("Give the same orders again");
    restored_env.assert_apply_refused("turn: 2\nside: red\nsay: scissors", "final");
    restored_env.apply_ok("turn: 2\nside: red\nsay: rock").assert_contains("Red says: | rock");
}

#[test]
fn a_wrong_backup_is_refused() {
    let (referee_env, other_referee) =
        (start_refereed_game("--rules free"), start_refereed_game("--rules free"));
    let keyless_env = TestEnv::new();
    keyless_env
        .write_file(GAME_FILE_NAME, referee_env.read_game_file())
        .assert_refused("key export GAME", "holds no key");
    keyless_env
        .write_file("backup", other_referee.run_ok("key export GAME").stdout)
        .assert_refused("key import GAME backup", "another game");
    keyless_env
        .write_file("backup", "hello")
        .assert_refused("key import GAME backup", "no whole backup");
}

#[test]
fn a_taken_seat_cannot_be_joined() {
    let (red_env, _) = start_peer_game("--rules free");
    TestEnv::new()
        .write_file(GAME_FILE_NAME, red_env.read_game_file())
        .assert_refused("join GAME --as blue", "is taken");
    start_refereed_game("--rules free")
        .assert_refused("join GAME --as blue", "only a game between peers");
}

#[test]
fn resume_reports_the_abandoned_turn_and_keeps_the_position() {
    let (red_env, _) = start_peer_game("--rules no-brain");
    let (old_status, new_referee) = (red_env.get_game_status(), TestEnv::new());
    let expected_phrase = if red_env.list_pending_actions() == ["red orders"] {
        "Red owed orders"
    } else {
        "Blue owed orders"
    };
    new_referee.write_file("old.turnseal", red_env.read_game_file());
    new_referee
        .run_ok("new GAME --resume old.turnseal")
        .assert_contains("Its turn 2 was abandoned")
        .assert_contains(expected_phrase);
    new_referee.apply_next_bot_orders();
    new_referee.apply_next_bot_orders();
    assert_eq!(new_referee.get_game_status()["state"], old_status["state"]);
    assert_ne!(new_referee.get_game_status()["game_id"], old_status["game_id"]);
    new_referee
        .run_ok("verify GAME old.turnseal")
        .assert_contains("resumes old.turnseal from its position after turn 1");
}

#[cfg(unix)]
#[test]
fn store_and_backup_have_owner_only_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let referee_env = start_refereed_game("--rules free");
    referee_env.run_ok("key export GAME -o backup");
    let private_paths: Vec<_> = referee_env
        .list_files()
        .into_iter()
        .filter(|path| {
            path.starts_with(referee_env.get_store_directory()) || path.ends_with("backup")
        })
        .collect();
    assert!(private_paths.len() >= 3);
    for path in private_paths.into_iter().chain([referee_env.get_store_directory()]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}
