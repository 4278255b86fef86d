//! The public transcript of a game, which `verify --against` reads.

use std::path::Path;

use super::api::AttachmentMetadata;
use super::game_log::{GameMessageLog, LoggedMessageKind, MessageLogEntry};
use crate::format::RecordBody;
use crate::game::{Error, Game};
use crate::input::{
    DiscordLog, DiscordLogAttachment, DiscordLogAuthor, DiscordLogMessage, DiscordLogReference,
};
use crate::storage::{FilePermissions, disk};

/// Writes `NAME.transcript.json` beside `game_path`, if it is missing or out of date.
pub fn update_discord_transcript_file(
    message_log: &mut GameMessageLog,
    game: &Game,
    game_path: &Path,
) -> Result<(), Error> {
    let (transcript_path, entry_and_turn_counts) = (
        game_path.with_extension("transcript.json"),
        (message_log.entries.len(), game.log().closed()),
    );
    if message_log.transcribed_entry_and_turn_counts == entry_and_turn_counts
        && (message_log.entries.is_empty() || transcript_path.exists())
    {
        return Ok(());
    }
    let last_disclosed_turn =
        if game.is_over() { u32::MAX } else { find_last_turn_without_ruling(game) };
    // Once a card is hidden, any direct message may name it.
    let last_disclosed_turn =
        last_disclosed_turn.min(game.find_first_secret_deal_turn().unwrap_or(u32::MAX));
    let mut disclosable_entries: Vec<_> = message_log
        .entries
        .iter()
        .filter(|log_entry| {
            !log_entry.is_direct_message
                || log_entry.latest_possible_order_turn <= last_disclosed_turn
        })
        .collect();
    disclosable_entries.sort_by_key(|log_entry| log_entry.message.id);
    let discord_transcript = DiscordLog {
        transcribed_game_id: Some(game.log().game_id().to_string()),
        messages: disclosable_entries.into_iter().map(to_transcript_message).collect(),
    };
    let transcript_json =
        serde_json::to_vec_pretty(&discord_transcript).expect("strings are serializable");
    disk::replace_file_atomically(&transcript_path, &transcript_json, FilePermissions::Default)
        .map_err(|io_error| Error::from_file_write_error(&transcript_path, io_error))?;
    (message_log.transcribed_entry_and_turn_counts, message_log.has_unsaved_changes) =
        (entry_and_turn_counts, true);
    Ok(())
}

/// Returns the last closed turn without a ruling. A ruling may void a turn, whose sealed orders are
/// then likely to be sent again.
fn find_last_turn_without_ruling(game: &Game) -> u32 {
    let has_ruling_in_turn = |turn_number| {
        let mut turn_records = game.log().iter_misses_and_rulings(turn_number);
        turn_records.any(|miss_or_ruling_record| {
            matches!(miss_or_ruling_record.body, RecordBody::RefereeRuling { .. })
        })
    };
    (1..=game.log().closed()).rfind(|&turn_number| !has_ruling_in_turn(turn_number)).unwrap_or(0)
}

fn to_transcript_message(
    MessageLogEntry { message, message_kind, .. }: &MessageLogEntry,
) -> DiscordLogMessage {
    let to_transcript_attachment =
        |attachment_metadata: &AttachmentMetadata| DiscordLogAttachment {
            file_name: attachment_metadata.filename.clone(),
            file_size_bytes: attachment_metadata.size,
        };
    let player_attachments =
        message.attachments.iter().filter(|_| *message_kind == LoggedMessageKind::Submission);
    DiscordLogMessage {
        attachments: player_attachments.map(to_transcript_attachment).collect(),
        id: message.id.to_string(),
        timestamp: message.timestamp_text.clone(),
        timestamp_edited: message
            .edited_timestamp
            .clone()
            .filter(|_| *message_kind == LoggedMessageKind::EditedMessageVersion),
        author: DiscordLogAuthor {
            id: message.author_user.id.to_string(),
            name: message.author_user.username.clone(),
            nickname: None,
            is_bot: matches!(message_kind, LoggedMessageKind::JudgePost(_)),
        },
        content_text: message.content.clone(),
        reference: message
            .get_referenced_id()
            .map(|message_id| DiscordLogReference { message_id: Some(message_id.to_string()) }),
    }
}
