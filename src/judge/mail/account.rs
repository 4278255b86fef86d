//! A mail server account: its host, trusted certificates and credential source.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::credential::{CredentialSecret, CredentialSource};
use super::protocol::{MailProtocol, TlsMode};
use super::provider::MailProvider;
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode};
use crate::judge::error::{ConfigError, MailError};
use crate::judge::settings::{parse_nonzero_duration, report_unknown_keys};

/// The keys that are valid in a server's mapping, and at the top level for both servers.
#[derive(Clone, Default)]
pub struct LoginSettings {
    username: Option<String>,
    credential_source: Option<CredentialSource>,
    ca_file_path: Option<PathBuf>,
}

impl LoginSettings {
    pub fn from_fields(
        field_reader: &mut FieldReader,
        base_directory: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut read_text_field =
            |field_key| field_reader.read_field(field_key, diagnostics, YamlNode::as_text);
        Self {
            username: read_text_field("user").map(Into::into),
            ca_file_path: read_text_field("ca-file")
                .map(|ca_file_path| base_directory.join(ca_file_path)),
            credential_source: CredentialSource::from_fields(
                field_reader,
                base_directory,
                diagnostics,
            ),
        }
    }

    fn with_defaults(self, default_settings: Self) -> Self {
        Self {
            username: self.username.or(default_settings.username),
            credential_source: self.credential_source.or(default_settings.credential_source),
            ca_file_path: self.ca_file_path.or(default_settings.ca_file_path),
        }
    }
}

/// The top-level settings that both servers inherit.
pub struct InheritedAccountSettings<'a> {
    pub judge_address: &'a str,
    pub base_directory: &'a Path,
    pub provider: Option<MailProvider>,
    pub provider_line_number: u32,
    pub login_settings: LoginSettings,
}

pub struct MailAccount {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) tls_mode: TlsMode,
    pub(super) username: String,
    pub(super) imap_folder: String,
    pub(super) timeout: Duration,
    pub(super) ca_file_path: Option<PathBuf>,
    credential_source: CredentialSource,
}

impl MailAccount {
    /// Parses `account_node`, which is a host name or a mapping. It is optional with a provider.
    pub fn from_yaml_node(
        account_node: Option<&YamlNode>,
        protocol: MailProtocol,
        inherited_settings: &InheritedAccountSettings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let mut field_reader = FieldReader::from_optional(
            account_node.filter(|map_or_host_node| map_or_host_node.is_map()),
            diagnostics,
        );
        let host_node = account_node
            .filter(|map_or_host_node| !map_or_host_node.is_map())
            .or(field_reader.get("host"));
        let mail_provider = inherited_settings.provider.filter(|_| host_node.is_none());
        let provider_host_and_port =
            mail_provider.map(|mail_provider| mail_provider.get_host_and_port(protocol));
        let server_host = match provider_host_and_port {
            Some((provider_host, _)) => Some(provider_host.into()),
            None => diagnostics.ok_or_record(
                host_node
                    .map_or_else(|| field_reader.require_field("host"), Ok)
                    .and_then(parse_host_name),
            ),
        };
        let configured_port = field_reader
            .read_field("port", diagnostics, |port_node| {
                port_node.parse_integer_in_range(1..=65_535)
            })
            .map(|parsed_port| parsed_port as u16);
        let tls_mode = field_reader.read_field("tls", diagnostics, YamlNode::parse_keyword);
        // Proton Bridge uses STARTTLS on whichever ports it finds free.
        let is_proton_bridge = mail_provider == Some(MailProvider::Proton);
        let resolved_port = configured_port.or(provider_host_and_port
            .filter(|_| tls_mode.is_none() || is_proton_bridge)
            .map(|(_, provider_port)| provider_port));
        let tls_mode = tls_mode.unwrap_or(
            match is_proton_bridge || matches!(resolved_port, Some(25 | 143 | 587)) {
                true => TlsMode::Starttls,
                false => TlsMode::Implicit,
            },
        );
        let imap_folder = (protocol == MailProtocol::Imap)
            .then(|| field_reader.read_field("folder", diagnostics, YamlNode::as_text));
        let timeout = field_reader
            .read_field("timeout", diagnostics, parse_nonzero_duration)
            .unwrap_or(protocol.get_default_timeout());
        let LoginSettings { username, credential_source, ca_file_path } =
            LoginSettings::from_fields(
                &mut field_reader,
                inherited_settings.base_directory,
                diagnostics,
            )
            .with_defaults(inherited_settings.login_settings.clone());
        report_unknown_keys(field_reader, diagnostics);
        let credential_source = credential_source.unwrap_or_default();
        let provider_requirement_error = match mail_provider {
            Some(MailProvider::Outlook) if !credential_source.is_oauth() => {
                Some(ConfigError::OauthTokenCommandRequired)
            }
            Some(MailProvider::Proton) if ca_file_path.is_none() => {
                Some(ConfigError::CaFileRequired)
            }
            _ => None,
        };
        if let Some(requirement_error) = provider_requirement_error {
            diagnostics
                .add(Diagnostic::new(inherited_settings.provider_line_number, requirement_error));
            return None;
        }
        let default_username = mail_provider
            .map_or(inherited_settings.judge_address, |mail_provider| {
                mail_provider.get_username(protocol, inherited_settings.judge_address)
            });
        Some(Self {
            host: server_host?,
            port: resolved_port.unwrap_or(protocol.get_default_port(tls_mode)),
            tls_mode,
            username: username.unwrap_or(default_username.into()),
            imap_folder: imap_folder.flatten().unwrap_or("INBOX").into(),
            timeout,
            ca_file_path,
            credential_source,
        })
    }

    /// Wraps `cause` with the server's host and port.
    pub(super) fn add_server_context(&self, cause: MailError) -> MailError {
        MailError::WithServerAddress {
            host: self.host.clone(),
            port: self.port,
            cause: cause.into(),
        }
    }

    pub(super) fn read_credential(&self) -> Result<CredentialSecret, MailError> {
        self.credential_source.read_credential(self.timeout)
    }
}

fn parse_host_name(host_node: &YamlNode) -> Result<String, Diagnostic> {
    let host_name = host_node.as_text()?.trim();
    rustls::pki_types::ServerName::try_from(host_name)
        .map(|_| host_name.into())
        .map_err(|_| host_node.create_diagnostic(ConfigError::InvalidHost))
}
