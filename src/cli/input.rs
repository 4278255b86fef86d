//! Input helpers that several commands share: file readers and argument value parsers.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::context::ProcessContext;
use super::error::{ArgumentError, CommandError};
use super::output::{OutputWriter, quote_path};
use crate::analysis::Thread;
pub use crate::format::parse_duration_seconds;
use crate::game::{Error, Game};
use crate::input::{
    AttachedFile, DiscordMessages, Keyword, ReadError, SizeLimit, Source, normalize_key,
};
use crate::protocol::GameSecrets;
use crate::rules::Bot;
use crate::session::parse_message;
use crate::storage::is_older_than_stored_copy;

/// Returns the text of the file at `input_path`, or of standard input for `-`, or each mail in it.
pub fn read_sources(
    process_context: &ProcessContext,
    input_path: &Path,
    size_limit: SizeLimit,
) -> Result<Vec<Source>, Error> {
    let read_result = if input_path == Path::new("-") {
        Source::read_stdin(&mut *process_context.stdin.borrow_mut(), size_limit)
    } else {
        let open_result =
            File::open(process_context.resolve_path(input_path)).map_err(ReadError::from);
        open_result.and_then(|file_handle| Source::read_file(input_path, &file_handle, size_limit))
    };
    read_result.map_err(|read_error| Error::from_file_read_error(input_path, read_error))
}

/// Like [`read_sources`], but combines the mails of a mailbox as the parts of one input.
pub fn read_merged_source(
    process_context: &ProcessContext,
    input_path: &Path,
    size_limit: SizeLimit,
) -> Result<Source, Error> {
    Source::merge_mails_into_one_source(read_sources(process_context, input_path, size_limit)?)
        .map_err(|read_error| Error::from_file_read_error(input_path, read_error))
}

/// Reads the file at `attachment_path` without decoding it.
pub fn read_attachment_from_disk(
    process_context: &ProcessContext,
    attachment_path: &Path,
) -> Result<AttachedFile, Error> {
    let (size_limit, mut file_bytes) = (SizeLimit::MESSAGE, Vec::new());
    File::open(process_context.resolve_path(attachment_path))
        .and_then(|file_handle| {
            file_handle.take(size_limit.max_bytes() as u64 + 1).read_to_end(&mut file_bytes)
        })
        .map_err(ReadError::from)
        .and_then(|byte_count| size_limit.check_length(byte_count))
        .map_err(|read_error| Error::from_file_read_error(attachment_path, read_error))?;
    Ok(AttachedFile::new(&attachment_path.to_string_lossy(), &file_bytes))
}

/// Adds the files at `attachment_paths`, the values of `--attach`, to the only one of `sources`.
pub fn attach_move_files(
    process_context: &ProcessContext,
    game: &Game,
    sources: &mut [Source],
    attachment_paths: &[PathBuf],
) -> Result<(), Error> {
    let orders_source = match sources {
        _ if attachment_paths.is_empty() => return Ok(()),
        _ if !game.require_exact_revision_rules()?.accepts_move_files() => {
            return Err(CommandError::MoveFilesNotInRules.into());
        }
        [only_source] if !parse_message(game, only_source)?.is_empty() => only_source,
        _ => return Err(CommandError::AttachNeedsOneInput.into()),
    };
    for attachment_path in attachment_paths {
        orders_source
            .attached_files
            .push(read_attachment_from_disk(process_context, attachment_path)?);
    }
    Ok(())
}

/// Reads the threads, posts, mails and Discord logs at `thread_paths`, if there are any.
pub fn read_optional_thread(
    process_context: &ProcessContext,
    thread_paths: &[PathBuf],
) -> Result<Option<Thread>, Error> {
    let (mut sources, discord_messages) = read_thread_sources(process_context, thread_paths)?;
    sources.extend(discord_messages.into_sources());
    Ok((!thread_paths.is_empty()).then(|| Thread::new(sources)))
}

/// Returns the texts and mails at `thread_paths`, and separately the messages of any Discord logs.
pub fn read_thread_sources(
    process_context: &ProcessContext,
    thread_paths: &[PathBuf],
) -> Result<(Vec<Source>, DiscordMessages), Error> {
    let (mut sources, mut discord_messages) = (Vec::new(), DiscordMessages::default());
    for thread_path in thread_paths {
        for thread_source in read_sources(process_context, thread_path, SizeLimit::THREAD)? {
            let discord_detection_result = discord_messages.add_if_discord_log(&thread_source);
            if !discord_detection_result
                .map_err(|read_error| Error::from_file_read_error(thread_path, read_error))?
            {
                sources.push(thread_source);
            }
        }
    }
    Ok((sources, discord_messages))
}

/// Rejects a `flag_name` that is repeated for one of `flag_keys`, since one of its values would be lost.
pub fn require_distinct_flag_keys(
    flag_name: &'static str,
    flag_keys: impl IntoIterator<Item = impl ToString>,
) -> Result<(), Error> {
    let mut seen_keys = BTreeSet::new();
    let duplicate_key = flag_keys
        .into_iter()
        .map(|flag_key| flag_key.to_string())
        .find(|flag_key| !seen_keys.insert(flag_key.clone()));
    duplicate_key.map_or(Ok(()), |repeated_key| {
        Err(CommandError::DuplicateFlagKey { flag_name, duplicate_key: repeated_key }.into())
    })
}

/// Reads a game without changing it, and warns if the user's store has a newer copy.
pub fn read_game(
    process_context: &ProcessContext,
    game_path: &Path,
    output_writer: &OutputWriter,
) -> Result<Game, Error> {
    let game = Game::read(&process_context.resolve_path(game_path))?;
    if !game.is_practice()
        && process_context
            .store
            .as_ref()
            .is_some_and(|store| is_older_than_stored_copy(&game, store))
    {
        output_writer.print_hint(&format!(
            "warning: {} is older than your store's copy of the game. `turnseal apply {}` brings it up to date.",
            game_path.display(),
            quote_path(game_path)
        ));
    }
    Ok(game)
}

/// Returns the user's secrets for `game`, which are empty if the store has none.
pub fn load_secrets_from_store(
    process_context: &ProcessContext,
    game: &Game,
) -> Result<GameSecrets, Error> {
    let Some(store) = process_context.store.as_ref().filter(|_| !game.is_practice()) else {
        return Ok(GameSecrets::default());
    };
    let game_directory = (store.lock_existing_game_directory(&game.log().game_id()))
        .map_err(|read_error| Error::from_file_read_error(store.path(), read_error))?;
    game_directory
        .map_or(Ok(GameSecrets::default()), |locked_directory| locked_directory.load_secrets())
}

/// Parses `KEY=VALUE`.
pub fn parse_key_value_argument(argument_text: &str) -> Result<(String, String), ArgumentError> {
    let (key, value) = argument_text.split_once('=').ok_or(ArgumentError::InvalidKeyValuePair)?;
    Ok((key.trim().into(), value.trim().into()))
}

pub fn parse_bot_name(argument_text: &str) -> Result<Bot, ArgumentError> {
    Bot::from_name(&normalize_key(argument_text.trim())).ok_or(ArgumentError::UnknownBot)
}
