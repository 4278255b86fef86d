//! Restores a game file from the store's copy.

use std::path::{Path, PathBuf};

use super::file_lock::FileLock;
use super::game_file::GameFile;
use super::read::{read_game, read_game_log};
use super::store::{LockedGameDirectory, Store};
use crate::format::Log;
use crate::game::{Error, Game, GameSummary, StoreError, get_game_file_stem, get_path_file_name};
use crate::session::Desk;

impl GameFile {
    /// Opens the store's copy of the game that belongs at `game_path`, regardless of that file's contents.
    ///
    /// # Errors
    /// If the store has no such game, or several of that name, or if its copy fails the audit.
    pub fn restore(game_path: &Path, store: &Store) -> Result<Self, Error> {
        let (file_lock, game_file_name) =
            (FileLock::acquire(game_path).ok().flatten(), get_path_file_name(game_path));
        let overwritten_file_bytes = std::fs::read(game_path).ok();
        let locked_store_directory = find_restore_source_directory(game_path, store)?;
        let stored_game_secrets = locked_store_directory.load_secrets()?;
        let stored_game = (locked_store_directory.audit_game_copy(&game_file_name)?)
            .ok_or_else(|| create_copy_lookup_error(game_path, store, Vec::new()))?;
        // The file to be overwritten may be the only evidence of cheating, or not a game at all.
        if let Some(evidence_bytes) = overwritten_file_bytes
            .filter(|file_bytes| !stored_game.log.text().as_bytes().starts_with(file_bytes))
        {
            locked_store_directory
                .save_rejected_game_file(&evidence_bytes)
                .map_err(|io_error| Error::from_file_write_error(store.path(), io_error))?;
        }
        let game_session =
            Desk::new(stored_game, stored_game_secrets, store.clock_and_entropy.clone());
        let mut game_file =
            Self::new(game_path, game_session, Some(locked_store_directory), file_lock);
        let game_log = &game_file.desk.game.log;
        (game_file.stored_copy_length, game_file.last_reported_turn, game_file.was_stale) =
            (Some(game_log.text().len()), game_log.closed(), true);
        Ok(game_file)
    }
}

/// Finds the game by the id in the file at `game_path` or, if the store has no seat in that, by its name.
fn find_restore_source_directory(
    game_path: &Path,
    store: &Store,
) -> Result<LockedGameDirectory, Error> {
    let find_directory = |game_log: &Log| {
        (store.lock_existing_game_directory(&game_log.game_id()))
            .map_err(|io_error| Error::from_file_read_error(store.path(), io_error))
    };
    if let Ok(game_log) = read_game_log(game_path)
        && let Some(locked_store_directory) = find_directory(&game_log)?
    {
        return Ok(locked_store_directory);
    }
    let game_file_name = get_path_file_name(game_path);
    let read_stored_log = |copy_path: PathBuf| Some((read_game_log(&copy_path).ok()?, copy_path));
    let matching_copies: Vec<_> = (store.list_copy_paths().into_iter())
        .filter_map(read_stored_log)
        .filter(|(game_log, _)| {
            game_log.header().name.as_deref() == Some(get_game_file_stem(&game_file_name))
        })
        .collect();
    let [(stored_log, copy_path)] = &matching_copies[..] else {
        return Err(create_copy_lookup_error(game_path, store, matching_copies).into());
    };
    // A damaged header has another id than its directory.
    find_directory(stored_log)?
        .ok_or_else(|| StoreError::CorruptCopy { path: copy_path.clone() }.into())
}

/// Returns the error for restoring `game_path` from `matching_copies`, of which there are none or several.
fn create_copy_lookup_error(
    game_path: &Path,
    store: &Store,
    mut matching_copies: Vec<(Log, PathBuf)>,
) -> StoreError {
    let game_name = get_game_file_stem(&get_path_file_name(game_path)).into();
    if matching_copies.is_empty() {
        return StoreError::NoCopy { name: game_name, directory: store.path().into() };
    }
    matching_copies.sort_by_key(|(game_log, _)| (game_log.header().timestamp, game_log.game_id()));
    let copy_paths_with_summaries = matching_copies.iter().map(|(_, copy_path)| {
        (copy_path.clone(), read_game(copy_path).ok().as_ref().map(summarize_game))
    });
    StoreError::AmbiguousCopy {
        name: game_name,
        path: game_path.into(),
        copies: copy_paths_with_summaries.collect(),
    }
}

fn summarize_game(game: &Game) -> GameSummary {
    GameSummary {
        rules: game.header().rule_set_name.clone(),
        seats: game.open_turn.seats().to_vec(),
        start_time: game.header().timestamp,
        last_closed_turn: game.log.closed(),
    }
}
