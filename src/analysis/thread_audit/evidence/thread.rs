//! The inputs of an audit, and locations in them.

use std::borrow::Cow;

use crate::format::{Log, UnixTime};
use crate::input::{
    MailMetadata, Source, normalize_spaces_and_invisibles, strip_prefixes_and_list_authors,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The index of the mail or text among the audited sources.
    pub source_index: usize,
    /// 0 for an attachment, or for the source as a whole.
    pub line_number: u32,
}

/// A [`Location`] as a reader would look for it.
pub struct DisplayableThreadLocation {
    pub source_name: String,
    /// 0 for an attachment, or for the source as a whole.
    pub line_number: u32,
    pub author: Option<String>,
}

/// A part of a source that no block of orders and no quotation can extend beyond: an attachment, a
/// mail's body, one author's consecutive messages in a chat log, or any other whole text.
pub struct SourceSegment<'a> {
    pub document: Cow<'a, Source>,
    source_index: usize,
    /// The number of lines above it, or `None` for an attachment.
    line_offset: Option<u32>,
}

impl SourceSegment<'_> {
    pub fn locate_line(&self, line_number: u32) -> Location {
        let line_number = self.line_offset.map_or(0, |line_offset| line_offset + line_number);
        Location { source_index: self.source_index, line_number }
    }
}

/// Saved threads, chat logs, posts and mails, in the order supplied.
pub struct Thread {
    pub sources: Vec<Source>,
    /// For each source that is a chat log, the line number and name of each change of author.
    chat_author_changes: Vec<Vec<(u32, String)>>,
}

impl Thread {
    pub fn new(mut sources: Vec<Source>) -> Self {
        let normalize_source = |input_source: &mut Source| {
            // Posts and statements are ordered by line, so both parsers must count the same lines.
            let whitespace_normalized_text = normalize_spaces_and_invisibles(&input_source.text);
            let author_changes;
            (input_source.text, author_changes) = match input_source.mail {
                Some(_) => (whitespace_normalized_text.into_owned(), Vec::new()),
                None => strip_prefixes_and_list_authors(&whitespace_normalized_text),
            };
            author_changes
        };
        let chat_author_changes = sources.iter_mut().map(normalize_source).collect();
        Self { sources, chat_author_changes }
    }

    pub fn list_segments(&self, source_index: usize) -> Vec<SourceSegment<'_>> {
        let (input_source, author_changes) =
            (&self.sources[source_index], &self.chat_author_changes[source_index]);
        if author_changes.is_empty() {
            let body_and_attachment_parts = input_source
                .iter_parts()
                .enumerate()
                .filter(|(_, source_part)| !Log::is_game_file(&source_part.text));
            let create_segment = |(part_index, source_part)| SourceSegment {
                document: Cow::Borrowed(source_part),
                source_index,
                line_offset: (part_index == 0).then_some(0),
            };
            return body_and_attachment_parts.map(create_segment).collect();
        }
        let (mut remaining_lines, mut start_line_index) =
            (input_source.text.split_inclusive('\n'), 0);
        let segment_end_line_indices =
            author_changes.iter().map(|&(line_number, _)| line_number - 1).chain([u32::MAX]);
        let create_segment = |end_line_index: u32| {
            let first_line_index = std::mem::replace(&mut start_line_index, end_line_index);
            let segment_text: String = remaining_lines
                .by_ref()
                .take((end_line_index - first_line_index) as usize)
                .collect();
            SourceSegment {
                document: Cow::Owned(Source::new(&input_source.name, segment_text)),
                source_index,
                line_offset: Some(first_line_index),
            }
        };
        segment_end_line_indices.map(create_segment).collect()
    }

    pub fn to_displayable_location(&self, location: Location) -> DisplayableThreadLocation {
        DisplayableThreadLocation {
            source_name: self.sources[location.source_index].name.clone(),
            line_number: location.line_number,
            author: self
                .get_author(location)
                .filter(|author_name| !author_name.is_empty())
                .map(Into::into),
        }
    }

    pub fn get_mail_metadata(&self, location: Location) -> Option<&MailMetadata> {
        self.sources[location.source_index].mail.as_ref()
    }

    pub fn get_received_time(&self, location: Location) -> Option<UnixTime> {
        self.get_mail_metadata(location)?.received_timestamp.map(UnixTime)
    }

    /// Returns the sender of a mail, even if it is empty, or the name in a chat log. Other texts name
    /// no authors.
    pub fn get_author(&self, location: Location) -> Option<&str> {
        let chat_author_changes = &self.chat_author_changes[location.source_index];
        let preceding_author_change_count = chat_author_changes
            .partition_point(|&(line_number, _)| line_number <= location.line_number);
        let chat_author = chat_author_changes[..preceding_author_change_count]
            .last()
            .map(|(_, author_name)| author_name);
        self.get_mail_metadata(location)
            .map(|mail_metadata| &mail_metadata.sender)
            .or(chat_author)
            .map(String::as_str)
    }
}
