//! The commit-reveal protocol that keeps the dice fair: a turn's steps, each seat's pending action,
//! and the secrets. It is independent of any rule set.

mod first_come;
mod master_secret;
mod pending;
mod secrets;
mod turn;
mod validation;

pub use self::master_secret::{KeyBackup, MasterSecret};
pub use self::secrets::{GameSecrets, LuckSeenByHost};
pub use self::turn::{CommittedOrders, Turn};
