//! The judge plays orders only when their sender clearly intends it, and otherwise holds them.

use serde_json::Value;

use super::parsed_mail::{ParsedMail, generate_luck_line};
use super::{JudgeFixture, NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS};
use crate::support::{MESSAGE_STYLE_COUNT, format_in_mail_client_style};

const HELD_ORDERS_NOTICE_PHRASE: &str = "Reply with just `submit: yes`";

/// Returns Red's legal orders for turn 2, with fresh luck and `submit_value` as the value of `submit`.
fn build_red_orders(submit_value: &str) -> String {
    format!("turn: 2\nside: red\nsubmit: {submit_value}\n{}moves: [c3-c4]", generate_luck_line())
}

fn get_played_orders_json(fixture: &JudgeFixture) -> Value {
    fixture.referee_env.get_game_status()["turns"][0]["orders"].clone()
}

/// Audits the game against `raw_mails`, which arrive ten minutes apart and have no true `Date`.
fn audit_against_mails(fixture: &JudgeFixture, raw_mails: &[&str]) -> Value {
    let format_mbox_entry = |(raw_mail, mail_index): (&&str, u32)| {
        format!(
            "From x Mon Jan  4 12:00:00 2027\nReceived: by in.example.org; {} Jan 2027 {:02}:{}0:00 +0000\n{}\n",
            1 + mail_index / 144,
            mail_index / 6 % 24,
            mail_index % 6,
            raw_mail.replacen("Subject:", "Date: 1 Jan 2020 00:00:00 +0000\nSubject:", 1)
        )
    };
    fixture.referee_env.write_file(
        "mailbox",
        raw_mails.iter().zip(0..).map(format_mbox_entry).collect::<String>(),
    );
    fixture.referee_env.run_turnseal("verify GAME --against mailbox --format json").parse_json()["against"].take()
}

/// Returns the verdict of turn 2 against `raw_mails`, and then the kind of each remark.
pub(super) fn summarize_turn_2_audit(fixture: &JudgeFixture, raw_mails: &[&str]) -> String {
    let audit_json = audit_against_mails(fixture, raw_mails);
    let remark_kinds =
        audit_json["remarks"].as_array().unwrap().iter().map(|remark_json| &remark_json["kind"]);
    let verdict_and_remark_kinds = [&audit_json["turns"][2]["verdict"]]
        .into_iter()
        .chain(remark_kinds)
        .filter_map(Value::as_str);
    verdict_and_remark_kinds.collect::<Vec<_>>().join(" ")
}

#[test]
fn completed_form_with_blank_submit_is_played() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let order_form_text = &red_report.body_text[red_report.body_text.rfind("game: ford").unwrap()
        ..red_report.body_text.rfind("Fingerprint").unwrap()];
    assert!(order_form_text.contains("\nsubmit:\n"));
    fixture.deliver_mail(
        &red_report.build_reply(
            &order_form_text
                .replace("luck:\n", &generate_luck_line())
                .replace("moves:", "moves: c3-c4"),
        ),
    );
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("c3 to c4");
}

#[test]
fn with_submit_blank_any_other_text_holds_the_orders() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let build_orders_with_empty_submit = || build_red_orders("");
    let mails_with_extra_text = [
        red_report
            .build_reply(&format!("Can you check this?\n\n{}", build_orders_with_empty_submit())),
        red_report.build_reply(&format!(
            "Bitte noch nicht würfeln\n{}",
            build_orders_with_empty_submit()
        )),
        red_report.build_reply(&format!("{}\n\n-- \nBob", build_orders_with_empty_submit())),
        red_report.build_reply(&format!("{} # brouillon", build_orders_with_empty_submit())),
        red_report.build_reply(&format!("# no\n{}", build_orders_with_empty_submit())),
        red_report
            .build_reply(&format!("{}\nsay:\nonly a draft", build_orders_with_empty_submit())),
        red_report.build_reply(&format!("check\n{}", build_orders_with_empty_submit())),
        red_report.build_reply(&format!("Please help!\n{}", build_orders_with_empty_submit())),
        red_report.build_reply(&format!(
            "{}\n\nDo not play before 9 January 2027:\n> Your orders",
            build_orders_with_empty_submit()
        )),
        red_report.build_reply(&build_orders_with_empty_submit()).replacen(
            "Subject: ",
            "Subject: WIP: ",
            1,
        ),
        red_report.build_reply(&build_orders_with_empty_submit()).replacen(
            "Subject: ",
            "Subject: ??? ",
            1,
        ),
        red_report.build_reply(&format!("not a check\n{}", build_orders_with_empty_submit())),
        red_report.build_reply(&build_orders_with_empty_submit()).replacen(
            "Subject: ",
            "Subject: TEST ",
            1,
        ),
        red_report.build_reply(&build_orders_with_empty_submit()).replacen(
            "Subject: ",
            "Subject: Test: ",
            1,
        ),
    ];
    for raw_mail in mails_with_extra_text {
        fixture
            .deliver_expecting_reply_only(&raw_mail)
            .assert_contains("`submit` is blank")
            .assert_contains(HELD_ORDERS_NOTICE_PHRASE)
            .assert_contains("c3 to c4");
    }
    fixture.deliver_mail(&red_report.build_reply(&build_orders_with_empty_submit()).replacen(
        "Subject: Re:",
        "Subject: AW: Re[2]:",
        1,
    ));
    fixture.poll_expecting_red_and_blue_mails();
}

#[test]
fn with_submit_yes_prose_and_a_signature_do_not_matter() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_reply(&format!(
        "Had a driving test today\n\n{}\n\nBob, test pilot",
        build_red_orders("yes")
    )));
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("c3 to c4");
}

#[test]
fn a_reply_of_submit_yes_plays_the_held_orders_with_their_luck() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let orders_mail_to_hold = red_report
        .build_reply("turn: 2\nside: red\nsubmit: no\nluck: rooks in the elms\nmoves: [c3-c4]");
    let answer_mail = fixture.deliver_expecting_reply_only(&orders_mail_to_hold);
    answer_mail
        .assert_contains("as you asked")
        .assert_contains("52% to kill")
        .assert_contains("lines 1 to 5");
    fixture
        .deliver_expecting_reply_only(&answer_mail.build_reply("Let me think"))
        .assert_contains("still held");
    fixture
        .deliver_expecting_reply_only(&answer_mail.build_reply("report"))
        .assert_contains("still held");
    fixture
        .deliver_expecting_reply_only(&answer_mail.build_reply("submit: no"))
        .assert_contains("still held");
    fixture
        .deliver_expecting_reply_only(&answer_mail.build_reply("submit: yes\n\nbut d3 goes too"))
        .assert_contains("names `d3`");
    for amendment_text in ["\n\nelse hold", " # but d3-d4 too", "\n# and d3-d4"] {
        fixture
            .deliver_expecting_reply_only(
                &answer_mail.build_reply(&format!("submit: yes{amendment_text}")),
            )
            .assert_contains("still held");
    }
    let player_confirmation_mail = answer_mail.build_reply("Submit: Yes\n\nSent from my phone");
    fixture.deliver_mail(&player_confirmation_mail);
    let [report_mail, _] = fixture.poll_expecting_red_and_blue_mails();
    assert!(
        !report_mail
            .assert_contains("c3 to c4")
            .assert_contains("red=rooksintheelms")
            .contains("had seen its luck")
    );
    fixture
        .deliver_expecting_reply_only(&answer_mail.build_reply("submit: yes"))
        .assert_contains("No orders are held");

    assert_eq!(
        summarize_turn_2_audit(
            &fixture,
            &[
                &red_report.raw_text,
                &orders_mail_to_hold,
                &player_confirmation_mail,
                &report_mail.raw_text
            ]
        ),
        "confirmed"
    );
    assert_eq!(
        summarize_turn_2_audit(
            &fixture,
            &[&red_report.raw_text, &orders_mail_to_hold, &report_mail.raw_text]
        ),
        "contradicted difference"
    );
}

#[test]
fn a_line_that_may_amend_the_orders_holds_them_even_with_submit_yes() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let answer_mail = fixture.deliver_expecting_reply_only(
        &red_report.build_reply(&format!("{}\n\nund auch d3", build_red_orders("yes"))),
    );
    assert!(
        !answer_mail
            .assert_contains("line 7: this line names `d3`")
            .assert_contains(HELD_ORDERS_NOTICE_PHRASE)
            .contains("--orders-only")
    );
    fixture.deliver_mail(&answer_mail.build_reply("submit: yes"));
    fixture.poll_expecting_red_and_blue_mails()[1]
        .assert_contains("Moves: c3 to c4 (3 melee, 1 projectile).");
}

#[test]
fn orders_without_luck_are_echoed_and_not_held() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let answer_mail = fixture.deliver_expecting_reply_only(
        &red_report.build_reply("turn: 2\nside: red\nsubmit: no\nmoves: [c3-c4]"),
    );
    fixture
        .deliver_expecting_reply_only(
            &answer_mail
                .assert_contains("c3 to c4")
                .assert_contains("not held")
                .build_reply("submit: yes"),
        )
        .assert_contains("No orders are held");
    fixture
        .deliver_expecting_reply_only(&red_report.build_reply(&build_red_orders("maybe")))
        .assert_contains("`submit: yes` or `submit: no`");
    fixture.deliver_mail(&red_report.build_reply(&build_red_orders("yes")));
    fixture.poll_expecting_red_and_blue_mails();
}

#[test]
fn confirmation_plays_only_the_orders_it_replies_to() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let first_answer =
        fixture.deliver_expecting_reply_only(&red_report.build_reply(&build_red_orders("no")));
    let cloned_fixture = fixture.clone_fixture();
    cloned_fixture
        .deliver_expecting_reply_only(
            &red_report.build_reply(&build_red_orders("no").replace("c3-c4", "c3-c9")),
        )
        .assert_contains("c9");
    cloned_fixture
        .deliver_expecting_reply_only(&first_answer.build_reply("submit: yes"))
        .assert_contains("No orders are held");

    fixture.deliver_expecting_reply_only(
        &red_report.build_reply(&build_red_orders("no").replace("c3-c4", "d3-d4")),
    );
    let second_answer =
        fixture.deliver_expecting_reply_only(&first_answer.build_reply("submit: yes"));
    fixture.deliver_mail(
        &second_answer
            .assert_contains("earlier orders")
            .assert_contains("d3 to d4")
            .build_reply("submit: yes"),
    );
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("had seen its luck");
    assert!(get_played_orders_json(&fixture).to_string().contains("d3"));
}

#[test]
fn only_a_bare_submit_that_answers_the_current_turn_confirms() {
    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    let [red_invitation, blue_invitation] = fixture.poll_expecting_red_and_blue_mails();
    fixture.deliver_mail(&red_invitation.build_bot_orders_reply());
    fixture.deliver_mail(&blue_invitation.build_bot_orders_reply());
    let [red_report, _] = fixture.poll_expecting_reports();
    let hold_notice_mail =
        fixture.deliver_expecting_reply_only(&red_report.build_reply(&build_red_orders("no")));
    fixture
        .deliver_expecting_reply_only(&red_invitation.build_reply("submit: yes"))
        .assert_contains("earlier orders")
        .assert_contains("still held");
    fixture
        .deliver_expecting_reply_only(&hold_notice_mail.build_reply("submit: yes please"))
        .assert_contains("still held");
    for orders_yaml in [
        "turn: 2\nside: red\nsubmit: yes",
        "turn: 2\nside: blue\nsubmit: yes",
        "turn: 1\nside: red\nmoves: d3-d4",
    ] {
        let cloned_fixture = fixture.clone_fixture();
        let orders_rejection_mail =
            cloned_fixture.deliver_expecting_reply_only(&red_report.build_reply(orders_yaml));
        cloned_fixture
            .deliver_expecting_reply_only(
                &orders_rejection_mail.assert_contains("are dropped").build_reply("submit: yes"),
            )
            .assert_contains("No orders are held");
    }
    fixture.deliver_mail(&red_report.build_reply("submit: yes"));
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("c3 to c4");
}

#[test]
fn other_orders_with_held_luck_are_noted_in_the_report() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let orders_yaml = build_red_orders("no");
    fixture.deliver_expecting_reply_only(&red_report.build_reply(&orders_yaml));
    let cloned_fixture = fixture.clone_fixture();
    cloned_fixture
        .deliver_mail(&red_report.build_reply(&orders_yaml.replace("submit: no", "submit: yes")));
    assert!(!cloned_fixture.poll_expecting_red_and_blue_mails()[1].contains("had seen its luck"));
    let answer_mail = fixture.deliver_expecting_reply_only(
        &red_report.build_reply(&orders_yaml.replace("c3-c4", "d3-d4")),
    );
    fixture.deliver_mail(&answer_mail.build_reply("submit: yes"));
    fixture.poll_expecting_red_and_blue_mails()[1].assert_contains("had seen its luck");
}

#[test]
fn audit_flags_played_luck_that_differs_from_held_luck() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let orders_mail_to_hold = red_report.build_reply(&format!("Hello\n\n{}", build_red_orders("")));
    fixture.referee_env.apply_ok(&build_red_orders(""));
    let [report_mail, _] = fixture.poll_expecting_red_and_blue_mails();
    assert_eq!(
        summarize_turn_2_audit(
            &fixture,
            &[&red_report.raw_text, &orders_mail_to_hold, &report_mail.raw_text]
        ),
        "contradicted difference"
    );
}

#[test]
fn held_orders_do_not_outlive_their_turn_or_their_token() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let answer_mail =
        fixture.deliver_expecting_reply_only(&red_report.build_reply(&build_red_orders("no")));
    let cloned_fixture = fixture.clone_fixture();
    let report_mail =
        cloned_fixture.deliver_expecting_reply_only(&red_report.build_reply("new token"));
    cloned_fixture
        .deliver_expecting_reply_only(&report_mail.build_reply("submit: yes"))
        .assert_contains("No orders are held");

    fixture.referee_env.run_ok("ruling GAME rewind 1 --why again");
    let [report_mail, _] = fixture.poll_expecting_red_and_blue_mails();
    assert!(!report_mail.contains("still held"));
    fixture
        .deliver_expecting_reply_only(&answer_mail.build_reply("submit: yes"))
        .assert_contains("stale");
}

#[test]
fn a_follow_up_that_would_discard_sealed_plans_is_held_and_names_them() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_reply(&format!(
        "turn: 2\nside: red\n{}plans:\n  wat: go to 18 8",
        generate_luck_line()
    )));
    fixture.poll_expecting_one_mail().assert_contains("are sealed");
    let answer_mail = fixture.deliver_expecting_reply_only(
        &red_report.build_reply("turn: 2\nside: red\nsay: one more thing"),
    );
    fixture.deliver_mail(
        &answer_mail
            .assert_contains("discards `wat: go to 18 8`")
            .assert_contains(HELD_ORDERS_NOTICE_PHRASE)
            .build_reply("submit: yes"),
    );
    fixture
        .poll_expecting_one_mail()
        .assert_contains("discards `wat: go to 18 8`")
        .assert_contains("are sealed");
}

#[test]
fn audit_accepts_unplayed_mail_only_if_it_was_held() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let ruled_fixture = fixture.clone_fixture();
    ruled_fixture.referee_env.run_ok("ruling GAME miss red --why silence");
    let [_, ruling_mail]: [ParsedMail; 2] = ruled_fixture.poll_expecting_red_and_blue_mails();
    let luck_mail = ruling_mail.build_bot_orders_reply();
    ruled_fixture.deliver_mail(&luck_mail);
    let [report_mail, _] = ruled_fixture.poll_expecting_red_and_blue_mails();
    let build_reply_with_prose = |submit_value| {
        red_report.build_reply(&format!("Hello\n\n{}", build_red_orders(submit_value)))
    };
    let held_mail = build_reply_with_prose("");
    let hold_notice = fixture.deliver_expecting_reply_only(&held_mail);
    let answer_without_hold_notice = format!(
        "{}\n\nGot your orders.",
        hold_notice.raw_text.split_once("\nContent-Type").unwrap().0
    );
    let audit_mails = |raw_mails: &[&str]| {
        summarize_turn_2_audit(
            &ruled_fixture,
            &[
                &[&*red_report.raw_text],
                raw_mails,
                &[&ruling_mail.raw_text, &luck_mail, &report_mail.raw_text],
            ]
            .concat(),
        )
    };
    let mail_with_amending_prose =
        red_report.build_reply(&format!("{}\n\nnot c3", build_red_orders("yes")));
    for (raw_mails, expected_result) in [
        (&[&*held_mail, &hold_notice.raw_text][..], "confirmed held"),
        (&[&build_reply_with_prose("no")], "confirmed held"),
        (&[&mail_with_amending_prose], "unproven held"),
        (&[&held_mail, &answer_without_hold_notice], "unproven held"),
        (
            &[
                &held_mail,
                &hold_notice.raw_text,
                &hold_notice.build_reply("submit: yes\n\nbut d3 too"),
            ],
            "confirmed held",
        ),
        (&[&held_mail], "unproven held"),
        (
            &[&held_mail, &hold_notice.raw_text, &red_report.build_reply("submit: yes")],
            "unproven held",
        ),
        (
            &[&held_mail, &hold_notice.raw_text, &hold_notice.build_reply("submit: yes")],
            "contradicted ignored",
        ),
        (&[&build_reply_with_prose("yes")], "contradicted ignored"),
        (&[&red_report.build_reply(&build_red_orders(""))], "contradicted ignored"),
    ] {
        assert_eq!(audit_mails(raw_mails), expected_result, "{raw_mails:#?}");
    }
}

/// Returns the verdict of `turn_number` against `raw_mails`. They get no `Received` header, so only
/// replies and quotations put them in order.
fn audit_turn_without_arrival_times(
    fixture: &JudgeFixture,
    turn_number: usize,
    raw_mails: &[&str],
) -> String {
    let mail_file_arguments = raw_mails.iter().enumerate().map(|(mail_index, raw_mail)| {
        fixture.referee_env.write_file(&format!("{mail_index}.eml"), raw_mail);
        format!(" {mail_index}.eml")
    });
    let verify_command_line =
        format!("verify GAME --format json --against{}", mail_file_arguments.collect::<String>());
    let audit_json = fixture.referee_env.run_turnseal(&verify_command_line).parse_json();
    audit_json["against"]["turns"][turn_number]["verdict"].as_str().unwrap().to_owned()
}

#[test]
fn played_held_orders_need_a_confirmation_that_is_proved_to_be_in_time() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let held_mail = red_report.build_reply(&build_red_orders("no"));
    let hold_notice = fixture.deliver_expecting_reply_only(&held_mail);
    let unthreaded_confirmation = format!(
        "From: {}\nSubject: Re: {}\n\nsubmit: yes\n",
        red_report.recipient_address, red_report.subject
    );
    fixture.deliver_mail(&unthreaded_confirmation);
    let [closing_report, _] = fixture.poll_expecting_red_and_blue_mails();
    let other_mails =
        [&*red_report.raw_text, &held_mail, &hold_notice.raw_text, &closing_report.raw_text];
    assert_eq!(audit_turn_without_arrival_times(&fixture, 2, &other_mails), "contradicted");
    for (confirmation_mail, expected_verdict) in [
        (hold_notice.build_reply("submit: yes"), "confirmed"),
        (unthreaded_confirmation, "unproven"),
        (closing_report.build_reply("submit: yes"), "contradicted"),
    ] {
        let raw_mails = [&other_mails[..], &[&confirmation_mail]].concat();
        assert_eq!(
            audit_turn_without_arrival_times(&fixture, 2, &raw_mails),
            expected_verdict,
            "{confirmation_mail}"
        );
    }
}

#[test]
fn confirmation_that_answers_an_earlier_turns_hold_is_not_for_later_orders() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let mut raw_mails = Vec::new();
    // Holds and confirms the orders that `report` asks for, and returns the next report that asks for any.
    let mut play_held_orders = |current_report_mail: ParsedMail| {
        let held_mail = current_report_mail
            .build_reply(&format!("submit: no\n{}", current_report_mail.generate_bot_orders()));
        let hold_notice = fixture.deliver_expecting_reply_only(&held_mail);
        let confirmation_mail = hold_notice.build_reply("submit: yes");
        fixture.deliver_mail(&confirmation_mail);
        raw_mails.extend([
            current_report_mail.raw_text,
            held_mail,
            hold_notice.raw_text,
            confirmation_mail,
        ]);
        fixture
            .poll_expecting_red_and_blue_mails()
            .into_iter()
            .find(ParsedMail::is_answer_required)
            .unwrap()
    };
    let blue_report = play_held_orders(red_report);
    let second_red_report = play_held_orders(blue_report);
    let closing_report = play_held_orders(second_red_report);
    let mut audit_mails: Vec<_> =
        [&closing_report.raw_text].into_iter().chain(&raw_mails).map(String::as_str).collect();
    assert_eq!(audit_turn_without_arrival_times(&fixture, 4, &audit_mails), "confirmed");
    // Red's confirmation of turn 2 remains.
    audit_mails.pop();
    assert_eq!(audit_turn_without_arrival_times(&fixture, 4, &audit_mails), "contradicted");
}

#[test]
fn the_judge_must_play_the_first_legal_mail_of_an_unsealed_turn() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let first_mail = red_report.build_reply(&build_red_orders("yes"));
    let second_mail = red_report.build_reply(&build_red_orders("yes").replace("c3-c4", "d3-d4"));
    let other_luck_mail = red_report.build_reply(&build_red_orders("yes"));
    for (played_mail, later_mail, expected_result) in [
        (&first_mail, &second_mail, "confirmed late"),
        (&second_mail, &second_mail, "unproven ignored"),
        (&other_luck_mail, &other_luck_mail, "unproven ignored"),
    ] {
        let fixture = fixture.clone_fixture();
        fixture.deliver_mail(played_mail);
        let [report_mail, _] = fixture.poll_expecting_red_and_blue_mails();
        let raw_mails = [&*red_report.raw_text, &first_mail, later_mail, &report_mail.raw_text];
        assert_eq!(summarize_turn_2_audit(&fixture, &raw_mails), expected_result);
    }
}

#[test]
fn a_whole_game_of_each_rule_set_is_played_from_mails_as_people_send_them() {
    for scenario_name in ["shield-wall", "open-field", "crossroads", "table"] {
        let fixture = JudgeFixture::new(&format!("--scenario {scenario_name}"));
        let (mut judge_mails, mut all_raw_mails, mut orders_message_count) =
            (fixture.poll_and_collect_mail(), Vec::new(), 0);
        let mut pending_confirmation_count = 0;
        while !judge_mails.iter().any(|judge_mail| judge_mail.contains("The game is over")) {
            all_raw_mails.extend(judge_mails.iter().map(|judge_mail| judge_mail.raw_text.clone()));
            let previous_mail_count = all_raw_mails.len();
            for judge_mail in &judge_mails {
                let player_reply = if judge_mail.contains(HELD_ORDERS_NOTICE_PHRASE) {
                    pending_confirmation_count -= 1;
                    judge_mail.build_reply("submit: yes")
                } else if judge_mail.is_answer_required() {
                    // Only a concession ends free play.
                    let should_concede =
                        scenario_name == "table" && orders_message_count > MESSAGE_STYLE_COUNT;
                    let orders_yaml = judge_mail.generate_bot_orders()
                        + if should_concede { "concede: true\n" } else { "" };
                    // Every second round of styles leaves `submit` out.
                    let includes_submit_yes_line =
                        (orders_message_count / MESSAGE_STYLE_COUNT) % 2 == 1;
                    let submit_line = if includes_submit_yes_line { "submit: yes\n" } else { "" };
                    let styled_message = format_in_mail_client_style(
                        orders_message_count,
                        &format!("{submit_line}{orders_yaml}"),
                        &judge_mail.body_text,
                    );
                    pending_confirmation_count +=
                        i32::from(styled_message.has_prose && !includes_submit_yes_line);
                    orders_message_count += 1;
                    judge_mail
                        .build_unquoted_reply(styled_message.content_type, &styled_message.body)
                } else {
                    assert!(
                        !judge_mail.contains("Nothing in your mail"),
                        "{}",
                        judge_mail.body_text
                    );
                    continue;
                };
                fixture.deliver_mail(&player_reply);
                all_raw_mails.push(player_reply);
            }
            assert!(
                all_raw_mails.len() > previous_mail_count,
                "nobody was asked for anything: {judge_mails:?}"
            );
            judge_mails = fixture.poll_and_collect_mail();
        }
        assert_eq!(
            pending_confirmation_count, 0,
            "exactly the mails with talk and no `submit` are held"
        );
        all_raw_mails.extend(judge_mails.into_iter().map(|judge_mail| judge_mail.raw_text));
        let audit_json = audit_against_mails(
            &fixture,
            &all_raw_mails.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        assert_eq!(audit_json["verdict"], "confirmed", "{audit_json:#}");
        assert_eq!(audit_json["remarks"], serde_json::json!([]));
    }
}
