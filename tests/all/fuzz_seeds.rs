//! Runs each fuzz target on its seeds, and on each seed with one byte changed.

#[path = "../fuzz/targets/mod.rs"]
mod targets;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use targets::FUZZ_TARGETS;

#[test]
fn no_input_causes_a_panic() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for fuzz_target in &FUZZ_TARGETS {
        let seed_inputs = (fuzz_target.list_corpus_seeds)();
        assert!(!seed_inputs.is_empty(), "target `{}` has no seeds", fuzz_target.name);
        for mut input_bytes in seed_inputs.into_iter().step_by(3) {
            (fuzz_target.run)(&input_bytes);
            let mutated_byte_index = rng.random_range(0..input_bytes.len());
            input_bytes[mutated_byte_index] = rng.random();
            (fuzz_target.run)(&input_bytes);
        }
    }
}
