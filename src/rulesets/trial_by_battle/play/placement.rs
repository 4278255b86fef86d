//! Checks that each unit and defence of a position can stand where it does.

use crate::rules::{Identifier, Length, SideColor};
use crate::rulesets::trial_by_battle::model::{BaseFace, OrderError, UnitIndex, View};

/// Bases nearer than this are in contact, so that positions can be written to two decimals.
const CONTACT_DISTANCE_TOLERANCE: Length = 5;

impl View<'_> {
    /// Returns an error for each unit or defence whose position is illegal.
    pub fn list_placement_errors(self) -> Vec<(SideColor, Identifier, OrderError)> {
        let surviving_units = self
            .state
            .units
            .iter()
            .enumerate()
            .filter(|(_, candidate_unit)| !candidate_unit.is_lost);
        let errors_of_all_units = surviving_units.filter_map(|(unit_index, surviving_unit)| {
            Some((
                surviving_unit.side,
                surviving_unit.name,
                self.check_unit_placement(unit_index).err()?,
            ))
        });
        let off_table_defences =
            self.state.defences.iter().filter(|defence| {
                !defence.get_shape().bounds.is_inside(self.rules.get_table_bounds())
            });
        errors_of_all_units
            .chain(
                off_table_defences
                    .map(|defence| (defence.side, defence.name, OrderError::OffTable)),
            )
            .collect()
    }

    fn check_unit_placement(self, unit_index: UnitIndex) -> Result<(), OrderError> {
        let checked_unit = self.get_unit(unit_index);
        if let Some(host_name) = checked_unit.joined_unit_name {
            let host_index = match self.state.find_unit_index(checked_unit.side, host_name) {
                Some(host_index)
                    if host_index != unit_index && checked_unit.arrival_round.is_some() =>
                {
                    host_index
                }
                _ => self.find_troop_index_by_name(checked_unit.side, host_name)?,
            };
            let host_unit = self.get_unit(host_index);
            if host_unit.arrival_round != checked_unit.arrival_round {
                return Err(OrderError::GeneralArrivalMismatch(host_name));
            }
            let is_at_host = !host_unit.is_lost && host_unit.position == checked_unit.position;
            return is_at_host.then_some(()).ok_or(OrderError::NotInBaseContact(host_name));
        }
        self.check_unit_fits(unit_index, checked_unit.get_pose())?;
        let Some(enemy_name) = checked_unit.melee_opponent_name else { return Ok(()) };
        let melee_opponent_index =
            self.find_troop_index_by_name(checked_unit.side.get_enemy(), enemy_name)?;
        let (melee_opponent, front_edge) =
            (self.get_unit(melee_opponent_index), self.get_base_shape(unit_index).get_front_edge());
        let enemy_face = BaseFace::from_attack(melee_opponent.facing, checked_unit.facing);
        let is_squared_up =
            melee_opponent.facing.count_rotation_steps_to(checked_unit.facing).is_multiple_of(2)
                && front_edge.is_within_distance(
                    CONTACT_DISTANCE_TOLERANCE,
                    &self.get_base_shape(melee_opponent_index),
                );
        let face_occupant = self.state.iter_attackers(melee_opponent_index).find(
            |&(attacker_index, attacking_unit)| {
                attacker_index != unit_index && attacking_unit.facing == checked_unit.facing
            },
        );
        match face_occupant {
            _ if !is_squared_up
                || (enemy_face == BaseFace::Front)
                    != (melee_opponent.melee_opponent_name == Some(checked_unit.name)) =>
            {
                Err(OrderError::NotInBaseContact(enemy_name))
            }
            Some((_, face_occupant)) => Err(OrderError::FaceOccupied {
                target_name: enemy_name,
                target_face: enemy_face,
                occupant_name: face_occupant.name,
            }),
            None => Ok(()),
        }
    }
}
