//! A starting position that a scenario specifies.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::state::{StandingOrders, State};
use crate::rules::{BySide, SideColor};

pub const MAX_ARMY_FIGURE_COUNT: u32 = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StartPosition {
    #[serde(rename = "squares", with = "super::stored_board")]
    pub board: Board,
    /// The initiative winner. If `None`, the initiative is rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "first")]
    pub initiative_winner: Option<SideColor>,
    /// The side to move. Defaults to the initiative winner.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "next")]
    pub next_side: Option<SideColor>,
    pub round: u32,
    #[serde(rename = "lost")]
    pub loss_counts: BySide<u8>,
}

impl Default for StartPosition {
    fn default() -> Self {
        Self {
            board: Board::default(),
            initiative_winner: None,
            next_side: None,
            round: 1,
            loss_counts: BySide::default(),
        }
    }
}

impl From<&State> for StartPosition {
    fn from(
        &State { board, initiative_winner: first_side, next_side, round, loss_counts, .. }: &State,
    ) -> Self {
        Self {
            board,
            initiative_winner: Some(first_side),
            next_side: Some(next_side),
            round,
            loss_counts,
        }
    }
}

impl StartPosition {
    pub fn to_state(
        &self,
        first_side: SideColor,
        standing_orders: BySide<StandingOrders>,
    ) -> State {
        let Self { board, next_side, round, loss_counts, .. } = *self;
        State {
            initiative_winner: first_side,
            loss_counts,
            next_side: next_side.unwrap_or(first_side),
            round,
            board,
            standing_orders,
        }
    }
}
