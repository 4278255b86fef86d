//! Scores rolls for `stats` and `explain`. Secret rolls are left out, because a side chooses which
//! of them to open.

use super::item_counts::count_occurrences_by_item;
use super::quote::quote_report_text;
use crate::dice::{DiceOutcomeProbabilities, Expression};
use crate::format::SeatName;
use crate::rules::{LoggedEvent, RollMetric, RollSample};
use crate::rulesets::free::model::{Components, Event, Options};

/// A die with more distinct symbols would fill a report with measures, and is not scored.
const MAX_SCORED_SYMBOL_COUNT: usize = 12;

pub fn list_event_roll_samples(
    scenario_options: &Options,
    component_definitions: &Components,
    logged_event: &LoggedEvent<Event>,
) -> Vec<RollSample> {
    let create_sample =
        |side: &SeatName, metric_name: String, actual_score, score_distribution| RollSample {
            side_name: side.with_display_name_from(&scenario_options.side_names).clone(),
            // Only the players know whether high or low rolls are better in their game.
            metric: RollMetric { name: metric_name.into(), is_higher_better: false },
            die_index_range: logged_event.get_die_index_range(),
            actual_score,
            score_distribution,
        };
    let create_total_samples = |side, expression: &Expression, roll_total| {
        let metric_name = format!("{} of {expression}", expression.get_result_noun());
        let total_odds = expression.compute_cheap_odds().ok();
        Vec::from_iter(total_odds.map(|total_odds| {
            create_sample(side, metric_name, roll_total, total_odds.to_probabilities())
        }))
    };
    match &logged_event.event {
        Event::DiceRolled { side, expression, total: roll_total, .. } => {
            create_total_samples(side, expression, *roll_total)
        }
        Event::TableRolled { side, expression, modified_total: roll_total, modifier, .. } => {
            create_total_samples(side, expression, roll_total - modifier)
        }
        Event::SymbolDiceRolled { side, die_name, symbols, .. } => {
            let die_face_symbols =
                component_definitions.symbol_dice.get(die_name).map_or(&[][..], Vec::as_slice);
            let face_counts_by_symbol = count_occurrences_by_item(die_face_symbols);
            if !(2..=MAX_SCORED_SYMBOL_COUNT).contains(&face_counts_by_symbol.len()) {
                return Vec::new();
            }
            let create_symbol_sample = |(symbol, matching_face_count): (&String, usize)| {
                let score_distribution =
                    DiceOutcomeProbabilities::from_dice_enumeration(|dice_enumerator| {
                        i64::from(dice_enumerator.roll_and_count_passes(
                            symbols.len() as u32,
                            matching_face_count as u32,
                            die_face_symbols.len() as u32,
                        ))
                    });
                create_sample(
                    side,
                    format!(
                        "count of {} on {}",
                        quote_report_text(symbol),
                        quote_report_text(die_name)
                    ),
                    symbols.iter().filter(|rolled_symbol| *rolled_symbol == symbol).count() as i64,
                    score_distribution,
                )
            };
            face_counts_by_symbol.into_iter().map(create_symbol_sample).collect()
        }
        _ => Vec::new(),
    }
}
