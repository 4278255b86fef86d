//! One turn's orders: rolls and actions, declared before the dice exist.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::roll::DeclaredRoll;
use crate::format::SeatName;

pub const MAX_ACTIONS_PER_TURN: usize = 100;
pub const MAX_LIST_ITEM_COUNT: usize = 1_000;
pub const MAX_PURPOSE_LENGTH: usize = 200;
pub const MAX_ITEM_TEXT_LENGTH: usize = 80;
/// The maximum number of dice that one side's orders may need, with every reroll and explosion.
pub const MAX_DICE_PER_TURN: u64 = 100_000;
/// A line of orders, or a report's fingerprint, starts with one of these and a colon. So does
/// `actions`, which is not reserved, since it may end a label, as in `Enemy actions: d6`.
pub const RESERVED_ORDER_KEYS: [&str; 17] = [
    "game",
    "turn",
    "side",
    "luck",
    "say",
    "concede",
    "propose",
    "agree",
    "submit",
    "next",
    "rolls",
    "for",
    "dice",
    "draw",
    "from",
    "shuffle",
    "fingerprint",
];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "next")]
    pub next_side: Option<SeatName>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "rolls")]
    pub declared_rolls: Vec<DeclaredRoll>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
    #[serde(skip)]
    pub next_side_line_number: u32,
}

impl Orders {
    /// Returns the rolls and then the actions, in the order of their execution.
    pub fn list_rolls_and_actions(&self) -> Vec<Action> {
        self.declared_rolls
            .iter()
            .cloned()
            .map(Action::from)
            .chain(self.actions.iter().cloned())
            .collect()
    }
}
