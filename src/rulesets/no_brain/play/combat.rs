//! A side's combat: dice, kills, retreats and advances, square by square.

use super::plan::Plan;
use super::targets::{
    AttackGroup, AttackGroupsFromSquare, compute_retreat_outcome, find_next_attacking_square,
};
use crate::rules::{RollContext, RollSideAndPurpose};
use crate::rulesets::no_brain::model::{
    Advance, CasualtySelection, Event, Figure, FigureGroup, HitOutcome, ScenarioConfig, Square,
    SquareSet, State,
};

/// Resolves the combat of `plan`, whose moves have been made. Only the moving side rolls (AQ10),
/// and combat stops as soon as the enemy is defeated (AQ22).
pub fn resolve_combat(
    scenario_config: &ScenarioConfig,
    state: &mut State,
    plan: &Plan,
    roll_context: &mut impl RollContext<Event>,
) {
    let squares_yet_to_attack = state.board.get_occupied_squares(plan.side);
    let mut combat_resolver = CombatResolver {
        scenario_config,
        state,
        plan,
        roll_context,
        squares_yet_to_attack,
        advance_destination_squares: SquareSet::default(),
    };
    while let Some(from_square) =
        find_next_attacking_square(plan, combat_resolver.squares_yet_to_attack)
            .filter(|_| !combat_resolver.is_enemy_defeated())
    {
        combat_resolver.squares_yet_to_attack.set_membership(from_square, false);
        combat_resolver.resolve_attacks_from_square(from_square);
    }
}

/// Resolves only the attack of the square `from_square`, as if it were the first to fight.
pub fn resolve_square_attacks_only(
    scenario_config: &ScenarioConfig,
    state: &mut State,
    attacking_side_plan: &Plan,
    from_square: Square,
    roll_context: &mut impl RollContext<Event>,
) {
    let (squares_yet_to_attack, advance_destination_squares) = Default::default();
    CombatResolver {
        scenario_config,
        state,
        plan: attacking_side_plan,
        roll_context,
        squares_yet_to_attack,
        advance_destination_squares,
    }
    .resolve_attacks_from_square(from_square);
}

struct CombatResolver<'a, T> {
    scenario_config: &'a ScenarioConfig,
    state: &'a mut State,
    plan: &'a Plan,
    roll_context: &'a mut T,
    /// The squares that have not rolled yet. A square may roll whether or not it moved (A18).
    squares_yet_to_attack: SquareSet,
    /// The squares that figures have advanced into. Those figures cannot act again this turn (AQ21).
    advance_destination_squares: SquareSet,
}

impl<T: RollContext<Event>> CombatResolver<'_, T> {
    fn is_enemy_defeated(&self) -> bool {
        self.state.find_defeat_condition(self.plan.side.get_enemy()).is_some()
    }

    fn resolve_attacks_from_square(&mut self, from_square: Square) {
        let (board, side) = (&self.state.board, self.plan.side);
        let max_range =
            self.scenario_config.troop_types.get_group_max_range(board.get_figures_on(from_square));
        let has_target = (self.scenario_config.get_squares_within(from_square, max_range)
            & board.get_occupied_squares(side.get_enemy()))
        .is_non_empty();
        if !has_target && self.plan.attacks.is_empty() {
            return;
        }
        let attack_groups = AttackGroupsFromSquare::from_plan(
            self.scenario_config,
            &self.state.board,
            self.plan,
            from_square,
        );
        let attack_groups = attack_groups.as_slice();
        if attack_groups.is_empty() {
            let mut attack_orders = self
                .plan
                .attacks
                .iter()
                .filter(|attack_order| attack_order.from_square == from_square);
            let all_enemy_squares =
                self.state.board.get_occupied_squares(self.plan.side.get_enemy());
            if let Some(&target_square) = attack_orders
                .find_map(|attack_order| attack_order.target_squares.first())
                .filter(|&&target_square| !all_enemy_squares.contains(target_square))
            {
                self.roll_context.emit_event(Event::AttackSkipped {
                    side: self.plan.side,
                    from_square,
                    target_square,
                });
            }
            return;
        }
        let mut hit_counts_by_group = [[0; 2]; 4];
        for (attack_group, hit_counts) in attack_groups.iter().zip(&mut hit_counts_by_group) {
            *hit_counts = self.roll_attack_dice(from_square, attack_group);
        }
        // Kills come before retreats, so that none is wasted on a figure that has left (AQ13).
        for (hit_type_index, is_kill) in [(1, true), (0, false)] {
            for (attack_group, hit_counts) in attack_groups.iter().zip(hit_counts_by_group) {
                (0..hit_counts[hit_type_index])
                    .for_each(|_| self.apply_hit(attack_group.target_square, is_kill));
            }
        }
        for attack_group in attack_groups {
            if self.state.board.get_figures_on(attack_group.target_square).is_empty()
                && !self.is_enemy_defeated()
            {
                self.resolve_advance(from_square, attack_group.target_square);
            }
        }
    }

    /// Rolls the dice of each figure (A15, A32, AQ35, AQ40). Returns the retreat and kill counts.
    fn roll_attack_dice(
        &mut self,
        from_square: Square,
        &AttackGroup { target_square, figures, vacant_first_target: preferred_target }: &AttackGroup,
    ) -> [u32; 2] {
        let (side, roll_penalty) =
            (self.plan.side, self.scenario_config.terrain.get_cover_penalty(target_square));
        let (mut retreat_count, mut kill_count) = (0, 0);
        for &(attack_dice, kind_selection) in
            self.scenario_config.troop_types.get_kinds_grouped_by_dice()
        {
            let [class_retreat_count, class_kill_count] = self.roll_context.roll_and_count_passes(
                figures.filter_by_kinds(kind_selection).count_figures() * attack_dice.die_count,
                attack_dice.get_hit_thresholds(roll_penalty),
                RollSideAndPurpose(Some(side.to_side_id()), "attack"),
            );
            retreat_count += class_retreat_count;
            kill_count += class_kill_count;
        }
        self.roll_context.emit_event(Event::Attacked {
            side,
            from_square,
            target_square,
            figure_group: figures,
            kill_count,
            retreat_count,
            vacant_first_target: preferred_target,
        });
        [retreat_count, kill_count]
    }

    /// Applies one hit to one figure. Retreats resolve one at a time, so a square can fill (AQ15).
    fn apply_hit(&mut self, hit_square: Square, is_kill: bool) {
        let (side, board) = (self.plan.side.get_enemy(), &self.state.board);
        if board.get_figures_on(hit_square).is_empty() || self.is_enemy_defeated() {
            return;
        }
        let hit_outcome = if is_kill {
            HitOutcome::Killed
        } else {
            compute_retreat_outcome(self.scenario_config, board, side, hit_square)
        };
        let casualty_kind = self
            .select_hit_figure_kind(hit_square, matches!(hit_outcome, HitOutcome::Retreated(_)));
        self.state.board.remove_figures(
            side,
            hit_square,
            FigureGroup::from_single_kind(casualty_kind, 1),
        );
        match hit_outcome {
            HitOutcome::Retreated(to_square) => self.state.board.add_figures(
                side,
                to_square,
                FigureGroup::from_single_kind(casualty_kind, 1),
            ),
            _ => self.state.loss_counts[side] += 1,
        }
        self.roll_context.emit_event(Event::FigureHit {
            owner_side: side,
            square: hit_square,
            figure_kind: casualty_kind,
            outcome: hit_outcome,
        });
    }

    /// Returns the figure on `hit_square` that takes a hit (AQ12).
    fn select_hit_figure_kind(&mut self, hit_square: Square, is_nonlethal_hit: bool) -> Figure {
        let (defending_side, defending_figures) =
            (self.plan.side.get_enemy(), self.state.board.get_figures_on(hit_square));
        let standing_orders = &self.state.standing_orders[defending_side];
        let mut candidate_figures = defending_figures.iter_kind_of_each_figure();
        let casualty_kind = if self.scenario_config.options.casualties == CasualtySelection::Random
        {
            let candidate_count = if defending_figures.iter_kind_counts().count() > 1 {
                defending_figures.count_figures()
            } else {
                1
            };
            candidate_figures.nth(
                self.roll_context.roll_die_without_thresholds(
                    candidate_count,
                    RollSideAndPurpose(Some(defending_side.to_side_id()), "casualty"),
                ) as usize
                    - 1,
            )
        } else if is_nonlethal_hit
            && standing_orders.retreats_chief_if_safe
            && defending_figures[Figure::Chief] > 0
        {
            Some(Figure::Chief)
        } else {
            let priority_list = if is_nonlethal_hit {
                standing_orders.figure_retreat_priority
            } else {
                standing_orders.loss_priority
            };
            priority_list
                .as_slice()
                .iter()
                .copied()
                .find(|&figure_kind| defending_figures[figure_kind] > 0)
                .or_else(|| candidate_figures.next())
        };
        casualty_kind.unwrap_or_default()
    }

    /// Advances one adjacent group into `to_square`, which `attacker_square` has emptied (A19,
    /// AQ21): the attacker itself if it is ordered to, or else the first in the sweep.
    fn resolve_advance(&mut self, attacker_square: Square, to_square: Square) {
        let (plan, side) = (self.plan, self.plan.side);
        let mut eligible_orders = plan
            .post_combat_advance_orders
            .iter()
            .filter(|advance_order| self.should_advance(advance_order, to_square));
        let eligible_origin_squares = eligible_orders
            .clone()
            .fold(SquareSet::default(), |collected_squares, advance_order| {
                collected_squares | advance_order.from_square.into()
            });
        let chosen_origin_square = if eligible_origin_squares.contains(attacker_square) {
            Some(attacker_square)
        } else {
            find_next_attacking_square(plan, eligible_origin_squares)
        };
        let chosen_order = eligible_orders
            .find(|advance_order| Some(advance_order.from_square) == chosen_origin_square);
        let Some(advance_order) = chosen_order else { return };
        let (from_square, advancing_figure_group) =
            (advance_order.from_square, self.get_advancing_figures(advance_order));
        let has_forfeited_attack = self.squares_yet_to_attack.contains(from_square)
            && !AttackGroupsFromSquare::from_plan(
                self.scenario_config,
                &self.state.board,
                plan,
                from_square,
            )
            .as_slice()
            .is_empty();
        self.state.board.move_figures(side, from_square, to_square, advancing_figure_group);
        self.advance_destination_squares.set_membership(to_square, true);
        self.squares_yet_to_attack = self.squares_yet_to_attack
            & self.state.board.get_occupied_squares(side)
            & !self.advance_destination_squares;
        self.roll_context.emit_event(Event::Advanced {
            side,
            from_square,
            to_square,
            figure_group: advancing_figure_group,
            has_forfeited_attack,
        });
    }

    /// Figures that cannot move stay behind (AQ34).
    fn get_advancing_figures(&self, advance_order: &Advance) -> FigureGroup {
        let origin_square_figures = self.state.board.get_figures_on(advance_order.from_square);
        self.scenario_config.troop_types.filter_figures_by_move_distance(
            advance_order.figures.clamp_to(origin_square_figures),
            1,
        )
    }

    fn should_advance(&self, advance_order: &Advance, to_square: Square) -> bool {
        let (board, side, from_square) =
            (&self.state.board, self.plan.side, advance_order.from_square);
        let can_advance = (board.get_occupied_squares(side) & !self.advance_destination_squares)
            .contains(from_square)
            && self.scenario_config.get_squares_within(from_square, 1).contains(to_square)
            && !self.get_advancing_figures(advance_order).is_empty();
        // A group that named its squares keeps its dice while it could still roll at one of them.
        let is_any_destination_enemy_held =
            advance_order.allowed_destination_squares.iter().any(|&destination_square| {
                board.get_occupied_squares(side.get_enemy()).contains(destination_square)
            });
        let is_named_destination = advance_order.allowed_destination_squares.contains(&to_square)
            && !(is_any_destination_enemy_held && self.squares_yet_to_attack.contains(from_square));
        can_advance
            && (advance_order.allowed_destination_squares.is_empty() || is_named_destination)
    }
}
