//! The errors in scenarios and orders. `report/` has their messages.

use super::state::FigureId;
use crate::input::Diagnostic;
use crate::rules::{Facing, Identifier, Length, Point, SideColor};

/// Orders that break the rules.
#[derive(Clone, Copy, Debug)]
pub enum OrderError {
    NotOwnFigure { figure_name: Identifier, side: SideColor },
    DuplicateFigure { figure_name: Identifier },
    FigureCannotActThisRound { figure_name: Identifier },
    InvalidPlan { figure_name: Identifier, plan_error: PlanError },
}

#[derive(Clone, Copy, Debug)]
pub enum PlanError {
    InvalidBranches { max_branch_count: usize, max_intention_count: usize },
    InvalidTargets { max_target_count: usize },
    MissingAbility(UnavailableAction),
    TargetIsNotKnight,
    DestinationIsSelf,
    InvalidDistance { distance: Length },
    DestinationOffTable { destination: Point, table_size: Point },
    UnknownDestinationName { destination_name: Identifier },
}

/// An action that a figure can never take.
#[derive(Clone, Copy, Debug)]
pub enum UnavailableAction {
    Shoot,
    Rally,
    Challenge,
    Ride,
    Pray,
    OfferPeace,
}

/// A plan that cannot be parsed.
#[derive(Clone, Copy, Debug)]
pub enum PlanSyntaxError {
    EmptyBranch,
    IntentionAfterHold,
    AmbiguousPronoun,
    KeepAwayWithTarget,
    RetreatWithoutDistance,
    DisplacementInStandingPlan,
    DisplacementWithoutStart,
    DisplacementOffTable,
    /// `suggested_direction` and `suggested_distance` complete it for the hint.
    IncompleteDisplacement {
        suggested_direction: Facing,
        suggested_distance: Length,
    },
}

/// The expected form of a value, as a hint for a generic syntax error.
#[derive(Clone, Copy)]
pub enum SyntaxHint {
    BranchKeyFormat,
    IntentionListInBraces,
    PlanFormat,
    PlanEntryFormat,
}

/// An invalid type, weapon or feature.
#[derive(Clone, Debug)]
pub enum ScenarioConfigError {
    InvalidModifier { modifier_text: String },
    IncompleteFigureType,
    DiagonalWall { wall_name: Identifier },
}

#[derive(Clone, Debug)]
pub enum PositionError {
    NoFiguresOnTable,
    InvalidFigureCount { side: SideColor, max_figure_count: usize },
    TwoLeaders { side: SideColor },
    InvalidFigure { figure_id: FigureId, figure_name: Identifier, figure_error: FigureError },
    InvalidImportedVeteran { veteran_name: Identifier, figure_error: FigureError },
    IllegalStandingOrders { order_diagnostic: Box<Diagnostic> },
    RoundOutOfRange { round_number: u32 },
    UnsortedFigures,
    InconsistentDrawnDie,
}

#[derive(Clone, Copy, Debug)]
pub enum FigureError {
    UndefinedTypeOrWeapon,
    MountedWithoutHorse,
    MissileAsMeleeWeapon,
    ReservedName,
    DuplicateName,
    OneSidedDuel,
    ConflictingFlags,
    InPlayBeforeArrival,
    ImpassablePosition,
    OverlapsFigure,
}
