//! The position between two turns.

use serde::{Deserialize, Serialize};

use super::terrain::FieldDefence;
use super::unit_types::GENERAL_NAME;
use crate::format::is_default;
use crate::input::keywords;
use crate::rules::{Facing, Identifier, Point, SideColor};

/// An index into [`State::units`].
pub type UnitIndex = usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub defences: Vec<FieldDefence>,
    /// Whose turn it is.
    #[serde(rename = "next")]
    pub active_side: SideColor,
    /// 0 while the sides deploy.
    #[serde(rename = "round")]
    pub round_number: u32,
    /// Red's and then Blue's, with Generals and lost units among them.
    pub units: Vec<Unit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Unit {
    /// Present until it is on the table (BQ43). Its `position` is then its entry point.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "arrives")]
    pub arrival_round: Option<u32>,
    /// The centre of its base.
    #[serde(rename = "at")]
    pub position: Point,
    /// The edge by which it entered the area defence that it stands in (BQ27).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "entered")]
    pub defence_entry_edge: Option<Facing>,
    pub facing: Facing,
    /// The enemy in melee with its front.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "fights")]
    pub melee_opponent_name: Option<Identifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "lost")]
    pub is_lost: bool,
    pub name: Identifier,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "no-pavises")]
    pub lacks_pavises: bool,
    /// The unit that a General prefers to flee to when overrun.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "refuge")]
    pub preferred_refuge_unit_name: Option<Identifier>,
    /// Whether it fired in its last turn, and so cannot in its next (BQ31).
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "reloading")]
    pub is_reloading: bool,
    pub side: SideColor,
    pub stamina: u8,
    #[serde(rename = "type")]
    pub type_name: Identifier,
    /// The unit that a General has joined.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "with")]
    pub joined_unit_name: Option<Identifier>,
}

/// The position and facing of a base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Point,
    pub facing: Facing,
}

keywords! {
    BaseFace, "a face" { Front = "front", Flank = "flank", Rear = "rear" }
}

impl BaseFace {
    /// Returns the face of the target that an attacker with `attacker_facing` is squared up to.
    pub fn from_attack(target_facing: Facing, attacker_facing: Facing) -> Self {
        match target_facing.count_rotation_steps_to(attacker_facing) {
            4 => Self::Front,
            0 => Self::Rear,
            _ => Self::Flank,
        }
    }
}

impl Unit {
    pub fn is_general(&self) -> bool {
        self.type_name == GENERAL_NAME
    }

    pub fn is_on_table(&self) -> bool {
        !self.is_lost & self.arrival_round.is_none()
    }

    /// Whether it is on the table and is not a General, who never blocks or fights (BQ17).
    pub fn is_troop(&self) -> bool {
        self.is_on_table() && !self.is_general()
    }

    pub fn mark_lost(&mut self) {
        (
            self.is_lost,
            self.stamina,
            self.melee_opponent_name,
            self.joined_unit_name,
            self.defence_entry_edge,
        ) = (true, 0, None, None, None);
    }

    pub fn get_pose(&self) -> Pose {
        Pose { position: self.position, facing: self.facing }
    }
}

impl State {
    pub fn is_deploying(&self) -> bool {
        self.round_number == 0
    }

    /// Names are unique, except that each side's General is `general`.
    pub fn find_unit_index(&self, side: SideColor, unit_name: Identifier) -> Option<UnitIndex> {
        self.units.iter().position(|candidate_unit| {
            candidate_unit.side == side && candidate_unit.name == unit_name
        })
    }

    pub fn iter_troops(&self) -> impl Iterator<Item = (UnitIndex, &Unit)> + Clone {
        self.units.iter().enumerate().filter(|(_, candidate_unit)| candidate_unit.is_troop())
    }

    pub fn iter_side_troops(
        &self,
        side: SideColor,
    ) -> impl Iterator<Item = (UnitIndex, &Unit)> + Clone {
        self.units.iter().enumerate().filter(move |(_, candidate_unit)| {
            candidate_unit.side == side && candidate_unit.is_troop()
        })
    }

    pub fn find_general_index(&self, side: SideColor) -> Option<UnitIndex> {
        self.find_unit_index(side, GENERAL_NAME)
            .filter(|&general_index| self.units[general_index].is_on_table())
    }

    pub fn find_attached_general(&self, unit_index: UnitIndex) -> Option<UnitIndex> {
        self.find_general_index(self.units[unit_index].side).filter(|&general_index| {
            self.units[general_index].joined_unit_name == Some(self.units[unit_index].name)
        })
    }

    /// Returns the enemy on the unit's front.
    pub fn find_melee_opponent(&self, unit_index: UnitIndex) -> Option<UnitIndex> {
        self.find_unit_index(
            self.units[unit_index].side.get_enemy(),
            self.units[unit_index].melee_opponent_name?,
        )
    }

    /// Returns the enemies whose fronts are in contact with the unit.
    pub fn iter_attackers(
        &self,
        unit_index: UnitIndex,
    ) -> impl Iterator<Item = (UnitIndex, &Unit)> {
        let (unit_name, indexed_units) =
            (Some(self.units[unit_index].name), self.units.iter().enumerate());
        indexed_units.filter(move |(_, enemy_unit)| {
            enemy_unit.melee_opponent_name == unit_name && enemy_unit.is_troop()
        })
    }

    pub fn is_in_melee(&self, unit_index: UnitIndex) -> bool {
        self.units[unit_index].melee_opponent_name.is_some()
            || self.iter_attackers(unit_index).next().is_some()
    }

    /// Sets the pose of the unit and of any General who is with it.
    pub fn set_pose(&mut self, unit_index: UnitIndex, Pose { position, facing }: Pose) {
        for moved_unit_index in
            self.find_attached_general(unit_index).into_iter().chain([unit_index])
        {
            (self.units[moved_unit_index].position, self.units[moved_unit_index].facing) =
                (position, facing);
        }
    }

    /// Returns the unit's map label, such as "R3" or "b1". A General is "RG" or "bg".
    pub fn format_map_label(&self, unit_index: UnitIndex) -> String {
        let labelled_unit = &self.units[unit_index];
        let label_number = self.units[..=unit_index]
            .iter()
            .filter(|other_unit| other_unit.side == labelled_unit.side && !other_unit.is_general())
            .count();
        match (labelled_unit.side, labelled_unit.is_general()) {
            (SideColor::Red, true) => "RG".into(),
            (SideColor::Blue, true) => "bg".into(),
            (SideColor::Red, false) => format!("R{label_number}"),
            (SideColor::Blue, false) => format!("b{label_number}"),
        }
    }
}
