//! The short form of each order.

use std::fmt;

use crate::input::Keyword;
use crate::rules::{Identifier, InchesDisplay, Length};
use crate::rulesets::trial_by_battle::model::{
    FireFallback, FireOrder, MoveOrder, MoveTarget, Order, UnitAction,
};

impl fmt::Display for MoveTarget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Direction(target_direction) => f.write_str(target_direction.name()),
            Self::Point(point) => point.fmt(f),
            Self::Named(target_name) => target_name.fmt(f),
        }
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let format_length = |ordered_distance: &Option<Length>| {
            ordered_distance
                .map(|ordered_distance| format!(" by {}", InchesDisplay(ordered_distance)))
                .unwrap_or_default()
        };
        match self {
            Self::Stand => f.write_str("stand"),
            Self::Advance(ordered_distance) => {
                write!(f, "advance{}", format_length(ordered_distance))
            }
            Self::Retire(ordered_distance) => {
                write!(f, "retire{}", format_length(ordered_distance))
            }
            Self::ToPoint(destination) => write!(f, "go to {destination}"),
            Self::Toward { move_target, max_distance } => {
                write!(f, "move toward {move_target}{}", format_length(max_distance))
            }
            Self::Charge(target_name) => write!(f, "charge {target_name}"),
            Self::GeneralJoinUnit(host_name) => write!(f, "join {host_name}"),
        }
    }
}

impl fmt::Display for FireOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_hold_fire() {
            return f.write_str("hold fire");
        }
        let hold_or_nearest_keyword =
            self.fallback.map(
                |fire_fallback| {
                    if fire_fallback == FireFallback::Hold { "hold" } else { "nearest" }
                },
            );
        let target_preferences: Vec<_> = self
            .target_names
            .iter()
            .map(Identifier::as_str)
            .chain(hold_or_nearest_keyword)
            .collect();
        write!(f, "shoot {}", target_preferences.join(" else "))
    }
}

impl fmt::Display for UnitAction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let action_clauses = [
            self.move_order.map(|move_order| move_order.to_string()),
            self.facing_target.map(|facing_target| format!("face {facing_target}")),
            self.fire_order.as_ref().map(FireOrder::to_string),
        ];
        f.write_str(&action_clauses.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.primary_action.fmt(f)?;
        self.alternative_action
            .iter()
            .try_for_each(|alternative_action| write!(f, ", otherwise {alternative_action}"))
    }
}
