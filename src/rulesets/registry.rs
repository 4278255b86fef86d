//! The list of rule sets, and the loading of a scenario into an engine.

use super::csv_files::{CsvFileReader, inline_csv_files};
use super::free::FreePlay;
use super::no_brain::NoBrain;
use super::skirmish::Skirmish;
use super::trial_by_battle::TrialByBattle;
use crate::format::RawJson;
use crate::input::{
    self, Diagnostic, Diagnostics, DomainError, FieldReader, YamlNode, normalize_key,
};
use crate::rules::{
    BuiltInScenario, Campaign, Engine, EngineAdapter, HiddenInformation, RuleSetInfo, RulesError,
    RulesReport, RulesSyntax, ScenarioNotesAndSideNames, schema,
};

pub static RULE_SETS: [RuleSet; 4] = [
    RuleSet::new::<NoBrain>(),
    RuleSet::new::<TrialByBattle>(),
    RuleSet::new::<Skirmish>(),
    RuleSet::new::<FreePlay>(),
];

type BoxedEngineResult<Error> = Result<Box<dyn Engine>, Error>;

/// A rule set before it has a scenario.
pub struct RuleSet {
    pub info: RuleSetInfo,
    read_engine_from_yaml: fn(&mut FieldReader, &mut Diagnostics) -> Option<Box<dyn Engine>>,
    load_engine_from_json: fn(&RawJson, u32) -> BoxedEngineResult<DomainError>,
    build_orders_properties: fn() -> serde_json::Value,
    build_scenario_properties: fn() -> serde_json::Value,
}

impl RuleSet {
    const fn new<R: RulesSyntax + RulesReport + Campaign + HiddenInformation>() -> Self {
        Self {
            info: R::INFO,
            read_engine_from_yaml: |scenario_fields, diagnostics| {
                let Some(rules) = R::read_scenario(scenario_fields, diagnostics) else {
                    // Without the sides the labels cannot be checked, but their keys are known.
                    let _ = ["notes", "names"]
                        .map(|scenario_field_key| scenario_fields.get(scenario_field_key));
                    return None;
                };
                let side_names_and_notes = ScenarioNotesAndSideNames::read_from_scenario(
                    &rules.list_sides(),
                    scenario_fields,
                    diagnostics,
                );
                Some(EngineAdapter::new_boxed(rules, side_names_and_notes))
            },
            load_engine_from_json: |scenario_json, revision_number| {
                let mut deserialized_rules: R = scenario_json.decode()?;
                deserialized_rules.set_revision(revision_number);
                deserialized_rules.check_scenario()?;
                let side_names_and_notes: ScenarioNotesAndSideNames = scenario_json.decode()?;
                side_names_and_notes.validate(&deserialized_rules.list_sides())?;
                Ok(EngineAdapter::new_boxed(deserialized_rules, side_names_and_notes))
            },
            build_orders_properties: R::build_orders_properties,
            build_scenario_properties: R::build_scenario_properties,
        }
    }

    /// Returns the engine for a `scenario_json` that a game file stores. It plays by `revision_number`
    /// or, if this release lacks that, by the latest.
    ///
    /// # Errors
    /// If it is not a scenario of this rule set.
    pub fn load_stored_scenario_engine(
        &self,
        scenario_json: &RawJson,
        revision_number: u32,
    ) -> BoxedEngineResult<DomainError> {
        (self.load_engine_from_json)(scenario_json, revision_number)
    }

    pub fn build_orders_schema(&self) -> serde_json::Value {
        schema::build_orders_root_schema(&self.info, (self.build_orders_properties)())
    }

    pub fn build_scenario_schema(&self) -> serde_json::Value {
        schema::build_scenario_root_schema(&self.info, (self.build_scenario_properties)())
    }
}

/// Returns the rule set called `rule_set_name`.
///
/// # Errors
/// If there is none.
pub fn find_rule_set(rule_set_name: &str) -> Result<&'static RuleSet, Diagnostic> {
    RULE_SETS.iter().find(|rule_set| rule_set.info.name == normalize_key(rule_set_name)).ok_or_else(
        || {
            let known_rule_set_names: Vec<_> =
                RULE_SETS.iter().map(|rule_set| rule_set.info.name).collect();
            Diagnostic::new(0, RulesError::UnknownRuleSet { raw_name: rule_set_name.into() })
                .with_suggestion_or_choices(rule_set_name, &known_rule_set_names)
        },
    )
}

/// Returns the built-in scenario called `scenario_name`.
pub fn find_built_in_scenario(scenario_name: &str) -> Option<&'static BuiltInScenario> {
    let mut built_in_scenarios = RULE_SETS.iter().flat_map(|rule_set| rule_set.info.scenarios);
    built_in_scenarios
        .find(|built_in_scenario| built_in_scenario.name == normalize_key(scenario_name))
}

/// Parses a scenario's YAML. `requested_rule_set_entry` is the rule set that the user specified, if
/// any, and `option_overrides` replace the scenario's options.
///
/// # Errors
/// Every diagnostic for `scenario_yaml`.
pub fn read_scenario(
    scenario_yaml: &str,
    requested_rule_set_entry: Option<&RuleSet>,
    option_overrides: &[(String, String)],
) -> BoxedEngineResult<Vec<Diagnostic>> {
    read_scenario_with_csv_files(scenario_yaml, requested_rule_set_entry, option_overrides, None)
}

/// [`read_scenario`], which also imports CSV files if there is a `csv_file_reader`.
///
/// # Errors
/// Every diagnostic for `scenario_yaml` and those files.
pub fn read_scenario_with_csv_files(
    scenario_yaml: &str,
    requested_rule_set_entry: Option<&RuleSet>,
    option_overrides: &[(String, String)],
    csv_file_reader: Option<CsvFileReader>,
) -> BoxedEngineResult<Vec<Diagnostic>> {
    let mut diagnostics = Diagnostics::default();
    let parse_result = parse_scenario_into_engine(
        scenario_yaml,
        requested_rule_set_entry,
        option_overrides,
        csv_file_reader,
        &mut diagnostics,
    );
    let engine = diagnostics.ok_or_record(parse_result).flatten();
    diagnostics.into_result(engine)
}

fn parse_scenario_into_engine(
    scenario_yaml: &str,
    requested_rule_set_entry: Option<&RuleSet>,
    option_overrides: &[(String, String)],
    csv_file_reader: Option<CsvFileReader>,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Box<dyn Engine>>, Diagnostic> {
    let mut root_node = input::parse_yaml(&input::escape_notes_entry(scenario_yaml), diagnostics)?;
    if let Some(read_file) = csv_file_reader {
        inline_csv_files(&mut root_node, read_file)?;
    }
    for (option_name, option_value) in option_overrides {
        if let Some(option_node) = root_node
            .get_or_insert("options")
            .and_then(|options_node| options_node.get_or_insert(option_name))
        {
            *option_node = YamlNode::from_text(0, option_value);
        }
    }
    let mut scenario_fields = FieldReader::new(&root_node)?;
    let rule_set = match (scenario_fields.get("rules"), requested_rule_set_entry) {
        (Some(rules_node), _) => {
            find_rule_set(rules_node.as_text()?).map_err(|unknown_rules_diagnostic| Diagnostic {
                line: rules_node.line_number,
                ..unknown_rules_diagnostic
            })?
        }
        (None, Some(rule_set)) => rule_set,
        (None, None) => return Err(Diagnostic::new(0, RulesError::MissingRuleSet)),
    };
    if let Some(mismatched_rule_set) = requested_rule_set_entry
        .filter(|requested_rule_set_entry| requested_rule_set_entry.info.name != rule_set.info.name)
    {
        let mismatch_error = RulesError::RuleSetMismatch {
            actual_name: rule_set.info.name,
            expected_name: mismatched_rule_set.info.name,
        };
        return Err(Diagnostic::new(scenario_fields.get_key_line_number("rules"), mismatch_error));
    }
    let engine = (rule_set.read_engine_from_yaml)(&mut scenario_fields, diagnostics);
    scenario_fields.diagnose_unknown_keys(diagnostics);
    Ok(engine)
}
