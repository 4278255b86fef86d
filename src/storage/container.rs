//! The bytes of a game file on disk, which is plain text or a zip archive.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::game::Game;
use crate::input::{FILE_TYPE_PREFIX_LENGTH, build_game_archive, is_zip_archive};

fn is_zip_archive_file(path: &Path) -> bool {
    let mut prefix_bytes = Vec::new();
    let read_result = File::open(path)
        .and_then(|file| file.take(FILE_TYPE_PREFIX_LENGTH).read_to_end(&mut prefix_bytes));
    read_result.is_ok() && is_zip_archive(&prefix_bytes)
}

/// Returns a zip archive of `game`, with the other files of any archive at `existing_archive_path`.
///
/// # Errors
/// If that archive cannot be read.
pub fn encode_game_archive(existing_archive_path: &Path, game: &Game) -> io::Result<Vec<u8>> {
    let old_archive_bytes = is_zip_archive_file(existing_archive_path)
        .then(|| std::fs::read(existing_archive_path))
        .transpose()?;
    // The game's name is its founder's text, and must not become a path.
    let entry_name = format!("{}.turnseal", game.name().replace(['/', '\\', ':'], "-"));
    let modification_time = game
        .open_turn
        .get_latest_timestamp()
        .and_then(|latest_timestamp| jiff::Timestamp::from_second(latest_timestamp.0).ok());
    build_game_archive(
        old_archive_bytes.as_deref(),
        &entry_name,
        game.log.text(),
        modification_time.map(|modification_timestamp| {
            jiff::tz::TimeZone::UTC.to_datetime(modification_timestamp)
        }),
    )
}

/// Returns the bytes to write to `destination_path` for `game`: an archive if there is one already
/// or the name ends in `.zip`, and otherwise plain text.
///
/// # Errors
/// As [`encode_game_archive`].
pub fn encode_game_file<'a>(destination_path: &Path, game: &'a Game) -> io::Result<Cow<'a, [u8]>> {
    let has_zip_extension =
        destination_path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    Ok(match has_zip_extension || is_zip_archive_file(destination_path) {
        true => encode_game_archive(destination_path, game)?.into(),
        false => game.log.text().as_bytes().into(),
    })
}
