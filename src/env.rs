//! The clock and the source of randomness. Code below `storage` receives both as parameters, so
//! that tests can run it on simulated time and fixed dice.

use std::sync::Arc;

pub trait Clock: Send + Sync {
    /// Returns the number of seconds since the Unix epoch.
    fn get_unix_time(&self) -> i64;

    /// Blocks until `seconds` have passed on this clock.
    fn sleep_seconds(&self, seconds: u32);
}

/// Generates secrets, so outside tests it must be cryptographically secure.
pub trait EntropySource: Send + Sync {
    fn fill_random_bytes(&self, output_bytes: &mut [u8]);
}

#[derive(Clone)]
pub struct ClockAndEntropyEnvironment {
    pub clock: Arc<dyn Clock>,
    pub entropy_source: Arc<dyn EntropySource>,
}

impl ClockAndEntropyEnvironment {
    pub fn generate_random_bytes<const N: usize>(&self) -> [u8; N] {
        let mut random_bytes = [0; N];
        self.entropy_source.fill_random_bytes(&mut random_bytes);
        random_bytes
    }
}
