//! Parses groups: `{d8,d6}kh1`, `min(d8,d6)` and `max(d8,d6)`.

use super::error::{ExpectedSyntax, Meaning, NotationErrorKind};
use super::keep_drop::{KEEP_DROP_TOKENS, KeepDropMode, parse_drop_counts};
use super::scan::{NotationScanner, ParseResult};
use super::term::{RankedTermGroup, Term};

#[derive(Clone, Copy, PartialEq)]
pub enum GroupSyntax {
    Braces,
    MinimumFunction,
    MaximumFunction,
}

/// Parses a group that began at `start_index`, after its opening token.
pub fn parse_group(
    scanner: &mut NotationScanner,
    start_index: usize,
    group_syntax: GroupSyntax,
    parse_member: impl Fn(&mut NotationScanner) -> ParseResult<Term>,
) -> ParseResult<Term> {
    let (mut parsed_member_terms, mut member_notations) = (Vec::new(), Vec::new());
    while parsed_member_terms.is_empty() || scanner.take_token(",") {
        let member_start_index = scanner.cursor;
        parsed_member_terms.push(parse_member(scanner)?);
        member_notations.push(scanner.get_text_since(member_start_index));
    }
    let (closing_token, expected_syntax) = match group_syntax {
        GroupSyntax::Braces => ("}", ExpectedSyntax::ClosingBrace),
        _ => (")", ExpectedSyntax::ClosingBracket),
    };
    if !scanner.take_token(closing_token) {
        return Err(scanner.make_unexpected_char_error(expected_syntax));
    }
    // Some rollers apply the modifiers of `{4d6+2d8}kh3` to its dice.
    if parsed_member_terms.len() == 1 {
        return Err(scanner.make_error_at_index(start_index, NotationErrorKind::SingleMemberGroup));
    }
    let member_count_minus_one = parsed_member_terms.len() as u32 - 1;
    let mut term_group = RankedTermGroup {
        member_terms: parsed_member_terms,
        drop_lowest_count: 0,
        drop_highest_count: 0,
    };
    match group_syntax {
        GroupSyntax::MinimumFunction => term_group.drop_highest_count = member_count_minus_one,
        GroupSyntax::MaximumFunction => term_group.drop_lowest_count = member_count_minus_one,
        GroupSyntax::Braces => parse_group_keep_drop(scanner, &mut term_group)?,
    }
    if term_group.count_kept_members() > 1 {
        reject_ambiguous_group_test(scanner, start_index, &term_group, &member_notations)?;
    }
    Ok(Term::Group(term_group))
}

fn parse_group_keep_drop(
    scanner: &mut NotationScanner,
    term_group: &mut RankedTermGroup,
) -> ParseResult<()> {
    loop {
        let modifier_start_index = scanner.find_next_token_index();
        let Some(keep_drop_mode) = scanner.take_one_of(&KEEP_DROP_TOKENS).or_else(|| {
            (!scanner.is_at_space() && scanner.take_token("d")).then_some(KeepDropMode::DropLowest)
        }) else {
            return Ok(());
        };
        let available_member_count = term_group.count_kept_members() as u32;
        let (lowest_count, highest_count) = parse_drop_counts(
            scanner,
            modifier_start_index,
            keep_drop_mode,
            available_member_count,
        )?;
        term_group.drop_lowest_count += lowest_count;
        term_group.drop_highest_count += highest_count;
    }
}

/// A comparison directly after a group could test each member, or their total.
fn reject_ambiguous_group_test(
    scanner: &mut NotationScanner,
    start_index: usize,
    term_group: &RankedTermGroup,
    member_notations: &[String],
) -> ParseResult<()> {
    let (group_notation, test_start_index) = (scanner.get_text_since(start_index), scanner.cursor);
    if scanner.take_comparison().is_none() {
        return Ok(());
    }
    scanner.take_signed_number()?;
    let test_notation = scanner.get_text_since(test_start_index);
    let member_test_notations: Vec<_> = member_notations
        .iter()
        .map(|member_notation| format!("({member_notation}){test_notation}"))
        .collect();
    let count_reading = (term_group.count_kept_members() == term_group.member_terms.len())
        .then(|| (Meaning::CountMembers, format!("{{{}}}", member_test_notations.join(","))));
    let total_reading = (Meaning::TestTotal, format!("({group_notation}){test_notation}"));
    Err(scanner.make_ambiguity_error(start_index, count_reading.into_iter().chain([total_reading])))
}
