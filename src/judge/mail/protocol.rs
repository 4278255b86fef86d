//! The mail protocols, and their default settings.

use std::time::Duration;

use crate::input::keywords;

#[derive(Clone, Copy, PartialEq)]
pub enum MailProtocol {
    Imap,
    Smtp,
}

keywords! {
    TlsMode, "a kind of TLS, which is required" { Implicit = "implicit", Starttls = "starttls" }
}

impl MailProtocol {
    pub fn get_config_key(self) -> &'static str {
        if self == Self::Imap { "imap" } else { "smtp" }
    }

    pub fn get_default_port(self, tls_mode: TlsMode) -> u16 {
        match (self, tls_mode) {
            (Self::Imap, TlsMode::Implicit) => 993,
            (Self::Imap, TlsMode::Starttls) => 143,
            (Self::Smtp, TlsMode::Implicit) => 465,
            (Self::Smtp, TlsMode::Starttls) => 587,
        }
    }

    /// RFC 5321, section 4.5.3.2, asks an SMTP client to wait five minutes for most responses.
    pub fn get_default_timeout(self) -> Duration {
        Duration::from_secs(if self == Self::Imap { 60 } else { 300 })
    }
}
