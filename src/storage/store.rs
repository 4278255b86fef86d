//! The private store: a directory for each game in which this user has a seat.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{self, FilePermissions, read_file_if_exists};
use super::move_files::MoveFileDirectory;
use super::system::get_system_clock_and_entropy;
use crate::dice::Digest;
use crate::env::ClockAndEntropyEnvironment;
use crate::game::{Error, StoreError};
use crate::protocol::GameSecrets;

const SECRETS_FILE_NAME: &str = "secrets.json";
const GAME_COPY_FILE_NAME: &str = "game.turnseal";
const MOVE_FILES_DIRECTORY_NAME: &str = "files";
const JUDGES_DIRECTORY_NAME: &str = "judges";
const TICKETS_DIRECTORY_NAME: &str = "tickets";
const FORUM_SETTINGS_DIRECTORY_NAME: &str = "forums";
const POST_HASHES_DIRECTORY_NAME: &str = "posts";
/// The maximum number of symbolic links that Linux follows in one path.
const MAX_SYMLINK_COUNT: usize = 40;

/// The directory that contains a user's master secrets and trusted copies of games.
#[derive(Clone)]
pub struct Store {
    games_directory: PathBuf,
    /// The clock and entropy source of the games that are opened with this store.
    pub(crate) clock_and_entropy: ClockAndEntropyEnvironment,
}

impl Store {
    /// Returns the store whose root is `store_root_directory`. Nothing is created until a game is saved.
    pub fn new(store_root_directory: &Path) -> Self {
        Self::with_environment(store_root_directory, get_system_clock_and_entropy())
    }

    #[doc(hidden)]
    pub fn with_environment(
        store_root_directory: &Path,
        clock_and_entropy: ClockAndEntropyEnvironment,
    ) -> Self {
        Self { games_directory: store_root_directory.join("games"), clock_and_entropy }
    }

    /// Returns the store in `TURNSEAL_HOME`, or else in the user's data directory, if there is one.
    pub fn for_current_user() -> Option<Self> {
        let configured_home =
            std::env::var_os("TURNSEAL_HOME").filter(|home_directory| !home_directory.is_empty());
        let get_default_home =
            || Some(directories::BaseDirs::new()?.data_local_dir().join("turnseal"));
        configured_home
            .map(PathBuf::from)
            .or_else(get_default_home)
            .map(|home_directory| Self::new(&home_directory))
    }

    /// Returns the directory that contains one subdirectory for each game.
    pub fn path(&self) -> &Path {
        &self.games_directory
    }

    /// Returns the private state directory of the mail judge at `mail_address`.
    pub(crate) fn get_judge_directory(&self, mail_address: &str) -> PathBuf {
        self.games_directory
            .with_file_name(JUDGES_DIRECTORY_NAME)
            .join(Digest::from_text(&mail_address.to_lowercase()).to_short_hex())
    }

    /// Returns the directory of the user's tickets and their secrets, which need not exist.
    pub(crate) fn get_tickets_directory(&self) -> PathBuf {
        self.games_directory.with_file_name(TICKETS_DIRECTORY_NAME)
    }

    /// Locks and returns the directory of `game_id`, if this store has secrets for that game.
    ///
    /// # Errors
    /// If the store cannot be read.
    pub(crate) fn lock_existing_game_directory(
        &self,
        game_id: &Digest,
    ) -> io::Result<Option<LockedGameDirectory>> {
        let game_directory_path = self.games_directory.join(game_id.to_string());
        fs::exists(game_directory_path.join(SECRETS_FILE_NAME))?
            .then(|| LockedGameDirectory::open_locked(game_directory_path))
            .transpose()
    }

    /// Locks and returns the directory of `game_id`, creating it if necessary.
    ///
    /// # Errors
    /// If the store cannot be written.
    pub(crate) fn create_and_lock_game_directory(
        &self,
        game_id: &Digest,
    ) -> io::Result<LockedGameDirectory> {
        let game_directory_path = self.games_directory.join(game_id.to_string());
        disk::create_private_directory(&game_directory_path)?;
        LockedGameDirectory::open_locked(game_directory_path)
    }

    /// Returns the path of the trusted copy of `game_id`, which need not exist.
    pub(crate) fn get_game_copy_path(&self, game_id: &Digest) -> PathBuf {
        self.games_directory.join(game_id.to_string()).join(GAME_COPY_FILE_NAME)
    }

    /// Returns the directory of the move files of `game_id`, which need not exist.
    pub(crate) fn get_move_file_directory(&self, game_id: &Digest) -> MoveFileDirectory {
        let game_directory_path = self.games_directory.join(game_id.to_string());
        MoveFileDirectory { path: game_directory_path.join(MOVE_FILES_DIRECTORY_NAME) }
    }

    /// Whether writing to `path` would write inside the store's game, judge or ticket directories.
    pub(crate) fn contains_path(&self, path: &Path) -> bool {
        // A link is followed, even if its target does not exist yet.
        let mut resolved_path = path.to_owned();
        for _ in 0..MAX_SYMLINK_COUNT {
            let Ok(symlink_target) = fs::read_link(&resolved_path) else { break };
            resolved_path = resolved_path.parent().unwrap_or(&resolved_path).join(symlink_target);
        }
        let private_directories = [
            self.games_directory.clone(),
            self.games_directory.with_file_name(JUDGES_DIRECTORY_NAME),
            self.get_tickets_directory(),
        ];
        private_directories.iter().any(|directory| {
            canonicalize_existing_prefix(&resolved_path)
                .starts_with(canonicalize_existing_prefix(directory))
        })
    }

    fn load_setting(&self, directory_name: &str, key_digest: &Digest) -> Option<String> {
        fs::read_to_string(
            self.games_directory.with_file_name(directory_name).join(key_digest.to_string()),
        )
        .ok()
    }

    fn save_setting(
        &self,
        directory_name: &str,
        key_digest: &Digest,
        setting_value: &str,
    ) -> io::Result<()> {
        if self.load_setting(directory_name, key_digest).as_deref() == Some(setting_value) {
            return Ok(());
        }
        let settings_directory = self.games_directory.with_file_name(directory_name);
        disk::create_private_directory(&settings_directory)?;
        disk::replace_file_atomically(
            &settings_directory.join(key_digest.to_string()),
            setting_value.as_bytes(),
            FilePermissions::OwnerOnly,
        )
    }

    /// Returns the forum that the reports of `game_id` were last written for, if one was saved.
    pub(crate) fn load_forum_name(&self, game_id: &Digest) -> Option<String> {
        self.load_setting(FORUM_SETTINGS_DIRECTORY_NAME, game_id)
    }

    /// # Errors
    /// If the store cannot be written.
    pub(crate) fn save_forum_name(&self, game_id: &Digest, forum_name: &str) -> io::Result<()> {
        self.save_setting(FORUM_SETTINGS_DIRECTORY_NAME, game_id, forum_name)
    }

    /// Whether `file_text` is what [`Store::save_post_hash`] last got for `post_path`.
    pub(crate) fn matches_saved_post_hash(&self, post_path: &Path, file_text: &str) -> bool {
        self.load_setting(POST_HASHES_DIRECTORY_NAME, &hash_path(post_path))
            == Some(Digest::from_text(file_text).to_string())
    }

    /// Remembers that `post_text` was written to `post_path`, so that a later post may replace it.
    ///
    /// # Errors
    /// If the store cannot be written.
    pub(crate) fn save_post_hash(&self, post_path: &Path, post_text: &str) -> io::Result<()> {
        self.save_setting(
            POST_HASHES_DIRECTORY_NAME,
            &hash_path(post_path),
            &Digest::from_text(post_text).to_string(),
        )
    }

    /// Returns the paths of all the trusted copies.
    pub fn list_copy_paths(&self) -> Vec<PathBuf> {
        let directory_entries = fs::read_dir(&self.games_directory).into_iter().flatten().flatten();
        directory_entries
            .map(|directory_entry| directory_entry.path().join(GAME_COPY_FILE_NAME))
            .collect()
    }
}

/// One game's directory in the store, locked until this value is dropped.
pub struct LockedGameDirectory {
    path: PathBuf,
    _lock_file: File,
}

impl LockedGameDirectory {
    fn open_locked(game_directory_path: PathBuf) -> io::Result<Self> {
        let lock_file = disk::open_lock_file(&game_directory_path)?;
        lock_file.lock()?;
        Ok(Self { path: game_directory_path, _lock_file: lock_file })
    }

    pub fn get_secrets_path(&self) -> PathBuf {
        self.path.join(SECRETS_FILE_NAME)
    }

    pub fn get_move_file_directory(&self) -> MoveFileDirectory {
        MoveFileDirectory { path: self.path.join(MOVE_FILES_DIRECTORY_NAME) }
    }

    pub fn get_game_copy_path(&self) -> PathBuf {
        self.path.join(GAME_COPY_FILE_NAME)
    }

    /// # Errors
    /// If the file cannot be read. The error never includes the file's contents.
    pub fn load_secrets(&self) -> Result<GameSecrets, Error> {
        let secrets_path = self.get_secrets_path();
        let Some(secrets_json) = read_file_if_exists(&secrets_path)
            .map_err(|io_error| Error::from_file_read_error(&secrets_path, io_error))?
        else {
            return Ok(GameSecrets::default());
        };
        serde_json::from_str(&secrets_json)
            .map_err(|_| StoreError::CorruptSecrets { path: secrets_path }.into())
    }

    /// Writes `game_secrets` unless they are already on disk.
    ///
    /// # Errors
    /// On an I/O error.
    pub fn save_secrets(&self, game_secrets: &GameSecrets) -> io::Result<()> {
        let (secrets_path, secrets_json) =
            (self.get_secrets_path(), serde_json::to_string(game_secrets)?);
        if read_file_if_exists(&secrets_path)?.as_ref() == Some(&secrets_json) {
            return Ok(());
        }
        disk::replace_file_atomically(
            &secrets_path,
            secrets_json.as_bytes(),
            FilePermissions::OwnerOnly,
        )
    }

    /// # Errors
    /// On an I/O error.
    pub fn save_game_copy(&self, game_text: &str) -> io::Result<()> {
        disk::replace_file_atomically(
            &self.get_game_copy_path(),
            game_text.as_bytes(),
            FilePermissions::OwnerOnly,
        )
    }

    /// Saves the `rejected_file_bytes` of a rejected game file as evidence, and returns the new file's path.
    ///
    /// # Errors
    /// On an I/O error.
    pub fn save_rejected_game_file(&self, rejected_file_bytes: &[u8]) -> io::Result<PathBuf> {
        let short_content_hash =
            Digest::from_text(&String::from_utf8_lossy(rejected_file_bytes)).to_short_hex();
        let evidence_path = self.path.join(format!("refused-{short_content_hash}.turnseal"));
        disk::replace_file_atomically(
            &evidence_path,
            rejected_file_bytes,
            FilePermissions::OwnerOnly,
        )
        .map(|()| evidence_path)
    }
}

/// Returns `path` as an absolute path, with the links resolved in the part of it that exists.
fn canonicalize_existing_prefix(path: &Path) -> PathBuf {
    let absolute_path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let canonicalize_through_ancestor = |ancestor_path| {
        Some(
            fs::canonicalize(ancestor_path)
                .ok()?
                .join(absolute_path.strip_prefix(ancestor_path).ok()?),
        )
    };
    absolute_path
        .ancestors()
        .find_map(canonicalize_through_ancestor)
        .unwrap_or_else(|| absolute_path.clone())
}

fn hash_path(path: &Path) -> Digest {
    Digest::from_text(&std::path::absolute(path).unwrap_or_else(|_| path.into()).to_string_lossy())
}
