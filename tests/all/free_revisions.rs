//! A game of free play keeps the dice notation of the revision that it began with.

use serde_json::{Value, json};
use turnseal::internals::rulesets::find_rule_set;
use turnseal::{RawJson, SideId};

use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv};

const THREAD_TEXT: &str = include_str!("../fixtures/free-revision-1/thread.txt");

fn open_rules_revision_1_game() -> TestEnv {
    let env = TestEnv::new();
    env.write_file(
        GAME_FILE_NAME,
        include_str!("../fixtures/free-revision-1/free-revision-1.turnseal"),
    );
    env
}

#[test]
fn stored_spellings_that_are_now_refused_replay_with_their_meaning() {
    let env = open_rules_revision_1_game();
    env.run_ok("verify GAME");
    let turn_events_json = env.get_game_status()["events"].clone();
    let actual_expressions_and_totals: Value = (0..7)
        .map(|event_index| {
            json!([
                turn_events_json[event_index]["expression"],
                turn_events_json[event_index]["total"]
            ])
        })
        .collect();
    // As the report in the thread has them. Without explosions, `8d2` is at most 16.
    assert_eq!(
        actual_expressions_and_totals,
        json!([
            ["8d2!=2", 24],
            ["2d6>=5", 0],
            ["3*2d6", 6],
            ["+d20", 6],
            ["6d6", 21],
            ["2d6", 8],
            ["4d6rr2", 16]
        ])
    );
}

#[test]
fn posts_with_those_spellings_are_confirmed_and_an_edited_one_is_not() {
    let env = open_rules_revision_1_game();
    env.write_file("thread", THREAD_TEXT)
        .run_ok("verify GAME --against thread")
        .assert_contains("CONFIRMED");
    env.write_file("thread", THREAD_TEXT.replace("- 8d2!=2 for", "- 8d2!=1 for"))
        .run_turnseal("verify GAME --against thread")
        .assert_exit_code(1);
}

#[test]
fn a_game_of_revision_1_continues_with_its_own_notation() {
    let env = TestEnv::new();
    env.write_file("old.turnseal", open_rules_revision_1_game().read_game_file())
        .run_ok("new GAME --resume old.turnseal --seed x");
    let format_roll_orders =
        |roll_notation: &str| format!("turn: 2\nside: blue\nrolls:\n- {roll_notation} for Volley");
    env.write_file("orders", format_roll_orders("d6!=3"))
        .run_ok("check GAME orders")
        .assert_contains("any 3 adds another die");
    for roll_text in ["3#2d6", "6d6t5", "2d6/2", "{d8,d6}kh1", "2W6", "4d6 d1", "d6<>3"] {
        env.assert_apply_refused(&format_roll_orders(roll_text), "not in revision 1");
    }
    // In revision 1, `#2` starts a comment and a purpose may have a modifier.
    let apply_output = env.apply_ok("turn: 2\nside: blue\nrolls:\n- 2d6 to hit - 2 #2");
    assert!(!apply_output.assert_contains("to hit - 2").stdout.contains("#2"));
}

#[test]
fn only_a_game_of_revision_2_can_store_the_new_notation() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed x");
    let header_json = GameRecords::parse(&env.read_game_file()).0[0]["record"].clone();
    assert_eq!(header_json["revision"], 2);
    let is_legal_in_revision = |dice_notation: &str, revision: u32| {
        let scenario_json = RawJson::from_value(&header_json["scenario"]);
        let engine = find_rule_set("free")
            .unwrap()
            .load_stored_scenario_engine(&scenario_json, revision)
            .unwrap();
        let orders_json =
            RawJson::from_value(&json!({"rolls": [{"for": "A", "dice": dice_notation}]}));
        engine
            .create_initial_position(&mut |_| 1)
            .0
            .check_orders(SideId::new(0), Some(&orders_json))
            .is_ok()
    };
    for dice_notation in ["6d6t5", "d6<>3", "d6/2", "{d8,d6}kh1", "d6min2", "d6e"] {
        assert_eq!(
            [1, 2].map(|revision| is_legal_in_revision(dice_notation, revision)),
            [false, true],
            "{dice_notation}"
        );
    }
    assert!(is_legal_in_revision("d66", 1));
}

#[test]
fn revision_1_refuses_actions() {
    let scenario_json = turnseal::RawJson::from_value(&serde_json::json!({
        "options": {"sides": ["red", "blue"], "first": "red"}
    }));
    let engine =
        find_rule_set("free").unwrap().load_stored_scenario_engine(&scenario_json, 1).unwrap();
    let game_position = engine.create_initial_position(&mut |_| 1).0;
    let diagnostics = crate::support::parse_orders_yaml(
        &*game_position,
        turnseal::SideId::new(0),
        "actions: [1d6 for A]",
    )
    .unwrap_err();
    assert_eq!(
        diagnostics[0].get_message(),
        "`actions` is not in revision 1 of free play, which this game began with"
    );
}
