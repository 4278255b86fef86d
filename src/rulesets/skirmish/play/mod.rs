//! Checking orders and playing a turn.

mod activation;
mod arrival;
mod campaign;
mod check;
mod damage;
mod deploy;
mod melee;
mod morale;
mod movement;
mod odds;
mod push;
mod queue;
mod round;
mod shooting;
mod validation;

pub use self::check::MAX_INTENTIONS_PER_BRANCH;
pub use self::melee::{MIN_MELEE_TOTAL_TO_HIT, find_losing_fighter_index};
pub use self::morale::passes_bravery_test;
pub use self::odds::AttackOdds;
pub use self::round::RoundResolver;
