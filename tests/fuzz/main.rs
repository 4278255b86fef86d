//! The libFuzzer entry point. `tests/fuzz/run` builds this, and names the target in `TARGET`.
#![no_main]

mod targets;

use std::env::{var, var_os};
use std::sync::LazyLock;

use targets::{FUZZ_TARGETS, FuzzTarget};

static SELECTED_FUZZ_TARGET: LazyLock<&FuzzTarget> = LazyLock::new(|| {
    FUZZ_TARGETS.iter().find(|target| Ok(target.name) == var("TARGET").as_deref()).unwrap()
});

libfuzzer_sys::fuzz_target!(
    init: if var_os("SOW").is_some() {
        for (number, seed) in (SELECTED_FUZZ_TARGET.list_corpus_seeds)().iter().enumerate() {
            std::fs::write(format!("{}/seed-{number}", var("CORPUS").unwrap()), seed).unwrap();
        }
    },
    |bytes: &[u8]| (SELECTED_FUZZ_TARGET.run)(bytes)
);
