//! Invalid input produces an error with its cause and a hint, and changes nothing.

use std::fs::File;

use turnseal::internals::dice::DiceStream;
use turnseal::internals::report::render_parsed_orders;
use turnseal::internals::rulesets::RULE_SETS;
use turnseal::{Bot, Desk, Digest, Game, Source};

use crate::support::{
    GAME_FILE_NAME, GameRecords, TestEnv, start_refereed_game, validate_message_orders,
};

const VALID_RED_ORDERS: &str = "turn: 2\nside: red\nluck: bells at noon\nmoves:\n  - c3-c4\n  - d2-e2 with chief, 2 melee\nattacks:\n  - c4 at c5, advance\n";

#[test]
fn invalid_messages_report_their_cause() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let replace_in_orders =
        |old_text: &str, new_text: &str| VALID_RED_ORDERS.replace(old_text, new_text);
    referee_env
        .assert_apply_refused(&replace_in_orders("c3-c4", "b3-b4"), "`b3` holds no Red figures")
        .assert_contains("line 5")
        .assert_contains("Did you mean `c3`?");
    referee_env
        .assert_apply_refused(&replace_in_orders("turn: 2", "turn: 1"), "stale")
        .assert_contains("`turn: 2`");
    referee_env.assert_apply_refused(&replace_in_orders("turn: 2", "turn: 3"), "early");
    referee_env.assert_apply_refused(&replace_in_orders("turn: 2\n", ""), "`turn` is missing");
    referee_env.assert_apply_refused(
        &replace_in_orders("side: red", "side: blue"),
        "Blue has nothing to give",
    );
    referee_env
        .assert_apply_refused(&replace_in_orders("side: red", "side: read"), "Did you mean `red`?");
    referee_env.assert_apply_refused(
        &format!("game: bridge\n{VALID_RED_ORDERS}"),
        "for the game `bridge`",
    );
    referee_env
        .assert_apply_refused(&replace_in_orders("luck: bells at noon\n", ""), "`luck` is missing")
        .assert_contains("fresh words");
    referee_env.assert_apply_refused(&replace_in_orders("bells at noon", "dice"), "8 to 200");
    referee_env.assert_apply_refused(
        &replace_in_orders("bells at noon", "Crows over the barley!"),
        "the manual's example",
    );
    referee_env.assert_apply_refused(
        &format!("{VALID_RED_ORDERS}moves: [d3-d4]"),
        "already given on line 4",
    );
    referee_env.assert_apply_refused("", "no orders here");
    referee_env.assert_apply_refused("Sorry, late this week", "no orders here");
    referee_env.apply_ok(VALID_RED_ORDERS);
    referee_env
        .assert_apply_refused(VALID_RED_ORDERS, "already applied")
        .assert_contains("--turn 2");
    referee_env.assert_apply_refused(
        "turn: 3\nside: blue\nluck: Bells, at noon!",
        "already used in turn 2",
    );
}

#[test]
fn every_diagnostic_is_reported_at_once() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let invalid_orders_yaml =
        "turn: 2\nside: red\nmoves:\n  - d3-e4\n  - f3-f5\nattaks: []\nsweep: up";
    let error_json = referee_env
        .write_file("orders", invalid_orders_yaml)
        .run_turnseal("check GAME orders --format json")
        .assert_exit_code(1)
        .parse_json();
    let line_numbers: Vec<_> = error_json["faults"]
        .as_array()
        .unwrap()
        .iter()
        .map(|diagnostic_json| diagnostic_json["line"].as_u64().unwrap())
        .collect();
    assert_eq!(line_numbers, [0, 4, 5, 6, 7]);
}

#[test]
fn orders_in_any_encoding_or_style_produce_the_same_game() {
    let apply_and_read_game_file = |orders_bytes: &[u8]| {
        let env = TestEnv::new();
        env.run_ok("new GAME --scenario shield-wall --seed x");
        env.write_file("orders", orders_bytes).run_ok("apply GAME orders");
        env.read_game_file()
    };
    let expected_game_text = apply_and_read_game_file(VALID_RED_ORDERS.as_bytes());
    let utf_16_bytes: Vec<u8> =
        format!("\u{feff}{VALID_RED_ORDERS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(apply_and_read_game_file(&utf_16_bytes), expected_game_text);
    let order_variants = [
        format!("\u{feff}{}", VALID_RED_ORDERS.replace('\n', "\r\n")),
        VALID_RED_ORDERS.to_uppercase(),
        format!("```yaml\n{}```\n", VALID_RED_ORDERS.replace("- ", "* ")),
        "turn: 2\nside: red\nmoves: [c3-c4, d2-e2 with chief, 2 melee]\nattacks: [c4 at c5, advance]".into(),
        VALID_RED_ORDERS.replace("  - ", "\t-"),
        VALID_RED_ORDERS.replace(' ', "\u{a0}"),
        VALID_RED_ORDERS.replace("turn: 2", "turn: 2.").replace("side: red", "side: red."),
        VALID_RED_ORDERS.replace("turn: 2", "turn: 2,").replace("side: red", "side: Red!"),
        "{turn: 2, moves: [c3-c4, d2-e2 with chief, 2 melee], attacks: [c4 at c5, advance], side: red.}".into(),
        VALID_RED_ORDERS.replace('-', "\u{2013}").replace(": ", ":"),
        VALID_RED_ORDERS.replace("c3-c4", "c3 -> c4").replace("d2-e2", "d2 to e2"),
    ];
    order_variants.iter().for_each(|orders_text| {
        assert_eq!(
            apply_and_read_game_file(orders_text.as_bytes()),
            expected_game_text,
            "{orders_text}"
        )
    });
}

#[test]
fn a_game_file_reformatted_by_mail_is_the_same_game() {
    let (referee_env, reader_env) = (start_refereed_game("--scenario shield-wall"), TestEnv::new());
    let game_text = referee_env.read_game_file();
    for reformatted_game_text in [
        format!("\u{feff}{}", game_text.replace('\n', "\r\n")),
        game_text.trim_end().into(),
        game_text.clone() + "\n\n",
        game_text.replace('\n', "\r"),
        game_text.replace('\n', " \t\n  \n  "),
    ] {
        reader_env.write_file(GAME_FILE_NAME, reformatted_game_text).run_ok("verify GAME");
        assert_eq!(reader_env.get_game_status(), referee_env.get_game_status());
    }
}

#[test]
fn a_corrupt_signature_in_the_stores_copy_is_not_blamed_on_the_game_file_or_restored() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let older_game_text = referee_env.read_game_file();
    referee_env.apply_ok(VALID_RED_ORDERS);
    let game_text = referee_env.read_game_file();
    let copy_path =
        referee_env.list_files().into_iter().find(|path| path.ends_with("game.turnseal")).unwrap();
    let game_records = GameRecords::parse(&game_text);
    let signed_record_indices = (0..game_records.0.len())
        .filter(|&record_index| game_records.0[record_index]["sig"].is_string());
    assert!(signed_record_indices.clone().count() >= 3);
    for record_index in signed_record_indices {
        std::fs::write(&copy_path, game_records.corrupt_signature(record_index).to_text()).unwrap();
        for command_line in ["apply GAME", "apply GAME --restore"] {
            referee_env.assert_refused(command_line, "game.turnseal: it is damaged");
        }
        assert_eq!(referee_env.read_game_file(), game_text);
        referee_env.write_file(GAME_FILE_NAME, &older_game_text);
        referee_env.assert_refused("apply GAME", "game.turnseal: it is damaged");
        assert_eq!(referee_env.read_game_file(), older_game_text);
        referee_env.write_file(GAME_FILE_NAME, &game_text);
    }
    std::fs::write(&copy_path, b"\xff").unwrap();
    referee_env.assert_refused("apply GAME", "game.turnseal: it is damaged");

    // Another game with the same name must not take the place of one whose copy is missing.
    std::fs::remove_file(copy_path).unwrap();
    std::fs::create_dir(referee_env.get_path("old")).unwrap();
    referee_env.run_ok(&format!("new old/{GAME_FILE_NAME} --scenario tribes"));
    referee_env.assert_refused("apply GAME --restore", "holds no game");
    referee_env.run_ok("apply GAME");
    assert_eq!(referee_env.read_game_file(), game_text);
}

#[test]
fn a_corrupt_game_is_reported_and_can_be_restored() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.apply_ok(VALID_RED_ORDERS);
    let game_text = referee_env.read_game_file();
    referee_env.write_file(GAME_FILE_NAME, game_text.replace("bellsatnoon", "bellsatdusk"));
    for command_line in ["verify GAME", "show GAME", "form GAME", "explain GAME 1", "apply GAME"] {
        referee_env.assert_refused(command_line, "turn 2").assert_contains("--restore");
    }
    referee_env.run_ok("apply GAME --restore");
    assert_eq!(referee_env.read_game_file(), game_text);
    for invalid_text in ["", "turn: 2", "{\"record\":{}}"] {
        referee_env
            .write_file(GAME_FILE_NAME, invalid_text)
            .assert_refused("verify GAME", "the first record");
    }
    referee_env.run_ok("apply GAME --restore");
    assert_eq!(referee_env.read_game_file(), game_text);
    referee_env.assert_refused("show missing.turnseal", "cannot read missing.turnseal");
}

#[test]
fn limit_errors_report_the_limit() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let alias_lines = (1..30).map(|nesting_level| {
        format!("k{nesting_level}: &k{nesting_level} [*k{0}, *k{0}, *k{0}]\n", nesting_level - 1)
    });
    let alias_bomb_yaml = format!("k0: &k0 [x, x, x]\n{}", alias_lines.collect::<String>());
    for (oversized_yaml, expected_error) in [
        (alias_bomb_yaml, "aliases"),
        (format!("a: {}", "[".repeat(50_000)), "limit of 32"),
        ("- ".repeat(30_000), "limit of 32"),
    ] {
        referee_env.assert_apply_refused(&oversized_yaml, expected_error);
        referee_env.assert_refused("new other.turnseal --scenario input", expected_error);
    }
    referee_env.assert_apply_refused(&"# padding\n".repeat(7000), "64 KiB");
    referee_env
        .write_file("input", "# padding\n".repeat(27_000))
        .assert_refused("new other.turnseal --scenario input", "256 KiB");
    for (file_content_prefix, file_size, expected_limit_text) in
        [("", 33 << 20, "32 MiB"), ("{\"record\":", 257 << 20, "256 MiB")]
    {
        referee_env.write_file("huge", file_content_prefix);
        File::options()
            .append(true)
            .open(referee_env.get_path("huge"))
            .unwrap()
            .set_len(file_size)
            .unwrap();
        referee_env.assert_refused("apply GAME huge", expected_limit_text);
    }
    referee_env.assert_refused("verify huge", "256 MiB");
    assert!(!referee_env.get_path("other.turnseal").exists());
}

#[test]
fn usage_errors_exit_with_code_2() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    for command_line in [
        "",
        "new x.turnseal",
        "explain GAME seven",
        "ruling GAME rewind --why x",
        "ruling GAME draw",
        "verify GAME --format scenario",
    ] {
        referee_env.run_turnseal(command_line).assert_exit_code(2);
    }
}

#[test]
fn user_text_cannot_inject_terminal_escapes_or_report_lines() {
    let referee_env = TestEnv::new();
    referee_env.run_ok("new GAME --rules free --seed x --player 'red=Al\x1b[2Jice'");
    let malicious_say_order_line =
        r#"say: "\e[31m\u009b\u202e\nFingerprint: 2-00000000000000000000000000000000""#;
    let report_text =
        referee_env.apply_ok(&format!("turn: 2\nside: red\n{malicious_say_order_line}")).stdout;
    assert_eq!(report_text.lines().filter(|line| line.starts_with("Fingerprint")).count(), 1);
    let stderr = referee_env
        .assert_apply_refused("turn: 3\nside: blue\nnext: \"\\e[2J\"\n\u{9b}: x", "line")
        .stderr;
    for output_text in
        [report_text, stderr, referee_env.run_ok("show GAME --all --format json").stdout]
    {
        assert!(!output_text.contains(['\x1b', '\u{9b}', '\u{202e}']), "{output_text:?}");
    }
}

/// Returns `text` with a few characters deleted, duplicated or replaced by YAML syntax characters.
fn mutate_text(text: &str, mutation_rng: &mut DiceStream) -> String {
    let special_characters: Vec<_> = "[]{}:-,'\"&*!|>#?%\n\t 09é\u{2028}".chars().collect();
    let mut characters: Vec<_> = text.chars().collect();
    for _ in 0..mutation_rng.roll_die(4) {
        let character_index = mutation_rng.roll_die(characters.len() as u32) as usize - 1;
        match mutation_rng.roll_die(3) {
            1 => drop(characters.remove(character_index)),
            2 => characters.insert(character_index, characters[character_index]),
            _ => {
                characters[character_index] = special_characters
                    [mutation_rng.roll_die(special_characters.len() as u32) as usize - 1]
            }
        }
    }
    characters.into_iter().collect()
}

#[test]
fn mutated_orders_and_scenarios_parse_or_fail_with_a_diagnostic() {
    let mut mutation_rng = DiceStream::new(Digest::from_text("garble"));
    for built_in_scenario in RULE_SETS.iter().flat_map(|rule_set| rule_set.info.scenarios) {
        let env = TestEnv::new();
        env.run_ok(&format!("new GAME --scenario {} --seed x", built_in_scenario.name));
        let mut game_session = Desk::from_game(Game::read(&env.get_path(GAME_FILE_NAME)).unwrap());
        let valid_bot_orders = game_session
            .game
            .form(game_session.game.sides_to_answer()[0], Some(Bot::Simple))
            .unwrap();
        for orders_text in [&*valid_bot_orders, VALID_RED_ORDERS].repeat(150) {
            let mutated_orders_source =
                Source::new("orders", mutate_text(orders_text, &mut mutation_rng));
            match validate_message_orders(&mut game_session, &mutated_orders_source) {
                Ok(receipts) => assert!(
                    !render_parsed_orders(&game_session.game, &receipts[0].validated_submission)
                        .blocks
                        .is_empty()
                ),
                Err(validation_error) => {
                    assert!(
                        validation_error.to_string().starts_with("orders"),
                        "{}",
                        mutated_orders_source.text
                    )
                }
            }
        }
        for _ in 0..100 {
            match turnseal::internals::rulesets::read_scenario(
                &mutate_text(built_in_scenario.scenario_yaml, &mut mutation_rng),
                None,
                &[],
            ) {
                Ok(engine) => assert!(
                    engine
                        .load_position(
                            &engine
                                .create_initial_position(
                                    &mut |side_count| mutation_rng.roll_die(side_count)
                                )
                                .0
                                .to_json()
                        )
                        .is_ok()
                ),
                Err(diagnostics) => assert!(!diagnostics.is_empty()),
            }
        }
    }
}

#[test]
fn orders_indented_under_free_text_are_not_silently_ignored() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.assert_apply_refused(
        "turn: 2\nside: red\nluck: bells at noon\n  moves:\n  - c3-c4",
        "line 4: this line is indented under `luck`",
    );
    referee_env
        .apply_ok("turn: 2\nside: red\nluck: bells at noon\nsay: one line\n  and another")
        .assert_contains("| one line and another");
}

#[test]
fn invalid_utf_8_reports_its_line_number() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env
        .write_file("orders", b"turn: 2\nside: red\nsay: it\x92s me")
        .assert_refused("apply GAME orders", "line 3: this line is not UTF-8");
}

#[test]
fn send_refuses_a_packet_that_its_receiver_could_not_read() {
    let practice_game_setup = turnseal::Setup { seed: Some("x".into()), ..Default::default() };
    let engine = turnseal::load_scenario("table").unwrap();
    let mut game_session = practice_game_setup.start("long.turnseal".as_ref(), &*engine).unwrap();
    while game_session.game.log().text().len() <= 32 << 20 {
        let turn_number = game_session.game.turn().number;
        game_session
            .apply(&format!("turn: {turn_number}\nside: red\nnext: red\nrolls: 10#1000d6 for x"))
            .unwrap();
    }
    let env = TestEnv::new();
    env.write_file("long.turnseal", game_session.game.log().text());
    env.assert_refused("send long.turnseal --from 0", "limit of 32 MiB for a packet");
    let last_turn_number = game_session.game.log().closed();
    env.run_ok(&format!("send long.turnseal --from {last_turn_number}"));
}
