//! Groups that keep only some of their members, whose distributions may all differ.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::One;

use super::distribution::Distribution;
use super::{MAX_OUTCOME_COUNT, OddsError};
use crate::dice::notation::RankedTermGroup;

type WeightsByTotal = BTreeMap<i64, BigUint>;

/// Returns the kept ranks, counted from the end that they are nearer to, and whether that is the highest.
pub fn get_kept_ranks_and_direction(term_group: &RankedTermGroup) -> (Range<usize>, bool) {
    let skipped_count = term_group.drop_lowest_count.min(term_group.drop_highest_count) as usize;
    let is_descending = term_group.drop_highest_count <= term_group.drop_lowest_count;
    (skipped_count..skipped_count + term_group.count_kept_members(), is_descending)
}

/// Visits every outcome of every member in rank order. A state is the set of members that have taken
/// the ranks so far. When the last kept rank is taken, every other member has one of its later outcomes.
pub fn compute_group_distribution(
    term_group: &RankedTermGroup,
    member_distributions: &[Distribution],
) -> Result<Distribution, OddsError> {
    let (kept_ranks, is_descending) = get_kept_ranks_and_direction(term_group);
    let mut sorted_member_outcomes: Vec<_> = (member_distributions.iter().enumerate())
        .flat_map(|(member_index, member_distribution)| {
            member_distribution.0.iter().map(move |(outcome_total, outcome_weight)| {
                (*outcome_total, member_index, outcome_weight)
            })
        })
        .collect();
    sorted_member_outcomes.sort_by_key(
        |&(outcome_total, ..)| if is_descending { -outcome_total } else { outcome_total },
    );
    let mut unvisited_weight_by_member: Vec<_> =
        member_distributions.iter().map(Distribution::get_total_weight).collect();
    // The limit on an expression's length allows fewer than 128 members.
    let mut weights_by_member_mask =
        BTreeMap::from([(0_u128, WeightsByTotal::from([(0, BigUint::one())]))]);
    let mut final_weights = WeightsByTotal::new();
    for (member_total, member_index, member_weight) in sorted_member_outcomes {
        unvisited_weight_by_member[member_index] -= member_weight;
        let masks_without_member: Vec<_> = (weights_by_member_mask.keys().copied())
            .filter(|member_mask| member_mask >> member_index & 1 == 0)
            .collect();
        for source_mask in masks_without_member {
            let (rank_index, destination_mask) =
                (source_mask.count_ones() as usize, source_mask | 1 << member_index);
            let member_total_if_kept =
                if kept_ranks.contains(&rank_index) { member_total } else { 0 };
            let is_last_kept_rank = rank_index + 1 == kept_ranks.end;
            let transition_weight = (unvisited_weight_by_member.iter().enumerate())
                .filter(|(other_index, _)| {
                    is_last_kept_rank && destination_mask >> other_index & 1 == 0
                })
                .fold(member_weight.clone(), |weight_product, (_, unvisited_weight)| {
                    weight_product * unvisited_weight
                });
            let extended_total_weights: Vec<_> = (weights_by_member_mask[&source_mask].iter())
                .map(|(partial_total, partial_total_weight)| {
                    (
                        partial_total + member_total_if_kept,
                        partial_total_weight * &transition_weight,
                    )
                })
                .collect();
            let destination_weights_by_total = match is_last_kept_rank {
                true => &mut final_weights,
                false => weights_by_member_mask.entry(destination_mask).or_default(),
            };
            for (extended_total, extended_weight) in extended_total_weights {
                *destination_weights_by_total.entry(extended_total).or_default() += extended_weight;
            }
        }
    }
    let group_distribution: Distribution = final_weights.into_iter().collect();
    if group_distribution.0.len() > MAX_OUTCOME_COUNT {
        return Err(OddsError::TooManyOutcomes);
    }
    Ok(group_distribution)
}
