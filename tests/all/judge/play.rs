//! What players see when no error occurs.

use super::parsed_mail::{PLAYERS_CONFIG_YAML, generate_luck_line, play_game_by_mail};
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS, expect_mail_count,
    remove_mail_header,
};
use crate::support::TestEnv;

#[test]
fn a_whole_game_is_played_by_replying_to_the_binary() {
    let fixture =
        JudgeFixture::with_referee_env(TestEnv::new_subprocess_mode(), NO_BRAIN_GAME_FLAGS);
    let final_game_text = play_game_by_mail(|player_mails| {
        player_mails.iter().for_each(|raw_mail| fixture.deliver_mail(raw_mail));
        fixture.poll_and_collect_mail()
    });
    assert_eq!(final_game_text, fixture.referee_env.read_game_file());
    fixture.referee_env.run_ok("verify GAME").assert_contains("The game is over");
    fixture.poll_expecting_no_mail();
    assert_eq!(
        fixture.list_files_in_directory("in/new").len() as u32,
        fixture.delivered_mail_count.get(),
        "no mail is deleted"
    );
}

#[test]
fn each_guest_is_invited_once_with_a_token_and_a_form_of_its_own() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    let [red_invitation, blue_invitation] = fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(
        [&*red_invitation.recipient_address, &*blue_invitation.recipient_address],
        ["red@example.org", "blue@example.org"]
    );
    assert_ne!(red_invitation.get_seat_token(), blue_invitation.get_seat_token());
    red_invitation
        .assert_contains("You are invited to play Red")
        .assert_contains("promises for turn 1")
        .assert_contains("side: red");
    assert!(!red_invitation.contains("side: blue") && blue_invitation.contains("side: blue"));
    assert!(red_invitation.raw_text.contains("Auto-Submitted: auto-generated"));
    fixture.poll_expecting_no_mail();
}

#[test]
fn mails_share_one_thread_and_replies_reference_the_request() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let help_request_mail = red_report.build_reply("help");
    let answer_mail = fixture.deliver_expecting_reply_only(&help_request_mail);
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    let [next_report, _] = fixture.poll_expecting_red_and_blue_mails();
    for later_mail in [&answer_mail, &next_report] {
        assert_eq!(
            (&later_mail.subject, &later_mail.referenced_message_ids[0]),
            (&red_report.subject, &red_report.referenced_message_ids[0])
        );
        assert_ne!(later_mail.message_id, red_report.message_id);
    }
    assert!(
        help_request_mail
            .contains(&format!("Message-ID: <{}>", answer_mail.referenced_message_ids[2]))
    );
    assert!(
        answer_mail
            .assert_contains("`submit: yes`")
            .raw_text
            .contains("Auto-Submitted: auto-replied")
    );
}

#[test]
fn token_is_read_from_thread_headers_or_subject() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail(&remove_mail_header("Subject:", &red_report.build_bot_orders_reply()));
    let [_, blue_report] = fixture.poll_expecting_red_and_blue_mails();
    fixture.deliver_mail(&remove_mail_header(
        "References:",
        &remove_mail_header("In-Reply-To:", &blue_report.build_bot_orders_reply()),
    ));
    fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(fixture.get_closed_turn_count(), 3);
}

#[test]
fn diagnostics_go_to_the_senders_own_address_alone() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let invalid_orders_mail = red_report
        .build_reply(&format!("turn: 2\nside: red\n{}moves: [a5-a6]", generate_luck_line()));
    let mail_with_reply_to = format!("Reply-To: other@example.org\n{invalid_orders_mail}");
    let answer_mail = fixture.deliver_expecting_reply_only(&mail_with_reply_to);
    assert_eq!(
        answer_mail.assert_contains("line 4").assert_contains("a5").recipient_address,
        "red@example.org"
    );
    fixture
        .deliver_expecting_reply_only(&red_report.build_reply("Thanks, I will think about it."))
        .assert_contains("there are no orders here");
    let stale_orders_answer = fixture.deliver_expecting_reply_only(
        &red_report.build_reply("turn: 1\nside: red\nluck: some other words"),
    );
    assert!(
        !stale_orders_answer.assert_contains("stale").contains("`turnseal"),
        "a guest has no program to run"
    );
}

#[test]
fn a_player_can_ask_for_the_report() {
    let (fixture, [_, blue_report]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let report_copy =
        fixture.deliver_expecting_reply_only(&blue_report.build_reply("Report, please."));
    assert!(
        report_copy.attached_png == blue_report.attached_png
            && report_copy.recipient_address == blue_report.recipient_address
            && report_copy.attached_game_text == blue_report.attached_game_text
            && report_copy.message_id != blue_report.message_id
    );
    fixture.poll_expecting_no_mail();
}

#[test]
fn sealed_orders_are_acknowledged_and_seen_by_nobody_else() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    let build_sealed_orders_reply = |say_text: &str| {
        red_report.build_reply(
            &red_report
                .generate_bot_orders()
                .replace("say:", &format!("submit: yes\nsay: {say_text}")),
        )
    };
    fixture.deliver_mail(&build_sealed_orders_reply("ambush at dawn"));
    fixture.deliver_mail(&build_sealed_orders_reply("ambush at dusk"));
    fixture.deliver_mail(
        &red_report.build_reply(&(red_report.generate_bot_orders() + "ambush: at noon")),
    );
    fixture.deliver_mail(&blue_report.build_reply("report"));
    let judge_output = fixture.run_judge().assert_exit_code(0);
    let [report_copy, first_receipt, second_receipt, rejection_mail] =
        expect_mail_count(fixture.drain_outbox());
    first_receipt.assert_contains("are sealed").assert_contains("ambush at dawn");
    second_receipt.assert_contains("ambush at dusk");
    assert!(
        [&first_receipt, &second_receipt, rejection_mail.assert_contains("ambush")]
            .iter()
            .all(|mail| mail.recipient_address == red_report.recipient_address)
    );
    report_copy.assert_contains("Red has sealed its orders");
    for publicly_visible_text in [
        report_copy.concatenated_decoded_parts,
        fixture.referee_env.read_game_file(),
        judge_output.stdout,
        judge_output.stderr,
    ] {
        assert!(!publicly_visible_text.contains("ambush"));
    }
    fixture.deliver_mail(&blue_report.build_bot_orders_reply());
    let [_, report_mail] = fixture.poll_expecting_red_and_blue_mails();
    assert!(report_mail.contains("ambush at dusk") && !report_mail.contains("ambush at dawn"));
}

#[test]
fn the_picture_of_a_checked_plan_goes_to_nobody_else() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_reply("turn: 2\nside: red\nsubmit: no\nmoves: [c3-c4]"));
    fixture.deliver_mail(&blue_report.build_reply("report"));
    let [orders_preview_mail, report_mail] = fixture.poll_expecting_red_and_blue_mails();
    assert!(
        orders_preview_mail.attached_png.is_some()
            && orders_preview_mail.attached_png != report_mail.attached_png
    );
    assert!(report_mail.attached_png == blue_report.attached_png);
}

#[test]
fn the_bots_orders_are_posted_before_luck_is_asked_for() {
    let fixture = JudgeFixture::new(&format!("{NO_BRAIN_GAME_FLAGS} --bot red"));
    fixture.write_config("players: {ford: {blue: blue@example.org}}");
    fixture.deliver_mail(&fixture.poll_expecting_one_mail().build_bot_orders_reply());
    let report_mail = fixture.poll_expecting_one_mail();
    report_mail
        .assert_contains("Your luck is due for turn 2")
        .assert_contains("Red has fixed its orders for turn 2");
    fixture.deliver_mail(&report_mail.build_bot_orders_reply());
    fixture.poll_expecting_one_mail().assert_contains("Your orders are due for turn 3");
}

#[test]
fn a_manual_ruling_is_reported_by_the_next_poll() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.referee_env.run_ok("ruling GAME draw --why 'Both asked for it'");
    for report_mail in fixture.poll_expecting_red_and_blue_mails() {
        report_mail.assert_contains("Both asked for it").assert_contains("it is a draw");
    }
}

#[test]
fn one_person_plays_two_games_from_one_address() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    fixture.referee_env.run_ok(&format!("new 'Mill Pond.turnseal' {NO_BRAIN_GAME_FLAGS}"));
    fixture.write_config(&format!(
        "{PLAYERS_CONFIG_YAML}  mill pond: {{red: red@example.org, blue: red@example.org}}"
    ));
    let invitations: [_; 4] = expect_mail_count(fixture.poll_and_collect_mail());
    let second_game_invitations =
        invitations.iter().filter(|mail| mail.subject.contains("Mill Pond"));
    second_game_invitations
        .for_each(|invitation| fixture.deliver_mail(&invitation.build_bot_orders_reply()));
    fixture.poll_expecting_reports();
    assert_eq!(fixture.get_closed_turn_count(), 0);
    assert_eq!(
        fixture.referee_env.run_ok("show 'Mill Pond.turnseal' --format json").parse_json()["turn"],
        1
    );
}

#[test]
fn a_poll_can_be_read_as_json() {
    let poll_report = JudgeFixture::new(NO_BRAIN_GAME_FLAGS)
        .referee_env
        .run_ok("judge judge.yaml --once --format json")
        .parse_json();
    assert_eq!(
        (&poll_report["ok"], poll_report["events"].as_array().unwrap().len()),
        (&true.into(), 2)
    );
    let first_poll_event = &poll_report["events"][0];
    assert_eq!(
        [&first_poll_event["kind"], &first_poll_event["game"], &first_poll_event["seat"]],
        ["sent", "ford.turnseal", "blue"]
    );
}

#[test]
fn help_explains_submit_no_and_concede_keys() {
    for invitation in JudgeFixture::new(NO_BRAIN_GAME_FLAGS).poll_expecting_red_and_blue_mails() {
        invitation.assert_contains("`submit: no`").assert_contains("`concede: true`");
    }
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture
        .deliver_expecting_reply_only(&red_report.build_reply("help"))
        .assert_contains("`submit: no`")
        .assert_contains("`concede: true`");
    fixture
        .deliver_expecting_reply_only(&red_report.build_reply("I resign"))
        .assert_contains("no orders here")
        .assert_contains("`concede: true`");
    fixture.deliver_mail(
        &red_report
            .build_reply(&format!("turn: 2\nside: red\n{}concede: true", generate_luck_line())),
    );
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("Red conceded");
}

#[test]
fn only_the_side_that_must_order_gets_an_order_page() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    for invitation in fixture.poll_expecting_red_and_blue_mails() {
        assert!(!invitation.raw_text.contains(".html"));
        fixture.deliver_mail(&invitation.build_bot_orders_reply());
    }
    let mut mails_with_order_page = fixture.poll_and_collect_mail();
    mails_with_order_page.retain(|mail| mail.raw_text.contains(".html"));
    let [report] = &mails_with_order_page[..] else {
        panic!("expected one order page, found {}", mails_with_order_page.len())
    };
    let side_name = report.get_recipient_side_name().to_lowercase();
    assert_eq!(fixture.referee_env.list_pending_actions(), [format!("{side_name} orders")]);
    assert!(report.raw_text.contains(&format!("orders-{side_name}-turn-2.html")));
    assert!(
        report
            .concatenated_decoded_parts
            .contains(&format!(r"turn: 2\nside: {side_name}\nsubmit: yes"))
    );
    assert!(!report.concatenated_decoded_parts.contains(report.get_seat_token()));
}
