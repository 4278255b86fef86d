//! The judge forwards move files by mail.

use std::fs;
use std::path::PathBuf;

use mail_parser::MessageParser;

use super::intent::summarize_turn_2_audit;
use super::parsed_mail::{ParsedMail, generate_luck_line};
use super::{JudgeFixture, add_deadline_flag, advance_clock_to_reminder, expect_mail_count};
use crate::support::{ABC_SHA256, MULTIPART_CONTENT_TYPE, build_attachment, build_multipart_body};

const SEALED_TURN_FLAGS: &str = "--rules free --set turn-order=sealed";

impl ParsedMail {
    fn build_reply_with_file(&self, reply_text: &str, file_bytes: &[u8]) -> String {
        let multipart_body =
            build_multipart_body(reply_text, &[build_attachment("move.vlog", file_bytes)]);
        self.build_unquoted_reply(MULTIPART_CONTENT_TYPE, &multipart_body)
    }

    /// Builds orders for turn 2, with `extra_order_lines` and a move file of `file_bytes`.
    fn build_orders_with_file(&self, extra_order_lines: &str, file_bytes: &[u8]) -> String {
        let side = self.get_recipient_side_name().to_lowercase();
        self.build_reply_with_file(
            &format!("turn: 2\nside: {side}\n{}{extra_order_lines}", generate_luck_line()),
            file_bytes,
        )
    }

    /// Returns the name and content of each attached `.vlog`.
    fn list_move_files(&self) -> Vec<(String, Vec<u8>)> {
        let mime_message = MessageParser::new().parse(self.raw_text.as_bytes()).unwrap();
        let named_parts = mime_message
            .parts()
            .filter_map(|part| Some((part.attachment_name()?.to_owned(), part.decoded().into())));
        named_parts.filter(|(attachment_name, _)| attachment_name.ends_with(".vlog")).collect()
    }

    #[track_caller]
    fn assert_has_only_red_move_file(&self, expected_content: &[u8]) {
        assert_eq!(
            self.list_move_files(),
            [("red-turn-2-move.vlog".into(), expected_content.into())]
        );
    }
}

impl JudgeFixture {
    fn list_stored_move_file_paths(&self) -> Vec<PathBuf> {
        let mut paths = self.referee_env.list_files();
        paths.retain(|path| path.parent().unwrap().ends_with("files"));
        paths
    }
}

#[test]
fn file_goes_to_the_other_player_with_the_report_and_on_request() {
    let (fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag("--rules free"));
    let file_bytes = b"\0\xff\r\n.\r\nFrom \n";
    fixture.deliver_mail(&red_report.build_orders_with_file("", file_bytes));
    let [red_report, blue_report] = fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(red_report.list_move_files(), []);
    blue_report
        .assert_contains("File `red-turn-2-move.vlog`, from Red")
        .assert_has_only_red_move_file(file_bytes);
    advance_clock_to_reminder();
    assert_eq!(fixture.poll_expecting_one_mail().list_move_files(), []);
    fixture
        .deliver_expecting_reply_only(&blue_report.build_reply("report"))
        .assert_has_only_red_move_file(file_bytes);
}

#[test]
fn sealed_file_is_forwarded_only_once_opened_and_a_replaced_one_never() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(SEALED_TURN_FLAGS);
    fixture.deliver_mail(&red_report.build_orders_with_file("", b"first"));
    fixture.poll_expecting_one_mail();
    fixture.deliver_mail(&red_report.build_orders_with_file("submit: yes", b"abc"));
    fixture.poll_expecting_one_mail().assert_contains("That discards `move file move.vlog");
    let requested_report = fixture.deliver_expecting_reply_only(&blue_report.build_reply("report"));
    for secret_text in ["move.vlog", ABC_SHA256] {
        assert!(!requested_report.concatenated_decoded_parts.contains(secret_text));
    }
    fixture.deliver_mail(&blue_report.build_bot_orders_reply());
    fixture.poll_expecting_red_and_blue_mails()[1]
        .assert_contains(ABC_SHA256)
        .assert_has_only_red_move_file(b"abc");
}

#[test]
fn file_survives_an_outage_and_the_loss_of_its_mail() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup("--rules free");
    fixture.deliver_mail(&red_report.build_orders_with_file("", b"abc"));
    fixture.with_maildir_outage("out", || drop(fixture.run_judge().assert_exit_code(1)));
    assert_eq!(fixture.get_closed_turn_count(), 2);
    let fixture_with_corrupt_file = fixture.clone_fixture();
    fixture
        .list_files_in_directory("in/new")
        .into_iter()
        .for_each(|path| fs::remove_file(path).unwrap());
    fixture.poll_expecting_red_and_blue_mails()[1].assert_has_only_red_move_file(b"abc");

    fs::write(&fixture_with_corrupt_file.list_stored_move_file_paths()[0], "abd").unwrap();
    let [_, blue_report] = fixture_with_corrupt_file.poll_expecting_red_and_blue_mails();
    assert_eq!(blue_report.assert_contains("The judge has no copy").list_move_files(), []);
}

#[test]
fn held_orders_keep_their_file_and_a_confirmation_adds_none() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup("--rules free");
    fixture
        .deliver_expecting_reply_only(&red_report.build_orders_with_file("submit: no", b"first"));
    let hold_notice = fixture
        .deliver_expecting_reply_only(&red_report.build_orders_with_file("submit: no", b"abc"));
    assert_eq!(fixture.list_stored_move_file_paths().len(), 1);
    let second_hold_notice = fixture
        .deliver_expecting_reply_only(&hold_notice.build_reply_with_file("submit: yes", b"third"));
    second_hold_notice.assert_contains("a file that the held orders do not have");
    fixture.deliver_mail(&second_hold_notice.build_reply("submit: yes"));
    fixture.poll_expecting_red_and_blue_mails()[1].assert_has_only_red_move_file(b"abc");
}

#[test]
fn mail_from_another_address_keeps_its_file_until_confirmed() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup("--rules free");
    let alias_mail =
        red_report.build_orders_with_file("", b"abc").replace("From: red@", "From: work@");
    let address_challenge_mail = fixture.deliver_expecting_reply_only(&alias_mail);
    let normalized_challenge_text =
        address_challenge_mail.body_text.split_whitespace().collect::<Vec<_>>().join(" ");
    let confirm_line = normalized_challenge_text
        .split('`')
        .find(|challenge_fragment| challenge_fragment.starts_with("confirm "))
        .unwrap();
    fixture.deliver_mail(&address_challenge_mail.build_reply(confirm_line));
    fixture.poll_expecting_reports()[1].assert_has_only_red_move_file(b"abc");
}

#[test]
fn file_with_the_seats_token_is_refused() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup("--rules free");
    let token_leaking_mail = red_report.build_orders_with_file("", red_report.subject.as_bytes());
    fixture
        .deliver_expecting_reply_only(&token_leaking_mail)
        .assert_contains("contain the private token");
}

#[test]
fn files_that_exceed_one_mail_get_another() {
    let (fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup("--rules free --set turn-order=any");
    fixture.deliver_mail(&red_report.build_orders_with_file("", &vec![1; 5 << 20]));
    fixture.with_maildir_outage("out", || drop(fixture.run_judge()));
    let env = &fixture.referee_env;
    env.write_file("next.vlog", vec![2; 5 << 20])
        .write_file("orders", "turn: 3\nside: red\nluck: bells at noon");
    env.run_ok("apply GAME orders --attach next.vlog");
    let mut blue_mails = fixture.poll_and_collect_mail();
    blue_mails.retain(|mail| mail.get_recipient_side_name() == "Blue");
    blue_mails.sort_by_key(|mail| mail.attached_game_text.is_some());
    let attached_names = expect_mail_count(blue_mails).map(|mail| {
        Vec::from_iter(
            mail.list_move_files().into_iter().map(|(attachment_name, _)| attachment_name),
        )
    });
    assert_eq!(attached_names, [["red-turn-2-move.vlog"], ["red-turn-3-next.vlog"]]);
}

#[test]
fn audit_contradicts_a_replacement_file_that_the_judge_did_not_take() {
    for (delivered_count, expected_result) in
        [(2, "confirmed superseded"), (1, "contradicted ignored")]
    {
        let (fixture, [red_report, blue_report]) =
            JudgeFixture::start_game_past_setup(SEALED_TURN_FLAGS);
        let red_mails = [b"old", b"new"]
            .map(|file_bytes| red_report.build_orders_with_file("submit: yes", file_bytes));
        let blue_mail = blue_report.build_bot_orders_reply();
        red_mails[..delivered_count]
            .iter()
            .chain([&blue_mail])
            .for_each(|raw_mail| fixture.deliver_mail(raw_mail));
        let [_, closing_report] = fixture.poll_expecting_reports();
        let raw_mails = [
            &red_report.raw_text,
            &blue_report.raw_text,
            &red_mails[0],
            &red_mails[1],
            &blue_mail,
            &closing_report.raw_text,
        ];
        assert_eq!(
            summarize_turn_2_audit(&fixture, &raw_mails.map(String::as_str)),
            expected_result
        );
    }
}
