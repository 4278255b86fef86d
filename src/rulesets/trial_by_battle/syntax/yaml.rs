//! Trial by Battle's scenarios, orders and forms as YAML.

use serde_json::Value;

use super::names::build_grammar_from_state;
use super::{read_orders, schema};
use crate::input::{Diagnostics, FieldReader, Keyword, OrderGrammar};
use crate::rules::{
    InchesDisplay, RulesSyntax, SideColor, SideId, append_yaml_section,
    check_scenario_keys_unchanged, create_all_ones_roll_context,
};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{Orders, State};
use crate::rulesets::trial_by_battle::play::get_initial_facing;

impl RulesSyntax for TrialByBattle {
    fn read_scenario(
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        Self::from_scenario_fields(scenario_fields, diagnostics)
    }

    fn write_scenario(&self, starting_state: Option<&State>) -> String {
        self.to_scenario_yaml(
            &starting_state
                .cloned()
                .unwrap_or_else(|| self.build_initial_state(&mut create_all_ones_roll_context())),
        )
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
            &["options", "types", "terrain", "objectives"],
            diagnostics,
        );
        self.read_position_section(position_node, current_state, diagnostics)
    }

    fn read_orders(
        &self,
        state: &State,
        side: SideId,
        orders_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Orders {
        read_orders::parse_orders(
            self,
            state,
            SideColor::from_side_id(side),
            orders_fields,
            diagnostics,
        )
    }

    fn build_order_grammar(&self, state: &State) -> OrderGrammar {
        build_grammar_from_state(self, state)
    }

    fn write_orders_yaml(&self, orders: &Orders) -> String {
        let mut output_yaml = String::from("units:\n");
        output_yaml.extend(
            orders.unit_orders.iter().map(|order| format!("  {}: {order}\n", order.unit_name)),
        );
        append_yaml_section(
            &mut output_yaml,
            "standing:",
            orders
                .general_refuge_unit_name
                .iter()
                .map(|refuge_name| format!("  refuge: {refuge_name}")),
        );
        output_yaml
    }

    fn write_order_form(&self, state: &State, side: SideId) -> String {
        let side_color = SideColor::from_side_id(side);
        let mut form_yaml = if state.is_deploying() {
            let [unit_zone_text, defence_zone_text] = [false, true]
                .map(|is_for_defences| self.get_deployment_zone(side_color, is_for_defences))
                .map(|deployment_zone| {
                    format!(
                        "{} to {}",
                        InchesDisplay(deployment_zone.min_corner.y),
                        InchesDisplay(deployment_zone.max_corner.y)
                    )
                });
            let unit_deployment_zone = self.get_deployment_zone(side_color, false);
            let (example_y, facing_name) = (
                InchesDisplay(
                    (unit_deployment_zone.min_corner.y + unit_deployment_zone.max_corner.y) / 2,
                ),
                get_initial_facing(side_color).name(),
            );
            format!(
                "# To deploy: at 12 {example_y}, face {facing_name} | join NAME. Left blank, it stays put.\n\
                 # Units stand {unit_zone_text} inches north, and defences {defence_zone_text}.\nunits:\n"
            )
        } else {
            "# Units act in this order. Left blank, a unit stands and shoots the nearest.\n\
             # It shoots within 45° of straight ahead, so end a move facing the target.\n\
             # advance 4 | move toward NAME | go to 12 20.5 | face north-east | retire 3\n\
             # charge NAME | shoot NAME else nearest | hold fire | join NAME (the General)\nunits:\n"
                .into()
        };
        let mut orderable_units: Vec<_> = state
            .units
            .iter()
            .filter(|unit_state| {
                unit_state.side == side_color
                    && unit_state.is_on_table()
                    && unit_state.melee_opponent_name.is_none()
            })
            .collect();
        // The General cannot ride once his unit has carried him (BQ17).
        orderable_units
            .sort_by_key(|orderable_unit| state.is_deploying() || !orderable_unit.is_general());
        let orderable_unit_names = orderable_units.iter().map(|orderable_unit| orderable_unit.name);
        let deployable_fortification_names = state
            .defences
            .iter()
            .filter(|defence| defence.side == side_color && state.is_deploying())
            .map(|defence| defence.name);
        form_yaml.extend(
            orderable_unit_names
                .chain(deployable_fortification_names)
                .map(|piece_name| format!("  {piece_name}:\n")),
        );
        form_yaml
    }

    fn build_orders_properties() -> Value {
        schema::build_orders_properties()
    }

    fn build_scenario_properties() -> Value {
        schema::build_scenario_properties()
    }
}
