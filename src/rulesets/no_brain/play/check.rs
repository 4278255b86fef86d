//! Validates a turn's orders against the position, and applies the moves, which need no dice.

use super::move_path::{check_move_path, make_too_far_error};
use super::plan::Plan;
use crate::rules::SideColor;
use crate::rulesets::no_brain::model::{
    Advance, Attack, Board, FigureGroup, Move, OrderError, Orders, SQUARE_CAPACITY, ScenarioConfig,
    SplitCost, Square, SquareSet, State,
};

/// Order errors, with their line numbers.
type OrderErrors = Vec<(u32, OrderError)>;

pub fn validate_orders(
    scenario_config: &ScenarioConfig,
    state: &State,
    side: SideColor,
    orders: &Orders,
) -> Result<Plan, OrderErrors> {
    let mut validator = OrderValidator {
        scenario_config,
        side,
        board_after_moves: state.board,
        errors: Vec::new(),
    };
    let valid_moves = validator.validate_and_apply_moves(&state.board, &orders.moves);
    // Attacks that depend on a rejected move would only repeat its error.
    let rejected_moves = orders
        .moves
        .iter()
        .filter(|move_order| validator.has_error_on_line(move_order.line_number));
    let rejected_move_squares =
        rejected_moves.fold(SquareSet::default(), |collected_squares, move_order| {
            collected_squares | move_order.from_square.into() | move_order.to_square.into()
        });
    let valid_attacks = validator.validate_attacks(
        orders
            .attacks
            .iter()
            .filter(|attack_order| !rejected_move_squares.contains(attack_order.from_square)),
    );
    for advance_order in orders
        .advances
        .iter()
        .filter(|advance_order| !rejected_move_squares.contains(advance_order.from_square))
    {
        let advance_check_result = validator.check_advance(advance_order);
        validator.ok_or_record_error(advance_order.line_number, advance_check_result);
    }
    let standing_orders = orders.standing_orders_change.apply_to(state.standing_orders[side]);
    let changed_standing_orders =
        (standing_orders != state.standing_orders[side]).then_some(standing_orders);
    if changed_standing_orders.is_some()
        && !standing_orders.lists_every_figure_kind(scenario_config.get_type_names())
    {
        validator.errors.push((0, OrderError::IncompletePriorityList));
    }
    let OrderValidator { board_after_moves, errors, .. } = validator;
    if !errors.is_empty() {
        return Err(errors);
    }
    Ok(Plan {
        side,
        moves: valid_moves,
        board_after_moves,
        attacks: valid_attacks,
        post_combat_advance_orders: orders.advances.clone(),
        combat_sweep_direction: orders.sweep_direction,
        changed_standing_orders,
    })
}

struct OrderValidator<'a> {
    scenario_config: &'a ScenarioConfig,
    side: SideColor,
    board_after_moves: Board,
    errors: OrderErrors,
}

impl OrderValidator<'_> {
    fn ok_or_record_error<T>(
        &mut self,
        line_number: u32,
        result: Result<T, OrderError>,
    ) -> Option<T> {
        result.map_err(|order_error| self.errors.push((line_number, order_error))).ok()
    }

    fn has_error_on_line(&self, line_number: u32) -> bool {
        self.errors.binary_search_by_key(&line_number, |&(line_number, _)| line_number).is_ok()
    }

    /// Resolves `figure_selection` on `square`, given the `assigned_figures` that other orders already use.
    fn resolve_figure_selection(
        &self,
        board: &Board,
        (square, figure_selection): (Square, FigureGroup),
        assigned_figures: FigureGroup,
        is_move_order: bool,
    ) -> Result<FigureGroup, OrderError> {
        let (side, own_squares, available_figure_group) =
            (self.side, board.get_occupied_squares(self.side), board.get_figures_on(square));
        if !own_squares.contains(square) {
            return Err(OrderError::NoOwnFigures {
                side,
                square,
                own_squares,
                is_after_moves: !is_move_order,
            });
        }
        let selected_figures = figure_selection.resolve_selection(available_figure_group);
        let selected_plus_assigned_figures = selected_figures + assigned_figures;
        if selected_figures.is_empty() {
            Err(OrderError::EmptyFigureSelection)
        } else if selected_plus_assigned_figures.clamp_to(available_figure_group)
            != selected_plus_assigned_figures
        {
            Err(OrderError::NotEnoughFigures {
                square,
                requested_figure_group: selected_plus_assigned_figures,
                available_figure_group,
                is_move_order,
            })
        } else {
            Ok(selected_figures)
        }
    }

    /// Validates every move against `initial_board`, so that their order cannot matter (AQ6).
    fn validate_and_apply_moves(
        &mut self,
        initial_board: &Board,
        move_orders: &[Move],
    ) -> Vec<Move> {
        let mut valid_moves: Vec<Move> = Vec::with_capacity(move_orders.len());
        let (counts_each_destination, mut move_count) =
            (self.scenario_config.options.split_cost == SplitCost::Destination, 0);
        let (move_limit, mut first_excess_line_number) =
            (self.scenario_config.options.moves_per_turn, None);
        let enemy_squares = initial_board.get_occupied_squares(self.side.get_enemy());
        for move_order in move_orders {
            let same_square_orders = valid_moves
                .iter()
                .filter(|earlier_order| earlier_order.from_square == move_order.from_square);
            let assigned_figures = same_square_orders
                .clone()
                .fold(FigureGroup::default(), |total_figures, earlier_order| {
                    total_figures + earlier_order.figures
                });
            // A split counts as one move (A20, AQ4, AQ5).
            let is_already_counted = same_square_orders.clone().any(|earlier_order| {
                !counts_each_destination || earlier_order.to_square == move_order.to_square
            });
            let selected_figures_result = self.resolve_figure_selection(
                initial_board,
                (move_order.from_square, move_order.figures),
                assigned_figures,
                true,
            );
            let checked_figures_result = selected_figures_result.and_then(|selected_figures| {
                check_move_path(
                    self.scenario_config,
                    enemy_squares,
                    &Move { figures: selected_figures, ..*move_order },
                )
                .map(|()| selected_figures)
            });
            if let Some(moving_figure_group) =
                self.ok_or_record_error(move_order.line_number, checked_figures_result)
            {
                valid_moves.push(Move { figures: moving_figure_group, ..*move_order });
                move_count += u32::from(!is_already_counted);
                first_excess_line_number = first_excess_line_number
                    .or((move_count > move_limit).then_some(move_order.line_number));
            }
        }
        for valid_move in &valid_moves {
            self.board_after_moves.move_figures(
                self.side,
                valid_move.from_square,
                valid_move.to_square,
                valid_move.figures,
            );
        }
        self.check_square_capacity(&valid_moves);
        let move_limit_error =
            OrderError::TooManyMoves { move_count, move_limit, counts_each_destination };
        self.errors
            .extend(first_excess_line_number.map(|line_number| (line_number, move_limit_error)));
        self.errors.sort_by_key(|&(line_number, _)| line_number);
        valid_moves
    }

    /// Records one error for each overfull square, on the line of the last move into it.
    fn check_square_capacity(&mut self, valid_moves: &[Move]) {
        let mut reported_squares = SquareSet::default();
        for valid_move in valid_moves.iter().rev() {
            let figure_count =
                self.board_after_moves.get_figures_on(valid_move.to_square).count_figures();
            if figure_count > SQUARE_CAPACITY && !reported_squares.contains(valid_move.to_square) {
                reported_squares.set_membership(valid_move.to_square, true);
                self.errors.push((
                    valid_move.line_number,
                    OrderError::OverfullSquare { square: valid_move.to_square, figure_count },
                ));
            }
        }
    }

    fn validate_attacks<'a>(
        &mut self,
        attack_orders: impl Iterator<Item = &'a Attack>,
    ) -> Vec<Attack> {
        let mut valid_attacks: Vec<Attack> = Vec::new();
        for attack_order in attack_orders {
            let same_square_orders = valid_attacks
                .iter()
                .filter(|earlier_order| earlier_order.from_square == attack_order.from_square);
            let assigned_figures = same_square_orders
                .fold(FigureGroup::default(), |total_figures, earlier_order| {
                    total_figures + earlier_order.figures
                });
            let selected_figures_result = self.resolve_figure_selection(
                &self.board_after_moves,
                (attack_order.from_square, attack_order.figures),
                assigned_figures,
                false,
            );
            let checked_figures_result =
                selected_figures_result.and_then(|selected_figure_group| {
                    self.check_attack_targets(attack_order, selected_figure_group)
                        .map(|()| selected_figure_group)
                });
            valid_attacks.extend(
                self.ok_or_record_error(attack_order.line_number, checked_figures_result).map(
                    |attacking_figure_group| Attack {
                        figures: attacking_figure_group,
                        ..attack_order.clone()
                    },
                ),
            );
        }
        valid_attacks
    }

    fn check_attack_targets(
        &self,
        attack_order: &Attack,
        attacking_figures: FigureGroup,
    ) -> Result<(), OrderError> {
        let (from_square, troop_types) =
            (attack_order.from_square, &self.scenario_config.troop_types);
        let attack_range = troop_types.get_group_max_range(attacking_figures);
        let squares_in_range = self.scenario_config.get_squares_within(from_square, attack_range);
        if let Some(&target_square) = attack_order
            .target_squares
            .iter()
            .find(|&&target_square| !squares_in_range.contains(target_square))
        {
            let has_scenario_defined_attacker = attacking_figures
                .iter_kind_of_each_figure()
                .any(|figure_kind| troop_types.is_defined_by_scenario(figure_kind));
            return Err(match has_scenario_defined_attacker {
                true => {
                    OrderError::BeyondCustomAttackRange { from_square, target_square, attack_range }
                }
                false => OrderError::BeyondBuiltInAttackRange {
                    from_square,
                    target_square,
                    can_shoot: attack_range > 1,
                },
            });
        }
        // An empty square is a valid target if an earlier attack could drive an enemy onto it (AQ20).
        let enemy_squares = self.board_after_moves.get_occupied_squares(self.side.get_enemy());
        let find_retreat_step_origin = |step_destination_square: Square| {
            step_destination_square.step_toward_baseline(self.side).filter(|_| {
                self.scenario_config.get_passable_squares().contains(step_destination_square)
            })
        };
        let get_enemy_retreat_origin = |&retreat_end_square: &Square| {
            find_retreat_step_origin(find_retreat_step_origin(retreat_end_square)?)
        };
        let can_contain_enemy = |target_square| {
            std::iter::successors(Some(target_square), get_enemy_retreat_origin)
                .any(|possible_origin_square| enemy_squares.contains(possible_origin_square))
        };
        match attack_order.target_squares.first() {
            Some(&target_square) if !can_contain_enemy(target_square) => {
                Err(OrderError::NoEnemyAtTarget {
                    target_square,
                    reachable_enemy_squares: squares_in_range & enemy_squares,
                })
            }
            _ => Ok(()),
        }
    }

    fn check_advance(&self, advance_order: &Advance) -> Result<(), OrderError> {
        let from_square = advance_order.from_square;
        let advancing_figure_group = self.resolve_figure_selection(
            &self.board_after_moves,
            (from_square, advance_order.figures),
            FigureGroup::default(),
            false,
        )?;
        for &to_square in &advance_order.allowed_destination_squares {
            if !self.scenario_config.get_squares_within(from_square, 1).contains(to_square) {
                return Err(OrderError::AdvanceTooFar { from_square, to_square });
            } else if !self.scenario_config.get_passable_squares().contains(to_square) {
                return Err(OrderError::MoveIntoBlockedSquare(to_square));
            } else if self
                .scenario_config
                .troop_types
                .filter_figures_by_move_distance(advancing_figure_group, 1)
                .is_empty()
            {
                return Err(make_too_far_error(
                    self.scenario_config,
                    from_square,
                    to_square,
                    advancing_figure_group,
                ));
            }
        }
        Ok(())
    }
}
