//! Where each square's figures can move, and what they can attack from where they stand.

use std::collections::BTreeSet;

use crate::rules::SideColor;
use crate::rulesets::no_brain::model::{
    Board, FigureGroup, Move, ScenarioConfig, Square, SquareSet,
};
use crate::rulesets::no_brain::play::check_move_path;

fn format_squares(squares: impl Iterator<Item = Square>) -> String {
    squares.map(|square| square.to_string()).collect::<Vec<_>>().join(", ")
}

/// Returns the squares that all of `moving_figure_group` have a path to, however full those are.
pub fn list_destinations(
    scenario_config: &ScenarioConfig,
    enemy_squares: SquareSet,
    from_square: Square,
    moving_figure_group: FigureGroup,
) -> Vec<Square> {
    let squares_within_move_distance = scenario_config.get_squares_within(
        from_square,
        scenario_config.troop_types.get_group_move_distance(moving_figure_group),
    );
    let has_path_to = |&to_square: &Square| {
        check_move_path(
            scenario_config,
            enemy_squares,
            &Move { from_square, to_square, figures: moving_figure_group, line_number: 0 },
        )
        .is_ok()
    };
    squares_within_move_distance.iter().filter(has_path_to).collect()
}

pub fn list_order_hints(
    scenario_config: &ScenarioConfig,
    board: &Board,
    side: SideColor,
) -> Vec<String> {
    let enemy_squares = board.get_occupied_squares(side.get_enemy());
    let describe_square_order_options = |(from_square, figure_group): (Square, FigureGroup)| {
        let destination_squares: BTreeSet<_> = figure_group
            .iter_kind_counts()
            .flat_map(|(figure_kind, _)| {
                list_destinations(
                    scenario_config,
                    enemy_squares,
                    from_square,
                    figure_group.filter_by_kind(figure_kind),
                )
            })
            .filter(|&to_square| !board.is_square_full(to_square))
            .collect();
        let attack_range = scenario_config.troop_types.get_group_max_range(figure_group);
        let attackable_enemy_squares =
            scenario_config.get_squares_within(from_square, attack_range) & enemy_squares;
        let option_clause_iterator = [
            ("move to", format_squares(destination_squares.into_iter())),
            ("attack", format_squares(attackable_enemy_squares.iter())),
        ]
        .into_iter()
        .filter(|(_, squares_text)| !squares_text.is_empty())
        .map(|(verb, squares_text)| format!("can {verb} {squares_text}"));
        let option_clauses: Vec<_> = option_clause_iterator.collect();
        (!option_clauses.is_empty()).then(|| format!("{from_square} {}", option_clauses.join("; ")))
    };
    board.iter_figure_groups(side).filter_map(describe_square_order_options).collect()
}
