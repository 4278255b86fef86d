//! A type-erased error, which passes a higher layer's error (a rule set's) through lower layers.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// An error enum that a rule set or another input parser defines.
pub trait DomainErrorKind: fmt::Display + fmt::Debug + Any + Send + Sync {
    /// Returns how to fix the error.
    fn get_hint(&self) -> Option<String> {
        None
    }

    /// Returns the number of the game rule that is broken, such as `A1`.
    fn get_broken_rule_id(&self) -> Option<&'static str> {
        None
    }
}

/// An error that a rule set or a command defines. `Display` writes its message.
#[derive(Clone, Debug)]
pub struct DomainError(Arc<dyn DomainErrorKind>);

impl DomainError {
    pub(crate) fn downcast_ref<Kind: DomainErrorKind>(&self) -> Option<&Kind> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Returns how to fix the error, if its kind has advice.
    pub fn get_hint(&self) -> Option<String> {
        self.0.get_hint()
    }

    /// Returns the number of the game rule that is broken, such as `A1`.
    pub fn get_broken_rule_id(&self) -> Option<&'static str> {
        self.0.get_broken_rule_id()
    }
}

#[doc(hidden)]
impl<Kind: DomainErrorKind> From<Kind> for DomainError {
    fn from(error_kind: Kind) -> Self {
        Self(Arc::new(error_kind))
    }
}

impl fmt::Display for DomainError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl std::error::Error for DomainError {}

impl PartialEq for DomainError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for DomainError {}
