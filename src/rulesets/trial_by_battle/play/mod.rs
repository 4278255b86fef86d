//! Checking orders and playing a turn.

mod action;
mod arrival;
mod campaign;
mod check;
mod collision;
mod contact;
mod crossing;
mod deploy;
mod movement;
mod odds;
mod placement;
mod resolved_move;
mod shooting;
mod turn;
mod victory;

pub use self::check::{PlannedMove, ValidatedTurnPlan};
pub use self::deploy::get_initial_facing;

pub use self::odds::{AttackOdds, DefenceCrossingOdds};
pub use self::resolved_move::{MoveKind, ResolvedMove};
pub use self::turn::{is_courage_roll_passed, play_turn};
pub use self::victory::BattleOutcome;
