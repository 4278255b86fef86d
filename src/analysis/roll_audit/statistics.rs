//! Dice statistics of the rolls in a thread.

use std::collections::BTreeMap;

use super::{AuditedRoll, RollAudit};
use crate::analysis::dice_statistics::{DiceStatistics, DiceStatisticsAccumulator};
use crate::analysis::thread_audit::Verdict;
use crate::document::sanitize_user_text;
use crate::format::{RolledDie, SeatName};
use crate::rules::{RollMetric, RollSample};
use crate::ticket::{RolledItem, TicketRoll};

impl RollAudit {
    /// Returns the rolls that have dice and are not contradicted.
    pub fn iter_uncontradicted_rolls(&self) -> impl Iterator<Item = (&AuditedRoll, &TicketRoll)> {
        let uncontradicted_rolls = self
            .rolls
            .iter()
            .filter(|audited_roll| audited_roll.get_verdict() != Verdict::Contradicted);
        uncontradicted_rolls
            .filter_map(|audited_roll| Some((audited_roll, audited_roll.recomputed_roll.as_ref()?)))
    }

    /// Rolls whose roller is unknown are listed under `default_roller_name`.
    pub fn compute_statistics(&self, default_roller_name: &str) -> DiceStatistics {
        let (mut statistics_accumulator, mut distributions_by_notation) =
            (DiceStatisticsAccumulator::default(), BTreeMap::new());
        // The accumulator maps seats to names, and a single roll has only one seat.
        let placeholder_seat_name = SeatName::referee();
        for (audited_roll, TicketRoll { rolled_expression: expression_result, .. }) in
            self.iter_uncontradicted_rolls()
        {
            let dice_of_roll: Vec<_> = (expression_result.dice.iter())
                .map(|expression_die| RolledDie {
                    rolled_face: expression_die.face,
                    success_thresholds: Vec::new(),
                    purpose: "".into(),
                    rolling_side: Some(placeholder_seat_name.clone()),
                    face_count: expression_die.side_count,
                })
                .collect();
            let create_roll_sample = |rolled_item: &RolledItem| {
                let dice_expression = &rolled_item.expression;
                let score_distribution =
                    distributions_by_notation.entry(dice_expression.to_string()).or_insert_with(
                        || Some(dice_expression.compute_cheap_odds().ok()?.to_probabilities()),
                    );
                Some(RollSample {
                    side_name: placeholder_seat_name.clone(),
                    metric: RollMetric {
                        name: format!("{} of {dice_expression}", dice_expression.get_result_noun())
                            .into(),
                        is_higher_better: false,
                    },
                    die_index_range: rolled_item.die_index_range.clone(),
                    actual_score: rolled_item.total,
                    score_distribution: score_distribution.clone()?,
                })
            };
            let roll_samples: Vec<_> =
                expression_result.rolled_items.iter().filter_map(create_roll_sample).collect();
            let roller_name =
                audited_roll.roller.as_deref().filter(|roller_name| !roller_name.is_empty());
            statistics_accumulator.add_turn_rolls(&dice_of_roll, roll_samples, |_| {
                sanitize_user_text(roller_name.unwrap_or(default_roller_name))
            });
        }
        statistics_accumulator.compute_statistics()
    }
}
