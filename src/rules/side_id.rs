//! The identifier of a side.

use std::fmt;

use crate::format::{SeatName, impl_index};

/// A side of a rule set. It indexes [`Engine::sides`](super::Engine::sides) directly, and is
/// displayed as that index. A referee has a [`SeatIndex`](crate::SeatIndex), but is not a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct SideId(usize);

impl SideId {
    /// Returns the side at the 0-based `side_index` in the scenario's order. Methods that take a side
    /// may panic if the scenario has no side at that index.
    pub const fn new(side_index: usize) -> Self {
        Self(side_index)
    }

    /// Returns the side's 0-based index in the scenario's order.
    pub const fn index(self) -> usize {
        self.0
    }

    /// Returns the sides of a scenario that has `side_count` sides, in order.
    pub fn iter_all(side_count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..side_count).map(Self)
    }
}

impl fmt::Display for SideId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl_index!(SideId => SeatName);
