//! The text that goes with forwarded move files.

use crate::document::Document;
use crate::judge::move_files::ForwardedFile;

/// Lists the `forwarded_files` that are attached, and those that the judge lacks.
pub fn render_forwarded_files(forwarded_files: &[ForwardedFile]) -> Document {
    let describe_files_by_presence = |required_content_presence: bool| {
        let matching_files = forwarded_files
            .iter()
            .filter(|forwarded_file| forwarded_file.content.is_some() == required_content_presence);
        matching_files
            .map(|forwarded_file| {
                format!(
                    "File `{}`, from {}",
                    forwarded_file.attachment_file_name,
                    forwarded_file.side.to_display_name()
                )
            })
            .collect()
    };
    let mut document = Document::default();
    document.add_list("These move files are attached:", describe_files_by_presence(true));
    document.add_list(
        "The judge has no copy of these move files. Ask their senders:",
        describe_files_by_presence(false),
    );
    document
}
