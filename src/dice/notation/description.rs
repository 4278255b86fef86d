//! Describes an expression in English, since popular rollers read the same notation differently.

use super::Expression;
use super::comparison::Comparison;
use super::pool::{DicePool, RerollMode};
use super::term::{Operator, RankedTermGroup, Term};
use super::value_set::ValueSet;

impl Expression {
    /// Describes the total, as in "the number of dice in 10d6 that show 5 or more".
    pub fn words(&self) -> String {
        describe_term(&self.root_term)
    }

    /// Returns the noun for what its total measures.
    pub(crate) fn get_result_noun(&self) -> &'static str {
        match (self.is_test(), self.is_success_count()) {
            (true, _) => "passes",
            (_, true) => "successes",
            _ => "total",
        }
    }

    /// Formats `success_count` as in "3 successes", if this expression counts successes.
    pub fn format_success_count(&self, success_count: i64) -> Option<String> {
        let has_failure_test =
            self.root_term.list_pools().iter().any(|pool| pool.failure_test.is_some());
        let net_prefix = if has_failure_test { "net " } else { "" };
        let noun = if success_count.abs() == 1 { "success" } else { "successes" };
        self.is_success_count().then(|| format!("{success_count} {net_prefix}{noun}"))
    }
}

fn describe_term(term: &Term) -> String {
    match term {
        Term::Number(constant_value) => constant_value.to_string(),
        Term::Pool(dice_pool) => describe_pool(dice_pool),
        Term::Group(term_group) => describe_dice_group(term_group),
        Term::Negation(negated_term) => format!("minus {}", describe_operand(negated_term)),
        Term::BinaryOperation(left_term, Operator::Times, right_term) => {
            format!("{} times {}", describe_operand(left_term), describe_operand(right_term))
        }
        Term::BinaryOperation(left_term, Operator::Divide, right_term) => {
            let (dividend_description, divisor_description) =
                (describe_operand(left_term), describe_operand(right_term));
            format!("{dividend_description} divided by {divisor_description} and rounded down")
        }
        Term::BinaryOperation(left_term, operator, right_term) => {
            let left_description =
                if matches!(**left_term, Term::TotalComparison(..) | Term::Group(_)) {
                    describe_operand(left_term)
                } else {
                    describe_term(left_term)
                };
            let is_right_product =
                matches!(**right_term, Term::BinaryOperation(_, Operator::Times, _));
            let operator_name = if *operator == Operator::Plus { "plus" } else { "minus" };
            format!(
                "{left_description}, {operator_name} {}",
                if is_right_product {
                    describe_term(right_term)
                } else {
                    describe_operand(right_term)
                }
            )
        }
        Term::TotalComparison(left_term, comparison_operator, right_term) => {
            format!(
                "1 if {} is {}, and otherwise 0",
                describe_operand(left_term),
                describe_condition(*comparison_operator, &describe_operand(right_term))
            )
        }
    }
}

/// Describes a nested term, in brackets if it is compound.
fn describe_operand(operand_term: &Term) -> String {
    match operand_term {
        Term::Number(_) | Term::Pool(_) => describe_term(operand_term),
        _ => format!("[{}]", describe_term(operand_term)),
    }
}

fn describe_condition(comparison_operator: Comparison, target_text: &str) -> String {
    match comparison_operator {
        Comparison::LessThan => format!("less than {target_text}"),
        Comparison::AtMost => format!("{target_text} or less"),
        Comparison::Equal => format!("exactly {target_text}"),
        Comparison::NotEqual => format!("anything but {target_text}"),
        Comparison::AtLeast => format!("{target_text} or more"),
        Comparison::GreaterThan => format!("more than {target_text}"),
    }
}

/// Describes the `kept_count` of `candidates_description` that remain after the lowest and highest
/// are dropped.
fn describe_kept_values(
    candidates_description: String,
    kept_count: usize,
    drop_counts: (u32, u32),
) -> String {
    let kept_count_text = if kept_count == 1 { String::new() } else { format!(" {kept_count}") };
    match drop_counts {
        (0, 0) => candidates_description,
        (_, 0) => format!("the highest{kept_count_text} of {candidates_description}"),
        (0, _) => format!("the lowest{kept_count_text} of {candidates_description}"),
        (lowest_count, highest_count) => {
            format!(
                "{candidates_description} without its lowest {lowest_count} and highest {highest_count}"
            )
        }
    }
}

fn describe_dice_group(dice_group: &RankedTermGroup) -> String {
    let member_descriptions: Vec<_> = dice_group.member_terms.iter().map(describe_term).collect();
    let kept_description = describe_kept_values(
        format!("{{{}}}", member_descriptions.join("; ")),
        dice_group.count_kept_members(),
        (dice_group.drop_lowest_count, dice_group.drop_highest_count),
    );
    match dice_group.count_kept_members() {
        1 => kept_description,
        _ => format!("the sum of {kept_description}"),
    }
}

fn describe_pool(pool: &DicePool) -> String {
    let side_count_text = if pool.is_fudge { "F".into() } else { pool.side_count.to_string() };
    let kept_count = pool.count_kept_dice();
    let kept_dice_description = describe_kept_values(
        format!("{}d{side_count_text}", pool.die_count),
        kept_count as usize,
        (pool.drop_lowest_count, pool.drop_highest_count),
    );
    let total_description = match pool.success_test {
        Some((comparison_operator, target_number)) => {
            let success_test_verb = if pool.is_tested_per_throw() { "show" } else { "come to" };
            let success_condition_text =
                describe_condition(comparison_operator, &target_number.to_string());
            format!(
                "the number of dice in {kept_dice_description} that {success_test_verb} {success_condition_text}"
            )
        }
        None if kept_count == 1 => kept_dice_description,
        None => format!("the sum of {kept_dice_description}"),
    };
    let modifier_notes: Vec<_> = [
        describe_reroll(pool),
        describe_explosion(pool),
        pool.clamp_min_value
            .map(|min_value| format!("a face below {min_value} is worth {min_value}")),
        pool.clamp_max_value
            .map(|max_value| format!("a face above {max_value} is worth {max_value}")),
        pool.failure_test.map(|(comparison_operator, target_number)| {
            format!(
                "each die of {} subtracts 1",
                describe_condition(comparison_operator, &target_number.to_string())
            )
        }),
    ]
    .into_iter()
    .flatten()
    .collect();
    if modifier_notes.is_empty() {
        total_description
    } else {
        format!("{total_description} ({})", modifier_notes.join("; "))
    }
}

fn describe_reroll(pool: &DicePool) -> Option<String> {
    let frequency_text = match pool.reroll_mode {
        RerollMode::Never => return None,
        RerollMode::Once => "once",
        RerollMode::Always => "until it is gone",
    };
    Some(format!("any {} is rerolled {frequency_text}", describe_face_set(&pool.rerolled_values)))
}

fn describe_explosion(pool: &DicePool) -> Option<String> {
    let is_added_to_die = pool.has_compounding_explosions
        && (pool.success_test.is_some() || pool.count_kept_dice() < pool.die_count);
    let effect_text =
        if is_added_to_die { "adds another roll to that die" } else { "adds another die" };
    pool.can_explode()
        .then(|| format!("any {} {effect_text}", describe_face_set(&pool.exploding_values)))
}

fn describe_face_set(face_values: &ValueSet) -> String {
    let describe_interval = |(min_face, max_face): (i64, i64)| match max_face - min_face {
        0 => min_face.to_string(),
        1 => format!("{min_face} or {max_face}"),
        _ => format!("{min_face} to {max_face}"),
    };
    face_values.iter_intervals().map(describe_interval).collect::<Vec<_>>().join(" or ")
}
