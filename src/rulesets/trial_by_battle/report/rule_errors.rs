//! The message, hint and rule number for each way in which a unit can break the rules.

use std::fmt;

use crate::input::{DomainErrorKind, Keyword};
use crate::rules::{InchesDisplay, round_up_to_tenth_inch};
use crate::rulesets::trial_by_battle::model::{
    MoveOrder, MoveTarget, OrderError, RejectedInputKind, SlowdownCause, TerrainAccess,
    UnitOrderOrPlacementError,
};

impl UnitOrderOrPlacementError {
    fn get_move_order(&self) -> Option<MoveOrder> {
        if let RejectedInputKind::Order(move_order) = self.rejected_input_kind {
            move_order
        } else {
            None
        }
    }

    /// Returns the start of a move order that can take a length, if this is about one.
    fn format_move_order_prefix(&self) -> Option<String> {
        match self.get_move_order()? {
            MoveOrder::Advance(_) => Some("advance".into()),
            MoveOrder::Retire(_) => Some("retire".into()),
            MoveOrder::Toward { move_target: MoveTarget::Direction(move_direction), .. } => {
                Some(format!("move {}", move_direction.name()))
            }
            _ => None,
        }
    }
}

impl fmt::Display for UnitOrderOrPlacementError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use OrderError::*;
        write!(f, "`{}`: ", self.unit_name)?;
        match self.order_error {
            UnknownName(piece_name) => write!(f, "there is no `{piece_name}` that fits this order"),
            UnitLost(piece_name) => write!(f, "`{piece_name}` is no longer on the table"),
            GeneralArrivalMismatch(host_name) => write!(
                f,
                "he is with `{host_name}`, so his `arrives` must be the same as that unit's"
            ),
            UnitNotArrived { unit_name, arrival_round } => {
                write!(f, "`{unit_name}` is not on the table until round {arrival_round}")
            }
            UnitOrderedTwice => f.write_str("it already has an order"),
            InvalidMoveDistance => f.write_str("that is no length to move"),
            AlternativeWithoutMove => {
                f.write_str("`otherwise` is for a move that is blocked, and there is no move here")
            }
            GeneralAlreadyMoved => f.write_str("he has already moved with his unit"),
            MoveTooLong { required_distance, unit_type_name, max_distance, slowdown_cause } => {
                match self.get_move_order() {
                    Some(
                        MoveOrder::Charge(target_name) | MoveOrder::GeneralJoinUnit(target_name),
                    ) => write!(f, "`{target_name}`")?,
                    _ => f.write_str("that")?,
                }
                let (required_inches, max_inches) =
                    (round_up_to_tenth_inch(required_distance), InchesDisplay(max_distance));
                write!(
                    f,
                    " is {required_inches} inches away; {} move {max_inches}",
                    unit_type_name.to_title_case()
                )?;
                match slowdown_cause {
                    None => Ok(()),
                    Some(SlowdownCause::Terrain(feature_name)) => {
                        write!(f, " when they touch `{feature_name}`")
                    }
                    Some(SlowdownCause::Turning) => f.write_str(" when they turn"),
                    Some(SlowdownCause::AboutFace) => f.write_str(" when they turn about"),
                    Some(SlowdownCause::PivotsExceed90Degrees) => {
                        f.write_str(" when their turns add up to more than 90°")
                    }
                }
            }
            ChargeTooLong { target_name, required_distance, move_allowance } => write!(
                f,
                "it would go {} inches to stand square against `{target_name}`, more than an inch \
                 beyond its move of {}",
                round_up_to_tenth_inch(required_distance),
                InchesDisplay(move_allowance)
            ),
            OffTable => f.write_str("its base would be off the table"),
            ImpassableTerrain { feature_name, terrain_access } => write!(
                f,
                "its base would touch `{feature_name}`, which it cannot enter (its terrain is {}, \
                 counting any General)",
                terrain_access.name()
            ),
            BlockedByUnit(other_unit_name) => {
                write!(f, "its base would overlap `{other_unit_name}`")
            }
            TooCloseToEnemy(enemy_name) => {
                write!(f, "it would end less than an inch from `{enemy_name}`")
            }
            LockedInMelee { enemy_name, .. } => {
                write!(f, "it is locked in melee with `{enemy_name}`")
            }
            NoRoomToTurn(attacker_name) => {
                write!(f, "it has no room to turn and face `{attacker_name}`")
            }
            CannotFight => f.write_str("it cannot fight on its own account, so cannot charge"),
            GeneralIsNotTargetable => {
                f.write_str("a General is not a unit to charge, shoot or join")
            }
            NotAGeneral => f.write_str("only the General can join a unit"),
            FacingWithChargeOrJoin => f.write_str(
                "a unit that charges, or a General who joins one, cannot choose a facing",
            ),
            OutOfArc { target_name, direction_to_target, .. } => {
                write!(
                    f,
                    "`{target_name}` is to its {}, more than 45° from ahead",
                    direction_to_target.name()
                )
            }
            FaceOccupied { target_name, target_face, occupant_name } => write!(
                f,
                "it would meet the {} of `{target_name}`, where `{occupant_name}` already stands",
                target_face.name()
            ),
            NoRoomOnFace { target_name, target_face } => {
                write!(
                    f,
                    "it has no room to stand against the {} of `{target_name}`",
                    target_face.name()
                )
            }
            NoMissileWeapon => f.write_str("it has nothing to shoot with"),
            Reloading => f.write_str("it fired in its last turn, and is reloading"),
            ShootingAfterMove => f.write_str("it cannot shoot in a turn when it moves or turns"),
            InMelee(unit_name) => {
                write!(f, "`{unit_name}` is in a melee, and nobody shoots into or out of one")
            }
            OutOfRange { target_name, target_distance, shooter_type_name, max_range } => {
                let (distance_in_inches, range_in_inches) =
                    (round_up_to_tenth_inch(target_distance), InchesDisplay(max_range));
                write!(
                    f,
                    "`{target_name}` is {distance_in_inches} inches away; {} shoot {range_in_inches}",
                    shooter_type_name.to_title_case()
                )
            }
            SightBlocked { target_name, blocker_name } => {
                write!(f, "`{blocker_name}` blocks its sight of `{target_name}`")
            }
            NotADeploymentOrder => f.write_str("this turn is for deployment"),
            OutsideDeploymentZone { min_y, max_y } => write!(
                f,
                "all of it must be from {} to {} inches north",
                InchesDisplay(min_y),
                InchesDisplay(max_y)
            ),
            NotInBaseContact(other_unit_name) => {
                write!(f, "it is not square against `{other_unit_name}`")
            }
        }
    }
}

impl DomainErrorKind for UnitOrderOrPlacementError {
    fn get_hint(&self) -> Option<String> {
        use OrderError::*;
        let is_placement_error =
            matches!(self.rejected_input_kind, RejectedInputKind::UnitPlacement);
        let hint = match self.order_error {
            ImpassableTerrain { .. } | BlockedByUnit(_) if is_placement_error => {
                "Give it another place; `at` is the centre of its base."
            }
            UnknownName(_) | UnitLost(_) | GeneralIsNotTargetable if is_placement_error => {
                "`with` names a unit of its own side, and `fights` an enemy, that is still on the \
                 table."
            }
            MoveTooLong {
                slowdown_cause:
                    Some(SlowdownCause::AboutFace | SlowdownCause::PivotsExceed90Degrees),
                ..
            } => "Turn now, as with `about face`, and move next turn. To retire is to turn about.",
            MoveTooLong { max_distance: max_distance @ 1.., .. }
                if let Some(move_verb) = self.format_move_order_prefix() =>
            {
                let max_inches = InchesDisplay(max_distance);
                return Some(format!(
                    "Write `{move_verb} {max_inches}`, or just `{move_verb}` to go as far as it can."
                ));
            }
            UnknownName(_)
            | GeneralIsNotTargetable
            | NoRoomOnFace { .. }
            | ChargeTooLong { .. }
            | InMelee(_)
            | OutOfRange { .. } => "`turnseal form` lists what each unit can charge and shoot.",
            GeneralArrivalMismatch(_) => "Leave his `arrives` out, or his `with`.",
            UnitLost(_) | UnitNotArrived { .. } | NoRoomToTurn(_) => "Leave this order out.",
            UnitOrderedTwice => "Put all of it on one line, with commas between the parts.",
            InvalidMoveDistance => "To stay put, write `stand`.",
            AlternativeWithoutMove => {
                "For a second target, write `shoot A else B` or `shoot A else hold`."
            }
            GeneralAlreadyMoved => "Put his order above that unit's.",
            MoveTooLong { .. } | ImpassableTerrain { .. } | NotAGeneral => {
                "`move toward` finds a legal way, and goes as far as it can."
            }
            OffTable | OutsideDeploymentZone { .. } => {
                "Positions are of a base's centre, so leave room for half of it."
            }
            BlockedByUnit(_) => {
                "A unit turns to its course before it moves, and needs room for that too. Orders \
                 are carried out from the top, so move the other first, or use `move toward`."
            }
            TooCloseToEnemy(_) => "Stop short, or `charge`.",
            LockedInMelee { can_turn: true, .. } => {
                "It can only `face` an attacker, which it does unless told to `stand`."
            }
            LockedInMelee { can_turn: false, .. } => "It fights without orders.",
            CannotFight => "Guns shoot, and a General can `join` a unit.",
            FacingWithChargeOrJoin => "Leave `face` out.",
            OutOfArc { .. } => "Turn to `face` it now, and attack next turn.",
            FaceOccupied { .. } => "A face takes one attacker; work round to another.",
            NoMissileWeapon => "Leave `shoot` out.",
            Reloading => "It may move meanwhile, and can fire next turn.",
            ShootingAfterMove => "Choose one of the two.",
            SightBlocked { .. } => "Add `else nearest` to shoot whatever it can.",
            NotADeploymentOrder => {
                "Write `at` and a point, `face` and a compass point, or `join` and a unit for the \
                 General."
            }
            NotInBaseContact(_) => "Put their bases edge to edge, or leave `fights` out.",
        };
        Some(hint.into())
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        use OrderError::*;
        Some(match self.order_error {
            UnknownName(_)
            | UnitLost(_)
            | UnitOrderedTwice
            | InvalidMoveDistance
            | AlternativeWithoutMove
            | NoMissileWeapon => {
                return None;
            }
            MoveTooLong { slowdown_cause: Some(SlowdownCause::Terrain(_)), .. } => "B1",
            MoveTooLong { slowdown_cause: Some(SlowdownCause::Turning), .. } => "B30",
            MoveTooLong {
                slowdown_cause:
                    Some(SlowdownCause::AboutFace | SlowdownCause::PivotsExceed90Degrees),
                ..
            } => "B31",
            UnitNotArrived { .. } | GeneralArrivalMismatch(_) => "BQ43",
            ImpassableTerrain { terrain_access: TerrainAccess::ClearOnly, .. } => "B32",
            OffTable => "BQ1",
            MoveTooLong { slowdown_cause: None, .. } | BlockedByUnit(_) | TooCloseToEnemy(_) => {
                "BQ4"
            }
            FacingWithChargeOrJoin
            | OutOfArc { is_charge: true, .. }
            | FaceOccupied { .. }
            | NoRoomOnFace { .. }
            | ChargeTooLong { .. }
            | NotInBaseContact(_) => "BQ5",
            OutOfArc { is_charge: false, .. } | OutOfRange { .. } | SightBlocked { .. } => "BQ6",
            ShootingAfterMove => "BQ7",
            InMelee(_) => "BQ8",
            LockedInMelee { .. } | NoRoomToTurn(_) => "BQ11",
            ImpassableTerrain { .. } => "BQ14",
            GeneralAlreadyMoved | NotAGeneral => "BQ17",
            GeneralIsNotTargetable => "BQ18",
            NotADeploymentOrder | OutsideDeploymentZone { .. } => "BQ20",
            Reloading => "BQ31",
            CannotFight => "BQ38",
        })
    }
}
