//! Ambiguous input is refused with a question to the user.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    CLEAN_ORDERS_BY_SCENARIO, ResettableGameFixture, SUPERSEDED_ORDERS, build_mail,
    build_multipart_mail, create_shield_wall_scenario_fixture,
};
use crate::support::{TestEnv, start_refereed_game};

#[test]
fn possible_orders_are_never_silently_dropped() {
    let (fixture, _) = create_shield_wall_scenario_fixture();
    for (trailing_text, expected_error) in [
        ("moves:\n  - c3-c4\nand also\n  - d3-d4\nBye", "line 7: this line reads as an order"),
        ("now for the moves\nmoves: [c3-c4]", "line 4: this line is neither"),
        ("say: go\nc3-c4", "line 5: this line reads as an order"),
        ("moves: [c3-c4]\n\nattaks:\n  - c4 at c5\nBye", "line 6: `attaks` is not a key"),
        ("moves:\nc3-c44\nBye", "line 5"),
        ("turn: 2", "line 4: `side` is missing"),
    ] {
        fixture
            .reset_with_input(format!("Hello\nturn: 2\nside: red\n{trailing_text}"))
            .assert_refused("apply GAME input", expected_error);
    }
    let expected_error = "the text of input, line 6: `b3` holds no Red figures";
    let base64_body = STANDARD.encode("Hi\n\nturn: 2\nside: red\nmoves:\n - b3-b4");
    fixture
        .reset_with_input(build_mail("Content-Transfer-Encoding: base64", base64_body))
        .assert_refused("apply GAME input", expected_error)
        .assert_contains("6 | - b3-b4");
    let skirmish_fixture =
        ResettableGameFixture::new(CLEAN_ORDERS_BY_SCENARIO[2].0, CLEAN_ORDERS_BY_SCENARIO[2].1);
    skirmish_fixture
        .reset_with_input("turn: 2\nside: red\nstanding:\nplans:\nned: hold")
        .assert_refused("apply GAME input", "could be under `standing`");
    let trial_by_battle_fixture =
        ResettableGameFixture::new(CLEAN_ORDERS_BY_SCENARIO[1].0, CLEAN_ORDERS_BY_SCENARIO[1].1);
    trial_by_battle_fixture
        .reset_with_input("turn: 2\nside: red\nunits:\n  knights-1: move 8,5")
        .assert_refused("apply GAME input", "could mark a fraction");
}

#[test]
fn two_order_sets_for_one_side_require_pick_flag() {
    let (fixture, orders_yaml) = create_shield_wall_scenario_fixture();
    let two_order_sets = format!("{SUPERSEDED_ORDERS}\nNo, wait:\n\n{orders_yaml}");
    for subcommand_name in ["apply", "check"] {
        fixture
            .reset_with_input(&two_order_sets)
            .assert_refused(
                &format!("{subcommand_name} GAME input"),
                "(1) Red's from line 1 and (2) Red's from line 7",
            )
            .assert_contains("--pick");
    }
    fixture
        .reset_with_input(&two_order_sets)
        .assert_refused("apply GAME input --pick 3", "--pick NUMBER");
    for pick_flag_value in ["last", "2"] {
        fixture
            .reset_with_input(&two_order_sets)
            .run_ok(&format!("check GAME input --pick {pick_flag_value}"))
            .assert_contains(&format!("input --pick {pick_flag_value}`"));
        fixture
            .reset_with_input(&two_order_sets)
            .run_ok(&format!("apply GAME input --pick {pick_flag_value}"));
        assert!(fixture.env.read_game_file() == fixture.expected_game_text);
    }
    fixture
        .reset_with_input(&two_order_sets)
        .run_ok("apply GAME input --pick first")
        .assert_contains("Red conceded");
}

#[test]
fn audit_lists_referee_choice_between_luck_values() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.write_file(
        "input",
        "turn: 2\nside: red\nluck: bells at noon\n\nturn: 2\nside: red\nluck: bells at dusk",
    );
    referee_env.run_ok("apply GAME input --pick last");
    referee_env.run_ok("verify GAME").assert_contains("had seen its luck");
}

#[test]
fn both_sides_may_share_a_pasted_thread_but_not_one_mail() {
    let both_sides_orders = "Alice\nturn: 1\nside: red\nluck: a cold wet morning\n\nBea\nturn: 1\nside: blue\nluck: geese on the pond\n";
    let referee_env = TestEnv::new();
    referee_env.run_ok("new GAME --rules no-brain");
    referee_env
        .write_file("mail", build_mail("Date: Mon, 4 Jan 2027 10:00:00 +0000", both_sides_orders))
        .assert_refused("apply GAME mail", "more than one side");
    referee_env
        .apply_ok(both_sides_orders)
        .assert_contains("red=acoldwetmorning blue=geeseonthepond");
}

#[test]
fn an_amendment_below_the_orders_is_queried() {
    let (fixture, orders_yaml) = create_shield_wall_scenario_fixture();
    for (trailing_text, expected_error_line) in [
        ("```\n  - e3 holds", 10),
        ("```\ne3 holds", 10),
        ("```\nforgot one\n```\n- e3 holds\n```", 12),
        ("\nEDIT: make that c4 holds", 10),
        ("\nAlice\n-- \nCorrection:\n\nnot c4 after all", 14),
        ("\nand also e3 holds", 10),
        ("\nBye\n\nP.S. e3 holds", 12),
    ] {
        let opening_code_fence = if trailing_text.starts_with('`') { "```" } else { "" };
        fixture.assert_refused(
            format!("{opening_code_fence}{orders_yaml}{trailing_text}"),
            &format!("line {expected_error_line}: this line"),
        );
    }
}

#[test]
fn prose_naming_game_terms_requires_orders_only_flag() {
    let amendments_by_scenario: [&[&str]; 4] = [
        &[
            "pero d2 se queda",
            "doch nicht nach c4",
            "wait, attack d5 instead",
            "PS sweep: right-to-left",
        ],
        &["nej, knights-1 står still", "R2 reste", "keep the archers back", "und der General auch"],
        &[
            "ach, Ned lieber nicht",
            "Hugh aspetta",
            "charge gaston instead",
            "oh and challenge: refuse",
        ],
        &["и ещё 3d6", "plus a D100", "draw 1 from A, B for luck", "PS next: blue"],
    ];
    for ((scenario_name, orders_yaml), amendment_lines) in
        CLEAN_ORDERS_BY_SCENARIO.iter().zip(amendments_by_scenario)
    {
        let fixture = ResettableGameFixture::new(scenario_name, orders_yaml);
        let expected_error_line_number = orders_yaml.lines().count() + 4;
        for amendment_line in amendment_lines {
            let post_text = format!("{orders_yaml}\nAlice\n\n{amendment_line}");
            fixture
                .reset_with_input(&post_text)
                .assert_refused(
                    "check GAME input",
                    &format!("line {expected_error_line_number}: this line"),
                )
                .assert_contains(amendment_line);
            fixture
                .reset_with_input(&post_text)
                .assert_refused("apply GAME input", "--orders-only");
            fixture
                .reset_with_input(&post_text)
                .run_ok("apply GAME input --orders-only")
                .assert_contains(&format!("lines 1 to {}", expected_error_line_number - 4));
            assert!(fixture.env.read_game_file() == fixture.expected_game_text);
        }
    }
}

#[test]
fn an_order_above_the_block_or_beside_an_attachment_is_queried() {
    let (fixture, orders_yaml) = create_shield_wall_scenario_fixture();
    fixture
        .assert_refused(format!("e3-e4\n\n{orders_yaml}"), "line 1: this line reads as an order");
    fixture.assert_refused(format!("[code]{orders_yaml}[/code] and not e3"), "names `e3`");
    fixture.assert_parses_as_clean_orders(format!("Pity about e3 last time\n\n{orders_yaml}"));
    let build_mail_with_text = |body_text| {
        build_multipart_mail(
            "mixed",
            &[
                ("Content-Type: text/plain", body_text),
                ("Content-Type: application/x-yaml; name=o.yaml", orders_yaml),
            ],
        )
    };
    fixture
        .assert_refused(build_mail_with_text("Attached, but leave c3 where it is"), "names `c3`");
}

#[test]
fn a_name_without_its_colon_is_not_read_as_a_target_of_the_line_above() {
    let fixture =
        ResettableGameFixture::new(CLEAN_ORDERS_BY_SCENARIO[2].0, CLEAN_ORDERS_BY_SCENARIO[2].1);
    fixture.assert_refused(
        "turn: 2\nside: red\nplans:\n  ned: go to\n  ralph hold",
        "line 5: there is no colon after `ralph`",
    );
}

#[test]
fn markup_never_becomes_part_of_luck() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    for post_text in [
        "[c]turn: 2\nside: red\nluck: bells at noon[/c]",
        "turn: 2\nside: red\nluck: [c]bells[/c] at [b]noon[/b]",
        "[o]turn: 2\nside: red\nluck: bells at noon[/o]",
        "Mine: ||turn: 2\nside: red\nluck: bells at noon||",
    ] {
        let check_output_json = referee_env
            .write_file("input", post_text)
            .run_ok("check GAME input --format json")
            .parse_json();
        assert_eq!(check_output_json["luck"], "bellsatnoon", "{post_text}");
    }
}

#[test]
fn submit_no_orders_are_checked_but_not_applied() {
    let (fixture, orders_yaml) = create_shield_wall_scenario_fixture();
    let unsubmitted_orders_text = format!("submit: no\n{orders_yaml}");
    fixture.assert_refused(
        &unsubmitted_orders_text,
        "line 1: the sender asks for these orders not to be played",
    );
    fixture
        .reset_with_input(&unsubmitted_orders_text)
        .run_ok("check GAME input")
        .assert_contains("lines 1 to 9 of input");
    fixture.assert_parses_as_clean_orders(format!("submit: yes\n{orders_yaml}"));
}

/// Returns a fixture for `scenario_name`, and legal orders that end with `orders_body`.
fn create_fixture_and_orders_text(
    scenario_name: &str,
    orders_body: &str,
) -> (ResettableGameFixture, String) {
    let orders_yaml = format!("turn: 2\nside: red\n{orders_body}\n");
    (ResettableGameFixture::new(scenario_name, &orders_yaml), orders_yaml)
}

#[test]
fn an_amendment_is_queried_in_any_script_and_directly_below_say() {
    let amendment_test_cases: [(&str, &str, &[&str]); 4] = [
        (
            "shield-wall",
            "moves: c3-c4\nattacks: c4 at c5",
            &[
                "EDIT: d5, not c5",
                "追伸：e3をe4へ",
                "另外e3前进",
                "e3도 전진",
                "PS С3–С4 не надо",
                "PS chief left",
                "また ｅ３－ｅ４",
                "all hold",
                "concede",
                "lose projectile first",
            ],
        ),
        (
            "open-field",
            "units:\n  knights-1: advance 4",
            &[
                "psears-1 advance 2",
                "PS the archers should not move",
                "PS everyone else advances 2",
                "The rest charge.",
                "P.S. all units advance",
            ],
        ),
        (
            "crossroads",
            "plans:\n  ned: shoot gaston",
            &["EDIT: Odo, not Gaston", "Tomはodoを攻撃", "challenge refuse"],
        ),
        (
            "table",
            "rolls:\n  - 2d6 for Attack",
            &["追加で2d6を振る", "und 2W6 für Wetter", "draw one from Rain, Sun"],
        ),
    ];
    for (scenario_name, orders_body, amendment_lines) in amendment_test_cases {
        let (fixture, orders_yaml) = create_fixture_and_orders_text(scenario_name, orders_body);
        for amendment_line in amendment_lines {
            fixture.assert_refused(format!("{orders_yaml}\n{amendment_line}"), amendment_line);
            for say_value in ["Onward", "Good luck, you are going to need it today!"] {
                fixture.assert_refused(
                    format!("{orders_yaml}say: {say_value}\n{amendment_line}"),
                    amendment_line,
                );
            }
        }
        fixture
            .assert_parses_as_clean_orders(format!("{orders_yaml}\nWatch out, Gaston! Your move."));
    }
    let (fixture, orders_yaml) = create_fixture_and_orders_text("shield-wall", "moves: c3-c4");
    for order_like_line in ["Also move e3 to e4.", "e3-e4 please"] {
        fixture.assert_refused(
            format!("{order_like_line}\n\n{orders_yaml}"),
            "line 1: this line reads as an order",
        );
    }
}

#[test]
fn a_sign_off_is_never_joined_to_the_last_order() {
    let (fixture, orders_yaml) =
        create_fixture_and_orders_text("crossroads", "plans:\n  ned: shoot odo");
    for sign_off in ["Charge!", "charge!", "Peace,\nBob", "All right."] {
        fixture.assert_parses_as_clean_orders(format!("{orders_yaml}{sign_off}"));
    }
    for order_like_line in ["Then charge", "Charge the archers!", "Keep away."] {
        fixture.assert_refused(format!("{orders_yaml}{order_like_line}"), "line 5");
    }
    let (continuation_fixture, orders_with_continuation) =
        create_fixture_and_orders_text("crossroads", "plans:\n  ned: shoot odo, keep away");
    continuation_fixture.assert_parses_as_clean_orders(
        orders_with_continuation.replace(" keep away", "\nKeep away."),
    );
    fixture.assert_refused(format!("{orders_yaml}  wat:\nCharge!"), "line 6");
    fixture.assert_refused(format!("{orders_yaml}peirs shoot odo"), "line 5");
}

#[test]
fn the_rest_of_an_order_after_a_blank_line_is_queried() {
    let (fixture, orders_yaml) =
        create_fixture_and_orders_text("open-field", "units:\n  spears-1: advance");
    for trailing_text in ["2", "four", "face east", "Then face east"] {
        fixture.assert_refused(format!("{orders_yaml}\n{trailing_text}"), "line 6");
    }
    let (fixture, orders_yaml) =
        create_fixture_and_orders_text("shield-wall", "moves: c3-c4\nattacks:\n- c4 at c5");
    fixture.assert_refused(format!("{orders_yaml}\nelse hold"), "line 7");
    fixture.assert_refused(orders_yaml.replace("at c5", "at"), "the line ends");
}

#[test]
fn order_after_quote_or_comment_prefix_is_not_dropped() {
    let (fixture, orders_yaml) = create_fixture_and_orders_text("shield-wall", "moves:\n- c3-c4");
    for prefixed_order_line in
        ["> d3-d4", "| d3-d4", "#2 d3-d4", "> with 1 melee", "- ~~d3-d4\n- e3-e4~~"]
    {
        fixture.assert_refused(format!("{orders_yaml}{prefixed_order_line}"), "it is marked as");
    }
    fixture.assert_refused(
        format!("{orders_yaml}\n| From | To |\n|---|---|\n| d3 | d4 |"),
        "| d3 | d4 |",
    );
    for ignored_line in
        ["# d3-d4", "- ~d3-d4~", "- ~d3-d4~ ~e3-e4~", "\n> d3-d4", "> turn: 1\n> d3-d4"]
    {
        fixture.assert_parses_as_clean_orders(format!("{orders_yaml}{ignored_line}"));
    }
}
