//! The board's geometry (A1, A30). Red's baseline is rank 1, and Blue's rank 8.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rules::SideColor;

/// A square or hex: 0 is a1, 1 is b1, and 63 is h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    pub fn new(file_index: usize, rank_index: usize) -> Self {
        Self((rank_index * 8 + file_index) as u8)
    }

    pub fn parse(square_name: &str) -> Option<Self> {
        match *square_name.as_bytes() {
            [file_letter @ b'a'..=b'h', rank_digit @ b'1'..=b'8'] => {
                Some(Self((rank_digit - b'1') * 8 + file_letter - b'a'))
            }
            _ => None,
        }
    }

    pub fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    pub fn file(self) -> usize {
        self.index() % 8
    }

    pub fn rank(self) -> usize {
        self.index() / 8
    }

    /// Returns this square in the coordinates of `side`, whose near left corner is a1.
    pub fn to_side_coordinates(self, side: SideColor) -> Self {
        if side == SideColor::Red { self } else { Self(63 - self.0) }
    }

    /// Returns the next square toward the baseline of `side`, if it is on the board (A22).
    pub fn step_toward_baseline(self, side: SideColor) -> Option<Self> {
        Some(Self(self.to_side_coordinates(side).0.checked_sub(8)?).to_side_coordinates(side))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 8), self.rank() + 1)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let square_name = <&str>::deserialize(deserializer)?;
        Self::parse(square_name).ok_or_else(|| de::Error::custom(InvalidSquareNameError))
    }
}

/// Stored text that is not the name of a square.
pub struct InvalidSquareNameError;

/// A set of squares, iterated from a1 to h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquareSet(u64);

const FILE_A_MASK: u64 = 0x0101_0101_0101_0101;
const FILE_H_MASK: u64 = FILE_A_MASK << 7;
/// On hexes, files b, d, f and h are offset half a hex toward Blue (AQ24).
const OFFSET_HEX_FILES_MASK: u64 = FILE_A_MASK * 0b1010_1010;

impl SquareSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    pub fn is_non_empty(self) -> bool {
        self.0 != 0
    }

    pub fn count_squares(self) -> u32 {
        self.0.count_ones()
    }

    pub fn set_membership(&mut self, square: Square, is_member: bool) {
        self.0 = self.0 & !(1 << square.index()) | u64::from(is_member) << square.index();
    }

    pub fn iter(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let lowest_square =
                self.is_non_empty().then(|| Square(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(lowest_square)
        })
    }

    /// Returns the square with the highest index.
    pub fn last(self) -> Option<Square> {
        self.0.checked_ilog2().map(|square_index| Square(square_index as u8))
    }

    /// Returns the subset in the westernmost occupied file if `is_westernmost`, else in the easternmost.
    pub fn filter_to_outermost_file(self, is_westernmost: bool) -> Self {
        let occupied_files_mask = [32, 16, 8].iter().fold(self.0, |folded_bits, shift_bit_count| {
            folded_bits | folded_bits >> shift_bit_count
        }) as u8;
        let board_column_index = if is_westernmost {
            occupied_files_mask.trailing_zeros() % 8
        } else {
            occupied_files_mask.checked_ilog2().unwrap_or(0)
        };
        Self(self.0 & FILE_A_MASK << board_column_index)
    }

    /// Returns the squares adjacent to this set: 4 directions on squares (A10, A11, AQ8), 6 on hexes.
    pub fn get_neighbours(self, is_hex_grid: bool) -> Self {
        let shift_sideways = |square_bits: u64| {
            (square_bits << 1 & !FILE_A_MASK) | (square_bits >> 1 & !FILE_H_MASK)
        };
        let orthogonal_bits = self.0 << 8 | self.0 >> 8 | shift_sideways(self.0);
        let get_diagonal_bits = || {
            shift_sideways(self.0 & OFFSET_HEX_FILES_MASK) << 8
                | shift_sideways(self.0 & !OFFSET_HEX_FILES_MASK) >> 8
        };
        Self(if is_hex_grid { orthogonal_bits | get_diagonal_bits() } else { orthogonal_bits })
    }

    /// Returns this set, and its neighbours that are in `passable_squares`.
    pub fn add_passable_neighbours(self, passable_squares: Self, is_hex_grid: bool) -> Self {
        self | self.get_neighbours(is_hex_grid) & passable_squares
    }
}

impl From<Square> for SquareSet {
    fn from(square: Square) -> Self {
        Self(1 << square.index())
    }
}

impl BitOr for SquareSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SquareSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for SquareSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
