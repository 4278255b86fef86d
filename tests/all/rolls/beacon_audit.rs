//! What `verify` proves about beacon tickets.

use super::relay::{MockDrandRelay, build_valid_relay_response, start_disconnecting_relay};
use super::*;

/// Returns a ticket for round 1000, and its result.
fn create_ticket_and_result() -> (String, String) {
    let ticket_line = format_beacon_ticket("2d6+1", 1000, "Attack on Smolensk");
    let result_post = resolve_beacon_ticket(&TestEnv::new(), &ticket_line);
    (ticket_line, result_post)
}

/// Returns a mailbox with the roller's `ticket_text` in time, and then `result_text`.
fn format_on_time_ticket_mbox(ticket_text: &str, result_text: &str) -> String {
    format_mails_as_mbox(&[
        MboxTestMail::new("ticket", ROLLER_ADDRESS, ticket_text)
            .with_received_time(ROUND_1000_UNIX_TIME - 60),
        MboxTestMail::new("result", ROLLER_ADDRESS, result_text)
            .with_received_time(ROUND_1000_UNIX_TIME + 60),
    ])
}

#[test]
fn received_header_decides_whether_a_ticket_is_late() {
    let (ticket_line, result_post) = create_ticket_and_result();
    // The sender can write any header but the first `Received`.
    let forged_header = &format_received_header(ROUND_1000_UNIX_TIME - 3600);
    let format_mails = |received_time| {
        let ticket_mail = MboxTestMail::new("ticket", ROLLER_ADDRESS, &ticket_line);
        format_mails_as_mbox(&[
            ticket_mail,
            MboxTestMail {
                extra_headers: forged_header,
                ..ticket_mail.with_received_time(received_time)
            },
            MboxTestMail::new("result", ROLLER_ADDRESS, &result_post)
                .with_received_time(ROUND_1000_UNIX_TIME + 900),
        ])
    };
    assert_verdict_and_remarks(
        &format_mails(ROUND_1000_UNIX_TIME - 1),
        "confirmed",
        "posted-in-time",
    );
    assert_verdict_and_remarks(&format_mails(ROUND_1000_UNIX_TIME), "contradicted", "late");

    let env = TestEnv::new();
    let verify_output = env
        .write_file("in.mbox", format_mails(ROUND_1000_UNIX_TIME + 5))
        .run_turnseal("verify in.mbox --offline");
    verify_output.assert_exit_code(1).assert_contains("CONTRADICTED. Found 1 roll: 1 contradicted.").assert_contains(
        "The ticket is late: it arrived at 2023-08-23 15:59:29 UTC, and its dice were public from \
         2023-08-23 15:59:24 UTC. (the text of in.mbox, mail 2, line 1, from alice@example.org)",
    );
}

#[test]
fn sender_cannot_supply_the_time_of_the_first_received_header() {
    let (ticket_line, _) = create_ticket_and_result();
    let (early_date, late_date) =
        ("23 Aug 2023 10:00:00 +0000", "Wed, 23 Aug 2023 09:30:00 -0700 (PDT)");
    for (header_value, expected_verdict, expected_remark_kinds_text) in [
        (
            format!("from a (helo=; {early_date}) by b;\n\t{late_date}"),
            "contradicted",
            "late unresolved",
        ),
        (format!("from [; {early_date} ] by b; {late_date}"), "contradicted", "late unresolved"),
        ("unparsable".into(), "unproven", "no-clock unresolved"),
    ] {
        let mail_text = format!(
            "Received: {header_value}\nReceived: by c; {early_date}\nFrom: {ROLLER_ADDRESS}\n\n{ticket_line}\n"
        );
        assert_verdict_and_remarks(&mail_text, expected_verdict, expected_remark_kinds_text);
    }
}

#[test]
fn discord_timestamp_decides_unless_the_message_was_edited() {
    let (ticket_line, result_post) = create_ticket_and_result();
    let format_export = |ticket_time, is_edited| {
        format_discord_export(&[
            ("judge", ROUND_1000_UNIX_TIME - 900, false, "Fingerprint: 1-0"),
            (
                "alice",
                ticket_time,
                is_edited,
                &format!("Here goes ```{ticket_line}``` wish me luck"),
            ),
            ("bea", ROUND_1000_UNIX_TIME + 60, false, &result_post),
        ])
    };
    assert_verdict_and_remarks(
        &format_export(ROUND_1000_UNIX_TIME - 1, false),
        "confirmed",
        "posted-in-time",
    );
    assert_verdict_and_remarks(
        &format_export(ROUND_1000_UNIX_TIME + 1, false),
        "contradicted",
        "late",
    );
    assert_verdict_and_remarks(
        &format_export(ROUND_1000_UNIX_TIME - 1, true),
        "unproven",
        "ticket-not-posted",
    );
}

#[test]
fn evidence_with_no_neutral_clock_is_unproven_and_gives_the_time() {
    let (ticket_line, result_post) = create_ticket_and_result();
    let build_late_mail = |id, sender, body| {
        MboxTestMail::new(id, sender, body).with_received_time(ROUND_1000_UNIX_TIME + 60)
    };
    let quoted_ticket = prefix_lines_with_quote_marker(&ticket_line);
    for (thread_text, expected_remark_kind) in [
        (result_post.clone(), "ticket-not-posted"),
        (format!("{ticket_line}\n\n{result_post}"), "no-clock"),
        (
            format!("[1/1/23, 10:00] Alice: {ticket_line}\n[1/1/23, 10:05] Alice: {result_post}"),
            "no-clock",
        ),
        (
            format_mails_as_mbox(&[
                MboxTestMail::new("1", ROLLER_ADDRESS, &ticket_line),
                build_late_mail("2", ROLLER_ADDRESS, &result_post),
            ]),
            "no-clock",
        ),
        // Neither a result nor a quotation is the ticket's own post, so neither is late.
        (
            format_mails_as_mbox(&[
                build_late_mail("1", OPPONENT_ADDRESS, &quoted_ticket),
                build_late_mail("2", ROLLER_ADDRESS, &result_post),
            ]),
            "ticket-not-posted",
        ),
    ] {
        let audit_json = assert_verdict_and_remarks(&thread_text, "unproven", expected_remark_kind);
        let remark_text = audit_json["rolls"][0]["remarks"][0]["words"].as_str().unwrap();
        assert!(remark_text.contains("before 2023-08-23 15:59:24 UTC"), "{remark_text}");
    }
}

#[test]
fn false_results_are_contradicted() {
    let (ticket_line, result_post) = create_ticket_and_result();
    let env = TestEnv::new();
    let other_round_post = env
        .write_file("ticket", ticket_line.replace("=1000", "=123"))
        .run_ok(&format!(
            "roll --resolve ticket --signature {}",
            find_drand_round_signature(123).unwrap()
        ))
        .stdout;
    let other_id_post = resolve_beacon_ticket(&env, &ticket_line.replace("id=0", "id=1"));
    let beacon_randomness_hex = &result_post.split_once("1000:").unwrap().1[..64];
    for (false_post, expected_reason) in [
        (result_post.replace("Result: ", "Result: 1"), "its seed gives"),
        (result_post.replace("(dice: ", "(dice: 6 "), "its seed gives"),
        (
            result_post.replace(beacon_randomness_hex, &"0".repeat(64)),
            "not the hash of its signature",
        ),
        (other_round_post.replace("drand=123", "drand=1000"), "not drand's signature"),
        (other_round_post.replacen("drand=123", "drand=1000", 1), "not for its ticket"),
        (other_id_post.replacen("id=1", "id=0", 1), "not for its ticket"),
    ] {
        env.write_file("in.mbox", format_on_time_ticket_mbox(&ticket_line, &false_post));
        env.run_turnseal("verify in.mbox --offline")
            .assert_exit_code(1)
            .assert_contains(expected_reason);
    }
    let post_without_signature = result_post.split_once("Signature:").unwrap().0;
    assert_verdict_and_remarks(
        &format_on_time_ticket_mbox(&ticket_line, post_without_signature),
        "unproven",
        "incomplete-result posted-in-time unresolved",
    );
}

#[test]
fn ticket_that_changes_before_its_result_is_contradicted() {
    let (ticket_line, _) = create_ticket_and_result();
    for edited_ticket in [
        ticket_line.replace("2d6+1", "2d6+2"),
        ticket_line.replace("Smolensk", "Minsk"),
        ticket_line.replace(" on Smolensk", ""),
        format!("{ticket_line} North"),
    ] {
        let result_of_edited_ticket = resolve_beacon_ticket(&TestEnv::new(), &edited_ticket);
        let audit_json = assert_verdict_and_remarks(
            &format_on_time_ticket_mbox(&ticket_line, &result_of_edited_ticket),
            "contradicted",
            "different-version posted-in-time",
        );
        assert_eq!(audit_json["rolls"][0]["ticket"], ticket_line);
    }
}

#[test]
fn post_that_states_a_later_deadline_is_contradicted() {
    let (ticket_line, result_post) = create_ticket_and_result();
    let format_thread = |deadline_time_text| {
        format!(
            "{ticket_line}\nIt counts only if posted, and not edited, before 2023-08-23 {deadline_time_text} UTC.\n\n{result_post}"
        )
    };
    assert_verdict_and_remarks(&format_thread("15:59:24"), "unproven", "no-clock");
    assert_verdict_and_remarks(
        &format_thread("16:59:24"),
        "contradicted",
        "wrong-deadline no-clock",
    );
}

#[test]
fn reserve_tickets_prevent_confirmation() {
    let (ticket_line, result_post) = create_ticket_and_result();
    let reserve_ticket = ticket_line.replace("id=0", "id=1").replace("Attack on", "attack, on");
    let expected_remark_kinds_text = "posted-in-time repeated; posted-in-time resolved repeated";
    for ticket_text in [
        format!("{ticket_line}\n{reserve_ticket}"),
        format!("{ticket_line}\n\n{}", prefix_lines_with_quote_marker(&reserve_ticket)),
    ] {
        assert_verdict_and_remarks(
            &format_on_time_ticket_mbox(&ticket_text, &result_post),
            "unproven",
            expected_remark_kinds_text,
        );
    }

    let damaged_text = format!("{ticket_line}\n{}", reserve_ticket.replace("id=1", "id="));
    let audit_json = assert_verdict_and_remarks(
        &format_on_time_ticket_mbox(&damaged_text, &result_post),
        "unproven",
        "posted-in-time",
    );
    assert_eq!(audit_json["damaged"].as_array().unwrap().len(), 1);

    // The recipient reads the HTML body, which has another ticket than the plain one.
    let multipart_mail_body = &format!(
        "--b\nContent-Type: text/plain\n\n{ticket_line}\n--b\nContent-Type: text/html\n\n<p>{reserve_ticket}</p>\n--b--"
    );
    let mailbox_text = format_mails_as_mbox(&[
        MboxTestMail {
            extra_headers: "Content-Type: multipart/alternative; boundary=b\n",
            ..MboxTestMail::new("1", ROLLER_ADDRESS, multipart_mail_body)
                .with_received_time(ROUND_1000_UNIX_TIME - 60)
        },
        MboxTestMail::new("2", ROLLER_ADDRESS, &result_post)
            .with_received_time(ROUND_1000_UNIX_TIME + 60),
    ]);
    assert_verdict_and_remarks(
        &mailbox_text,
        "unproven",
        "ticket-not-posted resolved repeated; posted-in-time repeated",
    );
    assert_verdict_and_remarks(
        &mailbox_text.replace(&reserve_ticket, &ticket_line),
        "confirmed",
        "posted-in-time",
    );
}

#[test]
fn two_rollers_may_share_a_purpose() {
    let (ticket_line, result_post) = create_ticket_and_result();
    let discord_export_text = format_discord_export(&[
        ("alice", ROUND_1000_UNIX_TIME - 9, false, &ticket_line),
        ("bea", ROUND_1000_UNIX_TIME - 5, false, &ticket_line.replace("id=0", "id=1")),
        ("alice", ROUND_1000_UNIX_TIME + 5, false, &result_post),
    ]);
    assert_verdict_and_remarks(
        &discord_export_text,
        "confirmed",
        "posted-in-time; posted-in-time resolved",
    );
}

#[test]
fn verify_resolves_tickets_that_have_no_result() {
    let (env, relay, (ticket_line, _)) = (
        TestEnv::new(),
        MockDrandRelay::start(build_valid_relay_response),
        create_ticket_and_result(),
    );
    let verify_command = &format!("verify in.mbox --relay {} --format json", relay.url);
    env.write_file("in.mbox", format_on_time_ticket_mbox(&ticket_line, "No result."));
    let audit_json = env.run_ok(verify_command).parse_json();
    let resolve_command = format!(
        "roll --resolve in.mbox --format json --signature {}",
        find_drand_round_signature(1000).unwrap()
    );
    assert_eq!(audit_json["rolls"][0]["post"], env.run_ok(&resolve_command).parse_json()["post"]);

    env.set_unix_time(ROUND_1000_UNIX_TIME - 1);
    env.run_turnseal(verify_command).assert_exit_code(4).assert_contains("is not published yet");
    assert_eq!(relay.list_requested_rounds(), [1000]);
}

#[test]
fn dead_relay_is_asked_once_and_leaves_tickets_unproven() {
    let (env, (relay_url, connection_receiver), (ticket_line, _)) =
        (TestEnv::new(), start_disconnecting_relay(), create_ticket_and_result());
    let second_ticket = format_beacon_ticket("d6", 1001, "Rally").replace("id=0", "id=1");
    env.write_file(
        "in.mbox",
        format_on_time_ticket_mbox(&format!("{ticket_line}\n{second_ticket}"), ""),
    );
    env.run_turnseal(&format!("verify in.mbox --relay {relay_url}"))
        .assert_exit_code(4)
        .assert_contains("UNPROVEN. Found 2 rolls: 2 unproven.")
        .assert_contains("is unreachable");
    assert_eq!(connection_receiver.try_iter().count(), 1);
}

#[test]
fn games_and_threads_are_not_mixed() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed x");
    env.write_file("result", create_ticket_and_result().1).write_file("prose", "No dice here.");
    env.assert_refused("verify prose --offline", "not a Turnseal game file");
    env.write_file("long", env.read_file("result") + &"\r".repeat(2_000_000));
    env.assert_refused("verify long --offline", "lines");
    env.assert_refused("verify - --offline", "standard input has no ticket");
    env.assert_refused("verify result GAME --offline", "separately");
    env.assert_refused("stats GAME result --offline", "separately");
    env.run_turnseal("verify result --against prose --side red --offline").assert_exit_code(2);
}
