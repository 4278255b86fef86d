//! The servers of well-known mail providers, from each provider's documentation.

use super::protocol::MailProtocol;
use crate::input::keywords;

keywords! {
    MailProvider, "a mail provider" {
        Gmail = "gmail",
        Outlook = "outlook",
        Yahoo = "yahoo",
        Fastmail = "fastmail",
        Icloud = "icloud",
        Proton = "proton",
    }
}

impl MailProvider {
    pub fn get_host_and_port(self, protocol: MailProtocol) -> (&'static str, u16) {
        let [imap_host_and_port, smtp_host_and_port] = match self {
            Self::Gmail => [("imap.gmail.com", 993), ("smtp.gmail.com", 465)],
            Self::Outlook => [("outlook.office365.com", 993), ("smtp.office365.com", 587)],
            Self::Yahoo => [("imap.mail.yahoo.com", 993), ("smtp.mail.yahoo.com", 465)],
            Self::Fastmail => [("imap.fastmail.com", 993), ("smtp.fastmail.com", 465)],
            Self::Icloud => [("imap.mail.me.com", 993), ("smtp.mail.me.com", 587)],
            Self::Proton => [("127.0.0.1", 1143), ("127.0.0.1", 1025)],
        };
        if protocol == MailProtocol::Imap { imap_host_and_port } else { smtp_host_and_port }
    }

    /// Returns the login name for the account `mail_address`.
    pub fn get_username(self, protocol: MailProtocol, mail_address: &str) -> &str {
        match (self, protocol, mail_address.split_once('@')) {
            (Self::Icloud, MailProtocol::Imap, Some((local_part, _))) => local_part,
            _ => mail_address,
        }
    }
}
