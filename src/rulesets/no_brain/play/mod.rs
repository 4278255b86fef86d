//! Checking orders and playing a turn.

mod campaign;
mod carried_army;
pub mod check;
mod combat;
mod deployment;
mod move_path;
mod plan;
mod round;
mod targets;

pub use self::campaign::ReinforcedArmy;
pub use self::combat::resolve_square_attacks_only;
pub use self::deployment::{check_deployment_capacity, check_figure_counts_fit_army};
pub use self::move_path::check_move_path;
pub use self::plan::Plan;
pub use self::round::{create_initial_state, play_one_side_turn};
pub use self::targets::{AttackGroup, AttackGroupsFromSquare, get_square_sweep_index};
