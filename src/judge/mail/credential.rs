//! The source of an account's password or OAuth token, which is never in the configuration or in
//! any message.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode, YamlValue};
use crate::judge::error::{
    ConfigError, CredentialCommandFailure, DEFAULT_PASSWORD_VARIABLE, LoginFailure, MailError,
};
use crate::judge::settings::{parse_environment_variable_name, read_environment_variable};

/// The maximum number of bytes that are read from a command's output.
const MAX_COMMAND_OUTPUT_BYTES: u64 = 1 << 16;
const PASSWORD_COMMAND_KEY: &str = "password-command";
const OAUTH_TOKEN_COMMAND_KEY: &str = "token-command";

pub enum CredentialSecret {
    Password(String),
    /// An OAuth 2.0 access token, for the XOAUTH2 mechanism.
    OauthToken(String),
}

impl CredentialSecret {
    /// Returns the failure for a server's rejection of this credential.
    pub fn to_rejected_login_failure(&self) -> LoginFailure {
        match self {
            Self::Password(_) => LoginFailure::PasswordRejected,
            Self::OauthToken(_) => LoginFailure::OauthTokenRejected,
        }
    }
}

#[derive(Clone)]
pub enum CredentialSource {
    EnvironmentVariable(String),
    Command {
        config_key: &'static str,
        program_and_arguments: Vec<String>,
        working_directory: PathBuf,
    },
}

impl Default for CredentialSource {
    fn default() -> Self {
        Self::EnvironmentVariable(DEFAULT_PASSWORD_VARIABLE.into())
    }
}

impl CredentialSource {
    /// Parses the credential keys in `field_reader`, of which at most one may be present.
    pub fn from_fields(
        field_reader: &mut FieldReader,
        command_working_directory: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let mut credential_source = field_reader
            .read_field("password-env", diagnostics, parse_environment_variable_name)
            .map(|variable_name| Self::EnvironmentVariable(variable_name.into()));
        for config_key in [PASSWORD_COMMAND_KEY, OAUTH_TOKEN_COMMAND_KEY] {
            if let Some(program_and_arguments) =
                field_reader.read_field(config_key, diagnostics, parse_program_and_arguments)
                && credential_source
                    .replace(Self::Command {
                        config_key,
                        program_and_arguments,
                        working_directory: command_working_directory.into(),
                    })
                    .is_some()
            {
                diagnostics.add(Diagnostic::new(
                    field_reader.get_key_line_number(config_key),
                    ConfigError::ConflictingCredentialSources,
                ));
            }
        }
        credential_source
    }

    pub fn is_oauth(&self) -> bool {
        matches!(self, Self::Command { config_key: OAUTH_TOKEN_COMMAND_KEY, .. })
    }

    pub fn read_credential(&self, timeout: Duration) -> Result<CredentialSecret, MailError> {
        let secret_text_result = match self {
            Self::EnvironmentVariable(variable_name) => read_environment_variable(variable_name)
                .ok_or(match variable_name == DEFAULT_PASSWORD_VARIABLE {
                    true => MailError::DefaultPasswordVariableUnset,
                    false => MailError::CustomPasswordVariableUnset,
                }),
            Self::Command { config_key, program_and_arguments, working_directory } => {
                run_credential_command(program_and_arguments, working_directory, timeout).map_err(
                    |command_failure| MailError::CredentialCommandFailed {
                        config_key,
                        failure: command_failure,
                    },
                )
            }
        };
        secret_text_result.map(if self.is_oauth() {
            CredentialSecret::OauthToken
        } else {
            CredentialSecret::Password
        })
    }
}

/// Returns the first line of the command's output, which never appears in an error.
fn run_credential_command(
    program_and_arguments: &[String],
    working_directory: &Path,
    timeout: Duration,
) -> Result<String, CredentialCommandFailure> {
    let mut credential_command = Command::new(&program_and_arguments[0]);
    credential_command.args(&program_and_arguments[1..]).current_dir(working_directory);
    credential_command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child_process = credential_command
        .spawn()
        .map_err(|io_error| CredentialCommandFailure::SpawnFailed(io_error.into()))?;
    let (stdout_pipe, (output_sender, output_receiver)) =
        (child_process.stdout.take(), mpsc::channel());
    std::thread::spawn(move || {
        let mut stdout_text = String::new();
        stdout_pipe.map(|stdout_pipe| {
            stdout_pipe.take(MAX_COMMAND_OUTPUT_BYTES).read_to_string(&mut stdout_text)
        });
        output_sender.send(stdout_text)
    });
    let (started_at, stdout_result) = (Instant::now(), output_receiver.recv_timeout(timeout));
    while child_process.try_wait().is_ok_and(|exit_status| exit_status.is_none())
        && started_at.elapsed() < timeout
    {
        std::thread::sleep(Duration::from_millis(5));
    }
    let has_timed_out = matches!(child_process.try_wait(), Ok(None));
    let _ = child_process.kill();
    let exit_status = child_process
        .wait()
        .map_err(|io_error| CredentialCommandFailure::SpawnFailed(io_error.into()))?;
    match stdout_result.map_err(|_| CredentialCommandFailure::Timeout)?.lines().next() {
        _ if has_timed_out => Err(CredentialCommandFailure::Timeout),
        _ if !exit_status.success() => Err(CredentialCommandFailure::NonZeroExit(exit_status)),
        None | Some("") => Err(CredentialCommandFailure::EmptyOutput),
        Some(first_line) => Ok(first_line.into()),
    }
}

/// Parses a command line, split as a shell would, or a list of arguments. No shell is run.
fn parse_program_and_arguments(command_node: &YamlNode) -> Result<Vec<String>, Diagnostic> {
    let program_and_arguments = match &command_node.value {
        YamlValue::Text(command_line) => split_command_line(command_line, cfg!(windows)),
        _ => command_node
            .iter_items()
            .map(|argument_node| argument_node.as_text().map(Into::into))
            .collect::<Result<_, _>>()?,
    };
    Some(program_and_arguments)
        .filter(|program_and_arguments| !program_and_arguments.is_empty())
        .ok_or_else(|| command_node.create_diagnostic(ConfigError::InvalidCommand))
}

/// Splits `command_line` at unquoted spaces. On Windows a backslash separates directories, and
/// escapes nothing. Returns no arguments if a quote is not closed.
fn split_command_line(command_line: &str, is_windows: bool) -> Vec<String> {
    // No argument can contain NUL, so it can stand for a backslash while `shlex` runs.
    let backslash_substitute = if is_windows { "\0" } else { "\\" };
    let arguments = shlex::split(&command_line.replace('\\', backslash_substitute));
    arguments
        .iter()
        .flatten()
        .map(|argument| argument.replace(backslash_substitute, "\\"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::split_command_line;

    #[test]
    fn backslash_is_literal_only_on_windows() {
        assert_eq!(
            split_command_line(r#""C:\Program Files\pass.exe" show \\nas\keys\ 'a\b c'"#, true),
            [r"C:\Program Files\pass.exe", "show", r"\\nas\keys\", r"a\b c"]
        );
        assert_eq!(split_command_line(r"cat my\ vault 'a\b'", false), ["cat", "my vault", r"a\b"]);
    }
}
