//! The judge's state directory in the store. Only its owner can read it, as it contains tokens.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::delivery_state::DeliveryState;
use super::error::JudgeError;
use crate::dice::Digest;
use crate::format::UnixTime;
use crate::game::Error;
use crate::storage::{FilePermissions, Store, disk};

const CHECKPOINT_FILE_NAME: &str = "mailbox.json";
/// Precedes each version that is appended to a state file, as in RFC 7464. JSON never contains it.
const RECORD_SEPARATOR: u8 = 0x1e;
/// A state file is replaced, not appended to, once it is this many times as long as the new version.
const COMPACTION_SIZE_RATIO: u64 = 8;
/// The bounds, in bytes, of the length at which that happens.
const MIN_COMPACTION_THRESHOLD_BYTES: u64 = 1 << 16;
const MAX_COMPACTION_THRESHOLD_BYTES: u64 = 1 << 20;

pub struct StateDirectory {
    path: PathBuf,
    lock_file: File,
}

/// State that is kept between polls. Losing it costs only the time to read messages again.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PollCheckpoint<Cursor> {
    pub cursor: Cursor,
    /// When a server was last found to be unavailable.
    #[serde(rename = "outage")]
    pub last_outage_at: Option<UnixTime>,
}

impl StateDirectory {
    pub fn open(local_store: &Store, judge_name: &str) -> Result<Self, Error> {
        let directory_path = local_store.get_judge_directory(judge_name);
        let to_write_error = |io_error| Error::from_file_write_error(&directory_path, io_error);
        let lock_file = disk::create_private_directory(&directory_path)
            .and_then(|()| disk::open_lock_file(&directory_path));
        let lock_file = lock_file.map_err(to_write_error)?;
        match lock_file.try_lock() {
            Ok(()) => Ok(Self { path: directory_path, lock_file }),
            Err(TryLockError::Error(io_error)) => Err(to_write_error(io_error)),
            Err(TryLockError::WouldBlock) => {
                Err(JudgeError::AlreadyRunning { judge_name: judge_name.into() }.into())
            }
        }
    }

    pub fn load_poll_checkpoint<Cursor: DeserializeOwned + Default>(
        &self,
    ) -> PollCheckpoint<Cursor> {
        load_latest_json_version(&self.path.join(CHECKPOINT_FILE_NAME)).unwrap_or_default()
    }

    pub fn save_poll_checkpoint(
        &self,
        checkpoint: &PollCheckpoint<impl Serialize>,
    ) -> Result<(), Error> {
        save_json(&self.path.join(CHECKPOINT_FILE_NAME), checkpoint)
    }

    fn get_delivery_state_path(&self, game_id: &Digest) -> PathBuf {
        self.path.join(format!("{game_id}.json"))
    }

    /// Returns the ids of the games that have a delivery state.
    pub fn list_game_ids(&self) -> Result<Vec<Digest>, Error> {
        let directory_entries =
            fs::read_dir(&self.path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let directory_entries = directory_entries
            .map_err(|io_error| Error::from_file_read_error(&self.path, io_error))?;
        let parse_game_id_from_file_name = |directory_entry: fs::DirEntry| {
            directory_entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()
        };
        Ok(directory_entries.into_iter().filter_map(parse_game_id_from_file_name).collect())
    }

    pub fn load_delivery_state(&self, game_id: &Digest) -> Result<DeliveryState, Error> {
        load_latest_json_version(&self.get_delivery_state_path(game_id))
    }

    pub fn save_delivery_state(
        &self,
        game_id: &Digest,
        delivery_state: &DeliveryState,
    ) -> Result<(), Error> {
        save_json(&self.get_delivery_state_path(game_id), delivery_state)
    }

    /// As durable as [`Self::save_delivery_state`] at a fraction of its cost, but earlier versions stay in
    /// the file until that is called.
    pub fn append_delivery_state(
        &self,
        game_id: &Digest,
        delivery_state: &DeliveryState,
    ) -> Result<(), Error> {
        append_json_version(&self.get_delivery_state_path(game_id), delivery_state)
    }

    fn get_channel_specific_state_path(&self, game_id: &Digest) -> PathBuf {
        self.path.join(format!("{game_id}.channel.json"))
    }

    /// Loads what the channel itself stores for one game.
    pub fn load_channel_specific_state<T: DeserializeOwned + Default>(
        &self,
        game_id: &Digest,
    ) -> Result<T, Error> {
        load_latest_json_version(&self.get_channel_specific_state_path(game_id))
    }

    /// Earlier versions may stay in the file.
    pub fn save_channel_specific_state(
        &self,
        game_id: &Digest,
        game_channel_state: &impl Serialize,
    ) -> Result<(), Error> {
        append_json_version(&self.get_channel_specific_state_path(game_id), game_channel_state)
    }

    /// Saves a `composed_reply` that will never be sent, and returns its path.
    pub fn save_undeliverable_reply(
        &self,
        composed_reply: &str,
        file_extension: &str,
    ) -> Result<PathBuf, Error> {
        let reply_file_path = self.path.join(format!(
            "unsent-{}.{file_extension}",
            Digest::from_text(composed_reply).to_short_hex()
        ));
        let write_result = disk::replace_file_atomically(
            &reply_file_path,
            composed_reply.as_bytes(),
            FilePermissions::OwnerOnly,
        );
        write_result
            .map_err(|io_error| Error::from_file_write_error(&reply_file_path, io_error))
            .map(|()| reply_file_path)
    }
}

impl Drop for StateDirectory {
    /// Closing the file would not release the lock while a child process, between its fork and its
    /// exec, has a copy of the descriptor.
    fn drop(&mut self) {
        let _ = self.lock_file.unlock();
    }
}

/// Returns the last complete version in `json_file_path`, or the default value if `json_file_path` does not exist. The
/// error never quotes the file.
fn load_latest_json_version<T: DeserializeOwned + Default>(
    json_file_path: &Path,
) -> Result<T, Error> {
    let read_result = match fs::read(json_file_path) {
        Ok(file_bytes) => file_bytes
            // After a power failure, some file systems leave zeros in place of an append.
            .rsplit(|&byte| matches!(byte, RECORD_SEPARATOR | 0))
            .find_map(|json_bytes| serde_json::from_slice(json_bytes).ok())
            .ok_or_else(|| io::Error::other(JudgeError::CorruptStateFile)),
        Err(io_error) if io_error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        Err(io_error) => Err(io_error),
    };
    read_result.map_err(|io_error| Error::from_file_read_error(json_file_path, io_error))
}

fn save_json(json_file_path: &Path, serializable_value: &impl Serialize) -> Result<(), Error> {
    let serialization_result = serde_json::to_vec(serializable_value).map_err(io::Error::from);
    serialization_result
        .and_then(|json_bytes| {
            disk::replace_file_atomically(json_file_path, &json_bytes, FilePermissions::OwnerOnly)
        })
        .map_err(|io_error| Error::from_file_write_error(json_file_path, io_error))
}

/// Appends `serializable_value` as the latest version in `json_file_path`, or replaces the file if it is missing or long.
fn append_json_version(
    json_file_path: &Path,
    serializable_value: &impl Serialize,
) -> Result<(), Error> {
    let mut record_bytes = vec![RECORD_SEPARATOR];
    let write_result = serde_json::to_writer(&mut record_bytes, serializable_value)
        .map_err(io::Error::from)
        .and_then(|()| {
            let compaction_threshold_bytes = (record_bytes.len() as u64 * COMPACTION_SIZE_RATIO)
                .clamp(MIN_COMPACTION_THRESHOLD_BYTES, MAX_COMPACTION_THRESHOLD_BYTES);
            if fs::metadata(json_file_path)
                .is_ok_and(|metadata| metadata.len() < compaction_threshold_bytes)
            {
                disk::append_to_file(json_file_path, &record_bytes)
            } else {
                disk::replace_file_atomically(
                    json_file_path,
                    &record_bytes[1..],
                    FilePermissions::OwnerOnly,
                )
            }
        });
    write_result.map_err(|io_error| Error::from_file_write_error(json_file_path, io_error))
}
