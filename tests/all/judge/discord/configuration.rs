//! The `discord` settings, and `judge --check`.

use super::*;
use crate::judge::NO_BRAIN_GAME_FLAGS;

/// Each configuration also lacks `games`, so nothing connects.
#[test]
fn invalid_discord_settings_are_named() {
    let referee_env = TestEnv::new();
    for (config_yaml, expected_error) in [
        ("discord: {api-url: 'http://example.org/api'}", "must be an https URL"),
        ("discord: {token: hunter2}", "unknown key"),
        ("discord:\naddress: judge@example.org", "line 2: this key is for mail"),
        ("discord: {}\nplayers: {ford: {red: 21}}", "this game has no `channel`"),
        ("discord: {}\nplayers: {ford: {channel: 10, red: '@red'}}", "not a Discord id"),
        (
            "discord: {}\nplayers: {ford: {channel: 10}, mill: {channel: 10}}",
            "another game has this channel",
        ),
    ] {
        let judge_output = referee_env
            .write_file("judge.yaml", config_yaml)
            .run_turnseal("judge judge.yaml --check");
        let judge_output = judge_output
            .assert_exit_code(1)
            .assert_contains(expected_error)
            .assert_contains("`games` is missing");
        assert!(!judge_output.stderr.contains("hunter2"));
    }
}

#[test]
fn check_names_a_missing_intent_and_a_hidden_channel_and_posts_nothing() {
    let fixture = DiscordFixture::new(NO_BRAIN_GAME_FLAGS);
    fixture.run_judge("--check").assert_exit_code(0).assert_contains("the bot can see channel 10");
    fixture.lock_server().service.lacks_content_intent = true;
    fixture.lock_server().service.forbidden_channel_ids.insert(GAME_CHANNEL_ID);
    (fixture.run_judge("--check").assert_exit_code(1))
        .assert_contains("lacks the Message Content intent")
        .assert_contains("cannot read channel 10");
    assert!(fixture.take_new_judge_posts().is_empty());
}

#[test]
fn token_comes_from_the_default_variable_and_is_never_printed() {
    let fixture = DiscordFixture::new(NO_BRAIN_GAME_FLAGS);
    let config_yaml = fixture.referee_env.read_file("judge.yaml");
    fixture.referee_env.write_file(
        "judge.yaml",
        config_yaml.replace(&format!("token-env: {TOKEN_VARIABLE_NAME},"), ""),
    );
    for (bot_token, expected_exit_code, expected_phrase) in [
        ("", 1, "no token in the variable TURNSEAL_DISCORD_TOKEN"),
        ("hunter2", 1, "did not accept the bot's token"),
        ("hunter2\nand more", 1, "cannot use Discord"),
        (BOT_TOKEN, 0, "sent the invitation"),
    ] {
        let mut judge_process_command =
            fixture.referee_env.build_turnseal_command("judge judge.yaml --once");
        let judge_output = CommandOutput::from(
            judge_process_command.env("TURNSEAL_DISCORD_TOKEN", bot_token).output().unwrap(),
        );
        let judge_output =
            judge_output.assert_exit_code(expected_exit_code).assert_contains(expected_phrase);
        assert!(!judge_output.stderr.contains("hunter2"));
        assert_eq!(
            judge_output.stderr.matches("error:").count(),
            expected_exit_code as usize,
            "{}",
            judge_output.stderr
        );
    }
}
