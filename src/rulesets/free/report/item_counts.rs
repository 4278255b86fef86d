//! Counts the copies in a list of cards or symbols.

use super::quote::quote_report_text;

/// A longer pile is shown by its latest cards, so that a report stays short.
pub const MAX_LISTED_CARD_COUNT: usize = 30;

/// Returns each distinct one of `items` with its count, in order of first occurrence.
pub fn count_occurrences_by_item<'a>(
    items: impl IntoIterator<Item = &'a String>,
) -> Vec<(&'a String, usize)> {
    let mut occurrence_counts = Vec::<(&String, usize)>::new();
    for item in items {
        match occurrence_counts.iter_mut().find(|(counted_item, _)| *counted_item == item) {
            Some((_, occurrence_count)) => *occurrence_count += 1,
            None => occurrence_counts.push((item, 1)),
        }
    }
    occurrence_counts
}

/// Returns text such as `2 x "infantry", "flag"`.
pub fn format_item_counts(items: &[String]) -> String {
    let format_item = |(item, occurrence_count): (&String, usize)| match occurrence_count {
        1 => quote_report_text(item),
        _ => format!("{occurrence_count} x {}", quote_report_text(item)),
    };
    count_occurrences_by_item(items).into_iter().map(format_item).collect::<Vec<_>>().join(", ")
}
