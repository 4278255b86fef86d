//! Checks a turn's orders, by applying their moves in order as if every test were passed.

use super::resolved_move::ResolvedMove;
use crate::input::Diagnostic;
use crate::rules::{Identifier, SideColor};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    FireOrder, GENERAL_NAME, Order, OrderError, Orders, State, UnitAction, UnitIndex, View,
};

/// Validated orders, with their resolved moves.
pub struct ValidatedTurnPlan {
    pub side: SideColor,
    pub general_refuge_unit_name: Option<Identifier>,
    /// The orders as given, and then any turns that units in a melee make by default.
    pub planned_moves: Vec<PlannedMove>,
    /// The state after the moves, if every test to cross a defence is passed.
    pub state_after_moves: State,
}

pub struct PlannedMove {
    pub unit_index: UnitIndex,
    pub submitted_order: Order,
    pub resolved_move: Option<ResolvedMove>,
    /// The defence that the unit must test to cross.
    pub crossing_test_defence_name: Option<Identifier>,
    /// The unit that a General leaves.
    pub former_host_name: Option<Identifier>,
    /// What blocks a unit that was ordered to go as far as it could.
    pub obstacle_name: Option<Identifier>,
}

impl ValidatedTurnPlan {
    pub fn new(
        state: &State,
        side: SideColor,
        general_refuge_unit_name: Option<Identifier>,
    ) -> Self {
        let planned_moves = Vec::with_capacity(state.units.len() / 2);
        Self { side, general_refuge_unit_name, planned_moves, state_after_moves: state.clone() }
    }

    pub fn into_orders(self) -> Orders {
        Orders {
            general_refuge_unit_name: self.general_refuge_unit_name,
            unit_orders: self
                .planned_moves
                .into_iter()
                .map(|planned_move| planned_move.submitted_order)
                .collect(),
        }
    }
}

impl TrialByBattle {
    pub fn build_validated_plan(
        &self,
        state: &State,
        side: SideColor,
        orders: &Orders,
    ) -> Result<ValidatedTurnPlan, Vec<Diagnostic>> {
        let (mut turn_plan, mut diagnostics) =
            (ValidatedTurnPlan::new(state, side, orders.general_refuge_unit_name), Vec::new());
        let general_refuge_lookup_result =
            orders.general_refuge_unit_name.map(|refuge_unit_name| {
                self.make_view(state).find_troop_index_by_name(side, refuge_unit_name)
            });
        diagnostics.extend(
            general_refuge_lookup_result
                .and_then(Result::err)
                .map(|refuge_error| refuge_error.to_order_diagnostic(None, GENERAL_NAME, 0)),
        );
        for (order_index, unit_order) in orders.unit_orders.iter().enumerate() {
            let single_order_check_result = if orders.unit_orders[..order_index]
                .iter()
                .any(|earlier_order| earlier_order.unit_name == unit_order.unit_name)
            {
                Err(OrderError::UnitOrderedTwice)
            } else if state.is_deploying() {
                self.apply_deployment_order(&mut turn_plan.state_after_moves, side, unit_order)
            } else {
                self.validate_and_add_move(&mut turn_plan, unit_order.clone())
            };
            diagnostics.extend(single_order_check_result.err().map(|order_error| {
                self.make_order_diagnostic(&turn_plan, unit_order, order_error)
            }));
        }
        if state.is_deploying() {
            diagnostics.extend(self.list_deployment_diagnostics(
                &turn_plan.state_after_moves,
                side,
                orders,
            ));
        } else {
            self.add_flanked_unit_pivots(&mut turn_plan, state);
            self.check_fire_orders(&turn_plan, &mut diagnostics);
        }
        if diagnostics.is_empty() { Ok(turn_plan) } else { Err(diagnostics) }
    }

    /// Attributes `order_error` to the alternative of `unit_order` if its primary action is legal.
    fn make_order_diagnostic(
        &self,
        turn_plan: &ValidatedTurnPlan,
        unit_order: &Order,
        order_error: OrderError,
    ) -> Diagnostic {
        let is_primary_action_legal = |unit_index| {
            self.make_view(&turn_plan.state_after_moves)
                .resolve_action(unit_index, &unit_order.primary_action)
                .is_ok()
        };
        let rejected_fallback_action = unit_order.alternative_action.as_ref().filter(|_| {
            matches!(order_error, OrderError::MoveTooLong { .. })
                && turn_plan
                    .state_after_moves
                    .find_unit_index(turn_plan.side, unit_order.unit_name)
                    .is_some_and(is_primary_action_legal)
        });
        order_error.to_order_diagnostic(
            rejected_fallback_action.unwrap_or(&unit_order.primary_action).move_order,
            unit_order.unit_name,
            unit_order.line_number,
        )
    }

    /// Checks the fire orders against the state after all moves.
    fn check_fire_orders(&self, turn_plan: &ValidatedTurnPlan, diagnostics: &mut Vec<Diagnostic>) {
        for PlannedMove { unit_index, submitted_order: unit_order, resolved_move, .. } in
            &turn_plan.planned_moves
        {
            let Some(fire_order) = &unit_order.primary_action.fire_order else { continue };
            let fire_order_error = self
                .make_view(&turn_plan.state_after_moves)
                .check_fire_order(*unit_index, fire_order, resolved_move.is_some())
                .err();
            diagnostics.extend(fire_order_error.map(|fire_error| {
                fire_error.to_order_diagnostic(None, unit_order.unit_name, unit_order.line_number)
            }));
        }
    }

    fn validate_and_add_move(
        &self,
        side_turn_plan: &mut ValidatedTurnPlan,
        unit_order: Order,
    ) -> Result<(), OrderError> {
        let battle_view = self.make_view(&side_turn_plan.state_after_moves);
        let unit_index = side_turn_plan
            .state_after_moves
            .find_unit_index(side_turn_plan.side, unit_order.unit_name)
            .ok_or(OrderError::UnknownName(unit_order.unit_name))?;
        battle_view.get_unit(unit_index).check_on_table()?;
        let resolved_move = battle_view.resolve_action(unit_index, &unit_order.primary_action)?;
        let former_host_name =
            battle_view.get_unit(unit_index).joined_unit_name.filter(|_| resolved_move.is_some());
        if side_turn_plan.planned_moves.iter().any(|earlier_move| {
            Some(earlier_move.submitted_order.unit_name) == former_host_name
                && earlier_move.resolved_move.is_some()
        }) {
            return Err(OrderError::GeneralAlreadyMoved);
        }
        unit_order.alternative_action.iter().try_for_each(|alternative_action| {
            battle_view.check_alternative(
                unit_index,
                &unit_order.primary_action,
                alternative_action,
            )
        })?;
        self.append_validated_move(side_turn_plan, unit_index, unit_order, resolved_move);
        Ok(())
    }

    /// Adds a legal `validated_order` and its `resolved_move` to `turn_plan`.
    pub fn append_validated_move(
        &self,
        turn_plan: &mut ValidatedTurnPlan,
        unit_index: UnitIndex,
        validated_order: Order,
        resolved_move: Option<ResolvedMove>,
    ) {
        let battle_view = self.make_view(&turn_plan.state_after_moves);
        let former_host_name =
            battle_view.get_unit(unit_index).joined_unit_name.filter(|_| resolved_move.is_some());
        let obstacle_name = battle_view.find_obstacle_name(
            unit_index,
            &validated_order.primary_action,
            resolved_move.as_ref(),
        );
        let crossing_test_defence_name = resolved_move.as_ref().and_then(|resolved_move| {
            battle_view.find_defence_needing_crossing_test(unit_index, resolved_move)
        });
        resolved_move.iter().for_each(|resolved_move| {
            self.apply_move(
                &mut turn_plan.state_after_moves,
                unit_index,
                resolved_move,
                &mut |_| {},
            )
        });
        turn_plan.planned_moves.push(PlannedMove {
            unit_index,
            submitted_order: validated_order,
            resolved_move,
            crossing_test_defence_name,
            former_host_name,
            obstacle_name,
        });
    }

    /// A unit that has no order, and began the turn attacked only from a flank or the rear, turns.
    pub fn add_flanked_unit_pivots(&self, turn_plan: &mut ValidatedTurnPlan, start_state: &State) {
        for (unit_index, side_unit) in start_state.iter_side_troops(turn_plan.side) {
            let is_flanked =
                side_unit.melee_opponent_name.is_none() && start_state.is_in_melee(unit_index);
            if is_flanked
                && turn_plan
                    .planned_moves
                    .iter()
                    .all(|planned_move| planned_move.unit_index != unit_index)
            {
                let resolved_move = self
                    .make_view(&turn_plan.state_after_moves)
                    .plan_default_turn_to_attacker(unit_index);
                self.append_validated_move(
                    turn_plan,
                    unit_index,
                    Order::from_action(side_unit.name, UnitAction::default()),
                    resolved_move,
                );
            }
        }
    }
}

impl View<'_> {
    /// Rejects `alternative_action` only if no state could make it legal; the rest is checked on use.
    fn check_alternative(
        self,
        unit_index: UnitIndex,
        primary_action: &UnitAction,
        alternative_action: &UnitAction,
    ) -> Result<(), OrderError> {
        use OrderError::{
            CannotFight, FacingWithChargeOrJoin, GeneralIsNotTargetable, InvalidMoveDistance,
            MoveTooLong, NotAGeneral, UnitLost, UnitNotArrived,
        };
        match self.resolve_action(unit_index, alternative_action) {
            _ if primary_action.move_order.is_none() && primary_action.facing_target.is_none() => {
                Err(OrderError::AlternativeWithoutMove)
            }
            Err(
                order_error @ (CannotFight
                | FacingWithChargeOrJoin
                | UnitLost(_)
                | UnitNotArrived { .. }
                | InvalidMoveDistance
                | NotAGeneral
                | GeneralIsNotTargetable
                | MoveTooLong { slowdown_cause: None, .. }),
            ) => Err(order_error),
            _ => Ok(()),
        }
    }

    fn check_fire_order(
        self,
        unit_index: UnitIndex,
        fire_order: &FireOrder,
        has_moved: bool,
    ) -> Result<(), OrderError> {
        if fire_order.is_hold_fire() {
            return Ok(());
        }
        self.check_can_shoot(unit_index, has_moved)?;
        let target_lookups = fire_order.target_names.iter().map(|&target_name| {
            self.find_troop_index_by_name(self.get_unit(unit_index).side.get_enemy(), target_name)
        });
        let target_legality_results: Vec<_> = target_lookups
            .map(|target_index| {
                target_index.map(|target_index| self.check_shot(unit_index, target_index))
            })
            .collect::<Result<_, _>>()?;
        if fire_order.fallback.is_some() || target_legality_results.iter().any(Result::is_ok) {
            return Ok(());
        }
        target_legality_results
            .into_iter()
            .next()
            .map_or(Ok(()), |first_result| first_result.map(drop))
    }
}
