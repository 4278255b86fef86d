//! Describes the odds of declared rolls and actions.

use super::actions::{describe_table_lookup, prepend_condition_and_purpose};
use super::item_counts::count_occurrences_by_item;
use super::quote::quote_report_text;
use crate::dice::{Expression, Odds};
use crate::rulesets::free::model::{
    Action, ActionKind, ComponentState, Components, DeckOperation, LookupTable, RollDrawOrShuffle,
};

/// Returns a sentence for each of `actions` whose odds are public.
pub fn describe_action_odds(
    component_definitions: &Components,
    component_state: &ComponentState,
    actions: &[Action],
) -> Vec<String> {
    let describe_odds = |(action_index, action): (usize, &Action)| {
        let odds_text = match &action.kind {
            ActionKind::Randomize(roll_kind) => describe_roll_odds(roll_kind),
            ActionKind::RollTable { table_name, column_name, modifier } => {
                let lookup_table = &component_definitions.tables[table_name];
                let odds_text = describe_table_odds(
                    lookup_table,
                    lookup_table.find_column_index(column_name.as_deref())?,
                    *modifier,
                );
                format!(
                    "{} {} {odds_text}.",
                    lookup_table.expression,
                    describe_table_lookup(table_name, column_name.as_deref(), *modifier)
                )
            }
            ActionKind::RollSymbolDice { die_name, .. } => {
                let odds_text = describe_symbol_odds(&component_definitions.symbol_dice[die_name]);
                format!("each {} die shows {odds_text}.", quote_report_text(die_name))
            }
            ActionKind::ChangeDeck {
                deck_name,
                operation: DeckOperation::Reveal { card_count },
            } => {
                let mut previously_used_components =
                    actions[..action_index].iter().flat_map(Action::list_used_components);
                let chance_text = match previously_used_components
                    .any(|(_, component_name)| component_name == deck_name)
                {
                    true => "the same chance".into(),
                    false => format!(
                        "a chance of {card_count} in {}",
                        component_state.decks[deck_name].draw_pile_size
                    ),
                };
                format!(
                    "each card in the draw pile of {} has {chance_text} to be revealed.",
                    quote_report_text(deck_name)
                )
            }
            ActionKind::RollSecretly { expression } => {
                describe_roll_odds(&RollDrawOrShuffle::Dice { expression: expression.clone() })
            }
            _ => return None,
        };
        Some(prepend_condition_and_purpose(action, &odds_text))
    };
    actions.iter().enumerate().filter_map(describe_odds).collect()
}

pub fn describe_symbol_odds(face_symbols: &[String]) -> String {
    let symbol_odds_texts = (count_occurrences_by_item(face_symbols).into_iter()).map(
        |(symbol, matching_face_count)| {
            format!("{} {matching_face_count} in {}", quote_report_text(symbol), face_symbols.len())
        },
    );
    symbol_odds_texts.collect::<Vec<_>>().join(", ")
}

fn describe_table_odds(table: &LookupTable, column_index: usize, modifier: i64) -> String {
    match table.expression.compute_cheap_odds() {
        Ok(total_odds) => {
            format!(
                "gives {}",
                list_table_result_odds(table, &total_odds, column_index, modifier).join(", ")
            )
        }
        Err(_) => "is too large for exact odds".into(),
    }
}

/// Returns each result of a column with its probability. `total_odds` are those of the table's dice.
pub fn list_table_result_odds(
    table: &LookupTable,
    total_odds: &Odds,
    column_index: usize,
    modifier: i64,
) -> Vec<String> {
    let get_result = |dice_total: i64| table.get_result(column_index, dice_total + modifier);
    let describe_result_odds = |(table_result, _): (&String, usize)| {
        let probability =
            total_odds.get_probability_where(|dice_total| get_result(dice_total) == table_result);
        let fraction_text = probability
            .format_if_short()
            .map(|short_fraction_text| format!(" ({short_fraction_text})"));
        format!(
            "{} {}{}",
            quote_report_text(table_result),
            probability.format_percent(),
            fraction_text.unwrap_or_default()
        )
    };
    let possible_results =
        count_occurrences_by_item(total_odds.totals().iter().copied().map(get_result));
    possible_results.into_iter().map(describe_result_odds).collect()
}

fn describe_roll_odds(dice_or_list_roll: &RollDrawOrShuffle) -> String {
    match dice_or_list_roll {
        RollDrawOrShuffle::Dice { expression } => {
            let expression_explanation = describe_expression_meaning(expression)
                .map(|expression_meaning| format!("is {expression_meaning}. It "));
            format!(
                "{expression} {}{}",
                expression_explanation.unwrap_or_default(),
                describe_expression_odds(expression)
            )
        }
        RollDrawOrShuffle::DrawFromList { draw_count, items } => {
            format!("each item has a chance of {draw_count} in {} to be drawn.", items.len())
        }
        RollDrawOrShuffle::Shuffle { items } => {
            format!("every order of the {} items is as likely as any other.", items.len())
        }
    }
}

/// Describes `expression`, unless it only adds dice and numbers, which every roller reads alike.
pub fn describe_expression_meaning(expression: &Expression) -> Option<String> {
    let is_plain_sum = expression
        .to_string()
        .chars()
        .all(|character| character.is_ascii_digit() || "d+-".contains(character));
    (!is_plain_sum).then(|| expression.words())
}

fn describe_expression_odds(expression: &Expression) -> String {
    let (min_total, max_total) = expression.get_range().into_inner();
    match expression.compute_mean() {
        Some(pass_probability) if expression.is_test() => {
            let exact_fraction_text = pass_probability
                .format_if_short()
                .map(|fraction_text| format!(" ({fraction_text})"))
                .unwrap_or_default();
            format!(
                "passes with a chance of {}{exact_fraction_text}.",
                pass_probability.format_percent()
            )
        }
        Some(mean_total) => {
            format!(
                "gives {min_total} to {max_total}, and {} on average.",
                mean_total.format_decimal()
            )
        }
        None => format!("gives {min_total} to {max_total}, and is too large for exact odds."),
    }
}
