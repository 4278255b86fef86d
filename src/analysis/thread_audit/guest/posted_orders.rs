//! Parses the orders of a post against its turn.

use super::TurnAuditContext;
use crate::analysis::thread_audit::evidence::SubmissionPost;
use crate::format::{Orders, SeatIndex};
use crate::input::{
    Diagnostic, Source, YamlNode, find_amendment_queries, to_normalized_word_string,
};
use crate::session::{UnvalidatedSubmission, list_order_lines, read_orders};

#[derive(Clone, Copy, PartialEq)]
pub enum PostValidity {
    Valid,
    /// Valid without its last lines, which name nothing in the game and may not be part of the post.
    ValidIfTrimmed,
    Invalid,
    /// It is not a YAML mapping, so none of its orders are known.
    Unparsable,
}

pub struct PostedOrders {
    /// As far as they could be parsed.
    pub orders: Orders,
    pub validity: PostValidity,
    /// Whether any key besides `say` and the metadata is filled in.
    pub has_order_keys: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The normalized words of `say`, without and with any lines that may not be part of the post.
    shortest_and_longest_comment: [String; 2],
}

impl PostedOrders {
    pub fn parse(
        turn_context: &TurnAuditContext,
        seat_index: SeatIndex,
        post: &SubmissionPost,
    ) -> Self {
        let parse_submission_orders =
            |submission| Self::parse_submission(turn_context, seat_index, submission);
        let mut untrimmed_orders = parse_submission_orders(&post.submission);
        let Some(trimmed_submission) = &post.trimmed_submission else { return untrimmed_orders };
        let orders_without_trailing_lines = parse_submission_orders(trimmed_submission);
        untrimmed_orders.shortest_and_longest_comment[0]
            .clone_from(&orders_without_trailing_lines.shortest_and_longest_comment[0]);
        // Trimming must not drop an order, or the host could choose between two readings.
        let does_trimming_keep_orders = || {
            let kept_order_lines =
                list_rule_set_order_lines(turn_context, &orders_without_trailing_lines.orders);
            list_rule_set_order_lines(turn_context, &untrimmed_orders.orders)
                .iter()
                .all(|order_line| kept_order_lines.contains(order_line))
                && !may_trimming_drop_orders(turn_context, &post.submission, trimmed_submission)
        };
        if untrimmed_orders.validity == PostValidity::Valid
            || orders_without_trailing_lines.validity != PostValidity::Valid
            || !does_trimming_keep_orders()
        {
            return untrimmed_orders;
        }
        let longest_say_text = std::cmp::max_by_key(
            &untrimmed_orders.shortest_and_longest_comment[1],
            &orders_without_trailing_lines.shortest_and_longest_comment[1],
            |comment_words| comment_words.len(),
        );
        Self {
            validity: PostValidity::ValidIfTrimmed,
            shortest_and_longest_comment: [
                orders_without_trailing_lines.shortest_and_longest_comment[0].clone(),
                longest_say_text.clone(),
            ],
            diagnostics: untrimmed_orders.diagnostics,
            ..orders_without_trailing_lines
        }
    }

    fn parse_submission(
        turn_context: &TurnAuditContext,
        seat_index: SeatIndex,
        submission: &UnvalidatedSubmission,
    ) -> Self {
        let mut diagnostics = submission.diagnostics.clone();
        let parsed_orders = read_orders(
            turn_context.game,
            turn_context.turn_state,
            seat_index,
            submission,
            &mut diagnostics,
        );
        submission.create_field_reader().read_field(
            "submit",
            &mut diagnostics,
            YamlNode::parse_bool,
        );
        let validity = match submission.require_yaml_mapping() {
            Ok(()) if diagnostics.is_empty() => PostValidity::Valid,
            Ok(()) => PostValidity::Invalid,
            Err(_) => PostValidity::Unparsable,
        };
        let normalized_say_text =
            to_normalized_comment_words(parsed_orders.player_comment.as_deref());
        Self {
            orders: parsed_orders,
            validity,
            has_order_keys: submission.has_orders(),
            diagnostics: diagnostics.into_sorted(),
            shortest_and_longest_comment: [normalized_say_text.clone(), normalized_say_text],
        }
    }

    pub fn is_valid(&self) -> bool {
        matches!(self.validity, PostValidity::Valid | PostValidity::ValidIfTrimmed)
    }

    /// Returns the number of errors, where unparsable text ranks below any other.
    pub fn count_errors(&self) -> usize {
        if self.validity == PostValidity::Unparsable { usize::MAX } else { self.diagnostics.len() }
    }

    /// Whether `recorded_comment` is this post's `say`, wherever the host ended the post.
    pub fn matches_recorded_comment(&self, recorded_comment: Option<&str>) -> bool {
        let (recorded_words, [shortest_words, longest_words]) =
            (to_normalized_comment_words(recorded_comment), &self.shortest_and_longest_comment);
        recorded_words.starts_with(shortest_words) && longest_words.starts_with(&recorded_words)
    }

    /// Whether `other_orders` play as these do, whatever their `say` and their move files.
    pub fn has_same_rule_set_orders(&self, other_orders: &Orders) -> bool {
        self.validity != PostValidity::Unparsable
            && strip_comment_and_move_files(&self.orders)
                == strip_comment_and_move_files(other_orders)
    }

    pub fn matches_orders(&self, recorded_orders: &Orders) -> bool {
        self.has_same_rule_set_orders(recorded_orders)
            && self.matches_recorded_comment(recorded_orders.player_comment.as_deref())
    }
}

/// Returns `orders` as a player would write them, without `say` and move files.
pub fn list_rule_set_order_lines(turn_context: &TurnAuditContext, orders: &Orders) -> Vec<String> {
    list_order_lines(
        turn_context.game,
        turn_context.turn_state,
        &strip_comment_and_move_files(orders),
    )
}

fn strip_comment_and_move_files(orders: &Orders) -> Orders {
    Orders { player_comment: None, move_files: Vec::new(), ..orders.clone() }
}

fn to_normalized_comment_words(player_comment: Option<&str>) -> String {
    player_comment
        .iter()
        .flat_map(|comment_text| comment_text.lines())
        .map(to_normalized_word_string)
        .collect()
}

/// Whether the lines of `whole_submission` after `trimmed_submission` could be meant as orders.
fn may_trimming_drop_orders(
    turn_context: &TurnAuditContext,
    whole_submission: &UnvalidatedSubmission,
    trimmed_submission: &UnvalidatedSubmission,
) -> bool {
    let kept_line_count = trimmed_submission.extracted_source().text.lines().count();
    let removed_lines: Vec<_> =
        whole_submission.extracted_source().get_raw_text().lines().skip(kept_line_count).collect();
    let (removed_source, lexicon) = (
        Source::new("", removed_lines.join("\n")),
        turn_context.game.get_turn_lexicon(turn_context.turn_state),
    );
    !find_amendment_queries(&removed_source, &trimmed_submission.order_block, &lexicon).is_empty()
}
