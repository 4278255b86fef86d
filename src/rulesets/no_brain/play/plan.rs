//! Orders that have passed validation.

use crate::rules::SideColor;
use crate::rulesets::no_brain::model::{
    Advance, Attack, Board, Move, StandingOrders, SweepDirection,
};

/// Legal orders.
pub struct Plan {
    pub side: SideColor,
    /// Each has its selection resolved to exact counts.
    pub moves: Vec<Move>,
    /// The board after the moves.
    pub board_after_moves: Board,
    /// Each has its selection resolved to exact counts.
    pub attacks: Vec<Attack>,
    pub post_combat_advance_orders: Vec<Advance>,
    pub combat_sweep_direction: SweepDirection,
    /// The new standing orders, if any changed.
    pub changed_standing_orders: Option<StandingOrders>,
}
