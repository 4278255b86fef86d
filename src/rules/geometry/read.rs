//! Parses lengths and points.

use super::length::{INCH, Length};
use super::point::Point;
use crate::input::{Diagnostic, TokenStream, YamlNode};
use crate::rules::error::RulesError;

/// Reads a number of inches below 1,000, and its unit if it has one, if they come next. Digits past
/// the hundredths are dropped.
pub fn take_length(tokens: &mut TokenStream) -> Option<Length> {
    let length = tokens.try_parse_next_token(|token_text| match token_text.split_once(',') {
        // Only likely fractions, so that the point `12,20` is not taken for a length.
        Some((_, fraction_digits))
            if matches!(parse_inches(fraction_digits)? / INCH, 0..=9 | 25 | 50 | 75) =>
        {
            parse_inches(&token_text.replace(',', "."))
        }
        _ => parse_inches(token_text).or_else(|| {
            NUMBER_WORDS.into_iter().zip(1..).find_map(|(number_word, inch_count)| {
                (number_word == token_text).then_some(inch_count * INCH)
            })
        }),
    })?;
    tokens.skip_phrase(&INCH_UNIT_WORDS);
    Some(length)
}

pub const NUMBER_WORDS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
const INCH_UNIT_WORDS: [&str; 3] = ["inches", "inch", "in"];

fn parse_inches(length_text: &str) -> Option<Length> {
    let number_text = INCH_UNIT_WORDS
        .iter()
        .find_map(|unit_suffix| length_text.strip_suffix(unit_suffix))
        .unwrap_or(length_text);
    let (integer_digits, fraction_digits) =
        number_text.split_once('.').unwrap_or((number_text, ""));
    let is_number = !number_text.is_empty()
        && integer_digits.len() <= 3
        && integer_digits.bytes().chain(fraction_digits.bytes()).all(|byte| byte.is_ascii_digit());
    is_number.then(|| format!("0{integer_digits}{fraction_digits:0<2.2}").parse().ok())?
}

/// Reads two lengths, east and north, if they come next. `12,5 20` has a decimal comma, and `12,5`
/// alone is a whole point.
pub fn take_point(tokens: &mut TokenStream) -> Option<Point> {
    let mut lookahead = tokens.clone();
    if let Some((x, y)) =
        take_length(&mut lookahead).and_then(|x| Some((x, take_length(&mut lookahead)?)))
    {
        *tokens = lookahead;
        return Some(Point { x, y });
    }
    let (x, y) = tokens.try_parse_next_token(|token_text| {
        token_text
            .split_once(',')
            .and_then(|(x_text, y_text)| parse_inches(x_text).zip(parse_inches(y_text)))
    })?;
    tokens.skip_phrase(&INCH_UNIT_WORDS);
    Some(Point { x, y })
}

/// [`take_point`], for a context in which a number can only start a point.
///
/// # Errors
/// If only one number comes next.
pub fn take_point_or_reject_number(tokens: &mut TokenStream) -> Result<Option<Point>, Diagnostic> {
    let point = take_point(tokens);
    if point.is_none() && take_length(tokens).is_some() {
        return Err(tokens.create_unexpected_token_error("a second number, for inches north"));
    }
    Ok(point)
}

/// # Errors
/// Unless `length_node` is one length.
pub fn read_length(length_node: &YamlNode) -> Result<Length, Diagnostic> {
    let mut tokens = TokenStream::from_node_keeping_decimals(length_node)?;
    let length = take_length(&mut tokens)
        .ok_or_else(|| tokens.create_unexpected_token_error("a number of inches"))?;
    tokens.expect_end().map(|()| length)
}

/// # Errors
/// Unless `point_node` is two lengths, east and north.
pub fn read_point(point_node: &YamlNode) -> Result<Point, Diagnostic> {
    let mut tokens = TokenStream::from_node_keeping_decimals(point_node)?;
    let point = take_point(&mut tokens).filter(|_| tokens.peek().is_none());
    point.ok_or_else(|| point_node.create_diagnostic(RulesError::InvalidPoint))
}
