//! `turn-order: any` by mail.

use super::intent::summarize_turn_2_audit;
use super::{JudgeFixture, add_deadline_flag, expect_mail_count};
use crate::first_come::{FIRST_COME_TURN_FLAGS, format_turn_claim_orders};
use crate::support::advance_clock_hours;

#[test]
fn first_mail_takes_the_turn_and_the_second_needs_fresh_luck() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(FIRST_COME_TURN_FLAGS);
    red_report.assert_contains("You may take turn 2, unless another side is first.");
    fixture.deliver_mail(&blue_report.build_reply(&format_turn_claim_orders(
        2,
        "blue",
        "luck: geese on the pond",
    )));
    fixture.deliver_mail(&red_report.build_reply(&format_turn_claim_orders(
        2,
        "red",
        "luck: bells at noon",
    )));
    let [_, refusal_mail, red_report] = expect_mail_count(fixture.poll_and_collect_mail());
    refusal_mail
        .assert_contains("Blue took turn 2 first")
        .assert_contains("`turn: 3` and fresh luck");
    fixture
        .deliver_expecting_reply_only(&red_report.build_reply(&format_turn_claim_orders(
            3,
            "red",
            "luck: bells at noon",
        )))
        .assert_contains("this luck is spent");
    fixture.deliver_mail(&red_report.build_reply(&format_turn_claim_orders(
        3,
        "red",
        "luck: a cold wet morning",
    )));
    fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(fixture.get_closed_turn_count(), 3);
}

#[test]
fn held_orders_reserve_no_turn() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(FIRST_COME_TURN_FLAGS);
    let held_orders_yaml = format_turn_claim_orders(2, "red", "luck: bells at noon\nsubmit: no");
    let hold_notice =
        fixture.deliver_expecting_reply_only(&red_report.build_reply(&held_orders_yaml));
    fixture.deliver_mail(&blue_report.build_reply(&format_turn_claim_orders(
        2,
        "blue",
        "luck: geese on the pond",
    )));
    fixture.poll_expecting_red_and_blue_mails();
    fixture
        .deliver_expecting_reply_only(&hold_notice.build_reply("submit: yes"))
        .assert_contains("Blue took turn 2 first");
}

#[test]
fn unclaimed_turn_causes_no_reminder_and_no_miss() {
    let (fixture, _) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag(FIRST_COME_TURN_FLAGS));
    for _ in 0..3 {
        advance_clock_hours(100);
        fixture.poll_expecting_no_mail();
    }
}

#[test]
fn playing_hosts_judge_publishes_a_claim_before_it_takes_luck() {
    let fixture = JudgeFixture::new(&format!("{FIRST_COME_TURN_FLAGS} --as red --guest blue"));
    fixture.write_config("players:\n  ford: {blue: blue@example.org}\n");
    fixture.deliver_mail(&fixture.poll_expecting_one_mail().build_bot_orders_reply());
    let setup_turn_report = fixture.poll_expecting_one_mail();
    fixture.deliver_mail(&setup_turn_report.build_reply(&format_turn_claim_orders(2, "blue", "")));
    fixture
        .deliver_mail(&setup_turn_report.build_reply("turn: 2\nside: blue\nluck: sent too early"));
    let [_, refusal_mail, claim_report] = expect_mail_count(fixture.poll_and_collect_mail());
    refusal_mail.assert_contains("this luck is spent");
    claim_report.assert_contains("Your luck is due for turn 2");
    fixture.deliver_mail(&claim_report.build_bot_orders_reply());
    fixture.poll_expecting_one_mail().assert_contains("You may take turn 3");
}

#[test]
fn judges_mailbox_confirms_only_the_order_in_which_the_mails_were_taken() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(FIRST_COME_TURN_FLAGS);
    let blue_mail =
        blue_report.build_reply(&format_turn_claim_orders(2, "blue", "luck: geese on the pond"));
    let red_mail =
        red_report.build_reply(&format_turn_claim_orders(2, "red", "luck: bells at noon"));
    [&blue_mail, &red_mail].into_iter().for_each(|raw_mail| fixture.deliver_mail(raw_mail));
    let [closing_report, _] = fixture.poll_expecting_reports();
    for ([first_mail, second_mail], expected_result) in [
        ([&blue_mail, &red_mail], "confirmed late"),
        ([&red_mail, &blue_mail], "contradicted passed-over"),
    ] {
        let raw_mails = [
            &red_report.raw_text,
            &blue_report.raw_text,
            first_mail,
            second_mail,
            &closing_report.raw_text,
        ];
        assert_eq!(
            summarize_turn_2_audit(&fixture, &raw_mails.map(String::as_str)),
            expected_result
        );
    }
}
