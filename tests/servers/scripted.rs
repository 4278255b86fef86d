//! Scripted servers that misbehave in ways that Dovecot does not.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::DovecotJudgeFixture;

/// For each server with implicit TLS, its index in `imap_and_smtp_ports` and its greeting.
pub const IMAP_PORT_INDEX_AND_GREETING: (usize, &str) = (1, "* OK ready");
pub const SMTP_PORT_INDEX_AND_GREETING: (usize, &str) = (3, "220 ready");

pub struct ClientConnection(BufReader<StreamOwned<ServerConnection, TcpStream>>);

impl ClientConnection {
    pub fn read_line(&mut self) -> io::Result<String> {
        (&mut self.0).lines().next().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()))
    }

    pub fn write_line(&mut self, response_line: &str) -> io::Result<()> {
        self.0.get_mut().write_all(format!("{response_line}\r\n").as_bytes())
    }
}

impl DovecotJudgeFixture {
    /// Replaces a server with `handle_command`, which closes the connection by returning an error.
    pub fn start_mock_server(
        &mut self,
        (port_index, greeting): (usize, &'static str),
        mut handle_command: impl FnMut(&str, &mut ClientConnection) -> io::Result<()> + Send + 'static,
    ) {
        let certificate =
            CertificateDer::from_pem_file(self.dovecot_server.get_path("cert.pem")).unwrap();
        let private_key =
            PrivateKeyDer::from_pem_file(self.dovecot_server.get_path("key.pem")).unwrap();
        #[allow(deprecated, reason = "the judge itself uses ring")]
        let tls_config_builder = ServerConfig::builder().with_no_client_auth();
        let tls_config =
            Arc::new(tls_config_builder.with_single_cert(vec![certificate], private_key).unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        self.dovecot_server.imap_and_smtp_ports[port_index] = listener.local_addr().unwrap().port();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let tls_connection = ServerConnection::new(tls_config.clone()).unwrap();
                let mut client_connection =
                    ClientConnection(BufReader::new(StreamOwned::new(tls_connection, socket)));
                let mut io_result = client_connection.write_line(greeting);
                while io_result.is_ok() {
                    io_result = client_connection.read_line().and_then(|command_line| {
                        handle_command(&command_line, &mut client_connection)
                    });
                }
            }
        });
    }
}

pub fn create_fixture() -> DovecotJudgeFixture {
    DovecotJudgeFixture::new("--scenario shield-wall", "implicit")
}

pub fn parse_imap_tag(command_line: &str) -> &str {
    command_line.split(' ').next().unwrap()
}

#[test]
fn a_disconnect_on_one_mail_stops_no_other_from_being_sent() {
    let (mut fixture, mut is_for_blue) = (create_fixture(), false);
    fixture.start_mock_server(
        SMTP_PORT_INDEX_AND_GREETING,
        move |command_line, client_connection| match &command_line[..4] {
            "EHLO" => client_connection.write_line("250-here\r\n250 AUTH PLAIN"),
            "AUTH" => client_connection.write_line("235 ok"),
            "DATA" => {
                client_connection.write_line("354 go on")?;
                while client_connection.read_line()? != "." {}
                if is_for_blue {
                    Err(io::Error::other("hang up"))
                } else {
                    client_connection.write_line("250 ok")
                }
            }
            _ => {
                is_for_blue = command_line.contains("<blue@");
                client_connection.write_line("250 ok")
            }
        },
    );
    let judge_output =
        fixture.run_judge("").assert_exit_code(1).assert_contains("sent the invitation to red@");
    judge_output.assert_contains("the invitation to blue@example.org is kept");
    fixture.dovecot_server.stop_dovecot();
    fixture.dovecot_server.start_dovecot(true);
    assert_eq!(fixture.poll_and_list_recipient_sides(), ["Blue"]);
}

#[test]
fn a_disconnect_on_one_mail_stops_no_other_from_being_read() {
    let mut fixture = create_fixture();
    let orders_mail = fixture.poll_and_collect_mail()[0].build_bot_orders_reply();
    fixture.start_mock_server(
        IMAP_PORT_INDEX_AND_GREETING,
        move |command_line, client_connection| {
            if command_line.contains("EXAMINE") {
                client_connection.write_line("* 2 EXISTS\r\n* OK [UIDVALIDITY 1] ok")?;
            } else if command_line.contains("FETCH 1:*") {
                client_connection.write_line("* 1 FETCH (UID 1)\r\n* 2 FETCH (UID 2)")?;
            } else if command_line.contains("FETCH 1 ") {
                return Err(io::Error::other("hang up"));
            } else if command_line.contains("FETCH 2 ") {
                let fetch_response_attributes =
                    r#"UID 2 INTERNALDATE "04-Jan-2027 13:00:00 +0000""#;
                client_connection.write_line(&format!(
                    "* 2 FETCH ({fetch_response_attributes} BODY[]<0> {{{}}}\r\n{orders_mail})",
                    orders_mail.len()
                ))?;
            }
            client_connection.write_line(&format!("{} OK done", parse_imap_tag(command_line)))
        },
    );
    fixture
        .run_judge("")
        .assert_exit_code(1)
        .assert_contains("cannot read mail 1:")
        .assert_contains("blue: took luck");
    let judge_output = fixture
        .run_judge("")
        .assert_exit_code(1)
        .assert_contains("cannot read mail 1:")
        .assert_contains("It is UID 1 in INBOX");
    judge_output
        .assert_contains("no deadline runs in any game")
        .assert_contains("move this one to another folder");
}

/// Returns a fixture whose next poll would remind both sides, and Blue's token. The inbox has one
/// mail, which `derive_inbox_mail_from_reply` makes from Blue's reply, and the server returns only
/// its headers.
fn create_unfetchable_mail_fixture(
    derive_inbox_mail_from_reply: impl FnOnce(String) -> String,
) -> (DovecotJudgeFixture, String) {
    let mut fixture = DovecotJudgeFixture::new("--scenario shield-wall --deadline 0s", "implicit");
    let invitation_mail = fixture.poll_and_collect_mail().remove(0);
    let header_text = derive_inbox_mail_from_reply(invitation_mail.build_bot_orders_reply())
        .split_inclusive("\n\n")
        .next()
        .unwrap()
        .to_owned();
    fixture.start_mock_server(
        IMAP_PORT_INDEX_AND_GREETING,
        move |command_line, client_connection| {
            if command_line.contains("EXAMINE") {
                client_connection.write_line("* 1 EXISTS\r\n* OK [UIDVALIDITY 1] ok")?;
            } else if command_line.contains(":*") {
                client_connection.write_line("* 1 FETCH (UID 7)")?;
            } else if command_line.contains("[HEADER]") {
                let fetch_attributes =
                    r#"UID 7 INTERNALDATE "04-Jan-2027 13:00:00 +0000" BODY[HEADER]<0>"#;
                client_connection.write_line(&format!(
                    "* 1 FETCH ({fetch_attributes} {{{}}}\r\n{header_text})",
                    header_text.len()
                ))?;
            } else if command_line.contains("FETCH") {
                return client_connection
                    .write_line(&format!("{} NO damaged", parse_imap_tag(command_line)));
            }
            client_connection.write_line(&format!("{} OK done", parse_imap_tag(command_line)))
        },
    );
    (fixture, invitation_mail.get_seat_token().into())
}

#[test]
fn unreadable_player_mail_suspends_only_that_game() {
    let (mut fixture, seat_token) =
        create_unfetchable_mail_fixture(|raw_reply_mail| raw_reply_mail);
    fixture.referee_env.run_ok("new mill.turnseal --scenario shield-wall --deadline 0s");
    fixture.other_games_players_yaml = "  mill: {red: a@example.org, blue: b@example.org}\n";
    let original_game_text = fixture.referee_env.read_game_file();
    for expected_event_message in ["sent the invitation", "sent a reminder", "missed turn 1"] {
        let judge_output = fixture
            .run_judge("")
            .assert_exit_code(1)
            .assert_contains(&format!("mill.turnseal, blue: {expected_event_message}"));
        assert!(
            !judge_output.stdout.contains("ford") && !judge_output.stderr.contains(&seat_token),
            "{}{}",
            judge_output.stdout,
            judge_output.stderr
        );
        judge_output.assert_contains(
            "UID 7 in INBOX at 127.0.0.1, and came from blue@example.org at 2027-01-04 13:00",
        );
    }
    assert_eq!(fixture.referee_env.read_game_file(), original_game_text);
}

#[test]
fn unreadable_tokenless_mail_suspends_deadlines_only_if_possible_bounce() {
    let (fixture, _) =
        create_unfetchable_mail_fixture(|_| "From: shop@example.org\nSubject: Sale\n\n".into());
    fixture
        .run_judge("")
        .assert_exit_code(0)
        .assert_contains("ignored mail 7")
        .assert_contains("sent a reminder");
    let bounce_mail_headers = "From: mailer-daemon@example.org\nContent-Type: multipart/report\n\n";
    let (fixture, _) = create_unfetchable_mail_fixture(|_| bounce_mail_headers.into());
    assert_eq!(
        fixture
            .run_judge("")
            .assert_exit_code(1)
            .assert_contains("no deadline runs in any game")
            .stdout,
        ""
    );
}

#[test]
fn a_server_that_only_keeps_the_connection_alive_times_out() {
    let mut fixture = create_fixture();
    fixture.server_settings_yaml += ", timeout: 2s";
    fixture.start_mock_server(IMAP_PORT_INDEX_AND_GREETING, |_, client_connection| {
        for _ in 0..300 {
            client_connection.write_line("* OK Still here")?;
            std::thread::sleep(Duration::from_millis(100));
        }
        Err(io::Error::other("hang up"))
    });
    fixture
        .run_judge("")
        .assert_exit_code(1)
        .assert_contains("cannot log in: the server did not answer in time");
}

#[test]
fn a_servers_response_to_a_failed_login_is_not_printed() {
    let mut fixture = create_fixture();
    fixture.start_mock_server(IMAP_PORT_INDEX_AND_GREETING, |command_line, client_connection| {
        client_connection
            .write_line(&format!("{} NO echo {command_line}", parse_imap_tag(command_line)))
    });
    fixture.start_mock_server(SMTP_PORT_INDEX_AND_GREETING, |command_line, client_connection| {
        match &command_line[..4] {
            "EHLO" => client_connection.write_line("250-here\r\n250 AUTH PLAIN"),
            _ => client_connection.write_line(&format!("535 echo {command_line}")),
        }
    });
    fixture.assert_both_servers_fail("did not accept the user and password");
    assert!(!fixture.run_judge("").assert_contains("(535)").stderr.contains("echo"));
}
