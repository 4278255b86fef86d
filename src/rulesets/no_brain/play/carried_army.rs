//! The stored form of a carried army. It names its types, since each scenario numbers its own (AQ42).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::DomainError;
use crate::rules::{Identifier, RulesError};
use crate::rulesets::no_brain::model::{FigureGroup, TroopTypes, TypeDefinition};

#[derive(Clone, Copy)]
pub struct CarriedArmy {
    pub lost_figures: FigureGroup,
    pub surviving_figures: FigureGroup,
}

#[derive(Serialize, Deserialize)]
pub struct StoredArmy {
    #[serde(rename = "losses")]
    loss_counts: BTreeMap<Identifier, u8>,
    #[serde(rename = "survivors")]
    survivor_counts: BTreeMap<Identifier, u8>,
    /// The added types that the army has figures of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "types")]
    type_definitions: Vec<TypeDefinition>,
}

impl StoredArmy {
    pub fn new(carried_army: CarriedArmy, troop_types: &TroopTypes) -> Self {
        let get_troop_type_name = |figure_kind| *troop_types.get_names().get_name(figure_kind);
        let count_figures_by_name = |figure_group: FigureGroup| {
            figure_group
                .iter_kind_counts()
                .map(|(figure_kind, figure_count)| (get_troop_type_name(figure_kind), figure_count))
                .collect()
        };
        let type_definitions = (carried_army.surviving_figures + carried_army.lost_figures)
            .iter_kind_counts()
            .filter(|(figure_kind, _)| figure_kind.is_scenario_added_kind())
            .map(|(figure_kind, _)| {
                TypeDefinition::from_profile(
                    get_troop_type_name(figure_kind),
                    troop_types.get_profile(figure_kind),
                )
            });
        Self {
            loss_counts: count_figures_by_name(carried_army.lost_figures),
            survivor_counts: count_figures_by_name(carried_army.surviving_figures),
            type_definitions: type_definitions.collect(),
        }
    }

    /// Adds to `merged_troop_types` the army's types that `scenario_types` lacks, and returns its figures.
    ///
    /// # Errors
    /// If a type is invalid or undefined, or another army has defined it differently.
    pub fn import_types_and_figures(
        &self,
        scenario_types: &TroopTypes,
        merged_troop_types: &mut TroopTypes,
    ) -> Result<CarriedArmy, DomainError> {
        for &carried_definition in &self.type_definitions {
            let troop_type_definition =
                TypeDefinition { figure_count_per_army: Some(0), ..carried_definition };
            let type_name = troop_type_definition.name;
            if scenario_types.get_names().find_by_spelling(type_name.as_str()).is_some() {
                continue;
            } else if merged_troop_types.get_names().find_by_spelling(type_name.as_str()).is_none()
            {
                merged_troop_types.add_type_definition(troop_type_definition)?;
            } else if !merged_troop_types
                .get_scenario_type_definitions()
                .contains(&troop_type_definition)
            {
                return Err(
                    RulesError::ConflictingDefinitions { definition_name: type_name }.into()
                );
            }
        }
        let resolve_names = |counts_by_name: &BTreeMap<Identifier, u8>| {
            counts_by_name.iter().try_fold(
                FigureGroup::default(),
                |accumulated_figure_group, (&troop_type_name, &figure_count)| {
                    let figure_kind =
                        merged_troop_types.get_names().find_by_spelling(troop_type_name.as_str());
                    figure_kind
                        .map(|figure_kind| {
                            accumulated_figure_group
                                + FigureGroup::from_single_kind(figure_kind, figure_count)
                        })
                        .ok_or(RulesError::UndefinedName { undefined_name: troop_type_name })
                },
            )
        };
        Ok(CarriedArmy {
            lost_figures: resolve_names(&self.loss_counts)?,
            surviving_figures: resolve_names(&self.survivor_counts)?,
        })
    }
}
