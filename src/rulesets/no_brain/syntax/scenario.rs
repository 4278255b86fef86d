//! Positions that a scenario specifies or a referee edits.

use std::fmt::Write;

use super::read_figures::{read_figure_counts, read_square, take_figure_selection};
use crate::input::{Diagnostic, Diagnostics, FieldReader, Keyword, TokenStream, YamlNode};
use crate::rules::SideColor;
use crate::rulesets::no_brain::model::{
    Board, DEFEAT_LOSS_COUNT, Figure, FigureGroup, MAX_ARMY_FIGURE_COUNT, SQUARE_CAPACITY,
    ScenarioConfig, ScenarioError, StartPosition, TypeNames,
};

impl StartPosition {
    /// Reads a position from `position_node`. An omitted round or loss count is taken from
    /// `defaults_for_omitted_fields`.
    pub fn from_yaml(
        position_node: &YamlNode,
        scenario_config: &ScenarioConfig,
        defaults_for_omitted_fields: &Self,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut position_fields = FieldReader::from_optional(Some(position_node), diagnostics);
        let initiative_winner =
            position_fields.read_field("first", diagnostics, YamlNode::parse_keyword);
        let next_side = position_fields.read_field("next", diagnostics, YamlNode::parse_keyword);
        if initiative_winner.is_none() && next_side.is_some() {
            diagnostics.add(Diagnostic::new(
                position_fields.get_key_line_number("next"),
                ScenarioError::NextSideWithoutInitiative,
            ));
        }
        let round_number = position_fields.read_field("round", diagnostics, |round_node| {
            round_node.parse_integer_in_range(1..=scenario_config.options.round_limit)
        });
        let mut start_position = Self {
            board: Board::default(),
            initiative_winner: initiative_winner.or(defaults_for_omitted_fields.initiative_winner),
            next_side: if initiative_winner.is_some() {
                next_side
            } else {
                defaults_for_omitted_fields.next_side
            },
            round: round_number.unwrap_or(defaults_for_omitted_fields.round),
            loss_counts: defaults_for_omitted_fields.loss_counts,
        };
        let mut loss_fields = FieldReader::from_optional(position_fields.get("lost"), diagnostics);
        for &side in SideColor::ALL {
            let loss_count = loss_fields.read_field(side.name(), diagnostics, |count_node| {
                count_node.parse_integer_in_range(0..=DEFEAT_LOSS_COUNT - 1)
            });
            start_position.loss_counts[side] = loss_count
                .map_or(start_position.loss_counts[side], |parsed_loss_count| {
                    parsed_loss_count as u8
                });
            let army_read_result =
                position_fields.require_field(side.name()).and_then(|squares_node| {
                    start_position.read_army_onto_board(
                        scenario_config,
                        side,
                        squares_node,
                        diagnostics,
                    )
                });
            let line_number = position_fields.get_key_line_number(side.name());
            if diagnostics.ok_or_record(army_read_result) == Some(true) {
                diagnostics.ok_or_record(start_position.check_army(side, line_number));
            }
        }
        loss_fields.diagnose_unknown_keys(diagnostics);
        position_fields.diagnose_unknown_keys(diagnostics);
        start_position
    }

    /// Adds the figures in `squares_node` to the board for `side`. Returns whether every entry was valid.
    fn read_army_onto_board(
        &mut self,
        scenario_config: &ScenarioConfig,
        side: SideColor,
        squares_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Result<bool, Diagnostic> {
        let mut are_all_entries_valid = true;
        for (square_node, figures_node) in squares_node.iter_entries()? {
            let entry_result = read_square(&square_node).and_then(|square| {
                let figure_group =
                    read_figure_group(figures_node, scenario_config.get_type_names(), diagnostics)?;
                if figure_group.count_figures() > SQUARE_CAPACITY {
                    Err(square_node.create_diagnostic(ScenarioError::OverfullSquare { square }))
                } else if !scenario_config.get_passable_squares().contains(square) {
                    Err(square_node
                        .create_diagnostic(ScenarioError::FiguresOnBlockedSquare { square }))
                } else if !self.board.get_figures_on(square).is_empty() {
                    Err(square_node
                        .create_diagnostic(ScenarioError::SquareHeldByBothSides { square }))
                } else {
                    self.board.add_figures(side, square, figure_group);
                    Ok(())
                }
            });
            are_all_entries_valid &= diagnostics.ok_or_record(entry_result).is_some();
        }
        Ok(are_all_entries_valid)
    }

    fn check_army(&self, side: SideColor, line_number: u32) -> Result<(), Diagnostic> {
        let all_figures = self.board.sum_side_figures(side);
        if all_figures[Figure::Chief] != 1 {
            let chief_count = all_figures[Figure::Chief];
            Err(Diagnostic::new(
                line_number,
                ScenarioError::InvalidChiefCount { side, chief_count },
            ))
        } else if all_figures.count_figures() > MAX_ARMY_FIGURE_COUNT {
            Err(Diagnostic::new(line_number, ScenarioError::TooManyFigures { side }))
        } else {
            Ok(())
        }
    }

    pub fn to_yaml(&self, type_names: &TypeNames) -> String {
        let mut output_yaml = format!("position:\n  round: {}\n", self.round);
        for (side_field_key, side) in [("first", self.initiative_winner), ("next", self.next_side)]
        {
            output_yaml.extend(side.map(|side| format!("  {side_field_key}: {}\n", side.name())));
        }
        let _ = writeln!(
            output_yaml,
            "  lost: {{red: {}, blue: {}}}",
            self.loss_counts.red, self.loss_counts.blue
        );
        for &side in SideColor::ALL {
            let _ = writeln!(output_yaml, "  {}:", side.name());
            for (occupied_square, figure_group) in self.board.iter_figure_groups(side) {
                let count_texts =
                    figure_group.iter_kind_counts().map(|(figure_kind, figure_count)| {
                        format!("{}: {figure_count}", type_names.get_name(figure_kind))
                    });
                let _ = writeln!(
                    output_yaml,
                    "    {occupied_square}: {{{}}}",
                    count_texts.collect::<Vec<_>>().join(", ")
                );
            }
        }
        output_yaml
    }
}

/// Reads `{melee: 3, chief: 1}` or `3 melee, chief`.
fn read_figure_group(
    figure_group_node: &YamlNode,
    type_names: &TypeNames,
    diagnostics: &mut Diagnostics,
) -> Result<FigureGroup, Diagnostic> {
    let figure_group = if figure_group_node.is_map() {
        let mut figure_count_fields = FieldReader::new(figure_group_node)?;
        let figure_group = read_figure_counts(&mut figure_count_fields, type_names, diagnostics);
        figure_count_fields.diagnose_unknown_keys(diagnostics);
        figure_group
    } else {
        let mut tokens = TokenStream::new(figure_group_node)?;
        let figure_group = take_figure_selection(&mut tokens, type_names)?;
        tokens.expect_end().map(|()| figure_group)?
    };
    let mut figure_group = figure_group.unwrap_or_default();
    if figure_group[Figure::Chief] == FigureGroup::ALL_OF_KIND_WILDCARD {
        figure_group[Figure::Chief] = 1;
    }
    Ok(figure_group)
}
