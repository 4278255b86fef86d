//! A token that reaches other people does not give them the seat.

use super::parsed_mail::{JUDGE_ADDRESS, PLAYERS_CONFIG_YAML, ParsedMail, generate_luck_line};
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS, add_deadline_flag,
    advance_clock_to_reminder, expect_mail_count, remove_mail_header,
};

const ALIAS_ADDRESS: &str = "red@work.example.org";

fn replace_sender(sender_address: &str, raw_mail: &str) -> String {
    format!("From: {sender_address}\n{}", remove_mail_header("From:", raw_mail))
}

fn get_address_confirmation_line(question_mail: &ParsedMail) -> String {
    let mut mail_body_words = question_mail.body_text.split_whitespace();
    mail_body_words.find(|word| *word == "`confirm").expect("the mail has a code");
    format!("confirm {}", mail_body_words.next().unwrap().trim_end_matches('`'))
}

fn format_concession_orders(turn_number: u32) -> String {
    format!("turn: {turn_number}\nside: red\nsubmit: yes\n{}concede: true", generate_luck_line())
}

#[test]
fn copied_token_is_replaced_before_the_opponent_can_concede_with_it() {
    for recipient_header in [
        "Cc: Blue <blue@example.org>".to_owned(),
        format!("To: {JUDGE_ADDRESS}, blue@example.org"),
        "Cc: club: a@example.org, b@example.org;".to_owned(),
    ] {
        let (fixture, [red_report, _]) =
            JudgeFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
        fixture
            .deliver_mail(&format!("{recipient_header}\n{}", red_report.build_bot_orders_reply()));
        // The opponent also forges Red's address.
        fixture.deliver_mail(&red_report.build_reply(&format_concession_orders(2)));
        let [receipt, old_token_notice, new_report] =
            expect_mail_count(fixture.poll_and_collect_mail());
        assert!(!receipt.assert_contains("are sealed").contains("concede"));
        old_token_notice.assert_contains("nothing in it was played");
        new_report.assert_contains("Your token has changed");
        assert_ne!(receipt.get_seat_token(), red_report.get_seat_token());
        assert_eq!(receipt.get_seat_token(), new_report.get_seat_token());
    }
}

#[test]
fn copy_to_own_address_keeps_the_token() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    for extra_headers in
        ["Cc: RED@example.org", "Delivered-To: club@example.org\nCc: club@example.org"]
    {
        let help_request_mail = format!("{extra_headers}\n{}", red_report.build_reply("help"));
        let answer_mail = fixture.deliver_expecting_reply_only(&help_request_mail);
        assert_eq!(answer_mail.get_seat_token(), red_report.get_seat_token());
    }
}

#[test]
fn token_on_a_mailing_list_is_replaced_and_its_orders_are_not_played() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let list_mail =
        format!("List-Id: <games.example.org>\n{}", red_report.build_bot_orders_reply());
    fixture.deliver_expecting_reply_only(&list_mail).assert_contains("Your token has changed");
    fixture.assert_mail_ignored(&list_mail.replace("Message-ID: <", "Message-ID: <2"));
}

#[test]
fn forwarded_token_cannot_concede_or_confirm_itself() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let build_opponent_mail =
        |reply_body: &str| replace_sender("blue@example.org", &red_report.build_reply(reply_body));
    let address_challenge_mail =
        fixture.deliver_expecting_reply_only(&build_opponent_mail(&format_concession_orders(2)));
    assert_eq!(
        address_challenge_mail.assert_contains("<blue@example.org>").recipient_address,
        "red@example.org"
    );
    for reply_body in ["submit: yes", "confirm", "confirm 0123456789ab", "new token", "report"] {
        fixture.assert_mail_ignored(&build_opponent_mail(reply_body));
    }
    fixture.deliver_expecting_reply_only(&red_report.build_reply("submit: yes"));
    fixture.deliver_expecting_reply_only(&address_challenge_mail.build_reply("That was not me."));

    let report_with_new_token =
        fixture.deliver_expecting_reply_only(&address_challenge_mail.build_reply("new token"));
    fixture.deliver_expecting_reply_only(
        &report_with_new_token.build_reply(&get_address_confirmation_line(&address_challenge_mail)),
    );
    assert_eq!(fixture.get_closed_turn_count(), 1);
}

/// A player whose address only forwards mail has to confirm from the alias too.
#[test]
fn alias_is_confirmed_once_and_its_held_orders_are_played() {
    for confirming_address in ["red@example.org", ALIAS_ADDRESS] {
        let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
        let orders_yaml = format!("turn: 2\nside: red\n{}moves: [c3-c4]", generate_luck_line());
        let address_challenge_mail = fixture.deliver_expecting_reply_only(&replace_sender(
            ALIAS_ADDRESS,
            &red_report.build_reply(&orders_yaml),
        ));
        address_challenge_mail.assert_contains("c3 to c4");
        let confirmation_mail = address_challenge_mail.build_reply(&format!(
            "{}\n\nThanks!",
            get_address_confirmation_line(&address_challenge_mail)
        ));
        fixture.deliver_mail(&replace_sender(confirming_address, &confirmation_mail));
        let [red_report, blue_report] = fixture.poll_expecting_red_and_blue_mails();
        assert!(!blue_report.assert_contains("c3 to c4").contains("had seen its luck"));

        let help_request =
            replace_sender(&ALIAS_ADDRESS.to_uppercase(), &red_report.build_reply("help"));
        let answer_mail = fixture.deliver_expecting_reply_only(&help_request);
        assert_eq!(
            answer_mail.assert_contains("To play, reply").recipient_address,
            "red@example.org"
        );
    }
}

#[test]
fn confirmation_that_amends_or_replaces_the_held_mail_does_not_play_it() {
    let (initial_fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let format_orders = |move_notation| {
        format!("turn: 2\nside: red\nsubmit: yes\n{}moves: [{move_notation}]", generate_luck_line())
    };
    let address_challenge_mail = initial_fixture.deliver_expecting_reply_only(&replace_sender(
        ALIAS_ADDRESS,
        &red_report.build_reply(&format_orders("c3-c4")),
    ));
    let address_confirmation_line = get_address_confirmation_line(&address_challenge_mail);
    initial_fixture
        .clone_fixture()
        .deliver_expecting_reply_only(
            &address_challenge_mail
                .build_reply(&format!("{address_confirmation_line}\nBut move d3 instead.")),
        )
        .assert_contains("have not been played");
    initial_fixture.deliver_mail(
        &address_challenge_mail
            .build_reply(&format!("{address_confirmation_line}\n\n{}", format_orders("d3-d4"))),
    );
    assert!(
        !initial_fixture.poll_expecting_red_and_blue_mails()[1]
            .assert_contains("d3 to d4")
            .contains("c3 to c4")
    );
}

#[test]
fn luck_from_an_alias_before_the_report_is_spent() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let early_orders = format!("turn: 3\nside: blue\n{}", generate_luck_line());
    let address_challenge_mail = fixture.deliver_expecting_reply_only(&replace_sender(
        ALIAS_ADDRESS,
        &blue_report.build_reply(&early_orders),
    ));
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    fixture.poll_expecting_red_and_blue_mails();
    fixture
        .deliver_expecting_reply_only(
            &address_challenge_mail
                .build_reply(&get_address_confirmation_line(&address_challenge_mail)),
        )
        .assert_contains("this luck is spent");
}

#[test]
fn reminder_mentions_held_alias_mail_without_its_code() {
    let (fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    let address_challenge_mail = fixture.deliver_expecting_reply_only(&replace_sender(
        ALIAS_ADDRESS,
        &red_report.build_bot_orders_reply(),
    ));
    advance_clock_to_reminder();
    let reminder = fixture.poll_expecting_one_mail();
    assert!(
        !reminder
            .assert_contains("another address is held")
            .contains(&get_address_confirmation_line(&address_challenge_mail))
    );
}

#[test]
fn alias_question_waits_for_reply_quota() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let build_alias_mail = || replace_sender(ALIAS_ADDRESS, &red_report.build_reply("help"));
    fixture.write_config(&format!("{PLAYERS_CONFIG_YAML}replies-a-day: 1"));
    fixture.assert_mail_ignored(&build_alias_mail());
    fixture.write_config(PLAYERS_CONFIG_YAML);
    fixture.deliver_expecting_reply_only(&build_alias_mail()).assert_contains(ALIAS_ADDRESS);
}
