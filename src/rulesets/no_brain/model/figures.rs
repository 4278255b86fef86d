//! The kinds of figure, and groups of them.

use std::collections::BTreeMap;
use std::ops::{Add, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize, Serializer};

use crate::input::{Keyword, keywords};

keywords! {
    /// All but projectile figures are melee figures under the rules (AQ1, AQ25, AQ27). In orders
    /// and reports, "melee" means only `Melee`. The last three are the types that a scenario adds,
    /// in its order; `TypeNames` has their names.
    Figure, "a kind of figure" {
        Chief = "chief",
        Huscarl = "huscarl",
        Cavalry = "cavalry",
        Melee = "melee",
        Projectile = "projectile",
        Added1 = "type-1",
        Added2 = "type-2",
        Added3 = "type-3",
    }
}

impl Figure {
    /// One for each byte of a [`FigureGroup`].
    pub const KIND_COUNT: usize = 8;
    pub const BUILT_IN_KIND_COUNT: usize = 5;
    /// The order in which the figures of one attack roll (AQ35).
    pub const ATTACK_ROLL_ORDER: [Self; Self::KIND_COUNT] = [
        Self::Chief,
        Self::Cavalry,
        Self::Melee,
        Self::Projectile,
        Self::Added1,
        Self::Added2,
        Self::Added3,
        Self::Huscarl,
    ];

    pub fn is_scenario_added_kind(self) -> bool {
        self as usize >= Self::BUILT_IN_KIND_COUNT
    }
}

/// A count for each kind of figure. Arithmetic saturates at 0 and 255. The counts fill one
/// `u64`, so that one operation processes all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "BTreeMap<Figure, u8>")]
pub struct FigureGroup([u8; Figure::KIND_COUNT]);

impl FigureGroup {
    /// In a selection of figures, the count that means all figures of that kind.
    pub const ALL_OF_KIND_WILDCARD: u8 = u8::MAX;
    /// The selection of every figure on a square.
    pub const ALL_FIGURES_SELECTION: Self = Self::from_packed_counts(u64::MAX);

    pub fn from_single_kind(figure_kind: Figure, figure_count: u8) -> Self {
        Self::from_packed_counts(u64::from(figure_count) << (8 * figure_kind as u8))
    }

    /// Returns the selection of all figures of `figure_kinds`.
    pub fn select_all_of_kinds(figure_kinds: impl Iterator<Item = Figure>) -> Self {
        figure_kinds.fold(Self::default(), |accumulated_selection, figure_kind| {
            accumulated_selection + Self::from_single_kind(figure_kind, Self::ALL_OF_KIND_WILDCARD)
        })
    }

    pub fn count_figures(self) -> u32 {
        const EVEN_BYTES_MASK: u64 = 0x00FF_00FF_00FF_00FF;
        let byte_pair_sums = (self.to_packed_counts() & EVEN_BYTES_MASK)
            + (self.to_packed_counts() >> 8 & EVEN_BYTES_MASK);
        (byte_pair_sums.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Iterates over the kinds with a non-zero count, with their counts.
    pub fn iter_kind_counts(self) -> impl Iterator<Item = (Figure, u8)> {
        Figure::ALL.iter().copied().zip(self.0).filter(|&(_, figure_count)| figure_count > 0)
    }

    pub fn iter_kind_of_each_figure(self) -> impl Iterator<Item = Figure> {
        self.iter_kind_counts().flat_map(|(figure_kind, figure_count)| {
            std::iter::repeat_n(figure_kind, figure_count.into())
        })
    }

    pub fn filter_by_kind(self, figure_kind: Figure) -> Self {
        self.filter_by_kinds(Self::from_single_kind(figure_kind, Self::ALL_OF_KIND_WILDCARD))
    }

    /// Keeps the kinds of `kind_selection`, which is a result of [`Self::select_all_of_kinds`].
    pub fn filter_by_kinds(self, kind_selection: Self) -> Self {
        Self::from_packed_counts(self.to_packed_counts() & kind_selection.to_packed_counts())
    }

    /// Returns the minimum of this selection and `available_figures`, for each kind.
    pub fn clamp_to(self, available_figures: Self) -> Self {
        Self::from_packed_counts(
            self.to_packed_counts() - (self - available_figures).to_packed_counts(),
        )
    }

    /// Replaces "all" in this selection with counts from `available_figures`. The result may exceed it.
    pub fn resolve_selection(self, available_figures: Self) -> Self {
        if self == Self::ALL_FIGURES_SELECTION {
            return available_figures;
        }
        let resolve_count = |(figure_kind, requested_count)| {
            if requested_count == Self::ALL_OF_KIND_WILDCARD {
                available_figures[figure_kind].max(1)
            } else {
                requested_count
            }
        };
        self.iter_kind_counts().fold(Self::default(), |total_figures, kind_and_count| {
            total_figures + Self::from_single_kind(kind_and_count.0, resolve_count(kind_and_count))
        })
    }

    /// Returns the selection of this group among `square_figures`, as the reader of orders stores it.
    pub fn to_selection_with_wildcards(mut self, square_figures: Self) -> Self {
        if self == square_figures {
            return Self::ALL_FIGURES_SELECTION;
        }
        if self[Figure::Chief] > 0 {
            self[Figure::Chief] = Self::ALL_OF_KIND_WILDCARD;
        }
        self
    }

    const fn from_packed_counts(packed_counts: u64) -> Self {
        Self(packed_counts.to_le_bytes())
    }

    fn to_packed_counts(self) -> u64 {
        u64::from_le_bytes(self.0)
    }
}

impl Index<Figure> for FigureGroup {
    type Output = u8;

    fn index(&self, figure_kind: Figure) -> &u8 {
        &self.0[figure_kind as usize]
    }
}

impl IndexMut<Figure> for FigureGroup {
    fn index_mut(&mut self, figure_kind: Figure) -> &mut u8 {
        &mut self.0[figure_kind as usize]
    }
}

impl Add for FigureGroup {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        // Saturating addition for each byte: a + b = 255 - ((255 - a) - b).
        Self::from_packed_counts(
            !(Self::from_packed_counts(!self.to_packed_counts()) - other).to_packed_counts(),
        )
    }
}

impl Sub for FigureGroup {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        // Each byte's top bit is handled separately, so that no borrow crosses into the next byte.
        const HIGH_BITS_MASK: u64 = 0x8080_8080_8080_8080;
        let (minuend, subtrahend) = (self.to_packed_counts(), other.to_packed_counts());
        let wrapping_difference = ((minuend | HIGH_BITS_MASK) - (subtrahend & !HIGH_BITS_MASK))
            ^ ((minuend ^ !subtrahend) & HIGH_BITS_MASK);
        let underflow_bits = ((!minuend & subtrahend)
            | (!(minuend ^ subtrahend) & wrapping_difference))
            & HIGH_BITS_MASK;
        Self::from_packed_counts(wrapping_difference & !((underflow_bits >> 7) * 0xFF))
    }
}

impl FromIterator<Figure> for FigureGroup {
    fn from_iter<I: IntoIterator<Item = Figure>>(figure_kinds: I) -> Self {
        figure_kinds.into_iter().fold(Self::default(), |figure_group, figure_kind| {
            figure_group + Self::from_single_kind(figure_kind, 1)
        })
    }
}

impl From<BTreeMap<Figure, u8>> for FigureGroup {
    fn from(kind_count_map: BTreeMap<Figure, u8>) -> Self {
        kind_count_map.into_iter().fold(
            Self::default(),
            |total_figures, (figure_kind, figure_count)| {
                total_figures + Self::from_single_kind(figure_kind, figure_count)
            },
        )
    }
}

impl Serialize for FigureGroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter_kind_counts())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_saturates_each_count_independently() {
        let make_group = |first_count, second_count| {
            FigureGroup([
                first_count,
                second_count,
                first_count,
                first_count,
                second_count,
                first_count,
                second_count,
                second_count,
            ])
        };
        for (first_count, second_count) in (0..=u8::MAX).flat_map(|first_count| {
            (0..=u8::MAX).map(move |second_count| (first_count, second_count))
        }) {
            let (left_group, right_group) =
                (make_group(first_count, second_count), make_group(second_count, first_count));
            assert_eq!(
                left_group + right_group,
                make_group(
                    first_count.saturating_add(second_count),
                    first_count.saturating_add(second_count)
                )
            );
            assert_eq!(
                left_group - right_group,
                make_group(
                    first_count.saturating_sub(second_count),
                    second_count.saturating_sub(first_count)
                )
            );
            assert_eq!(
                left_group.clamp_to(right_group),
                make_group(first_count.min(second_count), first_count.min(second_count))
            );
            assert_eq!(
                left_group.count_figures(),
                4 * u32::from(first_count) + 4 * u32::from(second_count)
            );
        }
    }
}
