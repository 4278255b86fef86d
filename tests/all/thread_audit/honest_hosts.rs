//! Honest hosts are confirmed, whatever their guests post.

use serde_json::json;

use super::{
    ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, HOST_AUTHOR_NAME, REFEREED_FLAGS, SEALED_TURN_FLAGS,
    ThreadFixture, UNPROVEN_EXIT_CODE, format_roll_orders,
};
use crate::support::{TestEnv, advance_clock_hours, start_peer_game};

#[test]
fn every_kind_of_hosted_game_is_confirmed_in_every_format() {
    for (new_game_flags, output_flags) in [
        (REFEREED_FLAGS, "--format text"),
        (
            "--scenario shield-wall --as red --guest blue --player 'red=Ann [b]@x'",
            "--format markdown",
        ),
        ("--scenario open-field --as blue --guest red", "--format bbcode"),
        ("--scenario open-field --bot red", "--format markdown"),
        ("--scenario crossroads --as red --guest blue", "--format markdown"),
        ("--scenario crossroads", "--format bbcode"),
        ("--rules free --as red --guest blue", "--format text"),
        (
            "--rules free --set 'sides=North Korea,USSR' --as north-korea --guest ussr",
            "--format markdown",
        ),
    ] {
        let mut fixture = ThreadFixture::start_with_output_flags(new_game_flags, output_flags);
        (0..6).for_each(|_| fixture.play_next_bot_message());
        let recorded_luck_count = fixture.host_env.read_game_file().matches(r#""luck":"#).count();
        for audit_json in [
            fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE),
            fixture.audit_mailbox(CONFIRMED_EXIT_CODE),
        ] {
            let confirmed_counts_by_kind = &audit_json.assert_remarks_equal(&[]).0["confirmed"];
            assert_eq!(
                confirmed_counts_by_kind["luck_in_order"], recorded_luck_count,
                "{new_game_flags}"
            );
            assert_eq!(
                confirmed_counts_by_kind["seeds"],
                fixture.host_env.get_game_status()["turn"],
                "{new_game_flags}"
            );
        }
    }
}

#[test]
fn a_game_with_display_names_and_notes_is_confirmed() {
    let mut fixture = ThreadFixture {
        host_env: TestEnv::new(),
        output_flags: "--format text",
        messages: Vec::new(),
    };
    let notes_yaml = "notes: |\n  The referee ruled a draw last time.\n  turn: 2\n  side: blue\n  luck: from the notes\n";
    fixture.host_env.write_file("mine.yaml", format!("rules: skirmish\nnames: {{red: House of York, blue: Lancaster}}\n{notes_yaml}armies:\n  red: {{hugh: knight}}\n  blue: mirror\noptions: {{depth: 144}}\n"));
    fixture.run_and_post("new GAME --scenario mine.yaml");
    (0..5).for_each(|_| fixture.play_next_bot_message());
    fixture.run_and_post("ruling GAME forfeit red --why resigned");
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
    fixture.audit_mailbox(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
}

#[test]
fn refused_superseded_and_late_posts_are_only_notes() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let (invalid_orders, superseded_orders) =
        (ADVANCE_ORDERS.replace("c3-c4", "c3-c7"), ADVANCE_ORDERS.replace("d3-d4", "e3-e4"));
    fixture.post_orders("turn: 2\nluck: I forgot my side\n");
    fixture.post_orders(&invalid_orders);
    fixture.host_env.assert_apply_refused(&invalid_orders, "c7");
    fixture.post_orders(&superseded_orders);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.host_env.write_file("first", superseded_orders).write_file("second", ADVANCE_ORDERS);
    fixture.run_and_post("apply GAME first second --pick last");
    fixture.post_orders("turn: 2\nside: red\nluck: after the horse has bolted\n");
    fixture.run_and_post("ruling GAME miss blue --why silence");
    fixture.post_orders("turn: 3\nside: blue\nluck: sorry to be so slow\n");
    fixture.play_next_bot_message();
    fixture.post_orders(&fixture.host_env.suggest_next_bot_orders().unwrap());
    let expected_remarks =
        ["2 refused", "2 superseded", "2 late", "2 refused", "3 late", "4 waiting"];
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&expected_remarks);
    fixture.audit_mailbox(CONFIRMED_EXIT_CODE).assert_remarks_equal(&expected_remarks);
}

#[test]
fn a_choice_between_two_lucks_is_in_the_headline_with_the_other_dice() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let first_dice = fixture.preview_dice(ADVANCE_ORDERS);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.post_and_apply(&ADVANCE_ORDERS.replace("rain", "snow"));
    assert_eq!(
        *fixture
            .audit_as_forum_text(CONFIRMED_EXIT_CODE)
            .assert_remarks_equal(&["2 superseded"])
            .get_remark_hypothetical_dice(),
        first_dice
    );
    fixture
        .host_env
        .run_ok("verify GAME --against thread.txt")
        .assert_contains("The host had a choice in 1 case");
}

#[test]
fn a_late_message_that_was_accepted_is_listed() {
    let mut fixture = ThreadFixture::new(&format!("{REFEREED_FLAGS} --deadline 72h"));
    advance_clock_hours(71);
    fixture.post_and_apply(ADVANCE_ORDERS);
    advance_clock_hours(73);
    fixture.play_next_bot_message();
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&["3 accepted-late"]);
    let incidents_json = fixture.run_audit("").parse_json()["incidents"].take();
    assert_eq!(
        (incidents_json.as_array().unwrap().len(), &incidents_json[0]["turn"]),
        (1, &json!(3))
    );
    assert!(
        incidents_json[0]["words"]
            .as_str()
            .unwrap()
            .contains("accepted a message from Blue after its deadline")
    );
}

#[test]
fn a_guests_text_is_never_a_statement_of_the_host() {
    let (false_fingerprint, false_hash) = ("ab".repeat(16), "cd".repeat(32));
    let false_statements = [
        format!("Fingerprint: 1-{false_fingerprint}"),
        format!("The referee promises for turn 2: {false_hash}"),
        format!("Blue has sealed its orders for turn 2: {false_hash}"),
        "Red has fixed its orders for turn 2.".into(),
        "The referee ruled that Blue missed the turn".into(),
    ];
    // The padding makes a wrapped line start with the statement.
    let injected_roll_requests = false_statements.iter().flat_map(|statement| {
        [0, 60, 66, 72].map(|padding_length| json!({"for": format!("{} {statement}", "x".repeat(padding_length)), "dice": "1d6"}))
    });
    let guest_orders_json = json!({"turn": 2, "side": "red", "luck": "a forger's hand", "say": false_statements.join("\n"), "rolls": injected_roll_requests.collect::<Vec<_>>()});
    for output_flags in ["--format text", "--format markdown", "--format bbcode"] {
        let mut fixture = ThreadFixture::start_with_output_flags("--rules free", output_flags);
        fixture.post_and_apply(&format!("{guest_orders_json}\n"));
        fixture.audit_mailbox(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
    }
}

#[test]
fn one_sides_audit_needs_no_other_guests_messages() {
    let mut fixture = ThreadFixture::new(SEALED_TURN_FLAGS);
    fixture.post_and_apply(&format_roll_orders("red", "bells at noon", "2d6"));
    fixture.post_and_apply(&format_roll_orders("blue", "geese on the pond", "1d6"));
    fixture.messages.retain(|message| message.author != "blue");
    fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE);
    fixture.assert_verdict("--side blue --against thread.txt", UNPROVEN_EXIT_CODE);
    assert_eq!(
        fixture.assert_verdict("--side red --against thread.txt", CONFIRMED_EXIT_CODE).0["side"],
        "red"
    );
    fixture
        .host_env
        .run_ok("verify GAME --side red --against thread.txt")
        .assert_contains("Other guests must check their own");
    fixture.host_env.assert_refused("verify GAME --side green --against thread.txt", "green");
}

#[test]
fn a_host_cannot_be_audited_on_its_own_behalf() {
    let mut fixture = ThreadFixture::new("--rules free --as red --guest blue");
    fixture.messages.retain(|message| message.author == HOST_AUTHOR_NAME);
    fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE);
    fixture.host_env.assert_refused(
        "verify GAME --side red --against thread.txt",
        "`--side red` is not a guest",
    );
}

#[test]
fn plain_verify_says_that_guests_messages_are_the_hosts_word() {
    let fixture = ThreadFixture::new(REFEREED_FLAGS);
    let verify_output = fixture
        .host_env
        .run_ok("verify GAME")
        .assert_contains("To check that the host entered the guests' orders and luck");
    assert!(!verify_output.stdout.contains("nothing is wrong"));
    assert_eq!(fixture.run_audit("").parse_json()["verdict"], json!(null));
}

#[test]
fn a_peer_game_is_confirmed_by_its_packets() {
    let (red_env, blue_env) = (TestEnv::new(), TestEnv::new());
    red_env.run_ok("new GAME --rules free --as red");
    let mut packet_texts = vec![red_env.run_ok("send GAME").stdout];
    blue_env.apply_ok(&packet_texts[0]);
    blue_env.run_ok("join GAME --as blue");
    packet_texts.push(blue_env.run_ok("send GAME").stdout);
    red_env.apply_ok(&packet_texts[1]);
    let audit_packets = |packet_texts: &[String]| {
        red_env
            .write_file("thread", packet_texts.concat())
            .run_turnseal("verify GAME --against thread")
    };
    audit_packets(&packet_texts)
        .assert_exit_code(UNPROVEN_EXIT_CODE)
        .assert_contains("unproven: turn 1");
    packet_texts.push(red_env.run_ok("send GAME").stdout);
    audit_packets(&packet_texts).assert_exit_code(CONFIRMED_EXIT_CODE);

    let (red_env, _) = start_peer_game("--rules free");
    red_env
        .write_file("thread", red_env.run_ok("show GAME --all").stdout)
        .run_ok("verify GAME --against thread");
}
