//! No Brain's troop types, terrain and move limit, beyond the rulings that case files cover.

use turnseal::internals::rules::make_simulation_roll_fn;
use turnseal::{Bot, load_scenario};

use crate::support::{TestEnv, parse_orders_yaml, play_turn};

const SLINGER_SCENARIO_YAML: &str = "rules: no-brain
types: {slinger: {range: 3, dice: 2}}
terrain: {d4: blocked, e5: cover}
position:
  first: red
  red: {a1: chief, b2: 1 slinger, e2: 1 slinger}
  blue: {h8: chief, b5: 4 melee, e5: 1 melee}
";

fn start_game_from_scenario(scenario_yaml: &str) -> TestEnv {
    let env = TestEnv::new();
    env.write_file("scenario.yaml", scenario_yaml)
        .run_ok("new GAME --scenario scenario.yaml --seed x");
    env
}

#[test]
fn only_a_scenario_with_house_rules_has_revision_2() {
    for (scenario_keys_yaml, expected_revision) in [
        ("options: {moves-per-turn: 4}\ntypes: {}\nterrain: {}", 1),
        ("options: {moves-per-turn: 5}", 2),
        ("types: {slinger: {range: 3}}", 2),
        ("terrain: {d4: blocked, e5: cover}", 2),
    ] {
        let engine = load_scenario(&format!("rules: no-brain\n{scenario_keys_yaml}")).unwrap();
        assert_eq!(engine.get_info().revision, expected_revision, "{scenario_keys_yaml}");
        assert_eq!(
            engine.serialize_scenario() == load_scenario("tribes").unwrap().serialize_scenario(),
            expected_revision == 1
        );
    }
}

/// Two dice at b5 kill with 1 - (5/6)². At e5, in cover, only a 6 hits, and it drives back.
#[test]
fn odds_use_the_dice_of_the_type_and_the_cover() {
    let env = start_game_from_scenario(SLINGER_SCENARIO_YAML);
    let check_output_text = env
        .write_file("orders", "turn: 2\nside: red\nmoves: none")
        .run_ok("check GAME orders")
        .stdout;
    let normalized_check_output =
        check_output_text.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected_line in [
        "b2 at b5: 2 dice (1 slinger). Odds: 31% to kill; 0.33 killed on average.",
        "e2 at e5: 2 dice (1 slinger). Odds: 31% to empty e5; 0.00 killed on average.",
    ] {
        assert!(normalized_check_output.contains(expected_line), "{normalized_check_output}");
    }
}

#[test]
fn picture_has_the_terrain_and_the_added_type() {
    let svg_text =
        start_game_from_scenario(SLINGER_SCENARIO_YAML).run_ok("show GAME --format svg").stdout;
    // Each appears on the board, and once more in the legend.
    assert_eq!(svg_text.matches(">S</text>").count(), 2 + 1);
    assert_eq!(svg_text.matches(r#"fill="url(#ground"#).count(), 2 + 2);
    for legend_label in ["slinger", "blocked", "cover"] {
        assert!(svg_text.contains(&format!(">{legend_label}</text>")), "{legend_label}");
    }
}

#[test]
fn edit_changes_the_position_but_not_the_house_rules() {
    let env = start_game_from_scenario(SLINGER_SCENARIO_YAML);
    let scenario_yaml = env.run_ok("show GAME --format scenario").stdout;
    for (old_text, new_text, expected_error) in [
        ("range: 3", "range: 4", "an edit can change only the position"),
        ("e5: cover", "e6: cover", "an edit can change only the position"),
        ("b2:", "d4:", "`d4` is blocked"),
    ] {
        env.write_file("edit.yaml", scenario_yaml.replace(old_text, new_text))
            .assert_refused("ruling GAME edit edit.yaml --why mistake", expected_error);
    }
    env.write_file("edit.yaml", scenario_yaml.replace("b2: {slinger: 1}", "b2: {slinger: 3}"))
        .run_ok("ruling GAME edit edit.yaml --why mistake")
        .assert_contains("R SSS");
    env.run_ok("verify GAME");
}

#[test]
fn campaign_carries_a_type_into_a_scenario_without_house_rules() {
    let env = start_game_from_scenario(SLINGER_SCENARIO_YAML);
    env.run_ok("ruling GAME draw --why agreed");
    env.run_ok("new next.turnseal --after GAME --scenario tribes --reinforcements 0 --seed x")
        .assert_contains("Survivors: chief, 2 slinger")
        .assert_contains("Type slinger (S): move 1, range 3, 2 dice");
    assert_eq!(env.read_game_header("next")["revision"], 2);
    env.run_ok("verify next.turnseal GAME");
}

#[test]
fn campaign_refuses_two_armies_that_define_a_type_differently() {
    let env = TestEnv::new();
    env.create_forfeited_game("far", SLINGER_SCENARIO_YAML)
        .create_forfeited_game("near", &SLINGER_SCENARIO_YAML.replace("range: 3", "range: 2"))
        .assert_refused(
            "new GAME --scenario tribes --army red=far.turnseal:red --army blue=near.turnseal:red --seed x",
            "different figures for `slinger`",
        );
}

#[test]
fn bots_give_legal_orders_under_extreme_house_rules() {
    let types_yaml = "types: {catapult: {move: 0, range: 7}, war-dog: {move: 4, dice: 4, kill: none}, chief: {move: 2}}";
    let impassable_row_terrain_yaml =
        ('a'..='h').map(|column_letter| format!("{column_letter}4: blocked, ")).collect::<String>();
    for (options_yaml, terrain_yaml) in [
        ("moves-per-turn: 1, casualties: random", "b1: blocked, b2: blocked, c8: cover"),
        ("moves-per-turn: 24, hexes: true", "c3: blocked, d4: blocked, d5: cover"),
        ("cavalry: true", &*impassable_row_terrain_yaml),
    ] {
        let scenario_yaml = format!(
            "rules: no-brain\noptions: {{round-limit: 10, {options_yaml}}}\n{types_yaml}\nterrain: {{{terrain_yaml}}}"
        );
        let (engine, mut roll_die) =
            (load_scenario(&scenario_yaml).unwrap(), make_simulation_roll_fn(1, 0));
        let (mut position, _) = engine.create_initial_position(&mut roll_die);
        for bot in [Bot::Strong, Bot::Simple, Bot::Simple].into_iter().cycle() {
            if position.get_verdict().is_some() {
                break;
            }
            let side = position.list_due_sides()[0];
            let bot_orders_json = position.choose_bot_orders(bot, side, &mut roll_die);
            let orders_yaml = position.write_orders_yaml(bot_orders_json.as_ref());
            assert_eq!(
                parse_orders_yaml(&*position, side, &orders_yaml),
                Ok(bot_orders_json.clone())
            );
            play_turn(&mut *position, &[(side, bot_orders_json)], &mut roll_die);
            assert!(engine.load_position(&position.to_json()).is_ok(), "{scenario_yaml}");
        }
    }
}

#[test]
fn simple_bot_walks_round_blocked_squares() {
    let engine = load_scenario(
        "rules: no-brain\nterrain: {a2: blocked, b2: blocked, c2: blocked}\n\
         position: {first: red, red: {b1: chief}, blue: {a4: chief}}",
    )
    .unwrap();
    let (position, _) = engine.create_initial_position(&mut |_| 1);
    let bot_orders_json =
        position.choose_bot_orders(Bot::Simple, position.list_due_sides()[0], &mut |_| 1);
    assert!(position.write_orders_yaml(bot_orders_json.as_ref()).contains("- b1-c1\n"));
}

#[test]
fn an_option_at_the_top_level_is_refused() {
    for option_name in ["moves-per-turn", "retreat-blocked-by"] {
        let env = crate::support::TestEnv::new();
        env.write_file("mine.yaml", format!("rules: no-brain\n{option_name}: 5\n")).assert_refused(
            "new GAME --scenario mine.yaml --seed x",
            &format!("`{option_name}` is not a key here"),
        );
    }
}

#[test]
fn an_option_in_prose_below_a_scenario_is_refused() {
    for option_line in
        ["Moves per turn: 5", "moves-per-turn 5", "\nmoves-per-turn = 5", "Retreat on: 4"]
    {
        crate::support::TestEnv::new()
            .write_file("mine.yaml", format!("rules: no-brain\n{option_line}\n"))
            .assert_refused("new GAME --scenario mine.yaml --seed x", "is an option, so write it");
    }
}
