//! The errors in scenarios and orders. `report/` has their messages.

use super::orders::MoveOrder;
use super::state::BaseFace;
use super::unit_types::{GENERAL_NAME, TerrainAccess};
use crate::input::Diagnostic;
use crate::rules::{Facing, Identifier, Length, SideColor};

/// Why a unit's move allowance is reduced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlowdownCause {
    Terrain(Identifier),
    Turning,
    AboutFace,
    /// Revision 1 allows no move with pivots of more than 90° in all.
    PivotsExceed90Degrees,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrderError {
    UnknownName(Identifier),
    UnitLost(Identifier),
    GeneralArrivalMismatch(Identifier),
    UnitNotArrived {
        unit_name: Identifier,
        arrival_round: u32,
    },
    UnitOrderedTwice,
    InvalidMoveDistance,
    AlternativeWithoutMove,
    GeneralAlreadyMoved,
    MoveTooLong {
        required_distance: Length,
        unit_type_name: Identifier,
        max_distance: Length,
        slowdown_cause: Option<SlowdownCause>,
    },
    /// The target is in reach, but the position against it is not.
    ChargeTooLong {
        target_name: Identifier,
        required_distance: Length,
        move_allowance: Length,
    },
    OffTable,
    ImpassableTerrain {
        feature_name: Identifier,
        terrain_access: TerrainAccess,
    },
    BlockedByUnit(Identifier),
    TooCloseToEnemy(Identifier),
    LockedInMelee {
        enemy_name: Identifier,
        can_turn: bool,
    },
    NoRoomToTurn(Identifier),
    CannotFight,
    GeneralIsNotTargetable,
    NotAGeneral,
    FacingWithChargeOrJoin,
    OutOfArc {
        target_name: Identifier,
        direction_to_target: Facing,
        is_charge: bool,
    },
    FaceOccupied {
        target_name: Identifier,
        target_face: BaseFace,
        occupant_name: Identifier,
    },
    NoRoomOnFace {
        target_name: Identifier,
        target_face: BaseFace,
    },
    NoMissileWeapon,
    Reloading,
    ShootingAfterMove,
    InMelee(Identifier),
    OutOfRange {
        target_name: Identifier,
        target_distance: Length,
        shooter_type_name: Identifier,
        max_range: Length,
    },
    SightBlocked {
        target_name: Identifier,
        blocker_name: Identifier,
    },
    NotADeploymentOrder,
    OutsideDeploymentZone {
        min_y: Length,
        max_y: Length,
    },
    NotInBaseContact(Identifier),
}

/// A rule that `unit_name` breaks.
#[derive(Clone, Copy, Debug)]
pub struct UnitOrderOrPlacementError {
    pub unit_name: Identifier,
    pub order_error: OrderError,
    pub rejected_input_kind: RejectedInputKind,
}

/// What was rejected, which determines the hint.
#[derive(Clone, Copy, Debug)]
pub enum RejectedInputKind {
    /// An order, with its move if that is relevant.
    Order(Option<MoveOrder>),
    /// A position from a scenario or a deployment, where advice on moving does not apply.
    UnitPlacement,
}

impl OrderError {
    pub fn to_order_diagnostic(
        self,
        move_order: Option<MoveOrder>,
        unit_name: Identifier,
        line_number: u32,
    ) -> Diagnostic {
        Diagnostic::new(
            line_number,
            UnitOrderOrPlacementError {
                unit_name,
                order_error: self,
                rejected_input_kind: RejectedInputKind::Order(move_order),
            },
        )
    }

    pub fn to_placement_error(self, unit_name: Identifier) -> UnitOrderOrPlacementError {
        UnitOrderOrPlacementError {
            unit_name,
            order_error: self,
            rejected_input_kind: RejectedInputKind::UnitPlacement,
        }
    }
}

/// An order that cannot be parsed.
#[derive(Clone, Debug)]
pub enum OrderSyntaxError {
    IncompleteAlternative,
    MultipleAlternatives,
    FacingBeforeMove,
    DuplicateOrderClause,
    AmbiguousTurnAndMoveOrder,
    MissingTurnAngle { raw_direction: String, facing_after_45: Facing, facing_after_90: Facing },
    AdvanceToPoint,
    AmbiguousDecimalComma,
    MoveIntoUnit,
}

/// The expected form of a value, as a hint for a generic syntax error.
#[derive(Clone, Copy)]
pub enum SyntaxHint {
    ScenarioDefenceEntry,
    Order,
    UnitOrderEntry,
}

/// An invalid type, terrain or objective.
#[derive(Clone, Debug)]
pub enum ScenarioConfigError {
    InvalidHitDie { raw_notation: String },
    IncompleteUnitType,
    ShootModifierWithoutRange,
    RangeWithoutShootModifier,
    MissingGeneralType,
    UnknownUnitType { type_name: Identifier },
    ObjectiveNotInTerrain { objective_name: Identifier },
    TooManyTerrainPatches { max_patch_count: usize },
}

/// An invalid list of units and defences.
#[derive(Clone, Copy, Debug)]
pub enum RosterError {
    TooManyPieces {
        side: SideColor,
        max_piece_count: usize,
    },
    MultipleGenerals {
        side: SideColor,
    },
    NoUnits {
        side: SideColor,
    },
    DuplicateName {
        side: SideColor,
        piece_name: Identifier,
    },
    /// `side` is absent unless `label_like_name` is a unit's.
    NameResemblesMapLabel {
        side: Option<SideColor>,
        label_like_name: Identifier,
    },
    InvalidUnit {
        side: SideColor,
        unit_name: Identifier,
    },
    UnsortedUnits,
    CurrentRoundPastLimit {
        round_number: u32,
        round_limit: u32,
    },
}

impl RosterError {
    /// Returns the side and name of the unit or defence in error, if there is one.
    pub fn get_piece_side_and_name(self) -> Option<(SideColor, Identifier)> {
        match self {
            Self::MultipleGenerals { side } => Some((side, GENERAL_NAME)),
            Self::DuplicateName { side, piece_name }
            | Self::NameResemblesMapLabel { side: Some(side), label_like_name: piece_name }
            | Self::InvalidUnit { side, unit_name: piece_name } => Some((side, piece_name)),
            _ => None,
        }
    }
}
