//! Errors in orders and scenarios, each with its line number and a hint.

mod hint;
mod kind;
mod subject;

use std::fmt::Display;

use self::hint::CustomHint;
pub use self::hint::DiagnosticHint;
pub use self::kind::{DiagnosticKind, LineRange, MarkupKind};
pub use self::subject::{AttachmentNames, OrderSet, OrderSets};
use super::spelling::find_closest_spelling;
pub use crate::domain_error::{DomainError, DomainErrorKind};

/// One error in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The line in the user's input, from 1, or 0 if the error has no single line.
    pub line: u32,
    /// The cause, with the values that its message names.
    pub kind: DiagnosticKind,
    /// The number of the game rule that is broken.
    pub rule: Option<&'static str>,
    pub(crate) hint: DiagnosticHint,
    /// Whether the reader has only mail, and cannot follow a hint that names a command or flag.
    pub(crate) is_for_guest: bool,
}

impl Diagnostic {
    /// A diagnostic with the default hint of `diagnostic_kind`.
    #[doc(hidden)]
    pub fn new(line_number: u32, diagnostic_kind: impl Into<DiagnosticKind>) -> Self {
        let diagnostic_kind = diagnostic_kind.into();
        let rule_number = if let DiagnosticKind::Domain(domain_error) = &diagnostic_kind {
            domain_error.get_broken_rule_id()
        } else {
            None
        };
        Self {
            line: line_number,
            kind: diagnostic_kind,
            rule: rule_number,
            hint: DiagnosticHint::DefaultForKind,
            is_for_guest: false,
        }
    }

    /// Returns the error's text, without its line number, rule or hint.
    pub fn get_message(&self) -> String {
        self.kind.to_string()
    }

    #[must_use]
    pub(crate) fn with_rule_number(self, rule_number: &'static str) -> Self {
        Self { rule: Some(rule_number), ..self }
    }

    #[must_use]
    pub(crate) fn with_hint(self, hint: impl Display + Send + Sync + 'static) -> Self {
        Self { hint: DiagnosticHint::Custom(CustomHint::new(hint)), ..self }
    }

    /// Sets `hint` unless the diagnostic already has one.
    #[must_use]
    pub(crate) fn with_fallback_hint(self, hint: impl Display + Send + Sync + 'static) -> Self {
        match self.hint {
            DiagnosticHint::DefaultForKind => {
                Self { hint: DiagnosticHint::KindDefaultOrCustom(CustomHint::new(hint)), ..self }
            }
            _ => self,
        }
    }

    /// Suggests the one of `valid_choices` that `raw_text` is a misspelling of, or else lists them all.
    #[must_use]
    pub(crate) fn with_suggestion_or_choices(self, raw_text: &str, valid_choices: &[&str]) -> Self {
        match find_closest_spelling(raw_text, valid_choices.iter().copied()) {
            Some(suggested_spelling) => self.with_suggestion(suggested_spelling),
            None => {
                let valid_choice_names =
                    valid_choices.iter().map(|&valid_choice| valid_choice.into()).collect();
                Self { hint: DiagnosticHint::ValidChoices(valid_choice_names), ..self }
            }
        }
    }

    #[must_use]
    pub(crate) fn with_suggestion(self, suggested_spelling: &str) -> Self {
        Self { hint: DiagnosticHint::SpellingSuggestion(suggested_spelling.into()), ..self }
    }

    /// Replaces a hint that names a command or a flag, for a player who has only mail.
    pub(crate) fn enable_guest_hints(&mut self) {
        self.is_for_guest = true;
    }
}

/// The diagnostics collected so far. Parsing continues after an error, so that one reply lists all.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Returns the value of `result`, or records its error and returns `None`.
    pub fn ok_or_record<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.add(diagnostic)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the diagnostics sorted by line, without duplicates.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.0.sort_by_key(|diagnostic| diagnostic.line);
        self.0.dedup();
        self.0
    }

    /// Returns `success_value` if no diagnostic was recorded.
    ///
    /// # Errors
    /// The diagnostics, sorted by line.
    pub fn into_result<T>(self, success_value: Option<T>) -> Result<T, Vec<Diagnostic>> {
        success_value.filter(|_| self.is_empty()).ok_or_else(|| self.into_sorted())
    }
}
