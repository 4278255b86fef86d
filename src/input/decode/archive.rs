//! A game file inside a zip archive, which is how most forums accept it.

use std::io::{self, Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::error::{ReadError, SizeLimit};
use super::text::{decode_game_bytes_to_string, decode_text};
use crate::format::Log;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The number of bytes that identifies a game file, in any encoding.
pub const FILE_TYPE_PREFIX_LENGTH: u64 = 64;
/// Signatures and hashes do not compress, so a real game file stays far below this ratio.
const MAX_COMPRESSION_RATIO: usize = 100;

pub fn is_zip_archive(file_bytes: &[u8]) -> bool {
    file_bytes.starts_with(ZIP_SIGNATURE)
}

/// Returns the index of the archive's game file, whatever its name and directory.
fn find_game_entry_index(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<usize, ReadError> {
    let mut game_entry_indices = Vec::new();
    for entry_index in 0..archive.len() {
        let mut zip_entry = archive
            .by_index(entry_index)
            .map_err(io::Error::from)
            .map_err(ReadError::UnreadableArchive)?;
        let mut prefix_bytes = Vec::new();
        zip_entry
            .by_ref()
            .take(FILE_TYPE_PREFIX_LENGTH)
            .read_to_end(&mut prefix_bytes)
            .map_err(ReadError::UnreadableArchive)?;
        if Log::is_game_file(&decode_text(&prefix_bytes)) {
            game_entry_indices.push(entry_index);
        }
    }
    match game_entry_indices[..] {
        [] => Err(ReadError::NoGameInArchive),
        [entry_index] => Ok(entry_index),
        _ => Err(ReadError::SeveralGamesInArchive { game_count: game_entry_indices.len() }),
    }
}

fn open_archive(archive_bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, ReadError> {
    ZipArchive::new(Cursor::new(archive_bytes))
        .map_err(|zip_error| ReadError::UnreadableArchive(zip_error.into()))
}

/// Returns the text of the game file in the zip `archive_bytes`.
///
/// # Errors
/// If the archive is damaged or encrypted, has no game file or several, or one that is too large.
pub fn extract_game_text(archive_bytes: &[u8]) -> Result<String, ReadError> {
    let mut archive = open_archive(archive_bytes)?;
    let entry_index = find_game_entry_index(&mut archive)?;
    let max_length =
        SizeLimit::GAME.max_bytes().min(archive_bytes.len().saturating_mul(MAX_COMPRESSION_RATIO));
    let mut game_bytes = Vec::new();
    let game_zip_entry = archive.by_index(entry_index).map_err(io::Error::from);
    game_zip_entry
        .and_then(|game_zip_entry| {
            game_bytes.reserve(game_zip_entry.size().min(max_length as u64) as usize);
            game_zip_entry.take(max_length as u64 + 1).read_to_end(&mut game_bytes)
        })
        .map_err(ReadError::UnreadableArchive)?;
    match game_bytes.len() > max_length {
        true => Err(ReadError::ArchiveExpandsTooFar { max_length }),
        false => Ok(decode_game_bytes_to_string(game_bytes)),
    }
}

/// Returns a zip archive that has `game_text` and every other file of any `old_archive_bytes`. The
/// game keeps its name there, and is otherwise called `default_entry_name`.
///
/// # Errors
/// If the old archive cannot be read.
pub fn build_game_archive(
    old_archive_bytes: Option<&[u8]>,
    default_entry_name: &str,
    game_text: &str,
    modification_time: Option<jiff::civil::DateTime>,
) -> io::Result<Vec<u8>> {
    let (mut zip_writer, mut entry_name) =
        (ZipWriter::new(Cursor::new(Vec::new())), default_entry_name.to_owned());
    if let Some(old_archive_bytes) = old_archive_bytes {
        let mut old_archive_reader = ZipArchive::new(Cursor::new(old_archive_bytes))?;
        let game_entry_index = find_game_entry_index(&mut old_archive_reader).ok();
        for entry_index in 0..old_archive_reader.len() {
            let old_archive_entry = old_archive_reader.by_index_raw(entry_index)?;
            if Some(entry_index) == game_entry_index {
                entry_name = old_archive_entry.name()?.into();
            } else {
                zip_writer.raw_copy_file(old_archive_entry)?;
            }
        }
    }
    // Archive tools extract a file over an older copy only if its date is later.
    let entry_time = modification_time.and_then(|modification_date_time| {
        let [month, day, hour, minute, second] = [
            modification_date_time.month(),
            modification_date_time.day(),
            modification_date_time.hour(),
            modification_date_time.minute(),
            modification_date_time.second(),
        ]
        .map(i8::cast_unsigned);
        zip::DateTime::from_date_and_time(
            modification_date_time.year().cast_unsigned(),
            month,
            day,
            hour,
            minute,
            second,
        )
        .ok()
    });
    zip_writer.start_file(
        entry_name,
        SimpleFileOptions::default().last_modified_time(entry_time.unwrap_or_default()),
    )?;
    zip_writer.write_all(game_text.as_bytes())?;
    Ok(zip_writer.finish()?.into_inner())
}
