//! Decodes files, mails and web pages into text.

mod archive;
mod attached_file;
mod chat;
mod discord_log;
mod discord_text;
mod error;
mod html;
mod mail;
mod source;
mod text;

pub use self::archive::{
    FILE_TYPE_PREFIX_LENGTH, build_game_archive, extract_game_text, is_zip_archive,
};
pub use self::attached_file::AttachedFile;
pub use self::chat::strip_prefixes_and_list_authors;
pub use self::discord_log::*;
pub use self::discord_text::*;
pub use self::error::{InputKind, ReadError, SizeLimit};
pub use self::source::{DiscordMetadata, MailMetadata, Source};
pub use self::text::{decode_game_bytes_to_string, decode_text};

impl Source {
    /// Decodes `input_file_bytes` into one source, or into one for each mail that they contain.
    ///
    /// # Errors
    /// If a mail or a web page exceeds its limit, or a zip archive cannot be read.
    pub fn decode_all(source_name: &str, input_file_bytes: &[u8]) -> Result<Vec<Self>, ReadError> {
        let bytes_without_bom =
            input_file_bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input_file_bytes);
        if mail::is_mail(bytes_without_bom) {
            return mail::decode_mails(source_name, bytes_without_bom);
        }
        if is_zip_archive(input_file_bytes) {
            return Ok(vec![Self::new(source_name, extract_game_text(input_file_bytes)?)]);
        }
        let decoded_text = decode_text(input_file_bytes);
        Ok(vec![Self::new(
            source_name,
            if html::is_html(&decoded_text) {
                html::render_html_as_text(&decoded_text)?
            } else {
                decoded_text
            },
        )])
    }
}
