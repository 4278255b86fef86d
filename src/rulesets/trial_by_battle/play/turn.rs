//! One side's turn: move, shoot, melee, courage, removal (BQ3).

use super::check::{PlannedMove, ValidatedTurnPlan};
use super::resolved_move::{MoveKind, ResolvedMove};
use crate::rules::{Identifier, Length, NO_SAVE_THRESHOLD, RollContext, RollSideAndPurpose};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    AttackModifiers, CourageTestCause, Event, FailedCourageEffect, FearMode, FireOrder,
    LapsedShotCause, SaveMode, State, StrikerMode, UnitIndex, View,
};

/// The stamina lost to gunfire in one turn that triggers a courage test (B29, B34).
const FEAR_STAMINA_LOSS_THRESHOLD: u8 = 2;

/// What has happened to one unit in this turn.
#[derive(Clone, Copy, Default)]
struct UnitTurnStatus<'a> {
    fire_order: Option<&'a FireOrder>,
    has_moved: bool,
    has_charged: bool,
    /// It failed the test to cross a defence, and so does nothing else (BQ26).
    has_failed_crossing_test: bool,
    pending_courage_test: Option<CourageTestCause>,
    is_broken: bool,
}

pub struct TurnResolver<'a, T> {
    rules: &'a TrialByBattle,
    state: &'a mut State,
    side_turn_plan: &'a ValidatedTurnPlan,
    roll_context: &'a mut T,
    unit_statuses: Vec<UnitTurnStatus<'a>>,
    /// Each unit that gunfire has hit, with the shooter's type and the stamina lost.
    gunfire_losses: Vec<(UnitIndex, Identifier, u8)>,
}

pub fn play_turn(
    rules: &TrialByBattle,
    state: &mut State,
    side_turn_plan: &ValidatedTurnPlan,
    roll_context: &mut impl RollContext<Event>,
) {
    if state.is_deploying() {
        state.clone_from(&side_turn_plan.state_after_moves);
        roll_context.emit_event(Event::SideDeployed { side: side_turn_plan.side });
    } else {
        let mut turn_resolver = TurnResolver::new(rules, state, side_turn_plan, roll_context);
        turn_resolver.resolve_moves();
        turn_resolver.resolve_shooting();
        turn_resolver.resolve_melees();
        turn_resolver.resolve_courage_tests();
        turn_resolver.remove_lost_units();
    }
    if let Some(general_index) = state.find_general_index(side_turn_plan.side) {
        state.units[general_index].preferred_refuge_unit_name = side_turn_plan
            .general_refuge_unit_name
            .or(state.units[general_index].preferred_refuge_unit_name);
    }
    // The defender deploys first, and the attacker moves first (BQ20).
    let ends_round =
        (side_turn_plan.side == rules.scenario_options.attacker) == state.is_deploying();
    state.round_number += u32::from(ends_round);
    state.active_side =
        if ends_round { rules.scenario_options.attacker } else { side_turn_plan.side.get_enemy() };
    rules.place_arriving_units(state, roll_context);
}

/// Whether the two dice pass a courage test (B6).
pub fn is_courage_roll_passed(
    [first_die_face, second_die_face]: [u32; 2],
    max_passing_roll: i32,
) -> bool {
    (first_die_face + second_die_face) as i32 <= max_passing_roll
}

impl<'a, T: RollContext<Event>> TurnResolver<'a, T> {
    pub fn new(
        rules: &'a TrialByBattle,
        state: &'a mut State,
        side_turn_plan: &'a ValidatedTurnPlan,
        roll_context: &'a mut T,
    ) -> Self {
        let unit_statuses = vec![UnitTurnStatus::default(); state.units.len()];
        Self {
            rules,
            state,
            side_turn_plan,
            roll_context,
            unit_statuses,
            gunfire_losses: Vec::new(),
        }
    }

    /// Resolves one attack, with its courage tests and removals, as if it were the turn's only one.
    /// Returns the stamina lost to its hits.
    pub fn resolve_isolated_attack(
        mut self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        attack_modifiers: AttackModifiers,
        shot_distance: Option<Length>,
    ) -> u8 {
        let stamina_lost = self.roll_hits_and_saves(
            unit_index,
            target_index,
            attack_modifiers,
            shot_distance,
            None,
        );
        self.resolve_courage_tests();
        self.remove_lost_units();
        stamina_lost
    }

    fn make_view(&self) -> View<'_> {
        self.rules.make_view(self.state)
    }

    fn make_roll_purpose(
        &self,
        unit_index: UnitIndex,
        purpose_label: &'static str,
    ) -> RollSideAndPurpose {
        RollSideAndPurpose(Some(self.state.units[unit_index].side.to_side_id()), purpose_label)
    }

    fn resolve_moves(&mut self) {
        let mut can_reuse_planned_moves = true;
        for planned_move @ PlannedMove { unit_index, submitted_order: unit_order, .. } in
            &self.side_turn_plan.planned_moves
        {
            self.unit_statuses[*unit_index].fire_order =
                unit_order.primary_action.fire_order.as_ref();
            let replanned_move =
                if can_reuse_planned_moves { None } else { self.replan_move(planned_move) };
            let Some(resolved_move) =
                if can_reuse_planned_moves { &planned_move.resolved_move } else { &replanned_move }
                    .as_ref()
            else {
                continue;
            };
            let crossing_test_defence_name = if can_reuse_planned_moves {
                planned_move.crossing_test_defence_name
            } else {
                self.make_view().find_defence_needing_crossing_test(*unit_index, resolved_move)
            };
            if crossing_test_defence_name.is_some_and(|defence_name| {
                !self
                    .roll_courage_test(*unit_index, CourageTestCause::DefenceCrossing(defence_name))
            }) {
                (
                    self.unit_statuses[*unit_index].has_failed_crossing_test,
                    can_reuse_planned_moves,
                ) = (true, false);
                continue;
            }
            self.unit_statuses[*unit_index].has_moved = true;
            self.unit_statuses[*unit_index].has_charged =
                matches!(resolved_move.kind, MoveKind::Charge(_));
            self.rules.apply_move(self.state, *unit_index, resolved_move, &mut |event| {
                self.roll_context.emit_event(event)
            });
        }
    }

    /// Returns a unit's move after earlier cavalry failed to cross a defence: its action if that is
    /// still legal, else its `alternative_action`, else as much of its action as is legal.
    fn replan_move(&mut self, planned_move: &'a PlannedMove) -> Option<ResolvedMove> {
        let (battle_view, PlannedMove { unit_index, submitted_order: unit_order, .. }) =
            (self.make_view(), planned_move);
        let (retry_result, original_move) = (
            battle_view.resolve_action(*unit_index, &unit_order.primary_action),
            planned_move.resolved_move.as_ref(),
        );
        let get_distance_or_zero = |optional_move: Option<&ResolvedMove>| {
            optional_move.map_or(0, |resolved_move| resolved_move.distance)
        };
        if let Ok(resolved_move) = &retry_result
            && (get_distance_or_zero(resolved_move.as_ref()) >= get_distance_or_zero(original_move)
                || resolved_move
                    .as_ref()
                    .is_some_and(|resolved_move| !resolved_move.is_plain_move()))
        {
            return resolved_move.clone();
        }
        let alternative_action_and_move =
            unit_order.alternative_action.as_ref().and_then(|alternative_action| {
                Some((
                    alternative_action,
                    battle_view.resolve_action(*unit_index, alternative_action).ok()?,
                ))
            });
        let uses_alternative = alternative_action_and_move.is_some();
        let resolved_move = match alternative_action_and_move {
            Some((alternative_action, resolved_move)) => {
                self.unit_statuses[*unit_index].fire_order = alternative_action
                    .fire_order
                    .as_ref()
                    .or(unit_order.primary_action.fire_order.as_ref());
                resolved_move
            }
            None => retry_result.unwrap_or_else(|_| {
                battle_view.plan_partial_move(
                    *unit_index,
                    &unit_order.primary_action,
                    original_move?,
                )
            }),
        };
        self.roll_context.emit_event(Event::PlannedMoveInvalidated {
            unit_name: unit_order.unit_name,
            uses_alternative,
            has_substitute_move: resolved_move.is_some(),
        });
        resolved_move
    }

    /// Rolls a Unit Courage Test (B6, B7), and returns whether it is passed.
    pub fn roll_courage_test(
        &mut self,
        unit_index: UnitIndex,
        test_cause: CourageTestCause,
    ) -> bool {
        let battle_view = self.make_view();
        let (unit_name, general_bonus) = (
            battle_view.get_unit_name(unit_index),
            battle_view
                .get_attached_general_type(unit_index)
                .map_or(0, |general_type| general_type.courage_bonus),
        );
        let max_passing_roll = self.rules.scenario_options.max_courage_roll as i32
            + i32::from(battle_view.get_unit_type(unit_index).courage_bonus + general_bonus);
        let roll_purpose = self.make_roll_purpose(unit_index, "courage");
        let has_passed = is_courage_roll_passed(
            [0; 2].map(|_| self.roll_context.roll_die_without_thresholds(6, roll_purpose)),
            max_passing_roll,
        );
        self.roll_context.emit_event(Event::CourageTested {
            unit_name,
            test_cause,
            max_passing_roll,
            general_bonus,
            has_passed,
        });
        has_passed
    }

    /// Units with orders shoot in that order, and then the others in roster order.
    fn resolve_shooting(&mut self) {
        let mut shooter_indices: Vec<_> = self
            .state
            .iter_side_troops(self.side_turn_plan.side)
            .map(|(unit_index, _)| unit_index)
            .filter(|&unit_index| {
                self.make_view().get_unit_type(unit_index).shoot_modifier.is_some()
            })
            .collect();
        shooter_indices.sort_by_key(|&unit_index| {
            self.side_turn_plan
                .planned_moves
                .iter()
                .position(|planned_move| planned_move.unit_index == unit_index)
                .unwrap_or(usize::MAX)
        });

        for unit_index in shooter_indices {
            let (
                battle_view,
                UnitTurnStatus { fire_order, has_moved, has_failed_crossing_test, .. },
            ) = (self.make_view(), self.unit_statuses[unit_index]);
            let (unit_type, first_target_name) = (
                *battle_view.get_unit_type(unit_index),
                fire_order.and_then(|fire_order| fire_order.target_names.first().copied()),
            );
            let target_and_distance = battle_view
                .check_can_shoot(unit_index, has_moved)
                .ok()
                .filter(|()| !has_failed_crossing_test)
                .and_then(|()| battle_view.choose_shooting_target(unit_index, fire_order));
            let chosen_shot = target_and_distance.and_then(|(target_index, shot_distance)| {
                Some((
                    target_index,
                    shot_distance,
                    battle_view.get_shot_modifiers(unit_index, target_index)?,
                ))
            });
            let logs_lapse_cause = self.rules.revision.logs_lapsed_shot_cause;
            let find_lapse_cause = |battle_view: View| {
                logs_lapse_cause.then(|| {
                    battle_view.find_lapsed_shot_cause(unit_index, first_target_name, has_moved)
                })
            };
            let is_ordered_to_shoot = first_target_name.is_some()
                || (logs_lapse_cause
                    && fire_order.is_some_and(|fire_order| !fire_order.is_hold_fire()));
            match chosen_shot {
                Some((target_index, shot_distance, attack_modifiers)) => {
                    let lapsed_target = first_target_name
                        .filter(|&target_name| {
                            target_name != battle_view.get_unit_name(target_index)
                        })
                        .map(|target_name| (target_name, find_lapse_cause(battle_view)));
                    self.roll_hits_and_saves(
                        unit_index,
                        target_index,
                        attack_modifiers,
                        Some(shot_distance),
                        lapsed_target,
                    );
                }
                None if is_ordered_to_shoot && !has_failed_crossing_test => {
                    let held_fire_event = Event::ShotLapsed {
                        shooter_name: battle_view.get_unit_name(unit_index),
                        target_name: first_target_name,
                        lapse_cause: find_lapse_cause(battle_view),
                    };
                    self.roll_context.emit_event(held_fire_event);
                }
                None => {}
            }
            self.state.units[unit_index].is_reloading =
                unit_type.has_slow_fire && chosen_shot.is_some();
        }
    }

    /// Records `stamina_lost`, and schedules a fear test if the total requires one (B29, B34).
    fn record_gunfire_loss(
        &mut self,
        target_index: UnitIndex,
        shooter_type_name: Identifier,
        stamina_lost: u8,
    ) {
        let fear_loss_grouping_mode = self.rules.scenario_options.fear_mode;
        let earlier_losses =
            self.gunfire_losses.iter().filter(|&&(hit_unit_index, earlier_shooter_type, _)| {
                hit_unit_index == target_index
                    && (fear_loss_grouping_mode == FearMode::Together
                        || (fear_loss_grouping_mode == FearMode::ByKind
                            && earlier_shooter_type == shooter_type_name))
            });
        if earlier_losses.map(|&(.., stamina_lost)| stamina_lost).sum::<u8>() + stamina_lost
            >= FEAR_STAMINA_LOSS_THRESHOLD
        {
            self.unit_statuses[target_index].pending_courage_test = Some(CourageTestCause::Fear);
        }
        self.gunfire_losses.push((target_index, shooter_type_name, stamina_lost));
    }

    /// Each of the side's units strikes the enemy on its front (BQ10). With `strikers: both`, the
    /// enemy's units also strike, simultaneously.
    fn resolve_melees(&mut self) {
        let (active_side, do_both_sides_strike) = (
            self.side_turn_plan.side,
            self.rules.scenario_options.striker_mode == StrikerMode::Both,
        );
        for side in [active_side, active_side.get_enemy()]
            .into_iter()
            .filter(|&side| do_both_sides_strike || side == active_side)
        {
            for unit_index in 0..self.state.units.len() {
                let target_index =
                    self.state.find_melee_opponent(unit_index).filter(|&target_index| {
                        self.state.units[unit_index].side == side
                            && self.state.units[target_index].stamina > 0
                    });
                if let Some((target_index, attack_modifiers)) =
                    target_index.and_then(|target_index| {
                        Some((
                            target_index,
                            self.make_view().get_melee_modifiers(
                                unit_index,
                                target_index,
                                self.unit_statuses[unit_index].has_charged,
                            )?,
                        ))
                    })
                {
                    self.roll_hits_and_saves(
                        unit_index,
                        target_index,
                        attack_modifiers,
                        None,
                        None,
                    );
                }
            }
        }
    }

    /// Rolls for hits and then for saves (BQ9), and returns the stamina lost.
    fn roll_hits_and_saves(
        &mut self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        attack_modifiers: AttackModifiers,
        shot_distance: Option<Length>,
        lapsed_target: Option<(Identifier, Option<LapsedShotCause>)>,
    ) -> u8 {
        let [attacker_name, target_name] = [unit_index, target_index]
            .map(|combatant_index| self.state.units[combatant_index].name);
        let hit_count = attack_modifiers.convert_roll_to_hits(
            self.roll_context
                .roll_die_without_thresholds(6, self.make_roll_purpose(unit_index, "hits")),
        );
        self.roll_context.emit_event(Event::HitsRolled {
            attacker_name,
            target_name,
            shot_distance,
            preferred_target_name: lapsed_target.map(|(target_name, _)| target_name),
            preferred_target_lapse_cause: lapsed_target.and_then(|(_, lapse_cause)| lapse_cause),
            attack_modifiers,
            hit_count,
        });
        if hit_count == 0 {
            return 0;
        }
        let (save_thresholds, roll_purpose) =
            ([attack_modifiers.get_save_threshold()], self.make_roll_purpose(target_index, "save"));
        let saved_hit_count = match self.rules.scenario_options.save_mode {
            _ if save_thresholds[0] >= NO_SAVE_THRESHOLD => 0,
            SaveMode::EachHit => {
                self.roll_context.roll_and_count_passes(hit_count, save_thresholds, roll_purpose)[0]
            }
            SaveMode::WholeAttack => {
                self.roll_context.roll_and_count_passes(1, save_thresholds, roll_purpose)[0]
                    * hit_count
            }
        };
        let (stamina_before, half_stamina) = (
            self.state.units[target_index].stamina,
            self.make_view().get_unit_type(target_index).full_stamina / 2,
        );
        let stamina_left = stamina_before.saturating_sub((hit_count - saved_hit_count) as u8);
        self.state.units[target_index].stamina = stamina_left;
        if self.rules.scenario_options.tests_at_half_stamina
            && stamina_before > half_stamina
            && stamina_left <= half_stamina
        {
            self.unit_statuses[target_index]
                .pending_courage_test
                .get_or_insert(CourageTestCause::HalfStamina);
        }
        if shot_distance.is_some() && self.make_view().get_unit_type(unit_index).causes_fear {
            self.record_gunfire_loss(
                target_index,
                self.state.units[unit_index].type_name,
                stamina_before - stamina_left,
            );
        }
        self.roll_context.emit_event(Event::SavesRolled {
            unit_name: target_name,
            stamina_lost: stamina_before - stamina_left,
            stamina_left,
        });
        stamina_before - stamina_left
    }

    /// A unit tests once, whatever the causes (BQ34), and breaks if it fails (BQ15).
    fn resolve_courage_tests(&mut self) {
        for unit_index in 0..self.state.units.len() {
            let test_cause = self.unit_statuses[unit_index]
                .pending_courage_test
                .filter(|_| self.state.units[unit_index].stamina > 0);
            if test_cause.is_none_or(|test_cause| self.roll_courage_test(unit_index, test_cause)) {
                continue;
            }
            let failing_unit = &mut self.state.units[unit_index];
            if self.rules.scenario_options.failed_courage == FailedCourageEffect::Weakened {
                failing_unit.stamina -= 1;
                self.roll_context.emit_event(Event::StaminaLostToFailedTest {
                    unit_name: failing_unit.name,
                    stamina_left: failing_unit.stamina,
                });
            } else {
                self.unit_statuses[unit_index].is_broken = true;
            }
        }
    }

    fn remove_lost_units(&mut self) {
        for unit_index in 0..self.state.units.len() {
            let (checked_unit, is_broken) =
                (&self.state.units[unit_index], self.unit_statuses[unit_index].is_broken);
            if (checked_unit.stamina > 0 && !is_broken) || !checked_unit.is_troop() {
                continue;
            }
            let removed_unit = *checked_unit;
            self.roll_context.emit_event(Event::UnitRemoved {
                side: removed_unit.side,
                unit_name: removed_unit.name,
                is_broken,
            });
            // The General dies with his unit (BQ18).
            if let Some(general_index) = self.state.find_attached_general(unit_index) {
                self.state.units[general_index].mark_lost();
                self.roll_context
                    .emit_event(Event::GeneralLost { side: removed_unit.side, overrun_by: None });
            }
            self.state.units[unit_index].mark_lost();
            self.state.units.iter_mut().for_each(|other_unit| {
                other_unit.melee_opponent_name = other_unit
                    .melee_opponent_name
                    .filter(|&opponent_name| opponent_name != removed_unit.name)
            });
        }
    }
}
