//! Rejects the prefixes that rollers read differently. A check that passes leaves the cursor at 0.

use super::error::{Meaning, NotationErrorKind};
use super::scan::{NotationScanner, ParseResult};
use super::term::Term;

/// `3x2d6` and `3 2d6` are three rolls in some rollers, and a product in some rulebooks.
pub fn reject_ambiguous_repeat_prefix(
    scanner: &mut NotationScanner,
    parse_term: impl Fn(&mut NotationScanner) -> ParseResult<Term>,
) -> ParseResult<()> {
    if let Some(leading_number) = scanner.take_number()?
        && (scanner.take_token("x")
            || scanner.peek().is_some_and(|next_character| next_character.is_ascii_digit()))
    {
        let dice_start_index = scanner.cursor;
        if !parse_term(scanner)?.list_pools().is_empty() {
            let dice_notation = scanner.get_text_since(dice_start_index);
            let meanings_and_notations = [
                (Meaning::Repeat, format!("{leading_number}#{dice_notation}")),
                (Meaning::Multiply, format!("{leading_number}*{dice_notation}")),
            ];
            let separator =
                if scanner.get_text(0..dice_start_index).ends_with('x') { 'x' } else { ' ' };
            let ambiguous_notation = format!("{leading_number}{separator}{dice_notation}");
            return Err(scanner.make_error_at_index(
                0,
                NotationErrorKind::new_ambiguous(&ambiguous_notation, meanings_and_notations),
            ));
        }
    }
    scanner.cursor = 0;
    Ok(())
}

/// In some rollers, `+d20` is the higher of two dice and `-d20` is the lower.
pub fn reject_ambiguous_signed_die(scanner: &mut NotationScanner) -> ParseResult<()> {
    if let Some(is_plus) = scanner.take_one_of(&[("+", true), ("-", false)])
        && scanner.take_die_letter()
        && let Some(side_count) =
            if scanner.take_token("%") { Some(100) } else { scanner.take_number()? }
        && (is_plus || [20, 100].contains(&side_count))
    {
        let (keep_meaning, keep_token, sign_prefix) = if is_plus {
            (Meaning::Advantage, "kh", "")
        } else {
            (Meaning::Disadvantage, "kl", "-")
        };
        let meanings_and_notations = [
            (keep_meaning, format!("2d{side_count}{keep_token}1")),
            (Meaning::SingleDie, format!("{sign_prefix}1d{side_count}")),
        ];
        return Err(scanner.make_ambiguity_error(0, meanings_and_notations));
    }
    scanner.cursor = 0;
    Ok(())
}
