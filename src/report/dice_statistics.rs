//! Renders dice statistics as a report.

use crate::analysis::{DiceStatistics, FaceFrequencies, SIGNIFICANCE_LEVEL, ScoreSumStatistics};
use crate::dice::FloatProbability;
use crate::document::{Document, DocumentBlock, DocumentTable, format_count, format_list};

impl DiceStatistics {
    pub fn to_document(&self) -> Document {
        self.to_document_with_hint(
            "`turnseal verify GAME --against THREAD` shows whether the luck was used as it was posted.",
        )
    }

    /// `audit_hint` says how to tell whether somebody chose the seeds of unusual dice.
    pub(super) fn to_document_with_hint(&self, audit_hint: &str) -> Document {
        let mut document = Document::default();
        for side_statistics in &self.side_statistics {
            document.add_list(
                format!("The dice of {}:", side_statistics.roller_name),
                side_statistics.face_frequencies.iter().map(describe_face_counts).collect(),
            );
            let column_headers =
                vec!["Measure", "Rolls", "Dice", "Expected", "Actual", "Fair dice"];
            let measure_rows: Vec<_> = side_statistics
                .score_sum_statistics
                .iter()
                .map(format_score_statistics_row)
                .collect();
            document.blocks.extend((!measure_rows.is_empty()).then_some(DocumentBlock::Table(
                DocumentTable { column_headings: column_headers, rows: measure_rows },
            )));
        }
        document.add_text(self.format_conclusion(audit_hint));
        document
    }

    fn format_conclusion(&self, audit_hint: &str) -> String {
        let (measure_count_text, p_value_text) = (
            format_count(self.statistical_test_count, "measure", "measures"),
            self.adjusted_p_value.describe_frequency(),
        );
        match self.statistical_test_count {
            0 => "There are no rolls to judge yet.".into(),
            _ if self.is_significant => format!(
                "UNUSUAL: among {measure_count_text}, fair dice give one as extreme as this no more often than {p_value_text}. \
                 Reports on fair dice are flagged no more than {}, and each die here does follow from its \
                 seed. So either this is that rare case, or somebody could choose the seeds: \
                 {audit_hint}",
                SIGNIFICANCE_LEVEL.describe_frequency()
            ),
            1 => "Nothing here is unusual for fair dice.".into(),
            _ => format!(
                "Nothing here is unusual for fair dice. Among {measure_count_text}, one may look rare by chance alone, so \
                 a report is flagged only if fair dice would give it less than {}.",
                SIGNIFICANCE_LEVEL.describe_frequency()
            ),
        }
    }
}

fn describe_face_counts(
    FaceFrequencies { face_count, roll_count, bins, p_value }: &FaceFrequencies,
) -> String {
    let face_range_phrase = match bins.len() < *face_count as usize {
        true => format!("in {} groups from low to high, the faces", bins.len()),
        false => format!("the faces from 1 to {face_count}"),
    };
    let fairness_assessment = p_value.map_or("That is too few to judge".into(), |p_value| {
        format!("Fair dice are this uneven {}", p_value.describe_frequency())
    });
    let roll_counts_text = format_list(bins.iter().map(|face_bin| face_bin.roll_count.to_string()));
    format!(
        "In {} of a d{face_count}, {face_range_phrase} came up {roll_counts_text} times. {fairness_assessment}.",
        format_count(*roll_count, "roll", "rolls")
    )
}

fn format_score_statistics_row(score_sum_statistics: &ScoreSumStatistics) -> Vec<String> {
    let is_lower_tail =
        score_sum_statistics.probability_at_most <= score_sum_statistics.probability_at_least;
    let tail_probability = FloatProbability(
        score_sum_statistics
            .probability_at_most
            .0
            .min(score_sum_statistics.probability_at_least.0)
            .max(f64::MIN_POSITIVE),
    );
    let tail_direction_phrase = match (score_sum_statistics.is_higher_better, is_lower_tail) {
        (true, true) => "do this badly",
        (true, false) => "do this well",
        (false, true) => "roll this low",
        (false, false) => "roll this high",
    };
    vec![
        score_sum_statistics.metric_name.clone(),
        score_sum_statistics.roll_count.to_string(),
        score_sum_statistics.die_count.to_string(),
        format!("{:.1}", score_sum_statistics.expected_sum),
        score_sum_statistics.actual_sum.to_string(),
        format!("{tail_direction_phrase} {}", tail_probability.describe_frequency()),
    ]
}
