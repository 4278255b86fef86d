//! Assigns a message's files to its submissions, and checks their limits.

use super::raw::UnvalidatedSubmission;
use crate::format::MoveFileReference;
use crate::input::{AttachedFile, Source};
use crate::session::MoveFileError;

/// The maximum total size of one side's files in one turn. Common mail servers accept a report with
/// that much.
pub const MAX_TOTAL_MOVE_FILE_BYTES: usize = 8 << 20;
/// Mail providers refuse a report with a program attached, and a page or a game that the judge
/// forwards could pass for its own.
const FORBIDDEN_EXTENSIONS: [&str; 29] = [
    "apk", "bat", "chm", "cmd", "com", "cpl", "dll", "dmg", "exe", "hta", "htm", "html", "iso",
    "jar", "js", "jse", "lnk", "mjs", "msi", "pif", "ps1", "scr", "sh", "svg", "turnseal", "vbe",
    "vbs", "wsf", "xhtml",
];

/// Gives `submission` the files of its mail in `input_source`, which may be a mailbox. A file is left
/// out if its text is among `order_part_names`, the parts in which orders were found.
pub fn attach_mail_files_to_submission(
    input_source: &Source,
    order_part_names: &[String],
    submission: &mut UnvalidatedSubmission,
) {
    let mut owning_mail = input_source;
    for message_part in input_source.iter_parts() {
        if message_part.mail.is_some() {
            owning_mail = message_part;
        }
        if message_part.name == submission.extracted_source().name {
            break;
        }
    }
    for attached_file in &owning_mail.attached_files {
        let file_contains_orders = attached_file
            .text_part_name
            .as_ref()
            .is_some_and(|part_name| order_part_names.contains(part_name));
        if !file_contains_orders {
            submission.attached_files.push(attached_file.clone());
        }
    }
}

/// # Errors
/// If `attached_files` exceed a limit, or one has a forbidden type.
pub fn check_attachment_limits(attached_files: &[AttachedFile]) -> Result<(), MoveFileError> {
    let byte_count = attached_files
        .iter()
        .map(|counted_file| counted_file.byte_count)
        .fold(0, usize::saturating_add);
    let forbidden_extension_predicate = |attached_file: &&AttachedFile| {
        FORBIDDEN_EXTENSIONS.contains(&&*attached_file.get_extension())
    };
    if attached_files.len() > MoveFileReference::MAX_COUNT_PER_SIDE {
        Err(MoveFileError::TooManyFiles { file_count: attached_files.len() })
    } else if byte_count > MAX_TOTAL_MOVE_FILE_BYTES {
        Err(MoveFileError::TooManyBytes { byte_count })
    } else if let Some(forbidden_file) = attached_files.iter().find(forbidden_extension_predicate) {
        Err(MoveFileError::ForbiddenFileExtension {
            file_name: forbidden_file.sanitized_file_name.clone(),
        })
    } else if attached_files.iter().any(|candidate_file| {
        candidate_file.sanitized_file_name.eq_ignore_ascii_case("winmail.dat")
    }) {
        Err(MoveFileError::OutlookContainer)
    } else {
        Ok(())
    }
}

impl UnvalidatedSubmission {
    /// Whether this confirmation has a file that `held_submission` lacks, and so amends it.
    pub(crate) fn has_file_missing_from(&self, held_submission: &Self) -> bool {
        self.attached_files.iter().any(|attached_file| {
            let mut held_files = held_submission.attached_files.iter();
            !held_files.any(|held_file| {
                attached_file.sha256.is_some() && held_file.sha256 == attached_file.sha256
            })
        })
    }
}
