//! A roll, a draw or a shuffle that uses no component.

use serde::{Deserialize, Serialize};

use crate::dice::Expression;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DeclaredRoll {
    #[serde(rename = "for")]
    pub purpose: String,
    #[serde(flatten)]
    pub kind: RollDrawOrShuffle,
    #[serde(skip)]
    pub line_number: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum RollDrawOrShuffle {
    Dice {
        #[serde(rename = "dice")]
        expression: Expression,
    },
    DrawFromList {
        #[serde(rename = "draw")]
        draw_count: u32,
        #[serde(rename = "from")]
        items: Vec<String>,
    },
    Shuffle {
        #[serde(rename = "shuffle")]
        items: Vec<String>,
    },
}
