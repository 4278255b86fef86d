//! The order of the lines of one text, and of several texts.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::thread_audit::evidence::{
    FirstTurnByLuck, Location, ReportStatement, StatementOrigin, SubmissionPost, Thread,
};

pub struct TextLineChronology {
    is_newest_first_by_source: Vec<bool>,
    /// For each source, whether its index among the texts is its order in time.
    is_in_time_order_by_source: Vec<bool>,
}

impl TextLineChronology {
    pub fn new(
        thread: &Thread,
        report_statements: &[ReportStatement],
        posts: &[SubmissionPost],
        turn_by_recorded_luck: &FirstTurnByLuck,
    ) -> Self {
        let mut reported_turns_by_source = vec![Vec::new(); thread.sources.len()];
        for statement in report_statements {
            if statement.is_turn_fingerprint()
                && statement.origin != StatementOrigin::Quotation
                && thread.get_mail_metadata(statement.location).is_none()
            {
                reported_turns_by_source[statement.location.source_index]
                    .push(statement.turn_number);
            }
        }
        let first_report_source_by_turn =
            find_first_source_of_each_report(&reported_turns_by_source);
        let are_report_files_ordered = first_report_source_by_turn.values().is_sorted();
        let is_text_without_reports = |source_index: usize| {
            thread.sources[source_index].mail.is_none()
                && reported_turns_by_source[source_index].is_empty()
        };
        let posts_in_reportless_sources =
            posts.iter().filter(|post| is_text_without_reports(post.location.source_index));
        let are_post_files_ordered = are_posts_between_reports(
            posts_in_reportless_sources,
            &first_report_source_by_turn,
            turn_by_recorded_luck,
        );
        let is_in_chronological_file_order = |source_index: usize| {
            are_report_files_ordered
                && thread.sources[source_index].mail.is_none()
                && (are_post_files_ordered || !is_text_without_reports(source_index))
        };
        Self {
            is_newest_first_by_source: reported_turns_by_source
                .iter()
                .map(|turn_numbers| are_turn_numbers_descending(turn_numbers))
                .collect(),
            is_in_time_order_by_source: (0..thread.sources.len())
                .map(is_in_chronological_file_order)
                .collect(),
        }
    }

    pub fn is_before(&self, earlier_location: Location, later_location: Location) -> bool {
        let are_comparable = earlier_location.source_index == later_location.source_index
            || [earlier_location, later_location]
                .iter()
                .all(|location| self.is_in_time_order_by_source[location.source_index]);
        are_comparable && self.get_sort_key(earlier_location) < self.get_sort_key(later_location)
    }

    pub fn get_sort_key(&self, Location { source_index, line_number }: Location) -> (usize, i64) {
        let line_sign = if self.is_newest_first_by_source[source_index] { -1 } else { 1 };
        (source_index, line_sign * i64::from(line_number))
    }
}

fn are_turn_numbers_descending(turn_numbers: &[u32]) -> bool {
    let direction_sum: i64 = turn_numbers
        .array_windows()
        .map(|[previous_turn_number, next_turn_number]| {
            next_turn_number.cmp(previous_turn_number) as i64
        })
        .sum();
    direction_sum < 0
}

fn find_first_source_of_each_report(reported_turns_by_source: &[Vec<u32>]) -> BTreeMap<u32, usize> {
    let mut first_report_source_by_turn = BTreeMap::new();
    for (source_index, turn_numbers) in reported_turns_by_source.iter().enumerate() {
        for &turn_number in turn_numbers {
            first_report_source_by_turn.entry(turn_number).or_insert(source_index);
        }
    }
    first_report_source_by_turn
}

/// Whether files that hold only posts were supplied in order among the reports, as opposed to
/// before or after them all. Each turn whose luck they hold must have one between its two reports.
fn are_posts_between_reports<'a>(
    posts: impl Iterator<Item = &'a SubmissionPost>,
    first_report_source_by_turn: &BTreeMap<u32, usize>,
    turn_by_recorded_luck: &FirstTurnByLuck,
) -> bool {
    let (mut played_turns, mut sequenced_turns) = (BTreeSet::new(), BTreeSet::new());
    for post in posts {
        let Some(turn_number @ 1..) = post.turn_number else { continue };
        let [Some(&previous_report_index), Some(&next_report_index)] =
            [turn_number - 1, turn_number]
                .map(|turn_number| first_report_source_by_turn.get(&turn_number))
        else {
            continue;
        };
        played_turns.extend(post.has_recorded_luck(turn_by_recorded_luck).then_some(turn_number));
        if (previous_report_index..next_report_index).contains(&post.location.source_index) {
            sequenced_turns.insert(turn_number);
        }
    }
    !sequenced_turns.is_empty() && played_turns.is_subset(&sequenced_turns)
}
