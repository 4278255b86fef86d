//! Reads values of the configuration file, without quoting a password that was written there.

use std::time::Duration;

use super::error::ConfigError;
use crate::format::parse_duration_seconds;
use crate::input::{
    Diagnostic, DiagnosticKind, Diagnostics, FieldReader, MapEntry, YamlNode, find_closest_spelling,
};

/// Parses the text of `setting_node`. The error of `parse_text` is dropped if it could quote a password.
pub fn parse_setting_redacting_passwords<Value, Kind: Into<DiagnosticKind>>(
    setting_node: &YamlNode,
    parse_text: impl FnOnce(&str) -> Result<Value, Kind>,
) -> Result<Value, Diagnostic> {
    let unredacted_setting_text = setting_node.as_text()?;
    parse_text(unredacted_setting_text).map_err(|parse_error| {
        match has_password_key(unredacted_setting_text) {
            true => setting_node.create_diagnostic(ConfigError::PasswordInFile),
            false => setting_node.create_diagnostic(parse_error),
        }
    })
}

pub fn parse_duration_setting_seconds(duration_node: &YamlNode) -> Result<u32, Diagnostic> {
    parse_setting_redacting_passwords(duration_node, parse_duration_seconds)
}

pub fn parse_nonzero_duration(duration_node: &YamlNode) -> Result<Duration, Diagnostic> {
    match parse_duration_setting_seconds(duration_node)? {
        0 => Err(duration_node.create_diagnostic(ConfigError::ZeroDuration)),
        duration_seconds => Ok(Duration::from_secs(duration_seconds.into())),
    }
}

/// [`FieldReader::diagnose_unknown_keys`], but no key is quoted: a typo can turn a password into one.
pub fn report_unknown_keys(field_reader: FieldReader, diagnostics: &mut Diagnostics) {
    for MapEntry { normalized_key: unknown_key, key_line_number: line_number, .. } in
        field_reader.list_unread_entries()
    {
        let is_typo =
            find_closest_spelling(unknown_key, field_reader.get_requested_keys().iter().copied())
                .is_some();
        diagnostics.add(if has_password_key(unknown_key) && !is_typo {
            Diagnostic::new(*line_number, ConfigError::PasswordInFile)
        } else {
            Diagnostic::new(*line_number, ConfigError::UnknownKey)
                .with_suggestion_or_choices(unknown_key, field_reader.get_requested_keys())
        });
    }
}

/// Replaces `diagnostic` if the input that it quotes has a password.
pub fn redact_password_in_diagnostic(diagnostic: Diagnostic) -> Diagnostic {
    match &diagnostic.kind {
        DiagnosticKind::InvalidYaml { reason: quoted_input }
        | DiagnosticKind::DuplicateKey { key: quoted_input, .. }
        | DiagnosticKind::UnknownKey { key: quoted_input }
        | DiagnosticKind::InvalidNumber { raw: quoted_input, .. }
        | DiagnosticKind::UnknownName { raw: quoted_input, .. }
        | DiagnosticKind::AmbiguousName { raw: quoted_input, .. }
            if has_password_key(quoted_input) =>
        {
            Diagnostic::new(diagnostic.line, ConfigError::PasswordInFile)
        }
        _ => diagnostic,
    }
}

/// Whether the user's input has a `password` key, even one that lacks its colon or comma.
fn has_password_key(input_text: &str) -> bool {
    !["password-env", "password-command"].contains(&input_text)
        && input_text.to_lowercase().contains("passw")
}

pub fn parse_environment_variable_name(variable_name_node: &YamlNode) -> Result<&str, Diagnostic> {
    let is_valid_variable_name = |variable_name: &&str| {
        variable_name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
    };
    Some(variable_name_node.as_text()?)
        .filter(is_valid_variable_name)
        .ok_or_else(|| variable_name_node.create_diagnostic(ConfigError::InvalidVariableName))
}

/// Returns `None` if the variable `variable_name` is unset or empty.
pub fn read_environment_variable(variable_name: &str) -> Option<String> {
    std::env::var(variable_name).ok().filter(|value| !value.is_empty())
}
