//! The operating system's clock and random number generator.

use std::sync::Arc;

use crate::env::{Clock, ClockAndEntropyEnvironment, EntropySource};

struct SystemClockAndEntropy;

impl Clock for SystemClockAndEntropy {
    fn get_unix_time(&self) -> i64 {
        jiff::Timestamp::now().as_second()
    }

    fn sleep_seconds(&self, seconds: u32) {
        std::thread::sleep(std::time::Duration::from_secs(seconds.into()));
    }
}

impl EntropySource for SystemClockAndEntropy {
    fn fill_random_bytes(&self, output_bytes: &mut [u8]) {
        rand::fill(output_bytes);
    }
}

pub fn get_system_clock_and_entropy() -> ClockAndEntropyEnvironment {
    ClockAndEntropyEnvironment {
        clock: Arc::new(SystemClockAndEntropy),
        entropy_source: Arc::new(SystemClockAndEntropy),
    }
}
