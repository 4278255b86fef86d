//! Free play's scenarios, orders and forms as YAML.

use serde_json::{Value, json};

use super::component_schema::{
    build_actions_schema, build_component_properties, build_component_state_properties,
};
use super::order_grammar::build_order_grammar;
use super::purpose_check::mentions_secrecy;
use super::read_actions::read_actions;
use super::read_component_state::read_component_state;
use super::read_components::{check_components_unchanged, read_components};
use super::read_hand_action::ActionParseContext;
use super::read_rolls;
use super::write_actions::write_action_yaml;
use super::write_components::{write_component_state_yaml, write_components_yaml};
use crate::dice::NotationRevision;
use crate::format::SeatName;
use crate::input::{Diagnostic, Diagnostics, FieldReader, OrderGrammar, YamlNode};
use crate::rules::schema::build_enum_schema;
use crate::rules::{
    HiddenInformation, RulesSyntax, SideId, append_yaml_section, build_integer_schema,
    build_mapping_schema, merge_json_objects, with_display_name_if_capitalized, write_options_yaml,
};
use crate::rulesets::free::model::{
    Action, ActionError, ComponentState, EVERYONE_KEYWORD, MAX_ACTIONS_PER_TURN,
    MAX_ITEM_TEXT_LENGTH, MAX_LIST_ITEM_COUNT, MAX_PURPOSE_LENGTH, Options, Orders,
    SIDE_COUNT_RANGE, ScenarioError, State, SyntaxError, TurnOrder,
};
use crate::rulesets::free::{FreePlay, play};

const BLANK_ACTIONS_FORM_YAML: &str =
    "# One action to a line, each starting with `-`. They are played in order.\nactions:\n";

fn read_side_name(node: &YamlNode) -> Result<SeatName, Diagnostic> {
    let side_name_text = node.as_text()?;
    side_name_text
        .parse()
        .map(|side| with_display_name_if_capitalized(side, side_name_text))
        .map_err(|side_name_error| {
            node.create_diagnostic(SyntaxError::InvalidSideName {
                side_name_text: side_name_text.into(),
                parse_error: side_name_error,
            })
        })
}

fn build_rolls_schema() -> Value {
    let make_text_schema =
        |max_length| json!({"type": ["string", "number"], "maxLength": max_length});
    let drawable_item_list_schema = json!({"type": "array", "items": make_text_schema(MAX_ITEM_TEXT_LENGTH), "minItems": 2, "maxItems": MAX_LIST_ITEM_COUNT});
    let build_roll_mapping_schema = |required_key: &str, kind_specific_properties: Value| {
        let merged_properties = merge_json_objects(
            json!({"for": make_text_schema(MAX_PURPOSE_LENGTH)}),
            kind_specific_properties,
        );
        merge_json_objects(
            build_mapping_schema(merged_properties),
            json!({"required": ["for", required_key]}),
        )
    };
    let roll_form_schemas = json!([
        {"type": "string", "description": "Such as `2d6+1 for Attack on Smolensk`"},
        build_roll_mapping_schema("dice", json!({"dice": {"type": "string"}})),
        build_roll_mapping_schema("from", json!({"draw": build_integer_schema(1..=MAX_LIST_ITEM_COUNT as u32), "from": drawable_item_list_schema})),
        build_roll_mapping_schema("shuffle", json!({"shuffle": drawable_item_list_schema})),
    ]);
    json!({"type": "array", "items": {"anyOf": roll_form_schemas}, "maxItems": MAX_ACTIONS_PER_TURN})
}

impl RulesSyntax for FreePlay {
    fn read_scenario(
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let mut option_fields =
            FieldReader::from_optional(scenario_fields.get("options"), diagnostics);
        let default_sides_node = YamlNode::from_text(0, "red, blue");
        let sides_node = option_fields
            .get("sides")
            .or(scenario_fields.get("sides"))
            .unwrap_or(&default_sides_node);
        let side_nodes = sides_node.split_comma_items();
        let side_names: Vec<_> = side_nodes
            .iter()
            .filter_map(|side_node| diagnostics.ok_or_record(read_side_name(side_node)))
            .collect();
        let mut position_fields =
            FieldReader::from_optional(scenario_fields.get("position"), diagnostics);
        let (next_side, first_side) = (
            position_fields.read_field("next", diagnostics, read_side_name),
            option_fields.read_field("first", diagnostics, read_side_name),
        );
        let turn_order: TurnOrder = option_fields.read_keyword("turn-order", diagnostics);
        let default_first_side = turn_order.get_default_next_side().or(side_names.first().cloned());
        let first_side =
            next_side.or(first_side).or(default_first_side).unwrap_or_else(SeatName::referee);
        let component_definitions = read_components(scenario_fields, diagnostics);
        let default_component_state = ComponentState::from_components(&component_definitions);
        let component_state = read_component_state(
            &component_definitions,
            &default_component_state,
            &mut position_fields,
            diagnostics,
        );
        let options_error_line_number =
            match turn_order == TurnOrder::Sealed && first_side.as_str() != EVERYONE_KEYWORD {
                true => position_fields
                    .get_key_line_number("next")
                    .max(option_fields.get_key_line_number("first")),
                false => sides_node.line_number,
            };
        option_fields.diagnose_unknown_keys(diagnostics);
        position_fields.diagnose_unknown_keys(diagnostics);
        let scenario_options = Options { side_names, first_side, turn_order };
        diagnostics.ok_or_record(
            play::check_scenario_options(&scenario_options)
                .map_err(|error| Diagnostic::new(options_error_line_number, error)),
        )?;
        Some(Self {
            scenario_options,
            component_definitions,
            initial_component_state: (component_state != default_component_state)
                .then_some(component_state),
            notation_revision: NotationRevision::default(),
        })
    }

    fn write_scenario(&self, position_state: Option<&State>) -> String {
        let mut yaml = write_options_yaml(&self.scenario_options)
            + &write_components_yaml(&self.component_definitions);
        let initial_state =
            self.initial_component_state.is_some().then(|| self.get_initial_state());
        if let Some(written_state) = position_state.or(initial_state.as_ref()) {
            let next_side_yaml =
                serde_yaml::to_string(&written_state.next_side).unwrap_or_default();
            yaml += &format!(
                "position:\n  next: {next_side_yaml}{}",
                write_component_state_yaml(&written_state.component_state)
            );
        }
        yaml
    }

    fn read_position_edit(
        &self,
        current_state: &State,
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<State> {
        let mut option_fields =
            FieldReader::from_optional(scenario_fields.get("options"), diagnostics);
        let edited_side_names = option_fields.read_field("sides", diagnostics, |sides_node| {
            sides_node.split_comma_items().iter().map(read_side_name).collect()
        });
        if edited_side_names.is_some_and(|edited_side_names: Vec<SeatName>| {
            edited_side_names != self.scenario_options.side_names
        }) {
            diagnostics.add(Diagnostic::new(
                option_fields.get_key_line_number("sides"),
                ScenarioError::SidesEdited,
            ));
        }
        if option_fields
            .read_field("turn-order", diagnostics, YamlNode::parse_keyword::<TurnOrder>)
            .is_some_and(|turn_order| turn_order != self.scenario_options.turn_order)
        {
            diagnostics.add(Diagnostic::new(
                option_fields.get_key_line_number("turn-order"),
                ScenarioError::TurnOrderEdited,
            ));
        }
        check_components_unchanged(&self.component_definitions, scenario_fields, diagnostics);
        let mut position_fields = FieldReader::from_optional(
            diagnostics.ok_or_record(scenario_fields.require_field("position")),
            diagnostics,
        );
        let next_side_node = diagnostics.ok_or_record(position_fields.require_field("next"));
        let component_state = read_component_state(
            &self.component_definitions,
            &current_state.component_state,
            &mut position_fields,
            diagnostics,
        );
        position_fields.diagnose_unknown_keys(diagnostics);
        let next_side = diagnostics.ok_or_record(read_side_name(next_side_node?))?;
        diagnostics.ok_or_record(play::check_next_side(
            &self.scenario_options,
            current_state,
            &next_side,
            next_side_node?.line_number,
        ))?;
        Some(State { next_side, component_state, ..current_state.clone() })
    }

    fn read_orders(
        &self,
        state: &State,
        side: SideId,
        orders_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Orders {
        let declared_rolls: Vec<_> = orders_fields
            .get("rolls")
            .map(|rolls_node| {
                read_rolls::read_declared_rolls(rolls_node, self.notation_revision, diagnostics)
            })
            .unwrap_or_default();
        for declared_roll in declared_rolls
            .iter()
            .filter(|declared_roll| self.uses_dealer() && mentions_secrecy(&declared_roll.purpose))
        {
            diagnostics.add(Diagnostic::new(
                declared_roll.line_number,
                ActionError::MisplacedSecrecyKeyword,
            ));
        }
        let actions = orders_fields.get("actions").map(|actions_node| {
            let (scenario_options, component_definitions) =
                (&self.scenario_options, &self.component_definitions);
            let ordering_side_context = ActionParseContext {
                scenario_options,
                component_definitions,
                state,
                side_name: &scenario_options.side_names[side],
            };
            let declared_roll_actions = declared_rolls.iter().cloned().map(Action::from).collect();
            read_actions(ordering_side_context, actions_node, declared_roll_actions, diagnostics)
        });
        Orders {
            actions: actions.unwrap_or_default(),
            next_side: orders_fields.read_field("next", diagnostics, read_side_name),
            declared_rolls,
            next_side_line_number: orders_fields.get_key_line_number("next"),
        }
    }

    fn build_order_grammar(&self, state: &State) -> OrderGrammar {
        build_order_grammar(&self.scenario_options, &self.component_definitions, state)
    }

    fn write_orders_yaml(&self, orders: &Orders) -> String {
        let mut output_yaml = String::new();
        append_yaml_section(
            &mut output_yaml,
            "rolls:",
            orders
                .declared_rolls
                .iter()
                .map(|declared_roll| write_action_yaml(&declared_roll.clone().into())),
        );
        append_yaml_section(
            &mut output_yaml,
            "actions:",
            orders.actions.iter().map(write_action_yaml),
        );
        output_yaml.extend(orders.next_side.iter().map(|next_side| format!("next: {next_side}\n")));
        output_yaml
    }

    fn write_order_form(&self, _: &State, _: SideId) -> String {
        let mut form_yaml = String::from(match self.component_definitions.is_empty() {
            true => {
                "# One to a line, such as `- 2d6+1 for Attack on Smolensk`,\n\
                 # `- draw 2 from A, B, C for Events` or `- shuffle A, B, C for Turn order`.\n\
                 rolls:\n"
            }
            false => BLANK_ACTIONS_FORM_YAML,
        });
        form_yaml += match self.scenario_options.turn_order {
            TurnOrder::Rotate => {
                "# A side, or `everyone` for a sealed turn. If blank, the next round the table.\nnext:\n"
            }
            TurnOrder::Any => {
                "# A side, or `everyone` for a sealed turn. If blank, any side.\nnext:\n"
            }
            TurnOrder::Sealed => "",
        };
        form_yaml
    }

    fn write_short_order_form(&self, _: &State, _: SideId) -> String {
        let mut form_yaml = String::from(match self.component_definitions.is_empty() {
            true => "# One roll to a line, such as `- 2d6+1 for Attack on Smolensk`\nrolls:\n",
            false => BLANK_ACTIONS_FORM_YAML,
        });
        if self.scenario_options.side_names.len() > 2
            && self.scenario_options.turn_order == TurnOrder::Rotate
        {
            form_yaml += "next:\n";
        }
        form_yaml
    }

    fn build_orders_properties() -> Value {
        json!({"rolls": build_rolls_schema(), "actions": build_actions_schema(), "next": build_side_name_schema()})
    }

    fn build_scenario_properties() -> Value {
        let sides_schema = json!({"type": "array", "items": build_side_name_schema(), "minItems": SIDE_COUNT_RANGE.start(), "maxItems": SIDE_COUNT_RANGE.end()});
        let position_properties = merge_json_objects(
            json!({"next": build_side_name_schema()}),
            build_component_state_properties(),
        );
        let root_properties = json!({
            "sides": sides_schema,
            "options": build_mapping_schema(json!({"sides": sides_schema, "first": build_side_name_schema(), "turn-order": build_enum_schema::<TurnOrder>()})),
            "position": build_mapping_schema(position_properties),
        });
        merge_json_objects(root_properties, build_component_properties())
    }
}

fn build_side_name_schema() -> Value {
    json!({"type": "string", "pattern": "^[a-z0-9-]{1,32}$"})
}
