//! Parses arithmetic, brackets and tests of totals.

use super::error::{ExpectedSyntax, NotationError, NotationErrorKind};
use super::prefix::{reject_ambiguous_repeat_prefix, reject_ambiguous_signed_die};
use super::read_group::{GroupSyntax, parse_group};
use super::scan::{MAX_TOTAL, NotationScanner, ParseResult};
use super::term::{Operator, Term};
use super::{Expression, MAX_DICE_COUNT, read_pool};

const MAX_NESTING_DEPTH: usize = 32;

pub fn parse_expression(mut scanner: NotationScanner) -> ParseResult<Expression> {
    let scanner = &mut scanner;
    if scanner.dialect.is_latest_revision_user_input() {
        reject_ambiguous_repeat_prefix(scanner, |scanner| parse_sum_or_comparison(scanner, 0))?;
        reject_ambiguous_signed_die(scanner)?;
    }
    let root_term = parse_sum_or_comparison(scanner, 0)?;
    match scanner.peek() {
        None => {}
        Some(')') => return Err(scanner.make_unexpected_char_error(ExpectedSyntax::End)),
        Some(unexpected_character) => {
            let unexpected_character_error =
                scanner.make_unexpected_char_error(ExpectedSyntax::Operator);
            let error_kind = find_target_suffix_error(scanner, &root_term, unexpected_character)
                .unwrap_or(unexpected_character_error.kind);
            return Err(NotationError { kind: error_kind, ..unexpected_character_error });
        }
    }
    let expression = Expression { normalized_notation: scanner.get_text_since(0), root_term };
    match expression.count_dice() {
        0 => Err(scanner.make_error_at_index(0, NotationErrorKind::NoDice)),
        1..=MAX_DICE_COUNT => Ok(expression),
        _ => Err(read_pool::make_too_many_dice_error(scanner, 0)),
    }
}

/// Returns the error for a target such as `5+`, if one comes next after `preceding_term`.
fn find_target_suffix_error(
    scanner: &mut NotationScanner,
    preceding_term: &Term,
    unexpected_character: char,
) -> Option<NotationErrorKind> {
    let dice_notation = scanner.get_text_since(0);
    let target_number = scanner.take_number().ok()?.filter(|_| scanner.take_token("+"))?;
    let can_count_dice = matches!(preceding_term, Term::Pool(pool) if pool.success_test.is_none());
    Some(NotationErrorKind::TargetSuffix {
        found: unexpected_character,
        dice: dice_notation,
        target: target_number,
        can_count_dice,
    })
}

fn parse_sum_or_comparison(
    scanner: &mut NotationScanner,
    nesting_depth: usize,
) -> ParseResult<Term> {
    let (start_index, left_term) =
        (scanner.find_next_token_index(), parse_sum(scanner, nesting_depth)?);
    let is_unbracketed_success_count = matches!(&left_term, Term::Pool(pool) if pool.success_test.is_some())
        && !scanner.get_text_since(start_index).ends_with(')');
    let (left_notation, operator_index) =
        (scanner.get_text_since(start_index), scanner.find_next_token_index());
    let Some(comparison_operator) = scanner.take_comparison() else { return Ok(left_term) };
    let right_term = parse_sum(scanner, nesting_depth)?;
    if is_unbracketed_success_count {
        let error_kind = NotationErrorKind::ChainedTest {
            pool: left_notation,
            test: scanner.get_text_since(operator_index),
        };
        return Err(scanner.make_error_at_index(operator_index, error_kind));
    }
    Ok(Term::TotalComparison(left_term.into(), comparison_operator, right_term.into()))
}

fn parse_sum(scanner: &mut NotationScanner, nesting_depth: usize) -> ParseResult<Term> {
    let sum_start_index = scanner.find_next_token_index();
    let take_sum_operator = |scanner: &mut NotationScanner| {
        scanner.take_one_of(&[("+", Operator::Plus), ("-", Operator::Minus)])
    };
    parse_binary_chain(scanner, take_sum_operator, |scanner| {
        parse_binary_chain(scanner, take_product_operator, |scanner| {
            parse_signed_atom(scanner, nesting_depth, sum_start_index)
        })
    })
}

fn take_product_operator(scanner: &mut NotationScanner) -> Option<Operator> {
    if scanner.take_token("*") || scanner.take_and_normalize_alias("x", "*") {
        return Some(Operator::Times);
    }
    if scanner.dialect.is_latest_revision_user_input()
        && scanner.take_and_normalize_alias("//", "/")
    {
        return Some(Operator::Divide);
    }
    scanner.take_revision_2_token(&[("/", Operator::Divide)])
}

/// Parses operands that are joined by the left-associative operators that `take_operator` reads.
fn parse_binary_chain(
    scanner: &mut NotationScanner,
    take_operator: impl Fn(&mut NotationScanner) -> Option<Operator>,
    parse_operand: impl Fn(&mut NotationScanner) -> ParseResult<Term>,
) -> ParseResult<Term> {
    let mut accumulated_term = parse_operand(scanner)?;
    while let Some(operator) = take_operator(scanner) {
        let operator_character_index = scanner.cursor - 1;
        let right_term = parse_operand(scanner)?;
        let (right_min, right_max) = right_term.get_bounds();
        if operator == Operator::Divide && (right_min..=right_max).contains(&0) {
            return Err(scanner
                .make_error_at_index(operator_character_index, NotationErrorKind::DivisionByZero));
        }
        accumulated_term =
            Term::BinaryOperation(accumulated_term.into(), operator, right_term.into());
        check_magnitude(scanner, &accumulated_term, operator_character_index)?;
    }
    Ok(accumulated_term)
}

fn check_magnitude(scanner: &NotationScanner, term: &Term, error_index: usize) -> ParseResult<()> {
    let (min_total, max_total) = term.get_bounds();
    if max_total.max(-min_total) > MAX_TOTAL.into() {
        return Err(scanner.make_too_large_error(error_index));
    }
    Ok(())
}

/// Parses the term after the opening bracket at `bracket_index`.
fn parse_nested_term(
    scanner: &mut NotationScanner,
    nesting_depth: usize,
    bracket_index: usize,
) -> ParseResult<Term> {
    if nesting_depth == MAX_NESTING_DEPTH {
        let error_kind = NotationErrorKind::NestingTooDeep { limit: MAX_NESTING_DEPTH };
        return Err(scanner.make_error_at_index(bracket_index, error_kind));
    }
    parse_sum_or_comparison(scanner, nesting_depth + 1)
}

fn parse_signed_atom(
    scanner: &mut NotationScanner,
    nesting_depth: usize,
    sum_start_character_index: usize,
) -> ParseResult<Term> {
    let is_negative = scanner.take_one_of(&[("-", true), ("+", false)]) == Some(true);
    Ok(match parse_atom(scanner, nesting_depth, sum_start_character_index)? {
        Term::Number(constant_value) if is_negative => Term::Number(-constant_value),
        atom_term if is_negative => Term::Negation(atom_term.into()),
        atom_term => atom_term,
    })
}

fn parse_atom(
    scanner: &mut NotationScanner,
    nesting_depth: usize,
    sum_start_index: usize,
) -> ParseResult<Term> {
    let start_index = scanner.find_next_token_index();
    if let Some(group_syntax) = scanner.take_revision_2_token(&[
        ("{", GroupSyntax::Braces),
        ("min(", GroupSyntax::MinimumFunction),
        ("max(", GroupSyntax::MaximumFunction),
    ]) {
        let dice_group_term = parse_group(scanner, start_index, group_syntax, |scanner| {
            parse_nested_term(scanner, nesting_depth, start_index)
        })?;
        return check_magnitude(scanner, &dice_group_term, start_index).map(|()| dice_group_term);
    }
    if scanner.take_token("(") {
        let bracketed_term = parse_nested_term(scanner, nesting_depth, start_index)?;
        if !scanner.take_token(")") {
            return Err(scanner.make_unexpected_char_error(ExpectedSyntax::ClosingBracket));
        }
        return Ok(bracketed_term);
    }
    let leading_number = scanner.take_number()?;
    if scanner.take_die_letter() {
        let pool = read_pool::parse_pool(
            scanner,
            sum_start_index,
            start_index,
            leading_number.unwrap_or(1),
        )?;
        if leading_number.is_none() && !scanner.dialect.is_from_game_file {
            reject_tens_and_units_dice(scanner, start_index, pool.side_count)?;
        }
        return Ok(Term::Pool(pool.into()));
    }
    leading_number
        .map(Term::Number)
        .ok_or_else(|| scanner.make_unexpected_char_error(ExpectedSyntax::Operand))
}

/// To a wargamer a `d66` is two dice read as tens and units, and to most rollers it is one die.
fn reject_tens_and_units_dice(
    scanner: &NotationScanner,
    start_index: usize,
    side_count: u32,
) -> ParseResult<()> {
    match side_count {
        66 | 666 => Err(scanner.make_error_at_index(
            start_index,
            NotationErrorKind::AmbiguousDigitDice { side_count },
        )),
        _ => Ok(()),
    }
}
