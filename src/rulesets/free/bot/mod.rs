//! The bot.

use crate::rulesets::free::model::Orders;

/// Only the players know what their game calls for, so the bot rolls nothing and passes the turn.
pub fn make_empty_orders() -> Orders {
    Orders::default()
}
