//! Renders documents in each output format, independently of any rule set.

mod bbcode;
mod colour;
mod escape;
mod forum;
mod grid;
mod html;
#[cfg(feature = "png")]
mod mail;
mod map;
mod markdown;
mod order_page;
mod packed_boards;
mod pages;
mod picture;
mod posts;
mod replay_page;
mod style;
mod table;
mod text;
mod thread_audit;

pub use self::colour::ColourMode;
pub use self::forum::Forum;
#[cfg(feature = "png")]
pub use self::mail::{MailBody, ReportMail, is_mail_address};
pub use self::order_page::render_order_page;
pub use self::pages::render_checker_page;
pub use self::picture::Picture;
#[cfg(feature = "png")]
pub use self::picture::PictureCache;
pub use self::posts::{PostSplitter, measure_post_length};
pub use self::replay_page::write_replay;
pub use self::style::{Markup, PostStyle};
pub use self::thread_audit::ExpectedPostTextRenderer;
