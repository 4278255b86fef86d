//! Dice from a seed. `rand`'s ranges and shuffles change between its releases, so none is used.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::hexadecimal::Digest;

/// The maximum number of sides on a die.
pub const MAX_DIE_SIDE_COUNT: u32 = 1_000_000;

/// One turn's dice: the ChaCha20 keystream of its seed, read as little-endian 32-bit words.
pub struct DiceStream {
    keystream: ChaCha20Rng,
}

impl DiceStream {
    /// Returns the stream whose key is `seed`.
    pub fn new(seed: Digest) -> Self {
        Self { keystream: ChaCha20Rng::from_seed(seed.0) }
    }

    /// Returns the next die's face. If `side_count` is below 2, returns 1 and consumes nothing.
    pub fn roll_die(&mut self, side_count: u32) -> u32 {
        self.roll_die_and_get_word(side_count).0
    }

    /// Returns the next die's face, and the keystream word that produced it.
    pub fn roll_die_and_get_word(&mut self, side_count: u32) -> (u32, u32) {
        if side_count < 2 {
            return (1, 0);
        }
        // Words past the last multiple of `side_count` would bias the result toward low faces.
        let rejection_threshold = (1 << 32) - (1 << 32) % u64::from(side_count);
        loop {
            let keystream_word = self.keystream.next_u32();
            if u64::from(keystream_word) < rejection_threshold {
                return (keystream_word % side_count + 1, keystream_word);
            }
        }
    }

    /// Returns how many keystream words have been read, including rejected ones.
    pub fn count_words_read(&self) -> u64 {
        self.keystream.get_word_pos() as u64
    }
}

/// Shuffles `items` by Fisher-Yates. `roll_die(n)` returns a face from 1 to `n`.
pub fn shuffle_items<T>(items: &mut [T], mut roll_die: impl FnMut(u32) -> u32) {
    for remaining_count in (2..=items.len()).rev() {
        items.swap(remaining_count - 1, roll_die(remaining_count as u32) as usize - 1);
    }
}
