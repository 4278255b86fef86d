//! Dice statistics for each side over one or more games, compared with fair dice.

mod face_frequencies;
mod samples;
mod score_total;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;

pub use self::face_frequencies::FaceFrequencies;
pub use self::samples::list_roll_samples;
use self::samples::read_turn_dice_and_samples;
pub use self::score_total::ScoreSumStatistics;
use crate::dice::FloatProbability;
use crate::document::sanitize_user_text;
use crate::format::{RolledDie, SeatName};
use crate::game::{Error, Game};
use crate::rules::{RollMetric, RollSample};

/// The maximum probability that fair dice are flagged, however many tests a report contains.
pub const SIGNIFICANCE_LEVEL: FloatProbability = FloatProbability(0.01);

/// Collects rolls by the name of the player or side that rolled them.
#[derive(Default)]
pub struct DiceStatisticsAccumulator(BTreeMap<String, SideRollTallies>);

#[derive(Default)]
struct SideRollTallies {
    /// The number of rolls of each face, for each die size.
    face_counts_by_die_size: BTreeMap<u32, BTreeMap<u32, u64>>,
    samples_by_metric: BTreeMap<RollMetric, Vec<RollSample>>,
}

#[derive(Serialize)]
pub struct DiceStatistics {
    #[serde(rename = "sides")]
    pub side_statistics: Vec<SideDiceStatistics>,
    /// The number of statistical tests in the report.
    #[serde(rename = "figures")]
    pub statistical_test_count: usize,
    /// An upper bound on the probability that fair dice produce a test result as extreme as the
    /// most extreme one here.
    #[serde(rename = "as_extreme")]
    pub adjusted_p_value: FloatProbability,
    #[serde(rename = "flagged")]
    pub is_significant: bool,
}

#[derive(Serialize)]
pub struct SideDiceStatistics {
    #[serde(rename = "name")]
    pub roller_name: String,
    #[serde(rename = "faces")]
    pub face_frequencies: Vec<FaceFrequencies>,
    #[serde(rename = "measures")]
    pub score_sum_statistics: Vec<ScoreSumStatistics>,
}

impl DiceStatisticsAccumulator {
    /// Adds the rolls of an audited game. A side is listed under its player's name, if it has one,
    /// so that a player's games are summed whichever side they played.
    ///
    /// # Errors
    /// If a turn's records are corrupt.
    pub fn add_game_rolls(&mut self, game: &Game) -> Result<(), Error> {
        let game_seats = game.turn().seats();
        let get_roller_name = |side: &SeatName| {
            let player_name = game_seats
                .iter()
                .find(|game_seat| game_seat.name == *side)
                .and_then(|game_seat| game_seat.player.as_ref());
            player_name.map_or_else(
                || game.get_seat_display_name(side),
                |player_name| sanitize_user_text(player_name),
            )
        };
        let roll_samples_per_turn = (1..=game.log().closed())
            .into_par_iter()
            .map(|turn_number| read_turn_dice_and_samples(game, turn_number));
        for (turn_dice, roll_samples) in roll_samples_per_turn
            .collect::<Result<Vec<_>, _>>()
            .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?
        {
            self.add_turn_rolls(&turn_dice, roll_samples, get_roller_name);
        }
        Ok(())
    }

    /// Adds one turn's rolls. The dice of shuffles and draws are excluded, whatever their size.
    pub fn add_turn_rolls(
        &mut self,
        turn_dice: &[RolledDie],
        roll_samples: Vec<RollSample>,
        get_roller_name: impl Fn(&SeatName) -> String,
    ) {
        let sampled_dice = roll_samples
            .iter()
            .flat_map(|roll_sample| turn_dice.get(roll_sample.die_index_range.clone()))
            .flatten();
        let counted_die_sizes: BTreeSet<_> =
            sampled_dice.map(|sampled_die| sampled_die.face_count).chain([6]).collect();
        let is_counted_die = |die: &&RolledDie| {
            counted_die_sizes.contains(&die.face_count)
                && !["draw", "shuffle"].contains(&&*die.purpose)
        };
        for rolled_die in turn_dice.iter().filter(is_counted_die) {
            let Some(side) = &rolled_die.rolling_side else { continue };
            let counts_by_face = self
                .0
                .entry(get_roller_name(side))
                .or_default()
                .face_counts_by_die_size
                .entry(rolled_die.face_count)
                .or_default();
            *counts_by_face.entry(rolled_die.rolled_face).or_default() += 1;
        }
        for roll_sample in roll_samples {
            let samples_by_metric = &mut self
                .0
                .entry(get_roller_name(&roll_sample.side_name))
                .or_default()
                .samples_by_metric;
            samples_by_metric.entry(roll_sample.metric.clone()).or_default().push(roll_sample);
        }
    }

    pub fn compute_statistics(&self) -> DiceStatistics {
        let compute_side_statistics =
            |(roller_name, side_rolls): (&String, &SideRollTallies)| SideDiceStatistics {
                roller_name: roller_name.clone(),
                face_frequencies: side_rolls
                    .face_counts_by_die_size
                    .iter()
                    .map(|(&face_count, counts_by_face)| {
                        FaceFrequencies::from_face_counts(face_count, counts_by_face)
                    })
                    .collect(),
                score_sum_statistics: side_rolls
                    .samples_by_metric
                    .par_iter()
                    .map(|(roll_metric, roll_samples)| {
                        ScoreSumStatistics::new(roll_metric, roll_samples)
                    })
                    .collect(),
            };
        let side_statistics: Vec<_> = self.0.iter().map(compute_side_statistics).collect();
        let test_count = side_statistics.iter().flat_map(SideDiceStatistics::list_p_values).count();
        let min_p_value =
            side_statistics.iter().flat_map(SideDiceStatistics::list_p_values).fold(1.0, f64::min);
        // The Bonferroni correction, which is valid however the tests depend on each other.
        let adjusted_p_value = FloatProbability((min_p_value * test_count.max(1) as f64).min(1.0));
        DiceStatistics {
            side_statistics,
            statistical_test_count: test_count,
            adjusted_p_value,
            is_significant: adjusted_p_value < SIGNIFICANCE_LEVEL,
        }
    }
}

impl SideDiceStatistics {
    /// Returns the p-value of each test: the probability that fair dice deviate at least as far.
    fn list_p_values(&self) -> impl Iterator<Item = f64> {
        let uniformity_p_values = self
            .face_frequencies
            .iter()
            .filter_map(|face_frequencies| Some(face_frequencies.p_value?.0));
        uniformity_p_values
            .chain(self.score_sum_statistics.iter().map(ScoreSumStatistics::compute_p_value))
    }
}
