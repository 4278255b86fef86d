//! Each command's messages match the current game state and tell the user the next step.

use std::fs;

use crate::support::{GAME_FILE_NAME, TestEnv, start_peer_game, start_refereed_game};

#[test]
fn verify_shows_current_players_and_turn_0_the_original() {
    let referee_env = start_refereed_game("--scenario shield-wall --player red=Alice");
    referee_env.run_ok("ruling GAME replace red Carol --why left");
    assert!(
        !referee_env.run_ok("verify GAME").assert_contains("“Carol”").stdout.contains("“Alice”")
    );
    referee_env.run_ok("show GAME --turn 0").assert_contains("“Alice”");
}

#[test]
fn only_the_last_extension_can_be_repeated() {
    let referee_env = start_refereed_game("--rules free --deadline 72h");
    let format_extend_command =
        |extension_argument: &str| format!("ruling GAME extend {extension_argument} --why holiday");
    referee_env.run_ok(&format_extend_command("48h"));
    referee_env
        .assert_refused(&format_extend_command("7d"), "already extended to")
        .assert_contains("give another reason");
    referee_env.run_ok(&format_extend_command("pause"));
    referee_env.assert_refused(&format_extend_command("pause"), "already paused");
    referee_env.run_ok(&format_extend_command("24h")).assert_contains("The deadline is 2");
    referee_env.run_ok(&format_extend_command("pause")).assert_contains("The deadline is paused");
}

#[test]
fn join_hints_to_apply_the_packet_first() {
    let expected_hint = format!("first run `turnseal apply {GAME_FILE_NAME} MESSAGE`");
    TestEnv::new().run_ok("new GAME --rules skirmish --as red").assert_contains(&expected_hint);
    TestEnv::new().assert_refused("join GAME --as blue", "If you were sent a packet");
}

#[test]
fn restore_distinguishes_games_with_the_same_name() {
    let env = TestEnv::new();
    env.assert_refused("apply GAME --restore", "holds no game named `ford`");
    let player_and_stored_game_paths = ["Alice", "Bea"].map(|player_name| {
        env.run_ok(&format!("new GAME --rules free --player red={player_name}"));
        let game_id = env.get_game_status()["game_id"].as_str().unwrap().to_owned();
        fs::remove_file(env.get_path(GAME_FILE_NAME)).unwrap();
        (player_name, env.get_store_directory().join("games").join(game_id).join("game.turnseal"))
    });
    for (player_name, stored_copy_path) in player_and_stored_game_paths {
        let expected_game_description = format!(
            "`{}` is a game of `free` between Red ({player_name})",
            stored_copy_path.display()
        );
        env.assert_refused("apply GAME --restore", &expected_game_description)
            .assert_contains("played to turn 0");
    }
}

#[test]
fn a_practice_bots_plan_is_shown_only_once_it_is_played() {
    let env = TestEnv::new();
    let new_game_output = env
        .run_ok("new GAME --rules skirmish --seed x --bot blue")
        .assert_contains("Blue is ready");
    for command_output in [new_game_output, env.run_ok("show GAME"), env.run_ok("form GAME")] {
        assert!(!command_output.stdout.contains("Plans:"), "{}", command_output.stdout);
    }
    let apply_output = env.apply_ok("turn: 2\nside: red").assert_contains("The orders of Blue: - ");
    assert_eq!(apply_output.stdout.matches("The orders of Blue").count(), 1);
}

#[test]
fn each_sides_form_suggests_a_legal_deployment_position() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario pits-and-stakes --set deployment=players --seed x");
    env.run_ok("form GAME").assert_contains("side: blue").assert_contains("at 12 33, face south");
    let blue_deployment_orders =
        "west-bows: at 12 33, face south\n  general: join west-bows\n  west-stakes: at 9 26";
    env.apply_ok(&format!("turn: 2\nside: blue\nunits:\n  {blue_deployment_orders}"))
        .assert_contains("at 12 3, face north");
}

#[test]
fn your_move_notice_goes_only_to_stderr() {
    let (red_env, blue_env) = start_peer_game("--rules free");
    let red_output = red_env.run_ok("apply GAME");
    assert!(
        red_output.stderr.starts_with("Your move, as Red")
            && !red_output.stdout.contains("Your move")
    );
    assert!(!blue_env.apply_ok(&red_env.read_game_file()).stderr.contains("Your move"));
    let apply_output = red_env
        .apply_ok("turn: 2\nside: red\nnext: everyone")
        .assert_contains("everyone order next, at once");
    assert!(!apply_output.stderr.contains("Your move"));
}
