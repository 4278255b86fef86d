//! Attack order and target selection.

use super::plan::Plan;
use crate::rules::SideColor;
use crate::rulesets::no_brain::model::{
    Attack, Board, FigureGroup, HitOutcome, RetreatBlocking, ScenarioConfig, Square, SquareSet,
    SweepDirection,
};

/// Returns the outcome for a figure of `side` that retreats from `retreat_start_square` on `board`.
pub fn compute_retreat_outcome(
    scenario_config: &ScenarioConfig,
    board: &Board,
    side: SideColor,
    retreat_start_square: Square,
) -> HitOutcome {
    let mut current_square = retreat_start_square;
    for is_final_step in [false, true] {
        let Some(next_square) = current_square.step_toward_baseline(side) else {
            return HitOutcome::FledOffBoard;
        };
        current_square = next_square;
        if scenario_config.terrain.blocked_squares.contains(current_square) {
            return HitOutcome::RetreatBlockedByTerrain(current_square);
        }
        if board.get_occupied_squares(side.get_enemy()).contains(current_square) {
            return HitOutcome::RetreatBlockedByEnemy(current_square);
        }
        if board.is_square_full(current_square)
            && (is_final_step
                || scenario_config.options.retreat_blocked_by == RetreatBlocking::Either)
        {
            return HitOutcome::RetreatBlockedByFullSquare(current_square);
        }
    }
    HitOutcome::Retreated(current_square)
}

/// Returns the first of `candidate_squares` to fight: file by file, and the foremost first (A21, AQ14).
pub fn find_next_attacking_square(plan: &Plan, candidate_squares: SquareSet) -> Option<Square> {
    let is_sweep_from_west = (plan.combat_sweep_direction == SweepDirection::LeftToRight)
        == (plan.side == SideColor::Red);
    let file_squares = candidate_squares.filter_to_outermost_file(is_sweep_from_west);
    if plan.side == SideColor::Red { file_squares.last() } else { file_squares.iter().next() }
}

/// Returns the number of the board's squares that precede `square` in the sweep.
pub fn get_square_sweep_index(turn_plan: &Plan, square: Square) -> usize {
    let pairs_with_each_square =
        SquareSet::ALL.iter().map(|other_square| SquareSet::from(other_square) | square.into());
    pairs_with_each_square
        .filter(|&square_pair| find_next_attacking_square(turn_plan, square_pair) != Some(square))
        .count()
}

/// The figures of one square that attack one target.
#[derive(Clone, Copy, Debug, Default)]
pub struct AttackGroup {
    pub target_square: Square,
    pub figures: FigureGroup,
    /// The first-choice target, if these figures could reach it but no enemy is on it.
    pub vacant_first_target: Option<Square>,
}

/// All attack groups from one square. Four figures make at most four groups.
#[derive(Default)]
pub struct AttackGroupsFromSquare {
    group_array: [AttackGroup; 4],
    group_count: usize,
}

impl AttackGroupsFromSquare {
    /// Allocates the dice of the square `from_square` to targets on `board` (AQ11).
    pub fn from_plan(
        scenario_config: &ScenarioConfig,
        board: &Board,
        plan: &Plan,
        from_square: Square,
    ) -> Self {
        let (mut attack_groups, mut unassigned_figures) =
            (Self::default(), board.get_figures_on(from_square));
        let enemy_squares = board.get_occupied_squares(plan.side.get_enemy());
        let default_attack = Attack {
            target_squares: Vec::new(),
            from_square,
            disables_default_target: false,
            figures: unassigned_figures,
            line_number: 0,
        };
        let this_square_attack_orders =
            plan.attacks.iter().filter(|attack_order| attack_order.from_square == from_square);
        // If only some figures are ordered to hold, the others use the default attack.
        let has_attack_order =
            this_square_attack_orders.clone().any(|attack_order| !attack_order.is_hold_only());
        for attack_order in
            this_square_attack_orders.chain((!has_attack_order).then_some(&default_attack))
        {
            // Some of the figures may have advanced since the orders were checked.
            let attacking_figures = attack_order.figures.clamp_to(unassigned_figures);
            unassigned_figures = unassigned_figures - attacking_figures;
            for &(attack_range, kind_selection) in
                scenario_config.troop_types.get_kinds_grouped_by_range()
            {
                let same_range_attackers = attacking_figures.filter_by_kinds(kind_selection);
                let squares_in_range =
                    scenario_config.get_squares_within(from_square, attack_range);
                let attackable_enemy_squares = squares_in_range & enemy_squares;
                if same_range_attackers.is_empty() || !attackable_enemy_squares.is_non_empty() {
                    continue;
                }
                let ordered_target = attack_order
                    .target_squares
                    .iter()
                    .copied()
                    .find(|&target_square| attackable_enemy_squares.contains(target_square));
                let choose_default_target = || {
                    select_default_target(
                        scenario_config,
                        board,
                        plan.side,
                        from_square,
                        attackable_enemy_squares,
                    )
                };
                if let Some(target_square) = ordered_target.or_else(|| {
                    if attack_order.disables_default_target {
                        None
                    } else {
                        choose_default_target()
                    }
                }) {
                    let vacant_first_target =
                        attack_order.target_squares.first().filter(|&&first_choice_square| {
                            first_choice_square != target_square
                                && squares_in_range.contains(first_choice_square)
                        });
                    attack_groups.add_or_merge_group(AttackGroup {
                        target_square,
                        figures: same_range_attackers,
                        vacant_first_target: vacant_first_target.copied(),
                    });
                }
            }
        }
        // Targets nearest their own baseline come first, so that no figure is driven from one of
        // this square's targets onto another and hit twice (AQ13).
        attack_groups.group_array[..attack_groups.group_count].sort_unstable_by_key(
            |attack_group| attack_group.target_square.to_side_coordinates(plan.side.get_enemy()),
        );
        attack_groups
    }

    fn add_or_merge_group(&mut self, attack_group: AttackGroup) {
        if let Some(existing_group) = self.group_array[..self.group_count]
            .iter_mut()
            .find(|candidate_group| candidate_group.target_square == attack_group.target_square)
        {
            existing_group.figures = existing_group.figures + attack_group.figures;
            existing_group.vacant_first_target =
                existing_group.vacant_first_target.or(attack_group.vacant_first_target);
        } else {
            self.group_array[self.group_count] = attack_group;
            self.group_count += 1;
        }
    }

    pub fn as_slice(&self) -> &[AttackGroup] {
        &self.group_array[..self.group_count]
    }
}

/// Returns the default target: the chief's square, else one that cannot retreat, else the nearest,
/// the one with fewest figures, and the first in board order in the attacker's coordinates.
fn select_default_target(
    scenario_config: &ScenarioConfig,
    board: &Board,
    side: SideColor,
    from_square: Square,
    targetable_squares: SquareSet,
) -> Option<Square> {
    if targetable_squares.count_squares() == 1 {
        return targetable_squares.iter().next();
    }
    let enemy_side = side.get_enemy();
    targetable_squares.iter().min_by_key(|&target_square| {
        let can_retreat = matches!(
            compute_retreat_outcome(scenario_config, board, enemy_side, target_square),
            HitOutcome::Retreated(_)
        );
        (
            !board.find_chief_square(enemy_side).contains(target_square),
            can_retreat,
            scenario_config.find_distance_between_squares(from_square, target_square),
            board.get_figures_on(target_square).count_figures(),
            target_square.to_side_coordinates(side),
        )
    })
}
