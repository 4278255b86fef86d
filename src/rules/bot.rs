//! The bots that every wargame has, and the dice that they and simulations roll.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::side_id::SideId;
use super::traits::Rules;
use crate::format::impl_index;
use crate::input::keywords;

keywords! {
    /// A strategy that generates legal orders for a side.
    Bot, "a bot" {
        /// Follows a few heuristics, with no search.
        Simple = "simple",
        /// Searches with simulated dice. It plays the sides that are assigned to the bot.
        Strong = "strong",
    }
}

impl_index!(SideId => Bot);

impl Bot {
    /// Returns legal orders, which depend only on `state` and the results of `random_number_fn`.
    pub(super) fn choose_orders<R: Rules>(
        self,
        rules: &R,
        state: &R::State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> R::Orders {
        match self {
            Self::Simple => rules.choose_simple_orders(state, side, random_number_fn),
            Self::Strong => rules.choose_strong_orders(state, side, random_number_fn),
        }
    }

    /// Returns the plan for [`Bot::choose_orders`].
    pub(super) fn choose_plan<R: Rules>(
        self,
        rules: &R,
        state: &R::State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> R::Plan {
        match self {
            Self::Simple => rules.choose_simple_plan(state, side, random_number_fn),
            Self::Strong => rules
                .check_orders(
                    state,
                    side,
                    &rules.choose_strong_orders(state, side, random_number_fn),
                )
                .expect("a bot's orders are legal"),
        }
    }
}

/// Returns the dice stream `stream_index` of `seed`. It is fast but predictable, so no real turn is
/// ever played with it.
pub fn make_simulation_roll_fn(seed: u64, stream_index: u64) -> impl FnMut(u32) -> u32 {
    let base_seed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(base_seed.wrapping_add(stream_index));
    move |die_face_count| map_to_die_face(rng.next_u64(), die_face_count)
}

/// Maps uniformly distributed `random_bits` to a face from 1 to `die_face_count`.
pub fn map_to_die_face(random_bits: u64, die_face_count: u32) -> u32 {
    ((u128::from(random_bits) * u128::from(die_face_count)) >> 64) as u32 + 1
}
