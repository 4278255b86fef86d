//! The `standings` table of a campaign.

use serde_json::{Value, json};

use crate::support::{EXAMPLE_CAMPAIGN_GAME_NAMES, GameRecords, TestEnv};

const STANDINGS_COMMAND: &str =
    "standings mill.turnseal bridge.turnseal crown.turnseal retreat.turnseal";

fn run_standings(env: &TestEnv, standings_command: &str) -> Value {
    env.run_ok(&format!("{standings_command} --format json")).parse_json()
}

/// Returns each player's name and counts of games played, won, drawn and open, sorted by name.
fn list_player_rows(standings_json: &Value) -> Value {
    let to_player_row = |player_json: &Value| {
        json!([
            player_json["name"],
            player_json["played"],
            player_json["won"],
            player_json["drawn"],
            player_json["open"]
        ])
    };
    let mut player_rows: Vec<_> =
        standings_json["players"].as_array().unwrap().iter().map(to_player_row).collect();
    player_rows.sort_by_key(Value::to_string);
    player_rows.into()
}

fn list_file_names_in_section(standings_json: &Value, standings_json_key: &str) -> Value {
    standings_json[standings_json_key]
        .as_array()
        .unwrap()
        .iter()
        .map(|section_entry| section_entry["file"].clone())
        .collect()
}

#[test]
fn example_campaign_verifies_and_has_expected_standings() {
    let env = TestEnv::with_example_campaign();
    for game_name in ["crown", "retreat"] {
        env.run_ok(&format!("verify {game_name}.turnseal mill.turnseal bridge.turnseal"))
            .assert_contains("exactly the survivors");
    }
    let standings_json = run_standings(&env, STANDINGS_COMMAND);
    let expected_player_rows = json!([
        ["Alice", 2, 2, 0, 0],
        ["Bea", 1, 0, 0, 1],
        ["Carlos", 2, 1, 0, 0],
        ["Dara", 1, 0, 0, 1]
    ]);
    assert_eq!(list_player_rows(&standings_json), expected_player_rows);
    assert_eq!(
        [&standings_json["flags"], &standings_json["notes"], &standings_json["not_counted"]],
        [&json!([]); 3]
    );
    let finished_game_views: Vec<_> = EXAMPLE_CAMPAIGN_GAME_NAMES[..3]
        .iter()
        .map(|game_name| env.get_show_command_json(game_name))
        .collect();
    for player_json in standings_json["players"].as_array().unwrap() {
        let mut expected_inflicted_and_suffered = [0, 0];
        for game_json in &finished_game_views {
            let mut game_view_seats = game_json["seats"].as_array().unwrap().iter();
            let Some(seat_json) =
                game_view_seats.find(|seat_json| seat_json["player"] == player_json["name"])
            else {
                continue;
            };
            let figures_of_both_sides = game_json["state"]["figures"].as_array().unwrap().iter();
            let dead_or_fled_figures = figures_of_both_sides.filter(|figure_json| {
                figure_json["wound"] == "dead" || figure_json["fled"] == true
            });
            dead_or_fled_figures.for_each(|figure_json| {
                expected_inflicted_and_suffered
                    [usize::from(figure_json["side"] == seat_json["name"])] += 1
            });
        }
        assert_eq!(
            json!([player_json["inflicted"], player_json["suffered"]]),
            json!(expected_inflicted_and_suffered)
        );
        let expected_blocked_game_file_name =
            (player_json["name"] == "Dara").then_some("retreat.turnseal");
        assert_eq!(player_json["holding_up"], json!(expected_blocked_game_file_name.as_slice()));
    }
    assert_eq!(
        [&standings_json["players"][0]["name"], &standings_json["players"][1]["name"]],
        ["Alice", "Carlos"]
    );
    env.run_ok(STANDINGS_COMMAND).assert_contains("waits for orders from Blue (Dara), since 20");
    env.run_ok(&format!("{STANDINGS_COMMAND} --format markdown"))
        .assert_contains("| Alice | 2 | 2 |");
    env.run_ok(&format!("{STANDINGS_COMMAND} --format bbcode")).assert_contains("[*]retreat");
}

#[test]
fn award_applies_only_to_open_games_and_is_reported() {
    let env = TestEnv::with_example_campaign();
    let list_rows_with_award = |award_argument: &str| {
        list_player_rows(&run_standings(
            &env,
            &format!("{STANDINGS_COMMAND} --award {award_argument}"),
        ))
    };
    assert_eq!(list_rows_with_award("retreat.turnseal=red")[1], json!(["Bea", 2, 1, 0, 0]));
    assert_eq!(list_rows_with_award("./retreat.turnseal=Red")[3], json!(["Dara", 2, 0, 0, 0]));
    assert_eq!(list_rows_with_award("retreat=draw")[3], json!(["Dara", 2, 0, 1, 0]));
    env.run_ok(&format!("{STANDINGS_COMMAND} --award retreat=red"))
        .assert_contains("2 (1 by award)")
        .assert_contains("Awarded to Bea by the organiser");
    for (award_argument, expected_error) in [
        ("mill=blue", "only an open game can be"),
        ("retreat=green", "there is no side `green`"),
        ("ford=red", "not among the games counted"),
        ("retreat=red --award retreat=blue", "awarded twice"),
    ] {
        env.assert_refused(
            &format!("{STANDINGS_COMMAND} --award {award_argument}"),
            expected_error,
        );
    }
}

#[test]
fn invalid_and_practice_games_are_reported_and_excluded() {
    let env = TestEnv::with_example_campaign();
    let forged_game_text =
        env.read_file("mill.turnseal").replace(r#""winner":"red""#, r#""winner":"blue""#);
    env.write_file("mill.turnseal", forged_game_text).write_file("notes.txt", "hello");
    env.write_file(
        "old.turnseal",
        std::fs::read("tests/fixtures/other-revision.turnseal").unwrap(),
    );
    env.run_ok("new toy.turnseal --rules no-brain --seed x --bot red,blue --player red=Dara");
    let standings_command =
        format!("{STANDINGS_COMMAND} notes.txt gone.turnseal toy.turnseal old.turnseal");
    let standings_json = run_standings(&env, &standings_command);
    let expected_excluded_games =
        ["mill.turnseal", "notes.txt", "gone.turnseal", "toy.turnseal", "old.turnseal"];
    assert_eq!(
        list_file_names_in_section(&standings_json, "not_counted"),
        json!(expected_excluded_games)
    );
    assert_eq!(list_player_rows(&standings_json)[0], json!(["Alice", 1, 1, 0, 0]));
    let standings_output =
        env.run_ok(&standings_command).assert_contains("mill.turnseal: It fails its audit");
    standings_output
        .assert_contains("toy.turnseal: It is a practice game")
        .assert_contains("In crown.turnseal, Red's army");
    env.run_turnseal("standings toy.turnseal")
        .assert_exit_code(1)
        .assert_contains("No game counts");
}

#[test]
fn a_game_listed_twice_is_refused() {
    let env = TestEnv::with_example_campaign();
    env.write_file("copy.turnseal", env.read_file("mill.turnseal"));
    for (duplicate_file_stem, expected_hint) in
        [("mill", "List it once"), ("copy", "List only one")]
    {
        env.assert_refused(
            &format!("{STANDINGS_COMMAND} {duplicate_file_stem}.turnseal"),
            "the same game is listed twice",
        )
        .assert_contains(expected_hint);
    }
}

fn get_game_header_line(game_text: &str) -> &str {
    game_text.split_inclusive('\n').next().unwrap()
}

#[test]
fn older_duplicate_is_reported_and_ignored() {
    let env = TestEnv::with_example_campaign();
    env.write_file("old.turnseal", get_game_header_line(&env.read_file("mill.turnseal")));
    for standings_command in [
        format!("{STANDINGS_COMMAND} old.turnseal"),
        STANDINGS_COMMAND.replace("mill", "old.turnseal mill"),
    ] {
        let mut standings_with_old_copy = run_standings(&env, &standings_command);
        let expected_excluded_games =
            json!([{"file": "old.turnseal", "why": "It is an older copy of mill.turnseal."}]);
        assert_eq!(
            std::mem::replace(&mut standings_with_old_copy["not_counted"], json!([])),
            expected_excluded_games
        );
        assert_eq!(standings_with_old_copy, run_standings(&env, STANDINGS_COMMAND));
    }
}

#[test]
fn stale_copy_is_flagged_and_follow_up_games_count() {
    let env = TestEnv::with_example_campaign();
    env.run_ok("new settled.turnseal --resume retreat.turnseal");
    env.apply_ruling("settled", "forfeit blue");
    for game_file_name in ["mill.turnseal", "retreat.turnseal"] {
        env.write_file(game_file_name, get_game_header_line(&env.read_file(game_file_name)));
    }
    let standings_command_line = format!("{STANDINGS_COMMAND} settled.turnseal");
    let standings_json = run_standings(&env, &standings_command_line);
    assert_eq!(
        list_file_names_in_section(&standings_json, "not_counted"),
        json!(["retreat.turnseal"]),
        "as it is resumed"
    );
    assert_eq!(list_player_rows(&standings_json)[0], json!(["Alice", 1, 1, 0, 1]));
    assert_eq!(list_player_rows(&standings_json)[1], json!(["Bea", 1, 1, 0, 1]));
    (env.run_ok(&standings_command_line).assert_contains("crown.turnseal goes on from turn"))
        .assert_contains("of mill.turnseal, but this copy ends at turn 0, so that is not checked")
        .assert_contains("of retreat.turnseal, but this copy");
}

#[test]
fn army_from_a_nonexistent_turn_excludes_the_game() {
    let env = TestEnv::with_example_campaign();
    env.run_ok("new GAME --after mill.turnseal");
    let forged_records = GameRecords::parse(&env.read_game_file()).forge_header(
        &env.export_master_secret(),
        |header| {
            (0..2).for_each(|army_index| header["armies"][army_index]["from"]["turn"] = 999.into());
        },
    );
    env.write_file("forged.turnseal", forged_records.to_text());
    let standings_json = run_standings(&env, "standings mill.turnseal forged.turnseal");
    assert!(standings_json["not_counted"][0]["why"].as_str().unwrap().contains("does not match"));
}

#[test]
fn an_army_used_twice_is_flagged() {
    let env = TestEnv::with_example_campaign();
    env.run_ok("new GAME --army blue=mill.turnseal:red --player red=ALICE");
    let expected_warning =
        "Red's army from mill.turnseal is used twice, in crown.turnseal and ford.turnseal.";
    let standings_json = run_standings(&env, &format!("{STANDINGS_COMMAND} GAME"));
    assert_eq!(
        standings_json["flags"],
        json!([expected_warning, "Alice holds more than one side in ford.turnseal."])
    );
    assert_eq!(standings_json["players"].as_array().unwrap().len(), 4);
    env.run_ok(&format!("{STANDINGS_COMMAND} GAME")).assert_contains(expected_warning);
}

#[test]
fn a_resumed_game_counts_once() {
    let env = TestEnv::with_example_campaign();
    env.run_ok("new again.turnseal --resume retreat.turnseal");
    let standings_json = run_standings(&env, &format!("{STANDINGS_COMMAND} again.turnseal"));
    assert_eq!(
        list_player_rows(&standings_json),
        list_player_rows(&run_standings(&env, STANDINGS_COMMAND))
    );
    assert_eq!(
        (list_file_names_in_section(&standings_json, "not_counted"), &standings_json["flags"]),
        (json!(["retreat.turnseal"]), &json!([]))
    );

    env.run_ok("new settled.turnseal --resume retreat.turnseal");
    env.apply_ruling("settled", "forfeit blue")
        .run_ok("new toy.turnseal --resume retreat.turnseal --seed x");
    let standings_command_line =
        format!("{STANDINGS_COMMAND} again.turnseal settled.turnseal toy.turnseal");
    assert_eq!(
        list_player_rows(&run_standings(&env, &standings_command_line))[1],
        json!(["Bea", 2, 1, 0, 0])
    );
    env.run_ok(&standings_command_line)
        .assert_contains("again.turnseal and settled.turnseal resume the same game");
}

#[test]
fn resumed_game_is_excluded_if_the_original_continued() {
    let env = TestEnv::new();
    env.create_game_past_setup("first", "--rules no-brain")
        .run_ok("new escape.turnseal --resume first.turnseal");
    env.apply_ruling("first", "forfeit blue").apply_ruling("escape", "forfeit red");
    let standings_json = run_standings(&env, "standings escape.turnseal first.turnseal");
    let expected_player_rows =
        json!([["Blue in first.turnseal", 1, 0, 0, 0], ["Red in first.turnseal", 1, 1, 0, 0]]);
    assert_eq!(
        (
            list_player_rows(&standings_json),
            list_file_names_in_section(&standings_json, "not_counted")
        ),
        (expected_player_rows, json!(["escape.turnseal"]))
    );
}
