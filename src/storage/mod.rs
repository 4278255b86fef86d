//! Locks, atomic writes, the private store and game files.

mod apply;
mod container;
pub mod disk;
mod file_lock;
mod game_file;
mod move_files;
mod read;
mod restore;
mod ruling;
mod source_file;
mod store;
mod stored_copy;
mod system;
#[cfg(feature = "cli")]
mod tickets;

pub use self::apply::has_game_records;
pub use self::container::encode_game_archive;
pub use self::disk::FilePermissions;
pub use self::game_file::GameFile;
#[cfg(feature = "judge")]
pub use self::move_files::MoveFileDirectory;
#[cfg(feature = "judge")]
pub use self::read::read_game_trusting_stored_copy;
pub use self::read::{audit_game_file, is_older_than_stored_copy, read_game, read_game_log};
pub use self::store::Store;
pub use self::system::get_system_clock_and_entropy;
#[cfg(feature = "cli")]
pub use self::tickets::LockedTicketDirectory;
