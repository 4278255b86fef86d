//! Simulates battles between bots with the real rule code, and keeps only aggregate results.

use std::collections::BTreeMap;
use std::ops::Range;

use super::bot::{Bot, make_simulation_roll_fn};
use super::identifier::Identifier;
use super::roll_context::{DiscardingContext, RollContext};
use super::side_id::SideId;
use super::traits::{Rules, Verdict};
use crate::format::RawJson;

/// A battle is aborted after this many turns, since a round limit may be a million.
pub const MAX_SIMULATED_TURN_COUNT: u32 = 2000;

/// The parameters of a simulation. A battle's dice depend only on `seed` and the battle's number.
pub struct SimulationConfig<'a> {
    /// If `None`, each battle rolls its own set-up.
    pub start_position: Option<&'a RawJson>,
    /// One for each side.
    pub bots_by_side: &'a [Bot],
    pub seed: u64,
}

/// The results of some battles. It contains only sums, so the order of merging cannot matter.
#[derive(Debug, Default, PartialEq)]
pub struct SimulationTotals {
    /// How many battles took each number of turns.
    pub battle_counts_by_turn_count: BTreeMap<u32, u64>,
    /// How many battles had each end reason and winner, if any. The rest were aborted.
    pub battle_counts_by_outcome: BTreeMap<(&'static str, Option<SideId>), u64>,
    /// How many of each side's pieces of each type began the battles.
    pub summed_initial_piece_counts: BTreeMap<(SideId, Identifier), u64>,
    /// How many of those pieces were still in play at the end.
    pub summed_final_piece_counts: BTreeMap<(SideId, Identifier), u64>,
}

impl SimulationTotals {
    /// Returns the sum of these totals and `other_totals`.
    pub fn merge(mut self, other_totals: Self) -> Self {
        fn add_counts<Key: Ord>(
            total_counts: &mut BTreeMap<Key, u64>,
            added_counts: BTreeMap<Key, u64>,
        ) {
            added_counts.into_iter().for_each(|(count_key, added_count)| {
                *total_counts.entry(count_key).or_default() += added_count
            });
        }
        add_counts(&mut self.battle_counts_by_turn_count, other_totals.battle_counts_by_turn_count);
        add_counts(&mut self.battle_counts_by_outcome, other_totals.battle_counts_by_outcome);
        add_counts(&mut self.summed_initial_piece_counts, other_totals.summed_initial_piece_counts);
        add_counts(&mut self.summed_final_piece_counts, other_totals.summed_final_piece_counts);
        self
    }
}

/// Simulates the battles that have `battle_numbers`.
pub(super) fn simulate_battles<R: Rules>(
    rules: &R,
    start_state: Option<&R::State>,
    SimulationConfig { bots_by_side, seed, .. }: &SimulationConfig,
    battle_numbers: Range<u64>,
) -> SimulationTotals {
    let (mut totals, mut plan_buffer) = (SimulationTotals::default(), Vec::new());
    let add_piece_counts = |piece_count_totals: &mut BTreeMap<_, u64>, battle_state: &R::State| {
        for side in SideId::iter_all(bots_by_side.len()) {
            for (piece_type, piece_count) in rules.count_side_pieces_by_type(battle_state, side) {
                *piece_count_totals.entry((side, piece_type)).or_default() +=
                    u64::from(piece_count);
            }
        }
    };
    for battle_number in battle_numbers {
        let (mut roll_context, mut random_number_fn) = (
            DiscardingContext(make_simulation_roll_fn(*seed, 2 * battle_number)),
            make_simulation_roll_fn(*seed, 2 * battle_number + 1),
        );
        let mut simulated_battle_state =
            start_state.cloned().unwrap_or_else(|| rules.create_initial_state(&mut roll_context));
        add_piece_counts(&mut totals.summed_initial_piece_counts, &simulated_battle_state);
        let mut choose_plan = |current_battle_state: &R::State, side_due_to_order: SideId| {
            bots_by_side[side_due_to_order].choose_plan(
                rules,
                current_battle_state,
                side_due_to_order,
                &mut random_number_fn,
            )
        };
        let battle_turn_count = play_bot_turns(
            rules,
            &mut simulated_battle_state,
            MAX_SIMULATED_TURN_COUNT,
            &mut choose_plan,
            &mut plan_buffer,
            &mut roll_context,
        );
        add_piece_counts(&mut totals.summed_final_piece_counts, &simulated_battle_state);
        *totals.battle_counts_by_turn_count.entry(battle_turn_count).or_default() += 1;
        if let Some((verdict, end_reason)) = rules
            .get_verdict(&simulated_battle_state)
            .zip(rules.get_end_reason(&simulated_battle_state))
        {
            let winning_side = if let Verdict::Won(side) = verdict { Some(side) } else { None };
            *totals.battle_counts_by_outcome.entry((end_reason, winning_side)).or_default() += 1;
        }
    }
    totals
}

/// Plays up to `max_turn_count` turns with plans from `choose_plan`, and returns the number played.
/// `plan_buffer` is a scratch buffer.
pub fn play_bot_turns<R: Rules>(
    rules: &R,
    state: &mut R::State,
    max_turn_count: u32,
    choose_plan: &mut impl FnMut(&R::State, SideId) -> R::Plan,
    plan_buffer: &mut Vec<(SideId, R::Plan)>,
    roll_context: &mut impl RollContext<R::Event>,
) -> u32 {
    for turn_index in 0..max_turn_count {
        if rules.get_verdict(state).is_some() {
            return turn_index;
        }
        plan_buffer.clear();
        plan_buffer
            .extend(rules.list_due_sides(state).map(|side| (side, choose_plan(state, side))));
        rules.play_turn(state, plan_buffer, roll_context);
    }
    max_turn_count
}
