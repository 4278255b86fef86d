//! Mutual exclusion between the commands that change one game file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// An exclusive lock on a file, released on drop. It is taken on the side file `.NAME.lock`, since
/// Windows cannot replace a file that a waiting command has open.
pub struct FileLock {
    lock_path: PathBuf,
    _lock_file: File,
}

impl FileLock {
    /// Blocks until the existing file at `guarded_file_path` is locked. Returns `None` if its directory is
    /// read-only, so that this process cannot replace it either.
    ///
    /// # Errors
    /// If `guarded_file_path` does not exist, or on an I/O error.
    pub fn acquire(guarded_file_path: &Path) -> io::Result<Option<Self>> {
        let canonical_path = fs::canonicalize(guarded_file_path)?;
        let lock_file_name = OsString::from_iter([
            ".".as_ref(),
            canonical_path.file_name().unwrap_or_default(),
            ".lock".as_ref(),
        ]);
        let lock_path = canonical_path.with_file_name(lock_file_name);
        loop {
            let Some(lock_file) = open_or_create_lock_file(&lock_path)? else { return Ok(None) };
            lock_file.lock()?;
            // The previous holder may have removed the file that this process waited on.
            match Handle::from_path(&lock_path) {
                Ok(path_handle) if path_handle == Handle::from_file(lock_file.try_clone()?)? => {
                    return Ok(Some(Self { lock_path, _lock_file: lock_file }));
                }
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

fn open_or_create_lock_file(lock_path: &Path) -> io::Result<Option<File>> {
    match File::options().read(true).append(true).create(true).open(lock_path) {
        // In a shared directory the file may be another user's, and reading suffices to lock it.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
            ) =>
        {
            Ok(File::open(lock_path).ok())
        }
        open_result => open_result.map(Some),
    }
}

impl Drop for FileLock {
    /// On Windows the file stays, since it could not be created again while a command waits on it.
    fn drop(&mut self) {
        if !cfg!(windows) {
            let _ = fs::remove_file(&self.lock_path);
        }
    }
}
