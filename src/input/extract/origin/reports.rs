//! Turnseal's own reports, where they are pasted into a message or a thread.

use std::ops::Range;

use super::{LineOrigin, MessageLines};
use crate::format::Fingerprint;
use crate::input::syntax::starts_with_key;

pub fn is_report_title(line: &str) -> bool {
    line.contains('·')
        && [" · turn ", " · a new game", " · over"]
            .iter()
            .any(|title_marker| line.contains(title_marker))
}

/// Returns the fingerprint on the last line of a report.
pub fn parse_report_fingerprint_line(line: &str) -> Option<Fingerprint> {
    let unformatted_line =
        line.trim().trim_start_matches("[code]").trim_end_matches("[/code]").trim_matches('`');
    unformatted_line.starts_with("Fingerprint: ").then(|| unformatted_line.parse().ok())?
}

impl MessageLines<'_> {
    /// Returns the first line of each report that is newer than all above it, except the first.
    pub(super) fn find_later_turn_report_starts(&self) -> Vec<usize> {
        let (mut start_indices, mut title_index, mut newest_turn) = (Vec::new(), None, None);
        for (line_index, (_, line_text)) in self.iter_origins_and_lines().enumerate() {
            if let Some(Fingerprint { turn, .. }) = parse_report_fingerprint_line(line_text) {
                let report_start_index = title_index.take().unwrap_or(line_index);
                start_indices.extend(
                    newest_turn
                        .filter(|&newest_turn_number| turn > newest_turn_number)
                        .map(|_| report_start_index),
                );
                newest_turn = newest_turn.max(Some(turn));
            } else if is_report_title(line_text) && !line_text.trim_start().starts_with(['>', '|'])
            {
                title_index = Some(line_index);
            }
        }
        start_indices
    }

    /// A report runs from its title to its fingerprint, and its form follows "Turn 7 waits for".
    pub(super) fn mark_reports(&mut self, line_indices: Range<usize>) {
        let (mut title_index, mut prompt_index, mut has_orders) = (None, None, false);
        for line_index in line_indices {
            let Some(line_text) = self.get_line_if_by_sender(line_index).map(str::trim_start)
            else {
                continue;
            };
            if line_text.starts_with('|') {
                continue;
            } else if is_report_title(line_text) {
                (title_index, prompt_index, has_orders) = (Some(line_index), None, false);
            } else if line_text.starts_with("Turn ") && line_text.contains(" waits for ") {
                prompt_index = Some(line_index);
            } else if parse_report_fingerprint_line(line_text).is_some() {
                // With orders and no prompt for them, the title was only the subject of a post.
                let report_title_index =
                    title_index.take().filter(|_| prompt_index.is_some() || !has_orders);
                let waits_for_line_index = prompt_index.take();
                let form_line_indices = waits_for_line_index
                    .map_or(0..0, |prompt_line_index| prompt_line_index + 1..line_index);
                let report_start_index =
                    report_title_index.or(waits_for_line_index).unwrap_or(line_index);
                for (marked_index, line_origin) in (report_start_index..)
                    .zip(&mut self.line_origins[report_start_index..=line_index])
                {
                    if *line_origin == LineOrigin::WrittenBySender {
                        *line_origin = if form_line_indices.contains(&marked_index) {
                            LineOrigin::PastedForm
                        } else {
                            LineOrigin::PastedReport
                        };
                    }
                }
            } else {
                has_orders |= starts_with_key(line_text, &["turn"]);
            }
        }
    }
}

/// Returns `message_text` without any report that it contains or quotes, and so without other players' text.
pub fn strip_reports(message_text: &str) -> String {
    let lines_without_quote_marks =
        message_text.lines().flat_map(|line| [line.trim_start_matches(['>', ' ', '\u{a0}']), "\n"]);
    let text_without_quote_marks: String = lines_without_quote_marks.collect();
    let mut message_lines = MessageLines::new_unmarked(&text_without_quote_marks);
    message_lines.mark_reports(0..message_lines.len());
    let kept_lines = message_lines.iter_origins_and_lines().filter(|&(line_origin, line)| {
        line_origin != LineOrigin::PastedReport && !line.starts_with('|')
    });
    kept_lines.flat_map(|(_, line)| [line, "\n"]).collect()
}
