//! The seeded runner of property tests.

use proptest::test_runner::{Config, RngSeed, TestRunner};

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override the case count and the seed.
pub fn create_proptest_runner() -> TestRunner {
    let default_config = Config::default();
    let rng_seed = match default_config.rng_seed {
        RngSeed::Random => RngSeed::Fixed(1066),
        configured_seed => configured_seed,
    };
    TestRunner::new(Config { rng_seed, failure_persistence: None, ..default_config })
}

/// Like [`create_proptest_runner`], for slow cases. `PROPTEST_CASES` overrides `case_count`.
pub fn create_proptest_runner_with_cases(case_count: u32) -> TestRunner {
    let default_runner_config = create_proptest_runner().config().clone();
    let is_overridden = std::env::var_os("PROPTEST_CASES").is_some();
    TestRunner::new(Config {
        cases: if is_overridden { default_runner_config.cases } else { case_count },
        ..default_runner_config
    })
}
