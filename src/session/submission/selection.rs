//! Selects among conflicting submissions, in one message or across the inputs of one command. If
//! the choice is ambiguous, it returns an error that asks the user.

use std::fmt;
use std::str::FromStr;

use super::message::ParsedMessage;
use super::raw::UnvalidatedSubmission;
use super::validation::{LuckRequirement, validate_submission};
use crate::game::{Error, Game};
use crate::input::{
    Diagnostic, DiagnosticKind, OrderSet, OrderSets, PlayerConfirmationQuery, Source,
};
use crate::session::PickError;

/// Which of several sets of orders to use: the value of `--pick`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    /// Each side's first.
    First,
    /// Each side's last.
    Last,
    /// The set with this 1-based number, and no other of its input or its side.
    Only(usize),
}

impl FromStr for Pick {
    type Err = PickError;

    fn from_str(pick_argument: &str) -> Result<Self, Self::Err> {
        match &*pick_argument.to_lowercase() {
            "first" => Ok(Self::First),
            "last" => Ok(Self::Last),
            set_number_text => set_number_text
                .parse()
                .map(Self::Only)
                .map_err(|_| PickError { raw: pick_argument.into() }),
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::First => f.write_str("first"),
            Self::Last => f.write_str("last"),
            Self::Only(set_number) => set_number.fmt(f),
        }
    }
}

struct CandidateSubmission<'a> {
    input_index: usize,
    input_source: &'a Source,
    submission: UnvalidatedSubmission,
}

impl CandidateSubmission<'_> {
    fn has_same_turn_and_side(&self, other_candidate: &Self) -> bool {
        let [own_turn_and_side, other_turn_and_side] = [self, other_candidate].map(|candidate| {
            (candidate.submission.parse_turn_number(), candidate.submission.parse_side_name())
        });
        own_turn_and_side == other_turn_and_side
    }
}

pub struct SubmissionSelection {
    /// In the order of the inputs, and within each input in the order of turns.
    pub selected_submissions: Vec<UnvalidatedSubmission>,
    pub skipped_submissions: Vec<UnvalidatedSubmission>,
    /// Set if an input has no orders or the choice is ambiguous. Nothing may then be played.
    pub selection_error: Option<Error>,
}

pub(super) fn select_submissions(
    game: &Game,
    parsed_messages: Vec<ParsedMessage>,
    order_set_choice: Option<Pick>,
) -> SubmissionSelection {
    let (mut candidates, mut stale_candidates, mut selection_error) =
        (Vec::<CandidateSubmission>::new(), Vec::new(), None);
    for (input_index, parsed_message) in parsed_messages.into_iter().enumerate() {
        if parsed_message.is_empty() {
            selection_error =
                Some(parsed_message.get_no_orders_error().combine_with_earlier(selection_error));
        }
        let to_candidate = |submission| CandidateSubmission {
            input_index,
            input_source: parsed_message.input_source,
            submission,
        };
        // A stale submission is validated only to produce its error.
        stale_candidates.extend(
            parsed_message
                .stale_submission
                .filter(|_| parsed_message.current_submissions.is_empty())
                .map(to_candidate),
        );
        for candidate in parsed_message.current_submissions.into_iter().map(to_candidate) {
            add_or_replace_submission(game, &mut candidates, candidate);
        }
    }
    let selection_mask = compute_selection_mask(game, &candidates, order_set_choice)
        .unwrap_or_else(|pick_error| {
            selection_error = Some(pick_error.combine_with_earlier(selection_error.take()));
            vec![false; candidates.len()]
        });
    let (mut selected_candidates, mut skipped_submissions) = (stale_candidates, Vec::new());
    for (candidate, is_selected) in candidates.into_iter().zip(selection_mask) {
        if is_selected {
            selected_candidates.push(candidate)
        } else {
            skipped_submissions.push(candidate.submission)
        }
    }
    selected_candidates
        .sort_by_key(|candidate| (candidate.input_index, candidate.submission.parse_turn_number()));
    SubmissionSelection {
        selected_submissions: selected_candidates
            .into_iter()
            .map(|candidate| candidate.submission)
            .collect(),
        skipped_submissions,
        selection_error,
    }
}

/// Adds `candidate`, replacing any equivalent one and keeping the queries of both. Its author is
/// uncertain only if that is so for both.
fn add_or_replace_submission<'a>(
    game: &Game,
    candidates: &mut Vec<CandidateSubmission<'a>>,
    mut candidate: CandidateSubmission<'a>,
) {
    let duplicate_submission_predicate = |earlier_candidate: &CandidateSubmission| {
        earlier_candidate.has_same_turn_and_side(&candidate)
            && are_submissions_equivalent(
                game,
                &earlier_candidate.submission,
                &candidate.submission,
            )
    };
    if let Some(duplicate_index) = candidates.iter().position(duplicate_submission_predicate) {
        let mut earlier_confirmation_queries =
            candidates.remove(duplicate_index).submission.order_block.confirmation_queries;
        let confirmation_queries = &mut candidate.submission.order_block.confirmation_queries;
        if ![&earlier_confirmation_queries, confirmation_queries]
            .iter()
            .all(|query_list| query_list.iter().any(PlayerConfirmationQuery::is_uncertain_author))
        {
            earlier_confirmation_queries
                .retain(|confirmation_query| !confirmation_query.is_uncertain_author());
            confirmation_queries
                .retain(|confirmation_query| !confirmation_query.is_uncertain_author());
        }
        candidate
            .submission
            .order_block
            .confirmation_queries
            .splice(..0, earlier_confirmation_queries);
    }
    candidates.push(candidate);
}

fn are_submissions_equivalent(
    game: &Game,
    first_submission: &UnvalidatedSubmission,
    second_submission: &UnvalidatedSubmission,
) -> bool {
    let normalize_submission = |submission: &UnvalidatedSubmission| {
        let validated_submission =
            validate_submission(game, submission, LuckRequirement::Required).ok()?;
        Some((validated_submission, submission.get_submit_flag()))
    };
    let [first_tokens, second_tokens] = [first_submission, second_submission]
        .map(|submission| submission.extracted_source().text.split_whitespace());
    (first_tokens.eq(second_tokens)
        && first_submission.attached_files == second_submission.attached_files
        && first_submission.diagnostics.is_empty() == second_submission.diagnostics.is_empty())
        || normalize_submission(first_submission).is_some_and(|normalized_submission| {
            Some(normalized_submission) == normalize_submission(second_submission)
        })
}

/// Returns whether each of `candidate_submissions` is selected.
///
/// # Errors
/// If the choice is ambiguous, or `order_set_choice` matches no candidate.
fn compute_selection_mask(
    game: &Game,
    candidate_submissions: &[CandidateSubmission],
    order_set_choice: Option<Pick>,
) -> Result<Vec<bool>, Error> {
    let Some(first_candidate) = candidate_submissions.first() else { return Ok(Vec::new()) };
    let has_same_turn_and_side_among =
        |candidate_index: usize, other_candidates: &[CandidateSubmission]| {
            other_candidates.iter().any(|other_candidate| {
                other_candidate.has_same_turn_and_side(&candidate_submissions[candidate_index])
            })
        };
    let picked_submission = match order_set_choice {
        Some(Pick::Only(set_number)) => candidate_submissions.get(set_number.wrapping_sub(1)),
        _ => None,
    };
    // A number decides nothing about another side's orders in another input.
    let unaffected_submission_predicate = |candidate: &CandidateSubmission| {
        picked_submission.is_some_and(|picked_submission| {
            picked_submission.input_index != candidate.input_index
                && !picked_submission.has_same_turn_and_side(candidate)
        })
    };
    let unresolved_conflict_predicate = |candidate_index: usize| {
        unaffected_submission_predicate(&candidate_submissions[candidate_index])
            && has_same_turn_and_side_among(
                candidate_index,
                &candidate_submissions[..candidate_index],
            )
    };
    let selection_mask: Vec<_> = (0..candidate_submissions.len())
        .map(|candidate_index| match order_set_choice {
            Some(Pick::Only(set_number)) => {
                set_number == candidate_index + 1
                    || unaffected_submission_predicate(&candidate_submissions[candidate_index])
            }
            Some(Pick::Last) => !has_same_turn_and_side_among(
                candidate_index,
                &candidate_submissions[candidate_index + 1..],
            ),
            _ => !has_same_turn_and_side_among(
                candidate_index,
                &candidate_submissions[..candidate_index],
            ),
        })
        .collect();
    // A mail has one author, who should not submit orders for another side.
    let multi_side_mail_predicate = |submissions_from_one_input: &[CandidateSubmission]| {
        let mut side_names_in_input = submissions_from_one_input
            .iter()
            .filter_map(|candidate| candidate.submission.parse_side_name());
        submissions_from_one_input[0].input_source.mail.is_some()
            && side_names_in_input
                .next()
                .is_some_and(|first_side| side_names_in_input.any(|side| side != first_side))
    };
    let mut submissions_grouped_by_input =
        candidate_submissions.chunk_by(|left_candidate, right_candidate| {
            left_candidate.input_index == right_candidate.input_index
        });
    let list_candidate_order_sets = || describe_candidate_order_sets(candidate_submissions);
    let selection_failure_kind = match order_set_choice {
        None if selection_mask.contains(&false) => {
            DiagnosticKind::ConflictingSets { sets: list_candidate_order_sets() }
        }
        Some(_) if (0..candidate_submissions.len()).any(unresolved_conflict_predicate) => {
            DiagnosticKind::ConflictingSets { sets: list_candidate_order_sets() }
        }
        None if !game.is_practice()
            && submissions_grouped_by_input.any(multi_side_mail_predicate) =>
        {
            DiagnosticKind::SeveralSides { sets: list_candidate_order_sets() }
        }
        Some(_) if !selection_mask.contains(&true) => {
            DiagnosticKind::InvalidPick { sets: list_candidate_order_sets() }
        }
        _ => return Ok(selection_mask),
    };
    Err(Error::from_diagnostics(
        first_candidate.input_source,
        vec![Diagnostic::new(0, selection_failure_kind)],
    ))
}

fn describe_candidate_order_sets(candidates: &[CandidateSubmission]) -> OrderSets {
    let has_one_source = candidates.iter().all(|candidate| {
        candidate.submission.extracted_source().name == candidates[0].input_source.name
    });
    let order_sets = candidates.iter().map(|CandidateSubmission { submission, .. }| OrderSet {
        side: submission.parse_side_name(),
        source_name: submission.extracted_source().name.clone(),
        first_line: submission.order_block.line_range.first,
    });
    OrderSets { sets: order_sets.collect(), has_one_source }
}
