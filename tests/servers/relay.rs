//! A mock SMTP relay behind Dovecot's submission server. It writes mail for the judge to the
//! Maildir that Dovecot serves, stores mail for the players, and refuses commands on request.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::parsed_mail::{JUDGE_ADDRESS, ParsedMail};

#[derive(Default)]
pub struct SmtpRelayState {
    pub mails_to_players: Vec<ParsedMail>,
    /// A command that contains the first string gets the second as its response. The end of `DATA`
    /// counts as the command `the end of a mail`.
    pub command_rejection_rule: Option<(&'static str, &'static str)>,
    /// The maximum number of mails in one connection.
    pub max_mails_per_connection: Option<usize>,
    delivered_mail_count: u32,
}

/// Starts the relay, and returns the port that it listens on.
pub fn start_mock_smtp_relay(
    relay_state: Arc<Mutex<SmtpRelayState>>,
    maildir_path: PathBuf,
) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for client_stream in listener.incoming().flatten() {
            let (relay_state, maildir_path) = (relay_state.clone(), maildir_path.clone());
            std::thread::spawn(move || {
                serve_smtp_connection(client_stream, &relay_state, &maildir_path)
            });
        }
    });
    port
}

fn serve_smtp_connection(
    mut client_stream: TcpStream,
    relay_state: &Mutex<SmtpRelayState>,
    maildir_path: &Path,
) -> io::Result<()> {
    let mut client_lines = BufReader::new(client_stream.try_clone()?).lines().map_while(Result::ok);
    let (mut is_for_judge, mut accepted_mail_count) = (false, 0);
    client_stream.write_all(b"220 relay.example.org\r\n")?;
    while let Some(mut smtp_command) = client_lines.next() {
        let mut raw_mail = String::new();
        if smtp_command == "DATA" {
            client_stream.write_all(b"354 go on\r\n")?;
            for mail_data_line in
                client_lines.by_ref().take_while(|mail_data_line| mail_data_line != ".")
            {
                raw_mail
                    .extend([mail_data_line.strip_prefix('.').unwrap_or(&mail_data_line), "\n"]);
            }
            smtp_command = "the end of a mail".into();
        }
        let mut relay_state = relay_state.lock().unwrap();
        let matching_rejection_rule = relay_state
            .command_rejection_rule
            .filter(|(command_substring, _)| smtp_command.contains(command_substring));
        let smtp_response = match matching_rejection_rule {
            Some((_, smtp_response)) => smtp_response,
            None if smtp_command.starts_with("MAIL")
                && relay_state.max_mails_per_connection == Some(accepted_mail_count) =>
            {
                "451 4.7.0 enough"
            }
            None if smtp_command == "QUIT" => "221 bye",
            None if raw_mail.is_empty() => "250 ok",
            None => {
                (accepted_mail_count, relay_state.delivered_mail_count) =
                    (accepted_mail_count + 1, relay_state.delivered_mail_count + 1);
                if is_for_judge {
                    let mail_file_name =
                        format!("{}.relay", 1_000_000_000 + relay_state.delivered_mail_count);
                    fs::write(maildir_path.join("tmp").join(&mail_file_name), raw_mail)?;
                    fs::rename(
                        maildir_path.join("tmp").join(&mail_file_name),
                        maildir_path.join("new").join(mail_file_name),
                    )?;
                } else {
                    relay_state.mails_to_players.push(ParsedMail::parse(raw_mail.as_bytes()));
                }
                "250 taken"
            }
        };
        if smtp_command.starts_with("RCPT") {
            is_for_judge = smtp_command.contains(JUDGE_ADDRESS);
        }
        client_stream.write_all(format!("{smtp_response}\r\n").as_bytes())?;
    }
    Ok(())
}
