//! Rejects a parsed pool whose modifiers conflict, or whose test is ambiguous.

use super::comparison::Comparison;
use super::error::{Meaning, NotationErrorKind};
use super::pool::DicePool;
use super::scan::{NotationScanner, ParseResult};
use super::value_set::ValueSet;

/// How a pool was written.
pub struct PoolNotationInfo {
    /// The start of the sum that contains the pool.
    pub enclosing_sum_start_index: usize,
    pub pool_start_index: usize,
    pub notation_without_tests: String,
    /// Whether its success test is a comparison with no `cs` before it.
    pub has_bare_test: bool,
}

/// Checks `pool`, which ends at the cursor of `scanner`.
pub fn check_pool(
    scanner: &NotationScanner,
    pool: &DicePool,
    pool_notation_info: &PoolNotationInfo,
) -> ParseResult<()> {
    let pool_notation_text = scanner.get_text_since(pool_notation_info.pool_start_index);
    find_modifier_conflict(pool, &pool_notation_text)
        .or_else(|| find_success_test_error(scanner, pool, pool_notation_info, &pool_notation_text))
        .or_else(|| find_failure_test_error(pool, &pool_notation_text))
        .map_or(Ok(()), |error_kind| {
            Err(scanner.make_error_at_index(pool_notation_info.pool_start_index, error_kind))
        })
}

fn find_modifier_conflict(pool: &DicePool, pool_notation_text: &str) -> Option<NotationErrorKind> {
    let values_after_rerolls = pool.get_values_after_rerolls();
    if values_after_rerolls.difference(&pool.exploding_values).is_empty() {
        Some(NotationErrorKind::AllFacesExplode { pool: pool_notation_text.into() })
    } else if pool.can_explode()
        && values_after_rerolls.intersection(&pool.exploding_values).is_empty()
    {
        Some(NotationErrorKind::ExplodingFacesRerolled { pool: pool_notation_text.into() })
    } else {
        let (clamp_min, clamp_max) = pool.clamp_min_value.zip(pool.clamp_max_value)?;
        (clamp_min > clamp_max)
            .then_some(NotationErrorKind::MinimumAboveMaximum { min: clamp_min, max: clamp_max })
    }
}

fn find_failure_test_error(pool: &DicePool, pool_notation_text: &str) -> Option<NotationErrorKind> {
    pool.failure_test?;
    let failing_values = pool.get_failing_values().intersection(&pool.get_testable_values());
    let is_failure_test_valid = pool.success_test.is_some()
        && !failing_values.is_empty()
        && failing_values.intersection(&pool.get_passing_values()).is_empty();
    (!is_failure_test_valid)
        .then(|| NotationErrorKind::InvalidFailureTest { pool: pool_notation_text.into() })
}

/// Returns the error for a per-die test that was certainly, or possibly, meant for the total.
fn find_success_test_error(
    scanner: &NotationScanner,
    pool: &DicePool,
    pool_notation_info: &PoolNotationInfo,
    pool_notation_text: &str,
) -> Option<NotationErrorKind> {
    let (comparison_operator, target_number) = pool.success_test?;
    let (test_notation, dice_notation) = (
        format!("{comparison_operator}{target_number}"),
        &pool_notation_info.notation_without_tests,
    );
    let earlier_operands_text = Some(scanner.get_text(
        pool_notation_info.enclosing_sum_start_index..pool_notation_info.pool_start_index,
    ))
    .filter(|operands_text| !operands_text.contains(['<', '=', '>']))
    .unwrap_or_default();
    let sum_test_notation = format!("({earlier_operands_text}{dice_notation}){test_notation}");
    if let Some(always_passes) =
        get_constant_test_result(&pool.get_testable_values(), pool.success_test?)
    {
        let pool_text = pool_notation_text.into();
        return Some(NotationErrorKind::ConstantTest {
            pool: pool_text,
            always_passes,
            sum_test: sum_test_notation,
        });
    }
    if !pool_notation_info.has_bare_test || pool.failure_test.is_some() {
        return None;
    }
    if !earlier_operands_text.is_empty() && pool.count_kept_dice() == 1 {
        let suggested_single_die_test = format!("{earlier_operands_text}({pool_notation_text})");
        return Some(NotationErrorKind::AmbiguousTest {
            test: test_notation,
            sum_test: sum_test_notation,
            die_test: suggested_single_die_test,
        });
    }
    let is_ambiguous = if pool.yields_single_value() {
        // In `d20>=10+5`, the 5 could be added to the target or to the count.
        matches!(scanner.peek(), Some('+' | '-' | '*' | 'x' | '/'))
    } else {
        let (min_total, max_total) = pool.get_sum_bounds_without_tests();
        let possible_totals = ValueSet::from_bounds(min_total, max_total);
        !earlier_operands_text.is_empty()
            || get_constant_test_result(&possible_totals, pool.success_test?).is_none()
    };
    (is_ambiguous && scanner.dialect.is_latest_revision_user_input()).then(|| {
        let count_test_notation =
            format!("{earlier_operands_text}{dice_notation}cs{test_notation}");
        NotationErrorKind::new_ambiguous(
            pool_notation_text,
            [(Meaning::CountDice, count_test_notation), (Meaning::TestTotal, sum_test_notation)],
        )
    })
}

/// Returns the result of a test if it is the same for all `tested_values`.
fn get_constant_test_result(
    tested_values: &ValueSet,
    (comparison_operator, target_number): (Comparison, i64),
) -> Option<bool> {
    let passing_values =
        tested_values.intersection(&comparison_operator.to_value_set(target_number));
    (passing_values.is_empty() || passing_values == *tested_values)
        .then_some(!passing_values.is_empty())
}
