//! The figures as a scenario lists them, or a referee edits them.

use crate::input::{Diagnostic, Diagnostics, FieldReader, Keyword, YamlNode};
use crate::rules::{
    Identifier, Point, RulesError, ScenarioPieceEntry, SideColor, append_yaml_section,
    read_definition_reference, read_point,
};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{
    ActivationDie, Figure, Health, MAX_FIGURES_PER_SIDE, PositionError, State,
};

pub const FIGURE_FLAG_KEYS: [&str; 7] =
    ["leader", "mounted", "prone", "fleeing", "fled", "acted", "disgraced"];

impl Figure {
    fn iter_flags_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut bool)> {
        let Self {
            is_leader,
            is_mounted,
            is_prone,
            is_fleeing,
            has_fled,
            has_acted,
            is_disgraced,
            ..
        } = self;
        FIGURE_FLAG_KEYS.into_iter().zip([
            is_leader,
            is_mounted,
            is_prone,
            is_fleeing,
            has_fled,
            has_acted,
            is_disgraced,
        ])
    }
}

impl Skirmish {
    /// Values that the YAML cannot express, such as standing orders, come from `default_state`.
    pub fn read_position(
        &self,
        position_node: &YamlNode,
        default_state: &State,
        diagnostics: &mut Diagnostics,
    ) -> Option<State> {
        let mut position_fields = FieldReader::from_optional(Some(position_node), diagnostics);
        let round_number = position_fields
            .read_field("round", diagnostics, |round_node| {
                round_node.parse_integer_in_range(1..=self.scenario_options.round_limit)
            })
            .unwrap_or(default_state.round_number);
        let (mut position_state, mut figure_line_numbers) = (
            State { round_number, figures: Vec::new(), ending: None, ..default_state.clone() },
            Vec::new(),
        );
        for &side in SideColor::ALL {
            let Some(army_node) =
                diagnostics.ok_or_record(position_fields.require_field(side.name()))
            else {
                continue;
            };
            if side == SideColor::Blue
                && army_node
                    .as_text()
                    .is_ok_and(|army_text| army_text.eq_ignore_ascii_case("mirror"))
            {
                let mirrored_figures: Result<Vec<_>, _> = position_state
                    .figures
                    .iter()
                    .map(|red_figure| self.create_mirrored_blue_figure(red_figure))
                    .collect();
                position_state.figures.extend(
                    diagnostics
                        .ok_or_record(mirrored_figures.map_err(|mirroring_error| {
                            army_node.create_diagnostic(mirroring_error)
                        }))
                        .into_iter()
                        .flatten(),
                );
                figure_line_numbers.resize(position_state.figures.len(), army_node.line_number);
                continue;
            }
            for (figure_index, (name_node, figure_node)) in diagnostics
                .ok_or_record(army_node.iter_entries())
                .into_iter()
                .flatten()
                .take(MAX_FIGURES_PER_SIDE + 1)
                .enumerate()
            {
                let figure_result = self.read_figure(
                    side,
                    &name_node,
                    figure_node,
                    self.get_deployment_position(side, figure_index),
                    default_state,
                    diagnostics,
                );
                position_state.figures.extend(diagnostics.ok_or_record(figure_result));
                figure_line_numbers.resize(position_state.figures.len(), name_node.line_number);
            }
            self.appoint_leader(&mut position_state, side);
        }
        let reroll_holding_side_nodes =
            position_fields.get("prayers").map(YamlNode::split_comma_items).unwrap_or_default();
        let sides_with_prayer: Vec<SideColor> = reroll_holding_side_nodes
            .iter()
            .filter_map(|side_node| diagnostics.ok_or_record(side_node.parse_keyword()))
            .collect();
        SideColor::ALL.iter().for_each(|side| {
            position_state.band_state_by_side[*side].has_unspent_prayer_reroll =
                sides_with_prayer.contains(side)
        });
        let mut drawn_die_fields =
            FieldReader::from_optional(position_fields.get("drawn"), diagnostics);
        let (die_side, action_roll) = (
            drawn_die_fields.read_field("side", diagnostics, YamlNode::parse_keyword),
            drawn_die_fields.read_field("roll", diagnostics, |roll_node| {
                roll_node.parse_integer_in_range(1..=3)
            }),
        );
        position_state.drawn_die = die_side
            .zip(action_roll)
            .map(|(side, action_roll)| ActivationDie { side, action_roll: action_roll as u8 });
        drawn_die_fields.diagnose_unknown_keys(diagnostics);
        position_fields.diagnose_unknown_keys(diagnostics);
        if !diagnostics.is_empty() {
            return None;
        }
        if SideColor::ALL
            .iter()
            .all(|&side| position_state.iter_side_figures_on_table(side).next().is_none())
        {
            diagnostics.add(position_node.create_diagnostic(PositionError::NoFiguresOnTable));
        }
        let check_result =
            self.check_figures(&position_state).map_err(|position_error| match position_error {
                PositionError::InvalidFigure { figure_id, .. } => {
                    Diagnostic::new(figure_line_numbers[figure_id], position_error)
                }
                _ => position_node.create_diagnostic(position_error),
            });
        diagnostics.ok_or_record(check_result).map(|()| position_state)
    }

    /// Returns Blue's mirror image of Red's `red_figure` (CQ52).
    fn create_mirrored_blue_figure(&self, red_figure: &Figure) -> Result<Figure, RulesError> {
        let (mirrored_name, mirrored_position) = (
            format!("blue-{}", red_figure.name.as_str().trim_start_matches("red-")).parse()?,
            self.get_table_bounds().max_corner - red_figure.position,
        );
        Ok(Figure {
            name: mirrored_name,
            side: SideColor::Blue,
            position: mirrored_position,
            ..red_figure.clone()
        })
    }

    /// `figure_node` may be just a type name.
    fn read_figure(
        &self,
        side: SideColor,
        name_node: &YamlNode,
        figure_node: &YamlNode,
        default_position: Point,
        default_game_state: &State,
        diagnostics: &mut Diagnostics,
    ) -> Result<Figure, Diagnostic> {
        let ScenarioPieceEntry {
            name: figure_name,
            piece_type_name: type_name,
            remaining_fields: mut figure_fields,
        } = ScenarioPieceEntry::read(
            name_node,
            figure_node,
            &self.catalogues.figure_types,
            None,
            Identifier::new_unchecked("archer"),
            diagnostics,
        )?;
        let previous_figure = default_game_state
            .find_figure_id(figure_name)
            .map(|figure_id| &default_game_state.figures[figure_id]);
        let mut parsed_figure = Figure {
            position: figure_fields
                .read_field("at", diagnostics, read_point)
                .unwrap_or(default_position),
            weapon_override: figure_fields.read_field("weapon", diagnostics, |weapon_name_node| {
                read_definition_reference(&self.catalogues.weapons, weapon_name_node)
            }),
            health: figure_fields.read_keyword("wound", diagnostics),
            duel_opponent_name: figure_fields.read_field("duel", diagnostics, Identifier::read),
            arrival_round: figure_fields.read_field("arrives", diagnostics, |round_node| {
                if !self.revision_rulings.allows_arrivals {
                    return Err(round_node.create_diagnostic(RulesError::ArrivalsNeedNewerRevision));
                }
                round_node.parse_integer_in_range(1..=self.scenario_options.round_limit)
            }),
            round_move_action_count: figure_fields
                .read_field("moves", diagnostics, |move_count_node| {
                    move_count_node.parse_integer_in_range(0..=255)
                })
                .unwrap_or(0) as u8,
            standing_plan: previous_figure
                .map(|previous_figure| previous_figure.standing_plan.clone())
                .unwrap_or_default(),
            follows_up_after_win: previous_figure
                .and_then(|previous_figure| previous_figure.follows_up_after_win),
            ..Figure::new(figure_name, side, type_name, default_position)
        };
        parsed_figure.iter_flags_mut().for_each(|(flag_key, status_flag)| {
            *status_flag = figure_fields
                .read_field(flag_key, diagnostics, YamlNode::parse_bool)
                .unwrap_or(false)
        });
        figure_fields.diagnose_unknown_keys(diagnostics);
        Ok(parsed_figure)
    }
}

pub fn format_position_yaml(state: &State) -> String {
    let mut output_yaml = format!("position:\n  round: {}\n", state.round_number);
    output_yaml.extend(state.drawn_die.map(|drawn_die| {
        format!("  drawn: {{side: {}, roll: {}}}\n", drawn_die.side.name(), drawn_die.action_roll)
    }));
    append_yaml_section(
        &mut output_yaml,
        "  prayers:",
        SideColor::ALL
            .iter()
            .filter(|&&side| state.band_state_by_side[side].has_unspent_prayer_reroll)
            .map(|side| format!("    - {}", side.name())),
    );
    for &side in SideColor::ALL {
        append_yaml_section(
            &mut output_yaml,
            &format!("  {}:", side.name()),
            state
                .figures
                .iter()
                .filter(|candidate_figure| candidate_figure.side == side)
                .cloned()
                .map(format_figure_yaml_line),
        );
    }
    output_yaml
}

fn format_figure_yaml_line(mut figure: Figure) -> String {
    let optional_field_texts = [
        figure.weapon_override.map(|weapon_name| format!(", weapon: {weapon_name}")),
        (figure.health != Health::Unwounded).then(|| format!(", wound: {}", figure.health.name())),
        figure.duel_opponent_name.map(|opponent_name| format!(", duel: {opponent_name}")),
        figure.arrival_round.map(|arrival_round| format!(", arrives: {arrival_round}")),
        (figure.round_move_action_count > 0)
            .then(|| format!(", moves: {}", figure.round_move_action_count)),
    ];
    let flag_field_texts = figure
        .iter_flags_mut()
        .filter(|(_, is_set)| **is_set)
        .map(|(flag_key, _)| format!(", {flag_key}: true"));
    let optional_fields_yaml: String =
        optional_field_texts.into_iter().flatten().chain(flag_field_texts).collect();
    format!(
        "    {}: {{type: {}, at: {}{optional_fields_yaml}}}",
        figure.name,
        figure.type_name,
        figure.position.to_yaml()
    )
}
