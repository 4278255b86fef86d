//! The arguments that choose a scenario.

use std::path::Path;

use clap::Args;

use super::context::ProcessContext;
use super::csv_file::read_csv_file;
use super::error::CommandError;
use super::input;
use crate::game::Error;
use crate::input::{Diagnostic, SizeLimit, Source, normalize_key};
use crate::rules::Engine;
use crate::rulesets::{CsvFileReader, RULE_SETS, RuleSet, read_scenario_with_csv_files};
use crate::session::read_scenario_with_parser;

#[derive(Args)]
pub struct ScenarioArgs {
    /// The rule set; `turnseal rules` lists them
    #[arg(long, value_name = "R")]
    pub rules: Option<String>,
    /// A built-in scenario, or a scenario's YAML file
    #[arg(long, value_name = "NAME-OR-FILE")]
    pub scenario: Option<String>,
    /// Changes one of the scenario's options
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = input::parse_key_value_argument)]
    pub settings: Vec<(String, String)>,
}

impl ScenarioArgs {
    /// Loads the chosen scenario. The default is the first scenario of the first rule set.
    pub fn load_engine(&self, process_context: &ProcessContext) -> Result<Box<dyn Engine>, Error> {
        let rule_set = self.rules.as_deref().map(find_rule_set).transpose()?;
        let scenario_name = self
            .scenario
            .as_deref()
            .unwrap_or(rule_set.unwrap_or(&RULE_SETS[0]).info.scenarios[0].name);
        let scenario_directory = process_context
            .resolve_path(Path::new(scenario_name).parent().unwrap_or(Path::new("")));
        let read_referenced_csv_file =
            |csv_file_name: &str| Ok(read_csv_file(&scenario_directory, csv_file_name)?);
        self.parse_scenario_source(
            &read_scenario_source(process_context, scenario_name)?,
            Some(&read_referenced_csv_file),
        )
    }

    /// Parses the scenario in `scenario_source`, and applies the `--set` options.
    pub fn parse_scenario_with_overrides(
        &self,
        scenario_source: &Source,
    ) -> Result<Box<dyn Engine>, Error> {
        self.parse_scenario_source(scenario_source, None)
    }

    fn parse_scenario_source(
        &self,
        scenario_source: &Source,
        csv_file_reader: Option<CsvFileReader>,
    ) -> Result<Box<dyn Engine>, Error> {
        let rule_set = self.rules.as_deref().map(find_rule_set).transpose()?;
        input::require_distinct_flag_keys(
            "--set",
            self.settings.iter().map(|(option_name, _)| normalize_key(option_name)),
        )?;
        read_scenario_with_parser(scenario_source, |scenario_yaml| {
            read_scenario_with_csv_files(scenario_yaml, rule_set, &self.settings, csv_file_reader)
        })
    }
}

pub fn find_rule_set(rule_set_name: &str) -> Result<&'static RuleSet, Error> {
    crate::rulesets::find_rule_set(rule_set_name).map_err(create_unknown_choice_error)
}

/// Returns the built-in scenario called `scenario_name`, or else the file at that path.
pub fn read_scenario_source(
    process_context: &ProcessContext,
    scenario_name: &str,
) -> Result<Source, Error> {
    if let Some(built_in_scenario) = crate::rulesets::find_built_in_scenario(scenario_name) {
        return Ok(Source::new(
            format!("the scenario {}", built_in_scenario.name),
            built_in_scenario.scenario_yaml,
        ));
    }
    let scenario_path = Path::new(scenario_name);
    if scenario_name != "-" && !process_context.resolve_path(scenario_path).exists() {
        let built_in_scenario_names: Vec<_> = RULE_SETS
            .iter()
            .flat_map(|rule_set| rule_set.info.scenarios)
            .map(|scenario_info| scenario_info.name)
            .collect();
        let unknown_scenario_diagnostic = Diagnostic::new(
            0,
            CommandError::UnknownScenario { scenario_name: scenario_name.into() },
        );
        return Err(create_unknown_choice_error(
            unknown_scenario_diagnostic
                .with_suggestion_or_choices(scenario_name, &built_in_scenario_names),
        ));
    }
    input::read_merged_source(process_context, scenario_path, SizeLimit::MESSAGE)
}

fn create_unknown_choice_error(diagnostic_with_choices: Diagnostic) -> Error {
    CommandError::UnknownRulesOrScenario(diagnostic_with_choices).into()
}
