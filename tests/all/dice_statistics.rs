//! The odds that `check` and `explain` report, and the dice statistics that `stats` computes.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use turnseal::internals::analysis::{
    DiceStatistics, DiceStatisticsAccumulator, SIGNIFICANCE_LEVEL,
};
use turnseal::internals::dice::DiceStream;
use turnseal::{Bot, Digest, SeatName};

use crate::support::{TestEnv, create_seeded_die_roller, play_turn, start_refereed_game};

/// Returns the odds that `check` reports for Red's `orders_yaml` in a practice game of `scenario_yaml`.
fn get_check_command_odds_text(scenario_yaml: &str, orders_yaml: &str) -> String {
    let player_env = TestEnv::new();
    player_env
        .write_file("scenario", scenario_yaml)
        .run_ok("new GAME --scenario scenario --seed odds");
    let check_output = player_env
        .write_file("orders", format!("turn: 2\nside: red\n{orders_yaml}"))
        .run_ok("check GAME orders --format json");
    check_output.parse_json()["odds"]
        .as_array()
        .unwrap()
        .iter()
        .map(|odds_line| odds_line.as_str().unwrap())
        .collect()
}

#[track_caller]
fn assert_odds_contain(odds_text: &str, expected_phrase: &str) {
    assert!(odds_text.contains(expected_phrase), "`{expected_phrase}` is not in: {odds_text}");
}

#[test]
fn no_brain_odds_count_a_retreat_off_the_board_as_a_kill() {
    let format_scenario = |blue_rank: u32| {
        let red_rank = blue_rank - 1;
        format!(
            "rules: no-brain\nposition:\n  first: red\n  red: {{c{red_rank}: {{melee: 4}}, a1: {{chief: 1}}}}\n  blue: {{c{blue_rank}: {{melee: 3, chief: 1}}}}"
        )
    };
    // 1 - (5/6)^4, (1/3)^4 and (1/6)^4, with 4/6 killed; at the edge 1 - (2/3)^4, with 4/3 killed.
    assert_odds_contain(
        &get_check_command_odds_text(&format_scenario(4), ""),
        "52% to kill, 1% to empty c4 and under 1% to kill the chief; 0.67 killed",
    );
    assert_odds_contain(
        &get_check_command_odds_text(&format_scenario(8), ""),
        "80% to kill, 1% to empty c8 and 1% to kill the chief; 1.33 killed",
    );
}

#[test]
fn trial_by_battle_odds_match_values_derived_from_its_rules() {
    let format_scenario = |red_unit_yaml: &str, blue_unit_yaml: &str, extra_yaml: &str| {
        format!(
            "rules: trial-by-battle\narmies: {{red: {{us: {red_unit_yaml}}}, blue: {{foe: {blue_unit_yaml}}}{extra_yaml}}}"
        )
    };
    let (knights_yaml, charge_orders) =
        ("{type: mounted-knights, at: [10, 4]}", "units: {us: charge foe}");
    let format_archers = |facing| format!("{{type: archers, at: [10, 10], facing: {facing}}}");
    assert_odds_contain(
        &get_check_command_odds_text(
            &format_scenario(knights_yaml, &format_archers("south"), ""),
            charge_orders,
        ),
        " 6% to remove",
    );
    assert_odds_contain(
        &get_check_command_odds_text(
            &format_scenario(knights_yaml, &format_archers("east"), ""),
            charge_orders,
        ),
        " 54% to remove",
    );
    let handgun_scenario =
        format_scenario("{type: handgunners, at: [10, 4]}", "{type: archers, at: [10, 16]}", "");
    assert_odds_contain(&get_check_command_odds_text(&handgun_scenario, ""), " 21% to remove");
    // Two rounds' tests are both passed 34 times in 100, so one is passed 21 times in 36.
    let pits_scenario =
        format_scenario(knights_yaml, "infantry", ", defences: {pits: {type: pits, at: [10, 8]}}");
    assert_odds_contain(
        &get_check_command_odds_text(&pits_scenario, "units: {us: advance}"),
        "us: 58% to pass the test to cross pits",
    );
}

#[test]
fn skirmish_odds_match_values_derived_from_its_rules() {
    let format_scenario = |red_figure_type: &str, enemy_y: u32| {
        format!(
            "rules: skirmish\noptions: {{armour: false}}\narmies:\n  red: {{us: {{type: {red_figure_type}, at: [10, 10]}}}}\n  blue: {{foe: {{type: sergeant, at: [10, {enemy_y}]}}}}"
        )
    };
    // Equal fighters win with 6 or more in 9 rolls of 36, and a 6 then kills.
    let fight_odds_text =
        get_check_command_odds_text(&format_scenario("sergeant", 11), "plans: {us: fight}");
    assert_odds_contain(
        &fight_odds_text,
        "us fights foe: 25% to hurt and 4% to kill; 25% to be hurt and 4% to be killed.",
    );
    // Only a 1 misses, and a 6 then kills.
    assert_odds_contain(
        &get_check_command_odds_text(&format_scenario("archer", 16), ""),
        "us shoots foe: 83% to hurt and 14% to kill.",
    );
}

#[test]
fn explain_reports_result_probabilities() {
    let player_env = TestEnv::new();
    player_env.run_ok("new GAME --scenario shield-wall --seed hastings");
    player_env.apply_ok(include_str!("../../examples/ford/turn-02-red.yaml"));
    // Four dice showed 3 5 1 1: no 6, at (5/6)^4, and one 5 or 6, at 4 (1/3) (2/3)^3.
    let likelihoods_json =
        player_env.run_ok("explain GAME 2.2 --format json").parse_json()["likelihoods"].take();
    for (likelihood_json, expected_probability) in
        [(&likelihoods_json[0], 625.0 / 1296.0), (&likelihoods_json[1], 32.0 / 81.0)]
    {
        assert!(
            (likelihood_json["exactly"].as_f64().unwrap() - expected_probability).abs() < 1e-12,
            "{likelihood_json}"
        );
    }
    player_env.run_ok("explain GAME 2.2").assert_contains("2.1-4 Red's kills 0 0.67 48% 48% 100%");
}

/// Plays `battle_count` bot battles of `scenario_name` with `roll_die`, and returns the dice statistics.
fn simulate_battle_dice_statistics(
    scenario_name: &str,
    battle_count: u32,
    mut roll_die: impl FnMut(u32) -> u32,
) -> DiceStatistics {
    let engine = turnseal::load_scenario(scenario_name).unwrap();
    let (mut roll_accumulator, mut bot_rng) =
        (DiceStatisticsAccumulator::default(), ChaCha8Rng::seed_from_u64(roll_die(1000).into()));
    for _ in 0..battle_count {
        let mut battle_position = engine.create_initial_position(&mut roll_die).0;
        while battle_position.get_verdict().is_none() {
            let mut choose_orders = |side| {
                (
                    side,
                    battle_position.choose_bot_orders(Bot::Simple, side, &mut |side_count| {
                        bot_rng.random_range(1..=side_count.max(1))
                    }),
                )
            };
            let orders_by_side: Vec<_> =
                battle_position.list_due_sides().into_iter().map(&mut choose_orders).collect();
            let turn_roll_log = play_turn(&mut *battle_position, &orders_by_side, &mut roll_die);
            roll_accumulator.add_turn_rolls(
                &turn_roll_log.dice,
                engine.list_roll_samples(&turn_roll_log.events_json, &turn_roll_log.dice),
                SeatName::to_display_name,
            );
        }
    }
    roll_accumulator.compute_statistics()
}

const WARGAME_SCENARIO_NAMES: [&str; 3] = ["shield-wall", "pits-and-stakes", "crossroads"];

#[test]
fn fair_games_are_flagged_no_more_often_than_is_claimed() {
    let game_count: usize =
        std::env::var("FAIR_GAMES").map_or(70, |game_count_text| game_count_text.parse().unwrap());
    let mut p_values = Vec::new();
    for scenario_name in WARGAME_SCENARIO_NAMES {
        let mut roll_die = create_seeded_die_roller(scenario_name);
        p_values.extend((0..game_count).map(|_| {
            simulate_battle_dice_statistics(scenario_name, 1, &mut roll_die).adjusted_p_value.0
        }));
    }
    for significance_level in [SIGNIFICANCE_LEVEL.0, 0.05, 0.2] {
        let flagged_game_count =
            p_values.iter().filter(|&&p_value| p_value < significance_level).count();
        assert!(
            flagged_game_count as f64 <= significance_level * p_values.len() as f64,
            "{flagged_game_count} of {} at {significance_level}",
            p_values.len()
        );
    }
    assert!(
        p_values.iter().any(|&p_value| p_value < 0.2),
        "the test is too blunt to flag anything"
    );
}

#[test]
fn loaded_dice_are_flagged_in_every_wargame() {
    for scenario_name in WARGAME_SCENARIO_NAMES {
        let mut fair_dice_stream = DiceStream::new(Digest::from_text("loaded"));
        // One die in six is forced to its highest face.
        let dice_statistics = simulate_battle_dice_statistics(scenario_name, 6, |side_count| {
            if fair_dice_stream.roll_die(6) == 6 {
                side_count
            } else {
                fair_dice_stream.roll_die(side_count)
            }
        });
        assert!(dice_statistics.is_significant, "{scenario_name}");
    }
}

#[test]
fn stats_detects_a_host_who_picks_the_luck_and_reports_exact_probabilities() {
    let host_env = start_refereed_game("--rules free --player red=Ann");
    let (game_id, master_secret) =
        (host_env.get_game_status()["game_id"].take(), host_env.export_master_secret());
    for turn_number in 2..10 {
        let format_seed_text = |luck_text: &String| {
            format!(
                "turnseal/1 {} {turn_number} red={luck_text} referee={}",
                game_id.as_str().unwrap(),
                master_secret.derive_turn_secret(turn_number)
            )
        };
        let mut luck_candidates =
            (0..).map(|attempt_number| format!("chosen{turn_number}luck{attempt_number}"));
        let chosen_luck = luck_candidates
            .find(|luck_candidate| {
                DiceStream::new(Digest::from_text(&format_seed_text(luck_candidate))).roll_die(6)
                    == 6
            })
            .unwrap();
        host_env.apply_ok(&format!(
            "turn: {turn_number}\nside: red\nluck: {chosen_luck}\nnext: red\nrolls: [{{for: x, dice: d6}}]"
        ));
    }
    host_env.write_file("copy.turnseal", host_env.read_game_file());
    let stats_json: Value = host_env.run_ok("stats GAME copy.turnseal --format json").parse_json();
    let (side_stats, roll_total_measure) =
        (&stats_json["sides"][0], &stats_json["sides"][0]["measures"][0]);
    assert_eq!(
        [&stats_json["games"], &stats_json["flagged"], &side_stats["name"]],
        [&json!(1), &json!(true), &json!("Ann")]
    );
    assert_eq!(
        [
            &roll_total_measure["rolls"],
            &roll_total_measure["actual"],
            &side_stats["faces"][0]["counts"][5]["count"]
        ],
        [8, 48, 8]
    );
    assert!((roll_total_measure["at_least"].as_f64().unwrap() * 6_f64.powi(8) - 1.0).abs() < 1e-9);
    host_env
        .run_ok("stats GAME")
        .assert_contains("UNUSUAL")
        .assert_contains("total of d6 8 8 28.0 48 roll this high less than 1 time");

    host_env.write_file(
        "copy.turnseal",
        host_env.read_game_file().replace(r#""face":6"#, r#""face":5"#),
    );
    host_env.assert_refused("stats GAME copy.turnseal", "copy.turnseal");
}

#[test]
fn stats_warns_of_multiple_comparisons_only_with_several_measures() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed x");
    env.apply_ok("turn: 2\nside: red\nnext: red\nrolls: [d6 for x]");
    assert!(
        !env.run_ok("stats GAME")
            .assert_contains("Nothing here is unusual")
            .stdout
            .contains("Among")
    );
    env.apply_ok("turn: 3\nside: red\nrolls: [d8 for y]");
    env.run_ok("stats GAME").assert_contains("Among 2 measures");
}
