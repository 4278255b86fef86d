//! The Discord channel. It polls the REST API, so it needs no public address and no open connection.
//!
//! Each message is written to its game's [`game_log::GameMessageLog`] before it is acted on, and
//! each post before it is sent. So the text as first read counts, and a crash repeats no post.

mod api;
mod attachments;
mod channel;
mod check;
mod client;
mod config;
mod game_log;
mod post;
mod reader;
mod requests;
mod transcript;

pub use self::channel::DiscordChannel;
pub use self::check::check_discord_setup;
pub use self::config::{DiscordConfig, parse_discord_id_node};
