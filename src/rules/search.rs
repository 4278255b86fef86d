//! The strong bot's search, for any game. It starts from baseline orders and optimizes one decision
//! at a time by successive halving: it runs rollouts of the candidates, drops the worse half, and
//! repeats. The budget is counted in rollouts, never in time, so that the same seed produces the
//! same orders on every machine.

use std::cmp::Reverse;

use super::bot::make_simulation_roll_fn;
use super::roll_context::RollContext;
use super::rollout_dice::{ROLLOUT_BATCH_SIZE, RolloutDice};
use super::side_id::SideId;
use super::simulation::play_bot_turns;
use super::traits::{Rules, Verdict};

/// The game-specific part of the search.
pub trait OrderSearchStrategy: Rules {
    /// A part of the orders that can be changed alone, such as one unit's move.
    type Decision;

    /// By how much a candidate's mean score must exceed the baseline's to replace it.
    const MIN_SCORE_IMPROVEMENT: i64 = 0;

    /// Returns the legal orders that the search starts from.
    fn choose_baseline_orders(
        &self,
        state: &Self::State,
        side: SideId,
        random_number_fn: &mut impl FnMut(u32) -> u32,
    ) -> Self::Orders {
        self.choose_simple_orders(state, side, random_number_fn)
    }

    /// Returns the decisions, the most important first, since the rollout budget may run out.
    fn list_decisions(&self, state: &Self::State, side: SideId) -> Vec<Self::Decision>;

    /// Returns variants of `baseline_orders` that differ in `decision`. The search drops illegal ones.
    fn list_candidate_orders(
        &self,
        state: &Self::State,
        side: SideId,
        baseline_orders: &Self::Orders,
        decision: &Self::Decision,
    ) -> Vec<Self::Orders>;

    /// Returns how many rollouts one turn may use. Larger battles get fewer.
    fn get_rollout_budget(&self, state: &Self::State) -> usize;

    /// Runs one rollout of `side_and_plan` with the dice of `roll_context`, and scores it for its side.
    fn run_rollout(
        &self,
        state: &Self::State,
        side_and_plan: &(SideId, Self::Plan),
        random_number_fn: &mut impl FnMut(u32) -> u32,
        roll_context: &mut impl RollContext<Self::Event>,
    ) -> i64;
}

/// For alternating turns: returns the state after `side_and_plan` and `turn_count` simple-bot turns.
pub fn play_simple_bot_rollout<R: Rules>(
    rules: &R,
    start_state: &R::State,
    side_and_plan: &(SideId, R::Plan),
    turn_count: u32,
    random_number_fn: &mut impl FnMut(u32) -> u32,
    roll_context: &mut impl RollContext<R::Event>,
) -> R::State {
    let mut choose_plan = |rollout_state: &R::State, side| {
        rules.choose_simple_plan(rollout_state, side, random_number_fn)
    };
    play_rollout_with_planner(
        rules,
        start_state,
        side_and_plan,
        turn_count,
        &mut choose_plan,
        roll_context,
    )
}

/// [`play_simple_bot_rollout`], with `choose_plan` instead of the simple bot.
pub fn play_rollout_with_planner<R: Rules>(
    rules: &R,
    start_state: &R::State,
    side_and_plan: &(SideId, R::Plan),
    turn_count: u32,
    choose_plan: &mut impl FnMut(&R::State, SideId) -> R::Plan,
    roll_context: &mut impl RollContext<R::Event>,
) -> R::State {
    let mut rollout_state = start_state.clone();
    rules.play_turn(&mut rollout_state, std::slice::from_ref(side_and_plan), roll_context);
    play_bot_turns(
        rules,
        &mut rollout_state,
        turn_count,
        choose_plan,
        &mut Vec::new(),
        roll_context,
    );
    rollout_state
}

/// Returns 1 if `side` has won, -1 if it has lost, and otherwise 0.
pub fn score_win_or_loss<R: Rules>(rules: &R, state: &R::State, side: SideId) -> i64 {
    match rules.get_verdict(state) {
        Some(Verdict::Won(winning_side)) if winning_side == side => 1,
        Some(Verdict::Won(_)) => -1,
        Some(Verdict::Drawn) | None => 0,
    }
}

/// Returns the best orders that the search finds. All its dice are seeded from `random_number_fn`.
pub fn search_best_orders<R: OrderSearchStrategy>(
    rules: &R,
    state: &R::State,
    side: SideId,
    random_number_fn: &mut impl FnMut(u32) -> u32,
) -> R::Orders {
    let rollout_seed = (0..4)
        .fold(0, |partial_seed, _| partial_seed << 16 | u64::from(random_number_fn(1 << 16) - 1));
    let mut order_search = OrderSearch {
        rules,
        state,
        seed: rollout_seed,
        used_batch_count: 0,
        remaining_rollout_count: rules.get_rollout_budget(state),
    };
    let (mut best_orders, decisions) = (
        rules.choose_baseline_orders(state, side, random_number_fn),
        rules.list_decisions(state, side),
    );
    for (decision_index, decision) in decisions.iter().enumerate() {
        if order_search.remaining_rollout_count == 0 {
            break;
        }
        let mut distinct_orders = vec![best_orders];
        for candidate_orders in
            rules.list_candidate_orders(state, side, &distinct_orders[0], decision)
        {
            if !distinct_orders.contains(&candidate_orders) {
                distinct_orders.push(candidate_orders);
            }
        }
        let legal_candidates = distinct_orders.into_iter().filter_map(|unchecked_orders| {
            let side_and_plan = (side, rules.check_orders(state, side, &unchecked_orders).ok()?);
            Some(SearchCandidate { orders: unchecked_orders, side_and_plan, total_score: 0 })
        });
        best_orders = order_search.select_best_candidate(
            legal_candidates.collect(),
            order_search.remaining_rollout_count / (decisions.len() - decision_index),
        );
    }
    best_orders
}

struct SearchCandidate<R: Rules> {
    orders: R::Orders,
    side_and_plan: (SideId, R::Plan),
    /// The sum of the scores of its rollouts.
    total_score: i64,
}

struct OrderSearch<'a, R: Rules> {
    rules: &'a R,
    state: &'a R::State,
    seed: u64,
    /// The batches of dice used so far. Each halving round has new ones, which its candidates share.
    used_batch_count: u64,
    /// The number of rollouts left.
    remaining_rollout_count: usize,
}

impl<R: OrderSearchStrategy> OrderSearch<'_, R> {
    /// Runs about `rollout_budget` rollouts. The first candidate is the baseline, kept until the last round.
    fn select_best_candidate(
        &mut self,
        mut search_candidates: Vec<SearchCandidate<R>>,
        rollout_budget: usize,
    ) -> R::Orders {
        let halving_round_count = search_candidates.len().next_power_of_two().ilog2() as usize;
        while search_candidates.len() > 1 {
            let batches_per_candidate = (rollout_budget
                / (halving_round_count * search_candidates.len() * ROLLOUT_BATCH_SIZE))
                .max(1);
            for _ in 0..batches_per_candidate {
                self.used_batch_count += 1;
                search_candidates.iter_mut().for_each(|search_candidate| {
                    search_candidate.total_score +=
                        self.run_rollout_batch(&search_candidate.side_and_plan)
                });
            }
            self.remaining_rollout_count = self.remaining_rollout_count.saturating_sub(
                batches_per_candidate * ROLLOUT_BATCH_SIZE * search_candidates.len(),
            );
            search_candidates[0].total_score +=
                R::MIN_SCORE_IMPROVEMENT * (batches_per_candidate * ROLLOUT_BATCH_SIZE) as i64;
            let sort_start_index = usize::from(search_candidates.len() > 2);
            search_candidates[sort_start_index..]
                .sort_by_key(|search_candidate| Reverse(search_candidate.total_score));
            search_candidates.truncate(search_candidates.len().div_ceil(2));
        }
        search_candidates.pop().expect("the baseline orders are legal").orders
    }

    fn run_rollout_batch(&self, side_and_plan: &(SideId, R::Plan)) -> i64 {
        let score_rollout = |rollout_index: usize| {
            let mut random_number_fn = make_simulation_roll_fn(
                self.seed,
                self.used_batch_count * ROLLOUT_BATCH_SIZE as u64 + rollout_index as u64,
            );
            let mut roll_context =
                RolloutDice::new(self.seed.wrapping_add(self.used_batch_count), rollout_index);
            self.rules.run_rollout(
                self.state,
                side_and_plan,
                &mut random_number_fn,
                &mut roll_context,
            )
        };
        (0..ROLLOUT_BATCH_SIZE).map(score_rollout).sum()
    }
}
