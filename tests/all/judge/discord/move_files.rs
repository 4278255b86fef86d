//! The judge downloads and forwards move files on Discord.

use super::server::Fault;
use super::{
    BLUE_USER_ID, DiscordFixture, GAME_CHANNEL_ID, RED_DIRECT_CHANNEL_ID, RED_USER_ID,
    format_red_orders,
};
use crate::support::{ABC_SHA256, advance_clock_hours};

const FORWARDED_MOVE_FILE_NAME: &str = "red-turn-2-move.vlog";

impl DiscordFixture {
    fn post_as_red_with_file(&self, channel_id: u64, message_text: &str, file_bytes: &[u8]) {
        self.post_in_channel(channel_id, RED_USER_ID, message_text);
        let service = &mut self.lock_server().service;
        service.messages.last_mut().unwrap().files.insert("move.vlog".into(), file_bytes.into());
    }
}

#[test]
fn sealed_file_is_posted_when_the_turn_is_rolled() {
    let (fixture, report_post) =
        DiscordFixture::start_game_past_setup("--rules free --set turn-order=sealed");
    fixture.post_as_red_with_file(RED_DIRECT_CHANNEL_ID, &format_red_orders(""), b"abc");
    let [receipt_post] = fixture.poll_expecting_posts();
    assert_eq!(receipt_post.assert_contains(ABC_SHA256).channel_id, RED_DIRECT_CHANNEL_ID);
    assert!(!fixture.read_transcript_file().contains("move.vlog"));
    fixture.send_direct_message(BLUE_USER_ID, &report_post.generate_bot_orders_block(BLUE_USER_ID));
    let [file_post, report_post] = fixture.poll_expecting_posts();
    assert_eq!(
        (file_post.channel_id, &*file_post.read_attachment_text(FORWARDED_MOVE_FILE_NAME)),
        (GAME_CHANNEL_ID, "abc")
    );
    assert!(report_post.read_attachment_text("report-2.txt").contains(ABC_SHA256));
    fixture
        .referee_env
        .run_ok("verify GAME --against ford.transcript.json")
        .assert_contains("was not compared");
}

#[test]
fn file_is_posted_once_after_a_lost_response() {
    for passed_request_count in 0..2 {
        let (fixture, _) = DiscordFixture::start_game_past_setup("--rules free");
        fixture.post_as_red_with_file(GAME_CHANNEL_ID, &format_red_orders(""), b"abc");
        let mut pending_faults = vec![("POST /channels/10", None); passed_request_count];
        pending_faults.push(("POST /channels/10", Some(Fault::LoseResponse)));
        fixture.lock_server().pending_faults = pending_faults;
        fixture.run_judge("--once").assert_exit_code(1);
        advance_clock_hours(1);
        let [file_post, _report] = fixture.poll_expecting_posts();
        assert_eq!(file_post.read_attachment_text(FORWARDED_MOVE_FILE_NAME), "abc");
    }
}

#[test]
fn orders_wait_for_a_failed_download_whose_url_then_expires() {
    let (fixture, _) = DiscordFixture::start_game_past_setup("--rules free");
    fixture.post_as_red_with_file(GAME_CHANNEL_ID, &format_red_orders(""), b"abc");
    fixture.lock_server().attachment_error_status = Some(503);
    fixture.run_judge("--once").assert_exit_code(1);
    assert_eq!(fixture.get_closed_turn_count(), 1);
    fixture.lock_server().attachment_error_status = None;
    fixture.lock_server().service.attachment_url_signature += 1;
    assert_eq!(
        fixture.poll_expecting_posts::<2>()[0].read_attachment_text(FORWARDED_MOVE_FILE_NAME),
        "abc"
    );
}

#[test]
fn orders_whose_file_is_gone_or_has_another_origin_are_refused() {
    let (fixture, _) = DiscordFixture::start_game_past_setup("--rules free");
    for error_status in [Some(404), None] {
        fixture.post_as_red_with_file(GAME_CHANNEL_ID, &format_red_orders(""), b"abc");
        fixture.lock_server().attachment_error_status = error_status;
        fixture.poll_expecting_posts::<1>()[0].assert_contains("I could not download `move.vlog`");
        // The stand-in would serve the file under this name too.
        let service = &mut fixture.lock_server().service;
        service.attachment_origin = service.attachment_origin.replace("127.0.0.1", "localhost");
    }
}

#[test]
fn oversized_file_is_refused_and_the_transcript_shows_why() {
    let (fixture, _) = DiscordFixture::start_game_past_setup("--rules free");
    fixture.post_as_red_with_file(
        GAME_CHANNEL_ID,
        &format_red_orders("rolls: [1d6 for x]"),
        &vec![0; 9 << 20],
    );
    fixture.poll_expecting_posts::<1>()[0].assert_contains("(8 MiB)");
    fixture.post_in_game_channel(RED_USER_ID, &format_red_orders(""));
    fixture.poll_expecting_posts::<1>();
    fixture
        .referee_env
        .run_ok("verify GAME --against ford.transcript.json")
        .assert_contains("(8 MiB)");
}

#[test]
fn file_without_orders_in_a_direct_message_is_answered() {
    let (fixture, _) = DiscordFixture::start_game_past_setup("--rules free");
    fixture.post_as_red_with_file(RED_DIRECT_CHANNEL_ID, "my move", b"abc");
    fixture.poll_expecting_posts::<1>()[0]
        .assert_contains("attach any move file to that same message");
}
