//! An attachment that may be a move file, and the attachments that never are.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::dice::Digest;
use crate::format::MoveFileReference;

const DEFAULT_FILE_STEM: &str = "file";
const MAX_EXTENSION_LENGTH: usize = 16;
/// Signatures, keys, address cards and enclosed mails.
const MAIL_METADATA_EXTENSIONS: [&str; 7] = ["p7s", "p7m", "asc", "sig", "vcf", "eml", "msg"];
/// The moves and saved games of VASSAL and Cyberboard. Some of these files look like text.
const BOARD_PROGRAM_EXTENSIONS: [&str; 4] = ["vlog", "vsav", "gmv", "gam"];

/// A file that came with a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttachedFile {
    /// The sender's file name, reduced to the characters that a game file allows.
    #[serde(rename = "name")]
    pub(crate) sanitized_file_name: String,
    pub(crate) byte_count: usize,
    /// `None` if only the name and the size are known, as in a Discord log.
    pub(crate) sha256: Option<Digest>,
    #[serde(skip)]
    pub(crate) content_bytes: Option<Arc<[u8]>>,
    /// The name of the message part with this file's text, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(rename = "text_part_name")]
    pub(crate) text_part_name: Option<String>,
}

impl AttachedFile {
    /// Creates a file for [`Source::attached_files`](crate::Source::attached_files).
    pub fn new(raw_name: &str, content_bytes: &[u8]) -> Self {
        Self {
            sha256: Some(Digest::hash_bytes(content_bytes)),
            content_bytes: Some(content_bytes.into()),
            ..Self::from_name_and_size(raw_name, content_bytes.len())
        }
    }

    fn from_name_and_size(raw_name: &str, byte_count: usize) -> Self {
        let sanitized_file_name = sanitize_file_name(raw_name);
        Self {
            sanitized_file_name,
            byte_count,
            sha256: None,
            content_bytes: None,
            text_part_name: None,
        }
    }

    /// Returns the file that a Discord message lists, unless its name shows that it is no move file.
    pub(crate) fn from_discord_listing(raw_name: &str, byte_count: usize) -> Option<Self> {
        let listed_file = Self::from_name_and_size(raw_name, byte_count);
        let has_orders_or_game_extension =
            matches!(&*listed_file.get_extension(), "yaml" | "yml" | "turnseal");
        (!has_orders_or_game_extension && !listed_file.has_generated_file_name() && byte_count > 0)
            .then_some(listed_file)
    }

    /// Returns the text after the last dot of the name, in lower case.
    pub(crate) fn get_extension(&self) -> String {
        self.sanitized_file_name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase()
    }

    pub(super) fn is_from_board_program(&self) -> bool {
        BOARD_PROGRAM_EXTENSIONS.contains(&&*self.get_extension())
    }

    /// Whether the name is one that this program, a mail program or Discord gives to its own files.
    pub(super) fn has_generated_file_name(&self) -> bool {
        let (lowercase_name, extension) =
            (self.sanitized_file_name.to_ascii_lowercase(), self.get_extension());
        let name_without_digits =
            lowercase_name.replace(|name_character: char| name_character.is_ascii_digit(), "");
        let is_order_page = lowercase_name.starts_with("orders-") && extension == "html";
        is_order_page
            || MAIL_METADATA_EXTENSIONS.contains(&&*extension)
            || ["board.png", "message.txt"].contains(&&*lowercase_name)
            || ["report-.txt", "att.txt", "att.htm"].contains(&&*name_without_digits)
    }

    /// Returns a copy that can be stored in the judge's state.
    pub(crate) fn clone_without_content(&self) -> Self {
        Self { content_bytes: None, ..self.clone() }
    }

    pub(crate) fn to_move_file_reference(&self) -> Option<MoveFileReference> {
        Some(MoveFileReference {
            file_name: self.sanitized_file_name.clone(),
            sha256: self.sha256?,
        })
    }
}

/// Returns a name for which [`MoveFileReference::has_valid_name`] holds. It keeps the extension of
/// `raw_name`.
fn sanitize_file_name(raw_name: &str) -> String {
    let base_name = raw_name.rsplit(['/', '\\']).next().unwrap_or_default();
    let ascii_name = deunicode::deunicode(base_name);
    let name_fragments =
        ascii_name.split(|character| !MoveFileReference::is_name_character(character));
    let hyphenated_name = name_fragments
        .filter(|name_fragment| !name_fragment.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    // Windows ignores a final dot, which would hide the extension.
    let name_without_trailing_punctuation = hyphenated_name.trim_end_matches(['.', '-']);
    let dot_index = name_without_trailing_punctuation.rfind('.').filter(|dot_index| {
        name_without_trailing_punctuation.len() - dot_index <= MAX_EXTENSION_LENGTH
    });
    let (untrimmed_stem, extension_with_dot) = name_without_trailing_punctuation
        .split_at(dot_index.unwrap_or(name_without_trailing_punctuation.len()));
    let trimmed_stem = untrimmed_stem.trim_matches(['.', '-', '_']);
    let nonempty_stem = if trimmed_stem.is_empty() { DEFAULT_FILE_STEM } else { trimmed_stem };
    // A truncated name must not end in an extension that it did not have.
    let max_stem_length = MoveFileReference::MAX_NAME_LENGTH - extension_with_dot.len();
    match nonempty_stem.len() > max_stem_length {
        true => nonempty_stem[..max_stem_length].replace('.', "-") + extension_with_dot,
        false => format!("{nonempty_stem}{extension_with_dot}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sanitized_name_is_valid_and_keeps_its_extension() {
        let long_name = "a".repeat(60) + ".exe" + &"b".repeat(20);
        for (raw_name, expected_name) in [
            ("Turn 4 (Axis).vlog", "Turn-4-Axis.vlog"),
            ("../../home/.profile", "file.profile"),
            ("C:\\games\\Ход.gmv", "Khod.gmv"),
            ("a\"\r\nBcc: x@y.vlog", "a-Bcc-x-y.vlog"),
            ("-rf <b>`@everyone`.exe. ", "rf-b-everyone.exe"),
            ("", "file"),
            (&("x".repeat(99) + ".vlog"), &("x".repeat(59) + ".vlog")),
            (&long_name, &("a".repeat(60) + "-exe")),
        ] {
            let move_file = AttachedFile::new(raw_name, b"move").to_move_file_reference().unwrap();
            assert_eq!(move_file.file_name, expected_name);
            assert!(move_file.has_valid_name());
        }
    }
}
