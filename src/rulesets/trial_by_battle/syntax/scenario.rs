//! A scenario's setting: its options, types, terrain and objectives.

use super::types;
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode};
use crate::rules::{Identifier, append_yaml_section, write_options_yaml};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    BattleTerrainFeature, DeploymentMode, Options, ScenarioConfigError, State,
};

impl TrialByBattle {
    pub fn from_scenario_fields(
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let (scenario_options, mut unit_types) = (
            Options::read(scenario_fields.get("options"), diagnostics),
            types::STANDARD_UNIT_TYPES.clone(),
        );
        types::read_unit_types(&mut unit_types, scenario_fields.get("types"), diagnostics);
        let (round_number, active_side) = match scenario_options.deployment {
            DeploymentMode::Fixed => (1, scenario_options.attacker),
            DeploymentMode::Players => (0, scenario_options.attacker.get_enemy()),
        };
        let initial_state =
            State { defences: Vec::new(), active_side, round_number, units: Vec::new() };
        let mut scenario_rules = Self {
            objective_names: Vec::new(),
            scenario_options,
            initial_state,
            terrain_features: Vec::new(),
            unit_types,
            terrain_patches: Default::default(),
            max_base_radius: Default::default(),
            campaign_roster: None,
            revision: Default::default(),
            side_names: Default::default(),
        };
        scenario_rules.terrain_features = BattleTerrainFeature::read_terrain_features(
            scenario_fields.get("terrain"),
            diagnostics,
            |terrain_feature| {
                Ok(terrain_feature.check_bounds_and_size(scenario_rules.get_table_bounds())?)
            },
        );
        for objective_node in
            scenario_fields.get("objectives").map(YamlNode::split_comma_items).unwrap_or_default()
        {
            let objective_name = diagnostics
                .ok_or_record(scenario_rules.read_objective_feature_name(&objective_node));
            scenario_rules.objective_names.extend(
                objective_name.filter(|objective_name| {
                    !scenario_rules.objective_names.contains(objective_name)
                }),
            );
        }
        if diagnostics.is_empty() {
            diagnostics.ok_or_record(scenario_rules.check_scenario_config().map_err(|error| {
                Diagnostic::new(scenario_fields.get_key_line_number("terrain"), error)
            }))?;
        }
        let position_node_result = scenario_fields
            .get("position")
            .map_or_else(|| scenario_fields.require_field("armies"), Ok);
        scenario_rules.initial_state = scenario_rules.read_position_section(
            diagnostics.ok_or_record(position_node_result)?,
            &scenario_rules.initial_state,
            diagnostics,
        )?;
        Some(scenario_rules)
    }

    fn read_objective_feature_name(&self, name_node: &YamlNode) -> Result<Identifier, Diagnostic> {
        let known_names: Vec<_> = self
            .terrain_features
            .iter()
            .map(|terrain_feature| terrain_feature.name.as_str())
            .collect();
        let objective_feature_name = Identifier::read(name_node)?;
        if known_names.contains(&objective_feature_name.as_str()) {
            return Ok(objective_feature_name);
        }
        Err(name_node
            .create_diagnostic(ScenarioConfigError::ObjectiveNotInTerrain {
                objective_name: objective_feature_name,
            })
            .with_suggestion_or_choices(objective_feature_name.as_str(), &known_names))
    }

    /// Returns the scenario that starts from `starting_state`. Only non-standard types are written.
    pub fn to_scenario_yaml(&self, starting_state: &State) -> String {
        let (mut output_yaml, standard_types) =
            (write_options_yaml(&self.scenario_options), &*types::STANDARD_UNIT_TYPES);
        let non_standard_types = self
            .unit_types
            .iter()
            .filter(|(type_name, unit_type)| standard_types.get(type_name) != Some(unit_type));
        append_yaml_section(
            &mut output_yaml,
            "types:",
            non_standard_types.map(|(type_name, unit_type)| format!("  {type_name}: {unit_type}")),
        );
        append_yaml_section(
            &mut output_yaml,
            "terrain:",
            self.terrain_features.iter().map(BattleTerrainFeature::write_yaml),
        );
        append_yaml_section(
            &mut output_yaml,
            "objectives:",
            self.objective_names.iter().map(|objective_name| format!("  - {objective_name}")),
        );
        output_yaml + &self.format_position_yaml(starting_state)
    }
}
