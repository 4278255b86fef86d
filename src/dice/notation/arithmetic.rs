//! Rejects valid arithmetic that players also write with another meaning.

use super::Expression;
use super::error::{Meaning, NotationErrorKind};
use super::scan::normalize_char;

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Rejects an `x3` in `raw_notation` that could be a repeat count: it follows a space, as in
/// `2d6 x3`, or precedes a label with no `for`, as in `2d6x3 attacks`.
pub fn reject_ambiguous_multiplier(
    raw_notation: &str,
    has_label_without_for_keyword: bool,
) -> Result<(), NotationErrorKind> {
    let normalized_notation: String = raw_notation.chars().flat_map(normalize_char).collect();
    if let Some((left_text, right_text)) = normalized_notation.rsplit_once('x')
        && (has_label_without_for_keyword || left_text.ends_with(' '))
        && let right_text = right_text.replace(' ', "")
        && let text_after_multiplier = right_text.trim_start_matches(is_digit)
        && (text_after_multiplier.is_empty() || text_after_multiplier.starts_with(['+', '-']))
        && let Ok(multiplier_or_repeat_count) =
            right_text[..right_text.len() - text_after_multiplier.len()].parse::<u64>()
        && let Ok(dice_expression) = left_text.parse::<Expression>()
    {
        let multiplication_notation = match left_text.contains(['+', '-', '<', '=', '>']) {
            true => {
                format!("({dice_expression})*{multiplier_or_repeat_count}{text_after_multiplier}")
            }
            false => {
                format!("{dice_expression}*{multiplier_or_repeat_count}{text_after_multiplier}")
            }
        };
        let meanings_and_notations = [
            (
                Meaning::Repeat,
                format!("{multiplier_or_repeat_count}#{dice_expression}{text_after_multiplier}"),
            ),
            (Meaning::Multiply, multiplication_notation),
        ];
        return Err(NotationErrorKind::new_ambiguous(
            &format!("x{multiplier_or_repeat_count}"),
            meanings_and_notations,
        ));
    }
    Ok(())
}

/// Rejects a division whose dividend is a number with no brackets. `2d6+1/-1` could be two
/// modifiers, and `2d6+1/2` and `1/2d6` could halve the dice.
pub fn reject_ambiguous_division(expression: &Expression) -> Result<(), NotationErrorKind> {
    let normalized_notation = expression.to_string();
    for (slash_offset, _) in normalized_notation.match_indices('/') {
        let (left_text, right_text) =
            (&normalized_notation[..slash_offset], &normalized_notation[slash_offset + 1..]);
        let text_before_dividend = left_text.trim_end_matches(is_digit);
        let dividend_digits = &left_text[text_before_dividend.len()..];
        if dividend_digits.is_empty()
            || !(text_before_dividend.is_empty()
                || text_before_dividend.ends_with(['+', '-', '(', '{', ',']))
        {
            continue;
        }
        let is_valid_expression =
            |candidate_notation: &str| candidate_notation.parse::<Expression>().is_ok();
        let mut meanings_and_notations = Vec::new();
        if is_valid_expression(left_text) {
            if right_text.starts_with(['+', '-'])
                && let Some(dice_notation) = text_before_dividend.strip_suffix(['+', '-'])
            {
                meanings_and_notations
                    .push((Meaning::ApplyModifier, format!("{left_text}{right_text}")));
                meanings_and_notations.push((
                    Meaning::SeparateRoll,
                    format!("{left_text}, {dice_notation}{right_text}"),
                ));
            }
            meanings_and_notations
                .push((Meaning::DivideTotal, format!("({left_text})/{right_text}")));
        } else if text_before_dividend.is_empty() {
            let text_after_divisor = right_text.trim_start_matches(is_digit);
            let divisor_digits = &right_text[..right_text.len() - text_after_divisor.len()];
            let divided_total_notation = format!(
                "{}*{dividend_digits}/{divisor_digits}",
                text_after_divisor.trim_start_matches('*')
            );
            meanings_and_notations.extend(
                is_valid_expression(&divided_total_notation)
                    .then_some((Meaning::DivideTotal, divided_total_notation)),
            );
        }
        meanings_and_notations.push((
            Meaning::DivideNumber,
            format!("{text_before_dividend}({dividend_digits})/{right_text}"),
        ));
        return Err(NotationErrorKind::new_ambiguous(&normalized_notation, meanings_and_notations));
    }
    Ok(())
}
