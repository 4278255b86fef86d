//! The text of the judge's messages to players, around the game's own reports and diagnostics.

mod discord;
mod help;
mod move_files;
mod replies;
mod reports;

pub use self::discord::*;
pub use self::help::{CONCEDE_INSTRUCTIONS, render_help};
pub use self::move_files::render_forwarded_files;
pub use self::replies::*;
pub use self::reports::{list_player_notices, render_report_mail_body};
