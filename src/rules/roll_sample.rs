//! The score of a roll, with its distribution under fair dice.

use std::borrow::Cow;
use std::ops::Range;

use crate::dice::{DiceEnumerator, DiceOutcomeProbabilities};
use crate::format::{RolledDie, SeatName};

/// One side's score on one metric, in one roll.
#[derive(Clone, Debug)]
pub struct RollSample {
    pub side_name: SeatName,
    pub metric: RollMetric,
    /// The indices of its dice in the turn's list.
    pub die_index_range: Range<usize>,
    pub actual_score: i64,
    pub score_distribution: DiceOutcomeProbabilities<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RollMetric {
    /// Such as "kills".
    pub name: Cow<'static, str>,
    /// Whether a higher score is known to benefit the side.
    pub is_higher_better: bool,
}

/// All the dice of a turn, and the index range of one roll's dice among them.
#[derive(Clone)]
pub struct RollDiceSlice<'a>(pub &'a [RolledDie], pub Range<usize>);

impl RollDiceSlice<'_> {
    /// Scores the first `N` faces for the side that rolled the die at `owner_die_index`. Later dice
    /// are rerolls, which happen only after a bad result and so would bias the sample.
    pub fn build_score_sample<const N: usize>(
        &self,
        metric_name: &'static str,
        owner_die_index: usize,
        compute_score: impl Fn([u32; N]) -> u32,
    ) -> Option<RollSample> {
        let scored_dice = self.as_slice().first_chunk::<N>()?;
        let score_distribution =
            DiceOutcomeProbabilities::from_dice_enumeration(|dice_enumerator| {
                compute_score(
                    scored_dice.each_ref().map(|die| dice_enumerator.roll_face(die.face_count)),
                )
                .into()
            });
        self.build_sample(
            metric_name,
            owner_die_index,
            compute_score(scored_dice.each_ref().map(|die| die.rolled_face)),
            score_distribution,
        )
    }

    /// Samples how many of the dice reached their recorded threshold for `success_threshold_index`.
    pub fn build_pass_count_sample(
        &self,
        metric_name: &'static str,
        success_threshold_index: usize,
    ) -> Option<RollSample> {
        let get_threshold = |rolled_die: &RolledDie| {
            rolled_die.success_thresholds.get(success_threshold_index).copied().unwrap_or(u32::MAX)
        };
        let count_passes = |same_threshold_dice: &[RolledDie],
                            dice_enumerator: &mut DiceEnumerator| {
            let (die_face_count, failing_face_count) = (
                same_threshold_dice[0].face_count,
                get_threshold(&same_threshold_dice[0]).saturating_sub(1),
            );
            i64::from(dice_enumerator.roll_and_count_passes(
                same_threshold_dice.len() as u32,
                die_face_count.saturating_sub(failing_face_count),
                die_face_count,
            ))
        };
        let same_threshold_groups = self.as_slice().chunk_by(|previous_die, next_die| {
            get_threshold(previous_die) == get_threshold(next_die)
        });
        let score_distribution =
            DiceOutcomeProbabilities::from_dice_enumeration(|dice_enumerator| {
                same_threshold_groups
                    .clone()
                    .map(|same_threshold_dice| count_passes(same_threshold_dice, dice_enumerator))
                    .sum()
            });
        let actual_pass_count =
            self.as_slice().iter().filter(|die| die.rolled_face >= get_threshold(die)).count();
        self.build_sample(metric_name, 0, actual_pass_count as u32, score_distribution)
    }

    /// Samples whether the first die reached its first recorded threshold.
    pub fn build_first_die_pass_sample(&self, metric_name: &'static str) -> Option<RollSample> {
        let success_threshold = *self.as_slice().first()?.success_thresholds.first()?;
        self.build_score_sample(metric_name, 0, |[rolled_face]| {
            (rolled_face >= success_threshold).into()
        })
    }

    fn as_slice(&self) -> &[RolledDie] {
        self.0.get(self.1.clone()).unwrap_or_default()
    }

    fn build_sample(
        &self,
        metric_name: &'static str,
        owner_die_index: usize,
        actual_score: u32,
        score_distribution: DiceOutcomeProbabilities<i64>,
    ) -> Option<RollSample> {
        Some(RollSample {
            side_name: self.as_slice().get(owner_die_index)?.rolling_side.clone()?,
            metric: RollMetric { name: metric_name.into(), is_higher_better: true },
            die_index_range: self.1.clone(),
            actual_score: actual_score.into(),
            score_distribution,
        })
    }
}
