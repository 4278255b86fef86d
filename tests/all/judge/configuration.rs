//! Judge configuration errors are reported, and never show a password.

use std::net::TcpListener;

use super::parsed_mail::{JUDGE_ADDRESS, PLAYERS_CONFIG_YAML};
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, add_deadline_flag, advance_clock_to_missed_turn,
    advance_clock_to_reminder, expect_red_and_blue_mails,
};
use crate::support::CommandOutput;

fn run_judge_expecting_failure(
    fixture: &JudgeFixture,
    inbox_yaml: &str,
    outbox_yaml: &str,
) -> CommandOutput {
    let config_yaml = format!(
        "address: {JUDGE_ADDRESS}\ngames: .\ninbox: {inbox_yaml}\noutbox: {outbox_yaml}\n{PLAYERS_CONFIG_YAML}"
    );
    let mut judge_process_command = fixture
        .referee_env
        .write_file("judge.yaml", config_yaml)
        .build_turnseal_command("judge judge.yaml --once");
    let judge_output = CommandOutput::from(
        judge_process_command.env("TURNSEAL_MAIL_PASSWORD", "hunter2").output().unwrap(),
    );
    assert!(
        !judge_output.stdout.contains("hunter2") && !judge_output.stderr.contains("hunter2"),
        "{}",
        judge_output.stderr
    );
    judge_output.assert_exit_code(1)
}

#[test]
fn all_config_errors_are_reported_together() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    fixture.write_config(
        "players:\n  ford: {red: Red <red@example.org>}\nevry: 5m\ndeadlines: {then: exile}",
    );
    let judge_output = fixture
        .run_judge()
        .assert_exit_code(1)
        .assert_contains("line 6: this is not a mail address");
    judge_output
        .assert_contains("Did you mean `every`?")
        .assert_contains("Choose from: bot, forfeit");
    assert!(fixture.drain_outbox().is_empty());
}

#[test]
fn config_with_password_or_without_tls_is_rejected() {
    let (fixture, outbox_yaml) = (JudgeFixture::new(NO_BRAIN_GAME_FLAGS), "{maildir: out}");
    for (inbox_yaml, expected_error) in [
        ("{imap: {host: localhost, password: hunter2}}", "must not be written"),
        ("{imap: localhost, password: hunter2}", "must not be written"),
        ("{imap: {host: localhost, password:hunter2}}", "must not be written"),
        ("{imap: {host: localhost, port: 993 password:hunter2}}", "must not be written"),
        ("{imap: {host: localhost, tls: implicit password:hunter2}}", "must not be written"),
        ("{imap: {host: localhost, timeout: 1s password:hunter2}}", "must not be written"),
        ("{imap: {host: localhost, pw:hunter2}}", "unknown key"),
        ("{imap: 'imaps://judge:hunter2@localhost'}", "not a host's name"),
        ("{imap: {host: localhost, password: [hunter2}}", "not valid YAML"),
        ("{imap: {host: localhost, tls: none}}", "TLS, which is required"),
        ("{imap: localhost, maildir: in}", "give either"),
        (outbox_yaml, "cannot be the inbox"),
        ("{maildir: out/../out}", "cannot be the inbox"),
    ] {
        run_judge_expecting_failure(&fixture, inbox_yaml, outbox_yaml)
            .assert_contains(expected_error);
    }
}

#[test]
fn a_server_that_never_answers_times_out() {
    let (fixture, silent_listener) =
        (JudgeFixture::new(NO_BRAIN_GAME_FLAGS), TcpListener::bind("127.0.0.1:0").unwrap());
    for tls_mode in ["implicit", "starttls"] {
        let port = silent_listener.local_addr().unwrap().port();
        let server_yaml =
            format!("{{host: 127.0.0.1, port: {port}, tls: {tls_mode}, timeout: 1s}}");
        let judge_output = run_judge_expecting_failure(
            &fixture,
            &format!("{{imap: {server_yaml}}}"),
            &format!("{{smtp: {server_yaml}}}"),
        );
        let single_line_stderr =
            judge_output.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(
            single_line_stderr.matches("did not answer in time").count(),
            2,
            "{single_line_stderr}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_unavailable_password_is_reported() {
    let (fixture, unused_listener) =
        (JudgeFixture::new(NO_BRAIN_GAME_FLAGS), TcpListener::bind("127.0.0.1:0").unwrap());
    for (password_source_yaml, expected_error) in [
        ("password-env: hunter2", "no password in the variable"),
        ("password-command: [sh, -c, 'echo hunter2; echo hunter2 >&2; exit 3']", "exit status: 3"),
        ("password-command: 'true'", "printed no password"),
        ("password-command: sleep 600, timeout: 1s", "did not finish in time"),
        ("password-command: [sh, -c, 'exec sleep 600 >&-'], timeout: 1s", "did not finish in time"),
    ] {
        let bound_listener_port = unused_listener.local_addr().unwrap().port();
        let inbox_yaml = format!(
            "{{imap: {{host: 127.0.0.1, port: {bound_listener_port}, {password_source_yaml}}}}}"
        );
        run_judge_expecting_failure(&fixture, &inbox_yaml, "{maildir: out}")
            .assert_contains(expected_error);
    }
}

#[test]
fn invalid_games_are_reported_and_others_are_processed() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    for new_game_arguments in ["lone.turnseal", "half.turnseal", "toy.turnseal --seed x"] {
        fixture.referee_env.run_ok(&format!("new {new_game_arguments} {NO_BRAIN_GAME_FLAGS}"));
    }
    let other_referee_fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    fixture
        .referee_env
        .write_file("theirs.turnseal", other_referee_fixture.referee_env.read_game_file());
    fixture.referee_env.write_file("twin.turnseal", fixture.referee_env.read_game_file());
    let player_config_lines = ["toy", "theirs", "twin", "gone"]
        .map(|game_name| format!("  {game_name}: {{red: a@example.org}}\n"));
    fixture.write_config(&format!(
        "{PLAYERS_CONFIG_YAML}{}  half: {{green: a@example.org}}",
        player_config_lines.concat()
    ));
    (fixture.run_judge().assert_exit_code(1))
        .assert_contains("lone.turnseal: `players` gives no addresses")
        .assert_contains("toy.turnseal: only a refereed or hosted game")
        .assert_contains("theirs.turnseal: this machine does not hold the host's key")
        .assert_contains("twin.turnseal: it is a copy")
        .assert_contains("`players` names `gone`")
        .assert_contains("there is no side `green`")
        .assert_contains("half.turnseal, red: `players` gives no address");
    expect_red_and_blue_mails(fixture.drain_outbox());
}

#[test]
fn paths_are_relative_to_config_file() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    let mut judge_process_command =
        fixture.referee_env.build_turnseal_command("judge desk/judge.yaml --once");
    CommandOutput::from(
        judge_process_command.current_dir(fixture.referee_env.get_path("..")).output().unwrap(),
    )
    .assert_exit_code(0);
    expect_red_and_blue_mails(fixture.drain_outbox());
}

#[test]
fn typo_in_players_config_loses_no_token_or_mail() {
    let (fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_to_reminder();
    fixture.poll_expecting_one_mail().assert_contains("still due");
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    advance_clock_to_missed_turn();
    fixture.write_config(&PLAYERS_CONFIG_YAML.replace("red:", "rde:"));
    fixture
        .run_judge()
        .assert_exit_code(1)
        .assert_contains("1 mail waits")
        .assert_contains("its messages and deadline wait");
    fixture.write_config(PLAYERS_CONFIG_YAML);
    assert_eq!(
        (
            fixture.poll_expecting_red_and_blue_mails()[0].get_seat_token(),
            fixture.get_closed_turn_count()
        ),
        (red_report.get_seat_token(), 2)
    );
}

#[test]
fn player_with_postmaster_address_is_accepted() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    fixture.write_config(&PLAYERS_CONFIG_YAML.replace("red@", "Postmaster@"));
    fixture.deliver_mail(&fixture.poll_expecting_red_and_blue_mails()[0].build_bot_orders_reply());
    fixture.run_judge().assert_exit_code(0).assert_contains("took luck");
}

/// Each configuration lacks `games`, so nothing connects.
#[test]
fn provider_names_the_setting_that_it_requires() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    for (provider_name, expected_error) in [
        ("outlook", "needs a `token-command`"),
        ("proton", "needs a `ca-file`"),
        ("gmial", "gmail"),
    ] {
        let config_yaml = format!("address: {JUDGE_ADDRESS}\nprovider: {provider_name}\n");
        fixture.referee_env.write_file("judge.yaml", config_yaml);
        let judge_output = fixture.run_judge().assert_exit_code(1).assert_contains("line 2");
        let judge_output =
            judge_output.assert_contains(expected_error).assert_contains("`games` is missing");
        assert_eq!(judge_output.stderr.matches("line 2").count(), 1, "{}", judge_output.stderr);
    }
}

#[test]
fn check_names_each_problem_and_sends_nothing() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    let original_game_text = fixture.referee_env.read_game_file();
    (fixture.referee_env.run_ok("judge judge.yaml --check"))
        .assert_contains("ford.turnseal: the game can be refereed")
        .assert_contains("the inbox can be read")
        .assert_contains("the outbox accepts mail");
    fixture.write_config("players: {ford: {red: red@example.org}, mill: {red: red@example.org}}");
    fixture.with_maildir_outage("out", || {
        let judge_output =
            (fixture.referee_env.run_turnseal("judge judge.yaml --check").assert_exit_code(1))
                .assert_contains("`players` names `mill`")
                .assert_contains("ford.turnseal, blue: `players` gives no address")
                .assert_contains("cannot send mail");
        assert!(!judge_output.stdout.contains("can be refereed"));
    });
    assert!(fixture.drain_outbox().is_empty() && fixture.list_state_files().is_empty());
    assert_eq!(fixture.referee_env.read_game_file(), original_game_text);
}
