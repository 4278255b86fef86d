//! A range of dice totals, which selects a table row or satisfies a condition.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

/// An inclusive range. An absent bound is unlimited.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiceTotalRange {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<i32>,
}

impl DiceTotalRange {
    /// Parses `3`, `2-4`, `2 to 4`, `5+`, `5 or more`, `>=5`, `1 or less` or `<=1`.
    pub fn parse(range_text: &str) -> Option<Self> {
        let normalized_range_text = range_text.to_lowercase().replace(['−', '–'], "-");
        let parse_bound = |bound_text: &str| bound_text.trim().parse::<i32>().ok();
        let parse_open_bound = |comparison_prefixes: &[&str], open_range_suffixes: &[&str]| {
            let texts_without_prefix =
                comparison_prefixes.iter().map(|prefix| normalized_range_text.strip_prefix(prefix));
            let texts_without_suffix =
                open_range_suffixes.iter().map(|suffix| normalized_range_text.strip_suffix(suffix));
            texts_without_prefix.chain(texts_without_suffix).flatten().find_map(parse_bound)
        };
        if let Some(exact_total) = parse_bound(&normalized_range_text) {
            return Some(Self { min: Some(exact_total), max: Some(exact_total) });
        }
        let open_range_min = parse_open_bound(&[">=", "≥"], &["+", "or more"]);
        let open_range_max = parse_open_bound(&["<=", "≤"], &["or less"]);
        if open_range_min.is_some() || open_range_max.is_some() {
            return Some(Self { min: open_range_min, max: open_range_max });
        }
        let (min_text, max_text) = normalized_range_text.split_once(" to ").or_else(|| {
            // The first character may be the sign of the lower bound.
            let separator_offset = 1 + normalized_range_text.get(1..)?.find('-')?;
            Some((
                &normalized_range_text[..separator_offset],
                &normalized_range_text[separator_offset + 1..],
            ))
        })?;
        let (closed_range_min, closed_range_max) = (parse_bound(min_text)?, parse_bound(max_text)?);
        (closed_range_min <= closed_range_max)
            .then_some(Self { min: Some(closed_range_min), max: Some(closed_range_max) })
    }

    pub fn get_lower_bound(self) -> i64 {
        self.min.map_or(i64::MIN, i64::from)
    }

    pub fn get_upper_bound(self) -> i64 {
        self.max.map_or(i64::MAX, i64::from)
    }

    pub fn contains(self, total: i64) -> bool {
        (self.get_lower_bound()..=self.get_upper_bound()).contains(&total)
    }
}

impl Display for DiceTotalRange {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => write!(f, "{min}"),
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "{min} or more"),
            (None, _) => write!(f, "{} or less", self.get_upper_bound()),
        }
    }
}
