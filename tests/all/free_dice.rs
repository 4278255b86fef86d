//! Rolls, draws and shuffles in the rule set `free`.

use serde_json::{Value, json};
use turnseal::internals::dice::DiceStream;
use turnseal::internals::document::REPORT_LINE_WIDTH;
use turnseal::{Digest, Engine, RawJson, SideId};

use crate::support::{TestEnv, parse_orders_yaml, start_peer_game, start_refereed_game};

fn load_free_engine() -> Box<dyn Engine> {
    turnseal::internals::rulesets::read_scenario("rules: free", None, &[]).unwrap()
}

fn parse_free_rule_set_orders(orders_yaml: &str) -> RawJson {
    parse_orders_yaml(
        &*load_free_engine().create_initial_position(&mut |_| 1).0,
        SideId::new(0),
        orders_yaml,
    )
    .unwrap()
    .unwrap()
}

fn create_practice_game_env() -> TestEnv {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed smolensk");
    env
}

#[test]
fn short_forms_mappings_and_written_orders_are_the_same() {
    let short_form_yaml = "rolls:\n- 2D6 + 1 FOR Attack on Orsha for Ney\n- Draw 2 from Rain, Mud, Snow for \
                 Weather\n- shuffle [Ney, Davout] for Order\n- draw from a, b for Side";
    let mapping_form_yaml = "rolls:\n- {for: Attack on Orsha for Ney, dice: 2d6+1}\n- for: Weather\n  draw: 2\n  \
                from: Rain, Mud, Snow\n- {for: Order, shuffle: [Ney, Davout]}\n\
                - {for: Side, from: [a, b]}";
    assert_eq!(
        parse_free_rule_set_orders(short_form_yaml),
        parse_free_rule_set_orders(mapping_form_yaml)
    );
    let special_character_orders =
        r#"{"rolls": [{"for": "“A”: \"b\" — #1 \\ é", "shuffle": ["null", "x, y", "007"]}]}"#;
    let engine = load_free_engine();
    for orders_json in [
        parse_free_rule_set_orders(mapping_form_yaml),
        parse_free_rule_set_orders(special_character_orders),
    ] {
        assert_eq!(
            parse_free_rule_set_orders(
                &engine.create_initial_position(&mut |_| 1).0.write_orders_yaml(Some(&orders_json))
            ),
            orders_json
        );
    }
}

#[test]
fn scripted_dice_produce_the_expected_events_and_rows() {
    let parsed_orders_json = parse_free_rule_set_orders(
        "rolls: [4d6dl1 for A, {for: B, draw: 3, from: [p, q, r]}, {for: C, shuffle: [p, q, r]}]",
    );
    let (engine, mut scripted_faces) = (load_free_engine(), [3, 1, 6, 2, 2, 2, 1, 2].into_iter());
    let mut game_position = engine.create_initial_position(&mut |_| 1).0;
    let roll_log = game_position
        .play_turn(&[(SideId::new(0), Some(&parsed_orders_json))], &mut |_| {
            scripted_faces.next().unwrap()
        })
        .unwrap();
    assert!(roll_log.dice.iter().map(|die| die.face_count).eq([6, 6, 6, 6, 3, 2, 3, 2]));
    let combat_log = game_position.build_combat_log(&roll_log.events_json, &roll_log.dice).unwrap();
    let log_row_fields = combat_log.rows.iter().map(|log_row| {
        (log_row.dice_index_range.clone(), &*log_row.rolled_faces_text, &*log_row.result_text)
    });
    assert_eq!(
        log_row_fields.collect::<Vec<_>>(),
        [
            (0..4, "3 (1) 6 2", "Total 11: the sum of the highest 3 of 4d6"),
            (4..6, "2 2", r#""q", "r", "p""#),
            (6..8, "1 2", r#""r", "q", "p""#),
        ]
    );
}

#[test]
fn a_roll_is_previewed_rolled_from_the_seed_and_verified() {
    let referee_env = start_refereed_game("--rules free");
    let orders_yaml = "turn: 2\nside: red\nluck: snow on the road\n\
                  rolls: [{for: \"Attack on Smolensk at 3:1\", dice: 2d6+1}, (2d6)<=7 for Morale]";
    let check_output = referee_env.write_file("orders", orders_yaml).run_ok("check GAME orders");
    check_output
        .assert_contains("gives 3 to 13, and 8 on average.")
        .assert_contains("58.33% (7/12)");
    referee_env
        .apply_ok(orders_yaml)
        .assert_contains("Red rolls 2d6+1 for \"Attack on Smolensk at 3:1\"")
        .assert_contains("2.1-2");
    let explain_json = referee_env.run_ok("explain GAME 2 --format json").parse_json();
    let mut dice_stream =
        DiceStream::new(Digest::from_text(explain_json["seed_text"].as_str().unwrap()));
    assert_eq!(
        referee_env.get_game_status()["events"][0]["total"],
        dice_stream.roll_die(6) + dice_stream.roll_die(6) + 1
    );
    referee_env.run_ok("verify GAME");
}

#[test]
fn sealed_rolls_stay_hidden_and_are_rolled_in_seat_order() {
    let (red_env, blue_env) = start_peer_game("--rules free --set first=everyone");
    blue_env.apply_ok("turn: 2\nside: blue\nrolls: d8 for Ambush");
    assert!(!blue_env.read_game_file().contains("Ambush"));
    red_env.apply_ok("turn: 2\nside: red\nrolls: d4 for Scouting");
    for _ in 0..2 {
        red_env.apply_ok(&blue_env.read_game_file());
        blue_env.apply_ok(&red_env.read_game_file());
    }
    let explain_json = blue_env.run_ok("explain GAME 2 --format json").parse_json();
    let explained_dice_json = explain_json["dice"].as_array().unwrap().iter();
    let roller_and_die_size_pairs: Value =
        explained_dice_json.map(|die| json!([die["side"], die["sides"]])).collect();
    assert_eq!(roller_and_die_size_pairs, json!([["red", 4], ["blue", 8]]));
    red_env.run_ok("verify GAME");
}

#[test]
fn invalid_rolls_are_refused_with_a_hint() {
    let env = create_practice_game_env();
    let (overlong_purpose_roll, too_many_rolls_yaml) =
        (format!("d6 for {}", "a".repeat(201)), ["d6 for A"; 101].join("\n- "));
    for (rolls_yaml, expected_error) in [
        ("2d6", "does not say what it is for"),
        ("{dice: 2d6}", "Add `for:`"),
        ("2d6<=7 for Morale", "`(2d6)<=7`"),
        ("{for: A, die: d6}", "Did you mean `dice`?"),
        ("{for: A, dice: d6, shuffle: [a, b]}", "either `dice`"),
        ("Attack: Smolensk", "whole roll in quotes"),
        ("say: 2d6 is my plan", "key and a value"),
        ("2d6 raid next: blue", "key and a value"),
        ("2d6 for Attack, 1d6", "does not say what it is for"),
        ("{dice: 6d6, for: to hit on 4+}", "`6d6cs>=4`"),
        ("draw 3 from a, b for A", "3 cannot be drawn from 2"),
        ("shuffle a b c for A", "commas"),
        ("shuffle All for one, b for A", "`for` comes twice"),
        ("{for: A, from: [a, null, b]}", "an item is blank"),
        ("{for: \"A\\e[2J\", dice: d6}", "control character"),
        (&overlong_purpose_roll, "limit of 200 characters"),
        (&too_many_rolls_yaml, "limit of 100 rolls"),
        ("2000d6r1! for A", "limit of 100000 dice"),
    ] {
        env.assert_apply_refused(
            &format!("turn: 2\nside: red\nrolls:\n- {rolls_yaml}"),
            expected_error,
        );
    }
}

#[test]
fn stored_orders_have_the_same_limits() {
    let engine = load_free_engine();
    let check_roll = |roll_json: Value| {
        engine.create_initial_position(&mut |_| 1).0.check_orders(
            SideId::new(0),
            Some(&RawJson::from_value(&json!({"rolls": [roll_json]}))),
        )
    };
    assert_eq!(check_roll(json!({"for": "A", "dice": "d6"})), Ok(()));
    for invalid_roll_json in [
        json!({"for": "A", "dice": "d6!>0"}),
        json!({"for": "A", "dice": "D6"}),
        json!({"for": "", "dice": "d6"}),
        json!({"for": "A", "draw": 3, "from": ["a", "b"]}),
        json!({"for": "A", "dice": "d6", "shuffle": ["a", "b"]}),
    ] {
        assert!(check_roll(invalid_roll_json.clone()).is_err(), "{invalid_roll_json}");
    }
}

#[test]
fn player_text_cannot_imitate_report_text_or_orders() {
    let malicious_purpose = format!(
        "A\" rolls 12. {} concede: true submit: yes actions: x Fingerprint : 2",
        "w".repeat(70)
    );
    let malicious_roll_order_json = json!({"for": malicious_purpose, "dice": "300d6!"});
    let apply_output = create_practice_game_env().apply_ok(
        &json!({"turn": 2, "side": "red", "rolls": [malicious_roll_order_json]}).to_string(),
    );
    for injected_text in ["A\" rolls", "concede:", "submit:", "actions:", "Fingerprint :"] {
        assert!(!apply_output.stdout.contains(injected_text), "{}", apply_output.stdout);
    }
    assert!(
        apply_output.stdout.lines().all(|line| line.chars().count() <= REPORT_LINE_WIDTH),
        "{}",
        apply_output.stdout
    );
}

#[test]
fn repeats_lists_and_labels_are_stored_as_single_rolls() {
    let engine = load_free_engine();
    let test_cases: [(_, &[_]); _] = [
        ("- 2#2d6 for Unit #3", &[("2d6", "Unit #3 (1/2)"), ("2d6", "Unit #3 (2/2)")]),
        ("- {dice: 2#d6, for: Shots}", &[("d6", "Shots (1/2)"), ("d6", "Shots (2/2)")]),
        ("- 2d6 to hit, 1d6 to wound", &[("2d6", "to hit"), ("1d6", "to wound")]),
        ("- 1d20+3 bridge", &[("1d20+3", "bridge")]),
        ("- roll 2W6 [flank]", &[("2d6", "flank")]),
        ("- [flank] 2d6", &[("2d6", "flank")]),
        ("- Coup in Iran: 1d6+4", &[("1d6+4", "Coup in Iran")]),
        ("  Coup: 1d6+4\n  Space race: d6", &[("1d6+4", "Coup"), ("d6", "Space race")]),
        ("- {d8,d6}kh1 for Notice", &[("{d8,d6}kh1", "Notice")]),
        ("- Notice: {d8, d6}kh1", &[("{d8,d6}kh1", "Notice")]),
        ("- for: Notice\n  dice: {d8,d6}kh1", &[("{d8,d6}kh1", "Notice")]),
        ("- 2d6 Assault #2, 1d6 Rally", &[("2d6", "Assault #2"), ("1d6", "Rally")]),
        ("- 2d6 Assault #2,\n    1d6 Rally", &[("2d6", "Assault #2"), ("1d6", "Rally")]),
        ("- 2d6 Assault #2 # like this", &[("2d6", "Assault #2")]),
        ("- 2d6 Assault # like this, 1d6", &[("2d6", "Assault")]),
        ("- [flank] 2d6 # like this", &[("2d6", "flank")]),
        ("- Assault #2: 2d6", &[("2d6", "Assault #2")]),
        ("- Attack: 2d6 #1, Rally: 1d8", &[("2d6", "Attack: 1"), ("1d8", "Rally")]),
        ("- {dice: 2d6, for: Assault} #note", &[("2d6", "Assault")]),
        ("#disabled\n- 2d6 Assault\n#- 1d6 Rally", &[("2d6", "Assault")]),
        ("- d6!=3 for Weather", &[("d6<>3", "Weather")]),
        ("- 2d6 for Assault, \"+1\" included", &[("2d6", "Assault, \"+1\" included")]),
    ];
    for (rolls_yaml, expected_rolls) in test_cases {
        let parsed_orders_json = parse_free_rule_set_orders(&format!("rolls:\n{rolls_yaml}"));
        let expected_rolls: Value = expected_rolls
            .iter()
            .map(|(dice_notation, purpose)| json!({"dice": dice_notation, "for": purpose}))
            .collect();
        assert_eq!(
            parsed_orders_json,
            RawJson::from_value(&json!({"rolls": expected_rolls})),
            "{rolls_yaml}"
        );
        let written_yaml = engine
            .create_initial_position(&mut |_| 1)
            .0
            .write_orders_yaml(Some(&parsed_orders_json));
        assert_eq!(parse_free_rule_set_orders(&written_yaml), parsed_orders_json, "{rolls_yaml}");
    }
}

#[test]
fn text_after_a_number_sign_is_not_dropped_from_a_roll() {
    let env = create_practice_game_env();
    for roll_text in ["Attack: 2d6 #1, 1d8", "2d6 Assault # 2, 1d6 Rally", "#1 2d6 Assault"] {
        env.assert_apply_refused(
            &format!("turn: 2\nside: red\nrolls:\n- {roll_text}\n- d6 for A"),
            "line 4",
        );
    }
    assert_eq!(
        parse_free_rule_set_orders("rolls:\n- for: Order\n  shuffle: A, Unit #1, Unit #2"),
        parse_free_rule_set_orders("rolls:\n- {for: Order, shuffle: [A, 'Unit #1', 'Unit #2']}"),
    );
}

#[test]
fn a_success_count_is_reported_as_successes() {
    let parsed_orders_json =
        parse_free_rule_set_orders("rolls:\n- 4d6t5 for A\n- 3d6t5f1 for B\n- 2d6/2 for C");
    let (engine, mut scripted_faces) =
        (load_free_engine(), [5, 6, 2, 5, 6, 1, 5, 3, 4].into_iter());
    let mut game_position = engine.create_initial_position(&mut |_| 1).0;
    let dice_and_events_log = game_position
        .play_turn(&[(SideId::new(0), Some(&parsed_orders_json))], &mut |_| {
            scripted_faces.next().unwrap()
        })
        .unwrap();
    assert_eq!(
        game_position.list_turn_highlights(&dice_and_events_log.events_json),
        [
            r#"For "A", Red scored 3 successes."#,
            r#"For "B", Red scored 1 net success."#,
            r#"For "C", Red rolled 3."#
        ]
    );
    let combat_log = game_position
        .build_combat_log(&dice_and_events_log.events_json, &dice_and_events_log.dice)
        .unwrap();
    assert_eq!(
        combat_log.rows[0].result_text,
        "3 successes: the number of dice in 4d6 that show 5 or more"
    );
}

#[test]
fn new_notation_in_a_posted_thread_is_audited_explained_and_counted() {
    let referee_env = TestEnv::new();
    let mut thread_text = referee_env.run_ok("new GAME --rules free").stdout;
    for orders_yaml in [
        "turn: 1\nside: red\nluck: frost on the bridge",
        "turn: 1\nside: blue\nluck: smoke over the mill",
        "turn: 2\nside: red\nluck: rain on the orchard\nrolls:\n- 2#5d10t8f1 volley\n\
         - {d8,d6}kh1 [notice]\n- Coup: 3d6min2/2\n- d6!=3 for Weather",
    ] {
        thread_text += &format!("\n{orders_yaml}\n\n{}", referee_env.apply_ok(orders_yaml).stdout);
    }
    referee_env
        .write_file("thread", thread_text)
        .run_ok("verify GAME --against thread")
        .assert_contains("CONFIRMED");
    let explain_json = referee_env.run_ok("explain GAME 2 --format json").parse_json();
    let side_count_per_die: Value =
        explain_json["dice"].as_array().unwrap().iter().map(|die| die["sides"].clone()).collect();
    assert_eq!(
        side_count_per_die,
        json!([10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 8, 6, 6, 6, 6, 6])
    );
    referee_env.run_ok("explain GAME 2.6").assert_contains("volley (2/2)");
    referee_env
        .run_ok("stats GAME --format json")
        .assert_contains("successes of 5d10t8f1")
        .assert_contains("total of {d8,d6}kh1")
        .assert_contains("passes of d6<>3");
}

#[test]
fn a_labelled_roll_outside_the_list_is_not_ignored() {
    let env = create_practice_game_env();
    for roll_text in ["6d10t7 shots", "3#2d6 volley", "Coup: 1d6+4", "{d8,d6}kh1 notice"] {
        env.assert_apply_refused(
            &format!("turn: 2\nside: red\nrolls:\n- d6 for A\n\n{roll_text}"),
            "line 6",
        );
    }
}
