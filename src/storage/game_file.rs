//! A game on disk: its file, and the store's trusted copy into which all records are merged.
//!
//! Crash safety depends on the write order: secrets, then the store's copy, then the game file,
//! each atomically. Only then is anything printed.

use std::io;
use std::path::{Path, PathBuf};

use super::container::encode_game_file;
use super::disk::{self, FilePermissions};
use super::file_lock::FileLock;
use super::read::read_game_log;
use super::store::{LockedGameDirectory, Store};
use crate::dice::Digest;
use crate::game::{
    Error, Game, MergeError, MergeFailure, MergeOperation, StoreError, get_path_file_name,
};
use crate::session::{Desk, SubmissionReceipt};

/// A game on disk, locked against other commands until this value is dropped.
pub struct GameFile {
    /// The game in memory, with this user's secrets. [`GameFile::save`] writes its changes.
    pub desk: Desk,
    path: PathBuf,
    /// `None` if this machine has no seat in the game, as in a practice game.
    pub(super) locked_store_directory: Option<LockedGameDirectory>,
    /// The byte lengths of the file and of the store's copy, if each is a prefix of the game's text.
    file_length: Option<usize>,
    pub(super) stored_copy_length: Option<usize>,
    /// The last turn that both the file and the store had closed when they were opened.
    pub last_reported_turn: u32,
    /// Whether the file lacked records that the store's copy had.
    pub was_stale: bool,
    /// The orders that the last [`GameFile::apply`] accepted.
    pub(crate) last_apply_receipts: Vec<SubmissionReceipt>,
    _file_lock: Option<FileLock>,
}

impl GameFile {
    /// Writes the new game in `game_session` to `game_path`, and any of its keys to `store`.
    ///
    /// # Errors
    /// If `game_path` exists, or on an I/O error.
    pub fn create(game_path: &Path, game_session: Desk, store: &Store) -> Result<Self, Error> {
        let create_file_exists_error = || StoreError::FileExists { path: game_path.into() }.into();
        if game_path.symlink_metadata().is_ok() {
            return Err(create_file_exists_error());
        }
        let mut game_file = Self::new(game_path, game_session, None, None);
        if !game_file.desk.game.is_practice() && !game_file.desk.secrets.master_secrets.is_empty() {
            let locked_store_directory =
                store.create_and_lock_game_directory(&game_file.desk.game.log.game_id());
            game_file.locked_store_directory = Some(
                locked_store_directory
                    .map_err(|io_error| Error::from_file_write_error(store.path(), io_error))?,
            );
            game_file.save_to_store()?;
        }
        let game_text = game_file.desk.game.log.text();
        encode_game_file(game_path, &game_file.desk.game)
            .and_then(|file_bytes| {
                disk::create_file_atomically(game_path, &file_bytes, FilePermissions::Default)
            })
            .map_err(|io_error| match io_error.kind() {
                io::ErrorKind::AlreadyExists => create_file_exists_error(),
                _ => Error::from_file_write_error(game_path, io_error),
            })?;
        game_file.file_length = Some(game_text.len());
        Ok(game_file)
    }

    pub(super) fn new(
        game_path: &Path,
        game_session: Desk,
        locked_store_directory: Option<LockedGameDirectory>,
        file_lock: Option<FileLock>,
    ) -> Self {
        Self {
            desk: game_session,
            path: game_path.into(),
            locked_store_directory,
            file_length: None,
            stored_copy_length: None,
            last_reported_turn: 0,
            was_stale: false,
            last_apply_receipts: Vec::new(),
            _file_lock: file_lock,
        }
    }

    /// Locks the game at `game_path` and, if this machine has a seat, merges it into the store's copy.
    ///
    /// # Errors
    /// If the file is unreadable or invalid, or conflicts with the store's copy.
    pub fn open(game_path: &Path, store: &Store) -> Result<Self, Error> {
        Self::open_with_store_directory_provider(game_path, store, |game_id| {
            store
                .lock_existing_game_directory(game_id)
                .map_err(|io_error| Error::from_file_read_error(store.path(), io_error))
        })
    }

    /// Like [`GameFile::open`], but creates the game's store directory for a seat about to be joined.
    ///
    /// # Errors
    /// As [`GameFile::open`], or if the store cannot be written.
    pub fn open_for_join(game_path: &Path, store: &Store) -> Result<Self, Error> {
        Self::open_with_store_directory_provider(game_path, store, |game_id| {
            store
                .create_and_lock_game_directory(game_id)
                .map(Some)
                .map_err(|io_error| Error::from_file_write_error(store.path(), io_error))
        })
    }

    fn open_with_store_directory_provider(
        game_path: &Path,
        store: &Store,
        open_game_directory: impl FnOnce(&Digest) -> Result<Option<LockedGameDirectory>, Error>,
    ) -> Result<Self, Error> {
        let file_lock = FileLock::acquire(game_path)
            .map_err(|io_error| Error::from_file_read_error(game_path, io_error))?;
        let game_log = read_game_log(game_path)?;
        let (file_name, to_audit_error) = (get_path_file_name(game_path), |flaw| {
            Error::from_audit_flaw(game_path.display(), flaw)
        });
        let (file_length, last_closed_turn) =
            ((!game_log.is_truncated()).then_some(game_log.text().len()), game_log.closed());
        let is_practice = game_log.header().practice_seed.is_some();
        let locked_store_directory =
            if is_practice { None } else { open_game_directory(&game_log.game_id())? };
        let game_secrets = locked_store_directory
            .as_ref()
            .map(LockedGameDirectory::load_secrets)
            .transpose()?
            .unwrap_or_default();
        let matches_stored_copy = file_length.is_some()
            && locked_store_directory.as_ref().is_some_and(|locked_store_directory| {
                disk::file_equals_text(
                    &locked_store_directory.get_game_copy_path(),
                    game_log.text(),
                )
            });
        let stored_copy_text = locked_store_directory
            .as_ref()
            .filter(|_| !matches_stored_copy)
            .map(LockedGameDirectory::read_game_copy)
            .transpose()?
            .flatten();
        let stored_copy_length = if matches_stored_copy {
            file_length
        } else {
            stored_copy_text.as_ref().map(String::len)
        };
        let (game, log_to_merge) = match &locked_store_directory {
            _ if matches_stored_copy => {
                (Game::open_unchecked(game_log, &file_name).map_err(to_audit_error)?, None)
            }
            Some(locked_store_directory) if let Some(copy_text) = stored_copy_text => (
                locked_store_directory.open_game_copy(copy_text, &file_name, last_closed_turn)?,
                Some(game_log),
            ),
            _ if is_practice => (Game::open(game_log, &file_name).map_err(to_audit_error)?, None),
            _ => (Game::audit(game_log, &file_name).map_err(to_audit_error)?.0, None),
        };
        let last_reported_turn = last_closed_turn.min(game.log.closed());
        let mut game_file = Self {
            file_length,
            stored_copy_length,
            last_reported_turn,
            ..Self::new(
                game_path,
                Desk::new(game, game_secrets, store.clock_and_entropy.clone()),
                locked_store_directory,
                file_lock,
            )
        };
        if let Some(game_log) = log_to_merge {
            let merge_result = game_file.desk.game.merge(&game_log);
            merge_result.map_err(|merge_error| {
                game_file.handle_merge_failure(
                    &game_path.display().to_string(),
                    game_log.text(),
                    merge_error,
                    MergeOperation::Open { path: game_path.into() },
                )
            })?;
            game_file.file_length =
                file_length.filter(|_| game_file.desk.game.log.text() == game_log.text());
            game_file.was_stale = game_file.file_length.is_none();
        }
        Ok(game_file)
    }

    /// Returns the error for a failed merge, and saves `input_text` if it may be evidence of cheating.
    pub(crate) fn handle_merge_failure(
        &self,
        input_name: &str,
        input_text: &str,
        merge_error: MergeError,
        merge_operation: MergeOperation,
    ) -> Error {
        let evidence_directory_handle = self
            .locked_store_directory
            .as_ref()
            .filter(|_| matches!(merge_error, MergeError::Fork(_) | MergeError::Audit(_)));
        // The fault may be in the store's copy, whose signatures were not checked when it was opened.
        if let Some(locked_store_directory) = evidence_directory_handle
            && let Err(copy_error) = locked_store_directory.audit_game_copy("")
        {
            return copy_error;
        }
        let evidence_path = evidence_directory_handle.and_then(|locked_store_directory| {
            locked_store_directory.save_rejected_game_file(input_text.as_bytes()).ok()
        });
        Error::Merge(Box::new(MergeFailure {
            source_name: input_name.into(),
            cause: merge_error,
            operation: merge_operation,
            evidence_path,
        }))
    }

    /// Releases the locks and returns the desk, so that slow output blocks no other command.
    pub fn into_desk(self) -> Desk {
        self.desk
    }

    /// Writes the secrets, the store's copy and the game file, if they have changed.
    ///
    /// # Errors
    /// On an I/O error. Running the same command again then completes the save.
    pub fn save(&mut self) -> Result<(), Error> {
        self.save_to_store()?;
        let game_text = self.desk.game.log.text();
        // The log is append-only, so equal lengths imply equal contents.
        if self.file_length != Some(game_text.len()) {
            encode_game_file(&self.path, &self.desk.game)
                .and_then(|file_bytes| {
                    disk::replace_file_atomically(&self.path, &file_bytes, FilePermissions::Default)
                })
                .map_err(|io_error| Error::from_file_write_error(&self.path, io_error))?;
            self.file_length = Some(game_text.len());
        }
        Ok(())
    }

    /// Writes the file again if it lacks records that the store has. It must be called before
    /// anything is added to the game.
    ///
    /// # Errors
    /// On an I/O error.
    pub(crate) fn update_stale_file(&mut self) -> Result<(), Error> {
        if !self.was_stale || self.file_length.is_some() {
            return Ok(());
        }
        self.save()
    }

    pub(crate) fn save_secrets(&self) -> Result<(), Error> {
        let Some(locked_store_directory) = &self.locked_store_directory else { return Ok(()) };
        locked_store_directory.save_secrets(&self.desk.secrets).map_err(|io_error| {
            Error::from_file_write_error(&locked_store_directory.get_secrets_path(), io_error)
        })
    }

    fn save_to_store(&mut self) -> Result<(), Error> {
        self.save_secrets()?;
        let game_text = self.desk.game.log.text();
        if let Some(locked_store_directory) = self
            .locked_store_directory
            .as_ref()
            .filter(|_| self.stored_copy_length != Some(game_text.len()))
        {
            locked_store_directory.save_game_copy(game_text).map_err(|io_error| {
                Error::from_file_write_error(&locked_store_directory.get_game_copy_path(), io_error)
            })?;
            self.stored_copy_length = Some(game_text.len());
        }
        Ok(())
    }
}
