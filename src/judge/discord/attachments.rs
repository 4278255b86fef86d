//! Downloads the move files of players' messages.

use super::api::{AttachmentMetadata, DiscordMessage};
use super::client::DiscordClient;
use super::game_log::{GameMessageLog, LoggedMessageKind};
use crate::input::AttachedFile;
use crate::judge::error::{DiscordError, JudgeError};
use crate::judge::message::{ClassifiedMessageBody, IncomingMessage};
use crate::session::{MAX_TOTAL_MOVE_FILE_BYTES, check_attachment_limits};

/// Replaces the file metadata in `incoming_message` with the files. If one is gone, the message
/// becomes invalid. Files that exceed a limit are not downloaded, since their orders are refused.
///
/// # Errors
/// If a later attempt may succeed.
pub fn download_move_files(
    client: &mut DiscordClient,
    message_log: &GameMessageLog,
    incoming_message: &mut IncomingMessage,
) -> Result<(), DiscordError> {
    let ClassifiedMessageBody::Text(message_source) = &mut incoming_message.body else {
        return Ok(());
    };
    if message_source.attached_files.is_empty()
        || check_attachment_limits(&message_source.attached_files).is_err()
    {
        return Ok(());
    }
    let submission_log_entry = message_log.entries.iter().find(|log_entry| {
        log_entry.message_kind == LoggedMessageKind::Submission
            && incoming_message.message_id == Some(log_entry.message.id.to_string())
    });
    let Some(discord_message) = submission_log_entry.map(|log_entry| &log_entry.message) else {
        return Ok(());
    };
    let mut downloaded_files = Vec::new();
    for attachment_metadata in &discord_message.attachments {
        let Some(listed_file) = attachment_metadata.to_move_file_metadata() else { continue };
        let Some(attachment_bytes) =
            download_with_url_refresh(client, discord_message, attachment_metadata)?
        else {
            let unavailable_attachment_error =
                JudgeError::AttachmentUnavailable { file_name: listed_file.sanitized_file_name };
            incoming_message.body = ClassifiedMessageBody::RejectedWithError(
                unavailable_attachment_error.into(),
                std::mem::take(message_source),
            );
            return Ok(());
        };
        downloaded_files.push(AttachedFile::new(&attachment_metadata.filename, &attachment_bytes));
    }
    message_source.attached_files = downloaded_files;
    Ok(())
}

/// A logged URL may have expired, and Discord signs a new one whenever `discord_message` is requested.
fn download_with_url_refresh(
    client: &mut DiscordClient,
    discord_message: &DiscordMessage,
    attachment_metadata: &AttachmentMetadata,
) -> Result<Option<Vec<u8>>, DiscordError> {
    if let Some(attachment_bytes) =
        client.download_attachment(&attachment_metadata.url, MAX_TOTAL_MOVE_FILE_BYTES)?
    {
        return Ok(Some(attachment_bytes));
    }
    let refreshed_message = match client.get_message(discord_message.channel_id, discord_message.id)
    {
        Err(DiscordError::RequestRefused { status: 404, .. }) => return Ok(None),
        message_result => message_result?,
    };
    match refreshed_message
        .attachments
        .iter()
        .find(|refreshed_attachment| refreshed_attachment.id == attachment_metadata.id)
    {
        Some(refreshed_attachment) => {
            client.download_attachment(&refreshed_attachment.url, MAX_TOTAL_MOVE_FILE_BYTES)
        }
        None => Ok(None),
    }
}
