//! Reminders, missed deadlines and their penalties.

use super::parsed_mail::PLAYERS_CONFIG_YAML;
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS, add_deadline_flag,
    advance_clock_to_missed_turn, advance_clock_to_reminder, build_delivery_status_notification,
    expect_mail_count,
};
use crate::support::advance_clock_hours;

#[test]
fn nobody_is_reminded_early() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_hours(59);
    fixture.poll_expecting_no_mail();
    advance_clock_hours(1);
    fixture.poll_expecting_one_mail().assert_contains("still due");
}

#[test]
fn a_reminder_comes_once_and_then_the_grace_period_runs() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_to_reminder();
    let reminder_mail = fixture.poll_expecting_one_mail();
    reminder_mail
        .assert_contains("Your orders are still due for turn 2")
        .assert_contains("you miss the turn");
    advance_clock_hours(23);
    fixture.poll_expecting_no_mail();
    fixture.deliver_mail(&reminder_mail.build_bot_orders_reply());
    assert!(!fixture.poll_expecting_red_and_blue_mails()[0].contains("missed"));
}

#[test]
fn a_missed_turn_plays_the_defaults_on_the_other_sides_luck() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_to_reminder();
    let reminder_mail = fixture.poll_expecting_one_mail();
    advance_clock_to_missed_turn();
    let [red_report, blue_report] = fixture.poll_expecting_red_and_blue_mails();
    assert!(
        red_report.assert_contains("nothing to send").body_text.starts_with("You missed turn 2.")
    );
    assert!(!blue_report.contains("You missed"));
    blue_report.assert_contains("Your luck is due for turn 2");
    fixture.deliver_mail(&reminder_mail.build_bot_orders_reply());
    fixture.deliver_mail(&blue_report.build_bot_orders_reply());
    let [_, rejection_mail, report_mail] = expect_mail_count(fixture.poll_and_collect_mail());
    assert!(!report_mail.contains("You missed"), "it is said once");
    rejection_mail.assert_contains("Red was ruled to have missed turn 2");
    fixture.referee_env.run_ok("verify GAME").assert_contains("No answer came in time");
    assert_eq!(fixture.get_closed_turn_count(), 2);
}

#[test]
fn miss_in_sealed_turn_requests_new_luck_from_opponent() {
    let (fixture, [_, blue_report]) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag(SEALED_ORDERS_GAME_FLAGS));
    fixture.deliver_mail(&blue_report.build_bot_orders_reply());
    advance_clock_to_reminder();
    let [_receipt, _reminder] = expect_mail_count(fixture.poll_and_collect_mail());
    advance_clock_to_missed_turn();
    let [_, blue_report] = fixture.poll_expecting_red_and_blue_mails();
    fixture.deliver_mail(
        &blue_report.assert_contains("Your luck is due for turn 2").build_bot_orders_reply(),
    );
    fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(fixture.get_closed_turn_count(), 2);
}

/// Plays until Red loses its seat. Blue always answers, and Red answers only the reminders whose
/// numbers are in `answered_reminder_numbers`. Returns the fixture and Red's miss count.
fn play_until_red_loses_seat(
    penalty_keyword: &str,
    answered_reminder_numbers: &[usize],
) -> (JudgeFixture, usize) {
    // These armies start too far apart for the dice to end the game first.
    let (fixture, _) = JudgeFixture::start_game_past_setup(&add_deadline_flag("--scenario tribes"));
    fixture.write_config(&format!(
        "{PLAYERS_CONFIG_YAML}deadlines: {{misses: 2, then: {penalty_keyword}}}"
    ));
    let mut reminder_count = 0;
    while !fixture.referee_env.read_game_file().contains("2 deadlines in a row") {
        advance_clock_to_reminder();
        let sent_mails = fixture.poll_and_collect_mail();
        assert!(!sent_mails.is_empty(), "the game has stopped");
        for sent_mail in sent_mails.iter().filter(|sent_mail| sent_mail.is_answer_required()) {
            let is_reminder_mail_to_red =
                sent_mail.get_recipient_side_name() == "Red" && sent_mail.contains("still due");
            reminder_count += usize::from(is_reminder_mail_to_red);
            if sent_mail.get_recipient_side_name() == "Blue"
                || (is_reminder_mail_to_red && answered_reminder_numbers.contains(&reminder_count))
            {
                fixture.deliver_mail(&sent_mail.build_bot_orders_reply());
            }
        }
        assert!(reminder_count < 6);
    }
    fixture.referee_env.run_ok("verify GAME");
    let miss_count = fixture.referee_env.read_game_file().matches(r#""miss":"#).count();
    (fixture, miss_count)
}

#[test]
fn bot_takes_seat_after_max_consecutive_misses() {
    let (fixture, miss_count) = play_until_red_loses_seat("bot", &[2]);
    assert_eq!(miss_count, 3, "an answer starts the count again");
    assert_eq!(fixture.referee_env.get_game_status()["seats"][0]["role"], "bot");
    assert_eq!(fixture.poll_expecting_one_mail().recipient_address, "blue@example.org");
}

#[test]
fn seat_is_forfeited_after_max_consecutive_misses() {
    let (fixture, miss_count) = play_until_red_loses_seat("forfeit", &[]);
    assert_eq!((miss_count, &fixture.referee_env.get_game_status()["winner"]), (2, &"blue".into()));
}

#[test]
fn game_abandoned_by_all_players_ends() {
    for new_game_flags in [
        add_deadline_flag(NO_BRAIN_GAME_FLAGS),
        add_deadline_flag(NO_BRAIN_GAME_FLAGS) + " --bot red",
    ] {
        let fixture = JudgeFixture::new(&new_game_flags);
        let poll_count = (0..40)
            .inspect(|_| advance_clock_to_reminder())
            .take_while(|_| !fixture.poll_and_collect_mail().is_empty())
            .count();
        assert!((7..40).contains(&poll_count));
        fixture
            .referee_env
            .run_ok("verify GAME")
            .assert_contains("asked for again")
            .assert_contains("The game is over");
    }
}

#[test]
fn no_deadline_expires_while_either_server_is_down() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_to_reminder();
    let (_reminder, original_game_text) =
        (fixture.poll_expecting_one_mail(), fixture.referee_env.read_game_file());
    advance_clock_to_missed_turn();
    for (maildir_name, expected_error) in [("in", "cannot read mail"), ("out", "cannot send mail")]
    {
        fixture.with_maildir_outage(maildir_name, || {
            drop(fixture.run_judge().assert_exit_code(1).assert_contains(expected_error))
        });
        // Delayed mail has an hour to arrive after an outage.
        fixture.poll_expecting_no_mail();
        assert_eq!(fixture.referee_env.read_game_file(), original_game_text);
        advance_clock_hours(1);
    }
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("Your luck is due");
}

#[test]
fn waiting_mail_is_read_before_a_deadline_is_enforced() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_to_reminder();
    fixture.deliver_mail(&fixture.poll_expecting_one_mail().build_bot_orders_reply());
    advance_clock_to_missed_turn();
    fixture.poll_expecting_red_and_blue_mails();
    assert!(
        fixture.get_closed_turn_count() == 2
            && !fixture.referee_env.read_game_file().contains(r#""miss":"#)
    );
}

#[test]
fn no_deadline_runs_for_a_report_that_bounced() {
    let (fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    fixture.deliver_mail(&build_delivery_status_notification(&red_report, "failed"));
    for _ in 0..3 {
        advance_clock_hours(48);
        fixture
            .run_judge()
            .assert_exit_code(1)
            .assert_contains("the report to red@example.org is set aside");
    }
    assert!(
        fixture.drain_outbox().is_empty()
            && !fixture.referee_env.read_game_file().contains(r#""miss":"#)
    );
    fixture.referee_env.run_ok("judge judge.yaml --once --resend");
    assert_eq!(fixture.drain_outbox()[0].attached_game_text, red_report.attached_game_text);
    fixture.poll_expecting_one_mail().assert_contains("still due");
}

#[test]
fn a_paused_deadline_is_reported_and_never_expires() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_to_reminder();
    let reminder_mail = fixture.poll_expecting_one_mail();
    fixture.referee_env.run_ok("ruling GAME extend pause --why travel");
    fixture.poll_expecting_red_and_blue_mails()[0].assert_contains("The deadline is paused");
    advance_clock_hours(1000);
    fixture.poll_expecting_no_mail();
    fixture.deliver_mail(&reminder_mail.build_bot_orders_reply());
    fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(fixture.get_closed_turn_count(), 2);
}

#[test]
fn simultaneous_misses_get_the_same_penalty() {
    for penalty_keyword in ["forfeit", "bot"] {
        let (fixture, _) =
            JudgeFixture::start_game_past_setup(&add_deadline_flag(SEALED_ORDERS_GAME_FLAGS));
        fixture.write_config(&format!(
            "{PLAYERS_CONFIG_YAML}deadlines: {{misses: 2, then: {penalty_keyword}}}"
        ));
        for (turn_number, expected_phrase) in [(2, "asked for again"), (3, "it is a draw")] {
            advance_clock_to_reminder();
            fixture.poll_expecting_red_and_blue_mails();
            advance_clock_to_missed_turn();
            for report_mail in fixture.poll_expecting_red_and_blue_mails() {
                report_mail
                    .assert_contains(&format!("You missed turn {turn_number}."))
                    .assert_contains(expected_phrase);
            }
        }
        fixture.referee_env.run_ok("verify GAME");
    }
}

#[test]
fn plain_text_bounce_suspends_deadline_for_one_week() {
    let (fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    let build_bounce = |message_number| {
        let mailer_daemon_header_text = "Return-Path: <>\nFrom: MAILER-DAEMON@example.org";
        let bounce_headers = format!(
            "Message-ID: <{message_number}@example.org>\nX-Failed-Recipients: {}",
            red_report.recipient_address
        );
        format!(
            "{mailer_daemon_header_text}\n{bounce_headers}\n\n550 no such user\n\n{}",
            red_report.raw_text
        )
    };
    fixture.deliver_mail(&build_bounce(1));
    fixture.run_judge().assert_exit_code(1).assert_contains("no deadline runs for this seat");
    assert!(fixture.drain_outbox().is_empty());

    advance_clock_hours(7 * 24 - 1);
    fixture.run_judge().assert_exit_code(1).assert_contains("no deadline runs for this seat");
    advance_clock_hours(1);
    assert_eq!(
        fixture.poll_expecting_one_mail().attached_game_text,
        red_report.attached_game_text,
        "a week later it is sent again"
    );
    fixture.deliver_mail(&build_bounce(2));
    fixture.poll_expecting_one_mail().assert_contains("still due");
    fixture.deliver_mail(&build_bounce(3));
    advance_clock_to_missed_turn();
    fixture.poll_expecting_red_and_blue_mails()[0].assert_contains("You missed turn 2");
}
