//! Pools that keep only some of their dice. `ranked_score_weights` describes one die.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::One;

use super::distribution::Distribution;
use super::series::{compute_weight_differences, convolve_die};

type WeightsByTotal = BTreeMap<i64, BigUint>;

/// Returns the binomial coefficients C(`item_count`, k), for k from 0 to `item_count`.
fn compute_binomial_coefficients(item_count: u32) -> Vec<BigUint> {
    let mut coefficients = vec![BigUint::one()];
    for chosen_count in 0..item_count {
        coefficients.push(
            &coefficients[chosen_count as usize] * (item_count - chosen_count) / (chosen_count + 1),
        );
    }
    coefficients
}

/// Returns the distribution when the last `kept_count` of `die_count` dice in rank order are kept.
///
/// Each rank in turn is taken as that of the worst die kept. Fewer than `kept_count` dice beat it,
/// and are any roll of the better ranks; the other kept dice tie with it. Horner's rule sums those
/// cases, from the maximum number of better dice to none.
pub fn compute_keep_top_distribution(
    ranked_score_weights: &[(i64, BigUint)],
    die_count: u32,
    kept_count: u32,
) -> Distribution {
    let (dropped_count, binomial_coefficients) =
        (die_count - kept_count, compute_binomial_coefficients(die_count));
    let (mut weights_by_total, mut worse_ranks_weight) = (WeightsByTotal::new(), BigUint::ZERO);
    for (rank_index, (rank_score, rank_weight)) in ranked_score_weights.iter().enumerate() {
        let better_ranks =
            if kept_count > 1 { &ranked_score_weights[rank_index + 1..] } else { &[] };
        let better_score_margin_distribution: Distribution = better_ranks
            .iter()
            .map(|(better_score, score_weight)| (better_score - rank_score, score_weight.clone()))
            .collect();
        let (weight_differences, not_better_weight) = (
            compute_weight_differences(&better_score_margin_distribution),
            &worse_ranks_weight + rank_weight,
        );
        // The weights for at most, and exactly, `dropped_count` worse dice among those not better.
        let (mut at_most_worse_weight, mut exactly_worse_weight) =
            (not_better_weight.pow(dropped_count), worse_ranks_weight.pow(dropped_count));
        // The weights of consecutive totals from `min_total_offset`, relative to `kept_count` ties.
        let (mut consecutive_weights, mut min_total_offset) = (Vec::new(), 0);
        for not_better_dice_count in dropped_count + 1..=die_count {
            at_most_worse_weight = at_most_worse_weight * &not_better_weight
                - &exactly_worse_weight * &worse_ranks_weight;
            exactly_worse_weight = exactly_worse_weight * rank_weight * not_better_dice_count
                / (not_better_dice_count - dropped_count);
            if !consecutive_weights.is_empty() {
                (consecutive_weights, min_total_offset) = (
                    convolve_die(&consecutive_weights, &weight_differences),
                    min_total_offset + better_score_margin_distribution.get_min_total(),
                );
            }
            consecutive_weights.splice(..0, vec![BigUint::ZERO; min_total_offset.max(0) as usize]);
            min_total_offset = min_total_offset.min(0);
            consecutive_weights.resize(
                consecutive_weights.len().max(1 + -min_total_offset as usize),
                BigUint::ZERO,
            );
            consecutive_weights[-min_total_offset as usize] +=
                &at_most_worse_weight * &binomial_coefficients[not_better_dice_count as usize];
        }
        for (kept_dice_total, outcome_weight) in
            (rank_score * i64::from(kept_count) + min_total_offset..).zip(consecutive_weights)
        {
            *weights_by_total.entry(kept_dice_total).or_default() += outcome_weight;
        }
        worse_ranks_weight = not_better_weight;
    }
    weights_by_total.into_iter().collect()
}

/// Returns the distribution when the dice at `kept_index_range` in rank order are kept, rank by rank.
pub fn compute_keep_middle_distribution(
    ranked_score_weights: &[(i64, BigUint)],
    die_count: u32,
    kept_index_range: Range<u32>,
) -> Distribution {
    let pascal_triangle: Vec<_> = (0..=die_count).map(compute_binomial_coefficients).collect();
    // The weight of each total so far, indexed by the number of dice that have been assigned a rank.
    let mut weights_by_assigned_count = vec![WeightsByTotal::new(); die_count as usize + 1];
    weights_by_assigned_count[0].insert(0, BigUint::one());
    for (rank_score, rank_weight) in ranked_score_weights {
        for assigned_dice_count in (0..die_count).rev() {
            let (source_weight_maps, target_weight_maps) =
                weights_by_assigned_count.split_at_mut(assigned_dice_count as usize + 1);
            let mut tied_dice_weight = BigUint::one();
            for (added_dice_count, weights_by_total) in (1..).zip(target_weight_maps) {
                tied_dice_weight *= rank_weight;
                let weight_multiplier = &tied_dice_weight
                    * &pascal_triangle[(die_count - assigned_dice_count) as usize]
                        [added_dice_count as usize];
                let newly_kept_count = (assigned_dice_count + added_dice_count)
                    .min(kept_index_range.end)
                    .saturating_sub(assigned_dice_count.max(kept_index_range.start));
                for (partial_total, partial_total_weight) in
                    &source_weight_maps[assigned_dice_count as usize]
                {
                    *weights_by_total
                        .entry(partial_total + rank_score * i64::from(newly_kept_count))
                        .or_default() += partial_total_weight * &weight_multiplier;
                }
            }
        }
    }
    weights_by_assigned_count.pop().into_iter().flatten().collect()
}
