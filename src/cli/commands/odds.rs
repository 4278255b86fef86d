use clap::Args;
use serde::Serialize;

use crate::cli::dice_arguments::join_dice_arguments;
use crate::cli::error::CommandError;
use crate::cli::output::{OutputWriter, histogram};
use crate::cli::{CommandResult, ExitStatus};
use crate::dice::{self, Expression, Fraction, MAX_DIE_CHAIN_LENGTH, RollList, RollListItem};
use crate::document::{Document, DocumentBlock};

#[derive(Args)]
#[command(after_help = "Examples (quote the expression, as a shell reads ! * < > and brackets):
  turnseal odds 2d6+1
  turnseal odds 4d6dl1        drop the lowest; also dh, kh and kl
  turnseal odds '3d6!'        each 6 adds another die
  turnseal odds '2d6ro<3'     reroll 1 and 2 once; r goes on rerolling
  turnseal odds 3d6t5         count the dice that show 5 or more
  turnseal odds '{d8,d6}kh1'  the higher of two different dice
  turnseal odds '(2d6)<=7'    test the sum, giving 1 or 0")]
pub struct OddsArgs {
    /// Dice, such as 2d6+1, d% or 4dF
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// The rest of an expression that was typed with spaces
    #[arg(hide = true)]
    rest: Vec<String>,
    /// Gives every total a row, however many there are
    #[arg(long)]
    all: bool,
}

#[derive(Serialize)]
struct OddsSummary<'a> {
    #[serde(rename = "expression")]
    dice_expression: &'a Expression,
    #[serde(rename = "words")]
    expression_description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "label")]
    roll_label: Option<&'a str>,
    #[serde(rename = "repeat", skip_serializing_if = "Option::is_none")]
    repeat_count: Option<u32>,
    #[serde(rename = "mean")]
    mean_total: Fraction,
    #[serde(rename = "tail")]
    truncation_probability: Option<Fraction>,
    #[serde(rename = "outcomes")]
    probabilities_by_total: Vec<TotalProbability>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SingleOrListOddsJson<'a> {
    Single(&'a OddsSummary<'a>),
    List {
        #[serde(rename = "rolls")]
        odds_summaries: &'a [OddsSummary<'a>],
    },
}

#[derive(Serialize)]
struct TotalProbability {
    #[serde(rename = "value")]
    total: i64,
    probability: Fraction,
}

impl OddsArgs {
    pub fn run_odds_command(self, output_writer: &OutputWriter) -> CommandResult {
        let raw_expression = join_dice_arguments(&[vec![self.expression], self.rest].concat());
        let roll_list: RollList =
            raw_expression.parse().map_err(CommandError::InvalidDiceNotation)?;
        let total_distributions = roll_list.compute_odds().map_err(|odds_error| {
            CommandError::OddsUnavailable { dice_expression: roll_list.to_string(), odds_error }
        })?;
        let summaries: Vec<_> = (roll_list.items().iter().zip(&total_distributions))
            .map(|(roll_list_item, total_distribution)| {
                summarize_odds(roll_list_item, total_distribution, output_writer.is_json())
            })
            .collect();
        let odds_json = match &summaries[..] {
            [summary] => SingleOrListOddsJson::Single(summary),
            odds_summaries => SingleOrListOddsJson::List { odds_summaries },
        };
        output_writer.write_json_or_document(&odds_json, || {
            let mut document = Document::default();
            for (summary, total_distribution) in summaries.iter().zip(&total_distributions) {
                append_odds_to_document(
                    &mut document,
                    summary,
                    total_distribution,
                    self.all,
                    output_writer.get_line_width(),
                );
            }
            document
        })?;
        Ok(ExitStatus::Success)
    }
}

fn summarize_odds<'a>(
    roll_list_item: &'a RollListItem,
    total_distribution: &dice::Odds,
    should_list_outcomes: bool,
) -> OddsSummary<'a> {
    let pair_total_with_probability = |&possible_total: &i64| TotalProbability {
        total: possible_total,
        probability: total_distribution.get_probability(possible_total),
    };
    let listed_totals = if should_list_outcomes { total_distribution.totals() } else { &[] };
    OddsSummary {
        dice_expression: &roll_list_item.expression,
        expression_description: roll_list_item.expression.words(),
        roll_label: roll_list_item.label.as_deref(),
        repeat_count: Some(roll_list_item.repeat_count).filter(|&repeat_count| repeat_count > 1),
        mean_total: total_distribution.compute_mean(),
        truncation_probability: total_distribution.get_truncation_probability(),
        probabilities_by_total: listed_totals.iter().map(pair_total_with_probability).collect(),
    }
}

fn append_odds_to_document(
    document: &mut Document,
    odds_summary: &OddsSummary,
    total_distribution: &dice::Odds,
    should_list_all_totals: bool,
    line_width: usize,
) {
    let OddsSummary {
        dice_expression,
        expression_description,
        mean_total,
        truncation_probability,
        ..
    } = odds_summary;
    let possible_totals = total_distribution.totals();
    let title_label_suffix = odds_summary
        .roll_label
        .map(|roll_label| format!(" for “{roll_label}”"))
        .unwrap_or_default();
    document.add_block(DocumentBlock::Title(format!(
        "The odds of {dice_expression}{title_label_suffix}"
    )));
    if let Some(repeat_count) = odds_summary.repeat_count {
        document.add_text(format!("Each of the {repeat_count} rolls has these odds."));
    }
    let exact_mean_text =
        mean_total.format_if_short().filter(|fraction_text| !fraction_text.ends_with("/1"));
    document.add_text(format!(
        "The total is {expression_description}. The range is {} to {}. The average is {}{}.",
        possible_totals[0],
        possible_totals[possible_totals.len() - 1],
        mean_total.format_decimal(),
        exact_mean_text.map(|fraction_text| format!(" ({fraction_text})")).unwrap_or_default()
    ));
    let histogram_bins =
        histogram::compute_histogram_bins(total_distribution, should_list_all_totals);
    let (histogram_table, has_fraction_column) =
        histogram::render_histogram_table(total_distribution, &histogram_bins, line_width);
    document.add_block(DocumentBlock::Table(histogram_table));
    if histogram_bins.len() < possible_totals.len() {
        document.add_text("Some totals share a row; `--all` lists each one.");
    }
    if !has_fraction_column {
        document.add_text(
            "The exact fractions are too long for this table; `--format json` gives them.",
        );
    }
    if let Some(truncation_probability) = truncation_probability {
        document.add_text(format!(
            "An exploding die stops after {MAX_DIE_CHAIN_LENGTH} rolls, in play as in these \
             odds. The chance that this cuts a roll short is {}.",
            format_small_probability(truncation_probability)
        ));
    }
}

/// Formats a small `probability` in its most readable form.
fn format_small_probability(probability: &Fraction) -> String {
    let exact_fraction_text =
        probability.format_if_short().filter(|fraction_text| fraction_text.starts_with("1/"));
    exact_fraction_text.unwrap_or_else(|| match probability.format_reciprocal() {
        denominator_digits if denominator_digits.len() <= 2 => probability.format_percent(),
        denominator_digits if denominator_digits.len() <= 15 => {
            format!("about 1 in {denominator_digits}")
        }
        denominator_digits => format!("less than 1 in 10^{}", denominator_digits.len() - 1),
    })
}
