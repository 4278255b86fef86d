//! Armies carried from one battle into the next.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use turnseal::KeyBackup;
use turnseal::SideId;
use turnseal::internals::format::SignedRecord;
use turnseal::internals::rulesets::RULE_SETS;

use crate::support::TestEnv;

const SKIRMISH_SCENARIO_YAML: &str = "rules: skirmish
weapons: {flail: {damage: +2}}
types: {monk: {like: priest, weapon: flail}}
armies:
  red:
    hugh: {type: knight, wound: dead}
    tuck: {type: monk, wound: light}
    ned: {type: archer, fled: true, wound: serious}
  blue:
    guy: {type: knight, mounted: true}
    odo: {type: archer, wound: dead}
";

const TRIAL_BY_BATTLE_SCENARIO_YAML: &str = "rules: trial-by-battle
types: {billmen: {like: infantry, stamina: 5}}
armies:
  red:
    bills: {type: billmen, stamina: 2}
    pikes: {type: billmen, stamina: 0}
    bows: {type: arbalesters, pavises: false}
    general: {stamina: 0}
  blue:
    horse: mounted-knights
";

const NO_BRAIN_SCENARIO_YAML: &str = "rules: no-brain
position:
  red: {a1: {chief: 1, melee: 2}, b1: {projectile: 3}}
  blue: {h8: {chief: 1, huscarl: 1}}
";

/// Returns, for each piece of `side`, an array of its values for `field_names`.
fn list_field_values_per_piece(game_json: &Value, side: &str, field_names: &[&str]) -> Vec<Value> {
    let position_json = &game_json["state"];
    let pieces_in_position = ["figures", "units", "squares"]
        .iter()
        .find_map(|piece_list_key| position_json[piece_list_key].as_array())
        .unwrap();
    let side_pieces = pieces_in_position.iter().filter(|piece| piece["side"] == side);
    side_pieces
        .map(|piece| field_names.iter().map(|field_name| piece[field_name].clone()).collect())
        .collect()
}

fn list_piece_names(game_json: &Value, side: &str) -> Vec<String> {
    list_field_values_per_piece(game_json, side, &["name"])
        .iter()
        .map(|piece_fields| piece_fields[0].as_str().unwrap().into())
        .collect()
}

/// Returns the number of figures of `figure_kind` in Red's tribe.
fn count_red_figures(game_json: &Value, figure_kind: &str) -> u64 {
    list_field_values_per_piece(game_json, "red", &[figure_kind])
        .iter()
        .map(|piece_fields| piece_fields[0].as_u64().unwrap())
        .sum()
}

/// Returns the faces of the recovery dice of `side`.
fn list_rolled_recovery_faces(game_json: &Value, side: &str) -> Vec<u64> {
    let setup_turn_dice = game_json["turns"][0]["dice"].as_array().unwrap().iter();
    let recovery_dice =
        setup_turn_dice.filter(|die| die["purpose"] == "recovery" && die["side"] == side);
    recovery_dice.map(|die| die["face"].as_u64().unwrap()).collect()
}

/// Returns an environment with the practice game `first`, ruled a draw in the starting position of
/// `scenario_yaml`.
fn create_drawn_game_env(scenario_yaml: &str) -> TestEnv {
    let env = TestEnv::new();
    env.write_file("first.yaml", scenario_yaml)
        .run_ok("new first.turnseal --scenario first.yaml --seed x");
    env.apply_ruling("first", "draw");
    env
}

/// Starts a follow-up practice game to `first` for each of 16 seeds, and returns its turn 1 view.
fn start_follow_up_game_per_seed(env: &TestEnv, cli_options: &str) -> Vec<Value> {
    let format_new_command = |seed_number| {
        format!(
            "new next{seed_number}.turnseal --after first.turnseal --seed {seed_number} {cli_options}"
        )
    };
    (0..16)
        .map(|seed_number| {
            env.run_ok(&(format_new_command(seed_number) + " --format json")).parse_json()
        })
        .collect()
}

#[test]
fn figures_keep_their_wounds_and_the_dead_return_on_a_five() {
    let (env, mut seen_outcomes) = (create_drawn_game_env(SKIRMISH_SCENARIO_YAML), BTreeSet::new());
    for game_json in start_follow_up_game_per_seed(&env, "--scenario crossroads --reinforcements 0")
    {
        let [recovery_face] = list_rolled_recovery_faces(&game_json, "red")[..] else {
            panic!("only Hugh rolls")
        };
        let mut expected_figures = vec![
            json!(["tuck", "monk", "light", (recovery_face < 5).then_some(true)]),
            json!(["ned", "archer", "serious", null]),
        ];
        expected_figures
            .extend((recovery_face >= 5).then(|| json!(["hugh", "knight", "serious", true])));
        assert_eq!(
            list_field_values_per_piece(&game_json, "red", &["name", "type", "wound", "leader"]),
            expected_figures
        );
        assert_eq!(
            list_field_values_per_piece(&game_json, "blue", &["name", "mounted"])[0],
            json!(["guy", true])
        );
        seen_outcomes.insert(recovery_face >= 5);
    }
    assert_eq!(seen_outcomes.len(), 2);
    assert_eq!(env.read_game_header("next0")["scenario"]["weapons"]["flail"], json!({"damage": 2}));
    env.run_ok("explain next0.turnseal 1.1").assert_contains("Recovery of Red's hugh, on 5+");
}

#[test]
fn units_keep_their_stamina_and_the_lost_return_at_half_on_a_four() {
    let (env, mut seen_outcomes) =
        (create_drawn_game_env(TRIAL_BY_BATTLE_SCENARIO_YAML), BTreeSet::new());
    for game_json in start_follow_up_game_per_seed(&env, "--scenario open-field --reinforcements 0")
    {
        let [pikes_face, general_face] = list_rolled_recovery_faces(&game_json, "red")[..] else {
            panic!("two are lost")
        };
        let mut actual_unit_fields =
            list_field_values_per_piece(&game_json, "red", &["name", "stamina", "no-pavises"]);
        assert_eq!(
            actual_unit_fields.pop_if(|unit| unit[0] == "general").is_some(),
            general_face >= 4
        );
        let mut expected_units = vec![json!(["bills", 2, null]), json!(["bows", 6, true])];
        expected_units.extend((pikes_face >= 4).then(|| json!(["pikes", 3, null])));
        assert_eq!(actual_unit_fields, expected_units);
        assert_eq!(list_piece_names(&game_json, "blue"), ["horse", "general"]);
        seen_outcomes.extend([("pikes", pikes_face >= 4), ("general", general_face >= 4)]);
    }
    assert_eq!(seen_outcomes.len(), 4);
}

#[test]
fn a_tribe_recovers_by_kind_and_always_has_a_chief() {
    let (env, mut seen_outcomes) = (TestEnv::new(), BTreeSet::new());
    env.write_file("first.yaml", NO_BRAIN_SCENARIO_YAML)
        .run_ok("new first.turnseal --scenario first.yaml --seed x");
    let edited_scenario =
        NO_BRAIN_SCENARIO_YAML.replace("projectile: 3", "projectile: 1") + "  lost: {red: 3}\n";
    env.write_file("edit.yaml", edited_scenario.replace("melee: 2", "melee: 1"));
    env.apply_ruling("first", "edit edit.yaml").apply_ruling("first", "draw");
    let expected_army_before_recovery = json!({"losses": {"melee": 1, "projectile": 2}, "survivors": {"chief": 1, "melee": 1, "projectile": 1}});
    for game_json in start_follow_up_game_per_seed(&env, "--rules no-brain") {
        let recovered_count_per_die: Vec<_> = list_rolled_recovery_faces(&game_json, "red")
            .iter()
            .map(|&die_face| u64::from(die_face >= 4))
            .collect();
        // A quarter of 15 melee and 8 projectile figures is 4 and 2.
        let expected_figure_counts = [
            1,
            1 + recovered_count_per_die[0] + 4,
            1 + recovered_count_per_die[1] + recovered_count_per_die[2] + 2,
        ];
        assert_eq!(
            ["chief", "melee", "projectile"]
                .map(|figure_kind| count_red_figures(&game_json, figure_kind)),
            expected_figure_counts
        );
        assert_eq!(game_json["state"]["lost"], json!({"red": 0, "blue": 0}));
    }
    assert_eq!(env.read_game_header("next0")["armies"][0]["army"], expected_army_before_recovery);

    let env = TestEnv::new();
    let duel_scenario_yaml = "rules: no-brain\nposition: {red: {d4: chief, a1: 2 melee}, blue: {d5: 4 melee, h8: chief}}";
    env.write_file("duel.yaml", duel_scenario_yaml);
    let chief_killing_seed_predicate = |candidate_seed: &u32| {
        env.run_ok(&format!(
            "new {candidate_seed}.turnseal --scenario duel.yaml --seed {candidate_seed} --bot red,blue"
        ));
        let game_json = env.get_show_command_json(&candidate_seed.to_string());
        count_red_figures(&game_json, "chief") == 0 && count_red_figures(&game_json, "melee") == 2
    };
    let chief_killing_seed = (0..100).find(chief_killing_seed_predicate).unwrap();
    env.write_file("first.turnseal", env.read_file(&format!("{chief_killing_seed}.turnseal")));
    for game_json in start_follow_up_game_per_seed(&env, "--reinforcements 0") {
        let is_chief_recovered = list_rolled_recovery_faces(&game_json, "red")[0] >= 4;
        assert_eq!(
            [count_red_figures(&game_json, "chief"), count_red_figures(&game_json, "melee")],
            [1, 1 + u64::from(is_chief_recovered)]
        );
        seen_outcomes.insert(is_chief_recovered);
    }
    assert_eq!(seen_outcomes.len(), 2);
}

#[test]
fn armies_carry_through_every_scenario_and_verify() {
    for rule_set in RULE_SETS.iter().filter(|rule_set| rule_set.info.is_wargame) {
        let (env, mut game_file_arguments) = (TestEnv::new(), String::new());
        let built_in_scenarios = rule_set.info.scenarios.iter().cycle().take(4);
        for (stage_index, built_in_scenario) in built_in_scenarios.enumerate() {
            let army_cli_options = stage_index.checked_sub(1).map(|previous_stage_index| {
                format!("--army red={previous_stage_index}.turnseal:blue --army blue={previous_stage_index}.turnseal:red")
            });
            env.run_ok(&format!(
                "new {stage_index}.turnseal --scenario {} --seed x --bot red,blue --set round-limit=1 {}",
                built_in_scenario.name,
                army_cli_options.unwrap_or_default()
            ));
            game_file_arguments = format!("{stage_index}.turnseal {game_file_arguments}");
        }
        let verify_output = env
            .run_ok(&format!("verify {game_file_arguments}"))
            .assert_contains("The game is over");
        let verify_output = verify_output
            .assert_contains("1.turnseal carries Red's army and Blue's army from 0.turnseal");
        assert!(!verify_output.stdout.contains("not given"));
    }
}

#[test]
fn reinforcements_default_to_all_for_files_else_a_quarter() {
    let env = TestEnv::new();
    let format_archers_yaml = |archer_name_prefix: &str, figure_count| {
        (1..=figure_count)
            .map(|archer_number| format!("{archer_name_prefix}{archer_number}: archer, "))
            .collect::<String>()
    };
    let format_scenario = |red_name_prefix: &str, blue_name_prefix: &str, figure_count| {
        format!(
            "rules: skirmish\narmies: {{red: {{{}}}, blue: {{{}}}}}",
            format_archers_yaml(red_name_prefix, figure_count),
            format_archers_yaml(blue_name_prefix, figure_count)
        )
    };
    env.create_forfeited_game("first", &format_scenario("a", "b", 5))
        .write_file("more.yaml", format_scenario("c", "d", 8));
    let list_reinforcements = |new_game_name: &str, cli_options: &str| {
        env.run_ok(&format!(
            "new {new_game_name}.turnseal --after first.turnseal --seed x {cli_options}"
        ));
        ["red", "blue"].map(|side| {
            list_piece_names(&env.get_show_command_json(new_game_name), side)[5..].join(" ")
        })
    };
    assert_eq!(list_reinforcements("same", ""), ["a4-2 a5-2", "b4-2 b5-2"]);
    assert_eq!(
        list_reinforcements("some", "--scenario more.yaml --reinforcements 1,blue=0"),
        ["c8", ""]
    );
    assert_eq!(list_reinforcements("full", "--scenario more.yaml")[0], "c1 c2 c3 c4 c5 c6 c7");
    env.run_ok("show full.turnseal").assert_contains("c8 cannot join it");
}

#[test]
fn veterans_keep_their_names_and_players_and_other_pieces_are_renamed() {
    let env = TestEnv::new();
    env.create_forfeited_game("first", TRIAL_BY_BATTLE_SCENARIO_YAML)
        .create_forfeited_game("other", TRIAL_BY_BATTLE_SCENARIO_YAML);
    env.create_game_past_setup(
        "twins",
        "--army red=first.turnseal:blue --army blue=other.turnseal --reinforcements 0",
    );
    let game_json = env.get_show_command_json("twins");
    assert_eq!(
        [&list_piece_names(&game_json, "red")[0], &list_piece_names(&game_json, "blue")[0]],
        ["horse", "horse-2"]
    );
    env.run_ok("show twins.turnseal --turn 0").assert_contains("horse is now horse-2");
    env.create_game_past_setup("lone", "--army red=first.turnseal:blue --reinforcements 0");
    let game_json = env.get_show_command_json("lone");
    assert_eq!(
        [list_piece_names(&game_json, "red"), list_piece_names(&game_json, "blue")],
        [["horse"], ["horse-2"]]
    );
    assert_eq!(
        [&game_json["seats"][0]["player"], &game_json["seats"][1]["player"]],
        [&json!("Bea"), &Value::Null]
    );
}

#[test]
fn a_tribe_is_limited_to_sixty_four_figures() {
    let env = TestEnv::new();
    let square_names = (1..=2).flat_map(|rank_number| {
        "abcdefgh".chars().map(move |file_letter| format!("{file_letter}{rank_number}"))
    });
    let red_squares_yaml: String =
        square_names.skip(1).map(|square_name| format!("{square_name}: 4 melee, ")).collect();
    let scenario_yaml = format!(
        "rules: no-brain\nposition: {{red: {{{red_squares_yaml}a1: chief}}, blue: {{h8: chief}}}}"
    );
    env.create_forfeited_game("first", &scenario_yaml);
    for (game_name, cli_options) in [("fixed", ""), ("dealt", "--rules no-brain")] {
        env.run_ok(&format!(
            "new {game_name}.turnseal --after first.turnseal --seed x {cli_options}"
        ))
        .assert_contains("Red's army is full");
        let figure_counts_by_square = list_field_values_per_piece(
            &env.get_show_command_json(game_name),
            "red",
            &["chief", "melee", "projectile"],
        );
        let flattened_figure_counts = figure_counts_by_square
            .iter()
            .flat_map(|square_counts| square_counts.as_array().unwrap());
        assert_eq!(
            flattened_figure_counts.map(|figure_count| figure_count.as_u64().unwrap()).sum::<u64>(),
            64
        );
    }
}

#[test]
fn invalid_army_imports_are_refused_and_nothing_is_written() {
    let env = TestEnv::new();
    env.create_forfeited_game("first", SKIRMISH_SCENARIO_YAML)
        .create_forfeited_game("free", "rules: free")
        .create_forfeited_game("hosts", TRIAL_BY_BATTLE_SCENARIO_YAML);
    env.create_forfeited_game("rival", &SKIRMISH_SCENARIO_YAML.replace("+2", "+1"));
    env.create_forfeited_game(
        "slain",
        &SKIRMISH_SCENARIO_YAML.replace("mounted: true", "wound: dead"),
    );
    env.create_game_past_setup("open", "--rules skirmish")
        .run_ok("new toy.turnseal --scenario shield-wall --seed x --bot red,blue");
    env.run_ok("new unset.turnseal --rules skirmish");
    env.apply_ruling("unset", "draw").write_file("notes.txt", "hello");
    env.write_file(
        "forged.turnseal",
        env.read_file("first.turnseal").replace("luckofred", "luckofrod"),
    );
    let small_table_scenario_yaml = "rules: trial-by-battle\noptions: {width: 12, depth: 12}\nterrain: {mere: {type: lake, from: [5, 0], to: [12, 6]}}\n\
        armies: {red: {levy: {type: infantry, at: [2, 3]}}, blue: {foe: infantry}}";
    env.write_file("cramped.yaml", small_table_scenario_yaml);
    for (cli_options, expected_error) in [
        ("--after open.turnseal", "it is not finished. Turn 2 waits for orders"),
        (
            "--after first.turnseal --rules no-brain",
            "it is a game of `skirmish`, and the new one is of `no-brain`",
        ),
        (
            "--army red=first.turnseal --army blue=hosts.turnseal",
            "it is a game of `trial-by-battle`",
        ),
        ("--after free.turnseal", "`free` has no armies"),
        ("--after notes.txt", "notes.txt"),
        ("--after missing.turnseal", "cannot read missing.turnseal"),
        ("--after forged.turnseal", "signature"),
        ("--after toy.turnseal", "it is a practice game"),
        ("--after unset.turnseal", "ended before its armies were set up"),
        ("--after slain.turnseal", "Blue's army has no survivors"),
        ("--army green=first.turnseal:red", "there is no side `green`"),
        ("--army red=first.turnseal:referee", "there is no side `referee`"),
        ("--army red=first.turnseal --army red=rival.turnseal", "`red` is given two armies"),
        ("--army red=first.turnseal --army blue=first.turnseal:red", "it cannot fight itself"),
        ("--army red=first.turnseal --reinforcements blue=1", "`blue` has no carried army"),
        (
            "--rules skirmish --army red=first.turnseal --army blue=rival.turnseal:red",
            "different figures for `flail`",
        ),
        ("--after hosts.turnseal --scenario cramped.yaml", "there is no room for Red's"),
    ] {
        env.assert_refused(&format!("new GAME {cli_options}"), expected_error);
    }
    env.run_ok("new toy2.turnseal --army red=toy.turnseal --seed y");
    env.assert_refused("new GAME --resume toy2.turnseal", "cannot enter a real one");
}

#[test]
fn verify_recomputes_the_imported_armies() {
    let env = TestEnv::new();
    env.create_forfeited_game("first", SKIRMISH_SCENARIO_YAML)
        .create_forfeited_game("other", SKIRMISH_SCENARIO_YAML)
        .run_ok("new GAME --after first.turnseal");
    env.run_ok("verify GAME")
        .assert_contains("That game was not given, so the army was not checked");
    env.run_ok("verify GAME first.turnseal").assert_contains("with exactly the survivors");
    env.run_ok("verify first.turnseal GAME").assert_contains("with exactly the survivors");
    env.run_turnseal("verify GAME other.turnseal")
        .assert_exit_code(1)
        .assert_contains("different games");

    let master_secret =
        KeyBackup::parse_all(&env.run_ok("key export GAME").stdout).remove(0).master_secret;
    let verify_forged_header = |json_pointer: &str, forged_value: Value| {
        let (mut header_json, mut forged_header_line) =
            (env.read_game_header("ford"), String::new());
        let (parent_pointer, field_name) = json_pointer.rsplit_once('/').unwrap();
        header_json.pointer_mut(parent_pointer).unwrap()[field_name] = forged_value;
        SignedRecord::serialize_and_sign(header_json, Some(&master_secret.derive_signing_key()))
            .append_line_to(&mut forged_header_line);
        env.write_file("forged.turnseal", forged_header_line)
            .run_turnseal("verify forged.turnseal first.turnseal")
            .assert_exit_code(1)
    };
    verify_forged_header("/armies/0/army/survivors/0/wound", json!("serious"))
        .assert_contains("Red's army is not the one that it left");
    env.run_ok("verify forged.turnseal");
    let standings_json =
        env.run_ok("standings first.turnseal forged.turnseal --format json").parse_json();
    assert_eq!(standings_json["not_counted"][0]["file"], "forged.turnseal");
    verify_forged_header("/armies/1/army/losses", json!([]))
        .assert_contains("Blue's army is not the one that it left");
    verify_forged_header("/armies/0/from/hash", json!("0".repeat(64)))
        .assert_contains("another fingerprint");
    verify_forged_header("/armies/0/army/survivors/0/type", json!("dragon"))
        .assert_contains("not defined");
    verify_forged_header("/start", env.get_show_command_json("first")["state"].take())
        .assert_contains("starts from a position of its own");

    env.write_file(
        "older.turnseal",
        env.read_file("first.turnseal").split_inclusive('\n').next().unwrap(),
    );
    env.run_turnseal("verify GAME older.turnseal")
        .assert_exit_code(1)
        .assert_contains("Ask for a newer one");
    env.apply_ruling("first", "rewind 1")
        .run_turnseal("verify GAME first.turnseal")
        .assert_exit_code(1)
        .assert_contains("it went on");
}

#[test]
fn an_army_cannot_fight_its_successor_and_a_player_on_both_sides_is_flagged() {
    let env = TestEnv::with_example_campaign();
    env.assert_refused(
        "new GAME --army red=mill.turnseal --army blue=crown.turnseal:red",
        "cannot fight itself",
    );
    env.run_ok("new GAME --player red=Ann --player blue=ann --rules skirmish");
    env.run_ok("standings GAME").assert_contains("Ann holds more than one side in ford.turnseal");
}

#[test]
fn tribe_losses_keep_their_kinds_after_resume() {
    let engine = turnseal::load_scenario("tribes").unwrap();
    let resumed_scenario_yaml = "rules: no-brain\nposition:\n  first: red\n  lost: {red: 12}\n  red: {a1: {chief: 1, melee: 3}, b1: {melee: 4}, c1: {melee: 4}}\n  blue: {h8: {chief: 1}}";
    let position_json = turnseal::load_scenario(resumed_scenario_yaml)
        .unwrap()
        .create_initial_position(&mut |_| 1)
        .0
        .to_json();
    let exported_army: Value = engine
        .export_army(&position_json, &position_json, SideId::new(0))
        .unwrap()
        .unwrap()
        .decode()
        .unwrap();
    assert_eq!(exported_army["losses"], json!({"melee": 4, "projectile": 8}));
}

#[test]
fn a_campaign_game_is_resumed_before_or_after_its_set_up() {
    let env = TestEnv::new();
    env.create_forfeited_game("first", SKIRMISH_SCENARIO_YAML)
        .run_ok("new unset.turnseal --after first.turnseal --rules skirmish");
    env.run_ok("simulate unset.turnseal --battles 2 --set armour=false").assert_contains("monk");
    env.create_game_past_setup("early", "--resume unset.turnseal");
    assert_eq!(list_rolled_recovery_faces(&env.get_show_command_json("early"), "red").len(), 1);
    // The referee may have seen the recovery dice of `unset`.
    env.run_turnseal("verify early.turnseal unset.turnseal first.turnseal")
        .assert_exit_code(4)
        .assert_contains("exactly the survivors");
    env.create_game_past_setup("late", "--resume early.turnseal");
    let game_json = env.get_show_command_json("late");
    assert_eq!(
        (&game_json["state"], list_rolled_recovery_faces(&game_json, "red")),
        (&env.get_show_command_json("early")["state"], vec![])
    );
    env.run_turnseal("verify late.turnseal early.turnseal first.turnseal")
        .assert_exit_code(4)
        .assert_contains("resumes early");
    env.run_ok("verify late.turnseal first.turnseal")
        .assert_contains("nothing shows that its position");
}

#[test]
fn before_its_set_up_a_battle_is_shown_with_its_survivors_and_reinforcements() {
    let start_game_from_shown_scenario = |first_scenario_yaml: &str, new_command_options: &str| {
        let env = TestEnv::new();
        env.create_forfeited_game("first", first_scenario_yaml)
            .run_ok(&format!("new GAME --after first.turnseal {new_command_options}"));
        let show_output =
            env.run_ok("show GAME --format scenario").assert_contains("in which no loss returns");
        env.write_file("shown.yaml", show_output.stdout)
            .run_ok("new shown.turnseal --scenario shown.yaml --seed x");
        env.get_show_command_json("shown")
    };
    let skirmish_game_json = start_game_from_shown_scenario(
        SKIRMISH_SCENARIO_YAML,
        "--scenario crossroads --reinforcements 0",
    );
    let expected_figures = [json!(["tuck", "monk", "light"]), json!(["ned", "archer", "serious"])];
    assert_eq!(
        list_field_values_per_piece(&skirmish_game_json, "red", &["name", "type", "wound"]),
        expected_figures
    );

    let trial_by_battle_json = start_game_from_shown_scenario(
        TRIAL_BY_BATTLE_SCENARIO_YAML,
        "--scenario open-field --reinforcements red=1,blue=0",
    );
    let expected_units = [json!(["bills", 2]), json!(["bows", 6]), json!(["scouts-1", 6])];
    assert_eq!(
        list_field_values_per_piece(&trial_by_battle_json, "red", &["name", "stamina"]),
        expected_units
    );

    for scenario_name in ["tribes", "shield-wall"] {
        let no_brain_game_json = start_game_from_shown_scenario(
            NO_BRAIN_SCENARIO_YAML,
            &format!("--scenario {scenario_name} --reinforcements 0"),
        );
        assert_eq!(
            ["chief", "melee", "projectile"]
                .map(|figure_kind| count_red_figures(&no_brain_game_json, figure_kind)),
            [1, 2, 3]
        );
    }
}

#[test]
fn rematch_reuses_the_previous_battles_scenario() {
    let env = create_drawn_game_env(SKIRMISH_SCENARIO_YAML);
    env.run_ok("new second.turnseal --after first.turnseal --rules skirmish --seed x");
    env.apply_ruling("second", "draw")
        .run_ok("new third.turnseal --after second.turnseal --seed x");
    assert_eq!(
        env.read_game_header("third")["scenario"],
        env.read_game_header("second")["scenario"]
    );
}

#[test]
fn example_games_match_the_example_scenarios() {
    let env = TestEnv::with_example_campaign();
    let army_cli_options = "--army red=mill.turnseal:red --army blue=bridge.turnseal:blue";
    for (game_name, scenario_name, cli_options) in
        [("mill", "border", ""), ("crown", "second-stage", army_cli_options)]
    {
        env.write_file(
            "field.yaml",
            std::fs::read(format!("examples/campaign/{scenario_name}.yaml")).unwrap(),
        );
        env.run_ok(&format!("new {scenario_name}.turnseal --scenario field.yaml {cli_options}"));
        let [example_header, new_header] =
            [game_name, scenario_name].map(|game_name| env.read_game_header(game_name));
        assert_eq!(
            [&example_header["scenario"], &example_header["armies"]],
            [&new_header["scenario"], &new_header["armies"]]
        );
    }
}
