//! Armies and defences as a scenario lists them, or a referee edits them.

use std::collections::BTreeMap;

use crate::input::{Diagnostic, Diagnostics, FieldReader, Keyword, TokenStream, YamlNode};
use crate::rules::{
    Facing, Identifier, RulesError, ScenarioPieceEntry, SideColor, append_yaml_section, read_point,
};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    BaseFace, FieldDefence, GENERAL_NAME, MAX_PIECES_PER_SIDE, State, SyntaxHint, Unit,
};
use crate::rulesets::trial_by_battle::play::get_initial_facing;

fn read_facing(facing_node: &YamlNode) -> Result<Facing, Diagnostic> {
    let mut tokens = TokenStream::new(facing_node)?;
    Facing::take_from_tokens(&mut tokens)
        .filter(|_| tokens.peek().is_none())
        .map_or_else(|| facing_node.parse_keyword(), Ok)
}

impl TrialByBattle {
    /// The round and the side to move default to those of `default_state`.
    pub fn read_position_section(
        &self,
        position_node: &YamlNode,
        default_state: &State,
        diagnostics: &mut Diagnostics,
    ) -> Option<State> {
        let mut position_fields = FieldReader::from_optional(Some(position_node), diagnostics);
        let round_number = position_fields.read_field("round", diagnostics, |round_node| {
            round_node.parse_integer_in_range(0..=self.scenario_options.round_limit + 1)
        });
        let active_side = position_fields
            .read_field("next", diagnostics, YamlNode::parse_keyword)
            .unwrap_or(default_state.active_side);
        let mut state = State {
            defences: Vec::new(),
            active_side,
            round_number: round_number.unwrap_or(default_state.round_number),
            units: Vec::new(),
        };
        let (mut line_numbers_by_piece, mut unplaced_indices) = (BTreeMap::new(), Vec::new());
        for &side in SideColor::ALL {
            let unit_entries = diagnostics.ok_or_record(
                position_fields.require_field(side.name()).and_then(YamlNode::iter_entries),
            );
            for (name_node, unit_node) in
                unit_entries.into_iter().flatten().take(MAX_PIECES_PER_SIDE + 1)
            {
                let unit_result = self.read_unit(side, &name_node, unit_node, diagnostics);
                let Some((unit_state, is_placed)) = diagnostics.ok_or_record(unit_result) else {
                    continue;
                };
                unplaced_indices.extend((!is_placed).then_some(state.units.len()));
                line_numbers_by_piece.insert((side, unit_state.name), name_node.line_number);
                state.units.push(unit_state);
            }
        }
        let defence_entries = position_fields
            .get("defences")
            .and_then(|defences_node| diagnostics.ok_or_record(defences_node.iter_entries()));
        for (name_node, defence_node) in
            defence_entries.into_iter().flatten().take(2 * MAX_PIECES_PER_SIDE + 1)
        {
            let defence_result = self.read_defence(&name_node, defence_node, diagnostics);
            let Some(defence) = diagnostics.ok_or_record(defence_result) else { continue };
            line_numbers_by_piece.insert((defence.side, defence.name), name_node.line_number);
            state.defences.push(defence);
        }
        position_fields.diagnose_unknown_keys(diagnostics);
        if !diagnostics.is_empty() {
            return None;
        }
        let find_piece_line_number = |side, piece_name| {
            line_numbers_by_piece
                .get(&(side, piece_name))
                .copied()
                .unwrap_or(position_node.line_number)
        };
        diagnostics.ok_or_record(self.check_roster(&state).map_err(|roster_error| {
            Diagnostic::new(
                roster_error
                    .get_piece_side_and_name()
                    .map_or(position_node.line_number, |(side, piece_name)| {
                        find_piece_line_number(side, piece_name)
                    }),
                roster_error,
            )
        }))?;
        self.deploy_automatically(&mut state, &unplaced_indices);
        fill_derived_fields(&mut state);
        for unit_index in 0..state.units.len() {
            let unit_base_shape = self.make_view(&state).get_base_shape(unit_index);
            let is_inside_defence = state.defences.iter().any(|defence| {
                defence.is_area_defence() && defence.get_shape().overlaps(&unit_base_shape)
            });
            state.units[unit_index].defence_entry_edge.take_if(|_| !is_inside_defence);
        }
        self.make_view(&state).list_placement_errors().into_iter().for_each(
            |(side, piece_name, placement_error)| {
                diagnostics.add(Diagnostic::new(
                    find_piece_line_number(side, piece_name),
                    placement_error.to_placement_error(piece_name),
                ))
            },
        );
        Some(state)
    }

    /// Returns a unit, and whether it has a position. `unit_node` may be just the name of a type.
    fn read_unit(
        &self,
        side: SideColor,
        name_node: &YamlNode,
        unit_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Result<(Unit, bool), Diagnostic> {
        let ScenarioPieceEntry {
            name: unit_name,
            piece_type_name: type_name,
            remaining_fields: mut unit_fields,
        } = ScenarioPieceEntry::read(
            name_node,
            unit_node,
            &self.unit_types,
            Some(GENERAL_NAME),
            Identifier::new_unchecked("archers"),
            diagnostics,
        )?;
        let (unit_type, unit_position) =
            (&self.unit_types[&type_name], unit_fields.read_field("at", diagnostics, read_point));
        let current_stamina = unit_fields
            .read_field("stamina", diagnostics, |stamina_node| {
                stamina_node.parse_integer_in_range(0..=unit_type.full_stamina.into())
            })
            .map_or(unit_type.full_stamina, |parsed_stamina| parsed_stamina as u8);
        let has_pavises = unit_fields
            .read_field("pavises", diagnostics, YamlNode::parse_bool)
            .filter(|_| unit_type.has_pavises);
        let unit_state = Unit {
            name: if type_name == GENERAL_NAME { GENERAL_NAME } else { unit_name },
            type_name,
            arrival_round: unit_fields.read_field("arrives", diagnostics, |round_node| {
                if !self.revision.allows_arrivals {
                    return Err(round_node.create_diagnostic(RulesError::ArrivalsNeedNewerRevision));
                }
                round_node.parse_integer_in_range(1..=self.scenario_options.round_limit)
            }),
            side,
            stamina: current_stamina,
            is_lost: current_stamina == 0,
            position: unit_position.unwrap_or_default(),
            facing: unit_fields
                .read_field("facing", diagnostics, read_facing)
                .unwrap_or(get_initial_facing(side)),
            defence_entry_edge: unit_fields.read_field("entered", diagnostics, read_facing),
            melee_opponent_name: unit_fields.read_field("fights", diagnostics, Identifier::read),
            joined_unit_name: unit_fields.read_field("with", diagnostics, Identifier::read),
            preferred_refuge_unit_name: unit_fields.read_field(
                "refuge",
                diagnostics,
                Identifier::read,
            ),
            is_reloading: unit_fields
                .read_field("reloading", diagnostics, YamlNode::parse_bool)
                .unwrap_or(false)
                && unit_type.has_slow_fire,
            lacks_pavises: has_pavises == Some(false),
        };
        unit_fields.diagnose_unknown_keys(diagnostics);
        Ok((
            unit_state,
            unit_position.is_some() || unit_state.joined_unit_name.is_some() || unit_state.is_lost,
        ))
    }

    fn read_defence(
        &self,
        name_node: &YamlNode,
        defence_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Result<FieldDefence, Diagnostic> {
        let mut defence_fields = FieldReader::new(defence_node).map_err(|diagnostic| {
            diagnostic.with_hint(SyntaxHint::ScenarioDefenceEntry.get_text())
        })?;
        let (kind_result, position_result) = (
            defence_fields.require_field("type").and_then(YamlNode::parse_keyword),
            defence_fields.require_field("at").and_then(read_point),
        );
        let side = defence_fields
            .read_field("side", diagnostics, YamlNode::parse_keyword)
            .unwrap_or(self.scenario_options.attacker.get_enemy());
        let defence_facing = defence_fields
            .read_field("facing", diagnostics, read_facing)
            .unwrap_or(get_initial_facing(side));
        defence_fields.diagnose_unknown_keys(diagnostics);
        Ok(FieldDefence {
            name: Identifier::read(name_node)?,
            defence_kind: kind_result?,
            side,
            position: position_result?,
            facing: defence_facing,
        })
    }

    pub fn format_position_yaml(&self, state: &State) -> String {
        let mut output_yaml = format!(
            "position:\n  round: {}\n  next: {}\n",
            state.round_number,
            state.active_side.name()
        );
        for &side in SideColor::ALL {
            let side_units = state.units.iter().filter(|unit_state| unit_state.side == side);
            append_yaml_section(
                &mut output_yaml,
                &format!("  {}:", side.name()),
                side_units.map(|side_unit| self.format_unit_yaml(side_unit)),
            );
        }
        let format_defence = |defence: &FieldDefence| {
            format!(
                "    {}: {{type: {}, side: {}, at: {}, facing: {}}}",
                defence.name,
                defence.defence_kind.name(),
                defence.side.name(),
                defence.position.to_yaml(),
                defence.facing.name()
            )
        };
        append_yaml_section(
            &mut output_yaml,
            "  defences:",
            state.defences.iter().map(format_defence),
        );
        output_yaml
    }

    fn format_unit_yaml(&self, unit_state: &Unit) -> String {
        let optional_field_texts = [
            (unit_state.stamina != self.unit_types[&unit_state.type_name].full_stamina)
                .then(|| format!(", stamina: {}", unit_state.stamina)),
            unit_state.arrival_round.map(|arrival_round| format!(", arrives: {arrival_round}")),
            unit_state.melee_opponent_name.map(|enemy_name| format!(", fights: {enemy_name}")),
            unit_state.joined_unit_name.map(|host_name| format!(", with: {host_name}")),
            unit_state.preferred_refuge_unit_name.map(|host_name| format!(", refuge: {host_name}")),
            unit_state
                .defence_entry_edge
                .map(|entry_edge| format!(", entered: {}", entry_edge.name())),
            unit_state.is_reloading.then(|| ", reloading: true".into()),
            unit_state.lacks_pavises.then(|| ", pavises: false".into()),
        ];
        let optional_fields_yaml: String = optional_field_texts.into_iter().flatten().collect();
        format!(
            "    {}: {{type: {}, at: {}, facing: {}{optional_fields_yaml}}}",
            unit_state.name,
            unit_state.type_name,
            unit_state.position.to_yaml(),
            unit_state.facing.name()
        )
    }
}

/// Sets the fields that follow from others: the pose and arrival of a General who is with a unit, and the
/// `melee_opponent_name` of a unit that is attacked on its front.
fn fill_derived_fields(state: &mut State) {
    for unit_index in 0..state.units.len() {
        let unit_state = state.units[unit_index];
        if let Some(host_index) = unit_state
            .joined_unit_name
            .and_then(|host_name| state.find_unit_index(unit_state.side, host_name))
        {
            state.set_pose(unit_index, state.units[host_index].get_pose());
            state.units[unit_index].arrival_round =
                unit_state.arrival_round.or(state.units[host_index].arrival_round);
        }
        if let Some(enemy_index) = state.find_melee_opponent(unit_index).filter(|&enemy_index| {
            state.units[enemy_index].is_troop()
                && BaseFace::from_attack(state.units[enemy_index].facing, unit_state.facing)
                    == BaseFace::Front
        }) {
            state.units[enemy_index].melee_opponent_name.get_or_insert(unit_state.name);
        }
    }
}
