//! One unit's legal move, resolved to a hundredth of an inch, and its effects on the state.

use super::collision::MovePath;
use crate::rules::{Facing, Identifier, Length};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    BaseFace, Event, FieldDefence, OrderError, Pose, SlowdownCause, State, UnitIndex, View,
};

#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedMove {
    pub end_pose: Pose,
    pub path: MovePath,
    /// The distance that counts against the unit's move allowance.
    pub distance: Length,
    pub slowdown_cause: Option<SlowdownCause>,
    pub kind: MoveKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MoveKind {
    PlainMove,
    Charge(UnitIndex),
    /// The unit turns to face an attacker, and any other attackers move back into contact.
    TurnToAttacker {
        attacker_index: UnitIndex,
        other_attacker_poses: Vec<(UnitIndex, Pose)>,
    },
    GeneralJoinUnit(UnitIndex),
}

/// How much a move turns, which matters only to a slow-turning unit.
#[derive(Clone, Copy)]
pub enum PivotCategory {
    NoPivot,
    PartialPivot,
    AboutFace,
}

impl View<'_> {
    /// Returns the unit's allowance for a move with `pivot_category`, and any reason that it is reduced.
    pub fn get_move_allowance(
        self,
        unit_index: UnitIndex,
        difficult_terrain_name: Option<Identifier>,
        pivot_category: PivotCategory,
    ) -> (Length, Option<SlowdownCause>) {
        let unit_type = self.get_unit_type(unit_index);
        let half_allowance = unit_type.move_allowance / 2;
        match (
            difficult_terrain_name,
            if unit_type.is_slow_turning { pivot_category } else { PivotCategory::NoPivot },
        ) {
            // B30, B31
            (_, PivotCategory::AboutFace) if self.rules.revision.counts_only_largest_pivot => {
                (0, Some(SlowdownCause::AboutFace))
            }
            (_, PivotCategory::AboutFace) => (0, Some(SlowdownCause::PivotsExceed90Degrees)),
            (None, PivotCategory::PartialPivot) => (half_allowance, Some(SlowdownCause::Turning)),
            // B1, BQ22
            (Some(feature_name), _) => (half_allowance, Some(SlowdownCause::Terrain(feature_name))),
            (None, PivotCategory::NoPivot) => (unit_type.move_allowance, None),
        }
    }

    /// Classifies a move that starts, travels and ends at these facings (BQ36).
    #[inline]
    pub fn get_pivot_category(
        self,
        [start_facing, travel_facing, end_facing]: [Facing; 3],
    ) -> PivotCategory {
        let first_pivot_octant_count = start_facing.count_rotation_steps_to(travel_facing);
        let second_pivot_octant_count = travel_facing.count_rotation_steps_to(end_facing);
        let is_about_face = if self.rules.revision.counts_only_largest_pivot {
            first_pivot_octant_count.max(second_pivot_octant_count) == 4
                || end_facing == start_facing.to_opposite()
        } else {
            first_pivot_octant_count + second_pivot_octant_count > 2
        };
        match first_pivot_octant_count + second_pivot_octant_count {
            0 => PivotCategory::NoPivot,
            _ if is_about_face => PivotCategory::AboutFace,
            _ => PivotCategory::PartialPivot,
        }
    }

    /// Returns the slowdown, if any, of a move of `move_distance` with `pivot_category`.
    ///
    /// # Errors
    /// If `move_distance` exceeds the unit's allowance.
    pub fn check_move_allowance(
        self,
        unit_index: UnitIndex,
        move_distance: Length,
        difficult_terrain_name: Option<Identifier>,
        pivot_category: PivotCategory,
    ) -> Result<Option<SlowdownCause>, OrderError> {
        let (max_distance, slowdown_cause) =
            self.get_move_allowance(unit_index, difficult_terrain_name, pivot_category);
        if move_distance > max_distance {
            return Err(OrderError::MoveTooLong {
                required_distance: move_distance,
                unit_type_name: self.get_unit(unit_index).type_name,
                max_distance,
                slowdown_cause,
            });
        }
        Ok(slowdown_cause.filter(|_| move_distance > 0))
    }
}

impl TrialByBattle {
    /// Applies `resolved_move` to `state`. No dice are rolled.
    pub fn apply_move(
        &self,
        state: &mut State,
        unit_index: UnitIndex,
        resolved_move: &ResolvedMove,
        emit_event: &mut impl FnMut(Event),
    ) {
        let (start_position, unit_name, previous_pose) = (
            state.units[unit_index].position,
            state.units[unit_index].name,
            state.units[unit_index].get_pose(),
        );
        state.units[unit_index].joined_unit_name = None;
        state.set_pose(unit_index, resolved_move.end_pose);
        let (Pose { position: end_position, facing: end_facing }, side) =
            (resolved_move.end_pose, state.units[unit_index].side);
        match resolved_move.kind {
            MoveKind::PlainMove => emit_event(Event::Moved {
                side,
                unit_name,
                start_position,
                end_position,
                end_facing,
            }),
            MoveKind::GeneralJoinUnit(host_index) => {
                state.units[unit_index].joined_unit_name = Some(state.units[host_index].name);
                emit_event(Event::GeneralJoined {
                    side,
                    host_unit_name: state.units[host_index].name,
                    overrun_by: None,
                });
            }
            MoveKind::Charge(enemy_index) => {
                let (target_name, target_face) = (
                    state.units[enemy_index].name,
                    BaseFace::from_attack(state.units[enemy_index].facing, end_facing),
                );
                state.units[unit_index].melee_opponent_name = Some(target_name);
                if target_face == BaseFace::Front {
                    state.units[enemy_index].melee_opponent_name = Some(unit_name);
                }
                emit_event(Event::Charged {
                    charger_name: unit_name,
                    target_name,
                    target_face,
                    start_position,
                    end_position,
                    end_facing,
                });
            }
            MoveKind::TurnToAttacker { attacker_index, ref other_attacker_poses } => {
                state.units[unit_index].melee_opponent_name =
                    Some(state.units[attacker_index].name);
                let previous_other_attacker_poses: Vec<_> = other_attacker_poses
                    .iter()
                    .map(|&(other_attacker_index, _)| state.units[other_attacker_index].get_pose())
                    .collect();
                other_attacker_poses.iter().for_each(|&(other_attacker_index, attacker_pose)| {
                    state.set_pose(other_attacker_index, attacker_pose)
                });
                emit_event(Event::TurnedToAttacker {
                    unit_name,
                    attacker_name: state.units[attacker_index].name,
                    end_position,
                    end_facing,
                });
                for (&(other_attacker_index, _), previous_pose) in
                    other_attacker_poses.iter().zip(previous_other_attacker_poses)
                {
                    let other_attacker_stationary_path = MovePath::from_stationary_base(
                        self.make_view(state).get_base_shape(other_attacker_index),
                    );
                    self.update_defences_after_move(
                        state,
                        other_attacker_index,
                        previous_pose,
                        &other_attacker_stationary_path,
                        emit_event,
                    );
                    self.resolve_general_overrun(
                        state,
                        other_attacker_index,
                        &other_attacker_stationary_path,
                        emit_event,
                    );
                }
            }
        }
        if !state.units[unit_index].is_general() {
            self.update_defences_after_move(
                state,
                unit_index,
                previous_pose,
                &resolved_move.path,
                emit_event,
            );
            self.resolve_general_overrun(state, unit_index, &resolved_move.path, emit_event);
        }
    }

    /// Records the edge by which the unit entered an area defence (BQ27) and, with `remove-crossed`,
    /// removes the defences that it has crossed (BQ29).
    fn update_defences_after_move(
        &self,
        state: &mut State,
        unit_index: UnitIndex,
        previous_pose: Pose,
        move_path: &MovePath,
        emit_event: &mut impl FnMut(Event),
    ) {
        if !state.defences.iter().any(|defence| defence.may_overlap_bounds(move_path.get_bounds()))
        {
            state.units[unit_index].defence_entry_edge = None;
            return;
        }
        let (battle_view, moved_unit) = (self.make_view(state), state.units[unit_index]);
        let (unit_base, previous_base) = (
            battle_view.get_base_shape(unit_index),
            &battle_view.get_base_shape_at(unit_index, previous_pose),
        );
        let has_started_inside_defence = |defence: &FieldDefence| {
            defence.is_area_defence() && previous_base.overlaps(&defence.get_shape())
        };
        let get_defence_entry_edge = |defence: &FieldDefence| {
            moved_unit.defence_entry_edge.filter(|_| has_started_inside_defence(defence)).unwrap_or(
                defence.find_entry_edge(
                    previous_base.bounds,
                    moved_unit.position - previous_base.bounds.get_centre(),
                ),
            )
        };
        let nearby_defences = state.defences.iter().filter(|defence| {
            defence.is_area_defence() && defence.may_overlap_bounds(unit_base.bounds)
        });
        let defences_under_unit =
            nearby_defences.filter(|defence| unit_base.overlaps(&defence.get_shape()));
        let [old_entry_edge, new_entry_edge] = [true, false].map(|was_already_inside| {
            defences_under_unit
                .clone()
                .filter(|defence| has_started_inside_defence(defence) == was_already_inside)
                .map(get_defence_entry_edge)
                .min_by_key(|entry_edge| {
                    entry_edge
                        .to_direction_vector()
                        .dot(moved_unit.position - previous_base.bounds.get_centre())
                })
        });
        // Adjoining areas are one obstacle, unless the unit is going back out of one into the next.
        state.units[unit_index].defence_entry_edge = old_entry_edge
            .filter(|&old_entry_edge| new_entry_edge != Some(old_entry_edge.to_opposite()))
            .or(new_entry_edge);
        if !self.scenario_options.removes_crossed_defences {
            return;
        }
        let is_defence_crossed = |defence: &mut FieldDefence| {
            let (defence_shape, is_unit_past_defence) = (
                defence.get_shape(),
                get_defence_entry_edge(defence)
                    .to_direction_vector()
                    .dot(moved_unit.position - defence.position)
                    < 0,
            );
            is_unit_past_defence
                && move_path.intersects(&defence_shape)
                && !(defence.is_area_defence() && unit_base.overlaps(&defence_shape))
        };
        state.defences.extract_if(.., is_defence_crossed).for_each(|removed_defence| {
            emit_event(Event::DefenceRemoved {
                defence_name: removed_defence.name,
                crossed_by: moved_unit.name,
            })
        });
    }

    /// A lone General in an enemy's path joins a unit that he can reach, or is lost (BQ18).
    fn resolve_general_overrun(
        &self,
        state: &mut State,
        unit_index: UnitIndex,
        move_path: &MovePath,
        emit_event: &mut impl FnMut(Event),
    ) {
        let (battle_view, general_side, attacker_name) = (
            self.make_view(state),
            state.units[unit_index].side.get_enemy(),
            state.units[unit_index].name,
        );
        let Some(general_index) = state.find_general_index(general_side).filter(|&general_index| {
            state.units[general_index].joined_unit_name.is_none()
                && move_path.intersects(&battle_view.get_base_shape(general_index))
        }) else {
            return;
        };
        let escape_moves =
            state.iter_side_troops(general_side).filter_map(|(host_index, host_unit)| {
                Some((
                    host_unit,
                    battle_view.plan_general_join(general_index, host_index, |_| true).ok()?,
                ))
            });
        let best_escape_move = escape_moves.min_by_key(|(host_unit, resolved_move)| {
            (
                state.units[general_index].preferred_refuge_unit_name != Some(host_unit.name),
                resolved_move.distance,
            )
        });
        match best_escape_move
            .map(|(host_unit, resolved_move)| (host_unit.name, resolved_move.end_pose))
        {
            Some((host_name, host_pose)) => {
                state.set_pose(general_index, host_pose);
                state.units[general_index].joined_unit_name = Some(host_name);
                emit_event(Event::GeneralJoined {
                    side: general_side,
                    host_unit_name: host_name,
                    overrun_by: Some(attacker_name),
                });
            }
            None => {
                state.units[general_index].mark_lost();
                emit_event(Event::GeneralLost {
                    side: general_side,
                    overrun_by: Some(attacker_name),
                });
            }
        }
    }
}

impl ResolvedMove {
    pub fn is_plain_move(&self) -> bool {
        self.kind == MoveKind::PlainMove
    }
}
