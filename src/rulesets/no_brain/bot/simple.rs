//! The simple bot: groups with no adjacent enemy move toward the nearest, and attacks use defaults.

use crate::rules::SideColor;
use crate::rulesets::no_brain::model::{
    Board, Move, Orders, SQUARE_CAPACITY, ScenarioConfig, Square, SquareSet, SweepDirection,
};

pub fn choose_simple_orders(
    scenario_config: &ScenarioConfig,
    board: &Board,
    side: SideColor,
    random_number_fn: &mut impl FnMut(u32) -> u32,
) -> Orders {
    let (is_hex_grid, enemy_squares) =
        (scenario_config.options.is_hex_grid, board.get_occupied_squares(side.get_enemy()));
    let combat_sweep_direction = if random_number_fn(2) == 1 {
        SweepDirection::LeftToRight
    } else {
        SweepDirection::RightToLeft
    };
    let mut pick_random_square = |candidate_squares: SquareSet| {
        candidate_squares
            .iter()
            .nth(random_number_fn(candidate_squares.count_squares()) as usize - 1)
    };
    let (troop_types, move_limit) =
        (&scenario_config.troop_types, scenario_config.options.moves_per_turn as usize);
    let enemy_adjacent_squares = enemy_squares.get_neighbours(is_hex_grid);
    let (mut board_after_moves, mut move_orders) = (*board, Vec::with_capacity(move_limit));
    let mut unengaged_squares = board.get_occupied_squares(side) & !enemy_adjacent_squares;
    while enemy_squares.is_non_empty() && move_orders.len() < move_limit {
        let Some(from_square) = pick_random_square(unengaged_squares) else { break };
        unengaged_squares.set_membership(from_square, false);
        let square_figures = board.get_figures_on(from_square);
        let moving_figures = troop_types.filter_figures_by_move_distance(square_figures, 1);
        if moving_figures.is_empty() {
            continue;
        }
        let mut to_square = None;
        for _ in 0..troop_types.get_group_move_distance(moving_figures) {
            let current_path_square = to_square.unwrap_or(from_square);
            if enemy_adjacent_squares.contains(current_path_square) {
                break;
            }
            to_square =
                find_steps_toward_enemy(scenario_config, enemy_squares, current_path_square)
                    .and_then(&mut pick_random_square);
        }
        if let Some(to_square) = to_square.filter(|&to_square| {
            board_after_moves.get_figures_on(to_square).count_figures()
                + moving_figures.count_figures()
                <= SQUARE_CAPACITY
        }) {
            board_after_moves.move_figures(side, from_square, to_square, moving_figures);
            move_orders.push(Move {
                from_square,
                to_square,
                figures: moving_figures.to_selection_with_wildcards(square_figures),
                line_number: 0,
            });
        }
    }
    Orders { moves: move_orders, sweep_direction: combat_sweep_direction, ..Orders::default() }
}

/// Returns the neighbours of `from_square` that start a shortest path to `enemy_squares`, or `None`
/// if blocked squares leave no path.
fn find_steps_toward_enemy(
    scenario_config: &ScenarioConfig,
    enemy_squares: SquareSet,
    from_square: Square,
) -> Option<SquareSet> {
    let (neighbour_squares, mut flood_fill_squares) =
        (scenario_config.get_squares_within(from_square, 1), enemy_squares);
    while !(flood_fill_squares & neighbour_squares).is_non_empty() {
        let expanded_flood_fill_squares = flood_fill_squares.add_passable_neighbours(
            scenario_config.get_passable_squares(),
            scenario_config.options.is_hex_grid,
        );
        if expanded_flood_fill_squares == flood_fill_squares {
            return None;
        }
        flood_fill_squares = expanded_flood_fill_squares;
    }
    Some(flood_fill_squares & neighbour_squares)
}
