//! The mail keys of the configuration file.

use std::path::{Component, Path, PathBuf};

use super::account::{InheritedAccountSettings, LoginSettings, MailAccount};
use super::protocol::MailProtocol;
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode};
use crate::judge::error::ConfigError;
use crate::judge::settings::report_unknown_keys;
use crate::render::is_mail_address;

pub struct MailConfig {
    pub judge_address: String,
    pub inbox_config: InboxOrOutboxConfig,
    pub outbox_config: InboxOrOutboxConfig,
}

pub enum InboxOrOutboxConfig {
    Maildir(PathBuf),
    Server(MailAccount),
}

impl MailConfig {
    /// Parses the mail keys among the top-level fields in `field_reader`.
    pub fn from_fields(
        field_reader: &mut FieldReader,
        base_directory: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let judge_address = diagnostics
            .ok_or_record(field_reader.require_field("address").and_then(parse_mail_address));
        let inherited_settings = InheritedAccountSettings {
            judge_address: judge_address.as_deref().unwrap_or_default(),
            base_directory,
            provider: field_reader.read_field("provider", diagnostics, YamlNode::parse_keyword),
            provider_line_number: field_reader.get_key_line_number("provider"),
            login_settings: LoginSettings::from_fields(field_reader, base_directory, diagnostics),
        };
        let has_provider_key = field_reader.get("provider").is_some();
        let mut parse_inbox_or_outbox = |mailbox_key, protocol| {
            if has_provider_key && field_reader.get(mailbox_key).is_none() {
                inherited_settings.provider?;
                return MailAccount::from_yaml_node(
                    None,
                    protocol,
                    &inherited_settings,
                    diagnostics,
                )
                .map(InboxOrOutboxConfig::Server);
            }
            let mailbox_node = diagnostics.ok_or_record(field_reader.require_field(mailbox_key))?;
            parse_inbox_or_outbox_config(mailbox_node, protocol, &inherited_settings, diagnostics)
        };
        let (inbox_config, outbox_config) = (
            parse_inbox_or_outbox("inbox", MailProtocol::Imap),
            parse_inbox_or_outbox("outbox", MailProtocol::Smtp),
        );
        if let (
            Some(InboxOrOutboxConfig::Maildir(inbox_path)),
            Some(InboxOrOutboxConfig::Maildir(outbox_path)),
        ) = (&inbox_config, &outbox_config)
            && is_same_directory(inbox_path, outbox_path)
        {
            diagnostics.add(Diagnostic::new(
                field_reader.get_key_line_number("outbox"),
                ConfigError::OutboxIsInbox,
            ));
        }
        Some(Self {
            judge_address: judge_address?,
            inbox_config: inbox_config?,
            outbox_config: outbox_config?,
        })
    }
}

pub fn parse_mail_address(address_node: &YamlNode) -> Result<String, Diagnostic> {
    let address_text = address_node.as_text()?.trim();
    if is_mail_address(address_text) && address_text.parse::<lettre::Address>().is_ok() {
        return Ok(address_text.into());
    }
    Err(address_node.create_diagnostic(ConfigError::InvalidAddress))
}

/// Neither directory needs to exist yet.
fn is_same_directory(first_path: &Path, second_path: &Path) -> bool {
    let resolve_path = |path: &Path| {
        let mut resolved_path = PathBuf::new();
        for component in std::path::absolute(path).unwrap_or(path.into()).components() {
            if component == Component::ParentDir {
                resolved_path.pop();
            } else {
                resolved_path.push(component);
                resolved_path = resolved_path.canonicalize().unwrap_or(resolved_path);
            }
        }
        resolved_path
    };
    resolve_path(first_path) == resolve_path(second_path)
}

fn parse_inbox_or_outbox_config(
    inbox_or_outbox_node: &YamlNode,
    protocol: MailProtocol,
    inherited_settings: &InheritedAccountSettings,
    diagnostics: &mut Diagnostics,
) -> Option<InboxOrOutboxConfig> {
    let create_invalid_mailbox_error = || {
        inbox_or_outbox_node.create_diagnostic(ConfigError::ExpectedMaildirOrServer {
            protocol_key: protocol.get_config_key(),
        })
    };
    let mut field_reader = diagnostics.ok_or_record(
        FieldReader::new(inbox_or_outbox_node).map_err(|_| create_invalid_mailbox_error()),
    )?;
    let maildir_and_server_nodes =
        (field_reader.get("maildir"), field_reader.get(protocol.get_config_key()));
    report_unknown_keys(field_reader, diagnostics);
    match maildir_and_server_nodes {
        (Some(maildir_node), None) => {
            diagnostics.ok_or_record(maildir_node.as_text()).map(|maildir_path| {
                InboxOrOutboxConfig::Maildir(inherited_settings.base_directory.join(maildir_path))
            })
        }
        (None, server_node @ Some(_)) => {
            MailAccount::from_yaml_node(server_node, protocol, inherited_settings, diagnostics)
                .map(InboxOrOutboxConfig::Server)
        }
        _ => diagnostics.ok_or_record(Err(create_invalid_mailbox_error())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the host, port, TLS mode and user of the inbox and the outbox. Nothing connects.
    fn describe_servers(settings_yaml: &str) -> [String; 2] {
        let mut diagnostics = Diagnostics::default();
        let config_yaml = format!("address: judge@example.org\n{settings_yaml}");
        let root_node =
            crate::input::parse_yaml_without_normalizing(&config_yaml, &mut diagnostics).unwrap();
        let mut field_reader = FieldReader::new(&root_node).unwrap();
        let mail_config_if_valid =
            MailConfig::from_fields(&mut field_reader, Path::new("."), &mut diagnostics);
        let mail_config = diagnostics.into_result(mail_config_if_valid).unwrap();
        [mail_config.inbox_config, mail_config.outbox_config].map(|mailbox_config| {
            match mailbox_config {
                InboxOrOutboxConfig::Server(MailAccount {
                    host, port, tls_mode, username, ..
                }) => {
                    format!("{host} {port} {tls_mode:?} {}", username.replace("@example.org", "@"))
                }
                InboxOrOutboxConfig::Maildir(_) => "maildir".into(),
            }
        })
    }

    #[test]
    fn provider_sets_hosts_ports_tls_modes_and_users() {
        for (settings_yaml, expected_imap_server, expected_smtp_server) in [
            ("gmail", "imap.gmail.com 993 Implicit judge@", "smtp.gmail.com 465 Implicit judge@"),
            (
                "outlook\ntoken-command: pizauth show judge",
                "outlook.office365.com 993 Implicit judge@",
                "smtp.office365.com 587 Starttls judge@",
            ),
            (
                "yahoo",
                "imap.mail.yahoo.com 993 Implicit judge@",
                "smtp.mail.yahoo.com 465 Implicit judge@",
            ),
            (
                "fastmail",
                "imap.fastmail.com 993 Implicit judge@",
                "smtp.fastmail.com 465 Implicit judge@",
            ),
            (
                "icloud",
                "imap.mail.me.com 993 Implicit judge",
                "smtp.mail.me.com 587 Starttls judge@",
            ),
            (
                "proton\nca-file: cert.pem",
                "127.0.0.1 1143 Starttls judge@",
                "127.0.0.1 1025 Starttls judge@",
            ),
            (
                "gmail\nuser: club\ninbox: {maildir: in}\noutbox: {smtp: {port: 587}}",
                "maildir",
                "smtp.gmail.com 587 Starttls club",
            ),
            (
                "icloud\ninbox: {imap: {folder: Games}}\noutbox: {smtp: smtp.example.org}",
                "imap.mail.me.com 993 Implicit judge",
                "smtp.example.org 465 Implicit judge@",
            ),
        ] {
            assert_eq!(
                describe_servers(&format!("provider: {settings_yaml}")),
                [expected_imap_server, expected_smtp_server]
            );
        }
    }
}
