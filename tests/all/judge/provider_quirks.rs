//! Providers that rewrite or add headers, and mailboxes whose clock differs from the judge's.

use std::time::Duration;

use super::parsed_mail::{ParsedMail, generate_luck_line};
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, add_deadline_flag, build_delivery_status_notification,
    remove_mail_header,
};
use crate::support::advance_clock_hours;

/// Returns `parsed_mail` as it is delivered by a provider that assigns its own `Message-ID`.
fn rewrite_message_id(parsed_mail: &ParsedMail) -> ParsedMail {
    let provider_id = format!("<{}@provider.example.org>", parsed_mail.raw_text.len());
    ParsedMail::parse(
        parsed_mail
            .raw_text
            .replace(&format!("<{}>", parsed_mail.message_id), &provider_id)
            .as_bytes(),
    )
}

fn remove_thread_headers(raw_mail: &str) -> String {
    remove_mail_header("References:", &remove_mail_header("In-Reply-To:", raw_mail))
}

#[test]
fn bounce_is_recognized_without_the_judges_message_id() {
    let (initial_fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    let original_report_subject_only =
        ParsedMail { raw_text: format!("Subject: {}", red_report.subject), ..red_report.clone() };
    for bounced_mail in [rewrite_message_id(&red_report), original_report_subject_only] {
        assert!(!bounced_mail.raw_text.contains(&format!("<{}>", red_report.message_id)));
        let fixture = initial_fixture.clone_fixture();
        fixture.deliver_mail(&build_delivery_status_notification(&bounced_mail, "failed"));
        fixture
            .run_judge()
            .assert_exit_code(1)
            .assert_contains("the report to red@example.org is set aside");
    }
    let help_answer_mail =
        initial_fixture.deliver_expecting_reply_only(&red_report.build_reply("help"));
    initial_fixture.assert_mail_ignored(&build_delivery_status_notification(
        &rewrite_message_id(&help_answer_mail),
        "failed",
    ));
}

#[test]
fn confirmation_of_earlier_orders_is_detected_with_rewritten_message_ids() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let [first_echo, _] = ["c3-c4", "d3-d4"].map(|move_notation| {
        let orders_yaml = format!(
            "turn: 2\nside: red\nsubmit: no\n{}moves: [{move_notation}]",
            generate_luck_line()
        );
        rewrite_message_id(
            &fixture.deliver_expecting_reply_only(&red_report.build_reply(&orders_yaml)),
        )
    });
    let question_mail =
        fixture.deliver_expecting_reply_only(&first_echo.build_reply("submit: yes"));
    question_mail.assert_contains("earlier orders");
    fixture.deliver_mail(&rewrite_message_id(&question_mail).build_reply("submit: yes"));
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("d3 to d4");
}

#[test]
fn report_that_bounced_at_the_sending_limit_is_retried_within_hours() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail(&build_delivery_status_notification(&red_report, "failed").replace(
        "It did not arrive.",
        "You have reached a limit for sending mail. Your message was not sent.",
    ));
    fixture.run_judge().assert_exit_code(1);
    advance_clock_hours(6);
    assert_eq!(fixture.poll_expecting_one_mail().attached_game_text, red_report.attached_game_text);
}

#[test]
fn reply_with_list_unsubscribe_header_is_played() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let unsubscribe_header = "List-Unsubscribe: <mailto:unsubscribe@example.org>";
    fixture.deliver_mail(&format!("{unsubscribe_header}\n{}", red_report.build_bot_orders_reply()));
    assert_eq!(
        fixture.poll_expecting_red_and_blue_mails()[0].get_seat_token(),
        red_report.get_seat_token()
    );
    assert_eq!(fixture.get_closed_turn_count(), 2);
}

#[test]
fn prompt_reply_keeps_its_luck_when_the_mailbox_clock_is_slow() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let player_reply_mail = remove_thread_headers(&red_report.build_bot_orders_reply());
    fixture.deliver_backdated_mail(&player_reply_mail, Duration::from_mins(5));
    let [_, blue_report] = fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(fixture.get_closed_turn_count(), 2);

    // No clock explains this: the mail lay in another folder since before the report.
    let reply_predating_report = remove_thread_headers(&blue_report.build_bot_orders_reply());
    fixture.deliver_backdated_mail(&reply_predating_report, Duration::from_hours(2));
    fixture.poll_expecting_one_mail().assert_contains("this luck is spent");
}
