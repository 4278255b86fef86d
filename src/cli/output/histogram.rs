//! A distribution as a table with bars, in few enough rows to read.

use std::ops::RangeInclusive;

use crate::dice::{Fraction, Odds};
use crate::document::DocumentTable;

/// With more totals than this, the rare ones in each tail share a row.
const TARGET_HISTOGRAM_ROW_COUNT: usize = 40;
/// A percentile die still has a row for each face.
const MAX_HISTOGRAM_ROW_COUNT: usize = 100;
/// The maximum combined probability of the totals in one tail's row.
const MAX_TAIL_PROBABILITY: f64 = 0.0001;
const MAX_BAR_WIDTH: usize = 40;
/// Exact fractions are shown only if they leave this many columns for the bars.
const MIN_BAR_WIDTH: usize = 12;

/// Returns the range of totals for each row.
pub fn compute_histogram_bins(
    total_distribution: &Odds,
    should_list_all_totals: bool,
) -> Vec<RangeInclusive<i64>> {
    let possible_totals = total_distribution.totals();
    if should_list_all_totals || possible_totals.len() <= TARGET_HISTOGRAM_ROW_COUNT {
        return group_into_bins(possible_totals, 1);
    }
    let middle_start_index = possible_totals.partition_point(|&possible_total| {
        total_distribution.get_probability_at_most(possible_total).to_f64() < MAX_TAIL_PROBABILITY
    });
    let middle_end_index = possible_totals.partition_point(|&possible_total| {
        total_distribution.at_least(possible_total).to_f64() >= MAX_TAIL_PROBABILITY
    });
    // A tail with a single total needs no merged row.
    let middle_start_index = if middle_start_index > 1 { middle_start_index } else { 0 };
    let middle_end_index = if middle_end_index + 1 < possible_totals.len() {
        middle_end_index
    } else {
        possible_totals.len()
    };
    let max_row_count = if middle_end_index - middle_start_index <= MAX_HISTOGRAM_ROW_COUNT {
        MAX_HISTOGRAM_ROW_COUNT
    } else {
        TARGET_HISTOGRAM_ROW_COUNT + 1
    };
    // Round bin widths, up to more than the largest possible difference between two totals.
    let candidate_bin_widths = (0..17)
        .flat_map(|exponent| [1, 2, 5].map(|leading_digit| leading_digit * 10_i64.pow(exponent)));
    let middle_bins = candidate_bin_widths
        .map(|bin_width| {
            group_into_bins(&possible_totals[middle_start_index..middle_end_index], bin_width)
        })
        .find(|candidate_bins| candidate_bins.len() <= max_row_count);
    let low_tail_and_middle_bins = get_first_to_last_range(&possible_totals[..middle_start_index])
        .into_iter()
        .chain(middle_bins.unwrap_or_default());
    low_tail_and_middle_bins
        .chain(get_first_to_last_range(&possible_totals[middle_end_index..]))
        .collect()
}

fn get_first_to_last_range(totals: &[i64]) -> Option<RangeInclusive<i64>> {
    Some(*totals.first()?..=*totals.last()?)
}

/// Groups `sorted_totals` into bins of equal `bin_width`, such as 1 to 10 and 11 to 20.
fn group_into_bins(sorted_totals: &[i64], bin_width: i64) -> Vec<RangeInclusive<i64>> {
    let get_bin_index = |total: &i64| (total - 1).div_euclid(bin_width);
    sorted_totals
        .chunk_by(|previous_total, next_total| {
            get_bin_index(previous_total) == get_bin_index(next_total)
        })
        .filter_map(get_first_to_last_range)
        .collect()
}

/// Returns the table, and whether the exact fractions fit in it.
pub fn render_histogram_table(
    total_distribution: &Odds,
    bin_ranges: &[RangeInclusive<i64>],
    line_width: usize,
) -> (DocumentTable, bool) {
    let bin_probabilities: Vec<_> = bin_ranges
        .iter()
        .map(|bin_range| total_distribution.get_probability_within(bin_range.clone()))
        .collect();
    let format_bin_label = |bin_total_range: &RangeInclusive<i64>| match (
        bin_total_range.start(),
        bin_total_range.end(),
    ) {
        (min_total, max_total) if min_total == max_total => min_total.to_string(),
        (min_total, max_total) => format!("{min_total} to {max_total}"),
    };
    let mut headers_and_cells: Vec<(_, Vec<_>)> = vec![
        ("Total", bin_ranges.iter().map(format_bin_label).collect()),
        ("Chance", bin_probabilities.iter().map(Fraction::format_percent).collect()),
        (
            "At least",
            bin_ranges
                .iter()
                .map(|bin_range| total_distribution.at_least(*bin_range.start()).format_percent())
                .collect(),
        ),
    ];
    let get_column_width = |(column_header, column_cells): &(&str, Vec<String>)| {
        column_cells.iter().map(String::len).fold(column_header.len(), usize::max)
    };
    // Each column has a space on either side.
    let get_remaining_width = |headers_and_cells: &[_]| {
        line_width.saturating_sub(
            2 + headers_and_cells
                .iter()
                .map(|header_and_cells| get_column_width(header_and_cells) + 2)
                .sum::<usize>(),
        )
    };
    let fraction_width_limit =
        get_remaining_width(&headers_and_cells).saturating_sub(MIN_BAR_WIDTH);
    let fraction_cells: Option<Vec<_>> = bin_probabilities
        .iter()
        .map(|bin_probability| {
            bin_probability
                .format_if_short()
                .filter(|fraction_text| fraction_text.len() <= fraction_width_limit)
        })
        .collect();
    let has_fraction_column = fraction_cells.is_some();
    headers_and_cells.splice(1..1, fraction_cells.map(|column_cells| ("Exactly", column_cells)));

    let column_widths: Vec<_> = headers_and_cells.iter().map(get_column_width).collect();
    let max_probability = bin_probabilities.iter().map(Fraction::to_f64).fold(0.0, f64::max);
    let bar_width_scale =
        get_remaining_width(&headers_and_cells).min(MAX_BAR_WIDTH) as f64 / max_probability;
    let render_row = |(row_index, bin_probability): (usize, &Fraction)| {
        let columns_with_widths = headers_and_cells.iter().zip(&column_widths);
        let padded_cells = columns_with_widths.map(|((_, cell_texts), &column_width)| {
            format!("{:>column_width$}", cell_texts[row_index])
        });
        padded_cells
            .chain(["█".repeat((bin_probability.to_f64() * bar_width_scale).round() as usize)])
            .collect()
    };
    let column_headings =
        headers_and_cells.iter().map(|(column_heading, _)| *column_heading).chain([""]).collect();
    (
        DocumentTable {
            column_headings,
            rows: bin_probabilities.iter().enumerate().map(render_row).collect(),
        },
        has_fraction_column,
    )
}
