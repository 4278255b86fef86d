//! Move files in reports, receipts and `verify`.

use crate::document::{Document, format_list};
use crate::format::{GameKind, MoveFileReference};
use crate::game::{Game, RecordedMoveFile};
use crate::session::SubmissionReceipt;

/// Lists the `move_files` of the seat `seat_label`. An audit reads no statement from a list item.
pub(super) fn build_file_hashes_document(
    seat_label: &str,
    move_files: &[MoveFileReference],
) -> Document {
    let mut document = Document::default();
    let format_file_entry = |MoveFileReference { file_name, sha256 }: &MoveFileReference| {
        format!("File `{file_name}`, SHA-256 {sha256}")
    };
    document.add_list(
        format!("Attached by {seat_label} (`turnseal verify --file` checks a copy):"),
        move_files.iter().map(format_file_entry).collect(),
    );
    document
}

fn format_attached_file_names(receipt: &SubmissionReceipt) -> String {
    format_list(
        receipt
            .attached_files
            .iter()
            .map(|attached_file| format!("`{}`", attached_file.sanitized_file_name)),
    )
}

/// Returns a warning if `receipt` came with files that its orders do not record.
pub fn describe_ignored_files(game: &Game, receipt: &SubmissionReceipt) -> Option<String> {
    let reason_text = match game.get_exact_revision_rules()?.accepts_move_files() {
        true => "A move file must come with orders, not with a vote or with luck alone.",
        false => "The rules of this game take no move files.",
    };
    (!receipt.attached_files.is_empty() && !receipt.has_move_files()).then(|| {
        format!(
            "Not recorded, and not passed on: {}. {reason_text}",
            format_attached_file_names(receipt)
        )
    })
}

/// Tells the user who applied `receipt` how its move files reach the other players.
pub fn describe_move_file_delivery(game: &Game, receipt: &SubmissionReceipt) -> Option<String> {
    let open_turn = &game.open_turn;
    let instruction_text = match open_turn.game_kind {
        GameKind::Practice => return None,
        _ if open_turn.number == receipt.turn_number && open_turn.is_sealed() => {
            "Share nothing until the sealed orders are opened. Then send it to the other players."
        }
        GameKind::Peer => "Attach it when you send the game file on.",
        GameKind::Hosted => "Attach it to the turn's report, unless a judge sends that.",
    };
    receipt.has_move_files().then(|| {
        format!(
            "The game has only the hash of {}. {instruction_text}",
            format_attached_file_names(receipt)
        )
    })
}

/// Describes the result of looking up the file at `path_text`, whose hash `files_with_same_hash` have.
pub fn describe_file_hash_matches(
    path_text: &str,
    files_with_same_hash: &[&RecordedMoveFile],
) -> String {
    let describe_match = |&recorded_file: &&RecordedMoveFile| {
        let RecordedMoveFile { turn_number, side, move_file } = recorded_file;
        format!(
            "`{}` in {}'s orders for turn {turn_number}",
            move_file.file_name,
            side.to_display_name()
        )
    };
    match files_with_same_hash {
        [] => format!(
            "No orders in this game file have the hash of {path_text}. That file was changed, or its \
             orders are still sealed, or they are in a later copy of the game."
        ),
        _ => format!(
            "{path_text} has the recorded hash of {}.",
            format_list(files_with_same_hash.iter().map(describe_match))
        ),
    }
}
