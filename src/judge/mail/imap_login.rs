//! Connects and logs in to an IMAP server.

use std::any::Any;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;

use io_imap::client::{ImapClient, ImapClientError, ImapClientStd, ImapStream};
use io_imap::rfc3501::greeting::{ImapGreetingGet, ImapGreetingGetError, ImapGreetingGetOptions};
use io_imap::sasl::auth_xoauth2::ImapAuthXoauth2Error;
use io_imap::types::response::Code;
use rustls::{ClientConnection, StreamOwned};

use super::account::MailAccount;
use super::credential::CredentialSecret;
use super::protocol::TlsMode;
use super::timeout_stream::TimeoutStream;
use super::tls::create_tls_connection;
use crate::judge::error::{LoginFailure, MailError};

/// The maximum number of bytes that a server may send before TLS begins.
const MAX_BYTES_BEFORE_TLS: u64 = 1 << 16;
/// The response codes of RFC 5530 that do not depend on the credentials.
const TEMPORARY_IMAP_RESPONSE_CODES: [&[u8]; 4] =
    [b"UNAVAILABLE", b"INUSE", b"LIMIT", b"SERVERBUG"];

struct TlsStream(StreamOwned<ClientConnection, TimeoutStream>);

impl Read for TlsStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for TlsStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl ImapStream for TlsStream {
    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    /// [`TimeoutStream`] sets its own timeouts.
    fn set_read_timeout(&self, _: Option<Duration>) -> io::Result<()> {
        Ok(())
    }
}

pub fn log_in_to_imap(account: &MailAccount) -> Result<ImapClientStd, MailError> {
    let (credential_secret, tls_connection) =
        (account.read_credential()?, create_tls_connection(account)?);
    let mut tcp_stream = TimeoutStream::connect(account)
        .map_err(|connect_error| to_mail_error(connect_error.into()))?;
    if account.tls_mode == TlsMode::Starttls {
        negotiate_starttls(&mut tcp_stream)
            .map_err(|starttls_error| to_mail_error(starttls_error.into()))?;
    }
    let mut client = ImapClientStd::new(TlsStream(StreamOwned::new(tls_connection, tcp_stream)));
    if account.tls_mode == TlsMode::Implicit {
        let skip_capabilities_options = ImapGreetingGetOptions { ensure_capabilities: false };
        match client.run(ImapGreetingGet::new(skip_capabilities_options)) {
            // The library decodes only an ASCII greeting, whose text is not needed.
            Err(ImapClientError::Greeting(ImapGreetingGetError::DecodingFailure(
                greeting_bytes,
            ))) if greeting_bytes.declassify().starts_with(b"* OK") => {}
            greeting_result => drop(greeting_result.map_err(to_mail_error)?),
        }
    }
    let username = &account.username;
    let login_result = match &credential_secret {
        CredentialSecret::OauthToken(oauth_token) => {
            client.auth_xoauth2(username, oauth_token, Default::default())
        }
        // LOGIN takes only ASCII in its quoted strings, and PLAIN takes UTF-8 (RFC 4616).
        CredentialSecret::Password(password) if password.is_ascii() && username.is_ascii() => {
            client.login(username, password, Default::default())
        }
        CredentialSecret::Password(password) => {
            client.auth_plain(None, username, password, Default::default())
        }
    };
    match login_result {
        Ok(_) => Ok(client),
        Err(login_error) => Err(MailError::LoginFailed {
            login_failure: classify_login_error(login_error, &credential_secret),
            smtp_status_code: None,
        }),
    }
}

fn classify_login_error(
    error: ImapClientError,
    credential_secret: &CredentialSecret,
) -> LoginFailure {
    let matches_temporary_failure_code = |code_bytes: &[u8]| {
        TEMPORARY_IMAP_RESPONSE_CODES
            .iter()
            .any(|temporary_response_code| temporary_response_code.eq_ignore_ascii_case(code_bytes))
    };
    match (error.status().map(|status_response| &status_response.code), &error) {
        (Some(Some(Code::Other(response_code))), _)
            if matches_temporary_failure_code(response_code.inner()) =>
        {
            LoginFailure::TemporarilyRefused
        }
        // Gmail uses this code both for too many connections and for a blocked account.
        (Some(Some(Code::Alert)), _) => LoginFailure::RefusedWithServerAlert,
        (Some(_), _)
        | (_, ImapClientError::InvalidLoginCredentials(_))
        | (_, ImapClientError::AuthXOAuth2(ImapAuthXoauth2Error::NoWithError { .. })) => {
            credential_secret.to_rejected_login_failure()
        }
        (_, ImapClientError::Io(_)) => LoginFailure::ConnectionFailed(to_mail_error(error).into()),
        _ if error.is_connection_lost() => LoginFailure::TemporarilyRefused,
        _ => LoginFailure::InvalidResponse,
    }
}

/// RFC 3501, section 6.2.1. Any plaintext after the server's OK response is discarded unread.
fn negotiate_starttls(tcp_stream: &mut TimeoutStream) -> io::Result<()> {
    let mut reader = BufReader::new(tcp_stream.take(MAX_BYTES_BEFORE_TLS));
    reader.skip_until(b'\n')?;
    reader.get_mut().get_mut().write_all(b"tls STARTTLS\r\n")?;
    let tagged_response = reader
        .split(b'\n')
        .find(|line_read_result| {
            !line_read_result
                .as_ref()
                .is_ok_and(|response_line_bytes| response_line_bytes.starts_with(b"*"))
        })
        .transpose()?;
    if tagged_response.is_some_and(|tagged_response_line| {
        tagged_response_line.to_ascii_lowercase().starts_with(b"tls ok")
    }) {
        return Ok(());
    }
    Err(io::Error::other(MailError::StarttlsNotOffered))
}

pub fn to_mail_error(imap_error: ImapClientError) -> MailError {
    match imap_error {
        ImapClientError::Io(io_error) if super::is_timeout(&io_error) => MailError::ServerTimeout,
        _ => MailError::LibraryOrSystem(
            Box::<dyn std::error::Error + Send + Sync>::from(imap_error).into(),
        ),
    }
}
