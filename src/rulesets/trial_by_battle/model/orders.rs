//! One turn's orders as a player submitted them.

use serde::{Deserialize, Serialize};

use crate::format::is_default;
use crate::rules::{Facing, Identifier, Length, Point};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Orders {
    /// The unit that the General flees to from now on, if he is overrun.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "refuge")]
    pub general_refuge_unit_name: Option<Identifier>,
    /// In execution order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "units")]
    pub unit_orders: Vec<Order>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    #[serde(rename = "do")]
    pub primary_action: UnitAction,
    /// What to do if earlier dice have made the move impossible.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "otherwise")]
    pub alternative_action: Option<UnitAction>,
    /// A unit or, while deploying, a defence.
    #[serde(rename = "unit")]
    pub unit_name: Identifier,
    #[serde(skip)]
    pub line_number: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnitAction {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "face")]
    pub facing_target: Option<MoveTarget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "fire")]
    pub fire_order: Option<FireOrder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "go")]
    pub move_order: Option<MoveOrder>,
}

impl UnitAction {
    pub fn from_move(move_order: MoveOrder) -> Self {
        Self { move_order: Some(move_order), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoveOrder {
    /// The unit does not move, nor turn to an attacker.
    Stand,
    /// Without a length, as far as it can.
    Advance(#[serde(with = "optional_length_serde")] Option<Length>),
    /// The unit moves backward and keeps its facing.
    Retire(#[serde(with = "optional_length_serde")] Option<Length>),
    #[serde(rename = "to")]
    ToPoint(Point),
    /// As far as it can, up to `max_distance`. Toward a direction, `max_distance` is exact.
    Toward {
        #[serde(rename = "mark")]
        move_target: MoveTarget,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "most")]
        max_distance: Option<Length>,
    },
    Charge(Identifier),
    #[serde(rename = "join")]
    GeneralJoinUnit(Identifier),
}

/// Something to face or to move toward.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoveTarget {
    #[serde(rename = "way")]
    Direction(Facing),
    Point(Point),
    /// A unit, a feature or a defence.
    Named(Identifier),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FireOrder {
    /// Targets in order of preference.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "at")]
    pub target_names: Vec<Identifier>,
    #[serde(rename = "else", skip_serializing_if = "is_default")]
    pub fallback: Option<FireFallback>,
}

/// What a unit does when it can shoot none of its targets. With no fallback it shoots the nearest,
/// but must be able to shoot one of its listed targets when the orders are checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FireFallback {
    Nearest,
    Hold,
}

impl Order {
    /// Creates a generated order, with no alternative and no line number.
    pub fn from_action(unit_name: Identifier, primary_action: UnitAction) -> Self {
        Self { unit_name, primary_action, alternative_action: None, line_number: 0 }
    }
}

impl FireOrder {
    pub fn is_hold_fire(&self) -> bool {
        self.target_names.is_empty() && self.fallback == Some(FireFallback::Hold)
    }
}

/// A game file has no `null`, so `None` (as far as it can) is stored as 0, an invalid length.
mod optional_length_serde {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Length;

    pub fn serialize<S: Serializer>(
        optional_distance: &Option<Length>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(optional_distance.unwrap_or(0))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Length>, D::Error> {
        Length::deserialize(deserializer).map(|stored_distance| {
            Some(stored_distance).filter(|&stored_distance| stored_distance != 0)
        })
    }
}
