//! Quotations in text that was copied from a forum's page, where only the forum's labels remain.

use std::ops::Range;

use super::{LineOrigin, MessageLines};
use crate::input::syntax::{GAME_TURN_SIDE_KEYS, starts_with_key};

/// XenForo's label at the end of a long quotation.
const QUOTATION_END_LABEL: &str = "Click to expand";
const MAX_AUTHOR_WORD_COUNT: usize = 3;

/// What XenForo, Invision, phpBB and BoardGameGeek write after a quoted author's name, in their
/// commoner language packs.
const AUTHOR_LABEL_SUFFIXES: [&str; 18] = [
    " said",
    " wrote",
    " schrieb",
    " hat geschrieben",
    " a dit",
    " a écrit",
    " ha detto",
    " ha scritto",
    " dijo",
    " escribió",
    " disse",
    " escreveu",
    " zei",
    " schreef",
    " skrev",
    " napisał(a)",
    " сказал(а)",
    " писал(а)",
];
/// What vBulletin, SMF and Invision write above a quotation whose author is not named.
const ANONYMOUS_QUOTATION_LABELS: [&str; 4] = ["quote", "zitat", "citation", "cita"];
/// The heading of a code block, which may come between a label and the orders.
const CODE_BLOCK_LABEL: &str = "Code:";

/// Whether `line` is such as "Alice said:", "2 hours ago, Alice said:" or "Quote:".
fn is_quote_attribution_label(line: &str) -> bool {
    let label_without_colon = line.trim_end_matches([':', ' ', '\u{a0}']);
    let before_suffix = AUTHOR_LABEL_SUFFIXES
        .iter()
        .find_map(|label_suffix| label_without_colon.strip_suffix(label_suffix));
    let author_name = before_suffix
        .filter(|_| line.ends_with(':'))
        .and_then(|label_prefix| label_prefix.rsplit(", ").next());
    let is_author_name = |candidate_name: &str| {
        candidate_name.starts_with(char::is_alphanumeric)
            && !candidate_name.contains(':')
            && candidate_name.split(' ').count() <= MAX_AUTHOR_WORD_COUNT
            && !candidate_name.split(' ').any(|word| word == "I")
    };
    author_name.is_some_and(is_author_name)
        || ANONYMOUS_QUOTATION_LABELS
            .iter()
            .any(|known_label| label_without_colon.eq_ignore_ascii_case(known_label))
}

/// Whether `line` has a label that only a forum would write: phpBB's arrow to the quoted post, in
/// any language, vBulletin's, or SMF's.
fn has_quoted_post_link(line: &str) -> bool {
    [": ↑", ":↑", "Originally Posted by "].iter().any(|forum_label| line.contains(forum_label))
        || ["Quote from: ", "Zitat von", "QUOTE ("]
            .iter()
            .any(|forum_label| line.starts_with(forum_label))
}

impl MessageLines<'_> {
    fn are_blank_or_code_labels(&self, line_indices: Range<usize>) -> bool {
        line_indices
            .into_iter()
            .all(|line_index| ["", CODE_BLOCK_LABEL].contains(&self.get_line(line_index).trim()))
    }

    /// Without an end label the page does not show where a quotation stops. Orders directly under
    /// a label are quoted. They are uncertain after blank lines, or anywhere below a link label,
    /// and those ranges are returned.
    pub(super) fn mark_labelled_forum_quotations(
        &mut self,
        line_indices: Range<usize>,
    ) -> Vec<Range<usize>> {
        let mut uncertain_line_ranges = Vec::new();
        // The scan runs upwards, so that it is known at each label whether an end label follows.
        let (mut quotation_depth, mut quotation_end_index) = (0_u32, 0);
        let (mut paragraph_end_index, mut next_orders_range) =
            (line_indices.end, None::<Range<usize>>);
        for line_index in line_indices.rev() {
            if self.line_origins[line_index] == LineOrigin::PastedReport {
                next_orders_range = None;
            }
            let Some(line_text) = self.get_line_if_by_sender(line_index).map(str::trim) else {
                continue;
            };
            let links_to_quoted_post = has_quoted_post_link(line_text);
            if line_text.trim_end_matches(['.', '…']) == QUOTATION_END_LABEL {
                quotation_end_index =
                    if quotation_depth == 0 { line_index + 1 } else { quotation_end_index };
                quotation_depth += 1;
            } else if line_text.is_empty() {
                paragraph_end_index = line_index;
            } else if starts_with_key(line_text, &GAME_TURN_SIDE_KEYS) {
                next_orders_range = Some(line_index..paragraph_end_index);
            } else if links_to_quoted_post || is_quote_attribution_label(line_text) {
                match next_orders_range.take() {
                    _ if quotation_depth > 0 => {
                        self.mark_quoted(line_index..quotation_end_index);
                        (quotation_depth, quotation_end_index) = (quotation_depth - 1, line_index);
                    }
                    // The label stays, to separate any orders above it from any further below.
                    Some(orders_range) if orders_range.start == line_index + 1 => {
                        self.mark_quoted(orders_range)
                    }
                    Some(orders_range)
                        if links_to_quoted_post
                            || self
                                .are_blank_or_code_labels(line_index + 1..orders_range.start) =>
                    {
                        uncertain_line_ranges.push(line_index..orders_range.end)
                    }
                    _ => {}
                }
                paragraph_end_index = line_index;
            }
        }
        uncertain_line_ranges
    }
}
