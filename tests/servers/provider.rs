//! A mail provider on loopback: Dovecot's IMAP and SMTP servers, with a certificate of their own.

use std::fs::{self, Permissions};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use lettre::address::Envelope;
use lettre::transport::smtp::client::{Certificate, Tls, TlsParameters};
use lettre::{SmtpTransport, Transport};
use tempfile::TempDir;

use crate::parsed_mail::{JUDGE_ADDRESS, ParsedMail};
use crate::{oauth, relay};

/// Contains characters that IMAP must quote.
pub const JUDGE_PASSWORD: &str = r#"corr"ect \horse"#;

pub struct DovecotTestServer {
    root_directory: TempDir,
    dovecot_process: Option<Child>,
    relay_state: Arc<Mutex<relay::SmtpRelayState>>,
    relay_port: u16,
    /// IMAP by STARTTLS and by implicit TLS, and then SMTP likewise.
    pub imap_and_smtp_ports: [u16; 4],
}

fn run_shell(shell_script: &str) -> String {
    let output = Command::new("sh").args(["-c", shell_script]).output().unwrap();
    assert!(output.status.success(), "{shell_script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// Runs `id` with `id_command_flags` for the user that runs Dovecot, which refuses to read mail as root.
fn query_dovecot_user_identity(id_command_flags: &str) -> String {
    run_shell(&format!(
        r#"if [ "$(id -u)" = 0 ]; then id {id_command_flags} nobody; else id {id_command_flags}; fi"#
    ))
}

impl DovecotTestServer {
    /// If `is_ca_certificate` is set, the certificate has `CA:TRUE`, as Proton Bridge's has.
    pub fn new(is_ca_certificate: bool) -> Self {
        let (root_directory, relay_state) = (TempDir::new().unwrap(), Arc::<Mutex<_>>::default());
        let relay_port =
            relay::start_mock_smtp_relay(relay_state.clone(), root_directory.path().join("mail"));
        let mut dovecot_server = Self {
            root_directory,
            dovecot_process: None,
            relay_state,
            relay_port,
            imap_and_smtp_ports: [0; 4],
        };
        run_shell(&format!(
            "cd '{}' && mkdir -p mail/new mail/cur mail/tmp && openssl req -x509 -nodes -days 2 \
             -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout key.pem -out cert.pem \
             -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:{}",
            dovecot_server.root_directory.path().display(),
            if is_ca_certificate { "TRUE" } else { "FALSE" }
        ));
        fs::write(dovecot_server.get_path("oauth2.conf"), oauth::start_introspection_server())
            .unwrap();
        dovecot_server.set_judge_password(JUDGE_PASSWORD);
        let [user_id, group_id] = ["-u", "-g"]
            .map(|id_command_flag| query_dovecot_user_identity(id_command_flag).parse().ok());
        for relative_path in ["", "key.pem", "mail", "mail/new", "mail/cur", "mail/tmp"] {
            chown(dovecot_server.get_path(relative_path), user_id, group_id).unwrap();
        }
        dovecot_server.start_dovecot(true);
        dovecot_server
    }

    pub fn get_path(&self, relative_path: &str) -> PathBuf {
        self.root_directory.path().join(relative_path)
    }

    pub fn set_judge_password(&self, password: &str) {
        let password_file_text =
            format!("{JUDGE_ADDRESS}:{{PLAIN}}{password}\nplayer:{{PLAIN}}player\n");
        fs::write(self.get_path("passwords"), password_file_text).unwrap();
        fs::set_permissions(self.get_path("passwords"), Permissions::from_mode(0o644)).unwrap();
    }

    /// Starts Dovecot on free ports. If another program takes one first, it tries others.
    pub fn start_dovecot(&mut self, has_tls: bool) {
        for _ in 0..5 {
            let listeners = [(); 4].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
            self.imap_and_smtp_ports =
                listeners.map(|listener| listener.local_addr().unwrap().port());
            let mut dovecot_config_text = include_str!("dovecot.conf").to_owned();
            let port_strings = self
                .imap_and_smtp_ports
                .into_iter()
                .chain([self.relay_port])
                .map(|port| port.to_string());
            let ssl_setting = if has_tls { "required" } else { "no" };
            let replacement_strings = [
                self.root_directory.path().display().to_string(),
                query_dovecot_user_identity("-un"),
                query_dovecot_user_identity("-gn"),
                ssl_setting.into(),
            ];
            let placeholder_names = "ROOT USER GROUP SSL IMAP IMAPS SMTP SMTPS RELAY".split(' ');
            for (placeholder_name, placeholder_value) in
                placeholder_names.zip(replacement_strings.into_iter().chain(port_strings))
            {
                dovecot_config_text = dovecot_config_text
                    .replace(&format!("@{placeholder_name}@"), &placeholder_value);
            }
            fs::write(self.get_path("dovecot.conf"), dovecot_config_text).unwrap();
            let mut dovecot_command = Command::new("/usr/sbin/dovecot");
            dovecot_command
                .arg("-F")
                .arg("-c")
                .arg(self.get_path("dovecot.conf"))
                .current_dir(self.get_path(""));
            dovecot_command
                .uid(query_dovecot_user_identity("-u").parse().unwrap())
                .gid(query_dovecot_user_identity("-g").parse().unwrap());
            let dovecot_process = self
                .dovecot_process
                .insert(dovecot_command.spawn().expect("`.ci/run` installs Dovecot"));
            while dovecot_process.try_wait().unwrap().is_none() {
                let is_pid_file_present =
                    self.root_directory.path().join("run/master.pid").exists();
                if is_pid_file_present
                    && TcpStream::connect(("127.0.0.1", self.imap_and_smtp_ports[0])).is_ok()
                {
                    return;
                }
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        self.dovecot_process = None;
        panic!("Dovecot does not start");
    }

    pub fn stop_dovecot(&mut self) {
        if let Some(mut dovecot_process) = self.dovecot_process.take() {
            let _ =
                Command::new("sh").arg("-c").arg(format!("kill {}", dovecot_process.id())).status();
            let _ = dovecot_process.wait();
        }
    }

    pub fn lock_relay_state(&self) -> MutexGuard<'_, relay::SmtpRelayState> {
        self.relay_state.lock().unwrap()
    }

    /// Sends a player's mail to the judge, by SMTP.
    pub fn send_mail_to_judge(&self, raw_mail: &str) {
        let certificate =
            Certificate::from_pem(&fs::read(self.get_path("cert.pem")).unwrap()).unwrap();
        let tls_builder =
            TlsParameters::builder("127.0.0.1".into()).add_root_certificate(certificate);
        let transport_builder =
            SmtpTransport::builder_dangerous("127.0.0.1").port(self.imap_and_smtp_ports[3]);
        let transport_builder = transport_builder.tls(Tls::Wrapper(tls_builder.build().unwrap()));
        let smtp_transport = transport_builder.credentials(("player", "player").into()).build();
        let envelope =
            Envelope::new("player@example.org".parse().ok(), vec![JUDGE_ADDRESS.parse().unwrap()]);
        // The relay does not announce 8BITMIME, and only the quoted report needs it.
        let mail_without_non_ascii = raw_mail
            .replace(|raw_mail_character: char| !raw_mail_character.is_ascii(), " ")
            .replace('\n', "\r\n");
        smtp_transport.send_raw(&envelope.unwrap(), mail_without_non_ascii.as_bytes()).unwrap();
    }

    /// Moves the new mail to the Maildir++ subdirectory `directory_name`, which is an IMAP folder.
    pub fn move_new_mail_to_directory(&self, directory_name: &str) {
        run_shell(&format!(
            "cd '{}' && mkdir '{directory_name}' && mv new '{directory_name}' && \
             mkdir new '{directory_name}/cur' '{directory_name}/tmp' && chown -R --reference=. .",
            self.get_path("mail").display()
        ));
    }

    /// Removes and returns the mails that the players have received.
    pub fn drain_mail_to_players(&self) -> Vec<ParsedMail> {
        std::mem::take(&mut self.lock_relay_state().mails_to_players)
    }

    /// Returns the file names in the judge's Maildir, which end in their flags.
    pub fn list_inbox_file_names(&self) -> Vec<String> {
        let directory_listings = ["mail/new", "mail/cur"]
            .map(|maildir_subdirectory| fs::read_dir(self.get_path(maildir_subdirectory)).unwrap());
        directory_listings
            .into_iter()
            .flatten()
            .map(|directory_entry| directory_entry.unwrap().file_name().into_string().unwrap())
            .collect()
    }
}

impl Drop for DovecotTestServer {
    #[allow(clippy::print_stderr)]
    fn drop(&mut self) {
        self.stop_dovecot();
        if std::thread::panicking() {
            let dovecot_log = fs::read_to_string(self.get_path("log")).unwrap_or_default();
            dovecot_log.lines().rev().take(10).for_each(|line| eprintln!("{line}"));
        }
    }
}
