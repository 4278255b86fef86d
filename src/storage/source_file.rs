//! Reads files and standard input, within their size limits.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::format::Log;
use crate::input::{
    FILE_TYPE_PREFIX_LENGTH, ReadError, SizeLimit, Source, decode_game_bytes_to_string,
    extract_game_text, is_zip_archive,
};

impl Source {
    /// Reads the file at `path`. The mails of a mailbox become the parts of one input. A game file
    /// may be as large as [`SizeLimit::GAME`], and anything else as large as `size_limit`.
    ///
    /// # Errors
    /// If it cannot be read or is too large.
    pub fn read(path: &Path, size_limit: SizeLimit) -> Result<Self, ReadError> {
        Self::merge_mails_into_one_source(Self::read_file(path, &File::open(path)?, size_limit)?)
    }

    pub(crate) fn merge_mails_into_one_source(mail_sources: Vec<Self>) -> Result<Self, ReadError> {
        let mut remaining_mails = mail_sources.into_iter();
        let mut first_mail = remaining_mails.next().ok_or(ReadError::NotAMail)?;
        for mut mail_source in remaining_mails {
            let attachments = std::mem::take(&mut mail_source.attachments);
            first_mail.attachments.extend([mail_source].into_iter().chain(attachments));
            first_mail.mail = None;
        }
        Ok(first_mail)
    }

    pub(crate) fn read_stdin(
        stdin: impl Read,
        size_limit: SizeLimit,
    ) -> Result<Vec<Self>, ReadError> {
        Self::decode_all("standard input", &read_with_size_limit(stdin, 0, Some(size_limit))?)
    }

    /// Returns the text of `file`, or each mail in it. Messages call it `path`.
    pub(crate) fn read_file(
        path: &Path,
        file: &File,
        size_limit: SizeLimit,
    ) -> Result<Vec<Self>, ReadError> {
        let file_bytes = read_with_size_limit(file, file.metadata()?.len(), Some(size_limit))?;
        Self::decode_all(&path.display().to_string(), &file_bytes)
    }

    /// Reads a game file, which may be in a zip archive. If `file_handle` is neither, only its
    /// first bytes are read.
    ///
    /// # Errors
    /// If it cannot be read or is too large.
    pub(crate) fn read_game_text(file_handle: &File) -> Result<String, ReadError> {
        let file_bytes = read_with_size_limit(file_handle, file_handle.metadata()?.len(), None)?;
        if is_zip_archive(&file_bytes) {
            return extract_game_text(&file_bytes);
        }
        Ok(decode_game_bytes_to_string(file_bytes))
    }
}

fn read_with_size_limit(
    mut reader: impl Read,
    size_hint: u64,
    non_game_size_limit: Option<SizeLimit>,
) -> Result<Vec<u8>, ReadError> {
    let mut input_bytes = Vec::new();
    reader.by_ref().take(FILE_TYPE_PREFIX_LENGTH).read_to_end(&mut input_bytes)?;
    let is_game_file =
        is_zip_archive(&input_bytes) || Log::is_game_file(&UTF_8.decode(&input_bytes).0);
    let Some(size_limit) = is_game_file.then_some(SizeLimit::GAME).or(non_game_size_limit) else {
        return Ok(input_bytes);
    };
    let expected_length = usize::try_from(size_hint).unwrap_or(usize::MAX);
    size_limit.check_length(expected_length)?;
    input_bytes.reserve(expected_length);
    reader.take(size_limit.max_bytes() as u64).read_to_end(&mut input_bytes)?;
    size_limit.check_length(input_bytes.len()).map(|()| input_bytes)
}
