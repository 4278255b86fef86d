//! Diagnostics for unknown and ambiguous names, with suggestions.

use std::cmp::Reverse;

use super::{MatchedPiece, NameResolver, NameSpecificity, RelativeOwner, SpellingForm};
use crate::input::{Diagnostic, DiagnosticKind, TokenStream, find_closest_spelling};
use crate::rules::identifier::Identifier;

/// The most tokens that are compared with the known names, to suggest one.
const MAX_SUGGESTION_TOKEN_COUNT: usize = 4;

impl NameResolver {
    /// `known_name_token_count` is the length in tokens of the next name, if it names something unsuitable.
    pub(super) fn create_unknown_name_diagnostic(
        &self,
        tokens: &TokenStream,
        accepted_owners: &[RelativeOwner],
        known_name_token_count: Option<usize>,
    ) -> Diagnostic {
        let expected_owner_description = match accepted_owners {
            [RelativeOwner::Own] => "one of your own",
            [RelativeOwner::Enemy] => "one of the enemy",
            [RelativeOwner::Neutral] => "a feature",
            _ => "anything on the table",
        };
        if tokens.peek().is_none() {
            return tokens.create_unexpected_token_error(expected_owner_description);
        }
        let iter_accepted_spellings = || {
            self.spellings
                .iter()
                .filter(|name_spelling| accepted_owners.contains(&name_spelling.relative_owner))
        };
        let find_suggestion = |token_count| {
            let non_label_spellings = iter_accepted_spellings()
                .filter(|name_spelling| name_spelling.form != SpellingForm::MapLabel)
                .map(|name_spelling| &*name_spelling.text);
            Some((
                token_count,
                find_closest_spelling(tokens.peek_raw_text(token_count), non_label_spellings)?,
            ))
        };
        let token_count_and_suggestion = match known_name_token_count {
            Some(_) => None,
            None => (1..=MAX_SUGGESTION_TOKEN_COUNT).filter_map(find_suggestion).min_by_key(
                |&(token_count, suggested_name)| {
                    (
                        strsim::osa_distance(
                            &tokens.peek_raw_text(token_count).to_lowercase(),
                            suggested_name,
                        ),
                        Reverse(token_count),
                    )
                },
            ),
        };
        // Without a suggestion, the name is taken to end at the next space.
        let count_tokens_until_space = || {
            let candidate_token_counts =
                1..=tokens.remaining_count().min(MAX_SUGGESTION_TOKEN_COUNT);
            candidate_token_counts
                .take_while(|&token_count| !tokens.peek_raw_text(token_count).contains(' '))
                .last()
                .unwrap_or(1)
        };
        let token_count = known_name_token_count
            .or(token_count_and_suggestion.map(|(token_count, _)| token_count))
            .unwrap_or_else(count_tokens_until_space);
        let diagnostic_kind = DiagnosticKind::UnknownName {
            raw: tokens.peek_raw_text(token_count).into(),
            expected: expected_owner_description,
        };
        let diagnostic = Diagnostic::new(tokens.line_number(), diagnostic_kind);
        if let Some((_, suggested_name)) = token_count_and_suggestion {
            return diagnostic.with_suggestion(suggested_name);
        }
        let mut valid_names = Vec::new();
        for name_spelling in iter_accepted_spellings()
            .filter(|name_spelling| name_spelling.form == SpellingForm::FullName)
        {
            if !valid_names.contains(&&*name_spelling.text) {
                valid_names.push(&name_spelling.text);
            }
        }
        diagnostic.with_suggestion_or_choices("", &valid_names)
    }
}

pub(super) fn create_ambiguous_name_diagnostic<'a>(
    tokens: &TokenStream,
    token_count: usize,
    matching_members: impl Iterator<Item = &'a MatchedPiece>,
) -> Diagnostic {
    let candidate_names =
        matching_members.map(|matched_piece| matched_piece.name.to_string()).collect();
    let raw_name_text = tokens.peek_raw_text(token_count).into();
    Diagnostic::new(
        tokens.line_number(),
        DiagnosticKind::AmbiguousName { raw: raw_name_text, candidates: candidate_names },
    )
}

/// Returns the error for the tokens between `tokens_before_name` and `tokens_after_name`, which
/// stand for all of `candidate_names` where one name is needed.
pub fn create_multiple_matches_diagnostic(
    tokens_before_name: &TokenStream,
    tokens_after_name: &TokenStream,
    candidate_names: &[Identifier],
) -> Diagnostic {
    let matched_pieces: Vec<_> = candidate_names
        .iter()
        .map(|&candidate_name| MatchedPiece {
            name: candidate_name,
            specificity: NameSpecificity::Type,
        })
        .collect();
    create_ambiguous_name_diagnostic(
        tokens_before_name,
        tokens_before_name.remaining_count() - tokens_after_name.remaining_count(),
        matched_pieces.iter(),
    )
}
