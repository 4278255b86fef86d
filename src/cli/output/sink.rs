//! The output destination: standard output, or a file that is safe to replace.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::OutputWriter;
use crate::cli::error::{CommandError, UsageError};
use crate::format::Log;
use crate::game::{Error, Game};
use crate::input::Source;
use crate::protocol::KeyBackup;
use crate::storage::{FilePermissions, disk, encode_game_archive, read_game_log};

impl OutputWriter<'_> {
    /// A result replaces an older one, but never a game, a key or anything that the command reads.
    /// Nothing is written into the store.
    pub fn require_replaceable_path(&self, output_path: &Path) -> Result<(), Error> {
        self.require_path_outside_store(output_path)?;
        let resolved_path = self.process_context.resolve_path(output_path);
        let existing_file =
            resolved_path.is_file().then(|| File::open(&resolved_path).ok()).flatten();
        let existing_text = existing_file
            .and_then(|file_handle| Source::read_game_text(&file_handle).ok())
            .unwrap_or_default();
        let is_output_file = |command_line_argument: &&std::ffi::OsString| {
            *command_line_argument == output_path
                || same_file::is_same_file(
                    self.process_context.resolve_path(command_line_argument),
                    &resolved_path,
                )
                .unwrap_or(false)
        };
        if Log::is_game_file(&existing_text) || KeyBackup::is_backup_text(&existing_text) {
            Err(CommandError::OutputIsGameOrKey { output_path: output_path.into() }.into())
        } else if resolved_path.is_file()
            && self.command_line_arguments.iter().skip(1).filter(is_output_file).count() > 1
        {
            Err(CommandError::OutputIsInput { output_path: output_path.into() }.into())
        } else {
            Ok(())
        }
    }

    fn require_path_outside_store(&self, output_path: &Path) -> Result<(), Error> {
        let resolved_path = self.process_context.resolve_path(output_path);
        match self
            .process_context
            .store
            .as_ref()
            .is_some_and(|store| store.contains_path(&resolved_path))
        {
            true => Err(CommandError::OutputInStore { output_path: output_path.into() }.into()),
            false => Ok(()),
        }
    }

    /// Writes `game` to the output file as a zip archive. It replaces only an older copy of itself.
    pub fn write_game_archive(&self, game: &Game) -> Result<(), Error> {
        let archive_path = self.get_output_path().ok_or(UsageError::ZipWithoutOutputFile)?;
        self.require_path_outside_store(archive_path)?;
        let resolved_path = self.process_context.resolve_path(archive_path);
        if resolved_path.exists() {
            let existing_archive_log = read_game_log(&resolved_path)
                .map_err(|_| CommandError::OutputExists { output_path: archive_path.into() })?;
            let current_record_line_set: BTreeSet<_> = game.log().text().lines().collect();
            if !existing_archive_log
                .text()
                .lines()
                .all(|archived_record_line| current_record_line_set.contains(archived_record_line))
            {
                return Err(CommandError::ExistingZipHasOtherRecords {
                    archive_path: archive_path.into(),
                }
                .into());
            }
        }
        encode_game_archive(&resolved_path, game)
            .and_then(|file_bytes| {
                disk::replace_file_atomically(&resolved_path, &file_bytes, FilePermissions::Default)
            })
            .map_err(|io_error| Error::from_file_write_error(archive_path, io_error))
    }

    /// Calls `write_content` on `output_path`, or on standard output. A closed pipe is not an error.
    pub(super) fn write_to_file_or_stdout(
        &self,
        output_path: Option<&Path>,
        write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let write_result = match output_path {
            Some(file_path) => {
                self.require_replaceable_path(file_path)?;
                File::create(self.process_context.resolve_path(file_path))
                    .and_then(|mut file_handle| write_content(&mut file_handle))
            }
            None => {
                let mut stdout = self.process_context.stdout.writer.borrow_mut();
                write_content(&mut *stdout).and_then(|()| stdout.flush())
            }
        };
        match write_result {
            Err(io_error) if io_error.kind() != io::ErrorKind::BrokenPipe => {
                Err(match output_path {
                    Some(file_path) => {
                        CommandError::OutputUnwritable { output_path: file_path.into(), io_error }
                            .into()
                    }
                    None => CommandError::StdoutUnwritable(io_error).into(),
                })
            }
            _ => Ok(()),
        }
    }
}
