//! Trains one part of the skirmish bot, in under an hour of CPU, and prints its weights:
//! `cargo run --release --example training policy|outcome [GAME_COUNT]`. The outcome network predicts
//! the policy's results, so train it again after the policy.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod adam;
mod games;
#[path = "../speed/simulation/generated_scenarios.rs"]
mod generated_scenarios;
mod outcome_games;
mod outcome_network;
mod policy;
mod policy_training;
mod scenarios;
mod value_model;

use std::process::ExitCode;

use rayon::prelude::*;
use turnseal::internals::training::Skirmish;

const DEFAULT_TRAINING_GAME_COUNT: u64 = 400_000;
const OUTCOME_EPOCH_COUNT: usize = 20;

/// Trains on `game_count` games, and prints the whole of `strong/outcome_weights.rs`.
fn train_and_print_outcome_weights(scenario_rule_sets: &[Skirmish], game_count: u64) {
    let play_game = |game_index| {
        let training_scenario = scenarios::pick_scenario(scenario_rule_sets, game_index as usize);
        outcome_games::play_outcome_training_game(training_scenario, game_index)
    };
    let training_games: Vec<_> = (0..game_count).into_par_iter().map(play_game).collect();
    let float_weights = outcome_network::fit_outcome_weights(&training_games, OUTCOME_EPOCH_COUNT);
    let quantized_weights: Vec<_> =
        float_weights.into_iter().map(outcome_network::quantize_weight).collect();
    println!("//! The outcome network's weights. `tests/training` prints this file.\n");
    println!(
        "pub static OUTCOME_WEIGHTS: [i16; {}] = {quantized_weights:?};",
        quantized_weights.len()
    );
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let trained_model_name = arguments.next().unwrap_or_default();
    let game_count =
        arguments.next().map_or(Ok(DEFAULT_TRAINING_GAME_COUNT), |argument| argument.parse());
    match (trained_model_name.as_str(), game_count) {
        ("policy", Ok(game_count)) => policy_training::train_and_print_policy_weights(
            &scenarios::list_training_scenarios(),
            game_count,
        ),
        ("outcome", Ok(game_count)) => {
            train_and_print_outcome_weights(&scenarios::list_training_scenarios(), game_count)
        }
        _ => {
            eprintln!("usage: training policy|outcome [GAME_COUNT]");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
