//! A clock that only the test advances, and randomness from a seed.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use turnseal::internals::env::{Clock, ClockAndEntropyEnvironment, EntropySource};

/// 2027-01-04 12:00 UTC.
const START_UNIX_TIME: i64 = 1_799_064_000;

pub struct SimulatedClock(AtomicI64);

impl SimulatedClock {
    pub fn new() -> Arc<Self> {
        Arc::new(Self(AtomicI64::new(START_UNIX_TIME)))
    }

    pub fn set_unix_time(&self, unix_time: i64) {
        self.0.store(unix_time, Ordering::Relaxed);
    }

    pub fn advance_seconds(&self, seconds: u32) {
        self.0.fetch_add(seconds.into(), Ordering::Relaxed);
    }
}

impl Clock for SimulatedClock {
    fn get_unix_time(&self) -> i64 {
        self.0.load(Ordering::Relaxed)
    }

    fn sleep_seconds(&self, seconds: u32) {
        self.advance_seconds(seconds);
    }
}

struct SeededEntropy(Mutex<ChaCha8Rng>);

impl EntropySource for SeededEntropy {
    fn fill_random_bytes(&self, output_buffer: &mut [u8]) {
        self.0.lock().unwrap().fill_bytes(output_buffer);
    }
}

/// Returns an environment in which every key, and so every die, follows from `entropy_seed`.
pub fn create_environment(
    clock: &Arc<SimulatedClock>,
    entropy_seed: u64,
) -> ClockAndEntropyEnvironment {
    let entropy = SeededEntropy(Mutex::new(ChaCha8Rng::seed_from_u64(entropy_seed)));
    ClockAndEntropyEnvironment { clock: clock.clone(), entropy_source: Arc::new(entropy) }
}
