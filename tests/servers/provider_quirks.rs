//! What real mail providers do and a default Dovecot does not.

use std::fs;

use crate::DovecotJudgeFixture;
use crate::oauth::VALID_ACCESS_TOKEN;
use crate::parsed_mail::{JUDGE_ADDRESS, PLAYERS_CONFIG_YAML};
use crate::provider::DovecotTestServer;
use crate::scripted::{
    IMAP_PORT_INDEX_AND_GREETING, SMTP_PORT_INDEX_AND_GREETING, create_fixture, parse_imap_tag,
};

#[test]
fn quota_alert_and_utf8_responses_do_not_stop_imap() {
    let mut fixture = create_fixture();
    let orders_mail = fixture.poll_and_collect_mail()[0].build_bot_orders_reply();
    let greeting = "* OK Serveur prêt – bienvenue";
    fixture.start_mock_server((IMAP_PORT_INDEX_AND_GREETING.0, greeting), move |command_line, connection| {
        connection.write_line("* NO [ALERT] Mailbox is at 98% of quota\r\n* OK Всё хорошо\r\n* XUNKNOWN 1")?;
        if command_line.contains("EXAMINE") {
            connection.write_line("* 1 EXISTS\r\n* FLAGS (\\Seen Geprüft)\r\n* OK [UIDVALIDITY 1] gültig")?;
        } else if command_line.contains(":*") {
            connection.write_line("* 1 FETCH (UID 1)")?;
        } else if command_line.contains("FETCH") {
            connection.write_line(&format!(
                "* 1 FETCH (UID 1 INTERNALDATE \" 4-Jan-2027 13:00:00 +0000\" BODY[]<0> {{{}}}\r\n{orders_mail})",
                orders_mail.len()
            ))?;
        }
        connection.write_line(&format!("{} OK terminé", parse_imap_tag(command_line)))
    });
    let judge_output = fixture.run_judge("").assert_exit_code(0).assert_contains("blue: took luck");
    assert_eq!(judge_output.stdout.matches("Mailbox is at 98% of quota").count(), 1);
}

#[test]
fn non_ascii_imap_folder_is_read() {
    let fixture = create_fixture();
    let orders_mail = fixture.poll_and_collect_mail()[0].build_bot_orders_reply();
    fixture.dovecot_server.send_mail_to_judge(&orders_mail);
    // Dovecot names the directory of "Züge & Würfel" in the modified UTF-7 of RFC 3501.
    fixture.dovecot_server.move_new_mail_to_directory(".Z&APw-ge &- W&APw-rfel");
    let config_yaml = fixture.referee_env.read_file("judge.yaml");
    fixture.referee_env.write_file(
        "judge.yaml",
        config_yaml.replace("{imap: {", "{imap: {folder: Züge & Würfel, "),
    );
    fixture
        .run_with_password_variable("judge judge.yaml --once")
        .assert_exit_code(0)
        .assert_contains("blue: took luck");
}

#[test]
fn xoauth2_logs_in_with_the_token_from_a_command() {
    for tls_mode in ["implicit", "starttls"] {
        let mut fixture = DovecotJudgeFixture::new("--scenario shield-wall", tls_mode);
        fixture.judge_login_password = "not the password";
        fixture.server_settings_yaml += ", token-command: cat token";
        fixture.referee_env.write_file("token", "expired-access-token\n");
        fixture.assert_both_servers_fail("did not accept the user and the OAuth token");
        fixture.referee_env.write_file("token", format!("{VALID_ACCESS_TOKEN}\n"));
        for invitation in fixture.poll_and_collect_mail() {
            fixture.dovecot_server.send_mail_to_judge(&invitation.build_bot_orders_reply());
        }
        let judge_output =
            fixture.run_judge("").assert_exit_code(0).assert_contains("red: took luck");
        assert!(!judge_output.stdout.contains(VALID_ACCESS_TOKEN));
    }
}

#[test]
fn temporary_login_refusal_is_not_reported_as_a_wrong_password() {
    for (imap_response, smtp_response) in [
        ("NO [UNAVAILABLE] Temporary authentication failure", "454 4.7.0 Too many login attempts"),
        ("NO [LIMIT] Too many connections", "421 4.3.2 Service not available"),
    ] {
        let mut fixture = create_fixture();
        fixture.start_mock_server(IMAP_PORT_INDEX_AND_GREETING, move |command_line, connection| {
            connection.write_line(&format!("{} {imap_response}", parse_imap_tag(command_line)))
        });
        fixture.start_mock_server(SMTP_PORT_INDEX_AND_GREETING, move |command_line, connection| {
            let is_ehlo = command_line.starts_with("EHLO");
            connection.write_line(if is_ehlo {
                "250-here\r\n250 AUTH PLAIN"
            } else {
                smtp_response
            })
        });
        fixture.assert_both_servers_fail("refuses logins temporarily");
    }
}

#[test]
fn server_without_password_login_suggests_a_token_command() {
    let mut fixture = create_fixture();
    fixture.start_mock_server(SMTP_PORT_INDEX_AND_GREETING, |_, connection| {
        connection.write_line("250-here\r\n250 AUTH XOAUTH2")
    });
    fixture.run_judge("").assert_exit_code(1).assert_contains("give a `token-command`");
}

#[test]
fn sending_limit_is_an_outage_that_keeps_answers_and_reports() {
    let fixture = DovecotJudgeFixture::with_orders_in_inbox("");
    let [blue_report, _] = &fixture.poll_and_collect_mail()[..] else {
        panic!("expected 2 reports")
    };
    fixture.dovecot_server.send_mail_to_judge(&blue_report.build_reply("help"));
    fixture.dovecot_server.send_mail_to_judge(&blue_report.build_bot_orders_reply());
    for rejection_rule in [
        ("the end of a mail", "550 5.4.5 Daily user sending limit exceeded."),
        ("RCPT", "550 5.4.5 Daily user sending quota exceeded."),
        (
            "the end of a mail",
            "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
        ),
    ] {
        fixture.dovecot_server.lock_relay_state().command_rejection_rule = Some(rejection_rule);
        let judge_output = fixture.run_judge("--format json").assert_exit_code(1);
        let judge_output = judge_output.assert_contains("has reached its sending limit");
        assert!(judge_output.stdout.contains("outage") && !judge_output.stdout.contains("trouble"));
    }
    fixture.dovecot_server.lock_relay_state().command_rejection_rule = None;
    assert_eq!(fixture.poll_and_list_recipient_sides(), ["Blue", "Blue", "Red"]);
}

#[test]
fn proton_bridge_certificate_is_trusted_only_if_it_is_in_the_ca_file() {
    let mut fixture = DovecotJudgeFixture::with_dovecot_server(
        DovecotTestServer::new(true),
        "--scenario shield-wall",
        "starttls",
    );
    let other_certificate = fs::read(DovecotTestServer::new(true).get_path("cert.pem")).unwrap();
    fixture.referee_env.write_file("other.pem", other_certificate);
    for untrusted_settings in [
        "host: 127.0.0.1",
        "host: 127.0.0.1, ca-file: other.pem",
        "host: localhost, ca-file: ca.pem",
    ] {
        fixture.server_settings_yaml = untrusted_settings.into();
        fixture.assert_both_servers_fail("invalid peer certificate");
    }
    let [imap_port, _, smtp_port, _] = fixture.dovecot_server.imap_and_smtp_ports;
    fixture.referee_env.write_file(
        "judge.yaml",
        format!(
            "address: {JUDGE_ADDRESS}\nprovider: proton\nca-file: ca.pem\ngames: .\n{PLAYERS_CONFIG_YAML}\
             inbox: {{imap: {{port: {imap_port}}}}}\noutbox: {{smtp: {{port: {smtp_port}}}}}"
        ),
    );
    fixture.run_with_password_variable("judge judge.yaml --once").assert_exit_code(0);
    assert_eq!(fixture.dovecot_server.drain_mail_to_players().len(), 2);
}

#[test]
fn check_logs_in_to_both_servers_and_sends_nothing() {
    let mut fixture = DovecotJudgeFixture::with_orders_in_inbox("");
    let check_command_line = "judge judge.yaml --check";
    fixture
        .run_with_password_variable(check_command_line)
        .assert_exit_code(0)
        .assert_contains("the inbox can be read");
    fixture.dovecot_server.lock_relay_state().command_rejection_rule =
        Some(("MAIL", "553 5.7.1 sender is not owned by this user"));
    fixture
        .run_with_password_variable(check_command_line)
        .assert_exit_code(1)
        .assert_contains("sender is not owned");
    fixture.judge_login_password = "a wrong guess";
    let judge_output = fixture.run_with_password_variable(check_command_line).assert_exit_code(1);
    assert_eq!(
        judge_output.stderr.split_whitespace().filter(|word| word.starts_with("password")).count(),
        2
    );
    assert!(fixture.dovecot_server.drain_mail_to_players().is_empty());
    assert_eq!(fixture.referee_env.get_game_status()["turn"], 1);
}
