//! A file from another program, which orders commit to by its hash.

use serde::{Deserialize, Serialize};

use crate::dice::Digest;

/// The name and hash of a move file. The game file never has its content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveFileReference {
    #[serde(rename = "name")]
    pub file_name: String,
    pub sha256: Digest,
}

impl MoveFileReference {
    /// The maximum number of files in one side's orders.
    pub const MAX_COUNT_PER_SIDE: usize = 4;
    pub const MAX_NAME_LENGTH: usize = 64;

    /// Whether `character` is allowed in a name. None of these needs escaping in a header or a path.
    pub fn is_name_character(character: char) -> bool {
        character.is_ascii_alphanumeric() || "._-".contains(character)
    }

    pub fn has_valid_name(&self) -> bool {
        self.file_name.len() <= Self::MAX_NAME_LENGTH
            && self.file_name.starts_with(|character: char| character.is_ascii_alphanumeric())
            && self.file_name.chars().all(Self::is_name_character)
    }
}
