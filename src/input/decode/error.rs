//! The size limits of inputs, and the errors of reading and decoding one.

use std::io;

/// The category of input that a [`SizeLimit`] applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// One side's order block, after extraction.
    Orders,
    /// A scenario's YAML, after extraction.
    Scenario,
    /// A whole mail or post, with its attachments.
    Message,
    /// A forum thread or a mailbox.
    Thread,
    /// A `.turnseal` file.
    Game,
}

/// The maximum size of one kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeLimit {
    max_bytes: usize,
    input_kind: InputKind,
}

impl SizeLimit {
    /// 64 KiB, for one side's order block.
    pub const ORDERS: Self = Self { max_bytes: 64 << 10, input_kind: InputKind::Orders };
    /// 256 KiB, for a scenario's YAML.
    pub const SCENARIO: Self = Self { max_bytes: 256 << 10, input_kind: InputKind::Scenario };
    /// 32 MiB, for a mail or a post with its attachments.
    pub const MESSAGE: Self = Self { max_bytes: 32 << 20, input_kind: InputKind::Message };
    /// 256 MiB, for a forum thread or a mailbox.
    pub const THREAD: Self = Self { max_bytes: 256 << 20, input_kind: InputKind::Thread };
    /// 256 MiB, for a game file.
    pub const GAME: Self = Self { max_bytes: 256 << 20, input_kind: InputKind::Game };

    /// Returns the largest length that is accepted.
    pub fn max_bytes(self) -> usize {
        self.max_bytes
    }

    /// Returns the category that an error message names.
    pub fn input_kind(self) -> InputKind {
        self.input_kind
    }

    /// # Errors
    /// If `byte_count`, in bytes, exceeds the limit.
    pub(crate) fn check_length(self, byte_count: usize) -> Result<(), ReadError> {
        if byte_count <= self.max_bytes { Ok(()) } else { Err(ReadError::TooManyBytes(self)) }
    }
}

/// Why an input cannot be read or decoded.
#[derive(Debug)]
pub enum ReadError {
    /// The operating system failed to open or read it.
    Io(io::Error),
    /// It is longer than this limit.
    TooManyBytes(SizeLimit),
    /// Its HTML is too large to convert to text.
    TooManyHtmlTags {
        /// The maximum number of tags.
        limit: usize,
    },
    /// Its HTML elements are nested too deeply to convert to text.
    HtmlNestingTooDeep {
        /// The maximum depth.
        limit: usize,
    },
    /// Its text is too long to search for orders.
    TooManyLines {
        /// The maximum number of lines.
        limit: usize,
    },
    /// It was expected to be a mail, and does not parse as one.
    NotAMail,
    /// It is a zip archive that is damaged, encrypted or compressed by another method than Deflate.
    UnreadableArchive(io::Error),
    /// It is a zip archive with no game file.
    NoGameInArchive,
    /// It is a zip archive with more than one game file.
    SeveralGamesInArchive {
        /// The number of game files.
        game_count: usize,
    },
    /// It is a zip archive whose game file is too large, in itself or for the archive's size.
    ArchiveExpandsTooFar {
        /// The maximum length of the game file in bytes.
        max_length: usize,
    },
}

impl From<io::Error> for ReadError {
    fn from(io_error: io::Error) -> Self {
        Self::Io(io_error)
    }
}
