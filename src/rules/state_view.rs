//! The receiver of a rule set's queries about a position.

use super::traits::Rules;

/// A position together with its scenario. Each rule set adds its own methods.
pub struct StateView<'a, R: Rules> {
    pub rules: &'a R,
    pub state: &'a R::State,
}

// Deriving these would require `R: Copy`.
impl<R: Rules> Clone for StateView<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules> Copy for StateView<'_, R> {}
