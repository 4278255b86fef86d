//! Resolves the names in orders, in the same way for every wargame: a full name, a unique part of
//! one, the map's label, a type or `all`, each with or without `the`. A misspelling is never
//! resolved; it gets a suggestion.

mod diagnostics;

use std::collections::BTreeMap;

use self::diagnostics::create_ambiguous_name_diagnostic;
pub use self::diagnostics::create_multiple_matches_diagnostic;
use super::identifier::Identifier;
use super::order_keywords::{ALL_PIECES_KEYWORDS, OrderKeywords};
use super::side_color::SideColor;
use crate::input::{Diagnostic, Keyword, OrderGrammar, PieceSpelling, TokenStream, YamlNode};

/// A piece's owner, relative to the side that submits the orders.
#[derive(Clone, Copy, PartialEq)]
pub enum RelativeOwner {
    Own,
    Enemy,
    Neutral,
}

impl RelativeOwner {
    pub const ALL_OWNERS: &[Self] = &[Self::Own, Self::Enemy, Self::Neutral];

    pub fn from_sides(piece_side: SideColor, ordering_side: SideColor) -> Self {
        if piece_side == ordering_side { Self::Own } else { Self::Enemy }
    }
}

/// A unit, a figure, an occupied square or a feature.
pub struct NamedPiece {
    pub name: Identifier,
    pub relative_owner: RelativeOwner,
    /// What the map calls it, in the map's letter case.
    pub map_label: Option<String>,
    /// The types that it belongs to.
    pub type_names: Vec<Identifier>,
    /// Whether its type and `all` include it at present.
    pub is_included_in_groups: bool,
}

impl NamedPiece {
    /// A piece that only its name refers to.
    pub fn new(piece_name: Identifier, relative_owner: RelativeOwner) -> Self {
        Self {
            name: piece_name,
            relative_owner,
            map_label: None,
            type_names: Vec::new(),
            is_included_in_groups: false,
        }
    }
}

/// How a piece was named, from the widest way to the narrowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameSpecificity {
    All,
    /// An elite archer is one of the archers, unless his own type has an order.
    BaseType,
    Type,
    Name,
}

#[derive(Clone, Copy)]
pub struct MatchedPiece {
    pub name: Identifier,
    pub specificity: NameSpecificity,
}

/// The ways to spell a piece. Of equally long spellings, an earlier form takes precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SpellingForm {
    FullName,
    MapLabel,
    Type,
    All,
    /// Some consecutive words of the name.
    NamePart,
    /// The last word of a type: `archer` for `elite-archer`.
    TypeLastWord,
}

struct NameSpelling {
    text: String,
    form: SpellingForm,
    relative_owner: RelativeOwner,
    /// Absent for a type that the side has no piece of.
    piece_index: Option<usize>,
}

pub struct NameResolver {
    pieces: Vec<NamedPiece>,
    spellings: Vec<NameSpelling>,
}

/// Returns a type's name in the singular and the plural.
pub fn list_singular_and_plural_forms(type_name: &str) -> Vec<String> {
    let singular_or_plural =
        type_name.strip_suffix('s').map_or_else(|| format!("{type_name}s"), Into::into);
    let mut singular_and_plural_forms = vec![type_name.into(), singular_or_plural];
    // As in `spearman` and `men-at-arms`, but not `commander`.
    for (word_ending, other_ending) in [("man", "men"), ("men", "man")] {
        if type_name.split('-').any(|type_name_word| type_name_word.ends_with(word_ending)) {
            let replace_ending = |type_name_word: &str| {
                type_name_word
                    .strip_suffix(word_ending)
                    .map_or(type_name_word.into(), |stem| [stem, other_ending].concat())
            };
            singular_and_plural_forms
                .push(type_name.split('-').map(replace_ending).collect::<Vec<_>>().join("-"));
        }
    }
    singular_and_plural_forms.sort();
    singular_and_plural_forms.dedup();
    singular_and_plural_forms
}

impl NameResolver {
    /// A keyword of `order_keywords` never matches a name that it is part of, so `north` is a
    /// direction even if there is a `north-wood`.
    pub fn new(named_pieces: Vec<NamedPiece>, order_keywords: OrderKeywords) -> Self {
        let mut name_spellings = Vec::new();
        for (piece_index, named_piece) in named_pieces.iter().enumerate() {
            let mut add_spelling = |spelling_text: String, spelling_form| {
                name_spellings.push(NameSpelling {
                    text: spelling_text,
                    form: spelling_form,
                    relative_owner: named_piece.relative_owner,
                    piece_index: Some(piece_index),
                });
            };
            add_spelling(named_piece.name.to_string(), SpellingForm::FullName);
            named_piece.map_label.iter().for_each(|map_label| {
                add_spelling(map_label.to_lowercase(), SpellingForm::MapLabel)
            });
            for piece_type in &named_piece.type_names {
                list_singular_and_plural_forms(piece_type.as_str()).into_iter().for_each(
                    |singular_or_plural_form| {
                        add_spelling(singular_or_plural_form, SpellingForm::Type)
                    },
                );
                let last_word_inflections = piece_type
                    .as_str()
                    .rsplit_once('-')
                    .map(|(_, last_word)| list_singular_and_plural_forms(last_word));
                last_word_inflections.into_iter().flatten().for_each(|singular_or_plural_form| {
                    add_spelling(singular_or_plural_form, SpellingForm::TypeLastWord)
                });
            }
            if named_piece.relative_owner == RelativeOwner::Own
                && !named_piece.type_names.is_empty()
            {
                ALL_PIECES_KEYWORDS.iter().for_each(|&all_pieces_keyword| {
                    add_spelling(all_pieces_keyword.into(), SpellingForm::All)
                });
            }
            let name_words: Vec<_> = named_piece.name.as_str().split('-').collect();
            for consecutive_words in
                (1..name_words.len()).flat_map(|word_count| name_words.windows(word_count))
            {
                let is_distinctive_word = |name_word: &&str| {
                    name_word.starts_with(char::is_alphabetic)
                        && !order_keywords.contains(name_word)
                };
                if consecutive_words[0].starts_with(char::is_alphabetic)
                    && consecutive_words.iter().any(is_distinctive_word)
                {
                    add_spelling(consecutive_words.join("-"), SpellingForm::NamePart);
                }
            }
        }
        Self { pieces: named_pieces, spellings: name_spellings }
    }

    /// Stops the last word of a type from naming its pieces.
    pub fn without_partial_type_names(mut self) -> Self {
        self.spellings.retain(|name_spelling| name_spelling.form != SpellingForm::TypeLastWord);
        self
    }

    /// Lets orders name these types even if the side has no piece of them.
    pub fn add_own_type_spellings(&mut self, type_names: impl Iterator<Item = Identifier>) {
        let make_type_spelling = |spelling_text| NameSpelling {
            text: spelling_text,
            form: SpellingForm::Type,
            relative_owner: RelativeOwner::Own,
            piece_index: None,
        };
        self.spellings.extend(
            type_names
                .flat_map(|piece_type| list_singular_and_plural_forms(piece_type.as_str()))
                .map(make_type_spelling),
        );
    }

    /// Returns the longest spellings that come next, and their length in tokens. Both sides have a
    /// `general`, so those of `accepted_owners` are preferred.
    fn match_spellings(
        &self,
        tokens: &TokenStream,
        accepted_owners: &[RelativeOwner],
    ) -> Option<(usize, Vec<&NameSpelling>)> {
        let get_match_rank = |name_spelling: &NameSpelling| {
            let token_count = tokens.peek_phrase_token_count(&name_spelling.text)?;
            // Only letter case tells the two sides' labels apart in the skirmish.
            let map_label = name_spelling
                .piece_index
                .and_then(|piece_index| self.pieces[piece_index].map_label.as_deref());
            let has_exact_case = name_spelling.form != SpellingForm::MapLabel
                || map_label == Some(tokens.peek_raw_text(token_count));
            Some((
                token_count,
                accepted_owners.contains(&name_spelling.relative_owner),
                has_exact_case || accepted_owners.len() == 1,
            ))
        };
        let best_match_rank = self.spellings.iter().filter_map(get_match_rank).max()?;
        let best_spellings = self
            .spellings
            .iter()
            .filter(|name_spelling| get_match_rank(name_spelling) == Some(best_match_rank));
        Some((best_match_rank.0, best_spellings.collect()))
    }

    /// Reads any words before a name that add nothing to it: `the`, `enemy`, or `all` before a type.
    fn skip_determiners(&self, tokens: &mut TokenStream) {
        loop {
            let name_token_count = self
                .match_spellings(tokens, RelativeOwner::ALL_OWNERS)
                .map_or(0, |(token_count, _)| token_count);
            let mut lookahead = tokens.clone();
            // These are also names, since `a` can be a label, and so must have a type after them.
            let requires_type_name = lookahead.skip_phrase(&["all", "a", "an"]);
            if !requires_type_name && !lookahead.skip_phrase(&["the", "enemy"]) {
                return;
            }
            let mut name_tokens = lookahead.clone();
            name_tokens.skip_phrase(&["the"]);
            let is_followed_by_name = self
                .match_spellings(&name_tokens, RelativeOwner::ALL_OWNERS)
                .is_some_and(|(_, matched_spellings)| {
                    !requires_type_name
                        || matched_spellings
                            .iter()
                            .any(|name_spelling| name_spelling.form >= SpellingForm::Type)
                });
            if name_token_count > usize::from(requires_type_name)
                || (requires_type_name
                    && (!is_followed_by_name || lookahead.peek_separator_text().contains(',')))
                || (!requires_type_name && lookahead.peek().is_none())
            {
                return;
            }
            *tokens = lookahead;
        }
    }

    /// Returns the length in tokens of the name that comes next, and whose it is. Those of
    /// `accepted_owners` are preferred.
    pub fn peek_token_count_and_owner(
        &self,
        tokens: &TokenStream,
        accepted_owners: &[RelativeOwner],
    ) -> Option<(usize, RelativeOwner)> {
        let mut lookahead = tokens.clone();
        self.skip_determiners(&mut lookahead);
        let (token_count, matched_spellings) = self.match_spellings(&lookahead, accepted_owners)?;
        Some((
            tokens.remaining_count() - lookahead.remaining_count() + token_count,
            matched_spellings[0].relative_owner,
        ))
    }

    pub fn is_name_next(&self, tokens: &TokenStream) -> bool {
        self.peek_token_count_and_owner(tokens, RelativeOwner::ALL_OWNERS).is_some()
    }

    /// Reads one name, type or `all`, and returns the pieces of `accepted_owners` that it stands for.
    ///
    /// # Errors
    /// If it is unknown, belongs to another owner, or is part of several unrelated names.
    pub fn take_piece_group(
        &self,
        tokens: &mut TokenStream,
        accepted_owners: &[RelativeOwner],
    ) -> Result<Vec<MatchedPiece>, Diagnostic> {
        self.skip_determiners(tokens);
        let (token_count, matched_spellings) = match self.match_spellings(tokens, accepted_owners) {
            Some((token_count, matched_spellings))
                if accepted_owners.contains(&matched_spellings[0].relative_owner) =>
            {
                (token_count, matched_spellings)
            }
            rejected_match => {
                return Err(self.create_unknown_name_diagnostic(
                    tokens,
                    accepted_owners,
                    rejected_match.map(|(token_count, _)| token_count),
                ));
            }
        };
        let spelling_form = matched_spellings
            .iter()
            .map(|name_spelling| name_spelling.form)
            .min()
            .unwrap_or(SpellingForm::FullName);
        let list_members = |spelling_form: SpellingForm, specificity| {
            let matching_spellings = matched_spellings
                .iter()
                .filter(|name_spelling| name_spelling.form == spelling_form);
            let matching_pieces = matching_spellings
                .filter_map(|name_spelling| Some(&self.pieces[name_spelling.piece_index?]));
            let included_pieces = matching_pieces.filter(|named_piece| {
                specificity == NameSpecificity::Name || named_piece.is_included_in_groups
            });
            let mut group_members: Vec<_> = included_pieces
                .map(|named_piece| MatchedPiece { name: named_piece.name, specificity })
                .collect();
            group_members.dedup_by_key(|group_member| group_member.name);
            group_members
        };
        let wider_type_members =
            list_members(SpellingForm::TypeLastWord, NameSpecificity::BaseType);
        let mut group_members = match spelling_form {
            SpellingForm::FullName | SpellingForm::MapLabel | SpellingForm::NamePart => {
                list_members(spelling_form, NameSpecificity::Name)
            }
            SpellingForm::Type => {
                [list_members(spelling_form, NameSpecificity::Type), wider_type_members.clone()]
                    .concat()
            }
            SpellingForm::TypeLastWord => wider_type_members.clone(),
            SpellingForm::All => list_members(spelling_form, NameSpecificity::All),
        };
        if spelling_form == SpellingForm::NamePart {
            // `bows` is the series `bows-1`, `bows-2`, but `sir` is not `sir-hugh` and `sir-john`.
            let is_numbered_series_member = |matched_piece: &MatchedPiece| {
                let name_stem =
                    matched_piece.name.as_str().trim_end_matches(|trailing_character: char| {
                        trailing_character.is_ascii_digit()
                    });
                name_stem.strip_suffix('-') == Some(&matched_spellings[0].text)
            };
            let is_matched_member = |wider_type_member: &MatchedPiece| {
                group_members.iter().any(|group_member| group_member.name == wider_type_member.name)
            };
            let is_numbered_series =
                group_members.len() > 1 && group_members.iter().all(is_numbered_series_member);
            if (group_members.len() > 1 && !is_numbered_series)
                || !wider_type_members.iter().all(is_matched_member)
            {
                let extra_wider_type_members = wider_type_members
                    .iter()
                    .filter(|other_member| !is_matched_member(other_member));
                return Err(create_ambiguous_name_diagnostic(
                    tokens,
                    token_count,
                    group_members.iter().chain(extra_wider_type_members),
                ));
            } else if is_numbered_series {
                group_members = list_members(spelling_form, NameSpecificity::Type);
            }
        }
        group_members.sort_by_key(|group_member| {
            self.pieces.iter().position(|named_piece| {
                named_piece.name == group_member.name
                    && accepted_owners.contains(&named_piece.relative_owner)
            })
        });
        tokens.skip_tokens(token_count);
        Ok(group_members)
    }

    /// [`NameResolver::take_piece_group`], for a group that must not be empty.
    ///
    /// # Errors
    /// As that, or if no piece of the type is left.
    pub fn take_nonempty_piece_group(
        &self,
        tokens: &mut TokenStream,
        accepted_owners: &[RelativeOwner],
    ) -> Result<Vec<Identifier>, Diagnostic> {
        let start_tokens = tokens.clone();
        let piece_names: Vec<_> = self
            .take_piece_group(tokens, accepted_owners)?
            .iter()
            .map(|matched_piece| matched_piece.name)
            .collect();
        if piece_names.is_empty() {
            let token_count = start_tokens.remaining_count() - tokens.remaining_count();
            return Err(self.create_unknown_name_diagnostic(
                &start_tokens,
                accepted_owners,
                Some(token_count),
            ));
        }
        Ok(piece_names)
    }

    /// Reads the name of exactly one piece of `accepted_owners`.
    ///
    /// # Errors
    /// As [`NameResolver::take_nonempty_piece_group`], or if it stands for several.
    pub fn take_single_name(
        &self,
        tokens: &mut TokenStream,
        accepted_owners: &[RelativeOwner],
    ) -> Result<Identifier, Diagnostic> {
        let start_tokens = tokens.clone();
        match self.take_nonempty_piece_group(tokens, accepted_owners)?[..] {
            [piece_name] => Ok(piece_name),
            ref candidate_names => {
                Err(create_multiple_matches_diagnostic(&start_tokens, tokens, candidate_names))
            }
        }
    }

    /// Returns a group for each name in a key such as `wat, tom and the archers`.
    ///
    /// # Errors
    /// As [`NameResolver::take_piece_group`].
    pub fn read_piece_groups_from_key(
        &self,
        key_node: &YamlNode,
    ) -> Result<Vec<Vec<MatchedPiece>>, Diagnostic> {
        let (mut tokens, mut piece_groups) = (TokenStream::new(key_node)?, Vec::new());
        while piece_groups.is_empty() || tokens.peek().is_some() {
            piece_groups.push(self.take_piece_group(&mut tokens, &[RelativeOwner::Own])?);
            tokens.skip_phrase(&["and"]);
        }
        Ok(piece_groups)
    }

    /// Adds every spelling to `grammar`. `own_side` is the side that this resolver was made for.
    pub fn add_to_grammar(&self, grammar: &mut OrderGrammar, own_side: SideColor) {
        for name_spelling in &self.spellings {
            let Some(named_piece) =
                name_spelling.piece_index.map(|piece_index| &self.pieces[piece_index])
            else {
                continue;
            };
            let is_non_unique_name = match name_spelling.form {
                SpellingForm::All => continue,
                // A single letter would match in any prose.
                SpellingForm::MapLabel if name_spelling.text.len() == 1 => continue,
                SpellingForm::FullName | SpellingForm::MapLabel => false,
                SpellingForm::Type | SpellingForm::TypeLastWord => true,
                SpellingForm::NamePart => {
                    let has_same_text = |compared_spelling: &&NameSpelling| {
                        compared_spelling.text == name_spelling.text
                    };
                    !named_piece.name.as_str().ends_with(&name_spelling.text)
                        || self.spellings.iter().filter(has_same_text).count() > 1
                }
            };
            let owner_side_name = match named_piece.relative_owner {
                RelativeOwner::Own => Some(own_side.name().into()),
                RelativeOwner::Enemy => Some(own_side.get_enemy().name().into()),
                RelativeOwner::Neutral => None,
            };
            grammar.add_piece_spelling(PieceSpelling {
                hyphenated_name: name_spelling.text.clone(),
                side_name: owner_side_name,
                is_generic_name: is_non_unique_name,
            });
        }
    }
}

/// Keeps, for each piece, the values that name it most narrowly: by itself, its type, or `all`.
pub fn keep_most_specific_orders<T>(piece_order_pairs: Vec<(MatchedPiece, T)>) -> Vec<T> {
    let mut max_specificity_by_name = BTreeMap::new();
    for &(MatchedPiece { name: piece_name, specificity }, _) in &piece_order_pairs {
        let max_specificity = max_specificity_by_name.entry(piece_name).or_insert(specificity);
        *max_specificity = specificity.max(*max_specificity);
    }
    let is_most_specific_order = |(matched_piece, _): &(MatchedPiece, T)| {
        matched_piece.specificity == max_specificity_by_name[&matched_piece.name]
    };
    piece_order_pairs
        .into_iter()
        .filter(is_most_specific_order)
        .map(|(_, piece_order)| piece_order)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::list_singular_and_plural_forms;

    #[test]
    fn man_and_men_alternate_only_at_the_end_of_a_word() {
        assert_eq!(list_singular_and_plural_forms("commander"), ["commander", "commanders"]);
        assert_eq!(
            list_singular_and_plural_forms("spearman"),
            ["spearman", "spearmans", "spearmen"]
        );
        assert_eq!(
            list_singular_and_plural_forms("men-at-arms"),
            ["man-at-arms", "men-at-arm", "men-at-arms"]
        );
    }
}
