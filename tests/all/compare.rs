//! `verify` on two or more game files: copies, forks and related games.

use serde_json::json;

use crate::support::{GAME_FILE_NAME, TestEnv, start_peer_game, start_refereed_game};

fn create_env_with_two_games(game_text: &str, other_game_text: &str) -> TestEnv {
    let organiser_env = TestEnv::new();
    organiser_env.write_file(GAME_FILE_NAME, game_text).write_file("other", other_game_text);
    organiser_env
}

#[test]
fn verify_reports_identical_or_newer_copies() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let old_game_text = referee_env.read_game_file();
    create_env_with_two_games(&old_game_text, &old_game_text.replace('\n', "\r\n"))
        .run_ok("verify GAME other")
        .assert_contains("the same game");
    referee_env.apply_next_bot_orders();
    referee_env.apply_next_bot_orders();
    create_env_with_two_games(&old_game_text, &referee_env.read_game_file())
        .run_ok("verify GAME other")
        .assert_contains("other is ford.turnseal plus 2 turns. Use other");
    create_env_with_two_games(&referee_env.read_game_file(), &old_game_text)
        .run_ok("verify GAME other")
        .assert_contains("ford.turnseal is other plus 2 turns");
}

#[test]
fn fork_reports_the_signer_of_both_versions() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    let (initial_game_text, red_env_clone) = (red_env.read_game_file(), red_env.clone_env());
    red_env.apply_ok("turn: 2\nside: red");
    blue_env.apply_ok(&red_env.read_game_file());
    red_env_clone.apply_ok("turn: 2\nside: red\nmoves: [c3-c4]");
    for (game_text, other_game_text) in [
        (blue_env.read_game_file(), red_env_clone.read_game_file()),
        (red_env_clone.read_game_file(), blue_env.read_game_file()),
    ] {
        let organiser_env = create_env_with_two_games(&game_text, &other_game_text);
        organiser_env.assert_refused(
            "verify GAME other",
            "fork at turn 2: Red signed two different versions",
        );
        let verify_json = organiser_env
            .run_turnseal("verify GAME other --format json")
            .assert_exit_code(1)
            .parse_json();
        assert_eq!(
            (&verify_json["ok"], &verify_json["fork"]["turn"], &verify_json["fork"]["signers"]),
            (&json!(false), &json!(2), &json!(["red"]))
        );
        organiser_env
            .write_file("start", &initial_game_text)
            .assert_refused("verify start GAME other", "fork at turn 2");
    }
}

#[test]
fn referee_rewriting_history_is_reported() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let referee_env_clone = referee_env.clone_env();
    referee_env.apply_next_bot_orders();
    referee_env_clone.apply_next_bot_orders();
    create_env_with_two_games(&referee_env.read_game_file(), &referee_env_clone.read_game_file())
        .assert_refused("verify GAME other", "the referee signed two different versions");
    let posted_fingerprint =
        referee_env.get_game_status()["fingerprint"].as_str().unwrap().to_owned();
    referee_env_clone
        .assert_refused(&format!("verify GAME --expect {posted_fingerprint}"), "does not match");
    referee_env.apply_next_bot_orders();
    referee_env
        .run_ok(&format!("verify GAME --expect 'Fingerprint: {posted_fingerprint}'"))
        .assert_contains("matches");
}

#[test]
fn verify_rejects_unrelated_games() {
    let (first_referee, second_referee) =
        (start_refereed_game("--rules free"), start_refereed_game("--rules free"));
    create_env_with_two_games(&first_referee.read_game_file(), &second_referee.read_game_file())
        .assert_refused("verify GAME other", "different games");
}

#[test]
fn verify_prints_errors_only_for_failed_comparisons() {
    let (first_referee, second_referee) =
        (start_refereed_game("--rules free"), start_refereed_game("--rules free"));
    let organiser_env = create_env_with_two_games(
        &first_referee.read_game_file(),
        &second_referee.read_game_file(),
    );
    assert_eq!(organiser_env.run_ok("verify GAME GAME").stderr, "");
    let verify_stderr =
        organiser_env.run_turnseal("verify GAME GAME other").assert_exit_code(1).stderr;
    assert!(
        verify_stderr.starts_with("error: ford.turnseal and other are different games"),
        "{verify_stderr}"
    );
    assert_eq!(verify_stderr.matches("error:").count(), 1);
}

#[test]
fn resume_fails_verify_if_the_old_game_continued() {
    let referee_env = start_refereed_game("--rules free");
    referee_env.run_ok("new new.turnseal --resume GAME");
    referee_env.apply_next_bot_orders();
    referee_env.assert_refused(
        "verify new.turnseal GAME",
        "from its position after turn 1, but this copy",
    );
}

#[test]
fn indirectly_related_games_are_checked_and_not_reported_as_different() {
    let organiser_env = TestEnv::with_example_campaign();
    let list_verdicts = |space_separated_game_names: &str, expected_exit_code| {
        let verify_file_arguments =
            space_separated_game_names.replace(' ', ".turnseal ") + ".turnseal";
        let verify_json = organiser_env
            .run_turnseal(&format!("verify {verify_file_arguments} --format json"))
            .assert_exit_code(expected_exit_code)
            .parse_json();
        let verification_findings = verify_json["findings"].as_array().unwrap().iter();
        verification_findings
            .filter_map(|finding_json| finding_json["verdict"].as_str().map(String::from))
            .collect::<Vec<_>>()
    };
    // Crown and Retreat each take one army from Mill and one from Bridge.
    assert_eq!(list_verdicts("crown mill bridge retreat", 0), ["carried"; 4]);
    assert_eq!(list_verdicts("mill crown bridge", 0), ["carried"; 2]);
    assert_eq!(list_verdicts("mill mill crown", 0), ["same", "carried"]);
    assert_eq!(list_verdicts("crown crown mill", 0), ["same", "carried"]);
    assert_eq!(list_verdicts("crown retreat", 1), ["different"]);
    organiser_env.run_ok("new stranger.turnseal --rules free");
    assert_eq!(list_verdicts("stranger crown mill", 1), ["different", "different", "carried"]);
}
