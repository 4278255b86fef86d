//! Judges a host's correction. The host has seen the luck, so it may only repair a typing error.

use std::collections::BTreeSet;

use super::GuestAuditor;
use super::posted_orders::{PostValidity, PostedOrders};
use super::records::GuestRecord;
use crate::analysis::thread_audit::evidence::SubmissionPost;
use crate::analysis::thread_audit::finding::{FindingKind, OrderDifference, Verdict};
use crate::format::Orders;
use crate::input::{is_one_edit_apart, split_words};
use crate::session::list_order_lines;

/// The most edited versions of one post that are parsed. A correction that needs more is unproven.
const MAX_REPAIR_ATTEMPT_COUNT: usize = 500;
const REPAIR_INSERTION_PUNCTUATION: [&str; 5] = [":", ",", "]", "}", "\""];

impl GuestAuditor<'_> {
    /// Reports how `guest_record`, which is marked as corrected, differs from the posts that have its
    /// luck. Returns the post that it repairs, if any. `last_post_index` is the last of those posts.
    pub(super) fn check_correction(
        &mut self,
        guest_record: &GuestRecord,
        recorded_orders: &Orders,
        last_post_index: usize,
    ) -> Option<usize> {
        let repaired_post_index = self
            .iter_candidate_posts(guest_record)
            .map(|(post_index, _)| post_index)
            .find(|&post_index| self.is_typo_repair(post_index, recorded_orders));
        let original_post_index = repaired_post_index.unwrap_or(last_post_index);
        let (side, order_difference) =
            (self.side.clone(), self.compare_order_lines(original_post_index, recorded_orders));
        let host_correction_reason =
            guest_record.recorded_submission.host_correction_reason.clone().unwrap_or_default();
        let (verdict, finding_kind) = match repaired_post_index {
            Some(_) => (
                Verdict::Confirmed,
                FindingKind::InvalidOrdersCorrected {
                    side,
                    host_correction_reason,
                    difference: order_difference,
                },
            ),
            None if self.guest_posts[original_post_index].posted_orders.is_valid() => (
                Verdict::Contradicted,
                FindingKind::LegalOrdersCorrected {
                    side,
                    host_correction_reason,
                    difference: order_difference,
                },
            ),
            None => (
                Verdict::Unproven,
                FindingKind::InvalidOrdersCorrected {
                    side,
                    host_correction_reason,
                    difference: order_difference,
                },
            ),
        };
        if verdict == Verdict::Contradicted {
            self.add_finding_with_hypothetical_turn(
                verdict,
                original_post_index,
                finding_kind,
                false,
            );
        } else {
            self.add_finding(
                verdict,
                self.guest_posts[original_post_index].post.location,
                finding_kind,
            );
        }
        repaired_post_index
    }

    /// Whether the post is invalid, and one keystroke for each error makes it `recorded_orders`.
    fn is_typo_repair(&self, post_index: usize, recorded_orders: &Orders) -> bool {
        let (turn_context, guest_post) = (self.turn_context, &self.guest_posts[post_index]);
        let turn_start_position = turn_context.game.decode_turn_position(self.turn_state);
        let recorded_yaml = turn_start_position.map(|turn_start_position| {
            turn_start_position.write_orders_yaml(recorded_orders.rule_set_orders.as_ref())
        });
        let recorded_order_texts =
            list_order_lines(turn_context.game, self.turn_state, recorded_orders)
                .into_iter()
                .chain(recorded_yaml);
        let (recorded_orders_text, lexicon) = (
            recorded_order_texts.collect::<Vec<_>>().join(" "),
            turn_context.game.get_turn_lexicon(self.turn_state),
        );
        let key_names =
            lexicon.top_level_keys.iter().map(|top_level_key| top_level_key.name.as_str());
        let known_words: BTreeSet<_> = split_words(&recorded_orders_text)
            .chain(key_names)
            .chain(["yes", "no", "true", "false"])
            .collect();
        let mut invalid_posts = vec![(
            guest_post.post.clone(),
            PostedOrders::parse(turn_context, self.seat_index, guest_post.post),
        )];
        invalid_posts.retain(|(_, posted_orders)| !posted_orders.is_valid());
        let mut remaining_attempt_count = MAX_REPAIR_ATTEMPT_COUNT;
        while let Some((invalid_post, posted_orders)) = invalid_posts.pop() {
            for edited_text in iter_single_edit_repairs(&invalid_post, &posted_orders, &known_words)
                .take(remaining_attempt_count)
            {
                remaining_attempt_count -= 1;
                let Some(edited_post) = invalid_post.parse_edited_post(&edited_text, &lexicon)
                else {
                    continue;
                };
                let edited_post_orders =
                    PostedOrders::parse(turn_context, self.seat_index, &edited_post);
                if edited_post_orders.is_valid()
                    && edited_post_orders.matches_orders(recorded_orders)
                {
                    return true;
                } else if !edited_post_orders.is_valid()
                    && edited_post_orders.count_errors() < posted_orders.count_errors()
                {
                    invalid_posts.push((edited_post, edited_post_orders));
                }
            }
        }
        false
    }

    pub(super) fn compare_order_lines(
        &self,
        post_index: usize,
        recorded_orders: &Orders,
    ) -> OrderDifference {
        let [posted_lines, recorded_lines] =
            [&self.guest_posts[post_index].posted_orders.orders, recorded_orders].map(
                |compared_orders| {
                    list_order_lines(self.turn_context.game, self.turn_state, compared_orders)
                },
            );
        let subtract_lines = |candidate_lines: &[String], excluded_lines: &[String]| {
            candidate_lines
                .iter()
                .filter(|order_line| !excluded_lines.contains(order_line))
                .cloned()
                .collect()
        };
        OrderDifference {
            posted_only_lines: subtract_lines(&posted_lines, &recorded_lines),
            recorded_only_lines: subtract_lines(&recorded_lines, &posted_lines),
        }
    }
}

/// Returns the text of `invalid_post` with one keystroke changed on its first invalid line: a word becomes one
/// of `known_words`, or a punctuation mark is added or removed. An unparsable post has no such line, so
/// all of its lines are tried.
fn iter_single_edit_repairs<'a>(
    invalid_post: &'a SubmissionPost,
    invalid_parsed_orders: &PostedOrders,
    known_words: &'a BTreeSet<&str>,
) -> impl Iterator<Item = String> + use<'a> {
    let submission_source = invalid_post.submission.extracted_source();
    let first_post_diagnostic = invalid_parsed_orders
        .diagnostics
        .first()
        .filter(|_| invalid_parsed_orders.validity != PostValidity::Unparsable);
    let invalid_line_index = first_post_diagnostic
        .and_then(|diagnostic| diagnostic.line.checked_sub(submission_source.line_offset + 1));
    let post_text = submission_source.get_raw_text();
    let lines_to_repair = (0..).zip(post_text.lines()).filter(move |(line_index, _)| {
        invalid_line_index.is_none_or(|invalid_index| invalid_index == *line_index)
    });
    let replace_slice = move |replaced_slice: &str, substitute_text: &str| {
        let slice_byte_range = post_text
            .substr_range(replaced_slice)
            .expect("`replaced_slice` is a slice of `post_text`");
        [&post_text[..slice_byte_range.start], substitute_text, &post_text[slice_byte_range.end..]]
            .concat()
    };
    lines_to_repair.flat_map(move |(_, line_to_repair)| {
        let word_repairs = split_words(line_to_repair).flat_map(move |word| {
            let lowercase_word = word.to_lowercase();
            let similar_words = known_words.iter().filter(move |known_word| {
                is_one_edit_apart(&lowercase_word, &known_word.to_lowercase())
            });
            similar_words.map(move |known_word| replace_slice(word, known_word))
        });
        let punctuation_removals = line_to_repair
            .matches(|line_character: char| line_character.is_ascii_punctuation())
            .map(move |punctuation_mark| replace_slice(punctuation_mark, ""));
        let empty_word_end_slices = split_words(line_to_repair)
            .map(|word| &word[word.len()..])
            .chain([&line_to_repair[line_to_repair.len()..]]);
        let punctuation_insertions = empty_word_end_slices.flat_map(move |word_end| {
            REPAIR_INSERTION_PUNCTUATION
                .map(|punctuation_mark| replace_slice(word_end, punctuation_mark))
        });
        word_repairs.chain(punctuation_removals).chain(punctuation_insertions)
    })
}
