//! Decks, tables, counters and symbol dice in the rule set `free`.

use serde_json::{Value, json};
use turnseal::internals::rules::Position;
use turnseal::internals::rulesets::read_scenario;
use turnseal::{Engine, SideId};

use crate::support::{
    TestEnv, create_seeded_die_roller, parse_orders_yaml, play_turn, start_refereed_game,
};

const SCENARIO_YAML: &str = r#"rules: free
options: {sides: [red, blue]}
decks:
  events: [Blockade, Summit, 2 x Purge]
  late: [1-3, Call for Aid]
tables:
  crt:
    dice: 1d6
    columns: ["1:1", "2:1"]
    rows: {1: [AE, AR], 2-4: [AR, EX], 5+: [DR, DE]}
  weather:
    dice: 1d3-2
    rows: {-1: Snow, 0: Rain, 1: Sun}
counters:
  defcon: {start: 5, min: 1, max: 5}
  turn: 1
dice:
  battle: [infantry, infantry, cavalry, artillery, flag, sword]
"#;
const EVERY_ACTION_YAML: &str = "actions:
  - roll crt 2:1 +1 for Smolensk #2
  - roll 4 battle for Left flank
  - roll weather for Sky
  - 2d6 for Morale
  - if Morale is 2-4 or 7 or more then turn +1
  - if left flank is FLAG: 1d6 for Retreat
  - defcon -1
  - turn = 7
  - discard card 2 from late
  - remove call for aid from late for Played
  - merge late into events
  - reveal 2 from events
  - return Call for Aid to events
  - reshuffle events
";

fn load_engine(scenario_yaml: &str) -> Box<dyn Engine> {
    read_scenario(scenario_yaml, None, &[]).unwrap()
}

fn get_position_json(game_position: &dyn Position) -> Value {
    game_position.to_json().decode().unwrap()
}

/// Plays `orders_yaml` for the first side, and returns the events.
fn play_orders(
    game_position: &mut dyn Position,
    orders_yaml: &str,
    roll_die: &mut dyn FnMut(u32) -> u32,
) -> Value {
    let parsed_orders = parse_orders_yaml(game_position, SideId::new(0), orders_yaml).unwrap();
    play_turn(game_position, &[(SideId::new(0), parsed_orders)], roll_die)
        .events_json
        .decode()
        .unwrap()
}

fn create_practice_game(scenario_yaml: &str) -> TestEnv {
    let env = TestEnv::new();
    env.write_file("scenario.yaml", scenario_yaml)
        .run_ok("new GAME --scenario scenario.yaml --seed x");
    env
}

#[test]
fn scripted_dice_produce_the_expected_results_and_state() {
    let engine = load_engine(SCENARIO_YAML);
    let mut game_position = engine.create_initial_position(&mut |_| 1).0;
    let mut scripted_faces = [4, 1, 2, 3, 6, 1, 3, 4, 5, 2].into_iter();
    let turn_events_json = play_orders(&mut *game_position, EVERY_ACTION_YAML, &mut |_| {
        scripted_faces.next().unwrap()
    });
    assert_eq!(scripted_faces.next(), None);
    assert_eq!(
        turn_events_json[0],
        json!({"type": "table", "dice": [1], "side": "red", "for": "Smolensk #2", "table": "crt",
               "column": "2:1", "expression": "1d6", "modifier": 1, "total": 5, "result": "DE"})
    );
    assert_eq!(turn_events_json[1]["symbols"], json!(["infantry", "infantry", "cavalry", "sword"]));
    assert_eq!(turn_events_json[2]["result"], "Snow");
    assert_eq!([&turn_events_json[4]["from"], &turn_events_json[4]["to"]], [1, 2]);
    assert_eq!(turn_events_json[5]["reason"], "condition-not-met");
    // The draw pile is Blockade, Summit, Purge, Purge, 1, 3.
    assert_eq!(turn_events_json[11]["cards"], json!(["1", "Summit"]));
    let position_json = get_position_json(&*game_position);
    assert_eq!(position_json["counters"], json!({"defcon": 4, "turn": 7}));
    assert_eq!(
        position_json["decks"],
        json!({"events": {"draw_count": 8, "discards": []},
               "late": {"draw_count": 0, "discards": [], "merged_into": "events"}})
    );
}

#[test]
fn a_modified_total_outside_the_table_uses_the_nearest_row() {
    let engine = load_engine(SCENARIO_YAML);
    let mut game_position = engine.create_initial_position(&mut |_| 1).0;
    let orders_yaml = "actions:\n- roll crt 1:1 -2 -1 for A\n- roll weather +9 for B";
    let turn_events_json = play_orders(&mut *game_position, orders_yaml, &mut |_| 1);
    assert_eq!(turn_events_json[0]["total"], -2);
    assert_eq!([&turn_events_json[0]["result"], &turn_events_json[1]["result"]], ["AE", "Sun"]);
}

#[test]
fn a_number_sign_in_a_card_name_starts_no_comment() {
    let engine = load_engine("rules: free\ndecks:\n  cup:\n    - Corps #1\n    - Corps #2 ");
    let mut game_position = engine.create_initial_position(&mut |_| 1).0;
    let orders_yaml = "actions:\n- remove Corps #1 from cup\n- reveal 1 from cup  # face up";
    assert_eq!(
        play_orders(&mut *game_position, orders_yaml, &mut |_| 1)[1]["cards"],
        json!(["Corps #2"])
    );
}

#[test]
fn written_actions_parse_to_the_same_orders() {
    let engine = load_engine(SCENARIO_YAML);
    let game_position = engine.create_initial_position(&mut |_| 1).0;
    let parsed_orders =
        parse_orders_yaml(&*game_position, SideId::new(0), EVERY_ACTION_YAML).unwrap();
    let written_yaml = game_position.write_orders_yaml(parsed_orders.as_ref());
    assert_eq!(
        parse_orders_yaml(&*game_position, SideId::new(0), &written_yaml).unwrap(),
        parsed_orders
    );
}

#[test]
fn check_gives_the_odds_of_each_result() {
    let orders_yaml = "turn: 2\nside: red\nactions:\n- roll crt 2:1 +1 for A\n- roll 2 battle for B\n- reveal 3 from events";
    create_practice_game(SCENARIO_YAML)
        .write_file("orders", orders_yaml)
        .run_ok("check GAME orders")
        .assert_contains(r#"gives "EX" 50.00% (1/2), "DE" 50.00% (1/2)."#)
        .assert_contains(r#""infantry" 2 in 6"#)
        .assert_contains("a chance of 3 in 4");
}

#[test]
fn invalid_actions_name_their_line_and_change_nothing() {
    let env = create_practice_game(SCENARIO_YAML);
    for (action_text, expected_error) in [
        ("defcon +2", "counter value 6 is above the maximum of 5"),
        ("defcon -4", "counter value 0 is below the minimum of 1"),
        ("defcom -1", "Did you mean `defcon`?"),
        ("defcon 3", "unknown action"),
        ("defcon -= 1", "unknown action"),
        ("reveal 5 from events", "the draw pile has only 4 cards"),
        ("reveal 1 from evens", "unknown deck `evens`"),
        ("remove Sumit from events", "unknown card `Sumit`"),
        ("remove Summit from late", "belongs to another deck"),
        ("return Summit to events", "already in the draw pile"),
        ("discard 2 from late", "could be a count"),
        ("merge late into late", "into itself"),
        ("roll crt 3:1 for A", "unknown column `3:1`"),
        ("roll crt for A", "requires a column"),
        ("roll crt 1:1", "does not say what it is for"),
        ("roll crt 1:1 for A +1", "`+1` comes after `for`"),
        ("1d6 for Pursuit if A is DE", "`if` comes after `for`"),
        ("roll weather for Sky - reveal 1 from events", "`reveal` comes after `for`"),
        ("if A is DE then turn +1", "no earlier roll"),
    ] {
        env.assert_apply_refused(
            &format!("turn: 2\nside: red\nactions:\n  - defcon -1\n  - {action_text}\n"),
            expected_error,
        )
        .assert_contains("line 5");
    }
    let orders_prefix = "turn: 2\nside: red\nactions:\n  - roll crt 1:1 for A\n";
    env.assert_apply_refused(
        &format!("{orders_prefix}  - if A is DE then turn +1"),
        "not a possible result",
    );
    for stray_action in ["defcon -1", "reveal 1 from events"] {
        env.assert_apply_refused(
            &format!("{orders_prefix}\nThanks for waiting.\n\n{stray_action}\n"),
            "line 8",
        );
    }
}

#[test]
fn invalid_components_name_their_line() {
    for (original_text, replacement_text, line_number, expected_error) in [
        (
            "[Blockade, Summit, 2 x Purge]",
            "[]",
            4,
            "a deck must have 1 to 1000 cards, and this has 0",
        ),
        ("1-3,", "1-1000,", 5, "a deck must have 1 to 1000 cards, and this has 1001"),
        ("1-3,", "4-4,", 5, "card range `4-4` is not ascending"),
        ("2-4:", "2-5:", 10, "row `5 or more` overlaps row `2 to 5`"),
        ("2-4:", "2-3:", 10, "the table has no row for a total of 4"),
        ("5+:", "5:", 7, "the table has no row for a total of 6"),
        ("[AE, AR]", "[AE]", 10, "the row has 1 result, and the table has 2 columns"),
        ("start: 5", "start: 6", 15, "counter value 6 is above the maximum of 5"),
        ("battle:", "late:", 18, "duplicate component name `late`"),
        ("battle:", "d6:", 18, "component name `d6` is a keyword or dice notation"),
    ] {
        let scenario_yaml = SCENARIO_YAML.replace(original_text, replacement_text);
        let diagnostics = read_scenario(&scenario_yaml, None, &[]).err().unwrap();
        let error_lines_and_messages: Vec<_> = diagnostics
            .iter()
            .map(|scenario_diagnostic| {
                (scenario_diagnostic.line, scenario_diagnostic.get_message())
            })
            .collect();
        assert_eq!(error_lines_and_messages, [(line_number, expected_error.to_owned())]);
    }
    let too_many_decks_yaml: String =
        (1..=33).map(|deck_number| format!("  cup-{deck_number}: [a]\n")).collect();
    let diagnostics =
        read_scenario(&format!("rules: free\ndecks:\n{too_many_decks_yaml}"), None, &[])
            .err()
            .unwrap();
    assert_eq!(
        (diagnostics[0].line, &*diagnostics[0].get_message()),
        (35, "`decks` exceeds the limit of 32 entries")
    );
}

#[test]
fn a_position_survives_a_scenario_export_a_resume_and_an_edit() {
    let env =
        create_practice_game(&SCENARIO_YAML.replace("Summit", r#"1 x 4-4, "turn: 3, \"x\" #1""#));
    env.apply_ok(
        "turn: 2\nside: red\nactions:\n- remove Blockade from events\n- merge events into late\n\
         - reveal 8 from late\n- defcon -2",
    );
    let (position_json, scenario_yaml) =
        (env.get_game_status()["state"].clone(), env.run_ok("show GAME --format scenario").stdout);
    assert_eq!(position_json["decks"]["late"]["discards"].as_array().unwrap().len(), 8);
    let resumed_env = TestEnv::new();
    resumed_env
        .write_file("old.turnseal", env.read_game_file())
        .run_ok("new GAME --resume old.turnseal --seed y");
    for restored_env in [create_practice_game(&scenario_yaml), resumed_env] {
        for position_key in ["decks", "counters", "next"] {
            assert_eq!(
                restored_env.get_game_status()["state"][position_key],
                position_json[position_key]
            );
        }
    }
    for (original_text, replacement_text, expected_error) in [
        ("defcon: 3", "defcon: 9", "above the maximum"),
        ("max: 5", "max: 9", "cannot change the definitions"),
        ("removed: [", "removed: [Purge, ", "more copies of `Purge`"),
    ] {
        env.write_file("edit.yaml", scenario_yaml.replace(original_text, replacement_text))
            .assert_refused("ruling GAME edit edit.yaml --why x", expected_error);
    }
    env.write_file(
        "edit.yaml",
        scenario_yaml.replace("defcon: 3", "defcon: 2").replace(r#"removed: ["Blockade"]"#, ""),
    )
    .run_ok("ruling GAME edit edit.yaml --why x")
    .assert_contains("counters defcon from 3 to 2")
    .assert_contains("The edit moves cards:")
    .assert_contains(r#"removed: ["Blockade"]"#);
    assert_eq!(env.get_game_status()["state"]["decks"]["late"]["draw_count"], 1);
    env.run_ok("verify GAME");
}

#[test]
fn a_posted_thread_is_audited_explained_and_counted_whatever_its_cards_are_called() {
    let referee_env = TestEnv::new();
    let statement_cards_yaml =
        "decks:\n  red: [missed turn 2, Fingerprint 2 0123456789abcdef0123456789abcdef]\n";
    referee_env
        .write_file("scenario.yaml", SCENARIO_YAML.replace("decks:\n", statement_cards_yaml));
    let mut thread_text = referee_env.run_ok("new GAME --scenario scenario.yaml").stdout;
    for orders_yaml in [
        "turn: 1\nside: red\nluck: frost on the bridge",
        "turn: 1\nside: blue\nluck: smoke over the mill",
        &format!(
            "turn: 2\nside: red\nluck: rain on the orchard\n{EVERY_ACTION_YAML}  - reveal 2 from red"
        ),
    ] {
        thread_text += &format!("\n{orders_yaml}\n\n{}", referee_env.apply_ok(orders_yaml).stdout);
    }
    referee_env
        .write_file("thread", &thread_text)
        .run_ok("verify GAME --against thread")
        .assert_contains("CONFIRMED");
    referee_env.write_file("thread", thread_text.replacen("- defcon -1", "- defcon -2", 1));
    referee_env.run_turnseal("verify GAME --against thread").assert_exit_code(1);
    referee_env.run_ok("explain GAME 2.1").assert_contains("Smolensk");
    referee_env.run_ok("stats GAME --format json").assert_contains("total of 1d3-2");
}

#[test]
fn the_largest_deck_is_revealed_in_one_action() {
    let env =
        create_practice_game(&format!("rules: free\ndecks:\n  cup: [1000 x {}]", "n".repeat(80)));
    env.apply_ok("turn: 2\nside: red\nactions: [reveal 1000 from cup]")
        .assert_contains("has 0 cards to draw");
}

#[test]
fn cards_are_conserved_under_any_actions() {
    let engine = load_engine("rules: free\ndecks: {a: [p, 2 x q, r], b: [q, s], c: [t, u, v]}");
    let expected_card_names = ["p", "q", "q", "q", "r", "s", "t", "u", "v"];
    let mut roll_die = create_seeded_die_roller("conservation");
    let mut moved_event_count = 0;
    for _ in 0..60 {
        let mut game_position = engine.create_initial_position(&mut |_| 1).0;
        for _ in 0..25 {
            // Both sides order against one state, as in a sealed turn, so their actions can conflict.
            let orders_by_side = [0, 1].map(SideId::new).map(|side| {
                let mut generate_action = || {
                    let [source_deck_name, target_deck] =
                        [(); 2].map(|()| ["a", "b", "c"][roll_die(3) as usize - 1]);
                    let chosen_card_name = expected_card_names[roll_die(9) as usize - 1];
                    match roll_die(16) {
                        1..=4 => format!("reveal {} from {source_deck_name}", roll_die(2)),
                        5..=7 => format!("discard {chosen_card_name} from {source_deck_name}"),
                        8..=10 => format!("remove {chosen_card_name} from {source_deck_name}"),
                        11..=13 => format!("return {chosen_card_name} to {source_deck_name}"),
                        14..=15 => format!("reshuffle {source_deck_name}"),
                        _ => format!("merge {source_deck_name} into {target_deck}"),
                    }
                };
                let orders_yaml =
                    format!("actions: [{}, {}]", generate_action(), generate_action());
                (side, parse_orders_yaml(&*game_position, side, &orders_yaml).ok().flatten())
            });
            let events_json =
                play_turn(&mut *game_position, &orders_by_side, &mut roll_die).events_json;
            moved_event_count += events_json.as_str().matches(r#""type":"moved""#).count();
            // Revealing every draw pile of a copy lists the cards that the state only counts.
            let mut position_for_revealing_piles =
                engine.load_position(&game_position.to_json()).unwrap();
            for (deck_name, deck_json) in
                get_position_json(&*game_position)["decks"].as_object().unwrap()
            {
                if deck_json["draw_count"] != 0 {
                    let orders_yaml =
                        format!("actions: [reveal {} from {deck_name}]", deck_json["draw_count"]);
                    play_orders(&mut *position_for_revealing_piles, &orders_yaml, &mut roll_die);
                }
            }
            let fully_revealed_position_json = get_position_json(&*position_for_revealing_piles);
            let discard_and_removed_piles = fully_revealed_position_json["decks"]
                .as_object()
                .unwrap()
                .values()
                .flat_map(|deck_json| [&deck_json["discards"], &deck_json["removed"]]);
            let mut discarded_and_removed_card_names: Vec<_> = discard_and_removed_piles
                .filter_map(Value::as_array)
                .flatten()
                .filter_map(Value::as_str)
                .collect();
            discarded_and_removed_card_names.sort_unstable();
            assert_eq!(discarded_and_removed_card_names, expected_card_names);
        }
    }
    assert!(moved_event_count > 200, "only {moved_event_count} actions were executed");
}

#[test]
fn reveals_are_uniform_by_a_chi_squared_test() {
    // The 0.999 quantile of the chi-squared distribution with 19 degrees of freedom.
    const CRITICAL_VALUE: f64 = 43.82;
    const EXPECTED_COUNT_PER_PAIR: u32 = 200;
    let engine = load_engine("rules: free\ndecks: {cup: [1-6]}");
    let mut game_position = engine.create_initial_position(&mut |_| 1).0;
    let mut roll_die = create_seeded_die_roller("uniformity");
    play_orders(&mut *game_position, "actions: [remove card 3 from cup]", &mut roll_die);
    let mut counts_by_pair = std::collections::BTreeMap::<String, f64>::new();
    for _ in 0..20 * EXPECTED_COUNT_PER_PAIR {
        let turn_events_json = play_orders(
            &mut *game_position,
            "actions: [reveal 2 from cup, reshuffle cup]",
            &mut roll_die,
        );
        *counts_by_pair.entry(turn_events_json[0]["cards"].to_string()).or_default() += 1.0;
    }
    assert_eq!(counts_by_pair.len(), 5 * 4);
    let expected_count_per_pair = f64::from(EXPECTED_COUNT_PER_PAIR);
    let chi_squared_statistic: f64 = counts_by_pair
        .values()
        .map(|observed_count| {
            (observed_count - expected_count_per_pair).powi(2) / expected_count_per_pair
        })
        .sum();
    assert!(chi_squared_statistic < CRITICAL_VALUE, "chi-squared is {chi_squared_statistic}");
}

#[test]
fn peers_stay_sealed_and_a_conflicting_action_is_skipped() {
    let scenario_env = TestEnv::new();
    scenario_env.write_file("scenario.yaml", SCENARIO_YAML);
    let (red_env, blue_env) = crate::support::start_peer_game(&format!(
        "--scenario '{}' --set turn-order=sealed",
        scenario_env.get_path("scenario.yaml").display()
    ));
    red_env.assert_apply_refused("turn: 2\nside: red\nnext: blue", "`turn-order` is `sealed`");
    blue_env.apply_ok("turn: 2\nside: blue\nactions: [reveal 2 from events, defcon -1]");
    red_env.apply_ok("turn: 2\nside: red\nactions: [reveal 3 from events]");
    for _ in 0..2 {
        red_env.apply_ok(&blue_env.read_game_file());
        blue_env.apply_ok(&red_env.read_game_file());
    }
    let game_view_json = red_env.get_game_status();
    assert_eq!(game_view_json["events"][1]["reason"], "not-enough-cards");
    assert_eq!(game_view_json["state"]["decks"]["events"]["draw_count"], 1);
    assert_eq!(game_view_json["state"]["counters"]["defcon"], 4);
    assert_eq!(game_view_json["state"]["next"], "everyone");
    blue_env.run_ok("verify GAME");
}

#[test]
fn a_game_without_components_stores_no_new_key() {
    let referee_env = start_refereed_game("--rules free");
    assert_eq!(referee_env.get_game_status()["state"], json!({"next": "red"}));
    assert!(
        referee_env
            .read_game_file()
            .contains(r#""scenario":{"options":{"first":"red","sides":["red","blue"]}}"#)
    );
}

#[test]
fn csv_files_are_imported_as_spreadsheets_save_them() {
    let scenario_yaml =
        "rules: free\ndecks:\n  cup: {csv: cup.csv}\ntables:\n  crt: {dice: 1d6, csv: crt.csv}";
    let expected_scenario_yaml = create_practice_game(
        "rules: free\ndecks:\n  cup: [2 x Épée, \"Ney, Marshal\"]\ntables:\n  crt:\n    dice: 1d6\n    \
         columns: [\"1:1\", \"2:1\"]\n    rows: {1-4: [AE, EX], 5+: [DR, DE]}",
    )
    .run_ok("show GAME --format scenario")
    .stdout;
    let utf16_bytes: Vec<_> = "\u{feff}Name\tCount\r\nÉpée\t2\r\nNey, Marshal\t1\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for deck_bytes in [
        "\u{feff}Name,Count,Notes\r\nÉpée,2,\"two\r\nlines\"\r\n,,\r\n\"Ney, Marshal\",,\r\n"
            .as_bytes(),
        b"sep=;\nqty;card\n2;\xc9p\xe9e\n1;Ney, Marshal\n",
        "name,count\nE\u{301}pe\u{301}e,2\n\"Ney, Marshal\",1\n".as_bytes(),
        &utf16_bytes,
    ] {
        let env = TestEnv::new();
        env.write_file("scenario.yaml", scenario_yaml)
            .write_file("cup.csv", deck_bytes)
            .write_file("crt.csv", ";1:1;2:1;\r\n1 to 4;AE;EX;\r\n5+;DR;DE;\r\n")
            .run_ok("new GAME --scenario scenario.yaml --seed x");
        assert_eq!(env.run_ok("show GAME --format scenario").stdout, expected_scenario_yaml);
    }
    let env = TestEnv::new();
    env.write_file("scenario.yaml", scenario_yaml)
        .write_file("cup.csv", "Blockade\nSummit\n")
        .write_file("crt.csv", ",1:1\r\n1,AE\r\n\r\n04-Feb,EX\r\n")
        .assert_refused(
            "new GAME --scenario scenario.yaml",
            "`cup.csv`, line 1: the header has no `name` column",
        )
        .assert_contains("`crt.csv`, line 4: `04-Feb` is not a total");
    env.write_file("cup.csv", "name,count\nRain,2\nMud,1\nTotal,3\n")
        .assert_refused("new GAME --scenario scenario.yaml", "line 4: this row is a total");
    for (deck_csv, table_csv, expected_error) in [
        (
            "Name,No. of copies\nRain,2\n",
            ",1:1\n1-6,AE\n",
            "`No. of copies` may have the number of copies",
        ),
        ("Weather\nname,count\nRain,2\n", ",1:1\n1-6,AE\n", "Delete any title"),
        ("name\nRain\n", ",01:01:00\n1-6,AE\n", "converted to a time"),
        ("name\nRain\n", ",1:1\n1-6,02-Jan\n", "converted to a time or a date"),
        ("name\nRain\n", ",1:1,2:1\n1-6,,AE\n", "line 2: column 2 is blank"),
    ] {
        env.write_file("cup.csv", deck_csv)
            .write_file("crt.csv", table_csv)
            .assert_refused("new GAME --scenario scenario.yaml", expected_error);
    }
    env.write_file("scenario.yaml", scenario_yaml.replace("cup.csv", "../cup.csv")).assert_refused(
        "new GAME --scenario scenario.yaml",
        "in or below the scenario's directory",
    );
}

#[test]
fn bracket_inside_a_quoted_card_name_does_not_start_a_labelled_roll() {
    for (cards_yaml, expected_cards) in [
        (r#"["[Raid] 2d6"]"#, &["[Raid] 2d6"][..]),
        (r#"[Purge, "Raid} d6"]"#, &["Purge", "Raid} d6"]),
        (r#"[Purge, "\"A\"] d6"]"#, &["Purge", "\"A\"] d6"]),
        ("['Ney''s] d6']", &["Ney's] d6"]),
    ] {
        let scenario_yaml = format!("rules: free\ndecks:\n  cup: {cards_yaml}");
        let engine_load_result =
            turnseal::internals::rulesets::read_scenario(&scenario_yaml, None, &[]);
        let scenario_json: serde_json::Value =
            engine_load_result.unwrap().serialize_scenario().decode().unwrap();
        assert_eq!(scenario_json["decks"]["cup"], serde_json::json!(expected_cards));
    }
}
