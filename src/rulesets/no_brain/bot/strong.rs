//! The strong bot's candidate orders and evaluation function.

use crate::input::Keyword;
use crate::rules::{
    OrderSearchStrategy, RollContext, SideColor, SideId, play_simple_bot_rollout, score_win_or_loss,
};
use crate::rulesets::no_brain::NoBrain;
use crate::rulesets::no_brain::model::{
    Advance, AttackDiceProfile, Event, Figure, FigureGroup, MAX_MOVE_DISTANCE, Move, Orders,
    SQUARE_CAPACITY, Square, SquareSet, State, SweepDirection, TroopProfile, UNREACHABLE_ROLL,
};
use crate::rulesets::no_brain::play::Plan;
use crate::rulesets::no_brain::play::check::validate_orders;

/// The value of a built-in melee figure. Losing the chief is scored separately, as a defeat.
const BASE_FIGURE_SCORE: i64 = 100;
/// The value of each unit of move, range and hit weight beyond a melee figure's.
const FIGURE_SCORE_PER_MOVE_DISTANCE: i64 = 10;
const FIGURE_SCORE_PER_ATTACK_RANGE: i64 = 15;
const SCORE_PER_WEIGHTED_HIT_FACE: i64 = 20;
const VICTORY_EVALUATION_BONUS: i64 = 600;
/// The penalty for each step that a chief is inside `SAFE_CHIEF_DISTANCE`, multiplied by one more
/// than the number of figures that his square lacks.
const CHIEF_EXPOSURE_PENALTY: i64 = 15;
const SAFE_CHIEF_DISTANCE: i64 = 4;
/// The distance at which the search for a path stops. No path on an open board is as long.
const MAX_PATH_STEP_COUNT: usize = 32;
/// The penalty for each step between a figure and the nearest enemy.
const PENALTY_PER_STEP_TO_ENEMY: i64 = 3;
const ROLLOUT_TURN_COUNT: u32 = 4;

pub enum SearchDecision {
    /// Whether and where the figures on a square move.
    MoveFromSquare(Square),
    /// The sweep, and whether to advance.
    SweepDirectionAndAdvances,
}

/// Counts 1 for each face of `attack_dice` that drives back, and 2 for each that kills.
fn count_weighted_hit_faces(attack_dice: AttackDiceProfile) -> i64 {
    let face_counts_by_hit_threshold =
        attack_dice.get_hit_thresholds(0).map(|hit_threshold| UNREACHABLE_ROLL - hit_threshold);
    i64::from(
        attack_dice.die_count * (face_counts_by_hit_threshold[0] + face_counts_by_hit_threshold[1]),
    )
}

impl NoBrain {
    fn compute_single_figure_score(&self, figure_kind: Figure) -> i64 {
        let troop_profile = self.scenario_config.troop_types.get_profile(figure_kind);
        let built_in_melee_attack_dice =
            TroopProfile::new_built_in(Figure::Melee, &self.scenario_config.options)
                .attack_dice_profile;
        BASE_FIGURE_SCORE
            + FIGURE_SCORE_PER_MOVE_DISTANCE * (i64::from(troop_profile.move_distance) - 1)
            + FIGURE_SCORE_PER_ATTACK_RANGE * (i64::from(troop_profile.attack_range) - 1)
            + SCORE_PER_WEIGHTED_HIT_FACE
                * (count_weighted_hit_faces(troop_profile.attack_dice_profile)
                    - count_weighted_hit_faces(built_in_melee_attack_dice))
    }

    /// Returns the number of steps from `square` to the nearest of `target_squares`.
    fn count_steps_to_nearest(&self, square: Square, target_squares: SquareSet) -> i64 {
        let expand_by_one_step = |flood_fill_squares: &SquareSet| {
            Some(flood_fill_squares.add_passable_neighbours(
                self.scenario_config.get_passable_squares(),
                self.scenario_config.options.is_hex_grid,
            ))
        };
        let expanding_square_sets = std::iter::successors(Some(target_squares), expand_by_one_step)
            .take(MAX_PATH_STEP_COUNT);
        expanding_square_sets
            .take_while(|flood_fill_squares| !flood_fill_squares.contains(square))
            .count() as i64
    }

    /// Lists the candidate moves from `from_square`: one step by all who can move or by the chief
    /// alone, and each longer move by all who are fast enough.
    fn list_candidate_moves(
        &self,
        state: &State,
        from_square: Square,
    ) -> impl Iterator<Item = Move> {
        let (scenario_config, square_figures) =
            (&self.scenario_config, state.board.get_figures_on(from_square));
        let groups_with_move_distances =
            [(square_figures, 1), (square_figures.filter_by_kind(Figure::Chief), 1)]
                .into_iter()
                .chain(
                    (2..=MAX_MOVE_DISTANCE)
                        .map(move |move_distance| (square_figures, move_distance)),
                );
        groups_with_move_distances
            .map(move |(candidate_figure_group, move_distance)| {
                (
                    scenario_config
                        .troop_types
                        .filter_figures_by_move_distance(candidate_figure_group, move_distance),
                    scenario_config.get_squares_within(from_square, move_distance)
                        & !scenario_config.get_squares_within(from_square, move_distance - 1),
                )
            })
            .filter(|(moving_group, _)| !moving_group.is_empty())
            .flat_map(move |(moving_group, destination_squares)| {
                let figure_selection = moving_group.to_selection_with_wildcards(square_figures);
                destination_squares.iter().map(move |to_square| Move {
                    from_square,
                    to_square,
                    figures: figure_selection,
                    line_number: 0,
                })
            })
    }

    /// Returns `baseline_orders` with `replacement_move_order` replacing its square's move. Drops
    /// any move with the same destination and, if the move limit is exceeded, the move farthest
    /// from the enemy.
    fn replace_move_in_orders(
        &self,
        state: &State,
        side: SideColor,
        baseline_orders: &Orders,
        replacement_move_order: Move,
    ) -> Orders {
        let (mut modified_orders, enemy_squares) =
            (baseline_orders.clone(), state.board.get_occupied_squares(side.get_enemy()));
        modified_orders.moves.retain(|move_order| {
            move_order.from_square != replacement_move_order.from_square
                && move_order.to_square != replacement_move_order.to_square
        });
        modified_orders.moves.sort_by_key(|move_order| {
            self.count_steps_to_nearest(move_order.to_square, enemy_squares)
        });
        modified_orders.moves.truncate(self.scenario_config.options.moves_per_turn as usize - 1);
        modified_orders.moves.push(replacement_move_order);
        modified_orders
    }

    /// Returns an advance order for every group next to the enemy, except the chief's.
    fn list_advances_for_engaged_groups(
        &self,
        state: &State,
        side: SideColor,
        baseline_orders: &Orders,
    ) -> Vec<Advance> {
        let Ok(Plan { board_after_moves, .. }) =
            validate_orders(&self.scenario_config, state, side, baseline_orders)
        else {
            return Vec::new();
        };
        let engaged_squares = board_after_moves
            .get_occupied_squares(side.get_enemy())
            .get_neighbours(self.scenario_config.options.is_hex_grid)
            & board_after_moves.get_occupied_squares(side);
        let make_advance = |from_square| Advance {
            from_square,
            allowed_destination_squares: Vec::new(),
            figures: FigureGroup::ALL_FIGURES_SELECTION,
            line_number: 0,
        };
        (engaged_squares & !board_after_moves.find_chief_square(side))
            .iter()
            .map(make_advance)
            .collect()
    }

    /// Returns the heuristic score of `state` for `side`.
    fn evaluate_state(&self, state: &State, side: SideId) -> i64 {
        let (side_color, board) = (SideColor::from_side_id(side), &state.board);
        let compute_army_score = |scored_army_side: SideColor| -> i64 {
            let enemy_squares = board.get_occupied_squares(scored_army_side.get_enemy());
            let kind_counts = board.sum_side_figures(scored_army_side).iter_kind_counts();
            let total_scores_by_kind = kind_counts.map(|(figure_kind, figure_count)| {
                self.compute_single_figure_score(figure_kind) * i64::from(figure_count)
            });
            let chief_exposure_penalties =
                board.find_chief_square(scored_army_side).iter().map(|chief_square| {
                    let chief_exposure_multiplier = 1 + i64::from(SQUARE_CAPACITY)
                        - i64::from(board.get_figures_on(chief_square).count_figures());
                    (SAFE_CHIEF_DISTANCE - self.count_steps_to_nearest(chief_square, enemy_squares))
                        .max(0)
                        * chief_exposure_multiplier
                        * CHIEF_EXPOSURE_PENALTY
                });
            total_scores_by_kind.sum::<i64>() - chief_exposure_penalties.sum::<i64>()
        };
        // Without a distance penalty, two strong bots would each wait for the other.
        let enemy_squares = board.get_occupied_squares(side_color.get_enemy());
        let non_chief_groups = board
            .iter_figure_groups(side_color)
            .filter(|(_, figure_group)| figure_group[Figure::Chief] == 0);
        let enemy_distances_times_group_size = non_chief_groups.map(|(square, figure_group)| {
            self.count_steps_to_nearest(square, enemy_squares)
                * i64::from(figure_group.count_figures())
        });
        compute_army_score(side_color)
            - compute_army_score(side_color.get_enemy())
            - enemy_distances_times_group_size.sum::<i64>() * PENALTY_PER_STEP_TO_ENEMY
    }
}

impl OrderSearchStrategy for NoBrain {
    type Decision = SearchDecision;

    fn list_decisions(&self, state: &State, side: SideId) -> Vec<SearchDecision> {
        let (side_color, board) = (SideColor::from_side_id(side), &state.board);
        let mut own_squares: Vec<_> = board.get_occupied_squares(side_color).iter().collect();
        let enemy_squares = board.get_occupied_squares(side_color.get_enemy());
        own_squares.sort_by_key(|&square| {
            (
                !board.find_chief_square(side_color).contains(square),
                self.count_steps_to_nearest(square, enemy_squares),
                square.to_side_coordinates(side_color),
            )
        });
        own_squares
            .into_iter()
            .map(SearchDecision::MoveFromSquare)
            .chain([SearchDecision::SweepDirectionAndAdvances])
            .collect()
    }

    fn list_candidate_orders(
        &self,
        state: &State,
        side: SideId,
        baseline_orders: &Orders,
        decision: &SearchDecision,
    ) -> Vec<Orders> {
        let side_color = SideColor::from_side_id(side);
        let &SearchDecision::MoveFromSquare(from_square) = decision else {
            let advance_list_variants = [
                Vec::new(),
                self.list_advances_for_engaged_groups(state, side_color, baseline_orders),
            ];
            let direction_and_advance_combinations =
                SweepDirection::ALL.iter().flat_map(|&sweep_direction| {
                    advance_list_variants
                        .clone()
                        .map(|advance_orders| (sweep_direction, advance_orders))
                });
            return direction_and_advance_combinations
                .map(|(sweep_direction, advance_orders)| Orders {
                    sweep_direction,
                    advances: advance_orders,
                    ..baseline_orders.clone()
                })
                .collect();
        };
        let mut orders_without_move = baseline_orders.clone();
        orders_without_move.moves.retain(|move_order| move_order.from_square != from_square);
        let orders_with_each_move =
            self.list_candidate_moves(state, from_square).map(|candidate_move| {
                self.replace_move_in_orders(state, side_color, baseline_orders, candidate_move)
            });
        [orders_without_move].into_iter().chain(orders_with_each_move).collect()
    }

    fn get_rollout_budget(&self, _: &State) -> usize {
        1500
    }

    fn run_rollout(
        &self,
        state: &State,
        side_and_plan: &(SideId, Plan),
        random_number_fn: &mut impl FnMut(u32) -> u32,
        roll_context: &mut impl RollContext<Event>,
    ) -> i64 {
        let final_state = play_simple_bot_rollout(
            self,
            state,
            side_and_plan,
            ROLLOUT_TURN_COUNT,
            random_number_fn,
            roll_context,
        );
        self.evaluate_state(&final_state, side_and_plan.0)
            + VICTORY_EVALUATION_BONUS * score_win_or_loss(self, &final_state, side_and_plan.0)
    }
}
