//! The whole output of several polls, with the text of every mail that they send.

use std::fmt::Write;

use super::parsed_mail::ParsedMail;
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, add_deadline_flag, advance_clock_to_missed_turn,
    advance_clock_to_reminder, expect_red_and_blue_mails,
};
use crate::support::CommandTranscript;

fn append_poll_to_transcript(
    transcript: &mut CommandTranscript,
    fixture: &JudgeFixture,
) -> Vec<ParsedMail> {
    transcript.record_command(&fixture.referee_env, "judge judge.yaml --once");
    let sent_mails = fixture.drain_outbox();
    for ParsedMail { recipient_address, subject, message_id, body_text, raw_text, .. } in
        &sent_mails
    {
        let date_header_line = raw_text.lines().find(|line| line.starts_with("Date:")).unwrap();
        writeln!(
            transcript.text,
            "To: {recipient_address}\nSubject: {subject}\nMessage-ID: {message_id}\n{date_header_line}\n\n{body_text}"
        )
        .unwrap();
    }
    sent_mails
}

#[test]
fn invitations_answers_reports_a_reminder_and_a_miss() {
    let (fixture, mut transcript) =
        (JudgeFixture::new(&add_deadline_flag(NO_BRAIN_GAME_FLAGS)), CommandTranscript::default());
    let [red_invitation, blue_invitation] =
        expect_red_and_blue_mails(append_poll_to_transcript(&mut transcript, &fixture));
    for reply_mail in [
        red_invitation.build_reply("turn: 1\nside: red"),
        red_invitation.build_bot_orders_reply(),
        blue_invitation.build_bot_orders_reply(),
    ] {
        fixture.deliver_mail(&reply_mail);
    }
    append_poll_to_transcript(&mut transcript, &fixture);
    advance_clock_to_reminder();
    append_poll_to_transcript(&mut transcript, &fixture);
    advance_clock_to_missed_turn();
    append_poll_to_transcript(&mut transcript, &fixture);
    insta::with_settings!({snapshot_path => "../snapshots"}, {
        insta::assert_snapshot!("passes", transcript.text);
    });
}
