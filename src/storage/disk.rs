//! Atomic, durable file writes, and locks for mutual exclusion between commands.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq)]
pub enum FilePermissions {
    OwnerOnly,
    Default,
}

/// Atomically replaces the contents of `path` with `file_contents`, and syncs them. An existing file keeps
/// its permissions unless `file_permissions` is `OwnerOnly`, and a symbolic link keeps pointing at it.
///
/// # Errors
/// On an I/O error. The old contents are then unchanged.
pub fn replace_file_atomically(
    path: &Path,
    file_contents: &[u8],
    file_permissions: FilePermissions,
) -> io::Result<()> {
    let canonical_path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let temp_file = create_synced_temp_file(&canonical_path, file_contents, file_permissions)?;
    if let (FilePermissions::Default, Ok(old_metadata)) =
        (file_permissions, fs::metadata(&canonical_path))
    {
        temp_file.as_file().set_permissions(old_metadata.permissions())?;
    }
    temp_file.persist(&canonical_path)?;
    sync_parent_directory(&canonical_path)
}

/// Atomically creates the file `path` with `file_contents`, and syncs it.
///
/// # Errors
/// If `path` exists, or on an I/O error.
pub fn create_file_atomically(
    path: &Path,
    file_contents: &[u8],
    file_permissions: FilePermissions,
) -> io::Result<()> {
    create_synced_temp_file(path, file_contents, file_permissions)?.persist_noclobber(path)?;
    sync_parent_directory(path)
}

/// Appends `record_bytes` to the existing file `path`, and syncs them. A crash can leave any prefix of them.
///
/// # Errors
/// On an I/O error.
#[cfg(feature = "judge")]
pub fn append_to_file(path: &Path, record_bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).open(path)?;
    file.write_all(record_bytes)?;
    file.sync_data()
}

// On Windows a file inherits its directory's permissions, and `file_permissions` is ignored.
#[cfg_attr(not(unix), expect(unused_variables))]
fn create_synced_temp_file(
    destination_path: &Path,
    file_contents: &[u8],
    file_permissions: FilePermissions,
) -> io::Result<NamedTempFile> {
    let open_new_file = |temp_path: &Path| {
        let mut open_options = File::options();
        #[cfg(unix)]
        if file_permissions == FilePermissions::OwnerOnly {
            std::os::unix::fs::OpenOptionsExt::mode(&mut open_options, 0o600);
        }
        open_options.write(true).create_new(true).open(temp_path)
    };
    let mut temp_file = tempfile::Builder::new()
        .prefix(".turnseal-")
        .make_in(get_parent_directory(destination_path), open_new_file)?;
    temp_file.as_file_mut().write_all(file_contents)?;
    temp_file.as_file().sync_all()?;
    Ok(temp_file)
}

fn get_parent_directory(path: &Path) -> &Path {
    path.parent().filter(|directory| !directory.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the directory entry of `path` durable. Windows cannot open a directory as a file.
fn sync_parent_directory(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(get_parent_directory(path))?.sync_all() } else { Ok(()) }
}

/// Creates `directory` and its ancestors with owner-only access, and syncs it and its parent.
///
/// # Errors
/// On an I/O error.
pub fn create_private_directory(directory: &Path) -> io::Result<()> {
    let mut directory_builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut directory_builder, 0o700);
    directory_builder.recursive(true).create(directory)?;
    sync_parent_directory(get_parent_directory(directory))?;
    sync_parent_directory(directory)
}

/// Opens the lock file that guards a private `directory`, without locking it.
///
/// # Errors
/// On an I/O error.
pub fn open_lock_file(directory: &Path) -> io::Result<File> {
    let mut open_options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut open_options, 0o600);
    open_options.append(true).read(true).create(true).open(directory.join("lock"))
}

/// # Errors
/// If the file exists but cannot be read.
pub fn read_file_if_exists(path: &Path) -> io::Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read_result => read_result.map(Some),
    }
}

/// Whether the file at `path` is readable and equals `expected_text`. It is compared in chunks, which
/// is much faster than loading a second long game into memory.
pub fn file_equals_text(path: &Path, expected_text: &str) -> bool {
    let Ok(mut file) = File::open(path) else { return false };
    let mut chunk_buffer = vec![0; 1 << 16];
    file.metadata().is_ok_and(|metadata| metadata.len() == expected_text.len() as u64)
        && expected_text.as_bytes().chunks(chunk_buffer.len()).all(|expected_chunk| {
            let actual_chunk = &mut chunk_buffer[..expected_chunk.len()];
            file.read_exact(actual_chunk).is_ok() && actual_chunk == expected_chunk
        })
}
