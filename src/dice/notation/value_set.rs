//! Sets of integers, stored as intervals so that a die of a million sides costs no more than a d6.

/// An inclusive minimum and maximum.
type Interval = (i64, i64);

/// Disjoint intervals in ascending order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueSet(Vec<Interval>);

/// Greater than any total, yet adding 1 to it does not overflow.
pub const INFINITE_BOUND: i64 = 1 << 60;

impl ValueSet {
    pub fn from_bounds(min: i64, max: i64) -> Self {
        Self::from_intervals([(min, max)])
    }

    fn from_intervals(intervals: impl IntoIterator<Item = Interval>) -> Self {
        let mut sorted_intervals: Vec<_> = intervals
            .into_iter()
            .filter(|(interval_min, interval_max)| interval_min <= interval_max)
            .collect();
        sorted_intervals.sort_unstable();
        sorted_intervals.dedup_by(|next_interval, merged_interval| {
            let is_mergeable = next_interval.0 <= merged_interval.1 + 1;
            if is_mergeable {
                merged_interval.1 = merged_interval.1.max(next_interval.1);
            }
            is_mergeable
        });
        Self(sorted_intervals)
    }

    pub fn iter_intervals(&self) -> impl Iterator<Item = Interval> + Clone {
        self.0.iter().copied()
    }

    pub fn iter_values(&self) -> impl Iterator<Item = i64> {
        self.iter_intervals().flat_map(|(interval_min, interval_max)| interval_min..=interval_max)
    }

    pub fn len(&self) -> u64 {
        self.iter_intervals()
            .map(|(interval_min, interval_max)| interval_max.abs_diff(interval_min) + 1)
            .sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, value: i64) -> bool {
        self.iter_intervals()
            .any(|(interval_min, interval_max)| (interval_min..=interval_max).contains(&value))
    }

    /// Returns the minimum and maximum, or zeros if the set is empty.
    pub fn get_bounds(&self) -> (i64, i64) {
        (
            self.0.first().map_or(0, |interval| interval.0),
            self.0.last().map_or(0, |interval| interval.1),
        )
    }

    /// Returns the value at `value_index` in ascending order, or the maximum if `value_index` is out of range.
    pub fn nth(&self, mut value_index: i64) -> i64 {
        for (interval_min, interval_max) in self.iter_intervals() {
            if value_index <= interval_max - interval_min {
                return interval_min + value_index;
            }
            value_index -= interval_max - interval_min + 1;
        }
        self.get_bounds().1
    }

    /// Returns the set with each value moved into the range from `min_value` to `max_value`.
    pub fn clamp_each_value(&self, min_value: i64, max_value: i64) -> Self {
        Self::from_intervals(self.iter_intervals().map(|(interval_min, interval_max)| {
            (interval_min.clamp(min_value, max_value), interval_max.clamp(min_value, max_value))
        }))
    }

    pub fn union(&self, other_set: &Self) -> Self {
        Self::from_intervals(self.iter_intervals().chain(other_set.iter_intervals()))
    }

    pub fn intersection(&self, other_set: &Self) -> Self {
        self.combine_pairwise(other_set, |left_interval, right_interval| {
            (left_interval.0.max(right_interval.0), left_interval.1.min(right_interval.1))
        })
    }

    pub fn difference(&self, other_set: &Self) -> Self {
        let complement_starts = [-INFINITE_BOUND]
            .into_iter()
            .chain(other_set.iter_intervals().map(|excluded_interval| excluded_interval.1 + 1));
        let complement_ends = other_set
            .iter_intervals()
            .map(|excluded_interval| excluded_interval.0 - 1)
            .chain([INFINITE_BOUND]);
        self.intersection(&Self::from_intervals(complement_starts.zip(complement_ends)))
    }

    /// Returns every sum of one of these values and one of `other_set`.
    pub fn add_pairwise(&self, other_set: &Self) -> Self {
        self.combine_pairwise(other_set, |left_interval, right_interval| {
            (left_interval.0 + right_interval.0, left_interval.1 + right_interval.1)
        })
    }

    fn combine_pairwise(
        &self,
        other_set: &Self,
        combine_intervals: fn(Interval, Interval) -> Interval,
    ) -> Self {
        Self::from_intervals(self.iter_intervals().flat_map(|left_interval| {
            other_set
                .iter_intervals()
                .map(move |right_interval| combine_intervals(left_interval, right_interval))
        }))
    }
}
