//! The index of a seat.

use super::header::Seat;

/// An index into a game's seats, which include any referee. It indexes a slice of seats directly.
///
/// A rule set has no seats: it identifies its sides by `SideId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatIndex(usize);

impl SeatIndex {
    pub(crate) const fn new(seat_index: usize) -> Self {
        Self(seat_index)
    }

    /// Returns the 0-based index of the seat in the game's header.
    pub const fn index(self) -> usize {
        self.0
    }

    /// Returns the indices of `seat_count` seats, in seat order.
    pub(crate) fn iter_all(seat_count: usize) -> impl Iterator<Item = Self> {
        (0..seat_count).map(Self)
    }
}

/// Lets `$index` index a slice or a `Vec` of `$element`. The element type is fixed, so that a
/// seat's index cannot be applied to a list of sides, or a side's to a list of seats.
macro_rules! impl_index {
    ($index:ty => $element:ty) => {
        impl_index!($index => $element, [$element]);
        impl_index!($index => $element, Vec<$element>);
    };
    ($index:ty => $element:ty, $list:ty) => {
        impl std::ops::Index<$index> for $list {
            type Output = $element;

            #[inline]
            fn index(&self, index: $index) -> &$element {
                &self[index.index()]
            }
        }

        impl std::ops::IndexMut<$index> for $list {
            #[inline]
            fn index_mut(&mut self, index: $index) -> &mut $element {
                &mut self[index.index()]
            }
        }
    };
}
pub(crate) use impl_index;

impl_index!(SeatIndex => Seat);
