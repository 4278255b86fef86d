//! Deployment (BQ20, BQ29). Everything starts where the scenario puts it, and orders move it.

use crate::input::Diagnostic;
use crate::rules::{Bounds, Facing, INCH, Length, Point, Shape, SideColor};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    MoveOrder, MoveTarget, Order, OrderError, Orders, Pose, State, Unit, UnitAction, UnitIndex,
};

impl TrialByBattle {
    /// Returns the area where `side` may deploy its units or, if `is_for_defences`, its own half.
    pub fn get_deployment_zone(&self, side: SideColor, is_for_defences: bool) -> Bounds {
        let table_north_east_corner = self.get_table_bounds().max_corner;
        let zone_depth = if is_for_defences {
            table_north_east_corner.y / 2
        } else {
            (self.scenario_options.deployment_depth as Length * INCH)
                .min(table_north_east_corner.y / 2)
        };
        match side {
            SideColor::Red => Bounds::from_corners(
                Point::ZERO,
                Point { y: zone_depth, ..table_north_east_corner },
            ),
            SideColor::Blue => Bounds::from_corners(
                Point { x: 0, y: table_north_east_corner.y - zone_depth },
                table_north_east_corner,
            ),
        }
    }

    /// Applies one `unit_order`. Overlaps are checked only after all orders are applied.
    pub fn apply_deployment_order(
        &self,
        state: &mut State,
        side: SideColor,
        unit_order: &Order,
    ) -> Result<(), OrderError> {
        let get_ordered_pose =
            |old_pose: Pose| match (&unit_order.primary_action, &unit_order.alternative_action) {
                (
                    &UnitAction {
                        move_order:
                            move_order @ (None | Some(MoveOrder::ToPoint(_) | MoveOrder::Stand)),
                        facing_target: facing_target @ (None | Some(MoveTarget::Direction(_))),
                        fire_order: None,
                    },
                    None,
                ) => Ok(Pose {
                    position: if let Some(MoveOrder::ToPoint(ordered_position)) = move_order {
                        ordered_position
                    } else {
                        old_pose.position
                    },
                    facing: if let Some(MoveTarget::Direction(ordered_facing)) = facing_target {
                        ordered_facing
                    } else {
                        old_pose.facing
                    },
                }),
                _ => Err(OrderError::NotADeploymentOrder),
            };
        let validate_piece_in_zone = |piece_shape: Shape, is_defence| {
            let deployment_zone = self.get_deployment_zone(side, is_defence);
            (piece_shape.bounds.min_corner.y >= deployment_zone.min_corner.y
                && piece_shape.bounds.max_corner.y <= deployment_zone.max_corner.y)
                .then_some(())
                .ok_or(OrderError::OutsideDeploymentZone {
                    min_y: deployment_zone.min_corner.y,
                    max_y: deployment_zone.max_corner.y,
                })
        };
        if let Some(ordered_defence) = state
            .defences
            .iter_mut()
            .find(|defence| defence.name == unit_order.unit_name && defence.side == side)
        {
            Pose { position: ordered_defence.position, facing: ordered_defence.facing } =
                get_ordered_pose(Pose {
                    position: ordered_defence.position,
                    facing: ordered_defence.facing,
                })?;
            return validate_piece_in_zone(ordered_defence.get_shape(), true);
        }
        let unit_index = state
            .find_unit_index(side, unit_order.unit_name)
            .filter(|&unit_index| !state.units[unit_index].is_lost)
            .ok_or(OrderError::UnknownName(unit_order.unit_name))?;
        state.units[unit_index].check_on_table()?;
        if let (true, Some(MoveOrder::GeneralJoinUnit(host_name))) =
            (state.units[unit_index].is_general(), unit_order.primary_action.move_order)
        {
            let host_pose = state.units
                [self.make_view(state).find_troop_index_by_name(side, host_name)?]
            .get_pose();
            state.units[unit_index].joined_unit_name = Some(host_name);
            state.set_pose(unit_index, host_pose);
            return Ok(());
        }
        let new_pose = get_ordered_pose(state.units[unit_index].get_pose())?;
        if new_pose != state.units[unit_index].get_pose() {
            state.units[unit_index].joined_unit_name = None;
            state.set_pose(unit_index, new_pose);
            return validate_piece_in_zone(self.make_view(state).get_base_shape(unit_index), false);
        }
        Ok(())
    }

    /// Places the units at `unplaced_indices` in their side's zone, from its front and centre
    /// outward. One with no room is left off the table, and is later reported as a placement error.
    pub fn deploy_automatically(&self, state: &mut State, unplaced_indices: &[UnitIndex]) {
        unplaced_indices.iter().for_each(|&unit_index| state.units[unit_index].is_lost = true);
        for &unit_index in unplaced_indices {
            let (battle_view, deploying_unit) = (self.make_view(state), state.units[unit_index]);
            let (deployment_zone, forward_facing) = (
                self.get_deployment_zone(deploying_unit.side, false),
                get_initial_facing(deploying_unit.side),
            );
            let zone_front_centre = deployment_zone.get_centre()
                + forward_facing.to_vector_of_length(
                    (deployment_zone.max_corner.y - deployment_zone.min_corner.y) / 2 - INCH,
                );
            let column_offsets =
                (0..deployment_zone.max_corner.x / (5 * INCH) + 2).map(|column_index| {
                    (column_index / 2 * 5 * INCH + 5 * INCH / 2)
                        * if column_index % 2 == 0 { -1 } else { 1 }
                });
            let centre_of_each_row =
                (0..deployment_zone.max_corner.y / (3 * INCH) + 1).map(|row_index| {
                    zone_front_centre - forward_facing.to_vector_of_length(row_index * 3 * INCH)
                });
            let mut candidate_poses = centre_of_each_row.flat_map(|row_centre| {
                column_offsets.clone().map(move |column_offset| Pose {
                    position: row_centre
                        + forward_facing.rotate_clockwise(2).to_vector_of_length(column_offset),
                    facing: deploying_unit.facing,
                })
            });
            let is_pose_available = |&pose: &Pose| {
                battle_view.get_base_shape_at(unit_index, pose).bounds.is_inside(deployment_zone)
                    && battle_view.check_unit_fits(unit_index, pose).is_ok()
            };
            let general_pose = Pose {
                position: zone_front_centre - forward_facing.to_vector_of_length(2 * INCH),
                ..deploying_unit.get_pose()
            };
            let available_pose = Some(general_pose)
                .filter(|pose| deploying_unit.is_general() && is_pose_available(pose))
                .or_else(|| candidate_poses.find(is_pose_available));
            state.units[unit_index] = Unit {
                position: available_pose.map_or(Point::ZERO, |pose| pose.position),
                is_lost: false,
                ..deploying_unit
            };
        }
    }

    /// Returns the placement errors of `state`, after all of `orders` have been applied.
    pub fn list_deployment_diagnostics(
        &self,
        state: &State,
        side: SideColor,
        orders: &Orders,
    ) -> Vec<Diagnostic> {
        let find_line_number = |piece_name| {
            orders
                .unit_orders
                .iter()
                .find(|unit_order| unit_order.unit_name == piece_name)
                .map_or(0, |unit_order| unit_order.line_number)
        };
        let mut placement_errors = self.make_view(state).list_placement_errors();
        // Two units that overlap are one error, which is attributed to the one that was moved.
        if placement_errors.iter().any(|&(piece_side, piece_name, _)| {
            piece_side == side && find_line_number(piece_name) > 0
        }) {
            placement_errors.retain(|&(piece_side, piece_name, _)| {
                piece_side == side && find_line_number(piece_name) > 0
            });
        }
        placement_errors
            .into_iter()
            .map(|(_, piece_name, placement_error)| {
                Diagnostic::new(
                    find_line_number(piece_name),
                    placement_error.to_placement_error(piece_name),
                )
            })
            .collect()
    }
}

/// Returns the direction that the units of `side` face by default.
pub fn get_initial_facing(side: SideColor) -> Facing {
    if side == SideColor::Red { Facing::North } else { Facing::South }
}
