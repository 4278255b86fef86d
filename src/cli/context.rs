//! All that a command takes from its process, so that several can run in one process at once.

use std::cell::RefCell;
use std::io::{Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::error::CommandError;
use crate::env::ClockAndEntropyEnvironment;
use crate::game::Error;
use crate::storage::Store;

pub struct ProcessContext<'a> {
    /// The base of relative paths. If it is empty, they are relative to the process's directory.
    pub working_directory: PathBuf,
    /// `None` if the user has no data directory.
    pub store: Option<Store>,
    pub clock_and_entropy: ClockAndEntropyEnvironment,
    pub stdin: &'a RefCell<dyn Read>,
    pub stdout: OutputStream<'a>,
    pub stderr: OutputStream<'a>,
}

/// Standard output or standard error.
pub struct OutputStream<'a> {
    pub writer: &'a RefCell<dyn Write>,
    pub is_terminal: bool,
    pub is_color_enabled: bool,
}

impl ProcessContext<'_> {
    pub(super) fn get_store(&self) -> Result<&Store, Error> {
        self.store.as_ref().ok_or_else(|| CommandError::NoDataDirectory.into())
    }

    pub(super) fn resolve_path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.working_directory.join(path)
    }

    /// Reverses [`Self::resolve_path`] on each path in a `message` from a lower layer.
    pub(super) fn relativize_paths(&self, message: &str) -> String {
        if self.working_directory.is_empty() {
            return message.into();
        }
        let working_directory = self.working_directory.to_string_lossy();
        message.replace(
            &format!("{}{MAIN_SEPARATOR}", working_directory.trim_end_matches(MAIN_SEPARATOR)),
            "",
        )
    }
}

impl OutputStream<'_> {
    /// Writes `text`. A write error is ignored, as there is nowhere to report it.
    pub(super) fn print_text(&self, text: &str) {
        let _ = self.writer.borrow_mut().write_all(text.as_bytes());
    }
}
