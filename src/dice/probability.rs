//! Floating-point probabilities, for displaying odds. They decide no outcome.

use std::collections::BTreeMap;
use std::fmt;

/// A probability. It prints as a percentage, and as 0% or 100% only if impossible or certain.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, serde::Serialize)]
pub struct FloatProbability(pub f64);

impl FloatProbability {
    pub fn is_possible(self) -> bool {
        self.0 > 0.0
    }

    /// Returns text such as "23% of the time" or "about 1 time in 1,300".
    pub fn describe_frequency(self) -> String {
        if self.0 >= 0.01 || !self.is_possible() {
            return format!("{self} of the time");
        } else if self.0 < 1e-6 {
            return "less than 1 time in a million".into();
        }
        let reciprocal = self.0.recip();
        let rounding_step = 10_f64.powf(reciprocal.log10().floor() - 1.0);
        format!("about 1 time in {:.0}", (reciprocal / rounding_step).round() * rounding_step)
    }
}

impl fmt::Display for FloatProbability {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A sum of many probabilities can be this far below 1 through rounding error alone.
        const ROUNDING_TOLERANCE: f64 = 1e-12;
        match (100.0 * self.0).round() {
            ..1.0 if self.is_possible() => f.write_str("under 1%"),
            100.0.. if self.0 < 1.0 - ROUNDING_TOLERANCE => f.write_str("over 99%"),
            percent => write!(f, "{:.0}%", percent.abs()),
        }
    }
}

/// Every outcome of some dice, in ascending order, with its probability.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceOutcomeProbabilities<T>(pub Vec<(T, f64)>);

impl<T: Ord> DiceOutcomeProbabilities<T> {
    /// Calls `compute_outcome` once for each combination of its dice.
    pub fn from_dice_enumeration(
        mut compute_outcome: impl FnMut(&mut DiceEnumerator) -> T,
    ) -> Self {
        let (mut dice_enumerator, mut probabilities_by_outcome) =
            (DiceEnumerator::default(), BTreeMap::new());
        loop {
            (dice_enumerator.current_branch_depth, dice_enumerator.path_probability) = (0, 1.0);
            let outcome = compute_outcome(&mut dice_enumerator);
            *probabilities_by_outcome.entry(outcome).or_insert(0.0) +=
                dice_enumerator.path_probability;
            if !dice_enumerator.advance_path() {
                return Self(
                    probabilities_by_outcome
                        .into_iter()
                        .filter(|&(_, probability)| probability > 0.0)
                        .collect(),
                );
            }
        }
    }

    pub fn sum_probability_where(&self, predicate: impl Fn(&T) -> bool) -> FloatProbability {
        FloatProbability(
            self.0
                .iter()
                .filter(|(outcome, _)| predicate(outcome))
                .map(|(_, probability)| probability)
                .sum(),
        )
    }

    pub fn compute_mean(&self, get_score: impl Fn(&T) -> i64) -> f64 {
        self.0.iter().map(|(outcome, probability)| get_score(outcome) as f64 * probability).sum()
    }
}

/// A dice source that enumerates every combination of results, depth first.
#[derive(Default)]
pub struct DiceEnumerator {
    /// For each branch point, the index of the current branch and of the last branch.
    branch_path: Vec<(u32, u32)>,
    current_branch_depth: usize,
    path_probability: f64,
}

impl DiceEnumerator {
    /// Returns one die's face in the current combination.
    pub fn roll_face(&mut self, side_count: u32) -> u32 {
        self.path_probability /= f64::from(side_count);
        self.select_branch(side_count - 1) + 1
    }

    /// Returns how many of `die_count` dice pass, if each passes on `passing_face_count` of
    /// `side_count` faces. It branches only on the number of passes, to keep the enumeration small.
    pub fn roll_and_count_passes(
        &mut self,
        die_count: u32,
        passing_face_count: u32,
        side_count: u32,
    ) -> u32 {
        if passing_face_count == 0 || passing_face_count == side_count {
            return die_count * passing_face_count.min(1);
        }
        let (passed_dice_count, pass_probability) =
            (self.select_branch(die_count), f64::from(passing_face_count) / f64::from(side_count));
        let binomial_probability_factors = (0..passed_dice_count).map(|factor_index| {
            f64::from(die_count - factor_index) / f64::from(factor_index + 1) * pass_probability
        });
        self.path_probability *= binomial_probability_factors.product::<f64>()
            * (1.0 - pass_probability).powi((die_count - passed_dice_count) as i32);
        passed_dice_count
    }

    fn select_branch(&mut self, last_branch_index: u32) -> u32 {
        if self.current_branch_depth == self.branch_path.len() {
            self.branch_path.push((0, last_branch_index));
        }
        self.current_branch_depth += 1;
        self.branch_path[self.current_branch_depth - 1].0
    }

    fn advance_path(&mut self) -> bool {
        while self
            .branch_path
            .pop_if(|(current_branch_index, last_branch_index)| {
                current_branch_index == last_branch_index
            })
            .is_some()
        {}
        self.branch_path
            .last_mut()
            .map(|(current_branch_index, _)| *current_branch_index += 1)
            .is_some()
    }
}
