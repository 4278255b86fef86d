//! The skirmish's scenarios, orders and forms as YAML.

use serde_json::Value;

use super::kit::DEFAULT_CATALOGUES;
use super::write_orders::format_plan;
use super::{position, read_orders, schema};
use crate::input::{Diagnostics, FieldReader, Keyword, OrderGrammar};
use crate::rules::{
    Identifier, RulesSyntax, SideColor, SideId, append_yaml_section, check_scenario_keys_unchanged,
    create_all_ones_roll_context, write_options_yaml,
};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{
    FigurePlanAssignment, Options, Orders, Pace, SkirmishTerrainFeature, State,
};

impl RulesSyntax for Skirmish {
    fn read_scenario(
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let (scenario_options, initial_state) = (
            Options::read(scenario_fields.get("options"), diagnostics),
            State { round_number: 1, ..State::default() },
        );
        let mut parsed_scenario = Self {
            catalogues: DEFAULT_CATALOGUES.clone(),
            scenario_options,
            initial_state,
            terrain_features: Vec::new(),
            terrain_layout: Default::default(),
            campaign_roster: None,
            revision_rulings: Default::default(),
            side_names: Default::default(),
        };
        parsed_scenario.catalogues.read_catalogue_overrides(scenario_fields, diagnostics);
        parsed_scenario.terrain_features = SkirmishTerrainFeature::read_terrain_features(
            scenario_fields.get("terrain"),
            diagnostics,
            |terrain_feature| parsed_scenario.check_terrain_feature(terrain_feature),
        );
        let armies_node = diagnostics.ok_or_record(
            scenario_fields
                .get("position")
                .map_or_else(|| scenario_fields.require_field("armies"), Ok),
        )?;
        parsed_scenario.initial_state = parsed_scenario.read_position(
            armies_node,
            &parsed_scenario.initial_state,
            diagnostics,
        )?;
        // A scenario may leave the first die to be drawn, if anyone is left to take it.
        if parsed_scenario.initial_state.drawn_die.is_some()
            || parsed_scenario
                .initial_state
                .iter_figures_on_table()
                .all(|(_, figure_on_table)| figure_on_table.has_acted)
        {
            diagnostics.ok_or_record(
                parsed_scenario
                    .check_drawn_die(&parsed_scenario.initial_state)
                    .map_err(|drawn_die_error| armies_node.create_diagnostic(drawn_die_error)),
            );
        }
        Some(parsed_scenario)
    }

    fn write_scenario(&self, state: Option<&State>) -> String {
        let mut output_yaml = write_options_yaml(&self.scenario_options);
        let overridden_weapons =
            self.catalogues.weapons.iter().filter(|(weapon_name, weapon_definition)| {
                DEFAULT_CATALOGUES.weapons.get(weapon_name) != Some(weapon_definition)
            });
        append_yaml_section(
            &mut output_yaml,
            "weapons:",
            overridden_weapons.map(|(weapon_name, weapon_definition)| {
                format!("  {weapon_name}: {}", weapon_definition.to_yaml())
            }),
        );
        let overridden_types =
            self.catalogues.figure_types.iter().filter(|(type_name, figure_type)| {
                DEFAULT_CATALOGUES.figure_types.get(type_name) != Some(figure_type)
            });
        append_yaml_section(
            &mut output_yaml,
            "types:",
            overridden_types.map(|(type_name, figure_type)| {
                format!("  {type_name}: {}", figure_type.to_yaml())
            }),
        );
        append_yaml_section(
            &mut output_yaml,
            "terrain:",
            self.terrain_features.iter().map(SkirmishTerrainFeature::write_yaml),
        );
        let write_initial_position = || {
            position::format_position_yaml(
                &self.build_initial_state(&mut create_all_ones_roll_context()),
            )
        };
        output_yaml + &state.map_or_else(write_initial_position, position::format_position_yaml)
    }

    fn read_position_edit(
        &self,
        current_state: &State,
        edit_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<State> {
        let position_node = diagnostics.ok_or_record(edit_fields.require_field("position"))?;
        check_scenario_keys_unchanged(
            self,
            edit_fields,
            &["options", "weapons", "types", "terrain"],
            diagnostics,
        );
        let edited_state = self.read_position(position_node, current_state, diagnostics)?;
        diagnostics
            .ok_or_record(
                self.check_drawn_die(&edited_state)
                    .map_err(|drawn_die_error| position_node.create_diagnostic(drawn_die_error)),
            )
            .map(|()| edited_state)
    }

    fn read_orders(
        &self,
        state: &State,
        side: SideId,
        order_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Orders {
        read_orders::read_orders(
            self.make_view(state),
            SideColor::from_side_id(side),
            order_fields,
            diagnostics,
        )
    }

    fn build_order_grammar(&self, state: &State) -> OrderGrammar {
        self.make_view(state).make_grammar()
    }

    fn write_orders_yaml(&self, orders: &Orders) -> String {
        let format_plan_lines =
            |plan_assignments: &[FigurePlanAssignment], indent: &str| -> Vec<_> {
                plan_assignments
                    .iter()
                    .map(|plan_assignment| {
                        format!(
                            "{indent}{}: {}",
                            plan_assignment.figure_name,
                            format_plan(&plan_assignment.plan)
                        )
                    })
                    .collect()
            };
        let mut output_yaml = String::new();
        append_yaml_section(
            &mut output_yaml,
            "queue:",
            orders.activation_queue.iter().map(|queue_entry| format!("  - {queue_entry}")),
        );
        append_yaml_section(
            &mut output_yaml,
            "plans:",
            format_plan_lines(&orders.current_round_plans, "  ").into_iter(),
        );
        let mut standing_order_lines: Vec<_> = list_standing_order_key_values(orders)
            .into_iter()
            .map(|(order_key, order_value)| format!("  {order_key}: {order_value}"))
            .collect();
        standing_order_lines.extend((!orders.standing_plans.is_empty()).then(|| "  plans:".into()));
        append_yaml_section(
            &mut output_yaml,
            "standing:",
            standing_order_lines
                .into_iter()
                .chain(format_plan_lines(&orders.standing_plans, "    ")),
        );
        output_yaml
    }

    fn write_order_form(&self, state: &State, side: SideId) -> String {
        let queue_comment = match self.scenario_options.pace {
            Pace::Planned => {
                "# Activation order, such as `queue: NAME, NAME`. The rest follow in list order."
            }
            Pace::Activation => "# Who activates now, and who follows if your side is drawn again.",
        };
        let figure_name_lines = state
            .iter_unactivated_figures(SideColor::from_side_id(side))
            .filter(|(_, unactivated_figure)| {
                !unactivated_figure.is_fleeing || unactivated_figure.is_leader
            })
            .map(|(_, unactivated_figure)| format!("  {}:\n", unactivated_figure.name));
        format!(
            "{queue_comment}\nqueue:\n\
             # charge NAME | close with NAME, fight | shoot NAME else nearest | keep away\n\
             # go to 10 14 | rally | challenge | hold. Left blank, he decides for himself.\nplans:\n{}",
            figure_name_lines.collect::<String>()
        )
    }

    fn build_orders_properties() -> Value {
        schema::build_orders_properties()
    }

    fn build_scenario_properties() -> Value {
        schema::build_scenario_properties()
    }
}

/// Returns the key and value of each standing order that changes, other than plans.
pub fn list_standing_order_key_values(side_orders: &Orders) -> Vec<(&'static str, String)> {
    fn join_names_or_none<T>(nameable_items: &[T], get_name: impl Fn(&T) -> String) -> String {
        let item_names: Vec<_> = nameable_items.iter().map(get_name).collect();
        if item_names.is_empty() { "none".into() } else { item_names.join(", ") }
    }
    let side_standing_settings = &side_orders.standing_orders_change;
    let format_figure_names = |listed_figure_names: &[Identifier]| {
        (!listed_figure_names.is_empty())
            .then(|| join_names_or_none(listed_figure_names, ToString::to_string))
    };
    let optional_order_entries = [
        (
            "challenge",
            side_standing_settings
                .challenge_answer
                .map(|challenge_answer| challenge_answer.name().into()),
        ),
        (
            "peace",
            side_standing_settings.peace_answer.map(|peace_answer| peace_answer.name().into()),
        ),
        (
            "prayer",
            side_standing_settings.prayer_reroll_triggers.as_ref().map(|prayer_triggers| {
                join_names_or_none(prayer_triggers, |prayer_trigger| prayer_trigger.name().into())
            }),
        ),
        (
            "queue",
            side_standing_settings
                .activation_queue
                .as_ref()
                .map(|activation_queue| join_names_or_none(activation_queue, ToString::to_string)),
        ),
        ("follow-up", format_figure_names(&side_orders.follow_up_figure_names)),
        ("break-off", format_figure_names(&side_orders.break_off_figure_names)),
    ];
    optional_order_entries
        .into_iter()
        .filter_map(|(order_key, order_value)| Some((order_key, order_value?)))
        .collect()
}
