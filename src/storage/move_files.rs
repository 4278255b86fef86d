//! A host's copies of one game's move files, which the judge forwards.

use std::fs;
use std::path::PathBuf;

use super::disk::{self, FilePermissions};
use crate::dice::Digest;
use crate::game::Error;
use crate::input::AttachedFile;

/// A private directory in which each file is named by its hash, and never by a player's text.
pub struct MoveFileDirectory {
    pub(super) path: PathBuf,
}

impl MoveFileDirectory {
    /// Writes `attached_file`, unless only its metadata is known.
    ///
    /// # Errors
    /// If the directory cannot be written.
    pub(super) fn save_file(&self, attached_file: &AttachedFile) -> Result<(), Error> {
        let (Some(content_hash), Some(content)) =
            (attached_file.sha256, &attached_file.content_bytes)
        else {
            return Ok(());
        };
        let file_path = self.path.join(content_hash.to_string());
        disk::create_private_directory(&self.path)
            .and_then(|()| {
                disk::replace_file_atomically(&file_path, content, FilePermissions::OwnerOnly)
            })
            .map_err(|cause| Error::from_file_write_error(&file_path, cause))
    }

    /// Returns the content whose hash is `content_hash`, or `None` if it is missing or damaged.
    pub fn load_file(&self, content_hash: &Digest) -> Option<Vec<u8>> {
        let file_bytes = fs::read(self.path.join(content_hash.to_string())).ok()?;
        (Digest::hash_bytes(&file_bytes) == *content_hash).then_some(file_bytes)
    }

    /// Deletes each file whose hash fails `is_needed`. One that cannot be deleted is left for a later call.
    pub fn retain_files(&self, is_needed: impl Fn(&Digest) -> bool) {
        for directory_entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let content_hash =
                directory_entry.file_name().to_str().and_then(|file_name| file_name.parse().ok());
            if content_hash.is_some_and(|content_hash| !is_needed(&content_hash)) {
                let _ = fs::remove_file(directory_entry.path());
            }
        }
    }
}
