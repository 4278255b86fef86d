//! The two sides of a battle.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::side_id::SideId;
use crate::format::SeatName;
use crate::input::{Keyword, keywords};

keywords! {
    /// Red's edge is at the bottom of the board, and Blue's at the top.
    SideColor, "a side" { Red = "red", Blue = "blue" }
}

impl SideColor {
    pub const NAMES: [&str; 2] = ["red", "blue"];

    pub fn list_side_names() -> Vec<SeatName> {
        Self::ALL.iter().filter_map(|side_color| side_color.name().parse().ok()).collect()
    }

    pub fn from_side_id(side: SideId) -> Self {
        Self::ALL[side.index()]
    }

    pub fn to_side_id(self) -> SideId {
        SideId::new(self.to_index())
    }

    /// Returns 0 for Red and 1 for Blue, as scenes and two-element arrays number the sides.
    pub fn to_index(self) -> usize {
        self as usize
    }

    pub fn get_enemy(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }
}

impl fmt::Display for SideColor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Red { "Red" } else { "Blue" })
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BySide<T> {
    pub blue: T,
    pub red: T,
}

impl<T> Index<SideColor> for BySide<T> {
    type Output = T;

    fn index(&self, side_color: SideColor) -> &T {
        if side_color == SideColor::Red { &self.red } else { &self.blue }
    }
}

impl<T> IndexMut<SideColor> for BySide<T> {
    fn index_mut(&mut self, side_color: SideColor) -> &mut T {
        if side_color == SideColor::Red { &mut self.red } else { &mut self.blue }
    }
}

/// The display names of the two sides.
#[derive(Clone)]
pub struct SideDisplayNames([String; 2]);

impl SideDisplayNames {
    pub fn from_sides(side_names: &[SeatName]) -> Self {
        Self(std::array::from_fn(|side_index| side_names[side_index].to_display_name()))
    }

    pub fn to_array(&self) -> [String; 2] {
        self.0.clone()
    }
}

impl Default for SideDisplayNames {
    fn default() -> Self {
        Self([SideColor::Red, SideColor::Blue].map(|side_color| side_color.to_string()))
    }
}

impl Index<SideColor> for SideDisplayNames {
    type Output = String;

    fn index(&self, side_color: SideColor) -> &String {
        &self.0[side_color.to_index()]
    }
}
