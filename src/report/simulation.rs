//! Renders simulation statistics as a report.

use crate::analysis::{BattleLengthStatistics, RateEstimate, SimulationStatistics};
use crate::document::{Document, DocumentBlock, DocumentTable, capitalize, format_count};
use crate::input::Keyword;
use crate::rules::MAX_SIMULATED_TURN_COUNT;

fn format_percent(fraction: f64) -> String {
    format!("{:.1}%", fraction * 100.0)
}

impl SimulationStatistics {
    /// Renders the report. `scenario_label` names the scenario or position that the battles started from.
    pub fn to_document(&self, scenario_label: &str) -> Document {
        let (mut document, battle_count_text) =
            (Document::default(), format_count(self.battle_count, "battle", "battles"));
        document.add_block(DocumentBlock::Title(format!(
            "{scenario_label} · {battle_count_text} · seed {}",
            self.seed
        )));
        document.add_block(DocumentBlock::Table(self.create_win_rate_table()));
        document.add_text(self.describe_battle_lengths());
        if self.unfinished_battle_count > 0 {
            document.add_text(format!(
                "A battle is left unfinished after {MAX_SIMULATED_TURN_COUNT} turns."
            ));
        }
        let endings_and_losses_tables =
            [self.create_end_reason_table(), self.create_losses_table()];
        document.blocks.extend(
            endings_and_losses_tables
                .into_iter()
                .filter(|table| !table.rows.is_empty())
                .map(DocumentBlock::Table),
        );
        document
    }

    fn describe_battle_lengths(&self) -> String {
        let BattleLengthStatistics {
            mean_turn_count,
            min_turn_count,
            percentile_10_turn_count: percentile_10,
            median_turn_count,
            percentile_90_turn_count: percentile_90,
            max_turn_count,
        } = self.battle_length_statistics;
        if min_turn_count == max_turn_count {
            return format!("Turns in a battle: {min_turn_count}.");
        }
        // With 10 battles or fewer, the 10th and 90th percentiles exclude nothing.
        let percentile_range_text = match self.battle_count {
            ..=10 => String::new(),
            _ => format!("{percentile_10} to {percentile_90} in four battles of five, "),
        };
        format!(
            "Turns in a battle: mean {mean_turn_count:.1}, median {median_turn_count}, {percentile_range_text}and {min_turn_count} to {max_turn_count} in all."
        )
    }

    fn create_win_rate_table(&self) -> DocumentTable {
        let create_row = |row_label: String, outcome_battle_count: u64| {
            let RateEstimate { rate, lower_bound, upper_bound } =
                RateEstimate::new(outcome_battle_count, self.battle_count);
            let confidence_interval_text =
                format!("{} to {}", format_percent(lower_bound), format_percent(upper_bound));
            vec![
                row_label,
                outcome_battle_count.to_string(),
                format_percent(rate),
                confidence_interval_text,
            ]
        };
        let win_rows = self.side_names.iter().map(|side| {
            create_row(
                format!("{} wins ({} bot)", side.to_display_name(), self.bots_by_side[side].name()),
                self.win_counts[side],
            )
        });
        let unfinished_row = (self.unfinished_battle_count > 0)
            .then(|| create_row("Unfinished".into(), self.unfinished_battle_count));
        DocumentTable {
            column_headings: vec!["Result", "Battles", "Share", "95% interval"],
            rows: win_rows
                .chain([create_row("Drawn".into(), self.draw_count)])
                .chain(unfinished_row)
                .collect(),
        }
    }

    fn create_end_reason_table(&self) -> DocumentTable {
        let end_reason_rows = self.ending_counts.iter().map(|ending_count| {
            vec![
                capitalize(ending_count.end_reason),
                ending_count
                    .winning_side
                    .as_ref()
                    .map_or("nobody".into(), |winner| winner.to_display_name()),
                ending_count.battle_count.to_string(),
                format_percent(
                    RateEstimate::new(ending_count.battle_count, self.battle_count).rate,
                ),
            ]
        });
        DocumentTable {
            column_headings: vec!["Ending", "Winner", "Battles", "Share"],
            rows: end_reason_rows.collect(),
        }
    }

    fn create_losses_table(&self) -> DocumentTable {
        let format_mean = |piece_count_across_battles: u64| {
            format!("{:.2}", piece_count_across_battles as f64 / self.battle_count as f64)
        };
        let piece_loss_rows = self.piece_losses.iter().map(|piece_losses| {
            let loss_percent_text =
                format_percent(piece_losses.lost_count as f64 / piece_losses.fielded_count as f64);
            vec![
                piece_losses.side.to_display_name(),
                piece_losses.piece_type.clone(),
                format_mean(piece_losses.fielded_count),
                format_mean(piece_losses.lost_count),
                loss_percent_text,
            ]
        });
        let column_headers = vec!["Side", "Type", "Fielded", "Lost in a battle", "Share"];
        DocumentTable { column_headings: column_headers, rows: piece_loss_rows.collect() }
    }
}
