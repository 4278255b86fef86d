//! An outgoing mail, with the headers that thread it and contain the token.

use crate::document::Document;
use crate::format::{SeatName, UnixTime};
use crate::game::Game;
use crate::judge::delivery_state::PlayerDeliveryState;
use crate::judge::token::{MessageIdKind, format_message_id};
use crate::render::{PictureCache, ReportMail};
use crate::session::format_judge_mail_subject;

/// The properties that differ between the judge's mails to one guest.
pub struct OutgoingMailParameters<'a> {
    pub message_id_kind: MessageIdKind<'a>,
    /// The message id of the mail that this replies to.
    pub in_reply_to: Option<&'a str>,
    pub sent_at: UnixTime,
    /// Each file's name and its content.
    pub attached_files: Vec<(&'a str, &'a [u8])>,
    pub picture_cache: &'a mut PictureCache,
}

impl OutgoingMailParameters<'_> {
    /// The token appears only in headers, so the text and attachments are safe to share. The
    /// subject never changes, as some mail clients thread by subject alone.
    pub fn build_mime_message(
        self,
        from_address: &str,
        game: &Game,
        seat_name: &SeatName,
        player_delivery_state: &PlayerDeliveryState,
        body_document: &Document,
    ) -> String {
        let [thread_root_id, message_id] =
            [MessageIdKind::ThreadRoot, self.message_id_kind].map(|message_id_kind| {
                format_message_id(player_delivery_state.seat_token, message_id_kind, from_address)
            });
        // Some providers replace the `Message-ID`. Replies and bounces still quote this copy of it.
        let mut referenced_ids =
            vec![format!("<{thread_root_id}>"), format!("<copy.{message_id}>")];
        referenced_ids
            .extend(self.in_reply_to.map(|answered_message_id| format!("<{answered_message_id}>")));
        let auto_submitted_value =
            if self.in_reply_to.is_some() { "auto-replied" } else { "auto-generated" };
        let mail_headers_and_files = ReportMail {
            sender_address: Some(from_address),
            recipient_addresses: std::slice::from_ref(&player_delivery_state.address),
            subject: Some(&format!(
                "{} [{}]",
                format_judge_mail_subject(game, seat_name),
                player_delivery_state.seat_token
            )),
            message_id: &message_id,
            sent_timestamp: self.sent_at.0,
            extra_headers: vec![
                ("In-Reply-To", format!("<{}>", self.in_reply_to.unwrap_or(&thread_root_id))),
                ("References", referenced_ids.join(" ")),
                ("Auto-Submitted", auto_submitted_value.into()),
                ("X-Auto-Response-Suppress", "OOF, AutoReply".into()),
            ],
            attached_files: self.attached_files,
        };
        // Strict validation is many times as fast as lossy conversion.
        String::from_utf8(
            mail_headers_and_files.to_bytes_with_picture_cache(self.picture_cache, body_document),
        )
        .unwrap_or_else(|utf8_error| utf8_error.into_utf8_lossy())
    }
}
