//! Prints the error of a failed command.

use serde::Serialize;
use serde_json::json;

use super::OutputWriter;
use crate::cli::ExitStatus;
use crate::document::replace_unsafe_chars;
use crate::game::Error;
use crate::input::Diagnostic;

impl OutputWriter<'_> {
    /// Prints `error` to standard error only.
    pub fn print_error_to_stderr(&self, error: &Error) -> ExitStatus {
        match error {
            Error::InvalidInput(_) => self.process_context.stderr.print_text(&format!(
                "{}error: refused, because of the errors above.\n",
                replace_unsafe_chars(&self.process_context.relativize_paths(&error.to_string()))
            )),
            _ if error.to_string().ends_with('?') => self.print_hint(&format!("error: {error}")),
            _ => self.print_hint(&format!("error: {}.", error.to_string().trim_end_matches('.'))),
        }
        ExitStatus::Failure
    }

    /// Calls `print_error_to_stderr`, and also writes `error` to standard output if the format is
    /// JSON.
    pub fn report_error(&self, error: &Error) -> ExitStatus {
        if self.is_json() {
            let _ = self.write_json_to_stdout(&self.error_to_json(error));
        }
        self.print_error_to_stderr(error)
    }

    pub fn error_to_json(&self, error: &Error) -> serde_json::Value {
        #[derive(Serialize)]
        struct LocatedDiagnostic<'a> {
            #[serde(rename = "input")]
            input_name: &'a str,
            #[serde(flatten)]
            diagnostic: &'a Diagnostic,
        }
        let diagnostics_per_input =
            if let Error::InvalidInput(invalid_inputs) = error { &invalid_inputs[..] } else { &[] };
        let diagnostics = diagnostics_per_input.iter().flat_map(|input_diagnostics| {
            input_diagnostics.diagnostics.iter().map(|diagnostic| LocatedDiagnostic {
                input_name: &input_diagnostics.source_name,
                diagnostic,
            })
        });
        let error_message = self.process_context.relativize_paths(&error.to_string());
        json!({"ok": false, "error": error_message.trim_end(), "faults": diagnostics.collect::<Vec<_>>()})
    }
}
