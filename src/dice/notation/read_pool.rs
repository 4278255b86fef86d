//! Parses a pool's side count and modifiers, which may be in any order.

use super::MAX_DICE_COUNT;
use super::check_pool::{PoolNotationInfo, check_pool};
use super::comparison::Comparison;
use super::dialect::NotationRevision;
use super::error::{ExpectedSyntax, Meaning, NotationError, NotationErrorKind};
use super::keep_drop::{KEEP_DROP_TOKENS, KeepDropMode, parse_drop_counts};
use super::pool::{DicePool, RerollMode};
use super::scan::{NotationScanner, ParseResult};
use super::value_set::ValueSet;
use crate::dice::stream::MAX_DIE_SIDE_COUNT;

#[derive(Clone, Copy)]
enum PoolModifier {
    Reroll(RerollMode),
    /// `!` or `!!`.
    Explode {
        is_compounding: bool,
    },
    /// `e` or `ie`, after which rollers disagree on the meaning of a bare number.
    ExplodeByLetter,
    KeepDrop(KeepDropMode),
    /// `d`.
    BareDrop,
    ClampMin,
    ClampMax,
    /// `t`.
    SuccessThreshold,
    /// `cs`.
    CountSuccesses,
    FailureTest,
}

/// In each table, a token precedes any token that is its prefix.
const REVISION_1_MODIFIER_TOKENS: [(&str, PoolModifier); 5] = [
    ("ro", PoolModifier::Reroll(RerollMode::Once)),
    ("r", PoolModifier::Reroll(RerollMode::Always)),
    ("!!", PoolModifier::Explode { is_compounding: true }),
    ("!", PoolModifier::Explode { is_compounding: false }),
    ("d", PoolModifier::BareDrop),
];
const REVISION_2_MODIFIER_TOKENS: [(&str, PoolModifier); 9] = [
    ("ie", PoolModifier::ExplodeByLetter),
    ("e", PoolModifier::ExplodeByLetter),
    ("min", PoolModifier::ClampMin),
    ("mi", PoolModifier::ClampMin),
    ("max", PoolModifier::ClampMax),
    ("ma", PoolModifier::ClampMax),
    ("t", PoolModifier::SuccessThreshold),
    ("cs", PoolModifier::CountSuccesses),
    ("f", PoolModifier::FailureTest),
];
/// An alias of `r`. In revision 1 it is two modifiers.
const REROLL_ALIAS: &str = "rr";

/// Whether `lowercase_word` is exactly the token of a modifier.
pub fn is_pool_modifier_token(lowercase_word: &str) -> bool {
    let modifier_tokens = REVISION_1_MODIFIER_TOKENS.iter().chain(&REVISION_2_MODIFIER_TOKENS);
    (modifier_tokens.map(|(modifier_token, _)| *modifier_token))
        .chain(KEEP_DROP_TOKENS.map(|(modifier_token, _)| modifier_token))
        .chain([REROLL_ALIAS])
        .any(|modifier_token| modifier_token == lowercase_word)
}

pub fn make_too_many_dice_error(scanner: &NotationScanner, error_index: usize) -> NotationError {
    scanner
        .make_error_at_index(error_index, NotationErrorKind::TooManyDice { limit: MAX_DICE_COUNT })
}

/// Parses what follows the `d` of `die_count` dice that began at `pool_start_index`, in a sum that
/// began at `sum_start_index`.
pub fn parse_pool(
    scanner: &mut NotationScanner,
    sum_start_index: usize,
    pool_start_index: usize,
    die_count: i64,
) -> ParseResult<DicePool> {
    if die_count == 0 {
        return Err(scanner.make_error_at_index(pool_start_index, NotationErrorKind::ZeroDiceCount));
    }
    if die_count > MAX_DICE_COUNT.into() {
        return Err(make_too_many_dice_error(scanner, pool_start_index));
    }
    let is_fudge = scanner.take_and_normalize_alias("f", "F");
    let side_count = if is_fudge { 3 } else { parse_side_count(scanner)? };
    let notation_info = PoolNotationInfo {
        enclosing_sum_start_index: sum_start_index,
        pool_start_index,
        notation_without_tests: scanner.get_text_since(pool_start_index),
        has_bare_test: false,
    };
    let pool =
        DicePool { die_count: die_count as u32, side_count, is_fudge, ..DicePool::default() };
    let mut parser = PoolParser { scanner, pool, notation_info, modifier_start_index: 0 };
    while parser.parse_next_modifier()? {}
    let PoolParser { scanner, mut pool, notation_info, .. } = parser;
    // Ranking needs a fixed number of dice, so a chain is ranked as one.
    pool.has_compounding_explosions |= pool.count_kept_dice() < pool.die_count;
    check_pool(scanner, &pool, &notation_info)?;
    Ok(pool.with_computed_bounds())
}

fn parse_side_count(scanner: &mut NotationScanner) -> ParseResult<u32> {
    let side_count_index = scanner.find_next_token_index();
    match if scanner.take_token("%") { Some(100) } else { scanner.take_number()? } {
        Some(side_count) if (2..=MAX_DIE_SIDE_COUNT.into()).contains(&side_count) => {
            Ok(side_count as u32)
        }
        Some(side_count) => Err(scanner.make_error_at_index(
            side_count_index,
            NotationErrorKind::InvalidSideCount { side_count },
        )),
        None => Err(scanner.make_unexpected_char_error(ExpectedSyntax::SideCount)),
    }
}

struct PoolParser<'a> {
    scanner: &'a mut NotationScanner,
    pool: DicePool,
    notation_info: PoolNotationInfo,
    /// The index of the modifier that is being parsed.
    modifier_start_index: usize,
}

impl PoolParser<'_> {
    /// Returns `false`, and consumes nothing, if no modifier comes next.
    fn parse_next_modifier(&mut self) -> ParseResult<bool> {
        let is_after_space = self.scanner.is_at_space();
        self.modifier_start_index = self.scanner.find_next_token_index();
        let Some(pool_modifier) = self.take_modifier() else { return self.parse_bare_test() };
        match pool_modifier {
            PoolModifier::Reroll(reroll_mode) => self.parse_reroll(reroll_mode)?,
            PoolModifier::Explode { is_compounding } => {
                self.parse_explosion(None)?;
                self.pool.has_compounding_explosions = is_compounding;
            }
            PoolModifier::ExplodeByLetter => self.parse_explosion(Some(Comparison::AtLeast))?,
            PoolModifier::KeepDrop(keep_drop_mode) => self.parse_keep_drop(keep_drop_mode)?,
            PoolModifier::BareDrop if is_after_space => self.parse_drop_after_space()?,
            PoolModifier::BareDrop => self.parse_keep_drop(KeepDropMode::DropLowest)?,
            PoolModifier::ClampMin => {
                self.pool.clamp_min_value = self.parse_clamp_bound(self.pool.clamp_min_value)?
            }
            PoolModifier::ClampMax => {
                self.pool.clamp_max_value = self.parse_clamp_bound(self.pool.clamp_max_value)?
            }
            PoolModifier::SuccessThreshold => {
                let success_test = (Comparison::AtLeast, self.scanner.require_signed_number()?);
                self.pool.success_test =
                    self.require_unset(self.pool.success_test, success_test)?;
            }
            PoolModifier::CountSuccesses => {
                let success_test = self.require_condition(Comparison::AtLeast)?;
                self.pool.success_test =
                    self.require_unset(self.pool.success_test, success_test)?;
            }
            PoolModifier::FailureTest => {
                let failure_test = self.require_condition(Comparison::AtMost)?;
                self.pool.failure_test =
                    self.require_unset(self.pool.failure_test, failure_test)?;
            }
        }
        if !matches!(
            pool_modifier,
            PoolModifier::SuccessThreshold
                | PoolModifier::CountSuccesses
                | PoolModifier::FailureTest
        ) {
            self.notation_info.notation_without_tests += &self.get_modifier_text();
        }
        Ok(true)
    }

    fn take_modifier(&mut self) -> Option<PoolModifier> {
        let scanner = &mut *self.scanner;
        if scanner.is_at_comparison() {
            return None;
        }
        if scanner.dialect.is_latest_revision_user_input()
            && scanner.take_and_normalize_alias(REROLL_ALIAS, "r")
        {
            return Some(PoolModifier::Reroll(RerollMode::Always));
        }
        (scanner.take_one_of(&KEEP_DROP_TOKENS).map(PoolModifier::KeepDrop))
            .or_else(|| scanner.take_one_of(&REVISION_1_MODIFIER_TOKENS))
            .or_else(|| scanner.take_revision_2_token(&REVISION_2_MODIFIER_TOKENS))
    }

    fn get_modifier_text(&self) -> String {
        self.scanner.get_text_since(self.modifier_start_index)
    }

    fn make_error_at_modifier(&self, error_kind: NotationErrorKind) -> NotationError {
        self.scanner.make_error_at_index(self.modifier_start_index, error_kind)
    }

    /// Returns `Some(new_value)`, or an error if an earlier modifier has set `current_value`.
    fn require_unset<T>(&self, current_value: Option<T>, new_value: T) -> ParseResult<Option<T>> {
        match current_value {
            None => Ok(Some(new_value)),
            Some(_) => Err(self.make_error_at_modifier(NotationErrorKind::DuplicateModifier {
                modifier: self.get_modifier_text(),
            })),
        }
    }

    /// Parses a comparison with a constant. One with dice is left to be parsed as a test of totals.
    fn parse_bare_test(&mut self) -> ParseResult<bool> {
        let scanner = &mut *self.scanner;
        let initial_cursor = scanner.cursor;
        if self.pool.success_test.is_none()
            && let Some(comparison_operator) = scanner.take_comparison()
            && let Some(target_number) = scanner.take_signed_number()?
        {
            let cursor_after_target = scanner.cursor;
            let is_keep_drop_next = scanner.take_one_of(&KEEP_DROP_TOKENS).is_some();
            if is_keep_drop_next || !scanner.take_die_letter() {
                scanner.cursor = cursor_after_target;
                self.pool.success_test = Some((comparison_operator, target_number));
                self.notation_info.has_bare_test = true;
                return Ok(true);
            }
        }
        scanner.cursor = initial_cursor;
        Ok(false)
    }

    /// Parses an optional comparison and number. A bare number means that face alone. If some rollers
    /// read it with `other_roller_comparison` and that selects other faces, it is an error.
    fn parse_condition(
        &mut self,
        other_roller_comparison: Option<Comparison>,
    ) -> ParseResult<Option<(Comparison, i64)>> {
        if let Some(comparison_operator) = self.scanner.take_comparison() {
            return Ok(Some((comparison_operator, self.scanner.require_signed_number()?)));
        }
        let notation_prefix = self.scanner.get_text_since(self.notation_info.pool_start_index);
        let Some(face_value) = self.scanner.take_number()? else { return Ok(None) };
        if let Some(comparison_operator) = other_roller_comparison {
            let matching_faces = self
                .pool
                .get_face_values()
                .intersection(&comparison_operator.to_value_set(face_value));
            if (2..self.pool.side_count.into()).contains(&matching_faces.len()) {
                let meanings_and_notations = [
                    (Meaning::SingleFace, format!("{notation_prefix}={face_value}")),
                    (
                        Meaning::FaceRange,
                        format!("{notation_prefix}{comparison_operator}{face_value}"),
                    ),
                ];
                return Err(self
                    .scanner
                    .make_ambiguity_error(self.modifier_start_index, meanings_and_notations));
            }
        }
        Ok(Some((Comparison::Equal, face_value)))
    }

    fn require_condition(
        &mut self,
        other_roller_comparison: Comparison,
    ) -> ParseResult<(Comparison, i64)> {
        self.parse_condition(Some(other_roller_comparison))?
            .ok_or_else(|| self.scanner.make_unexpected_char_error(ExpectedSyntax::Face))
    }

    /// Returns the faces that satisfy `condition`, or an error if there are none.
    fn require_faces_satisfying_condition(
        &self,
        (comparison_operator, target_number): (Comparison, i64),
        suggested_explosion_notation: Option<String>,
    ) -> ParseResult<ValueSet> {
        let face_values = self.pool.get_face_values();
        let matching_faces =
            face_values.intersection(&comparison_operator.to_value_set(target_number));
        if matching_faces.is_empty() {
            let ((min_face_value, max_face_value), modifier_text) =
                (face_values.get_bounds(), self.get_modifier_text());
            let no_matching_face_error = NotationErrorKind::NoMatchingFace {
                modifier: modifier_text,
                min: min_face_value,
                max: max_face_value,
                default_explosion: suggested_explosion_notation,
            };
            return Err(self.make_error_at_modifier(no_matching_face_error));
        }
        Ok(matching_faces)
    }

    fn parse_reroll(&mut self, reroll_mode: RerollMode) -> ParseResult<()> {
        if ![RerollMode::Never, reroll_mode].contains(&self.pool.reroll_mode) {
            return Err(self.make_error_at_modifier(NotationErrorKind::MixedRerolls));
        }
        // Without its space, `r r2` would be normalized to the alias `rr2`.
        if self.scanner.dialect.is_latest_revision_user_input() && self.scanner.peek() == Some('r')
        {
            return Err(self.scanner.make_unexpected_char_error(ExpectedSyntax::Face));
        }
        let default_condition = (Comparison::Equal, self.pool.get_face_value(1));
        let condition = self.parse_condition(None)?.unwrap_or(default_condition);
        self.pool.reroll_mode = reroll_mode;
        self.pool.rerolled_values = self
            .pool
            .rerolled_values
            .union(&self.require_faces_satisfying_condition(condition, None)?);
        if self.pool.rerolled_values == self.pool.get_face_values() {
            return Err(self.make_error_at_modifier(NotationErrorKind::AllFacesRerolled));
        }
        Ok(())
    }

    fn parse_explosion(&mut self, other_roller_comparison: Option<Comparison>) -> ParseResult<()> {
        if self.pool.can_explode() {
            return Err(self.make_error_at_modifier(NotationErrorKind::DuplicateExplosion));
        }
        let highest_face_value = self.pool.get_face_value(self.pool.side_count);
        let suggested_explosion_notation =
            format!("{}{highest_face_value}", self.get_modifier_text());
        if self.scanner.is_at_space()
            && (self.pool.success_test.is_none()
                || self.scanner.dialect.is_latest_revision_user_input())
            && self.scanner.is_at_comparison()
        {
            let error_kind = NotationErrorKind::AmbiguousExplosion {
                default_explosion: suggested_explosion_notation,
            };
            return Err(self
                .scanner
                .make_error_at_index(self.scanner.find_next_token_index(), error_kind));
        }
        let condition = (self.parse_condition(other_roller_comparison)?)
            .unwrap_or((Comparison::Equal, highest_face_value));
        self.pool.exploding_values =
            self.require_faces_satisfying_condition(condition, Some(suggested_explosion_notation))?;
        Ok(())
    }

    fn parse_keep_drop(&mut self, keep_drop_mode: KeepDropMode) -> ParseResult<()> {
        let available_count = self.pool.count_kept_dice();
        let (lowest_count, highest_count) = parse_drop_counts(
            self.scanner,
            self.modifier_start_index,
            keep_drop_mode,
            available_count,
        )?;
        self.pool.drop_lowest_count += lowest_count;
        self.pool.drop_highest_count += highest_count;
        Ok(())
    }

    /// `4d6 d1` drops the lowest, as no die has one side. `4d6 d2` could be a die that lacks its `+`.
    fn parse_drop_after_space(&mut self) -> ParseResult<()> {
        let saved_cursor = self.scanner.cursor;
        let drop_count_or_side_count = self.scanner.take_number()?;
        if self.scanner.dialect.notation_revision == NotationRevision::Second
            && drop_count_or_side_count == Some(1)
        {
            self.scanner.cursor = saved_cursor;
            return self.parse_keep_drop(KeepDropMode::DropLowest);
        }
        let drop_count_or_side_count = drop_count_or_side_count
            .ok_or_else(|| self.scanner.make_unexpected_char_error(ExpectedSyntax::Face))?;
        let pool_notation =
            self.scanner.get_text(self.notation_info.pool_start_index..self.modifier_start_index);
        let meanings_and_notations = [
            (Meaning::DropLowest, format!("{pool_notation}dl{drop_count_or_side_count}")),
            (Meaning::Add, format!("{pool_notation}+d{drop_count_or_side_count}")),
        ];
        Err(self.scanner.make_ambiguity_error(self.modifier_start_index, meanings_and_notations))
    }

    /// Parses the argument of `min` or `max`, which must be a face.
    fn parse_clamp_bound(&mut self, current_bound: Option<i64>) -> ParseResult<Option<i64>> {
        let clamp_bound = self.scanner.require_signed_number()?;
        self.require_faces_satisfying_condition((Comparison::Equal, clamp_bound), None)?;
        self.require_unset(current_bound, clamp_bound)
    }
}
