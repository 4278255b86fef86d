//! Whether a group can reach the destination of its move.

use crate::rulesets::no_brain::model::{
    Figure, FigureGroup, Move, OrderError, ScenarioConfig, Square, SquareSet,
};

/// # Errors
/// If the figures of `resolved_move` cannot reach its destination past `enemy_squares`.
pub fn check_move_path(
    scenario_config: &ScenarioConfig,
    enemy_squares: SquareSet,
    resolved_move: &Move,
) -> Result<(), OrderError> {
    let Move { from_square, to_square, figures, .. } = *resolved_move;
    let max_move_distance = scenario_config.troop_types.get_group_move_distance(figures);
    let has_path_through = |passable_squares: SquareSet| {
        let reached_squares =
            (0..max_move_distance).fold(SquareSet::from(from_square), |accumulated_squares, _| {
                accumulated_squares
                    .add_passable_neighbours(passable_squares, scenario_config.options.is_hex_grid)
            });
        reached_squares.contains(to_square)
    };
    if from_square == to_square {
        Err(OrderError::MoveToSameSquare(from_square))
    } else if enemy_squares.contains(to_square) {
        Err(OrderError::MoveIntoEnemy(to_square))
    } else if !scenario_config.get_passable_squares().contains(to_square) {
        Err(OrderError::MoveIntoBlockedSquare(to_square))
    } else if !scenario_config
        .get_squares_within(from_square, max_move_distance)
        .contains(to_square)
    {
        Err(make_too_far_error(scenario_config, from_square, to_square, figures))
    } else if max_move_distance == 1
        || has_path_through(scenario_config.get_passable_squares() & !enemy_squares)
    {
        Ok(())
    } else if has_path_through(scenario_config.get_passable_squares()) {
        Err(OrderError::MoveThroughEnemy { from_square, to_square })
    } else {
        Err(OrderError::MoveThroughBlockedSquare { from_square, to_square })
    }
}

/// Returns the error for a destination that is beyond the move of the slowest of `moving_figure_group`.
#[cold]
pub fn make_too_far_error(
    scenario_config: &ScenarioConfig,
    from_square: Square,
    to_square: Square,
    moving_figure_group: FigureGroup,
) -> OrderError {
    let troop_types = &scenario_config.troop_types;
    let get_move_distance =
        |figure_kind: &Figure| troop_types.get_profile(*figure_kind).move_distance;
    let has_cavalry = moving_figure_group[Figure::Cavalry] > 0;
    let is_diagonal = !scenario_config.options.is_hex_grid
        && from_square.file().abs_diff(to_square.file()) == 1
        && from_square.rank().abs_diff(to_square.rank()) == 1;
    if is_diagonal
        && moving_figure_group
            .iter_kind_of_each_figure()
            .all(|figure_kind| get_move_distance(&figure_kind) == 1)
    {
        OrderError::DiagonalMove { from_square, to_square }
    } else if moving_figure_group
        .iter_kind_of_each_figure()
        .any(|figure_kind| troop_types.is_defined_by_scenario(figure_kind))
    {
        let slowest_kind = moving_figure_group
            .iter_kind_of_each_figure()
            .min_by_key(get_move_distance)
            .unwrap_or_default();
        let slowest_move_allowance = get_move_distance(&slowest_kind);
        OrderError::BeyondCustomMoveDistance {
            from_square,
            to_square,
            slowest_kind,
            move_distance: slowest_move_allowance,
        }
    } else if has_cavalry && scenario_config.get_squares_within(from_square, 2).contains(to_square)
    {
        OrderError::MoveTooFarForInfantry { from_square, to_square }
    } else {
        OrderError::BeyondBuiltInMoveDistance { from_square, to_square, has_cavalry }
    }
}
