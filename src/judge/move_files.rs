//! Forwards the move files of closed turns, and deletes those that will never be forwarded.

use std::ops::RangeInclusive;

use super::delivery_state::DeliveryState;
use super::message::{NotificationKind, ReportNotification};
use crate::dice::Digest;
use crate::format::SeatName;
use crate::game::{Error, Game, RecordedMoveFile};
use crate::session::{Desk, MAX_TOTAL_MOVE_FILE_BYTES};
use crate::storage::MoveFileDirectory;

/// A move file of played orders, as the judge attaches it.
pub struct ForwardedFile {
    pub side: SeatName,
    /// It starts with the side and the turn, so that it differs from every other attachment's.
    pub attachment_file_name: String,
    /// `None` if the store lacks it.
    pub content: Option<Vec<u8>>,
}

/// Loads the files of the closed turns `turn_numbers`, except those of `excluded_side`.
pub fn load_move_files_to_forward(
    game: &Game,
    move_file_directory: &MoveFileDirectory,
    turn_numbers: RangeInclusive<u32>,
    excluded_side: Option<&SeatName>,
) -> Result<Vec<ForwardedFile>, Error> {
    let mut forwarded_files = Vec::new();
    for turn_number in turn_numbers {
        let recorded_files = game
            .list_turn_move_file_references(turn_number)
            .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
        for RecordedMoveFile { side, move_file, .. } in recorded_files {
            if Some(&side) != excluded_side {
                let attachment_file_name =
                    format!("{side}-turn-{turn_number}-{}", move_file.file_name);
                let file_bytes = move_file_directory.load_file(&move_file.sha256);
                forwarded_files.push(ForwardedFile {
                    side,
                    attachment_file_name,
                    content: file_bytes,
                });
            }
        }
    }
    Ok(forwarded_files)
}

/// Splits `forwarded_files` into consecutive batches that each fit in one message.
pub fn split_into_batches(forwarded_files: &[ForwardedFile]) -> Vec<&[ForwardedFile]> {
    let (mut batches, mut start_index, mut byte_count) = (Vec::new(), 0, 0);
    for (file_index, forwarded_file) in forwarded_files.iter().enumerate() {
        let file_byte_count = forwarded_file.content.as_ref().map_or(0, Vec::len);
        if byte_count + file_byte_count > MAX_TOTAL_MOVE_FILE_BYTES {
            batches.push(&forwarded_files[start_index..file_index]);
            (start_index, byte_count) = (file_index, 0);
        }
        byte_count += file_byte_count;
    }
    batches.extend((!forwarded_files.is_empty()).then(|| &forwarded_files[start_index..]));
    batches
}

impl ReportNotification {
    /// Returns the closed turns whose move files go with this report. A reminder repeats none.
    pub fn get_turn_range_for_move_files(&self) -> RangeInclusive<u32> {
        let first_forwarded_turn_number = match self.recipient_state.last_report {
            Some(last_report) if self.kind != NotificationKind::RequestedReportCopy => {
                last_report.closed_turn_count + 1
            }
            _ => self.get_first_turn_number(),
        };
        first_forwarded_turn_number..=self.sent_report_metadata.closed_turn_count
    }
}

/// Deletes the stored files that are in no record, no seal and no held message.
pub fn delete_unused_files(
    move_file_directory: &MoveFileDirectory,
    game_desk: &Desk,
    delivery_state: &DeliveryState,
) {
    let player_delivery_states = delivery_state.player_delivery_states.values();
    let held_files = player_delivery_states.flat_map(|player_delivery_state| {
        let held_order_attachments = player_delivery_state
            .held_orders
            .iter()
            .flat_map(|held_orders_entry| &held_orders_entry.attached_files);
        held_order_attachments.chain(player_delivery_state.address_aliases.iter_held_files())
    });
    let held_hashes: Vec<Digest> = held_files.filter_map(|held_file| held_file.sha256).collect();
    let sealed_texts = game_desk
        .secrets
        .iter_seal_openings()
        .map(|seal_opening| seal_opening.orders_json.as_str());
    let record_texts: Vec<_> = sealed_texts.chain([game_desk.game.log().text()]).collect();
    move_file_directory.retain_files(|file_sha256| {
        let sha256_json_field = format!(r#""sha256":"{file_sha256}""#);
        held_hashes.contains(file_sha256)
            || record_texts.iter().any(|record_text| record_text.contains(&sha256_json_field))
    });
}
