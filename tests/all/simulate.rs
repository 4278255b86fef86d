//! The `simulate` command, through the CLI.

use serde_json::Value;
use turnseal::internals::analysis::RateEstimate;

use crate::support::{GAME_FILE_NAME, TestEnv, start_refereed_game};

fn run_simulate_command(env: &TestEnv, cli_arguments: &str) -> Value {
    env.run_ok(&format!("simulate {cli_arguments} --format json")).parse_json()
}

fn get_json_count(count_json: &Value) -> u64 {
    count_json.as_u64().unwrap()
}

#[test]
fn a_seed_produces_the_same_statistics_on_any_number_of_threads() {
    let env = TestEnv::new();
    for cli_arguments in [
        "--rules no-brain --battles 1501",
        "--scenario shield-wall --battles 3 --bot red=strong",
        "--rules trial-by-battle --battles 9",
        "--rules skirmish --battles 9",
    ] {
        let [one_thread_statistics, three_thread_statistics, reseeded_statistics] =
            ["1", "3", "3 --seed 2"].map(|thread_arguments| {
                run_simulate_command(&env, &format!("{cli_arguments} --threads {thread_arguments}"))
            });
        assert_eq!(one_thread_statistics, three_thread_statistics, "{cli_arguments}");
        assert_ne!(
            one_thread_statistics["losses"], reseeded_statistics["losses"],
            "{cli_arguments}"
        );
        let decided_battle_count = get_json_count(&one_thread_statistics["wins"]["red"])
            + get_json_count(&one_thread_statistics["wins"]["blue"]);
        assert_eq!(
            decided_battle_count + get_json_count(&one_thread_statistics["draws"]),
            get_json_count(&one_thread_statistics["battles"]),
            "{cli_arguments}"
        );
    }
}

/// Red's four figures can only kill the chief, or drive him off the board, with a 5 or 6 on any
/// of their dice. If they fail, the round limit draws the game.
#[test]
fn the_win_rate_agrees_with_the_exact_odds() {
    let env = TestEnv::new();
    let position_yaml =
        "{first: blue, next: red, red: {a7: {chief: 1, melee: 3}}, blue: {a8: {chief: 1}}}";
    env.write_file("last.yaml", format!("rules: no-brain\nposition: {position_yaml}\n"));
    let statistics_json =
        run_simulate_command(&env, "--scenario last.yaml --set round-limit=1 --battles 20000");
    let (exact_win_probability, red_win_count) =
        (1.0 - (2.0_f64 / 3.0).powi(4), get_json_count(&statistics_json["wins"]["red"]));
    assert!(
        (red_win_count as f64 / 20000.0 - exact_win_probability).abs() < 0.01,
        "{red_win_count}"
    );
    assert_eq!(
        (get_json_count(&statistics_json["turns"]), get_json_count(&statistics_json["draws"])),
        (20000, 20000 - red_win_count)
    );
    let expected_ending_counts_json = serde_json::json!([
        {"how": "chief lost", "winner": "red", "battles": red_win_count},
        {"how": "round limit", "winner": null, "battles": 20000 - red_win_count},
    ]);
    assert_eq!(statistics_json["endings"], expected_ending_counts_json);
    let expected_casualty_rows_json = serde_json::json!([
        {"side": "red", "type": "chief", "fielded": 20000, "lost": 0},
        {"side": "red", "type": "melee", "fielded": 60000, "lost": 0},
        {"side": "blue", "type": "chief", "fielded": 20000, "lost": red_win_count},
    ]);
    assert_eq!(statistics_json["losses"], expected_casualty_rows_json);
}

/// Between even sides, the standard deviation of the difference in wins is the square root of their
/// sum. Trial by Battle's attacker moves first, so each side attacks in half of the battles.
#[test]
fn mirrored_forces_win_equally_often() {
    let env = TestEnv::new();
    for argument_sets in [
        &["tribes --battles 4000"][..],
        &["horse-and-axe --battles 4000"],
        &["hill-passes --battles 4000"],
        &["open-field --battles 300", "open-field --battles 300 --set attacker=blue --seed 2"],
        &["tourney --battles 600"],
    ] {
        let statistics_per_run: Vec<_> = argument_sets
            .iter()
            .map(|cli_arguments| run_simulate_command(&env, &format!("--scenario {cli_arguments}")))
            .collect();
        let [red_win_count, blue_win_count] = ["red", "blue"].map(|side| {
            statistics_per_run
                .iter()
                .map(|run_statistics| get_json_count(&run_statistics["wins"][side]))
                .sum::<u64>()
        });
        assert!(
            red_win_count.abs_diff(blue_win_count) < 3 * (red_win_count + blue_win_count).isqrt(),
            "{argument_sets:?}: {red_win_count} to {blue_win_count}"
        );
    }
}

/// The bounds are the roots of (p - k/n)² = z² p (1 - p) / n.
#[test]
fn confidence_intervals_are_wilson_intervals() {
    for (success_count, battle_count) in [(81, 263), (0, 20), (1, 29), (10, 10)] {
        let RateEstimate { rate, lower_bound, upper_bound } =
            RateEstimate::new(success_count, battle_count);
        for interval_bound in [lower_bound, upper_bound] {
            let expected_squared_bound_distance =
                1.96_f64.powi(2) * interval_bound * (1.0 - interval_bound) / battle_count as f64;
            assert!(
                ((interval_bound - rate).powi(2) - expected_squared_bound_distance).abs() < 1e-5,
                "{success_count} of {battle_count}"
            );
        }
        assert!(lower_bound < upper_bound);
    }
}

#[test]
fn a_game_is_simulated_from_its_last_closed_turn_without_the_store() {
    let referee_env = start_refereed_game("--rules skirmish");
    let expected_statistics = run_simulate_command(&referee_env, "GAME --battles 6");
    referee_env.apply_ok(&referee_env.suggest_orders("red"));
    let (game_text, keyless_env) = (referee_env.read_game_file(), TestEnv::new());
    assert_eq!(
        run_simulate_command(&referee_env, "GAME --battles 6"),
        expected_statistics,
        "sealed orders are not seen"
    );
    assert_eq!(referee_env.read_game_file(), game_text);

    // Replace the store directory with a file, so that any use of the store fails.
    std::fs::remove_dir_all(referee_env.get_store_directory()).unwrap();
    std::fs::write(referee_env.get_store_directory(), "not a store").unwrap();
    referee_env.run_turnseal("apply GAME").assert_exit_code(1);
    assert_eq!(run_simulate_command(&referee_env, "GAME --battles 6"), expected_statistics);
    assert_eq!(
        run_simulate_command(keyless_env.write_file(GAME_FILE_NAME, game_text), "GAME --battles 6"),
        expected_statistics
    );
    assert!(!keyless_env.get_store_directory().exists());
}

#[test]
fn simulation_uses_game_position_and_option_overrides() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario shield-wall --seed hastings");
    env.apply_next_bot_orders();
    let simulate_output = env.run_ok("simulate GAME --set round-limit=1 --battles 50");
    assert_eq!(simulate_output.stderr, "", "there is no progress bar without a terminal");
    simulate_output
        .assert_contains("after turn 2, round-limit=1")
        .assert_contains("Turns in a battle: 1.");
}

#[test]
fn a_game_that_is_not_set_up_is_simulated_from_its_scenario() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules no-brain --as red");
    env.run_ok("simulate GAME --battles 5").assert_contains("not yet set up");
    let [game_statistics, scenario_statistics] = ["GAME", "--rules no-brain"]
        .map(|cli_arguments| run_simulate_command(&env, &format!("{cli_arguments} --battles 50")));
    assert_eq!(game_statistics, scenario_statistics);
}

#[test]
fn a_stalemate_stops_at_the_turn_limit() {
    let env = TestEnv::new();
    let armies_yaml =
        "{red: {a: {type: statue, at: [5, 5]}}, blue: {b: {type: statue, at: [5, 30]}}}";
    let immobile_figure_types_yaml = "{statue: {like: sergeant, move: 0}}";
    env.write_file(
        "still.yaml",
        format!("rules: skirmish\ntypes: {immobile_figure_types_yaml}\narmies: {armies_yaml}\n"),
    );
    let statistics_json =
        run_simulate_command(&env, "--scenario still.yaml --set round-limit=1000000 --battles 1");
    assert_eq!(
        [&statistics_json["unfinished"], &statistics_json["draws"], &statistics_json["turns"]]
            .map(get_json_count),
        [1, 0, 2000]
    );
}

#[test]
fn invalid_simulate_arguments_report_their_cause() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules no-brain --seed x").assert_contains("turn 2");
    env.run_ok("new free.turnseal --rules free --seed x");
    env.write_file("over.turnseal", include_str!("../../examples/ford/ford.turnseal"));
    for (cli_arguments, expected_exit_code, expected_error) in [
        ("", 2, "required"),
        ("GAME --rules no-brain", 2, "cannot be used with"),
        ("GAME --battles 0", 2, "from 1 to"),
        ("GAME --threads 0", 2, "from 1 to 256"),
        ("GAME --bot clever", 2, "the bots are `simple` and `strong`"),
        ("GAME --bot red", 2, "`red=strong` sets one side's"),
        ("GAME --bot green=strong", 1, "there is no side `green`"),
        ("GAME --bot strong,simple", 1, "two bots"),
        ("GAME --set hexen=true", 1, "hexes"),
        ("over.turnseal", 1, "is over"),
        ("missing.turnseal", 1, "missing.turnseal"),
        ("roses", 1, "Put `--scenario` before"),
        ("mine.yaml", 1, "Put `--scenario` before"),
        ("--scenario rose", 1, "Did you mean `roses`?"),
        ("free.turnseal", 1, "nothing to simulate"),
        ("--rules free", 1, "nothing to simulate"),
    ] {
        env.run_turnseal(&format!("simulate {cli_arguments}"))
            .assert_exit_code(expected_exit_code)
            .assert_contains(expected_error);
    }
}

#[test]
fn percentiles_are_omitted_for_small_samples() {
    let env = TestEnv::new();
    let simulate_battles =
        |battle_count| env.run_ok(&format!("simulate --rules no-brain --battles {battle_count}"));
    assert!(!simulate_battles(1).assert_contains("Turns in a battle").stdout.contains("median"));
    assert!(!simulate_battles(4).assert_contains("median").stdout.contains("five"));
    simulate_battles(50).assert_contains("in four battles of five");
}
