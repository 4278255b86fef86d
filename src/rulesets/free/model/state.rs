//! The scenario, and the position between two turns.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::component_state::ComponentState;
use crate::format::SeatName;
use crate::input::keywords;
use crate::rules::SlotKnowledge;

pub const SIDE_COUNT_RANGE: RangeInclusive<usize> = 2..=12;
/// The reserved name that stands for all sides at once.
pub const EVERYONE_KEYWORD: &str = "everyone";
/// The name that stands for whichever side orders first. It is reserved only with [`TurnOrder::Any`].
pub const ANY_SIDE_KEYWORD: &str = "any";

keywords!(TurnOrder, "a turn order" { Rotate = "rotate", Sealed = "sealed", Any = "any" });

impl TurnOrder {
    /// Returns the reserved name that gets the turn when no side is named, unless the turn rotates.
    pub fn get_default_next_side(self) -> Option<SeatName> {
        match self {
            Self::Rotate => None,
            Self::Sealed => EVERYONE_KEYWORD.parse().ok(),
            Self::Any => ANY_SIDE_KEYWORD.parse().ok(),
        }
    }

    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Options {
    #[serde(rename = "sides")]
    pub side_names: Vec<SeatName>,
    /// A side, [`EVERYONE_KEYWORD`] or [`ANY_SIDE_KEYWORD`].
    #[serde(rename = "first")]
    pub first_side: SeatName,
    #[serde(default, rename = "turn-order", skip_serializing_if = "TurnOrder::is_default")]
    pub turn_order: TurnOrder,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    /// A side, [`EVERYONE_KEYWORD`] or [`ANY_SIDE_KEYWORD`].
    #[serde(rename = "next")]
    pub next_side: SeatName,
    /// The last side to take a turn alone. After a sealed turn, play passes on from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "last")]
    pub last_solo_side: Option<SeatName>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    #[serde(rename = "out")]
    pub withdrawn_sides: BTreeSet<SeatName>,
    #[serde(flatten)]
    pub component_state: ComponentState,
    #[serde(skip)]
    pub viewer_slot_knowledge: SlotKnowledge,
}

impl Options {
    /// Whether `side_name` stands for whichever side orders first.
    pub fn is_any_side_keyword(&self, side_name: &SeatName) -> bool {
        self.turn_order == TurnOrder::Any && side_name.as_str() == ANY_SIDE_KEYWORD
    }

    pub fn get_side_display_name(&self, side: &SeatName) -> String {
        side.with_display_name_from(&self.side_names).to_display_name()
    }

    pub fn get_initial_state(&self, component_state: ComponentState) -> State {
        State {
            next_side: self.first_side.clone(),
            last_solo_side: None,
            withdrawn_sides: BTreeSet::new(),
            component_state,
            viewer_slot_knowledge: SlotKnowledge::default(),
        }
    }

    pub fn list_active_sides<'a>(&'a self, state: &'a State) -> impl Iterator<Item = &'a SeatName> {
        self.side_names.iter().filter(|side| !state.withdrawn_sides.contains(side))
    }
}
