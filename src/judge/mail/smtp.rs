//! Sends by SMTP (RFC 5321), one command at a time: a rejection's meaning depends on the command.

use std::error::Error as _;

use lettre::Address;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{SmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Auth, Data, Mail, Rcpt, Rset};
use lettre::transport::smtp::extension::ClientId;

use super::TransportError;
use super::account::MailAccount;
use super::credential::CredentialSecret;
use super::protocol::TlsMode;
use super::sending_limit::is_sending_limit_message;
use super::tls::verify_certificate_chain;
use crate::judge::error::{LoginFailure, MailError};

pub struct SmtpSession<'a> {
    account: &'a MailAccount,
    connection: SmtpConnection,
    has_connection_started_mail: bool,
    /// Recipients whose mail broke the connection. Their later mail is deferred, to keep its order.
    deferred_recipients: Vec<Address>,
    /// The number of consecutive mails that have broken the connection.
    consecutive_disconnect_count: u32,
}

impl<'a> SmtpSession<'a> {
    pub fn open(account: &'a MailAccount) -> Result<Self, MailError> {
        let connection = log_in_to_smtp(account)
            .map_err(|login_error| account.add_server_context(login_error))?;
        Ok(Self {
            account,
            connection,
            has_connection_started_mail: false,
            deferred_recipients: Vec::new(),
            consecutive_disconnect_count: 0,
        })
    }

    pub fn send_mail(
        &mut self,
        from_address: &str,
        to_address: &str,
        raw_mail: &str,
    ) -> Result<(), TransportError> {
        let parse_address = |address_text: &str| {
            address_text.parse::<Address>().map_err(|address_parse_error| {
                TransportError::Permanent(MailError::from_external(address_parse_error))
            })
        };
        let (from_address, to_address) = (parse_address(from_address)?, parse_address(to_address)?);
        if self.deferred_recipients.contains(&to_address) {
            return Err(TransportError::Transient(MailError::EarlierMailToAddressUnsent));
        }
        self.start_mail_transaction(&from_address).map_err(TransportError::ServerUnavailable)?;
        let rcpt_result = self.connection.command(Rcpt::new(to_address.clone(), Vec::new()));
        rcpt_result.map_err(|rcpt_error| self.handle_smtp_error(rcpt_error, &to_address, true))?;
        self.connection.command(Data).map_err(|data_command_error| {
            self.handle_smtp_error(data_command_error, &to_address, false)
        })?;
        // A timeout on the final response would send the mail twice (section 4.5.3.2.6).
        let _ = self.connection.set_timeout(Some(self.account.timeout * 2));
        let send_result = self.connection.message(raw_mail.as_bytes());
        let _ = self.connection.set_timeout(Some(self.account.timeout));
        send_result.map(|_| self.consecutive_disconnect_count = 0).map_err(|message_send_error| {
            self.handle_smtp_error(message_send_error, &to_address, false)
        })
    }

    pub fn check_sender(&mut self, from_address: &str) -> Result<(), MailError> {
        self.start_mail_transaction(&from_address.parse().map_err(MailError::from_external)?)?;
        self.connection.command(Rset).map(drop).map_err(to_mail_error)
    }

    fn reconnect(&mut self) -> Result<(), MailError> {
        self.connection = log_in_to_smtp(self.account)
            .map_err(|login_error| self.account.add_server_context(login_error))?;
        self.has_connection_started_mail = false;
        Ok(())
    }

    /// Sends MAIL FROM, whose rejection is not specific to one mail. A server may limit the mails
    /// per connection, so a used connection is replaced once.
    fn start_mail_transaction(&mut self, from_address: &Address) -> Result<(), MailError> {
        match self.connection.command(Mail::new(Some(from_address.clone()), Vec::new())) {
            Ok(_) => self.has_connection_started_mail = true,
            Err(_) if self.has_connection_started_mail => {
                self.reconnect()?;
                self.start_mail_transaction(from_address)?;
            }
            Err(smtp_error) => {
                return Err(self.account.add_server_context(to_mail_error(smtp_error)));
            }
        }
        Ok(())
    }

    fn handle_smtp_error(
        &mut self,
        smtp_error: Error,
        to_address: &Address,
        is_rcpt_error: bool,
    ) -> TransportError {
        let classified_transport_error = match smtp_error.status().map(u16::from) {
            Some(_) if is_sending_limit_message(&smtp_error.to_string()) => {
                let limit_error = MailError::SendingLimitReached(to_mail_error(smtp_error).into());
                return TransportError::ServerUnavailable(
                    self.account.add_server_context(limit_error),
                );
            }
            // The server has disconnected or is about to (section 3.8), perhaps for this mail only.
            None | Some(421) => {
                self.consecutive_disconnect_count += 1;
                if self.consecutive_disconnect_count >= super::MAX_CONSECUTIVE_DISCONNECTS
                    || self.reconnect().is_err()
                {
                    return TransportError::ServerUnavailable(
                        self.account.add_server_context(to_mail_error(smtp_error)),
                    );
                }
                self.deferred_recipients.push(to_address.clone());
                return TransportError::Transient(to_mail_error(smtp_error));
            }
            // Authentication is required (RFC 4954, section 6).
            Some(530) => {
                return TransportError::ServerUnavailable(
                    self.account.add_server_context(to_mail_error(smtp_error)),
                );
            }
            // An old code for 452 (section 4.5.3.1.10).
            Some(552) if is_rcpt_error => TransportError::Transient(to_mail_error(smtp_error)),
            Some(500..) => TransportError::Permanent(to_mail_error(smtp_error)),
            Some(_) => TransportError::Transient(to_mail_error(smtp_error)),
        };
        let _ = self.connection.command(Rset);
        classified_transport_error
    }

    pub fn close(mut self) {
        let _ = self.connection.quit();
    }
}

fn log_in_to_smtp(account: &MailAccount) -> Result<SmtpConnection, MailError> {
    let credential_secret = account.read_credential()?;
    let mut connection = connect_with_tls(account)?;
    let (auth_mechanisms, password_or_token, unsupported_failure): (&[_], _, _) =
        match &credential_secret {
            CredentialSecret::Password(password) => {
                (&[Mechanism::Plain, Mechanism::Login], password, LoginFailure::PasswordUnsupported)
            }
            CredentialSecret::OauthToken(oauth_token) => {
                (&[Mechanism::Xoauth2], oauth_token, LoginFailure::OauthUnsupported)
            }
        };
    let smtp_credentials = Credentials::new(account.username.clone(), password_or_token.clone());
    let login_result = match connection.server_info().get_auth_mechanism(auth_mechanisms) {
        None => {
            return Err(MailError::LoginFailed {
                login_failure: unsupported_failure,
                smtp_status_code: None,
            });
        }
        Some(Mechanism::Xoauth2) => authenticate_with_xoauth2(&mut connection, smtp_credentials),
        Some(auth_mechanism) => connection.auth(&[auth_mechanism], &smtp_credentials).map(drop),
    };
    login_result.map(|()| connection).map_err(|login_error| {
        let smtp_status_code = login_error.status().map(u16::from);
        let login_failure = match smtp_status_code {
            Some(..500) => LoginFailure::TemporarilyRefused,
            Some(_) => credential_secret.to_rejected_login_failure(),
            None if login_error.is_response() || login_error.is_client() => {
                LoginFailure::InvalidResponse
            }
            None => LoginFailure::ConnectionFailed(to_mail_error(login_error).into()),
        };
        MailError::LoginFailed { login_failure, smtp_status_code }
    })
}

/// A server that rejects the token sends a challenge, and its status only after an empty response.
fn authenticate_with_xoauth2(
    connection: &mut SmtpConnection,
    smtp_credentials: Credentials,
) -> Result<(), Error> {
    if connection.command(Auth::new(Mechanism::Xoauth2, smtp_credentials, None)?)?.has_code(334) {
        connection.command("\r\n")?;
    }
    Ok(())
}

/// `lettre` takes no custom verifier. So with a `ca-file` it checks only the host name and the
/// handshake's signature, and the chain is verified here, before anything but EHLO is sent.
fn connect_with_tls(account: &MailAccount) -> Result<SmtpConnection, MailError> {
    let (has_ca_file, ehlo_client_id) = (account.ca_file_path.is_some(), ClientId::default());
    let tls_parameters = TlsParameters::builder(account.host.clone())
        .dangerous_accept_invalid_certs(has_ca_file)
        .build()
        .map_err(to_mail_error)?;
    let implicit_tls_parameters =
        (account.tls_mode == TlsMode::Implicit).then_some(&tls_parameters);
    let mut connection = SmtpConnection::connect(
        (&*account.host, account.port),
        Some(account.timeout),
        &ehlo_client_id,
        implicit_tls_parameters,
        None,
    )
    .map_err(to_mail_error)?;
    if account.tls_mode == TlsMode::Starttls {
        if !connection.can_starttls() {
            return Err(MailError::StarttlsNotOffered);
        }
        connection.starttls(&tls_parameters, &ehlo_client_id).map_err(to_mail_error)?;
    }
    if has_ca_file {
        verify_certificate_chain(account, connection.certificate_chain().map_err(to_mail_error)?)?;
    }
    Ok(connection)
}

fn to_mail_error(smtp_error: Error) -> MailError {
    let is_timeout = smtp_error
        .source()
        .and_then(|source_error| source_error.downcast_ref())
        .is_some_and(super::is_timeout);
    if is_timeout { MailError::ServerTimeout } else { MailError::from_external(smtp_error) }
}
