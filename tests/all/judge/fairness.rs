//! Tokens stay private and authenticate one seat, and luck counts only after the report.

use std::fs;
use std::time::Duration;

use super::parsed_mail::{JUDGE_ADDRESS, PLAYERS_CONFIG_YAML, generate_luck_line};
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS, expect_mail_count,
    expect_red_and_blue_mails, remove_mail_header,
};

#[test]
fn a_token_is_only_in_the_store_and_its_owners_headers() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_reply("moves: nonsense"));
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    let (judge_output, sent_mails) =
        (fixture.run_judge().assert_exit_code(0), fixture.drain_outbox());
    assert_eq!(sent_mails.len(), 3);
    for token_owner_report in [&red_report, &blue_report] {
        let seat_token = token_owner_report.get_seat_token();
        for mail in &sent_mails {
            assert!(!mail.concatenated_decoded_parts.contains(seat_token));
            assert_eq!(
                mail.raw_text.contains(seat_token),
                mail.recipient_address == token_owner_report.recipient_address
            );
        }
        assert!(
            !judge_output.stdout.contains(seat_token) && !judge_output.stderr.contains(seat_token)
        );
        let mut files_with_token = fixture.referee_env.list_files();
        files_with_token.retain(|path| !path.starts_with(fixture.referee_env.get_path("in")));
        files_with_token.retain(|path| fs::read_to_string(path).unwrap().contains(seat_token));
        assert_eq!(files_with_token, [fixture.find_delivery_state_file()]);
    }
    #[cfg(unix)]
    for path in fixture.list_state_files() {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn a_token_pasted_into_orders_is_kept_out_of_the_game() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let (token_prefix, token_suffix) = red_report.get_seat_token().split_at(9);
    for lines_containing_token in [
        format!("{}say: {}", generate_luck_line(), red_report.subject),
        format!("luck: {token_prefix} {}", token_suffix.to_uppercase()),
    ] {
        fixture
            .deliver_expecting_reply_only(
                &red_report.build_reply(&format!("turn: 2\nside: red\n{lines_containing_token}")),
            )
            .assert_contains("private token");
    }
}

#[test]
fn sender_address_does_not_authenticate() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.assert_mail_ignored(
        &red_report
            .build_bot_orders_reply()
            .replace(red_report.get_seat_token(), "0123456789abcdef01234567"),
    );
}

#[test]
fn a_token_authenticates_only_its_own_seat() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    let red_orders = red_report.generate_bot_orders();
    let first_answer = fixture.deliver_expecting_reply_only(&blue_report.build_reply(&red_orders));
    assert_eq!(
        first_answer.assert_contains("you play Blue").recipient_address,
        blue_report.recipient_address
    );
    fixture
        .deliver_expecting_reply_only(
            &blue_report
                .build_reply(&format!("{}\n---\n{red_orders}", blue_report.generate_bot_orders())),
        )
        .assert_contains("you play Blue");
    fixture
        .deliver_expecting_reply_only(
            &blue_report.build_reply(&red_orders.replace("side: red\n", "")),
        )
        .assert_contains("`side` is missing");

    fixture.deliver_mail(&red_report.build_reply(&red_orders));
    fixture.poll_expecting_one_mail();
    let answer_to_sealed_orders_guess =
        fixture.deliver_expecting_reply_only(&blue_report.build_reply(&red_orders));
    assert!(
        !answer_to_sealed_orders_guess.assert_contains("you play Blue").contains("already"),
        "it must not confirm the guess"
    );
    fixture.deliver_mail(&blue_report.build_bot_orders_reply());
    let [report_mail, _] = fixture.poll_expecting_red_and_blue_mails();
    assert!(
        !report_mail
            .assert_contains("Blue sent its message again")
            .contains("an earlier message from Red")
    );
}

#[test]
fn a_new_address_revokes_the_token() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.write_config(&PLAYERS_CONFIG_YAML.replace("red@", "heir@"));
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    let [retired_token_notice, new_player_invitation] =
        expect_mail_count(fixture.poll_and_collect_mail());
    assert_eq!(
        retired_token_notice.assert_contains("an old token").recipient_address,
        new_player_invitation.recipient_address
    );
    assert_eq!(
        (
            &*new_player_invitation.assert_contains("You are invited").recipient_address,
            fixture.get_closed_turn_count()
        ),
        ("heir@example.org", 1)
    );
    fixture.assert_mail_ignored(&red_report.build_bot_orders_reply());
    fixture.deliver_mail(&new_player_invitation.build_bot_orders_reply());
    assert_eq!(
        fixture.poll_expecting_red_and_blue_mails()[0].recipient_address,
        new_player_invitation.recipient_address
    );
}

#[test]
fn a_seat_that_the_bot_has_held_gets_a_new_token() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.referee_env.run_ok("ruling GAME replace red bot --why away");
    fixture.poll_expecting_red_and_blue_mails()[0].assert_contains("This is your last report");
    fixture.assert_mail_ignored(&red_report.build_reply("report"));
    fixture.referee_env.run_ok("ruling GAME replace red --why back");
    assert_ne!(
        fixture.poll_expecting_red_and_blue_mails()[0]
            .assert_contains("You are invited")
            .get_seat_token(),
        red_report.get_seat_token()
    );
    fixture
        .deliver_expecting_reply_only(&red_report.build_reply("report"))
        .assert_contains("an old token");
    fixture.assert_mail_ignored(&red_report.build_reply("report"));
}

#[test]
fn a_player_can_have_a_leaked_token_replaced() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let new_token_report_mail =
        fixture.deliver_expecting_reply_only(&red_report.build_reply("new token"));
    assert!(new_token_report_mail.body_text.starts_with("Your token has changed"));
    fixture
        .deliver_expecting_reply_only(&red_report.build_bot_orders_reply())
        .assert_contains("nothing in it was played");
    fixture.assert_mail_ignored(&red_report.build_bot_orders_reply());
    fixture.deliver_mail(&new_token_report_mail.build_bot_orders_reply());
    fixture.poll_expecting_red_and_blue_mails();
}

#[test]
fn reply_limit_allows_one_token_replacement() {
    let (fixture, [mut red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.write_config(&format!("{PLAYERS_CONFIG_YAML}replies-a-day: 1"));
    fixture.assert_mail_ignored(&red_report.build_reply("help"));
    red_report = fixture.deliver_expecting_reply_only(&red_report.build_reply("new token"));
    fixture.assert_mail_ignored(&red_report.build_reply("new token"));
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    assert!(!fixture.poll_expecting_red_and_blue_mails()[0].contains("token has changed"));
}

#[test]
fn quoted_judge_mail_is_detected_in_any_language() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    let [red_invitation, _] = fixture.poll_expecting_red_and_blue_mails();
    let japanese_quoted_header_block = format!(
        "差出人: {JUDGE_ADDRESS}\n送信日時: 2027\n宛先: red\n件名: {}",
        red_invitation.subject
    );
    fixture.deliver_mail(&red_invitation.build_reply(&format!(
        "{}\n{japanese_quoted_header_block}\n\n{}",
        red_invitation.generate_bot_orders(),
        red_invitation.body_text
    )));
    fixture.run_judge().assert_exit_code(0).assert_contains("took luck");
}

#[test]
fn luck_exposed_with_invalid_orders_is_recorded() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let valid_orders_yaml = format!("turn: 2\nside: red\n{}", generate_luck_line());
    fixture.deliver_expecting_reply_only(
        &red_report.build_reply(&format!("{valid_orders_yaml}moves: [a5-a6]")),
    );
    fixture.deliver_mail(&red_report.build_reply(&valid_orders_yaml));
    fixture.poll_expecting_red_and_blue_mails()[1]
        .assert_contains("Red sent its message again, after the referee had seen its luck");
}

#[test]
fn luck_that_came_with_orders_already_sealed_is_spent() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_reply("turn: 2\nside: red\nluck: the first of two"));
    fixture.poll_expecting_one_mail();
    fixture
        .deliver_expecting_reply_only(
            &red_report.build_reply("turn: 2\nside: red\nluck: kept for later"),
        )
        .assert_contains("already has");
    fixture.deliver_mail(&blue_report.build_bot_orders_reply());
    let [red_report, _] = fixture.poll_expecting_red_and_blue_mails();
    fixture
        .deliver_expecting_reply_only(
            &red_report.build_reply("turn: 3\nside: red\nluck: kept for later"),
        )
        .assert_contains("luck is spent");
}

#[test]
fn luck_that_arrives_before_the_report_is_spent() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let early_orders = format!("turn: 3\nside: blue\n{}", generate_luck_line());
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    fixture.deliver_mail(&blue_report.build_reply(&early_orders));
    let [rejection_mail, report_mail, _] = expect_mail_count(fixture.poll_and_collect_mail());
    rejection_mail.assert_contains("this luck is spent");
    fixture
        .deliver_expecting_reply_only(&report_mail.build_reply(&early_orders))
        .assert_contains("this luck is spent");
    fixture.deliver_mail(&blue_report.build_reply(&report_mail.generate_bot_orders()));
    fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(
        fixture.get_closed_turn_count(),
        3,
        "a reply to an older mail does as well, once the report is out"
    );
}

#[test]
fn luck_does_not_count_while_the_report_cannot_be_sent() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.with_maildir_outage("out", || {
        fixture.deliver_mail(&red_report.build_bot_orders_reply());
        fixture.run_judge().assert_exit_code(1);
        fixture.deliver_mail(
            &blue_report.build_reply(&format!("turn: 3\nside: blue\n{}", generate_luck_line())),
        );
        fixture.run_judge().assert_exit_code(1);
    });
    fixture.poll_and_collect_mail()[0].assert_contains("this luck is spent");
    assert_eq!(fixture.get_closed_turn_count(), 2);
}

#[test]
fn unread_luck_that_predates_report_is_rejected() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let mail_age = Duration::from_mins(1);
    fixture.deliver_backdated_mail(
        &red_report.build_reply(&format!("turn: 3\nside: red\n{}", generate_luck_line())),
        mail_age,
    );
    fixture.referee_env.run_ok("ruling GAME rewind 1 --why again");
    fixture.with_maildir_outage("in", || drop(fixture.run_judge().assert_exit_code(1)));
    let [report_mail, _] = expect_red_and_blue_mails(fixture.drain_outbox());
    fixture.poll_expecting_one_mail().assert_contains("this luck is spent");

    // A mailbox's clock may be slow, but a reply to the report itself cannot precede it.
    fixture.deliver_backdated_mail(
        &remove_mail_header("Subject:", &report_mail.build_bot_orders_reply()),
        mail_age,
    );
    fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(fixture.get_closed_turn_count(), 3);
}

#[test]
fn a_playing_host_posts_its_orders_before_the_guests_luck() {
    let fixture = JudgeFixture::new(&format!("{NO_BRAIN_GAME_FLAGS} --as red --guest blue"));
    fixture.write_config("players: {ford: {blue: blue@example.org}}");
    fixture.deliver_mail(&fixture.poll_expecting_one_mail().build_bot_orders_reply());
    let nothing_due_report_mail = fixture.poll_expecting_one_mail();
    fixture.deliver_mail(
        &nothing_due_report_mail
            .assert_contains("nothing to send")
            .build_reply("turn: 2\nside: blue\nluck: before the host"),
    );
    fixture.referee_env.apply_ok("turn: 2\nside: red");
    let [rejection_mail, report_mail] = expect_mail_count(fixture.poll_and_collect_mail());
    rejection_mail.assert_contains("this luck is spent");
    fixture.deliver_mail(&report_mail.build_bot_orders_reply());
    fixture.poll_expecting_one_mail().assert_contains("Your orders are due for turn 3");
}
