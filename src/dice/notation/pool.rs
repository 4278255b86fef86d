//! Dice of one kind, with their modifiers. Regardless of input order, those apply in the order
//! reroll, explode, clamp, keep, count.

use super::MAX_DIE_CHAIN_LENGTH;
use super::comparison::Comparison;
use super::value_set::{INFINITE_BOUND, ValueSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DicePool {
    pub die_count: u32,
    pub side_count: u32,
    /// A Fudge die is a d3 whose faces are worth -1, 0 and 1.
    pub is_fudge: bool,
    pub reroll_mode: RerollMode,
    /// The values that are rerolled.
    pub rerolled_values: ValueSet,
    /// The values that add another die.
    pub exploding_values: ValueSet,
    /// Whether a die and its extra dice are added up before they are ranked or tested.
    pub has_compounding_explosions: bool,
    /// A throw that is lower is worth this value.
    pub clamp_min_value: Option<i64>,
    /// A throw that is higher is worth this value.
    pub clamp_max_value: Option<i64>,
    pub drop_lowest_count: u32,
    pub drop_highest_count: u32,
    /// What a die must show to be counted. With no test, the dice are added up.
    pub success_test: Option<(Comparison, i64)>,
    /// What a die must show to subtract 1 from the count.
    pub failure_test: Option<(Comparison, i64)>,
    /// The pool's minimum and maximum total.
    pub total_bounds: (i64, i64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RerollMode {
    #[default]
    Never,
    Once,
    Always,
}

fn get_matching_values(test_condition: Option<(Comparison, i64)>) -> ValueSet {
    test_condition
        .map(|(comparison_operator, target_number)| comparison_operator.to_value_set(target_number))
        .unwrap_or_default()
}

impl DicePool {
    pub fn get_face_value(&self, face_number: u32) -> i64 {
        i64::from(face_number) - if self.is_fudge { 2 } else { 0 }
    }

    pub fn get_face_values(&self) -> ValueSet {
        ValueSet::from_bounds(self.get_face_value(1), self.get_face_value(self.side_count))
    }

    /// Returns the values that a die can show after its rerolls.
    pub fn get_values_after_rerolls(&self) -> ValueSet {
        match self.reroll_mode {
            RerollMode::Always => self.get_face_values().difference(&self.rerolled_values),
            _ => self.get_face_values(),
        }
    }

    pub fn count_kept_dice(&self) -> u32 {
        self.die_count - self.drop_lowest_count - self.drop_highest_count
    }

    pub fn can_explode(&self) -> bool {
        !self.exploding_values.is_empty()
    }

    /// Returns the maximum number of dice in one die's chain.
    pub fn get_max_chain_length(&self) -> u32 {
        if self.can_explode() { MAX_DIE_CHAIN_LENGTH } else { 1 }
    }

    /// Whether each extra die is tested by itself, and not as part of its chain's total.
    pub fn is_tested_per_throw(&self) -> bool {
        self.success_test.is_some() && !(self.can_explode() && self.has_compounding_explosions)
    }

    /// Whether it yields one value, so that a test of each die is also a test of the total.
    pub fn yields_single_value(&self) -> bool {
        self.count_kept_dice() == 1 && (!self.can_explode() || self.has_compounding_explosions)
    }

    /// Returns the minimum and maximum that a throw is clamped to.
    pub fn get_clamp_bounds(&self) -> (i64, i64) {
        (
            self.clamp_min_value.unwrap_or(-INFINITE_BOUND),
            self.clamp_max_value.unwrap_or(INFINITE_BOUND),
        )
    }

    pub fn clamp_value(&self, face_value: i64) -> i64 {
        let (min_value, max_value) = self.get_clamp_bounds();
        face_value.clamp(min_value, max_value)
    }

    pub fn clamp_values(&self, face_values: &ValueSet) -> ValueSet {
        let (min_value, max_value) = self.get_clamp_bounds();
        face_values.clamp_each_value(min_value, max_value)
    }

    pub fn get_passing_values(&self) -> ValueSet {
        get_matching_values(self.success_test)
    }

    pub fn get_failing_values(&self) -> ValueSet {
        get_matching_values(self.failure_test)
    }

    /// Returns what `die_value`, which is already clamped, adds to the pool's total.
    pub fn score_value(&self, die_value: i64) -> i64 {
        let count_one_if_satisfied = |(comparison_operator, target_number): (Comparison, i64)| {
            i64::from(comparison_operator.is_satisfied(die_value, target_number))
        };
        self.success_test.map_or(die_value, count_one_if_satisfied)
            - self.failure_test.map_or(0, count_one_if_satisfied)
    }

    /// Returns the possible totals of one die's chain. `score_faces` scores a set of clamped values.
    pub fn get_chain_totals(&self, score_faces: impl Fn(ValueSet) -> ValueSet) -> ValueSet {
        let values_after_rerolls = self.get_values_after_rerolls();
        let (non_exploding_values, exploding_values) = (
            values_after_rerolls.difference(&self.exploding_values),
            values_after_rerolls.intersection(&self.exploding_values),
        );
        let (non_exploding_scores, exploding_scores) = (
            score_faces(self.clamp_values(&non_exploding_values)),
            score_faces(self.clamp_values(&exploding_values)),
        );
        (1..self.get_max_chain_length()).fold(
            non_exploding_scores.union(&exploding_scores),
            |remaining_chain_totals, _| {
                non_exploding_scores.union(&exploding_scores.add_pairwise(&remaining_chain_totals))
            },
        )
    }

    /// Returns the possible scores of `possible_die_values`.
    fn get_possible_scores(&self, possible_die_values: ValueSet) -> ValueSet {
        if self.success_test.is_none() {
            return possible_die_values;
        }
        let (passing_values, failing_values) =
            (self.get_passing_values(), self.get_failing_values());
        let values_by_score = [
            (-1, possible_die_values.intersection(&failing_values)),
            (0, possible_die_values.difference(&passing_values.union(&failing_values))),
            (1, possible_die_values.intersection(&passing_values)),
        ];
        (values_by_score.into_iter().filter(|(_, die_values)| !die_values.is_empty())).fold(
            ValueSet::default(),
            |accumulated_scores, (possible_score, _)| {
                accumulated_scores.union(&ValueSet::from_bounds(possible_score, possible_score))
            },
        )
    }

    /// Returns the values that its tests can be applied to.
    pub fn get_testable_values(&self) -> ValueSet {
        if self.is_tested_per_throw() {
            self.clamp_values(&self.get_values_after_rerolls())
        } else {
            self.get_chain_totals(|die_values| die_values)
        }
    }

    /// Returns the minimum and maximum total that the pool would have with no test.
    pub fn get_sum_bounds_without_tests(&self) -> (i64, i64) {
        Self { success_test: None, failure_test: None, ..self.clone() }
            .with_computed_bounds()
            .total_bounds
    }

    /// Computes [`DicePool::total_bounds`]. Call it after all the modifiers are set.
    pub fn with_computed_bounds(self) -> Self {
        let die_scores = if self.is_tested_per_throw() {
            self.get_chain_totals(|face_values| self.get_possible_scores(face_values))
        } else {
            self.get_possible_scores(self.get_chain_totals(|die_values| die_values))
        };
        let ((min_die_score, max_die_score), kept_count) =
            (die_scores.get_bounds(), i64::from(self.count_kept_dice()));
        Self { total_bounds: (min_die_score * kept_count, max_die_score * kept_count), ..self }
    }

    pub fn get_max_throw_count(&self) -> u32 {
        let max_throws_per_reroll_sequence = match self.reroll_mode {
            RerollMode::Never => 1,
            RerollMode::Once => 2,
            RerollMode::Always => MAX_DIE_CHAIN_LENGTH,
        };
        self.die_count * self.get_max_chain_length() * max_throws_per_reroll_sequence
    }
}
