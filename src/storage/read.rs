//! Reads a game file without locking it.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use super::store::Store;
use crate::format::Log;
use crate::game::{Audit, Error, Game, get_path_file_name};
use crate::input::Source;

/// Reads a game file without checking any turn, and without the store.
///
/// # Errors
/// If it cannot be read, or its first record is damaged.
pub fn read_game_log(game_path: &Path) -> Result<Log, Error> {
    let game_file = File::open(game_path)
        .map_err(|read_error| Error::from_file_read_error(game_path, read_error))?;
    let file_text = Source::read_game_text(&game_file)
        .map_err(|read_error| Error::from_file_read_error(game_path, read_error))?;
    Log::parse(file_text).map_err(|flaw| Error::from_audit_flaw(game_path.display(), flaw))
}

/// Reads the game at `game_path` without a full audit.
///
/// # Errors
/// If the file cannot be read, or is invalid.
pub fn read_game(game_path: &Path) -> Result<Game, Error> {
    Game::open(read_game_log(game_path)?, &get_path_file_name(game_path))
        .map_err(|flaw| Error::from_audit_flaw(game_path.display(), flaw))
}

/// [`read_game`], but as in [`super::GameFile::open`], no turn is checked if the file equals the
/// trusted copy in `store`.
///
/// # Errors
/// If the file cannot be read, or is invalid.
#[cfg(feature = "judge")]
pub fn read_game_trusting_stored_copy(game_path: &Path, store: &Store) -> Result<Game, Error> {
    let game_log = read_game_log(game_path)?;
    let is_trusted = !game_log.is_truncated()
        && super::disk::file_equals_text(
            &store.get_game_copy_path(&game_log.game_id()),
            game_log.text(),
        );
    let checked_or_unchecked_open_fn = if is_trusted { Game::open_unchecked } else { Game::open };
    checked_or_unchecked_open_fn(game_log, &get_path_file_name(game_path))
        .map_err(|flaw| Error::from_audit_flaw(game_path.display(), flaw))
}

/// [`Game::audit`] on the file at `game_path`.
///
/// # Errors
/// If the file cannot be read, or fails its audit.
pub fn audit_game_file(game_path: &Path) -> Result<(Game, Audit), Error> {
    Game::audit(read_game_log(game_path)?, &get_path_file_name(game_path))
        .map_err(|flaw| Error::from_audit_flaw(game_path.display(), flaw))
}

/// Whether the store's copy of this game has records that this one lacks. It takes no lock, and
/// returns `false` if the store has no readable copy.
pub fn is_older_than_stored_copy(game: &Game, store: &Store) -> bool {
    let copy_path = store.get_game_copy_path(&game.log.game_id());
    // The log is append-only, so equal lengths imply equal contents.
    let has_same_byte_length =
        copy_path.metadata().is_ok_and(|metadata| metadata.len() == game.log.text().len() as u64);
    !has_same_byte_length
        && read_game_log(&copy_path).is_ok_and(|stored_log| {
            let loaded_game_open_turn_lines: BTreeSet<_> =
                game.log.get_turn_text(game.open_turn.number).lines().collect();
            stored_log.closed() > game.log.closed()
                || (stored_log.closed() == game.log.closed()
                    && stored_log.get_turn_text(game.open_turn.number).lines().any(
                        |stored_record_line| {
                            !loaded_game_open_turn_lines.contains(stored_record_line)
                        },
                    ))
        })
}
