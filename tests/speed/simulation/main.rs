//! The statistics of `docs/simulation.md`: `cargo bench --bench simulation -- [PART…]`. The variable
//! `RULE_SET` limits the parts that use the strong bot to one game.
#![allow(clippy::print_stdout)]

mod bot_matches;
#[path = "../clock.rs"]
mod clock;
mod generated_scenarios;
mod no_brain_baseline;
mod outcomes;
#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../peers.rs"]
mod peers;
mod timings;

use turnseal::internals::analysis::{SimulationParameters, SimulationStatistics};
use turnseal::internals::rules::SimulationConfig;
use turnseal::internals::rulesets::RULE_SETS;
use turnseal::{Bot, Engine};

/// The first two are timings, and run by default.
const BENCHMARKS: [(&str, fn()); 8] = [
    ("speed", timings::print_turns_per_second),
    ("thinking", timings::print_bot_decision_times),
    ("balance", outcomes::print_scenario_win_rates),
    ("match", outcomes::print_strong_bot_win_rates),
    ("generated", bot_matches::print_generated_scenario_results),
    ("prediction", bot_matches::print_bot_plan_repeat_rate),
    ("pushes", bot_matches::print_cancelled_push_rates),
    ("rulings", outcomes::print_rule_alternative_statistics),
];

fn is_rule_set_selected(rule_set_name: &str) -> bool {
    std::env::var_os("RULE_SET").is_none_or(|selected_name| selected_name == rule_set_name)
}

/// Returns the name of every selected scenario that bots can play.
fn list_wargame_scenario_names() -> impl Iterator<Item = &'static str> {
    let wargame_rule_sets =
        RULE_SETS.iter().map(|rule_set| &rule_set.info).filter(|rule_set_info| {
            rule_set_info.is_wargame && is_rule_set_selected(rule_set_info.name)
        });
    wargame_rule_sets
        .flat_map(|rule_set_info| rule_set_info.scenarios)
        .map(|built_in_scenario| built_in_scenario.name)
}

/// Loads `scenario_name` with `option_overrides_text`, which are space-separated values of `--set`.
fn load_engine(scenario_name: &str, option_overrides_text: &str) -> Box<dyn Engine> {
    let option_value_pairs = option_overrides_text
        .split_whitespace()
        .map(|option_assignment| option_assignment.split_once('=').unwrap());
    let option_overrides: Vec<_> = option_value_pairs
        .map(|(option_name, option_value)| (option_name.into(), option_value.into()))
        .collect();
    let scenario_yaml = match scenario_name {
        "guns.yaml" => include_str!("guns.yaml"),
        built_in_name => {
            turnseal::internals::rulesets::find_built_in_scenario(built_in_name)
                .unwrap()
                .scenario_yaml
        }
    };
    turnseal::internals::rulesets::read_scenario(scenario_yaml, None, &option_overrides).unwrap()
}

/// Returns the statistics that `simulate` produces with its default seed.
fn simulate_battles(
    engine: &dyn Engine,
    bot_per_side: [Bot; 2],
    battle_count: u64,
) -> SimulationStatistics {
    let simulation_config =
        SimulationConfig { start_position: None, bots_by_side: &bot_per_side, seed: 1 };
    SimulationParameters { rules_engine: engine, simulation_config, battle_count }
        .simulate_battles(|_| {})
        .unwrap()
}

fn main() {
    let all_benchmark_names = BENCHMARKS.map(|(benchmark_name, _)| benchmark_name);
    let mut selected_benchmark_names: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if selected_benchmark_names.is_empty() {
        selected_benchmark_names
            .extend(all_benchmark_names[..2].iter().map(|&benchmark_name| benchmark_name.into()));
    }
    for benchmark_name in selected_benchmark_names {
        println!();
        match BENCHMARKS.iter().find(|benchmark_entry| benchmark_entry.0 == benchmark_name) {
            Some((_, run_benchmark)) => run_benchmark(),
            None => println!(
                "There is no part `{benchmark_name}`. The parts are {}.",
                all_benchmark_names.join(", ")
            ),
        }
    }
}
