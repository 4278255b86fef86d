//! Properties of dice notation.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestCaseResult;
use turnseal::internals::dice::DiceStream;
use turnseal::{Digest, Expression, NotationErrorKind, RollList};

use crate::support::create_proptest_runner;

const ROLLS_PER_EXPRESSION: usize = 50;

/// Generates valid notation, with the capitals, spaces and signs that people type.
fn create_dice_notation_strategy() -> impl Strategy<Value = String> {
    let pool_parts_strategy = (
        2..=4_u32,
        select(&["d4", "d6", "D8", "W10"]),
        select(&["", "", "r1", "ro<3"]),
        select(&["", "", "", "!", "!!", "e"]),
        select(&["", "", "", "min2", "ma3"]),
        select(&["", "", "kh1", "KL2", "dl1", "dh1"]),
        select(&["", "", "t3", "cs≤2", "cs!=3", " t3 f<3"]),
    );
    let dice_pool_strategy = pool_parts_strategy.prop_map(|(dice_count, die_notation, reroll_modifier, explosion_modifier, clamp_modifier, keep_modifier, success_test)| {
        format!("({dice_count}{die_notation}{reroll_modifier}{clamp_modifier}{keep_modifier}{success_test}{explosion_modifier})")
    });
    let leaf_strategy = prop_oneof![4 => dice_pool_strategy, 1 => select(&["d%", "4df", "d20"]).prop_map(String::from)];
    leaf_strategy.prop_recursive(2, 4, 2, |subexpression_strategy| {
        let operand_strategy = prop_oneof![
            subexpression_strategy.clone(),
            (0..20_u32).prop_map(|number| number.to_string())
        ];
        let operator_strategy = select(&["+", " - ", "−", "*", " x ", "<", " >= ", "=", " != "]);
        let group_member_pair_strategy = (subexpression_strategy.clone(), operand_strategy.clone());
        prop_oneof![
            3 => (select(&["", "-"]), subexpression_strategy.clone(), operator_strategy, operand_strategy).prop_map(
                |(sign, left_operand, operator, right_operand)| format!("({sign}({left_operand}){operator}{right_operand})")
            ),
            1 => (subexpression_strategy, select(&["2", "-3", "d4"]))
                .prop_map(|(dividend, divisor)| format!("({dividend}/{divisor})")),
            1 => (group_member_pair_strategy, select(&["", "kh1", "kl2", "dl1dh1"]))
                .prop_map(|((first, second), modifier)| format!("({{{first}, {second}, d6}}{modifier})")),
        ]
    })
}

fn check_round_trip(expression: &Expression) -> TestCaseResult {
    prop_assert_eq!(&expression.to_string().parse::<Expression>()?, expression);
    let expression_json = serde_json::to_string(expression)?;
    prop_assert_eq!(&serde_json::from_str::<Expression>(&expression_json)?, expression);
    Ok(())
}

#[test]
fn printed_notation_parses_to_the_same_expression() {
    create_proptest_runner()
        .run(&create_dice_notation_strategy(), |notation_text| {
            check_round_trip(&notation_text.parse()?)
        })
        .unwrap();
}

#[test]
fn every_roll_is_a_total_of_the_exact_odds() {
    let check_property = |(notation_text, seed): (String, u64)| {
        let expression: Expression = notation_text.parse()?;
        let total_distribution = expression
            .compute_cheap_odds()
            .map_err(|error| TestCaseError::reject(error.to_string()))?;
        prop_assert!(
            total_distribution.totals().iter().all(|total| expression.get_range().contains(total))
        );
        let mut dice_stream = DiceStream::new(Digest::from_text(&seed.to_string()));
        for _ in 0..ROLLS_PER_EXPRESSION {
            let rolled_total = expression.roll(|side_count| dice_stream.roll_die(side_count)).total;
            prop_assert!(
                total_distribution.totals().binary_search(&rolled_total).is_ok(),
                "rolled {}",
                rolled_total
            );
        }
        Ok(())
    };
    create_proptest_runner()
        .run(&(create_dice_notation_strategy(), any::<u64>()), check_property)
        .unwrap();
}

#[test]
fn arbitrary_text_parses_or_gives_an_error_within_the_text() {
    let text_strategy = prop_oneof![
        any::<String>(),
        "[0-9dDfFkhlroetcsmiaw%!<>=+*/(){},x ≥×−ｄ６-]{0,24}",
        "[0-9]{0,5}d[0-9]{1,7}((r|ro|!|!!|kh|dl|>=|<|!=|e|t|f|min|/|[+*-]d?)[0-9]{0,17}){0,3}",
    ];
    let accepted_case_count = Cell::new(0);
    let check_property = |notation_text: String| {
        match notation_text.parse::<Expression>() {
            Ok(expression) => {
                accepted_case_count.update(|previous_count| previous_count + 1);
                check_round_trip(&expression)?;
            }
            Err(error) => {
                prop_assert!(
                    (1..=notation_text.chars().count() + 1).contains(&error.column),
                    "{}",
                    error
                );
                prop_assert!(error.get_hint().ends_with('.'), "{}", error);
            }
        }
        Ok(())
    };
    create_proptest_runner().run(&text_strategy, check_property).unwrap();
    assert!(accepted_case_count.get() > 0, "no generated text was valid notation");
}

#[test]
fn labels_and_repeats_do_not_change_the_expressions_of_a_list() {
    let label_affixes_strategy =
        select(&[("", " raid"), ("Coup: ", ""), ("", " for Hill 112, east"), ("", " [flank]")]);
    let item_strategy = (1..=3_u32, create_dice_notation_strategy(), label_affixes_strategy);
    let check_property = |repeat_notation_label_tuples: Vec<(u32, String, (&str, &str))>| {
        let item_texts: Vec<_> = (repeat_notation_label_tuples.iter())
            .map(|(repeat_count, dice_notation, (label_prefix, label_suffix))| {
                format!("{label_prefix}{repeat_count}#{dice_notation}{label_suffix}")
            })
            .collect();
        let roll_list: RollList = item_texts.join("; ").parse()?;
        let reparsed_roll_list: RollList = roll_list.to_string().parse()?;
        let expected_counts_and_expressions: Vec<_> = (repeat_notation_label_tuples.iter())
            .map(|(repeat_count, dice_notation, _)| {
                (*repeat_count, dice_notation.parse::<Expression>().unwrap())
            })
            .collect();
        for checked_roll_list in [roll_list, reparsed_roll_list] {
            let actual_counts_and_expressions: Vec<_> = checked_roll_list
                .items()
                .iter()
                .map(|roll_list_item| {
                    (roll_list_item.repeat_count, roll_list_item.expression.clone())
                })
                .collect();
            prop_assert_eq!(&actual_counts_and_expressions, &expected_counts_and_expressions);
        }
        Ok(())
    };
    create_proptest_runner()
        .run(&prop::collection::vec(item_strategy, 1..4), check_property)
        .unwrap();
}

#[test]
fn an_arbitrary_line_parses_or_gives_an_error_within_the_line() {
    let line_strategy = r#"(2d6|d20|3#|[ ,;:#\[\]"(){}+x!é≥-]|for|to|K|4|[a-z]{1,3}){0,10}"#;
    let check_property = |roll_list_notation: String| {
        match roll_list_notation.parse::<RollList>() {
            Ok(roll_list) => roll_list
                .items()
                .iter()
                .try_for_each(|roll_list_item| check_round_trip(&roll_list_item.expression))?,
            Err(error) => {
                prop_assert!(
                    (1..=roll_list_notation.chars().count() + 1).contains(&error.column),
                    "{}",
                    error
                )
            }
        }
        Ok(())
    };
    create_proptest_runner().run(&line_strategy, check_property).unwrap();
}

#[test]
fn both_spellings_of_an_ambiguous_test_parse() {
    let ambiguous_case_count = Cell::new(0);
    let check_property = |notation_text: String| {
        if let Err(error) = notation_text.parse::<Expression>()
            && let NotationErrorKind::Ambiguous { readings, .. } = error.kind
        {
            ambiguous_case_count.update(|previous_count| previous_count + 1);
            let parsed_suggested_expressions: Vec<Expression> = readings
                .iter()
                .map(|(_, suggested_notation)| suggested_notation.parse())
                .collect::<Result<_, _>>()?;
            prop_assert_ne!(
                parsed_suggested_expressions[0].words(),
                parsed_suggested_expressions[1].words()
            );
        }
        Ok(())
    };
    let notation_strategy = "(1\\+)?[2-5]d(6|8|10)(r1)?(!1)?(dl1)?(>=|<|=|!=)[3-5]";
    create_proptest_runner().run(&notation_strategy, check_property).unwrap();
    assert!(ambiguous_case_count.get() > 0, "no generated test was ambiguous");
}
