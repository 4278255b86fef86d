//! The mail judge against real IMAP and SMTP servers: `cargo test --test servers`. It needs Debian's
//! `dovecot-imapd` and `dovecot-submissiond`, which `.ci/run` installs.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "../all/support/environment.rs"]
mod environment;
mod oauth;
#[allow(dead_code)]
#[path = "../all/judge/parsed_mail.rs"]
mod parsed_mail;
mod provider;
mod provider_quirks;
mod relay;
mod scripted;
#[allow(dead_code)]
#[path = "../all/support/test_env.rs"]
mod test_env;

use std::fs;

use parsed_mail::{JUDGE_ADDRESS, PLAYERS_CONFIG_YAML, ParsedMail, play_game_by_mail};
use provider::{DovecotTestServer, JUDGE_PASSWORD};
use test_env::{CommandOutput, TestEnv};

struct DovecotJudgeFixture {
    referee_env: TestEnv,
    dovecot_server: DovecotTestServer,
    tls_mode_keyword: &'static str,
    /// What follows the port in each server's settings.
    server_settings_yaml: String,
    judge_login_password: &'static str,
    /// The `players` lines for any games besides `ford`.
    other_games_players_yaml: &'static str,
}

impl DovecotJudgeFixture {
    fn new(new_game_flags: &str, tls_mode_keyword: &'static str) -> Self {
        Self::with_dovecot_server(DovecotTestServer::new(false), new_game_flags, tls_mode_keyword)
    }

    fn with_dovecot_server(
        dovecot_server: DovecotTestServer,
        new_game_flags: &str,
        tls_mode_keyword: &'static str,
    ) -> Self {
        let referee_env = TestEnv::new_subprocess_mode();
        referee_env.run_ok(&format!("new GAME {new_game_flags}"));
        referee_env.write_file("ca.pem", fs::read(dovecot_server.get_path("cert.pem")).unwrap());
        let server_settings_yaml = "host: 127.0.0.1, ca-file: ca.pem".into();
        Self {
            referee_env,
            dovecot_server,
            tls_mode_keyword,
            server_settings_yaml,
            judge_login_password: JUDGE_PASSWORD,
            other_games_players_yaml: "",
        }
    }

    /// Creates a game of No Brain with Red's orders for turn 2 waiting in the inbox.
    fn with_orders_in_inbox(new_game_flags: &str) -> Self {
        let fixture = Self::new(&format!("--scenario shield-wall {new_game_flags}"), "implicit");
        fixture.poll_and_collect_mail().iter().for_each(|invitation_mail| {
            fixture.dovecot_server.send_mail_to_judge(&invitation_mail.build_bot_orders_reply())
        });
        let report_mails = fixture.poll_and_collect_mail();
        fixture.dovecot_server.send_mail_to_judge(
            &report_mails
                .iter()
                .find(|report_mail| report_mail.is_answer_required())
                .unwrap()
                .build_bot_orders_reply(),
        );
        fixture
    }

    fn run_judge(&self, extra_flags: &str) -> CommandOutput {
        let Self {
            tls_mode_keyword: tls_mode,
            server_settings_yaml,
            other_games_players_yaml: extra_players_yaml,
            ..
        } = self;
        let [imap_port, smtp_port] = [0, 2].map(|port_index| {
            self.dovecot_server.imap_and_smtp_ports
                [port_index + usize::from(*tls_mode == "implicit")]
        });
        let config_yaml = format!(
            "address: {JUDGE_ADDRESS}\ngames: .\n{PLAYERS_CONFIG_YAML}{extra_players_yaml}\
             inbox: {{imap: {{port: {imap_port}, tls: {tls_mode}, {server_settings_yaml}}}}}\n\
             outbox: {{smtp: {{port: {smtp_port}, tls: {tls_mode}, {server_settings_yaml}}}}}\n"
        );
        self.referee_env.write_file("judge.yaml", config_yaml);
        self.run_with_password_variable(&format!("judge judge.yaml --once {extra_flags}"))
    }

    fn run_with_password_variable(&self, command_line: &str) -> CommandOutput {
        let mut process_command = self.referee_env.build_turnseal_command(command_line);
        let output = CommandOutput::from(
            process_command
                .env("TURNSEAL_MAIL_PASSWORD", self.judge_login_password)
                .output()
                .unwrap(),
        );
        assert!(
            !output.stdout.contains(self.judge_login_password)
                && !output.stderr.contains(self.judge_login_password)
        );
        output
    }

    #[track_caller]
    fn poll_and_collect_mail(&self) -> Vec<ParsedMail> {
        self.run_judge("").assert_exit_code(0);
        self.dovecot_server.drain_mail_to_players()
    }

    /// Asserts that both reading and sending mail fail with `expected_reason`.
    #[track_caller]
    fn assert_both_servers_fail(&self, expected_reason: &str) {
        let poll_report = self.run_judge("--format json").assert_exit_code(1).parse_json();
        let poll_events = poll_report["events"].as_array().unwrap();
        assert_eq!(poll_events.len(), 2, "{poll_report}");
        for (poll_event_json, expected_prefix) in
            poll_events.iter().zip(["cannot read mail", "cannot send mail"])
        {
            let event_message = poll_event_json["words"].as_str().unwrap();
            assert!(
                event_message.starts_with(expected_prefix)
                    && event_message.contains(expected_reason),
                "{event_message}"
            );
        }
        assert!(self.dovecot_server.drain_mail_to_players().is_empty());
    }

    /// Runs one poll, and returns the sides that it sent mail to.
    #[track_caller]
    fn poll_and_list_recipient_sides(&self) -> Vec<String> {
        self.poll_and_collect_mail()
            .iter()
            .map(|mail| mail.get_recipient_side_name().into())
            .collect()
    }

    fn play_whole_game(&self) {
        let mut player_mail_count = 0;
        let final_game_text = play_game_by_mail(|player_mails| {
            player_mails
                .iter()
                .for_each(|raw_mail| self.dovecot_server.send_mail_to_judge(raw_mail));
            player_mail_count += player_mails.len();
            self.poll_and_collect_mail()
        });
        assert_eq!(final_game_text, self.referee_env.read_game_file());
        self.referee_env.run_ok("verify GAME").assert_contains("The game is over");
        let inbox_file_names = self.dovecot_server.list_inbox_file_names();
        assert_eq!(inbox_file_names.len(), player_mail_count, "no mail is deleted");
        assert!(
            inbox_file_names
                .iter()
                .all(|file_name| !file_name.contains(":2,") || file_name.ends_with(":2,")),
            "or marked"
        );
        let json_escaped_password = serde_json::to_string(self.judge_login_password).unwrap();
        for path in self.referee_env.list_files() {
            let leak_checked_file_text = fs::read_to_string(path).unwrap();
            assert!(
                !leak_checked_file_text.contains(self.judge_login_password)
                    && !leak_checked_file_text.contains(&json_escaped_password)
            );
        }
    }
}

#[test]
fn no_brain_is_played_over_implicit_tls() {
    DovecotJudgeFixture::new("--scenario shield-wall", "implicit").play_whole_game();
}

#[test]
fn trial_by_battle_is_played_over_starttls() {
    DovecotJudgeFixture::new("--scenario open-field", "starttls").play_whole_game();
}

#[test]
fn skirmish_is_played_with_a_password_from_a_command() {
    let mut fixture = DovecotJudgeFixture::new("--scenario crossroads", "implicit");
    fixture.dovecot_server.stop_dovecot();
    fixture.dovecot_server.set_judge_password("Æthelræd's key");
    fixture.dovecot_server.start_dovecot(true);
    fs::write(fixture.dovecot_server.get_path("vault"), "Æthelræd's key\nand a note\n").unwrap();
    fixture.server_settings_yaml += &format!(
        ", password-command: [cat, '{}']",
        fixture.dovecot_server.get_path("vault").display()
    );
    fixture.play_whole_game();
}

#[test]
fn login_or_certificate_failure_sends_and_loses_no_mail() {
    for tls_mode in ["implicit", "starttls"] {
        let mut fixture = DovecotJudgeFixture::new("--scenario shield-wall", tls_mode);
        let valid_settings = fixture.server_settings_yaml.clone();
        for untrusted_server_settings in ["host: 127.0.0.1", "host: localhost, ca-file: ca.pem"] {
            fixture.server_settings_yaml = untrusted_server_settings.into();
            fixture.assert_both_servers_fail("invalid peer certificate");
        }
        (fixture.server_settings_yaml, fixture.judge_login_password) =
            (valid_settings, "a wrong guess");
        fixture.assert_both_servers_fail("cannot log in");
        fixture.judge_login_password = JUDGE_PASSWORD;
        assert_eq!(fixture.poll_and_list_recipient_sides(), ["Blue", "Red"]);
    }
}

#[test]
fn invitations_are_resent_after_maildir_dry_run() {
    let fixture = DovecotJudgeFixture::new("--scenario shield-wall", "implicit");
    let maildir_settings = "games: .\ninbox: {maildir: in}\noutbox: {maildir: out}";
    fixture.referee_env.write_file(
        "trial.yaml",
        format!("address: {JUDGE_ADDRESS}\n{maildir_settings}\n{PLAYERS_CONFIG_YAML}"),
    );
    fixture.referee_env.run_ok("judge trial.yaml --once").assert_contains("sent the invitation");
    assert_eq!(fixture.poll_and_list_recipient_sides(), ["Blue", "Red"]);
    assert!(fixture.poll_and_collect_mail().is_empty());
}

#[test]
fn a_server_without_tls_never_gets_the_password() {
    let mut fixture = DovecotJudgeFixture::new("--scenario shield-wall", "starttls");
    fixture.dovecot_server.stop_dovecot();
    fixture.dovecot_server.start_dovecot(false);
    fixture.assert_both_servers_fail("TLS is required");
    assert!(
        !fs::read_to_string(fixture.dovecot_server.get_path("log"))
            .unwrap()
            .contains(JUDGE_ADDRESS)
    );
}

#[test]
fn game_resumes_after_server_outage() {
    let mut fixture = DovecotJudgeFixture::with_orders_in_inbox("--deadline 0s");
    let original_game_text = fixture.referee_env.read_game_file();
    fixture.dovecot_server.stop_dovecot();
    (0..3).for_each(|_| {
        drop(fixture.run_judge("").assert_exit_code(1).assert_contains("cannot read mail"))
    });
    assert_eq!(fixture.referee_env.read_game_file(), original_game_text);
    fixture.dovecot_server.start_dovecot(true);
    assert_eq!(fixture.poll_and_list_recipient_sides(), ["Blue", "Red"]);
    assert_eq!(fixture.referee_env.get_game_status()["turn"], 2);
}

#[test]
fn a_mailbox_with_new_uids_is_read_again_without_effect() {
    let mut fixture = DovecotJudgeFixture::with_orders_in_inbox("");
    let report_mails = fixture.poll_and_collect_mail();
    assert_eq!(
        fixture.run_judge("").assert_exit_code(0).stdout,
        "",
        "the last mail is not fetched twice"
    );
    fixture.dovecot_server.send_mail_to_judge(&report_mails[0].build_bot_orders_reply());
    fixture.dovecot_server.stop_dovecot();
    // With two of its four mails gone, the new one gets a UID that the judge has passed.
    let mut inbox_file_names = fixture.dovecot_server.list_inbox_file_names();
    inbox_file_names.sort();
    for (file_name, maildir_subdirectory) in inbox_file_names[..2]
        .iter()
        .flat_map(|file_name| [(file_name, "mail/new"), (file_name, "mail/cur")])
    {
        let _ =
            fs::remove_file(fixture.dovecot_server.get_path(maildir_subdirectory).join(file_name));
    }
    for directory_entry in
        fs::read_dir(fixture.dovecot_server.get_path("mail")).unwrap().map(Result::unwrap)
    {
        if directory_entry.file_name().to_string_lossy().starts_with("dovecot.") {
            fs::remove_file(directory_entry.path()).unwrap();
        }
    }
    fs::write(fixture.dovecot_server.get_path("mail/dovecot-uidlist"), "3 V77 N1\n").unwrap();
    fixture.dovecot_server.start_dovecot(true);
    fixture
        .run_judge("")
        .assert_exit_code(0)
        .assert_contains("handled before")
        .assert_contains("took orders for turn 3");
    assert_eq!(fixture.dovecot_server.drain_mail_to_players().len(), 2);
}

#[test]
fn a_temporary_failure_is_retried_and_blocks_nobody_else() {
    let fixture = DovecotJudgeFixture::with_orders_in_inbox("");
    for smtp_error_response in ["450 4.2.0 greylisted", "552 5.5.3 too many recipients"] {
        fixture.dovecot_server.lock_relay_state().command_rejection_rule =
            Some(("<blue@", smtp_error_response));
        fixture
            .run_judge("")
            .assert_exit_code(1)
            .assert_contains("kept for a later pass")
            .assert_contains(&smtp_error_response[10..]);
    }
    assert_eq!(
        fixture
            .dovecot_server
            .drain_mail_to_players()
            .iter()
            .map(ParsedMail::get_recipient_side_name)
            .collect::<Vec<_>>(),
        ["Red"]
    );
    fixture.dovecot_server.lock_relay_state().command_rejection_rule =
        Some(("the end of a mail", "451 4.3.0 try later"));
    fixture.run_judge("").assert_exit_code(1).assert_contains("try later");
    fixture.dovecot_server.lock_relay_state().command_rejection_rule = None;
    assert_eq!(fixture.poll_and_list_recipient_sides(), ["Blue"]);
    assert!(fixture.poll_and_collect_mail().is_empty());
}

#[test]
fn smtp_sender_rejection_keeps_mail_queued() {
    let fixture = DovecotJudgeFixture::with_orders_in_inbox("");
    fixture.dovecot_server.lock_relay_state().command_rejection_rule =
        Some(("MAIL", "550 5.4.5 daily limit reached"));
    fixture
        .run_judge("")
        .assert_exit_code(1)
        .assert_contains("cannot send mail")
        .assert_contains("daily limit");
    fixture.dovecot_server.lock_relay_state().command_rejection_rule = None;
    fixture.dovecot_server.lock_relay_state().max_mails_per_connection = Some(1);
    assert_eq!(
        fixture.poll_and_list_recipient_sides(),
        ["Blue", "Red"],
        "and a full connection is replaced"
    );
}

#[test]
fn permanent_send_failure_is_reported_and_suspends_deadline() {
    let fixture = DovecotJudgeFixture::with_orders_in_inbox("--deadline 0s");
    fixture.dovecot_server.lock_relay_state().command_rejection_rule =
        Some(("<blue@", "550 5.1.1 no such user"));
    fixture
        .run_judge("")
        .assert_exit_code(1)
        .assert_contains("blue@example.org is set aside")
        .assert_contains("no such user");
    let [red_report] = &fixture.dovecot_server.drain_mail_to_players()[..] else {
        panic!("Red still gets the report")
    };

    fixture.dovecot_server.lock_relay_state().command_rejection_rule = None;
    fixture.dovecot_server.send_mail_to_judge(&red_report.build_reply("help"));
    fixture.dovecot_server.lock_relay_state().command_rejection_rule =
        Some(("the end of a mail", "554 5.7.1 looks like spam"));
    fixture.run_judge("").assert_exit_code(1).assert_contains("an answer is set aside");
    let undeliverable_mail_path = fixture
        .referee_env
        .list_files()
        .into_iter()
        .find(|path| path.to_string_lossy().ends_with(".eml"));
    ParsedMail::parse(&fs::read(undeliverable_mail_path.unwrap()).unwrap())
        .assert_contains("To play, reply");

    fixture.dovecot_server.lock_relay_state().command_rejection_rule = None;
    (0..3).for_each(|_| {
        drop(fixture.run_judge("").assert_exit_code(1).assert_contains("no such user"))
    });
    assert!(fixture.dovecot_server.drain_mail_to_players().is_empty());
    fixture.run_judge("--resend").assert_exit_code(0);
    fixture.dovecot_server.drain_mail_to_players()[0]
        .assert_contains("Your orders are due for turn 3");
}

#[test]
fn full_mailbox_suspends_only_its_owners_deadline() {
    let fixture = DovecotJudgeFixture::with_orders_in_inbox("--deadline 0s");
    let [blue_report, red_report] = &fixture.poll_and_collect_mail()[..] else {
        panic!("each gets a report")
    };
    fixture.dovecot_server.send_mail_to_judge(&blue_report.build_reply("help"));
    fixture.dovecot_server.lock_relay_state().command_rejection_rule =
        Some(("<blue@", "452 4.2.2 full"));
    for _ in 0..2 {
        fixture
            .run_judge("")
            .assert_exit_code(1)
            .assert_contains("blue: this seat's deadline is held");
    }
    fixture.dovecot_server.lock_relay_state().command_rejection_rule = None;
    fixture.dovecot_server.send_mail_to_judge(&red_report.build_reply("help"));
    fixture.dovecot_server.lock_relay_state().command_rejection_rule =
        Some(("<red@", "452 4.2.2 full"));
    fixture.run_judge("").assert_exit_code(1).assert_contains("sent a reminder");
    fixture.run_judge("").assert_exit_code(1).assert_contains("blue: missed turn 3");
}
