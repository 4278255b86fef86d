//! The hint of a diagnostic, as data.

use std::fmt;
use std::sync::Arc;

/// How to fix an input error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiagnosticHint {
    /// The default for the diagnostic's kind, if any. A `DomainErrorKind` supplies its own.
    DefaultForKind,
    /// The default for the diagnostic's kind, or this hint if the kind has none.
    KindDefaultOrCustom(CustomHint),
    /// The valid value that the input is a misspelling of.
    SpellingSuggestion(String),
    /// All valid values. Empty if no value is allowed.
    ValidChoices(Vec<String>),
    Custom(CustomHint),
}

/// A hint of a type that a higher layer defines. It is formatted only when shown or compared.
#[derive(Clone)]
pub struct CustomHint(Arc<dyn fmt::Display + Send + Sync>);

impl CustomHint {
    pub(super) fn new(hint: impl fmt::Display + Send + Sync + 'static) -> Self {
        Self(Arc::new(hint))
    }
}

impl fmt::Display for CustomHint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Debug for CustomHint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}", self.to_string())
    }
}

impl PartialEq for CustomHint {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for CustomHint {}
