//! The distribution of one die of a pool, with its rerolls and extra dice.

use num_bigint::BigUint;

use super::distribution::{Distribution, merge_equal_totals};
use crate::dice::notation::{DicePool, RerollMode, ValueSet};

/// Returns the weight for one throw to end on any of `face_values`, after its rerolls.
pub fn get_values_weight(pool: &DicePool, face_values: &ValueSet) -> u64 {
    let non_rerolled_face_count = face_values.difference(&pool.rerolled_values).len();
    match pool.reroll_mode {
        RerollMode::Once => {
            non_rerolled_face_count * u64::from(pool.side_count)
                + pool.rerolled_values.len() * face_values.len()
        }
        RerollMode::Never | RerollMode::Always => non_rerolled_face_count,
    }
}

pub fn get_total_throw_weight(pool: &DicePool) -> u64 {
    get_values_weight(pool, &pool.get_face_values())
}

/// Returns the weight of one die's rolls whose chain is not truncated.
pub fn compute_untruncated_chains_weight(pool: &DicePool) -> BigUint {
    let raise_to_explosion_limit = |single_throw_weight: u64| {
        BigUint::from(single_throw_weight).pow(pool.get_max_chain_length())
    };
    raise_to_explosion_limit(get_total_throw_weight(pool))
        - raise_to_explosion_limit(get_values_weight(pool, &pool.exploding_values))
}

/// Returns the scores and weights of one throw of `face_subset`, from the lowest face up. With a test,
/// the faces form a few intervals of equal score, however many there are.
fn list_throw_scores(pool: &DicePool, face_subset: &ValueSet) -> Vec<(i64, BigUint)> {
    let (min_face, max_face) = face_subset.get_bounds();
    let is_tested = pool.is_tested_per_throw();
    let mut interval_starts: Vec<_> = if is_tested {
        let (passing_values, failing_values) =
            (pool.get_passing_values(), pool.get_failing_values());
        (passing_values.iter_intervals().chain(failing_values.iter_intervals()))
            .flat_map(|(interval_min, interval_max)| [interval_min, interval_max + 1])
            .collect()
    } else {
        pool.clamp_values(face_subset).iter_values().skip(1).collect()
    };
    interval_starts.retain(|interval_start| (min_face..=max_face).contains(interval_start));
    interval_starts.extend([min_face, max_face + 1]);
    interval_starts.sort_unstable();
    interval_starts.dedup();
    let compute_interval_score_and_weight = |&[interval_start, exclusive_interval_end]: &[i64;
                                                  2]| {
        let start_after_min_max_modifiers = pool.clamp_value(interval_start);
        let interval_faces = face_subset
            .intersection(&ValueSet::from_bounds(interval_start, exclusive_interval_end - 1));
        let interval_score = if is_tested {
            pool.score_value(start_after_min_max_modifiers)
        } else {
            start_after_min_max_modifiers
        };
        (interval_score, get_values_weight(pool, &interval_faces).into())
    };
    interval_starts.array_windows().map(compute_interval_score_and_weight).collect()
}

fn compute_chain_distribution(pool: &DicePool) -> Distribution {
    let possible_face_values = pool.get_values_after_rerolls();
    let non_exploding_scores =
        list_throw_scores(pool, &possible_face_values.difference(&pool.exploding_values));
    let exploding_distribution: Distribution =
        list_throw_scores(pool, &possible_face_values.intersection(&pool.exploding_values))
            .into_iter()
            .collect();
    let last_throw_distribution =
        non_exploding_scores.iter().chain(&exploding_distribution.0).cloned().collect();
    (1..pool.get_max_chain_length()).fold(
        last_throw_distribution,
        |tail_distribution: Distribution, _| {
            // A chain that stops here is weighted by all the outcomes of the throws that it skips.
            let later_throws_total_weight = tail_distribution.get_total_weight();
            let stopped_chain_weights =
                non_exploding_scores.iter().map(|(throw_score, throw_weight)| {
                    (*throw_score, throw_weight * &later_throws_total_weight)
                });
            stopped_chain_weights
                .chain(exploding_distribution.convolve_packed(&tail_distribution).0)
                .collect()
        },
    )
}

/// Returns one die's possible scores and their weights, from the lowest rank up.
pub fn list_score_weights_by_rank(pool: &DicePool) -> Vec<(i64, BigUint)> {
    let mut ranked_score_weights = if pool.can_explode() {
        compute_chain_distribution(pool).0
    } else {
        list_throw_scores(pool, &pool.get_values_after_rerolls())
    };
    if !pool.is_tested_per_throw() {
        ranked_score_weights
            .iter_mut()
            .for_each(|(die_score, _)| *die_score = pool.score_value(*die_score));
    }
    ranked_score_weights.retain(|(_, score_weight)| *score_weight != BigUint::ZERO);
    ranked_score_weights.dedup_by(merge_equal_totals);
    ranked_score_weights
}
