//! Resolves an ordered action into a concrete move in the current state.

use super::movement::FinalFacing;
use super::resolved_move::ResolvedMove;
use crate::rules::{Facing, INCH, Identifier, Length, Point, SideColor};
use crate::rulesets::trial_by_battle::model::{
    MoveOrder, MoveTarget, OrderError, UnitAction, UnitIndex, View,
};

/// Longer than any valid length in an order.
const UNLIMITED_LENGTH: Length = 1000 * INCH;

impl View<'_> {
    /// Returns the index of the troop of `side` called `unit_name`.
    pub fn find_troop_index_by_name(
        self,
        side: SideColor,
        unit_name: Identifier,
    ) -> Result<UnitIndex, OrderError> {
        let unit_index = self
            .state
            .find_unit_index(side, unit_name)
            .ok_or(OrderError::UnknownName(unit_name))?;
        match self.get_unit(unit_index) {
            named_unit if let Err(off_table_error) = named_unit.check_on_table() => {
                Err(off_table_error)
            }
            named_unit if named_unit.is_general() => Err(OrderError::GeneralIsNotTargetable),
            _ => Ok(unit_index),
        }
    }

    /// Returns the position of `move_target`, as seen by the unit at `unit_index`.
    fn resolve_target_position(
        self,
        unit_index: UnitIndex,
        move_target: MoveTarget,
    ) -> Result<Point, OrderError> {
        let (acting_unit, target_name) = match move_target {
            MoveTarget::Direction(direction) => {
                return Ok(self.get_unit(unit_index).position
                    + direction.to_vector_of_length(UNLIMITED_LENGTH));
            }
            MoveTarget::Point(target_point) => return Ok(target_point),
            MoveTarget::Named(target_name) => (self.get_unit(unit_index), target_name),
        };
        let feature_position = self
            .rules
            .terrain_features
            .iter()
            .find(|terrain_feature| terrain_feature.name == target_name)
            .map(|terrain_feature| terrain_feature.get_centre_rounded_toward(acting_unit.position));
        let feature_or_defence_position = feature_position.or_else(|| {
            self.state
                .defences
                .iter()
                .find(|defence| defence.name == target_name)
                .map(|defence| defence.position)
        });
        let named_unit = self
            .state
            .find_unit_index(acting_unit.side, target_name)
            .or(self.state.find_unit_index(acting_unit.side.get_enemy(), target_name))
            .map(|named_unit_index| self.get_unit(named_unit_index));
        match named_unit {
            Some(named_unit) if let Err(off_table_error) = named_unit.check_on_table() => {
                Err(off_table_error)
            }
            _ => named_unit
                .map(|named_unit| named_unit.position)
                .or(feature_or_defence_position)
                .ok_or(OrderError::UnknownName(target_name)),
        }
    }

    pub fn resolve_final_facing(
        self,
        unit_index: UnitIndex,
        facing_target: Option<MoveTarget>,
    ) -> Result<Option<FinalFacing>, OrderError> {
        let convert_target_to_facing = |move_target| match move_target {
            MoveTarget::Direction(direction) => Ok(FinalFacing::Fixed(direction)),
            _ => {
                self.resolve_target_position(unit_index, move_target).map(FinalFacing::TowardPoint)
            }
        };
        facing_target.map(convert_target_to_facing).transpose()
    }

    /// Returns the move that `action` resolves to, or `None` if the unit does not move.
    ///
    /// # Errors
    /// If `action` is illegal.
    pub fn resolve_action(
        self,
        unit_index: UnitIndex,
        action: &UnitAction,
    ) -> Result<Option<ResolvedMove>, OrderError> {
        let (acting_unit, enemy_side) =
            (self.get_unit(unit_index), self.get_unit(unit_index).side.get_enemy());
        if self.state.is_in_melee(unit_index) {
            return match (action.move_order, action.facing_target) {
                (None, None) => Ok(self.plan_default_turn_to_attacker(unit_index)),
                (Some(MoveOrder::Stand), None) => Ok(None),
                (None | Some(MoveOrder::Stand), Some(facing_target)) => {
                    let mut attacking_enemies = self.state.iter_attackers(unit_index);
                    let attacker_to_face = attacking_enemies.find(|(_, attacking_unit)| {
                        [
                            MoveTarget::Named(attacking_unit.name),
                            MoveTarget::Direction(attacking_unit.facing.to_opposite()),
                        ]
                        .contains(&facing_target)
                    });
                    self.plan_turn_to_attacker(
                        unit_index,
                        attacker_to_face.ok_or_else(|| self.make_melee_lock_error(unit_index))?.0,
                    )
                    .map(Some)
                }
                _ => Err(self.make_melee_lock_error(unit_index)),
            };
        }
        let final_facing = self.resolve_final_facing(unit_index, action.facing_target)?;
        let plan_straight_move = |direction: Facing,
                                  ordered_distance: Option<Length>,
                                  default_facing: FinalFacing| {
            match ordered_distance {
                Some(ordered_distance) if !(1..UNLIMITED_LENGTH).contains(&ordered_distance) => {
                    Err(OrderError::InvalidMoveDistance)
                }
                Some(ordered_distance) => self
                    .plan_exact_move(
                        unit_index,
                        direction.to_vector_of_length(ordered_distance),
                        final_facing.unwrap_or(default_facing),
                    )
                    .map(Some),
                None => Ok(self.find_longest_move(
                    unit_index,
                    direction.to_direction_vector(),
                    UNLIMITED_LENGTH,
                    final_facing.unwrap_or(default_facing),
                )),
            }
        };
        let resolved_move = match action.move_order {
            None | Some(MoveOrder::Stand) => match final_facing {
                Some(FinalFacing::Fixed(facing)) if facing == acting_unit.facing => None,
                Some(FinalFacing::TowardPoint(point_to_face))
                    if Facing::from_vector(point_to_face - acting_unit.position)
                        == Some(acting_unit.facing) =>
                {
                    None
                }
                _ => final_facing
                    .map(|final_facing| self.plan_exact_move(unit_index, Point::ZERO, final_facing))
                    .transpose()?,
            },
            Some(MoveOrder::Advance(ordered_distance)) => plan_straight_move(
                acting_unit.facing,
                ordered_distance,
                FinalFacing::TravelDirection,
            )?,
            Some(MoveOrder::Retire(ordered_distance)) => plan_straight_move(
                acting_unit.facing.to_opposite(),
                ordered_distance,
                FinalFacing::Fixed(acting_unit.facing),
            )?,
            Some(MoveOrder::Toward {
                move_target: MoveTarget::Direction(direction),
                max_distance,
            }) => plan_straight_move(direction, max_distance, FinalFacing::TravelDirection)?,
            Some(MoveOrder::Toward { move_target, max_distance }) => self.plan_move_toward(
                unit_index,
                self.resolve_target_position(unit_index, move_target)?,
                max_distance.unwrap_or(UNLIMITED_LENGTH).clamp(0, UNLIMITED_LENGTH),
                final_facing,
            ),
            Some(MoveOrder::ToPoint(destination)) => Some(self.plan_exact_move(
                unit_index,
                destination - acting_unit.position,
                final_facing.unwrap_or(FinalFacing::TravelDirection),
            )?),
            Some(MoveOrder::Charge(_) | MoveOrder::GeneralJoinUnit(_))
                if final_facing.is_some() =>
            {
                return Err(OrderError::FacingWithChargeOrJoin);
            }
            Some(MoveOrder::Charge(_)) if acting_unit.is_general() => {
                return Err(OrderError::CannotFight);
            }
            Some(MoveOrder::Charge(target_name)) => Some(self.plan_charge(
                unit_index,
                self.find_troop_index_by_name(enemy_side, target_name)?,
            )?),
            Some(MoveOrder::GeneralJoinUnit(_)) if !acting_unit.is_general() => {
                return Err(OrderError::NotAGeneral);
            }
            Some(MoveOrder::GeneralJoinUnit(host_name))
                if acting_unit.joined_unit_name == Some(host_name) =>
            {
                None
            }
            Some(MoveOrder::GeneralJoinUnit(host_name)) => Some(self.plan_general_join(
                unit_index,
                self.find_troop_index_by_name(acting_unit.side, host_name)?,
                |_| false,
            )?),
        };
        // A General has no front, so turning on the spot does not take him from his unit.
        Ok(resolved_move.filter(|resolved_move| {
            resolved_move.distance > 0
                || !resolved_move.is_plain_move()
                || (resolved_move.end_pose != acting_unit.get_pose() && !acting_unit.is_general())
        }))
    }

    /// Returns the name of what is directly in the path of a unit that was to go as far as it could,
    /// if `resolved_move` is less than half its move allowance.
    pub fn find_obstacle_name(
        self,
        unit_index: UnitIndex,
        action: &UnitAction,
        resolved_move: Option<&ResolvedMove>,
    ) -> Option<Identifier> {
        let (moving_unit, distance_moved) = (
            self.get_unit(unit_index),
            resolved_move.map_or(0, |resolved_move| resolved_move.distance),
        );
        let move_direction = match action
            .move_order
            .filter(|_| distance_moved < self.get_unit_type(unit_index).move_allowance / 2)?
        {
            MoveOrder::Advance(None) => moving_unit.facing.to_direction_vector(),
            MoveOrder::Retire(None) => moving_unit.facing.to_opposite().to_direction_vector(),
            MoveOrder::Toward { move_target, max_distance: None } => {
                self.resolve_target_position(unit_index, move_target).ok()? - moving_unit.position
            }
            _ => return None,
        };
        match self.plan_exact_move(
            unit_index,
            move_direction.with_length(distance_moved + INCH / 5),
            FinalFacing::TravelDirection,
        ) {
            Err(
                OrderError::BlockedByUnit(obstacle_name)
                | OrderError::TooCloseToEnemy(obstacle_name)
                | OrderError::ImpassableTerrain { feature_name: obstacle_name, .. },
            ) => Some(obstacle_name),
            _ => None,
        }
    }

    /// Returns as much of `planned_move` as is still legal.
    pub fn plan_partial_move(
        self,
        unit_index: UnitIndex,
        action: &UnitAction,
        planned_move: &ResolvedMove,
    ) -> Option<ResolvedMove> {
        if self.state.is_in_melee(unit_index) {
            return self.plan_default_turn_to_attacker(unit_index);
        }
        let goal_position = match action.move_order {
            Some(MoveOrder::Charge(target_name) | MoveOrder::GeneralJoinUnit(target_name)) => {
                self.resolve_target_position(unit_index, MoveTarget::Named(target_name)).ok()?
            }
            _ => planned_move.end_pose.position,
        };
        let vector_to_goal = goal_position - self.get_unit(unit_index).position;
        let final_facing = if planned_move.is_plain_move() {
            FinalFacing::Fixed(planned_move.end_pose.facing)
        } else {
            FinalFacing::TravelDirection
        };
        self.find_longest_move(unit_index, vector_to_goal, vector_to_goal.length(), final_facing)
    }
}
