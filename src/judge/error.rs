//! The errors of the judge, and the message for each. No message contains a token or a password.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use crate::format::UnixTime;
use crate::game::Error;
use crate::input::{DomainErrorKind, ReadError};

pub const DEFAULT_PASSWORD_VARIABLE: &str = "TURNSEAL_MAIL_PASSWORD";
pub const DEFAULT_DISCORD_TOKEN_VARIABLE: &str = "TURNSEAL_DISCORD_TOKEN";

/// An error in the configuration file. No value is quoted, since any could be a password.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("this line has an unknown key")]
    UnknownKey,
    #[error("this is not a mail address")]
    InvalidAddress,
    #[error("this is the judge's own address")]
    PlayerHasJudgeAddress,
    #[error("this must be a second or more")]
    ZeroDuration,
    #[error("give either `maildir: DIRECTORY` or `{protocol_key}: HOST` here")]
    ExpectedMaildirOrServer { protocol_key: &'static str },
    #[error("the outbox cannot be the inbox")]
    OutboxIsInbox,
    #[error("this is not a host's name")]
    InvalidHost,
    #[error("a password must not be written in this file")]
    PasswordInFile,
    #[error("give only one of `password-env`, `password-command` and `token-command`")]
    ConflictingCredentialSources,
    #[error("this is not a variable's name")]
    InvalidVariableName,
    #[error("this is not a command")]
    InvalidCommand,
    #[error("this provider accepts only OAuth logins, so it needs a `token-command`")]
    OauthTokenCommandRequired,
    #[error("Proton Bridge has a self-signed certificate, so it needs a `ca-file`")]
    CaFileRequired,
    #[error("this key is for mail, and this file has `discord`")]
    MailKeyWithDiscord,
    #[error("this is not a Discord id")]
    InvalidDiscordId,
    #[error("this game has no `channel`")]
    GameWithoutDiscordChannel,
    #[error("another game has this channel")]
    DuplicateChannel,
    #[error("this must be an https URL, or an http URL on loopback")]
    InvalidApiUrl,
}

impl DomainErrorKind for ConfigError {
    fn get_hint(&self) -> Option<String> {
        Some(match self {
            Self::InvalidAddress => "Write it bare, as in `red@example.org`.".into(),
            Self::InvalidHost => {
                "Write it bare, or with a port as in `{host: mail.example.org, port: 587}`.".into()
            }
            Self::PasswordInFile => format!(
                "Put it in the variable {DEFAULT_PASSWORD_VARIABLE}, or give the server a \
                 `password-env` or a `password-command`."
            ),
            Self::OauthTokenCommandRequired => {
                "Give a program that prints an access token, as in `token-command: pizauth show judge`.".into()
            }
            Self::CaFileRequired => {
                "Export the certificate in Bridge's settings, and add `ca-file: cert.pem`.".into()
            }
            Self::MailKeyWithDiscord => "Run a judge for each, with a file of its own.".into(),
            Self::InvalidDiscordId => {
                "An id has only digits. Turn on Developer Mode in Discord, and right-click to copy it.".into()
            }
            Self::DuplicateChannel => "Give each game its own channel or thread.".into(),
            _ => return None,
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    // For the operator.
    #[error("another judge is already at work as {judge_name}")]
    AlreadyRunning { judge_name: String },
    #[error("it is damaged. Move it away, and that game's players are invited again")]
    CorruptStateFile,
    #[error(
        "only a refereed or hosted game has guests to write to. Start one without `--as` or `--seed`"
    )]
    GameNotHosted,
    #[error(
        "this machine does not hold the host's key. Set TURNSEAL_HOME as it was for `new`, or run `turnseal key import`"
    )]
    MissingHostKey,
    #[error("it is a copy of another game under `players`")]
    DuplicateGameFile,
    #[error("`players` names `{game_name}`, but {} has no such game", .games_directory.display())]
    MissingGameFile { game_name: String, games_directory: PathBuf },
    #[error("another file's name differs only in case or punctuation; rename one")]
    NormalizedFileNameCollision,
    #[error("`players` gives no addresses for this game")]
    GameWithoutPlayers,
    #[error("`players` gives no address for this guest, so its messages and deadline wait")]
    SeatWithoutAddress,
    #[error("the store lacks these sealed orders; ask their player to send them again")]
    MissingSealedOrders,
    #[error("it met a bug in Turnseal")]
    CaughtPanic,
    #[error(transparent)]
    MailTransport(MailError),
    #[error(transparent)]
    Discord(DiscordError),
    #[error("nothing is posted until its channel can be read")]
    ChannelNeverRead,
    #[error("it changed while this pass read it, and the next pass tries again")]
    GameChangedDuringPoll,
    #[error("one of them may be for a damaged game")]
    DirectMessageReadingDeferred,

    // For a player.
    #[error("your mail cannot be read: {0}")]
    UnreadableMail(ReadError),
    #[error(
        "these orders or their files contain the private token from the subject line. All players would see it. \
         Remove it, and write new luck"
    )]
    TokenInOrders,
    #[error("this message was delayed, so your later message counts instead")]
    SupersededMessage,
    #[error("no orders are held for you. Send all your orders, with the line `submit: yes`")]
    NoHeldOrders,
    #[error(
        "your orders are not in a code block. Put a line of three backticks above them and below them"
    )]
    UnfencedOrders,
    #[error(
        "I do not read files for orders. Write your orders in the message, and attach any move file to that same message. If it is too long, remove the lines that start with `#`"
    )]
    AttachmentWithoutInlineOrders,
    #[error("I could not download `{file_name}`. Send your orders and that file again")]
    AttachmentUnavailable { file_name: String },
    #[error(
        "you play several games, and I cannot tell which one this is for. Start your orders with the \
         form's `game` line. For anything else, use Discord's Reply on my message about that game"
    )]
    MessageForAmbiguousGame,
}

impl DomainErrorKind for JudgeError {}

impl From<JudgeError> for Error {
    fn from(judge_error: JudgeError) -> Self {
        Self::Domain(judge_error.into())
    }
}

impl From<MailError> for Error {
    fn from(mail_error: MailError) -> Self {
        JudgeError::MailTransport(mail_error).into()
    }
}

/// Why one message could not be fetched or sent.
pub enum TransportError<Cause = MailError> {
    /// No other message can be transferred for now either.
    ServerUnavailable(Cause),
    Transient(Cause),
    Permanent(Cause),
}

impl<Cause: Into<Error>> TransportError<Cause> {
    pub fn convert_cause_type(self) -> TransportError<Error> {
        match self {
            Self::ServerUnavailable(cause) => TransportError::ServerUnavailable(cause.into()),
            Self::Transient(cause) => TransportError::Transient(cause.into()),
            Self::Permanent(cause) => TransportError::Permanent(cause.into()),
        }
    }
}

/// A failure to fetch or send mail.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MailError {
    /// An error of the operating system, or of a TLS, IMAP or SMTP library.
    #[error(transparent)]
    LibraryOrSystem(Arc<dyn std::error::Error + Send + Sync>),
    #[error("{host}, port {port}: {cause}")]
    WithServerAddress { host: String, port: u16, cause: Box<Self> },
    #[error("{path}: {cause}")]
    MaildirIo { path: PathBuf, cause: Arc<io::Error> },

    // Connecting.
    #[error("the name has no address")]
    UnresolvedHost,
    #[error("the server did not answer in time")]
    ServerTimeout,
    #[error("the server does not offer STARTTLS, and TLS is required")]
    StarttlsNotOffered,
    #[error("{ca_file_path} holds no PEM certificate")]
    NoCertificateInCaFile { ca_file_path: PathBuf },
    #[error("cannot read {ca_file_path}: {cause}")]
    UnreadableCaFile { ca_file_path: PathBuf, cause: Box<Self> },
    #[error(
        "cannot log in: {login_failure}{}",
        .smtp_status_code.map(|code| format!(" ({code})")).unwrap_or_default()
    )]
    LoginFailed { login_failure: LoginFailure, smtp_status_code: Option<u16> },

    // The password.
    #[error("there is no password in the variable {DEFAULT_PASSWORD_VARIABLE}")]
    DefaultPasswordVariableUnset,
    /// The name is omitted, since it may be the password itself.
    #[error("there is no password in the variable that `password-env` names")]
    CustomPasswordVariableUnset,
    #[error("`{config_key}` {failure}")]
    CredentialCommandFailed { config_key: &'static str, failure: CredentialCommandFailure },

    // Transfer.
    #[error("cannot open {imap_folder}: {cause}")]
    CannotOpenImapFolder { imap_folder: String, cause: Box<Self> },
    #[error("the server did not give it")]
    MissingFromFetchResponse,
    #[error("the account has reached its sending limit: {0}")]
    SendingLimitReached(Box<Self>),
    #[error("an earlier mail to that address waits")]
    EarlierMailToAddressUnsent,
}

impl MailError {
    pub fn from_external(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::LibraryOrSystem(Arc::new(cause))
    }
}

/// Why a login failed. The server's response is omitted, since it may repeat the credential in any
/// encoding.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LoginFailure {
    #[error("the server did not accept the user and password")]
    PasswordRejected,
    #[error("the server did not accept the user and the OAuth token from `token-command`")]
    OauthTokenRejected,
    #[error("the server refuses logins temporarily, and a later pass tries again")]
    TemporarilyRefused,
    #[error(
        "the server refused with an alert, such as too many connections or a missing app \
         password. Log in with a mail program to read it"
    )]
    RefusedWithServerAlert,
    #[error("the server offers no password login. If it requires OAuth, give a `token-command`")]
    PasswordUnsupported,
    #[error("the server does not offer XOAUTH2, which `token-command` requires")]
    OauthUnsupported,
    #[error("the server's response is invalid")]
    InvalidResponse,
    #[error(transparent)]
    ConnectionFailed(Box<MailError>),
}

/// Why `password-command` or `token-command` returned no credential.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CredentialCommandFailure {
    #[error("cannot be run: {0}")]
    SpawnFailed(Arc<io::Error>),
    #[error("did not finish in time")]
    Timeout,
    #[error("failed, with {0}")]
    NonZeroExit(ExitStatus),
    #[error("printed no password or token")]
    EmptyOutput,
}

/// A failed request to Discord.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DiscordError {
    /// The name of another variable is omitted, since it may be the token itself.
    #[error(
        "there is no token in the variable {}",
        if *.is_default_variable { DEFAULT_DISCORD_TOKEN_VARIABLE } else { "that `token-env` names" }
    )]
    TokenVariableUnset { is_default_variable: bool },
    #[error("Discord did not accept the bot's token (401)")]
    BotTokenRejected,
    #[error(transparent)]
    ConnectionFailed(Arc<ureq::Error>),
    #[error("the server answered with status {0}")]
    UnexpectedStatus(u16),
    #[error("the server's response is invalid")]
    InvalidResponse,
    #[error("a rate limit lasts for {:.0} more seconds", .retry_delay.as_secs_f64().ceil())]
    RateLimited { retry_delay: Duration, is_global: bool },
    #[error("a rate limit lasts until {0}")]
    RateLimitedUntil(UnixTime),
    #[error("{error_message} (status {status}, code {discord_error_code}){}", if *.status == 403 && !self.is_direct_message_refusal() { PERMISSIONS_HINT } else { "" })]
    RequestRefused { status: u16, discord_error_code: u32, error_message: String },
    #[error(
        "the bot lacks the Message Content intent. Turn it on in the Developer Portal, under Bot, \
         Privileged Gateway Intents"
    )]
    MissingContentIntent,
}

const PERMISSIONS_HINT: &str =
    ". The bot needs View Channel, Read Message History, Send Messages and Attach Files there";

impl DiscordError {
    /// Whether no other request can succeed for now either.
    pub fn is_outage(&self) -> bool {
        !matches!(
            self,
            Self::RequestRefused { .. }
                | Self::MissingContentIntent
                | Self::RateLimited { is_global: false, .. }
        )
    }

    /// Whether the user takes no direct messages from the bot, or shares no server with it.
    pub fn is_direct_message_refusal(&self) -> bool {
        matches!(self, Self::RequestRefused { discord_error_code: 50007 | 50278, .. })
    }

    /// Classifies a failure to post. It is permanent only if the post itself is at fault: it is too
    /// large (40005), invalid (50035), or blocked by AutoMod (200000) or as a harmful link (240000).
    pub fn into_transport_error(self) -> TransportError<Error> {
        match self {
            Self::RequestRefused {
                discord_error_code: 40005 | 50035 | 200_000 | 240_000, ..
            } => TransportError::Permanent(self.into()),
            _ if self.is_outage() => TransportError::ServerUnavailable(self.into()),
            _ => TransportError::Transient(self.into()),
        }
    }
}

impl From<DiscordError> for Error {
    fn from(discord_error: DiscordError) -> Self {
        JudgeError::Discord(discord_error).into()
    }
}
