//! Compares the move files of a record with the attachments of its post.

use super::GuestAuditor;
use super::guest_post::GuestPost;
use super::records::{GuestRecord, RecordedOrders};
use crate::analysis::thread_audit::finding::{ConfirmedItemKind, FindingKind, Verdict};
use crate::format::MoveFileReference;
use crate::input::AttachedFile;

/// Compares the hashes or, if the evidence only lists `attached_file`, the names.
fn may_attachment_match_move_file(
    attached_file: &AttachedFile,
    move_file: &MoveFileReference,
) -> bool {
    attached_file
        .sha256
        .map_or(attached_file.sanitized_file_name == move_file.file_name, |attachment_sha256| {
            attachment_sha256 == move_file.sha256
        })
}

impl GuestPost<'_> {
    /// Whether the post's attachments may be exactly the move files of `guest_record`.
    pub(super) fn matches_recorded_move_files(&self, guest_record: &GuestRecord) -> bool {
        let RecordedOrders::Known(recorded_orders) = &guest_record.orders else { return true };
        let attached_files = &self.post.submission.attached_files;
        attached_files.len() == recorded_orders.move_files.len()
            && attached_files.iter().zip(&recorded_orders.move_files).all(
                |(attached_file, move_file)| {
                    may_attachment_match_move_file(attached_file, move_file)
                },
            )
    }
}

impl GuestAuditor<'_> {
    pub(super) fn check_move_files(&mut self, guest_record: &GuestRecord, post_index: usize) {
        let (turn_context, post) = (self.turn_context, self.guest_posts[post_index].post);
        let RecordedOrders::Known(recorded_orders) = &guest_record.orders else { return };
        if !turn_context.game.accepts_move_files(self.turn_state) {
            return;
        }
        let attached_files = &post.submission.attached_files;
        let mail_metadata = turn_context.evidence.thread.get_mail_metadata(post.location);
        let source_preserves_attachments =
            mail_metadata.is_some_and(|post_mail_metadata| post_mail_metadata.discord.is_none());
        let mut findings = Vec::new();
        for attached_file in attached_files {
            if !recorded_orders
                .move_files
                .iter()
                .any(|move_file| may_attachment_match_move_file(attached_file, move_file))
            {
                let verdict = if source_preserves_attachments {
                    Verdict::Contradicted
                } else {
                    Verdict::Unproven
                };
                let (side, file_name) =
                    (self.side.clone(), attached_file.sanitized_file_name.clone());
                findings.push((verdict, FindingKind::MoveFileNotRecorded { side, file_name }));
            }
        }
        for move_file in &recorded_orders.move_files {
            if attached_files.iter().any(|posted_file| posted_file.sha256 == Some(move_file.sha256))
            {
                self.turn_audit.confirmed_items.push(ConfirmedItemKind::MoveFiles);
                continue;
            }
            // A mail shows that the file was not sent with it. Other evidence shows nothing either way.
            let verdict =
                if source_preserves_attachments { Verdict::Unproven } else { Verdict::Confirmed };
            let (side, file_name) = (self.side.clone(), move_file.file_name.clone());
            findings.push((verdict, FindingKind::MoveFileMissingFromPost { side, file_name }));
        }
        for (verdict, finding_kind) in findings {
            self.add_finding(verdict, post.location, finding_kind);
        }
    }
}
