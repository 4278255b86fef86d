//! The dice of the strong bot's rollouts. Each is fair, but they are stratified to reduce variance,
//! so that a few rollouts can distinguish a good candidate from a lucky one.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::bot::map_to_die_face;
use super::roll_context::{RollContext, RollSideAndPurpose};

/// The number of rollouts that share a seed. Over a batch, each d6 shows every face once.
pub const ROLLOUT_BATCH_SIZE: usize = 6;

/// Each side has a stream of dice for each purpose. A candidate that causes one more attack thus
/// leaves the initiative rolls, and the enemy's attack rolls, unchanged.
pub struct RolloutDice {
    seed: u64,
    /// Added to every random value, to select this rollout's stratum.
    stratum_offset: u64,
    /// The number of dice rolled so far in each stream.
    roll_counts_by_stream: [u32; 256],
}

impl RolloutDice {
    /// Returns the dice of rollout `stratum_index` in the batch of `seed`.
    pub fn new(seed: u64, stratum_index: usize) -> Self {
        Self {
            seed,
            stratum_offset: u64::MAX / ROLLOUT_BATCH_SIZE as u64 * stratum_index as u64,
            roll_counts_by_stream: [0; 256],
        }
    }
}

impl<Event> RollContext<Event> for RolloutDice {
    fn roll_die(
        &mut self,
        die_face_count: u32,
        _: &[u32],
        RollSideAndPurpose(side, purpose_label): RollSideAndPurpose,
    ) -> u32 {
        let dice_stream_id = purpose_label.bytes().fold(
            side.map_or(0, |side| side.index() as u8 + 1),
            |partial_hash, purpose_label_byte| {
                partial_hash.wrapping_mul(31).wrapping_add(purpose_label_byte)
            },
        );
        let stream_roll_count = &mut self.roll_counts_by_stream[usize::from(dice_stream_id)];
        *stream_roll_count += 1;
        let die_seed =
            self.seed ^ u64::from(dice_stream_id) << 56 ^ u64::from(*stream_roll_count) << 32;
        map_to_die_face(
            Xoshiro256PlusPlus::seed_from_u64(die_seed)
                .next_u64()
                .wrapping_add(self.stratum_offset),
            die_face_count,
        )
    }

    fn emit_event(&mut self, _: Event) {}
}
