//! Reads the store's copy of a game. It was audited as it was written, but a disk can damage it.

use std::io::ErrorKind;

use super::store::LockedGameDirectory;
use crate::format::Log;
use crate::game::{Error, Game, StoreError};

impl LockedGameDirectory {
    fn create_corrupt_copy_error(&self) -> Error {
        StoreError::CorruptCopy { path: self.get_game_copy_path() }.into()
    }

    /// Returns `None` if there is no copy yet.
    pub(super) fn read_game_copy(&self) -> Result<Option<String>, Error> {
        super::disk::read_file_if_exists(&self.get_game_copy_path()).map_err(|io_error| {
            match io_error.kind() {
                ErrorKind::InvalidData => self.create_corrupt_copy_error(),
                _ => Error::from_file_read_error(&self.get_game_copy_path(), io_error),
            }
        })
    }

    /// Audits every turn. Returns `None` if there is no copy yet.
    pub(super) fn audit_game_copy(&self, user_game_file_name: &str) -> Result<Option<Game>, Error> {
        let audit_copy = |copy_text| {
            let audit_result = Log::parse(copy_text)
                .and_then(|copy_log| Game::audit(copy_log, user_game_file_name));
            audit_result.map(|(game, _)| game).map_err(|_| self.create_corrupt_copy_error())
        };
        self.read_game_copy()?.map(audit_copy).transpose()
    }

    /// Opens `copy_text`, and replays the turns after `last_turn_in_file`. The earlier ones are
    /// checked by their hashes, and by the merge that compares them with the game file's.
    pub(super) fn open_game_copy(
        &self,
        copy_text: String,
        user_game_file_name: &str,
        last_turn_in_file: u32,
    ) -> Result<Game, Error> {
        let valid_later_turns_predicate = |game: &Game| {
            (last_turn_in_file + 1..=game.log.closed())
                .all(|turn_number| game.replay_turn(turn_number).is_ok())
        };
        (Log::parse(copy_text).ok().filter(Log::is_hash_chain_valid))
            .and_then(|game_log| Game::open_unchecked(game_log, user_game_file_name).ok())
            .filter(valid_later_turns_predicate)
            .ok_or_else(|| self.create_corrupt_copy_error())
    }
}
