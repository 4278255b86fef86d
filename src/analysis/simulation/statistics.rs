//! The statistics of a simulation. Floating point here only describes finished battles.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::SimulationParameters;
use crate::format::SeatName;
use crate::rules::{Bot, SideId, SimulationTotals};

/// The z-score of a two-sided 95% confidence interval.
const Z_SCORE_95: f64 = 1.959_964;

/// What `simulate` prints.
#[derive(Debug, PartialEq, Serialize)]
pub struct SimulationStatistics {
    #[serde(rename = "rules")]
    pub rule_set_name: &'static str,
    /// In seat order.
    #[serde(rename = "sides")]
    pub side_names: Vec<SeatName>,
    #[serde(rename = "bots")]
    pub bots_by_side: BTreeMap<SeatName, Bot>,
    pub seed: u64,
    #[serde(rename = "battles")]
    pub battle_count: u64,
    /// Summed over all battles.
    #[serde(rename = "turns")]
    pub total_turn_count: u64,
    #[serde(rename = "wins")]
    pub win_counts: BTreeMap<SeatName, u64>,
    #[serde(rename = "draws")]
    pub draw_count: u64,
    /// The battles that were stopped at [`crate::rules::MAX_SIMULATED_TURN_COUNT`] turns.
    #[serde(rename = "unfinished")]
    pub unfinished_battle_count: u64,
    #[serde(rename = "win_rates")]
    pub win_rate_estimates: BTreeMap<SeatName, RateEstimate>,
    #[serde(rename = "length")]
    pub battle_length_statistics: BattleLengthStatistics,
    /// Sorted by descending frequency.
    #[serde(rename = "endings")]
    pub ending_counts: Vec<BattleEndingCount>,
    #[serde(rename = "losses")]
    pub piece_losses: Vec<PieceTypeLossTotals>,
}

/// A fraction of the battles, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RateEstimate {
    pub rate: f64,
    #[serde(rename = "low")]
    pub lower_bound: f64,
    #[serde(rename = "high")]
    pub upper_bound: f64,
}

/// The distribution of the number of turns in a battle.
#[derive(Debug, PartialEq, Serialize)]
pub struct BattleLengthStatistics {
    #[serde(rename = "mean")]
    pub mean_turn_count: f64,
    #[serde(rename = "shortest")]
    pub min_turn_count: u32,
    #[serde(rename = "p10")]
    pub percentile_10_turn_count: u32,
    #[serde(rename = "median")]
    pub median_turn_count: u32,
    #[serde(rename = "p90")]
    pub percentile_90_turn_count: u32,
    #[serde(rename = "longest")]
    pub max_turn_count: u32,
}

/// The number of battles that ended with one reason and one winner.
#[derive(Debug, PartialEq, Serialize)]
pub struct BattleEndingCount {
    #[serde(rename = "how")]
    pub end_reason: &'static str,
    #[serde(rename = "winner")]
    pub winning_side: Option<SeatName>,
    #[serde(rename = "battles")]
    pub battle_count: u64,
}

/// A side's pieces of one type, summed over all the battles.
#[derive(Debug, PartialEq, Serialize)]
pub struct PieceTypeLossTotals {
    pub side: SeatName,
    #[serde(rename = "type")]
    pub piece_type: String,
    #[serde(rename = "fielded")]
    pub fielded_count: u64,
    #[serde(rename = "lost")]
    pub lost_count: u64,
}

impl RateEstimate {
    /// Estimates the rate of an event that occurred in `occurrence_count` of `battle_count` battles.
    pub fn new(occurrence_count: u64, battle_count: u64) -> Self {
        let (occurrence_count, battle_count) =
            (occurrence_count as f64, battle_count.max(1) as f64);
        let (observed_rate, adjusted_battle_count) =
            (occurrence_count / battle_count, battle_count + Z_SCORE_95 * Z_SCORE_95);
        let interval_centre =
            (occurrence_count + Z_SCORE_95 * Z_SCORE_95 / 2.0) / adjusted_battle_count;
        let interval_half_width = Z_SCORE_95
            * (occurrence_count * (1.0 - observed_rate) + Z_SCORE_95 * Z_SCORE_95 / 4.0).sqrt()
            / adjusted_battle_count;
        Self {
            rate: observed_rate,
            lower_bound: (interval_centre - interval_half_width).clamp(0.0, observed_rate),
            upper_bound: (interval_centre + interval_half_width).clamp(observed_rate, 1.0),
        }
    }
}

impl BattleLengthStatistics {
    fn new(
        battle_counts_by_turn_count: &BTreeMap<u32, u64>,
        total_turn_count: u64,
        simulated_battle_count: u64,
    ) -> Self {
        let find_percentile_turn_count = |requested_percentile: u64| {
            let mut cumulative_battle_count = 0;
            let accumulate_until_percentile = |&(_, battle_count_of_length): &(&u32, &u64)| {
                cumulative_battle_count += battle_count_of_length;
                cumulative_battle_count * 100 >= simulated_battle_count * requested_percentile
            };
            battle_counts_by_turn_count
                .iter()
                .find(accumulate_until_percentile)
                .map_or(0, |(&battle_length, _)| battle_length)
        };
        let [
            min_turn_count,
            percentile_10_turn_count,
            median_turn_count,
            percentile_90_turn_count,
            max_turn_count,
        ] = [0, 10, 50, 90, 100].map(find_percentile_turn_count);
        Self {
            mean_turn_count: total_turn_count as f64 / simulated_battle_count.max(1) as f64,
            min_turn_count,
            percentile_10_turn_count,
            median_turn_count,
            percentile_90_turn_count,
            max_turn_count,
        }
    }
}

impl SimulationStatistics {
    pub(crate) fn new(
        simulation_parameters: &SimulationParameters,
        simulation_totals: &SimulationTotals,
    ) -> Self {
        let (side_names, battle_count) =
            (simulation_parameters.rules_engine.sides(), simulation_parameters.battle_count);
        let count_wins = |winner_side_id: Option<SideId>| -> u64 {
            simulation_totals
                .battle_counts_by_outcome
                .iter()
                .filter(|(ending_key, _)| ending_key.1 == winner_side_id)
                .map(|(_, battle_count)| battle_count)
                .sum()
        };
        let win_counts: BTreeMap<_, _> = SideId::iter_all(side_names.len())
            .map(|side| (side_names[side].clone(), count_wins(Some(side))))
            .collect();
        let total_turn_count = simulation_totals
            .battle_counts_by_turn_count
            .iter()
            .map(|(&turn_count, battle_count)| u64::from(turn_count) * battle_count)
            .sum();
        let ending_counts = simulation_totals.battle_counts_by_outcome.iter().map(
            |(&(end_reason, winner_side_id), &battle_count)| BattleEndingCount {
                end_reason,
                winning_side: winner_side_id.map(|side| side_names[side].clone()),
                battle_count,
            },
        );
        let mut ending_counts: Vec<_> = ending_counts.collect();
        ending_counts.sort_by_key(|ending_count| Reverse(ending_count.battle_count));
        let piece_losses = simulation_totals.summed_initial_piece_counts.iter().map(
            |(side_and_piece_type @ (side, piece_type), &fielded_count)| PieceTypeLossTotals {
                side: side_names[*side].clone(),
                piece_type: piece_type.to_string(),
                fielded_count,
                lost_count: fielded_count
                    - simulation_totals
                        .summed_final_piece_counts
                        .get(side_and_piece_type)
                        .unwrap_or(&0),
            },
        );
        Self {
            rule_set_name: simulation_parameters.rules_engine.get_info().name,
            side_names: side_names.to_vec(),
            bots_by_side: side_names
                .iter()
                .cloned()
                .zip(simulation_parameters.simulation_config.bots_by_side.iter().copied())
                .collect(),
            seed: simulation_parameters.simulation_config.seed,
            battle_count,
            total_turn_count,
            draw_count: count_wins(None),
            unfinished_battle_count: battle_count
                - simulation_totals.battle_counts_by_outcome.values().sum::<u64>(),
            win_rate_estimates: win_counts
                .iter()
                .map(|(side_name, &win_count)| {
                    (side_name.clone(), RateEstimate::new(win_count, battle_count))
                })
                .collect(),
            win_counts,
            battle_length_statistics: BattleLengthStatistics::new(
                &simulation_totals.battle_counts_by_turn_count,
                total_turn_count,
                battle_count,
            ),
            ending_counts,
            piece_losses: piece_losses.collect(),
        }
    }
}
