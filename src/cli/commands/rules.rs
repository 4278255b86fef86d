use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::cli::context::ProcessContext;
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus, scenario};
use crate::document::{Document, DocumentBlock, DocumentTable};
use crate::game::Error;
use crate::rules::RuleSetInfo;
use crate::rulesets::{RULE_SETS, RuleSet};

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal rules no-brain
  turnseal rules --scenario shield-wall > mine.yaml")]
pub struct RulesArgs {
    /// One rule set
    #[arg(value_name = "R")]
    rules: Option<String>,
    /// Prints this scenario, to edit
    #[arg(long, value_name = "S")]
    scenario: Option<String>,
    /// Prints a JSON Schema, for editors
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "scenario")]
    schema: Option<SchemaKind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SchemaKind {
    Orders,
    Scenario,
}

impl RulesArgs {
    pub fn run_rules_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let rule_set = self.rules.as_deref().map(scenario::find_rule_set).transpose()?;
        if let Some(scenario_name) = &self.scenario {
            let scenario_source = scenario::read_scenario_source(process_context, scenario_name)?;
            let scenario_parse_result =
                crate::rulesets::read_scenario(&scenario_source.text, rule_set, &[]);
            let scenario_engine = scenario_parse_result
                .map_err(|diagnostics| Error::from_diagnostics(&scenario_source, diagnostics))?;
            let result_json = json!({"rules": scenario_engine.get_info().name, "scenario": scenario_engine.serialize_scenario(), "yaml": scenario_source.text});
            if output_writer.is_json() {
                output_writer.write_json(&result_json)?
            } else {
                output_writer.write_copyable_text(&scenario_source.text)?
            }
        } else if let Some(schema_kind) = self.schema {
            let rule_set = rule_set.unwrap_or(&RULE_SETS[0]);
            let json_schema = match schema_kind {
                SchemaKind::Orders => rule_set.build_orders_schema(),
                SchemaKind::Scenario => rule_set.build_scenario_schema(),
            };
            output_writer.write_raw_bytes(format!("{json_schema:#}\n"))?;
        } else {
            let rule_sets = rule_set.map_or(&RULE_SETS[..], std::slice::from_ref);
            let result_json =
                json!({"rules": rule_sets.iter().map(rule_set_to_json).collect::<Vec<_>>()});
            output_writer.write_json_or_document(&result_json, || Document {
                blocks: rule_sets.iter().flat_map(render_rule_set).collect(),
            })?;
        }
        Ok(ExitStatus::Success)
    }
}

fn rule_set_to_json(rule_set: &RuleSet) -> Value {
    let RuleSetInfo {
        name: rule_set_name,
        title,
        revision,
        summary,
        credit,
        options: option_definitions,
        scenarios,
        ..
    } = rule_set.info;
    let options_json = option_definitions
        .iter()
        .map(|option_definition| json!({"name": option_definition.name, "values": (option_definition.describe_values)(), "effect": option_definition.effect_description}));
    let scenarios_json = scenarios
        .iter()
        .map(|built_in_scenario| json!({"name": built_in_scenario.name, "summary": built_in_scenario.summary}));
    json!({
        "name": rule_set_name, "title": title, "revision": revision, "summary": summary, "credit": credit,
        "options": options_json.collect::<Vec<_>>(), "scenarios": scenarios_json.collect::<Vec<_>>(),
    })
}

fn render_rule_set(rule_set: &RuleSet) -> [DocumentBlock; 4] {
    let RuleSetInfo {
        name: rule_set_name,
        title,
        summary,
        credit,
        options: option_definitions,
        scenarios,
        ..
    } = rule_set.info;
    let option_rows = option_definitions.iter().map(|option_definition| {
        vec![
            option_definition.name.into(),
            (option_definition.describe_values)(),
            option_definition.effect_description.into(),
        ]
    });
    let scenario_rows = scenarios.iter().map(|built_in_scenario| {
        vec![built_in_scenario.name.into(), built_in_scenario.summary.into()]
    });
    [
        DocumentBlock::Title(format!("{rule_set_name} · {title}")),
        DocumentBlock::Paragraph(format!("{summary}. {credit}")),
        DocumentBlock::Table(DocumentTable {
            column_headings: vec!["--scenario", "The first is the default"],
            rows: scenario_rows.collect(),
        }),
        DocumentBlock::Table(DocumentTable {
            column_headings: vec!["--set", "Values, default first", "Effect"],
            rows: option_rows.collect(),
        }),
    ]
}
