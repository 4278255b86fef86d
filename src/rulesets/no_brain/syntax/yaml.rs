//! No Brain's scenarios, orders and forms as YAML.

use serde::Serialize;
use serde_json::Value;

use super::house_rules::{read_terrain, read_troop_types, write_house_rules_yaml};
use super::read_figures::make_order_grammar;
use super::{read_orders, schema};
use crate::format::is_default;
use crate::input::{Diagnostic, Diagnostics, FieldReader, OrderGrammar};
use crate::rules::{
    Identifier, RulesError, RulesSyntax, SideColor, SideId, create_all_ones_roll_context,
    write_options_yaml,
};
use crate::rulesets::no_brain::NoBrain;
use crate::rulesets::no_brain::model::{
    HitPriorityList, Options, Orders, ScenarioConfig, ScenarioError, StartPosition, State,
    SweepDirection, WithTypeNames,
};
use crate::rulesets::no_brain::play::{check_deployment_capacity, check_figure_counts_fit_army};
use crate::rulesets::no_brain::report::describe_moves_per_turn;

impl RulesSyntax for NoBrain {
    fn read_scenario(
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let scenario_options = Options::read(scenario_fields.get("options"), diagnostics);
        let troop_types =
            read_troop_types(scenario_fields.get("types"), &scenario_options, diagnostics);
        let scenario_config = ScenarioConfig::new(
            scenario_options,
            troop_types,
            read_terrain(scenario_fields.get("terrain"), diagnostics),
        );
        let start_position = scenario_fields.get("position").map(|position_node| {
            StartPosition::from_yaml(
                position_node,
                &scenario_config,
                &StartPosition::default(),
                diagnostics,
            )
        });
        if start_position.is_none() {
            for (scenario_field_key, check_result) in [
                ("types", check_figure_counts_fit_army(&scenario_config)),
                ("terrain", check_deployment_capacity(&scenario_config)),
            ] {
                diagnostics.ok_or_record(check_result.map_err(|scenario_check_error| {
                    Diagnostic::new(
                        scenario_fields.get_key_line_number(scenario_field_key),
                        scenario_check_error,
                    )
                }));
            }
        }
        Some(Self { scenario_config, start_position, imported_armies: Default::default() })
    }

    fn write_scenario(&self, state: Option<&State>) -> String {
        let get_initial_start_position = || {
            self.deploy_imported_armies(&mut create_all_ones_roll_context())
                .or_else(|| self.start_position.clone())
        };
        let start_position = state.map(StartPosition::from).or_else(get_initial_start_position);
        write_options_yaml(&self.scenario_config.options)
            + &write_house_rules_yaml(&self.scenario_config)
            + &start_position
                .map(|start_position| start_position.to_yaml(self.scenario_config.get_type_names()))
                .unwrap_or_default()
    }

    fn read_position_edit(
        &self,
        current_state: &State,
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<State> {
        if let Some(options_node) = scenario_fields.get("options")
            && Options::read(Some(options_node), diagnostics) != self.scenario_config.options
        {
            diagnostics.add(Diagnostic::new(
                scenario_fields.get_key_line_number("options"),
                ScenarioError::EditChangesOptions,
            ));
        }
        let ScenarioConfig { options: scenario_options, troop_types, terrain, .. } =
            &self.scenario_config;
        let are_types_edited = scenario_fields.get("types").is_some_and(|types_node| {
            read_troop_types(Some(types_node), scenario_options, diagnostics)
                .get_scenario_type_definitions()
                != troop_types.get_scenario_type_definitions()
        });
        let is_terrain_edited = scenario_fields
            .get("terrain")
            .is_some_and(|terrain_node| read_terrain(Some(terrain_node), diagnostics) != *terrain);
        for (edited_field_key, is_edited) in
            [("types", are_types_edited), ("terrain", is_terrain_edited)]
        {
            if is_edited {
                diagnostics.add(Diagnostic::new(
                    scenario_fields.get_key_line_number(edited_field_key),
                    RulesError::EditChangesScenario,
                ));
            }
        }
        let position_node = diagnostics.ok_or_record(scenario_fields.require_field("position"))?;
        let edited_position = StartPosition::from_yaml(
            position_node,
            &self.scenario_config,
            &current_state.into(),
            diagnostics,
        );
        Some(
            edited_position
                .to_state(edited_position.initiative_winner?, current_state.standing_orders),
        )
    }

    fn read_orders(
        &self,
        state: &State,
        side: SideId,
        orders_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Orders {
        read_orders::read_orders(
            &self.scenario_config,
            state,
            SideColor::from_side_id(side),
            orders_fields,
            diagnostics,
        )
    }

    fn build_order_grammar(&self, state: &State) -> OrderGrammar {
        make_order_grammar(
            self.scenario_config.get_type_names(),
            &state.board,
            self.scenario_config.options.is_hex_grid,
        )
    }

    fn write_orders_yaml(&self, orders: &Orders) -> String {
        #[derive(Serialize)]
        struct OrdersYaml<'a> {
            #[serde(skip_serializing_if = "Vec::is_empty")]
            #[serde(rename = "moves")]
            move_lines: Vec<String>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            #[serde(rename = "attacks")]
            attack_lines: Vec<String>,
            #[serde(rename = "sweep")]
            combat_sweep_direction: SweepDirection,
            #[serde(skip_serializing_if = "is_default")]
            #[serde(rename = "standing")]
            standing_orders_change: StandingOrdersYaml<'a>,
        }
        #[derive(Default, PartialEq, Serialize)]
        struct StandingOrdersYaml<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            #[serde(rename = "chief-first-if-safe")]
            retreats_chief_if_safe: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            #[serde(rename = "lose")]
            loss_priority: Option<Vec<&'a Identifier>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            #[serde(rename = "retreat")]
            figure_retreat_priority: Option<Vec<&'a Identifier>>,
        }
        let Orders {
            ref advances,
            ref attacks,
            ref moves,
            standing_orders_change,
            sweep_direction,
        } = *orders;
        let type_names = *self.scenario_config.get_type_names();
        let list_kind_names = |hit_priority_list: HitPriorityList| {
            hit_priority_list
                .as_slice()
                .iter()
                .map(|&figure_kind| type_names.get_name(figure_kind))
                .collect()
        };
        let attack_lines =
            attacks.iter().map(|attack_order| WithTypeNames(attack_order, type_names).to_string());
        let advance_lines = advances
            .iter()
            .map(|advance_order| WithTypeNames(advance_order, type_names).to_string());
        let orders_yaml = OrdersYaml {
            move_lines: moves
                .iter()
                .map(|move_order| WithTypeNames(move_order, type_names).to_string())
                .collect(),
            attack_lines: attack_lines.chain(advance_lines).collect(),
            combat_sweep_direction: sweep_direction,
            standing_orders_change: StandingOrdersYaml {
                retreats_chief_if_safe: standing_orders_change.retreats_chief_if_safe,
                loss_priority: standing_orders_change.loss_priority.map(list_kind_names),
                figure_retreat_priority: standing_orders_change
                    .figure_retreat_priority
                    .map(list_kind_names),
            },
        };
        serde_yaml::to_string(&orders_yaml).unwrap_or_default()
    }

    fn write_order_form(&self, state: &State, side: SideId) -> String {
        let (side_color, board) = (SideColor::from_side_id(side), &state.board);
        let all_occupied_squares = board.get_occupied_squares(side_color)
            | board.get_occupied_squares(side_color.get_enemy());
        let example_move_text =
            board.iter_figure_groups(side_color).find_map(|(from_square, figure_group)| {
                if self.scenario_config.troop_types.get_group_move_distance(figure_group) == 0 {
                    return None;
                }
                let empty_neighbours = self.scenario_config.get_squares_within(from_square, 1)
                    & self.scenario_config.get_passable_squares()
                    & !all_occupied_squares;
                let example_destination_square = empty_neighbours
                    .iter()
                    .max_by_key(|to_square| to_square.to_side_coordinates(side_color).rank())?;
                Some(format!(
                    "`- {from_square}-{example_destination_square}`, or `- {from_square}-{example_destination_square} with 1 {}`",
                    self.scenario_config.get_type_names().get_name(figure_group.iter_kind_of_each_figure().last()?)
                ))
            });
        let example_attack_text =
            if side_color == SideColor::Red { "c4 at c5" } else { "c5 at c4" };
        format!(
            "# {}: {}\nmoves:\n\
             # Unlisted squares pick their own targets. To choose: `- {example_attack_text}, advance`\nattacks:\n",
            describe_moves_per_turn(&self.scenario_config),
            example_move_text.unwrap_or_else(|| "`- c3-c4`".into())
        )
    }

    fn build_orders_properties() -> Value {
        schema::build_orders_properties()
    }

    fn build_scenario_properties() -> Value {
        schema::build_scenario_properties()
    }
}
