//! The scenarios that the bot is trained on.

use turnseal::Engine;
use turnseal::internals::training::{Rules, Skirmish};

use crate::generated_scenarios::{TRAINING_SEED, generate_scenario};

const GENERATED_TRAINING_SCENARIO_COUNT: u64 = 8000;
/// How many times each built-in scenario is listed among the generated ones.
const COPIES_PER_BUILT_IN_SCENARIO: usize = 400;

pub fn list_training_scenarios() -> Vec<Skirmish> {
    let built_in_engines = Skirmish::INFO.scenarios.iter().flat_map(|built_in_scenario| {
        std::iter::repeat_with(|| turnseal::load_scenario(built_in_scenario.name).unwrap())
            .take(COPIES_PER_BUILT_IN_SCENARIO)
    });
    (0..GENERATED_TRAINING_SCENARIO_COUNT)
        .map(|scenario_index| generate_scenario("skirmish", TRAINING_SEED, scenario_index))
        .chain(built_in_engines)
        .map(|engine: Box<dyn Engine>| engine.serialize_scenario().decode().unwrap())
        .collect()
}

/// A prime stride spreads the built-in scenarios over the batches.
pub fn pick_scenario(scenario_rule_sets: &[Skirmish], sequence_index: usize) -> &Skirmish {
    &scenario_rule_sets[sequence_index * 101 % scenario_rule_sets.len()]
}
