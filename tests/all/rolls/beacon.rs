//! Creating and resolving beacon tickets.

use super::relay::{MockDrandRelay, build_valid_relay_response, start_disconnecting_relay};
use super::*;

#[cfg(unix)]
#[test]
fn real_rounds_resolve_to_the_faces_of_sha256sum_and_openssl() {
    let (env, relay) = (TestEnv::new(), MockDrandRelay::start(build_valid_relay_response));
    for beacon_round_number in [123, 1000, 12_040_883] {
        let signature_hex = find_drand_round_signature(beacon_round_number).unwrap();
        env.write_file("signature", hex::decode(&signature_hex).unwrap());
        let beacon_randomness_hex = hash_with_sha256sum(&env, "cat signature");
        let seed_text = format!(
            "turnseal/1 roll id={BEACON_TICKET_ID} drand={beacon_round_number}:{beacon_randomness_hex}"
        );
        let expected_dice = roll_with_openssl(&env, &seed_text, &[6, 6, 6, 20, 1_000_000]);
        let face_sum: u64 = expected_dice
            .as_array()
            .unwrap()
            .iter()
            .map(|die_json| die_json["face"].as_u64().unwrap())
            .sum();

        env.write_file(
            "ticket",
            format_beacon_ticket("3d6+d20+d1000000+1", beacon_round_number, "Attack"),
        );
        let resolve_command = format!("roll --resolve ticket --relay {}/ --format json", relay.url);
        let roll_json = env.run_ok(&resolve_command).parse_json();
        for (json_key, expected_value) in [
            ("expression", json!("3d6+d20+d1000000+1")),
            ("purpose", json!("Attack")),
            ("seed_text", json!(seed_text)),
            ("signature", json!(signature_hex)),
            ("dice", expected_dice),
            ("total", json!(face_sum + 1)),
        ] {
            assert_eq!(
                roll_json[json_key], expected_value,
                "{json_key} of round {beacon_round_number}"
            );
        }
    }
    assert_eq!(relay.list_requested_rounds(), [123, 1000, 12_040_883]);
    assert!(!env.get_store_directory().exists());
}

#[test]
fn ticket_names_the_first_round_after_its_delay() {
    let env = TestEnv::new();
    for (seconds_before_round, delay_flag, expected_round, expected_time) in [
        (120, "", 1000, "15:59:24"),
        (122, "", 1000, "15:59:24"),
        (119, "", 1001, "15:59:27"),
        (30, "--delay 30s", 1000, "15:59:24"),
        (0, "--delay 1h", 2200, "16:59:24"),
    ] {
        env.set_unix_time(ROUND_1000_UNIX_TIME - seconds_before_round);
        let ticket_post =
            env.run_ok(&format!("roll 2d6+1 --for Attack --beacon {delay_flag}")).stdout;
        let ticket_id = &ticket_post.split_once("id=").unwrap().1[..16];
        assert_eq!(
            ticket_post,
            format!(
                "turnseal/1 roll 2d6+1 drand={expected_round} id={ticket_id} for Attack\n\
                 It counts only if posted, and not edited, before 2023-08-23 {expected_time} UTC.\n"
            )
        );
    }
    assert!(!env.get_store_directory().exists());
}

#[test]
fn invalid_delay_or_clock_prints_no_ticket() {
    let env = TestEnv::new();
    for (delay_text, expected_error) in
        [("29s", "too short to post"), ("0s", "too short to post"), ("31d", "too long")]
    {
        let roll_output =
            env.assert_refused(&format!("roll d6 --beacon --delay {delay_text}"), expected_error);
        assert_eq!(roll_output.stdout, "");
    }
    for roll_arguments in
        ["d6 --beacon --delay 2", "d6 --delay 2m", "--luck abcdefghij --delay 2m", ""]
    {
        env.run_turnseal(&format!("roll {roll_arguments}")).assert_exit_code(2);
    }
    env.set_unix_time(0);
    env.assert_refused("roll d6 --beacon", "Check this machine's clock");
}

#[test]
fn resolve_waits_for_the_round_and_for_a_lagging_relay() {
    let (env, mut request_count) = (TestEnv::new(), 0);
    let relay = MockDrandRelay::start(move |beacon_round_number| {
        request_count += 1;
        if request_count < 3 {
            (425, String::new())
        } else {
            build_valid_relay_response(beacon_round_number)
        }
    });
    env.set_unix_time(ROUND_1000_UNIX_TIME - 120);
    env.run_ok("roll 2d6 --for Attack --beacon -o ticket.txt");
    env.run_ok(&format!("roll --resolve ticket.txt --relay {}", relay.url))
        .assert_contains(
            "Waiting 2m for round 1000 of drand, which is due at 2023-08-23 15:59:24 UTC",
        )
        .assert_contains("Result: ");
    assert_eq!(env.get_unix_time(), ROUND_1000_UNIX_TIME + 4);
}

#[test]
fn relay_failures_are_errors_and_print_no_dice() {
    let env = TestEnv::new();
    env.write_file("ticket", format_beacon_ticket("2d6", 1000, "Attack"));
    let (dead_relay_url, _) = start_disconnecting_relay();
    let relay_and_error_pairs = [
        (
            MockDrandRelay::start(|_| build_valid_relay_response(123)),
            "returned an invalid signature",
        ),
        (MockDrandRelay::start(|_| build_valid_relay_response(5)), "does not have that round"),
        (MockDrandRelay::start(|_| (503, String::new())), "returned HTTP status 503"),
        (MockDrandRelay::start(|_| (200, "<html>".repeat(50_000))), "returned no signature"),
    ];
    let mut url_and_error_pairs: Vec<_> = relay_and_error_pairs
        .iter()
        .map(|(relay, expected_error_text)| (&relay.url, *expected_error_text))
        .collect();
    url_and_error_pairs.push((&dead_relay_url, "is unreachable"));
    for (url, expected_error) in &url_and_error_pairs {
        let expected_error = format!("cannot fetch round 1000 of drand: {url} {expected_error}");
        let roll_output =
            env.assert_refused(&format!("roll --resolve ticket --relay {url}"), &expected_error);
        assert_eq!(roll_output.stdout, "");
    }
    let honest_relay = MockDrandRelay::start(build_valid_relay_response);
    let relay_flags: String =
        url_and_error_pairs.iter().map(|(url, _)| format!("--relay {url} ")).collect();
    let successful_fallback_output =
        env.run_ok(&format!("roll --resolve ticket {relay_flags} --relay {}", honest_relay.url));
    assert_eq!(
        successful_fallback_output.stdout,
        resolve_beacon_ticket(&env, &env.read_file("ticket"))
    );
}

#[test]
fn only_the_signature_of_the_ticket_round_resolves_it() {
    let env = TestEnv::new();
    env.write_file("ticket", format_beacon_ticket("2d6", 1000, "Attack"));
    let true_signature = find_drand_round_signature(1000).unwrap();
    // The same x with the other y, the point at infinity, and no point at all.
    let negated_signature = true_signature.replacen('b', "9", 1);
    for signature_hex in [
        find_drand_round_signature(123).unwrap(),
        negated_signature,
        format!("c0{:094}", 0),
        "f".repeat(96),
    ] {
        let resolve_command = format!("roll --resolve ticket --signature {signature_hex}");
        assert_eq!(
            env.assert_refused(&resolve_command, "not drand's signature of round 1000").stdout,
            ""
        );
    }
    env.run_turnseal("roll --resolve ticket --signature b446").assert_exit_code(2);
    env.run_ok(&format!("roll --resolve ticket --signature {}", true_signature.to_uppercase()));
}

#[test]
fn resolve_selects_the_tickets_that_have_no_result() {
    let (env, relay) = (TestEnv::new(), MockDrandRelay::start(build_valid_relay_response));
    let format_ticket = |beacon_round_number, purpose, id_digit| {
        format_beacon_ticket("2d6", beacon_round_number, purpose)
            .replace("id=0", &format!("id={id_digit}"))
    };
    let first_result_post = resolve_beacon_ticket(&env, &format_ticket(1000, "First", 1));
    let unresolved_tickets = [format_ticket(1000, "Second", 2), format_ticket(123, "Third", 3)];
    env.write_file("thread", format!("{first_result_post}\n{}", unresolved_tickets.join("\n\n")));
    let resolve_command = format!("roll --relay {} --format json --resolve", relay.url);
    let rolls_json = &env.run_ok(&format!("{resolve_command} thread")).parse_json()["rolls"];
    assert_eq!([&rolls_json[0]["purpose"], &rolls_json[1]["purpose"]], ["Second", "Third"]);
    assert_eq!(relay.list_requested_rounds(), [123]);
    assert_eq!(
        env.run_ok(&format!("{resolve_command} '{}'", unresolved_tickets[1])).parse_json(),
        rolls_json[1]
    );
}

#[test]
fn resolve_refuses_what_is_not_one_beacon_ticket() {
    let (env, relay) = (TestEnv::new(), MockDrandRelay::start(build_valid_relay_response));
    let ticket_line = format_beacon_ticket("2d6", 1000, "Attack");
    for (input_text, expected_error) in [
        ("Good luck".into(), "no whole beacon ticket"),
        (ticket_line.replace("=1000", "=01000"), "no whole beacon ticket"),
        (ticket_line.replace("=1000", "=0"), "no whole beacon ticket"),
        (ticket_line.replace("cdef", "cdef0"), "no whole beacon ticket"),
        (env.run_ok("roll d6 --for Attack").stdout, "is rolled by its maker"),
        (format!("{ticket_line}\n\n{}", ticket_line.replace("2d6", "3d6")), "two versions"),
        (ticket_line.replace("=1000", "=9999999999"), "over 30 days away"),
    ] {
        let resolve_command = format!("roll --resolve input --relay {}", relay.url);
        env.write_file("input", input_text).assert_refused(&resolve_command, expected_error);
    }
    assert!(relay.list_requested_rounds().is_empty());
}
